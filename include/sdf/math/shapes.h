/* Solids. Each returns the distance from p, negative inside. "Exact" is the true distance; "a
 * bound" never exceeds it, and has a slope of at most 1. A shape is centred on the origin, with
 * its axis along y. */
#ifndef SDF_MATH_SHAPES_H
#define SDF_MATH_SHAPES_H

#include "shapes2d.h"

/* Exact. */
SDF_INLINE float sdf_sphere(sdf_vec3 p, float radius) { return sdf_length3(p) - radius; }

/* Solid behind a plane that lies `offset` along its unit normal. Exact. */
SDF_INLINE float sdf_plane(sdf_vec3 p, sdf_vec3 normal, float offset) {
    return sdf_dot3(p, normal) - offset;
}

/* Solid where all three coordinates are negative: one corner of a box. Exact. */
SDF_INLINE float sdf_octant(sdf_vec3 p) {
    return sdf_lesser(sdf_greater(p.x, sdf_greater(p.y, p.z)), 0.0f) +
           sdf_length3(sdf_max3(p, sdf_splat3(0.0f)));
}

/* Exact. */
SDF_INLINE float sdf_box(sdf_vec3 p, sdf_vec3 half_size) {
    return sdf_octant(sdf_sub3(sdf_abs3(p), half_size));
}

/* The edges are rounded within half_size. Exact. */
SDF_INLINE float sdf_rounded_box(sdf_vec3 p, sdf_vec3 half_size, float radius) {
    return sdf_box(p, sdf_sub3(half_size, sdf_splat3(radius))) - radius;
}

/* The twelve edges of a box, as square bars within half_size. Exact outside, a bound inside. */
SDF_INLINE float sdf_box_frame(sdf_vec3 p, sdf_vec3 half_size, float half_thickness) {
    sdf_vec3 end = sdf_sub3(sdf_abs3(p), half_size), bar = sdf_splat3(half_thickness);
    sdf_vec3 side = sdf_sub3(sdf_abs3(sdf_add3(end, bar)), bar);
    float x_bars = sdf_octant(sdf_v3(end.x, side.y, side.z));
    float y_bars = sdf_octant(sdf_v3(side.x, end.y, side.z));
    return sdf_lesser(sdf_lesser(x_bars, y_bars), sdf_octant(sdf_v3(side.x, side.y, end.z)));
}

/* A ring around the y axis. Exact. */
SDF_INLINE float sdf_torus(sdf_vec3 p, float ring_radius, float tube_radius) {
    return sdf_circle(sdf_revolve(p, ring_radius), tube_radius);
}

/* The part of a torus within half_angle of +z, with round ends. Exact until the ends meet. */
SDF_INLINE float sdf_capped_torus(sdf_vec3 p, float ring_radius, float tube_radius,
                                  float half_angle) {
    return sdf_circle(sdf_v2(sdf_arc(sdf_v2(p.x, p.z), ring_radius, 0.0f, half_angle), p.y),
                      tube_radius);
}

/* A chain link in the xy plane, whose straight sides reach half_length up and down. Exact. */
SDF_INLINE float sdf_link(sdf_vec3 p, float half_length, float ring_radius, float tube_radius) {
    return sdf_torus(sdf_v3(p.x, p.z, sdf_greater(sdf_abs(p.y) - half_length, 0.0f)), ring_radius,
                     tube_radius);
}

/* The squared distance to the segment from a to b. */
SDF_INLINE float sdf_segment_squared3(sdf_vec3 p, sdf_vec3 a, sdf_vec3 b) {
    sdf_vec3 edge = sdf_sub3(b, a), from_a = sdf_sub3(p, a);
    float share = sdf_saturate(sdf_dot3(from_a, edge) * (1.0f / sdf_dot3(edge, edge)));
    sdf_vec3 away = sdf_sub3(from_a, sdf_scale3(edge, share));
    return sdf_dot3(away, away);
}

/* A rod from a to b with round ends. Exact. */
SDF_INLINE float sdf_capsule(sdf_vec3 p, sdf_vec3 a, sdf_vec3 b, float radius) {
    return sdf_sqrt(sdf_segment_squared3(p, a, b)) - radius;
}

/* Exact. */
SDF_INLINE float sdf_endless_cylinder(sdf_vec3 p, float radius) {
    return sdf_circle(sdf_v2(p.x, p.z), radius);
}

/* Exact. */
SDF_INLINE float sdf_cylinder(sdf_vec3 p, float radius, float half_height) {
    return sdf_extrude(sdf_endless_cylinder(p, radius), p.y, half_height);
}

/* The rims are rounded within the cylinder. Exact. */
SDF_INLINE float sdf_rounded_cylinder(sdf_vec3 p, float radius, float half_height,
                                      float rim_radius) {
    return sdf_cylinder(p, radius - rim_radius, half_height - rim_radius) - rim_radius;
}

/* Exact. */
SDF_INLINE float sdf_capped_cone(sdf_vec3 p, float bottom_radius, float top_radius,
                                 float half_height) {
    return sdf_trapezoid(sdf_revolve(p, 0.0f), bottom_radius, top_radius, half_height);
}

/* The tip is up. Exact. */
SDF_INLINE float sdf_cone(sdf_vec3 p, float radius, float half_height) {
    return sdf_capped_cone(p, radius, 0.0f, half_height);
}

/* Two spheres, centred half_height below and above the origin, and the cone around both. Exact. */
SDF_INLINE float sdf_rounded_cone(sdf_vec3 p, float bottom_radius, float top_radius,
                                  float half_height) {
    return sdf_teardrop(sdf_revolve(p, 0.0f), bottom_radius, top_radius, half_height);
}

/* The part of a ball within half_angle of +y. Exact. */
SDF_INLINE float sdf_solid_angle(sdf_vec3 p, float radius, float half_angle) {
    return sdf_pie(sdf_revolve(p, 0.0f), radius, half_angle);
}

/* The part of a ball below y = height. Exact. */
SDF_INLINE float sdf_cut_sphere(sdf_vec3 p, float radius, float height) {
    return sdf_cut_circle(sdf_revolve(p, 0.0f), radius, height);
}

/* The part of a hollow sphere within half_angle of -y, with a round rim. Exact until it closes. */
SDF_INLINE float sdf_bowl(sdf_vec3 p, float radius, float half_thickness, float half_angle) {
    return sdf_arc(sdf_neg2(sdf_revolve(p, 0.0f)), radius, half_thickness, half_angle);
}

/* Where two balls overlap, centred `offset` below and above the origin. Exact. */
SDF_INLINE float sdf_lens(sdf_vec3 p, float radius, float offset) {
    return sdf_vesica(sdf_v2(p.y, sdf_revolve(p, 0.0f).x), radius, offset);
}

/* A bound: squeezed to a sphere of the shortest radius, and never nearer than its box. */
SDF_INLINE float sdf_ellipsoid(sdf_vec3 p, sdf_vec3 radii) {
    sdf_vec3 r = sdf_max3(radii, sdf_splat3(SDF_TINY));
    float least = sdf_sort3(r).z;
    return sdf_greater(sdf_sphere(sdf_mul3(p, sdf_div3(sdf_splat3(least), r)), least),
                       sdf_box(p, radii));
}

#endif
