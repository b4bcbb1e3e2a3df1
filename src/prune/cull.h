/* Runs a program on intervals, through its folds, and finds which of their rows matter in each box.
 * For the idea, see Keeter, "Massively Parallel Rendering of Complex Closed-Form Implicit
 * Surfaces", 2020, and Barbier and others, "Lipschitz Pruning", 2025. */
#ifndef SDF_PRUNE_CULL_H
#define SDF_PRUNE_CULL_H

#include "prune/context.h"

/* For each fold, a list of rows. An item is where its row starts in `words`. */
typedef struct ir_lists {
    const uint32_t *words;
    uint32_t edges[IR_MAX_FOLDS + 1]; /* of the items, in `words` too */
} ir_lists;

/* The scratch for judging lists of up to that many rows in all. */
size_t sdf__docket_size(int rows);

/* Each takes lists that are exact throughout the boxes.
 *
 * The first returns a mask for each item, within the docket. A box's bit is set in the rows that it
 * needs: those, and no others, give the same bits there as all do. The second leaves the bounds of
 * every node outside the folds, and returns the first output's. */
const uint64_t *sdf__judge_rows(ir_pruner *p, const ir_intervals boxes[3], const ir_lists *lists,
                                void *docket);
const ir_intervals *sdf__bound_program(ir_pruner *p, const ir_intervals boxes[3],
                                       const ir_lists *lists);

#endif
