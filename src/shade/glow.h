/* The glow that rays pass through, under the automatic march. It is an integral, by the trapezoid
 * rule, so it does not depend on how many steps the march took. */
#ifndef SDF_SHADE_GLOW_H
#define SDF_SHADE_GLOW_H

#include "trace/trace.h"

/* Along each ray, up to its hit or its limit. */
void sdf__gather_glow(sdf_wave wave, const sdf_rays *rays, const sdf_traced *traced, float *glow);

#endif
