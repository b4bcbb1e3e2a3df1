/* A translation unit: the library, then the caller's macros, any Common tab and the file. */
#include "lang/lang.h"
#include "lang/preprocess.h"
#include "lang/raw_bits.h"

static void add_text(preprocessor *pp, lang_text text, dialect d, tokens *out, token *end) {
    *end = sdf__preprocess(pp, sdf__add_file(pp->s, text.path, text.text, text.size, d), out);
}

static void add_lines(sdf_text *text, const char *const *lines) {
    for (; *lines; lines++) sdf__append(text, *lines, strlen(*lines));
}

static node *parse_library(unit *u) {
    sdf_text text = {.arena = u->sources.arena};
    add_lines(&text, sdf__prelude_text);
    add_lines(&text, sdf__library_text);
    add_lines(&text, sdf__shapes_text);
    if (u->options.has_studio) add_lines(&text, sdf__studio_text);
    add_lines(&text, u->options.dialect == HLSL ? sdf__hlsl_text : sdf__glsl_text);
    for (int i = 0; i < 4 && u->options.dialect == GLSL; i++)
        sdf__write(&text, "uniform %s iChannel%d;\n",
                   u->options.channels[i].sampler ? u->options.channels[i].sampler : "sampler", i);
    preprocessor pp = {.s = &u->sources};
    tokens all = {0};
    token end;
    add_text(&pp, (lang_text){"libsdf", text.at, (size_t)text.count}, LIBRARY, &all, &end);
    SDF_PUSH(u->sources.arena, all, end);
    u->sources.tokens_made = 0;
    return sdf__parse_unit(&u->sources, all.at);
}

/* NAME or NAME=VALUE, on one line whatever it holds. */
static const macro *define(preprocessor *pp, const char *definition, dialect d) {
    size_t length = strcspn(definition, "=");
    char *line = sdf__format(pp->s->arena, "#define %.*s %s", (int)length, definition,
                             definition[length] ? definition + length + 1 : "1");
    for (char *c = line; (c = strpbrk(c, "\r\n"));) *c = ' ';
    add_text(pp, (lang_text){"-D", line, strlen(line)}, d, &(tokens){0}, &(token){0});
    return pp->last_defined;
}

unit *sdf__parse(sdf_arena *arena, lang_text text, const lang_options *options) {
    static const char *const SHADERTOY[] = {"GL_ES", "GL_FRAGMENT_PRECISION_HIGH",
                                            "HW_PERFORMANCE=1"};
    unit *u = SDF_NEW(arena, unit, 1);
    *u = (unit){.sources = {.arena = arena}, .options = *options};
    SDF_PUSH(arena, u->words, 0);
    u->declarations[OURS] = parse_library(u);

    preprocessor pp = {.s = &u->sources,
                       .folder = options->folder,
                       .version = 300,
                       .note_include = options->note_include,
                       .host = options->host};
    for (size_t i = 0; i < SDF_COUNT(SHADERTOY) && options->dialect == GLSL; i++)
        define(&pp, SHADERTOY[i], GLSL);
    pp.pinning = true;
    const macro **defined = SDF_NEW(arena, const macro *, options->define_count);
    for (int i = 0; i < options->define_count; i++)
        defined[i] = define(&pp, options->defines[i], options->dialect);
    pp.pinning = false;
    tokens all = {0};
    if (options->prologue.text) add_text(&pp, options->prologue, options->dialect, &all, &u->end);
    if (options->common.text) add_text(&pp, options->common, options->dialect, &all, &u->end);
    add_text(&pp, text, options->dialect, &all, &u->end);
    if (options->epilogue.text)
        add_text(&pp, options->epilogue, options->dialect, &all, &(token){0});
    u->uses_define = SDF_NEW(arena, bool, options->define_count);
    for (int i = 0; i < options->define_count; i++) u->uses_define[i] = defined[i]->is_mentioned;
    for (int i = 0; i < 4; i++) SDF_PUSH(arena, all, u->end); /* the parser looks ahead */
    u->reads_raw_bits = sdf__names_raw_bits(all);
    u->declarations[USERS] = sdf__parse_unit(&u->sources, all.at);
    return u;
}

function *sdf__find_function(unit *u, const char *called, int count) {
    function *f = sdf__name_of(&u->sources, called)->functions[USERS];
    while (f && (!f->syntax->b || (count >= 0 && f->count != count))) f = f->overload;
    return f;
}
