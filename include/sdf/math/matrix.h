/* Square matrices, held as columns. They multiply column vectors, as in GLSL; in memory they are
 * OpenGL's matrices, and also Direct3D's row-major ones for row vectors. */
#ifndef SDF_MATH_MATRIX_H
#define SDF_MATH_MATRIX_H

#include "elementary.h"
#include "vector.h"

typedef struct sdf_mat2 {
    sdf_vec2 x, y;
} sdf_mat2;

typedef struct sdf_mat3 {
    sdf_vec3 x, y, z;
} sdf_mat3;

typedef struct sdf_mat4 {
    sdf_vec4 x, y, z, w;
} sdf_mat4;

SDF_INLINE sdf_mat2 sdf_m2(sdf_vec2 x, sdf_vec2 y) {
    sdf_mat2 m = {x, y};
    return m;
}

SDF_INLINE sdf_mat3 sdf_m3(sdf_vec3 x, sdf_vec3 y, sdf_vec3 z) {
    sdf_mat3 m = {x, y, z};
    return m;
}

SDF_INLINE sdf_mat4 sdf_m4(sdf_vec4 x, sdf_vec4 y, sdf_vec4 z, sdf_vec4 w) {
    sdf_mat4 m = {x, y, z, w};
    return m;
}

/* m * v */
SDF_INLINE sdf_vec2 sdf_transform2(sdf_mat2 m, sdf_vec2 v) {
    return sdf_add2(sdf_scale2(m.x, v.x), sdf_scale2(m.y, v.y));
}

SDF_INLINE sdf_vec3 sdf_transform3(sdf_mat3 m, sdf_vec3 v) {
    return sdf_add3(sdf_add3(sdf_scale3(m.x, v.x), sdf_scale3(m.y, v.y)), sdf_scale3(m.z, v.z));
}

SDF_INLINE sdf_vec4 sdf_transform4(sdf_mat4 m, sdf_vec4 v) {
    sdf_vec4 xy = sdf_add4(sdf_scale4(m.x, v.x), sdf_scale4(m.y, v.y));
    return sdf_add4(sdf_add4(xy, sdf_scale4(m.z, v.z)), sdf_scale4(m.w, v.w));
}

/* a * b: first b, then a. */
SDF_INLINE sdf_mat2 sdf_compose2(sdf_mat2 a, sdf_mat2 b) {
    return sdf_m2(sdf_transform2(a, b.x), sdf_transform2(a, b.y));
}

SDF_INLINE sdf_mat3 sdf_compose3(sdf_mat3 a, sdf_mat3 b) {
    return sdf_m3(sdf_transform3(a, b.x), sdf_transform3(a, b.y), sdf_transform3(a, b.z));
}

SDF_INLINE sdf_mat4 sdf_compose4(sdf_mat4 a, sdf_mat4 b) {
    return sdf_m4(sdf_transform4(a, b.x), sdf_transform4(a, b.y), sdf_transform4(a, b.z),
                  sdf_transform4(a, b.w));
}

SDF_INLINE sdf_mat2 sdf_transpose2(sdf_mat2 m) {
    return sdf_m2(sdf_v2(m.x.x, m.y.x), sdf_v2(m.x.y, m.y.y));
}

SDF_INLINE sdf_mat3 sdf_transpose3(sdf_mat3 m) {
    return sdf_m3(sdf_v3(m.x.x, m.y.x, m.z.x), sdf_v3(m.x.y, m.y.y, m.z.y),
                  sdf_v3(m.x.z, m.y.z, m.z.z));
}

SDF_INLINE sdf_mat4 sdf_transpose4(sdf_mat4 m) {
    return sdf_m4(sdf_v4(m.x.x, m.y.x, m.z.x, m.w.x), sdf_v4(m.x.y, m.y.y, m.z.y, m.w.y),
                  sdf_v4(m.x.z, m.y.z, m.z.z, m.w.z), sdf_v4(m.x.w, m.y.w, m.z.w, m.w.w));
}

SDF_INLINE float sdf_determinant2(sdf_mat2 m) { return sdf_cross2(m.x, m.y); }
SDF_INLINE float sdf_determinant3(sdf_mat3 m) { return sdf_dot3(m.x, sdf_cross3(m.y, m.z)); }

SDF_INLINE sdf_mat2 sdf_inverse2(sdf_mat2 m) {
    float s = 1.0f / sdf_determinant2(m);
    return sdf_m2(sdf_v2(m.y.y * s, -m.x.y * s), sdf_v2(-m.y.x * s, m.x.x * s));
}

SDF_INLINE sdf_mat3 sdf_inverse3(sdf_mat3 m) {
    float s = 1.0f / sdf_determinant3(m);
    return sdf_transpose3(sdf_m3(sdf_scale3(sdf_cross3(m.y, m.z), s),
                                 sdf_scale3(sdf_cross3(m.z, m.x), s),
                                 sdf_scale3(sdf_cross3(m.x, m.y), s)));
}

/* The vector whose dot product with d is the determinant of the columns d, a, b, c. */
SDF_INLINE sdf_vec4 sdf_cross4(sdf_vec4 a, sdf_vec4 b, sdf_vec4 c) {
    sdf_vec3 u = sdf_xyz(a), v = sdf_xyz(b), w = sdf_xyz(c);
    sdf_mat3 minors = sdf_m3(sdf_cross3(v, w), sdf_cross3(w, u), sdf_cross3(u, v));
    return sdf_extend(sdf_transform3(minors, sdf_v3(a.w, b.w, c.w)), -sdf_dot3(u, minors.x));
}

SDF_INLINE float sdf_determinant4(sdf_mat4 m) { return sdf_dot4(m.x, sdf_cross4(m.y, m.z, m.w)); }

SDF_INLINE sdf_mat4 sdf_inverse4(sdf_mat4 m) {
    float s = 1.0f / sdf_determinant4(m);
    return sdf_transpose4(sdf_m4(
        sdf_scale4(sdf_cross4(m.y, m.z, m.w), s), sdf_scale4(sdf_cross4(m.z, m.w, m.x), -s),
        sdf_scale4(sdf_cross4(m.w, m.x, m.y), s), sdf_scale4(sdf_cross4(m.x, m.y, m.z), -s)));
}

/* Turns anticlockwise. Angles are in radians. */
SDF_INLINE sdf_mat2 sdf_rotation2(float angle) {
    float c = sdf_cos(angle), s = sdf_sin(angle);
    return sdf_m2(sdf_v2(c, s), sdf_v2(-s, c));
}

/* Turns anticlockwise as seen from the tip of a unit axis. Rodrigues' formula. */
SDF_INLINE sdf_mat3 sdf_rotation3(sdf_vec3 axis, float angle) {
    float c = sdf_cos(angle);
    sdf_vec3 s = sdf_scale3(axis, sdf_sin(angle)), kept = sdf_scale3(axis, 1.0f - c);
    return sdf_m3(sdf_along(sdf_v3(c, s.z, -s.y), kept, axis.x),
                  sdf_along(sdf_v3(-s.z, c, s.x), kept, axis.y),
                  sdf_along(sdf_v3(s.y, -s.x, c), kept, axis.z));
}

#endif
