/* A translation unit: the caller's macros, what goes around the file, and the file itself; and as
 * much of the library as they can need. */
#include "lang/lang.h"
#include "lang/preprocess.h"
#include "lang/raw_bits.h"

/* The __VERSION__ of a file that names none: one for WebGL 1 has a main, and Shadertoy's has not.
 */
enum { WEBGL_1 = 100, WEBGL_2 = 300 };

static token add_text(preprocessor *pp, lang_text text, dialect d, tokens *out) {
    return sdf__preprocess(pp, sdf__add_file(pp->s, text.path, text.text, text.size, d), out);
}

static void add_lines(sdf_text *text, const char *const *lines) {
    for (; *lines; lines++) sdf__append(text, *lines, strlen(*lines));
}

static bool starts_with(const token *t, const char *start) {
    return strncmp(t->name->text, start, strlen(start)) == 0;
}

/* Most shaders read no texture, and need not pay for parsing the many functions that do. */
static void look_for_sampling(unit *u, tokens all) {
    for (const token *t = all.at; t < all.at + all.count; t++) {
        if (t->kind != IDENTIFIER) continue;
        bool is_d3d9 = starts_with(t, "tex1D") || starts_with(t, "tex2D") ||
                       starts_with(t, "tex3D") || starts_with(t, "texCUBE");
        u->has_d3d9_sampling |= is_d3d9 && is(t + 1, "(");
        u->has_sampling |= starts_with(t, "tex") || starts_with(t, "Tex") ||
                           starts_with(t, "iChannel") || strstr(t->name->text, "ampler");
    }
}

static node *parse_library(unit *u) {
    sdf_text text = {.arena = u->sources.arena};
    bool hlsl = u->options.dialect == HLSL;
    add_lines(&text, sdf__prelude_text);
    add_lines(&text, sdf__library_text);
    add_lines(&text, sdf__shapes_text);
    if (u->options.has_studio) add_lines(&text, sdf__studio_text);
    add_lines(&text, hlsl ? sdf__hlsl_text : sdf__glsl_text);
    if (u->has_sampling) {
        add_lines(&text, sdf__textures_text);
        add_lines(&text, hlsl ? sdf__hlsl_textures_text : sdf__glsl_textures_text);
    }
    for (int i = 0; i < 4 && !hlsl; i++)
        sdf__write(&text, "uniform %s iChannel%d;\n",
                   u->options.channels[i].sampler ? u->options.channels[i].sampler : "sampler", i);
    preprocessor pp = {.s = &u->sources};
    tokens all = {0};
    u->sources.tokens_made = 0;
    token end = add_text(&pp, (lang_text){"libsdf", text.at, (size_t)text.count}, LIBRARY, &all);
    SDF_PUSH(u->sources.arena, all, end);
    return sdf__parse_unit(&u->sources, all.at);
}

static bool defines_function(tokens all, const char *called) {
    for (int i = 0; i + 2 < all.count; i++)
        if (is(&all.at[i + 1], called) && is(&all.at[i], "void") && is(&all.at[i + 2], "("))
            return true;
    return false;
}

/* Code golfers make mainImage a macro, for Shadertoy's own call of it to expand. */
static void call_entry_macro(preprocessor *pp, tokens *all) {
    static const char CALL[] =
        "void sdf_entry(out vec4 sdf_color, vec2 sdf_at) { mainImage(sdf_color, sdf_at); }\n"
        "#undef mainImage\n"
        "void mainImage(out vec4 color, vec2 pixel) { sdf_entry(color, pixel); }\n";
    if (sdf__name_of(pp->s, "mainImage")->macro[USERS] && !defines_function(*all, "mainImage") &&
        !defines_function(*all, "main"))
        add_text(pp, (lang_text){"the call of mainImage", CALL, strlen(CALL)}, GLSL, all);
}

/* Fills in a new unit's end and its uses of macros, and returns its tokens. */
static tokens preprocess(unit *u, lang_text text, int version, bool *has_guessed) {
    const lang_options *options = &u->options;
    sdf_arena *arena = u->sources.arena;
    dialect d = options->dialect;
    preprocessor pp = {.s = &u->sources,
                       .folder = options->folder,
                       .note_include = options->note_include,
                       .host = options->host};
    if (d == GLSL) {
        sdf__set_version(&pp, version, "es");
        sdf__define(&pp, "HW_PERFORMANCE", GLSL);
    }
    pp.pinning = true;
    const macro **defined = SDF_NEW(arena, const macro *, options->define_count);
    for (int i = 0; i < options->define_count; i++)
        defined[i] = sdf__define(&pp, options->defines[i], d);
    pp.pinning = false;

    tokens all = {0};
    if (options->prologue.text) add_text(&pp, options->prologue, d, &all);
    if (options->common.text) add_text(&pp, options->common, d, &all);
    u->end = add_text(&pp, text, d, &all);
    if (d == GLSL) call_entry_macro(&pp, &all);
    if (options->epilogue.text) add_text(&pp, options->epilogue, d, &all);
    for (int i = 0; i < 4; i++) SDF_PUSH(arena, all, u->end); /* the parser looks ahead */

    u->uses_define = SDF_NEW(arena, bool, options->define_count);
    for (int i = 0; i < options->define_count; i++) u->uses_define[i] = defined[i]->is_mentioned;
    *has_guessed = d == GLSL && !pp.has_version;
    return all;
}

static bool has_words(lang_text text, const char *words) {
    size_t length = strlen(words);
    for (size_t i = 0; i + length <= text.size; i++)
        if (text.text[i] == *words && memcmp(text.text + i, words, length) == 0) return true;
    return false;
}

/* Only preprocessing shows whether there is a main, so a wrong guess means doing that again. */
unit *sdf__parse(sdf_arena *arena, lang_text text, const lang_options *options) {
    const unit blank = {.sources = {.arena = arena}, .options = *options};
    unit *u = SDF_COPY(arena, &blank, 1);
    bool has_guessed, has_main = has_words(text, "void main(") || has_words(text, "void main (");
    tokens all = preprocess(u, text, has_main ? WEBGL_1 : WEBGL_2, &has_guessed);
    if (has_guessed && has_main != defines_function(all, "main")) {
        *u = blank;
        all = preprocess(u, text, has_main ? WEBGL_2 : WEBGL_1, &has_guessed);
    }
    sdf__check_braces(&u->sources, all);
    if (options->dialect == HLSL) sdf__join_qualified_names(&u->sources, &all);
    look_for_sampling(u, all);
    u->reads_raw_bits = sdf__names_raw_bits(all);
    SDF_PUSH(arena, u->words, 0);
    u->declarations[OURS] = parse_library(u);
    u->declarations[USERS] = sdf__parse_unit(&u->sources, all.at);
    return u;
}

function *sdf__find_function(unit *u, const char *called, int count) {
    function *f = sdf__name_of(&u->sources, called)->functions[USERS];
    while (f && (!f->syntax->b || (count >= 0 && f->count != count))) f = f->overload;
    return f;
}
