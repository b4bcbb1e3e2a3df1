/* Refuses what cannot be rendered, naming the member at fault. */
#ifndef SDF_RENDER_CHECK_H
#define SDF_RENDER_CHECK_H

#include <sdf/render.h>

/* The first leaves out what a hook has yet to set, and the second checks that once it has. */
bool sdf__check_scene(const sdf_scene *scene, sdf_error *error);
bool sdf__check_hooked(const sdf_scene *scene, sdf_error *error);

/* Fails for a whole pixel shader, which lacks what is `wanted`. */
bool sdf__check_field(const sdf_scene *scene, const char *wanted, sdf_error *error);
bool sdf__check_shot(const sdf_shot *shot, sdf_error *error);

/* If the scene asks for linear light, that the shot and its pixels can hold that. */
bool sdf__check_linear(const sdf_scene *scene, const sdf_shot *shot, sdf_pixel_format format,
                       sdf_error *error);

#endif
