/* How each node is bounded. Mostly by its own operation; but intervals forget that two operands are
 * related, so a few common formulas are recognised whole. */
#ifndef SDF_ANALYSIS_RULES_H
#define SDF_ANALYSIS_RULES_H

#include "analysis/reductions.h"

enum {
    RULE_NONE = IR_OP_COUNT, /* no bound depends on it */
    RULE_NUMBER,             /* it does not vary */
    RULE_RANGE,              /* all that is known is `low` and `high` */
    RULE_SQUARE,             /* a * a */
    RULE_FRACT,              /* a - floor(a) */
    RULE_EASE,               /* a * a * (3 - 2 * a) */
    RULE_SIGNED,             /* a, negated if b has a sign bit; without b, perhaps negated */
    RULE_MIX,                /* signs[0] * a * (1 - c) + signs[1] * b * c */
    RULE_COUNT
};

typedef struct ir_rule {
    uint16_t kind; /* an ir_op, or one of those */
    int8_t signs[2];
    ir_value to, in[3];
    float low, high;
} ir_rule;

/* One for each node. */
const ir_rule *sdf__ir_choose_rules(const ir_folds *f);

#endif
