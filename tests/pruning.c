/* Pruning must keep every bit. */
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
