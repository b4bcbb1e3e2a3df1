#include "fixtures.h"

#define SENTINEL 77.0f

TEST(distances_and_normals_are_those_of_the_ball) {
    const size_t counts[] = {0, 1, 31, 1024, 5001};
    sdf_scene scene = ball_scene();
    for (int c = 0; c < COUNT(counts); c++) {
        size_t count = counts[c];
        sdf_vec3 *points = scratch(count, sizeof *points),
                 *normals = scratch(count, sizeof *normals);
        float *distances = scratch(count, sizeof *distances);
        for (size_t i = 0; i < count; i++)
            points[i] = sdf_scale3(random_direction(), random_in(0.5f, 2));
        distances[count] = normals[count].x = SENTINEL;
        scene.normals.rule = (sdf_normal_rule)(c % 3);
        OK(sdf_query_distances(any_renderer(), &scene, points, count, distances, &error));
        OK(sdf_query_normals(any_renderer(), &scene, points, count, normals, &error));
        for (size_t i = 0; i < count; i++) {
            CHECK(distances[i] == sdf_length3(points[i]) - 1);
            CHECK_NEAR3(normals[i], sdf_normalize3(points[i]), 2e-3);
        }
        CHECK(distances[count] == SENTINEL && normals[count].x == SENTINEL);
    }
}

TEST(a_level_field_has_a_zero_normal) {
    sdf_scene scene = ball_scene();
    sdf_vec3 center = {0, 0, 0}, normal = {1, 1, 1};
    OK(sdf_query_normals(any_renderer(), &scene, &center, 1, &normal, &error));
    CHECK_NEAR3(normal, center, 0);
}

TEST(a_grid_runs_along_x_first) {
    sdf_scene scene = ball_scene();
    sdf_grid grid = {{-1, -2, 0.5f}, {0.125f, 0.25f, 0.5f}, 37, 11, 7};
    float *distances = scratch((size_t)37 * 11 * 7, sizeof *distances), *next = distances;
    OK(sdf_sample_grid(any_renderer(), &scene, &grid, distances, &error));
    for (int k = 0; k < 7; k++)
        for (int j = 0; j < 11; j++)
            for (int i = 0; i < 37; i++)
                CHECK_NEAR(*next++, hypot(hypot(i / 8.0 - 1, j / 4.0 - 2), k / 2.0 + 0.5) - 1,
                           1e-6);
    CHECK(*next == 0);
    grid.depth = 0;
    REFUSED(sdf_sample_grid(any_renderer(), &scene, &grid, distances, &error), SDF_INVALID,
            "37x11x0");
}

TEST(picking_tells_what_the_picture_shows) {
    sdf_scene scene = ball_scene();
    scene.camera = sdf_orbit(&scene, 1, 0.5f, 0.8f);
    sdf_renderer *renderer = any_renderer();
    sdf_image image = full_image(23, 17);
    sdf_hit hit;
    OK(sdf_render(renderer, &scene, &image, &error));
    for (int i = 0; i < 23 * 17; i++) {
        OK(sdf_pick(renderer, &scene, 23, 17, i % 23, i / 23, &hit, &error));
        CHECK(hit.found == (floats_of(&image, SDF_PASS_HIT)[i] == 1) &&
              hit.distance == floats_of(&image, SDF_PASS_DISTANCE)[i]);
        CHECK(same_bits3(hit.normal, ((sdf_vec3 *)image.buffers[SDF_PASS_NORMAL].pixels)[i]));
    }
    REFUSED(sdf_pick(renderer, &scene, 23, 17, 23, 0, &hit, &error), SDF_INVALID, "outside");
    REFUSED(sdf_cast_rays(renderer, &scene, NULL, 1, &hit, &error), SDF_INVALID, "NULL");
}
