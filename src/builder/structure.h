/* Finds the shapes and the joins of a graph, from its structure and types alone.
 *
 * A node dominates another if every path from the root to the other passes through it. What a node
 * dominates, its subtree here, is what exists for its sake only. In a graph that is a tree, that is
 * all below it. But dominators also see through sharing. In `x < y ? x : y`, and in a smooth
 * minimum written out in ten nodes, x and y are used twice, yet both are children of the last node.
 *
 * A join is a node that has two shapes among its children, and compares them. A shape is a child
 * that depends on the point, is a float or of the join's type, and is not trivial to compute.
 *
 * This only steers where rows.c cuts the graph. A wrong guess costs speed, and never a bit. */
#ifndef SDF_BUILDER_STRUCTURE_H
#define SDF_BUILDER_STRUCTURE_H

#include "builder/graph.h"

/* A subtree with more calls than this is more than one ordinary shape. */
enum { GRAPH_SMALL_SUBTREE = 32 };

/* A subtree with this many joins is a group of shapes, and not one compound shape. */
enum { GRAPH_GROUP_JOINS = 8 };

typedef struct graph_facts {
    int uses;        /* see sdf__count_uses; the rest is 0 for a dead node */
    int dominator;   /* the nearest, or 0 for the root and the leaves */
    int depth;       /* the calls on the longest path from here to a leaf */
    int size, joins; /* the calls and the joins in its subtree */
    int heaviest;    /* its child with the most joins, or else the largest; or 0 */
    bool varies;     /* it depends on the point */
    bool picks;      /* its own operation picks among distances or samples, as min does */
    bool is_shape, is_join;
} graph_facts;

typedef struct graph_structure {
    const graph *graph;
    int root;
    graph_facts *of; /* each node */
    int trunk;       /* how many nodes have joins or a large subtree: roughly the count of rows */
    int forks;       /* how many have two groups among their children */
} graph_structure;

graph_structure sdf__find_structure(const graph *g, int root, sdf_arena *arena);

#endif
