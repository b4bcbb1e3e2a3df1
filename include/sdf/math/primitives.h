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

/* first ? a : b. GCC makes a branch of that operator and copies the code after it into each arm,
 * until a loop may no longer vectorise. This form becomes one blend. */
SDF_INLINE float sdf_select(bool first, float a, float b) {
#if defined(__clang__)
    return first ? a : b;
#else
    uint32_t otherwise = sdf_float_bits(b);
    return sdf_bits_float(otherwise ^ ((otherwise ^ sdf_float_bits(a)) & -(uint32_t)first));
#endif
}

/* b, as a limit for a. GCC takes two instructions for a constant limit, and one for any other. So
 * the commonest, zero, is mixed with a test that it cannot work out and moves out of the loop: no
 * text lies at the address 1. Hiding other constants too leaves more fields scalar. */
SDF_INLINE float sdf__as_limit(float a, float b) {
#if defined(__x86_64__) && !defined(__clang__)
    if (__builtin_constant_p((double)b) && b == 0.0f && !__builtin_constant_p((double)a))
        return sdf_bits_float(sdf_float_bits(b) ^ ((uintptr_t) "" == 1));
#endif
    (void)a;
    return b;
}

/* a < b ? a : b, and a > b ? a : b. So a NaN loses as a and wins as b, and of two equal values,
 * such as -0 and +0, the result is b. Each is one instruction. */
SDF_INLINE float sdf_lesser(float a, float b) {
    b = sdf__as_limit(a, b);
    return __builtin_constant_p((double)b) ? sdf_select(a < b, a, b) : a < b ? a : b;
}

SDF_INLINE float sdf_greater(float a, float b) {
    b = sdf__as_limit(a, b);
    return __builtin_constant_p((double)b) ? sdf_select(a > b, a, b) : a > b ? a : b;
}

/* The same, but a NaN always loses, as in a shader. The test for it is free if b is a constant. */
SDF_INLINE float sdf_min(float a, float b) { return sdf_select(b != b, a, sdf_lesser(a, b)); }
SDF_INLINE float sdf_max(float a, float b) { return sdf_select(b != b, a, sdf_greater(a, b)); }

/* x, with what no analysis could find. `reach` is the length of a point, times a bound on the slope
 * of x in that point. While it is finite, x is within `range` of 0. */
SDF_INLINE float sdf_known(float x, float range, float reach) {
    (void)range, (void)reach;
    return x;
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
