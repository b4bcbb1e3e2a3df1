/* A shader's scene at one time. */
#include "query/measure.h"
#include "render/job.h"
#include "shader/shader.h"

/* The framing is that of time 0, so that a film's camera holds still. */
static bool frame_shape(sdf_shader *shader, sdf_cancel_token cancel, sdf_error *error) {
    const pass *p = last_pass(shader);
    framing *f = &shader->framing;
    sdf_lone_frame frame;
    sdf__begin_lone_frame(&frame, 0, &shader->arena.allocator, cancel);
    if (p->hooks.has_bounds) {
        f->solid = sdf__hooked_bounds(&frame.workspace, p);
        f->scene = sdf_scene_within(&p->field, f->solid);
        f->has_end = true;
    } else {
        f->has_end = sdf__frame_field(&p->field, &frame.workspace, &f->scene, &f->solid);
    }
    f->scene.hooked =
        (sdf_hooked){p->hooks.has_camera, p->hooks.has_light, p->hooks.has_whole_light,
                     f->scene.camera, f->scene.lighting.lights[0]};
    f->is_valid = sdf__end_lone_frame(&frame, error);
    return f->is_valid;
}

/* The hooks run once here too, so that the caller can see and change what they give. */
static bool shape_scene(sdf_shader *shader, float time, sdf_scene *scene, sdf_error *error) {
    sdf_cancel_token cancel = sdf__cancel_token(shader->options.renderer);
    if (!shader->framing.is_valid && !frame_shape(shader, cancel, error)) return false;
    *scene = shader->framing.scene;
    if (!scene->hooked.has_camera && !scene->hooked.has_light) return true;
    sdf_lone_frame frame;
    sdf__begin_lone_frame(&frame, time, &shader->arena.allocator, cancel);
    sdf__prepare_field(&frame.workspace, scene);
    return sdf__end_lone_frame(&frame, error);
}

bool sdf_shader_scene(sdf_shader *shader, float time, sdf_scene *scene, sdf_error *error) {
    if (!shader || !scene) return sdf__fail(error, SDF_INVALID, "the shader or the scene is NULL");
    if (has_program(last_pass(shader), PIXEL_PROGRAM)) {
        *scene = sdf_scene_within(NULL, (sdf_bounds){sdf_splat3(-1), sdf_splat3(1)});
        scene->samples = 1;
        scene->pixels = &last_pass(shader)->stage;
    } else if (!shape_scene(shader, time, scene, error)) {
        return false;
    }
    scene->time = time;
    return true;
}
