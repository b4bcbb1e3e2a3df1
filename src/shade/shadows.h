/* The soft shadows of math/shadow.h, on a wave. */
#ifndef SDF_SHADE_SHADOWS_H
#define SDF_SHADE_SHADOWS_H

#include "trace/wave.h"

/* Multiplies each strength by the share of the light that its ray's origin sees. The rays point at
 * the light's centre, and start `lift` off their surfaces. */
void sdf__cast_shadows(sdf_wave wave, const sdf_light *light, float lift, const sdf_rays *rays,
                       float *strength);

#endif
