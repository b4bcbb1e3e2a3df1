/* Cuts a graph into rows.
 *
 * A row is what one iteration of a loop computes: a node, and as much below it as is not in other
 * rows. Typically that is one join with one shape, which is what pruning can best leave out. A row
 * leaves its result in a register, where later rows read it.
 *
 * A value that several rows need can reach them in three ways. If it is small, as the transform of
 * a group is, each row computes it again, so that rows stay independent. Otherwise it is a row
 * itself, as each step of a turtle is. Or it is computed once, before the loop. */
#ifndef SDF_BUILDER_ROWS_H
#define SDF_BUILDER_ROWS_H

#include "builder/structure.h"

/* One way to compile a graph. Where a graph passes a limit, the step that finds out gives up with
 * SDF_INVALID, and build.c tries another way. */
typedef struct graph_strategy {
    int row_size;    /* the most calls that a row has to itself; 0 for no rows at all */
    int shared_size; /* the most calls in a shared value that each row computes again */
    int hoisted;     /* the most larger ones to compute before the loop; if 0, they are rows */
    int registers;   /* the most that a loop may have */
} graph_strategy;

typedef enum graph_role {
    GRAPH_INLINE, /* each row that needs it computes it */
    GRAPH_ROW,
    GRAPH_OUTSIDE /* it is computed before any loop that needs it */
} graph_role;

/* Registers of one class hold values of one type. Those that do not depend on the point have
 * classes of their own, so that pruning can work them out beforehand. */
typedef struct graph_class {
    uint16_t type;
    bool varies;
} graph_class;

static inline bool graph_same_class(graph_class a, graph_class b) {
    return a.type == b.type && a.varies == b.varies;
}

typedef struct graph_cut {
    const graph *graph;
    const graph_facts *facts;
    graph_strategy strategy;
    uint8_t *roles;     /* of each node, a graph_role */
    bool *starts_chain; /* it is a chain's first value, as 1e9 is, and takes the chain's register */

    /* The hoisted nodes and the root, from the last to the first. Each is outside all other rows,
     * and is the last row of a loop of its own if it has enough of them. */
    SDF_LIST(int) results;
} graph_cut;

/* Computing shared values again makes a graph larger. This is how many calls it may come to, which
 * keeps time and memory in proportion to the graph. */
static inline int graph_growth_limit(int nodes) {
    enum { FOR_ANY_GRAPH = 1 << 22, FOR_EACH_NODE = 2 };
    return FOR_ANY_GRAPH + FOR_EACH_NODE * nodes;
}

graph_cut sdf__cut_into_rows(const graph_structure *s, graph_strategy strategy, sdf_arena *arena);

static inline graph_role graph_role_of(const graph_cut *cut, int v) {
    return (graph_role)cut->roles[v];
}

static inline graph_class graph_class_of(const graph_cut *cut, int v) {
    return (graph_class){graph_at(cut->graph, v)->type,
                         cut->facts[v].varies || cut->starts_chain[v]};
}

#endif
