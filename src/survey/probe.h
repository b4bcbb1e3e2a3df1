/* Sampling a field at loose points, on the calling thread. All of this folder runs in a frame that
 * has begun, and in the library's floating-point mode. Its random numbers have a fixed seed, so
 * what it finds depends on the field alone. */
#ifndef SDF_SURVEY_PROBE_H
#define SDF_SURVEY_PROBE_H

#include "field/field.h"

typedef struct sdf_prober {
    const sdf_field *field;
    sdf_workspace *workspace; /* whose view has the time */
    bool is_flat;             /* it keeps to the plane z = 0 */
    uint32_t draws;           /* of random numbers, so far */
    bool saw_glow;
    int refusals; /* batches in which a shader's loop did not end */
} sdf_prober;

/* A loop may fail to end at points that no picture would ask for. The first few times, the batch is
 * just NaN; after that the frame fails. */
void sdf__probe(sdf_prober *prober, const sdf_vec3 *points, int count, float *values);
float sdf__probe_at(sdf_prober *prober, sdf_vec3 point);

/* Evenly within the cube from -1 to 1, or that square if the prober is flat. */
sdf_vec3 sdf__random_offset(sdf_prober *prober);
sdf_vec3 sdf__random_direction(sdf_prober *prober);

/* The value that has this share of them below it. It reorders them; none may be NaN. 0 if there are
 * none. */
float sdf__percentile(float *values, int count, float share);

static inline float sdf__component(sdf_vec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}
static inline sdf_vec3 sdf__axis(int axis) { return sdf_v3(axis == 0, axis == 1, axis == 2); }
static inline float sdf__largest(sdf_vec3 v) { return sdf_sort3(sdf_abs3(v)).x; }
static inline bool sdf__is_finite(float x) { return sdf_abs(x) < SDF_INFINITY; }

/* The gap between floats of that size. */
static inline float sdf__float_spacing(float size) {
    return sdf_bits_float(sdf_float_bits(size) & 0x7f800000u) * FLT_EPSILON;
}

static inline sdf_bounds sdf__no_bounds(void) {
    return (sdf_bounds){sdf_splat3(SDF_INFINITY), sdf_splat3(-SDF_INFINITY)};
}
static inline sdf_bounds sdf__join_bounds(sdf_bounds a, sdf_bounds b) {
    return (sdf_bounds){sdf_min3(a.low, b.low), sdf_max3(a.high, b.high)};
}
static inline sdf_bounds sdf__grown(sdf_bounds box, float by) {
    return (sdf_bounds){sdf_sub3(box.low, sdf_splat3(by)), sdf_add3(box.high, sdf_splat3(by))};
}
static inline bool sdf__holds(sdf_bounds outer, sdf_bounds inner) {
    sdf_vec3 beyond = sdf_max3(sdf_sub3(outer.low, inner.low), sdf_sub3(inner.high, outer.high));
    return beyond.x <= 0 && beyond.y <= 0 && beyond.z <= 0;
}
static inline sdf_vec3 sdf__middle(sdf_bounds box) { return sdf_mix3(box.low, box.high, 0.5f); }
static inline float sdf__diagonal(sdf_bounds box) { return sdf_distance3(box.low, box.high); }

#endif
