/* What a builder holds: a directed acyclic graph of the user's calls. build.c compiles it.
 *
 * A node is its index, and 0 is no node. Arguments come before their users. So a pass over rising
 * indices sees a node after all that it uses, one over falling indices sees it after all its users,
 * and neither recurses, however deep the graph. */
#ifndef SDF_BUILDER_GRAPH_H
#define SDF_BUILDER_GRAPH_H

#include "lang/apply.h"

#include <sdf/builder.h>

/* The most scalars that a constant or a parameter has. */
enum { GRAPH_MAX_NUMBERS = 4 };

/* All but a call are leaves. */
typedef enum graph_kind {
    GRAPH_POINT,
    GRAPH_TIME,
    GRAPH_CONSTANT,
    GRAPH_PARAMETER,
    GRAPH_CALL
} graph_kind;

/* A name that sdf_apply was given, with certain types of argument. */
typedef struct graph_operation {
    const char *spelling;
    int count, arguments[SDF_MAX_ARGUMENTS], result; /* among the graph's types */
    const ir *body;                                  /* see lang/apply.h */
} graph_operation;

typedef struct graph_node {
    uint8_t kind;  /* a graph_kind */
    uint8_t count; /* of its arguments */
    uint16_t type; /* among the graph's types */
    int operation; /* of a call */
    int first;     /* of a call's arguments, a constant's words or a parameter's defaults */
} graph_node;

typedef struct graph_parameter {
    const char *spelling;
    int first, size; /* among the defaults */
} graph_parameter;

typedef struct graph {
    SDF_LIST(graph_node) nodes;
    SDF_LIST(int) arguments;
    ir_words constants, defaults;
    SDF_LIST(graph_parameter) parameters;
    SDF_LIST(graph_operation) operations;
    SDF_LIST(const type *) types; /* one that is not numeric is first some operation's result */
    bool reads_raw_bits;          /* some operation does; see lang/raw_bits.h */
    bool prefers_loops;           /* see sdf__prefer_loops */
} graph;

static inline const graph_node *graph_at(const graph *g, int v) {
    SDF_ASSERT(v > 0 && v < g->nodes.count);
    return &g->nodes.at[v];
}
static inline bool graph_is_leaf(const graph *g, int v) {
    return graph_at(g, v)->kind != GRAPH_CALL;
}
static inline const type *graph_type_of(const graph *g, int v) {
    return g->types.at[graph_at(g, v)->type];
}
static inline int graph_argument_count(const graph *g, int v) { return graph_at(g, v)->count; }
static inline int graph_argument(const graph *g, int v, int i) {
    SDF_ASSERT(i >= 0 && i < graph_argument_count(g, v));
    return g->arguments.at[graph_at(g, v)->first + i];
}

/* The uniforms of a built shader: a word that every pass has, the time, and then the parameters. */
enum { GRAPH_TIME_WORD = LAST_TEXEL_WORD + 1, GRAPH_FIRST_PARAMETER_WORD };

static inline uint32_t graph_parameter_word(const graph *g, int v) {
    SDF_ASSERT(graph_at(g, v)->kind == GRAPH_PARAMETER);
    return (uint32_t)(GRAPH_FIRST_PARAMETER_WORD + graph_at(g, v)->first);
}

/* Appends a node, with the arguments that a call has, and returns it. */
int sdf__add_graph_node(graph *g, graph_node n, const int *arguments, sdf_arena *arena);

/* For each node up to the root: how many times it is an argument of one that the root needs. The
 * root counts as used once, so 0 means dead. */
int *sdf__count_uses(const graph *g, int root, sdf_arena *arena);

#endif
