/* The library as a guest in another program: its stack, memory, rounding mode, forks and mistakes.
 */
#include "fixtures.h"
#include "shading.h"

#include <fenv.h>
#include <sys/wait.h>
#include <unistd.h>

static const char BALL[] = "float map(vec3 p) { return length(p) - 0.7 + 0.1 * sdf_perlin(p); }";

/* Small stacks */

typedef struct errand {
    const char *text;
    bool done;
    sdf_error error;
} errand;

static void *load_draw_and_export(void *argument) {
    errand *e = argument;
    sdf_shader *shader = sdf_compile_shader(e->text, strlen(e->text), "a.glsl", NULL, &e->error);
    sdf_scene scene;
    e->done = shader && sdf_shader_scene(shader, 0, &scene, &e->error) &&
              sdf_render_file(&scene, 2, 2, "stack.exr", &e->error) &&
              sdf_export_shader(shader, &scene, &(sdf_export){.path = "stack.glsl"}, &e->error);
    sdf_free_shader(shader);
    return NULL;
}

static bool runs_on_a_small_stack(const char *text) {
    errand e = {.text = text};
    run_on_a_small_stack(load_draw_and_export, &e);
    error = e.error;
    return e.done;
}

typedef struct nest {
    const char *before, *open, *middle, *close, *after;
    int deepest; /* nearly, within the limits */
} nest;

static const char *nested(const nest *n, int depth) {
    static source s;
    s.size = 0;
    add(&s, "%s", n->before);
    for (int i = 0; i < depth; i++) add(&s, "%s", n->open);
    add(&s, "%s", n->middle);
    for (int i = 0; i < depth; i++) add(&s, "%s", n->close);
    add(&s, "%s", n->after);
    return s.at;
}

#define PIXEL "void mainImage(out vec4 c, vec2 p) { float x = p.x; "

TEST(the_deepest_source_runs_on_a_small_stack_and_deeper_is_refused) {
    static const nest NESTS[] = {
        {PIXEL "c = vec4(", "sin(", "x", ")", "); }", 450},
        {PIXEL "c = vec4(x", "", "", "*x", "); }", 950},
        {PIXEL, "{", "c = vec4(x);", "}", "}", 950},
        {PIXEL, "if (x++ < p.y) x = sin(x); else ", ";", "", "c = vec4(x); }", 900},
        {PIXEL, "while (x < p.y) {", "x += 1.;", "x *= 2.; }", "c = vec4(x); }", 300},
        {PIXEL "float a[] = ", "{", "x", "}", "; c = vec4(a[0]); }", 950},
        {"#define M(a) a\n" PIXEL "c = vec4(", "M(", "x", ")", "); }", 250},
        {"#if 1", "", "", "+1", "\n#endif\n" PIXEL "c = vec4(x); }", 950},
        {"float map(vec3 p) { float d = 9.; for (int i = 0; i < 40; i++) { float x = length(p) + float(i);",
         "x = abs(x - .01);", "", "", "d = min(d, x - 1.); } return d; }", 1500}};
    for (const nest *n = NESTS; n < NESTS + COUNT(NESTS); n++) {
        during("%s%s%s", n->open, n->middle, n->close);
        OK(runs_on_a_small_stack(nested(n, n->deepest)));
        if (n->deepest < 1000)
            REFUSED(runs_on_a_small_stack(nested(n, 1100)), SDF_BAD_SOURCE, "limit");
    }
}

TEST(a_long_chain_of_calls_runs_on_a_small_stack) {
    static source s;
    add(&s, "float f0(float x) { return x; }\n");
    for (int i = 1; i <= 600; i++)
        add(&s, "float f%d(float x) { return f%d(x) + 1.; }\n", i, i - 1);
    add(&s, PIXEL "c = vec4(f600(x)); }");
    OK(runs_on_a_small_stack(s.at));
}

/* Memory */

typedef struct meter {
    size_t held;
    int allocations, cancel_at;
    sdf_renderer *renderer;
} meter;

typedef union header {
    size_t size;
    max_align_t alignment;
} header;

static void *allocate(void *host, size_t size) {
    meter *m = host;
    header *h = malloc(sizeof *h + size);
    m->held += h->size = size;
    if (++m->allocations == m->cancel_at) sdf_cancel(m->renderer);
    return h + 1;
}

static void release(void *host, void *block) {
    header *h = (header *)block - 1;
    ((meter *)host)->held -= h->size;
    free(h);
}

static sdf_shader *compile_metered(meter *m, const char *text) {
    sdf_shader_options options = sdf_default_shader_options();
    options.allocator = (sdf_allocator){allocate, release, m};
    options.renderer = m->renderer;
    return sdf_compile_shader(text, strlen(text), "a.glsl", &options, &error);
}

TEST(compiling_and_exporting_give_back_their_scratch_memory) {
    meter m = {0};
    sdf_shader *shader = compile_metered(&m, BALL);
    sdf_scene scene;
    OK(shader && sdf_shader_scene(shader, 0, &scene, &error));
    size_t held = m.held;
    CHECK(held < 256 << 10);
    for (int i = 0; i < 3; i++)
        OK(sdf_export_shader(shader, &scene, &(sdf_export){.path = "again.glsl"}, &error));
    CHECK(m.held == held);
    sdf_free_shader(shader);
    CHECK(m.held == 0);
}

/* Cancelling */

/* The allocator stands in for another thread. Work may take one more block before it notices. */
TEST(a_cancel_stops_compiling_framing_and_exporting) {
    sdf_renderer *renderer = any_renderer();
    meter whole = {0};
    sdf_free_shader(compile_metered(&whole, BALL));
    for (int at = 1; at < whole.allocations; at += 5) {
        meter m = {.cancel_at = at, .renderer = renderer};
        REFUSED(compile_metered(&m, BALL), SDF_CANCELLED, "cancelled");
        CHECK(m.held == 0 && m.allocations <= at + 1);
    }
    meter m = {.renderer = renderer};
    sdf_shader *shader = compile_metered(&m, BALL);
    sdf_scene scene;
    m.cancel_at = m.allocations + 1;
    REFUSED(sdf_shader_scene(shader, 0, &scene, &error), SDF_CANCELLED, "cancelled");
    OK(sdf_shader_scene(shader, 0, &scene, &error));
    CHECK_NEAR(scene.radius, 0.7, 0.1);
    m.cancel_at = m.allocations + 20;
    REFUSED(sdf_export_shader(shader, &scene, &(sdf_export){.path = "cancelled.glsl"}, &error),
            SDF_CANCELLED, "cancelled");
    CHECK(count_files("cancelled.glsl") == 0);
    sdf_free_shader(shader);
}

typedef struct meddler {
    sdf_renderer *renderer;
    sdf_scene scene;
    _Atomic int refusals, answers;
} meddler;

static bool meddle(void *host, float done) {
    meddler *m = host;
    sdf_error refusal;
    if (sdf_query_distances(m->renderer, &m->scene, &m->scene.center, 1, &done, &refusal))
        m->answers++;
    else
        m->refusals += refusal.status == SDF_INVALID && strstr(refusal.message, "within");
    return true;
}

static void meddle_in_field(const sdf_points *points, const void *data) {
    meddle((void *)data, 0);
    for (int i = 0; i < points->count; i++) points->distance[i] = SDF_INFINITY;
}

TEST(a_call_from_within_progress_or_a_field_is_refused) {
    meddler m = {.scene = ball_scene()};
    m.renderer = renderer_with((sdf_options){.threads = 3, .progress = meddle, .host = &m});
    draw(m.renderer, &m.scene, 100, 100);
    CHECK(m.refusals > 0 && m.answers == 0);

    sdf_scene scene = m.scene;
    scene.field = (sdf_field){.distance.on = {(sdf_kernel *)meddle_in_field}, .data = &m};
    m.renderer = renderer_with((sdf_options){.threads = 3});
    m.refusals = 0;
    draw(m.renderer, &scene, 300, 300);
    CHECK(m.refusals >= 100 && m.answers == 0);
}

/* Other habits of hosts */

TEST(the_hosts_rounding_mode_changes_no_number_that_is_read_or_printed) {
    static const char TEXT[] =
        "void mainImage(out vec4 c, vec2 p) { c = vec4(0.7, 0.1, 1. / 3., 1); }";
    const sdf_vec3 want = {0.7f, 0.1f, 1.0f / 3};
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (int i = 0; i < COUNT(modes); i++) {
        fesetround(modes[i]);
        sdf_shader *shader = compile("a.glsl", TEXT, NULL);
        sdf_scene scene;
        bool done = shader && sdf_shader_scene(shader, 0, &scene, &error) &&
                    sdf_export_shader(shader, &scene, &(sdf_export){.path = "mode.glsl"}, &error);
        int after = fegetround();
        fesetround(FE_TONEAREST);
        OK(done);
        CHECK(after == modes[i] && same_bits3(*shade(shader, 0, 1, 1), want));
        CHECK(same_bits3(*shade(load("mode.glsl", NULL), 0, 1, 1), want));
    }
}

TEST(a_child_of_fork_can_use_and_destroy_a_renderer) {
    sdf_renderer *renderer = renderer_with((sdf_options){.threads = 4});
    sdf_scene scene = ball_scene();
    const sdf_vec3 *want = draw(renderer, &scene, 70, 70);
    sdf_vec3 *got = scratch((size_t)70 * 70, sizeof *got);
    sdf_image image = sdf_make_image(70, 70, SDF_RGB_FLOAT, got);
    fflush(NULL);
    pid_t child = fork();
    if (!child) {
        alarm(60);
        bool done = sdf_render(renderer, &scene, &image, NULL);
        sdf_destroy_renderer(renderer);
        _exit(!done || !same_bytes(got, want, sizeof *got * 70 * 70));
    }
    int status;
    CHECK(child > 0 && waitpid(child, &status, 0) == child && status == 0);
}

TEST(a_null_gets_an_error_or_a_harmless_answer) {
    sdf_scene scene = ball_scene();
    sdf_renderer *renderer = any_renderer();
    sdf_cancel(NULL);
    CHECK(sdf_renderer_options(NULL).threads == 0 && !sdf_shader_executor(NULL));
    CHECK(sdf_orbit(NULL, 0, 0, 1).forward.z == 0 && !sdf_measure(&scene.field, 0, NULL));
    CHECK(!sdf_measure(NULL, 0, &(sdf_bounds){0}) && !sdf_default_scene(NULL).field.data);
    REFUSED(sdf_prepare_scene(renderer, NULL, 1, 1, &error), SDF_INVALID, "NULL");
    REFUSED(sdf_prepare_scene(NULL, &scene, 1, 1, &error), SDF_INVALID, "NULL");
    REFUSED(sdf_query_ranges(renderer, &scene, NULL, 1, NULL, &error), SDF_INVALID, "NULL");
    REFUSED(sdf_shader_scene(NULL, 0, &scene, &error), SDF_INVALID, "NULL");
    REFUSED(sdf_set_uniform(NULL, "a", NULL, 1, &error), SDF_INVALID, "NULL");
    REFUSED(sdf_load_shader(NULL, NULL, &error), SDF_INVALID, "NULL");
    sdf_shader_options options = sdf_default_shader_options();
    options.define_count = 1;
    REFUSED(compile("a.glsl", BALL, &options), SDF_INVALID, "defines[0] is NULL");
    options.defines = (const char *[]){NULL};
    REFUSED(compile("a.glsl", BALL, &options), SDF_INVALID, "defines[0] is NULL");
}

/* As a program written for release 0.1.0 may fill them in. */
TEST(structs_that_are_filled_in_by_position_keep_their_meaning) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
    sdf_scene s = ball_scene();
    sdf_field field = {s.field.distance, s.field.material, false,
                       s.field.data,     s.field.facts,    NULL};
    sdf_scene scene = {field,      s.material, s.time,  s.frame,   s.fps, s.center,
                       s.radius,   s.camera,   s.march, s.normals, 1,     false,
                       s.lighting, NULL,       NULL,    NULL,      NULL,  NULL};
    sdf_shader_options options = {SDF_LANGUAGE_GLSL,
                                  NULL,
                                  0,
                                  NULL,
                                  NULL,
                                  NULL,
                                  NULL,
                                  NULL,
                                  {{0}},
                                  NULL,
                                  NULL,
                                  NULL,
                                  100,
                                  SDF_BACKEND_PORTABLE,
                                  true,
                                  false,
                                  false,
                                  {NULL, NULL, NULL}};
#pragma GCC diagnostic pop
    CHECK(same_bytes(draw(any_renderer(), &scene, 8, 8), draw(any_renderer(), &s, 8, 8),
                     sizeof(sdf_vec3) * 64));
    OK(compile("a.hlsl", BALL, &options));
}
