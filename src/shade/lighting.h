/* The default lighting of hits. */
#ifndef SDF_SHADE_LIGHTING_H
#define SDF_SHADE_LIGHTING_H

#include "trace/wave.h"

/* The light that leaves each of `count` packed hits towards the eye, under scene->lighting. It
 * reads their pixel, direction, position, normal and material. Those after the first `on_field`
 * must be on the ground. */
void sdf__light_hits(sdf_wave wave, int count, int on_field, const sdf_hit_array *hits, int bounce,
                     sdf_vec3_array color);

/* How far off its surface a hit's other rays start. */
float sdf__lift_in(const sdf_scene *scene, sdf_stepping stepping, bool marches_automatically);

#endif
