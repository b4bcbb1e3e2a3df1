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
    sdf_scene scene;
    OK(sdf_shader_scene(shader, 0, &scene, &error) &&
       sdf_export_shader(shader, &scene, &(sdf_export){.path = "built.glsl"}, &error));
    const sdf_vec3 *exported = shade(load("built.glsl", NULL), 2, SIDE, SIDE);
    OK(exported);
    CHECK(same_bytes(built, exported, sizeof *built * SIDE * SIDE));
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
