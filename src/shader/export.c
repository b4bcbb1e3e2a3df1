/* What a shader is exported as: its program, with all but the host's uniforms made constant. */
#include "export/export.h"
#include "base/sink.h"
#include "render/check.h"
#include "render/samples.h"
#include "shader/shader.h"

#include <strings.h>

typedef struct job {
    sdf_shader *shader;
    const sdf_scene *scene;
    const sdf_export *how;
    sdf_export_format format;
    const char *text;
    const uint32_t *words;
} job;

/* Component i of a uniform in that role, or 0 if the host does not supply it. */
static ir_value from_host(ir *p, role r, uint32_t i) {
    static const struct {
        uint32_t first, count;
    } WORDS[SAMPLER + 1] = {[TIME] = {HOST_TIME, 1},
                            [RESOLUTION] = {HOST_RESOLUTION, 3},
                            [FRAME] = {HOST_FRAME, 1},
                            [TIME_STEP] = {HOST_TIME_STEP, 1},
                            [FRAME_RATE] = {HOST_FRAME_RATE, 1},
                            [MOUSE] = {HOST_MOUSE, 4},
                            [DATE] = {HOST_DATE, 4}};
    if (r == ASPECT && i == 0)
        return ir_binary(p, IR_DIV, from_host(p, RESOLUTION, 0), from_host(p, RESOLUTION, 1));
    return i < WORDS[r].count
               ? ir_leaf(p, IR_UNIFORM, r == FRAME ? IR_I32 : IR_F32, WORDS[r].first + i)
               : 0;
}

static ir_value fix_uniform(ir_rewrite *r, ir_value v) {
    const job *j = r->pass.data;
    const pass *p = last_pass(j->shader);
    const ir_node *n = ir_at(r->from, v);
    if (n->op != IR_UNIFORM) return 0;
    int i = p->unit->uniforms.count - 1;
    while (i >= 0 && (uint32_t)p->unit->uniforms.at[i].word > n->extra) i--;
    ir_value given =
        i < 0 || n->type == IR_BOOL
            ? 0
            : from_host(r->to, p->roles[i], n->extra - (uint32_t)p->unit->uniforms.at[i].word);
    if (!given) return ir_leaf(r->to, IR_CONSTANT, (ir_type)n->type, j->words[n->extra]);
    return ir_at(r->to, given)->type == n->type
               ? given
               : ir_unary(r->to, n->type == IR_F32 ? IR_FROM_INT : IR_TO_INT, given);
}

typedef struct numbers {
    int count;
    float at[160 + 2 * SDF_MAX_SAMPLES];
} numbers;

#define ADD(to, ...) add(to, (const float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}))
#define XYZ(v) (v).x, (v).y, (v).z

static void add(numbers *to, const float *more, size_t size) {
    memcpy(to->at + to->count, more, size);
    to->count += (int)(size / sizeof *more);
}

/* The arguments of sdf_studio_pixel, in prelude/shapes.glsl. */
static void describe_studio(numbers *n, const sdf_scene *s) {
    const sdf_camera *c = &s->camera;
    const sdf_lighting *l = &s->lighting;
    const sdf_material *m = &l->ground_material;
    sdf_vec2 within[SDF_MAX_SAMPLES] = {0};
    ADD(n, XYZ(c->eye), XYZ(c->right), XYZ(c->up), XYZ(c->forward), c->half_view.x, c->half_view.y,
        c->shift.x, c->shift.y, c->orthographic, c->stretch);
    ADD(n, XYZ(s->center), s->radius, s->march.start, s->march.hit_distance,
        sdf_min(s->march.max_distance, FLT_MAX), s->normals.step, s->normals.weight);
    ADD(n, (float)s->march.max_steps, (float)l->light_count, (float)l->bounces, (float)s->samples);
    for (const sdf_light *light = l->lights; light < l->lights + SDF_MAX_LIGHTS; light++)
        ADD(n, XYZ(light->from), XYZ(light->color), light->point, light->shadows, light->softness);
    ADD(n, XYZ(l->sky.zenith), XYZ(l->sky.horizon), XYZ(l->sky.nadir), l->occlusion, l->fog,
        l->ground_height, l->exposure, l->ground, l->tone_map, l->srgb);
    ADD(n, XYZ(m->color), m->roughness, m->metal, m->emission, m->id);
    sdf__place_samples(s->samples, within);
    for (int i = 0; i < SDF_MAX_SAMPLES; i++) ADD(n, within[i].x, within[i].y);
}

static bool is_default_renderer(const sdf_scene *s) {
    return !s->rays && !s->surface && !s->miss && !s->march.advance && !s->march.rule &&
           !s->march.land && !s->march.sum_glow && !s->normals.rule && !s->normals.sum_glow;
}

static ir *program_of(const job *j) {
    sdf_arena *arena = &j->shader->arena;
    pass *p = last_pass(j->shader);
    if (j->format == SDF_EXPORT_IR) return p->program;
    if (j->shader->buffer_count)
        sdf__give_up(arena, SDF_UNSUPPORTED,
                     "a shader with buffers is several passes, and cannot be exported as one");
    if (p->entry && j->how->map_only)
        sdf__give_up(
            arena, SDF_INVALID,
            "this is a whole pixel shader; name its distance function with --map (in C, options.map)");
    if (p->entry && j->scene->samples > 1)
        sdf__give_up(arena, SDF_INVALID,
                     "a whole pixel shader is exported with one sample for each pixel");
    if (p->entry) return p->program;
    p->unit->work = 0;
    if (j->how->map_only)
        return sdf__lower_function(p->unit, "sdf_field_distance", &p->shape, NULL);
    if (!is_default_renderer(j->scene) || j->scene->transparent)
        sdf__give_up(
            arena, SDF_UNSUPPORTED,
            "a shape is exported with the default march, normals and shading, and with a background");
    numbers studio = {0};
    describe_studio(&studio, j->scene);
    return sdf__lower_function(p->unit, "sdf_studio_pixel", &p->shape, studio.at);
}

static void write_text(void *argument) {
    job *j = argument;
    sdf_shader *shader = j->shader;
    const pass *p = last_pass(shader);
    ir *program = program_of(j);
    if (j->format == SDF_EXPORT_IR) {
        ir_schedule schedule = sdf__ir_schedule(program, NATIVE_TEST);
        j->text = sdf__ir_print(&schedule);
        return;
    }
    uint32_t *words = SDF_NEW(&shader->arena, uint32_t, p->unit->words.count);
    sdf__fill_uniforms(p, &(sdf_view){.resolution = {1, 1}}, words);
    j->words = words;
    const char *path = p->unit->end.file->path;
    export_options options = {j->format == SDF_EXPORT_HLSL,
                              j->how->plain,
                              j->how->map_only,
                              path + sdf__folder_length(path),
                              &p->library,
                              {shader->words, (int)shader->word_count, 0}};
    j->text = sdf__export_text(
        sdf__ir_optimise(sdf__ir_rewrite(program, (ir_pass){.node = fix_uniform, .data = j})),
        &options);
}

static sdf_export_format format_of(const sdf_export *how) {
    static const char *const ENDINGS[] = {
        [SDF_EXPORT_GLSL] = ".glsl", [SDF_EXPORT_HLSL] = ".hlsl", [SDF_EXPORT_IR] = ".ir"};
    const char *dot = how->path ? strrchr(how->path, '.') : NULL;
    for (sdf_export_format f = SDF_EXPORT_GLSL; f <= SDF_EXPORT_IR; f++)
        if (how->format ? how->format == f : dot && strcasecmp(dot, ENDINGS[f]) == 0) return f;
    return SDF_EXPORT_BY_NAME;
}

bool sdf_export_shader(sdf_shader *shader, const sdf_scene *scene, const sdf_export *how,
                       sdf_error *error) {
    if (!shader || !how || (!how->path && !how->stream))
        return sdf__fail(error, SDF_INVALID,
                         "the shader is NULL, or the export has no path and no stream");
    if (!sdf__check_scene_alone(scene, error)) return false;
    job j = {shader, scene, how, format_of(how), NULL, NULL};
    if (!j.format)
        return sdf__fail(
            error, SDF_INVALID,
            "cannot tell the language of '%.900s'; end its name in .glsl, .hlsl or .ir",
            how->path ? how->path : "");
    sdf_sink sink;
    if (!sdf__try(&shader->arena, write_text, &j, error) ||
        !sdf__open_sink(&sink, &(sdf_file){.path = how->path, .stream = how->stream}, error))
        return false;
    sdf__put(&sink, j.text, strlen(j.text));
    return sdf__close_sink(&sink, true, error);
}
