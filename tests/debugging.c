/* Probes, the cost pass and the costliest lines. */
#include "shading.h"

#define MAIN "void mainImage(out vec4 c, vec2 p) {\n"

static sdf_shader *debugged(const char *called, const char *text, sdf_scene *scene) {
    sdf_shader_options options = sdf_default_shader_options();
    options.debug = true;
    sdf_shader *shader = compile(called, text, &options);
    OK(shader && sdf_shader_scene(shader, 0, scene, &error));
    return shader;
}

static void log_write(void *log, const sdf_write *w) {
    add(log, "%d %s", w->line, w->name);
    if (w->element >= 0) add(log, "[%d]", w->element);
    for (int i = 0; i < w->count; i++) add(log, "%c%.4g", i ? ',' : '=', w->numbers[i]);
    add(log, "; ");
}

static void log_note(void *log, const char *line) { add(log, "%s; ", line); }

/* Of pixel 3,1 in a picture of 8x4, which the shader knows as 3.5, 2.5. */
static void check_log(const char *called, const char *text, const char *variable,
                      const char *want) {
    sdf_scene scene;
    sdf_shader *shader = debugged(called, text, &scene);
    source *log = scratch(1, sizeof *log);
    sdf_probe probe = {8, 4, 3, 1, &variable, variable != NULL, log_write, log_note, log};
    OK(sdf_probe_pixel(any_renderer(), shader, &scene, &probe, &error));
    during("%s gives: %s", text, log->at);
    CHECK(strcmp(log->at, want) == 0);
}

TEST(a_probe_tells_of_each_write_on_the_pixels_own_path) {
    check_log("a.glsl",
              MAIN "float t = p.x;\nfor (int i = 0; i < 9; i++) {\nif (i == 1) continue;\n"
                   "if (t > 20.) break;\nt *= 2.; }\nif (p.y < 1.) t = 0.; }",
              "t", "2 t=3.5; 6 t=7; 6 t=14; 6 t=28; ");
    check_log("a.glsl",
              "void twice(inout ivec2 v) { v.y *= 2; }\n" MAIN "ivec2 v = ivec2(p);\ntwice(v); }",
              "v", "3 v=3,2; 1 v=3,2; 1 v=3,4; 4 v=3,4; ");
    check_log("a.glsl",
              MAIN "uint a[50];\nfor (int i = 0; i < 2; i++) a[i + int(p.x)] = uint(i - 1); }", "a",
              "3 a[3]=4.295e+09; 3 a[4]=0; ");
    check_log("a.glsl", MAIN "float slope = dFdx(p.x * p.x) + dFdy(p.y * p.y); }", "slope",
              "2 slope=12; ");
    check_log("a.glsl", "void stop() { discard; }\n" MAIN "c.x = 1.;\nstop();\nc.x = 2.; }", "c",
              "3 c=1,0,0,0; ");
}

TEST(a_probe_names_the_line_that_first_made_a_nan) {
    check_log("a.glsl",
              MAIN "float unused = sqrt(-p.y);\nfloat a = log(p.x - 4.);\n"
                   "for (int i = 0; i < 3; i++) a = atan(a) + 1.;\n"
                   "c = vec4(a, p.x > 0. ? a : 0., (p.x - 3.5) / (p.y - 2.5), 1); }",
              NULL,
              "a.glsl:3:11: note: the NaN in red, green was made here, as the logarithm of -0.5; "
              "a.glsl:5:44: note: the NaN in blue was made here, as 0.0 / 0.0; ");
    check_log("a.glsl", MAIN "c = vec4(max(sqrt(-p.x), 1.)); }", NULL, "");
}

TEST(a_probe_follows_a_pixel_through_the_buffers) {
    check_log(
        "a.frag",
        "uniform sampler2D u_buffer0;\nvoid main() {\n#ifdef BUFFER_0\n"
        "float x = gl_FragCoord.x - 4.; gl_FragColor = vec4(x, sqrt(x), 0, 1);\n#else\n"
        "vec4 x = texelFetch(u_buffer0, ivec2(gl_FragCoord), 0); gl_FragColor = x.xxxy;\n#endif\n}",
        NULL,
        "a.frag: note: this buffer gets -0.5 nan 0.0 1.0; "
        "a.frag:4:55: note: the NaN in green was made here, as the square root of -0.5; "
        "a.frag:6:10: note: the NaN in alpha was read here, from a texture; ");
}

static void keep_first_number(void *number, const sdf_write *w) {
    *(double *)number = w->numbers[0];
}

TEST(a_shape_is_probed_where_the_pixels_ray_hits) {
    sdf_scene scene;
    sdf_shader *shader =
        debugged("a.glsl", "float map(vec3 p) { float r = length(p); return r - 2.; }", &scene);
    double radius = 0;
    sdf_probe probe = {64, 64, 30, 35, (const char *[]){"r"}, 1, keep_first_number, NULL, &radius};
    OK(sdf_probe_pixel(any_renderer(), shader, &scene, &probe, &error));
    CHECK_NEAR(radius, 2, 0.01);
}

TEST(a_probe_that_cannot_work_says_why) {
    const char *text = MAIN "float depth = p.x; }";
    sdf_scene scene;
    sdf_shader *shader = debugged("a.glsl", text, &scene);
    sdf_probe probe = {8, 4, 3, 1, (const char *[]){"dept"}, 1, NULL, NULL, NULL};
    REFUSED(sdf_probe_pixel(any_renderer(), shader, &scene, &probe, &error), SDF_INVALID,
            "did you mean 'depth'?");
    probe = (sdf_probe){8, 4, .x = 8};
    REFUSED(sdf_probe_pixel(any_renderer(), shader, &scene, &probe, &error), SDF_INVALID,
            "does not lie within");
    REFUSED(sdf_probe_pixel(any_renderer(), shader, &scene, NULL, &error), SDF_INVALID, "NULL");
    shader = compile("a.glsl", text, NULL);
    REFUSED(sdf_probe_pixel(any_renderer(), shader, &scene, &probe, &error), SDF_INVALID,
            "options.debug");
}

/* Column x takes x iterations, and only the upper row takes the sine. */
static const char UNEVEN[] = MAIN "float t = p.y;\n"
                                  "for (int i = 0; i < int(p.x); i++)\n"
                                  "    t = sqrt(t) / p.x;\n"
                                  "if (p.y > 1.) t = sin(t);\n"
                                  "c = vec4(t); }";

TEST(the_cost_pass_counts_each_pixels_own_work) {
    enum { WIDTH = 40, SINE = 22, ROOT_AND_QUOTIENT = 16 };
    sdf_scene scene;
    debugged("a.glsl", UNEVEN, &scene);
    sdf_vec3 cost[2][WIDTH];
    sdf_shot shot = sdf_default_shot(WIDTH, 2);
    sdf_image image = sdf_make_image(WIDTH, 2, SDF_RGB_FLOAT, cost);
    shot.pass = SDF_PASS_COST;
    OK(sdf_render_shot(any_renderer(), &scene, &shot, &image, &error));
    float iteration = cost[1][2].x - cost[1][1].x;
    CHECK(iteration >= ROOT_AND_QUOTIENT && iteration < 2 * ROOT_AND_QUOTIENT);
    for (int x = 1; x < WIDTH; x++) {
        CHECK(cost[1][x].x == cost[1][0].x + (float)x * iteration);
        CHECK_NEAR(cost[0][x].x - cost[1][x].x, SINE, 2);
    }
    OK(sdf_shader_scene(compile("a.glsl", UNEVEN, NULL), 0, &scene, &error));
    REFUSED(sdf_render_shot(any_renderer(), &scene, &shot, &image, &error), SDF_INVALID,
            "options.debug");
}

TEST(the_costliest_lines_come_first) {
    sdf_scene scene;
    sdf_shader *shader = debugged("a.glsl", UNEVEN, &scene);
    sdf_line_cost lines[9];
    int count = COUNT(lines);
    OK(sdf_find_costly_lines(any_renderer(), shader, &scene, 64, 16, lines, &count, &error));
    CHECK(count >= 3 && lines[0].line == 4 && lines[1].line == 3 && lines[2].line == 5);
    CHECK(strncmp(lines[0].text, "t = sqrt(t) / p.x;", (size_t)lines[0].length) == 0);
    CHECK_NEAR(lines[0].work, 32 * 16, 1);
    double total = 0;
    for (int i = 0; i < count; i++) total += lines[i].share;
    CHECK_NEAR(total, 1, 1e-9);
}
