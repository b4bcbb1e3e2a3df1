/* When each value is needed.
 *
 * The second operand of a select is needed only by the lanes in which the first holds, and so is
 * all that feeds nothing else. A value's guard is the conditions that all its uses share, within
 * its own loop. */
#ifndef SDF_OPT_GUARDS_H
#define SDF_OPT_GUARDS_H

#include "ir/rewrite.h"

enum { IR_MAX_CONDITIONS = 7 };

/* A truth value's number, negated for "not". */
typedef int32_t ir_condition;

typedef struct ir_guard {
    int count; /* -1 until a use is seen */
    ir_condition all[IR_MAX_CONDITIONS];
} ir_guard;

/* One for each node. It may add uniform nodes, to serve as conditions. */
ir_guard *sdf__ir_guards(ir *p, const ir_outline *outline);

static inline ir_value ir_tested(ir_condition c) { return c < 0 ? -c : c; }

static inline bool ir_guard_has(const ir_guard *g, ir_condition c) {
    for (int i = 0; i < g->count; i++)
        if (g->all[i] == c) return true;
    return false;
}

#endif
