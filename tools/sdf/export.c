#include "command.h"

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
    sdf_export how = {file->path, file->stream,
                      r->language    ? r->language
                      : file->stream ? SDF_EXPORT_GLSL
                                     : SDF_EXPORT_BY_NAME,
                      r->plain, r->map_only};
    subject s;
    sdf_scene scene;
    sdf_error error;
    status result = load_subject(&s, r, r->scene);
    if (result == DONE &&
        !(pose_subject(&s, 0, &scene, &error) && sdf_export_shader(s.shader, &scene, &how, &error)))
        result = report(&error);
    free_subject(&s);
    return result;
}
