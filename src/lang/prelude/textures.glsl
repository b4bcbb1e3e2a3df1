// Sampling, as OpenGL ES 3.0 describes it. At `base` lies a list of where each level starts. A texel
// is four floats. A cube's faces are six layers, each with a border from its neighbours.
// An 8-bit texture may also have its first level as footprints; see shader/footprints.h.
SAMPLER(sampler2DRect) SAMPLER(sampler2DShadow) SAMPLER(samplerCubeShadow) SAMPLER(sampler2DArrayShadow) SAMPLER(samplerState)
#define ANY(s) (sampler)s
#define NEAREST 0
#define LINEAR 1
#define MIPMAP 2
#define REPEAT 0
#define CLAMP 1
#define MIRROR 2
#define FLAT 0
#define SOLID 1
#define CUBE 2

// A shadow sampler filters not its texels, but whether the reference is at most their red.
sampler sdf_comparing(sampler s, float reference) {
    s.compares = true;
    s.reference = reference;
    return s;
}
#define COMPARING(S, reference) (S)sdf_comparing(ANY(s), reference)

ivec3 sdf_offset(int o) { return ivec3(o, 0, 0); }
ivec3 sdf_offset(ivec2 o) { return ivec3(o, 0); }
ivec3 sdf_offset(ivec3 o) { return o; }

vec4 sdf_levels_of(vec4 texel) { return round(texel * 255.0); }

ivec3 sdf_level_size(sampler s, int level, int kind) {
    return ivec3(max(s.width >> level, 1), max(s.height >> level, 1), kind == SOLID ? max(s.depth >> level, 1) : s.depth);
}

float sdf_texel(int word, int component) { return sdf_bits_float(sdf_word(word, component)); }
int sdf_level_start(sampler s, int level) { return int(sdf_word(s.base + level, 0)); }

vec4 sdf_texel_at(sampler s, int start, ivec3 size, int x, int y, int z) {
    int word = start + 4 * ((z * size.y + y) * size.x + x);
    if (s.compares) return vec4(float(s.reference <= sdf_texel(word, 0)));
    return vec4(sdf_texel(word, 0), sdf_texel(word, 1), sdf_texel(word, 2), sdf_texel(word, 3));
}

// Outside the texture it is zero, as in WebGL and Direct3D. Taken as unsigned, a negative index is large.
vec4 sdf_fetch(sampler s, ivec3 at, int level, int kind) {
    ivec3 size = sdf_level_size(s, level, kind);
    bool is_inside = uint(level) < uint(s.levels) && uint(at.x) < uint(size.x) && uint(at.y) < uint(size.y) && uint(at.z) < uint(size.z);
    return is_inside ? sdf_texel_at(s, sdf_level_start(s, level), size, at.x, at.y, at.z) : vec4(0.0);
}

// The two texels that a coordinate lies between, and the second one's share. `before` is the first
// one's number before it wraps, from -1 on.
struct sdf_span { int first, second, before; float share; };

sdf_span sdf_locate(float u, int offset, int size, int filter, int wrap) {
    if (offset != 0) u += float(offset) / float(size);
    if (wrap == REPEAT) u = sdf_fract(u);
    if (wrap == MIRROR) u = 1.0 - abs(2.0 * sdf_fract(0.5 * u) - 1.0);
    float at = sdf_saturate(u) * float(size) - (filter == NEAREST ? 0.0 : 0.5);
    int first = sdf_truncate(floor(at)), second = first + 1;
    if (filter == NEAREST) return sdf_span(min(first, size - 1), 0, 0, 0.0);
    if (wrap == REPEAT) return sdf_span(first < 0 ? size - 1 : first, second < size ? second : 0, first, sdf_fract(at));
    return sdf_span(max(first, 0), min(second, size - 1), first, sdf_fract(at));
}

sdf_span sdf_locate_in_face(float u, int size, int filter) {
    float at = sdf_saturate(u) * float(size) + 0.5;
    if (filter == NEAREST) return sdf_span(min(sdf_truncate(at - 0.5), size - 1) + 1, 0, 0, 0.0);
    int first = sdf_truncate(at);
    return sdf_span(first, first + 1, first - 1, sdf_fract(at));
}

// Byte i of a word, over 255. For every byte, the two products give the bits that the division would.
float sdf_byte(uint word, int i) {
    if (i == 3) return float(int(word >> 24)) * 3.0 * (1.0 / 765.0);
    return float(int(word & 255u << 8 * i)) * (3.0 / float(1 << 8 * i)) * (1.0 / 765.0);
}

float sdf_filter_bytes(uint word, float across, float along) {
    return sdf_lerp(sdf_lerp(sdf_byte(word, 0), sdf_byte(word, 1), across), sdf_lerp(sdf_byte(word, 2), sdf_byte(word, 3), across), along);
}

vec4 sdf_filter_footprint(sampler s, sdf_span x, sdf_span y, int z) {
    int row = 4 * (s.width + 1), layer = s.footprints + z * (row * (s.height + 1));
    int word = (layer + row + 4) + y.before * row + 4 * x.before;
    return vec4(sdf_filter_bytes(sdf_word(word, 0), x.share, y.share), sdf_filter_bytes(sdf_word(word, 1), x.share, y.share),
                sdf_filter_bytes(sdf_word(word, 2), x.share, y.share), sdf_filter_bytes(sdf_word(word, 3), x.share, y.share));
}

vec4 sdf_filter_layer(sampler s, int start, ivec3 size, sdf_span x, sdf_span y, int z, bool by_footprints) {
    if (by_footprints) return sdf_filter_footprint(s, x, y, z);
    vec4 corner = sdf_texel_at(s, start, size, x.first, y.first, z);
    if (s.filter == NEAREST) return corner;
    vec4 low = sdf_lerp4(corner, sdf_texel_at(s, start, size, x.second, y.first, z), x.share);
    vec4 high = sdf_lerp4(sdf_texel_at(s, start, size, x.first, y.second, z), sdf_texel_at(s, start, size, x.second, y.second, z), x.share);
    return sdf_lerp4(low, high, y.share);
}

int sdf_layer(float z, int layers) { return z == 0.0 ? 0 : clamp(int(z + 0.5), 0, layers - 1); }

// One component of each of the four texels that a linear filter would mix: the second row's, and then the first's backwards.
vec4 sdf_gather(sampler s, vec3 p, ivec2 offset, int component, int kind) {
    ivec3 size = sdf_level_size(s, 0, kind);
    sdf_span x = kind == CUBE ? sdf_locate_in_face(p.x, size.x, LINEAR) : sdf_locate(p.x, offset.x, size.x, LINEAR, s.wrap);
    sdf_span y = kind == CUBE ? sdf_locate_in_face(p.y, size.y, LINEAR) : sdf_locate(p.y, offset.y, size.y, LINEAR, s.wrap);
    int start = sdf_level_start(s, 0), z = sdf_layer(p.z, size.z);
    if (kind == CUBE) size += 2;
    return vec4(sdf_texel_at(s, start, size, x.first, y.second, z)[component], sdf_texel_at(s, start, size, x.second, y.second, z)[component],
                sdf_texel_at(s, start, size, x.second, y.first, z)[component], sdf_texel_at(s, start, size, x.first, y.first, z)[component]);
}

// Unless the texture is solid, p.z is a layer's number.
vec4 sdf_filter_level(sampler s, vec3 p, ivec3 offset, int level, int kind, bool by_footprints = false) {
    ivec3 size = sdf_level_size(s, level, kind);
    int start = sdf_level_start(s, level);
    if (kind == CUBE)
        return sdf_filter_layer(s, start, size + 2, sdf_locate_in_face(p.x, size.x, s.filter), sdf_locate_in_face(p.y, size.y, s.filter), min(sdf_truncate(p.z), size.z - 1), by_footprints);
    sdf_span x = sdf_locate(p.x, offset.x, size.x, s.filter, s.wrap), y = sdf_locate(p.y, offset.y, size.y, s.filter, s.wrap);
    if (kind == FLAT) return sdf_filter_layer(s, start, size, x, y, sdf_layer(p.z, size.z), by_footprints);
    sdf_span z = sdf_locate(p.z, offset.z, size.z, s.filter, s.wrap);
    vec4 front = sdf_filter_layer(s, start, size, x, y, z.first, by_footprints);
    if (s.filter == NEAREST) return front;
    return sdf_lerp4(front, sdf_filter_layer(s, start, size, x, y, z.second, by_footprints), z.share);
}

vec4 sdf_filter(sampler s, vec3 p, ivec3 offset, float detail, int kind) {
    bool is_bilinear = s.filter == LINEAR || (s.filter == MIPMAP && detail <= 0.0);
    if (s.footprints != 0 && is_bilinear && !s.compares) return sdf_filter_level(s, p, offset, 0, kind, true);
    if (s.filter != MIPMAP) return sdf_filter_level(s, p, offset, 0, kind);
    detail = clamp(detail, 0.0, float(s.levels - 1));
    int level = sdf_truncate(detail);
    vec4 fine = sdf_filter_level(s, p, offset, level, kind);
    if (detail == floor(detail)) return fine;
    return sdf_lerp4(fine, sdf_filter_level(s, p, offset, level + 1, kind), sdf_fract(detail));
}

// The square of how many texels the longer of a pixel's steps dx and dy spans.
float sdf_stride(sampler s, vec3 dx, vec3 dy, int kind) {
    vec3 size = vec3(s.width, s.height, kind == SOLID ? s.depth : 0);
    return max(dot(dx * size, dx * size), dot(dy * size, dy * size));
}

// The level of detail at which that step spans one texel.
float sdf_detail(float stride) { return 0.5 * log2(stride); }

// Any detail up to 0 reads the first level, which is often plain without the logarithm.
float sdf_biased_detail(float stride, float bias) {
    bool is_first = stride <= (bias <= -65.0 ? 3e38 : bias <= 0.0 ? 0.99 : -1.0);
    return is_first ? 0.0 : sdf_detail(stride) + bias;
}

// v as the face that `d` points at sees it: across, down, and towards the face.
vec3 sdf_face_view(vec3 d, vec3 v) {
    vec3 a = abs(d);
    if (a.x >= a.y && a.x >= a.z) return d.x < 0.0 ? vec3(v.z, -v.y, -v.x) : vec3(-v.z, -v.y, v.x);
    if (a.y >= a.z) return d.y < 0.0 ? vec3(v.x, -v.z, -v.y) : vec3(v.x, v.z, v.y);
    return d.z < 0.0 ? vec3(-v.x, -v.y, -v.z) : vec3(v.x, -v.y, v.z);
}

vec3 sdf_on_face(vec3 d) {
    vec3 a = abs(d), seen = sdf_face_view(d, d);
    float face = a.x >= a.y && a.x >= a.z ? float(d.x < 0.0) : a.y >= a.z ? 2.0 + float(d.y < 0.0) : 4.0 + float(d.z < 0.0);
    return vec3(0.5 * seen.xy / seen.z + 0.5, face);
}

vec3 sdf_step_on_face(vec3 d, vec3 step) {
    vec3 at = sdf_face_view(d, d), by = sdf_face_view(d, step);
    return vec3(0.5 * (by.xy * at.z - at.xy * by.z) / (at.z * at.z), 0.0);
}

// Every kind of sampler has these. P is a point, and D a step from it. The offset counts in texels.
#define SAMPLING(S, P, D, point, step, kind) \
    vec4 sdf_sample_level(S s, P p, float detail, ivec3 offset = ivec3(0)) { return sdf_filter(ANY(s), point, offset, detail, kind); } \
    float sdf_detail_of(S s, P p, D dx, D dy) { return sdf_detail(sdf_stride(ANY(s), step(dx), step(dy), kind)); } \
    vec4 sdf_sample_steps(S s, P p, D dx, D dy, float bias, ivec3 offset = ivec3(0)) { \
        return sdf_sample_level(s, p, s.filter == MIPMAP ? sdf_biased_detail(sdf_stride(ANY(s), step(dx), step(dy), kind), bias) : 0.0, offset); \
    } \
    vec4 sdf_sample_here(S s, P p, float bias, ivec3 offset = ivec3(0)) { return sdf_sample_steps(s, p, sdf_ddx(D(p)), sdf_ddy(D(p)), bias, offset); }
#define IN_LINE(v) vec3(v, 0.0, 0.0)
#define IN_PLANE(v) vec3(v, 0.0)
#define IN_FACE(v) sdf_step_on_face(p, v)
SAMPLING(sampler1D, float, float, IN_LINE(p), IN_LINE, FLAT)
SAMPLING(sampler2D, vec2, vec2, IN_PLANE(p), IN_PLANE, FLAT)
SAMPLING(sampler3D, vec3, vec3, p, , SOLID)
SAMPLING(samplerCube, vec3, vec3, sdf_on_face(p), IN_FACE, CUBE)
SAMPLING(sampler2DArray, vec3, vec2, p, IN_PLANE, FLAT)
