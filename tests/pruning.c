/* Pruning must keep every bit, and leave out most rows. */
#include "builder/build.h"
#include "field/field.h"
#include "shader/shader.h"
#include "shading.h"
#include "trees.h"

enum { POINTS = 4096, SIDE = 36, REPEATS = 6 };

/* Clusters of every size, so that regions grow on many levels. */
static sdf_vec3 *scatter(void) {
    sdf_vec3 *points = scratch(POINTS, sizeof *points);
    for (int i = 0; i < POINTS; i += 1024) {
        sdf_vec3 center = random_point(2);
        for (int k = 0; k < 1024; k++)
            points[i + k] =
                sdf_add3(center, random_point(i ? 30.0f / (float)i * (float)(4 << k % 4) : 6));
    }
    points[5] = sdf_v3(1e9f, 0, 0);
    points[6] = sdf_splat3(0);
    points[7] = sdf_splat3(NAN);
    return points;
}

typedef struct sighting {
    float distances[POINTS], materials[7][POINTS];
    sdf_vec3 colors[SIDE * SIDE];
} sighting;

/* Hits at the start of each ray give the material anywhere. */
static void look_at(sdf_renderer *renderer, sdf_shader *shader, const sdf_vec3 *points,
                    sighting *s) {
    static sdf_ray rays[POINTS];
    static sdf_hit hits[POINTS];
    sdf_scene scene;
    OK(shader && sdf_shader_scene(shader, 0.7f, &scene, &error));
    OK(sdf_query_distances(renderer, &scene, points, POINTS, s->distances, &error));
    scene.march.max_steps = 12;
    scene.samples = 1;
    scene.lighting.light_count = scene.lighting.bounces = 0;
    sdf_image image = sdf_make_image(SIDE, SIDE, SDF_RGB_FLOAT, s->colors);
    OK(sdf_render(renderer, &scene, &image, &error));
    scene.march.hit_distance = 1e30f;
    for (int i = 0; i < POINTS; i++) rays[i] = sdf_make_ray(points[i], sdf_v3(0, 0, 1));
    OK(sdf_cast_rays(renderer, &scene, rays, POINTS, hits, &error));
    for (int i = 0; i < POINTS; i++) {
        float numbers[7];
        memcpy(numbers, &hits[i].material, sizeof numbers);
        for (int k = 0; k < 7; k++) s->materials[k][i] = isnan(numbers[k]) ? NAN : numbers[k];
    }
}

/* Half of the rounds take some other executor than the default. */
static void check_pruning(sdf_renderer *renderer,
                          sdf_shader *(*make)(const void *, const sdf_shader_options *),
                          const void *recipe) {
    static sighting want, got;
    const sdf_vec3 *points = scatter();
    sdf_shader_options options = sdf_default_shader_options();
    options.unpruned = true;
    sdf_shader *shader = make(recipe, &options);
    look_at(renderer, shader, points, &want);
    sdf_free_shader(shader);
    options.unpruned = false;
    if (random_below(2) || !choose_executor(1 + random_below(EXECUTORS - 1), &options))
        options = sdf_default_shader_options();
    shader = make(recipe, &options);
    for (int i = 0; i < REPEATS; i++) {
        look_at(renderer, shader, points, &got);
        CHECK(same_bytes(&got, &want, sizeof got));
    }
    sdf_free_shader(shader);
}

typedef struct style {
    uint32_t shapes, kinds, joins[3];
    int lopsided; /* in how many of 8 cases one operand of a join is a single shape */
} style;

static style random_style(void) {
    style s = {.shapes = random_bits()};
    s.kinds = random_below(4) ? 3 : 40;
    for (int i = 0; i < 3; i++) s.joins[i] = random_bits() | !i;
    s.lopsided = random_below(3) ? random_below(8) : 8;
    return s;
}

static sdf_node moved(sdf_builder *b, sdf_node p, float by) {
    sdf_vec3 at = random_point(by);
    return SDF_APPLY(b, "-", p, sdf_vector(b, at.x, at.y, at.z));
}

/* Groups may have a transform, a paint or a shell of their own. */
static sdf_node random_group(sdf_builder *b, const style *s, sdf_node p, int count, bool painted) {
    if (painted && (count == 1 || (s->lopsided < 8 && !random_below(12)))) {
        sdf_node color = s->shapes & 8 ? SDF_APPLY(b, "sqrt", moved(b, p, 2))
                                       : SDF_APPLY(b, "vec3", sdf_number(b, random_in(0, 1)));
        return SDF_APPLY(b, "sdf_paint", random_group(b, s, p, count, false),
                         SDF_APPLY(b, "sdf_plastic", color, sdf_number(b, 1)));
    }
    if (count == 1) {
        p = moved(b, p, 1.5f);
        repeat_kinds(s->shapes + 1000 * (random_bits() % s->kinds));
        return random_tree(b, p, 0.3f, s->kinds > 3 ? -1 : (int)(s->shapes % 3) - 1);
    }
    int second = random_below(8) < s->lopsided ? 1 : 1 + random_below(count - 1);
    sdf_node inner = second > 1 && random_below(2) ? moved(b, p, 1) : p, operands[2];
    operands[0] = random_group(b, s, p, count - second, painted);
    operands[1] = random_group(b, s, inner, second, painted);
    if (second > 1 && !painted && !random_below(8))
        operands[1] = SDF_APPLY(b, "sdf_shell", operands[1], sdf_number(b, 0.02f));
    int first = s->shapes & 16 && !random_below(4);
    return random_join(b, operands[first], operands[!first], painted,
                       s->joins[random_below(4) ? 0 : 1 + count % 2]);
}

typedef struct built {
    sdf_builder *b;
    sdf_node root;
} built;

static sdf_shader *build(const void *recipe, const sdf_shader_options *options) {
    const built *scene = recipe;
    return sdf_build(scene->b, scene->root, options, &error);
}

TEST(pruning_keeps_every_bit_of_random_scenes) {
    sdf_renderer *renderer = any_renderer();
    for (int round = 0, rounds = random_rounds(12); round < rounds; round++) {
        during("round %d", round);
        built scene = {sdf_create_builder(NULL, &error), 0};
        sdf__prefer_loops(scene.b);
        style s = random_style();
        scene.root = random_group(scene.b, &s, sdf_point(scene.b), 70, !random_below(3));
        check_pruning(renderer, build, &scene);
        sdf_destroy_builder(scene.b);
    }
}

/* Ways to take a shape s into the distance d and the id, as shaders are written. These are unions
 * that have a blend bound. */
static const char *const UNIONS[] = {
    "d = min(d, s);",
    "if (s < d) { d = s; id = float(i); }",
    "id = d <= s ? id : float(i); d = d <= s ? d : s;",
    "h = clamp(.5 + .5 * (s - d) / k, 0., 1.); d = mix(s, d, h) - k * h * (1. - h);",
    "h = clamp((d - s) / k * .5 + .5, 0., 1.); d = mix(d, s, h) - h * (1. - h) * k; id = mix(id, float(i), h);",
    "h = max(k - abs(d - s), 0.) / k; d = min(d, s) - h * h * h * k / 6.;",
    "d = sdf_smooth_union(s, d, k * sdf_random(uint(i)));",
    "d = sdf_round_union(d, s, k);",
    "d = sdf_chamfer_union(d, s, k);"};

static const char *const OTHERS[] = {
    "d = max(d, -s);",
    "h = clamp(.5 - .5 * (d + s) / k, 0., 1.); d = mix(d, -s, h) + k * h * (1. - h);",
    "d = sdf_smooth_intersect(d, s - 3., k);",
    "d = sdf_smooth_union(d, s, k * abs(p.x));",
    "d = sdf_smooth_union(sdf_smooth_union(d, s, k), length(q.xy) + abs(q.z), k);",
    "if (length(q) - .5 < d) d = min(d, s);",
    "id = min(id, max(d, s)); d = min(d, s);",
    "id += s < d ? 1. : 0.; d = min(d, s);",
    "d = min(d, s) + 1e-3;",
    "d = -min(d, s);",
    "d = s < d ? s : d; id = s;",
    "d = min(d, sqrt(q.x) + s);",
    "d = s;"};

static void write_loop(source *s, const char *first, const char *usual, const char *rare,
                       int layout, int count) {
    static const char *const LOOPS[] = {
        "for (int i = 0; i < N; i++) { vec3 q = p - 4. * vec3(R(0), R(1), R(2)) + 2.;",
        "for (int i = 0; i < N; i++) { vec3 q = p - vec3(i / 2 % 4, i / 8 % 4, i / 32) + 1.5;",
        "for (int y = 0; y < N / 8; y++) for (int x = 0; x < 8; x++) { int i = 8 * y + x; vec3 q = p - vec3(x, R(0), y) * .5 + 2.;",
        "for (int i = 0; i < N; i++) { vec3 q = p - vec3(sin(float(i) * .2), float(i) * .02, 0);"};
    add(s,
        "#define R(n) sdf_random(uint(3 * i + n))\nconst int N = %d;\n"
        "vec2 map(vec3 p) { float d = %s, id = 0., k = .05, h;\n%s\n"
        "float s = i %% 2 == 0 ? length(q) - .1 : sdf_box(q, vec3(.08));\n"
        "if (R(7) < .9) { %s } else { %s } }\nreturn vec2(d, id); }",
        count, first, LOOPS[layout], usual, rare);
}

static sdf_shader *compile_text(const void *text, const sdf_shader_options *options) {
    return sdf_compile_shader(text, strlen(text), "a.glsl", options, &error);
}

static const char *any_join(void) {
    return random_below(2) ? UNIONS[random_below(COUNT(UNIONS))]
                           : OTHERS[random_below(COUNT(OTHERS))];
}

TEST(pruning_keeps_every_bit_of_random_loops) {
    sdf_renderer *renderer = any_renderer();
    static const char *const FIRST[] = {
        "1e9", "1e38", "1. / 0.", "0. / 0.", "p.y + 1.", "sdf_box(p, vec3(2))", "sqrt(p.x)"};
    for (int round = 0, rounds = random_rounds(40); round < rounds; round++) {
        source s = {0};
        const char *usual = any_join(), *rare = random_below(2) ? usual : any_join();
        const char *first = FIRST[random_below(COUNT(FIRST))];
        write_loop(&s, first, usual, rare, random_below(4), 96);
        during("%s", strchr(s.at, '{'));
        check_pruning(renderer, compile_text, s.at);
    }
}

/* How many rows a group of lanes runs near the origin, once the tree has grown there. */
static double rows_for_a_group(sdf_shader *shader) {
    enum { CALLS = 21 };
    static _Alignas(SDF_CACHE_LINE) float x[POINTS], y[POINTS], z[POINTS], distances[POINTS];
    for (int i = 0; i < POINTS; i++) {
        sdf_vec3 point = random_point(0.3f);
        x[i] = point.x, y[i] = point.y, z[i] = point.z;
    }
    sdf_scene scene;
    OK(shader && sdf_shader_scene(shader, 0, &scene, &error));
    sdf_lone_frame frame;
    sdf__begin_lone_frame(&frame, 0, NULL, (sdf_cancel_token){0});
    const sdf_points points = {
        .p = {x, y, z}, .distance = distances, .count = POINTS, .workspace = &frame.workspace};
    const prune_thread *thread = sdf__prune_thread_of(
        sdf__prepare_instance(&frame.workspace, scene.field.type, scene.field.data, 0),
        DISTANCE_PROGRAM);
    uint64_t rows = 0;
    for (int i = 0; i < CALLS && thread; i++) {
        uint64_t before = sdf__rows_run(thread);
        sdf__evaluate_distance(&scene.field, &points);
        rows = sdf__rows_run(thread) - before;
    }
    OK(sdf__end_lone_frame(&frame, &error));
    CHECK(rows > 0);
    return (double)rows * SDF_LANES / POINTS;
}

#define CHECK_FEW_ROWS(shader, max) CHECK_NEAR(rows_for_a_group(shader), 0, max)

TEST(pruning_leaves_few_rows_of_the_usual_joins) {
    for (int i = 0; i < 3 * COUNT(UNIONS); i++) {
        source s = {0};
        write_loop(&s, i % 2 ? "1e9" : "1e30", UNIONS[i / 3], UNIONS[i / 3], i % 3, 1000);
        during("%s", strchr(s.at, '{'));
        CHECK_FEW_ROWS(compile("a.glsl", s.at, NULL), 20);
    }
}

/* Each of these can bring a far shape nearer than all the others. */
TEST(pruning_keeps_every_bit_past_an_operation_with_no_rule) {
    static const char *const UNBOUNDED[] = {
        "uintBitsToFloat(floatBitsToUint(q.x) & 0xffc00000u)", "(int(q.x * 4.) % 3 == 1 ? 2. : 0.)",
        "float[](0., 3., 0., 1., 2., 0., 0., 4.)[int(abs(q.y) * 3.) & 7]",
        "uintBitsToFloat(floatBitsToUint(d) & 0x3f000000u)"};
    sdf_renderer *renderer = any_renderer();
    for (int i = 0; i < 2 * COUNT(UNBOUNDED); i++) {
        source join = {0}, s = {0};
        add(&join, "s -= %s; %s", UNBOUNDED[i / 2], UNIONS[i % 2 ? 1 : 3]);
        write_loop(&s, "1e9", UNIONS[0], join.at, 0, 96);
        during("%s", join.at);
        check_pruning(renderer, compile_text, s.at);
    }
}

TEST(pruning_follows_a_uniform_array) {
    enum { BALLS = 300, CHANGES = 4 };
    static double balls[BALLS][4];
    static sdf_vec3 points[POINTS];
    static float distances[POINTS];
    sdf_renderer *renderer = any_renderer();
    sdf_shader *shader = compile(
        "a.glsl",
        "uniform vec4 balls[300]; uniform int count;\n"
        "float map(vec3 p) { float d = 1e9;\n"
        "for (int i = 0; i < count; i++) d = min(d, length(p - balls[i].xyz) - balls[i].w);\n"
        "return d; }",
        NULL);
    for (int i = 0; i < POINTS; i++) points[i] = random_point(0.3f);
    for (int i = 0; i < BALLS; i++)
        for (int k = 0; k < 4; k++) balls[i][k] = (double)(k < 3 ? random_in(-2, 2) : 0.1f);

    /* Each change moves a ball among the points. The first moves the last ball, which only comes
     * into the loop with the last change. */
    for (int change = 0; change <= CHANGES; change++) {
        during("change %d", change);
        int count = change < CHANGES ? BALLS - 1 : BALLS;
        double *moved = balls[change ? random_below(count) : BALLS - 1];
        for (int k = 0; k < 3 && change < CHANGES; k++) moved[k] = (double)random_in(-0.3f, 0.3f);
        OK(shader && sdf_set_uniform(shader, "balls", *balls, 4 * BALLS, &error) &&
           sdf_set_uniform(shader, "count", &(double){count}, 1, &error));
        CHECK_FEW_ROWS(shader, 12);
        sdf_scene scene;
        OK(sdf_shader_scene(shader, 0, &scene, &error) &&
           sdf_query_distances(renderer, &scene, points, POINTS, distances, &error));
        for (int i = 0; i < POINTS; i++) {
            double want = 1e9;
            for (int k = 0; k < count; k++) {
                double x = (double)points[i].x - balls[k][0], y = (double)points[i].y - balls[k][1],
                       z = (double)points[i].z - balls[k][2];
                want = fmin(want, sqrt(x * x + y * y + z * z) - balls[k][3]);
            }
            CHECK_NEAR(distances[i], want, 1e-6);
        }
    }
}

/* Whether the point at x = 0.2 stays within the limit, after cheaper points have grown a tree. */
static bool passes_under(sdf_renderer *renderer, const char *text, int limit, bool unpruned) {
    enum { CHEAP_POINTS = 2048 };
    static sdf_vec3 points[CHEAP_POINTS];
    static float distances[CHEAP_POINTS];
    sdf_shader_options options = sdf_default_shader_options();
    options.max_iterations = limit;
    options.unpruned = unpruned;
    sdf_shader *shader = compile("a.glsl", text, &options);
    sdf_scene scene;
    OK(shader && sdf_shader_scene(shader, 0, &scene, &error));
    for (int i = 0; i < CHEAP_POINTS; i++) points[i] = sdf_v3(0.199f, random_in(0, 0.01f), 0);
    for (int i = 0; i < 4 && !unpruned; i++)
        sdf_query_distances(renderer, &scene, points, CHEAP_POINTS, distances, &error);
    points[0] = sdf_v3(0.2f, 0, 0);
    if (sdf_query_distances(renderer, &scene, points, 1, distances, &error)) return true;
    CHECK(strstr(error.message, "max_iterations"));
    return false;
}

TEST(pruning_has_no_say_in_which_points_pass_the_limit_on_iterations) {
#define SPIN(count) "for (int j = 0; j < " #count " && p.x >= .2; j++) x = fract(x * 1.5 + .1);"
    static const struct {
        const char *loop, *within, *after;
        bool has_worst_case;
    } CASES[] = {
        {"for (int i = 0; i < 100; i++) {", "", "", true},
        {"for (int i = 0; i < 100; i++) {", SPIN(40), "", true},
        {"for (int i = 0; i < 100; i++) {", "", SPIN(500), true},
        {"for (int y = 0; y < 2; y++) for (int k = 0; k < 50; k++) { int i = 50 * y + k;", "",
         SPIN(500), true},
        {"for (int i = 0; i < 100; i++) {", "", "while (p.x >= .2 && x < 300.) x += p.x;", false}};
    enum { AMPLE = 1 << 13 };
    sdf_renderer *renderer = any_renderer();
    for (int i = 0; i < COUNT(CASES); i++) {
        source s = {0};
        add(&s,
            "mat2x3 bounds() { return mat2x3(-1, -1, -1, 1, 1, 100); }\n"
            "float map(vec3 p) { float d = 1e9;\n"
            "%s float x = length(p - vec3(0, 0, i)), s = x - .3; %s\n"
            "d = min(d, s + .01 * clamp(x, 0., 1.)); }\n"
            "float x = p.y; %s return d + .001 * x; }",
            CASES[i].loop, CASES[i].within, CASES[i].after);
        during("%s", s.at);
        int fails = 1, passes = AMPLE;
        while (passes - fails > 1) {
            int middle = (fails + passes) / 2;
            *(passes_under(renderer, s.at, middle, true) ? &passes : &fails) = middle;
        }
        CHECK(passes > 90 && passes < AMPLE);
        CHECK(passes_under(renderer, s.at, passes, false));
        CHECK(!passes_under(renderer, s.at, fails, false));
        CHECK(!passes_under(renderer, s.at, fails / 2, false));
        if (CASES[i].has_worst_case) CHECK_FEW_ROWS(compile("a.glsl", s.at, NULL), 8);
    }
}
