/* Hosts' textures and passes: media, stand-ins, buffers and back buffers. */
#include "shading.h"

#include <stdio.h>

/* Pieces of Shadertoy's JSON. */
#define INPUT(channel, kind, id, sampler)                                                          \
    "{\"channel\":" #channel ",\"ctype\":\"" kind "\",\"id\":" #id ",\"src\":\"/a/" #id            \
    ".png\",\"sampler\":{" sampler "}}"
#define NEAREST "\"filter\":\"nearest\",\"wrap\":\"repeat\""
#define FROM(channel, id) INPUT(channel, "buffer", id, NEAREST)
#define TAB(type, name, id, inputs, code)                                                          \
    "{\"type\":\"" type "\",\"name\":\"" name "\",\"outputs\":[{\"id\":" #id                       \
    "}],\"inputs\":[" inputs "],\"code\":\"" code "\"}"
#define BODY(body) "void mainImage(out vec4 c, vec2 p) { " body " }"
#define BUFFER(name, id, inputs, body) TAB("buffer", name, id, inputs, BODY(body)) ","
#define TOY(buffers, inputs, body)                                                                 \
    "{\"renderpass\":[" buffers TAB("image", "Image", 37, inputs, BODY(body)) "]}"
#define HERE(channel) "texelFetch(iChannel" #channel ", ivec2(p), 0)"

static sdf_vec3 first_pixel(sdf_shader *shader, int frame, int width, int height) {
    const sdf_vec3 *pixels = shade(shader, (float)frame / 60, width, height);
    OK(pixels);
    return *pixels;
}

static sdf_vec3 pixel_of(const char *name, const char *text, int frame) {
    return first_pixel(compile(name, text, NULL), frame, 1, 1);
}

TEST(effect_buffers_run_in_the_files_order) {
    const char *text = TOY(BUFFER("Buffer B", 258, "", "c = vec4(iFrame + 1);")
                               BUFFER("Buffer A", 257, FROM(0, 258), "c = " HERE(0) ";"),
                           FROM(0, 257), "c = " HERE(0) ";");
    CHECK(pixel_of("a.json", text, 4).x == 5);
}

/* The site draws into two textures in turn, and clears neither. */
TEST(effect_buffers_keep_what_a_discard_leaves) {
    sdf_shader *shader =
        compile("a.json",
                TOY(BUFFER("A", 257, "", "if (iFrame > 1) discard; c = vec4(iFrame + 7);"),
                    FROM(0, 257), "c = " HERE(0) ";"),
                NULL);
    CHECK(first_pixel(shader, 6, 1, 1).x == 7 && first_pixel(shader, 9, 1, 1).x == 8);
}

TEST(effect_buffers_keep_every_bit) {
    const char *text = TOY(
        BUFFER("A", 257, "",
               "c = uintBitsToFloat(uvec4(0xffa00001u, 5u, 0x80000000u, 0u) + uint(p.x));"),
        FROM(0, 257),
        "c.rgb = vec3(equal(floatBitsToUint(texture(iChannel0, p).rgb), uvec3(0xffa00001u, 5u, 0x80000000u)));");
    CHECK_NEAR3(*shade_everywhere("a.json", text, NULL, 1, 1), sdf_splat3(1), 0);
}

TEST(effect_mipmaps_of_odd_sizes_keep_the_mean) {
    const char *text = TOY(BUFFER("A", 257, "", "c = vec4(p, p.x == 44.5, 0);"),
                           INPUT(0, "buffer", 257, "\"filter\":\"mipmap\""),
                           "c = textureLod(iChannel0, vec2(.5), 20.);");
    CHECK_NEAR3(first_pixel(compile("a.json", text, NULL), 0, 45, 23),
                sdf_v3(22.5f, 11.5f, 1.0f / 45), 1e-5);
}

static bool count_runs(void *runs, float done) {
    (void)done;
    ++*(int *)runs;
    return true;
}

/* Of a 1x1 picture, which reports its progress equally often for each pass that is drawn. */
static int reports_at(sdf_shader *shader, int frame) {
    int runs = 0;
    sdf_vec3 pixel;
    sdf_image image = sdf_make_image(1, 1, SDF_RGB_FLOAT, &pixel);
    sdf_scene scene;
    OK(sdf_shader_scene(shader, (float)frame / 60, &scene, &error) &&
       sdf_render(renderer_with((sdf_options){.threads = 1, .progress = count_runs, .host = &runs}),
                  &scene, &image, &error));
    return runs;
}

TEST(effect_passes_are_drawn_only_in_the_frames_that_need_them) {
    int one_pass = reports_at(compile("a.glsl", BODY("c = vec4(1);"), NULL), 0);
    sdf_shader *shader = compile(
        "a.json",
        TOY(BUFFER("constant", 1, "", "c = vec4(2. + iMouse.x);")
                BUFFER("sum", 2, FROM(0, 1) "," FROM(1, 2), "c = " HERE(0) " + " HERE(1) ";")
                    BUFFER("shown", 3, FROM(0, 2), "c = -" HERE(0) ";")
                        BUFFER("unread", 4, FROM(0, 4), "c = " HERE(0) " + iTime;"),
            FROM(0, 3) "," FROM(1, 4), "c = " HERE(0) ";"),
        NULL);
    CHECK(reports_at(shader, 9) == (1 + 10 + 1 + 1) * one_pass);
    CHECK(first_pixel(shader, 9, 1, 1).x == -20);
    OK(sdf_set_uniform(shader, "iMouse", (double[]){1, 0}, 2, &error));
    CHECK(first_pixel(shader, 9, 1, 1).x == -21 && first_pixel(shader, 11, 1, 1).x == -27);
}

TEST(effect_feedback_that_settles_is_drawn_no_more) {
    int one_pass = reports_at(compile("a.glsl", BODY("c = vec4(1);"), NULL), 0);
    sdf_shader *shader =
        compile("a.json",
                TOY(BUFFER("A", 1, FROM(0, 1), "c = min(" HERE(0) " + 1., 3. + iMouse.x);"),
                    FROM(0, 1), "c = " HERE(0) ";"),
                NULL);
    CHECK(reports_at(shader, 100) == (4 + 1) * one_pass && first_pixel(shader, 100, 1, 1).x == 3);
    OK(sdf_set_uniform(shader, "iMouse", (double[]){9, 0}, 2, &error));
    CHECK(first_pixel(shader, 100, 1, 1).x == 4 && first_pixel(shader, 102, 1, 1).x == 6);
}

TEST(effect_feedback_accumulates_at_one_moment) {
    sdf_shader_options options = sdf_default_shader_options();
    options.accumulate = 5;
    sdf_shader *shader =
        compile("a.json",
                TOY(BUFFER("A", 1, FROM(0, 1), "c = " HERE(0) " + vec4(1, iTime, iFrame, 0);"),
                    FROM(0, 1), "c = " HERE(0) ";"),
                &options);
    CHECK_NEAR3(first_pixel(shader, 120, 1, 1), sdf_v3(5, 10, 0 + 1 + 2 + 3 + 4), 0);
    CHECK_NEAR3(first_pixel(shader, 180, 1, 1), sdf_v3(5, 15, 10), 0);
}

/* It has 16-bit floats, whose step near 2049 is 2. */
TEST(effect_cube_a_holds_what_each_ray_gave) {
    const char *text = TOY(
        TAB("cubemap", "Cube A", 41, "",
            "void mainCubemap(out vec4 c, vec2 p, vec3 o, vec3 d) { c = vec4(d, 2049.); }") ",",
        INPUT(0, "cubemap", 41, ""),
        "vec3 d = vec3(.3, -.2, .1); d[int(p.x) / 2] = int(p.x) % 2 == 0 ? 1. : -1.; c = texture(iChannel0, d);"
        "c.rgb = vec3(distance(c.rgb, normalize(d)), c.a, iChannelResolution[0].x);");
    const sdf_vec3 *got = shade(compile("a.json", text, NULL), 0, 6, 1);
    OK(got);
    for (int face = 0; face < 6; face++) CHECK_NEAR3(got[face], sdf_v3(0, 2048, 1024), 1e-3);
}

TEST(effect_back_buffers_hold_the_last_frame_in_8_bits) {
    const char *sandbox =
        "uniform sampler2D backbuffer; void main() { gl_FragColor = texture2D(backbuffer, vec2(.5)) + vec4(.2, .001, .6, 1); }";
    CHECK_NEAR3(pixel_of("a.glsl", sandbox, 3), sdf_v3(0.8f, 0.001f, 1.6f), 1e-6);
    const char *opengl =
        "uniform sampler2D texPreviousFrame; void main() { gl_FragColor = vec4(texture(texPreviousFrame, vec2(.5)).ra + .2, 0, 0); }";
    CHECK_NEAR3(pixel_of("a.glsl", opengl, 2), sdf_v3(0.6f, 1.2f, 0), 1e-6);

    /* Direct3D's first row is its top, where Bonzomatic's v is 1. */
    const char *direct3d =
        "Texture2D texPreviousFrame; float4 main(float4 p : SV_Position, float2 uv : TEXCOORD) : SV_Target { return float4(uv.y > .5, texPreviousFrame.Load(int3(0, 0, 0)).r, 0, 1); }";
    CHECK_NEAR3(first_pixel(compile("a.hlsl", direct3d, NULL), 1, 1, 2), sdf_v3(1, 1, 0), 0);
    CHECK(pixel_of("a.glsl", "#iChannel5 \"self\"\n" BODY("c = " HERE(5) " + .001;"), 1).x ==
          0.002f);
}

TEST(effect_viewer_passes_come_from_its_macros) {
    const char *text =
        "uniform sampler2D u_buffer0; // 3x5\n"
        "uniform sampler2D u_doubleBuffer0; // 0.5\n"
        "uniform sampler2D u_scene; uniform vec2 u_resolution; void main() {\n"
        "#if defined(BUFFER_0)\n gl_FragColor = vec4(u_resolution.y);\n"
        "#elif defined(DOUBLE_BUFFER_0)\n gl_FragColor = texture2D(u_doubleBuffer0, vec2(0)) + vec4(texture2D(u_buffer0, vec2(0)).x, u_resolution, 0);\n"
        "#elif defined(POSTPROCESSING)\n gl_FragColor = 255. * texture2D(u_scene, vec2(.5));\n"
        "#else\n gl_FragColor = texture2D(u_doubleBuffer0, vec2(0)) / 255.;\n#endif\n}";
    CHECK_NEAR3(first_pixel(compile("a.frag", text, NULL), 2, 8, 4), sdf_v3(15, 12, 6), 1e-4);
}

TEST(effect_pyramids_fill_holes_with_the_colour_around_them) {
    const char *text =
        "uniform sampler2D u_pyramid0; void main() {\n"
        "#ifdef PYRAMID_0\n gl_FragColor = gl_FragCoord.x > 28. ? vec4(.25, .5, 1, 1) : vec4(0);\n"
        "#else\n gl_FragColor = texelFetch(u_pyramid0, ivec2(gl_FragCoord), 0);\n#endif\n}";
    CHECK_NEAR3(first_pixel(compile("a.frag", text, NULL), 0, 32, 32), sdf_v3(0.25f, 0.5f, 1),
                1e-5);
}

/* Six layers of two rows, whose levels count up from the top in steps of 10. */
static bool find_ramp(void *host, const char *name, sdf_texture *t, sdf_error *failure) {
    static uint8_t levels[6 * 2 * 2 * 3];
    (void)host, (void)name, (void)failure;
    for (int i = 0; i < COUNT(levels); i++) levels[i] = (uint8_t)(10 * (1 + i / 6));
    t->width = t->height = 2;
    t->format = SDF_RGB8;
    t->pixels = levels;
    return true;
}

TEST(effect_media_load_as_the_site_loads_them) {
    sdf_shader_options options = sdf_default_shader_options();
    options.find_media = find_ramp;
    options.other_channels =
        (sdf_texture){SDF_TEXTURE_2D, 1, 1, .pixels = (uint8_t[]){255, 255, 255}};
    static const struct {
        const char *text;
        sdf_vec3 want;
    } CASES[] = {
        {TOY("", INPUT(0, "texture", 17, NEAREST), "c = 255. * " HERE(0) ";"), {10, 0, 0}},
        {TOY("", INPUT(0, "texture", 5, NEAREST ",\"vflip\":\"true\",\"srgb\":\"true\""),
             "c = 255. * " HERE(0) ";"),
         {20, 20, 20}},
        {TOY("", INPUT(0, "cubemap", 22, NEAREST ",\"vflip\":\"true\""),
             "c = 255. * texture(iChannel0, vec3(0, 1, -.5));"),
         {80, 80, 80}},
        {TOY("", INPUT(0, "keyboard", 33, ""),
             "c.rgb = vec3(textureSize(iChannel0, 0), " HERE(0) ".r);"),
         {256, 3, 0}},
        {TOY("", INPUT(0, "music", 19, ""),
             "c.rgb = vec3(iChannelResolution[0].x, iChannelTime[0], 255. * texelFetch(iChannel0, ivec2(1), 0).r);"),
         {512, 1, 128}},
        {TOY("", INPUT(2, "video", 11, ""),
             "c.rgb = vec3(iCh2.size.x, iCh2.time, texture(iChannel0, p).a);"),
         {2, 1, 1}}};
    for (int i = 0; i < COUNT(CASES); i++) {
        during("%s", CASES[i].text);
        CHECK_NEAR3(first_pixel(compile("a.json", CASES[i].text, &options), 60, 1, 1),
                    CASES[i].want, 1e-4);
    }
}

/* The level 188 is 0.503 in linear light. */
TEST(effect_bonzomatic_loads_pictures_from_the_top_as_srgb) {
    sdf_shader_options options = sdf_default_shader_options();
    options.channels[0] = (sdf_texture){
        SDF_TEXTURE_2D, 1, 2, .pixels = (uint8_t[]){188, 0, 0, 0, 0, 0}, .filter = SDF_FILTER_HOST};
    const char *text =
        "uniform sampler1D texFFT; uniform sampler2D texNoise; void main() { gl_FragColor = vec4(texelFetch(texNoise, ivec2(0), 0).r, textureSize(texFFT, 0), 0, 1); }";
    CHECK_NEAR3(first_pixel(compile("a.glsl", text, &options), 0, 1, 1), sdf_v3(0.503f, 1024, 0),
                1e-3);
}

TEST(effect_media_that_are_read_and_missing_are_named_at_once) {
    const char *text =
        TOY(BUFFER("A", 1, INPUT(0, "texture", 901, "") "," INPUT(1, "texture", 902, ""),
                   "c = " HERE(0) ";"),
            FROM(0, 1) "," INPUT(1, "cubemap", 903, ""),
            "c = " HERE(0) " + texture(iChannel1, p.xxy);");
    REFUSED(compile("a.json", text, NULL), SDF_BAD_SOURCE, "options.stand_ins");
    CHECK(strstr(error.message, "901.png") && strstr(error.message, "903.png") &&
          !strstr(error.message, "902"));
}

TEST(effect_stand_ins_have_what_shaders_rely_on) {
    enum { SIDE = 64 };
    sdf_shader_options options = sdf_default_shader_options();
    options.stand_ins = true;
    const char *noise = TOY(
        "", INPUT(0, "texture", 30, NEAREST),
        "vec4 a = texture(iChannel0, p / 256.), b = texture(iChannel0, (p + vec2(37, 17)) / 256.); c.rgb = vec3(distance(a.rb, b.ga), a.r, 12. * (a.r - .5) * (a.g - .5));");
    const sdf_vec3 *got = shade(compile("a.json", noise, &options), 0, SIDE, SIDE);
    sdf_vec3 sum = {0};
    OK(got);
    for (int i = 0; i < SIDE * SIDE; i++) sum = sdf_add3(sum, got[i]);
    CHECK(sum.x == 0);
    CHECK_NEAR3(sdf_scale3(sum, 1.0f / (SIDE * SIDE)), sdf_v3(0, 0.5f, 0), 0.05);

    /* Bayer's matrix starts so, from the top row of its file. */
    static const float BAYER[] = {0, 32, 8, 40, 2, 34, 10, 42};
    got = shade(compile("a.json",
                        TOY("", INPUT(0, "texture", 28, NEAREST), "c = 255. / 4. * " HERE(0) ";"),
                        &options),
                0, 8, 1);
    OK(got);
    for (int x = 0; x < 8; x++) CHECK_NEAR3(got[x], sdf_v3(BAYER[x], 0, 0), 1e-4);
}
