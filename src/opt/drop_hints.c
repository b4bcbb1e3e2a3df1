/* Drops each KNOWN, and with it the hints that only analysis reads. */
#include "opt/passes.h"

static ir_value drop(ir_rewrite *r, ir_value v) {
    return ir_op_of(r->from, v) == IR_KNOWN ? ir_copied_operand(r, v, 0) : 0;
}

ir *sdf__ir_drop_hints(const ir *p) {
    for (ir_value v = 1; v < p->nodes.count; v++)
        if (ir_op_of(p, v) == IR_KNOWN) return sdf__ir_rewrite(p, (ir_pass){.node = drop});
    return sdf__ir_clone(p, p->arena);
}
