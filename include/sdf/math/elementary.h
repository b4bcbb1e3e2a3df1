/* Trigonometry, exponentials and logarithms, built from the primitives so that they give the same
 * bits on every machine. The polynomials are minimax fits. Each comment states the greatest error
 * against the true value; an ulp is one step between floats at that value. */
#ifndef SDF_MATH_ELEMENTARY_H
#define SDF_MATH_ELEMENTARY_H

#include "scalar.h"

/* Adding this leaves the nearest integer in the low bits of a float smaller than 2^22. */
#define SDF_ROUNDER 12582912.0f

/* An angle as k pi + rest, with |rest| <= pi/2. Sine and cosine share it. */
typedef struct sdf_half_turns {
    float rest;
    uint32_t sign; /* the sign bit, if k is odd */
} sdf_half_turns;

/* Cody and Waite's reduction: pi in three parts, of which the first two multiply exactly by any k
 * below 2^16. Where x is too coarse to hold a phase, the rest is 0. */
SDF_INLINE sdf_half_turns sdf_reduce_angle(float x) {
    float rounded = x * 0.318309886f + SDF_ROUNDER;
    float k = rounded - SDF_ROUNDER;
    float rest = x - k * 3.140625f - k * 0.00096893310546875f - k * -1.27951568e-6f;
    sdf_half_turns angle = {sdf_select(sdf_abs(rest) > 2.5f, 0.0f, rest), sdf_float_bits(rounded)
                                                                              << 31};
    return angle;
}

/* An angle known to be within 1.5 of zero reduces to itself, so this gives the same bits. */
SDF_INLINE sdf_half_turns sdf_small_angle(float x) {
    sdf_half_turns angle = {x, 0u};
    return angle;
}

SDF_INLINE float sdf_sin_of(sdf_half_turns angle) {
    float r = angle.rest, q = r * r;
    float series =
        -0.166666597f + q * (0.00833306741f + q * (-1.98095542e-4f + q * 2.60546562e-6f));
    return sdf_bits_float(sdf_float_bits(r + r * q * series) ^ angle.sign);
}

SDF_INLINE float sdf_cos_of(sdf_half_turns angle) {
    float q = angle.rest * angle.rest;
    float series = -0.499999315f + q * (0.0416639559f + q * (-0.00138556166f + q * 2.31863687e-5f));
    return sdf_bits_float(sdf_float_bits(1.0f + q * series) ^ angle.sign);
}

/* Within 2e-7 for |x| <= 1e5. Never outside [-1, 1]. */
SDF_INLINE float sdf_sin(float x) { return sdf_sin_of(sdf_reduce_angle(x)); }

/* Within 4e-7 for |x| <= 1e5. Never outside [-1, 1]. */
SDF_INLINE float sdf_cos(float x) { return sdf_cos_of(sdf_reduce_angle(x)); }

/* Within 5e-7 (1 + tan^2 x) for |x| <= 1e5, where |tan x| < 1000. */
SDF_INLINE float sdf_tan(float x) { return sdf_sin(x) / sdf_cos(x); }

/* The angle of the point (x, y), in [-pi, pi]; 0 at the origin. Within 3 ulps. */
SDF_INLINE float sdf_atan2(float y, float x) {
    float across = sdf_abs(x), up = sdf_abs(y);
    bool steep = up > across;
    float small = steep ? across : up, large = steep ? up : across;
    float t = small == large ? sdf_sign(large) : small / large;
    float q = t * t;
    float tail = -0.0755199343f + q * (0.0432094261f + q * (-0.0163665209f + q * 0.00292035984f));
    float series =
        -0.333331525f + q * (0.199937686f + q * (-0.142110243f + q * (0.106658928f + q * tail)));
    float octant = t + t * q * series;
    float quadrant = steep ? 0.5f * SDF_PI - octant : octant;
    return sdf_flip_sign(x < 0.0f ? SDF_PI - quadrant : quadrant, y);
}

/* Within 3 ulps. */
SDF_INLINE float sdf_atan(float x) { return sdf_atan2(x, 1.0f); }

/* Within 4 ulps. NaN outside [-1, 1]. */
SDF_INLINE float sdf_asin(float x) { return sdf_atan2(x, sdf_sqrt((1.0f - x) * (1.0f + x))); }

/* Within 4 ulps. NaN outside [-1, 1]. */
SDF_INLINE float sdf_acos(float x) { return sdf_atan2(sdf_sqrt((1.0f - x) * (1.0f + x)), x); }

/* Within 2 ulps, and exact at integers. */
SDF_INLINE float sdf_exp2(float x) {
    float bounded =
        sdf_select(x < -127.0f, -127.0f, sdf_select(x > 128.0f, 128.0f, x)); /* keeps a NaN */
    float whole = sdf_floor(bounded), f = bounded - whole;
    float tail = 0.00967377517f + f * (0.00124822895f + f * 2.15659718e-4f);
    float series = 0.693147063f + f * (0.240229085f + f * (0.0554861836f + f * tail));
    return (1.0f + f * series) * sdf_bits_float((sdf_float_bits(whole + SDF_ROUNDER) + 127u) << 23);
}

/* Within 2 + 1.3 |x| ulps. */
SDF_INLINE float sdf_exp(float x) { return sdf_exp2(x * 1.44269504f); }

/* Within 4 ulps, and exact at powers of two. x = m 2^e with m between sqrt(1/2) and sqrt(2), and
 * log m is an odd series in (m - 1) / (m + 1). */
SDF_INLINE float sdf_log2(float x) {
    uint32_t shifted = sdf_float_bits(x) + (0x3f800000u - 0x3f3504f3u);
    float e = (float)((int32_t)(shifted >> 23) - 127);
    float m = sdf_bits_float((shifted & 0x007fffffu) + 0x3f3504f3u);
    float s = (m - 1.0f) / (m + 1.0f), q = s * s;
    float finite =
        e + s * (2.88539004f + q * (0.961821795f + q * (0.574604571f + q * 0.479948491f)));
    float positive = sdf_select(x == SDF_INFINITY, x, finite);
    return sdf_select(x > 0.0f, positive, sdf_select(x == 0.0f, -SDF_INFINITY, SDF_NAN));
}

/* Within 4 ulps. */
SDF_INLINE float sdf_log(float x) { return sdf_log2(x) * 0.693147181f; }

/* The powers 0, 1, 2 and 3 multiply. For any other, a negative x gives NaN, and the result is
 * within 2 + 4 |y log2 x| ulps. */
SDF_INLINE float sdf_pow(float x, float y) {
    float power = sdf_exp2(y * sdf_log2(x));
    power = sdf_select(y == 3.0f, x * x * x, power);
    power = sdf_select(y == 2.0f, x * x, power);
    power = sdf_select(y == 1.0f, x, power);
    return sdf_select(y == 0.0f, 1.0f, power);
}

/* Within 4 + 1.3 |x| ulps for |x| <= 88. Near 0 the exponentials cancel, so a series takes over. */
SDF_INLINE float sdf_sinh(float x) {
    float grown = sdf_exp(sdf_abs(x)), q = x * x;
    float series = 0.166666667f + q * (0.00833333333f + q * (1.98412698e-4f + q * 2.75573192e-6f));
    return q < 1.0f ? x + x * q * series : sdf_flip_sign(0.5f * grown - 0.5f / grown, x);
}

/* Within 4 + 1.3 |x| ulps for |x| <= 88. */
SDF_INLINE float sdf_cosh(float x) {
    float grown = sdf_exp(sdf_abs(x));
    return 0.5f * grown + 0.5f / grown;
}

/* Within 5 ulps. */
SDF_INLINE float sdf_tanh(float x) {
    return sdf_abs(x) > 9.0f ? sdf_sign(x) : sdf_sinh(x) / sdf_cosh(x);
}

/* log(1 + x), within 6 ulps: the quotient makes up for what rounding 1 + x loses. */
SDF_INLINE float sdf_log1p(float x) {
    float sum = 1.0f + x, kept = sum - 1.0f;
    return kept == 0.0f ? x : sdf_log(sum) * (kept == x ? 1.0f : x / kept);
}

/* Within 7 ulps. Where x^2 would overflow, it is log |x| + log 2. */
SDF_INLINE float sdf_asinh(float x) {
    bool is_huge = sdf_abs(x) > 1.8e19f;
    float rest = sdf_select(is_huge, 0.0f, x * x / (1.0f + sdf_sqrt(x * x + 1.0f)));
    return sdf_flip_sign(sdf_log1p(sdf_abs(x) + rest) + sdf_select(is_huge, 0.693147181f, 0.0f), x);
}

/* Within 7 ulps. NaN below 1. Where 2 x would overflow, it is log x + log 2. */
SDF_INLINE float sdf_acosh(float x) {
    bool is_huge = x > 1.7e38f;
    float rest = sdf_select(is_huge, 0.0f, sdf_sqrt(x - 1.0f) * sdf_sqrt(x + 1.0f));
    return sdf_log1p((x - 1.0f) + rest) + sdf_select(is_huge, 0.693147181f, 0.0f);
}

/* Within 7 ulps. NaN outside [-1, 1]. */
SDF_INLINE float sdf_atanh(float x) {
    float size = sdf_abs(x);
    return sdf_flip_sign(0.5f * sdf_log1p(2.0f * size / (1.0f - size)), x);
}

#endif
