/* Reassociation. A tree of hard unions, or of hard intersections, gives the same bits however it is
 * bracketed. As a chain it needs one register and not a stack, and is pruned best. */
#ifndef SDF_BUILDER_CHAINS_H
#define SDF_BUILDER_CHAINS_H

#include "builder/graph.h"

/* The same function, with each such tree made a chain: the graph itself, or a copy in the arena. */
const graph *sdf__make_chains(const graph *g, int *root, sdf_arena *arena);

#endif
