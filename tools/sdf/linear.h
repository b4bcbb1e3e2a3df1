/* --linear, which is refused where it would do nothing. The library refuses it where it would be
 * wrong. */
#ifndef LINEAR_H
#define LINEAR_H

#include "command.h"

bool writes_exr(const request *r);

/* `holds_light` is whether the picture is for a format, such as EXR, in which the default lighting
 * is linear in any case. */
bool apply_linear(const request *r, bool holds_light, sdf_scene *scene, sdf_error *error);

#endif
