/* The optimiser. Each pass has a file of its own, and pipeline.c orders them. None changes a bit of
 * any output. */
#ifndef SDF_OPT_PASSES_H
#define SDF_OPT_PASSES_H

#include "ir/rewrite.h"
#include "ir/schedule.h"

/* The pipeline has two halves. Analysis reads the program between them, while its loops are as they
 * were written and it still has its hints. They take a program with no dead nodes. An unoptimised
 * one goes through unchanged. */
ir *sdf__ir_run_early_passes(const ir *p);
ir *sdf__ir_run_late_passes(const ir *p);

static inline ir *ir_optimise(const ir *p) {
    return sdf__ir_run_late_passes(sdf__ir_run_early_passes(ir_clean(p)));
}

/* A GPU runs uniform nodes for each pixel too, so there hoisting would only make code longer. */
ir *sdf__ir_optimise_for_gpu(const ir *p);

ir *sdf__ir_unroll(const ir *p);
ir *sdf__ir_unroll_to_hoist(const ir *p);
ir *sdf__ir_drop_hints(const ir *p);
ir *sdf__ir_sink(const ir *p);
ir *sdf__ir_fixpoint_exit(const ir *p);
ir *sdf__ir_early_reject(const ir *p);

/* For back ends, which have no sine: replaces the operations of IR_FUNCTIONS by their bodies. */
ir *sdf__ir_expand(const ir *p, const ir_library *library);

/* The last step, which may add uniform nodes to p. A guarded block gets its test only if it costs
 * at least `worth_testing`. */
ir_schedule sdf__ir_schedule(ir *p, int worth_testing);

#endif
