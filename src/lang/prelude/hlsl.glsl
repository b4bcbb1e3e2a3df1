// What HLSL has besides. Its y and v run down the picture.
vec4 sdf_pixel_position() { return vec4(sdf_pixel(0), sdf_resolution.y - sdf_pixel(1), 0.0, 1.0); }
vec4 sdf_texture_coordinate() { return vec4(sdf_pixel_position().xy / sdf_resolution, 0.0, 1.0); }

SAME(saturate)
each int sign(float x) { return int(x > 0.0) - int(x < 0.0); }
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
each float select(bool first, float a, float b) { return first ? a : b; }
each bool isfinite(float x) { return !isnan(x) && !isinf(x); }
each void sincos(float x, out float sine, out float cosine) { sine = sdf_sin(x); cosine = sdf_cos(x); }
each void clip(float x) { if (x < 0.0) discard; }

each float frexp(float x, out float exponent) {
    uint bits = sdf_canonical_bits(x);
    exponent = x == 0.0 ? 0.0 : float(int(bits >> 23 & 255u) - 126);
    return x == 0.0 ? x : sdf_bits_float(bits & 0x807fffffu | 0x3f000000u);
}

vec4 lit(float lambert, float aligned, float shininess) { return vec4(1.0, max(lambert, 0.0), lambert < 0.0 || aligned < 0.0 ? 0.0 : pow(aligned, shininess), 1.0); }

each float ddx(float x) { return sdf_ddx(x); }
each float ddy(float x) { return -sdf_ddy(x); }
each float ddx_fine(float x) { return ddx(x); }
each float ddy_fine(float x) { return ddy(x); }
each float ddx_coarse(float x) { return ddx(x); }
each float ddy_coarse(float x) { return ddy(x); }

each uint asuint(float x) { return sdf_canonical_bits(x); }
each uint asuint(int x) { return uint(x); }
each uint asuint(uint x) { return x; }
each int asint(float x) { return int(sdf_canonical_bits(x)); }
each int asint(int x) { return x; }
each int asint(uint x) { return int(x); }
each float asfloat(float x) { return x; }
each float asfloat(int bits) { return sdf_flushed_float(uint(bits)); }
each float asfloat(uint bits) { return sdf_flushed_float(bits); }
each uint f32tof16(float x) { return sdf_to_half(x); }
each float f16tof32(uint x) { return sdf_from_half(x & 0xffffu); }
each uint countbits(uint x) { return sdf_count_bits(x); }
each uint reversebits(uint x) { return sdf_reverse_bits(x); }
each int firstbitlow(uint x) { return sdf_lowest_bit(x); }
each int firstbithigh(uint x) { return sdf_highest_bit(x); }

// The channel says how its texture is filtered and wrapped, so a sampler's state is ignored.
struct SamplerState { int ignored; };
typedef SamplerState texture, texture2D;
typedef sampler2D Texture2D;
typedef sampler3D Texture3D;
typedef samplerCube TextureCube, samplerCUBE;

#define METHODS(S, P, old) \
    vec4 sdf_method_Sample(S s, SamplerState state, P p) { return sdf_sample_here(s, p, 0.0); } \
    vec4 sdf_method_SampleBias(S s, SamplerState state, P p, float bias) { return sdf_sample_here(s, p, bias); } \
    vec4 sdf_method_SampleLevel(S s, SamplerState state, P p, float detail) { return sdf_sample_level(s, p, detail); } \
    vec4 sdf_method_SampleGrad(S s, SamplerState state, P p, P dx, P dy) { return sdf_sample_steps(s, p, dx, dy, 0.0); } \
    vec4 old(S s, P p) { return sdf_sample_here(s, p, 0.0); } \
    vec4 old##bias(S s, vec4 p) { return sdf_sample_here(s, P(p), p.w); } \
    vec4 old##lod(S s, vec4 p) { return sdf_sample_level(s, P(p), p.w); } \
    vec4 old##grad(S s, P p, P dx, P dy) { return sdf_sample_steps(s, p, dx, dy, 0.0); }
METHODS(sampler2D, vec2, tex2D) METHODS(sampler3D, vec3, tex3D) METHODS(samplerCube, vec3, texCUBE)

vec4 sdf_method_Sample(sampler2D s, SamplerState state, vec2 p, ivec2 offset) { return sdf_sample_here(s, p, 0.0, ivec3(offset, 0)); }
vec4 sdf_method_Load(sampler2D s, ivec3 at) { return sdf_fetch(ANY(s), ivec3(at.xy, 0), at.z, FLAT); }
void sdf_method_GetDimensions(sampler2D s, out uint width, out uint height) { width = s.width; height = s.height; }
