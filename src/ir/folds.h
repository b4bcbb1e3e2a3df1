/* Loops over shapes.
 *
 * A fold is an outermost loop whose turns do not depend on the point, and that hands on only what
 * it accumulates. All that a turn computes without the point makes one row of a table. The loop can
 * then run over any list of rows, and pruning makes shorter lists, never new code. */
#ifndef SDF_IR_FOLDS_H
#define SDF_IR_FOLDS_H

#include "ir/rewrite.h"

enum { IR_MOST_FOLDS = 8, IR_FEWEST_ROWS = 65 };

typedef struct ir_fold {
    ir_value end;
    ir_value distance; /* the accumulator that the loop compares */
    ir_values body, accumulators, counters, columns;
} ir_fold;

typedef struct ir_folds {
    const ir *program;
    ir_outline outline;
    bool *varies;      /* it is no uniform, and belongs in no row */
    bool *accumulated; /* it depends on an accumulator */
    int count;
    ir_fold at[IR_MOST_FOLDS];
} ir_folds;

/* NULL if there is nothing to prune. Pruning may change the sign of a zero, so the program's
 * outputs must hide that. */
const ir_folds *sdf_ir_find_folds(const ir *p);

/* The program with each fold run over a list. In IR_LIST, words 2f and 2f + 1 say where the list of
 * fold f starts and ends. Each item is where a row starts in IR_ROWS. */
ir *sdf_ir_over_lists(const ir_folds *folds);

#endif
