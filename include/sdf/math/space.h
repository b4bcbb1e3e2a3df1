/* Operators on space. Each takes the point being sampled and returns the point at which to sample
 * the shape, and is named for what happens to the shape:
 *
 *     sdf_box(sdf_rotate_y(sdf_move(p, place), angle), size)    a box, turned, then moved
 *
 * Distances stay exact unless a comment says otherwise. Angles are in radians, anticlockwise as
 * seen from the tip of the axis. */
#ifndef SDF_MATH_SPACE_H
#define SDF_MATH_SPACE_H

#include "matrix.h"

SDF_INLINE sdf_vec3 sdf_move(sdf_vec3 p, sdf_vec3 offset) { return sdf_sub3(p, offset); }

SDF_INLINE sdf_vec2 sdf_rotate2(sdf_vec2 p, float angle) {
    return sdf_transform2(sdf_transpose2(sdf_rotation2(angle)), p);
}

SDF_INLINE sdf_vec3 sdf_rotate_x(sdf_vec3 p, float angle) {
    sdf_vec2 q = sdf_rotate2(sdf_v2(p.y, p.z), angle);
    return sdf_v3(p.x, q.x, q.y);
}

SDF_INLINE sdf_vec3 sdf_rotate_y(sdf_vec3 p, float angle) {
    sdf_vec2 q = sdf_rotate2(sdf_v2(p.z, p.x), angle);
    return sdf_v3(q.y, p.y, q.x);
}

SDF_INLINE sdf_vec3 sdf_rotate_z(sdf_vec3 p, float angle) {
    sdf_vec2 q = sdf_rotate2(sdf_v2(p.x, p.y), angle);
    return sdf_v3(q.x, q.y, p.z);
}

/* The axis has unit length. */
SDF_INLINE sdf_vec3 sdf_rotate(sdf_vec3 p, sdf_vec3 axis, float angle) {
    return sdf_transform3(sdf_transpose3(sdf_rotation3(axis, angle)), p);
}

/* Scaling takes two steps: sdf_scaled(shape(sdf_scale(p, factor)), factor). */
SDF_INLINE sdf_vec3 sdf_scale(sdf_vec3 p, float factor) {
    return sdf_scale3(p, 1.0f / sdf_max(factor, 1e-12f));
}

SDF_INLINE float sdf_scaled(float distance, float factor) {
    return distance * sdf_max(factor, 1e-12f);
}

/* Keeps the side of a plane through the origin that its unit normal points to, and shows it on the
 * other side too. Exact if the shape stays on its side, else a bound. */
SDF_INLINE sdf_vec2 sdf_mirror2(sdf_vec2 p, sdf_vec2 normal) {
    return sdf_sub2(p, sdf_scale2(normal, 2.0f * sdf_min(sdf_dot2(p, normal), 0.0f)));
}

SDF_INLINE sdf_vec3 sdf_mirror(sdf_vec3 p, sdf_vec3 normal) {
    return sdf_sub3(p, sdf_scale3(normal, 2.0f * sdf_min(sdf_dot3(p, normal), 0.0f)));
}

/* Cuts the shape along the three axial planes and pulls the parts `by` each way. Exact outside a
 * shape that is symmetric in those planes, a bound inside. */
SDF_INLINE sdf_vec3 sdf_elongate(sdf_vec3 p, sdf_vec3 by) {
    return sdf_sub3(p, sdf_clamp3(p, sdf_neg3(by), by));
}

/* Turns each level about the y axis by `rate` radians for each unit of height. Not a distance:
 * divide by sdf_twist_slope. */
SDF_INLINE sdf_vec3 sdf_twist(sdf_vec3 p, float rate) { return sdf_rotate_y(p, rate * p.y); }

/* The greatest slope of a twisted field within `radius` of the axis, where a twist is a shear. */
SDF_INLINE float sdf_twist_slope(float rate, float radius) {
    float half_shear = 0.5f * sdf_abs(rate) * radius;
    return half_shear + sdf_sqrt(1.0f + half_shear * half_shear);
}

/* Curls the x axis towards +y, by `rate` radians for each unit of x. Not a distance: divide by
 * sdf_bend_slope. */
SDF_INLINE sdf_vec3 sdf_bend(sdf_vec3 p, float rate) { return sdf_rotate_z(p, rate * p.x); }

/* The greatest slope of a bent field within `radius` of the z axis. */
SDF_INLINE float sdf_bend_slope(float rate, float radius) { return 1.0f + sdf_abs(rate) * radius; }

/* The point at which to sample a 2D shape so that it sweeps around the y axis, its own origin at
 * `radius`. Exact if the shape stays off the axis, or if radius is 0 and it is symmetric in x. */
SDF_INLINE sdf_vec2 sdf_revolve(sdf_vec3 p, float radius) {
    return sdf_v2(sdf_length2(sdf_v2(p.x, p.z)) - radius, p.y);
}

/* Repetition samples one copy, so the field is right only if the nearest copy is that of the
 * point's own cell: keep the shape inside its cell, and symmetric or mirrored. */
typedef struct sdf_cell {
    sdf_vec3 p;     /* the point, from the cell's centre */
    sdf_vec3 index; /* whole numbers; 0 for the cell at the origin */
} sdf_cell;

/* Copies in the cells from `first` to `last`. A period of 0 leaves that axis alone. */
SDF_INLINE sdf_cell sdf_repeat_limited(sdf_vec3 p, sdf_vec3 period, sdf_vec3 first, sdf_vec3 last) {
    sdf_vec3 rate =
        sdf_v3(period.x > 0.0f ? 1.0f / period.x : 0.0f, period.y > 0.0f ? 1.0f / period.y : 0.0f,
               period.z > 0.0f ? 1.0f / period.z : 0.0f);
    sdf_vec3 index =
        sdf_clamp3(sdf_floor3(sdf_add3(sdf_mul3(p, rate), sdf_splat3(0.5f))), first, last);
    sdf_cell cell = {sdf_sub3(p, sdf_mul3(index, period)), index};
    return cell;
}

/* Copies without end. */
SDF_INLINE sdf_cell sdf_repeat(sdf_vec3 p, sdf_vec3 period) {
    return sdf_repeat_limited(p, period, sdf_splat3(-SDF_INFINITY), sdf_splat3(SDF_INFINITY));
}

/* Every other copy is a mirror image, which keeps the field of any shape continuous. */
SDF_INLINE sdf_cell sdf_repeat_mirrored(sdf_vec3 p, sdf_vec3 period) {
    sdf_cell cell = sdf_repeat(p, period);
    sdf_vec3 odd_half = sdf_fract3(sdf_scale3(cell.index, 0.5f));
    cell.p = sdf_mul3(cell.p, sdf_along(sdf_splat3(1.0f), odd_half, -4.0f));
    return cell;
}

/* `count` copies, around the y axis, of a shape that lies towards +x. index.x runs anticlockwise
 * from 0 to count - 1. */
SDF_INLINE sdf_cell sdf_repeat_polar(sdf_vec3 p, int count) {
    float copies = sdf_max((float)count, 1.0f);
    float turns = sdf_floor(sdf_atan2(-p.z, p.x) * (copies / SDF_TAU) + 0.5f);
    float index = turns < 0.0f ? turns + copies : turns < copies ? turns : 0.0f;
    sdf_cell cell = {sdf_rotate_y(p, turns * (SDF_TAU / copies)), sdf_v3(index, 0.0f, 0.0f)};
    return cell;
}

#endif
