/* Which members of a scene follow its shape's hooks.
 *
 * A scene is a plain value that the user may change, and the user's choice wins over a hook. So the
 * scene remembers what each hook last gave it. A member follows its hook while it is still that. */
#ifndef SDF_FIELD_HOOKS_H
#define SDF_FIELD_HOOKS_H

#include <sdf/scene.h>

bool sdf__camera_follows_hook(const sdf_scene *scene);

/* Of the first light: at least where it comes from. */
bool sdf__light_follows_hook(const sdf_scene *scene);

#endif
