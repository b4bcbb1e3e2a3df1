/* A compiled shape as a field. Its data is its pass. */
#include "field/hooks.h"
#include "shader/shader.h"

_Static_assert((int)HOOK_OUTPUTS <= (int)EXEC_OUTPUTS, "one program gives every hook");

static size_t instance_size(const void *data) { return ((const pass *)data)->instance_size; }

/* A program runs on whole groups of lanes. For hooks, the first lane is enough. */
typedef struct hook_values {
    float at[HOOK_OUTPUTS][SDF_LANES];
} hook_values;

static bool evaluate_hooks(sdf_instance *instance, hook_values *values) {
    exec_call call = {.count = SDF_LANES};
    for (int i = 0; i < HOOK_OUTPUTS; i++) call.outputs[i] = values->at[i];
    return sdf__run_program(instance, HOOKS_PROGRAM, &call);
}

typedef struct hook_reader {
    const hook_values *values;
    int next;
} hook_reader;

static float read_number(hook_reader *r) { return r->values->at[r->next++][0]; }
static bool read_truth(hook_reader *r) { return read_number(r) != 0; }

static sdf_vec2 read_vec2(hook_reader *r) {
    float x = read_number(r);
    return sdf_v2(x, read_number(r));
}

static sdf_vec3 read_vec3(hook_reader *r) {
    sdf_vec2 xy = read_vec2(r);
    return sdf_v3(xy.x, xy.y, read_number(r));
}

static void read_camera(hook_reader r, sdf_camera *camera) {
    camera->eye = read_vec3(&r);
    camera->right = read_vec3(&r);
    camera->up = read_vec3(&r);
    camera->forward = read_vec3(&r);
    camera->half_view = read_vec2(&r);
    camera->shift = read_vec2(&r);
    camera->orthographic = read_truth(&r);
    camera->stretch = read_truth(&r);
}

static void read_light(hook_reader r, bool is_whole, sdf_light *light) {
    light->from = read_vec3(&r);
    if (!is_whole) return;
    light->color = read_vec3(&r);
    light->point = read_truth(&r);
    light->shadows = read_truth(&r);
    light->softness = read_number(&r);
}

static void run_hooks(sdf_instance *instance, sdf_scene *scene) {
    shape_hooks hooks = ((const pass *)instance->owner)->hooks;
    bool sets_camera = hooks.has_camera && sdf__camera_follows_hook(scene);
    bool sets_light = hooks.has_light && sdf__light_follows_hook(scene);
    hook_values values;
    if ((!sets_camera && !sets_light) || !evaluate_hooks(instance, &values)) return;
    if (sets_camera) {
        read_camera((hook_reader){&values, HOOK_CAMERA}, &scene->camera);
        scene->hooked.camera = scene->camera;
    }
    if (sets_light) {
        sdf_light *first = scene->lighting.lights;
        read_light((hook_reader){&values, HOOK_LIGHT}, hooks.has_whole_light, first);
        scene->hooked.light = *first;
    }
}

static void bound(sdf_instance *instance, const sdf_bounds *boxes, int count, sdf_vec2 *ranges) {
    prune_thread *thread = sdf__prune_thread_of(instance, DISTANCE_PROGRAM);
    if (thread) sdf__bound_boxes(thread, boxes, count, ranges);
}

static sdf_facts prove(sdf_instance *instance, const sdf_scene *scene) {
    const framing *framed = &((const pass *)instance->owner)->shader->framing;
    prune_thread *thread = sdf__prune_thread_of(instance, DISTANCE_PROGRAM);
    if (!thread) return (sdf_facts){0};
    return sdf__prove_facts(thread, scene, framed->has_end ? &framed->solid : NULL);
}

static void destroy(void *data) { sdf__free_programs(data); }

static const sdf_field_type SHAPE = {instance_size, sdf__prepare_pass, run_hooks, bound, prove,
                                     destroy};

sdf_bounds sdf__hooked_bounds(sdf_workspace *workspace, const pass *p) {
    sdf_instance *instance = sdf__prepare_instance(workspace, &SHAPE, p, workspace->view->time);
    hook_values values;
    if (!instance || !evaluate_hooks(instance, &values)) return (sdf_bounds){0};
    hook_reader r = {&values, HOOK_BOUNDS};
    sdf_vec3 low = read_vec3(&r);
    return (sdf_bounds){low, read_vec3(&r)};
}

static void evaluate(const sdf_points *points, const pass *p, program_kind kind, exec_call *call) {
    sdf_instance *instance = sdf__prepare_instance(points->workspace, &SHAPE, p, points->time);
    call->inputs[0] = points->p.x;
    call->inputs[1] = points->p.y;
    call->inputs[2] = points->p.z;
    call->count = points->count;
    if (instance) sdf__run_program(instance, kind, call);
}

static void evaluate_distance(const void *batch, const void *data) {
    const sdf_points *points = batch;
    evaluate(points, data, DISTANCE_PROGRAM,
             &(exec_call){.outputs = {points->distance, points->glow}});
}

static void evaluate_material(const void *batch, const void *data) {
    const sdf_points *points = batch;
    sdf_material_array m = points->material;
    evaluate(points, data, MATERIAL_PROGRAM,
             &(exec_call){.outputs = {m.color.x, m.color.y, m.color.z, m.roughness, m.metal,
                                      m.emission, m.id}});
}

/* The machine has its own instruction set, so one kernel serves them all. */
sdf_field sdf__field_of(const pass *p) {
    return (sdf_field){.distance.on = {evaluate_distance},
                       .material.on = {has_program(p, MATERIAL_PROGRAM) ? evaluate_material : NULL},
                       .has_glow = p->programs[DISTANCE_PROGRAM].machine.outputs > 1,
                       .data = p,
                       .type = &SHAPE};
}
