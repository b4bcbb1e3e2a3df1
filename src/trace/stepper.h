/* Runs any rule for stepping along rays, written as a scalar function, on full vectors.
 *
 * Each ray has a few numbers of state, of which the first is the t of its next sample. The rays
 * that are live are packed together, and again whenever enough of them have ended. The march of
 * march_loop.h is quicker for its one simple rule, since it leaves its state where it is. */
#ifndef SDF_TRACE_STEPPER_H
#define SDF_TRACE_STEPPER_H

#include "trace/wave.h"

enum { SDF_MAX_STATES = 8 };

typedef struct sdf_step_batch {
    int count;
    sdf_stepping stepping;
    float constants[4]; /* the rule's own */
    sdf_ray_array rays;
    float *state[SDF_MAX_STATES];
    float *live; /* 1 or 0 */

    /* The stepper's own: each ray's sample, and what the field gives there. */
    sdf_vec3_array p;
    float *value, *glow;
} sdf_step_batch;

typedef struct sdf_step_rule {
    const sdf_kernels *step; /* takes in each lane's value, by the two functions below */
    int states;
    int results; /* how many of the states after the first are wanted at the end */
} sdf_step_rule;

/* A ray that has ended keeps its state. */
SDF_INLINE void sdf__set_state(const sdf_step_batch *b, int i, int which, float to) {
    b->state[which][i] = sdf_select(b->live[i] > 0.0f, to, b->state[which][i]);
}

SDF_INLINE void sdf__place_sample(const sdf_step_batch *b, int i) {
    sdf_ray ray = sdf_load_ray(b->rays, i);
    sdf_store3(b->p, i, sdf_along(ray.origin, ray.direction, b->state[0][i]));
}

SDF_INLINE void sdf__end_step(const sdf_step_batch *b, int i, bool goes_on) {
    b->live[i] = sdf_select(goes_on, b->live[i], 0.0f);
    sdf__place_sample(b, i);
}

/* Steps each of the first `count` rays that is live until it ends, and updates its results. It
 * overwrites `live`. */
void sdf__step_rays(sdf_wave wave, const sdf_step_rule *rule, int count,
                    const sdf_step_batch *rays);

#endif
