/* What a builder holds. It becomes a shape's source, and a table of the numbers in that. */
#ifndef SDF_BUILDER_GRAPH_H
#define SDF_BUILDER_GRAPH_H

#include "shader/shader.h"

#include <sdf/builder.h>

typedef struct graph_node {
    const type *type;
    const char *form; /* an expression, with $a, $b and so on for its arguments; NULL for numbers */
    int first, count; /* among the graph's arguments, or its numbers */
    name *parameter;
} graph_node;

typedef SDF_LIST(float) graph_numbers;

typedef struct graph {
    SDF_LIST(graph_node) nodes; /* each after its arguments */
    SDF_LIST(int) arguments;
    graph_numbers numbers;
} graph;

typedef struct composition {
    sdf_text source; /* it reads the table from channel 0 */
    graph_numbers table;
    SDF_LIST(parameter_use) uses;
} composition;

/* graph.c. The root counts as used once. */
int *sdf__count_uses(const graph *g, int root, sdf_arena *arena);

/* The same function, with each tree of hard unions, or of hard intersections, made one chain. */
const graph *sdf__unbalance(const graph *g, int *root, sdf_arena *arena);

/* compose.c */
composition sdf__compose(const graph *g, int root, sdf_arena *arena);

#endif
