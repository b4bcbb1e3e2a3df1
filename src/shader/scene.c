/* A shader's scene at one time. */
#include "query/measure.h"
#include "render/job.h"
#include "shader/shader.h"

/* No picture has been asked for yet, so this is frame 0 of one that is 1x1. */
static sdf_view view_at(float time) { return (sdf_view){.resolution = {1, 1}, .time = time}; }

/* The framing is that of time 0, so that a film's camera holds still. */
static bool frame_shape(sdf_shader *shader, sdf_workspace *workspace, sdf_cancel_token cancel,
                        sdf_error *error) {
    const pass *p = last_pass(shader);
    const sdf_view view = view_at(0);
    framing *f = &shader->framing;
    sdf__begin_frame(workspace, &view, cancel);
    if (p->hooks.has_bounds) {
        f->solid = sdf__hooked_bounds(workspace, p);
        f->scene = sdf_scene_within(&p->field, f->solid);
        f->has_end = true;
    } else {
        f->has_end = sdf__frame_field(&p->field, workspace, &f->scene, &f->solid);
    }
    f->scene.hooked =
        (sdf_hooked){p->hooks.has_camera, p->hooks.has_light, p->hooks.has_whole_light,
                     f->scene.camera, f->scene.lighting.lights[0]};
    f->is_valid = sdf__end_frame(workspace, error);
    return f->is_valid;
}

static bool shape_scene(sdf_shader *shader, float time, sdf_scene *scene, sdf_error *error) {
    sdf_cancel_token cancel = sdf__cancel_token(shader->options.renderer);
    sdf_workspace workspace = {.allocator = &shader->arena.allocator, .isa = shader->isa};
    bool done = shader->framing.is_valid || frame_shape(shader, &workspace, cancel, error);
    if (done) *scene = shader->framing.scene;
    if (done && (scene->hooked.has_camera || scene->hooked.has_light)) {
        const sdf_view view = view_at(time);
        sdf__begin_frame(&workspace, &view, cancel);
        sdf__prepare_field(&workspace, scene);
        done = sdf__end_frame(&workspace, error);
    }
    sdf__free_workspace(&workspace);
    return done;
}

bool sdf_shader_scene(sdf_shader *shader, float time, sdf_scene *scene, sdf_error *error) {
    if (!shader || !scene) return sdf__fail(error, SDF_INVALID, "the shader or the scene is NULL");
    if (has_program(last_pass(shader), PIXEL_PROGRAM)) {
        *scene = sdf_scene_within(NULL, (sdf_bounds){sdf_splat3(-1), sdf_splat3(1)});
        scene->samples = 1;
        scene->pixels = &last_pass(shader)->stage;
    } else {
        sdf_float_mode mode = sdf_enter_float_mode();
        bool done = shape_scene(shader, time, scene, error);
        sdf_leave_float_mode(mode);
        if (!done) return false;
    }
    scene->time = time;
    return true;
}
