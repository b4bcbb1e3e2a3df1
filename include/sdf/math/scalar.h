/* The shader built-ins on floats. */
#ifndef SDF_MATH_SCALAR_H
#define SDF_MATH_SCALAR_H

#include "primitives.h"

#define SDF_PI 3.14159265f
#define SDF_TAU 6.28318531f
#define SDF_INFINITY sdf_bits_float(0x7f800000u)
#define SDF_NAN sdf_bits_float(0x7fc00000u)
#define SDF_TINY 1e-30f /* stands in for a size of zero below a division */

/* x, negated if the sign bit of `by` is set. */
SDF_INLINE float sdf_flip_sign(float x, float by) {
    return sdf_bits_float(sdf_float_bits(x) ^ (sdf_float_bits(by) & 0x80000000u));
}

SDF_INLINE float sdf_sign(float x) {
    return sdf_select(x > 0.0f, 1.0f, sdf_select(x < 0.0f, -1.0f, 0.0f));
}
SDF_INLINE float sdf_ceil(float x) { return -sdf_floor(-x); }
SDF_INLINE float sdf_trunc(float x) { return sdf_flip_sign(sdf_floor(sdf_abs(x)), x); }

/* Halves go to the even neighbour. Adding 2^23 pushes the fraction out of the significand. */
SDF_INLINE float sdf_round(float x) {
    float size = sdf_abs(x);
    return sdf_flip_sign(sdf_select(size < 8388608.0f, (size + 8388608.0f) - 8388608.0f, size), x);
}

SDF_INLINE float sdf_fract(float x) { return x - sdf_floor(x); }

/* Takes the sign of y, as in GLSL. */
SDF_INLINE float sdf_mod(float x, float y) { return x - y * sdf_floor(x / y); }

/* NaN gives low. */
SDF_INLINE float sdf_clamp(float x, float low, float high) {
    return sdf_min(sdf_max(x, low), high);
}

SDF_INLINE float sdf_saturate(float x) { return sdf_clamp(x, 0.0f, 1.0f); }

/* GLSL's blend, exact at both ends. */
SDF_INLINE float sdf_mix(float a, float b, float t) { return a * (1.0f - t) + b * t; }

/* HLSL's blend, exact where a equals b. */
SDF_INLINE float sdf_lerp(float a, float b, float t) { return a + (b - a) * t; }

SDF_INLINE float sdf_step(float edge, float x) { return sdf_select(x < edge, 0.0f, 1.0f); }

SDF_INLINE float sdf_smoothstep(float from, float to, float x) {
    float t = sdf_saturate((x - from) / (to - from));
    return t * t * (3.0f - 2.0f * t);
}

SDF_INLINE float sdf_inverse_sqrt(float x) { return 1.0f / sdf_sqrt(x); }
SDF_INLINE float sdf_radians(float degrees) { return degrees * 0.0174532925f; }
SDF_INLINE float sdf_degrees(float radians) { return radians * 57.2957795f; }

#endif
