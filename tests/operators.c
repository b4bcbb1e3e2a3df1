/* The catalog's operators against their geometry. */
#include "geometry.h"

/* The catalog's operands: the distances to a slab and to a ball. */
static double slab(double x, double y, double z) {
    double depth = fmax(fmax(fabs(x) - 0.9, fabs(y + 0.35) - 0.35), fabs(z) - 0.9);
    return depth < 0 ? depth : norm(past(x, 0.9), past(y + 0.35, 0.35), past(z, 0.9));
}

#define A slab(x, y, z)
#define B (norm(x - 0.2, y - 0.1, z - 0.2) - 0.6)
#define REACH 0.25

/* What each union fills of the corner between two walls, a and b away. */
static bool hard(double a, double b) { return a < 0 || b < 0; }
static bool smooth(double a, double b) { return hard(a, b) || sqrt(a) + sqrt(b) < sqrt(REACH); }
static bool bevel(double a, double b) { return hard(a, b) || a + b < REACH; }
static bool fillet(double a, double b) {
    return hard(a, b) || (a < REACH && b < REACH && hypot(REACH - a, REACH - b) > REACH);
}
static bool steps(double a, double b) {
    return hard(a, b) || floor(3 * a / REACH) + floor(3 * b / REACH) < 3;
}

static bool in_bar(double x, double y, double z) {
    return norm(past(x, 0.45), past(y, 0.95), past(z, 0.2)) < 0.05;
}
static bool in_peg(double x, double y, double z) {
    return hypot(past(hypot(x, z), 0.13), past(y, 0.2)) < 0.05;
}

/* Within `radius` of an octahedron, whose nearest point lowers all three coordinates alike. */
static bool near_octahedron(double x, double y, double z, double size, double radius) {
    double low = 0, high = 2;
    for (int i = 0; i < 40; i++)
        *(past(x, (low + high) / 2) + past(y, (low + high) / 2) + past(z, (low + high) / 2) > size
              ? &low
              : &high) = (low + high) / 2;
    return norm(fmin(fabs(x), low), fmin(fabs(y), low), fmin(fabs(z), low)) < radius;
}

/* The bar turned by 0.6 about (0.6, 0, 0.8): in a frame with that axis, a plain turn. */
static bool in_turned_bar(double x, double y, double z) {
    double along = 0.6 * x + 0.8 * z, u = 0.8 * x - 0.6 * z, back = u * cos(0.6) + y * sin(0.6);
    return in_bar(0.6 * along + 0.8 * back, y * cos(0.6) - u * sin(0.6), 0.8 * along - 0.6 * back);
}

static bool in_pegs(double x, double y, double z, double period, int first, int last_x, int last_z,
                    double lean) {
    for (int i = first; i <= last_x; i++) {
        for (int k = first; k <= last_z; k++) {
            double u = x - i * period, angle = i % 2 ? -lean : lean;
            if (in_peg(u * cos(angle) + y * sin(angle), y * cos(angle) - u * sin(angle),
                       z - k * period))
                return true;
        }
    }
    return false;
}

static bool in_ring_of_pegs(double x, double y, double z) {
    for (int i = 0; i < 9; i++)
        if (in_peg(x - 0.9 * cos(i * acos(-1) / 4.5), y, z - 0.9 * sin(i * acos(-1) / 4.5)))
            return true;
    return false;
}

/* clang-format off */
#define OPERATORS(X) \
    X(union, EXACT_OUTSIDE, hard(A, B)) \
    X(smooth_union, BOUND, smooth(A, B)) \
    X(chamfer_union, BOUND, bevel(A, B)) \
    X(round_union, BOUND, fillet(A, B)) \
    X(stepped_union, BOUND, steps(A, B)) \
    X(intersect, EXACT_INSIDE, !hard(-A, -B)) \
    X(smooth_intersect, BOUND, !smooth(-A, -B)) \
    X(chamfer_intersect, BOUND, !bevel(-A, -B)) \
    X(round_intersect, BOUND, !fillet(-A, -B)) \
    X(stepped_intersect, BOUND, !steps(-A, -B)) \
    X(subtract, EXACT_INSIDE, !hard(-A, B)) \
    X(smooth_subtract, BOUND, !smooth(-A, B)) \
    X(chamfer_subtract, BOUND, !bevel(-A, B)) \
    X(round_subtract, BOUND, !fillet(-A, B)) \
    X(stepped_subtract, BOUND, !steps(-A, B)) \
    X(groove, BOUND, A < (fabs(B) < 0.08 ? -0.15 : 0)) \
    X(tongue, BOUND, A < (fabs(B) < 0.08 ? 0.15 : 0)) \
    X(engrave, BOUND, A < fmin(fabs(B) - 0.12, 0)) \
    X(shell, BOUND, y < 0.3 && near_octahedron(x, y, z, 1.1, 0.05) && fabs(x) + fabs(y) + fabs(z) > 1.1 - 0.05 * sqrt(3)) \
    X(rounded, EXACT_OUTSIDE, near_octahedron(x, y, z, 0.8, 0.3)) \
    X(elongate, EXACT_OUTSIDE, hypot(hypot(past(x, 0.45), z) - 0.55, past(y, 0.2)) < 0.15) \
    X(displace, BOUND, norm(x, y, z) < 1 + 0.08 * sin(8 * x) * sin(8 * y) * sin(8 * z)) \
    X(twist, BOUND, in_bar(x * cos(1.2 * y) - z * sin(1.2 * y), y, z * cos(1.2 * y) + x * sin(1.2 * y))) \
    X(bend, BOUND, norm(past(x * cos(0.6 * x) + y * sin(0.6 * x), 0.95), past(y * cos(0.6 * x) - x * sin(0.6 * x), 0.1), past(z, 0.35)) < 0.05) \
    X(move, EXACT, in_bar(x - 0.3, y, z)) \
    X(rotate, EXACT, in_turned_bar(x, y, z)) \
    X(scale, EXACT, in_bar(x / 0.6, y / 0.6, z / 0.6)) \
    X(mirror, EXACT, in_sweep(fabs(x), y, z, (const double[]){0.3, -0.5, 0, 0.22}, (const double[]){0.9, 0.5, 0, 0.22})) \
    X(extrude, EXACT, fabs(y) < 0.5 && in_star(x, z, 6, 1, 0.6)) \
    X(revolve, EXACT, in_block(hypot(x, z) - 0.8, y, 0, 0.35, 0.1, 1) || in_block(hypot(x, z) - 0.8, y, 0, 0.1, 0.35, 1)) \
    X(repeat, BOUND, in_block(x, y, z, 1, 0.4, 1) && in_pegs(x, y, z, 0.5, -2, 2, 2, 0)) \
    X(repeat_limited, EXACT, in_pegs(x, y, z, 0.6, -1, 1, 0, 0)) \
    X(repeat_mirrored, BOUND, in_pegs(x, y, z, 0.67, -1, 1, 1, 0.5)) \
    X(repeat_polar, EXACT, in_ring_of_pegs(x, y, z))
/* clang-format on */

OPERATORS(DEFINE_TRUTH)

TEST(operators_match_their_geometry) {
    const truth truths[] = {OPERATORS(LIST_TRUTH)};
    for (int i = 0; i < COUNT(truths); i++)
        check_geometry(find_entry(operators, truths[i].name), &truths[i]);
    CHECK(!operators[COUNT(truths)].name);
}

TEST(a_seam_is_exactly_the_winner_beyond_its_reach) {
    for (int i = 0; i < 10000; i++) {
        float reach = i % 4 ? random_in(0, 1) : 0, a = random_in(-2, 2),
              b = i % 5 ? a + reach + random_in(1e-5f, 3) : INFINITY;
        CHECK(sdf_smooth_union(a, b, reach) == a && sdf_chamfer_union(b, a, reach) == a);
        CHECK(sdf_round_union(a, b, reach) == a && sdf_stepped_union(b, a, reach, 3) == a);
    }
}

TEST(rotations_turn_the_shape_anticlockwise) {
    sdf_vec3 x = {1, 0, 0}, y = {0, 1, 0}, z = {0, 0, 1};
    CHECK_NEAR3(sdf_rotate_z(y, SDF_PI / 2), x, 1e-6); /* what lay at x is now found at y */
    CHECK_NEAR3(sdf_rotate_x(z, SDF_PI / 2), y, 1e-6);
    CHECK_NEAR3(sdf_rotate_y(x, SDF_PI / 2), z, 1e-6);
}

TEST(repetitions_tell_the_cell) {
    CHECK_NEAR3(sdf_repeat(sdf_v3(4.2f, -2.9f, 7), sdf_v3(2, 1, 0)).index, sdf_v3(2, -3, 0), 0);
    CHECK_NEAR3(
        sdf_repeat_limited(sdf_v3(9, -9, 0), sdf_splat3(1), sdf_splat3(-1), sdf_splat3(2)).index,
        sdf_v3(2, -1, 0), 0);
    CHECK_NEAR3(sdf_repeat_mirrored(sdf_v3(1.25f, 2.25f, -0.75f), sdf_splat3(1)).p,
                sdf_v3(-0.25f, 0.25f, -0.25f), 0);
    for (int i = 0; i < 6; i++)
        CHECK(sdf_repeat_polar(sdf_rotate_y(sdf_v3(1, 0, 0), (float)-i * SDF_TAU / 6), 6).index.x ==
              (float)i);
}

TEST(materials_blend_across_a_seam) {
    sdf_material red = sdf_with_id(sdf_plastic(sdf_v3(1, 0, 0), 1), 1),
                 blue = sdf_with_id(sdf_metal(sdf_v3(0, 0, 1), 0), 2);
    sdf_sample middle = sdf_melt(sdf_paint(0.1f, red), sdf_paint(0.1f, blue), 0.2f);
    CHECK_NEAR3(middle.material.color, sdf_v3(0.5f, 0, 0.5f), 0);
    CHECK(middle.material.metal == 0.5f && middle.material.roughness == 0.5f &&
          middle.distance < 0.1f);
    sdf_sample on_red = sdf_paint(0, red), deep_blue = sdf_paint(-1, blue),
               on_blue = sdf_paint(0, blue), deep_red = sdf_paint(-1, red);
    CHECK(sdf_nearer(on_red, deep_blue).material.id == 2 &&
          sdf_melt(deep_red, on_blue, 0.2f).material.id == 1);
    CHECK(sdf_blend_intersect(on_red, deep_blue, 0, 0.2f).material.id == 1);
    CHECK(sdf_blend_subtract(deep_red, on_blue, 0, 0.2f).material.id == 2 &&
          sdf_blend_subtract(on_red, sdf_paint(1, blue), 0, 0.2f).material.id == 1);
}
