/* Pruning must keep every bit, and leave out most rows. */
#include "prune/regions.h"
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
        style s = random_style();
        scene.root = random_group(scene.b, &s, sdf_point(scene.b), 70, !random_below(3));
        check_pruning(renderer, build, &scene);
        sdf_destroy_builder(scene.b);
    }
}

/* Ways to take a shape s into the distance d and the id, as shaders are written. */
static const char *const LAWFUL[] = {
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
    return random_below(2) ? LAWFUL[random_below(COUNT(LAWFUL))]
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

/* The mean length of the lists that the points end up with. */
static float rows_for_a_point(sdf_shader *shader) {
    sdf_renderer *renderer = any_renderer();
    sdf_vec3 *points = scratch(POINTS, sizeof *points);
    float *distances = scratch(POINTS, sizeof *distances), sum = 0, listed = 0;
    sdf_scene scene;
    for (int i = 0; i < POINTS; i++) points[i] = random_point(0.3f);
    OK(shader && sdf_shader_scene(shader, 0, &scene, &error));
    for (int i = 0; i < 20; i++)
        OK(sdf_query_distances(renderer, &scene, points, POINTS, distances, &error));
    const region_cache *cache = last_pass(shader)->programs[DISTANCE_PROGRAM].analysis->latest;
    CHECK(cache && cache->top);
    for (int i = 0; i < POINTS; i++) {
        uint32_t x = region_cell_of(points[i].x), y = region_cell_of(points[i].y),
                 z = region_cell_of(points[i].z), found = slot_for_region(cache->top);
        for (uint32_t shift = TOP_BOX_SHIFT; slot_is_split(found); shift -= BITS_IN_A_LEVEL)
            found = cache->words[slot_region(found) + region_box_of(x, y, z, shift)];
        if (found == SLOT_EMPTY) continue;
        const box_lists *lists = box_lists_at(cache, found);
        listed++;
        sum += (float)(lists->edges[1] - lists->edges[0]);
    }
    CHECK(listed > 0.9f * POINTS);
    return sum / listed;
}

TEST(pruning_leaves_few_rows_of_the_usual_joins) {
    for (int i = 0; i < 3 * COUNT(LAWFUL); i++) {
        source s = {0};
        write_loop(&s, i % 2 ? "1e9" : "1e30", LAWFUL[i / 3], LAWFUL[i / 3], i % 3, 1000);
        during("%s", strchr(s.at, '{'));
        CHECK_NEAR(rows_for_a_point(compile("a.glsl", s.at, NULL)), 6, 5);
    }
}
