/* The automatic march of math/march.h, on a wave: sphere tracing, and then a search for each ray
 * that it has not settled. */
#ifndef SDF_TRACE_AUTOMATIC_H
#define SDF_TRACE_AUTOMATIC_H

#include "trace/trace.h"

/* Marches each ray from its `start` to its limit, which must be finite, and fills in the `found`,
 * `distance` and `steps` of `out`. */
void sdf__march_automatically(sdf_wave wave, const sdf_stepping *stepping, int count,
                              sdf_ray_array rays, const float *start, sdf_interest interest,
                              const sdf_traced *out);

/* sdf__trace, for a scene that marches automatically. */
sdf_traced sdf__trace_automatically(sdf_wave *wave, const sdf_rays *given, sdf_interest interest);

#endif
