/* Culling's forward pass: takes the accumulators' intervals through one row after another.
 *
 * Where the tags show that a row leaves every accumulator as it was, that box does not need it. For
 * the other rows it notes what the backward pass will ask. */
#ifndef SDF_PRUNE_FORWARD_H
#define SDF_PRUNE_FORWARD_H

#include "prune/plans.h"

/* What a row may do in each box. Under a blend bound, a is the distance before it and b its shape,
 * both negated for an intersection so that all reads as for a union. */
typedef struct row_effect {
    _Alignas(SDF_CACHE_LINE) ir_mask changes[IR_BOXES]; /* it may change an accumulator */
    ir_mask has_bound[IR_BOXES];                        /* it has a blend bound that holds here */

    /* Only where it has: */
    float a_high[IR_BOXES], b_high[IR_BOXES];
    float a_low_less_reach[IR_BOXES];
    float floor[IR_BOXES]; /* if it changes anything, a and the result are both at least this */
    float reach;           /* with room for rounding */
    bool a_is_negated, b_is_negated;

    uint8_t uses[IR_MAX_ACCUMULATORS]; /* its plan's */
    uint32_t position;                 /* in the lists; for the caller to set */
} row_effect;

/* Gives the accumulators their first intervals. */
void sdf__begin_reduction(const prune_context *c, const ir_reduction *r);

/* Takes them through the row at hand. Returns whether it may change any, in any box; only then is
 * the effect filled in. */
bool sdf__bound_row(const prune_context *c, const row_plan *plan, row_effect *effect);

/* Gives the reduction's results their intervals. */
void sdf__end_reduction(const prune_context *c, const ir_reduction *r);

/* A blend bound is exact but for a few roundings. Some are at the size of the reach; this is a
 * generous allowance for those. */
SDF_INLINE float blend_rounding(float reach) { return reach * (2 * IR_MANY_ROUNDINGS); }

/* The others are at the size of the distances. These move x by `by`, and by enough for those. */
SDF_INLINE float blend_raised(float x, float by) {
    return x + (by + ((sdf_abs(x) + by) * IR_MANY_ROUNDINGS + SDF_TINY));
}
SDF_INLINE float blend_lowered(float x, float by) { return -blend_raised(-x, by); }

#endif
