/* Bounds on a program's values over 64 boxes at once.
 *
 * Rounding keeps order, so each operation on the ends of its operands' intervals bounds the floats
 * that it can give. Both zeros count as one number. Only the whole line, from -infinity to
 * infinity, may hold a NaN. A truth is 0 or 1, and an integer has no bounds. */
#ifndef SDF_ANALYSIS_INTERVALS_H
#define SDF_ANALYSIS_INTERVALS_H

#include "analysis/rules.h"
#include "base/cpu.h"

enum { IR_BOXES = 64 };

/* What depends on a fold's accumulators also has a tag, which says how it does within the box. From
 * IS_ACCUMULATOR up, it equals that one of them; a negated tag stands for the negated value. */
enum { IS_INDEPENDENT, IS_DEPENDENT, IS_ACCUMULATOR };

typedef struct ir_intervals {
    float low[IR_BOXES], high[IR_BOXES];
    int32_t tag[IR_BOXES];
} ir_intervals;

typedef struct ir_bounding {
    const ir_folds *folds;
    const uint32_t *words;   /* of each node that does not vary */
    ir_intervals *intervals; /* of each node; node 0 is the whole line, and independent */
    const ir_rule *rules;    /* to be followed, in order */
    int count;
} ir_bounding;

static inline const int32_t *ir_tags(const ir_bounding *job, ir_value v) {
    return job->intervals[job->folds->accumulated[v] ? v : 0].tag;
}

/* The batch is an ir_bounding. */
extern const sdf_kernels sdf__ir_bound;

static inline void ir_follow(ir_bounding job, sdf_isa isa, const ir_rule *rules, int count) {
    job.rules = rules;
    job.count = count;
    sdf__run_kernel(&sdf__ir_bound, isa, &job, NULL);
}

#endif
