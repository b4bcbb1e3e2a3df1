/* Normals, by finite differences of the field. */
#ifndef SDF_TRACE_NORMALS_H
#define SDF_TRACE_NORMALS_H

#include "trace/wave.h"

/* The normals at `count` padded points, by the scene's rule. The samples' glow is added to `glow`,
 * unless that is NULL. */
void sdf__find_normals(sdf_wave wave, int count, sdf_vec3_array p, sdf_vec3_array normal,
                       float *glow);

/* The same for packed hits, which may also go by their rays. */
void sdf__find_hit_normals(sdf_wave wave, int count, const sdf_hit_array *hits);

#endif
