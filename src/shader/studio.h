/* A shape under the default lighting, as one program from a pixel to its colour, for exports. */
#ifndef SDF_SHADER_STUDIO_H
#define SDF_SHADER_STUDIO_H

#include "shader/pass.h"

/* `programs` are a pass's, by kind, and read only the uniforms of export/export.h. `library` is a
 * unit with the studio and no source of its own. The scene must have its survey. */
ir *sdf__lower_studio(unit *library, ir *const *programs, const sdf_scene *scene);

#endif
