/* Matrices, cameras and the laws of light. */
#include "test.h"

static sdf_vec4 random4(void) { return sdf_extend(random_point(1), random_in(-1, 1)); }

TEST(an_inverse_undoes_its_matrix) {
    for (int i = 0; i < 1000; i++) {
        sdf_mat4 m4 = {random4(), random4(), random4(), random4()};
        sdf_mat3 m3 = {sdf_xyz(m4.x), sdf_xyz(m4.y), sdf_xyz(m4.z)};
        sdf_mat2 m2 = {{m3.x.x, m3.x.y}, {m3.y.x, m3.y.y}};
        sdf_vec4 v = random4();
        sdf_vec2 u = {v.x, v.y};
        CHECK_NEAR(sdf_distance4(sdf_transform4(sdf_compose4(sdf_inverse4(m4), m4), v), v), 0,
                   1e-5f / sdf_abs(sdf_determinant4(m4)));
        CHECK_NEAR3(sdf_transform3(sdf_compose3(sdf_inverse3(m3), m3), sdf_xyz(v)), sdf_xyz(v),
                    1e-5f / sdf_abs(sdf_determinant3(m3)));
        CHECK_NEAR(sdf_distance2(sdf_transform2(sdf_compose2(sdf_inverse2(m2), m2), u), u), 0,
                   1e-5f / sdf_abs(sdf_determinant2(m2)));
    }
    CHECK(sdf_determinant4((sdf_mat4){{2, 0, 0, 0}, {9, 3, 0, 0}, {9, 9, 4, 0}, {9, 9, 9, 5}}) ==
          120);
}

TEST(a_camera_looks_at_its_target_and_spans_its_angle) {
    sdf_camera camera = sdf_look_at(sdf_v3(0, 0, 5), sdf_splat3(0), sdf_v3(0, 1, 0), SDF_PI / 2);
    sdf_vec2 size = {200, 100};
    CHECK_NEAR3(sdf_camera_ray(camera, sdf_v2(100, 50), size).direction, sdf_v3(0, 0, -1), 1e-6);
    CHECK_NEAR3(sdf_camera_ray(camera, sdf_v2(100, 100), size).direction,
                sdf_normalize3(sdf_v3(0, 1, -1)), 1e-6);
    CHECK_NEAR3(sdf_camera_ray(camera, sdf_v2(200, 50), size).direction,
                sdf_normalize3(sdf_v3(2, 0, -1)), 1e-6);
    sdf_ray parallel = sdf_camera_ray(sdf_orthographic(camera, 3), sdf_v2(100, 100), size);
    CHECK_NEAR3(parallel.origin, sdf_v3(0, 3, 5), 1e-6);
    CHECK_NEAR3(parallel.direction, sdf_v3(0, 0, -1), 1e-6);
}

TEST(a_camera_may_look_straight_down) {
    sdf_camera camera = sdf_look_at(sdf_v3(0, 5, 0), sdf_splat3(0), sdf_v3(0, 1, 0), 1);
    CHECK_NEAR3(sdf_cross3(camera.right, camera.up), sdf_v3(0, 1, 0), 1e-6);
}

TEST(a_ray_from_matrices_projects_back_onto_its_pixel) {
    const sdf_mat4 projections[] = {
        {{1.2f, 0, 0, 0},
         {0, 2, 0, 0},
         {0.3f, -0.2f, -1, -1},
         {0, 0, -0.2f, 0}}, /* OpenGL, off centre */
        {{1.2f, 0, 0, 0}, {0, 2, 0, 0}, {0.3f, 0.1f, 1, 1}, {0, 0, -0.1f, 0}}, /* Direct3D */
        {{0.2f, 0, 0, 0},
         {0, 0.3f, 0, 0},
         {0, 0, -0.1f, 0},
         {0.4f, -0.1f, -1, 1}}, /* orthographic */
    };
    for (int i = 0; i < 300; i++) {
        sdf_mat3 turn = sdf_rotation3(random_direction(), random_in(0, 6));
        sdf_mat4 view = {sdf_extend(turn.x, 0), sdf_extend(turn.y, 0), sdf_extend(turn.z, 0),
                         sdf_extend(random_point(5), 1)};
        sdf_camera camera = sdf_camera_from_matrices(view, projections[i % 3]);
        sdf_vec2 size = {640, 480}, pixel = {random_in(0, 640), random_in(0, 480)};
        sdf_ray ray = sdf_camera_ray(camera, pixel, size);
        sdf_vec4 seen = sdf_transform4(
            view,
            sdf_extend(sdf_along(ray.origin, ray.direction, sdf_distance_to_depth(camera, ray, 4)),
                       1));
        sdf_vec4 clip = sdf_transform4(projections[i % 3], seen);
        CHECK_NEAR(seen.z, i % 3 == 1 ? 4 : -4, 1e-4);
        CHECK_NEAR((clip.x / clip.w + 1) * 320, pixel.x, 0.01);
        CHECK_NEAR((clip.y / clip.w + 1) * 240, pixel.y, 0.01);
    }
}

TEST(lambert_and_phong_follow_their_cosines) {
    sdf_vec3 up = {0, 1, 0}, light = {0.6f, 0.8f, 0};
    CHECK(sdf_lambert(up, light) == 0.8f && sdf_lambert(up, sdf_neg3(light)) == 0);
    CHECK_NEAR(sdf_phong(up, light, sdf_v3(-0.6f, 0.8f, 0), 30), 1, 1e-5);
    CHECK_NEAR(sdf_phong(up, light, up, 5), 0.32768, 1e-6);
}

TEST(a_white_metal_reflects_no_more_light_than_it_gets) {
    enum { SAMPLES = 200000 };
    for (int i = 3; i <= 10; i++) {
        sdf_material metal = sdf_metal(sdf_splat3(1), (float)i / 10);
        double sum = 0;
        for (int k = 0; k < SAMPLES; k++)
            sum += (double)sdf_reflectance(metal, sdf_v3(0, 1, 0), random_direction(),
                                           sdf_v3(0.6f, 0.8f, 0))
                       .x;
        double reflected =
            4 * sum / SAMPLES; /* the sphere's 4 pi, over the pi in a light's strength */
        CHECK(reflected < 1.08 && reflected > (i == 3 ? 0.85 : 0.25));
    }
}
