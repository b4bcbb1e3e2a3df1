/* From a file or a string to a shader: finds its passes, and binds their textures. */
#include "base/read.h"
#include "base/system.h"
#include "shader/shader.h"
#include "shader/source.h"

#include <strings.h>

_Static_assert(SDF_MAX_CHANNELS == CALLERS_CHANNELS, "the front end has as many channels");

/* One pass on its way. */
typedef struct loader {
    sdf_shader *shader;
    pass *pass;
    lang_options language;
} loader;

static void bind_texture(loader *l, int number, const sdf_texture *texture) {
    static const char *const SAMPLERS[] = {[SDF_TEXTURE_BLACK] = "sampler",
                                           [SDF_TEXTURE_2D] = "sampler2D",
                                           [SDF_TEXTURE_3D] = "sampler3D",
                                           [SDF_TEXTURE_CUBE] = "samplerCube",
                                           [SDF_TEXTURE_ARRAY] = "sampler2DArray"};
    bool upright = texture->kind == SDF_TEXTURE_2D && l->language.dialect == GLSL;
    placed_texture placed =
        sdf__copy_texture(&l->shader->textures, texture, upright != texture->flip);
    l->pass->channels[number] = (channel){placed, NO_BUFFER};
    l->language.channels[number] =
        (lang_channel){SAMPLERS[texture->kind], texture->filter, texture->wrap, NULL};
}

static void compile(loader *l, lang_text text, sdf_arena *scratch) {
    sdf_shader *shader = l->shader;
    pass_source source = sdf__lower_source(scratch, text, &l->language, &shader->options,
                                           l->pass != last_pass(shader));
    sdf__compile_pass(shader, l->pass, &source);
}

/* A file of one pass */

static bool same_texture(const sdf_texture *a, const sdf_texture *b) {
    return a->pixels == b->pixels && a->kind == b->kind && a->width == b->width &&
           a->height == b->height && a->depth == b->depth && a->format == b->format &&
           a->filter == b->filter && a->wrap == b->wrap && a->flip == b->flip && a->srgb == b->srgb;
}

/* A texture that several channels have is copied once. */
static void bind_channels(loader *l) {
    const sdf_texture *given = l->shader->options.channels;
    for (int i = 0; i < CALLERS_CHANNELS; i++) {
        int first = 0;
        while (!same_texture(&given[first], &given[i])) first++;
        if (first == i) bind_texture(l, i, &given[i]);
        l->pass->channels[i] = l->pass->channels[first];
        l->language.channels[i] = l->language.channels[first];
    }
}

/* Shadertoy's passes */

static void bind_buffer(loader *l, const toy_input *input) {
    buffer_set *buffers = &l->shader->buffers;
    bind_texture(l, input->channel, &input->sampling);
    l->language.channels[input->channel].sampler = "sampler2D";
    if (input->buffer == NO_BUFFER || input->buffer >= buffers->count) return;
    l->pass->channels[input->channel].buffer = input->buffer;
    buffers->at[input->buffer].has_mipmaps |= input->sampling.filter == SDF_FILTER_MIPMAP;
    buffers->has_feedback |= &l->shader->passes[input->buffer] >= l->pass;
}

/* Media that is missing is an error only once the shader reads it. */
static void bind_media(loader *l, const toy_input *input) {
    const sdf_shader_options *options = &l->shader->options;
    sdf_arena *arena = &l->shader->arena;
    sdf_texture texture = input->sampling;
    if (options->find_media &&
        !options->find_media(options->host, input->file, &texture, arena->error))
        sdf__escape(arena);
    if (texture.pixels || texture.kind == SDF_TEXTURE_BLACK)
        bind_texture(l, input->channel, &texture);
    else
        l->language.channels[input->channel] = (lang_channel){.wanted = input->file};
}

/* A channel that the caller gives wins over all but a buffer. */
static void bind_inputs(loader *l, const toy_pass *from) {
    const sdf_texture *given = l->shader->options.channels;
    for (int i = 0; i < MAX_CHANNELS; i++)
        bind_texture(l, i, &(sdf_texture){.kind = SDF_TEXTURE_BLACK});
    for (int i = 0; i < from->inputs.count; i++) {
        const toy_input *input = &from->inputs.at[i];
        if (input->source == TOY_BUFFER)
            bind_buffer(l, input);
        else if (given[input->channel].kind)
            bind_texture(l, input->channel, &given[input->channel]);
        else if (input->source == TOY_MEDIA)
            bind_media(l, input);
    }
}

/* A distance function is drawn from the image's tab alone. */
static void load_shadertoy(loader shared, lang_text text, sdf_arena *scratch) {
    sdf_shader *shader = shared.shader;
    toy t = sdf__read_shadertoy(scratch, text);
    int skipped = shader->options.map ? t.buffer_count : 0;
    shader->buffers.count = t.buffer_count - skipped;
    shared.language.folder = NULL; /* Shadertoy has no #include */
    if (t.common.text) shared.language.common = t.common;
    for (int i = skipped; i <= t.buffer_count; i++) {
        loader l = {shader, &shader->passes[i - skipped], shared.language};
        bind_inputs(&l, &t.passes[i]);
        compile(&l, t.passes[i].code, scratch);
    }
}

/* Either kind */

static sdf_language language_of(const char *path) {
    static const char *const HLSL_ENDINGS[] = {".hlsl", ".hlsli", ".fx", ".fxsub"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < SDF_COUNT(HLSL_ENDINGS); i++)
        if (strcasecmp(dot, HLSL_ENDINGS[i]) == 0) return SDF_LANGUAGE_HLSL;
    return dot && strcasecmp(dot, ".json") == 0 ? SDF_LANGUAGE_SHADERTOY : SDF_LANGUAGE_GLSL;
}

typedef struct loading {
    lang_text text;
    bool is_file;
    sdf_arena file_arena; /* holds a file's text, since a pipe cannot be read twice */
} loading;

static const char *folder_of(const loading *job, const char *given, sdf_arena *arena) {
    const char *path = job->text.path;
    if (job->is_file) return sdf__format(arena, "%.*s", (int)sdf__folder_length(path), path);
    return given ? sdf__format(arena, "%s/", given) : NULL;
}

static void read_text(void *argument) {
    loading *job = argument;
    sdf_text read = {.arena = &job->file_arena};
    int failure = sdf__read_file(&read, job->text.path, MAX_SOURCE_BYTES);
    if (failure)
        sdf__give_up(read.arena, SDF_IO, "cannot read '%.900s': %s", job->text.path,
                     strerror(failure));
    job->text.text = read.at;
    job->text.size = (size_t)read.count;
}

static void load(sdf_shader *shader, void *argument, sdf_arena *scratch) {
    loading *job = argument;
    const sdf_shader_options *given = &shader->options;
    job->file_arena.allocator = scratch->allocator;
    job->file_arena.cancel = scratch->cancel;
    if (!job->text.text && !sdf__try(&job->file_arena, read_text, job, scratch->error))
        sdf__escape(scratch);

    sdf_language language = given->language ? given->language : language_of(job->text.path);
    loader l = {
        shader, shader->passes,
        .language = {.dialect = language == SDF_LANGUAGE_HLSL ? HLSL : GLSL,
                     .folder = folder_of(job, given->folder, scratch),
                     .defines = given->defines,
                     .define_count = given->define_count,
                     .common = {"Common", given->common, given->common ? strlen(given->common) : 0},
                     .unoptimised = given->reference,
                     .note_include = given->note_include,
                     .host = given->host}};
    if (language == SDF_LANGUAGE_SHADERTOY) {
        load_shadertoy(l, job->text, scratch);
    } else {
        bind_channels(&l);
        compile(&l, job->text, scratch);
    }
    if (given->time_uniform && !sdf__has_uniform(shader, given->time_uniform, ROLE_TIME))
        sdf__give_up(scratch, SDF_INVALID, "the shader has no uniform '%.100s' to take the time",
                     given->time_uniform);
}

static sdf_shader *create(loading job, const sdf_shader_options *options, sdf_error *error) {
    if (!job.text.path) {
        sdf__describe(error, SDF_INVALID, "the shader's path or name is NULL");
        return NULL;
    }
    sdf_shader *shader = sdf__create_shader(options, load, &job, error);
    sdf__clear_arena(&job.file_arena);
    return shader;
}

sdf_shader *sdf_load_shader(const char *path, const sdf_shader_options *options, sdf_error *error) {
    return create((loading){{path, NULL, 0}, .is_file = true}, options, error);
}

sdf_shader *sdf_compile_shader(const char *text, size_t size, const char *called,
                               const sdf_shader_options *options, sdf_error *error) {
    return create((loading){.text = {called, text ? text : "", text ? size : 0}}, options, error);
}
