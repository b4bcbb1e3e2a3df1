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
