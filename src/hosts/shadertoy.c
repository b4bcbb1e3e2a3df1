/* Shadertoy's API and its site's export differ in a few names. Both are read. */
#include "hosts/shadertoy.h"

#include "hosts/json.h"

typedef struct reader {
    sdf_arena *arena;
    const char *path;
    const json *passes[MAX_BUFFERS + 1], *common;
    int buffer_count;
} reader;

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

static const json *find_passes(const reader *r, const json *root) {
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

/* Buffers run in the order of their letters, which end their names. */
static char letter_of(const json *buffer) {
    const char *text = sdf__json_text(buffer, "name");
    return text[*text ? strlen(text) - 1 : 0];
}

static void sort_passes(reader *r, const json *root) {
    const json *image = NULL;
    for (const json *p = find_passes(r, root); p; p = p->next) {
        if (says(p, "type", "image")) image = p;
        if (says(p, "type", "common")) r->common = p;
        if (says(p, "type", "cubemap"))
            GIVE_UP(r, "%s", "the shader draws into a cube map (Cube A), which libsdf cannot");
        if (!says(p, "type", "buffer")) continue;
        if (r->buffer_count == MAX_BUFFERS)
            GIVE_UP(r, "there are more than %d buffers", MAX_BUFFERS);
        int i = r->buffer_count++;
        for (; i > 0 && letter_of(r->passes[i - 1]) > letter_of(p); i--)
            r->passes[i] = r->passes[i - 1];
        r->passes[i] = p;
    }
    if (!image)
        GIVE_UP(
            r, "%s",
            "this is not a shader from Shadertoy: it has no \"renderpass\" of the type \"image\"");
    r->passes[r->buffer_count] = image;
}

static sdf_texture sampling_of(const json *input, sdf_texture_kind kind) {
    const json *sampler = sdf__json_member(input, "sampler");
    return (sdf_texture){
        .kind = kind,
        .filter = says(sampler, "filter", "nearest")  ? SDF_FILTER_NEAREST
                  : says(sampler, "filter", "mipmap") ? SDF_FILTER_MIPMAP
                                                      : SDF_FILTER_LINEAR,
        .wrap = says(sampler, "wrap", "repeat") ? SDF_WRAP_REPEAT : SDF_WRAP_CLAMP,
        .flip = kind == SDF_TEXTURE_2D && !says(sampler, "vflip", "true"),
        .srgb = says(sampler, "srgb", "true"),
    };
}

static int buffer_that_draws(const reader *r, const json *input) {
    int i = r->buffer_count - 1;
    while (i != NO_BUFFER &&
           !says(first_in(r->passes[i], "outputs"), "id", sdf__json_text(input, "id")))
        i--;
    return i;
}

/* Only the file's own name counts, so the JSON cannot point outside the folder of media. */
static const char *file_of(const json *input) {
    const char *called = either(input, "src", "filepath");
    while (strpbrk(called, "/\\")) called = strpbrk(called, "/\\") + 1;
    return called;
}

static toy_input read_input(const reader *r, const json *input) {
    static const struct {
        const char *name;
        toy_source source;
        sdf_texture_kind kind;
    } KINDS[] = {{"buffer", TOY_BUFFER, SDF_TEXTURE_BLACK},
                 {"texture", TOY_MEDIA, SDF_TEXTURE_2D},
                 {"video", TOY_MEDIA, SDF_TEXTURE_2D},
                 {"cubemap", TOY_MEDIA, SDF_TEXTURE_CUBE},
                 {"volume", TOY_MEDIA, SDF_TEXTURE_3D}};
    const char *digit = sdf__json_text(input, "channel");
    if (*digit < '0' || *digit > '3' || digit[1])
        GIVE_UP(r, "an input's channel is '%.20s', but must be from 0 to 3", digit);
    int channel = *digit - '0';
    for (size_t i = 0; i < SDF_COUNT(KINDS); i++)
        if (strcmp(either(input, "ctype", "type"), KINDS[i].name) == 0)
            return (toy_input){channel, KINDS[i].source, sampling_of(input, KINDS[i].kind),
                               buffer_that_draws(r, input), file_of(input)};
    return (toy_input){channel, TOY_SILENT, .buffer = NO_BUFFER};
}

/* Messages name the file and the tab. */
static lang_text code_of(const reader *r, const json *pass) {
    const char *tab = sdf__json_text(pass, *sdf__json_text(pass, "name") ? "name" : "type");
    const char *code = sdf__json_text(pass, "code");
    return (lang_text){sdf__format(r->arena, "%s (%.40s)", r->path, tab), code, strlen(code)};
}

toy sdf__read_shadertoy(sdf_arena *arena, lang_text text) {
    reader r = {.arena = arena, .path = text.path};
    sort_passes(&r, sdf__parse_json(arena, text));
    toy t = {.buffer_count = r.buffer_count};
    if (r.common) t.common = code_of(&r, r.common);
    for (int i = 0; i <= r.buffer_count; i++) {
        t.passes[i].code = code_of(&r, r.passes[i]);
        for (const json *input = first_in(r.passes[i], "inputs"); input; input = input->next)
            SDF_PUSH(arena, t.passes[i].inputs, read_input(&r, input));
    }
    return t;
}
