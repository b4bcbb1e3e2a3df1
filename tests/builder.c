/* The builder. */
#include "builder/build.h"
#include "fixtures.h"
#include "shader/shader.h"
#include "shading.h"

enum { SIDE = 12 };

TEST(a_deep_chain_equals_the_same_calls_in_c_and_follows_its_parameters) {
    enum { SHAPES = 100000 };
    sdf_renderer *renderer = any_renderer();
    sdf_vec3 *centers = scratch(SHAPES, sizeof *centers), point = random_point(1);
    sdf_builder *b = sdf_create_builder(NULL, &error);
    sdf_node all = sdf_number(b, 1e9f), radius = sdf_parameter(b, "radius", (float[]){0.01f}, 1);
    for (int i = 0; i < SHAPES; i++) {
        sdf_vec3 c = centers[i] = random_point(2);
        sdf_node ball = SDF_APPLY(
            b, "sdf_sphere", SDF_APPLY(b, "-", sdf_point(b), sdf_vector(b, c.x, c.y, c.z)), radius);
        all = SDF_APPLY(b, "sdf_smooth_union", all, ball, sdf_number(b, 0.02f));
    }
    sdf_shader *shader = sdf_build(b, all, NULL, &error);
    sdf_destroy_builder(b);
    sdf_scene scene;
    OK(shader && sdf_shader_scene(shader, 0, &scene, &error));
    for (int round = 1; round <= 2; round++) {
        float got, want = 1e9f;
        for (int i = 0; i < SHAPES; i++)
            want = sdf_smooth_union(
                want, sdf_sphere(sdf_sub3(point, centers[i]), 0.01f * (float)round), 0.02f);
        OK(sdf_query_distances(renderer, &scene, &point, 1, &got, &error));
        CHECK(same_bits(got, want));
        OK(sdf_set_uniform(shader, "radius", (double[]){0.02}, 1, &error));
    }
    REFUSED(sdf_set_uniform(shader, "radius", (double[]){1, 2}, 2, &error), SDF_INVALID,
            "takes 1 number");
    sdf_free_shader(shader);
}

/* A random tree of joins, as nodes and at one point. Groups move, and some shapes have a parameter.
 */
static sdf_node grow_both(sdf_builder *b, sdf_node p, sdf_vec3 point, int count, sdf_node scale,
                          float *value) {
    sdf_vec3 at = random_point(0.5f);
    if (count == 1 || !random_below(6)) {
        p = SDF_APPLY(b, "-", p, sdf_vector(b, at.x, at.y, at.z));
        point = sdf_sub3(point, at);
    }
    float size = random_in(0.05f, 0.2f), first, second;
    int kind = random_below(3),
        split = count > 1 && random_below(2) ? 1 + random_below(count - 1) : 1;
    sdf_node number = sdf_number(b, size);
    if (count == 1) {
        *value = kind == 0   ? sdf_sphere(point, 0.25f)
                 : kind == 1 ? sdf_torus(point, size, size * 0.25f)
                             : point.x * point.y + size;
        return kind == 0 ? SDF_APPLY(b, "sdf_sphere", p, scale)
               : kind == 1
                   ? SDF_APPLY(b, "sdf_torus", p, number, SDF_APPLY(b, "*", number, scale))
                   : SDF_APPLY(b, "+",
                               SDF_APPLY(b, "*", SDF_APPLY(b, ".x", p), SDF_APPLY(b, ".y", p)),
                               number);
    }
    sdf_node x = grow_both(b, p, point, count - split, scale, &first),
             y = grow_both(b, p, point, split, scale, &second);
    if (count < 30 && count / 6 % 2) {
        *value = sdf_union(first, second);
        return SDF_APPLY(b, "sdf_union", x, y);
    }
    *value = kind == 0   ? sdf_smooth_union(first, second, 90 * size)
             : kind == 1 ? sdf_smooth_union(second, first, 50)
                         : sdf_smooth_subtract(first, second, 40);
    return kind == 0   ? SDF_APPLY(b, "sdf_smooth_union", x, y, sdf_number(b, 90 * size))
           : kind == 1 ? SDF_APPLY(b, "sdf_smooth_union", y, x, sdf_number(b, 50))
                       : SDF_APPLY(b, "sdf_smooth_subtract", x, y, sdf_number(b, 40));
}

TEST(a_tree_of_any_shape_equals_the_same_calls_in_c) {
    sdf_renderer *renderer = any_renderer();
    for (int round = 0, rounds = random_rounds(12); round < rounds; round++) {
        during("round %d", round);
        sdf_builder *b = sdf_create_builder(NULL, &error);
        if (round % 4) sdf__prefer_loops(b);
        sdf_vec3 point = random_point(1);
        float got, want;
        sdf_node scale = sdf_parameter(b, "scale", (float[]){1}, 1), p = sdf_point(b);
        sdf_node root = grow_both(b, p, point, 10 + random_below(300), scale, &want);
        sdf_shader *shader = sdf_build(b, root, NULL, &error);
        sdf_destroy_builder(b);
        sdf_scene scene;
        OK(shader && sdf_set_uniform(shader, "scale", (double[]){0.25}, 1, &error) &&
           sdf_shader_scene_during(shader, 0, 0, &(sdf_bounds){.high = {1, 1, 1}}, &scene,
                                   &error) &&
           sdf_query_distances(renderer, &scene, &point, 1, &got, &error));
        sdf_free_shader(shader);
        CHECK(same_bits(got, want));
    }
}

/* Graphs of many kinds, as nodes and at one point. */

typedef struct both {
    sdf_node node;
    float value;
} both;

typedef struct frame {
    sdf_node node;
    sdf_vec3 value;
} frame;

typedef enum join_kind { HARD, SMOOTH, LESSER, CHOICE, WRITTEN_OUT, ENGRAVE, ANY_JOIN } join_kind;
static const float BLEND = 0.0625f;

static both join(sdf_builder *b, join_kind kind, both first, both second) {
    sdf_node x = first.node, y = second.node, k = sdf_number(b, BLEND);
    float u = first.value, v = second.value;
    switch (kind == ANY_JOIN ? (join_kind)random_below(ANY_JOIN) : kind) {
    case HARD: return (both){SDF_APPLY(b, "sdf_union", x, y), sdf_union(u, v)};
    case SMOOTH:
        return (both){SDF_APPLY(b, "sdf_smooth_union", x, y, k), sdf_smooth_union(u, v, BLEND)};
    case LESSER: return (both){SDF_APPLY(b, "sdf_lesser", x, y), sdf_lesser(u, v)};
    case CHOICE: return (both){SDF_APPLY(b, "?:", SDF_APPLY(b, "<", x, y), x, y), u < v ? u : v};
    case ENGRAVE: return (both){SDF_APPLY(b, "sdf_engrave", x, y, k), sdf_engrave(u, v, BLEND)};
    default: {
        sdf_node gap = SDF_APPLY(b, "abs", SDF_APPLY(b, "-", x, y));
        sdf_node h = SDF_APPLY(b, "max", SDF_APPLY(b, "-", k, gap), sdf_number(b, 0));
        float overlap = sdf_max(BLEND - sdf_abs(u - v), 0);
        return (both){SDF_APPLY(b, "-", SDF_APPLY(b, "min", x, y), SDF_APPLY(b, "*", h, h)),
                      sdf_min(u, v) - overlap * overlap};
    }
    }
}

static frame move(sdf_builder *b, frame p, float reach) {
    sdf_vec3 by = random_point(reach);
    return (frame){SDF_APPLY(b, "-", p.node, sdf_vector(b, by.x, by.y, by.z)),
                   sdf_sub3(p.value, by)};
}

static frame step_on(sdf_builder *b, frame p) {
    float angle = random_in(-1, 1);
    p = move(b, p, 0.1f);
    return (frame){SDF_APPLY(b, "sdf_rotate_y", p.node, sdf_number(b, angle)),
                   sdf_rotate_y(p.value, angle)};
}

static both ball_near(sdf_builder *b, frame p) {
    p = move(b, p, 1);
    return (both){SDF_APPLY(b, "sdf_sphere", p.node, sdf_number(b, 0.1f)),
                  sdf_sphere(p.value, 0.1f)};
}

typedef enum layout { CHAIN, BALANCED, BACKWARDS } layout;

typedef struct recipe {
    int count;
    layout layout;
    join_kind join;
    bool is_turtle; /* each ball's frame is the last one's, moved and turned */
} recipe;

static const sdf_vec3 PROBE = {0.3f, -0.2f, 0.4f};

/* All the balls are made before any is joined. */
static both grow(sdf_builder *b, recipe r) {
    both *parts = scratch((size_t)r.count, sizeof *parts);
    frame p = {sdf_point(b), PROBE};
    for (int i = 0; i < r.count; i++) {
        if (r.is_turtle) p = step_on(b, p);
        parts[r.layout == BACKWARDS ? r.count - 1 - i : i] = ball_near(b, p);
    }
    for (int i = 1; r.layout != BALANCED && i < r.count; i++)
        parts[0] = join(b, r.join, parts[0], parts[i]);
    for (int n = r.count; r.layout == BALANCED && n > 1; n = (n + 1) / 2)
        for (int i = 0; i < n; i += 2)
            parts[i / 2] = i + 1 < n ? join(b, r.join, parts[i], parts[i + 1]) : parts[i];
    return parts[0];
}

/* Checks the distance at PROBE, and destroys the builder. */
static sdf_shader *build_checked(sdf_builder *b, both root) {
    sdf_shader *shader = sdf_build(b, root.node, NULL, &error);
    sdf_destroy_builder(b);
    OK(shader);
    sdf_scene scene = sdf_scene_within(&last_pass(shader)->field, (sdf_bounds){.high = {1, 1, 1}});
    float got;
    OK(sdf_query_distances(any_renderer(), &scene, &PROBE, 1, &got, &error));
    CHECK(same_bits(got, root.value));
    return shader;
}

static sdf_shader *build_recipe(recipe r) {
    during("%d balls, layout %d, join %d, turtle %d", r.count, r.layout, r.join, r.is_turtle);
    sdf_builder *b = sdf_create_builder(NULL, &error);
    return build_checked(b, grow(b, r));
}

static const program *distance_of(sdf_shader *shader) {
    return &last_pass(shader)->programs[DISTANCE_PROGRAM];
}

static void check_is_a_small_loop(sdf_shader *shader) {
    CHECK(distance_of(shader)->machine.loop_count == 1);
    CHECK(distance_of(shader)->written->nodes.count < 1000);
    sdf_free_shader(shader);
}

TEST(a_large_built_scene_is_a_small_loop_however_its_joins_are_spelled) {
    for (join_kind kind = HARD; kind <= ANY_JOIN; kind++)
        for (layout how = CHAIN; how <= BALANCED; how++)
            check_is_a_small_loop(build_recipe((recipe){4096, how, kind, false}));
}

TEST(a_built_turtle_is_a_loop_whether_its_shapes_form_a_chain_or_a_tree) {
    check_is_a_small_loop(build_recipe((recipe){10000, CHAIN, HARD, true}));
    check_is_a_small_loop(build_recipe((recipe){10000, CHAIN, ANY_JOIN, true}));
    sdf_free_shader(build_recipe((recipe){10000, BALANCED, SMOOTH, true}));
}

TEST(a_built_turtle_that_is_joined_backwards_is_refused_only_if_it_is_long) {
    sdf_free_shader(build_recipe((recipe){1000, BACKWARDS, SMOOTH, true}));
    sdf_builder *b = sdf_create_builder(NULL, &error);
    REFUSED(sdf_build(b, grow(b, (recipe){10000, BACKWARDS, SMOOTH, true}).node, NULL, &error),
            SDF_INVALID, "256 values at once");
    sdf_destroy_builder(b);
}

TEST(a_built_chain_of_materials_may_be_shared_by_its_shapes) {
    sdf_builder *b = sdf_create_builder(NULL, &error);
    frame p = {sdf_point(b), PROBE}, color = {sdf_vector(b, 0, 0, 0), {0, 0, 0}};
    sdf_node all = 0;
    float nearest = INFINITY, red = 0;
    for (int i = 0; i < 5000; i++) {
        color = move(b, color, 0.01f);
        both ball = ball_near(b, p);
        sdf_node painted = SDF_APPLY(b, "sdf_paint", ball.node,
                                     SDF_APPLY(b, "sdf_plastic", color.node, sdf_number(b, 1)));
        all = all ? SDF_APPLY(b, "sdf_nearer", all, painted) : painted;
        if (ball.value < nearest) red = color.value.x;
        nearest = sdf_min(nearest, ball.value);
    }
    sdf_node albedo = SDF_APPLY(b, ".color", SDF_APPLY(b, ".material", all));
    check_is_a_small_loop(build_checked(b, (both){SDF_APPLY(b, ".x", albedo), red}));
}

TEST(a_built_scene_runs_as_straight_code_where_pruning_would_not_repay_a_loop) {
    static const struct {
        recipe recipe;
        int loops;
    } CASES[] = {{{50, CHAIN, HARD, false}, 1},         {{50, CHAIN, SMOOTH, false}, 1},
                 {{1024, BALANCED, SMOOTH, false}, 1},  {{100, BALANCED, SMOOTH, false}, 0},
                 {{300, BALANCED, ANY_JOIN, false}, 0}, {{300, CHAIN, HARD, true}, 0}};
    for (int i = 0; i < COUNT(CASES); i++) {
        sdf_shader *shader = build_recipe(CASES[i].recipe);
        CHECK(distance_of(shader)->machine.loop_count == CASES[i].loops);
        sdf_free_shader(shader);
    }
}

TEST(a_built_scene_that_runs_as_straight_code_is_exported_as_a_loop) {
    sdf_shader *shader = build_recipe((recipe){200, BALANCED, SMOOTH, false});
    CHECK(distance_of(shader)->machine.loop_count == 0);
    const sdf_vec3 *built = shade(shader, 2, SIDE, SIDE);
    OK(built);
    built = memcpy(scratch((size_t)SIDE * SIDE, sizeof *built), built, sizeof *built * SIDE * SIDE);
    check_read_back(shader, built, SIDE, SIDE);
    sdf_free_shader(shader);
}

typedef struct errand {
    sdf_builder *b;
    sdf_node root;
    sdf_shader *shader;
} errand;

static void *run_errand(void *argument) {
    errand *e = argument;
    e->shader =
        sdf_build(e->b, SDF_APPLY(e->b, "sdf_shell", e->root, sdf_number(e->b, 1)), NULL, &error);
    return NULL;
}

TEST(deep_graphs_are_built_on_a_small_stack) {
    static const recipe DEEP[] = {{10000, CHAIN, ANY_JOIN, true}, {1000, BACKWARDS, SMOOTH, true}};
    for (int i = 0; i < COUNT(DEEP); i++) {
        errand e = {.b = sdf_create_builder(NULL, &error)};
        e.root = grow(e.b, DEEP[i]).node;
        run_on_a_small_stack(run_errand, &e);
        sdf_destroy_builder(e.b);
        OK(e.shader);
        sdf_free_shader(e.shader);
    }
}

/* An allocator that stands in for a thread that cancels. */
typedef struct canceller {
    sdf_renderer *renderer;
    int allocations, cancel_at, live;
} canceller;

static void *allocate_or_cancel(void *host, size_t size) {
    canceller *c = host;
    if (++c->allocations == c->cancel_at) sdf_cancel(c->renderer);
    c->live++;
    return malloc(size);
}

static void release_counted(void *host, void *block) {
    ((canceller *)host)->live--;
    free(block);
}

TEST(a_cancel_stops_a_build_and_leaves_the_builder_fit_for_another) {
    sdf_builder *b = sdf_create_builder(NULL, &error);
    both root = grow(b, (recipe){100, BALANCED, ANY_JOIN, true});
    canceller c = {.renderer = any_renderer()};
    sdf_shader_options options = sdf_default_shader_options();
    options.allocator = (sdf_allocator){allocate_or_cancel, release_counted, &c};
    options.renderer = c.renderer;
    sdf_free_shader(sdf_build(b, root.node, &options, &error));
    for (int at = 1, whole = c.allocations; at < whole; at += 7) {
        c.allocations = 0;
        c.cancel_at = at;
        REFUSED(sdf_build(b, root.node, &options, &error), SDF_CANCELLED, "cancelled");
        CHECK(c.live == 0);
    }
    sdf_free_shader(build_checked(b, root));
}

TEST(a_built_scene_draws_what_its_source_does) {
    sdf_builder *b = sdf_create_builder(NULL, &error);
    sdf_node q = SDF_APPLY(b, "abs", sdf_point(b));
    sdf_node ring = SDF_APPLY(b, "sdf_torus", q, sdf_parameter(b, "ring", (float[]){1}, 1),
                              sdf_number(b, 0.3f));
    sdf_shader *shader = sdf_build(
        b, SDF_APPLY(b, "max", ring, SDF_APPLY(b, "-", SDF_APPLY(b, ".y", q), sdf_number(b, 0.2f))),
        NULL, &error);
    const sdf_vec3 *built = shade(shader, 2, SIDE, SIDE);
    OK(built);
    built = memcpy(scratch((size_t)SIDE * SIDE, sizeof *built), built, sizeof *built * SIDE * SIDE);
    CHECK(same_bytes(
        built,
        shade_everywhere(
            "a.glsl",
            "float map(vec3 p) { p = abs(p); return max(sdf_torus(p, 1., .3), p.y - .2); }", NULL,
            SIDE, SIDE),
        sizeof *built * SIDE * SIDE));
    check_read_back(shader, built, SIDE, SIDE);
    sdf_free_shader(shader);
    sdf_destroy_builder(b);
}

static sdf_node misuse(sdf_builder *b, int how, sdf_node foreign) {
    switch (how) {
    case 0: return SDF_APPLY(b, "length", foreign);
    case 1: return SDF_APPLY(b, "sdf_sphere", sdf_point(b), sdf_number(b, NAN));
    case 2: return SDF_APPLY(b, "sdf_sphere", sdf_point(b), sdf_point(b));
    case 3: return SDF_APPLY(b, "sdf_teapot", sdf_point(b));
    case 4: return SDF_APPLY(b, "1); (", sdf_point(b));
    case 5: return sdf_point(b);
    case 6: return sdf_parameter(b, "a", (float[]){1}, 1), sdf_parameter(b, "a", (float[]){1}, 1);
    default:
        while (sdf_time(b)) {
        }
        return 0;
    }
}

TEST(misuse_of_the_builder_names_the_call) {
    static const char *const WORDS[] = {"sdf_apply: a node is not",
                                        "sdf_number: a number is nan",
                                        "no overload of 'sdf_sphere' takes (vec3, vec3)",
                                        "no function 'sdf_teapot'",
                                        "sdf_apply: '1); (' is no function",
                                        "sdf_build: the root must be",
                                        "sdf_parameter: 'a' is a parameter already",
                                        "sdf_time: there are more than the limit"};
    sdf_node stale = 0;
    for (int i = 0; i < COUNT(WORDS); i++) {
        sdf_builder *b = sdf_create_builder(NULL, &error);
        if (!stale) {
            stale = sdf_point(b);
            sdf_destroy_builder(b);
            b = sdf_create_builder(NULL, &error);
            sdf_point(b);
        }
        REFUSED(sdf_build(b, misuse(b, i, stale), NULL, &error), SDF_INVALID, WORDS[i]);
        sdf_destroy_builder(b);
    }
}

/* Each argument is a point or a float. */
TEST(a_call_that_the_builder_refuses_is_described_with_what_it_takes) {
    static const char *const CASES[][3] = {
        {"sdf_torus", "pf",
         "no overload of 'sdf_torus' takes (vec3, float); it takes (vec3, float, float)"},
        {"sdf_teapot", "p", "there is no function 'sdf_teapot' that takes (vec3)"},
        {"vec3", "ff", "'vec3' cannot take (float, float); it takes one number, or 3 in all"},
        {"%", "ff", "'%' cannot take (float, float); it takes whole numbers; for floats, use mod"},
        {"?:", "fff",
         "'?:' cannot take (float, float, float); it takes a bool, and two values of one type"},
        {"-", "fff", "'-' is no function, and no operator or member for 3 arguments"},
        {".w", "p", "vec3 has no member '.w'; it has .x, .y, .z"},
        {"modf", "ff", "'modf' writes to an argument, which a node cannot do"},
        {"length", "ppppppppppppppppp", "'length' may be given from 0 to 16 arguments, not 17"},
        {NULL, "p", "the operation is NULL"}};
    for (int i = 0; i < COUNT(CASES); i++) {
        sdf_builder *b = sdf_create_builder(NULL, &error);
        sdf_node arguments[SDF_MAX_ARGUMENTS + 1];
        int count = 0;
        for (const char *c = CASES[i][1]; *c; c++)
            arguments[count++] = *c == 'p' ? sdf_point(b) : sdf_number(b, 1);
        REFUSED(sdf_build(b, sdf_apply(b, CASES[i][0], arguments, count), NULL, &error),
                SDF_INVALID, "sdf_apply: ");
        during("%s", error.message);
        CHECK(strcmp(error.message + strlen("sdf_apply: "), CASES[i][2]) == 0);
        sdf_destroy_builder(b);
    }
}
