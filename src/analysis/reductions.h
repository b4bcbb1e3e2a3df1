/* Finds a program's loops over shapes, and takes each apart.
 *
 *     float d = 1e9;
 *     for (int i = 0; i < 1000; i++) d = min(d, length(p - centre(i)) - radius(i));
 *
 * reduction    An outermost loop whose count of iterations does not depend on the point, and whose
 *              only results are its accumulators.
 * accumulator  A PHI that depends on the point, or that is a result of the loop: d.
 * counter      Any other PHI: i.
 * row          What one iteration computes without the point, as far as the rest of it reads that:
 *              centre(i) and radius(i). Each of those values is a column.
 *
 * Given its rows, the loop needs no counters, and can run over any list of them. */
#ifndef SDF_ANALYSIS_REDUCTIONS_H
#define SDF_ANALYSIS_REDUCTIONS_H

#include "ir/outline.h"

enum {
    /* Each reduction takes one input of the program that runs over lists. Later ones stay loops. */
    IR_MAX_REDUCTIONS = 8,

    /* Enough for the builder's stack of partial results, each with a material. */
    IR_MAX_ACCUMULATORS = 160,

    /* Up to 32 shapes, finding a point's list costs about what it saves. */
    IR_MIN_ROWS = 33,

    /* Intervals take over a kilobyte for each node, on every thread. */
    IR_MAX_ANALYSED_NODES = 1 << 15
};

/* The lists are in the order of the body. */
typedef struct ir_reduction {
    ir_value end;
    ir_values body, accumulators, counters, columns;
    ir_values results;      /* the RESULT of each accumulator, or 0 */
    ir_values row_tests;    /* truths that are cheaper to work out from the columns than to store */
    ir_values row_branches; /* conditions that the row alone decides, of selects that vary */

    /* It has several accumulators and multiplies something that depends on one: so it may mix
     * materials, and not only pick among them. */
    bool may_mix_attributes;
} ir_reduction;

typedef struct ir_reductions {
    const ir *program;   /* the given one, without its constant PHIs */
    ir_values outermost; /* its live nodes outside all loops, in order, with a loop as its END */

    /* For each node: whether it is neither uniform nor a function of a reduction's counters. */
    const bool *varies;

    /* For each node: whether it lies in a reduction, and depends on that one's accumulators. */
    const bool *accumulates;

    /* Some reduction is long and compares its accumulators, so that rows may lose. And nothing but
     * the outputs could show the sign of a zero in an accumulator, which intervals do not know. */
    bool can_prune;

    int count;
    ir_reduction at[IR_MAX_REDUCTIONS];
} ir_reductions;

static inline bool ir_can_analyse(const ir *p) {
    return !p->unoptimised && p->nodes.count <= IR_MAX_ANALYSED_NODES;
}

/* The result lies in p's arena. */
const ir_reductions *sdf__ir_find_reductions(const ir *p);

/* A copy that lies wholly in that arena. */
const ir_reductions *sdf__ir_keep_reductions(const ir_reductions *found, sdf_arena *keep);

/* Whether the operation gives equal results for +0 and -0 as that operand, where the two zeros
 * count as equal. False of any that it has not been told of. */
bool sdf__ir_ignores_sign_of_zero(ir_op op, int operand);

/* -1 if v is none of its accumulators. */
static inline int ir_accumulator_number(const ir_reduction *r, ir_value v) {
    int number = r->accumulators.count - 1;
    while (number >= 0 && r->accumulators.at[number] != v) number--;
    return number;
}

/* NULL if `end` closes none. */
static inline const ir_reduction *ir_reduction_ending(const ir_reductions *all, ir_value end) {
    for (int i = 0; i < all->count; i++)
        if (all->at[i].end == end) return &all->at[i];
    return NULL;
}

#endif
