#include "linear.h"

#include <string.h>

bool writes_exr(const request *r) {
    const sdf_file *file = &r->film.file;
    const char *dot = file->path ? strrchr(file->path, '.') : NULL;
    sdf_file_format named = sdf_file_format_named(dot ? dot + 1 : NULL);
    return (file->format ? file->format : named) == SDF_FILE_EXR;
}

bool apply_linear(const request *r, bool holds_light, sdf_scene *scene, sdf_error *error) {
    bool has_default_lighting = !scene->pixels && !scene->surface;
    scene->linear = r->linear;
    if (!r->linear || !holds_light || !has_default_lighting) return true;
    *error = (sdf_error){
        SDF_INVALID,
        "--linear would do nothing: the default lighting is always linear in a .exr or .hdr"};
    return false;
}
