#include "shade/glow.h"

#include "trace/stepper.h"

enum { NEXT, SUM, PREVIOUS_T, PREVIOUS_GLOW, GLOW_STATES };
enum { RADIUS };

SDF_INLINE void add_glow(const sdf_step_batch *b, int i) {
    float *const *state = b->state;
    float limit = b->rays.limit[i];
    sdf_glow_sum was = {state[NEXT][i], state[SUM][i], state[PREVIOUS_T][i],
                        state[PREVIOUS_GLOW][i]};
    sdf_glow_sum now = sdf_glow_step(b->stepping, was, sdf_v2(b->value[i], b->glow[i]), limit,
                                     b->constants[RADIUS]);
    sdf__set_state(b, i, NEXT, now.t);
    sdf__set_state(b, i, SUM, now.sum);
    state[PREVIOUS_T][i] = now.previous_t;
    state[PREVIOUS_GLOW][i] = now.previous_glow;
    sdf__end_step(b, i, was.t < limit);
}
SDF_LANE_KERNELS(add_glows, sdf_step_batch, add_glow)

static const sdf_step_rule GLOW = {&add_glows, GLOW_STATES, .results = SUM};

typedef struct limit_batch {
    int count;
    sdf_vec3 center;
    float max_distance;
    sdf_ray_array rays;
    sdf_traced traced;
    float *limit;
} limit_batch;

SDF_INLINE void limit_ray(const limit_batch *b, int i) {
    float whole = sdf_scene_limit(sdf_load_ray(b->rays, i), b->center, b->max_distance);
    b->limit[i] = sdf_select(b->traced.found[i] > 0.0f, b->traced.distance[i], whole);
}
SDF_LANE_KERNELS(limit_rays, limit_batch, limit_ray)

void sdf__gather_glow(sdf_wave wave, const sdf_rays *rays, const sdf_traced *traced, float *glow) {
    const sdf_scene *scene = wave.scene;
    sdf_step_batch b = {
        .stepping = *wave.stepping, .constants[RADIUS] = scene->radius, .rays = rays->at};
    b.rays.limit = sdf__new_plane(&wave);
    sdf__run(&wave, &limit_rays,
             &(limit_batch){sdf__padded(rays->count), scene->center, scene->march.max_distance,
                            rays->at, *traced, b.rays.limit});
    b.live = sdf__new_plane(&wave);
    sdf__fill(&wave, rays->count, b.live, 1.0f);
    for (int i = 0; i < GLOW_STATES; i++) {
        b.state[i] = i == SUM ? glow : sdf__new_plane(&wave);
        sdf__fill(&wave, rays->count, b.state[i], 0.0f);
    }
    sdf__step_rays(wave, &GLOW, rays->count, &b);
}
