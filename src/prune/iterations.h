/* Whether a point passes options.max_iterations must not depend on pruning, or on which regions
 * happen to exist. But a culled row takes no iterations, and nor do the loops inside it. So a
 * program is pruned only if no point at all can pass the limit, with the frame's uniforms.
 *
 * That is found by running its worst case: a program with the same loops and nothing in them but
 * their counters, where each entry or exit that depends on the point goes the longer way. */
#ifndef SDF_PRUNE_ITERATIONS_H
#define SDF_PRUNE_ITERATIONS_H

#include "exec/machine.h"

/* `p` is the program as its own machine runs it, but for passes that only save iterations. Returns
 * false, and builds nothing, if one of its loops can be ended only by the point. */
bool sdf__build_worst_case(machine *m, const ir *p, machine_options options, sdf_arena *keep);

/* Runs the worst case. Also false if that is cancelled. */
bool sdf__stays_within_limit(machine_runner *runner);

#endif
