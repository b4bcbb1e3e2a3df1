/* prelude/studio.glsl has the renderer. This makes the functions that it only declares: the shape's
 * programs, and the scene's settings as constants or as what a hook gives. */
#include "shader/studio.h"

#include "export/export.h"
#include "field/hooks.h"
#include "render/figure.h"
#include "render/samples.h"
#include "shade/lighting.h"
#include "survey/stepping.h"

/* Each of these adds outputs to a program. */

static void add_numbers(ir *p, const float *numbers, size_t size) {
    for (size_t i = 0; i < size / sizeof *numbers; i++)
        SDF_PUSH(p->arena, p->outputs, ir_float(p, numbers[i]));
}

#define ADD(p, ...) add_numbers(p, (const float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}))
#define XYZ(v) (v).x, (v).y, (v).z

static void add_material(ir *p, sdf_material m) {
    ADD(p, XYZ(m.color), m.roughness, m.metal, m.emission, m.id);
}

static void add_stepping(ir *p, sdf_stepping s) {
    ADD(p, s.clips, XYZ(s.low), XYZ(s.high), s.per_value, s.per_inner_value, s.max_step,
        s.hit_value, s.tolerance, (float)s.traced_steps, s.stride, s.shadow_stride, s.widening,
        s.normal_step, s.normals_by_sign);
}

/* The members of sdf_studio, in order. */
static void add_settings(ir *p, const sdf_scene *s) {
    const sdf_lighting *l = &s->lighting;
    const sdf_survey *survey = &s->automatic.survey;
    sdf_look look = sdf__look_of(s);
    sdf_stepping stepping = sdf__stepping_of(s);
    bool is_automatic = sdf__marches_automatically(s);
    add_numbers(p, look.at, sizeof look.at);
    add_stepping(p, stepping);
    ADD(p, !is_automatic, (float)s->march.max_steps, s->march.hit_distance,
        !sdf__finds_normals_automatically(s), s->normals.step, s->normals.weight);
    ADD(p, XYZ(s->center), s->radius, s->march.start, s->march.max_distance, l->occlusion,
        sdf__lift_in(s, stepping, is_automatic), sdf__contour_spacing(s));
    add_numbers(p, survey->rise, sizeof survey->rise);
    ADD(p, (float)l->light_count, (float)l->bounces, (float)s->samples);
    ADD(p, l->haze, survey->glows && is_automatic, l->tone_map, l->srgb, s->figure.is_figure);
    for (uint32_t i = 0; i < 2; i++)
        SDF_PUSH(p->arena, p->outputs, ir_leaf(p, IR_UNIFORM, IR_F32, HOST_RESOLUTION + i));
}

/* A hook sets what it would on the CPU. */
static void follow_hooks(ir *settings, const ir *hooks, const sdf_scene *scene) {
    ir_value given[HOOK_OUTPUTS];
    uint32_t parts = sdf__following_parts(scene);
    sdf__ir_inline(settings, hooks, NULL, 0, given);
    for (int i = 0; i < SDF_LOOK_NUMBERS; i++)
        if (sdf__is_in_parts(i, parts)) settings->outputs.at[i] = given[i];
}

static void add_sample_places(ir *p, int samples) {
    sdf_vec2 within[SDF_MAX_SAMPLES] = {0};
    sdf__place_samples(samples, within);
    for (int i = 0; i < SDF_MAX_SAMPLES; i++) ADD(p, within[i].x, within[i].y);
}

static ir *new_program(const unit *u) {
    return sdf__ir_new(u->sources.arena, u->options.unoptimised);
}

ir *sdf__lower_studio(unit *library, ir *const *programs, const sdf_scene *scene) {
    ir *settings = new_program(library), *places = new_program(library);
    add_settings(settings, scene);
    if (programs[HOOKS_PROGRAM]) follow_hooks(settings, programs[HOOKS_PROGRAM], scene);
    add_sample_places(places, scene->samples);
    ir *material = sdf__has_material(&scene->field) ? programs[MATERIAL_PROGRAM] : NULL;
    if (!material) {
        material = new_program(library);
        add_material(material, scene->material);
    }
    ir *distance = sdf__ir_clone(programs[DISTANCE_PROGRAM], settings->arena);
    ir *with_glow = programs[DISTANCE_PROGRAM];
    if (with_glow->outputs.count == 1) ADD(with_glow, 0);
    distance->outputs.count = 1;
    const lang_external externals[] = {
        {"sdf_given_studio", ir_clean(settings)},   {"sdf_given_places", places},
        {"sdf_given_distance", ir_clean(distance)}, {"sdf_given_distance_and_glow", with_glow},
        {"sdf_given_material", material},           {0}};
    return sdf__lower_function(library, "sdf_studio_pixel", externals);
}
