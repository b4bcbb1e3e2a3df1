/* From a graph to a shader. */
#ifndef SDF_BUILDER_BUILD_H
#define SDF_BUILDER_BUILD_H

#include "builder/graph.h"

/* The root is a float or an sdf_sample. The graph is only read. `options` may be NULL. */
sdf_shader *sdf__build_graph(const graph *g, int root, const sdf_shader_options *options,
                             sdf_error *error);

/* Has the builder make a loop even where straight code is faster, so that tests can reach loops and
 * their pruning with small scenes. */
void sdf__prefer_loops(sdf_builder *builder);

#endif
