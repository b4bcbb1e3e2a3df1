/* What varies from lane to lane: divergence analysis.
 *
 * A value varies if it depends on an input, or on a loop that lanes leave at different times. What
 * does not vary is uniform, or follows from loop counters alone. Which lanes enter a loop does not
 * count, since those that do all start at its first iteration. */
#ifndef SDF_ANALYSIS_VARYING_H
#define SDF_ANALYSIS_VARYING_H

#include "ir/ir.h"

/* One truth for each node. `assumed`, which may be NULL, marks nodes to count as varying anyway. */
bool *sdf__ir_find_varying(const ir *p, const bool *assumed);

/* Marks every node that depends on a marked one, but for a LOOP by its entry. */
void sdf__ir_mark_dependents(const ir *p, bool *marks);

#endif
