/* That each speed-up is there. The limit on iterations counts what an executor really runs, so the
 * least limit under which a pixel draws shows what each pass has saved. */
#include "shader/shader.h"
#include "shading.h"

static const char *wrapped(const char *body) {
    static source s;
    s.size = 0;
    add(&s,
        "float slow(float x) { for (int i = 0; i < 100; i++) x = x * .5 + float(i); return x; }\n"
        "void mainImage(out vec4 c, vec2 p) { float x = p.x; %s c = vec4(x); }",
        body);
    return s.at;
}

/* A loop's last iteration is free, since only going round again is counted. */
static void check_iterations(const char *body, int at_most) {
    sdf_shader_options options = sdf_default_shader_options();
    for (int i = 1; i < EXECUTORS; i++) {
        if (!choose_executor(i, &options)) continue;
        during("executor %d on %s", i, body);
        options.max_iterations = at_most;
        OK(shade(compile("a.glsl", wrapped(body), &options), 0, 1, 1));
    }
}

TEST(the_limit_on_iterations_counts_a_loop_that_no_pass_shortens) {
    sdf_shader_options options = sdf_default_shader_options();
    check_iterations("x = slow(x);", 99);
    options.max_iterations = 98;
    REFUSED(shade(compile("a.glsl", wrapped("x = slow(x);"), &options), 0, 1, 1), SDF_BAD_SOURCE,
            "98 iterations");
}

TEST(short_loops_are_unrolled_from_the_inside_out) {
    check_iterations("for (int i = 0; i < 20; i++) x = x * x + .1;", 1);
    check_iterations("for (int i = 0; i < 4; i++) for (int k = 0; k < 5; k++) x = x * x + .1;", 1);
}

TEST(a_longer_loop_is_unrolled_where_much_of_it_is_then_uniform) {
    check_iterations(
        "for (int i = 0; i < 30; i++) x = x * .5 + sin(cos(sin(cos(iTime * float(i)))));", 1);
}

TEST(what_only_a_loops_result_needs_is_sunk_out_of_it) {
    check_iterations("float t = x; for (int i = 0; i < 100; i++) { t += float(i); x = slow(t); }",
                     2 * 99);
}

/* Halving reaches zero in 126 iterations. */
TEST(a_loop_is_left_at_its_fixed_point) {
    check_iterations("for (int i = 0; i < 100000; i++) x *= .5;", 130);
}

TEST(a_cheap_test_rejects_before_a_costly_comparison) {
    check_iterations("x = max(slow(x), p.y) < .25 ? 1. : 2.;", 1);
    check_iterations("x = 1. < min(p.y, slow(x)) ? 1. : 2.;", 1);
}

TEST(a_value_that_no_lane_needs_is_skipped) {
    check_iterations("float y = slow(x); x = p.y > 1. ? y : x;", 1);
    check_iterations("float y = slow(x); x = p.y > 1. && y > 0. ? 1. : 2.;", 1);
}

TEST(a_loop_that_nothing_uses_is_dropped) { check_iterations("float y = slow(x);", 1); }

/* The optimised program, as `sdf export` prints it. */
static const char *printed(const char *body) {
    static char text[1 << 14];
    sdf_shader *shader = compile("a.glsl", wrapped(body), NULL);
    sdf_scene scene;
    FILE *stream = tmpfile();
    OK(stream && shader && sdf_shader_scene(shader, 0, &scene, &error) &&
       sdf_export_shader(shader, &scene, &(sdf_export){NULL, stream, .format = SDF_EXPORT_IR},
                         &error));
    rewind(stream);
    text[fread(text, 1, sizeof text - 1, stream)] = '\0';
    fclose(stream);
    return text;
}

static int count_of(const char *text, const char *word) {
    int count = 0;
    for (; (text = strstr(text, word)); text++) count++;
    return count;
}

static bool comes_before(const char *text, const char *first, const char *second) {
    return strstr(text, first) && strstr(text, second) &&
           strstr(text, first) < strstr(text, second);
}

TEST(equal_values_merge_and_identities_vanish) {
    CHECK(count_of(printed("x = exp2(x) + exp2(p.x * 1.);"), "= EXP2") == 1);
    CHECK(count_of(printed("x = x / 4. + float(int(x) / 8);"), "DIV") == 0);
    CHECK(count_of(printed("x = sin(sin(x));"), "= SMALL_SIN") == 1);
}

TEST(a_value_is_computed_as_seldom_as_it_changes) {
    const char *text =
        printed("for (int i = 0; i < 99; i++) x = x * x + log2(p.y) + exp2(iTime + float(i < 0));"
                "x += sqrt(iTime);");
    CHECK(comes_before(text, "= SQRT", "in each lane") && comes_before(text, "= LOG2", "loop if"));
}

TEST(costly_straight_code_is_guarded_and_cheap_code_is_not) {
    CHECK(comes_before(printed("if (p.y > 1.) x = exp2(x);"), "if any lane", "= EXP2"));
    CHECK(count_of(printed("if (p.y > 1.) x += 1.;"), "if any lane") == 0);
}

static void check_native_code(sdf_backend backend, const char *executor, int pixel_lanes) {
    sdf_shader_options options = sdf_default_shader_options();
    options.backend = backend;
    sdf_shader *shader = compile("a.glsl", wrapped("x = slow(x);"), &options);
    if (!shader && error.status == SDF_UNSUPPORTED)
        SKIP("this CPU has no %s", sdf_backend_name(backend));
    OK(shader && strcmp(sdf_shader_executor(shader), executor) == 0);
    CHECK(last_pass(shader)->programs[PIXEL_PROGRAM].machine.lanes == EXEC_MAX_LANES);
    shader = compile("a.glsl", wrapped("for (int i = 0; i < 30; i++) x = sin(x);"), &options);
    OK(shader);
    CHECK(last_pass(shader)->programs[PIXEL_PROGRAM].machine.lanes == pixel_lanes);
    shader = compile("a.glsl", "float map(vec3 p) { return length(p) - 1.; }", &options);
    OK(shader && strcmp(sdf_shader_executor(shader), executor) == 0);
    CHECK(sdf_renderer_options(any_renderer()).backend >= backend);
    options.interpret = true;
    CHECK(strcmp(sdf_shader_executor(compile("a.glsl", wrapped(""), &options)), "interpreter") ==
          0);
}

TEST(avx2_gets_native_code_four_vectors_wide_or_eight_if_it_is_short) {
    check_native_code(SDF_BACKEND_AVX2, "native avx2", 32);
}

TEST(avx512_gets_native_code_four_vectors_wide) {
    check_native_code(SDF_BACKEND_AVX512, "native avx512", 64);
}

TEST(the_default_executor_is_the_widest) {
    static const char *const NAMES[] = {[SDF_BACKEND_PORTABLE] = "interpreter",
                                        [SDF_BACKEND_AVX2] = "native avx2",
                                        [SDF_BACKEND_AVX512] = "native avx512"};
    CHECK(strcmp(sdf_shader_executor(compile("a.glsl", wrapped(""), NULL)),
                 NAMES[sdf_renderer_options(any_renderer()).backend]) == 0);
}

/* What the passes save must not decide whether a pixel is drawn. */
TEST(a_reference_run_meets_the_limit_on_iterations_where_others_do) {
    static const char *const WITHIN[] = {
        "for (int k = 0; k < 90; k++) for (int i = 0; i < 30; i++) x = x * .5 + float(k);",
        "for (int i = 0; i < 100000; i++) x *= .5;",
        "float y = x; while (p.y > 0.) y += 1.; x = p.x > 99. ? y : x;"};
    sdf_shader_options options = sdf_default_shader_options();
    options.max_iterations = 200;
    for (int i = 0; i < COUNT(WITHIN); i++)
        shade_everywhere("a.glsl", wrapped(WITHIN[i]), &options, 9, 9);
    options.reference = true;
    REFUSED(shade(compile("a.glsl", wrapped("x = slow(slow(slow(x)));"), &options), 0, 9, 9),
            SDF_BAD_SOURCE, "200 iterations");
}
