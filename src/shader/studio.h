/* A shape under the default lighting, as one program from a pixel to its colour, for exports. */
#ifndef SDF_SHADER_STUDIO_H
#define SDF_SHADER_STUDIO_H

#include "shader/pass.h"

/* `programs` are the pass's, by kind, and read only the uniforms of export/export.h. `library` is a
 * unit with no source of its own. */
ir *sdf__lower_studio(unit *library, const pass *p, ir *const *programs, const sdf_scene *scene);

#endif
