/* sdf export: a scene as one shader for a GPU. */
#include "command.h"

static status export_scene(const request *r) {
    const sdf_file *file = &r->film.file;
    sdf_export how = {file->path, file->stream, r->language, r->plain, r->map_only};
    if (file->stream && !how.format) how.format = SDF_EXPORT_GLSL;
    subject s;
    sdf_scene scene;
    sdf_error error;
    status result = load_subject(&s, r, r->scene);
    bool done = result == DONE && scene_at(&s, r->time, &scene, &error) &&
                aim_camera(&s, r->shader.renderer, &scene, r->shot.width, r->shot.height, &error);
    if (done) {
        begin_writing(r->shader.renderer);
        done = sdf_export_shader(s.shader, &scene, &how, &error);
        end_writing();
    }
    if (result == DONE && !done) result = report(&error);
    free_subject(&s);
    return result;
}

status run_export(const request *r) {
    const sdf_file *file = &r->film.file;
    if (!r->scene) return complain(BAD_USAGE, "export needs a scene; see 'sdf list'");
    if (!file->path)
        return complain(BAD_USAGE, "export needs a file to write, such as -o scene.glsl");
    if (find_builtin(r->scene) && r->assignment_count + r->define_count)
        return complain(
            BAD_USAGE,
            "a built-in scene is exported with its default constants; to change them, export an edited copy of examples/shaders/%s.glsl",
            r->scene);

    /* The renderer draws nothing. It is what an interrupt cancels. */
    sdf_error error;
    request cancellable = *r;
    cancellable.shader.renderer = sdf_create_renderer(&(sdf_options){.threads = 1}, &error);
    if (!cancellable.shader.renderer) return report(&error);
    status result = export_scene(&cancellable);
    sdf_destroy_renderer(cancellable.shader.renderer);
    return result;
}
