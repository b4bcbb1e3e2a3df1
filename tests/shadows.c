/* The default lighting depends on the solid alone, and is clean. */
#include "fixtures.h"
#include "shading.h"

enum { SIDE = 48 };

static sdf_scene scene_of(const char *body) {
    static source text;
    sdf_scene scene;
    text.size = 0;
    add(&text, "float map(vec3 p) { %s }", body);
    during("%s", body);
    sdf_shader *shader = compile("a.glsl", text.at, NULL);
    OK(shader && sdf_shader_scene(shader, 0, &scene, &error));
    return scene;
}

static void look(sdf_scene *scene, sdf_vec3 eye, sdf_vec3 target, float angle) {
    scene->camera = sdf_look_at(eye, target, sdf_v3(0, 1, 0), angle);
}

/* Linear light on white chalk, from that light alone. */
static void light_only_by(sdf_scene *scene, sdf_light light) {
    scene->material = sdf_plastic(sdf_splat3(1), 1);
    scene->lighting = (sdf_lighting){{light}, 1, .exposure = 1, .ground_material = scene->material};
}

static float mean_of(const sdf_vec3 *picture) {
    float sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++) sum += picture[i].x;
    return sum / (SIDE * SIDE);
}

TEST(a_ball_is_lit_alike_whatever_its_function) {
    const char *balls[] = {"return length(p) - 1.;",         "return .25 * (length(p) - 1.);",
                           "return 3e7 * (length(p) - 1.);", "return 1e-9 * (length(p) - 1.);",
                           "return dot(p, p) - 1.;",         "return tanh(length(p) - 1.);"};
    const sdf_vec3 *first = NULL;
    for (int i = 0; i < COUNT(balls); i++) {
        sdf_scene scene = scene_of(balls[i]);
        const sdf_vec3 *picture = draw(any_renderer(), &scene, SIDE, SIDE);
        float difference = 0;
        if (!first) first = picture;
        for (int k = 0; k < SIDE * SIDE; k++) difference += sdf_distance3(picture[k], first[k]);
        CHECK_NEAR(difference / (SIDE * SIDE), 0, i < 4 ? 2e-4 : 4e-3);
    }
}

TEST(no_light_gets_into_a_sealed_room) {
    const char *rooms[] = {"return abs(sdf_box(p, vec3(3, 1.5, 3))) - .1;",
                           "return abs(sdf_box(p, vec3(3, 1.5, 3))) - .02;",
                           "return abs(dot(p, p) - 25.) - 1.;"};
    for (int i = 0; i < 3 * COUNT(rooms); i++) {
        sdf_scene scene = scene_of(rooms[i / 3]);
        light_only_by(&scene, sdf_sun(sdf_v3(1, 0.55f, 0), sdf_splat3(3)));
        scene.lighting.lights[0].softness = 0.2f * (float)(i % 3);
        look(&scene, sdf_v3(-2.5f, 0, 2.7f), sdf_v3(-1, -1, -3), 1.5f);
        CHECK_NEAR(mean_of(draw(any_renderer(), &scene, SIDE, SIDE)), 0, 0);
    }
}

TEST(nothing_behind_a_lamp_shades_it) {
    sdf_scene scene = scene_of("return -sdf_box(p, vec3(3, 1.5, 4));");
    light_only_by(&scene, sdf_point_light(sdf_v3(-1, 1.2f, -1.5f), sdf_splat3(8)));
    look(&scene, sdf_v3(-1.5f, 0.1f, 3), sdf_v3(0.5f, -0.3f, -1.5f), 1);
    const sdf_vec3 *soft = draw(any_renderer(), &scene, SIDE, SIDE);
    scene.lighting.lights[0].shadows = false;
    CHECK(same_bytes(soft, draw(any_renderer(), &scene, SIDE, SIDE), sizeof *soft * SIDE * SIDE));
}

TEST(slats_let_through_the_light_of_their_gaps) {
    sdf_scene scene = scene_of(
        "p.x -= .16 * clamp(round(p.x / .16), -9., 9.); return sdf_box(p - vec3(0, 1, 0), vec3(.055, .002, 1.5));");
    light_only_by(&scene, sdf_sun(sdf_v3(0, 1, 0), sdf_splat3(1)));
    scene.lighting.ground = true;
    scene.camera = sdf_orthographic(
        sdf_look_along(sdf_v3(0, 0.5f, 0), sdf_v3(0, -1, 0), sdf_v3(0, 0, 1), 1), 0.32f);
    float soft = mean_of(draw(any_renderer(), &scene, SIDE, SIDE));
    scene.lighting.lights[0].shadows = false;
    CHECK_NEAR(soft / mean_of(draw(any_renderer(), &scene, SIDE, SIDE)), 0.05 / 0.16, 0.02);
}

/* The share of the hits whose normal is within a degree of the true one. */
static float share_of_clean_normals(const sdf_scene *scene, sdf_vec3 (*normal_at)(sdf_vec3 p)) {
    sdf_renderer *renderer = any_renderer();
    int hits = 0, clean = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        sdf_hit hit;
        OK(sdf_pick(renderer, scene, SIDE, SIDE, i % SIDE, i / SIDE, &hit, &error));
        hits += hit.found;
        clean += hit.found &&
                 fabsf(sdf_dot3(hit.normal, normal_at(sdf_sub3(hit.position, scene->center)))) >
                     0.99985f;
    }
    CHECK(hits > SIDE * SIDE / 5);
    return (float)clean / (float)hits;
}

static sdf_vec3 of_ball(sdf_vec3 p) { return sdf_normalize3(p); }

static sdf_vec3 of_cube(sdf_vec3 p) {
    sdf_vec3 size = sdf_abs3(p);
    float largest = sdf_sort3(size).x;
    return sdf_v3(size.x == largest, size.y == largest, size.z == largest);
}

TEST(foil_far_edges_and_fields_with_no_gradient_have_clean_normals) {
    sdf_scene scene = scene_of("return abs(length(p) - 1.) - 1e-5;");
    CHECK_NEAR(share_of_clean_normals(&scene, of_ball), 1, 0.002);
    scene = scene_of("return sdf_box(p - vec3(1e4, 2e3, -7e3), vec3(1));");
    CHECK_NEAR(share_of_clean_normals(&scene, of_cube), 1, 0.02);
    scene = scene_of("return sign(dot(p, p) - 1.);");
    CHECK_NEAR(share_of_clean_normals(&scene, of_ball), 1, 0.1);
}

TEST(the_corners_of_a_room_keep_some_light) {
    sdf_scene scene = scene_of("return sdf_shell(sdf_box(p, vec3(3.1, 1.6, 4.1)), .1);");
    scene.material = sdf_plastic(sdf_splat3(1), 1);
    scene.lighting =
        (sdf_lighting){.sky = {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}}, .occlusion = 1, .exposure = 1};
    look(&scene, sdf_v3(0, 0, 0), sdf_v3(3, -1.5f, -4), 0.02f);
    const sdf_vec3 *picture = draw(any_renderer(), &scene, SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) CHECK(picture[i].x > 0.2f && picture[i].x < 0.7f);
}

TEST(a_landscape_fades_into_the_sky_with_no_edge) {
    enum { ROWS = 400 };
    sdf_scene scene = scene_of("return p.y;");
    look(&scene, sdf_v3(0, 5, 0), sdf_v3(0, 4, -10), 0.001f);
    const sdf_vec3 *column = draw(any_renderer(), &scene, 1, ROWS);
    for (int i = 1; i < ROWS; i++) CHECK_NEAR3(column[i], column[i - 1], 0.015);
    CHECK(column[0].z > column[0].x && column[ROWS - 1].x > column[ROWS - 1].z + 0.1f);
}

TEST(a_slow_gradient_keeps_its_mean_in_eight_bits) {
    enum { BLOCK = 4, ROWS = 256 };
    uint8_t levels[ROWS * BLOCK][3];
    sdf_scene scene = scene_of("return length(p) - 1.;");
    look(&scene, sdf_v3(0, 0, 5), sdf_v3(0, 2, 10), 0.002f);
    const sdf_vec3 *exact = draw(any_renderer(), &scene, BLOCK, ROWS);
    sdf_image image = sdf_make_image(BLOCK, ROWS, SDF_RGB8, levels);
    OK(sdf_render(any_renderer(), &scene, &image, &error));
    for (int top = 0; top < ROWS; top += BLOCK) {
        float astray = 0;
        for (int i = top * BLOCK; i < (top + BLOCK) * BLOCK; i++)
            astray += (float)levels[i][0] - 255 * exact[i].x;
        CHECK_NEAR(astray / (BLOCK * BLOCK), 0, 0.13);
    }
}

TEST(a_panorama_is_the_background_and_gives_its_light) {
    sdf_vec3 pixels[2][4] = {{{0, 0, 1}, {0, 0, 2}, {0, 0, 3}, {0, 0, 4}},
                             {{1, 0, 0}, {1, 0, 0}, {1, 0, 0}, {1, 0, 0}}};
    sdf_scene scene = ball_scene();
    scene.lighting = (sdf_lighting){.exposure = 1, .panorama = {*pixels, 4, 2}};
    look(&scene, sdf_v3(0, 5, 0), sdf_v3(1, 7, -1), 1);
    CHECK_NEAR3(*draw(any_renderer(), &scene, 1, 1), pixels[0][2], 1e-4);
    sdf_sky sky = sdf_panorama_sky(&scene.lighting.panorama);
    CHECK_NEAR3(sky.zenith, sdf_v3(0, 0, 2.5f), 1e-5);
    CHECK_NEAR3(sky.horizon, sdf_v3(0.5f, 0, 1.25f), 1e-5);
    CHECK_NEAR3(sky.nadir, sdf_v3(1, 0, 0), 1e-5);
}
