/* The operations that the rest of the math is built from, besides C's own operators. */
#ifndef SDF_MATH_PRIMITIVES_H
#define SDF_MATH_PRIMITIVES_H

#include "../config.h"

SDF_INLINE uint32_t sdf_float_bits(float x) {
    uint32_t bits;
    __builtin_memcpy(&bits, &x, sizeof bits);
    return bits;
}

SDF_INLINE float sdf_bits_float(uint32_t bits) {
    float x;
    __builtin_memcpy(&x, &bits, sizeof x);
    return x;
}

SDF_INLINE float sdf_abs(float x) { return __builtin_fabsf(x); }
SDF_INLINE float sdf_sqrt(float x) { return __builtin_sqrtf(x); }
SDF_INLINE float sdf_floor(float x) { return __builtin_floorf(x); }

/* A NaN loses. Of two equal values, such as -0 and +0, the result is b. A constant is cheapest
 * as b, where it needs no test for NaN. */
SDF_INLINE float sdf_min(float a, float b) {
    float least = a < b ? a : b;
    return b != b ? a : least;
}

SDF_INLINE float sdf_max(float a, float b) {
    float most = a > b ? a : b;
    return b != b ? a : most;
}

/* Truncates and saturates. NaN gives 0. */
SDF_INLINE int32_t sdf_to_int(float x) {
    int32_t beyond = x > 0.0f ? INT32_MAX : x < 0.0f ? INT32_MIN : 0;
    return sdf_abs(x) < 2147483648.0f ? (int32_t)x : beyond;
}

SDF_INLINE uint32_t sdf_to_uint(float x) {
    uint32_t high = (uint32_t)sdf_to_int(x - 2147483648.0f) + 0x80000000u;
    return x >= 2147483648.0f ? high : (uint32_t)sdf_to_int(sdf_max(x, 0.0f));
}

#endif
