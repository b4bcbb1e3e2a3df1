/* Loops over shapes.
 *
 * A fold is an outermost loop whose turns do not depend on the point, and that hands on only what
 * it accumulates. All that a turn computes without the point makes one row of a table. The loop can
 * then run over any list of rows, and pruning makes shorter lists, never new code. */
#ifndef SDF_ANALYSIS_REDUCTIONS_H
#define SDF_ANALYSIS_REDUCTIONS_H

#include "ir/rewrite.h"

enum { IR_MAX_FOLDS = 8, IR_MAX_ACCUMULATORS = 160, IR_MIN_ROWS = 33 };

typedef struct ir_fold {
    ir_value end;
    ir_values body, accumulators, counters, columns;
    ir_values tests;       /* truths that are cheaper to work out from the columns than to read */
    ir_values results;     /* of each accumulator, or 0 */
    ir_values deciders;    /* the conditions of selects that the row alone decides */
    bool mixes_passengers; /* perhaps: see laws.c */
} ir_fold;

typedef struct ir_folds {
    const ir *program;
    ir_outline outline;
    bool *varies;      /* it is no uniform, and belongs in no row */
    bool *accumulated; /* it lies in a fold, and depends on that one's accumulators */
    bool can_prune;    /* provided that the outputs hide the sign of a zero */
    int count;
    ir_fold at[IR_MAX_FOLDS];
} ir_folds;

/* The first makes one loop of each nest that it can, or returns NULL. */
ir *sdf__ir_flatten(const ir *p);
ir *sdf__ir_constant_phis(const ir *p);

/* NULL if the program is plain, or too large. */
const ir_folds *sdf__ir_find_folds(const ir *p, sdf_arena *keep);

/* -1 if that node is none. */
static inline int ir_accumulator_number(const ir_fold *fold, ir_value v) {
    int k = fold->accumulators.count - 1;
    while (k >= 0 && fold->accumulators.at[k] != v) k--;
    return k;
}

/* -1 if that loop is no fold. */
int sdf__ir_fold_number(const ir_folds *f, ir_value end);

/* The program with each fold run over a list, which each lane has for itself. The inputs after the
 * point are the edges of an ir_lists. The item at the last edge must name some row too. */
ir *sdf__ir_over_lists(const ir_folds *folds);

#endif
