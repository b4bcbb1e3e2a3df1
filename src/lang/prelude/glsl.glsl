// What GLSL has besides, with the names of its older and newer versions that shaders use.
uniform vec3 iResolution, iChannelResolution[4];
uniform float iTime, iGlobalTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
uniform int iFrame;
uniform vec4 iMouse, iDate;

const vec4 gl_FragCoord = vec4(sdf_pixel(0), sdf_pixel(1), 0.5, 1.0);
const bool gl_FrontFacing = true, gl_HelperInvocation = false;
const int gl_PrimitiveID = 0, gl_SampleID = 0, gl_Layer = 0;
const vec2 gl_PointCoord = vec2(0.0);
vec4 gl_FragColor, gl_FragData[4];
float gl_FragDepth;

// The least that ES 3.00 allows.
const int gl_MaxVertexAttribs = 16, gl_MaxVertexUniformVectors = 256, gl_MaxVertexOutputVectors = 16,
          gl_MaxFragmentInputVectors = 15, gl_MaxVaryingVectors = 15, gl_MaxVertexTextureImageUnits = 16,
          gl_MaxCombinedTextureImageUnits = 32, gl_MaxTextureImageUnits = 16, gl_MaxFragmentUniformVectors = 224,
          gl_MaxDrawBuffers = 4, gl_MinProgramTexelOffset = -8, gl_MaxProgramTexelOffset = 7;
struct gl_DepthRangeParameters { float near, far, diff; };
const gl_DepthRangeParameters gl_DepthRange = {0.0, 1.0, 1.0};

// Shadertoy paints a pixel red, green, blue or yellow where an assertion fails. The later wins.
effects void st_assert(bool holds, int color = 0) { if (!holds) sdf_failed_asserts |= 1 << min(uint(color), 3u); }
vec4 sdf_show_failed_asserts(vec4 color) {
    if (sdf_failed_asserts == 0) return color;
    int last = sdf_highest_bit(sdf_failed_asserts);
    return vec4(last == 0 || last == 3, last == 1 || last == 3, last == 2, 1.0);
}

vec4 sdf_fragment_coordinate(bool from_top, bool is_whole) {
    vec2 at = vec2(gl_FragCoord.x, from_top ? sdf_resolution.y - gl_FragCoord.y : gl_FragCoord.y);
    return vec4(is_whole ? at - 0.5 : at, gl_FragCoord.zw);
}
vec4 sdf_texture_coordinate() { return vec4(gl_FragCoord.xy / sdf_resolution, 0.0, 1.0); }
vec4 sdf_surface_position() { return vec4((gl_FragCoord.xy - 0.5 * sdf_resolution) / sdf_resolution.y, 0.0, 1.0); }

SAME(sign) SAME(fract)
each float atan(float y, float x) { return sdf_atan2(y, x); }
each float inversesqrt(float x) { return sdf_inverse_sqrt(x); }
each float roundEven(float x) { return sdf_round(x); }
// Shaders repeat space along some axes with mod(p, vec3(0, 0, 1)), which drivers let through.
each float mod(float x, float y) { return y == 0.0 ? x : sdf_mod(x, y); }
each float mix(float a, float b, float t) { return sdf_folded_product(a, 1.0 - t) + sdf_folded_product(b, t); }
each float fma(float a, float b, float c) { return a * b + c; }
each float frexp(float x, out int exponent) { return sdf_split(x, exponent); }
// From the least float to the greatest is more than one power of two can span, so it takes four.
float sdf_two_to(int exponent) { return sdf_bits_float(uint(exponent + 127) << 23); }
each float ldexp(float x, int exponent) {
    int whole = clamp(exponent, -280, 280), part = whole >> 2;
    return x * sdf_two_to(part) * sdf_two_to(part) * sdf_two_to(part) * sdf_two_to(whole - 3 * part);
}
each bool not(bool b) { return !b; }

#define FOR_TYPE(T) \
    each T mix(T a, T b, bool second) { return second ? b : a; } \
    each bool equal(T a, T b) { return a == b; } \
    each bool notEqual(T a, T b) { return a != b; }
#define FOR_NUMBER(T) \
    FOR_TYPE(T) \
    each bool lessThan(T a, T b) { return a < b; } \
    each bool lessThanEqual(T a, T b) { return a <= b; } \
    each bool greaterThan(T a, T b) { return a > b; } \
    each bool greaterThanEqual(T a, T b) { return a >= b; }
FOR_NUMBER(float) FOR_NUMBER(int) FOR_NUMBER(uint) FOR_TYPE(bool)

mat2 inverse(mat2 m) { return sdf_inverse2(m); }
mat3 inverse(mat3 m) { return sdf_inverse3(m); }
mat4 inverse(mat4 m) { return sdf_inverse4(m); }

each float dFdx(float x) { return sdf_ddx(x); }
each float dFdy(float x) { return sdf_ddy(x); }
each float dFdxFine(float x) { return sdf_ddx(x); }
each float dFdyFine(float x) { return sdf_ddy(x); }
each float dFdxCoarse(float x) { return sdf_of_lower_row(sdf_ddx(x)); }
each float dFdyCoarse(float x) { return sdf_of_left_column(sdf_ddy(x)); }
each float fwidthFine(float x) { return fwidth(x); }
each float fwidthCoarse(float x) { return abs(dFdxCoarse(x)) + abs(dFdyCoarse(x)); }

each int floatBitsToInt(float x) { return int(sdf_float_bits(x)); }
each uint floatBitsToUint(float x) { return sdf_float_bits(x); }
each float intBitsToFloat(int bits) { return sdf_bits_float(uint(bits)); }
each float uintBitsToFloat(uint bits) { return sdf_bits_float(bits); }
each int bitCount(uint x) { return int(sdf_count_bits(x)); }
each int findLSB(uint x) { return sdf_lowest_bit(x); }
each int findMSB(uint x) { return sdf_highest_bit(x); }
each int findMSB(int x) { return sdf_highest_bit(x); }
each uint bitfieldReverse(uint x) { return sdf_reverse_bits(x); }
each int bitfieldReverse(int x) { return int(sdf_reverse_bits(uint(x))); }
each uint bitfieldExtract(uint x, int first, int count) { return count == 0 ? 0u : x << (32 - first - count) >> (32 - count); }
each int bitfieldExtract(int x, int first, int count) { return count == 0 ? 0 : x << (32 - first - count) >> (32 - count); }
each uint bitfieldInsert(uint x, uint bits, int first, int count) {
    uint mask = count == 0 ? 0u : 0xffffffffu >> (32 - count) << first;
    return x & ~mask | bits << first & mask;
}
each int bitfieldInsert(int x, int bits, int first, int count) { return int(bitfieldInsert(uint(x), uint(bits), first, count)); }

each uint uaddCarry(uint a, uint b, out uint carry) { carry = uint(a + b < a); return a + b; }
each uint usubBorrow(uint a, uint b, out uint borrow) { borrow = uint(a < b); return a - b; }

// Long multiplication, in digits of 16 bits. Taken as unsigned, a negative factor is 2^32 too large.
uint sdf_high_product(uint a, uint b) {
    uint first = (a >> 16) * (b & 0xffffu) + ((a & 0xffffu) * (b & 0xffffu) >> 16);
    uint second = (a & 0xffffu) * (b >> 16) + (first & 0xffffu);
    return (a >> 16) * (b >> 16) + (first >> 16) + (second >> 16);
}
each void umulExtended(uint a, uint b, out uint high, out uint low) { high = sdf_high_product(a, b); low = a * b; }
each void imulExtended(int a, int b, out int high, out int low) {
    high = int(sdf_high_product(uint(a), uint(b))) - (a < 0 ? b : 0) - (b < 0 ? a : 0);
    low = a * b;
}

uint sdf_pack16(ivec2 v) { return uint(v.x & 0xffff | v.y << 16); }
uint sdf_pack8(ivec4 v) { return uint(v.x & 255 | (v.y & 255) << 8 | (v.z & 255) << 16 | v.w << 24); }
uint packSnorm2x16(vec2 v) { return sdf_pack16(ivec2(round(clamp(v, -1.0, 1.0) * 32767.0))); }
uint packUnorm2x16(vec2 v) { return sdf_pack16(ivec2(round(clamp(v, 0.0, 1.0) * 65535.0))); }
uint packHalf2x16(vec2 v) { return sdf_pack16(ivec2(sdf_to_half(v))); }
uint packSnorm4x8(vec4 v) { return sdf_pack8(ivec4(round(clamp(v, -1.0, 1.0) * 127.0))); }
uint packUnorm4x8(vec4 v) { return sdf_pack8(ivec4(round(clamp(v, 0.0, 1.0) * 255.0))); }
vec2 unpackSnorm2x16(uint p) { return max(vec2(ivec2(p << 16, p) >> 16) / 32767.0, -1.0); }
vec2 unpackUnorm2x16(uint p) { return vec2(p & 0xffffu, p >> 16) / 65535.0; }
vec2 unpackHalf2x16(uint p) { return sdf_from_half(uvec2(p & 0xffffu, p >> 16)); }
vec4 unpackSnorm4x8(uint p) { return max(vec4(ivec4(p << 24, p << 16, p << 8, p) >> 24) / 127.0, -1.0); }
vec4 unpackUnorm4x8(uint p) { return vec4(uvec4(p, p >> 8, p >> 16, p >> 24) & 255u) / 255.0; }

// Bonzomatic's images carry numbers from one frame to the next. Each picture here is a first frame:
// they read as zero, and what is stored has no reader.
struct uimage2D { int ignored; };
uvec4 imageLoad(uimage2D image, ivec2 at) { return uvec4(0); }
void imageStore(uimage2D image, ivec2 at, uvec4 texel) {}
ivec2 imageSize(uimage2D image) { return ivec2(sdf_resolution); }
#define ATOMIC(name) uint imageAtomic##name(uimage2D image, ivec2 at, uint number) { return 0u; }
ATOMIC(Add) ATOMIC(Min) ATOMIC(Max) ATOMIC(And) ATOMIC(Or) ATOMIC(Xor) ATOMIC(Exchange)
