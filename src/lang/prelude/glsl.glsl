// What GLSL has besides, with the names of its older and newer versions that shaders use.
uniform vec3 iResolution, iChannelResolution[4];
uniform float iTime, iGlobalTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
uniform int iFrame;
uniform vec4 iMouse, iDate;

const vec4 gl_FragCoord = vec4(sdf_pixel(0), sdf_pixel(1), 0.5, 1.0);
const bool gl_FrontFacing = true;
const vec2 gl_PointCoord = vec2(0.0);
vec4 gl_FragColor, gl_FragData[1];
float gl_FragDepth;

vec4 sdf_texture_coordinate() { return vec4(gl_FragCoord.xy / sdf_resolution, 0.0, 1.0); }
vec4 sdf_surface_position() { return vec4((gl_FragCoord.xy - 0.5 * sdf_resolution) / sdf_resolution.y, 0.0, 1.0); }

SAME(sign) SAME(fract)
each float atan(float y, float x) { return sdf_atan2(y, x); }
each float inversesqrt(float x) { return sdf_inverse_sqrt(x); }
each float roundEven(float x) { return sdf_round(x); }
// Shaders repeat space along some axes with mod(p, vec3(0, 0, 1)), which drivers let through.
each float mod(float x, float y) { return y == 0.0 ? x : sdf_mod(x, y); }
each float mix(float a, float b, float t) { return sdf_mix(a, b, t); }
each float fma(float a, float b, float c) { return a * b + c; }
each float ldexp(float x, int exponent) { return x * sdf_exp2(float(exponent)); }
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

each int floatBitsToInt(float x) { return int(sdf_canonical_bits(x)); }
each uint floatBitsToUint(float x) { return sdf_canonical_bits(x); }
each float intBitsToFloat(int bits) { return sdf_flushed_float(uint(bits)); }
each float uintBitsToFloat(uint bits) { return sdf_flushed_float(bits); }
each int bitCount(uint x) { return int(sdf_count_bits(x)); }
each int findLSB(uint x) { return sdf_lowest_bit(x); }
each int findMSB(uint x) { return sdf_highest_bit(x); }
each int findMSB(int x) { return sdf_highest_bit(uint(x < 0 ? ~x : x)); }
each uint bitfieldReverse(uint x) { return sdf_reverse_bits(x); }
each uint bitfieldExtract(uint x, int first, int count) { return count == 0 ? 0u : x << (32 - first - count) >> (32 - count); }
each int bitfieldExtract(int x, int first, int count) { return count == 0 ? 0 : x << (32 - first - count) >> (32 - count); }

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

#define TEXTURE(S, P) \
    vec4 texture(S s, P p, float bias = 0.0) { return sdf_sample_here(s, p, bias); } \
    vec4 textureLod(S s, P p, float detail) { return sdf_sample_level(s, p, detail); } \
    vec4 textureGrad(S s, P p, P dx, P dy) { return sdf_sample_steps(s, p, dx, dy, 0.0); }
TEXTURE(sampler2D, vec2) TEXTURE(samplerCube, vec3) TEXTURE(sampler3D, vec3) TEXTURE(sampler1D, float) TEXTURE(sampler2DArray, vec3)

// Each function again with an offset, and with `name` Proj for a point that is still to be divided.
#define VARIANTS(name, S, Q, P, O, point, offset) \
    vec4 name##Offset(S s, Q p, O o, float bias = 0.0) { return sdf_sample_here(s, point, bias, offset); } \
    vec4 name##LodOffset(S s, Q p, float detail, O o) { return sdf_sample_level(s, point, detail, offset); } \
    vec4 name##GradOffset(S s, Q p, P dx, P dy, O o) { return sdf_sample_steps(s, point, dx, dy, 0.0, offset); }
#define PROJECTED(S, Q, P, O, point, offset) \
    VARIANTS(textureProj, S, Q, P, O, point, offset) \
    vec4 textureProj(S s, Q p, float bias = 0.0) { return texture(s, point, bias); } \
    vec4 textureProjLod(S s, Q p, float detail) { return textureLod(s, point, detail); } \
    vec4 textureProjGrad(S s, Q p, P dx, P dy) { return textureGrad(s, point, dx, dy); }
VARIANTS(texture, sampler2D, vec2, vec2, ivec2, p, ivec3(o, 0))
VARIANTS(texture, sampler3D, vec3, vec3, ivec3, p, o)
PROJECTED(sampler2D, vec3, vec2, ivec2, p.xy / p.z, ivec3(o, 0))
PROJECTED(sampler2D, vec4, vec2, ivec2, p.xy / p.w, ivec3(o, 0))
PROJECTED(sampler3D, vec4, vec3, ivec3, p.xyz / p.w, o)

vec4 texelFetch(sampler2D s, ivec2 at, int level) { return sdf_fetch(ANY(s), ivec3(at, 0), level, FLAT); }
vec4 texelFetch(sampler1D s, int at, int level) { return sdf_fetch(ANY(s), ivec3(at, 0, 0), level, FLAT); }
vec4 texelFetch(sampler3D s, ivec3 at, int level) { return sdf_fetch(ANY(s), at, level, SOLID); }
vec4 texelFetch(sampler2DArray s, ivec3 at, int level) { return sdf_fetch(ANY(s), at, level, FLAT); }
vec4 texelFetchOffset(sampler2D s, ivec2 at, int level, ivec2 offset) { return texelFetch(s, at + offset, level); }
vec4 texelFetchOffset(sampler3D s, ivec3 at, int level, ivec3 offset) { return texelFetch(s, at + offset, level); }
ivec2 textureSize(sampler2D s, int level) { return sdf_level_size(ANY(s), level, FLAT).xy; }
ivec2 textureSize(samplerCube s, int level) { return sdf_level_size(ANY(s), level, CUBE).xy; }
ivec3 textureSize(sampler3D s, int level) { return sdf_level_size(ANY(s), level, SOLID); }
ivec3 textureSize(sampler2DArray s, int level) { return sdf_level_size(ANY(s), level, FLAT); }
int textureSize(sampler1D s, int level) { return sdf_level_size(ANY(s), level, FLAT).x; }

vec4 texture1D(sampler1D s, float p, float bias = 0.0) { return texture(s, p, bias); }
vec4 texture2D(sampler2D s, vec2 p, float bias = 0.0) { return texture(s, p, bias); }
vec4 textureCube(samplerCube s, vec3 p, float bias = 0.0) { return texture(s, p, bias); }
vec4 texture2DLod(sampler2D s, vec2 p, float detail) { return textureLod(s, p, detail); }
vec4 texture2DLodEXT(sampler2D s, vec2 p, float detail) { return textureLod(s, p, detail); }

// Bonzomatic's images carry numbers from one frame to the next. Each picture here is a first frame:
// they read as zero, and what is stored has no reader.
struct uimage2D { int ignored; };
uvec4 imageLoad(uimage2D image, ivec2 at) { return uvec4(0); }
void imageStore(uimage2D image, ivec2 at, uvec4 texel) {}
ivec2 imageSize(uimage2D image) { return ivec2(sdf_resolution); }
#define ATOMIC(name) uint imageAtomic##name(uimage2D image, ivec2 at, uint number) { return 0u; }
ATOMIC(Add) ATOMIC(Min) ATOMIC(Max) ATOMIC(And) ATOMIC(Or) ATOMIC(Xor) ATOMIC(Exchange)
