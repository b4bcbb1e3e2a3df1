/* A compiled shape as a field. Its data is its pass. */
#include "base/error.h"
#include "field/hooks.h"
#include "shader/shader.h"

static size_t instance_size(const void *data) { return ((const pass *)data)->instance_size; }

enum { HOOK_LANES = (HOOK_OUTPUTS + SDF_LANES - 1) / SDF_LANES * SDF_LANES };

static bool evaluate_hooks(sdf_instance *instance, float values[HOOK_LANES]) {
    float numbers[HOOK_LANES];
    for (int i = 0; i < HOOK_LANES; i++) numbers[i] = (float)i;
    return sdf__run_program(instance, HOOKS_PROGRAM,
                            &(exec_call){{numbers}, {values}, .count = HOOK_LANES});
}

static void run_hooks(sdf_instance *instance, sdf_scene *scene) {
    float values[HOOK_LANES];
    sdf_look look;
    if (!has_program(instance->owner, HOOKS_PROGRAM) || !sdf__following_parts(scene) ||
        !evaluate_hooks(instance, values))
        return;
    memcpy(look.at, values, sizeof look.at);
    sdf__follow_hooks(scene, &look);
}

static void bound(sdf_instance *instance, const sdf_bounds *boxes, int count, sdf_vec2 *ranges) {
    prune_thread *thread = sdf__prune_thread_of(instance, DISTANCE_PROGRAM);
    if (thread) sdf__bound_boxes(thread, boxes, count, ranges);
}

static sdf_facts prove(sdf_instance *instance, const sdf_scene *scene) {
    const framing *framed = &((const pass *)instance->owner)->shader->framing;
    prune_thread *thread = sdf__prune_thread_of(instance, DISTANCE_PROGRAM);
    bool has_end = framed->solid.low.x <= framed->solid.high.x;
    if (!thread) return (sdf_facts){0};
    return sdf__prove_facts(thread, scene, has_end ? &framed->solid : NULL);
}

static void destroy(void *data) { sdf__free_programs(data); }

static const sdf_field_type SHAPE = {instance_size, sdf__prepare_pass, run_hooks, bound, prove,
                                     destroy};

sdf_bounds sdf__hooked_bounds(sdf_workspace *workspace, const void *data) {
    sdf_instance *instance = sdf__prepare_instance(workspace, &SHAPE, data, workspace->view->time);
    float values[HOOK_LANES];
    sdf_bounds bounds = {0};
    if (instance && evaluate_hooks(instance, values))
        memcpy(&bounds, values + HOOKED_BOUNDS, sizeof bounds);
    return bounds;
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
    const pass *p = data;
    sdf_material_array m = points->material;
    exec_call call = {
        .outputs = {m.color.x, m.color.y, m.color.z, m.roughness, m.metal, m.emission, m.id}};
    if (p->hooks.material_sees_normal && !points->normal.x) {
        sdf__describe(&points->workspace->failure, SDF_INVALID,
                      "this material takes a normal, and the points have none");
        return;
    }
    call.inputs[3] = points->normal.x;
    call.inputs[4] = points->normal.y;
    call.inputs[5] = points->normal.z;
    evaluate(points, p, MATERIAL_PROGRAM, &call);
}

/* The machine has its own instruction set, so one kernel serves them all. */
sdf_field sdf__field_of(const pass *p) {
    return (sdf_field){.distance.on = {evaluate_distance},
                       .material.on = {has_program(p, MATERIAL_PROGRAM) ? evaluate_material : NULL},
                       .has_glow = p->programs[DISTANCE_PROGRAM].machine.outputs > 1,
                       .data = p,
                       .type = &SHAPE};
}
