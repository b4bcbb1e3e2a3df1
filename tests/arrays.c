/* Large arrays and large source: right, and no larger or slower than they need be. */
#include "ir/arrays.h"
#include "ir/verify.h"
#include "shader/shader.h"
#include "shading.h"

#define MAIN "void mainImage(out vec4 c, vec2 p) { float x = p.x; "

enum { WIDTH = 48 };

/* Checks the red of each pixel of a row, on every executor and through the export. */
static void check_row(const char *text, float (*want)(int column)) {
    during("%.900s", text);
    const sdf_vec3 *row = shade_everywhere("a.glsl", text, NULL, WIDTH, 1);
    for (int column = 0; column < WIDTH; column++) CHECK_NEAR(row[column].x, want(column), 0);
    check_read_back(compile("a.glsl", text, NULL), row, WIDTH, 1);
}

static float own_column(int column) { return (float)column; }
static float within_40(int column) { return fminf(fmaxf((float)column - 4, 0), 39); }
static float odd_columns(int column) { return (float)(column % 2); }

TEST(an_index_beyond_a_large_array_is_clamped) {
    check_row(MAIN "float a[40]; for (int i = 0; i < 40; i++) a[i] = float(i);"
                   "c = vec4(a[int(x) - 4]); }",
              within_40);
    check_row(MAIN "int a[40]; a[int(x) - 4] = 1; int k = 0; while (a[k] == 0) k++; c = vec4(k); }",
              within_40);
}

TEST(a_large_array_starts_as_zeros_in_each_iteration) {
    check_row(MAIN "for (int i = 0; i < int(x); i++) { float a[100]; a[int(x)] += 1.;"
                   "c.x += a[i] + a[int(p.x + p.y) - 1]; } }",
              own_column);
}

TEST(a_lane_that_has_left_a_loop_or_never_entered_it_stores_nothing) {
    check_row(MAIN "float a[64]; for (int i = 0; i < int(x); i++) a[i] = 1.;"
                   "for (int i = 0; i < 64; i++) c.x += a[i]; }",
              own_column);
    check_row(MAIN "float a[64]; for (int i = 0; i < 3 && int(x) % 2 == 1; i++) a[i] = 1.;"
                   "c.x = a[int(p.y)]; }",
              odd_columns);
    check_row(MAIN "float a[64]; for (int i = int(x) % 2; i == 1; i++) { a[i - 1] = 1.; break; }"
                   "c.x = a[int(p.y)]; }",
              odd_columns);
}

TEST(a_loop_that_changes_only_an_array_is_at_no_fixed_point) {
    check_row(MAIN "float a[64]; for (int i = 0; i < 100; i++) a[int(x)] += 1.;"
                   "c.x = a[int(x + p.y) - 1] - 100. + floor(x); }",
              own_column);
}

TEST(a_large_argument_is_as_it_was_when_it_was_passed) {
    check_row("float first(float a[64], float b, int i) { return a[i]; }" MAIN
              "float a[64]; a[int(x)] = floor(x); c.x = first(a, a[int(x)] = 99., int(x)); }",
              own_column);
}

TEST(each_hook_starts_from_the_first_values_of_a_large_global) {
    const char *text =
        "float a[64]; float start() { for (int i = 0; i < 64; i++) a[i] = .25; return 0.; }"
        "float unused = start();"
        "float map(vec3 p) { a[int(p.x)] += .5; return length(p) - a[int(p.x)]; }"
        "vec3 material(vec3 p) { a[int(p.x)] += .125; return vec3(a[int(p.x)]); }";
    const char *same = "float map(vec3 p) { return length(p) - .75; }"
                       "vec3 material(vec3 p) { return vec3(.375); }";
    const sdf_vec3 *want = shade_everywhere("a.glsl", same, NULL, 16, 16);
    const sdf_vec3 *got = shade(compile("a.glsl", text, NULL), 2, 16, 16);
    OK(got);
    CHECK(same_bytes(got, want, sizeof *got * 16 * 16));
}

static const program *compile_with(const char *text, int n) {
    char size[32];
    snprintf(size, sizeof size, "N=%d", n);
    sdf_shader_options options = sdf_default_shader_options();
    options.defines = (const char *[]){size};
    options.define_count = 1;
    sdf_shader *shader = compile("a.glsl", text, &options);
    OK(shader);
    const pass *p = last_pass(shader);
    return &p->programs[has_program(p, PIXEL_PROGRAM) ? PIXEL_PROGRAM : DISTANCE_PROGRAM];
}

static int count_in_loops(const ir *p) {
    int count = 0;
    for (ir_value v = 1; v < p->nodes.count; v++) count += ir_scope_of(p, v) != 0;
    return count;
}

#define EACH "for (int i = 0; i < N; i++) "

TEST(an_iteration_costs_the_same_whatever_the_size_of_its_arrays) {
    static const char *const TEXTS[] = {
        MAIN "float a[N];" EACH "a[i] = x * float(i); c.x = a[int(x)]; }",
        MAIN "float a[N]; a[7] = x;" EACH "c.x += a[i]; }",
        MAIN "float a[N][3];" EACH "if (x > 2.) a[i][i % 3]++; c.x = a[int(x)][1]; }",
        "struct S { int n; bool a[N]; }; void push(inout S s, bool b) { s.a[s.n++] = b; }"
        "bool at(S s, int i) { return s.a[i]; }" MAIN "S s;" EACH
        "{ push(s, x > float(i)); c.x += float(at(s, int(x))); } }",
        "vec2 a[N]; void put(inout vec2 a[N], int i); void pass(inout vec2 b[N], int i) { put(b, i); }"
        "void put(inout vec2 d[N], int i) { d[i].y++; }" MAIN EACH
        "pass(a, i); c.xy = a[int(x)]; }",
        "uniform vec4 u[N];" MAIN EACH "c += u[i] * x; }",
        "struct S { int k; bool b; }; uniform S u[N];" MAIN EACH
        "if (u[i].b) c.x += float(u[i].k); }",
        "uniform Block { float scale; float u[N]; } b;" MAIN EACH "c.x += b.u[i] * b.scale; }",
        "uniform float u[N]; float at(const float a[N], int i) { return a[i]; }" MAIN
        "float copy[N] = u; x += copy[0]++ * 0.; copy = u;" EACH "c.x += at(u, i) + copy[i]; }"};
    for (int i = 0; i < COUNT(TEXTS); i++) {
        during("%s", TEXTS[i]);
        int few = count_in_loops(compile_with(TEXTS[i], 101)->written);
        CHECK(count_in_loops(compile_with(TEXTS[i], 5001)->written) == few && few < 60);
    }
}

TEST(arrays_that_are_not_in_use_together_share_their_memory) {
    const char *text = "float f(float x) { float a[N]; a[int(x)] = x; return a[int(x * x)]; }" MAIN
                       "c.x = f(f(f(f(f(f(f(f(x)))))))); }";
    enum { WORDS = 10000 };
    CHECK(compile_with(text, WORDS)->machine.frame_size <
          sizeof(float) * 2 * WORDS * EXEC_MAX_LANES);
}

TEST(a_loop_over_a_uniform_array_is_pruned_and_follows_its_values) {
    enum { BALLS = 200, SIDE = 24 };
    static const char MAP[] = "float map(vec3 p) { float d = 1e9; for (int i = 0; i < 200; i++)"
                              "d = min(d, length(p - balls[i].xyz) - balls[i].w); return d; }";
    static source settable, constant;
    static sdf_vec3 want[2][SIDE * SIDE];
    static double numbers[2][4 * BALLS];
    for (int round = 0; round < 2; round++) {
        constant.size = 0;
        add(&constant, "const vec4 balls[] = {");
        for (int i = 0; i < 4 * BALLS; i++) {
            numbers[round][i] = i % 4 == 3 ? .25 : (random_below(64) - 32) / 16.;
            add(&constant, "%s%f", i ? "," : "", numbers[round][i]);
        }
        add(&constant, "}; %s", MAP);
        const sdf_vec3 *picture = shade(compile("a.glsl", constant.at, NULL), 2, SIDE, SIDE);
        OK(picture);
        memcpy(want[round], picture, sizeof want[round]);
    }
    settable.size = 0;
    add(&settable, "uniform vec4 balls[200]; %s", MAP);
    sdf_shader *shader = compile("a.glsl", settable.at, NULL);
    OK(shader);
    const prune_program *analysis = last_pass(shader)->programs[DISTANCE_PROGRAM].analysis;
    CHECK(analysis && sdf__can_prune(analysis));
    for (int round = 0; round < 2; round++) {
        OK(sdf_set_uniform(shader, "balls", numbers[round], 4 * BALLS, &error));
        const sdf_vec3 *got = shade(shader, 2, SIDE, SIDE);
        CHECK(got && same_bytes(got, want[round], sizeof want[round]));
    }
    check_read_back(shader, want[1], SIDE, SIDE);
}

TEST(indexed_uniforms_keep_their_types) {
    static source s;
    s.size = 0;
    add(&s, "struct S { bool odd; int half_of; }; uniform S u[] = {");
    for (int i = 0; i < WIDTH; i++)
        add(&s, "%sS(%s, %d)", i ? "," : "", i % 2 ? "true" : "false", -(i / 2));
    add(&s, "};" MAIN "S s = u[int(x)]; c.x = float(s.odd) - float(2 * s.half_of); }");
    check_row(s.at, own_column);
}

/* An export takes these from its host, so no table may freeze them. */
TEST(a_uniform_that_the_host_supplies_is_never_loaded) {
    static const char *const TEXTS[] = {
        "uniform float time[N];" MAIN "c.x = time[int(x)]; }",
        MAIN "float a[] = {iResolution.x, iResolution.y, iResolution.z, iTime, iTimeDelta,"
             "iFrameRate, iMouse.x, iMouse.y, iMouse.z, iMouse.w}; c.x = a[int(x)]; }"};
    for (int i = 0; i < COUNT(TEXTS); i++) {
        const ir *p = compile_with(TEXTS[i], 20)->written;
        for (ir_value v = 1; v < p->nodes.count; v++) CHECK(ir_op_of(p, v) != IR_LOAD);
    }
}

static void misuse_arrays(void *arena) {
    static const char *const FAULTS[] = {NULL, "has been replaced", "does not carry",
                                         "wrong types"};
    for (int fault = 0; fault < COUNT(FAULTS); fault++) {
        ir *p = sdf__ir_new(arena, true);
        ir_value x = ir_leaf(p, IR_INPUT, IR_F32, 0), always = ir_bool(p, true);
        ir_value index = ir_unary(p, IR_TO_INT, x), again = ir_binary(p, IR_LT, x, x);
        ir_value first = sdf__ir_array(p, 8, 0);
        sdf__ir_begin_loop(p, always, 0);
        ir_value counter = sdf__ir_phi(p, index), phi = sdf__ir_phi(p, first);
        ir_value next = sdf__ir_store_if(p, always, fault == 2 ? first : phi, counter, x);
        ir_set_next(p, phi, next);
        ir_value last = sdf__ir_result(p, sdf__ir_end_loop(p, again), next);
        if (fault == 3) last = ir_select(p, again, last, sdf__ir_array(p, 8, 0));
        SDF_PUSH(arena, p->outputs, sdf__ir_array_load(p, IR_F32, last, index));
        if (fault == 1) SDF_PUSH(arena, p->outputs, sdf__ir_array_load(p, IR_F32, first, index));
        const char *found = sdf__ir_find_fault(p);
        during("fault %d gives '%s'", fault, found ? found : "");
        CHECK(FAULTS[fault] ? found && strstr(found, FAULTS[fault]) : !found);
    }
}

TEST(the_verifier_holds_arrays_to_one_version_at_a_time) {
    sdf_arena arena = {0};
    OK(sdf__try(&arena, misuse_arrays, &arena, &error));
    sdf__clear_arena(&arena);
}

/* A source in parts, of which the two lists are written many times. In those, # is the count so
 * far and @ is one more. It counts the statements in x. */
typedef struct long_source {
    const char *start, *declarations, *middle, *statements;
} long_source;

static char *add_many(char *end, const char *form, int times) {
    for (int i = 0; i < times; i++)
        for (const char *c = form; *c; c++)
            end += *c == '#' || *c == '@' ? sprintf(end, "%d", i + (*c == '@'))
                                          : sprintf(end, "%c", *c);
    return end;
}

/* The compiler counts its work, and refuses these if it grows with the square of their size. */
TEST(long_source_of_every_kind_compiles) {
    enum { TIMES = 10000, ROOM = 2 << 20 };
    static const long_source SOURCES[] = {
        {"", "", MAIN "float a0 = x;", "float a@ = a# + 1., b@ = a@; x = b@;"},
        {"", "", MAIN "float a0 = x;", "float a@ = a#, b@; if (p.y > 0.) b@ = ++a@; x = b@;"},
        {"", "", MAIN "float a0 = x;", "float a@ = a#; do a@++; while (a@ < 0.); x = a@;"},
        {"", "float g#; void f#(inout float x) { if (x > 0.) g# = x; x = g# + 1.; }", MAIN,
         "f#(x);"},
        {"struct S {", "float m#;", "};" MAIN "S s;", "do s.m#++; while (x < 0.); x += s.m#;"},
        {"", "const int t#[] = {1, 2, 3, 4, 5, 6, 7, 8, #};", MAIN, "x += float(t#[int(p.y)]);"},
        {"const float T[] = {1.", ", #.",
         "}; float at(float t[10001], float i) { return t[int(i)]; }" MAIN, "x += at(T, p.y);"},
        {"void add(inout float a[20000], float x) { a[7] = x + 1.; }", "", MAIN "float a[20000];",
         "add(a, x); x = a[7];"}};
    char *text = scratch(ROOM, 1);
    for (const long_source *s = SOURCES; s < SOURCES + COUNT(SOURCES); s++) {
        during("%s", s->statements);
        char *end = add_many(add_many(text, s->start, 1), s->declarations, TIMES);
        add_many(add_many(add_many(end, s->middle, 1), s->statements, TIMES), "c.x = x; }", 1);
        const sdf_vec3 *pixel = shade(compile("a.glsl", text, NULL), 0, 1, 1);
        OK(pixel);
        CHECK_NEAR(pixel->x, TIMES + .5, 0);
    }
}

TEST(a_refusal_names_the_limit_that_was_passed) {
    static const char *const CASES[][2] = {
        {"x = x * x + .1;", "262144 operations here"},
        {"{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}", "8388608 expressions here"}};
    for (int i = 0; i < COUNT(CASES); i++) {
        static source s;
        s.size = 0;
        add(&s, "void f0(inout float x) { %s }", CASES[i][0]);
        for (int k = 1; k < 25; k++)
            add(&s, "void f%d(inout float x) { f%d(x); f%d(x); }", k, k - 1, k - 1);
        add(&s, MAIN "f24(x); c = vec4(x); }");
        REFUSED(compile("a.glsl", s.at, NULL), SDF_BAD_SOURCE, CASES[i][1]);
    }
}
