/* What a shape file's hooks set, and which of its functions count as hooks. */
#include "fixtures.h"
#include "shading.h"

#define BALL "float map(vec3 p) { return length(p) - 1.; }\n"

static sdf_shader *shader;

static sdf_scene scene_of(const char *text, float time) {
    sdf_scene scene;
    during("%s", text);
    shader = compile("a.glsl", text, NULL);
    OK(shader && sdf_shader_scene(shader, time, &scene, &error));
    return scene;
}

static const char WHOLE_LOOK[] =
    "sdf_sample map(vec3 p) { sdf_sample s = sdf_paint(length(p) - 1., sdf_metal(vec3(.8), .2));"
    " s.glow = .01 / (.02 + s.distance * s.distance); return s; }\n"
    "vec3 material(vec3 p, vec3 normal) { return .5 + .5 * normal; }\n"
    "sdf_light[2] light() { return sdf_light[2](sdf_sun(vec3(1, 1, 0), vec3(2, 0, 0)), sdf_point_light(vec3(-2, iTime, 1), vec3(0, 0, 9))); }\n"
    "sdf_sky sky() { return sdf_sky(vec3(.1), vec3(.2), vec3(.3 * iTime)); }\n"
    "sdf_ground ground() { return sdf_ground_at(-1. - iTime, sdf_metal(vec3(.5), .1)); }\n"
    "sdf_fog fog() { return sdf_fog(.01 * iTime); }\n"
    "sdf_glow glow() { return sdf_glow(vec3(0, iTime, 0)); }\n"
    "sdf_exposure exposure() { return sdf_exposure(.5 * iTime); }\n";

TEST(hooks_give_lights_sky_floor_fog_glow_and_exposure_for_each_frame) {
    sdf_scene scene = scene_of(WHOLE_LOOK, 0);
    scene.time = 2;
    scene.lighting.exposure = 7; /* what the caller sets stays */
    OK(sdf_prepare_scene(any_renderer(), &scene, 8, 8, &error));
    const sdf_lighting *l = &scene.lighting;
    CHECK(l->light_count == 2 && l->lights[0].color.x == 2 && !l->lights[0].point);
    CHECK(l->lights[1].point && l->lights[1].from.y == 2 && l->lights[1].shadows);
    CHECK(l->sky.horizon.x == 0.2f && l->sky.nadir.z == 0.6f);
    CHECK(l->ground && l->ground_height == -3 && l->ground_material.metal == 1);
    CHECK(l->fog == 0.02f && l->glow_color.y == 2 && l->exposure == 7);
    CHECK(!scene_of(BALL "sdf_ground ground() { return sdf_no_ground(); }", 0).lighting.ground);
}

TEST(a_material_sees_the_normal) {
    sdf_scene scene = scene_of(WHOLE_LOOK, 0);
    sdf_ray ray = sdf_make_ray(sdf_v3(0.6f, 0, 5), sdf_v3(0, 0, -1));
    sdf_hit hit;
    OK(sdf_cast_rays(any_renderer(), &scene, &ray, 1, &hit, &error));
    CHECK_NEAR3(hit.material.color, sdf_v3(0.8f, 0.5f, 0.9f), 1e-3);
}

/* Along a line that passes a point at the distance 2, the integral of 1 / (1 + r^2) is pi /
 * sqrt(5). */
TEST(a_glow_is_its_integral_along_the_ray) {
    sdf_scene scene = scene_of(
        "sdf_sample map(vec3 p) { sdf_sample s = sdf_paint(length(p) - 1., sdf_default_material());"
        " s.glow = 1. / (1. + dot(p, p)); return s; }",
        0);
    scene.lighting = (sdf_lighting){.glow_color = {1, 0, 0}, .exposure = 1};
    scene.samples = 1;
    scene.camera = sdf_look_along(sdf_v3(2, 0, 20), sdf_v3(0, 0, -1), sdf_v3(0, 1, 0), 1);
    double root = sqrt(5), integral = (atan(20 / root) + atan(100 / root)) / root;
    CHECK_NEAR(draw(any_renderer(), &scene, 1, 1)->x * SDF_GLOW_LENGTH, integral, 0.02);
}

TEST(an_export_has_the_whole_look_and_every_way_of_marching) {
    enum { WIDTH = 24, HEIGHT = 20 };
    const char *texts[] = {WHOLE_LOOK,
                           "float map(vec3 p) { return dot(p * p, p * p - 5.) + 11.8; }",
                           "float map(vec3 p) { return dot(p, p) - 1.; }",
                           "float map(vec3 p) { return sign(length(p) - 1.); }",
                           "float map(vec3 p) { return p.y - sin(p.x) * sin(p.z); }",
                           "float map(vec2 p) { return length(p) - 1.; }",
                           BALL};
    for (int i = 0; i < COUNT(texts); i++) {
        sdf_scene scene = scene_of(texts[i], 1);
        scene.figure.contours = scene.figure.is_figure;
        if (i == COUNT(texts) - 1) { /* a march and normals of the scene's own */
            scene.march.hit_distance = 0.01f;
            scene.normals.step = 0.02f;
        }
        const sdf_vec3 *want = draw(any_renderer(), &scene, WIDTH, HEIGHT);
        OK(sdf_export_shader(shader, &scene, &(sdf_export){.path = "look.glsl"}, &error));
        sdf_shader *exported = load("look.glsl", NULL);
        OK(exported);
        CHECK(same_bytes(shade(exported, 1, WIDTH, HEIGHT), want, sizeof *want * WIDTH * HEIGHT));
    }
}

TEST(a_hook_that_does_not_fit_is_an_error_that_gives_its_signature) {
    static const char *const CASES[][2] = {
        {BALL "vec3 camera() { return vec3(0, 5, 1); }", "'sdf_camera camera()'"},
        {BALL "float material(vec3 p) { return 1.; }", "'vec3 material(vec3 p)'"},
        {BALL "vec3 light(vec3 p) { return p; }", "'sdf_light[N] light()'"},
        {BALL "sdf_light[9] light() { sdf_light l[9]; return l; }", "N up to 8"},
        {BALL "vec3 bounds() { return vec3(1); }", "'mat2x3 bounds()'"},
        {BALL "sdf_sky sky(vec3 d) { return sdf_sky(d, d, d); }", "'sdf_sky sky()'"},
        {"float map(vec3 p) { float d = length(p) - 1.; }", "'map' has no 'return'"},
        {BALL "vec3 light() { vec3 v = vec3(1); }", "'light' has no 'return'"}};
    for (int i = 0; i < COUNT(CASES); i++)
        REFUSED(compile("a.glsl", CASES[i][0], NULL), SDF_BAD_SOURCE, CASES[i][1]);

    sdf_shader_options options = sdf_default_shader_options();
    options.map = "map";
    OK(shader = compile("a.glsl", CASES[0][0], &options));
    CHECK(strstr(sdf_shader_notes(shader), "a.glsl:2:6: note: 'camera' is not used as a hook"));
}

TEST(a_files_own_helpers_are_never_taken_for_hooks) {
    const sdf_scene usual = scene_of(BALL, 0);
    const char *texts[] = {
        "float ground(vec3 p) { return length(p) - 1.; } float map(vec3 p) { return ground(p); }",
        "float light(float x) { return x; } float map(vec3 p) { return light(length(p)) - 1.; }",
        "sdf_sky sky() { return sdf_sky(vec3(1), vec3(1), vec3(1)); } float map(vec3 p) { return length(p) - sky().nadir.x; }",
        "vec3 material(vec3 p, vec3 q) { return p + q; } float map(vec3 p) { return length(material(p, vec3(0))) - 1.; }",
        (BALL "float fog() { return 9.; } vec3 sky(vec3 d) { return d; }")};
    for (int i = 0; i < COUNT(texts); i++) {
        sdf_scene scene = scene_of(texts[i], 0);
        CHECK(scene.lighting.fog == 0 && scene.lighting.light_count == 3 && scene.lighting.ground);
        CHECK(same_bits3(scene.lighting.sky.nadir, usual.lighting.sky.nadir) &&
              !scene.field.material.on[0]);
        CHECK((*sdf_shader_notes(shader) != '\0') == (i == COUNT(texts) - 1));
    }
}
