/* From text to a shader. */
#include "base/read.h"
#include "base/system.h"
#include "render/renderer.h"
#include "shader/shader.h"

#include <strings.h>

_Static_assert(SDF_MAX_CHANNELS == MAX_CHANNELS, "the front end has as many channels");

enum { DEFAULT_ITERATIONS = 1 << 20 };

sdf_shader_options sdf_default_shader_options(void) {
    return (sdf_shader_options){.max_iterations = DEFAULT_ITERATIONS};
}

static bool same_texture(const sdf_texture *a, const sdf_texture *b) {
    return a->pixels == b->pixels && a->kind == b->kind && a->width == b->width &&
           a->height == b->height && a->depth == b->depth && a->format == b->format &&
           a->filter == b->filter && a->wrap == b->wrap && a->flip == b->flip && a->srgb == b->srgb;
}

void sdf__bind_texture(sdf_shader *shader, pass *p, lang_options *options, int number,
                       const sdf_texture *texture) {
    static const char *const SAMPLERS[] = {NULL,        "sampler",     "sampler2D",
                                           "sampler3D", "samplerCube", "sampler2DArray"};
    bool upright = texture->kind == SDF_TEXTURE_2D && options->dialect == GLSL;
    p->channels[number] =
        (channel){sdf__copy_texture(shader, texture, upright != texture->flip), NO_BUFFER};
    options->channels[number] =
        (lang_channel){SAMPLERS[texture->kind], texture->filter, texture->wrap, NULL};
}

static void analyse(const pass *p, analysis *a, const ir *lowered, const ir *simple,
                    machine_options options) {
    sdf_shader *shader = p->shader;
    const ir *flat = sdf__ir_flatten(lowered);
    const ir_folds *folds = sdf__ir_find_folds(flat ? sdf__ir_simplify(flat) : simple);
    if (!folds) return;
    *a = (analysis){folds, sdf__ir_choose_rules(folds),
                    .most_rows = min_int(IR_MAX_ROWS, options.max_iterations),
                    .allocator = shader->arena.allocator, .lock = PTHREAD_MUTEX_INITIALIZER};
    options.worth_testing = LISTS_TEST;
    if (folds->can_prune && !shader->options.unpruned)
        sdf__build_machine(&a->over_lists, sdf__ir_forget(sdf__ir_over_lists(folds)), &options,
                           &shader->arena);
}

static ir *build(pass *p, int program, ir *lowered, int lanes) {
    sdf_shader *shader = p->shader;
    machine_options options = {shader->isa, shader->options.interpret || program == POSE,
                               lanes,       shader->options.max_iterations,
                               &p->library, NATIVE_TEST};
    ir *simple = sdf__ir_simplify(lowered), *optimised = sdf__ir_reshape(simple);
    sdf__build_machine(&p->machines[program], optimised, &options, &shader->arena);
    if (!p->entry && program != POSE) analyse(p, &p->analyses[program], lowered, simple, options);
    return optimised;
}

/* The picture takes no alpha, only whether the pixel is there. */
static void compile_pixels(pass *p, bool is_buffer) {
    ir *lowered = sdf__lower_pixel(p->unit, p->entry);
    if (!is_buffer) lowered->outputs.at[3] = lowered->outputs.at[4];
    lowered->outputs.count = 4;
    p->program = build(p, PIXELS, lowered, EXEC_MAX_LANES);
}

static void compile_shape(pass *p) {
    const lang_shape *shape = &p->shape;
    bool glows = shape->map->result->kind == STRUCT && is(shape->map->result->at, "sdf_sample");
    p->program = build(
        p, DISTANCE,
        sdf__lower_function(p->unit, glows ? "sdf_field_distance_and_glow" : "sdf_field_distance",
                            shape, NULL),
        SDF_LANES);
    if (shape->material || shape->map->result->size > 1)
        build(p, MATERIAL, sdf__lower_function(p->unit, "sdf_field_material", shape, NULL),
              SDF_LANES);
    if (shape->camera || shape->light || shape->bounds)
        build(p, POSE, sdf__lower_function(p->unit, "sdf_field_pose", shape, NULL), SDF_LANES);
}

/* The one HLSL function whose result is marked as a colour, if there is just one. */
static function *only_pixel_shader(const unit *u) {
    function *found = NULL;
    for (const node *n = u->declarations[USERS]; n; n = n->next) {
        const char *semantic =
            n->kind == N_FUNCTION && n->b && n->semantic ? n->semantic->name->text : "";
        if (strncasecmp(semantic, "SV_Target", 9) != 0 && strncasecmp(semantic, "COLOR", 5) != 0)
            continue;
        if (found) return NULL;
        found = n->memo;
    }
    return found;
}

static void find_entry(pass *p, const char *entry, const char *map) {
    unit *u = p->unit;
    function *named = entry || map ? sdf__find_function(u, map ? map : entry, -1) : NULL;
    if ((entry || map) && !named)
        sdf__give_up(&p->shader->arena, SDF_BAD_SOURCE, "%s: error: there is no function '%.100s'",
                     u->end.file->path, map ? map : entry);
    p->entry = map ? NULL : named ? named : sdf__find_function(u, "main", -1);
    if (!map && !p->entry) p->entry = sdf__find_function(u, "mainImage", 2);
    if (!map && !p->entry) p->entry = sdf__find_function(u, "mainImage", -1);
    if (!map && !p->entry) p->entry = only_pixel_shader(u);
    if (p->entry) return;
    if (!named) named = sdf__find_function(u, "map", -1);
    if (!named)
        sdf__give_up(
            &p->shader->arena, SDF_BAD_SOURCE,
            "%s: error: there is no mainImage, main or map; name the pixel shader with --entry, or a distance function with --map",
            u->end.file->path);
    p->shape = sdf__find_shape(u, named);
}

void sdf__compile_pass(sdf_shader *shader, pass *p, lang_text text, lang_options *options,
                       bool is_buffer) {
    p->shader = shader;
    p->analyses = SDF_NEW(&shader->arena, analysis, POSE);
    p->unit = sdf__parse(&shader->arena, text, options);
    find_entry(p, is_buffer ? NULL : shader->options.entry, is_buffer ? NULL : shader->options.map);
    p->library = sdf__lower_library(p->unit);
    if (p->entry)
        compile_pixels(p, is_buffer);
    else
        compile_shape(p);
    sdf__check_unused(p->unit);
    sdf__assign_roles(p, shader->options.time_uniform);
    sdf__lay_out_memory(p);
    p->stage =
        (struct sdf_pixel_stage){sdf__draw_pixels, p, p->memory_size, is_buffer,
                                 !is_buffer && shader->buffer_count ? sdf__draw_buffers : NULL};
}

/* A texture that several channels have is copied once. */
static void bind_channels(sdf_shader *shader, lang_options *options) {
    const sdf_texture *given = shader->options.channels;
    pass *p = last_pass(shader);
    for (int i = 0; i < MAX_CHANNELS; i++) {
        int first = 0;
        while (!same_texture(&given[first], &given[i])) first++;
        if (first == i) sdf__bind_texture(shader, p, options, i, &given[i]);
        p->channels[i] = p->channels[first];
        options->channels[i] = options->channels[first];
    }
}

static sdf_language language_of(const char *path) {
    static const char *const HLSL_ENDINGS[] = {".hlsl", ".hlsli", ".fx", ".fxsub"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < SDF_COUNT(HLSL_ENDINGS); i++)
        if (strcasecmp(dot, HLSL_ENDINGS[i]) == 0) return SDF_LANGUAGE_HLSL;
    return dot && strcasecmp(dot, ".json") == 0 ? SDF_LANGUAGE_SHADERTOY : SDF_LANGUAGE_GLSL;
}

typedef struct loading {
    sdf_shader *shader;
    lang_text text; /* with no text, it is read from the path */
} loading;

static const char *folder_of(sdf_arena *arena, const loading *job) {
    const char *folder = job->shader->options.folder, *path = job->text.path;
    if (job->text.text) return folder ? sdf__format(arena, "%s/", folder) : NULL;
    return sdf__format(arena, "%.*s", (int)sdf__folder_length(path), path);
}

static void load(void *argument) {
    loading *job = argument;
    sdf_shader *shader = job->shader;
    sdf_arena *arena = &shader->arena;
    const sdf_shader_options *given = &shader->options;
    sdf_language language = given->language ? given->language : language_of(job->text.path);
    lang_options options = {language == SDF_LANGUAGE_HLSL ? HLSL : GLSL,
                            folder_of(arena, job),
                            given->defines,
                            given->define_count,
                            {"Common", given->common, given->common ? strlen(given->common) : 0},
                            .plain = given->reference,
                            .note_include = given->note_include,
                            .host = given->host};
    lang_text text = {sdf__format(arena, "%s", job->text.path), job->text.text, job->text.size};
    if (!text.text) {
        sdf_text read = {.arena = arena};
        int failure = sdf__read_file(&read, text.path, MAX_SOURCE_BYTES);
        if (failure)
            sdf__give_up(arena, SDF_IO, "cannot read '%.900s': %s", text.path, strerror(failure));
        text.text = read.at;
        text.size = (size_t)read.count;
    }
    sdf__place_texture(shader, SDF_TEXTURE_BLACK, 1, 1, 1, false);
    if (language == SDF_LANGUAGE_SHADERTOY) {
        sdf__compile_shadertoy(shader, text, &options);
    } else {
        bind_channels(shader, &options);
        sdf__compile_pass(shader, last_pass(shader), text, &options, false);
    }
    shader->texture_words = shader->word_count;
    if (!last_pass(shader)->entry)
        shader->own_memory = sdf__on_cache_line(
            sdf__arena_allocate(arena, 1, last_pass(shader)->memory_size + SDF_CACHE_LINE));
    if (given->time_uniform && !sdf__has_role(shader, given->time_uniform, TIME))
        sdf__give_up(arena, SDF_INVALID, "the shader has no uniform '%.100s' to take the time",
                     given->time_uniform);
}

static sdf_shader *create(lang_text text, const sdf_shader_options *given, sdf_error *error) {
    sdf_shader_options options = given ? *given : sdf_default_shader_options();
    sdf_isa isa;
    bool valid =
        (text.path || sdf__fail(error, SDF_INVALID, "the shader's path or name is NULL")) &&
        (options.max_iterations > 0 ||
         sdf__fail(error, SDF_INVALID,
                   "max_iterations must be above 0; start from sdf_default_shader_options")) &&
        ((unsigned)options.language <= SDF_LANGUAGE_SHADERTOY ||
         sdf__fail(error, SDF_INVALID, "%d is not an sdf_language", (int)options.language));
    sdf_shader *shader = valid && sdf__choose_backend(&options.backend, &isa, error)
                             ? sdf__allocate(&options.allocator, 1, sizeof *shader, error)
                             : NULL;
    if (!shader) return NULL;
    *shader = (sdf_shader){.arena.allocator = options.allocator, .options = options, .isa = isa};
    if (sdf__try(&shader->arena, load, &(loading){shader, text}, error)) return shader;
    sdf_free_shader(shader);
    return NULL;
}

sdf_shader *sdf_load_shader(const char *path, const sdf_shader_options *options, sdf_error *error) {
    return create((lang_text){path, NULL, 0}, options, error);
}

sdf_shader *sdf_compile_shader(const char *text, size_t size, const char *called,
                               const sdf_shader_options *options, sdf_error *error) {
    return create((lang_text){called, text ? text : "", text ? size : 0}, options, error);
}

void sdf_free_shader(sdf_shader *shader) {
    if (!shader) return;
    sdf_allocator allocator = shader->arena.allocator;
    for (pass *p = shader->passes; p < shader->passes + SDF_COUNT(shader->passes); p++) {
        for (int k = 0; k < PROGRAMS; k++) sdf__free_machine(&p->machines[k]);
        for (int k = 0; k < POSE && p->analyses; k++) sdf__free_analysis(&p->analyses[k]);
    }
    sdf__release(&allocator, shader->words);
    sdf__clear_arena(&shader->arena);
    sdf__release(&allocator, shader);
}

const char *sdf_shader_executor(const sdf_shader *shader) {
    return shader->passes[shader->buffer_count].machines[0].executor;
}
