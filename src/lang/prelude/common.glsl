// What both languages are given, ahead of include/sdf/math. A function marked `each` also goes over
// vectors. One with no body is an IR operation.
#define SDF_INLINE
#define SDF_UNROLL

float sdf_abs(float x);
float sdf_sqrt(float x);
float sdf_floor(float x);
float sdf_min(float a, float b);
float sdf_max(float a, float b);
float sdf_lesser(float a, float b);
float sdf_greater(float a, float b);
float sdf_select(bool first, float a, float b);
float sdf_known(float x, float range, float reach);
int sdf_to_int(float x);
uint sdf_to_uint(float x);
uint sdf_float_bits(float x);
float sdf_bits_float(uint bits);
int sdf_int_min(int a, int b);
int sdf_int_max(int a, int b);
each float sdf_ddx(float x);
each float sdf_ddy(float x);
uint sdf_word(int texel, int component);
int sdf_truncate(float x);
float sdf_pixel(int axis);
float sdf_folded_product(float a, float b);
float sdf_folded_power(float x, float y, float otherwise);

const float SDF_PI = 3.14159265, SDF_TAU = 6.28318531;
uniform vec2 sdf_resolution;

// There are no doubles, but one operation on floats made double rounds to the same float.
float double(float x) { return x; }

int sdf_failed_asserts;

// The first six words are uniforms; see samplers.c and textures.glsl.
#define SAMPLER(name) struct name { int base, width, height, depth, footprints, levels, filter, wrap; bool compares; float reference; };
SAMPLER(sampler) SAMPLER(sampler1D) SAMPLER(sampler2D) SAMPLER(sampler3D) SAMPLER(samplerCube) SAMPLER(sampler2DArray)

vec4 sdf_vertex_color() { return vec4(1.0); }
vec4 sdf_vertex_normal() { return vec4(0.0, 0.0, 1.0, 0.0); }
float sdf_small_sin(float x) { return sdf_sin_of(sdf_small_angle(x)); }
float sdf_small_cos(float x) { return sdf_cos_of(sdf_small_angle(x)); }
float sdf_fmod(float x, float y) { return x - y * sdf_trunc(x / y); }

// A NaN's sign and payload differ between processors.
uint sdf_canonical_bits(float x) { return x == x ? sdf_float_bits(x) : 0x7fc00000u; }

// The mantissa is from 0.5 up to 1. Zero, infinity and NaN stay as they are, with the exponent 0.
float sdf_split(float x, out int exponent) {
    uint bits = sdf_canonical_bits(x);
    bool is_special = x == 0.0 || isnan(x) || isinf(x);
    exponent = is_special ? 0 : int(bits >> 23 & 255u) - 126;
    return is_special ? x : sdf_bits_float(bits & 0x807fffffu | 0x3f000000u);
}

// A coarse derivative is one row's, or one column's, for the whole quad. If the other has zero, their
// difference hands it to both.
bool sdf_is_second(int axis) { return (int(sdf_pixel(axis)) & 1) == 1; }
float sdf_of_lower_row(float x) { return sdf_ddy(sdf_is_second(1) ? 0.0 : -x); }
float sdf_of_upper_row(float x) { return sdf_ddy(sdf_is_second(1) ? x : 0.0); }
float sdf_of_left_column(float x) { return sdf_ddx(sdf_is_second(0) ? 0.0 : -x); }

#define SAME(name) each float name(float x) { return sdf_##name(x); }
SAME(radians) SAME(degrees) SAME(sin) SAME(cos) SAME(tan) SAME(asin) SAME(acos) SAME(atan)
SAME(sinh) SAME(cosh) SAME(tanh) SAME(asinh) SAME(acosh) SAME(atanh)
SAME(exp) SAME(log) SAME(exp2) SAME(log2) SAME(sqrt) SAME(abs) SAME(floor) SAME(ceil) SAME(trunc) SAME(round)

each float pow(float x, float y) { return sdf_folded_power(x, y, sdf_pow(x, y)); }
each float step(float edge, float x) { return sdf_step(edge, x); }
each float smoothstep(float from, float to, float x) { return sdf_smoothstep(from, to, x); }
each float min(float a, float b) { return sdf_min(a, b); }
each float max(float a, float b) { return sdf_max(a, b); }
each float clamp(float x, float low, float high) { return sdf_clamp(x, low, high); }
each float modf(float x, out float whole) { whole = sdf_trunc(x); return x - whole; }
each float fwidth(float x) { return sdf_abs(sdf_ddx(x)) + sdf_abs(sdf_ddy(x)); }
each bool isnan(float x) { return x != x; }
each bool isinf(float x) { return sdf_abs(x) == sdf_bits_float(0x7f800000u); }

each int abs(int x) { return sdf_int_max(x, -x); }
each int sign(int x) { return sdf_int_min(sdf_int_max(x, -1), 1); }
each int min(int a, int b) { return sdf_int_min(a, b); }
each int max(int a, int b) { return sdf_int_max(a, b); }
each int clamp(int x, int low, int high) { return min(max(x, low), high); }
each uint min(uint a, uint b) { return a < b ? a : b; }
each uint max(uint a, uint b) { return a > b ? a : b; }
each uint clamp(uint x, uint low, uint high) { return min(max(x, low), high); }

uint sdf_count_bits(uint x) {
    x -= (x >> 1) & 0x55555555u;
    x = (x & 0x33333333u) + ((x >> 2) & 0x33333333u);
    return (((x + (x >> 4)) & 0x0f0f0f0fu) * 0x01010101u) >> 24;
}

uint sdf_reverse_bits(uint x) {
    x = (x >> 1 & 0x55555555u) | (x & 0x55555555u) << 1;
    x = (x >> 2 & 0x33333333u) | (x & 0x33333333u) << 2;
    x = (x >> 4 & 0x0f0f0f0fu) | (x & 0x0f0f0f0fu) << 4;
    x = (x >> 8 & 0x00ff00ffu) | (x & 0x00ff00ffu) << 8;
    return x >> 16 | x << 16;
}

int sdf_lowest_bit(uint x) { return x == 0u ? -1 : int(sdf_count_bits((x & -x) - 1u)); }
int sdf_highest_bit(uint x) { return x == 0u ? -1 : 31 - sdf_lowest_bit(sdf_reverse_bits(x)); }
int sdf_highest_bit(int x) { return sdf_highest_bit(uint(x < 0 ? ~x : x)); } // that differs from the sign

// Rounds to even. Adding 0.5 leaves a subnormal half in the low bits.
each uint sdf_to_half(float x) {
    uint bits = sdf_canonical_bits(x), size = bits & 0x7fffffffu;
    uint normal = (size - 0x38000000u + 0xfffu + (size >> 13 & 1u)) >> 13;
    uint small = sdf_float_bits(sdf_abs(x) + 0.5) - 0x3f000000u;
    return (bits >> 16 & 0x8000u) | (size > 0x7f800000u ? 0x7e00u : size < 0x38800000u ? small : min(normal, 0x7c00u));
}

each float sdf_from_half(uint half) {
    uint size = half & 0x7fffu;
    uint small = sdf_float_bits(float(size) / 16777216.0);
    return sdf_bits_float((half & 0x8000u) << 16 | (size < 0x400u ? small : (size << 13) + (size < 0x7c00u ? 0x38000000u : 0x70000000u)));
}

float dot(float a, float b) { return a * b; }
float length(float x) { return sdf_abs(x); }
float distance(float a, float b) { return sdf_abs(a - b); }
float normalize(float x) { return sdf_sign(x); }
vec3 cross(vec3 a, vec3 b) { return sdf_cross3(a, b); }
bool any(bool b) { return b; }
bool all(bool b) { return b; }
bool any(bvec2 b) { return b.x || b.y; }
bool all(bvec2 b) { return b.x && b.y; }
bool any(bvec3 b) { return any(b.xy) || b.z; }
bool all(bvec3 b) { return all(b.xy) && b.z; }
bool any(bvec4 b) { return any(b.xyz) || b.w; }
bool all(bvec4 b) { return all(b.xyz) && b.w; }

#define GEOMETRY(n) \
    float dot(vec##n a, vec##n b) { return sdf_dot##n(a, b); } \
    float length(vec##n v) { return sdf_length##n(v); } \
    float distance(vec##n a, vec##n b) { return sdf_distance##n(a, b); } \
    vec##n normalize(vec##n v) { return sdf_normalize##n(v); } \
    float determinant(mat##n m) { return sdf_determinant##n(m); }
GEOMETRY(2) GEOMETRY(3) GEOMETRY(4)

vec3 reflect(vec3 incident, vec3 normal) { return sdf_reflect3(incident, normal); }
vec3 refract(vec3 incident, vec3 normal, float ratio) { return sdf_refract3(incident, normal, ratio); }
vec3 faceforward(vec3 normal, vec3 incident, vec3 reference) { return sdf_faceforward3(normal, incident, reference); }

// The sizes that C has no use for.
#define OPTICS(T) \
    T reflect(T incident, T normal) { return incident - normal * (2.0 * dot(normal, incident)); } \
    T faceforward(T normal, T incident, T reference) { return dot(reference, incident) < 0.0 ? normal : -normal; } \
    T refract(T incident, T normal, float ratio) { \
        float cosine = dot(normal, incident), k = 1.0 - ratio * ratio * (1.0 - cosine * cosine); \
        return k < 0.0 ? T(0.0) : incident * ratio - normal * (ratio * cosine + sqrt(k)); \
    }
OPTICS(float) OPTICS(vec2) OPTICS(vec4)
