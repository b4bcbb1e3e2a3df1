#include "catalog.h"

/* clang-format off */
#define SOLIDS(X) \
    X(sphere, sdf_sphere(p, s)) \
    X(box, sdf_box(p, V3(0.9f, 0.6f, 0.7f))) \
    X(rounded_box, sdf_rounded_box(p, V3(0.9f, 0.6f, 0.7f), 0.2f * s)) \
    X(box_frame, sdf_box_frame(p, V3(0.9f, 0.6f, 0.7f), 0.07f * s)) \
    X(plane, sdf_plane(p, sdf_v3(0.0f, 0.8f, 0.6f), 0.1f * s)) \
    X(torus, sdf_torus(p, 0.9f * s, 0.3f * s)) \
    X(capped_torus, sdf_capped_torus(p, 0.9f * s, 0.25f * s, 2.2f * s)) \
    X(link, sdf_link(p, 0.4f * s, 0.5f * s, 0.18f * s)) \
    X(capsule, sdf_capsule(p, V3(-0.6f, -0.4f, 0.1f), V3(0.6f, 0.4f, -0.1f), 0.4f * s)) \
    X(cylinder, sdf_cylinder(p, 0.7f * s, 0.8f * s)) \
    X(rounded_cylinder, sdf_rounded_cylinder(p, 0.9f * s, 0.5f * s, 0.2f * s)) \
    X(endless_cylinder, sdf_endless_cylinder(p, 0.5f * s)) \
    X(cone, sdf_cone(p, 0.8f * s, 0.9f * s)) \
    X(capped_cone, sdf_capped_cone(p, 0.9f * s, 0.4f * s, 0.7f * s)) \
    X(rounded_cone, sdf_rounded_cone(p, 0.6f * s, 0.25f * s, 0.5f * s)) \
    X(solid_angle, sdf_solid_angle(p, 1.4f * s, 0.7f * s)) \
    X(cut_sphere, sdf_cut_sphere(p, s, 0.4f * s)) \
    X(bowl, sdf_bowl(p, s, 0.08f * s, 1.5f * s)) \
    X(lens, sdf_lens(p, 1.5f * s, s)) \
    X(ellipsoid, sdf_ellipsoid(p, V3(1.2f, 0.55f, 0.75f))) \
    X(triangular_prism, sdf_triangular_prism(p, s, 0.6f * s)) \
    X(hexagonal_prism, sdf_hexagonal_prism(p, s, 0.5f * s)) \
    X(prism, sdf_prism(p, 5, s, 0.5f * s)) \
    X(rhombus, sdf_rhombus(p, V3(1.2f, 0.25f, 0.7f))) \
    X(pyramid, sdf_pyramid(p, 0.8f * s, 0.7f * s)) \
    X(tetrahedron, sdf_tetrahedron(p, 1.2f * s)) \
    X(octahedron, sdf_octahedron(p, 1.2f * s)) \
    X(dodecahedron, sdf_dodecahedron(p, 1.2f * s)) \
    X(icosahedron, sdf_icosahedron(p, 1.2f * s)) \
    X(triangle, sdf_triangle(p, V3(-1, -0.6f, 0.3f), V3(1, -0.6f, 0), V3(0.1f, 0.9f, -0.4f))) \
    X(quad, sdf_quad(p, V3(-1, -0.6f, 0.4f), V3(1, -0.6f, 0.4f), V3(0.7f, 0.6f, -0.4f), V3(-0.5f, 0.6f, -0.4f))) \
    X(gyroid, sdf_gyroid(p, 0.9f * s, 0.025f * s)) \
    X(menger_sponge, sdf_menger_sponge(p, 0.8f * s, 3)) \
    X(mandelbulb, sdf_scaled(sdf_mandelbulb(sdf_scale(p, s), 6), s))

#define XY sdf_v2(p.x, p.y)
#define FLAT(distance) sdf_extrude(distance, p.z, 0.15f * s)

#define OUTLINES(X) \
    X(circle, FLAT(sdf_circle(XY, s))) \
    X(ring, FLAT(sdf_ring(XY, 0.8f * s, 0.2f * s))) \
    X(rectangle, FLAT(sdf_rectangle(XY, V2(1, 0.7f)))) \
    X(rounded_rectangle, FLAT(sdf_rounded_rectangle(XY, V2(1, 0.7f), 0.3f * s))) \
    X(stroke, FLAT(sdf_stroke(XY, V2(-0.7f, -0.5f), V2(0.7f, 0.5f), 0.25f * s))) \
    X(teardrop, FLAT(sdf_teardrop(XY, 0.6f * s, 0.15f * s, 0.55f * s))) \
    X(ellipse, FLAT(sdf_ellipse(XY, V2(1.1f, 0.6f)))) \
    X(pie, FLAT(sdf_pie(XY, s, 2.4f * s))) \
    X(arc, FLAT(sdf_arc(XY, 0.85f * s, 0.18f * s, 2.1f * s))) \
    X(cut_circle, FLAT(sdf_cut_circle(XY, s, 0.4f * s))) \
    X(vesica, FLAT(sdf_vesica(XY, 1.3f * s, 0.75f * s))) \
    X(plus, FLAT(sdf_plus(XY, s, 0.3f * s))) \
    X(diamond, FLAT(sdf_diamond(XY, V2(0.7f, 1.1f)))) \
    X(trapezoid, FLAT(sdf_trapezoid(XY, s, 0.5f * s, 0.7f * s))) \
    X(triangle2, FLAT(sdf_triangle2(XY, V2(-1, -0.7f), V2(1, -0.7f), V2(0.5f, 0.9f)))) \
    X(equilateral_triangle, FLAT(sdf_equilateral_triangle(XY, 1.1f * s))) \
    X(hexagon, FLAT(sdf_hexagon(XY, s))) \
    X(regular_polygon, FLAT(sdf_regular_polygon(XY, 7, s))) \
    X(star, FLAT(sdf_star(XY, 5, 1.1f * s, 0.5f * s))) \
    X(polygon, FLAT(arrow(XY, s)))
/* clang-format on */

SDF_INLINE float arrow(sdf_vec2 p, float s) {
    const sdf_vec2 corners[] = {V2(-1, -0.3f),  V2(0.1f, -0.3f), V2(0.1f, -0.8f), V2(1.1f, 0),
                                V2(0.1f, 0.8f), V2(0.1f, 0.3f),  V2(-1, 0.3f)};
    return sdf_polygon(p, corners, 7);
}

SOLIDS(DEFINE_ENTRY)
OUTLINES(DEFINE_ENTRY)

const entry solids[] = {SOLIDS(LIST_ENTRY){0}};
const entry outlines[] = {OUTLINES(LIST_ENTRY){0}};
