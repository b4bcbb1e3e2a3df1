/* Every way to read a texture, and which texture a sampler reads.
 *
 * Each texel holds its own x, y and layer, and T() shows those as units, tens and hundreds. So a
 * filter gives back the place that it sampled: in the middle of 8x8 texels, 3.5 and 3.5. At a
 * clamped edge, level n of a mipmap gives (2^n - 1) / 2. */
#include "builtins.h"

enum { SIDE = 8 };

static sdf_texture numbered(sdf_texture_kind kind, int layers, bool hlsl) {
    sdf_vec3 *texels = scratch((size_t)SIDE * SIDE * (size_t)layers, sizeof *texels),
             *next = texels;
    for (int z = 0; z < layers; z++)
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) *next++ = sdf_v3((float)x, (float)y, (float)z);
    return (sdf_texture){kind,
                         SIDE,
                         SIDE,
                         layers,
                         SDF_RGB_FLOAT,
                         texels,
                         SDF_FILTER_MIPMAP,
                         SDF_WRAP_CLAMP,
                         .flip = kind == SDF_TEXTURE_2D && !hlsl};
}

static sdf_shader_options with_each_kind(bool hlsl) {
    sdf_shader_options options = sdf_default_shader_options();
    options.channels[0] = numbered(SDF_TEXTURE_2D, 1, hlsl);
    options.channels[1] = numbered(SDF_TEXTURE_3D, SIDE, hlsl);
    options.channels[2] = numbered(SDF_TEXTURE_CUBE, 6, hlsl);
    options.channels[3] = numbered(SDF_TEXTURE_ARRAY, 3, hlsl);
    return options;
}

/* `edge` is at the left edge and halfway up, and moves a texel for each pixel. `step` is four. */
#define PLACES(vec2)                                                                               \
    "#define T(v) ((v).x + 10. * (v).y + 100. * (v).z)\n"                                          \
    "#define G(v) ((v).x + 10. * (v).y + 100. * (v).z + 1000. * (v).w)\n"                          \
    "#define mid " vec2 "(.5 * o, .5)\n"                                                           \
    "#define edge " vec2 "(d / 8., .5)\n"                                                          \
    "#define step " vec2 "(.5, 0)\n"

/* clang-format off */
builtin_cases glsl_sampling_cases(void) {
    CASES({"T(texture(flat2, mid))", 38.5}, {"T(texture(flat2, edge, 2.))", 36.5},
          {"T(textureLod(flat2, edge, 1.5))", 36}, {"T(textureGrad(flat2, edge, step, step))", 36.5},
          {"T(textureOffset(flat2, mid, ivec2(1, -2)))", 19.5},
          {"T(textureLodOffset(flat2, mid, 1., ivec2(1, 0)))", 40.5},
          {"T(textureGradOffset(flat2, edge, step, step, ivec2(1, 0)))", 38.5},
          {"T(textureProj(flat2, vec3(o, 2, 4)))", 36.5}, {"T(textureProj(flat2, vec4(o, 2, 9, 4)))", 36.5},
          {"T(textureProjLod(flat2, vec3(0, o, 2), 2.))", 36.5},
          {"T(textureProjGrad(flat2, vec3(0, o, 2), step, step))", 36.5},
          {"T(textureProjOffset(flat2, vec3(o, 1, 2), ivec2(0, 1)))", 48.5},
          {"T(textureProjLodOffset(flat2, vec3(o, 1, 2), 1., ivec2(-1, 0)))", 36.5},
          {"T(textureProjGradOffset(flat2, vec3(0, o, 2), step, step, ivec2(1, 0)))", 38.5},
          {"T(texture(solid, vec3(mid, .25)))", 188.5}, {"T(textureProj(solid, vec4(o, 1, .5, 2)))", 188.5},
          {"T(textureOffset(solid, vec3(mid, .5), ivec3(0, 0, 1)))", 488.5},
          {"T(texture(cube, vec3(0, -o, 0)))", 338.5}, {"T(textureLod(cube, vec3(o, .5, .5), 0.))", 16.5},
          {"T(texture(layers, vec3(mid, 1.6)))", 238.5}, {"T(textureGrad(layers, vec3(edge, 1), step, step))", 136.5},
          {"T(textureOffset(layers, vec3(mid, 9), ivec2(1, 0)))", 239.5}, {"texture(line, .25 * o).x", 1.5},
          {"T(texture(rectangle, vec2(2. * o, 3)))", 26.5}, {"T(texture2DRect(rectangle, vec2(o)))", 5.5},
          {"T(texelFetch(flat2, ivec2(n, 2), 0))", 21}, {"T(texelFetch(flat2, ivec2(n, 0), 2))", 20.5},
          {"T(texelFetch(solid, ivec3(n, 2, 3), 0))", 321}, {"T(texelFetch(layers, ivec3(n, 2, 2), 0))", 221},
          {"T(texelFetchOffset(flat2, ivec2(n), 0, ivec2(2, 3)))", 43},
          {"T(texelFetchOffset(layers, ivec3(n), 0, ivec2(2, 3)))", 143},
          {"G(texelFetch(flat2, ivec2(-n, 2), 0))", 0}, {"G(texelFetch(flat2, ivec2(n, 8), 0))", 0},
          {"G(texelFetch(flat2, ivec2(0), 4 * n))", 0}, {"G(texelFetch(layers, ivec3(n, 1, 3), 0))", 0},
          {"T(textureSize(solid, n))", 444}, {"T(textureSize(layers, n))", 344}, {"textureSize(cube, 2).y", 2},
          {"textureSize(shadow, 0).x", 8}, {"textureQueryLevels(flat2)", 4},
          {"textureQueryLod(flat2, 4. * edge).y", 2}, {"textureQueryLod(flat2, 64. * edge).x", 3},
          {"G(textureGather(flat2, mid))", 3443}, {"G(textureGather(flat2, mid, 1))", 3344},
          {"G(textureGatherOffset(flat2, mid, ivec2(2, 0)))", 5665}, {"G(textureGather(cube, vec3(0, 0, o), 2))", 4444},
          {"G(textureGather(shadow, mid, 3.2))", 110},
          {"texture(shadow, vec3(mid, 3.2))", .5}, {"texture(shadow, vec3(mid, 3))", 1},
          {"textureOffset(shadow, vec3(mid, 3.2), ivec2(-1, 0))", 0}, {"textureProj(shadow, vec4(o, 1, 6.4, 2))", .5},
          {"texture(cube_shadow, vec4(0, 0, o, 3.2))", .5}, {"texture(layer_shadow, vec4(mid, 1, 4.5))", 0},
          {"texelFetch(levels, ivec2(n, 0), 0).x / 2u", 127}, {"texture(signed_levels, vec2(.3 * o)).y", 510},
          {"texture1D(line, .25 * o).x + texture1DLod(line, d, 1.).x", 2},
          {"texture1DLodEXT(line, d, 1.).x + texture1DGradEXT(line, d, .5, 0.).x", 2},
          {"T(texture2D(flat2, edge, 1.)) + texture2DLod(flat2, edge, 2.).x", 37},
          {"texture2DLodEXT(flat2, edge, 1.).x + texture2DGradEXT(flat2, edge, step, step).x", 2},
          {"T(texture2DProj(flat2, vec3(o, 2, 4))) + texture2DProjLod(flat2, vec3(edge, 1), 1.).x", 37},
          {"texture2DProjLodEXT(flat2, vec3(edge, 1), 1.).x + texture2DProjGradEXT(flat2, vec3(edge, 1), step, step).x", 2},
          {"texture3D(solid, vec3(mid, .25)).z + texture3DLod(solid, vec3(d), 1.).z", 2},
          {"texture3DLodEXT(solid, vec3(d), 1.).z + texture3DGradEXT(solid, vec3(d), vec3(step, 0), vec3(0)).z", 2},
          {"textureCube(cube, vec3(-o, 0, 0)).z + textureCubeLod(cube, vec3(0, o, 0), 1.).z", 3},
          {"textureCubeLodEXT(cube, vec3(0, 0, o), 1.).z + textureCubeGradEXT(cube, vec3(0, 0, -o), vec3(0), vec3(0)).z", 9},
          {"shadow2D(shadow, vec3(mid, 3.2)).g", .5});
}

builtin_cases hlsl_sampling_cases(void) {
    CASES({"T(flat2.Sample(state, mid))", 38.5}, {"T(flat2.Sample(old_state, mid, int2(1, -2)))", 19.5},
          {"T(flat2.SampleBias(state, edge, 2))", 36.5}, {"T(flat2.SampleLevel(state, edge, 1.5))", 36},
          {"T(flat2.SampleGrad(state, edge, step, step))", 36.5}, {"row.Sample(state, .25 * o).x", 1.5},
          {"T(solid.Sample(state, float3(mid, .25)))", 188.5}, {"T(cube.Sample(state, float3(0, -o, 0)))", 338.5},
          {"T(layers.SampleLevel(state, float3(mid, 2), 0))", 238.5},
          {"flat2.SampleCmp(comparison, mid, 3.2)", .5}, {"flat2.SampleCmpLevelZero(comparison, mid, 4.5)", 0},
          {"flat2.CalculateLevelOfDetail(state, 64 * edge)", 3},
          {"flat2.CalculateLevelOfDetailUnclamped(state, 64 * edge)", 6},
          {"G(flat2.Gather(state, mid))", 3443}, {"G(red.GatherRed(state, mid, int2(2, 0)))", 5665},
          {"G(flat2.GatherGreen(state, mid))", 3344}, {"G(layers.GatherBlue(state, float3(mid, 2)))", 2222},
          {"G(flat2.GatherAlpha(state, mid))", 1111}, {"G(flat2.GatherCmp(comparison, mid, 3.2))", 110},
          {"G(flat2.GatherCmpRed(comparison, mid, 3))", 1111},
          {"T(flat2.Load(int3(n, 2, 0)))", 21}, {"T(flat2.Load(int3(n, 0, 0), int2(2, 3)))", 33},
          {"T(solid.Load(int4(n, 2, 3, 0)))", 321}, {"T(flat2[uint2(n, 2)])", 21}, {"G(flat2[uint2(n, 8)])", 0},
          {"T(flat2.mips[2][uint2(n, 0)])", 20.5}, {"T(float3(red.Sample(state, mid), 0, 0))", 3.5},
          {"levels[uint2(n, 0)].x / 2", 127},
          {"flat2.GetDimensions(w.x, w.y), w.x * w.y", 64}, {"flat2.GetDimensions(1, u.x, u.y, u.z), T(u)", 444},
          {"layers.GetDimensions(u.x, u.y, u.z), T(u)", 388},
          {"tex1D(old1, .25 * o).x + tex1Dlod(old1, float4(d, 0, 0, 1)).x + tex1Dproj(old1, float4(o, 0, 0, 2)).x", 5.5},
          {"tex1Dbias(old1, float4(d / 8, 0, 0, 1)).x + tex1Dgrad(old1, d, .5, 0).x", 2},
          {"T(tex2D(old2, mid)) + tex2Dlod(old2, float4(edge, 0, 1)).x + tex2Dproj(old2, float4(o, 0, 0, 2)).x", 42.5},
          {"tex2Dbias(old2, float4(edge, 0, 1)).x + tex2Dgrad(old2, edge, step, step).x", 2},
          {"tex3D(old3, .25 * o).z + tex3Dlod(old3, float4(d, 0, 0, 1)).z + tex3Dproj(old3, float4(0, 0, o, 2)).z", 5.5},
          {"tex3Dbias(old3, float4(edge, 0, 1)).z + tex3Dgrad(old3, d, float3(step, 0), 0).z", 2},
          {"texCUBE(old6, float3(-o, 0, 0)).z + texCUBElod(old6, float4(0, o, 0, 1)).z + texCUBEproj(old6, float4(0, o, 0, -2)).z", 6},
          {"texCUBEbias(old6, float4(0, 0, o, 1)).z + texCUBEgrad(old6, float3(0, 0, -o), 0, 0).z", 9});
}
/* clang-format on */

TEST(glsl_samples_textures_as_the_specification_says) {
    sdf_shader_options options = with_each_kind(false);
    check_cases(
        glsl_sampling_cases(), false,
        PLACES("vec2") "#define ON(n) layout(binding = n) uniform\n"
                       "ON(3) sampler2DArray layers; ON(3) sampler2DArrayShadow layer_shadow;"
                       "ON(2) samplerCube cube; ON(2) samplerCubeShadow cube_shadow;"
                       "ON(1) sampler3D solid; ON(0) sampler2D flat2; ON(0) sampler1D line;"
                       "ON(0) sampler2DRect rectangle; ON(0) sampler2DShadow shadow;"
                       "ON(0) usampler2D levels; ON(0) isampler2D signed_levels;",
        &options);
}

TEST(hlsl_samples_textures_as_the_specification_says) {
    sdf_shader_options options = with_each_kind(true);
    check_cases(
        hlsl_sampling_cases(), true,
        PLACES("float2") "SamplerState state; sampler old_state; SamplerComparisonState comparison;"
                         "Texture2DArray layers : register(t3); TextureCube cube : register(t2);"
                         "Texture3D solid : register(t1); Texture2D flat2 : register(t0);"
                         "Texture1D row : register(t0); Texture2D<float> red : register(t0);"
                         "Texture2D<uint4> levels : register(t0); sampler1D old1 : register(s0);"
                         "sampler2D old2 : register(s0); sampler3D old3 : register(s1);"
                         "samplerCUBE old6 : register(s2);",
        &options);
}

/* Channel k holds k. */
static float channel_read(const char *called, const char *text) {
    static const float LEVELS[][3] = {{0}, {1}, {2}, {3}, {4}};
    sdf_shader_options options = sdf_default_shader_options();
    for (int k = 0; k < COUNT(LEVELS); k++)
        options.channels[k] =
            (sdf_texture){SDF_TEXTURE_2D, 1, 1, 1, SDF_RGB_FLOAT, .pixels = LEVELS[k]};
    during("%s", text);
    return shade_everywhere(called, text, &options, 1, 1)->x;
}

#define READ(sampler) "void mainImage(out vec4 c, vec2 p) { c = texture(" sampler ", p); }"
#define RETURN(color) "float4 main(float4 p : SV_Position) : SV_Target { return " color "; }"

TEST(a_sampler_takes_its_binding_or_else_the_first_free_channel) {
    CHECK(channel_read(
              "a.glsl",
              "uniform sampler2D a, b; layout(binding = 1) uniform sampler2D z;" READ("b")) == 2);
    CHECK(channel_read("a.glsl", "layout(binding = 1 + 1) uniform sampler2D a[3];" READ(
                                     "a[int(p.x * 4.)]")) == 4);
    CHECK(channel_read("a.glsl",
                       "struct M { sampler2D a; float x; sampler2D b; }; uniform M m[2];" READ(
                           "m[1].a")) == 2);
    CHECK(channel_read("a.hlsl", "sampler s; Texture2D a, b;" RETURN("b.Sample(s, p)")) == 1);
    CHECK(channel_read("a.hlsl", "sampler a, b : register(s0);" RETURN("tex2D(a, p)")) == 1);
    REFUSED(compile("a.glsl", "layout(binding = 32) uniform sampler2D a;" READ("a"), NULL),
            SDF_BAD_SOURCE, "the last is 31");
}
