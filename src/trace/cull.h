/* Where along its rays a field's facts leave room for a hit. */
#ifndef SDF_TRACE_CULL_H
#define SDF_TRACE_CULL_H

#include "trace/facts.h"
#include "trace/wave.h"

/* The limit of a ray that takes no sample. No t is within it. */
#define NO_RAY (-FLT_MAX)

/* What a march looks for: a value below value + growth * t. */
typedef struct sdf_sought {
    float value, growth;
    int additions; /* how many sums a sample's position comes from, beyond the usual one */
} sdf_sought;

/* Narrows a span of t to where rate * t <= room. A rate of zero goes by its sign, which gives all
 * of the span or none. With no room either, the ray runs along the bound, a margin away from any
 * hit, and the NaN leaves the span as it is. */
SDF_INLINE sdf_vec2 restrict_span(sdf_vec2 span, float rate, float room) {
    float t = room / rate;
    float other_end = sdf_flip_sign(-SDF_INFINITY, rate); /* of the half line that ends at t */
    return sdf_v2(sdf_greater(sdf_lesser(other_end, t), span.x),
                  sdf_lesser(sdf_greater(other_end, t), span.y));
}

/* The same for one coordinate, to within cone * t of the range from low to high. */
SDF_INLINE sdf_vec2 clip_span(sdf_vec2 span, float origin, float direction, float cone, float low,
                              float high) {
    return restrict_span(restrict_span(span, direction - cone, high - origin), -direction - cone,
                         origin - low);
}

/* The part of a span of t in which a sample of a bounded field can find what is sought.
 *
 * Such a sample lies near the bounds. Until then every step is forwards, so the samples stay
 * between the origin and the bounds, and each strays from the true ray by a few roundings at that
 * size. */
SDF_INLINE sdf_vec2 sdf__span_of_hits(const sdf_facts *facts, sdf_sought sought, sdf_vec3 o,
                                      sdf_vec3 d, sdf_vec2 span) {
    sdf_bounds box = facts->bounds;
    float spread = 1.0f / (1.0f - facts->shortfall);
    float reach = (sought.value + facts->slack) * spread;
    float size = size_of(o) + (size_of(sdf_max3(sdf_abs3(box.low), sdf_abs3(box.high))) + reach);
    float strays = (8.0f + (float)sought.additions) * ROUNDINGS;
    float margin = reach + size * strays + SDF_TINY;
    float cone = sought.growth * spread * (1.0f + strays) + sdf_sign(sought.growth) * strays;
    span = clip_span(span, o.x, d.x, cone, box.low.x - margin, box.high.x + margin);
    span = clip_span(span, o.y, d.y, cone, box.low.y - margin, box.high.y + margin);
    return clip_span(span, o.z, d.z, cone, box.low.z - margin, box.high.z + margin);
}

/* The wave's facts; or none, if a ray could leave their range. */
sdf_facts sdf__facts_along(sdf_wave wave, int count, sdf_ray_array rays);

/* Shortens each ray's limit to the end of its span of hits, or to NO_RAY if it has none. A ray
 * that could leave the range of the facts stays as it is. */
void sdf__cull_rays(const sdf_wave *wave, const sdf_facts *facts, sdf_sought sought, int count,
                    sdf_ray_array rays, const float *start);

#endif
