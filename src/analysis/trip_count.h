/* How many iterations a loop can take, as far as constants tell.
 *
 * A counter is a PHI that starts at a constant and steps by a small formula of itself. Each term of
 * the loop's `again` that tests only a counter is simply run, until it fails. */
#ifndef SDF_ANALYSIS_TRIP_COUNT_H
#define SDF_ANALYSIS_TRIP_COUNT_H

#include "ir/ir.h"

/* No pass needs to tell longer loops apart, so this count stands for that many or more. */
enum { IR_MANY_ITERATIONS = 65 };

/* The terms of `again` that are looked at one by one. */
enum { IR_MAX_EXIT_TERMS = 8 };

typedef struct ir_trip_count {
    int iterations;   /* at most */
    ir_value counter; /* 0 if there is none */
    int other_exits;  /* that do not go by a counter */
} ir_trip_count;

ir_trip_count sdf__ir_trip_count(const ir *p, ir_value end);

#endif
