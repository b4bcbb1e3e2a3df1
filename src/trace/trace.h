/* Marching a wave of rays through the scene's field: sphere tracing (Hart, 1996), or fixed steps.
 */
#ifndef SDF_TRACE_TRACE_H
#define SDF_TRACE_TRACE_H

#include "trace/wave.h"

/* What the caller reads, and so what the tracer may not skip. */
typedef enum sdf_interest {
    SDF_TRACE_HITS,  /* of a miss, only that it is one */
    SDF_TRACE_MISSES /* also the distance, steps and glow of a miss */
} sdf_interest;

/* How each ray's march ended. */
typedef struct sdf_traced {
    float *found; /* 1 or 0 */
    float *distance, *steps, *glow;
    sdf_vec3_array position;
    sdf_vec3_array sampled; /* the last sample, which may be one step short of `position` */
    float *clearance;       /* the narrowest angle by which the ray passed the field */
} sdf_traced;

/* By the scene's march. */
sdf_traced sdf__trace(sdf_wave *wave, int count, sdf_ray_array rays, sdf_interest interest);

/* Gives `found`, and `clearance` up to the angle `penumbra`. The march has SDF_HIT_FIRST and no
 * glow, and takes no sample beyond a ray's limit. */
sdf_traced sdf__trace_shadows(sdf_wave *wave, const sdf_march *march, int count, sdf_ray_array rays,
                              float penumbra);

#endif
