/* Orders the rows of a loop, and gives each a register for its result.
 *
 * Every iteration pays for every register, so the order is chosen to need few. A chain needs one, a
 * turtle two, and a tree of n rows about log2(n), which it uses as a stack. */
#ifndef SDF_BUILDER_SCHEDULE_H
#define SDF_BUILDER_SCHEDULE_H

#include "builder/rows.h"

/* More would make each row cost as much as a hundred shapes. */
enum { GRAPH_MAX_REGISTERS = 256 };

typedef struct graph_row {
    int node;
    int first_read, read_count; /* the rows that it reads, among the schedule's `reads` */
    int readers;                /* how many rows read it */
    int destination;            /* its register, which may be one that it reads */
} graph_row;

typedef struct graph_schedule {
    SDF_LIST(graph_row) rows; /* in the order of their nodes */
    SDF_LIST(int) reads;
    int *order; /* in which the rows run; the first reads nothing, and the last gives the result */
    SDF_LIST(graph_class) registers;
} graph_schedule;

/* What the loops of one graph share while they are scheduled. */
typedef struct graph_scheduler {
    const graph_cut *cut;
    sdf_arena *arena;
    int *row_of;      /* for each node that is a row: its index among its loop's rows */
    int *visited_for; /* for each node: the latest row that was seen to need it */
    int visits_left;  /* see graph_growth_limit */
} graph_scheduler;

graph_scheduler sdf__new_scheduler(const graph_cut *cut, sdf_arena *arena);

/* `result` is one of the cut's. */
graph_schedule sdf__schedule_rows(graph_scheduler *s, int result);

static inline const graph_row *graph_row_at_step(const graph_schedule *s, int step) {
    SDF_ASSERT(step >= 0 && step < s->rows.count);
    return &s->rows.at[s->order[step]];
}

static inline const graph_row *graph_row_read(const graph_schedule *s, const graph_row *r, int i) {
    SDF_ASSERT(i >= 0 && i < r->read_count);
    return &s->rows.at[s->reads.at[r->first_read + i]];
}

#endif
