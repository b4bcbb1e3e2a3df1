/* The loops that move values between lanes, which no compiler vectorises. They are written once, in
 * lanes_loops.h, on a few primitives that each lanes_*.c file supplies for its instruction set. */
#ifndef SDF_TRACE_LANES_H
#define SDF_TRACE_LANES_H

#include "trace/wave.h"

/* Marches rays in place, from their first sample to their last. A ray takes part if t <= limit. */
typedef struct sdf_march_job {
    int count;
    sdf_march march;
    bool stop_early;    /* does not sample beyond the limit */
    bool fixpoint_exit; /* a ray that has stopped moving has used up its steps */
    sdf_ray_array rays;

    /* Each ray's state, which ends as that of its last sample. */
    float *t, *steps;
    float *gap;              /* the field's value */
    sdf_vec3_array position; /* kept up only for SDF_ADVANCE_POSITION */
    float *glow;             /* optional: the sum */

    /* Optional: the rays go by the automatic march's sphere tracing, and of `march` only the count
     * of steps matters. The planes are those of sdf_tracing. `gap` is infinite after a step back.
     */
    const sdf_stepping *stepping;
    float *free, *safe;

    /* Optional, for fixed steps: a sample proves that the (gap - safe_gap) * leap samples to each
     * side of it are not hits. */
    float *safe_gap, *leap;
    bool stops_at_safe_gap; /* or below it, in place of the hit distance */

    /* Set by sdf__run_march: */
    const sdf_wave *wave;
    sdf_points batch; /* room for the field's arguments and results */
    int full_batch;   /* new rays join while it is shorter than this */
} sdf_march_job;

void sdf__run_march(sdf_wave wave, const sdf_march_job *job);

typedef struct sdf_lanes {
    void (*march)(const sdf_march_job *job);
    void (*select)(int count, const float *flags, sdf_selection *selection);
    void (*pack)(const sdf_selection *selection, const float *from, float *to);
    void (*pack3)(const sdf_selection *selection, sdf_vec3_array from, sdf_vec3_array to);
    void (*unpack)(const sdf_selection *selection, const float *from, float *to);
} sdf_lanes;

extern const sdf_lanes sdf__lanes_portable, sdf__lanes_avx2, sdf__lanes_avx512;

static inline const sdf_lanes *sdf__lanes_for(sdf_isa isa) {
#if defined(__x86_64__)
    if (isa == SDF_ISA_AVX512) return &sdf__lanes_avx512;
    if (isa == SDF_ISA_AVX2) return &sdf__lanes_avx2;
#endif
    (void)isa;
    return &sdf__lanes_portable;
}

#endif
