/* Shadertoy, and the JSON that holds a shader's tabs. Its API and its site's export differ in a few
 * names, and both are read. */
#include "base/memory.h"
#include "hosts/hosts.h"
#include "hosts/json.h"

enum { TOY_BUFFERS = 4, TOY_CHANNELS = 4, CUBE_A_SIDE = 1024 };

/* clang-format off */
static const host_uniform SHADERTOY_UNIFORMS[] = {
    {"iTime",              .role = ROLE_TIME},
    {"iGlobalTime",        .role = ROLE_TIME},
    {"iResolution",        .role = ROLE_RESOLUTION},
    {"iFrame",             .role = ROLE_FRAME},
    {"iTimeDelta",         .role = ROLE_TIME_STEP},
    {"iFrameRate",         .role = ROLE_FRAME_RATE},
    {"iMouse",             .role = ROLE_MOUSE},
    {"iDate",              .role = ROLE_DATE},
    {"iChannelResolution", .role = ROLE_CHANNEL_SIZES},
    {"iChannelTime",       .role = ROLE_CHANNEL_TIMES},
    {"iSampleRate",        ROLE_DEFAULT, HOST_VALUE(44100)},
    {"sdf_cube_face",      .role = ROLE_CUBE_FACE},
    {0}};

/* The site's media: the start of each file's name, and its id in the API. The site loads four of
 * them with one channel, and knows those by ids of its own. */
typedef struct toy_media {
    const char *file, *id, *red_id;
    stand_in stand_in;
} toy_media;

static const toy_media TOY_MEDIA[] = {
    {"10eb4fe0", "1",     NULL,     {PATTERN_STONES,     512,  512,  .tint = {150, 135, 115}}},
    {"cd4c518b", "2",     NULL,     {PATTERN_CLOUDS,     1024, 1024, .tint = {125, 105, 85}}},
    {"95b90082", "3",     NULL,     {PATTERN_CLOUDS,     512,  512,  .tint = {135, 95, 70}}},
    {"e6e5631c", "4",     NULL,     {PATTERN_CLOUDS,     512,  512,  .tint = {35, 35, 50}}},
    {"8de3a392", "5",     NULL,     {PATTERN_STONES,     512,  512,  .tint = {130, 125, 125}}},
    {"1f7dca9c", "6",     NULL,     {PATTERN_WOOD,       1024, 1024, .tint = {150, 100, 60}}},
    {"fb918796", "7",     NULL,     {PATTERN_CLOUDS,     1024, 1024, .tint = {115, 120, 90}}},
    {"52d2a8f5", "8",     NULL,     {PATTERN_CLOUDS,     1024, 1024, .tint = {140, 125, 110}}},
    {"bd646477", "9",     NULL,     {PATTERN_STONES,     512,  512,  .tint = {120, 110, 100}}},
    {"92d7758c", "10",    NULL,     {PATTERN_CLOUDS,     1024, 1024, .tint = {130, 110, 90}}},
    {"cbcbb5a6", "14",    NULL,     {PATTERN_CHECKER,    256,  32,   .tint = {0}}},
    {"0a405623", "15",    "4sf3Rn", {PATTERN_NOISE,      64,   64,   .tint = {0}}},
    {"3083c722", "16",    NULL,     {PATTERN_NOISE,      64,   64,   .tint = {0}}},
    {"0c7bf5fe", "17",    "4dXGzn", {PATTERN_NOISE,      256,  256,  .tint = {0}}},
    {"85a6d686", "28",    "Xdf3zn", {PATTERN_BAYER,      8,    8,    .tint = {0}}},
    {"f735bee5", "30",    NULL,     {PATTERN_NOISE,      256,  256,  .tint = {0}}},
    {"3871e838", "45",    NULL,     {PATTERN_CLOUDS,     1024, 1024, .tint = {120, 100, 75}}},
    {"79520a3d", "46",    NULL,     {PATTERN_CLOUDS,     1024, 1024, .tint = {110, 105, 80}}},
    {"ad56fba9", "47",    "4sf3Rr", {PATTERN_STONES,     512,  512,  .tint = {128, 128, 128}}},
    {"8979352a", "48",    NULL,     {PATTERN_STONES,     1024, 1024, .tint = {125, 120, 110}}},
    {"08b42b43", "49",    NULL,     {PATTERN_FONT,       1024, 1024, .tint = {0}}},
    {"cb49c003", "14854", NULL,     {PATTERN_BLUE_NOISE, 1024, 1024, .tint = {0}}},
    {"585f9546", "22",    NULL,     {PATTERN_SKY,        512,  512,  .tint = {110, 100, 90}}},
    {"793a1056", "23",    NULL,     {PATTERN_SKY,        64,   64,   .tint = {110, 100, 90}}},
    {"488bd403", "24",    NULL,     {PATTERN_SKY,        256,  256,  .tint = {120, 90, 60}}},
    {"550a8cce", "25",    NULL,     {PATTERN_SKY,        64,   64,   .tint = {120, 90, 60}}},
    {"94284d43", "26",    NULL,     {PATTERN_SKY,        256,  256,  .tint = {75, 95, 55}}},
    {"0681c014", "27",    NULL,     {PATTERN_SKY,        64,   64,   .tint = {75, 95, 55}}},
    {"27012b4e", "39",    "4sfGRr", {PATTERN_NOISE,      32,   32,   .depth = 32}},
    {"aea6b99d", "40",    NULL,     {PATTERN_NOISE,      32,   32,   .depth = 32}}};
/* clang-format on */

/* Cube A draws each face with a ray through each texel. */
static const char CUBE_ENTRY[] =
    "uniform mat3 sdf_cube_face;\n"
    "void sdf_draw_face(out vec4 sdf_color, vec2 sdf_at) {\n"
    "    vec3 sdf_ray = sdf_cube_face * vec3(sdf_at / 512.0 - 1.0, 1.0);\n"
    "    mainCubemap(sdf_color, sdf_at, vec3(0.0), normalize(sdf_ray));\n"
    "}\n";

typedef struct toy_reader {
    sdf_arena *arena;
    const char *path;
    const json *passes[TOY_BUFFERS + 2], *common; /* the buffers, any cube, and the image */
    int buffer_count;                             /* with the cube */
} toy_reader;

#define GIVE_UP(r, format, ...)                                                                    \
    sdf__give_up((r)->arena, SDF_BAD_SOURCE, "%s: error: " format, (r)->path, __VA_ARGS__)

static bool says(const json *object, const char *key, const char *text) {
    return strcmp(sdf__json_text(object, key), text) == 0;
}
static const char *either(const json *object, const char *key, const char *other) {
    return sdf__json_text(object, sdf__json_member(object, key) ? key : other);
}
static const json *first_in(const json *object, const char *key) {
    return sdf__json_member(object, key) ? sdf__json_member(object, key)->first : NULL;
}

static const json *find_passes(const toy_reader *r, const json *root) {
    if (sdf__json_member(root, "Error"))
        GIVE_UP(r, "this is Shadertoy's reply '%.200s', not a shader",
                sdf__json_text(root, "Error"));
    if (sdf__json_member(root, "shaders")) root = sdf__json_member(root, "shaders");
    if (root->kind == JSON_ARRAY && root->first && root->first->next)
        GIVE_UP(r, "%s", "the file holds several shaders; save one by itself");
    if (root->kind == JSON_ARRAY) root = root->first;
    if (sdf__json_member(root, "Shader")) root = sdf__json_member(root, "Shader");
    return first_in(root, "renderpass");
}

/* The site runs the buffers in the file's order, whatever their letters, and then the cube. */
static void sort_passes(toy_reader *r, const json *root) {
    const json *image = NULL, *cube = NULL;
    for (const json *p = find_passes(r, root); p; p = p->next) {
        if (says(p, "type", "image")) image = p;
        if (says(p, "type", "common")) r->common = p;
        if (says(p, "type", "cubemap")) cube = p;
        if (!says(p, "type", "buffer")) continue;
        if (r->buffer_count == TOY_BUFFERS)
            GIVE_UP(r, "there are more than %d buffers", TOY_BUFFERS);
        r->passes[r->buffer_count++] = p;
    }
    if (!image)
        GIVE_UP(
            r, "%s",
            "this is not a shader from Shadertoy: it has no \"renderpass\" of the type \"image\"");
    if (cube) r->passes[r->buffer_count++] = cube;
    r->passes[r->buffer_count] = image;
}

/* A sampler also has "srgb", which the site does not read. */
static sdf_texture sampling_of(const json *input, sdf_texture_kind kind) {
    const json *sampler = sdf__json_member(input, "sampler");
    return (sdf_texture){
        .kind = kind,
        .filter = says(sampler, "filter", "nearest")  ? SDF_FILTER_NEAREST
                  : says(sampler, "filter", "mipmap") ? SDF_FILTER_MIPMAP
                                                      : SDF_FILTER_LINEAR,
        .wrap = says(sampler, "wrap", "repeat") ? SDF_WRAP_REPEAT : SDF_WRAP_CLAMP,
        .flip = kind == SDF_TEXTURE_2D ? !says(sampler, "vflip", "true")
                                       : kind == SDF_TEXTURE_CUBE && says(sampler, "vflip", "true"),
    };
}

static int buffer_that_draws(const toy_reader *r, const json *input, bool is_cube) {
    for (int i = r->buffer_count - 1; i >= 0; i--)
        if (says(r->passes[i], "type", "cubemap")
                ? is_cube
                : !is_cube &&
                      says(first_in(r->passes[i], "outputs"), "id", sdf__json_text(input, "id")))
            return i;
    return NO_BUFFER;
}

/* Only the file's own name counts, so the JSON cannot point outside the folder of media. */
static const char *file_of(const json *input) {
    const char *called = either(input, "src", "filepath");
    while (strpbrk(called, "/\\")) called = strpbrk(called, "/\\") + 1;
    return called;
}

static bool is_cube_a(const toy_reader *r, const json *input) {
    int cube = buffer_that_draws(r, input, true);
    const json *output = cube == NO_BUFFER ? NULL : first_in(r->passes[cube], "outputs");
    return says(input, "id", "41") || says(input, "id", "4dX3Rr") ||
           strcmp(file_of(input), "cubemap00.png") == 0 ||
           (output && says(output, "id", sdf__json_text(input, "id")));
}

static bool is_of_kind(stand_in s, sdf_texture_kind kind) {
    return kind == (s.pattern == PATTERN_SKY ? SDF_TEXTURE_CUBE
                    : s.depth                ? SDF_TEXTURE_3D
                                             : SDF_TEXTURE_2D);
}

static effect_input media_input(const json *input, int channel, sdf_texture_kind kind) {
    effect_input media = {channel, .source = INPUT_MEDIA, .name = file_of(input),
                          .sampling = sampling_of(input, kind),
                          .stand_in = sdf__usual_stand_in(kind)};
    media.swaps_poles = kind == SDF_TEXTURE_CUBE && media.sampling.flip;
    for (const toy_media *m = TOY_MEDIA; m < TOY_MEDIA + SDF_COUNT(TOY_MEDIA); m++) {
        bool is_this = strncmp(media.name, m->file, strlen(m->file)) == 0 ||
                       says(input, "id", m->id) || (m->red_id && says(input, "id", m->red_id));
        if (!is_this || !is_of_kind(m->stand_in, kind)) continue;
        media.stand_in = m->stand_in;
        media.has_only_red = m->red_id != NULL;
    }
    return media;
}

effect_input sdf__silent_sound(int channel) {
    return (effect_input){channel,
                          .source = INPUT_IDLE,
                          .name = "silence",
                          .sampling = {SDF_TEXTURE_2D, .filter = SDF_FILTER_LINEAR,
                                       .wrap = SDF_WRAP_CLAMP, .flip = true},
                          .plays = true,
                          .stand_in = {PATTERN_SILENCE, .width = 512, .height = 2}};
}

static effect_input read_input(const toy_reader *r, const json *input) {
    const char *digit = sdf__json_text(input, "channel"), *kind = either(input, "ctype", "type");
    if (*digit < '0' || *digit >= '0' + TOY_CHANNELS || digit[1])
        GIVE_UP(r, "an input's channel is '%.20s', but must be from 0 to 3", digit);
    int channel = *digit - '0';
    bool is_cube = strcmp(kind, "cubemap") == 0;
    if (strcmp(kind, "buffer") == 0 || (is_cube && is_cube_a(r, input)))
        return (effect_input){
            channel, .source = INPUT_BUFFER, .buffer = buffer_that_draws(r, input, is_cube),
            .sampling = sampling_of(input, is_cube ? SDF_TEXTURE_CUBE : SDF_TEXTURE_2D)};
    if (is_cube) return media_input(input, channel, SDF_TEXTURE_CUBE);
    if (strcmp(kind, "volume") == 0) return media_input(input, channel, SDF_TEXTURE_3D);
    if (strcmp(kind, "music") == 0 || strcmp(kind, "musicstream") == 0 ||
        strcmp(kind, "mic") == 0) {
        effect_input sound = sdf__silent_sound(channel);
        sound.plays = strcmp(kind, "mic") != 0;
        if (sampling_of(input, SDF_TEXTURE_2D).filter == SDF_FILTER_NEAREST)
            sound.sampling.filter = SDF_FILTER_NEAREST;
        return sound;
    }
    if (strcmp(kind, "keyboard") == 0)
        return (effect_input){channel, .source = INPUT_IDLE, .name = "the keyboard",
                              .sampling = {.kind = SDF_TEXTURE_2D},
                              .stand_in = {PATTERN_PLAIN, .width = 256, .height = 3}};
    effect_input flat = media_input(input, channel, SDF_TEXTURE_2D);
    if (strcmp(kind, "texture") == 0) return flat;
    flat.stand_in = (stand_in){PATTERN_STONES, 640, 360, .tint = {150, 125, 110}};
    flat.plays = strcmp(kind, "video") == 0;
    if (!flat.plays) flat.source = INPUT_CAMERA;
    return flat;
}

/* Messages name the file and the tab. */
static lang_text code_of(const toy_reader *r, const json *pass) {
    const char *tab = sdf__json_text(pass, *sdf__json_text(pass, "name") ? "name" : "type");
    const char *code = sdf__json_text(pass, "code");
    return (lang_text){sdf__format(r->arena, "%s (%.40s)", r->path, tab), code, strlen(code)};
}

static bool tab_mentions(const toy_reader *r, lang_text code, const char *word) {
    if (!code.text || !strstr(code.text, word)) return false;
    scanned_file source = sdf__scan(r->arena, code, NULL, &(lang_options){.dialect = GLSL});
    return sdf__first_mention(&source, word);
}

/* The image may also read each channel as a struct, iCh0 to iCh3. */
static lang_text channel_structs(const toy_reader *r, const effect_pass *p) {
    sdf_text out = {.arena = r->arena};
    for (int channel = 0; channel < TOY_CHANNELS; channel++) {
        if (!tab_mentions(r, p->code, sdf__format(r->arena, "iCh%d", channel))) continue;
        const char *sampler = "sampler2D";
        int is_loaded = 0;
        for (const effect_input *in = p->inputs.at; in != SDF_LIST_END(p->inputs); in++) {
            if (in->channel != channel) continue;
            sampler = sampler_type_of(in->sampling.kind);
            is_loaded = 1;
        }
        sdf__write(&out,
                   "struct sdf_channel%d { %s sampler; vec3 size; float time; int loaded; };\n",
                   channel, sampler);
        sdf__write(
            &out,
            "#define iCh%d sdf_channel%d(iChannel%d, iChannelResolution[%d], iChannelTime[%d], %d)\n",
            channel, channel, channel, channel, channel, is_loaded);
    }
    return host_text(out.at);
}

/* The site draws a buffer into two textures in turn, and clears neither. */
static effect_pass read_pass(const toy_reader *r, const json *tab, lang_text common) {
    effect_pass p = {.name = sdf__json_text(tab, "name"), .code = code_of(r, tab)};
    if (!*p.name) p.name = "a buffer";
    for (const json *input = first_in(tab, "inputs"); input; input = input->next)
        SDF_PUSH(r->arena, p.inputs, read_input(r, input));
    if (says(tab, "type", "cubemap")) {
        p.target = (pass_target){CUBE_A_SIDE, CUBE_A_SIDE, .format = TEXEL_HALF, .is_cube = true};
        p.epilogue = host_text(CUBE_ENTRY);
        p.entry = "sdf_draw_face";
    }
    if (says(tab, "type", "image")) {
        p.prologue = channel_structs(r, &p);
    } else {
        p.target.keeps_discarded =
            tab_mentions(r, p.code, "discard") || tab_mentions(r, common, "discard");
    }
    return p;
}

effect sdf__describe_json(sdf_arena *arena, lang_text text) {
    toy_reader r = {.arena = arena, .path = text.path};
    sort_passes(&r, sdf__parse_json(arena, text));
    effect e = {&sdf__shadertoy, .lists_all_inputs = true};
    if (r.common) e.common = code_of(&r, r.common);
    for (int i = 0; i <= r.buffer_count; i++)
        SDF_PUSH(arena, e.passes, read_pass(&r, r.passes[i], e.common));
    return e;
}

const shader_host sdf__shadertoy = {SHADERTOY_UNIFORMS, .numbered_sampler = "iChannel"};
