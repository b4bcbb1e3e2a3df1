/* The Shader Toy extension of VS Code. Lines such as `#iChannel0 "file://a.png"` name a file's
 * inputs. One that names another shader makes that a pass, which runs before those that read it. */
#include "hosts/hosts.h"

#include "base/memory.h"
#include "base/read.h"
#include "base/system.h"

#include <strings.h>

enum { VS_CODE_CHANNELS = 10 };

/* clang-format off */
static const host_uniform VS_CODE_UNIFORMS[] = {
    {"iMouse",       ROLE_DEFAULT, HOST_VALUE(-1, -1, -1, -1), .is_common_word = true},
    {"iMouseButton", ROLE_DEFAULT, HOST_VALUE(0, 0, 0, 0)},
    {"iViewMatrix",  .role = ROLE_IDENTITY},
    {0}};
/* clang-format on */

/* The files of an effect, in the order in which they were met. */
typedef struct shader_files {
    effect *effect;
    const char *paths[MAX_BUFFERS];
    int passes[MAX_BUFFERS]; /* of each, once it is known */
    int count;
} shader_files;

#define REJECT_LINE(source, at, ...)                                                               \
    sdf__reject(&(sources){.arena = (source)->arena}, at, __VA_ARGS__)

static int channel_of_line(const token *t) {
    return starts_directive(t) ? sdf__number_after(t[1].name->text, "iChannel") : -1;
}

static bool is_for_vs_code(const scanned_file *source) {
    if (source->language->dialect != GLSL) return false;
    for (const token *t = source->all.at; t < source->all.at + source->all.count; t++)
        if (channel_of_line(t) >= 0 ||
            (starts_directive(t) && sdf__is_among(t + 1, "iUniform iKeyboard StrictCompatibility")))
            return true;
    /* Or it uses one of the extension's own uniforms, and does not declare it. */
    const token *first = sdf__first_mention(source, "iGlobalFrame iMouseButton iViewMatrix");
    return first && first > source->all.at && first[-1].kind == PUNCTUATOR && !is(first - 1, ",") &&
           !source->language->common.text;
}

/* Declarations */

/* Copies tokens up to the line's end or the next clause, and returns where that is. */
static const token *copy_clause(sdf_text *out, const token *t) {
    for (; !t->starts_line && !sdf__is_among(t, "in step = ;"); t++)
        sdf__write(out, " %s", is(t, "color3") ? "vec3" : t->name->text);
    return t;
}

/* uniform: "#iUniform" type name ["=" value] ["in" "{" low "," high "}"] ["step" value]
 * One with no value starts at the low end of its range, or at zero. */
static void declare_slider(sdf_text *out, const scanned_file *source, const token *line) {
    const token *kind = line + 2, *t = line + 4;
    if (kind->starts_line || kind[1].starts_line || kind[1].kind != IDENTIFIER ||
        !sdf__is_among(kind, "float int vec2 vec3 vec4 ivec2 ivec3 ivec4 color3"))
        REJECT_LINE(source, line + 1,
                    "#iUniform needs a type and a name, as in 'float size = 1.0'");
    const char *type_name = is(kind, "color3") ? "vec3" : kind->name->text;
    sdf__write(out, "uniform %s %s = %s(", type_name, kind[1].name->text, type_name);
    if (!t->starts_line && is(t, "=")) {
        copy_clause(out, t + 1);
    } else if (!t->starts_line && is(t, "in") && is(t + 1, "{")) {
        int depth = 0;
        for (t += 2; !t->starts_line && (depth || !sdf__is_among(t, ", }")); t++) {
            depth += is(t, "(") - is(t, ")");
            sdf__write(out, " %s", is(t, "color3") ? "vec3" : t->name->text);
        }
    } else {
        sdf__write(out, "0");
    }
    sdf__write(out, ");\n");
}

/* No key is ever down. The codes are JavaScript's, and each run counts up from its first. */
static void declare_keyboard(sdf_text *out) {
    static const struct {
        int first;
        const char *names;
    } RUNS[] = {
        {8, "Backspace Tab"},
        {13, "Enter"},
        {16, "Shift Ctrl Alt Pause Caps"},
        {27, "Escape"},
        {33, "PageUp PageDown End Home LeftArrow UpArrow RightArrow DownArrow"},
        {45, "Insert Delete"},
        {48, "0 1 2 3 4 5 6 7 8 9"},
        {65, "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z LeftWindow RightWindows Select"},
        {96,
         "Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadMultiply NumpadAdd"},
        {109, "NumpadSubtract NumpadPeriod NumpadDivide F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12"},
        {144, "NumLock ScrollLock"},
        {186, "SemiColon Equal Comma Dash Period ForwardSlash GraveAccent"},
        {219, "OpenBracket BackSlash CloseBraket SingleQuote"}};
    static const char *const STATES[] = {"Down", "Pressed", "Toggled", "Released"};
    for (size_t i = 0; i < SDF_COUNT(RUNS); i++) {
        int code = RUNS[i].first;
        for (const char *key = RUNS[i].names; *key; key += strspn(key, " ")) {
            size_t length = strcspn(key, " ");
            sdf__write(out, "const int Key_%.*s = %d;\n", (int)length, key, code++);
            key += length;
        }
    }
    for (size_t i = 0; i < SDF_COUNT(STATES); i++)
        sdf__write(out, "bool isKey%s(int key) { return false; }\n", STATES[i]);
}

/* Our GLSL has Shadertoy's names already, with its four channels. */
static lang_text declarations_for(const scanned_file *source, const effect_pass *p) {
    sdf_text out = {.arena = source->arena};
    sdf__write(&out,
               "#define SHADER_TOY\n#define iGlobalFrame iFrame\nuniform vec4 iMouseButton;\n"
               "uniform mat4 iViewMatrix;\nuniform sampler2D iKeyboard;\n"
               "uniform vec3 iChannelResolution[%d];\n",
               VS_CODE_CHANNELS);
    for (int channel = 4; channel < VS_CODE_CHANNELS; channel++) {
        bool is_cube = false;
        for (int i = 0; i < p->inputs.count; i++)
            is_cube |= p->inputs.at[i].channel == channel &&
                       p->inputs.at[i].sampling.kind == SDF_TEXTURE_CUBE;
        sdf__write(&out, "uniform sampler%s iChannel%d;\n", is_cube ? "Cube" : "2D", channel);
    }
    bool has_keyboard = false;
    for (const token *t = source->all.at; t < source->all.at + source->all.count; t++) {
        if (starts_directive(t) && is(t + 1, "iUniform")) declare_slider(&out, source, t);
        has_keyboard |= starts_directive(t) && is(t + 1, "iKeyboard");
    }
    if (has_keyboard) declare_keyboard(&out);
    return host_text(out.at);
}

/* Inputs */

/* The value in `#iChannelN::setting "value"`, which must be among the choices; or "". */
static const char *setting_of(const scanned_file *source, int channel, const char *setting,
                              const char *choices) {
    const char *value = "";
    for (const token *line = source->all.at; line < source->all.at + source->all.count; line++) {
        if (channel_of_line(line) != channel) continue;
        const token *t = line + 2;
        while (!t->starts_line && sdf__is_among(t, ": ::")) t++;
        if (t->starts_line || !is(t, setting)) continue;
        if (t[1].starts_line || t[1].kind != STRING || !strstr(choices, t[1].name->text))
            REJECT_LINE(source, t, "%s takes one of %s", setting, choices);
        value = sdf__unquoted(source->arena, t + 1);
    }
    return value;
}

/* A texture here has one filter, for enlarging and for shrinking. */
static sdf_texture sampling_set_for(const scanned_file *source, int channel, sdf_wrap usual) {
    const char *shrinks = setting_of(
        source, channel, "MinFilter",
        "\"Nearest\" \"Linear\" \"NearestMipMapNearest\" \"NearestMipMapLinear\" \"LinearMipMapNearest\" \"LinearMipMapLinear\"");
    const char *enlarges = setting_of(source, channel, "MagFilter", "\"Nearest\" \"Linear\"");
    const char *wrap = setting_of(source, channel, "WrapMode", "\"Repeat\" \"Clamp\" \"Mirror\"");
    const char *kind = setting_of(source, channel, "Type", "\"Texture2D\" \"CubeMap\"");
    return (sdf_texture){.kind = strcmp(kind, "CubeMap") == 0 ? SDF_TEXTURE_CUBE : SDF_TEXTURE_2D,
                         .filter = strcmp(*enlarges ? enlarges : shrinks, "Nearest") == 0
                                       ? SDF_FILTER_NEAREST
                                   : strstr(shrinks, "MipMap") ? SDF_FILTER_MIPMAP
                                                               : SDF_FILTER_LINEAR,
                         .wrap = strcmp(wrap, "Repeat") == 0   ? SDF_WRAP_REPEAT
                                 : strcmp(wrap, "Clamp") == 0  ? SDF_WRAP_CLAMP
                                 : strcmp(wrap, "Mirror") == 0 ? SDF_WRAP_MIRROR
                                                               : usual};
}

static bool ends_in_one_of(const char *path, const char *endings) {
    const char *dot = strrchr(path, '.');
    for (const char *e = endings; dot && (e = strchr(e, '.')); e++)
        if (strncasecmp(e, dot, strlen(dot)) == 0 && e[strlen(dot)] == ' ') return true;
    return false;
}

/* Without the parts "." and "folder/..", so that a file that is met again is known. */
static const char *tidied_path(sdf_arena *arena, const char *path) {
    char *out = sdf__format(arena, "%s", path), *end = out;
    for (const char *part = path; *part;) {
        size_t length = strcspn(part, "/");
        length += part[length] == '/';
        char *last = end > out ? end - 1 : end;
        while (last > out && last[-1] != '/') last--;
        if (strncmp(part, "../", 3) == 0 && end - last > 1 && strncmp(last, "../", 3) != 0)
            end = last;
        else if (strncmp(part, "./", 2) != 0)
            end = (char *)memcpy(end, part, length) + length;
        part += length;
    }
    *end = '\0';
    return out;
}

static void add_file_as_pass(shader_files *files, const scanned_file *source, int number);

/* Its number among the files. */
static int find_shader_file(shader_files *files, const scanned_file *source, const token *at,
                            const char *path) {
    sdf_arena *arena = source->arena;
    const char *tidied = tidied_path(arena, path);
    for (int i = 0; i < files->count; i++)
        if (strcmp(files->paths[i], tidied) == 0) return i;
    if (files->count == MAX_BUFFERS)
        REJECT_LINE(source, at, "there are more than the limit of %d passes", MAX_BUFFERS);
    int number = files->count++;
    files->paths[number] = tidied;
    if (source->language->note_include)
        source->language->note_include(source->language->host, path);
    sdf_text text = {.arena = arena};
    int failure = sdf__read_file(&text, path, MAX_SOURCE_BYTES);
    if (failure) REJECT_LINE(source, at, "cannot read '%s': %s", path, strerror(failure));
    scanned_file other = sdf__scan(
        arena, (lang_text){path, text.at ? text.at : "", (size_t)text.count},
        sdf__format(arena, "%.*s", (int)sdf__folder_length(path), path), source->language);
    add_file_as_pass(files, &other, number);
    return number;
}

/* input: "#iChannelN" ("self" | "file://" path | URL). A buffer is numbered by its file, for now.
 */
static effect_input input_of_line(shader_files *files, const scanned_file *source,
                                  const token *line, int own_number) {
    const char *written = sdf__unquoted(source->arena, line + 2);
    int channel = channel_of_line(line);
    if (channel >= VS_CODE_CHANNELS)
        REJECT_LINE(source, line + 1, "the channels go from 0 to %d", VS_CODE_CHANNELS - 1);
    effect_input input = {channel, .source = INPUT_BUFFER, .name = written, .buffer = own_number,
                          .sampling = sampling_set_for(source, channel, SDF_WRAP_CLAMP)};
    input.sampling.kind = SDF_TEXTURE_2D;
    if (strcmp(written, "self") == 0 || strcmp(written, "file://self") == 0) return input;
    if (ends_in_one_of(written, ".mp3 .ogg .wav .flac .m4a ")) return sdf__silent_sound(channel);

    bool is_local = strncmp(written, "file://", strlen("file://")) == 0;
    if (is_local) written += strlen("file://");
    is_local = (is_local || !strstr(written, "://")) && source->folder;
    if (is_local) input.name = sdf__path_from(source, line, written);
    if (is_local && ends_in_one_of(written, ".glsl .frag .fs .fsh .shader .txt ")) {
        input.buffer = find_shader_file(files, source, line + 2, input.name);
        return input;
    }
    input.source = is_local ? INPUT_FILE : INPUT_URL;
    input.sampling = sampling_set_for(source, channel, SDF_WRAP_REPEAT);
    input.stand_in = sdf__usual_stand_in(input.sampling.kind);
    return input;
}

static void add_file_as_pass(shader_files *files, const scanned_file *source, int number) {
    effect_pass p = {.name = source->text.path, .code = source->text, .folder = source->folder};
    const token *lines[VS_CODE_CHANNELS + 1] = {
        0}; /* the last for each channel, or for any other */
    for (const token *t = source->all.at; t < source->all.at + source->all.count; t++) {
        int channel = channel_of_line(t);
        if (channel < 0 || (!t[2].starts_line && sdf__is_among(t + 2, ": ::"))) continue;
        if (t[2].starts_line || t[2].kind != STRING)
            REJECT_LINE(source, t + 1, "this needs a file in quotes, as in \"file://a.png\"");
        lines[channel < VS_CODE_CHANNELS ? channel : VS_CODE_CHANNELS] = t;
    }
    for (size_t i = 0; i < SDF_COUNT(lines); i++)
        if (lines[i])
            SDF_PUSH(source->arena, p.inputs, input_of_line(files, source, lines[i], number));
    sdf__add_named_input(source->arena, &p,
                         (effect_input){.sampler = "iKeyboard",
                                        .source = INPUT_IDLE,
                                        .name = "the keyboard",
                                        .sampling = {.kind = SDF_TEXTURE_2D},
                                        .stand_in = {PATTERN_PLAIN, .width = 256, .height = 4}});
    p.prologue = declarations_for(source, &p);
    files->passes[number] = files->effect->passes.count;
    SDF_PUSH(source->arena, files->effect->passes, p);
}

static void describe_vs_code(effect *e, const scanned_file *source) {
    shader_files files = {e, {tidied_path(source->arena, source->text.path)}, .count = 1};
    e->passes.count = 0;
    add_file_as_pass(&files, source, 0);
    for (effect_pass *p = e->passes.at; p != SDF_LIST_END(e->passes); p++)
        for (effect_input *in = p->inputs.at; in != SDF_LIST_END(p->inputs); in++)
            if (in->source == INPUT_BUFFER) in->buffer = files.passes[in->buffer];
    sdf__add_back_buffer(source->arena, e, (pass_target){0});
}

const shader_host sdf__vs_code = {VS_CODE_UNIFORMS, .has_no_mipmaps = true,
                                  .recognises = is_for_vs_code, .describe = describe_vs_code};
