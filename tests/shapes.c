/* The catalog's shapes against their geometry. */
#include "geometry.h"

#define R hypot(x, z)
#define PHI 1.618033988749895
#define BALL(...) ((const double[4]){__VA_ARGS__})
#define CORNERS(...) ((const double[][2]){__VA_ARGS__})

static double to_arc(double x, double y, double radius, double half_angle) {
    double angle = fmin(atan2(fabs(x), y), half_angle);
    return hypot(fabs(x) - radius * sin(angle), y - radius * cos(angle));
}

/* Behind the twelve planes whose normals are the cyclic shifts of (0, +-a, +-b). */
static bool behind_twelve(double x, double y, double z, double a, double b, double inradius) {
    x = fabs(x), y = fabs(y), z = fabs(z);
    return fmax(fmax(a * y + b * z, a * z + b * x), a * x + b * y) < inradius * hypot(a, b);
}

static bool in_sponge(double x, double y, double z) {
    int cell[3] = {(int)((x + 0.8) / 1.6 * 27), (int)((y + 0.8) / 1.6 * 27),
                   (int)((z + 0.8) / 1.6 * 27)};
    for (int third = 1; third < 27; third *= 3)
        if ((cell[0] / third % 3 == 1) + (cell[1] / third % 3 == 1) + (cell[2] / third % 3 == 1) >
            1)
            return false;
    return in_block(x, y, z, 0.8, 0.8, 0.8);
}

static bool in_wall(double x, double y, double z) {
    double k = 2 * acos(-1) / 0.9;
    return fabs(sin(k * x) * cos(k * y) + sin(k * y) * cos(k * z) + sin(k * z) * cos(k * x)) <
           0.025 * k * sqrt(3);
}

/* clang-format off */
#define SOLIDS(X) \
    X(sphere, EXACT, norm(x, y, z) < 1) \
    X(box, EXACT, in_block(x, y, z, 0.9, 0.6, 0.7)) \
    X(rounded_box, EXACT, norm(past(x, 0.7), past(y, 0.4), past(z, 0.5)) < 0.2) \
    X(box_frame, EXACT_OUTSIDE, in_block(x, y, z, 0.9, 0.6, 0.7) && (fabs(x) > 0.76) + (fabs(y) > 0.46) + (fabs(z) > 0.56) > 1) \
    X(plane, EXACT, 0.8 * y + 0.6 * z < 0.1) \
    X(torus, EXACT, pow(x * x + y * y + z * z + 0.81 - 0.09, 2) < 4 * 0.81 * R * R) \
    X(capped_torus, EXACT, hypot(to_arc(x, z, 0.9, 2.2), y) < 0.25) \
    X(link, EXACT, hypot(fabs(y) < 0.4 ? fabs(x) - 0.5 : hypot(x, fabs(y) - 0.4) - 0.5, z) < 0.18) \
    X(capsule, EXACT, in_sweep(x, y, z, BALL(-0.6, -0.4, 0.1, 0.4), BALL(0.6, 0.4, -0.1, 0.4))) \
    X(cylinder, EXACT, R < 0.7 && fabs(y) < 0.8) \
    X(rounded_cylinder, EXACT, hypot(past(R, 0.7), past(y, 0.3)) < 0.2) \
    X(endless_cylinder, EXACT, R < 0.5) \
    X(cone, EXACT, y > -0.9 && R < 0.8 * (0.9 - y) / 1.8) \
    X(capped_cone, EXACT, fabs(y) < 0.7 && R < 0.65 - 0.25 * y / 0.7) \
    X(rounded_cone, EXACT, in_sweep(x, y, z, BALL(0, -0.5, 0, 0.6), BALL(0, 0.5, 0, 0.25))) \
    X(solid_angle, EXACT, norm(x, y, z) < 1.4 && atan2(R, y) < 0.7) \
    X(cut_sphere, EXACT, norm(x, y, z) < 1 && y < 0.4) \
    X(bowl, EXACT, to_arc(R, -y, 1, 1.5) < 0.08) \
    X(lens, EXACT, norm(x, y - 1, z) < 1.5 && norm(x, y + 1, z) < 1.5) \
    X(ellipsoid, BOUND, norm(x / 1.2, y / 0.55, z / 0.75) < 1) \
    X(triangular_prism, EXACT, fabs(y) < 0.6 && in_star(x, z, 3, 1, 0)) \
    X(hexagonal_prism, EXACT, fabs(y) < 0.5 && in_star(x, z, 6, 1, 0)) \
    X(prism, EXACT, fabs(y) < 0.5 && in_star(x, z, 5, 1, 0)) \
    X(rhombus, EXACT, fabs(y) < 0.25 && fabs(x) / 1.2 + fabs(z) / 0.7 < 1) \
    X(pyramid, EXACT, y > -0.7 && fmax(fabs(x), fabs(z)) < 0.8 * (0.7 - y) / 1.4) \
    X(tetrahedron, EXACT, fmax(fabs(x + y) - z, fabs(x - y) + z) < 1.2 / sqrt(3)) \
    X(octahedron, EXACT, fabs(x) + fabs(y) + fabs(z) < 1.2) \
    X(dodecahedron, EXACT, behind_twelve(y, x, z, 1, PHI, 1.2 * 0.7946544723)) \
    X(icosahedron, EXACT, behind_twelve(x, y, z, 1 / PHI, PHI, 1.2 * 0.7946544723) && fabs(x) + fabs(y) + fabs(z) < 1.2 * 0.7946544723 * sqrt(3)) \
    X(gyroid, BOUND, in_wall(x, y, z)) \
    X(menger_sponge, BOUND, in_sponge(x, y, z))

#define FLAT(condition) (fabs(z) < 0.15 && (condition))
#define OUTLINES(X) \
    X(circle, EXACT, FLAT(hypot(x, y) < 1)) \
    X(ring, EXACT, FLAT(hypot(x, y) < 1 && hypot(x, y) > 0.6)) \
    X(rectangle, EXACT, in_block(x, y, z, 1, 0.7, 0.15)) \
    X(rounded_rectangle, EXACT, FLAT(hypot(past(x, 0.7), past(y, 0.4)) < 0.3)) \
    X(stroke, EXACT, FLAT(in_sweep(x, y, 0, BALL(-0.7, -0.5, 0, 0.25), BALL(0.7, 0.5, 0, 0.25)))) \
    X(teardrop, EXACT, FLAT(in_sweep(x, y, 0, BALL(0, -0.55, 0, 0.6), BALL(0, 0.55, 0, 0.15)))) \
    X(ellipse, BOUND, FLAT(hypot(x / 1.1, y / 0.6) < 1)) \
    X(pie, EXACT, FLAT(hypot(x, y) < 1 && atan2(fabs(x), y) < 2.4)) \
    X(arc, EXACT, FLAT(to_arc(x, y, 0.85, 2.1) < 0.18)) \
    X(cut_circle, EXACT, FLAT(hypot(x, y) < 1 && y < 0.4)) \
    X(vesica, EXACT, FLAT(hypot(x - 0.75, y) < 1.3 && hypot(x + 0.75, y) < 1.3)) \
    X(plus, EXACT, in_block(x, y, z, 1, 0.3, 0.15) || in_block(x, y, z, 0.3, 1, 0.15)) \
    X(diamond, EXACT, FLAT(fabs(x) / 0.7 + fabs(y) / 1.1 < 1)) \
    X(trapezoid, EXACT, FLAT(in_outline(x, y, 4, CORNERS({-1, -0.7}, {1, -0.7}, {0.5, 0.7}, {-0.5, 0.7})))) \
    X(triangle2, EXACT, FLAT(in_outline(x, y, 3, CORNERS({-1, -0.7}, {1, -0.7}, {0.5, 0.9})))) \
    X(equilateral_triangle, EXACT, FLAT(in_star(x, y, 3, 1.1, 0))) \
    X(hexagon, EXACT, FLAT(in_star(x, y, 6, 1, 0))) \
    X(regular_polygon, EXACT, FLAT(in_star(x, y, 7, 1, 0))) \
    X(star, EXACT, FLAT(in_star(x, y, 5, 1.1, 0.5))) \
    X(polygon, EXACT, FLAT(x < 0.1 ? x > -1 && fabs(y) < 0.3 : fabs(y) < 0.8 * (1.1 - x)))
/* clang-format on */

SOLIDS(DEFINE_TRUTH)
OUTLINES(DEFINE_TRUTH)

TEST(solids_match_their_geometry) {
    const truth truths[] = {SOLIDS(LIST_TRUTH)};
    for (int i = 0; i < COUNT(truths); i++)
        check_geometry(find_entry(solids, truths[i].name), &truths[i]);
    CHECK(!solids[COUNT(truths) + 3]
               .name); /* the sheets and the Mandelbulb have tests of their own */
}

TEST(outlines_match_their_geometry) {
    const truth truths[] = {OUTLINES(LIST_TRUTH)};
    for (int i = 0; i < COUNT(truths); i++)
        check_geometry(find_entry(outlines, truths[i].name), &truths[i]);
    CHECK(!outlines[COUNT(truths)].name);
}

/* Deep inside a thin extrusion only the faces are near, so that test cannot see these. */
TEST(outlines_are_exact_deep_inside) {
    CHECK_NEAR(sdf_plus(sdf_v2(0, 0), 1, 0.3f), 0.3 * -sqrt(2), 1e-6);
    CHECK_NEAR(sdf_star(sdf_v2(0, 0), 5, 1.1f, 0.5f), -0.5, 1e-6);
    CHECK_NEAR(sdf_hexagon(sdf_v2(0, 0), 1), -sqrt(0.75), 1e-6);
    CHECK_NEAR(sdf_equilateral_triangle(sdf_v2(0, 0), 1), -0.5, 1e-6);
    CHECK_NEAR(sdf_pie(sdf_v2(0, 0.3f), 1, 2.4f), -0.3, 1e-6);
    CHECK_NEAR(sdf_arc(sdf_v2(0, 1), 1, 0.2f, SDF_PI), -0.2, 1e-6);
    CHECK_NEAR(sdf_teardrop(sdf_v2(0, -2), 0.1f, 1, 0.1f), 1.1, 1e-6);
}

static double brute_triangle(sdf_vec3 p, sdf_vec3 a, sdf_vec3 b, sdf_vec3 c) {
    enum { STEPS = 150 };
    float nearest = INFINITY;
    for (int i = 0; i <= STEPS; i++)
        for (int k = 0; i + k <= STEPS; k++)
            nearest = fminf(nearest, sdf_distance3(p, sdf_along(sdf_mix3(a, b, (float)i / STEPS),
                                                                sdf_sub3(c, a), (float)k / STEPS)));
    return (double)nearest;
}

TEST(sheets_are_as_far_as_their_nearest_point) {
    for (int i = 0; i < 100; i++) {
        sdf_vec3 p = random_point(1.5f), a = random_point(1), b = random_point(1),
                 d = random_point(1);
        sdf_vec3 c = i % 10 ? random_point(1) : b;
        CHECK_NEAR(sdf_triangle(p, a, b, c), brute_triangle(p, a, b, c) - 0.004, 0.0041);
        CHECK_NEAR(sdf_quad(p, a, b, c, d),
                   fmin(brute_triangle(p, a, b, c), brute_triangle(p, a, c, d)) - 0.004, 0.0041);
    }
}

TEST(the_mandelbulb_agrees_with_its_formula_in_angles) {
    for (int i = 0; i < 3000; i++) {
        sdf_vec3 p = random_point(1.1f);
        double x = (double)p.x, y = (double)p.y, z = (double)p.z, r = norm(x, y, z), growth = 1;
        for (int k = 0; k < 3 && r <= 16; k++) {
            double polar = 8 * acos(y / r), around = 8 * atan2(x, z);
            growth = 8 * pow(r, 7) * growth + 1;
            x = pow(r, 8) * sin(polar) * sin(around) + (double)p.x;
            y = pow(r, 8) * cos(polar) + (double)p.y;
            z = pow(r, 8) * sin(polar) * cos(around) + (double)p.z;
            r = norm(x, y, z);
        }
        CHECK_NEAR(sdf_mandelbulb(p, 3), 0.5 * r * log(r) / growth, 1e-4);
        CHECK(sdf_mandelbulb(sdf_scale3(random_direction(), random_in(1.21f, 3)), 8) > 0);
    }
}

static const entry *const DISTANCES[] = {solids, outlines, operators};

TEST(no_shape_or_operator_is_steeper_than_one) {
    for (int list = 0; list < COUNT(DISTANCES); list++) {
        for (const entry *e = DISTANCES[list]; e->name; e++) {
            during("%s", e->name);
            for (int i = 0; i < 20000 && strcmp(e->name, "mandelbulb") != 0; i++) {
                sdf_vec3 p = random_point(1.6f),
                         q = sdf_along(p, random_direction(), i % 2 ? 0.01f : 0.1f);
                CHECK(fabsf(e->at(p, 1) - e->at(q, 1)) <= sdf_distance3(p, q) + 3e-6f);
            }
        }
    }
}

TEST(centres_axes_and_zero_sizes_give_finite_distances) {
    const float places[] = {0, -0.0f, 1, -1, 0.5f, 100};
    for (int list = 0; list < COUNT(DISTANCES); list++) {
        for (const entry *e = DISTANCES[list]; e->name; e++) {
            for (int i = 0; i < 6 * 6 * 6 * 2; i++) {
                sdf_vec3 p = {places[i % 6], places[i / 6 % 6], places[i / 36 % 6]};
                during("%s of size %d at %g, %g, %g", e->name, i >= 216, (double)p.x, (double)p.y,
                       (double)p.z);
                CHECK(isfinite(e->at(p, i >= 216)));
            }
        }
    }
}

TEST(the_sign_of_a_nan_changes_no_distance) {
    for (int list = 0; list < COUNT(DISTANCES); list++) {
        for (const entry *e = DISTANCES[list]; e->name; e++) {
            for (int i = 0; i < 60; i++) {
                sdf_vec3 p = random_point(1.5f), q = p;
                *(i % 3 == 0 ? &p.x : i % 3 == 1 ? &p.y : &p.z) = SDF_NAN;
                *(i % 3 == 0 ? &q.x : i % 3 == 1 ? &q.y : &q.z) = -SDF_NAN;
                during("%s, along axis %d", e->name, i % 3);
                CHECK(same_bits(e->at(p, 1), e->at(q, 1)));
            }
        }
    }
}

static bool cpu_has(sdf_isa isa) {
#if defined(__x86_64__)
    if (isa == SDF_ISA_SSE4) return __builtin_cpu_supports("sse4.1");
#endif
    return isa == SDF_ISA_BASELINE ||
           (isa != SDF_ISA_SSE4 &&
            renderer_with((sdf_options){.threads = 1,
                                        .backend = isa == SDF_ISA_AVX2 ? SDF_BACKEND_AVX2
                                                                       : SDF_BACKEND_AVX512}));
}

TEST(every_instruction_set_gives_the_scalar_bits) {
    enum { POINTS = 8 * SDF_LANES };
    const entry *const lists[] = {solids, outlines, operators, noises};
    float x[POINTS], y[POINTS], z[POINTS], distance[POINTS], size = 0.9f;
    sdf_points points = {.count = POINTS, .p = {x, y, z}, .distance = distance};
    for (int i = 0; i < POINTS; i++)
        sdf_store3(points.p, i,
                   i < 27 ? sdf_floor3(random_point(1.5f)) : random_point(i % 8 ? 1.5f : 1e10f));
    for (sdf_isa isa = SDF_ISA_BASELINE; isa < SDF_ISA_COUNT && cpu_has(isa); isa++) {
        for (int list = 0; list < COUNT(lists); list++) {
            for (const entry *e = lists[list]; e->name; e++) {
                during("%s on instruction set %d", e->name, isa);
                e->field->distance.on[isa](&points, &size);
                for (int i = 0; i < POINTS; i++)
                    CHECK(same_bits(distance[i], e->at(sdf_load3(points.p, i), size)));
            }
        }
    }
}
