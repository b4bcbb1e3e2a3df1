/* A plan is the rules that bound one kind of row.
 *
 * A loop's body may hold every kind of shape and join, with selects that go by the row. A plan has
 * only the arms that its rows take, so bounding a sphere costs nothing for the boxes. It has two
 * parts: the shape, which does not depend on the accumulators, and then the join, which does. */
#ifndef SDF_PRUNE_PLANS_H
#define SDF_PRUNE_PLANS_H

#include "prune/blend_bounds.h"

/* Scenes have few kinds of row. With more, plans are made again as they are wanted. */
enum { PRUNE_CACHED_PLANS = 64 };

/* How a row uses an accumulator: a set of these. */
typedef enum accumulator_use {
    USE_READS = 1 << 0,
    USE_WRITES = 1 << 1,

    /* Only under a blend bound: */
    USE_REPLACES = 1 << 2,    /* where the shape wins outright, the row forgets what it held */
    USE_AS_DISTANCE = 1 << 3, /* it is the bound's a */
    USE_AS_SHAPE = 1 << 4     /* it is the bound's b */
} accumulator_use;

typedef struct row_plan {
    const ir_reduction *reduction; /* NULL if this place in the cache is empty */
    uint64_t branches;             /* a bit for each of the reduction's row_branches */

    /* Their operands are as they are once the row's selects are gone. */
    ir_rule *rules;
    int shape_count, count;

    /* For each accumulator: */
    ir_value *next; /* the node that has its value after the row */
    uint8_t uses[IR_MAX_ACCUMULATORS];

    blend_bound blend; /* of the latest row that had this plan */
} row_plan;

/* The plan for the row at hand, with that row's blend bound. It lasts until the next call. */
const row_plan *sdf__plan_row(const prune_context *c, const ir_reduction *r);

static inline const ir_rule *plan_join(const row_plan *plan) {
    return plan->rules + plan->shape_count;
}
static inline const ir_rule *plan_end(const row_plan *plan) { return plan->rules + plan->count; }

#endif
