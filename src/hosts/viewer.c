/* glslViewer, with no mesh. One file holds every pass: the host compiles it again for each macro
 * such as BUFFER_0 that it tests, and the sampler u_buffer0 reads what that draws. */
#include "hosts/hosts.h"

#include "base/memory.h"

#include <stdlib.h>

/* Its camera stands at (0, 0, 2) and looks at the origin. It passes its field of view, 45, to a
 * function that takes radians. The exposure is that of f/16, 1/125 s and ISO 100. */
#define VIEWER_NEAR 0.01f
#define VIEWER_FAR 1000.0f
#define VIEWER_HALF_VIEW 0.55785174f /* tan(45 / 2) */
#define VIEWER_EXPOSURE (1.0f / (1.2f * 16 * 16 * 125))

/* clang-format off */
static const host_uniform VIEWER_UNIFORMS[] = {
    {"u_time",                      .role = ROLE_TIME},
    {"u_resolution",                .role = ROLE_RESOLUTION},
    {"u_frame",                     .role = ROLE_FRAME},
    {"u_delta",                     .role = ROLE_TIME_STEP},
    {"u_mouse",                     .role = ROLE_MOUSE},
    {"u_date",                      .role = ROLE_DATE},
    {"u_*Resolution",               .role = ROLE_TEXTURE_SIZE},
    {"u_tex*Time",                  .role = ROLE_TIME},
    {"u_pyramidDepth",              .role = ROLE_PYRAMID_LEVEL},
    {"u_pyramidTotalDepth",         .role = ROLE_PYRAMID_LEVELS},
    {"u_pyramidUpscaling",          .role = ROLE_PYRAMID_RISES},
    {"u_play",                      ROLE_DEFAULT, HOST_VALUE(1)},
    {"u_pixelDensity",              ROLE_DEFAULT, HOST_VALUE(1)},
    {"u_resolutionChange",          ROLE_DEFAULT, HOST_VALUE(0)},
    {"u_camera",                    ROLE_DEFAULT, HOST_VALUE(0, 0, 2)},
    {"u_cameraTarget",              ROLE_DEFAULT, HOST_VALUE(0, 0, 0)},
    {"u_cameraDistance",            ROLE_DEFAULT, HOST_VALUE(2)},
    {"u_cameraFov",                 ROLE_DEFAULT, HOST_VALUE(45)},
    {"u_cameraNearClip",            ROLE_DEFAULT, HOST_VALUE(VIEWER_NEAR)},
    {"u_cameraFarClip",             ROLE_DEFAULT, HOST_VALUE(VIEWER_FAR)},
    {"u_cameraAperture",            ROLE_DEFAULT, HOST_VALUE(16)},
    {"u_cameraShutterSpeed",        ROLE_DEFAULT, HOST_VALUE(1.0f / 125)},
    {"u_cameraSensitivity",         ROLE_DEFAULT, HOST_VALUE(100)},
    {"u_cameraEv100",               ROLE_DEFAULT, HOST_VALUE(14.965784f)}, /* log2(16 * 16 * 125) */
    {"u_cameraExposure",            ROLE_DEFAULT, HOST_VALUE(VIEWER_EXPOSURE)},
    {"u_cameraChange",              ROLE_DEFAULT, HOST_VALUE(0)},
    {"u_iblLuminance",              ROLE_DEFAULT, HOST_VALUE(30000 * VIEWER_EXPOSURE)},
    {"u_light",                     ROLE_DEFAULT, HOST_VALUE(0, 1000, 1000)},
    {"u_lightColor",                ROLE_DEFAULT, HOST_VALUE(1, 1, 1)},
    {"u_lightIntensity",            ROLE_DEFAULT, HOST_VALUE(1)},
    {"u_model",                     ROLE_DEFAULT, HOST_VALUE(1, 1, 1)},
    {"u_view2d",                    .role = ROLE_IDENTITY},
    {"u_modelMatrix",               .role = ROLE_IDENTITY},
    {"u_viewMatrix",                .role = ROLE_IDENTITY},
    {"u_normalMatrix",              .role = ROLE_IDENTITY},
    {"u_projectionMatrix",          .role = ROLE_IDENTITY},
    {"u_modelViewProjectionMatrix", .role = ROLE_IDENTITY},
    {"u_inverseViewMatrix",         ROLE_DEFAULT, HOST_VALUE(1, 0, 0, 0,  0, 1, 0, 0,
                                                             0, 0, 1, 0,  0, 0, 2, 1)},
    {"u_inverseProjectionMatrix",   ROLE_ASPECT,  HOST_VALUE(VIEWER_HALF_VIEW, 0, 0, 0,
                                                             0, VIEWER_HALF_VIEW, 0, 0,
                                                             0, 0, 0, 0.5f / VIEWER_FAR - 0.5f / VIEWER_NEAR,
                                                             0, 0, -1, 0.5f / VIEWER_FAR + 0.5f / VIEWER_NEAR)},
    {0}};
/* clang-format on */

static const stock_texture VIEWER_STOCK[] = {
    {"u_noise", .stand_in = {PATTERN_BLUE_NOISE, .width = 256, .height = 256}}, {0}};

/* The kinds of numbered pass, in the order in which they run. */
static const struct {
    const char *macro, *sampler;
    bool is_pyramid;
} VIEWER_PASSES[] = {{"BUFFER_", "u_buffer", false},
                     {"DOUBLE_BUFFER_", "u_doubleBuffer", false},
                     {"PYRAMID_", "u_pyramid", true}};

/* The pyramid of a file with no PYRAMID_ALGORITHM fills what is transparent from the colours around
 * it. The kernels are those for boundary interpolation of Farbman, Fattal and Lischinski,
 * "Convolution Pyramids" (2011). */
static const char HOLE_FILLER[] =
    "uniform sampler2D u_pyramidTex0, u_pyramidTex1;\n"
    "uniform bool u_pyramidUpscaling;\n"
    "vec4 convolve(sampler2D level, float spacing, vec3 kernel, int radius) {\n"
    "    vec4 sum = vec4(0.0);\n"
    "    for (int y = -radius; y <= radius; y++) for (int x = -radius; x <= radius; x++) {\n"
    "        vec2 at = (gl_FragCoord.xy + spacing * vec2(x, y)) / iResolution.xy;\n"
    "        if (min(at.x, at.y) > 0.0 && max(at.x, at.y) < 1.0)\n"
    "            sum += textureLod(level, at, 0.0) * kernel[abs(x)] * kernel[abs(y)];\n"
    "    }\n"
    "    return sum;\n"
    "}\n"
    "void mainImage(out vec4 color, vec2 pixel) {\n"
    "    const vec3 BLUR = vec3(1.0334, 0.6836, 0.1507), DETAIL = vec3(0.7753, 0.0312, 0.0);\n"
    "    color = !u_pyramidUpscaling ? convolve(u_pyramidTex0, 0.5, BLUR, 2)\n"
    "        : convolve(u_pyramidTex0, 1.0, DETAIL, 1) + 0.027 * convolve(u_pyramidTex1, 2.0, BLUR, 2);\n"
    "    if (color.a != 0.0) color /= color.a;\n"
    "}\n";

static bool is_for_viewer(const scanned_file *source) {
    if (source->language->dialect != GLSL) return false;
    for (const token *t = source->all.at; t < source->all.at + source->all.count; t++) {
        const char *text = t->name->text;
        if (text[0] != 'u' || text[1] != '_') continue;
        if (sdf__host_uniform(NULL, text, NULL, 1) || sdf__numbered_channel(text) >= 0) return true;
        for (size_t i = 0; i < SDF_COUNT(VIEWER_PASSES); i++)
            if (sdf__number_after(text, VIEWER_PASSES[i].sampler) >= 0) return true;
    }
    return sdf__first_mention(source, "GLSLVIEWER PLATFORM_LINUX u_camera u_light u_scene");
}

/* The macro's token if an #if, #elif or #ifdef tests it, or NULL. */
static const token *find_test_of(const scanned_file *source, const char *called) {
    bool is_in_condition = false;
    for (const token *t = source->all.at; t < source->all.at + source->all.count; t++) {
        if (t->starts_line)
            is_in_condition = starts_directive(t) && sdf__is_among(t + 1, "if elif ifdef ifndef");
        if (is_in_condition && is(t, called)) return t;
    }
    return NULL;
}

/* A comment after a sampler's declaration may give a size, as `// 512x256`, or a scale. */
static pass_target target_for(const scanned_file *source, const char *sampler) {
    enum { LONGEST_SIDE = 16384 };
    pass_target target = {0};
    const token *t = sdf__first_mention(source, sampler);
    if (!t || !is(t + 1, ";")) return target;
    const char *text = t->file->text + t[1].offset + 1;
    text += strspn(text, " \t");
    size_t slashes = strspn(text, "/");
    if (slashes < 2 || text[slashes] != ' ') return target;
    text += slashes + 1;
    const char *after = text + strspn(text, "0123456789");
    if (after == text && (*text != '.' || !strspn(text + 1, "0123456789"))) return target;
    bool is_fixed = *after == 'x' && strspn(after + 1, "0123456789");
    long width = is_fixed ? strtol(text, NULL, 10) : 1,
         height = is_fixed ? strtol(after + 1, NULL, 10) : 1;
    float scale = is_fixed ? 1 : sdf__read_float(text, &(char *){NULL});
    if (width < 1 || height < 1 || width > LONGEST_SIDE || height > LONGEST_SIDE || !(scale > 0) ||
        scale > LONGEST_SIDE)
        sdf__reject(&(sources){.arena = source->arena}, t,
                    "the comment after '%s' gives its size, whose sides must be from 1 to %d",
                    sampler, LONGEST_SIDE);
    return is_fixed ? (pass_target){.width = (int)width, .height = (int)height}
                    : (pass_target){.scale = scale};
}

static effect_pass pass_for_macro(const scanned_file *source, const char *called,
                                  const char *value) {
    return (effect_pass){
        .prologue = host_text(sdf__format(
            source->arena, "#define GLSLVIEWER 352\n#define PLATFORM_LINUX\n#define %s %s\n",
            called, value)),
        .code = source->text,
        .folder = source->folder};
}

static void add_viewer_buffer(effect *e, const scanned_file *source, const token *at,
                              effect_pass p) {
    if (e->passes.count == MAX_BUFFERS)
        sdf__reject(&(sources){.arena = source->arena}, at,
                    "there are more than the limit of %d buffers", MAX_BUFFERS);
    SDF_PUSH(source->arena, e->passes, p);
}

/* After the pass that draws its input, whose name goes to the last. */
static void add_pyramid_steps(effect *e, const scanned_file *source, const token *at) {
    effect_pass *input = &e->passes.at[e->passes.count - 1];
    effect_pass steps = find_test_of(source, "PYRAMID_ALGORITHM")
                            ? pass_for_macro(source, "PYRAMID_ALGORITHM", "")
                            : (effect_pass){.code = host_text(HOLE_FILLER)};
    const char *called = input->name;
    steps.target = input->target;
    steps.name = input->name = "a level of a pyramid";
    steps.target.pyramid = PYRAMID_FIRST_STEP;
    add_viewer_buffer(e, source, at, steps);
    steps.name = called;
    steps.target.pyramid = PYRAMID_OTHER_STEPS;
    add_viewer_buffer(e, source, at, steps);
}

static void add_numbered_passes(effect *e, const scanned_file *source, size_t kind) {
    for (int n = 0;; n++) {
        const char *called = sdf__format(source->arena, "%s%d", VIEWER_PASSES[kind].macro, n);
        const token *test = find_test_of(source, called);
        if (!test) return;
        effect_pass p = pass_for_macro(source, called, "");
        p.name = sdf__format(source->arena, "%s%d", VIEWER_PASSES[kind].sampler, n);
        p.target = target_for(source, p.name);
        add_viewer_buffer(e, source, test, p);
        if (VIEWER_PASSES[kind].is_pyramid) add_pyramid_steps(e, source, test);
    }
}

/* A pyramid's own levels are read as they are, and all else is filtered and repeats. */
static void add_viewer_input(effect *e, sdf_arena *arena, int reader, const char *sampler,
                             int drawer) {
    sdf_texture sampling = {SDF_TEXTURE_2D, .filter = SDF_FILTER_LINEAR};
    if (drawer != NO_BUFFER && e->passes.at[drawer].target.pyramid)
        sampling = (sdf_texture){SDF_TEXTURE_2D, .wrap = SDF_WRAP_CLAMP};
    sdf__add_named_input(
        arena, &e->passes.at[reader],
        (effect_input){
            .sampler = sampler, .source = INPUT_BUFFER, .sampling = sampling, .buffer = drawer});
}

/* Every pass may read every buffer. */
static void connect_viewer_passes(effect *e, sdf_arena *arena) {
    for (int i = 0; i < e->passes.count; i++) {
        int level = e->passes.at[i].target.pyramid ? i - 1 : NO_BUFFER;
        add_viewer_input(e, arena, i, "u_pyramidTex0", level);
        add_viewer_input(e, arena, i, "u_pyramidTex1", level);
        for (int k = 0; k < e->passes.count - 1; k++)
            add_viewer_input(e, arena, i, e->passes.at[k].name, k);
    }
}

static void describe_viewer(effect *e, const scanned_file *source) {
    const token *floods = find_test_of(source, "FLOOD_0"),
                *filters = find_test_of(source, "POSTPROCESSING");
    if (floods)
        sdf__reject(&(sources){.arena = source->arena}, floods, "%s",
                    "libsdf cannot run glslViewer's flood passes");
    e->passes.count = 0;
    for (size_t kind = 0; kind < SDF_COUNT(VIEWER_PASSES); kind++)
        add_numbered_passes(e, source, kind);
    effect_pass last = pass_for_macro(source, "MODEL_VERTEX_TEXCOORD", "v_texcoord");
    if (filters) {
        last.name = "u_scene";
        last.target.format = TEXEL_RGBA8;
        add_viewer_buffer(e, source, filters, last);
        last = pass_for_macro(source, "POSTPROCESSING", "");
    }
    SDF_PUSH(source->arena, e->passes, last);
    connect_viewer_passes(e, source->arena);
}

const shader_host sdf__glsl_viewer = {VIEWER_UNIFORMS,
                                      "u_tex",
                                      VIEWER_STOCK,
                                      .has_no_mipmaps = true,
                                      .recognises = is_for_viewer,
                                      .describe = describe_viewer};
