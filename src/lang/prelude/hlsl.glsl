// What HLSL has besides. Its y and v run down the picture.
vec4 sdf_pixel_position() { return vec4(sdf_pixel(0), sdf_resolution.y - sdf_pixel(1), 0.0, 1.0); }
vec4 sdf_texture_coordinate() { return vec4(sdf_pixel_position().xy / sdf_resolution, 0.0, 1.0); }
vec4 sdf_upright_coordinate() { return vec4(vec2(sdf_pixel(0), sdf_pixel(1)) / sdf_resolution, 0.0, 1.0); }
vec4 sdf_first_primitive() { return vec4(0.0); }

SAME(saturate)
each int sign(float x) { return int(x > 0.0) - int(x < 0.0); }
each int sign(uint x) { return int(x != 0u); }
each uint abs(uint x) { return x; }
each float frac(float x) { return sdf_fract(x); }
each float fmod(float x, float y) { return sdf_fmod(x, y); }
each float lerp(float a, float b, float t) { return sdf_lerp(a, b, t); }
each float atan2(float y, float x) { return sdf_atan2(y, x); }
each float rsqrt(float x) { return sdf_inverse_sqrt(x); }
each float rcp(float x) { return 1.0 / x; }
each float log10(float x) { return sdf_log2(x) * 0.301029996; }
each float ldexp(float x, float exponent) { return x * sdf_exp2(exponent); }
each float mad(float a, float b, float c) { return a * b + c; }
each int mad(int a, int b, int c) { return a * b + c; }
each uint mad(uint a, uint b, uint c) { return a * b + c; }
#define SELECT(T) each T select(bool first, T a, T b) { return first ? a : b; }
SELECT(float) SELECT(int) SELECT(uint) SELECT(bool)
each bool and(bool a, bool b) { return a && b; }
each bool or(bool a, bool b) { return a || b; }
each bool isfinite(float x) { return !isnan(x) && !isinf(x); }
each void sincos(float x, out float sine, out float cosine) { sine = sdf_sin(x); cosine = sdf_cos(x); }
each effects void clip(float x) { if (x < 0.0) discard; }

each float frexp(float x, out float exponent) { return sdf_split(x, exponent); }

#define WHOLE_DOTS(T, V) \
    T dot(T a, T b) { return a * b; } \
    T dot(V##2 a, V##2 b) { return a.x * b.x + a.y * b.y; } \
    T dot(V##3 a, V##3 b) { return dot(a.xy, b.xy) + a.z * b.z; } \
    T dot(V##4 a, V##4 b) { return dot(a.xyz, b.xyz) + a.w * b.w; }
WHOLE_DOTS(int, ivec) WHOLE_DOTS(uint, uvec)

vec4 dst(vec4 a, vec4 b) { return vec4(1.0, a.y * b.y, a.z, b.w); }
ivec4 D3DCOLORtoUBYTE4(vec4 color) { return ivec4(color.zyxw * 255.001953); }
vec4 lit(float lambert, float aligned, float shininess) { return vec4(1.0, max(lambert, 0.0), lambert < 0.0 || aligned < 0.0 ? 0.0 : pow(aligned, shininess), 1.0); }

each float ddx(float x) { return sdf_ddx(x); }
each float ddy(float x) { return -sdf_ddy(x); }
each float ddx_fine(float x) { return ddx(x); }
each float ddy_fine(float x) { return ddy(x); }
each float ddx_coarse(float x) { return sdf_of_upper_row(ddx(x)); }
each float ddy_coarse(float x) { return sdf_of_left_column(ddy(x)); }

each uint asuint(float x) { return sdf_float_bits(x); }
each uint asuint(int x) { return uint(x); }
each uint asuint(uint x) { return x; }
each int asint(float x) { return int(sdf_float_bits(x)); }
each int asint(int x) { return x; }
each int asint(uint x) { return int(x); }
each float asfloat(float x) { return x; }
each float asfloat(int bits) { return sdf_bits_float(uint(bits)); }
each float asfloat(uint bits) { return sdf_bits_float(bits); }
each uint f32tof16(float x) { return sdf_to_half(x); }
each float f16tof32(uint x) { return sdf_from_half(x & 0xffffu); }
each uint countbits(uint x) { return sdf_count_bits(x); }
each uint reversebits(uint x) { return sdf_reverse_bits(x); }
each uint firstbitlow(uint x) { return sdf_lowest_bit(x); }
each int firstbitlow(int x) { return sdf_lowest_bit(x); }
each uint firstbithigh(uint x) { return sdf_highest_bit(x); }
each int firstbithigh(int x) { return sdf_highest_bit(x); }

#if HAS_SAMPLING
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
vec4 sdf_method_GatherCmp(sampler2D s, SamplerState state, vec2 p, float reference, ivec2 o = 0) {
    return sdf_method_Gather(COMPARING(sampler2D, reference), state, p, o);
}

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
#endif
