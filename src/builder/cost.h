/* An estimate of how many operations a point's distance takes, by which build.c chooses between a
 * loop and straight code.
 *
 * Each iteration pays for the whole body: for every kind of row, and every register. A loop wins
 * only if pruning leaves out enough rows to make up for that. A wrong estimate costs speed, and
 * never a bit. */
#ifndef SDF_BUILDER_COST_H
#define SDF_BUILDER_COST_H

#include "builder/schedule.h"

typedef struct graph_loop {
    ir_value end;
    int rows_kept;
} graph_loop;

typedef struct graph_program {
    ir *p;                      /* from a point to the root's scalars */
    SDF_LIST(graph_loop) loops; /* those over tables */
} graph_program;

/* About how many of a loop's rows a point runs, once it is pruned. */
int sdf__estimate_rows_kept(const graph_cut *cut, const graph_schedule *schedule);

int64_t sdf__estimate_cost(const graph_program *program);

#endif
