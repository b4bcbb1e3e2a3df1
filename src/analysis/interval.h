/* Interval arithmetic on floats: Moore, "Interval Analysis", 1966.
 *
 * An interval bounds the floats that the program computes, and not the real numbers that they stand
 * for. Rounding keeps order, so an operation on the ends of its operands' intervals needs no
 * outward rounding. These hold throughout:
 *
 * - Only the whole line, from -infinity to infinity, may hold a NaN.
 * - The two zeros count as one number.
 * - A truth is 0 or 1, and an integer is always the whole line.
 *
 * Nothing here branches, so that a loop over boxes is vectorised. */
#ifndef SDF_ANALYSIS_INTERVAL_H
#define SDF_ANALYSIS_INTERVAL_H

#include <sdf/math/elementary.h>

/* A truth as all ones or all zeros. Compilers vectorise these more surely than bools. */
typedef int32_t ir_mask;

SDF_INLINE ir_mask ir_mask_if(bool truth) { return -(ir_mask)truth; }
SDF_INLINE int32_t ir_pick(ir_mask first, int32_t a, int32_t b) { return b ^ ((a ^ b) & first); }
SDF_INLINE float ir_pick_float(ir_mask first, float a, float b) {
    return sdf_bits_float(
        (uint32_t)ir_pick(first, (int32_t)sdf_float_bits(a), (int32_t)sdf_float_bits(b)));
}

/* Bounds cannot show that min(d, s) is d itself, so each interval also has a tag. The user names
 * some values as sources, and the tag says how a value depends on them throughout the box:
 *
 *     IR_INDEPENDENT     not at all
 *     ir_source_tag(k)   it equals source k
 *     -ir_source_tag(k)  it equals that negated
 *     IR_DEPENDENT       in some other way, perhaps; and so does -IR_DEPENDENT
 *
 * So negating a value negates its tag, and tags ORed together are 0 only if all are independent. */
typedef int32_t ir_tag;
enum { IR_INDEPENDENT, IR_DEPENDENT, IR_FIRST_SOURCE };

SDF_INLINE ir_tag ir_source_tag(int number) { return IR_FIRST_SOURCE + number; }

typedef struct ir_interval {
    float low, high;
    ir_tag tag;
} ir_interval;

/* The relative error of one rounding, and of 32. The second is the margin wherever a bound must
 * allow for a handful, and is itself computed with a few more. */
#define IR_ONE_ROUNDING 0x1p-24f
#define IR_MANY_ROUNDINGS (32 * IR_ONE_ROUNDING)

/* sdf_sin and sdf_cos are within 4e-7 up to this angle. The error here allows for two of those. */
#define IR_ACCURATE_ANGLE 1e5f
#define IR_WAVE_ERROR 1e-6f

/* Questions */

/* The greatest absolute value. */
SDF_INLINE float interval_size(ir_interval a) { return sdf_greater(-a.low, a.high); }

/* Only the whole line's ends add up to a NaN. */
SDF_INLINE ir_mask interval_may_be_nan(ir_interval a) {
    return ir_mask_if(a.low + a.high != a.low + a.high);
}
SDF_INLINE ir_mask interval_may_be_infinite(ir_interval a) {
    return ir_mask_if(interval_size(a) > FLT_MAX);
}
SDF_INLINE ir_mask interval_may_be_zero(ir_interval a) {
    return ir_mask_if(a.low <= 0) & ir_mask_if(a.high >= 0);
}
SDF_INLINE ir_mask interval_is(ir_interval a, float x) {
    return ir_mask_if(a.low == x) & ir_mask_if(a.high == x);
}

/* Making results */

/* A result, of operands whose tags OR to `tags`. A single number depends on nothing. */
SDF_INLINE ir_interval interval_of(float low, float high, ir_tag tags, ir_mask may_be_nan) {
    low = ir_pick_float(may_be_nan, -SDF_INFINITY, low);
    high = ir_pick_float(may_be_nan, SDF_INFINITY, high);
    ir_mask depends = ir_mask_if(tags != IR_INDEPENDENT) & ir_mask_if(low < high);
    return (ir_interval){low, high, ir_pick(depends, IR_DEPENDENT, IR_INDEPENDENT)};
}

/* The result, with the tag of a or of b where it is known to equal that operand. */
SDF_INLINE ir_interval interval_equal_to(ir_interval result, ir_mask is_a, ir_interval a,
                                         ir_mask is_b, ir_interval b) {
    result.tag = ir_pick(is_a, a.tag, ir_pick(is_b, b.tag, result.tag));
    return result;
}

SDF_INLINE ir_interval interval_around(float p, float q, float r, float s, ir_tag tags,
                                       ir_mask may_be_nan) {
    return interval_of(sdf_lesser(sdf_lesser(p, q), sdf_lesser(r, s)),
                       sdf_greater(sdf_greater(p, q), sdf_greater(r, s)), tags, may_be_nan);
}

/* SDF_TINY covers results that underflow. */
SDF_INLINE ir_interval interval_widened(ir_interval a) {
    return (ir_interval){a.low - (sdf_abs(a.low) * IR_MANY_ROUNDINGS + SDF_TINY),
                         a.high + (sdf_abs(a.high) * IR_MANY_ROUNDINGS + SDF_TINY), a.tag};
}

/* Arithmetic */

SDF_INLINE ir_interval interval_negate(ir_interval a) {
    return (ir_interval){-a.high, -a.low, -a.tag};
}

SDF_INLINE ir_interval interval_negate_if(ir_mask negates, ir_interval a) {
    return (ir_interval){ir_pick_float(negates, -a.high, a.low),
                         ir_pick_float(negates, -a.low, a.high), ir_pick(negates, -a.tag, a.tag)};
}

/* An end that adds opposite infinities is a NaN, which loses to the infinity beside it. So wherever
 * the sum may be a NaN, it is the whole line. */
SDF_INLINE ir_interval interval_add(ir_interval a, ir_interval b) {
    ir_interval sum = interval_of(sdf_greater(a.low + b.low, -SDF_INFINITY),
                                  sdf_lesser(a.high + b.high, SDF_INFINITY), a.tag | b.tag, 0);
    return interval_equal_to(sum, interval_is(b, 0), a, interval_is(a, 0), b);
}

SDF_INLINE ir_interval interval_multiply(ir_interval a, ir_interval b) {
    ir_mask may_be_nan = (interval_may_be_infinite(a) & interval_may_be_zero(b)) |
                         (interval_may_be_infinite(b) & interval_may_be_zero(a));
    ir_interval product = interval_around(a.low * b.low, a.high * b.low, a.low * b.high,
                                          a.high * b.high, a.tag | b.tag, may_be_nan);
    return interval_equal_to(product, interval_is(b, 1), a, interval_is(a, 1), b);
}

SDF_INLINE ir_interval interval_divide(ir_interval a, ir_interval b) {
    ir_mask is_unbounded =
        interval_may_be_zero(b) | (interval_may_be_infinite(a) & interval_may_be_infinite(b));
    return interval_around(a.low / b.low, a.high / b.low, a.low / b.high, a.high / b.high,
                           a.tag | b.tag, is_unbounded);
}

/* The smallest absolute value. */
SDF_INLINE float interval_min_size(ir_interval a) {
    return sdf_greater(sdf_greater(a.low, -a.high), 0);
}

SDF_INLINE ir_interval interval_abs(ir_interval a) {
    return interval_of(interval_min_size(a), interval_size(a), a.tag, interval_may_be_nan(a));
}

SDF_INLINE ir_interval interval_square(ir_interval a) {
    float low = interval_min_size(a), high = interval_size(a);
    return interval_of(low * low, high * high, a.tag, interval_may_be_nan(a));
}

SDF_INLINE ir_interval interval_sqrt(ir_interval a) {
    return interval_of(sdf_sqrt(a.low), sdf_sqrt(a.high), a.tag, ir_mask_if(a.low < 0));
}

SDF_INLINE ir_interval interval_floor(ir_interval a) {
    return interval_of(sdf_floor(a.low), sdf_floor(a.high), a.tag, 0);
}

/* Choices */

/* In sdf_min a NaN loses. In sdf_lesser, which is a < b ? a : b, one in b wins. */
typedef enum ir_nan_rule { IR_NAN_LOSES, IR_SECOND_NAN_WINS } ir_nan_rule;

SDF_INLINE ir_interval interval_min(ir_interval a, ir_interval b, ir_nan_rule rule) {
    ir_interval min = interval_of(sdf_lesser(a.low, b.low), sdf_lesser(a.high, b.high),
                                  a.tag | b.tag, rule == IR_NAN_LOSES ? 0 : interval_may_be_nan(b));
    ir_mask are_numbers = ~interval_may_be_nan(a) & ~interval_may_be_nan(b);
    return interval_equal_to(min, ir_mask_if(a.high <= b.low) & are_numbers, a,
                             ir_mask_if(b.high <= a.low) & are_numbers, b);
}

SDF_INLINE ir_interval interval_max(ir_interval a, ir_interval b, ir_nan_rule rule) {
    return interval_negate(interval_min(interval_negate(a), interval_negate(b), rule));
}

/* A comparison of a and b, given whether it holds for all numbers in them, and for any. */
SDF_INLINE ir_interval interval_truth(ir_mask always, ir_mask ever, ir_interval a, ir_interval b) {
    always &= ~interval_may_be_nan(a) & ~interval_may_be_nan(b);
    return interval_of(ir_pick_float(always, 1, 0), ir_pick_float(ever, 1, 0), a.tag | b.tag, 0);
}

SDF_INLINE ir_interval interval_less(ir_interval a, ir_interval b) {
    return interval_truth(ir_mask_if(a.high < b.low), ir_mask_if(a.low < b.high), a, b);
}

SDF_INLINE ir_interval interval_less_or_equal(ir_interval a, ir_interval b) {
    return interval_truth(ir_mask_if(a.high <= b.low), ir_mask_if(a.low <= b.high), a, b);
}

SDF_INLINE ir_interval interval_equal(ir_interval a, ir_interval b) {
    return interval_truth(ir_mask_if(a.high <= b.low) & ir_mask_if(b.high <= a.low),
                          ir_mask_if(a.low <= b.high) & ir_mask_if(b.low <= a.high), a, b);
}

SDF_INLINE ir_interval interval_select(ir_interval condition, ir_interval a, ir_interval b) {
    ir_mask always = ir_mask_if(condition.low > 0), never = ir_mask_if(condition.high == 0);
    float low = sdf_lesser(ir_pick_float(never, b.low, a.low), ir_pick_float(always, a.low, b.low));
    float high =
        sdf_greater(ir_pick_float(never, b.high, a.high), ir_pick_float(always, a.high, b.high));
    ir_mask are_one_source = ir_mask_if(a.tag == b.tag) & ir_mask_if(a.tag >= IR_FIRST_SOURCE);
    return interval_equal_to(interval_of(low, high, condition.tag | a.tag | b.tag, 0),
                             always | are_one_source, a, never, b);
}

/* Functions. Ours are within a few roundings of the true ones, and need not keep order. */

/* For a function whose true values rise, from our results at the ends of a. */
SDF_INLINE ir_interval interval_rising(ir_interval a, float at_low, float at_high) {
    ir_interval wide = interval_widened((ir_interval){at_low, at_high, IR_INDEPENDENT});
    return interval_of(wide.low, wide.high, a.tag,
                       ~ir_mask_if(wide.low <= wide.high) | interval_may_be_nan(a));
}

SDF_INLINE ir_interval interval_exp2(ir_interval a) {
    return interval_rising(a, sdf_exp2(a.low), sdf_exp2(a.high));
}

/* An infinite low end could not be widened. */
SDF_INLINE ir_interval interval_log2(ir_interval a) {
    return interval_rising(a, sdf_log2(sdf_lesser(FLT_MAX, a.low)), sdf_log2(a.high));
}

SDF_INLINE float interval_middle(ir_interval a) { return 0.5f * a.low + 0.5f * a.high; }

/* A sine or cosine has a slope of at most 1, so it stays within half of a's width of its value at
 * the middle. The width rounds, and so does the middle, at the size of a. */
SDF_INLINE ir_interval interval_wave(ir_interval a, float at_middle) {
    const float just_over_half = 0.501f, whole_swing = 2;
    float size = interval_size(a);
    float swing =
        (a.high - a.low) * just_over_half + (size * (4 * IR_ONE_ROUNDING) + IR_WAVE_ERROR);
    swing = ir_pick_float(ir_mask_if(size < IR_ACCURATE_ANGLE), swing, whole_swing);
    return interval_of(sdf_greater(at_middle - swing, -1), sdf_lesser(at_middle + swing, 1), a.tag,
                       interval_may_be_infinite(a));
}

SDF_INLINE ir_interval interval_atan2(ir_interval a, ir_interval b) {
    const float just_over_pi = 3.1416f;
    return interval_of(-just_over_pi, just_over_pi, a.tag | b.tag,
                       interval_may_be_nan(a) | interval_may_be_nan(b));
}

/* Formulas that read one operand twice; see rules.h */

/* It rises between two whole numbers. A tiny negative number rounds up to 1. */
SDF_INLINE ir_interval interval_fract(ir_interval a) {
    ir_mask rises = ir_mask_if(sdf_floor(a.low) == sdf_floor(a.high));
    return interval_of(ir_pick_float(rises, sdf_fract(a.low), 0),
                       ir_pick_float(rises, sdf_fract(a.high), 1), a.tag,
                       interval_may_be_infinite(a));
}

/* From 0 to 1 it rises, but for three roundings at each of two places, and stays within them. A
 * single number needs no margin, which keeps 0 and 1 exact. */
SDF_INLINE ir_interval interval_ease(ir_interval a) {
    float low = a.low * a.low * (3 - 2 * a.low), high = a.high * a.high * (3 - 2 * a.high);
    float margin = ir_pick_float(ir_mask_if(a.low < a.high), 16 * IR_ONE_ROUNDING, 0);
    return interval_of(sdf_greater(low - margin, 0), sdf_lesser(high + margin, 1), a.tag,
                       ir_mask_if(a.low < 0) | ir_mask_if(a.high > 1));
}

/* a, negated if `by` has its sign bit set, as a zero may or may not. */
SDF_INLINE ir_interval interval_flip_sign(ir_interval a, ir_interval by) {
    ir_interval keeps = {ir_pick_float(ir_mask_if(by.low > 0), 1, 0),
                         ir_pick_float(ir_mask_if(by.high < 0), 0, 1), by.tag};
    return interval_select(keeps, a, interval_negate(a));
}

SDF_INLINE ir_interval interval_mix_at(ir_interval a, ir_interval b, float t) {
    float rest = 1 - t;
    return (ir_interval){
        sdf_lesser(a.low * rest, a.high * rest) + sdf_lesser(b.low * t, b.high * t),
        sdf_greater(a.low * rest, a.high * rest) + sdf_greater(b.low * t, b.high * t),
        IR_INDEPENDENT};
}

/* A mix is linear in each operand, so its extremes lie at their ends. Its roundings come to the
 * same as nudging a and b. At a weight of exactly 0 or 1 it is exact, if nothing overflows. */
SDF_INLINE ir_interval interval_mix(ir_interval a, ir_interval b, ir_interval t) {
    ir_interval x = interval_widened(a), y = interval_widened(b);
    ir_interval from = interval_mix_at(x, y, t.low), to = interval_mix_at(x, y, t.high);
    ir_mask is_finite =
        ir_mask_if((interval_size(x) + interval_size(y)) * (interval_size(t) + 1) < FLT_MAX);
    ir_mask is_a = interval_is(t, 0) & is_finite, is_b = interval_is(t, 1) & is_finite;
    float low = ir_pick_float(is_b, b.low, sdf_lesser(from.low, to.low));
    float high = ir_pick_float(is_b, b.high, sdf_greater(from.high, to.high));
    ir_interval mix =
        interval_of(ir_pick_float(is_a, a.low, low), ir_pick_float(is_a, a.high, high),
                    a.tag | b.tag | t.tag, ~is_finite);
    return interval_equal_to(mix, is_a, a, is_b, b);
}

#endif
