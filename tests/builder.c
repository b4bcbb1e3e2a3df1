/* The builder, and pruning. */
#include "fixtures.h"
#include "shading.h"

static sdf_node number_in(sdf_builder *b, float low, float high) {
    return sdf_number(b, random_in(low, high));
}

static sdf_node random_place(sdf_builder *b, sdf_node p, int style) {
    sdf_vec3 at = random_point(2);
    p = SDF_APPLY(b, "-", p, sdf_vector(b, at.x, at.y, at.z));
    if (style == 1)
        return SDF_APPLY(b, "sdf_rotate_y", p, SDF_APPLY(b, "*", sdf_time(b), number_in(b, -3, 3)));
    return style == 2 ? SDF_APPLY(b, "sdf_twist", p, number_in(b, -1, 1)) : p;
}

static sdf_node random_shape(sdf_builder *b, sdf_node p, int kind) {
    sdf_node size = number_in(b, 0.05f, 0.3f);
    switch (kind) {
    case 0: return SDF_APPLY(b, "sdf_sphere", p, size);
    case 1: return SDF_APPLY(b, "sdf_box", p, SDF_APPLY(b, "vec3", size));
    case 2: return SDF_APPLY(b, "sdf_torus", p, size, sdf_number(b, 0.04f));
    case 3: return SDF_APPLY(b, "sdf_cone", p, size, size);
    case 4:
        return SDF_APPLY(b, "sdf_ellipsoid", p, SDF_APPLY(b, "*", size, sdf_vector(b, 1, 2, 1)));
    case 5: return SDF_APPLY(b, "sdf_octahedron", p, size);
    case 6:
        return SDF_APPLY(b, "sdf_extrude",
                         SDF_APPLY(b, "sdf_star", SDF_APPLY(b, ".xy", p), sdf_integer(b, 5), size,
                                   sdf_number(b, 0.04f)),
                         SDF_APPLY(b, ".z", p), size);
    case 7:
        return SDF_APPLY(b, "+", SDF_APPLY(b, "length", p),
                         SDF_APPLY(b, "sqrt", SDF_APPLY(b, ".x", p))); /* NaN in half of space */
    default:
        return SDF_APPLY(b, "+", random_shape(b, p, 0),
                         SDF_APPLY(b, "*", size, SDF_APPLY(b, "sdf_perlin", p)));
    }
}

static sdf_node random_chain(sdf_builder *b, bool painted) {
    static const char *const JOINS[] = {"sdf_union",         "sdf_subtract",
                                        "sdf_smooth_union",  "sdf_smooth_subtract",
                                        "sdf_chamfer_union", "sdf_round_union"};
    int kinds[] = {random_below(9), random_below(7)},
        joins[] = {2 * random_below(3), random_below(COUNT(JOINS))}, style = random_below(3);
    sdf_node p = random_place(b, sdf_point(b), random_below(3)), all = 0;
    for (int i = 0; i < 80; i++) {
        sdf_node shape = random_shape(b, random_place(b, p, style), kinds[random_below(2)]),
                 reach = number_in(b, 0, 0.2f);
        int join = joins[!random_below(4)];
        if (painted)
            shape = SDF_APPLY(
                b, "sdf_paint", shape,
                SDF_APPLY(b, "sdf_plastic", SDF_APPLY(b, "vec3", number_in(b, 0, 1)), reach));
        if (!all)
            all = shape;
        else if (painted)
            all = join ? SDF_APPLY(b, "sdf_melt", all, shape, reach)
                       : SDF_APPLY(b, "sdf_nearer", shape, all);
        else
            all = join < 2 ? SDF_APPLY(b, JOINS[join], all, shape)
                           : SDF_APPLY(b, JOINS[join], all, shape, reach);
    }
    return all;
}

enum { POINTS = 4096, SIDE = 12 };

/* Clusters of every size, so that regions grow on many levels. */
static void scatter(sdf_vec3 *points) {
    for (int i = 0; i < POINTS; i += 1024) {
        sdf_vec3 center = random_point(2);
        for (int k = 0; k < 1024; k++)
            points[i + k] =
                sdf_add3(center, random_point(i ? 30.0f / (float)i * (float)(4 << k % 4) : 6));
    }
    points[5] = sdf_v3(1e9f, 0, 0);
    points[6] = sdf_splat3(0);
}

TEST(pruning_keeps_every_bit_of_random_scenes) {
    sdf_renderer *renderer = any_renderer();
    sdf_vec3 *points = scratch(POINTS, sizeof *points),
             *colors[2] = {scratch((size_t)SIDE * SIDE, sizeof(sdf_vec3)),
                           scratch((size_t)SIDE * SIDE, sizeof(sdf_vec3))};
    float *distances[2] = {scratch(POINTS, sizeof(float)), scratch(POINTS, sizeof(float))};
    for (int round = 0, rounds = random_rounds(12); round < rounds; round++) {
        during("round %d", round);
        sdf_builder *b = sdf_create_builder(NULL, &error);
        sdf_node root = random_chain(b, round % 3 == 1);
        if (round % 3 == 2)
            root = SDF_APPLY(b, "sdf_smooth_union", SDF_APPLY(b, "abs", root),
                             random_chain(b, false), sdf_number(b, 0.1f));
        scatter(points);
        for (int pruned = 0; pruned < 2; pruned++) {
            sdf_shader_options options = sdf_default_shader_options();
            if (!choose_executor(pruned && round < EXECUTORS - 1 ? 1 + round : EXECUTORS - 1,
                                 &options))
                options.backend = SDF_BACKEND_WIDEST;
            options.unpruned = !pruned;
            sdf_shader *shader = sdf_build(b, root, &options, &error);
            sdf_scene scene;
            OK(shader && sdf_shader_scene(shader, 0.7f, &scene, &error));
            for (int i = 0; i < 1 + 3 * pruned; i++)
                OK(sdf_query_distances(renderer, &scene, points, POINTS, distances[pruned],
                                       &error));
            sdf_image image = sdf_make_image(SIDE, SIDE, SDF_RGB_FLOAT, colors[pruned]);
            scene.march.max_steps = 24;
            scene.samples = 1;
            for (int i = 0; i < 1 + 3 * pruned; i++)
                OK(sdf_render(renderer, &scene, &image, &error));
            sdf_free_shader(shader);
        }
        sdf_destroy_builder(b);
        for (int i = 0; i < POINTS; i++) CHECK(same_bits(distances[0][i], distances[1][i]));
        CHECK(same_bytes(colors[0], colors[1], sizeof(sdf_vec3) * SIDE * SIDE));
    }
}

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
