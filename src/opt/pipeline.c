/* The order of the passes. */

#include "opt/passes.h"

/* HOISTING is part of the late half, for programs whose uniform nodes run once a frame. */
typedef enum stage { EARLY = 1, LATE = 2, HOISTING = 4 } stage;

static const struct {
    ir *(*run)(const ir *p);
    stage stage;
    int rounds;    /* at most: it runs again while it changes the count of nodes */
    bool optional; /* the program runs without it */
} PASSES[] = {
    /* Each round unrolls the innermost loops, and may give those around them constant bounds. */
    {sdf__ir_unroll, EARLY, 4, true},
    {sdf__ir_drop_hints, LATE, 1, false},
    /* Late, since pruning does better with such a loop whole. */
    {sdf__ir_unroll_to_hoist, HOISTING, 3, true},
    /* Sinking leaves a loop fewer PHIs for the fixpoint test to compare. */
    {sdf__ir_sink, LATE, 1, true},
    {sdf__ir_fixpoint_exit, LATE, 1, true},
    {sdf__ir_early_reject, LATE, 1, true},
};

/* A larger program would take long to optimise, and could grow past the limit. */
static bool is_worth_optimising(const ir *p) {
    return !p->unoptimised && p->nodes.count <= IR_MAX_NODES / 4;
}

static ir *run_stages(const ir *given, unsigned wanted) {
    ir *p = sdf__ir_clone(given, given->arena);
    for (size_t i = 0; i < SDF_COUNT(PASSES); i++) {
        if (!(PASSES[i].stage & wanted)) continue;
        for (int round = 0, before = 0; round < PASSES[i].rounds; round++) {
            if (p->nodes.count == before || (PASSES[i].optional && !is_worth_optimising(p))) break;
            before = p->nodes.count;
            p = PASSES[i].run(p);
        }
    }
    return p;
}

ir *sdf__ir_run_early_passes(const ir *p) { return run_stages(p, EARLY); }

ir *sdf__ir_run_late_passes(const ir *p) { return run_stages(p, LATE | HOISTING); }

ir *sdf__ir_optimise_for_gpu(const ir *p) { return run_stages(ir_clean(p), EARLY | LATE); }
