#include "trace/lockstep.h"

enum { LOCKSTEP_LANES = SDF_WAVE / 2 }; /* at a time, to stay in the first-level cache */

typedef struct lockstep_batch {
    int count;
    sdf_ray_array rays;
    sdf_vec3 eye; /* the first ray's origin */
    bool *share_eye;
    float *t, *gap;
    sdf_vec3_array p;
} lockstep_batch;

/* A ray that would pass its limit stays where it is, and so ends as a miss. */
SDF_INLINE void step_from(const lockstep_batch *b, int i, sdf_vec3 origin) {
    float t = sdf_select(b->t[i] + b->gap[i] <= b->rays.limit[i], b->t[i] + b->gap[i], b->t[i]);
    b->t[i] = t;
    sdf_store3(b->p, i, sdf_along(origin, sdf_load3(b->rays.direction, i), t));
}

/* A step is mostly loads and stores, so it pays to leave three out. */
SDF_INLINE void step_ray(const lockstep_batch *b, int i) {
    step_from(b, i, sdf_load3(b->rays.origin, i));
}
SDF_INLINE void step_ray_from_eye(const lockstep_batch *b, int i) { step_from(b, i, b->eye); }
SDF_LANE_KERNELS(step_rays, lockstep_batch, step_ray)
SDF_LANE_KERNELS(step_rays_from_eye, lockstep_batch, step_ray_from_eye)

SDF_INLINE uint32_t changed_bits(float a, float b) { return sdf_float_bits(a) ^ sdf_float_bits(b); }

SDF_INLINE void compare_origins(const void *batch, const void *data) {
    const lockstep_batch b = *(const lockstep_batch *)batch;
    uint32_t changed = 0;
    (void)data;
    SDF_PRAGMA(omp simd reduction(| : changed))
    for (int i = 0; i < (b.count & -SDF_LANES); i++) {
        sdf_vec3 origin = sdf_load3(b.rays.origin, i);
        changed |= changed_bits(origin.x, b.eye.x) | changed_bits(origin.y, b.eye.y) |
                   changed_bits(origin.z, b.eye.z);
    }
    *b.share_eye = !changed;
}
SDF_STAMP(look_for_eye, compare_origins)
static const sdf_kernels look_for_eye = SDF_KERNELS(look_for_eye);

static void take_all_steps(const sdf_wave *wave, const lockstep_batch *b, int steps, float *glow) {
    sdf_points samples = sdf__batch_of(wave, b->count, b->p, b->gap, glow);
    sdf__run(wave, &look_for_eye, b);
    for (int i = 0; i < steps; i++) {
        sdf__run(wave, *b->share_eye ? &step_rays_from_eye : &step_rays, b);
        sdf__evaluate_distance(&wave->scene->field, &samples);
    }
}

void sdf__march_in_lockstep(sdf_wave wave, const sdf_march_job *job) {
    sdf_vec3_array p = sdf__new_planes3(&wave);
    float *glow = sdf__new_plane(&wave);
    sdf__fill(&wave, job->count, job->gap, -0.0f); /* the step to the first sample */
    for (int i = 0; i < job->count; i += LOCKSTEP_LANES) {
        bool share_eye = false;
        lockstep_batch b = {min_int(LOCKSTEP_LANES, job->count - i),
                            sdf__skip_rays(job->rays, i),
                            sdf_load3(job->rays.origin, i),
                            &share_eye,
                            job->t + i,
                            job->gap + i,
                            p};
        take_all_steps(&wave, &b, job->march.max_steps, glow);
    }
    sdf__fill(&wave, job->count, job->steps, (float)job->march.max_steps);
}
