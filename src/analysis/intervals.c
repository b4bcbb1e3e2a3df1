#include "analysis/intervals.h"

/* A product or a quotient whose second operand is one number needs half the work. */
enum { TIMES_NUMBER = RULE_COUNT, OVER_NUMBER };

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

SDF_INLINE float size_of_span(span a) { return sdf_greater(-a.low, a.high); }
SDF_INLINE mask may_be_nan(span a) { return IS(a.low + a.high != a.low + a.high); }
SDF_INLINE mask is_endless(span a) { return IS(size_of_span(a) > FLT_MAX); }
SDF_INLINE mask is_exactly(span a, float x) { return IS(a.low == x) & IS(a.high == x); }
SDF_INLINE mask holds_zero(span a) { return IS(a.low <= 0) & IS(a.high >= 0); }
SDF_INLINE span negated(span a) { return (span){-a.high, -a.low, -a.tag}; }

/* A new value, from operands with those tags. One that is a single number depends on nothing. */
SDF_INLINE span made(float low, float high, int32_t tags, mask nan) {
    low = pick(nan, -SDF_INFINITY, low);
    high = pick(nan, SDF_INFINITY, high);
    return (span){low, high, IS(tags != 0) & IS(low < high) & IS_DEPENDENT};
}

/* The same bounds, known to be those of a or of b where these hold. */
SDF_INLINE span equal_to(span all, mask is_a, span a, mask is_b, span b) {
    return (span){all.low, all.high, choose(is_a, a.tag, choose(is_b, b.tag, all.tag))};
}

/* Opposite infinities give the whole line by themselves. */
SDF_INLINE span sum(span a, span b) {
    span all = made(sdf_greater(a.low + b.low, -SDF_INFINITY),
                    sdf_lesser(a.high + b.high, SDF_INFINITY), a.tag | b.tag, 0);
    return equal_to(all, is_exactly(b, 0), a, is_exactly(a, 0), b);
}

SDF_INLINE span hull_of(float p, float q, float r, float s, int32_t tags, mask nan) {
    return made(sdf_lesser(sdf_lesser(p, q), sdf_lesser(r, s)),
                sdf_greater(sdf_greater(p, q), sdf_greater(r, s)), tags, nan);
}

SDF_INLINE span product(span a, span b) {
    span all =
        hull_of(a.low * b.low, a.high * b.low, a.low * b.high, a.high * b.high, a.tag | b.tag,
                (is_endless(a) & holds_zero(b)) | (is_endless(b) & holds_zero(a)));
    return equal_to(all, is_exactly(b, 1), a, is_exactly(a, 1), b);
}

SDF_INLINE span quotient(span a, span b) {
    return hull_of(a.low / b.low, a.high / b.low, a.low / b.high, a.high / b.high, a.tag | b.tag,
                   holds_zero(b) | (is_endless(a) & is_endless(b)));
}

SDF_INLINE span magnitude(span a, bool squared) {
    float low = sdf_greater(sdf_greater(a.low, -a.high), 0), high = size_of_span(a);
    return made(squared ? low * low : low, squared ? high * high : high, a.tag, may_be_nan(a));
}

/* In min a NaN loses. In `lesser`, a < b ? a : b, one in b wins. */
SDF_INLINE span least(span a, span b, bool nan_loses) {
    span all = made(sdf_lesser(a.low, b.low), sdf_lesser(a.high, b.high), a.tag | b.tag,
                    nan_loses ? 0 : may_be_nan(b));
    mask numbers = ~may_be_nan(a) & ~may_be_nan(b);
    return equal_to(all, IS(a.high <= b.low) & numbers, a, IS(b.high <= a.low) & numbers, b);
}

SDF_INLINE span truth(mask always, mask ever, span a, span b) {
    return made(pick(always & ~may_be_nan(a) & ~may_be_nan(b), 1, 0), pick(ever, 1, 0),
                a.tag | b.tag, 0);
}

SDF_INLINE span selection(span first, span a, span b) {
    mask always = IS(first.low > 0), never = IS(first.high == 0);
    span all = made(sdf_lesser(pick(never, b.low, a.low), pick(always, a.low, b.low)),
                    sdf_greater(pick(never, b.high, a.high), pick(always, a.high, b.high)),
                    first.tag | a.tag | b.tag, 0);
    return equal_to(all, always | (IS(a.tag == b.tag) & IS(a.tag >= IS_ACCUMULATOR)), a, never, b);
}

/* Allows for errors of up to 32 roundings. */
SDF_INLINE span widened(span a) {
    return (span){a.low - (sdf_abs(a.low) * 0x1p-19f + SDF_TINY),
                  a.high + (sdf_abs(a.high) * 0x1p-19f + SDF_TINY), a.tag};
}

/* For a function whose true values rise, from its results at the ends. */
SDF_INLINE span rising(span a, float at_low, float at_high) {
    span all = widened((span){at_low, at_high, 0});
    return made(all.low, all.high, a.tag, ~IS(all.low <= all.high) | may_be_nan(a));
}

/* The slope is at most 1. The margin covers the function's error, and this one's rounding. */
SDF_INLINE span wave(span a, float at_middle) {
    float size = size_of_span(a);
    float reach = pick(IS(size < 1e4f), (a.high - a.low) * 0.501f + (size * 0x1p-22f + 1e-6f), 2);
    return made(sdf_greater(at_middle - reach, -1), sdf_lesser(at_middle + reach, 1), a.tag,
                is_endless(a));
}

/* From 0 to 1 it rises, and stays within them. */
SDF_INLINE span ease(span a) {
    float low = a.low * a.low * (3 - 2 * a.low), high = a.high * a.high * (3 - 2 * a.high);
    float margin = pick(IS(a.low < a.high), 0x1p-20f, 0);
    return made(sdf_greater(low - margin, 0), sdf_lesser(high + margin, 1), a.tag,
                IS(a.low < 0) | IS(a.high > 1));
}

SDF_INLINE span with_sign(span a, span by) {
    mask kept = IS(by.low > 0), flipped = IS(by.high < 0);
    span first = {pick(kept, 1, 0), pick(flipped, 0, 1), by.tag};
    return selection(first, a, negated(a));
}

SDF_INLINE span mix_at(span a, span b, float t) {
    float rest = 1 - t;
    return (span){sdf_lesser(a.low * rest, a.high * rest) + sdf_lesser(b.low * t, b.high * t),
                  sdf_greater(a.low * rest, a.high * rest) + sdf_greater(b.low * t, b.high * t), 0};
}

/* A mix is linear in each operand, so its extremes lie at their ends. Its roundings come to the
 * same as nudging a and b. */
SDF_INLINE span mixture(span a, span b, span t) {
    span x = widened(a), y = widened(b), from = mix_at(x, y, t.low), to = mix_at(x, y, t.high);
    mask nan = ~IS((size_of_span(x) + size_of_span(y)) * (size_of_span(t) + 1) < FLT_MAX);
    mask is_a = is_exactly(t, 0) & ~nan, is_b = is_exactly(t, 1) & ~nan;
    float low = sdf_lesser(from.low, to.low);
    float high = sdf_greater(from.high, to.high);
    span all = made(pick(is_a, a.low, pick(is_b, b.low, low)),
                    pick(is_a, a.high, pick(is_b, b.high, high)), a.tag | b.tag | t.tag, nan);
    return equal_to(all, is_a, a, is_b, b);
}

/* What is the same in every box. */
typedef struct setting {
    span range;
    mask negates[2];
} setting;

SDF_INLINE span negated_if(mask negates, span a) {
    return (span){pick(negates, -a.high, a.low), pick(negates, -a.low, a.high),
                  choose(negates, -a.tag, a.tag)};
}

SDF_INLINE span operate(int kind, span a, span b, span c, setting s) {
    float middle = 0.5f * a.low + 0.5f * a.high;
    switch (kind) {
    case IR_ADD: return sum(a, b);
    case IR_SUB: return sum(a, negated(b));
    case IR_MUL: return product(a, b);
    case TIMES_NUMBER: return product(a, (span){s.range.low, s.range.low, 0});
    case IR_DIV: return quotient(a, b);
    case OVER_NUMBER: return quotient(a, (span){s.range.low, s.range.low, 0});
    case IR_NEG: return negated(a);
    case IR_ABS:
    case RULE_SQUARE: return magnitude(a, kind == RULE_SQUARE);
    case IR_SQRT: return made(sdf_sqrt(a.low), sdf_sqrt(a.high), a.tag, IS(a.low < 0));
    case IR_FLOOR: return made(sdf_floor(a.low), sdf_floor(a.high), a.tag, 0);
    case IR_MIN:
    case IR_LESSER: return least(a, b, kind == IR_MIN);
    case IR_MAX:
    case IR_GREATER: return negated(least(negated(a), negated(b), kind == IR_MAX));
    case IR_LT: return truth(IS(a.high < b.low), IS(a.low < b.high), a, b);
    case IR_LE: return truth(IS(a.high <= b.low), IS(a.low <= b.high), a, b);
    case IR_EQ:
        return truth(IS(a.high <= b.low) & IS(b.high <= a.low),
                     IS(a.low <= b.high) & IS(b.low <= a.high), a, b);
    case IR_NOT: return made(1 - a.high, 1 - a.low, a.tag, 0);
    case IR_SELECT: return selection(a, b, c);
    case IR_SIN: return wave(a, sdf_sin(middle));
    case IR_COS: return wave(a, sdf_cos(middle));
    case IR_EXP2: return rising(a, sdf_exp2(a.low), sdf_exp2(a.high));
    case IR_LOG2: return rising(a, sdf_log2(sdf_lesser(FLT_MAX, a.low)), sdf_log2(a.high));
    case IR_ATAN2: return made(-3.1416f, 3.1416f, a.tag | b.tag, may_be_nan(a) | may_be_nan(b));
    case IR_KNOWN: return made(-a.high, a.high, s.range.tag, is_endless(b));
    case RULE_FRACT: {
        mask within = IS(sdf_floor(a.low) == sdf_floor(a.high));
        return made(pick(within, sdf_fract(a.low), 0), pick(within, sdf_fract(a.high), 1), a.tag,
                    is_endless(a));
    }
    case RULE_EASE: return ease(a);
    case RULE_SIGNED: return with_sign(a, b);
    case RULE_MIX: return mixture(negated_if(s.negates[0], a), negated_if(s.negates[1], b), c);
    default: return s.range;
    }
}

typedef struct operands {
    ir_intervals *to;
    const ir_intervals *a, *b, *c;
    const int32_t *a_tag, *b_tag, *c_tag;
} operands;

SDF_INLINE void bound_box(int kind, bool tagged, operands o, setting s, int i) {
    span result = operate(kind, (span){o.a->low[i], o.a->high[i], o.a_tag[i]},
                          (span){o.b->low[i], o.b->high[i], o.b_tag[i]},
                          (span){o.c->low[i], o.c->high[i], o.c_tag[i]}, s);
    o.to->low[i] = result.low;
    o.to->high[i] = result.high;
    if (tagged) o.to->tag[i] = result.tag;
}

SDF_INLINE span number_of(const ir_bounding *job, ir_value v) {
    ir_type type = ir_type_of(job->folds->program, v);
    float x = type == IR_BOOL ? (float)(job->words[v] >> 31) : sdf_bits_float(job->words[v]);
    return made(x, x, 0, IS(type == IR_I32 || x != x));
}

#define RULE(kind)                                                                                 \
    case kind:                                                                                     \
        SDF_SIMD_BY(16) for (int i = 0; i < IR_BOXES; i++) bound_box(kind, tagged, o, s, i);       \
        break;

SDF_INLINE void follow(const ir_bounding *job, const ir_rule *r, bool tagged) {
    ir_intervals *all = job->intervals;
    operands o = {all + r->to,           all + r->in[0],         all + r->in[1],
                  all + r->in[2],        ir_tags(job, r->in[0]), ir_tags(job, r->in[1]),
                  ir_tags(job, r->in[2])};
    setting s = {{r->low, r->high, IS_DEPENDENT}, {IS(r->signs[0] < 0), IS(r->signs[1] < 0)}};
    int kind = r->kind;
    if (kind == RULE_NUMBER) s.range = number_of(job, r->to), kind = RULE_RANGE;
    if ((kind == IR_MUL || kind == IR_DIV) && !job->folds->varies[r->in[1]] &&
        (s.range.low = o.b->low[0]) == o.b->high[0])
        kind = kind == IR_MUL ? TIMES_NUMBER : OVER_NUMBER;
    /* clang-format off */
    // NOLINTBEGIN(bugprone-branch-clone): each has another constant
    switch (kind) {
        RULE(IR_ADD) RULE(IR_SUB) RULE(IR_MUL) RULE(IR_DIV) RULE(TIMES_NUMBER) RULE(OVER_NUMBER)
        RULE(IR_NEG) RULE(IR_ABS) RULE(IR_SQRT) RULE(IR_FLOOR) RULE(IR_MIN) RULE(IR_MAX)
        RULE(IR_LESSER) RULE(IR_GREATER) RULE(IR_LT) RULE(IR_LE) RULE(IR_EQ) RULE(IR_NOT)
        RULE(IR_SELECT) RULE(IR_SIN) RULE(IR_COS) RULE(IR_EXP2) RULE(IR_LOG2) RULE(IR_ATAN2)
        RULE(IR_KNOWN) RULE(RULE_RANGE) RULE(RULE_SQUARE) RULE(RULE_FRACT) RULE(RULE_SIGNED)
        RULE(RULE_EASE) RULE(RULE_MIX)
    default: break;
    }
    // NOLINTEND(bugprone-branch-clone)
    /* clang-format on */
}

SDF_INLINE void bound(const void *batch, const void *data) {
    const ir_bounding job = *(const ir_bounding *)batch;
    (void)data;
    for (const ir_rule *r = job.rules; r < job.rules + job.count; r++) {
        if (job.folds->accumulated[r->to])
            follow(&job, r, true);
        else
            follow(&job, r, false);
    }
}
SDF_STAMP(bound, bound)

const sdf_kernels sdf__ir_bound = SDF_KERNELS(bound);
