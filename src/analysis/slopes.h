/* Bounds a program's slope: its Lipschitz constant.
 *
 * What a program computes in floats is a staircase, and has no slope. So beside each node stands
 * its ideal: the same formula in real numbers. Throughout the boxes,
 *
 *     |ideal(p) - ideal(q)| <= max |p - q|        and        |node(p) - ideal(p)| <= error.
 *
 * Both are carried forwards by the rules of differentiation, with intervals to bound the factors.
 * A rule that slopes.c does not know has no slope. */
#ifndef SDF_ANALYSIS_SLOPES_H
#define SDF_ANALYSIS_SLOPES_H

#include "analysis/intervals.h"

/* What is known of the ideal's gradient, besides its length. */
typedef enum ir_gradient_kind {
    IR_ANY_DIRECTION,
    IR_ONE_DIRECTION, /* it is `direction` times something from -1 to 1, as in abs(p.x) */
    IR_AFFINE         /* it is `direction` everywhere */
} ir_gradient_kind;

/* In doubles, so that this analysis neither underflows nor rounds enough to matter. */
typedef struct ir_slope {
    double max, error; /* both infinite if there is no bound */
    ir_gradient_kind kind;
    double direction[IR_AXES];
} ir_slope;

/* The slope of `wanted`, within boxes that together fill one convex whole. `nodes` are the
 * outermost ones in order, which have been bounded in those boxes as far as `wanted`. `slopes` is
 * scratch, with room for every node. */
ir_slope sdf__ir_bound_slope(const ir_bounder *b, const ir_rule *rules, ir_values nodes,
                             ir_value wanted, ir_slope *slopes);

#endif
