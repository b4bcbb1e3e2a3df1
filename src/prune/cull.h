/* Runs a program on intervals, through its reductions, and finds which rows each of 64 boxes needs.
 *
 * A row is culled from a box for one of two reasons: it changes nothing there (forward.h), or later
 * rows undo what it changes (backward.h).
 *
 * The lists that it is given must be exact throughout the boxes (rows.h). If the frame stops, the
 * result is NULL. */
#ifndef SDF_PRUNE_CULL_H
#define SDF_PRUNE_CULL_H

#include "prune/rows.h"

/* The bytes of scratch for culling lists of up to that many rows in all. */
size_t sdf__cull_scratch_size(int rows);

/* For each item of the lists, in order, the boxes that need it: bit i for box i. The items that
 * have a box's bit make lists that are exact in it. The result lies in the scratch. */
const uint64_t *sdf__cull_rows(prune_context *c, const ir_boxes *boxes, const row_lists *lists,
                               void *scratch);

/* Only goes forwards. Returns the first output's intervals, and leaves in the context those of the
 * outermost nodes that it needs. */
const ir_intervals *sdf__bound_program(prune_context *c, const ir_boxes *boxes,
                                       const row_lists *lists);

#endif
