/* A shader's scene at one time. */
#include "field/hooks.h"
#include "query/framing.h"
#include "render/job.h"
#include "shader/shader.h"

#include <math.h>

static sdf_bounds given_bounds(sdf_workspace *workspace, const void *bounds) {
    (void)workspace;
    return *(const sdf_bounds *)bounds;
}

static bool is_same_request(const framing_request *a, const framing_request *b) {
    return a->from == b->from && a->to == b->to && a->has_bounds == b->has_bounds &&
           sdf_distance3(a->bounds.low, b->bounds.low) == 0 &&
           sdf_distance3(a->bounds.high, b->bounds.high) == 0;
}

/* Lights of the file's own are its only ones. */
static void add_hooks(sdf_scene *scene, shape_hooks hooks) {
    if (hooks.light_count) scene->lighting.light_count = hooks.light_count;
    sdf__hook_parts(scene, hooks.parts);
}

static bool frame_shape(sdf_shader *shader, framing_request request, sdf_cancel_token cancel,
                        sdf_error *error) {
    const pass *p = last_pass(shader);
    framing *f = &shader->framing;
    bool uses_hook = p->hooks.has_bounds && !request.has_bounds;
    bool moves = p->programs[DISTANCE_PROGRAM].reads_time ||
                 (uses_hook && p->programs[HOOKS_PROGRAM].reads_time);
    if (!moves) request.from = request.to = 0;
    if (f->is_valid && is_same_request(&f->request, &request)) return true;

    sdf_framing how = {request.from, request.to, p->hooks.is_figure,
                       .allocator = &shader->arena.allocator, .cancel = cancel};
    how.given_bounds = uses_hook ? sdf__hooked_bounds : request.has_bounds ? given_bounds : NULL;
    how.data = uses_hook ? (const void *)p : &request.bounds;
    f->request = request;
    f->is_valid = sdf__frame_field(&p->field, &how, &f->scene, &f->solid, error);
    add_hooks(&f->scene, p->hooks);
    return f->is_valid;
}

/* The hooks run once here too, so that the caller can see and change what they give. */
static bool shape_scene(sdf_shader *shader, framing_request request, sdf_scene *scene,
                        sdf_error *error) {
    sdf_cancel_token cancel = sdf__cancel_token(shader->options.renderer);
    if (!frame_shape(shader, request, cancel, error)) return false;
    *scene = shader->framing.scene;
    if (!scene->hooked.parts) return true;
    sdf_lone_frame frame;
    sdf__begin_lone_frame(&frame, request.from, &shader->arena.allocator, cancel);
    sdf__prepare_field(&frame.workspace, scene);
    return sdf__end_lone_frame(&frame, error);
}

static bool make_scene(sdf_shader *shader, framing_request request, sdf_scene *scene,
                       sdf_error *error) {
    if (!shader || !scene) return sdf__fail(error, SDF_INVALID, "the shader or the scene is NULL");
    if (!isfinite(request.from) || !isfinite(request.to))
        return sdf__fail(error, SDF_INVALID, "the scene's time must be finite");
    if (has_program(last_pass(shader), PIXEL_PROGRAM)) {
        *scene = sdf_scene_within(NULL, (sdf_bounds){sdf_splat3(-1), sdf_splat3(1)});
        scene->samples = 1;
        scene->transparent = shader->options.keeps_alpha;
        scene->pixels = &last_pass(shader)->stage;
    } else if (!shape_scene(shader, request, scene, error)) {
        return false;
    }
    scene->time = request.from;
    return true;
}

bool sdf_shader_scene(sdf_shader *shader, float time, sdf_scene *scene, sdf_error *error) {
    return make_scene(shader, (framing_request){.from = time, .to = time}, scene, error);
}

bool sdf_shader_scene_during(sdf_shader *shader, float from, float to, const sdf_bounds *bounds,
                             sdf_scene *scene, sdf_error *error) {
    framing_request request = {from, to, .has_bounds = bounds != NULL};
    if (bounds) request.bounds = *bounds;
    return make_scene(shader, request, scene, error);
}
