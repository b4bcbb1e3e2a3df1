/* The default lighting and framing, on scenes whose answer geometry gives. */
#include "fixtures.h"
#include "scenes.h"

/* Linear light with everything switched off. */
static sdf_scene dark_scene(void) {
    sdf_scene scene = ball_scene();
    scene.material = sdf_plastic(sdf_splat3(1), 1);
    scene.lighting =
        (sdf_lighting){.exposure = 1, .ground_height = -1, .ground_material = scene.material};
    return scene;
}

static sdf_vec3 seen(sdf_scene scene, sdf_vec3 eye, sdf_vec3 target) {
    scene.camera = sdf_look_at(eye, target, sdf_v3(0, 1, 0), 1);
    return *draw(any_renderer(), &scene, 1, 1);
}

static float floor_at(const sdf_scene *scene, float x) {
    return seen(*scene, sdf_v3(x, -0.99f, 0.001f), sdf_v3(x, -1, 0)).x;
}

TEST(chalk_follows_lamberts_law_and_lamps_the_inverse_square) {
    sdf_scene scene = dark_scene();
    sdf_vec3 eye = {0, 0, 5}, origin = {0, 0, 0};
    scene.lighting.light_count = 1;
    scene.lighting.lights[0] = sdf_sun(sdf_v3(0, sqrtf(3), 1), sdf_v3(1, 0.5f, 0));
    CHECK_NEAR3(seen(scene, eye, origin), sdf_v3(0.5f, 0.25f, 0), 0.02);
    scene.lighting.lights[0] = sdf_point_light(sdf_v3(0, 0, 3), sdf_v3(0, 0, 1));
    CHECK_NEAR(seen(scene, eye, origin).z, 0.25, 0.01);
    scene.lighting.lights[scene.lighting.light_count++] = sdf_sun(eye, sdf_v3(0, 0, 0.5f));
    CHECK_NEAR(seen(scene, eye, origin).z, 0.75, 0.03);
}

/* The sun's disc covers 0.15 radians, and the ball's widest part is 1 above the floor. So the
 * penumbra is 0.075 wide on each side, and halfway out a straight edge hides 19.6% of a disc. */
TEST(a_ball_casts_a_shadow_of_its_own_size_with_a_penumbra_on_both_sides) {
    sdf_scene scene = dark_scene();
    scene.samples = 64;
    scene.lighting.ground = true;
    scene.lighting.light_count = 1;
    scene.lighting.lights[0] = sdf_sun(sdf_v3(0, 1, 0), sdf_splat3(1));
    float full = floor_at(&scene, 1.5f);
    CHECK(full > 0.95f && floor_at(&scene, 0.91f) == 0);
    CHECK_NEAR(floor_at(&scene, 0.9625f) / full, 0.196, 0.05);
    CHECK_NEAR(floor_at(&scene, 1) / full, 0.5, 0.05);
    CHECK_NEAR(floor_at(&scene, 1.0375f) / full, 0.804, 0.05);
    CHECK_NEAR(floor_at(&scene, 1.09f) / full, 1, 0.005);
    scene.lighting.lights[0].softness = 0;
    CHECK(floor_at(&scene, 0.97f) == 0 && floor_at(&scene, 1.03f) > 0.95f);
    scene.lighting.lights[0].shadows = false;
    CHECK(floor_at(&scene, 0.5f) > 0.95f);
}

TEST(crevices_see_less_of_the_sky) {
    sdf_scene scene = dark_scene();
    scene.lighting.ground = true;
    scene.lighting.sky = (sdf_sky){{1, 1, 1}, {1, 1, 1}, {1, 1, 1}};
    CHECK_NEAR(floor_at(&scene, 0.3f), 1, 1e-3);
    scene.lighting.occlusion = 1;
    CHECK(floor_at(&scene, 0.3f) < 0.5f && floor_at(&scene, 0.3f) < floor_at(&scene, 0.8f));
    CHECK_NEAR(floor_at(&scene, 1.8f), 1, 1e-3);
}

TEST(a_mirror_shows_a_lamp_if_it_has_a_bounce) {
    sdf_scene scene = dark_scene();
    scene.material = sdf_lamp(sdf_v3(0.2f, 0.4f, 0.1f), 2);
    scene.lighting.ground = true;
    scene.lighting.ground_material = sdf_metal(sdf_splat3(1), 0);
    sdf_vec3 eye = {0, 0, 3}, between = {0, -1, 1.5f};
    CHECK_NEAR3(seen(scene, eye, between), sdf_splat3(0), 0);
    scene.lighting.bounces = 1;
    CHECK_NEAR3(seen(scene, eye, between), sdf_v3(0.4f, 0.8f, 0.2f), 1e-5);
}

TEST(fog_exposure_tone_and_encoding_follow_their_formulas) {
    sdf_scene scene = dark_scene();
    sdf_vec3 eye = {0, 0, 5}, origin = {0, 0, 0};
    scene.material = sdf_lamp(sdf_v3(1, 0, 0), 1);
    scene.lighting.fog = 0.25f;
    CHECK_NEAR(seen(scene, eye, origin).x, exp(-1), 1e-5);
    scene.lighting.srgb = true;
    CHECK_NEAR(seen(scene, eye, origin).x, 1.055 * exp(-1 / 2.4) - 0.055, 1e-5);
    scene.lighting = (sdf_lighting){.exposure = 1.8f, .tone_map = true};
    CHECK_NEAR(seen(scene, eye, origin).x, 0.9, 1e-5);
}

static float hall(sdf_vec3 p, float time) {
    return sdf_sphere(sdf_repeat(p, sdf_splat3(1)).p, 0.35f + time);
}
SDF_FIELD(hall_field, hall)

TEST(the_deepest_lighting_is_the_same_on_every_thread) {
    sdf_scene scene = sdf_default_scene(&hall_field);
    scene.camera.eye = sdf_v3(0.5f, 0.5f, 0.5f);
    scene.material.roughness = 0;
    scene.march.max_distance = 3;
    scene.lighting.ground = true;
    scene.lighting.bounces = SDF_MAX_BOUNCES;
    scene.lighting.ground_material.roughness = 0;
    const sdf_vec3 *want =
        draw(renderer_with((sdf_options){.threads = 1, .reference = true}), &scene, 64, 64);
    CHECK(same_bytes(draw(renderer_with((sdf_options){.threads = 4}), &scene, 64, 64), want,
                     sizeof *want * 64 * 64));
}

TEST(a_ball_of_any_size_and_place_is_framed_alike) {
    const sdf_vec4 balls[] = {
        {0, 0, 0, 1}, {0.01f, 0, 0, 0.002f}, {300, -200, 50, 700}, {40, 25, -60, 0.5f}};
    const sdf_vec3 *first = NULL;
    for (int i = 0; i < COUNT(balls); i++) {
        during("ball %d", i);
        sdf_field field = sdf_with_data(ball_field, &balls[i]);
        sdf_scene scene = sdf_default_scene(&field);
        CHECK_NEAR3(scene.center, sdf_xyz(balls[i]), 0.01f * balls[i].w);
        CHECK_NEAR(scene.radius, balls[i].w, 0.02f * balls[i].w);
        CHECK_NEAR(scene.lighting.ground_height, balls[i].y - balls[i].w, 0.01f * balls[i].w);
        const sdf_vec3 *picture = draw(any_renderer(), &scene, 40, 40);
        float difference = 0;
        if (!first) first = picture;
        for (int k = 0; k < 40 * 40; k++)
            difference += sdf_distance3(picture[k], first[k]) / (40 * 40);
        CHECK(difference < 0.01f);
    }
}

static float odd_field(sdf_vec3 p, float time) {
    float box = sdf_box(sdf_move(p, sdf_v3(1, 0, 0)), sdf_v3(1, 0.25f, 0.5f));
    return time == 0   ? 0.1f * box
           : time == 1 ? 9 * box
           : time == 2 ? sdf_min(box, 1)
           : time == 3 ? p.y
                       : sdf_length3(p) + 1;
}
SDF_FIELD(odd, odd_field)

TEST(measuring_copes_with_fields_that_are_not_distances) {
    sdf_bounds bounds;
    for (int kind = 0; kind < 3; kind++) {
        during("kind %d", kind);
        CHECK(sdf_measure(&odd, (float)kind, &bounds));
        CHECK_NEAR3(bounds.low, sdf_v3(0, -0.25f, -0.5f), 0.02);
        CHECK_NEAR3(bounds.high, sdf_v3(2, 0.25f, 0.5f), 0.02);
    }
    CHECK(!sdf_measure(&odd, 3, &bounds) && !sdf_measure(&odd, 4, &bounds) &&
          !sdf_measure(&hall_field, 0, &bounds));
}

TEST(a_light_from_any_side_casts_the_references_shadows) {
    sdf_renderer *fast = any_renderer(),
                 *reference = renderer_with((sdf_options){.reference = true});
    for (int i = 0; i < 12; i++) {
        sdf_scene scene = pose_builtin(&studio_scene, studio_scene.defaults, (float)i);
        scene.samples = 1;
        scene.lighting.lights[0] =
            (sdf_light){random_point(4), {2, 2, 2}, i % 2, true, i % 3 ? random_in(0, 1.2f) : 0};
        CHECK(same_bytes(draw(fast, &scene, 64, 48), draw(reference, &scene, 64, 48),
                         sizeof(sdf_vec3) * 64 * 48));
    }
}

TEST(any_ground_under_any_lights_is_lit_as_the_reference_lights_it) {
    sdf_renderer *fast = any_renderer(),
                 *reference = renderer_with((sdf_options){.reference = true});
    for (int i = 0; i < 12; i++) {
        sdf_scene scene = pose_builtin(&studio_scene, studio_scene.defaults, (float)i);
        scene.samples = 1;
        scene.lighting.ground_material = (sdf_material){sdf_abs3(random_point(1)), random_in(0, 1),
                                                        random_in(0, 1), random_in(0, 0.1f), 0};
        for (int k = 0; k < scene.lighting.light_count; k++)
            scene.lighting.lights[k] =
                (sdf_light){random_point(4), {1, 2, 3}, !random_below(3), random_below(2), 0.1f};
        CHECK(same_bytes(draw(fast, &scene, 64, 48), draw(reference, &scene, 64, 48),
                         sizeof(sdf_vec3) * 64 * 48));
    }
}
