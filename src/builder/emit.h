/* A graph as IR: a loop over a table wherever there are enough rows, and straight code elsewhere.
 */
#ifndef SDF_BUILDER_EMIT_H
#define SDF_BUILDER_EMIT_H

#include "builder/rows.h"

/* A program from a point to the root's scalars. `bodies` has one for each of the graph's
 * operations. */
ir *sdf__emit_graph(const graph_structure *s, graph_strategy strategy, const ir *const *bodies,
                    bool unoptimised, sdf_arena *arena);

#endif
