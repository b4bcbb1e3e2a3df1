/* A graph as IR: a loop over a table where there are enough rows, and straight code elsewhere. */
#ifndef SDF_BUILDER_EMIT_H
#define SDF_BUILDER_EMIT_H

#include "builder/cost.h"

/* `bodies` has one for each of the graph's operations. */
graph_program sdf__emit_graph(const graph_structure *s, graph_strategy strategy,
                              const ir *const *bodies, bool unoptimised, sdf_arena *arena);

#endif
