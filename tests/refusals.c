/* Source that is wrong, too large or endless. */
#include "fixtures.h"
#include "shading.h"

#define MAIN "void mainImage(out vec4 c, vec2 p) {"

TEST(an_error_shows_its_place_and_line) {
    CHECK(!compile(
        "scene.glsl",
        "float box(vec3 p, vec3 b) { return 0.; }\nfloat map(vec3 p) {\n    return box(p, 0.5);\n}",
        NULL));
    CHECK(strcmp(error.message, "scene.glsl:3:12: error: no overload of 'box' takes (vec3, float)\n"
                                "    return box(p, 0.5);\n"
                                "           ^~~\n"
                                "scene.glsl:1:7: note: 'box' takes (vec3, vec3)") == 0);
}

TEST(each_fault_is_named) {
    static const char *const CASES[][2] = {
        {"", "no mainImage"},
        {MAIN "c = q; }", "'q' is not declared"},
        {MAIN "c = p; }", "vec4 is needed here, not vec2"},
        {MAIN "c.x = p.z; }", "vec2 has no 'z'"},
        {MAIN "c.x = 1.\n}", "expected ';'"},
        {MAIN "iTime = 1.; }", "cannot be assigned"},
        {MAIN "break; }", "in no loop"},
        {MAIN "c = texture(iChannel1, p); }", "options.channels[1]"},
        {MAIN "/* }", "never ends"},
        {MAIN, "never closed"},
        {"float f() { return f(); }" MAIN "c.x = f(); }", "calls itself"},
        {"float unused() { return vec2(1); }" MAIN "}", "float is needed"},
        {"#if 1\n" MAIN "}", "no #endif"},
        {"#error \033[2J\n", "#error ?[2J"},
        {"#include \"a\"\n", "give the options a folder"},
        {MAIN "float a[100000000]; }", "limit of 65536"},
        {MAIN "switch (iFrame) { case 1: case 2: case 1: ; } }", "has this label already"},
        {MAIN "switch (iFrame) { default: default: ; } }", "has this label already"},
        {"float map(float x) { return x; }", "takes a vec3 first"},
    };
    for (int i = 0; i < COUNT(CASES); i++) {
        during("%s", CASES[i][0]);
        REFUSED(compile("a.glsl", CASES[i][0], NULL), SDF_BAD_SOURCE, CASES[i][1]);
    }
}

TEST(an_unknown_name_gets_the_nearest) {
    static const char *const CASES[][2] = {
        {MAIN "float radius; c.x = raduis; }", "'raduis' is not declared; did you mean 'radius'?"},
        {MAIN "c.x = itime; }", "did you mean 'iTime'?"},
        {MAIN "c.x = smoothstpe(0., 1., p.x); }", "did you mean 'smoothstep'?"},
        {MAIN "c.x = lerp(0., 1., p.x); }", "did you mean 'mix'?"},
        {MAIN "float3 v; }", "did you mean 'vec3'?"},
        {MAIN "flaot v; }", "did you mean 'float'?"},
        {"struct Hit { float depth; };" MAIN "Hit h; c.x = h.dept; }", "did you mean 'depth'?"},
        {MAIN "{ float radius; } c.x = raduis; }", "'raduis' is not declared\n"},
        {MAIN "c = q; }", "'q' is not declared\n"},
    };
    for (int i = 0; i < COUNT(CASES); i++) {
        during("%s", CASES[i][0]);
        REFUSED(compile("a.glsl", CASES[i][0], NULL), SDF_BAD_SOURCE, CASES[i][1]);
    }
    REFUSED(compile("a.hlsl", "Texture2D t; float4 main() : COLOR { return t.load(0); }", NULL),
            SDF_BAD_SOURCE, "there is no method 'load'; did you mean 'Load'?");
}

TEST(a_missing_brace_is_blamed_on_its_opening) {
    static const char *const CASES[][2] = {
        {"float f(float x) {\n    if (x > 0.) {\n        x = 1.;\n    return x;\n}\n" MAIN "}",
         "a.glsl:2:17:"},
        {"float f(float x) {\n    if (x > 0.) {\n        x = 1.;\n    }\n    return x;\n\n" MAIN
         "\n}",
         "a.glsl:1:18:"},
        {"struct S\n{\n\tfloat a;\n\n" MAIN "}", "a.glsl:2:1:"},
    };
    for (int i = 0; i < COUNT(CASES); i++) {
        during("%s", CASES[i][0]);
        REFUSED(compile("a.glsl", CASES[i][0], NULL), SDF_BAD_SOURCE, CASES[i][1]);
        CHECK(strstr(error.message, "this '{' is never closed"));
    }
}

TEST(growth_without_end_meets_a_limit) {
    source *s = scratch(4, sizeof *s);
    add(&s[0], "#define M0 x x\n");
    add(&s[1], "float f0(float x) { return sin(x); }");
    for (int i = 1; i < 60; i++) {
        add(&s[0], "#define M%d M%d M%d\n", i, i - 1, i - 1);
        add(&s[1], "float f%d(float x) { return f%d(f%d(x)); }", i, i - 1, i - 1);
    }
    add(&s[0], "M59");
    add(&s[1], MAIN "c.x = f59(p.x); }");
    for (int i = 0; i < 20000; i++) {
        add(&s[2], i ? "(" : MAIN);
        add(&s[3], i ? "+1" : MAIN "c.x = 1");
    }
    add(&s[2], "}");
    add(&s[3], "}");
    for (int i = 0; i < 4; i++)
        REFUSED(compile("a.glsl", s[i].at, NULL), SDF_BAD_SOURCE, "the limit of");
    REFUSED(compile("a.glsl", memset(scratch(5 << 20, 1), ' ', 5 << 20), NULL), SDF_BAD_SOURCE,
            "limit of 4 MB");
}

TEST(an_endless_loop_is_named_by_every_executor) {
    sdf_shader_options options = sdf_default_shader_options();
    options.max_iterations = 1000;
    for (int i = 0; i < EXECUTORS; i++) {
        if (!choose_executor(i, &options)) continue;
        sdf_shader *shader = compile(
            "a.glsl",
            MAIN "\nwhile (p.x > 20. && c.x >= 0.)\nfor (float i = 0.; i < p.y; i++) c.x++; }",
            &options);
        OK(shade(shader, 0, 20, 9));
        REFUSED(shade(shader, 0, 21, 9), SDF_BAD_SOURCE,
                "a.glsl:2:1: error: this loop does not end");
    }
}

TEST(the_iteration_limit_counts_each_pixel_alone) {
    sdf_shader_options options = sdf_default_shader_options();
    options.max_iterations = 1000;
    const char *text =
        MAIN "for (; p.x < 1. && c.x < 900.;) c.x++; for (; p.x > 1. && c.y < 900.;) c.y++; }";
    const sdf_vec3 *pixels = shade_everywhere("a.glsl", text, &options, 2, 1);
    CHECK(pixels[0].x == 900 && pixels[1].y == 900);
}
