/* Vectors of two, three and four floats. A function's last digit is the size that it takes.
 *
 * A dot product is summed left to right. Normalising multiplies by 1 / length, so a zero vector
 * gives NaN, as in a shader. */
#ifndef SDF_MATH_VECTOR_H
#define SDF_MATH_VECTOR_H

#include "scalar.h"

typedef struct sdf_vec2 {
    float x, y;
} sdf_vec2;

typedef struct sdf_vec3 {
    float x, y, z;
} sdf_vec3;

typedef struct sdf_vec4 {
    float x, y, z, w;
} sdf_vec4;

SDF_INLINE sdf_vec2 sdf_v2(float x, float y) {
    sdf_vec2 v = {x, y};
    return v;
}
SDF_INLINE sdf_vec2 sdf_splat2(float s) { return sdf_v2(s, s); }
SDF_INLINE sdf_vec2 sdf_add2(sdf_vec2 a, sdf_vec2 b) { return sdf_v2(a.x + b.x, a.y + b.y); }
SDF_INLINE sdf_vec2 sdf_sub2(sdf_vec2 a, sdf_vec2 b) { return sdf_v2(a.x - b.x, a.y - b.y); }
SDF_INLINE sdf_vec2 sdf_mul2(sdf_vec2 a, sdf_vec2 b) { return sdf_v2(a.x * b.x, a.y * b.y); }
SDF_INLINE sdf_vec2 sdf_div2(sdf_vec2 a, sdf_vec2 b) { return sdf_v2(a.x / b.x, a.y / b.y); }
SDF_INLINE sdf_vec2 sdf_scale2(sdf_vec2 v, float s) { return sdf_mul2(v, sdf_splat2(s)); }
SDF_INLINE sdf_vec2 sdf_neg2(sdf_vec2 v) { return sdf_v2(-v.x, -v.y); }
SDF_INLINE sdf_vec2 sdf_abs2(sdf_vec2 v) { return sdf_v2(sdf_abs(v.x), sdf_abs(v.y)); }
SDF_INLINE sdf_vec2 sdf_floor2(sdf_vec2 v) { return sdf_v2(sdf_floor(v.x), sdf_floor(v.y)); }
SDF_INLINE sdf_vec2 sdf_fract2(sdf_vec2 v) { return sdf_sub2(v, sdf_floor2(v)); }
SDF_INLINE sdf_vec2 sdf_min2(sdf_vec2 a, sdf_vec2 b) {
    return sdf_v2(sdf_min(a.x, b.x), sdf_min(a.y, b.y));
}
SDF_INLINE sdf_vec2 sdf_max2(sdf_vec2 a, sdf_vec2 b) {
    return sdf_v2(sdf_max(a.x, b.x), sdf_max(a.y, b.y));
}
SDF_INLINE sdf_vec2 sdf_mod2(sdf_vec2 a, sdf_vec2 b) {
    return sdf_v2(sdf_mod(a.x, b.x), sdf_mod(a.y, b.y));
}
SDF_INLINE sdf_vec2 sdf_clamp2(sdf_vec2 v, sdf_vec2 low, sdf_vec2 high) {
    return sdf_min2(sdf_max2(v, low), high);
}
SDF_INLINE sdf_vec2 sdf_saturate2(sdf_vec2 v) {
    return sdf_v2(sdf_saturate(v.x), sdf_saturate(v.y));
}
SDF_INLINE sdf_vec2 sdf_mix2(sdf_vec2 a, sdf_vec2 b, float t) {
    return sdf_v2(sdf_mix(a.x, b.x, t), sdf_mix(a.y, b.y, t));
}
SDF_INLINE sdf_vec2 sdf_lerp2(sdf_vec2 a, sdf_vec2 b, float t) {
    return sdf_v2(sdf_lerp(a.x, b.x, t), sdf_lerp(a.y, b.y, t));
}
SDF_INLINE sdf_vec2 sdf_select2(bool first, sdf_vec2 a, sdf_vec2 b) {
    return sdf_v2(sdf_select(first, a.x, b.x), sdf_select(first, a.y, b.y));
}
SDF_INLINE float sdf_dot2(sdf_vec2 a, sdf_vec2 b) { return a.x * b.x + a.y * b.y; }
SDF_INLINE float sdf_length2(sdf_vec2 v) { return sdf_sqrt(sdf_dot2(v, v)); }
SDF_INLINE float sdf_distance2(sdf_vec2 a, sdf_vec2 b) { return sdf_length2(sdf_sub2(a, b)); }
SDF_INLINE sdf_vec2 sdf_normalize2(sdf_vec2 v) {
    return sdf_scale2(v, sdf_inverse_sqrt(sdf_dot2(v, v)));
}

/* Positive if b lies anticlockwise of a. */
SDF_INLINE float sdf_cross2(sdf_vec2 a, sdf_vec2 b) { return a.x * b.y - a.y * b.x; }

SDF_INLINE sdf_vec3 sdf_v3(float x, float y, float z) {
    sdf_vec3 v = {x, y, z};
    return v;
}
SDF_INLINE sdf_vec3 sdf_splat3(float s) { return sdf_v3(s, s, s); }
SDF_INLINE sdf_vec3 sdf_add3(sdf_vec3 a, sdf_vec3 b) {
    return sdf_v3(a.x + b.x, a.y + b.y, a.z + b.z);
}
SDF_INLINE sdf_vec3 sdf_sub3(sdf_vec3 a, sdf_vec3 b) {
    return sdf_v3(a.x - b.x, a.y - b.y, a.z - b.z);
}
SDF_INLINE sdf_vec3 sdf_mul3(sdf_vec3 a, sdf_vec3 b) {
    return sdf_v3(a.x * b.x, a.y * b.y, a.z * b.z);
}
SDF_INLINE sdf_vec3 sdf_div3(sdf_vec3 a, sdf_vec3 b) {
    return sdf_v3(a.x / b.x, a.y / b.y, a.z / b.z);
}
SDF_INLINE sdf_vec3 sdf_scale3(sdf_vec3 v, float s) { return sdf_mul3(v, sdf_splat3(s)); }
SDF_INLINE sdf_vec3 sdf_neg3(sdf_vec3 v) { return sdf_v3(-v.x, -v.y, -v.z); }
SDF_INLINE sdf_vec3 sdf_abs3(sdf_vec3 v) {
    return sdf_v3(sdf_abs(v.x), sdf_abs(v.y), sdf_abs(v.z));
}
SDF_INLINE sdf_vec3 sdf_floor3(sdf_vec3 v) {
    return sdf_v3(sdf_floor(v.x), sdf_floor(v.y), sdf_floor(v.z));
}
SDF_INLINE sdf_vec3 sdf_fract3(sdf_vec3 v) { return sdf_sub3(v, sdf_floor3(v)); }
SDF_INLINE sdf_vec3 sdf_min3(sdf_vec3 a, sdf_vec3 b) {
    return sdf_v3(sdf_min(a.x, b.x), sdf_min(a.y, b.y), sdf_min(a.z, b.z));
}
SDF_INLINE sdf_vec3 sdf_max3(sdf_vec3 a, sdf_vec3 b) {
    return sdf_v3(sdf_max(a.x, b.x), sdf_max(a.y, b.y), sdf_max(a.z, b.z));
}
SDF_INLINE sdf_vec3 sdf_mod3(sdf_vec3 a, sdf_vec3 b) {
    return sdf_v3(sdf_mod(a.x, b.x), sdf_mod(a.y, b.y), sdf_mod(a.z, b.z));
}
SDF_INLINE sdf_vec3 sdf_clamp3(sdf_vec3 v, sdf_vec3 low, sdf_vec3 high) {
    return sdf_min3(sdf_max3(v, low), high);
}
SDF_INLINE sdf_vec3 sdf_saturate3(sdf_vec3 v) {
    return sdf_v3(sdf_saturate(v.x), sdf_saturate(v.y), sdf_saturate(v.z));
}
SDF_INLINE sdf_vec3 sdf_mix3(sdf_vec3 a, sdf_vec3 b, float t) {
    return sdf_v3(sdf_mix(a.x, b.x, t), sdf_mix(a.y, b.y, t), sdf_mix(a.z, b.z, t));
}
SDF_INLINE sdf_vec3 sdf_lerp3(sdf_vec3 a, sdf_vec3 b, float t) {
    return sdf_v3(sdf_lerp(a.x, b.x, t), sdf_lerp(a.y, b.y, t), sdf_lerp(a.z, b.z, t));
}
SDF_INLINE sdf_vec3 sdf_select3(bool first, sdf_vec3 a, sdf_vec3 b) {
    return sdf_v3(sdf_select(first, a.x, b.x), sdf_select(first, a.y, b.y),
                  sdf_select(first, a.z, b.z));
}
SDF_INLINE float sdf_dot3(sdf_vec3 a, sdf_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
SDF_INLINE float sdf_length3(sdf_vec3 v) { return sdf_sqrt(sdf_dot3(v, v)); }
SDF_INLINE float sdf_distance3(sdf_vec3 a, sdf_vec3 b) { return sdf_length3(sdf_sub3(a, b)); }
SDF_INLINE sdf_vec3 sdf_normalize3(sdf_vec3 v) {
    return sdf_scale3(v, sdf_inverse_sqrt(sdf_dot3(v, v)));
}

SDF_INLINE sdf_vec3 sdf_cross3(sdf_vec3 a, sdf_vec3 b) {
    return sdf_v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* The point t along a ray. */
SDF_INLINE sdf_vec3 sdf_along(sdf_vec3 origin, sdf_vec3 direction, float t) {
    return sdf_add3(origin, sdf_scale3(direction, t));
}

/* The components from greatest to least. */
SDF_INLINE sdf_vec3 sdf_sort3(sdf_vec3 v) {
    float high = sdf_select(v.x < v.y, v.y, v.x), low = sdf_select(v.x < v.y, v.x, v.y);
    float rest = sdf_select(high < v.z, high, v.z);
    return sdf_v3(sdf_select(high < v.z, v.z, high), sdf_select(low < rest, rest, low),
                  sdf_select(low < rest, low, rest));
}

/* The normal has unit length. */
SDF_INLINE sdf_vec3 sdf_reflect3(sdf_vec3 incident, sdf_vec3 normal) {
    return sdf_sub3(incident, sdf_scale3(normal, 2.0f * sdf_dot3(normal, incident)));
}

/* Snell's law for unit vectors and a ratio of refractive indices. Zero if all is reflected. */
SDF_INLINE sdf_vec3 sdf_refract3(sdf_vec3 incident, sdf_vec3 normal, float ratio) {
    float cosine = sdf_dot3(normal, incident);
    float k = 1.0f - ratio * ratio * (1.0f - cosine * cosine);
    sdf_vec3 bent =
        sdf_sub3(sdf_scale3(incident, ratio), sdf_scale3(normal, ratio * cosine + sdf_sqrt(k)));
    return sdf_select3(k < 0.0f, sdf_splat3(0.0f), bent);
}

SDF_INLINE sdf_vec3 sdf_faceforward3(sdf_vec3 normal, sdf_vec3 incident, sdf_vec3 reference) {
    return sdf_select3(sdf_dot3(reference, incident) < 0.0f, normal, sdf_neg3(normal));
}

SDF_INLINE sdf_vec4 sdf_v4(float x, float y, float z, float w) {
    sdf_vec4 v = {x, y, z, w};
    return v;
}
SDF_INLINE sdf_vec4 sdf_splat4(float s) { return sdf_v4(s, s, s, s); }
SDF_INLINE sdf_vec4 sdf_add4(sdf_vec4 a, sdf_vec4 b) {
    return sdf_v4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
}
SDF_INLINE sdf_vec4 sdf_sub4(sdf_vec4 a, sdf_vec4 b) {
    return sdf_v4(a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w);
}
SDF_INLINE sdf_vec4 sdf_mul4(sdf_vec4 a, sdf_vec4 b) {
    return sdf_v4(a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w);
}
SDF_INLINE sdf_vec4 sdf_div4(sdf_vec4 a, sdf_vec4 b) {
    return sdf_v4(a.x / b.x, a.y / b.y, a.z / b.z, a.w / b.w);
}
SDF_INLINE sdf_vec4 sdf_scale4(sdf_vec4 v, float s) { return sdf_mul4(v, sdf_splat4(s)); }
SDF_INLINE sdf_vec4 sdf_neg4(sdf_vec4 v) { return sdf_v4(-v.x, -v.y, -v.z, -v.w); }
SDF_INLINE sdf_vec4 sdf_abs4(sdf_vec4 v) {
    return sdf_v4(sdf_abs(v.x), sdf_abs(v.y), sdf_abs(v.z), sdf_abs(v.w));
}
SDF_INLINE sdf_vec4 sdf_floor4(sdf_vec4 v) {
    return sdf_v4(sdf_floor(v.x), sdf_floor(v.y), sdf_floor(v.z), sdf_floor(v.w));
}
SDF_INLINE sdf_vec4 sdf_fract4(sdf_vec4 v) { return sdf_sub4(v, sdf_floor4(v)); }
SDF_INLINE sdf_vec4 sdf_min4(sdf_vec4 a, sdf_vec4 b) {
    return sdf_v4(sdf_min(a.x, b.x), sdf_min(a.y, b.y), sdf_min(a.z, b.z), sdf_min(a.w, b.w));
}
SDF_INLINE sdf_vec4 sdf_max4(sdf_vec4 a, sdf_vec4 b) {
    return sdf_v4(sdf_max(a.x, b.x), sdf_max(a.y, b.y), sdf_max(a.z, b.z), sdf_max(a.w, b.w));
}
SDF_INLINE sdf_vec4 sdf_mod4(sdf_vec4 a, sdf_vec4 b) {
    return sdf_v4(sdf_mod(a.x, b.x), sdf_mod(a.y, b.y), sdf_mod(a.z, b.z), sdf_mod(a.w, b.w));
}
SDF_INLINE sdf_vec4 sdf_clamp4(sdf_vec4 v, sdf_vec4 low, sdf_vec4 high) {
    return sdf_min4(sdf_max4(v, low), high);
}
SDF_INLINE sdf_vec4 sdf_saturate4(sdf_vec4 v) {
    return sdf_v4(sdf_saturate(v.x), sdf_saturate(v.y), sdf_saturate(v.z), sdf_saturate(v.w));
}
SDF_INLINE sdf_vec4 sdf_mix4(sdf_vec4 a, sdf_vec4 b, float t) {
    return sdf_v4(sdf_mix(a.x, b.x, t), sdf_mix(a.y, b.y, t), sdf_mix(a.z, b.z, t),
                  sdf_mix(a.w, b.w, t));
}
SDF_INLINE sdf_vec4 sdf_lerp4(sdf_vec4 a, sdf_vec4 b, float t) {
    return sdf_v4(sdf_lerp(a.x, b.x, t), sdf_lerp(a.y, b.y, t), sdf_lerp(a.z, b.z, t),
                  sdf_lerp(a.w, b.w, t));
}
SDF_INLINE sdf_vec4 sdf_select4(bool first, sdf_vec4 a, sdf_vec4 b) {
    return sdf_v4(sdf_select(first, a.x, b.x), sdf_select(first, a.y, b.y),
                  sdf_select(first, a.z, b.z), sdf_select(first, a.w, b.w));
}
SDF_INLINE float sdf_dot4(sdf_vec4 a, sdf_vec4 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}
SDF_INLINE float sdf_length4(sdf_vec4 v) { return sdf_sqrt(sdf_dot4(v, v)); }
SDF_INLINE float sdf_distance4(sdf_vec4 a, sdf_vec4 b) { return sdf_length4(sdf_sub4(a, b)); }
SDF_INLINE sdf_vec4 sdf_normalize4(sdf_vec4 v) {
    return sdf_scale4(v, sdf_inverse_sqrt(sdf_dot4(v, v)));
}

SDF_INLINE sdf_vec3 sdf_xyz(sdf_vec4 v) { return sdf_v3(v.x, v.y, v.z); }
SDF_INLINE sdf_vec4 sdf_extend(sdf_vec3 v, float w) { return sdf_v4(v.x, v.y, v.z, w); }

#endif
