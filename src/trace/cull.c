#include "trace/cull.h"

typedef struct cull_batch {
    int count;
    sdf_facts facts;
    sdf_sought sought;
    sdf_ray_array rays;
    const float *start;
    float *is_beyond;
} cull_batch;

SDF_INLINE bool stays_in_range(const sdf_facts *facts, sdf_ray ray) {
    return sdf__facts_reach(facts, ray.origin, size_of(ray.direction) * ray.limit);
}

SDF_INLINE void mark_ray(const cull_batch *b, int i) {
    b->is_beyond[i] = sdf_select(stays_in_range(&b->facts, sdf_load_ray(b->rays, i)), 0.0f, 1.0f);
}
SDF_LANE_KERNELS(mark_rays, cull_batch, mark_ray)

sdf_facts sdf__facts_along(sdf_wave wave, int count, sdf_ray_array rays) {
    if (wave.facts->range == 0) return *wave.facts;
    cull_batch b = {sdf__padded(count), *wave.facts, .rays = rays,
                    .is_beyond = sdf__new_plane(&wave)};
    sdf_selection beyond;
    sdf__run(&wave, &mark_rays, &b);
    sdf__select_lanes(&wave, count, b.is_beyond, &beyond);
    return beyond.count ? (sdf_facts){0} : b.facts;
}

SDF_INLINE void cull_ray(const cull_batch *b, int i) {
    sdf_ray ray = sdf_load_ray(b->rays, i);
    sdf_vec2 span = sdf__span_of_hits(&b->facts, b->sought, ray.origin, ray.direction,
                                      sdf_v2(b->start[i], ray.limit));
    float limit = sdf_select(span.x <= span.y, span.y, NO_RAY);
    b->rays.limit[i] = sdf_select(stays_in_range(&b->facts, ray), limit, ray.limit);
}
SDF_LANE_KERNELS(cull_all, cull_batch, cull_ray)

void sdf__cull_rays(const sdf_wave *wave, const sdf_facts *facts, sdf_sought sought, int count,
                    sdf_ray_array rays, const float *start) {
    cull_batch b = {sdf__padded(count), *facts, sought, rays, start, NULL};
    if (facts->bounded) sdf__run(wave, &cull_all, &b);
}
