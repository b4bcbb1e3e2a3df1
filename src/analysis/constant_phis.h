/* Finds the variables that a loop leaves at their first constant, such as a glow that only ever has
 * 0 added, and replaces each by that constant. They would otherwise pass for accumulators.
 *
 * It is optimistic constant propagation: it assumes that no PHI changes, and withdraws that from
 * each that is then seen to, until the rest agree. */
#ifndef SDF_ANALYSIS_CONSTANT_PHIS_H
#define SDF_ANALYSIS_CONSTANT_PHIS_H

#include "ir/ir.h"

ir *sdf__ir_constant_phis(const ir *p);

#endif
