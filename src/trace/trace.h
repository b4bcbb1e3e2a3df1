/* Marching a wave of rays through the scene's field, just as its sdf_march says: sphere tracing
 * (Hart, 1996), or fixed steps. automatic.h has the default march. */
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
} sdf_traced;

/* By the scene's march. */
sdf_traced sdf__trace(sdf_wave *wave, int count, sdf_ray_array rays, sdf_interest interest);

#endif
