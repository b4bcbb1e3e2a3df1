#include "catalog.h"

/* A slab, and a ball that stands in it. */
#define A sdf_box(sdf_move(p, V3(0, -0.35f, 0)), V3(0.9f, 0.35f, 0.9f))
#define B sdf_sphere(sdf_move(p, V3(0.2f, 0.1f, 0.2f)), 0.6f * s)
#define REACH (0.25f * s)

SDF_INLINE float bar(sdf_vec3 p, float s) {
    return sdf_rounded_box(p, V3(0.5f, 1, 0.25f), 0.05f * s);
}
SDF_INLINE float beam(sdf_vec3 p, float s) {
    return sdf_rounded_box(p, V3(1, 0.15f, 0.4f), 0.05f * s);
}
SDF_INLINE float peg(sdf_vec3 p, float s) {
    return sdf_rounded_cylinder(p, 0.18f * s, 0.25f * s, 0.05f * s);
}
SDF_INLINE float wedge(sdf_vec3 p, float s) {
    return sdf_capsule(p, V3(0.3f, -0.5f, 0), V3(0.9f, 0.5f, 0), 0.22f * s);
}
SDF_INLINE float within(sdf_vec3 p, float distance, float s) {
    return sdf_intersect(distance, sdf_box(p, V3(1, 0.4f, 1)));
}

SDF_INLINE float ripples(sdf_vec3 p, float s) {
    float height = 0.08f * s * sdf_sin(8 * p.x) * sdf_sin(8 * p.y) * sdf_sin(8 * p.z);
    return sdf_displace(sdf_sphere(p, s), height, 0.64f * s);
}

/* clang-format off */
#define OPERATORS(X) \
    X(union, sdf_union(A, B)) \
    X(smooth_union, sdf_smooth_union(A, B, REACH)) \
    X(chamfer_union, sdf_chamfer_union(A, B, REACH)) \
    X(round_union, sdf_round_union(A, B, REACH)) \
    X(stepped_union, sdf_stepped_union(A, B, REACH, 2)) \
    X(groove, sdf_groove(A, B, 0.15f * s, 0.08f * s)) \
    X(intersect, sdf_intersect(A, B)) \
    X(smooth_intersect, sdf_smooth_intersect(A, B, REACH)) \
    X(chamfer_intersect, sdf_chamfer_intersect(A, B, REACH)) \
    X(round_intersect, sdf_round_intersect(A, B, REACH)) \
    X(stepped_intersect, sdf_stepped_intersect(A, B, REACH, 2)) \
    X(tongue, sdf_tongue(A, B, 0.15f * s, 0.08f * s)) \
    X(subtract, sdf_subtract(A, B)) \
    X(smooth_subtract, sdf_smooth_subtract(A, B, REACH)) \
    X(chamfer_subtract, sdf_chamfer_subtract(A, B, REACH)) \
    X(round_subtract, sdf_round_subtract(A, B, REACH)) \
    X(stepped_subtract, sdf_stepped_subtract(A, B, REACH, 2)) \
    X(engrave, sdf_engrave(A, B, 0.12f * s)) \
    X(shell, sdf_intersect(sdf_shell(sdf_octahedron(p, 1.1f * s), 0.05f * s), p.y - 0.3f * s)) \
    X(rounded, sdf_rounded(sdf_octahedron(p, 0.8f * s), 0.3f * s)) \
    X(elongate, sdf_torus(sdf_elongate(p, V3(0.45f, 0.2f, 0)), 0.55f * s, 0.15f * s)) \
    X(displace, ripples(p, s)) \
    X(twist, bar(sdf_twist(p, 1.2f * s), s) / sdf_twist_slope(1.2f * s, 2.5f)) \
    X(bend, beam(sdf_bend(p, 0.6f * s), s) / sdf_bend_slope(0.6f * s, 2.5f)) \
    X(move, bar(sdf_move(p, V3(0.3f, 0, 0)), s)) \
    X(rotate, bar(sdf_rotate(p, sdf_v3(0.6f, 0, 0.8f), 0.6f * s), s)) \
    X(scale, sdf_scaled(bar(sdf_scale(p, 0.6f * s), 1), 0.6f * s)) \
    X(mirror, wedge(sdf_mirror(p, sdf_v3(1, 0, 0)), s)) \
    X(extrude, sdf_extrude(sdf_star(sdf_v2(p.x, p.z), 6, s, 0.6f * s), p.y, 0.5f * s)) \
    X(revolve, sdf_plus(sdf_revolve(p, 0.8f * s), 0.35f * s, 0.1f * s)) \
    X(repeat, within(p, peg(sdf_repeat(p, V3(0.5f, 0, 0.5f)).p, s), s)) \
    X(repeat_limited, peg(sdf_repeat_limited(p, V3(0.6f, 0, 0.6f), sdf_v3(-1, 0, -1), sdf_v3(1, 0, 0)).p, s)) \
    X(repeat_mirrored, within(p, peg(sdf_rotate_z(sdf_repeat_mirrored(p, V3(0.67f, 0, 0.67f)).p, 0.5f), s), s)) \
    X(repeat_polar, peg(sdf_move(sdf_repeat_polar(p, 9).p, V3(0.9f, 0, 0)), s))
/* clang-format on */

OPERATORS(DEFINE_ENTRY)

const entry operators[] = {OPERATORS(LIST_ENTRY){0}};
