/* Operators on distances. The result is a bound unless a comment says otherwise, and never steeper
 * than the steeper operand. */
#ifndef SDF_MATH_OPERATORS_H
#define SDF_MATH_OPERATORS_H

#include "vector.h"

/* Exact outside. */
SDF_INLINE float sdf_union(float a, float b) { return sdf_min(a, b); }

/* Exact inside. */
SDF_INLINE float sdf_intersect(float a, float b) { return sdf_max(a, b); }

/* a without b. Exact inside. */
SDF_INLINE float sdf_subtract(float a, float b) { return sdf_max(a, -b); }

/* Each shaped seam is the hard union less a filling that depends only on the gap |a - b|, and that
 * shrinks no faster than the gap grows. So the slope stays at most 1 however the surfaces meet,
 * and where the gap exceeds `reach` the result is exactly the nearer operand. */

/* A parabolic fillet, with no crease in the normals. */
SDF_INLINE float sdf_smooth_union(float a, float b, float reach) {
    float overlap = sdf_max(reach - sdf_abs(a - b), 0.0f);
    return sdf_min(a, b) - overlap * overlap * (0.25f / sdf_max(reach, SDF_TINY));
}

/* A flat bevel. */
SDF_INLINE float sdf_chamfer_union(float a, float b, float reach) {
    return sdf_min(a, b) - 0.5f * sdf_max(reach - sdf_abs(a - b), 0.0f);
}

/* A fillet that is a quarter circle of radius `reach` where the surfaces meet at right angles. */
SDF_INLINE float sdf_round_union(float a, float b, float reach) {
    float gap = sdf_abs(a - b);
    float filling = reach - 0.5f * (gap + sdf_sqrt(2.0f * reach * reach - gap * gap));
    return sdf_min(a, b) - (gap < reach ? filling : 0.0f);
}

/* A flight of steps: a bevel with a triangle wave on it. */
SDF_INLINE float sdf_stepped_union(float a, float b, float reach, int steps) {
    float overlap = sdf_max(reach - sdf_abs(a - b), 0.0f);
    float tread = sdf_max(reach / ((float)steps + 1.0f), SDF_TINY);
    float wave = tread - sdf_abs(sdf_mod(overlap, 2.0f * tread) - tread);
    return sdf_min(a, b) - 0.5f * (overlap + wave);
}

SDF_INLINE float sdf_smooth_intersect(float a, float b, float reach) {
    return -sdf_smooth_union(-a, -b, reach);
}
SDF_INLINE float sdf_chamfer_intersect(float a, float b, float reach) {
    return -sdf_chamfer_union(-a, -b, reach);
}
SDF_INLINE float sdf_round_intersect(float a, float b, float reach) {
    return -sdf_round_union(-a, -b, reach);
}
SDF_INLINE float sdf_stepped_intersect(float a, float b, float reach, int steps) {
    return -sdf_stepped_union(-a, -b, reach, steps);
}

SDF_INLINE float sdf_smooth_subtract(float a, float b, float reach) {
    return -sdf_smooth_union(-a, b, reach);
}
SDF_INLINE float sdf_chamfer_subtract(float a, float b, float reach) {
    return -sdf_chamfer_union(-a, b, reach);
}
SDF_INLINE float sdf_round_subtract(float a, float b, float reach) {
    return -sdf_round_union(-a, b, reach);
}
SDF_INLINE float sdf_stepped_subtract(float a, float b, float reach, int steps) {
    return -sdf_stepped_union(-a, b, reach, steps);
}

/* Cuts a square channel into a, where the surface of b crosses it. */
SDF_INLINE float sdf_groove(float a, float b, float depth, float half_width) {
    return sdf_max(a, sdf_min(a + depth, half_width - sdf_abs(b)));
}

/* Raises a square ridge on a, where the surface of b crosses it. */
SDF_INLINE float sdf_tongue(float a, float b, float height, float half_width) {
    return -sdf_groove(-a, b, height, half_width);
}

/* Cuts a V into a, where the surface of b crosses it. */
SDF_INLINE float sdf_engrave(float a, float b, float depth) {
    return sdf_max(a, 0.5f * (a + depth - sdf_abs(b)));
}

/* A wall around the surface. Exact outside the wall. */
SDF_INLINE float sdf_shell(float distance, float half_thickness) {
    return sdf_abs(distance) - half_thickness;
}

/* Grows the shape by `radius`, which rounds its edges. Exact outside. */
SDF_INLINE float sdf_rounded(float distance, float radius) { return distance - radius; }

/* Raises the surface by `height`, a function of the point whose slope is at most `slope`. */
SDF_INLINE float sdf_displace(float distance, float height, float slope) {
    return (distance - height) / (1.0f + slope);
}

/* Draws a 2D shape out to both sides of its plane; `across` is the coordinate at right angles to
 * it. Exact. */
SDF_INLINE float sdf_extrude(float distance, float across, float half_depth) {
    sdf_vec2 q = sdf_v2(distance, sdf_abs(across) - half_depth);
    return sdf_min(sdf_greater(q.x, q.y), 0.0f) + sdf_length2(sdf_max2(q, sdf_splat2(0.0f)));
}

#endif
