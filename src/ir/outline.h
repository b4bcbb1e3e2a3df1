/* A program's live nodes, scope by scope: the form in which passes walk it. */
#ifndef SDF_IR_OUTLINE_H
#define SDF_IR_OUTLINE_H

#include "ir/ir.h"

typedef struct ir_outline {
    int *uses;         /* of each node; 0 if the outputs do not need it */
    ir_values *scopes; /* for 0 and each LOOP: its members in order, an inner loop as its END */
} ir_outline;

ir_outline sdf__ir_outline(const ir *p);

static inline ir_values ir_body(const ir *p, const ir_outline *o, ir_value end) {
    return o->scopes[ir_loop_head(p, end)];
}

/* A loop's PHIs are its first members. */
static inline int ir_count_phis(const ir *p, ir_values body) {
    int count = 0;
    while (count < body.count && ir_op_of(p, body.at[count]) == IR_PHI) count++;
    return count;
}

/* Back ends keep a variable for each PHI and RESULT that is no array's version. These list a loop's
 * such PHIs, and for each END its such RESULTs. */
ir_values sdf__ir_scalar_phis(const ir *p, const ir_outline *o, ir_value end);
ir_values *sdf__ir_scalar_results(const ir *p, const ir_outline *o);

/* Whether v has the property; or for an END, whether anything in its loop has. */
bool sdf__ir_contains(const ir *p, const ir_outline *o, ir_value v, ir_property property);

#endif
