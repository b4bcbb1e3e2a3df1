/* From a file or a string to a shader: asks its host for its passes, and compiles each. */
#include "base/read.h"
#include "base/system.h"
#include "shader/shader.h"
#include "shader/source.h"

#include <strings.h>

_Static_assert(SDF_MAX_CHANNELS == CALLERS_CHANNELS, "the front end has as many channels");

/* An effect on its way to being a shader. */
typedef struct loader {
    binder binder;
    lang_options language; /* what all passes share */
    bool *uses_define;     /* in any pass */
} loader;

static void compile_effect_pass(loader *l, int number) {
    sdf_shader *shader = l->binder.shader;
    const effect *e = l->binder.effect;
    const effect_pass *from = &e->passes.at[number];
    pass *p = &shader->passes[number];
    lang_options language = l->language;
    language.folder = from->folder;
    language.prologue = from->prologue;
    language.epilogue = from->epilogue;
    sdf__bind_channels(&l->binder, p, from, language.channels);
    supplier given = {e->host, shader->options.time_uniform, from, l->binder.scratch};
    pass_source source =
        sdf__lower_source(shader, l->binder.scratch, &given, &language, p != last_pass(shader));
    sdf__fill_read_channels(&l->binder, p, from, &source.uniforms);
    sdf__compile_pass(shader, p, &source);
    sdf__note_pass(&shader->notes, &shader->arena, p, &source);
    for (int i = 0; i < language.define_count; i++) l->uses_define[i] |= source.uses_define[i];
}

static bool is_buffer_read(const sdf_shader *shader, int number) {
    for (const pass *p = shader->passes; p <= shader->passes + shader->buffers.count; p++)
        for (int i = 0; p->channels && i < MAX_CHANNELS; i++)
            if (p->channels[i].is_read && p->channels[i].buffer == number) return true;
    return false;
}

/* A distance function is drawn from the picture's pass alone. */
static void compile_effect(loader *l) {
    sdf_shader *shader = l->binder.shader;
    const effect_pass *passes = l->binder.effect->passes.at;
    int count = shader->buffers.count = l->binder.effect->passes.count - 1;
    for (int i = 0; i < count; i++) {
        shader->buffers.at[i].target = passes[i].target;
        if (!passes[i].is_back_buffer && !shader->options.map) compile_effect_pass(l, i);
    }
    compile_effect_pass(l, count);
    bool draws_pixels = has_program(last_pass(shader), PIXEL_PROGRAM);
    for (int i = 0; i < count && draws_pixels; i++)
        if (passes[i].is_back_buffer && is_buffer_read(shader, i)) compile_effect_pass(l, i);
    sdf__check_missing_textures(&l->binder);
    if (draws_pixels) sdf__plan_buffers(shader);
}

static void check_time_uniform(const sdf_shader *shader, sdf_arena *scratch) {
    const char *wanted = shader->options.time_uniform;
    for (const pass *p = shader->passes; p <= shader->passes + shader->buffers.count; p++) {
        for (int i = 0; i < p->uniforms.supplied.count; i++) {
            const uniform *u = p->uniforms.supplied.at[i];
            const char *dot = strrchr(u->name, '.');
            if (u->role == ROLE_TIME &&
                (strcmp(u->name, wanted) == 0 || (dot && strcmp(dot + 1, wanted) == 0)))
                return;
        }
    }
    sdf__give_up(scratch, SDF_INVALID, "the shader has no uniform '%.100s' to take the time",
                 wanted);
}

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
    effect e;
    loader l = {{shader, scratch, &e, .dialect = language == SDF_LANGUAGE_HLSL ? HLSL : GLSL},
                {.dialect = language == SDF_LANGUAGE_HLSL ? HLSL : GLSL,
                 .defines = given->defines,
                 .define_count = given->define_count,
                 .common = {"Common", given->common, given->common ? strlen(given->common) : 0},
                 .unoptimised = given->reference,
                 .note_include = given->note_include,
                 .host = given->host},
                SDF_NEW(scratch, bool, given->define_count)};
    if (language == SDF_LANGUAGE_SHADERTOY) {
        e = sdf__describe_json(scratch, job->text);
    } else {
        scanned_file source =
            sdf__scan(scratch, job->text, folder_of(job, given->folder, scratch), &l.language);
        e = sdf__describe_file(&source);
    }
    if (e.common.text) l.language.common = e.common;
    compile_effect(&l);
    if (given->time_uniform) check_time_uniform(shader, scratch);
    sdf__note_options(shader, l.uses_define);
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
