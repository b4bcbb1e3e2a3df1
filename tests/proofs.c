/* What is proven of a compiled field must hold wherever it is sampled. */
#include "field/field.h"
#include "shading.h"
#include "trees.h"

enum { BOXES = 64, SAMPLES = 32, POINTS = BOXES * SAMPLES };

typedef struct subject {
    sdf_shader *shader;
    sdf_scene scene;

    sdf_facts facts;
} subject;

/* With fixed steps, so that the slope is wanted too. */
static void prove(subject *s, sdf_shader *shader) {
    const sdf_view view = {{1, 1}, .time = 0.7f};
    sdf_workspace workspace = {.isa = sdf__widest_isa()};
    *s = (subject){.shader = shader};
    OK(shader && sdf_shader_scene(shader, view.time, &s->scene, &error));
    s->scene.march.advance = SDF_ADVANCE_FIXED;
    sdf__begin_frame(&workspace, &view, (sdf_cancel_token){0});
    sdf_float_mode mode = sdf_enter_float_mode();
    s->facts = sdf__facts_of(&workspace, &s->scene);
    sdf_leave_float_mode(mode);
    OK(sdf__end_frame(&workspace, &error));
    sdf__free_workspace(&workspace);
}

static sdf_shader *random_shader(void) {
    sdf_builder *b = sdf_create_builder(NULL, &error);
    repeat_kinds(random_bits());
    sdf_node root = random_tree(b, sdf_point(b), 1, random_below(4));
    sdf_shader_options options = sdf_default_shader_options();
    if (random_below(2)) options.backend = SDF_BACKEND_PORTABLE;
    sdf_shader *shader = sdf_build(b, root, &options, &error);
    sdf_destroy_builder(b);
    return shader;
}

/* Boxes of all sizes, some far away and some with a corner at 0. Their points include the corners.
 */
static void make_boxes(sdf_bounds *boxes, float (*points)[3]) {
    for (int i = 0; i < BOXES; i++) {
        float size = powf(10, random_in(-6, 1)),
              spread = powf(10, i % 8 ? 0.3f : random_in(-20, 25));
        for (int axis = 0; axis < 3; axis++) {
            float low = random_below(16) ? random_in(-spread, spread) : 0;
            float high = low + size * spread;
            for (int k = 0; k < SAMPLES; k++)
                points[i * SAMPLES + k][axis] = k >= 8 ? sdf_clamp(random_in(low, high), low, high)
                                                : k >> axis & 1 ? high
                                                                : low;
        }
        memcpy(&boxes[i].low, points[i * SAMPLES], sizeof(sdf_vec3));
        memcpy(&boxes[i].high, points[i * SAMPLES + 7], sizeof(sdf_vec3));
    }
}

/* Returns how many boxes had finite bounds. */
static int check_intervals(sdf_renderer *renderer, const subject *s) {
    static float points[POINTS][3], values[POINTS];
    sdf_bounds boxes[BOXES];
    sdf_vec2 ranges[BOXES];
    make_boxes(boxes, points);
    OK(sdf_query_ranges(renderer, &s->scene, boxes, BOXES, ranges, &error));
    OK(sdf_query_distances(renderer, &s->scene, (const sdf_vec3 *)points, POINTS, values, &error));
    int finite = 0;
    for (int i = 0; i < POINTS; i++) {
        float low = ranges[i / SAMPLES].x, high = ranges[i / SAMPLES].y;
        if (!(values[i] >= low && values[i] <= high) && (low > -INFINITY || high < INFINITY))
            fail(__FILE__, __LINE__, "%a is not from %a to %a, at %a %a %a", (double)values[i],
                 (double)low, (double)high, (double)points[i][0], (double)points[i][1],
                 (double)points[i][2]);
        finite += high - low < INFINITY;
    }
    return finite / SAMPLES;
}

static void check_facts(sdf_renderer *renderer, const subject *s) {
    static sdf_vec3 p[POINTS];
    static float values[POINTS];
    const sdf_facts *facts = &s->facts;
    sdf_vec3 center = sdf_mix3(facts->bounds.low, facts->bounds.high, 0.5f);
    for (int i = 0; i < POINTS; i += 2) {
        p[i] = sdf_along(center, random_direction(), facts->range * powf(10, random_in(-3, -0.1f)));
        p[i + 1] = sdf_along(p[i], random_direction(), facts->range * powf(10, random_in(-8, -2)));
    }
    OK(sdf_query_distances(renderer, &s->scene, p, POINTS, values, &error));
    for (int i = 0; i < POINTS; i++) {
        sdf_vec3 beyond =
            sdf_max3(sdf_sub3(facts->bounds.low, p[i]), sdf_sub3(p[i], facts->bounds.high));
        float distance = sdf_sort3(beyond).x;
        if (facts->bounded && distance > 0) CHECK(values[i] >= (1 - facts->shortfall) * distance);
        if (facts->slope > 0)
            CHECK(fabsf(values[i] - values[i ^ 1]) <=
                  facts->slope * sdf_distance3(p[i], p[i ^ 1]) + facts->slack);
    }
}

TEST(no_value_falls_outside_what_is_proven) {
    sdf_renderer *renderer = any_renderer();
    int rounds = random_rounds(300), finite = 0, bounded = 0, sloped = 0;
    for (int round = 0; round < rounds; round++) {
        during("round %d", round);
        subject s;
        prove(&s, random_shader());
        finite += check_intervals(renderer, &s);
        check_facts(renderer, &s);
        bounded += s.facts.bounded;
        sloped += s.facts.slope > 0;
        sdf_free_shader(s.shader);
    }
    if (rounds >= 100)
        CHECK(finite > rounds * BOXES / 2 && bounded > rounds / 10 && sloped > rounds / 10);
}

TEST(facts_that_the_compiler_finds_change_no_picture) {
    enum { WIDTH = 40, HEIGHT = 16 };
    sdf_renderer *renderer = any_renderer(),
                 *reference = renderer_with((sdf_options){.reference = true});
    for (int round = 0, rounds = random_rounds(40); round < rounds; round++) {
        during("round %d", round);
        sdf_shader *shader = random_shader();
        sdf_scene scene;
        OK(shader && sdf_shader_scene(shader, 0, &scene, &error));
        scene.time = random_in(0, 3); /* after the framing, as a film does */
        scene.samples = 1;
        scene.march.advance = (sdf_advance)(round % 3);
        scene.march.stride *= 3;
        CHECK(same_bytes(draw(renderer, &scene, WIDTH, HEIGHT),
                         draw(reference, &scene, WIDTH, HEIGHT),
                         sizeof(sdf_vec3) * WIDTH * HEIGHT));
        sdf_free_shader(shader);
    }
}

TEST(plain_shapes_get_a_close_box_and_a_slope) {
    static const struct {
        const char *formula;
        float half_size, slope;
    } CASES[] = {{"length(p) - 1.", 1, 1},
                 {"sdf_box(p, vec3(1))", 1, 2},
                 {"sdf_torus(sdf_rotate_x(p, .6), 1., .2)", 1.2f, 1.5f},
                 {".5 * sdf_smooth_union(length(p) - 1., sdf_box(p, vec3(.8)), .2)", 1, 2.5f},
                 {"max(length(p) - 1., sdf_fbm(p + iTime, 4))", 1, 4 * SDF_PERLIN_SLOPE},
                 {"length(p) - 1. + .1 * sdf_perlin(3. * p)", 1.1f, 1 + 0.3f * SDF_PERLIN_SLOPE}};
    for (int i = 0; i < COUNT(CASES); i++) {
        during("%s", CASES[i].formula);
        source text = {0};
        subject s;
        add(&text, "float map(vec3 p) { return %s; }", CASES[i].formula);
        prove(&s, compile("a.glsl", text.at, NULL));
        CHECK(s.facts.bounded && s.facts.shortfall < 0.75f);
        CHECK_NEAR(s.facts.bounds.high.x, CASES[i].half_size, 0.7);
        CHECK(s.facts.slope > 0.5f && s.facts.slope < 1.01f * CASES[i].slope &&
              s.facts.slack < 0.2f);
    }
}
