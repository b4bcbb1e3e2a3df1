/* The automatic march, which finds where a ray first meets a solid, whatever its function. The
 * renderer and exported shaders loop over these same formulas.
 *
 * The library measures how fast the function rises from its surface. A value divided by that slope
 * is a distance in which there is no solid, so most rays are sphere traced (Hart, 1996).
 *
 * The rest are searched. Those are the rays that ran out of steps or came down deep in the solid,
 * and all rays if the slope varies too much for one figure to be of use. A search takes no step
 * shorter than a share of the solid's thin parts, slows down where the values say that zero is
 * near, and bisects at the first change of sign. It always comes to an end. */
#ifndef SDF_MATH_MARCH_H
#define SDF_MATH_MARCH_H

#include "camera.h"

/* How to step through one field. Lengths are in the scene's units, and values in the field's. */
typedef struct sdf_stepping {
    bool clips; /* there is no solid outside the box from `low` to `high` */
    sdf_vec3 low, high;

    float per_value;       /* a value times this is a distance that holds no solid, */
    float per_inner_value; /* or inside, one that holds nothing else, */
    float max_step;        /* as long as it is no more than this */

    float hit_value;  /* any value below this is solid */
    float tolerance;  /* how close to the surface a hit is */
    int traced_steps; /* of sphere tracing, before a ray is searched; may be 0 */

    float stride;        /* a search's step where the values prove no longer one */
    float shadow_stride; /* the same for rays that may clip a corner unseen */
    float widening;      /* the stride is at least this share of the way so far */

    float normal_step;
    bool normals_by_sign; /* the field jumps at its surface, and has no gradient there */
} sdf_stepping;

/* The part of a ray, from x to y, that lies within `margin` of the box. It is empty if x > y. */
SDF_INLINE sdf_vec2 sdf_span_in_box(sdf_stepping s, sdf_ray ray, float start, float margin) {
    sdf_vec3 a = sdf_div3(sdf_sub3(sdf_sub3(s.low, sdf_splat3(margin)), ray.origin), ray.direction);
    sdf_vec3 b =
        sdf_div3(sdf_sub3(sdf_add3(s.high, sdf_splat3(margin)), ray.origin), ray.direction);
    sdf_vec3 near = sdf_min3(a, b), far = sdf_max3(a, b);
    return sdf_v2(sdf_max(sdf_max(near.x, near.y), sdf_max(near.z, start)),
                  sdf_min(sdf_min(far.x, far.y), sdf_min(far.z, ray.limit)));
}

SDF_INLINE float sdf_furthest_in_box(sdf_stepping s, sdf_vec3 from) {
    return sdf_length3(sdf_max3(sdf_sub3(s.high, from), sdf_sub3(from, s.low)));
}

/* A ray goes `max_distance` beyond the scene's centre, from however far away it comes. */
SDF_INLINE float sdf_scene_limit(sdf_ray ray, sdf_vec3 center, float max_distance) {
    const float largest = 3.40282347e38f;
    return sdf_min(ray.limit, sdf_min(sdf_distance3(ray.origin, center) + max_distance, largest));
}

/* Sphere tracing */

/* An infinite value, or a NaN, gives the longest step. */
SDF_INLINE float sdf_free_distance(sdf_stepping s, float value) {
    return sdf_lesser(value * s.per_value, s.max_step);
}

/* A step goes beyond the free distance, by most of what the next is likely to be. If the two
 * spheres then fail to overlap, the ray goes back (Keinert and others, "Enhanced Sphere Tracing",
 * 2014). */
#define SDF_RELAXATION 0.8f

typedef struct sdf_tracing {
    float t;    /* of the next sample */
    float free; /* the radius of the last sphere */
    float safe; /* where that ends; up to here there is no solid */
} sdf_tracing;

SDF_INLINE sdf_tracing sdf_begin_tracing(float t) {
    sdf_tracing tracing = {t, SDF_INFINITY, t};
    return tracing;
}

/* Whether the sphere at was.t, of that radius, leaves some of the ray unseen. */
SDF_INLINE bool sdf_leaves_gap(sdf_tracing was, float free) {
    return was.t - sdf_greater(free, 0.0f) > was.safe;
}

/* trace/march_loop.h has this in vectors. */
SDF_INLINE sdf_tracing sdf_trace_step(sdf_tracing was, float free) {
    float safe = was.t + free, likely = free * sdf_lesser(free / was.free, 1.0f);
    bool goes_back = sdf_leaves_gap(was, free);
    sdf_tracing now = {sdf_select(goes_back, was.safe, safe + SDF_RELAXATION * likely),
                       sdf_select(goes_back, SDF_INFINITY, free),
                       sdf_select(goes_back, was.safe, safe)};
    return now;
}

/* Whether a step that ended at this value went too far, so that the field is steeper than it was
 * measured to be. */
SDF_INLINE bool sdf_overshot(sdf_stepping s, float value) { return value < -2.0f * s.hit_value; }

/* Searching */

/* A step goes this share of the way to where the recent slope would bring the field to zero. */
#define SDF_SEARCH_CAUTION 0.8f

/* That slope is remembered, at this share for each step, and up to this many times the measured
 * one. So a ray stays wary among ripples, but soon forgets a jump. */
#define SDF_SEARCH_MEMORY 0.8f
#define SDF_SEARCH_MAX_SLOPE 8.0f

/* The shortest step and the longest, in strides that have widened. */
#define SDF_SEARCH_MIN_STRIDES 0.125f
#define SDF_SEARCH_MAX_STRIDES 32.0f

/* After this many steps a ray hurries. After twice as many it doubles its length with each, and so
 * soon passes any limit. */
#define SDF_SEARCH_PATIENCE 512.0f

typedef struct sdf_search {
    float t;       /* of the next sample */
    float outside; /* of the latest sample that was outside the solid; at the end, of the hit */
    float inside;  /* of the nearest that was inside, or infinity */
    float value;   /* at `outside` */
    float slope;
    float steps;
} sdf_search;

SDF_INLINE float sdf_longest_step(sdf_stepping s, float t) {
    return sdf_greater(SDF_SEARCH_MAX_STRIDES * s.widening * t, s.max_step);
}

SDF_INLINE sdf_search sdf_begin_search(float t) {
    sdf_search search = {t, t, SDF_INFINITY, SDF_INFINITY, 0.0f, 0.0f};
    return search;
}

/* Takes in the field's value at was.t. The last sample of a miss lies on the limit. */
SDF_INLINE sdf_search sdf_search_step(sdf_stepping s, sdf_search was, float value, float limit) {
    float secant = sdf_abs(value - was.value) / (was.t - was.outside);
    float remembered = sdf_lesser(was.slope, SDF_SEARCH_MAX_SLOPE / s.per_value);
    float slope = sdf_greater(sdf_select(secant < SDF_INFINITY, secant, 0.0f),
                              SDF_SEARCH_MEMORY * remembered);

    float stride = sdf_greater(was.t * s.widening, s.stride);
    float allowed =
        sdf_lesser(sdf_greater(value * s.per_value, stride), sdf_longest_step(s, was.t));
    float haste = sdf_greater(was.steps * (1.0f / SDF_SEARCH_PATIENCE) - 1.0f, 0.0f);
    float shortest = SDF_SEARCH_MIN_STRIDES * stride + haste * haste * was.t;
    float step = sdf_greater(sdf_lesser(SDF_SEARCH_CAUTION * value / slope, allowed), shortest);

    bool is_solid = value < s.hit_value;
    float inside = sdf_select(is_solid, was.t, was.inside);
    float outside = sdf_select(is_solid, was.outside, was.t);
    float next = sdf_select(inside < SDF_INFINITY, 0.5f * outside + 0.5f * inside,
                            sdf_lesser(was.t + step, limit));
    sdf_search search = {next, outside, inside, value, slope, was.steps + 1.0f};
    return search;
}

SDF_INLINE bool sdf_search_hit(sdf_search search) { return search.inside < SDF_INFINITY; }

/* Bisection ends within the tolerance, or within four floats. */
SDF_INLINE bool sdf_search_goes_on(sdf_stepping s, sdf_search search, float limit) {
    float enough = sdf_greater(search.outside * 4.76837158e-7f, s.tolerance);
    return sdf_select(sdf_search_hit(search), search.inside - search.outside - enough,
                      limit - search.outside) > 0.0f;
}

/* Normals */

/* Where to take the normal of a hit, and to start its other rays. Any ray that is one tolerance
 * away at its hit, or lands head on, is at least that far from every surface here. So no tap of the
 * normal passes through a thin sheet, or into the next wall of a corner. */
SDF_INLINE sdf_vec3 sdf_back_off(sdf_stepping s, sdf_vec3 hit, sdf_vec3 direction) {
    return sdf_along(hit, direction, -1.5f * s.tolerance);
}

/* From the field at the corners (1, -1, -1), (-1, -1, 1), (-1, 1, -1) and (1, 1, 1) of a small
 * tetrahedron. The gradient is first brought to a size whose square neither overflows nor vanishes.
 */
SDF_INLINE sdf_vec3 sdf_tetrahedral_normal(float p, float q, float r, float s) {
    sdf_vec3 gradient = sdf_v3((p - q) + (s - r), (s - p) + (r - q), (q - p) + (s - r));
    sdf_vec3 size = sdf_abs3(gradient);
    return sdf_normalize3(sdf_scale3(gradient, 1.0f / (size.x + size.y + size.z)));
}

/* Two directions that are square to a unit vector and to each other (Duff and others, 2017). The
 * third is the vector itself. */
SDF_INLINE sdf_mat3 sdf_frame_around(sdf_vec3 v) {
    float side = sdf_select(v.z < 0.0f, -1.0f, 1.0f), a = -1.0f / (side + v.z), b = v.x * v.y * a;
    return sdf_m3(sdf_v3(1.0f + side * v.x * v.x * a, side * b, -side * v.x),
                  sdf_v3(b, side + v.y * v.y * a, -v.y), v);
}

/* Where the field has no gradient, its signs still show the surface. A path around a hit, from
 * behind its ray by one side to ahead of it, passes from outside to inside, and bisection finds
 * where. That gives a tangent, and two such paths give the normal. */
#define SDF_TANGENT_STEPS 8

/* The path is half of a square. `ahead` goes from -1 to 1 along it. */
SDF_INLINE sdf_vec3 sdf_tangent(sdf_vec3 side, sdf_vec3 direction, float ahead) {
    return sdf_along(sdf_scale3(side, 1.0f - sdf_abs(ahead)), direction, ahead);
}

/* `change` starts at a half, and halves with each step. */
SDF_INLINE float sdf_bisect_tangent(sdf_stepping s, float ahead, float change, float value) {
    return ahead + sdf_select(value < s.hit_value, -change, change);
}

SDF_INLINE sdf_vec3 sdf_normal_from_tangents(sdf_mat3 frame, sdf_vec2 ahead) {
    return sdf_normalize3(
        sdf_cross3(sdf_tangent(frame.y, frame.z, ahead.y), sdf_tangent(frame.x, frame.z, ahead.x)));
}

#endif
