#include "ir/intervals.h"

#define SQUARE IR_OP_COUNT /* a product of a value with itself */

typedef struct span {
    float low, high;
    int32_t tag;
} span;

/* Truths are masks of 32 bits, and selects work on bits, so that the loops stay vectorised. */
typedef int32_t mask;
#define IS(truth) (-(mask)(truth))

SDF_INLINE int32_t choose(mask first, int32_t a, int32_t b) { return b ^ ((a ^ b) & first); }
SDF_INLINE float pick(mask first, float a, float b) {
    return sdf_bits_float(
        (uint32_t)choose(first, (int32_t)sdf_float_bits(a), (int32_t)sdf_float_bits(b)));
}
SDF_INLINE span either(mask first, span a, span b) {
    return (span){pick(first, a.low, b.low), pick(first, a.high, b.high),
                  choose(first, a.tag, b.tag)};
}

SDF_INLINE mask may_be_nan(span a) { return (int32_t)((uint32_t)a.tag << 31) >> 31; }
SDF_INLINE mask is_exactly(span a, float x) {
    return IS(a.low == x) & IS(a.high == x) & ~may_be_nan(a);
}
SDF_INLINE mask holds_zero(span a) { return IS(a.low <= 0) & IS(a.high >= 0); }
SDF_INLINE mask is_endless(span a) { return IS(sdf_greater(-a.low, a.high) == SDF_INFINITY); }
SDF_INLINE span negated(span a) { return (span){-a.high, -a.low, a.tag ^ NEGATED}; }

/* A value of node `own`'s own, with the flags of its operands' tags. One that is a single number
 * depends on nothing. */
SDF_INLINE span made(int32_t own, float low, float high, int32_t tags, mask nan) {
    nan |= ~IS(low <= high);
    int32_t flags = (tags & DEPENDS & (~IS(low == high) | nan)) | (nan & MAY_BE_NAN);
    return (span){sdf_greater(low, -SDF_INFINITY), sdf_lesser(high, SDF_INFINITY), own | flags};
}

SDF_INLINE span sum(int32_t own, span a, span b) {
    span all = made(own, a.low + b.low, a.high + b.high, a.tag | b.tag,
                    may_be_nan(a) | may_be_nan(b) | (is_endless(a) & is_endless(b)));
    return either(is_exactly(b, 0), a, either(is_exactly(a, 0), b, all));
}

SDF_INLINE span hull_of(int32_t own, float p, float q, float r, float s, span a, span b, mask nan) {
    return made(own, sdf_min(sdf_min(p, q), sdf_min(r, s)), sdf_max(sdf_max(p, q), sdf_max(r, s)),
                a.tag | b.tag, may_be_nan(a) | may_be_nan(b) | nan);
}

SDF_INLINE span product(int32_t own, span a, span b) {
    span all = hull_of(own, a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high, a, b,
                       (is_endless(a) & holds_zero(b)) | (is_endless(b) & holds_zero(a)));
    return either(is_exactly(b, 1), a, either(is_exactly(a, 1), b, all));
}

SDF_INLINE span quotient(int32_t own, span a, span b) {
    span all = hull_of(own, a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high, a, b,
                       is_endless(a) & is_endless(b));
    return either(holds_zero(b), made(own, -SDF_INFINITY, SDF_INFINITY, a.tag | b.tag, -1), all);
}

SDF_INLINE span magnitude(int32_t own, span a) {
    return made(own, sdf_greater(sdf_greater(a.low, -a.high), 0), sdf_greater(-a.low, a.high),
                a.tag, may_be_nan(a));
}

SDF_INLINE span square(int32_t own, span a) {
    span size = magnitude(own, a);
    return made(own, size.low * size.low, size.high * size.high, a.tag, may_be_nan(a));
}

/* In min a NaN loses. In `lesser`, a < b ? a : b, one in b wins. */
SDF_INLINE span least(int32_t own, span a, span b, mask nan_loses) {
    mask a_nan = may_be_nan(a), b_nan = may_be_nan(b);
    float high = sdf_greater(sdf_lesser(a.high, b.high), pick(a_nan, b.high, -SDF_INFINITY));
    high = sdf_greater(high, pick(b_nan & nan_loses, a.high, -SDF_INFINITY));
    span all =
        made(own, sdf_lesser(a.low, b.low), high, a.tag | b.tag, b_nan & (a_nan | ~nan_loses));
    return either(IS(a.high <= b.low) & ~a_nan & (nan_loses | ~b_nan), a,
                  either(IS(b.high <= a.low) & ~(b_nan & nan_loses), b, all));
}

SDF_INLINE span truth(int32_t own, mask always, mask ever, span a, span b) {
    return made(own, pick(always & ~may_be_nan(a) & ~may_be_nan(b), 1, 0), pick(ever, 1, 0),
                a.tag | b.tag, 0);
}

SDF_INLINE span selection(int32_t own, span first, span a, span b) {
    span all = made(own, sdf_lesser(a.low, b.low), sdf_greater(a.high, b.high),
                    first.tag | a.tag | b.tag, may_be_nan(a) | may_be_nan(b));
    return either(IS(first.high > 0), either(IS(first.low > 0) | IS(a.tag == b.tag), a, all), b);
}

/* The slope is at most 1. The margin covers the function's error, and this one's rounding. */
SDF_INLINE span wave(int32_t own, span a, float at_low) {
    float reach =
        pick(IS(sdf_greater(-a.low, a.high) < 1e4f), (a.high - a.low) * 1.001f + 1e-5f, 2);
    return made(own, sdf_greater(at_low - reach, -1), sdf_lesser(at_low + reach, 1), a.tag,
                may_be_nan(a) | is_endless(a));
}

SDF_INLINE span operate(ir_op op, int32_t own, span a, span b, span c) {
    switch (op) {
    case IR_ADD: return sum(own, a, b);
    case IR_SUB: return sum(own, a, negated(b));
    case IR_MUL: return product(own, a, b);
    case IR_DIV: return quotient(own, a, b);
    case IR_NEG: return negated(a);
    case IR_ABS: return magnitude(own, a);
    case IR_SQRT:
        return made(own, sdf_sqrt(sdf_greater(a.low, 0)), sdf_sqrt(a.high), a.tag,
                    may_be_nan(a) | IS(a.low < 0));
    case IR_FLOOR: return made(own, sdf_floor(a.low), sdf_floor(a.high), a.tag, may_be_nan(a));
    case IR_MIN:
    case IR_LESSER: return least(own, a, b, IS(op == IR_MIN));
    case IR_MAX:
    case IR_GREATER: return negated(least(own, negated(a), negated(b), IS(op == IR_MAX)));
    case IR_LT: return truth(own, IS(a.high < b.low), IS(a.low < b.high), a, b);
    case IR_LE: return truth(own, IS(a.high <= b.low), IS(a.low <= b.high), a, b);
    case IR_EQ:
        return truth(own, IS(a.high <= b.low) & IS(b.high <= a.low),
                     IS(a.low <= b.high) & IS(b.low <= a.high), a, b);
    case IR_NOT: return made(own, 1 - a.high, 1 - a.low, a.tag, 0);
    case IR_SELECT: return selection(own, a, b, c);
    case IR_SIN: return wave(own, a, sdf_sin(a.low));
    case IR_COS: return wave(own, a, sdf_cos(a.low));
    default: return square(own, a);
    }
}

SDF_INLINE span load(const ir_intervals *from, int i) {
    return (span){from->low[i], from->high[i], from->tag[i]};
}

SDF_INLINE void store(ir_intervals *to, int i, span s) {
    to->low[i] = s.low;
    to->high[i] = s.high;
    to->tag[i] = s.tag;
}

SDF_INLINE span unknown(const ir_bounding *job, ir_value v) {
    ir_type type = (ir_type)ir_at(job->program, v)->type;
    int32_t own = v << TAG_SHIFT, depends = job->accumulated[v] ? DEPENDS : 0;
    if (job->varies[v] || type == IR_I32)
        return type == IR_BOOL ? made(own, 0, 1, depends, 0)
                               : made(own, -SDF_INFINITY, SDF_INFINITY, depends, -1);
    float x = type == IR_BOOL ? (float)(job->words[v] >> 31) : sdf_bits_float(job->words[v]);
    return made(own, x, x, 0, 0);
}

SDF_INLINE void bound_box(ir_op op, int32_t own, ir_intervals *to, const ir_intervals *a,
                          const ir_intervals *b, const ir_intervals *c, int i) {
    store(to, i, operate(op, own, load(a, i), load(b, i), load(c, i)));
}

/* An operation that has the same bounds, and a rule above. */
SDF_INLINE ir_op rule_for(const ir_node *n) {
    switch (n->op) {
    case IR_MUL: return n->in[0] == n->in[1] ? SQUARE : IR_MUL;
    case IR_BOTH: return IR_MIN;
    case IR_EITHER: return IR_MAX;
    case IR_SMALL_SIN: return IR_SIN;
    case IR_SMALL_COS: return IR_COS;
    default: return (ir_op)n->op;
    }
}

#define RULE(op)                                                                                   \
    case op:                                                                                       \
        SDF_SIMD_BY(16)                                                                            \
        for (int i = 0; i < IR_BOXES; i++) bound_box(op, v << TAG_SHIFT, to, a, b, c, i);          \
        return;

SDF_INLINE void bound_node(const ir_bounding *job, ir_value v) {
    const ir_node *n = ir_at(job->program, v);
    const ir_intervals *a = &job->intervals[n->in[0]], *b = &job->intervals[n->in[1]],
                       *c = &job->intervals[n->in[2]];
    ir_intervals *to = &job->intervals[v];
    /* clang-format off */
    // NOLINTBEGIN(bugprone-branch-clone): each has another constant
    switch (job->varies[v] ? rule_for(n) : IR_CONSTANT) {
        RULE(IR_ADD) RULE(IR_SUB) RULE(IR_MUL) RULE(SQUARE) RULE(IR_DIV) RULE(IR_NEG) RULE(IR_ABS)
        RULE(IR_SQRT) RULE(IR_FLOOR) RULE(IR_MIN) RULE(IR_MAX) RULE(IR_LESSER) RULE(IR_GREATER)
        RULE(IR_LT) RULE(IR_LE) RULE(IR_EQ) RULE(IR_NOT) RULE(IR_SELECT) RULE(IR_SIN) RULE(IR_COS)
    default: break;
    }
    // NOLINTEND(bugprone-branch-clone)
    /* clang-format on */
    span all = unknown(job, v);
    SDF_SIMD_BY(16)
    for (int i = 0; i < IR_BOXES; i++)
        to->low[i] = all.low, to->high[i] = all.high, to->tag[i] = all.tag;
}

SDF_INLINE void bound(const void *batch, const void *data) {
    const ir_bounding *job = batch;
    (void)data;
    for (int i = 0; i < job->count; i++) bound_node(job, job->nodes[i]);
}
SDF_STAMP(bound, bound)

const sdf_kernels sdf_ir_bound = SDF_KERNELS(bound);
