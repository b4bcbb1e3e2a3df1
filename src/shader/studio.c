/* prelude/shapes.glsl has the renderer. This makes the functions that it only declares: the shape's
 * programs, and the scene's settings as constants or as what a hook gives. */
#include "shader/studio.h"

#include "export/export.h"
#include "field/hooks.h"
#include "render/samples.h"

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

static void add_light(ir *p, sdf_light light) {
    ADD(p, XYZ(light.from), XYZ(light.color), light.point, light.shadows, light.softness);
}

/* The members of sdf_studio, in order. Its camera and its first light stand as they do in
 * sdf_hooks. */
static void add_settings(ir *p, const sdf_scene *s) {
    const sdf_camera *c = &s->camera;
    const sdf_lighting *l = &s->lighting;
    ADD(p, XYZ(c->eye), XYZ(c->right), XYZ(c->up), XYZ(c->forward), c->half_view.x, c->half_view.y,
        c->shift.x, c->shift.y, c->orthographic, c->stretch);
    for (int i = 0; i < SDF_MAX_LIGHTS; i++) add_light(p, l->lights[i]);
    ADD(p, XYZ(s->center), s->radius, s->march.start, s->march.hit_distance,
        sdf_min(s->march.max_distance, FLT_MAX), s->normals.step, s->normals.weight);
    ADD(p, (float)s->march.max_steps, (float)l->light_count, (float)l->bounces, (float)s->samples);
    ADD(p, XYZ(l->sky.zenith), XYZ(l->sky.horizon), XYZ(l->sky.nadir), l->occlusion, l->fog,
        l->ground_height, l->exposure, l->ground, l->tone_map, l->srgb);
    add_material(p, l->ground_material);
    for (uint32_t i = 0; i < 2; i++)
        SDF_PUSH(p->arena, p->outputs, ir_leaf(p, IR_UNIFORM, IR_F32, HOST_RESOLUTION + i));
}

/* A hook sets what it would on the CPU. */
static void follow_hooks(ir *settings, const ir *hooks, shape_hooks has, const sdf_scene *scene) {
    enum { DIRECTION_SIZE = 3 };
    ir_value given[HOOK_OUTPUTS];
    sdf__ir_inline(settings, hooks, NULL, 0, given);
    int light_end = has.has_whole_light ? HOOK_BOUNDS : HOOK_LIGHT + DIRECTION_SIZE;
    if (has.has_camera && sdf__camera_follows_hook(scene))
        for (int i = HOOK_CAMERA; i < HOOK_LIGHT; i++) settings->outputs.at[i] = given[i];
    if (has.has_light && sdf__light_follows_hook(scene))
        for (int i = HOOK_LIGHT; i < light_end; i++) settings->outputs.at[i] = given[i];
}

static void add_sample_places(ir *p, int samples) {
    sdf_vec2 within[SDF_MAX_SAMPLES] = {0};
    sdf__place_samples(samples, within);
    for (int i = 0; i < SDF_MAX_SAMPLES; i++) ADD(p, within[i].x, within[i].y);
}

static ir *new_program(const unit *u) {
    return sdf__ir_new(u->sources.arena, u->options.unoptimised);
}

ir *sdf__lower_studio(unit *library, const pass *p, ir *const *programs, const sdf_scene *scene) {
    ir *settings = new_program(library), *places = new_program(library);
    add_settings(settings, scene);
    if (programs[HOOKS_PROGRAM]) follow_hooks(settings, programs[HOOKS_PROGRAM], p->hooks, scene);
    add_sample_places(places, scene->samples);
    ir *material = sdf__has_material(&scene->field) ? programs[MATERIAL_PROGRAM] : NULL;
    if (!material) {
        material = new_program(library);
        add_material(material, scene->material);
    }
    const lang_external externals[] = {{"sdf_given_studio", ir_clean(settings)},
                                       {"sdf_given_places", places},
                                       {"sdf_given_distance", programs[DISTANCE_PROGRAM]},
                                       {"sdf_given_material", material},
                                       {0}};
    return sdf__lower_function(library, "sdf_studio_pixel", externals);
}
