/* Where the default camera stands, and what it tells the user. */
#include "fixtures.h"
#include "shading.h"

static sdf_shader *shape(const char *body) {
    static source text;
    text.size = 0;
    add(&text, "float map(vec3 p) { %s }", body);
    during("%s", body);
    sdf_shader *shader = compile("a.glsl", text.at, NULL);
    OK(shader);
    return shader;
}

static sdf_scene scene_at(const char *body, float time) {
    sdf_scene scene;
    OK(sdf_shader_scene(shape(body), time, &scene, &error));
    return scene;
}

static sdf_remarks remarks_on(const sdf_scene *scene) {
    sdf_remarks remarks;
    OK(sdf_inspect(any_renderer(), scene, 100, 100, &remarks, &error));
    return remarks;
}

TEST(a_solid_of_any_size_place_and_function_is_framed_on_its_floor) {
    static const struct {
        const char *body;
        sdf_vec3 center;
        float radius, floor;
    } CASES[] = {
        {"return length(p - vec3(15000, 0, 0)) - 500.;", {15000, 0, 0}, 500, -500},
        {"return length(p) - 6.4e6;", {0, 0, 0}, 6.4e6f, -6.4e6f},
        {"return length(p - vec3(1e-5, 0, 0)) - 1e-6;", {1e-5f, 0, 0}, 1e-6f, -1e-6f},
        {"return .2 * (length(p / vec3(.2, 1, .2)) - 1.);", {0, 0, 0}, 1, -1},
        {"p -= vec3(5000, 0, -3000); return dot(p, p) - 4.;", {5000, 0, -3000}, 2, -2},
        {"p -= vec3(40, 10, 0); return exp(-1.) - exp(-dot(p, p));", {40, 10, 0}, 1, 9},
        {"return length(p - vec3(30, 0, 10)) < 3. ? -1. : 1.;", {30, 0, 10}, 3, -3},
        {"return min(length(p) - 1., length(p - vec3(40, 0, 0)) - 1.);", {20, 0, 0}, 21, -1},
        {"return min(length(p) - 1., sdf_capsule(p, vec3(0), vec3(0, -4, 0), .005));",
         {0, -1.5025f, 0},
         2.5025f,
         -4.005f},
        {"float x = abs(p.x); while (x > 1.) x -= 2.; return max(length(vec3(x, p.yz)) - .5, abs(p.x) - 3.);",
         {0, 0, 0},
         2.5f,
         -0.5f}};
    for (int i = 0; i < COUNT(CASES); i++) {
        sdf_scene scene = scene_at(CASES[i].body, 0);
        CHECK_NEAR3(scene.center, CASES[i].center, 0.01f * CASES[i].radius);
        CHECK_NEAR(scene.radius, CASES[i].radius, 0.02f * CASES[i].radius);
        CHECK(scene.lighting.ground);
        CHECK_NEAR(scene.lighting.ground_height, CASES[i].floor, 0.002f * CASES[i].radius);
    }
}

/* The camera must see surfaces that face several ways, at about the size of the features. */
static void check_features_in_view(const sdf_scene *scene, float feature_size) {
    enum { SIDE = 32 };
    sdf_image image = full_image(SIDE, SIDE);
    OK(sdf_render(any_renderer(), scene, &image, &error));
    const sdf_vec3 *normals = image.buffers[SDF_PASS_NORMAL].pixels;
    sdf_vec3 sum = {0, 0, 0};
    float hits = 0, nearest = INFINITY;
    for (int i = 0; i < SIDE * SIDE; i++) {
        sum = sdf_add3(sum, normals[i]);
        hits += floats_of(&image, SDF_PASS_HIT)[i];
        nearest = fminf(nearest, floats_of(&image, SDF_PASS_DISTANCE)[i]);
    }
    CHECK(hits > 0.3f * SIDE * SIDE && sdf_length3(sum) < 0.97f * hits);
    CHECK(nearest > 0.05f * feature_size && nearest < 8 * feature_size);
    CHECK(!remarks_on(scene).eye_is_inside && !scene->lighting.ground);
}

TEST(rooms_and_endless_fields_are_seen_from_outside_the_solid_at_their_own_scale) {
    static const struct {
        const char *body;
        float feature_size;
    } CASES[] = {{"return min(p.y, sdf_box(p - vec3(0, 50, 0), vec3(50)));", 100},
                 {"return min(p.y, length(p - vec3(0, 25, 0)) - 25.);", 50},
                 {"return min(p.y - 100., length(p - vec3(300, 101, 50)) - 1.);", 2},
                 {"return min(p.z, length(p - vec3(0, 0, 1)) - 1.);", 2},
                 {"return sdf_gyroid(p, 2., .05);", 1},
                 {"return abs(dot(sin(p * .01), cos(p.yzx * .01))) - .2;", 300},
                 {"return length(mod(p, .004) - .002) - .0006;", 0.004f},
                 {"return p.y - 1500. * sdf_fbm(vec3(p.x, 0, p.z) / 2000., 4);", 2000},
                 {"return p.y - .001 * sin(900. * p.x) * sin(700. * p.z);", 0.007f},
                 {"return 2. - length(p.xy) + .15 * sin(3. * p.z);", 2},
                 {"return -sdf_box(p, vec3(400, 150, 300));", 300},
                 {"return p.x * p.x + p.z * p.z - p.y * p.y - 1.;", 2}};
    for (int i = 0; i < COUNT(CASES); i++) {
        sdf_scene scene = scene_at(CASES[i].body, 0);
        check_features_in_view(&scene, CASES[i].feature_size);
    }
}

#define SINKING_BALL "return length(p + vec3(0, iTime, 0)) - .5;"

TEST(a_surface_that_widens_or_dies_away_slowly_is_framed_at_its_core) {
    const char *bodies[] = {"return dot(p.xz, p.xz) - p.y;", "return p.y - dot(p.xz, p.xz);",
                            "return p.y - 1. / (1. + dot(p.xz, p.xz));",
                            "float r = 3. * length(p.xz); return p.y - 2. * sin(r) / r;"};
    for (int i = 0; i < COUNT(bodies); i++) {
        sdf_scene scene = scene_at(bodies[i], 0);
        CHECK(scene.radius > 0.3f && scene.radius < 10);
        CHECK(!remarks_on(&scene).eye_is_inside);
    }
}

TEST(a_still_is_framed_at_its_own_time_and_a_span_holds_all_of_its_motion) {
    CHECK_NEAR(scene_at(SINKING_BALL, 3).lighting.ground_height, -3.5, 1e-3);
    sdf_scene scene;
    OK(sdf_shader_scene_during(shape(SINKING_BALL), 1, 5, NULL, &scene, &error));
    CHECK_NEAR3(scene.center, sdf_v3(0, -3, 0), 0.01);
    CHECK_NEAR(scene.lighting.ground_height, -5.5, 0.005);
    for (int time = 0; time <= 6; time++) {
        scene.time = (float)time;
        CHECK(remarks_on(&scene).is_out_of_view == (time < 1 || time > 5));
    }
    sdf_bounds bounds = {{-1, -9, -1}, {1, 1, 1}};
    OK(sdf_shader_scene_during(shape(SINKING_BALL), 0, 0, &bounds, &scene, &error));
    CHECK(scene.lighting.ground_height == -9 && scene.center.y == -4);
    bounds.high.x = -2;
    REFUSED(sdf_shader_scene_during(shape(SINKING_BALL), 0, 0, &bounds, &scene, &error),
            SDF_INVALID, "low corner first");
}

TEST(no_surface_and_an_eye_in_the_solid_are_remarked_on) {
    sdf_scene scene = scene_at("return length(p) + 1.;", 0);
    CHECK(remarks_on(&scene).has_no_surface);
    scene = scene_at("return length(p) - 1.;", 0);
    sdf_remarks remarks = remarks_on(&scene);
    CHECK(!remarks.has_no_surface && !remarks.eye_is_inside && !remarks.is_out_of_view);
    scene.camera.eye = sdf_v3(0, 0, 0.5f);
    remarks = remarks_on(&scene);
    CHECK(remarks.eye_is_inside && !remarks.is_out_of_view);
}

static float square(sdf_vec3 p, float time) {
    return sdf_max(sdf_abs(p.x - time), sdf_abs(p.y)) - 2;
}
SDF_FIELD(square_field, square)

TEST(a_figure_covers_its_area_and_has_contours_on_request) {
    enum { SIDE = 240 };
    sdf_scene scenes[2] = {sdf_figure_scene(&square_field, 7)};
    sdf_shader *shader =
        compile("a.glsl", "float map(vec2 p) { p.x -= 7.; return dot(p, p) - 4.; }", NULL);
    OK(shader && sdf_shader_scene(shader, 0, &scenes[1], &error));
    const double areas[] = {16, 4 * 3.14159265};
    for (int i = 0; i < COUNT(scenes); i++) {
        sdf_scene *scene = &scenes[i];
        CHECK_NEAR3(scene->center, sdf_v3(7, 0, 0), 0.01);
        scene->material.color = sdf_splat3(0);
        scene->lighting.sky.horizon = sdf_splat3(1);
        scene->lighting.srgb = false;
        const sdf_vec3 *plain = draw(any_renderer(), scene, SIDE, SIDE);
        scene->figure.contours = true;
        const sdf_vec3 *ruled = draw(any_renderer(), scene, SIDE, SIDE);
        double ink = 0, lines = 0, pixel = 2 * (double)scene->camera.half_view.x / SIDE;
        for (int k = 0; k < SIDE * SIDE; k++) {
            ink += 1 - (double)plain[k].x;
            lines += (double)(plain[k].x - ruled[k].x);
        }
        CHECK_NEAR(ink * pixel * pixel, areas[i], 0.05);
        CHECK(lines > SIDE / 4.0);
    }
}
