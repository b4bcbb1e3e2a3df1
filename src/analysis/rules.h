/* How each node is bounded: its rule.
 *
 * Most nodes go by their own operation. But intervals forget that two operands are related: for x
 * from -1 to 1 they put x * x from -1 to 1 too. So a few common formulas are recognised whole.
 *
 * An operation that is not named here is unbounded. It gets the whole line, and so has no slope and
 * takes part in no blend bound. To bound one, add its row to IR_OPERATION_RULES; tests/intervals.c
 * then checks that. To give it a slope as well, add a case in slopes.c. */
#ifndef SDF_ANALYSIS_RULES_H
#define SDF_ANALYSIS_RULES_H

#include "ir/ir.h"

/* X(operation, its bounds), in the functions of interval.h and the operands' intervals a, b, c. */
/* clang-format off */
#define IR_OPERATION_RULES(X) \
    X(ADD,     interval_add(a, b)) \
    X(SUB,     interval_add(a, interval_negate(b))) \
    X(MUL,     interval_multiply(a, b)) \
    X(DIV,     interval_divide(a, b)) \
    X(NEG,     interval_negate(a)) \
    X(ABS,     interval_abs(a)) \
    X(SQRT,    interval_sqrt(a)) \
    X(FLOOR,   interval_floor(a)) \
    X(MIN,     interval_min(a, b, IR_NAN_LOSES)) \
    X(MAX,     interval_max(a, b, IR_NAN_LOSES)) \
    X(LESSER,  interval_min(a, b, IR_SECOND_NAN_WINS)) \
    X(GREATER, interval_max(a, b, IR_SECOND_NAN_WINS)) \
    X(LT,      interval_less(a, b)) \
    X(LE,      interval_less_or_equal(a, b)) \
    X(EQ,      interval_equal(a, b)) \
    X(NOT,     interval_of(1 - a.high, 1 - a.low, a.tag, 0)) \
    X(SELECT,  interval_select(a, b, c)) \
    X(SIN,     interval_wave(a, sdf_sin(interval_middle(a)))) \
    X(COS,     interval_wave(a, sdf_cos(interval_middle(a)))) \
    X(EXP2,    interval_exp2(a)) \
    X(LOG2,    interval_log2(a)) \
    X(ATAN2,   interval_atan2(a, b))

/* The same for the rules that are no single operation. `fixed` is what all boxes share. */
#define IR_FORMULA_RULES(X) \
    /* All that is known is the rule's `low` and `high`. */ \
    X(RANGE,        fixed.range) \
    /* A node that does not vary, and so has a word. */ \
    X(NUMBER,       fixed.range) \
    /* a * a */ \
    X(SQUARE,       interval_square(a)) \
    /* a - floor(a) */ \
    X(FRACT,        interval_fract(a)) \
    /* a * a * (3 - 2 * a), the end of a smoothstep */ \
    X(EASE,         interval_ease(a)) \
    /* sdf_flip_sign(a, b) */ \
    X(FLIP_SIGN,    interval_flip_sign(a, b)) \
    /* The same, by something that has no interval, such as a bit of a hash. */ \
    X(EITHER_SIGN,  interval_flip_sign(a, fixed.range)) \
    /* a * (1 - c) + b * c, where the rule may negate a or b */ \
    X(MIX,          interval_mix(interval_negate_if(fixed.negates[0], a), \
                                 interval_negate_if(fixed.negates[1], b), c)) \
    /* sdf_known(..., a, b): within a of 0, while b is finite */ \
    X(HINT,         interval_of(-a.high, a.high, IR_DEPENDENT, interval_may_be_infinite(b))) \
    /* No node has these two. They stand in for MUL and DIV when b turns out to be one number, \
     * which halves the work. */ \
    X(TIMES_NUMBER, interval_multiply(a, fixed.range)) \
    X(OVER_NUMBER,  interval_divide(a, fixed.range))
/* clang-format on */

#define IR_RULES(X) IR_OPERATION_RULES(X) IR_FORMULA_RULES(X)

typedef enum ir_rule_kind {
    RULE_NONE,  /* no bound that is wanted depends on the node */
    RULE_INPUT, /* one side of the box */
#define X(name, bounds) RULE_##name,
    IR_RULES(X)
#undef X
} ir_rule_kind;

typedef struct ir_rule {
    uint16_t kind;   /* an ir_rule_kind */
    bool negates[2]; /* of a MIX */
    ir_value node;
    ir_value in[IR_MAX_OPERANDS]; /* the nodes whose intervals are a, b and c; or 0 */
    float low, high;              /* of a RANGE or an EITHER_SIGN */
} ir_rule;

/* Whether its node may depend on others than the rule's operands. */
static inline bool ir_rule_hides_operands(const ir_rule *rule) {
    return rule->kind == RULE_RANGE || rule->kind == RULE_HINT || rule->kind == RULE_EITHER_SIGN;
}

/* A rule for each node, in p's arena, from which the `wanted` nodes can be bounded. Those that do
 * not vary are taken as numbers, and a rule reads one only if a node that varies does. A PHI or a
 * RESULT is unbounded: it is for the user to do better. */
ir_rule *sdf__ir_choose_rules(const ir *p, const bool *varies, ir_values wanted);

#endif
