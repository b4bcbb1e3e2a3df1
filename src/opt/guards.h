/* When each value is needed: its guard.
 *
 * The second operand of a select is needed only by the lanes in which the first holds, and so is
 * all that feeds nothing else. A value's guard is the conditions that all its uses share, within
 * its own loop. It is found backwards from the outputs, as liveness is. Leaving a condition out is
 * always safe: the value is then computed more often than it is needed. */
#ifndef SDF_OPT_GUARDS_H
#define SDF_OPT_GUARDS_H

#include "ir/schedule.h"

/* With its count, a guard then fills half a cache line. */
enum { IR_MAX_CONDITIONS = 7 };

typedef struct ir_guard {
    int count; /* -1 until a use is seen */
    ir_condition all[IR_MAX_CONDITIONS];
} ir_guard;

/* One for each node. It may add uniform nodes, to serve as conditions. */
ir_guard *sdf__ir_guards(ir *p, const ir_outline *outline);

static inline bool ir_guard_has(const ir_guard *g, ir_condition c) {
    for (int i = 0; i < g->count; i++)
        if (g->all[i] == c) return true;
    return false;
}

#endif
