/* What a field's facts show, allowing for rounding. */
#ifndef SDF_TRACE_FACTS_H
#define SDF_TRACE_FACTS_H

#include <sdf/field.h>

/* Eight times the relative error of one rounding. */
#define ROUNDINGS 0x1p-21f

/* At least the length. */
SDF_INLINE float size_of(sdf_vec3 v) { return sdf_abs(v.x) + sdf_abs(v.y) + sdf_abs(v.z); }

/* Whether they hold as far as `distance` from p. */
SDF_INLINE bool sdf__facts_reach(const sdf_facts *facts, sdf_vec3 p, float distance) {
    sdf_vec3 center = sdf_mix3(facts->bounds.low, facts->bounds.high, 0.5f);
    return (facts->range == 0) | (size_of(sdf_sub3(p, center)) + distance <= facts->range);
}

/* What a bounded field is sure to reach at p, if that is above 0. */
SDF_INLINE float sdf__least_value(const sdf_facts *facts, sdf_vec3 p) {
    sdf_vec3 below = sdf_sub3(facts->bounds.low, p), above = sdf_sub3(p, facts->bounds.high);
    sdf_vec3 beyond = sdf_v3(sdf_greater(below.x, above.x), sdf_greater(below.y, above.y),
                             sdf_greater(below.z, above.z));
    float size = size_of(p) + size_of(facts->bounds.low) + size_of(facts->bounds.high);
    float distance =
        sdf_greater(sdf_greater(beyond.x, beyond.y), beyond.z) - size * (8 * ROUNDINGS);
    return sdf_select(sdf__facts_reach(facts, p, 0),
                      distance * (1 - facts->shortfall) - facts->slack, 0);
}

#endif
