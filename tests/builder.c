/* The builder. */
#include "fixtures.h"
#include "shading.h"

enum { SIDE = 12 };

TEST(a_deep_chain_equals_the_same_calls_in_c_and_follows_its_parameters) {
    enum { SHAPES = 100000 };
    sdf_renderer *renderer = any_renderer();
    sdf_vec3 *centers = scratch(SHAPES, sizeof *centers), point = random_point(1);
    sdf_builder *b = sdf_create_builder(NULL, &error);
    sdf_node all = sdf_number(b, 1e9f), radius = sdf_parameter(b, "radius", (float[]){0.01f}, 1);
    for (int i = 0; i < SHAPES; i++) {
        sdf_vec3 c = centers[i] = random_point(2);
        sdf_node ball = SDF_APPLY(
            b, "sdf_sphere", SDF_APPLY(b, "-", sdf_point(b), sdf_vector(b, c.x, c.y, c.z)), radius);
        all = SDF_APPLY(b, "sdf_smooth_union", all, ball, sdf_number(b, 0.02f));
    }
    sdf_shader *shader = sdf_build(b, all, NULL, &error);
    sdf_destroy_builder(b);
    sdf_scene scene;
    OK(shader && sdf_shader_scene(shader, 0, &scene, &error));
    for (int round = 1; round <= 2; round++) {
        float got, want = 1e9f;
        for (int i = 0; i < SHAPES; i++)
            want = sdf_smooth_union(
                want, sdf_sphere(sdf_sub3(point, centers[i]), 0.01f * (float)round), 0.02f);
        OK(sdf_query_distances(renderer, &scene, &point, 1, &got, &error));
        CHECK(same_bits(got, want));
        OK(sdf_set_uniform(shader, "radius", (double[]){0.02}, 1, &error));
    }
    REFUSED(sdf_set_uniform(shader, "radius", (double[]){1, 2}, 2, &error), SDF_INVALID,
            "takes 1 number");
    sdf_free_shader(shader);
}

/* A random tree of joins, as nodes and at one point. Groups move, and some shapes have a parameter.
 */
static sdf_node grow_both(sdf_builder *b, sdf_node p, sdf_vec3 point, int count, sdf_node scale,
                          float *value) {
    sdf_vec3 at = random_point(0.5f);
    if (count == 1 || !random_below(6)) {
        p = SDF_APPLY(b, "-", p, sdf_vector(b, at.x, at.y, at.z));
        point = sdf_sub3(point, at);
    }
    float size = random_in(0.05f, 0.2f), first, second;
    int kind = random_below(3),
        split = count > 1 && random_below(2) ? 1 + random_below(count - 1) : 1;
    sdf_node number = sdf_number(b, size);
    if (count == 1) {
        *value = kind == 0   ? sdf_sphere(point, 0.25f)
                 : kind == 1 ? sdf_torus(point, size, size * 0.25f)
                             : point.x * point.y + size;
        return kind == 0 ? SDF_APPLY(b, "sdf_sphere", p, scale)
               : kind == 1
                   ? SDF_APPLY(b, "sdf_torus", p, number, SDF_APPLY(b, "*", number, scale))
                   : SDF_APPLY(b, "+",
                               SDF_APPLY(b, "*", SDF_APPLY(b, ".x", p), SDF_APPLY(b, ".y", p)),
                               number);
    }
    sdf_node x = grow_both(b, p, point, count - split, scale, &first),
             y = grow_both(b, p, point, split, scale, &second);
    if (count < 30 && count / 6 % 2) {
        *value = sdf_union(first, second);
        return SDF_APPLY(b, "sdf_union", x, y);
    }
    *value = kind == 0   ? sdf_smooth_union(first, second, 90 * size)
             : kind == 1 ? sdf_smooth_union(second, first, 50)
                         : sdf_smooth_subtract(first, second, 40);
    return kind == 0   ? SDF_APPLY(b, "sdf_smooth_union", x, y, sdf_number(b, 90 * size))
           : kind == 1 ? SDF_APPLY(b, "sdf_smooth_union", y, x, sdf_number(b, 50))
                       : SDF_APPLY(b, "sdf_smooth_subtract", x, y, sdf_number(b, 40));
}

TEST(a_tree_of_any_shape_equals_the_same_calls_in_c) {
    sdf_renderer *renderer = any_renderer();
    for (int round = 0, rounds = random_rounds(12); round < rounds; round++) {
        during("round %d", round);
        sdf_builder *b = sdf_create_builder(NULL, &error);
        sdf_vec3 point = random_point(1);
        float got, want;
        sdf_node scale = sdf_parameter(b, "scale", (float[]){1}, 1), p = sdf_point(b);
        sdf_node root = grow_both(b, p, point, 10 + random_below(300), scale, &want);
        sdf_shader *shader = sdf_build(b, root, NULL, &error);
        sdf_destroy_builder(b);
        sdf_scene scene;
        OK(shader && sdf_set_uniform(shader, "scale", (double[]){0.25}, 1, &error) &&
           sdf_shader_scene(shader, 0, &scene, &error) &&
           sdf_query_distances(renderer, &scene, &point, 1, &got, &error));
        sdf_free_shader(shader);
        CHECK(same_bits(got, want));
    }
}

TEST(a_built_scene_draws_what_its_source_does) {
    sdf_builder *b = sdf_create_builder(NULL, &error);
    sdf_node q = SDF_APPLY(b, "abs", sdf_point(b));
    sdf_node ring = SDF_APPLY(b, "sdf_torus", q, sdf_parameter(b, "ring", (float[]){1}, 1),
                              sdf_number(b, 0.3f));
    sdf_shader *shader = sdf_build(
        b, SDF_APPLY(b, "max", ring, SDF_APPLY(b, "-", SDF_APPLY(b, ".y", q), sdf_number(b, 0.2f))),
        NULL, &error);
    const sdf_vec3 *built = shade(shader, 2, SIDE, SIDE);
    OK(built);
    built = memcpy(scratch((size_t)SIDE * SIDE, sizeof *built), built, sizeof *built * SIDE * SIDE);
    CHECK(same_bytes(
        built,
        shade_everywhere(
            "a.glsl",
            "float map(vec3 p) { p = abs(p); return max(sdf_torus(p, 1., .3), p.y - .2); }", NULL,
            SIDE, SIDE),
        sizeof *built * SIDE * SIDE));
    check_read_back(shader, built, SIDE, SIDE);
    sdf_free_shader(shader);
    sdf_destroy_builder(b);
}

static sdf_node misuse(sdf_builder *b, int how, sdf_node foreign) {
    switch (how) {
    case 0: return SDF_APPLY(b, "length", foreign);
    case 1: return SDF_APPLY(b, "sdf_sphere", sdf_point(b), sdf_number(b, NAN));
    case 2: return SDF_APPLY(b, "sdf_sphere", sdf_point(b), sdf_point(b));
    case 3: return SDF_APPLY(b, "sdf_teapot", sdf_point(b));
    case 4: return SDF_APPLY(b, "1); (", sdf_point(b));
    case 5: return sdf_point(b);
    case 6: return sdf_parameter(b, "a", (float[]){1}, 1), sdf_parameter(b, "a", (float[]){1}, 1);
    default:
        while (sdf_time(b)) {
        }
        return 0;
    }
}

TEST(misuse_of_the_builder_names_the_call) {
    static const char *const WORDS[] = {"sdf_apply: a node is not",
                                        "sdf_number: a number is nan",
                                        "no overload of 'sdf_sphere' takes (vec3, vec3)",
                                        "no function 'sdf_teapot'",
                                        "sdf_apply: '1); (' is no function",
                                        "sdf_build: the root must be",
                                        "sdf_parameter: 'a' is a parameter already",
                                        "sdf_time: there are more than the limit"};
    sdf_node stale = 0;
    for (int i = 0; i < COUNT(WORDS); i++) {
        sdf_builder *b = sdf_create_builder(NULL, &error);
        if (!stale) {
            stale = sdf_point(b);
            sdf_destroy_builder(b);
            b = sdf_create_builder(NULL, &error);
            sdf_point(b);
        }
        REFUSED(sdf_build(b, misuse(b, i, stale), NULL, &error), SDF_INVALID, WORDS[i]);
        sdf_destroy_builder(b);
    }
}
