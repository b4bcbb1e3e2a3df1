/* Shadertoy's JSON, as its API gives it and as its site exports it. They differ in a few names. */
#include "hosts/json.h"
#include "shader/shader.h"

typedef struct toy {
    sdf_shader *shader;
    const char *path;
    const json *passes[MAX_BUFFERS + 1], *common;
} toy;

#define GIVE_UP(t, format, ...)                                                                    \
    sdf__give_up(&(t)->shader->arena, SDF_BAD_SOURCE, "%s: error: " format, (t)->path, __VA_ARGS__)

static bool says(const json *object, const char *key, const char *text) {
    return strcmp(sdf__json_text(object, key), text) == 0;
}
static const char *either(const json *object, const char *key, const char *other) {
    return sdf__json_text(object, sdf__json_member(object, key) ? key : other);
}
static const json *first_in(const json *object, const char *key) {
    return sdf__json_member(object, key) ? sdf__json_member(object, key)->first : NULL;
}

static const json *find_passes(const toy *t, const json *root) {
    if (sdf__json_member(root, "Error"))
        GIVE_UP(t, "this is Shadertoy's reply '%.200s', not a shader",
                sdf__json_text(root, "Error"));
    if (sdf__json_member(root, "shaders")) root = sdf__json_member(root, "shaders");
    if (root->kind == JSON_ARRAY && root->first && root->first->next)
        GIVE_UP(t, "%s", "the file holds several shaders; save one by itself");
    if (root->kind == JSON_ARRAY) root = root->first;
    return first_in(sdf__json_member(root, "Shader") ? sdf__json_member(root, "Shader") : root,
                    "renderpass");
}

/* Buffers run in the order of their letters, which end their names. */
static char letter_of(const json *buffer_pass) {
    const char *text = sdf__json_text(buffer_pass, "name");
    return text[*text ? strlen(text) - 1 : 0];
}

static void sort_passes(toy *t, const json *root) {
    const json *image = NULL;
    int *count = &t->shader->buffer_count;
    for (const json *p = find_passes(t, root); p; p = p->next) {
        if (says(p, "type", "image")) image = p;
        if (says(p, "type", "common")) t->common = p;
        if (says(p, "type", "cubemap"))
            GIVE_UP(t, "%s", "the shader draws into a cube map (Cube A), which libsdf cannot");
        if (!says(p, "type", "buffer")) continue;
        if (*count == MAX_BUFFERS) GIVE_UP(t, "there are more than %d buffers", MAX_BUFFERS);
        int i = (*count)++;
        for (; i > 0 && letter_of(t->passes[i - 1]) > letter_of(p); i--)
            t->passes[i] = t->passes[i - 1];
        t->passes[i] = p;
    }
    if (!image)
        GIVE_UP(
            t, "%s",
            "this is not a shader from Shadertoy: it has no \"renderpass\" of the type \"image\"");
    t->passes[*count] = image;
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

static void bind_buffer(toy *t, int reader, lang_options *options, int number, const json *input) {
    sdf_shader *shader = t->shader;
    sdf_texture how = sampling_of(input, SDF_TEXTURE_BLACK);
    sdf__bind_texture(shader, &shader->passes[reader], options, number, &how);
    options->channels[number].sampler = "sampler2D";
    for (int i = 0; i < shader->buffer_count; i++) {
        if (!says(first_in(t->passes[i], "outputs"), "id", sdf__json_text(input, "id"))) continue;
        shader->passes[reader].channels[number].buffer = i;
        shader->buffers[i].has_mipmaps |= how.filter == SDF_FILTER_MIPMAP;
        shader->has_feedback |= i >= reader;
    }
}

/* Only the file's own name counts, so the JSON cannot point outside the folder of media. */
static void bind_media(toy *t, pass *p, lang_options *options, int number, const json *input,
                       sdf_texture_kind kind) {
    sdf_shader *shader = t->shader;
    const char *called = either(input, "src", "filepath");
    while (strpbrk(called, "/\\")) called = strpbrk(called, "/\\") + 1;
    sdf_texture texture = sampling_of(input, kind);
    if (shader->options.find_media &&
        !shader->options.find_media(shader->options.host, called, &texture, shader->arena.error))
        sdf__escape(&shader->arena);
    if (texture.pixels || texture.kind == SDF_TEXTURE_BLACK)
        sdf__bind_texture(shader, p, options, number, &texture);
    else
        options->channels[number].wanted = called;
}

/* The keyboard, sound and cameras read as zero. A channel that the caller gives wins. */
static void bind_inputs(toy *t, int index, lang_options *options) {
    pass *p = &t->shader->passes[index];
    const sdf_texture *given = t->shader->options.channels;
    for (int i = 0; i < MAX_CHANNELS; i++)
        sdf__bind_texture(t->shader, p, options, i, &(sdf_texture){.kind = SDF_TEXTURE_BLACK});
    for (const json *input = first_in(t->passes[index], "inputs"); input; input = input->next) {
        const char *kind = either(input, "ctype", "type"),
                   *digit = sdf__json_text(input, "channel");
        if (*digit < '0' || *digit > '3' || digit[1])
            GIVE_UP(t, "an input's channel is '%.20s', but must be from 0 to 3", digit);
        int number = *digit - '0';
        sdf_texture_kind media = !strcmp(kind, "texture") || !strcmp(kind, "video") ? SDF_TEXTURE_2D
                                 : !strcmp(kind, "cubemap") ? SDF_TEXTURE_CUBE
                                 : !strcmp(kind, "volume")  ? SDF_TEXTURE_3D
                                                            : SDF_TEXTURE_NONE;
        if (!strcmp(kind, "buffer")) {
            bind_buffer(t, index, options, number, input);
        } else if (given[number].kind) {
            sdf__bind_texture(t->shader, p, options, number, &given[number]);
        } else if (media) {
            options->channels[number].sampler = NULL;
            bind_media(t, p, options, number, input, media);
        }
    }
}

static lang_text code_of(const toy *t, const json *p) {
    const char *tab = *sdf__json_text(p, "name") ? sdf__json_text(p, "name")
                                                 : sdf__json_text(p, "type"),
               *code = sdf__json_text(p, "code");
    return (lang_text){sdf__format(&t->shader->arena, "%s (%.40s)", t->path, tab), code,
                       strlen(code)};
}

void sdf__compile_shadertoy(sdf_shader *shader, lang_text text, const lang_options *shared) {
    toy t = {.shader = shader, .path = text.path};
    sort_passes(&t, sdf__parse_json(&shader->arena, text));
    if (shader->options.map) {
        t.passes[0] = t.passes[shader->buffer_count];
        shader->buffer_count = 0;
    }
    for (int i = 0; i <= shader->buffer_count; i++) {
        lang_options options = *shared;
        options.folder = NULL; /* Shadertoy has no #include */
        if (t.common) options.common = code_of(&t, t.common);
        bind_inputs(&t, i, &options);
        sdf__compile_pass(shader, &shader->passes[i], code_of(&t, t.passes[i]), &options,
                          i < shader->buffer_count);
    }
}
