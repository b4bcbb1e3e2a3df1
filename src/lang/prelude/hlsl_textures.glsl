// HLSL's texture objects and their methods, on the functions of textures.glsl.

// The channel says how its texture is filtered and wrapped, so a sampler's state is ignored.
typedef samplerState SamplerState, SamplerComparisonState, texture, texture2D, texture3D, textureCUBE;
typedef sampler1D Texture1D;
typedef sampler2D Texture2D;
typedef sampler2DArray Texture2DArray;
typedef sampler3D Texture3D;
typedef samplerCube TextureCube, samplerCUBE;

// P is a point, D a step from it, and O an offset in texels.
#define METHODS(S, P, D, O) \
    vec4 sdf_method_Sample(S s, SamplerState state, P p, O o = 0) { return sdf_sample_here(s, p, 0.0, sdf_offset(o)); } \
    vec4 sdf_method_SampleBias(S s, SamplerState state, P p, float bias, O o = 0) { return sdf_sample_here(s, p, bias, sdf_offset(o)); } \
    vec4 sdf_method_SampleLevel(S s, SamplerState state, P p, float detail, O o = 0) { return sdf_sample_level(s, p, detail, sdf_offset(o)); } \
    vec4 sdf_method_SampleGrad(S s, SamplerState state, P p, D dx, D dy, O o = 0) { return sdf_sample_steps(s, p, dx, dy, 0.0, sdf_offset(o)); } \
    float sdf_method_SampleCmp(S s, SamplerState state, P p, float reference, O o = 0) { \
        return sdf_sample_here(COMPARING(S, reference), p, 0.0, sdf_offset(o)).x; \
    } \
    float sdf_method_SampleCmpLevelZero(S s, SamplerState state, P p, float reference, O o = 0) { \
        return sdf_sample_level(COMPARING(S, reference), p, 0.0, sdf_offset(o)).x; \
    } \
    float sdf_method_CalculateLevelOfDetailUnclamped(S s, SamplerState state, P p) { return sdf_detail_of(s, p, sdf_ddx(D(p)), sdf_ddy(D(p))); } \
    float sdf_method_CalculateLevelOfDetail(S s, SamplerState state, P p) { \
        return clamp(sdf_method_CalculateLevelOfDetailUnclamped(s, state, p), 0.0, float(s.levels - 1)); \
    }
METHODS(sampler1D, float, float, int) METHODS(sampler2D, vec2, vec2, ivec2) METHODS(sampler2DArray, vec3, vec2, ivec2)
METHODS(sampler3D, vec3, vec3, ivec3) METHODS(samplerCube, vec3, vec3, ivec3)

#define GATHER(name, component) \
    vec4 sdf_method_##name(sampler2D s, SamplerState state, vec2 p, ivec2 o = 0) { return sdf_gather(ANY(s), vec3(p, 0.0), o, component, FLAT); } \
    vec4 sdf_method_##name(sampler2DArray s, SamplerState state, vec3 p, ivec2 o = 0) { return sdf_gather(ANY(s), p, o, component, FLAT); } \
    vec4 sdf_method_##name(samplerCube s, SamplerState state, vec3 p) { return sdf_gather(ANY(s), sdf_on_face(p), ivec2(0), component, CUBE); }
GATHER(Gather, 0) GATHER(GatherRed, 0) GATHER(GatherGreen, 1) GATHER(GatherBlue, 2) GATHER(GatherAlpha, 3)
#define GATHER_COMPARISONS(name) \
    vec4 sdf_method_##name(sampler2D s, SamplerState state, vec2 p, float reference, ivec2 o = 0) { \
        return sdf_method_Gather(COMPARING(sampler2D, reference), state, p, o); \
    }
GATHER_COMPARISONS(GatherCmp) GATHER_COMPARISONS(GatherCmpRed)

// Load takes the level after the texel, in an L. texture[texel] is the method At.
#define LOADS(S, P, L, O, level, kind) \
    vec4 sdf_method_mips(S s, int mip, P at) { return sdf_fetch(ANY(s), sdf_offset(at), mip, kind); } \
    vec4 sdf_method_At(S s, P at) { return sdf_method_mips(s, 0, at); } \
    vec4 sdf_method_Load(S s, L at, O o = 0) { return sdf_fetch(ANY(s), sdf_offset(P(at)) + sdf_offset(o), at.level, kind); }
LOADS(sampler1D, int, ivec2, int, y, FLAT) LOADS(sampler2D, ivec2, ivec3, ivec2, z, FLAT)
LOADS(sampler2DArray, ivec3, ivec4, ivec2, w, FLAT) LOADS(sampler3D, ivec3, ivec4, ivec3, w, SOLID)

#define TWO_DIMENSIONS(S) \
    void sdf_method_GetDimensions(S s, out uint width, out uint height) { width = s.width; height = s.height; } \
    void sdf_method_GetDimensions(S s, uint level, out uint width, out uint height, out uint levels) { \
        ivec3 size = sdf_level_size(ANY(s), level, FLAT); \
        width = size.x; height = size.y; levels = s.levels; \
    }
#define THREE_DIMENSIONS(S, kind) \
    void sdf_method_GetDimensions(S s, out uint width, out uint height, out uint depth) { width = s.width; height = s.height; depth = s.depth; } \
    void sdf_method_GetDimensions(S s, uint level, out uint width, out uint height, out uint depth, out uint levels) { \
        ivec3 size = sdf_level_size(ANY(s), level, kind); \
        width = size.x; height = size.y; depth = size.z; levels = s.levels; \
    }
TWO_DIMENSIONS(sampler2D) TWO_DIMENSIONS(samplerCube) THREE_DIMENSIONS(sampler2DArray, FLAT) THREE_DIMENSIONS(sampler3D, SOLID)
void sdf_method_GetDimensions(sampler1D s, out uint width) { width = s.width; }
void sdf_method_GetDimensions(sampler1D s, uint level, out uint width, out uint levels) {
    width = sdf_level_size(ANY(s), level, FLAT).x;
    levels = s.levels;
}

// Direct3D 9's functions.
#define OLD_NAMES(old, S, P) \
    vec4 old(S s, P p) { return sdf_sample_here(s, p, 0.0); } \
    vec4 old(S s, P p, P dx, P dy) { return sdf_sample_steps(s, p, dx, dy, 0.0); } \
    vec4 old##bias(S s, vec4 p) { return sdf_sample_here(s, P(p), p.w); } \
    vec4 old##lod(S s, vec4 p) { return sdf_sample_level(s, P(p), p.w); } \
    vec4 old##proj(S s, vec4 p) { return old(s, P(p) / p.w); } \
    vec4 old##grad(S s, P p, P dx, P dy) { return old(s, p, dx, dy); }
OLD_NAMES(tex1D, sampler1D, float) OLD_NAMES(tex2D, sampler2D, vec2) OLD_NAMES(tex3D, sampler3D, vec3) OLD_NAMES(texCUBE, samplerCube, vec3)
