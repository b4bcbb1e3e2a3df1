/* Shapes in the plane, for sdf_extrude and sdf_revolve. Each returns the distance from p, negative
 * inside. "Exact" is the true distance; "a bound" never exceeds it, and has a slope of at most 1.
 */
#ifndef SDF_MATH_SHAPES2D_H
#define SDF_MATH_SHAPES2D_H

#include "operators.h"
#include "space.h"

/* The squared distance to the segment from a to b. */
SDF_INLINE float sdf_segment_squared2(sdf_vec2 p, sdf_vec2 a, sdf_vec2 b) {
    sdf_vec2 edge = sdf_sub2(b, a), from_a = sdf_sub2(p, a);
    float share = sdf_saturate(sdf_dot2(from_a, edge) * (1.0f / sdf_dot2(edge, edge)));
    sdf_vec2 away = sdf_sub2(from_a, sdf_scale2(edge, share));
    return sdf_dot2(away, away);
}

SDF_INLINE float sdf_signed(float distance, bool inside) {
    return sdf_select(inside, -distance, distance);
}

/* The distance to a convex outline from beside its nearest edge: `along` from the edge's middle,
 * and `out` from its line. */
SDF_INLINE float sdf_beside_edge(float along, float out, float half_edge) {
    return sdf_flip_sign(sdf_length2(sdf_v2(sdf_greater(sdf_abs(along) - half_edge, 0.0f), out)),
                         out);
}

/* The unit vector `angle` clockwise from +y, for angles from 0 to pi. */
SDF_INLINE sdf_vec2 sdf_bearing(float angle) {
    return sdf_v2(sdf_abs(sdf_sin(angle)), sdf_cos(angle));
}

/* Folds the plane into the wedge between +y and sdf_bearing(pi / count). */
SDF_INLINE sdf_vec2 sdf_fold_wedge(sdf_vec2 p, int count) {
    sdf_vec3 q = sdf_repeat_polar(sdf_v3(p.y, 0.0f, p.x), count).p;
    return sdf_v2(sdf_abs(q.z), q.x);
}

/* Exact. */
SDF_INLINE float sdf_circle(sdf_vec2 p, float radius) { return sdf_length2(p) - radius; }

/* Exact. */
SDF_INLINE float sdf_ring(sdf_vec2 p, float radius, float half_width) {
    return sdf_shell(sdf_circle(p, radius), half_width);
}

/* Exact. */
SDF_INLINE float sdf_rectangle(sdf_vec2 p, sdf_vec2 half_size) {
    return sdf_extrude(sdf_abs(p.x) - half_size.x, p.y, half_size.y);
}

/* The corners are rounded within half_size. Exact. */
SDF_INLINE float sdf_rounded_rectangle(sdf_vec2 p, sdf_vec2 half_size, float radius) {
    return sdf_rectangle(p, sdf_sub2(half_size, sdf_splat2(radius))) - radius;
}

/* A line from a to b with round ends. Exact. */
SDF_INLINE float sdf_stroke(sdf_vec2 p, sdf_vec2 a, sdf_vec2 b, float radius) {
    return sdf_sqrt(sdf_segment_squared2(p, a, b)) - radius;
}

/* Two circles, centred half_height below and above the origin, and their tangents. Exact. */
SDF_INLINE float sdf_teardrop(sdf_vec2 p, float bottom_radius, float top_radius,
                              float half_height) {
    sdf_vec2 q = sdf_v2(sdf_abs(p.x), p.y + half_height);
    float height = 2.0f * half_height;
    float lean = sdf_clamp((bottom_radius - top_radius) / height, -1.0f, 1.0f);
    sdf_vec2 normal = sdf_v2(sdf_sqrt(1.0f - lean * lean), lean);
    float along = sdf_cross2(normal, q);
    float ends =
        sdf_lesser(sdf_circle(q, bottom_radius), sdf_circle(sdf_v2(q.x, q.y - height), top_radius));
    return sdf_lesser(along, normal.x * height - along) > 0.0f ? sdf_dot2(q, normal) - bottom_radius
                                                               : ends;
}

/* A bound: squeezed to a circle of the shorter radius, and never nearer than its rectangle. */
SDF_INLINE float sdf_ellipse(sdf_vec2 p, sdf_vec2 radii) {
    sdf_vec2 r = sdf_max2(radii, sdf_splat2(SDF_TINY));
    float least = sdf_lesser(r.x, r.y);
    return sdf_greater(sdf_circle(sdf_mul2(p, sdf_div2(sdf_splat2(least), r)), least),
                       sdf_rectangle(p, radii));
}

/* A slice of a disc that opens half_angle to each side of +y. Exact. */
SDF_INLINE float sdf_pie(sdf_vec2 p, float radius, float half_angle) {
    sdf_vec2 q = sdf_v2(sdf_abs(p.x), p.y), edge = sdf_bearing(half_angle);
    float to_edge = sdf_stroke(q, sdf_splat2(0.0f), sdf_scale2(edge, radius), 0.0f);
    return sdf_cross2(q, edge) < 0.0f ? sdf_greater(sdf_circle(q, radius), -to_edge) : to_edge;
}

/* The part of a ring within half_angle of +y, with round ends. Exact until the ends meet. */
SDF_INLINE float sdf_arc(sdf_vec2 p, float radius, float half_width, float half_angle) {
    sdf_vec2 q = sdf_v2(sdf_abs(p.x), p.y), end = sdf_bearing(half_angle);
    float to_end = sdf_distance2(q, sdf_scale2(end, radius));
    return (sdf_cross2(q, end) < 0.0f ? sdf_abs(sdf_circle(q, radius)) : to_end) - half_width;
}

/* The part of a disc below y = height. Exact. */
SDF_INLINE float sdf_cut_circle(sdf_vec2 p, float radius, float height) {
    float cut = sdf_clamp(height, -radius, radius), from_centre = sdf_length2(p);
    float half_chord = sdf_sqrt(radius * radius - cut * cut);
    float to_chord = sdf_length2(sdf_v2(sdf_greater(sdf_abs(p.x) - half_chord, 0.0f), p.y - cut));
    float to_arc =
        sdf_select(p.y * radius < cut * from_centre, sdf_abs(from_centre - radius), to_chord);
    return sdf_flip_sign(sdf_lesser(to_chord, to_arc),
                         sdf_greater(from_centre - radius, p.y - cut));
}

/* Where two discs overlap, centred `offset` to each side. Exact. */
SDF_INLINE float sdf_vesica(sdf_vec2 p, float radius, float offset) {
    float tip = sdf_sqrt(sdf_greater(radius * radius - offset * offset, 0.0f));
    sdf_vec2 q = sdf_abs2(p), from_far_centre = sdf_v2(q.x + offset, q.y);
    bool past_tip = sdf_cross2(sdf_v2(offset, tip), from_far_centre) > 0.0f;
    return past_tip ? sdf_distance2(q, sdf_v2(0.0f, tip)) : sdf_circle(from_far_centre, radius);
}

/* A plus sign whose arms reach half_length from the centre. Exact. */
SDF_INLINE float sdf_plus(sdf_vec2 p, float half_length, float half_width) {
    float along = sdf_greater(sdf_abs(p.x), sdf_abs(p.y)),
          across = sdf_lesser(sdf_abs(p.x), sdf_abs(p.y));
    float to_arm = sdf_rectangle(sdf_v2(along, across), sdf_v2(half_length, half_width));
    float to_notch =
        sdf_length2(sdf_v2(sdf_greater(half_width - along, 0.0f), half_width - across));
    return to_arm < 0.0f ? sdf_greater(along - half_length, -to_notch) : to_arm;
}

/* A rhombus with its corners on the axes. Exact. */
SDF_INLINE float sdf_diamond(sdf_vec2 p, sdf_vec2 half_size) {
    sdf_vec2 q = sdf_abs2(p);
    float to_edge = sdf_stroke(q, sdf_v2(half_size.x, 0.0f), sdf_v2(0.0f, half_size.y), 0.0f);
    return sdf_signed(to_edge, q.x * half_size.y + q.y * half_size.x < half_size.x * half_size.y);
}

/* The widths are half widths. Exact. */
SDF_INLINE float sdf_trapezoid(sdf_vec2 p, float bottom_width, float top_width, float half_height) {
    sdf_vec2 q = sdf_v2(sdf_abs(p.x), p.y);
    sdf_vec2 foot = sdf_v2(bottom_width, -half_height), shoulder = sdf_v2(top_width, half_height);
    sdf_vec2 past_cap = sdf_v2(sdf_greater(q.x - (q.y < 0.0f ? bottom_width : top_width), 0.0f),
                               sdf_abs(q.y) - half_height);
    float squared =
        sdf_lesser(sdf_dot2(past_cap, past_cap), sdf_segment_squared2(q, foot, shoulder));
    float past_side = sdf_cross2(sdf_sub2(q, foot), sdf_sub2(shoulder, foot));
    return sdf_signed(sdf_sqrt(squared), sdf_greater(past_side, past_cap.y) < 0.0f);
}

/* One corner points up; `radius` reaches the corners. Exact. */
SDF_INLINE float sdf_equilateral_triangle(sdf_vec2 p, float radius) {
    sdf_vec2 q = sdf_mirror2(sdf_v2(sdf_abs(p.x), p.y), sdf_v2(-0.5f, -0.866025404f));
    return sdf_beside_edge(q.x, -q.y - 0.5f * radius, 0.866025404f * radius);
}

/* One corner points up; `radius` reaches the corners. Exact. */
SDF_INLINE float sdf_hexagon(sdf_vec2 p, float radius) {
    sdf_vec2 q = sdf_mirror2(sdf_abs2(p), sdf_v2(0.5f, -0.866025404f));
    return sdf_beside_edge(q.y, q.x - 0.866025404f * radius, 0.5f * radius);
}

/* One point is up; the notches lie at inner_radius. Exact. */
SDF_INLINE float sdf_star(sdf_vec2 p, int points, float radius, float inner_radius) {
    sdf_vec2 q = sdf_fold_wedge(p, points), tip = sdf_v2(0.0f, radius);
    sdf_vec2 notch =
        sdf_scale2(sdf_bearing(SDF_PI / sdf_greater((float)points, 1.0f)), inner_radius);
    bool inside = sdf_cross2(sdf_sub2(notch, tip), sdf_sub2(q, tip)) < 0.0f;
    return sdf_signed(sdf_stroke(q, tip, notch, 0.0f), inside && inner_radius > 0.0f);
}

/* One corner points up; `radius` reaches the corners. Exact. */
SDF_INLINE float sdf_regular_polygon(sdf_vec2 p, int sides, float radius) {
    return sdf_star(p, sides, radius, radius * sdf_cos(SDF_PI / sdf_greater((float)sides, 2.0f)));
}

/* Any outline that does not cross itself, in either direction. Exact. A point is inside if a ray
 * from it towards +x crosses an odd number of edges. */
SDF_INLINE float sdf_polygon(sdf_vec2 p, const sdf_vec2 corners[], int count) {
    float squared = SDF_INFINITY, sign = 1.0f;
    SDF_UNROLL
    for (int i = 0; i < count; i++) {
        sdf_vec2 a = corners[i], b = corners[i + 1 < count ? i + 1 : 0];
        squared = sdf_lesser(sdf_segment_squared2(p, a, b), squared);
        float rising = sdf_step(a.y, p.y) - sdf_step(b.y, p.y);
        sign = rising * sdf_cross2(sdf_sub2(b, a), sdf_sub2(p, a)) > 0.0f ? -sign : sign;
    }
    return sign * sdf_sqrt(squared);
}

/* Exact. */
SDF_INLINE float sdf_triangle2(sdf_vec2 p, sdf_vec2 a, sdf_vec2 b, sdf_vec2 c) {
    const sdf_vec2 corners[3] = {a, b, c};
    return sdf_polygon(p, corners, 3);
}

#endif
