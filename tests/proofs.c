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

/* Boxes of all sizes, some far away and some with a corner at 0. The first points are corners. */
static void make_boxes(sdf_bounds *boxes, float (*points)[3]) {
    for (int i = 0; i < BOXES; i++) {
        float(*own)[3] = points + (ptrdiff_t)i * SAMPLES;
        float size = powf(10, random_in(-6, 1)),
              spread = powf(10, i % 8 ? 0.3f : random_in(-20, 25));
        for (int axis = 0; axis < 3; axis++) {
            float low = random_below(16) ? random_in(-spread, spread) : 0;
            float high = low + size * spread;
            for (int k = 0; k < SAMPLES; k++)
                own[k][axis] = k >= 8          ? sdf_clamp(random_in(low, high), low, high)
                               : k >> axis & 1 ? high
                                               : low;
        }
        memcpy(&boxes[i].low, own[0], sizeof(sdf_vec3));
        memcpy(&boxes[i].high, own[7], sizeof(sdf_vec3));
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

/* Fixed steps leap as far as the slope allows, so a false one misses surfaces. */
static void check_fixed_steps(sdf_renderer *renderer, sdf_renderer *reference, sdf_scene scene) {
    enum { SIDE = 16 };
    sdf_image got = full_image(SIDE, SIDE), want = full_image(SIDE, SIDE);
    scene.samples = 1;
    scene.march.max_steps = 1024;
    scene.lighting.light_count = scene.lighting.bounces = 0;
    OK(sdf_render(renderer, &scene, &got, &error) && sdf_render(reference, &scene, &want, &error));
    CHECK(same_bytes(floats_of(&got, SDF_PASS_DISTANCE), floats_of(&want, SDF_PASS_DISTANCE),
                     sizeof(float) * SIDE * SIDE));
}

static void prove_formula(subject *s, const char *formula) {
    source text = {0};
    add(&text,
        "mat2x3 bounds() { return mat2x3(-1, -1, -1, 1, 1, 1); }\n"
        "float map(vec3 p) { float t = p.x * 2.; return %s; }",
        formula);
    during("%s", formula);
    prove(s, compile("a.glsl", text.at, NULL));
}

/* In each, what floats give is far from what the formula says, or from what its length says. */
TEST(proofs_hold_through_cancellation_underflow_and_large_offsets) {
    static const char *const TERMS[] = {"sdf_value3(vec3(t, 1. - t, 3e4), 1u)",
                                        "sdf_value3(vec3(t, 1.001 - t, 3e4), 1u)",
                                        "sdf_perlin(vec3(t, 3e4, 3e4))",
                                        "sdf_perlin(p * 3. + 1e7)",
                                        "sdf_perlin(3. * vec3(cos(t), sin(t), 0))",
                                        "sdf_perlin(p * 1e-25) * 1e25",
                                        "sdf_simplex3(vec3(t, p.y, 3e6), 2u)",
                                        "sdf_simplex2(vec2(t + 1e5, -1e5 - t), 2u)",
                                        "sdf_cellular3(vec3(t, -t, 1e9), 3u).nearest - .5",
                                        "sdf_value3(p, uint(abs(t) * 4.))",
                                        "sin((t + 1e7) - 1e7)",
                                        "sin(t * 1e9 + p.y * 9. - t * 1e9)",
                                        "sin(t + 9e4)",
                                        "sin(t * 1e-37 * 1e-2 * 1e38 * 50.)",
                                        "sin(length(p * 1e-20) * 1e21)",
                                        "sin(length(vec3(t, p.y, 3e3)) * 3e3 - 9e6)",
                                        "sin(length(vec2(t, 1. - t)) * 5.)",
                                        "sin(mix(1e7, 1e7 + 9., clamp(t, 0., 1.)) - 1e7)",
                                        "smoothstep(1e6, 1e6 + 1., t + 1e6) - .7"};
    sdf_renderer *renderer = any_renderer(),
                 *reference = renderer_with((sdf_options){.reference = true});
    for (int i = 0; i < COUNT(TERMS); i++) {
        source formula = {0};
        subject s;
        add(&formula, "max(length(p) * .05 - .1, .3 * (%s) + .1)", TERMS[i]);
        prove_formula(&s, formula.at);
        check_intervals(renderer, &s);
        check_facts(renderer, &s);
        check_fixed_steps(renderer, reference, s.scene);
    }
}

/* In a form, $ is a formula and # a number, which is the same throughout that form. */
static void add_formula(source *s, int depth) {
    static const char *const NUMBERS[] = {"1.",    ".3",    "7.",   "1e-3", "3e4",  "1e7",
                                          "1e-12", "1e-20", "1e12", "1e19", "1e-36"};
    static const char *const FORMS[] = {"p.x",
                                        "p.y",
                                        "t",
                                        "(1. - t)",
                                        "#",
                                        "($ + $)",
                                        "($ - $)",
                                        "($ * $)",
                                        "($ * #)",
                                        "($ + #)",
                                        "($ + # - #)",
                                        "($ * # / #)",
                                        "(t * # + $ - t * #)",
                                        "($ / (abs($) + #))",
                                        "sqrt(abs($) + #)",
                                        "min($, $)",
                                        "sin($)",
                                        "mix($, $, $)",
                                        "smoothstep(#, # * 2., $)",
                                        "($ < # ? $ : $)",
                                        "length(vec2($, $))",
                                        "(length(vec3($, $, #)) - #)",
                                        "(length(p * #) / #)",
                                        "sdf_value3(vec3($, $, #), 1u)",
                                        "sdf_perlin(p * # + $)",
                                        "sdf_simplex2(vec2($, $), 1u)",
                                        "sdf_simplex3(vec3($, #, $), 1u)",
                                        "sdf_cellular2(vec2($, # - t), 1u).second"};
    enum { LEAVES = 5 };
    const char *number = NUMBERS[random_below(COUNT(NUMBERS))];
    for (const char *c = FORMS[random_below(depth ? COUNT(FORMS) : LEAVES)]; *c; c++) {
        if (*c == '$')
            add_formula(s, depth - 1);
        else if (*c == '#')
            add(s, "%s", number);
        else
            add(s, "%c", *c);
    }
}

TEST(proofs_hold_for_random_formulas_with_extreme_numbers) {
    sdf_renderer *renderer = any_renderer();
    int rounds = random_rounds(200), sloped = 0;
    for (int round = 0; round < rounds; round++) {
        source formula = {0};
        subject s;
        add(&formula, round % 2 ? "length(p) - 1. + " : "0. + ");
        add_formula(&formula, 1 + round % 3);
        prove_formula(&s, formula.at);
        check_intervals(renderer, &s);
        check_facts(renderer, &s);
        sloped += s.facts.slope > 0;
    }
    if (rounds >= 100) CHECK(sloped > rounds / 2);
}

TEST(simple_shapes_get_a_close_box_and_a_slope) {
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
