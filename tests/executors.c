/* The optimiser and every executor must give the bits of the unoptimised interpreter. */
#include "exec/machine.h"
#include "scenes.h"
#include "shading.h"

static const uint32_t EDGES[] = {
    0,          0x80000000, 1,          0x80000001, 0x007fffff, 0x00800000, 0x80800000, 0x00800001,
    0x3f800000, 0xbf800000, 0x3f000000, 0xbfc00000, 0x40490fdb, 0x4b000001, 0x4effffff, 0x4f000000,
    0xcf000000, 0x4f7fffff, 0x4f800000, 0x7f7fffff, 0xff7fffff, 0x7f800000, 0xff800000, 0x7fc00000,
    0x7f800001, 0xffffffff, 0x7fffffff, 2,          3,          31,         32,         0x00ffffff};

/* The colour holds the result's bits. Each operand is an edge value, or `second` is a constant. */
static void check_on_edges(const char *expression, const char *second) {
    source s = {0};
    add(&s, "const uint E[] = uint[](0u");
    for (int i = 1; i < COUNT(EDGES); i++) add(&s, ", %uu", EDGES[i]);
    add(&s,
        ");\n#define F(x) floatBitsToUint(x)\nvoid mainImage(out vec4 c, vec2 p) {\n"
        "uint u = E[int(p.x)], v = %s; int i = int(u), j = int(v); float a = uintBitsToFloat(u), b = uintBitsToFloat(v);\n"
        "uint r = uint(%s); c = vec4(r >> 16, r & 65535u, 0, 1); }",
        second, expression);
    shade_everywhere("a.glsl", s.at, NULL, COUNT(EDGES), *second == 'E' ? COUNT(EDGES) : 1);
}

static const char *const BINARY[] = {"F(a + b)",
                                     "F(a - b)",
                                     "F(a * b)",
                                     "F(a / b)",
                                     "F(min(a, b))",
                                     "F(max(b, a))",
                                     "F(a < b ? a : b)",
                                     "F(-a * b - -b)",
                                     "F(mod(a, b))",
                                     "F(pow(a, b))",
                                     "F(atan(a, b))",
                                     "F(max(a - 1., abs(b * a)))",
                                     "F(min(a + 1., b - 1.))",
                                     "a < b",
                                     "a >= b",
                                     "a != b",
                                     "u + v",
                                     "u - v",
                                     "(u + 3u) * v",
                                     "u / v",
                                     "i / j",
                                     "i % j",
                                     "u & v | ~u ^ v",
                                     "u << v",
                                     "u >> v",
                                     "i >> j",
                                     "min(i, j)",
                                     "max(u, v)",
                                     "i < j",
                                     "u <= v"};

TEST(each_operation_agrees_on_edge_values) {
    static const char *const UNARY[] = {
        "F(-a)",     "F(abs(a))",  "F(sqrt(a))",  "F(floor(a))",         "F(round(a))",
        "int(a)",    "a",          "F(float(i))", "F(float(u))",         "F(sin(a))",
        "F(cos(a))", "F(exp2(a))", "F(log2(a))",  "F(sin(cos(a) + .5))", "F(cos(sin(a) * -1.5))"};
    for (int i = 0; i < COUNT(UNARY); i++) check_on_edges(UNARY[i], "0u");
    for (int i = 0; i < COUNT(BINARY); i++) check_on_edges(BINARY[i], "E[int(p.y)]");
}

TEST(simplifying_with_a_constant_keeps_every_bit) {
    static const char *const CONSTANTS[] = {"0u", "0x80000000u", "0x3f800000u", "0xffffffffu",
                                            "0x40000000u"};
    for (int i = 0; i < COUNT(BINARY); i++)
        for (int k = 0; k < COUNT(CONSTANTS); k++) check_on_edges(BINARY[i], CONSTANTS[k]);
}

/* With no library to expand it, a sine is an operation for which no back end has an instruction. */
static void run_a_bare_sine(void *arena) {
    static const ir_library NO_BODIES;
    ir *p = sdf__ir_new(arena, false);
    SDF_PUSH(arena, p->outputs, ir_unary(p, IR_SIN, ir_leaf(p, IR_INPUT, IR_F32, 0)));
    for (sdf_isa isa = SDF_ISA_BASELINE; isa <= sdf__widest_isa(); isa++) {
        const machine_options options = {
            .isa = isa, .lanes = EXEC_MAX_LANES, .library = &NO_BODIES};
        machine m;
        sdf__build_machine(&m, p, &options, arena);
        CHECK(!strcmp(m.executor, "interpreter"));
        char *memory = SDF_NEW(arena, char, sdf__machine_memory(&m) + SDF_CACHE_LINE);
        machine_runner runner = sdf__prepare_machine(&m, sdf__on_cache_line(memory),
                                                     (ir_memories){0}, (sdf_cancel_token){0});
        float x[EXEC_MAX_LANES] = {1}, y[EXEC_MAX_LANES];
        exec_call call = {.inputs = {x}, .outputs = {y}, .count = EXEC_MAX_LANES};
        CHECK(sdf__run_machine(&runner, &call) == MACHINE_DONE);
        CHECK_NEAR(y[0], sin(1), 1e-6);
    }
}

TEST(an_operation_with_no_instruction_is_interpreted) {
    sdf_arena arena = {0};
    OK(sdf__try(&arena, run_a_bare_sine, &arena, &error));
    sdf__clear_arena(&arena);
}

/* More than there are registers. */
enum { VARIABLES = 40 };

/* Whether the program that is being made uses the arrays of ARRAYS. */
static bool with_arrays;

/* Whether it reads iChannel0. */
static bool with_textures;

/* Each array has three elements in use, K apart. With K at 1 they are small, and so are values and
 * selects; with K at 17 they are in memory and passed by reference. The picture is the same. R and
 * T are never written. */
static const char ARRAYS[] =
    "#define N (2 * K + 1)\n#define I(x) (((int(x) & 7) - 2) * K)\n"
    "struct Box { int n; vec2 at[N]; bool on[N]; float w[N]; };\n"
    "float A[N], B[N], M[2][N], R[N]; uniform float T[N]; Box box;\n"
    "float get(float a[N], float i) { return a[I(i)]; }\n"
    "float put(inout float a[N], float i, float x) { if (x > 3.) return i; a[I(i)] = x; return a[K]; }\n"
    "float both(inout float a[N], float x) { a[I(x)] += 1.; A[I(x + 1.)] -= .5; return A[K] + a[0]; }\n"
    "float stale(float a[N], float x) { B[I(x)] += 2.; return get(a, x); }\n"
    "float own(float a[N], float x) { put(a, x, .25); return a[K]; }\n"
    "void fill(out float a[N], float x) { a[I(x)] = a[K] + x; }\n"
    "void blend(inout float a[N], inout float b[N], float x) { a[I(x)] += b[K]; b[0] += x; }\n"
    "float[N] made(float x) { float a[N]; for (int i = 0; i < 3; i++) a[i * K] = x - float(i); return a; }\n"
    "void push(inout Box b, float x) { b.at[I(b.n++)] = vec2(x, 2); b.on[I(x)] = x < 1.; }\n";

/* In a form, $ is an expression, ? a condition, # a variable, % a block and ` an array. */
static void expand(source *s, const char *form, int depth, bool in_loop);

static void add_block(source *s, int depth, bool in_loop) {
    static const char *const FORMS[] = {
        "# = $;",
        "# += $;",
        "v[int($)] = $;",
        "# = f($, #);",
        "if (?) return $;",
        "if (?) %",
        "if (?) % else %",
        "for (int i = 0; i < 3; i++) @",
        "for (int i = 0; i < 60; i++) { # = $; if (?) { # = $; break; } }",
        "for (int i = 0; i < 5 && ?; i++) @",
        "{ int k = 0; do @ while (++k < int(p.x) / 4); }",
        "switch (int($) & 3) { case 0: % case 1: % break; default: % }"};
    static const char *const ARRAY_FORMS[] = {
        "`[I($)] = $;",
        "`[I($)] += $;",
        "`[K] = $;",
        "` = `;",
        "` = made($);",
        "fill(`, $);",
        "blend(`, `, $);",
        "push(box, $);",
        "box.at[I($)][int($) & 1] = $;",
        "for (int i = int($) & 1; i < 3; i++) `[i * K] = `[(i + 1) * K] + $;",
        "for (int i = 0; i < 3; i++) `[i * K] += $;",
        "for (int i = 0; i < 60; i++) { `[I(#)] += .5; if (?) break; }",
        "{ float B[N]; % # = B[I($)]; }",
        "{ float A[N] = `; % # = A[I($)]; }",
        "{ float R[N] = `; for (int i = 0; i < 4 && ?; i++) { # += R[I(#)]; @ } }"};
    enum { WITHOUT_BLOCKS = 12 };
    add(s, "{");
    for (int i = random_below(3); i >= 0; i--) {
        if (in_loop && !random_below(4))
            expand(s, random_below(2) ? "if (?) break;" : "if (?) continue;", 1, true);
        else if (with_arrays && !random_below(3))
            expand(s, ARRAY_FORMS[random_below(depth > 0 ? COUNT(ARRAY_FORMS) : WITHOUT_BLOCKS)],
                   depth, in_loop);
        else
            expand(s, FORMS[random_below(depth > 0 ? COUNT(FORMS) : 5)], depth, in_loop);
    }
    add(s, "}\n");
}

static void add_expression(source *s, int depth) {
    static const char *const FORMS[] = {"#",
                                        "#",
                                        "#",
                                        "p.x",
                                        "p.y",
                                        "iTime",
                                        "0.",
                                        "1.5",
                                        "(OPAQUE($) + $)",
                                        "(OPAQUE($) - $)",
                                        "(OPAQUE($) * OPAQUE($))",
                                        "(OPAQUE($) / $)",
                                        "-($)",
                                        "abs($)",
                                        "min($, $)",
                                        "max($, $)",
                                        "sin($)",
                                        "sin($)",
                                        "fract($)",
                                        "sqrt($)",
                                        "(? \001 $ : $)",
                                        "v[int($)]",
                                        "float(int($) * 7 >> 1)"};
    static const char *const ARRAY_FORMS[] = {"`[I($)]",        "`[I($)]",
                                              "`[2 * K]",       "R[I($)]",
                                              "T[I($)]",        "get(`, $)",
                                              "put(`, $, $)",   "both(`, $)",
                                              "stale(`, $)",    "own(`, $)",
                                              "`[I($)]++",      "float(` == `)",
                                              "box.at[I($)].x", "float(box.on[I($)])"};
    static const char *const TEXTURE_FORMS[] = {
        "texture(iChannel0, vec2($, $) * .02).x", "length(textureLod(iChannel0, vec2($, $), $))",
        "length(textureLod(iChannel0, p * $, 0.).yx)",
        "length(texelFetch(iChannel0, ivec2($, $), int($)).xyz)"};
    if (with_arrays && depth > 0 && !random_below(4))
        expand(s, ARRAY_FORMS[random_below(COUNT(ARRAY_FORMS))], depth - 1, false);
    else if (with_textures && depth > 0 && !random_below(5))
        expand(s, TEXTURE_FORMS[random_below(COUNT(TEXTURE_FORMS))], depth - 1, false);
    else
        expand(s, FORMS[random_below(depth > 0 ? COUNT(FORMS) : 8)], depth - 1, false);
}

static void expand(source *s, const char *form, int depth, bool in_loop) {
    static const char *const CONDITIONS[] = {
        "$ < $",       "$ >= $",   "iTime > 1.",  "iTime > 3.",
        "iFrame == 0", "(? && ?)", "(? || !(?))", "max($, sin(sin(sin(sin($))))) < .5"};
    static const char *const NAMES[] = {"A", "A", "B", "B", "box.w", "M[1]", "M[int(p.x) & 1]"};
    for (const char *c = form; *c; c++) {
        if (*c == '$')
            add_expression(s, depth < 2 ? depth : 2);
        else if (*c == '?')
            expand(s, CONDITIONS[random_below(depth > 0 ? COUNT(CONDITIONS) : 5)], depth - 1,
                   false);
        else if (*c == '#')
            add(s, "x%d", random_below(random_below(2) ? 4 : VARIABLES));
        else if (*c == '`')
            add(s, "%s", NAMES[random_below(COUNT(NAMES))]);
        else if (*c == '%' || *c == '@')
            add_block(s, depth - 1, in_loop || *c == '@');
        else
            add(s, "%c", *c == '\001' ? '?' : *c);
    }
}

enum { RANDOM_WIDTH = 19, RANDOM_HEIGHT = 10 };

static void keep_color(void *color, const sdf_write *w) {
    *(sdf_vec3 *)color = sdf_v3((float)w->numbers[0], (float)w->numbers[1], (float)w->numbers[2]);
}

static void check_probed(const char *text, const sdf_vec3 *want) {
    sdf_shader_options options = sdf_default_shader_options();
    options.debug = options.interpret = true;
    sdf_shader *shader = compile("a.glsl", text, &options);
    sdf_scene scene;
    sdf_vec3 color;
    sdf_probe probe = {RANDOM_WIDTH, RANDOM_HEIGHT, 13,    4, (const char *[]){"c"}, 1,
                       keep_color,   NULL,          &color};
    OK(shader && sdf_shader_scene(shader, 2, &scene, &error));
    OK(sdf_probe_pixel(any_renderer(), shader, &scene, &probe, &error));
    CHECK(same_bits3(color, want[probe.y * RANDOM_WIDTH + probe.x]));
}

/* Its export, read back, must agree too, and so must a probe. */
static const sdf_vec3 *check_program(const char *text) {
    const sdf_vec3 *want = shade_everywhere("a.glsl", text, NULL, RANDOM_WIDTH, RANDOM_HEIGHT);
    check_read_back(compile("a.glsl", text, NULL), want, RANDOM_WIDTH, RANDOM_HEIGHT);
    check_probed(text, want);
    return want;
}

static void add_program(source *s, bool has_arrays) {
    with_arrays = has_arrays;
    /* x - x and 0. / x are folded where the compiler sees them, which it cannot through memory. */
    add(s, "#define OPAQUE(x) (%sx)\n", has_arrays ? "iTime > 99. ? 1. : " : "");
    add(s, "%svec2 p; float v[3]", has_arrays ? ARRAYS : "");
    for (int i = 0; i < VARIABLES; i++) add(s, ", x%d", i);
    add(s,
        ";\nfloat f(float a, inout float b) { for (int i = 0; i < 4; i++) { b = b * .5 + a; if (b > 2.) return float(i); } return a; }\nfloat g() {");
    for (int i = 0; i < 3; i++) add_block(s, 3, false);
    add(s, "return 0.; }\nvoid mainImage(out vec4 c, vec2 pixel) { p = pixel;");
    for (int i = 0; i < VARIABLES; i++)
        add(s, "x%d = %s;", i,
            i % 3 ? i % 3 == 1 ? "fract(p.x * .37 + x0)" : "p.y * .2 - x1" : "iTime - x2");
    add(s, "c.x = g();");
    if (has_arrays)
        add(s,
            "for (int i = 0; i < 3; i++) c.z += float((floatBitsToUint(A[i * K]) + 3u * floatBitsToUint(M[1][i * K])) %% 4093u);");
    for (int i = 0; i < VARIABLES; i++)
        add(s, "c[%d] += float(floatBitsToUint(x%d) %% 4093u);", 1 + i % 2, i);
    add(s, "}");
}

TEST(random_programs_agree) {
    for (int round = 0, rounds = random_rounds(100); round < rounds; round++) {
        source s = {0};
        add_program(&s, false);
        check_program(s.at);
    }
}

TEST(random_programs_with_textures_agree) {
    enum { SIDE = 64 };
    static uint8_t texels[4 * SIDE * SIDE];
    for (int i = 0; i < COUNT(texels); i++) texels[i] = (uint8_t)random_below(256);
    sdf_shader_options options = sdf_default_shader_options();
    for (int round = 0, rounds = random_rounds(24); round < rounds; round++) {
        options.channels[0] = (sdf_texture){SDF_TEXTURE_2D,
                                            SIDE,
                                            SIDE,
                                            1,
                                            SDF_RGBA8,
                                            texels,
                                            .filter = (sdf_filter)(round % 3),
                                            .wrap = (sdf_wrap)(round / 3 % 3)};
        source s = {0};
        with_textures = true;
        add_program(&s, false);
        with_textures = false;
        shade_everywhere("a.glsl", s.at, &options, RANDOM_WIDTH, RANDOM_HEIGHT);
    }
}

TEST(random_programs_draw_the_same_with_large_arrays_as_with_small_ones) {
    for (int round = 0, rounds = random_rounds(60); round < rounds; round++) {
        source s = {0};
        add(&s, "#define K 17\n");
        add_program(&s, true);
        const sdf_vec3 *large = check_program(s.at);
        strstr(s.at, "17")[1] = ' ';
        const sdf_vec3 *small =
            shade(compile("a.glsl", s.at, NULL), 2, RANDOM_WIDTH, RANDOM_HEIGHT);
        OK(small);
        if (!same_bytes(large, small, sizeof *small * RANDOM_WIDTH * RANDOM_HEIGHT))
            fail(__FILE__, __LINE__, "with K at 17, this draws otherwise:\n%s", s.at);
    }
}

TEST(each_built_in_scene_equals_its_shader_on_every_executor) {
    enum { WIDTH = 61, HEIGHT = 43 };
    sdf_renderer *renderer = any_renderer();
    for (const builtin *const *b = builtins; *b; b++) {
        during("%s", (*b)->name);
        source s = {0};
        for (const char *const *line = twin_of(*b); *line; line++) add(&s, "%s", *line);
        sdf_scene scene = pose_builtin(*b, (*b)->defaults, 2);
        CHECK(same_bytes(shade_everywhere("a.glsl", s.at, NULL, WIDTH, HEIGHT),
                         draw(renderer, &scene, WIDTH, HEIGHT), sizeof(sdf_vec3) * WIDTH * HEIGHT));
    }
}
