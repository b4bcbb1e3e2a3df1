/* What each host gives a shader: clocks, uniforms and notes. The values are those of the hosts' own
 * sources. */
#include "shading.h"

#include <stdio.h>

#define IMAGE(body) "void mainImage(out vec4 c, vec2 p) { c = vec4(" body ", 1); }"
#define FRAG(body) "void main() { gl_FragColor = vec4(" body ", 1); }"
#define PIXEL(body)                                                                                \
    "float4 main(float4 p : SV_Position, float2 uv : TEXCOORD) : SV_Target { return float4(" body  \
    ", 1); }"

TEST(each_host_supplies_its_uniforms) {
    static const struct {
        const char *name, *text;
        sdf_vec3 want; /* the bottom left pixel of 4x2, at 2.5 s */
    } CASES[] = {
        {"a.glsl", IMAGE("iFrame, 1. / iTimeDelta, iFrameRate"), {150, 60, 60}},
        {"a.glsl", IMAGE("iDate.x + iDate.y, iDate.zw"), {2000, 1, 2.5f}},
        {"a.glsl", IMAGE("iSampleRate, iChannelTime[0], iMouse.x"), {44100, 0, 0}},
        {"a.glsl", "uniform vec2 mouse, surfaceSize;" FRAG("mouse.x, surfaceSize"), {0.5f, 2, 1}},
        {"a.glsl", "uniform vec2 mouse = vec2(3);" FRAG("mouse, 0"), {3, 3, 0}},
        {"a.glsl",
         "uniform int u_frame; uniform float u_delta; uniform vec4 u_date;" FRAG(
             "u_frame, 1. / u_delta, u_date.w"),
         {150, 60, 2.5f}},
        {"a.glsl",
         "uniform vec3 u_camera, u_lightColor;" FRAG("u_camera + u_lightColor"),
         {1, 1, 3}},
        {"a.glsl",
         "uniform vec3 u_light; uniform mat4 u_viewMatrix;" FRAG("mat3(u_viewMatrix) * u_light"),
         {0, 1000, 1000}},
        {"a.glsl",
         "#if defined(PLATFORM_LINUX) && GLSLVIEWER > 300\n" FRAG("1, 2, 3") "\n#endif",
         {1, 2, 3}},
        {"a.glsl",
         "uniform struct { vec2 resolution; float time; } u;" FRAG("u.resolution, u.time"),
         {4, 2, 2.5f}},
        {"a.glsl", "uniform float Scale;" FRAG("Scale, 0, 0"), {0, 0, 0}},
        {"a.glsl",
         "#iUniform color3 a = color3(.5)\n#iUniform float b in { 2., 5. }\n#iKeyboard\n" IMAGE(
             "a.x + b, isKeyDown(Key_A), Key_F12 + Key_Z"),
         {2.5f, 0, 123 + 90}},
        {"a.glsl", "#iKeyboard\n" IMAGE("iMouse.x, iGlobalFrame, iViewMatrix[2].z"), {-1, 150, 1}},
        {"a.hlsl",
         "cbuffer PixelShaderSettings { float Scale; float4 Background; };" PIXEL(
             "Scale, 255 * Background.r, Background.a"),
         {1, 12, 1}},
        {"a.hlsl",
         "Texture2D shaderTexture; SamplerState s;" PIXEL("255 * shaderTexture.Sample(s, uv).rgb"),
         {12, 12, 12}},
        {"a.hlsl",
         "float fFrameTime; float2 v2Resolution;" PIXEL("uv.y, 1 / fFrameTime, v2Resolution.x"),
         {0.25f, 60, 4}},
        {"a.hlsl",
         "float t : Time; float2 size : VIEWPORTPIXELSIZE;" PIXEL("t, size.x, uv.y"),
         {2.5f, 4, 0.75f}}};
    for (int i = 0; i < COUNT(CASES); i++) {
        during("%s", CASES[i].text);
        const sdf_vec3 *got = shade(compile(CASES[i].name, CASES[i].text, NULL), 2.5f, 4, 2);
        OK(got);
        CHECK_NEAR3(got[4], CASES[i].want, 1e-4);
    }
}

TEST(a_shape_that_moves_by_its_frame_is_framed_where_it_is) {
    sdf_scene scene;
    sdf_shader *shader = compile(
        "a.glsl", "float map(vec3 p) { return length(p - vec3(.1 * float(iFrame), 0, 0)) - 1.; }",
        NULL);
    OK(sdf_shader_scene(shader, 0, &scene, &error) && sdf_shader_scene(shader, 1, &scene, &error));
    CHECK_NEAR(scene.center.x, 6, 0.1);
}

static bool set_numbers(sdf_shader *shader, const char *name, int count, double first) {
    return sdf_set_uniform(shader, name, (double[]){first, first + 1, first + 2}, count, &error);
}

TEST(a_uniforms_members_and_elements_can_be_set) {
    sdf_shader *shader = compile(
        "a.glsl",
        "struct Light { float power; vec3 color; }; uniform Light lights[3]; uniform struct { float time, gain; } u;" IMAGE(
            "lights[int(p.x) + 2].color + vec3(u.gain, u.time, iResolution.x)"),
        NULL);
    OK(set_numbers(shader, "lights[2].color", 3, 10) && set_numbers(shader, "u.gain", 1, 100));
    CHECK_NEAR3(*shade(shader, 5, 1, 1), sdf_v3(110, 16, 13), 0);
    OK(set_numbers(shader, "lights[2].color.b", 1, 0) && set_numbers(shader, "u.time", 1, 0));
    CHECK_NEAR3(*shade(shader, 5, 1, 1), sdf_v3(110, 11, 1), 0);
    REFUSED(set_numbers(shader, "lights[3].power", 1, 0), SDF_INVALID, "[0] to [2]");
    REFUSED(set_numbers(shader, "lights[-1]", 1, 0), SDF_INVALID, "[0] to [2]");
    REFUSED(set_numbers(shader, "lights[0].colour", 3, 0), SDF_INVALID, "did you mean 'color'?");
    REFUSED(set_numbers(shader, "light[0].color", 3, 0), SDF_INVALID, "did you mean 'lights'?");
    REFUSED(set_numbers(shader, "gain", 1, 0), SDF_INVALID, "did you mean 'u.gain'?");
    REFUSED(set_numbers(shader, "u.gain[0]", 1, 0), SDF_INVALID, "has no elements");
}

TEST(notes_name_what_is_never_set_or_used) {
    sdf_shader_options options = sdf_default_shader_options();
    options.defines = (const char *[]){"USED=1.", "SPARE"};
    options.define_count = 2;
    sdf_shader *shader = compile("a.glsl",
                                 "uniform float wobble, idle, given = 1., time;\n" IMAGE(
                                     "wobble, given * USED, time + iMouse.x"),
                                 &options);
    const char *macro = "a.glsl: note: nothing uses the macro 'SPARE' of options.defines\n",
               *notes = sdf_shader_notes(shader);
    CHECK(strstr(notes, "a.glsl:1:15: note: the uniform 'wobble'") == notes);
    CHECK(strcmp(strchr(notes, '\n') + 1, macro) == 0);
    OK(set_numbers(shader, "wobble", 1, 0));
    CHECK(strcmp(sdf_shader_notes(shader), macro) == 0);
}

TEST(nan_pixels_are_counted_alike_on_any_threads) {
    enum { WIDTH = 70, HEIGHT = 50 };
    sdf_shader *shader =
        compile("a.glsl", IMAGE("0, 0, sqrt(p.x < 40. || p.y > 45. ? 1. : -p.x)"), NULL);
    sdf_image image = sdf_make_image(WIDTH, HEIGHT, SDF_RGB8, scratch((size_t)WIDTH * HEIGHT, 3));
    sdf_scene scene;
    for (int threads = 1; threads <= 3; threads++) {
        OK(sdf_shader_scene(shader, 0, &scene, &error));
        scene.samples = threads;
        OK(sdf_render(renderer_with((sdf_options){.threads = threads}), &scene, &image, &error));
        sdf_nan_pixels nans = sdf_take_nan_pixels(shader);
        CHECK(nans.count == (int64_t)30 * 45 && nans.x == 40 && nans.y == 5);
        CHECK(sdf_take_nan_pixels(shader).count == 0);
    }
}

TEST(a_shader_lists_its_uniforms_and_samplers_without_its_textures) {
    sdf_shader_options options = sdf_default_shader_options();
    options.allows_missing = true;
    sdf_shader *shader = compile("a.glsl",
                                 "uniform ivec2 a = ivec2(-3, 4); uniform samplerCube sky;" IMAGE(
                                     "texture(sky, iResolution).rgb"),
                                 &options);
    sdf_uniform_info u;
    sdf_sampler_info s;
    CHECK(sdf_shader_uniform(shader, 0, &u) && !strcmp(u.name, "a") && !strcmp(u.type, "ivec2"));
    CHECK(u.count == 2 && u.numbers[0] == -3 && u.has_value && !u.is_read && !u.is_supplied);
    CHECK(sdf_shader_uniform(shader, 1, &u) && !strcmp(u.name, "iResolution") && u.is_supplied &&
          u.is_read);
    CHECK(sdf_shader_sampler(shader, 0, &s) && !strcmp(s.name, "sky") && s.channel == 0 &&
          s.is_missing);
    CHECK(!sdf_shader_uniform(shader, 2, &u) && !sdf_shader_sampler(shader, 1, &s));
}

TEST(a_pixel_shaders_alpha_is_kept_if_it_is_asked_for) {
    sdf_shader_options options = sdf_default_shader_options();
    options.keeps_alpha = true;
    float pixel[4];
    sdf_image image = sdf_make_image(1, 1, SDF_RGBA_FLOAT, pixel);
    sdf_scene scene;
    OK(sdf_shader_scene(
        compile("a.glsl", "void main() { gl_FragColor = vec4(.5, 0, 0, .25); }", &options), 0,
        &scene, &error));
    OK(sdf_render(any_renderer(), &scene, &image, &error));
    CHECK(pixel[0] == 0.5f && pixel[3] == 0.25f);
}
