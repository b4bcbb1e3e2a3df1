/* Shapes with flat faces, in the terms of shapes.h. `radius` reaches the corners. */
#ifndef SDF_MATH_POLYHEDRA_H
#define SDF_MATH_POLYHEDRA_H

#include "shapes.h"

/* One edge faces +z. Exact. */
SDF_INLINE float sdf_triangular_prism(sdf_vec3 p, float radius, float half_height) {
    return sdf_extrude(sdf_equilateral_triangle(sdf_v2(p.x, p.z), radius), p.y, half_height);
}

/* One edge faces +z. Exact. */
SDF_INLINE float sdf_hexagonal_prism(sdf_vec3 p, float radius, float half_height) {
    return sdf_extrude(sdf_hexagon(sdf_v2(p.x, p.z), radius), p.y, half_height);
}

/* One edge faces +z. Exact. */
SDF_INLINE float sdf_prism(sdf_vec3 p, int sides, float radius, float half_height) {
    return sdf_extrude(sdf_regular_polygon(sdf_v2(p.x, p.z), sides, radius), p.y, half_height);
}

/* A slab with its corners on the x and z axes. Exact. */
SDF_INLINE float sdf_rhombus(sdf_vec3 p, sdf_vec3 half_size) {
    return sdf_extrude(sdf_diamond(sdf_v2(p.x, p.z), sdf_v2(half_size.x, half_size.z)), p.y,
                       half_size.y);
}

/* A sheet with no inside; sdf_rounded gives it one. Exact. */
SDF_INLINE float sdf_triangle(sdf_vec3 p, sdf_vec3 a, sdf_vec3 b, sdf_vec3 c) {
    sdf_vec3 ab = sdf_sub3(b, a), bc = sdf_sub3(c, b), ca = sdf_sub3(a, c);
    sdf_vec3 normal =
        sdf_normalize3(sdf_cross3(ab, bc)); /* NaN without area: then no p is over it */
    float within_ab = sdf_dot3(sdf_cross3(normal, ab), sdf_sub3(p, a));
    float within_bc = sdf_dot3(sdf_cross3(normal, bc), sdf_sub3(p, b));
    float within_ca = sdf_dot3(sdf_cross3(normal, ca), sdf_sub3(p, c));
    float to_edges =
        sdf_lesser(sdf_lesser(sdf_segment_squared3(p, a, b), sdf_segment_squared3(p, b, c)),
                   sdf_segment_squared3(p, c, a));
    bool over = sdf_lesser(sdf_lesser(within_ab, within_bc), within_ca) > 0.0f;
    return over ? sdf_abs(sdf_dot3(normal, sdf_sub3(p, a))) : sdf_sqrt(to_edges);
}

/* Two triangles that share the diagonal from a to c. Exact. */
SDF_INLINE float sdf_quad(sdf_vec3 p, sdf_vec3 a, sdf_vec3 b, sdf_vec3 c, sdf_vec3 d) {
    return sdf_lesser(sdf_triangle(p, a, b, c), sdf_triangle(p, a, c, d));
}

/* On a square base. Exact. */
SDF_INLINE float sdf_pyramid(sdf_vec3 p, float half_base, float half_height) {
    float out = sdf_greater(sdf_abs(p.x), sdf_abs(p.z)),
          along = sdf_lesser(sdf_abs(p.x), sdf_abs(p.z));
    float to_face = sdf_triangle(sdf_v3(out, p.y, along), sdf_v3(0.0f, half_height, 0.0f),
                                 sdf_v3(half_base, -half_height, -half_base),
                                 sdf_v3(half_base, -half_height, half_base));
    float to_base =
        sdf_box(sdf_v3(p.x, p.y + half_height, p.z), sdf_v3(half_base, 0.0f, half_base));
    float past_face = out * 2.0f * half_height - half_base * (half_height - p.y);
    return sdf_signed(sdf_lesser(to_face, to_base),
                      sdf_greater(past_face, -half_height - p.y) < 0.0f);
}

/* A Platonic solid, once its mirror planes have folded p next to one half of one edge. That edge
 * runs along y, centred on +z, with a face on its +x side. `face` and `corner` are the sine and
 * cosine of the angles from +z to that face's centre and to the edge's end. */
SDF_INLINE float sdf_platonic(sdf_vec3 p, float radius, sdf_vec2 face, sdf_vec2 corner) {
    sdf_vec2 from_edge = sdf_v2(p.x, p.z - radius * corner.y);
    float above = sdf_dot2(from_edge, face), past_edge = sdf_cross2(face, from_edge);
    float to_edge =
        sdf_length3(sdf_v3(above, past_edge, sdf_greater(p.y - radius * corner.x, 0.0f)));
    return past_edge > 0.0f ? to_edge : above;
}

/* The corners lie towards (1, 1, 1), (1, -1, -1), (-1, 1, -1) and (-1, -1, 1). Exact. */
SDF_INLINE float sdf_tetrahedron(sdf_vec3 p, float radius) {
    sdf_vec3 q = sdf_sort3(sdf_abs3(p));
    float least = sdf_flip_sign(sdf_flip_sign(sdf_flip_sign(q.z, p.x), p.y), p.z);
    sdf_vec2 angle = sdf_v2(0.816496581f, 0.577350269f);
    return sdf_platonic(sdf_v3((q.y - least) * 0.707106781f, (q.y + least) * 0.707106781f, q.x),
                        radius, angle, angle);
}

/* The corners lie on the axes. Exact. */
SDF_INLINE float sdf_octahedron(sdf_vec3 p, float radius) {
    sdf_vec3 q = sdf_sort3(sdf_abs3(p));
    return sdf_platonic(sdf_v3(q.z, (q.x - q.y) * 0.707106781f, (q.x + q.y) * 0.707106781f), radius,
                        sdf_v2(0.577350269f, 0.816496581f), sdf_splat2(0.707106781f));
}

/* Folds space by the icosahedron's mirrors, into the cone between +z, a fivefold axis towards +x
 * and a threefold axis towards +y. */
SDF_INLINE sdf_vec3 sdf_fold_icosahedral(sdf_vec3 p) {
    SDF_UNROLL
    for (int i = 0; i < 3; i++)
        p = sdf_mirror(sdf_abs3(p), sdf_v3(-0.5f, -0.809016994f, 0.309016994f));
    return sdf_abs3(p);
}

/* Exact. */
SDF_INLINE float sdf_dodecahedron(sdf_vec3 p, float radius) {
    return sdf_platonic(sdf_fold_icosahedral(p), radius, sdf_v2(0.525731112f, 0.850650808f),
                        sdf_v2(0.356822090f, 0.934172359f));
}

/* Exact. */
SDF_INLINE float sdf_icosahedron(sdf_vec3 p, float radius) {
    sdf_vec3 q = sdf_fold_icosahedral(p);
    return sdf_platonic(sdf_v3(q.y, q.x, q.z), radius, sdf_v2(0.356822090f, 0.934172359f),
                        sdf_v2(0.525731112f, 0.850650808f));
}

#endif
