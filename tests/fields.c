/* Fields as objects: hooks that see the frame, fields within fields, and bounds over boxes. */
#include "fixtures.h"
#include "shading.h"

enum { WIDTH = 36, HEIGHT = 24, BYTES = sizeof(sdf_vec3) * WIDTH * HEIGHT };

#define BOX "float map(vec3 p) { return sdf_box(p, vec3(1, .3, .5)); }\n"
#define HOOKS                                                                                      \
    "float turn() { return iTime + .125 * float(iFrame) + iResolution.x / iResolution.y; }\n"      \
    "sdf_camera camera() { return sdf_look_around(vec3(0), 1.5, turn(), .5, .6); }\n"              \
    "vec3 light() { return vec3(turn(), 2, 1); }\n"

static sdf_scene scene_of(const char *text) {
    sdf_scene scene;
    sdf_shader *shader = compile("a.glsl", text, NULL);
    OK(shader && sdf_shader_scene(shader, 0, &scene, &error));
    scene.samples = 1;
    return scene;
}

static sdf_camera turned_camera(float turn) {
    return sdf_look_around(sdf_splat3(0), 1.5f, turn, 0.5f, 0.6f);
}

TEST(hooks_see_the_frames_time_number_and_size) {
    sdf_scene scene = scene_of(BOX);
    scene.camera = turned_camera(2 + 0.5f + 1.5f);
    scene.lighting.lights[0].from = sdf_v3(4, 2, 1);
    scene.lighting.light_count = 1;
    const sdf_vec3 *want = draw(any_renderer(), &scene, WIDTH, HEIGHT);
    sdf_hit wanted, got;
    OK(sdf_pick(any_renderer(), &scene, WIDTH, HEIGHT, 20, 11, &wanted, &error));

    scene = scene_of(BOX HOOKS);
    scene.time = 2;
    scene.frame = 4;
    CHECK(same_bytes(draw(any_renderer(), &scene, WIDTH, HEIGHT), want, BYTES));
    OK(sdf_pick(any_renderer(), &scene, WIDTH, HEIGHT, 20, 11, &got, &error));
    CHECK(wanted.found && same_bits3(got.position, wanted.position));
    OK(sdf_prepare_scene(any_renderer(), &scene, WIDTH, HEIGHT, &error));
    CHECK(same_bits3(scene.camera.eye, turned_camera(4).eye) &&
          scene.lighting.lights[0].from.x == 4);
}

TEST(a_camera_or_light_that_the_user_sets_wins_over_its_hook) {
    sdf_scene scene = scene_of(BOX HOOKS);
    scene.camera = turned_camera(9);
    scene.lighting.lights[0].color = sdf_v3(1, 0, 0); /* this hook gives only a direction */
    OK(sdf_prepare_scene(any_renderer(), &scene, 30, 10, &error));
    CHECK(same_bits3(scene.camera.eye, turned_camera(9).eye));
    CHECK(scene.lighting.lights[0].from.x == 3 && scene.lighting.lights[0].color.y == 0);
    scene.lighting.lights[0].from.x = -1;
    OK(sdf_prepare_scene(any_renderer(), &scene, 50, 10, &error));
    CHECK(scene.lighting.lights[0].from.x == -1);
}

TEST(a_hooks_camera_is_checked_for_the_frame_that_is_drawn) {
    sdf_scene scene = scene_of(
        BOX
        "sdf_camera camera() { return sdf_look_at(vec3(0, 0, iFrame), vec3(0), vec3(0, 1, 0), 1.); }");
    sdf_image image = full_image(4, 4);
    REFUSED(sdf_render(any_renderer(), &scene, &image, &error), SDF_INVALID, "camera->forward");
    scene.frame = 5;
    OK(sdf_render(any_renderer(), &scene, &image, &error));
}

/* The export must draw what the scene does, once `change` has had it. */
static void check_export(const char *text, void (*change)(sdf_scene *scene)) {
    sdf_shader *shader = compile("a.glsl", text, NULL);
    sdf_scene scene;
    OK(shader && sdf_shader_scene(shader, 0, &scene, &error));
    scene.samples = 1;
    scene.time = 2;
    change(&scene);
    const sdf_vec3 *want = draw(any_renderer(), &scene, WIDTH, HEIGHT);
    OK(sdf_export_shader(shader, &scene, &(sdf_export){.path = "fields.glsl"}, &error));
    const sdf_vec3 *got = shade(load("fields.glsl", NULL), 2, WIDTH, HEIGHT);
    OK(got);
    CHECK(same_bytes(got, want, BYTES));
}

static void paint_green(sdf_scene *scene) { scene->material = sdf_plastic(sdf_v3(0, 1, 0), 0.2f); }
static void move_camera(sdf_scene *scene) { scene->camera = turned_camera(9); }
static void move_light(sdf_scene *scene) { scene->lighting.lights[0].from = sdf_v3(-1, 1, 0); }

TEST(an_export_has_the_scenes_material_camera_and_light) {
    check_export(BOX HOOKS, paint_green);
    check_export(BOX HOOKS, move_camera);
    check_export(BOX HOOKS "vec3 material(vec3 p) { return abs(p); }", move_light);
    check_export(
        "const float R[] = float[](.1, .2, .3, .4, .5, .6, .7, .8, .9, 1.);\n"
        "float map(vec3 p) { return length(p) - 1. + .01 * R[int(p.y * 9.)] + dFdx(p.x); }\n"
        "vec3 material(vec3 p) { return vec3(float[](9., 8., 7., 6., 5., 4., 3., 2., 1.)[int(p.x * 9.)] / 9.); }",
        paint_green);
}

TEST(an_export_of_another_fields_scene_is_refused) {
    sdf_scene scene = ball_scene();
    REFUSED(sdf_export_shader(compile("a.glsl", BOX, NULL), &scene,
                              &(sdf_export){.path = "fields.glsl"}, &error),
            SDF_INVALID, "other than this shader");
}

TEST(an_export_of_linear_light_is_refused) {
    const char *texts[] = {"void mainImage(out vec4 c, vec2 p) { c = vec4(.5); }", BOX};
    for (int i = 0; i < COUNT(texts); i++) {
        sdf_shader *shader = compile("a.glsl", texts[i], NULL);
        sdf_scene scene;
        sdf_export how = {.path = "fields.glsl"};
        OK(shader && sdf_shader_scene(shader, 0, &scene, &error));
        OK(sdf_export_shader(shader, &scene, &how, &error));
        scene.linear = true;
        REFUSED(sdf_export_shader(shader, &scene, &how, &error), SDF_UNSUPPORTED,
                "clear scene.linear");
    }
}

TEST(a_shape_too_large_to_export_with_its_lighting_is_told_so) {
    static source s;
    add(&s,
        "#define B(i) d = min(d, length(p - vec3(i, 2 * i, 3 * i)) - 1.);\nfloat map(vec3 p) { float d = 9.;");
    for (int i = 0; i < 2000; i++) add(&s, "B(%d)", i);
    add(&s, "return d; }");
    sdf_shader *shader = compile("a.glsl", s.at, NULL);
    sdf_scene scene;
    sdf_export how = {.path = "fields.glsl"};
    OK(shader && sdf_shader_scene(shader, 0, &scene, &error));
    REFUSED(sdf_export_shader(shader, &scene, &how, &error), SDF_BAD_SOURCE,
            "distance function alone");
    how.map_only = true;
    OK(sdf_export_shader(shader, &scene, &how, &error));
}

/* The union of two fields, the second of them a second later. */
static void join(const sdf_points *points, const sdf_field *fields) {
    sdf_points later = *points;
    float distances[SDF_LANES];
    later.time += 1;
    later.count = SDF_LANES;
    later.distance = distances;
    sdf_evaluate_field(&fields[0], points, NULL);
    for (int first = 0; first < points->count; first += SDF_LANES) {
        later.p = (sdf_vec3_array){points->p.x + first, points->p.y + first, points->p.z + first};
        if (!sdf_evaluate_field(&fields[1], &later, NULL)) return;
        for (int i = 0; i < SDF_LANES; i++)
            points->distance[first + i] = sdf_union(points->distance[first + i], distances[i]);
    }
}

static void first_material(const sdf_points *points, const sdf_field *fields) {
    sdf_evaluate_material(&fields[0], points, NULL);
}
SDF_BATCH_SAMPLE_FIELD(joined_field, join, first_material)

#define MOVING "length(p - vec3(iTime, 0, 0)) - .7"
#define PAINTED "\nvec3 material(vec3 p) { return abs(p); }"

TEST(a_c_field_can_call_compiled_ones) {
    sdf_scene whole = scene_of("float map(vec3 p) { return min(" MOVING
                               ", length(p - vec3(iTime + 1., 0, 0)) - .7); }" PAINTED);
    sdf_renderer *renderer = renderer_with((sdf_options){.threads = 3});
    const sdf_vec3 *want = draw(renderer, &whole, 2 * WIDTH, HEIGHT);

    sdf_field inner = scene_of("float map(vec3 p) { return " MOVING "; }" PAINTED).field;
    sdf_field pair[] = {inner, inner}, outer = sdf_with_data(&joined_field, pair);
    sdf_scene scene = sdf_default_scene(&outer);
    scene.samples = 1;
    CHECK(same_bytes(draw(renderer, &scene, 2 * WIDTH, HEIGHT), want, (size_t)2 * BYTES));
}

TEST(an_inner_fields_failure_fails_the_frame) {
    sdf_shader_options options = sdf_default_shader_options();
    options.max_iterations = 50;
    sdf_scene scene;
    OK(sdf_shader_scene(
        compile("a.glsl",
                "float map(vec3 p) { while (iTime > 0.) p.x += 1.; return length(p) - 1.; }",
                &options),
        0, &scene, &error));
    static const sdf_vec4 unit = {0, 0, 0, 1};
    sdf_field pair[] = {sdf_with_data(ball_field, &unit), scene.field};
    scene.field = sdf_with_data(&joined_field, pair);
    sdf_image image = full_image(8, 8);
    REFUSED(sdf_render(any_renderer(), &scene, &image, &error), SDF_BAD_SOURCE, "does not end");
}

TEST(a_field_can_be_evaluated_with_no_renderer) {
    sdf_field field = scene_of("float map(vec3 p) { return " MOVING "; }").field;
    float zeros[SDF_LANES] = {0}, distances[SDF_LANES];
    sdf_points points = {SDF_LANES, 3, {zeros, zeros, zeros}, .distance = distances};
    OK(sdf_evaluate_field(&field, &points, &error));
    CHECK(distances[SDF_LANES - 1] == 3 - 0.7f);
    REFUSED(sdf_evaluate_material(&field, &points, &error), SDF_INVALID, "NULL");
    REFUSED(sdf_evaluate_field(NULL, &points, &error), SDF_INVALID, "NULL");
    points.count = 5;
    REFUSED(sdf_evaluate_field(&field, &points, &error), SDF_INVALID, "multiple of 32");
}

TEST(a_box_gets_the_range_of_a_compiled_field_and_none_of_a_c_function) {
    sdf_scene scene = scene_of("float map(vec3 p) { return " MOVING "; }");
    sdf_bounds boxes[] = {{{4, 0, 0}, {4, 4, 0}}, {{1, 1, 1}, {0, 0, 0}}};
    sdf_vec2 ranges[2];
    scene.time = 1;
    OK(sdf_query_ranges(any_renderer(), &scene, boxes, 1, ranges, &error));
    CHECK(ranges[0].x == 3 - 0.7f && ranges[0].y == 5 - 0.7f);
    REFUSED(sdf_query_ranges(any_renderer(), &scene, boxes, 2, ranges, &error), SDF_INVALID,
            "box 1");
    scene = ball_scene();
    OK(sdf_query_ranges(any_renderer(), &scene, boxes, 1, ranges, &error));
    CHECK(ranges[0].x == -INFINITY && ranges[0].y == INFINITY);
}
