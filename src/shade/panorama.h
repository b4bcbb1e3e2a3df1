/* A picture of the sky all around, as the background. */
#ifndef SDF_SHADE_PANORAMA_H
#define SDF_SHADE_PANORAMA_H

#include "trace/wave.h"

/* The scene's panorama in each direction, filtered bilinearly. */
void sdf__look_up_panorama(sdf_wave wave, int count, sdf_vec3_array direction,
                           sdf_vec3_array color);

#endif
