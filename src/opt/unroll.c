/* Loop unrolling. A short loop that only its counter ends becomes straight code, in which the
 * counter is a constant. */
#include "analysis/trip_count.h"
#include "opt/passes.h"

/* Of one loop, of its straight code, and of the program so far. The last two keep native code
 * within the caches, and compiling quick. */
enum { MAX_ITERATIONS = 32, MAX_UNROLLED_COST = 2000, MAX_PROGRAM_NODES = 50000 };

static bool is_worth_unrolling(const ir_rewrite *r, ir_values body, ir_trip_count count) {
    int cost = 0;
    for (int i = 0; i < body.count; i++) {
        ir_op op = ir_op_of(r->from, body.at[i]);
        if (op == IR_END || ir_op_has(op, IR_READS_OTHER_LANES)) return false;
        cost += op == IR_LOAD ? 1 : sdf__ir_ops[op].cost; /* a constant index may fold it */
    }
    return !count.other_exits && count.iterations <= MAX_ITERATIONS &&
           count.iterations * cost <= MAX_UNROLLED_COST && r->to->nodes.count <= MAX_PROGRAM_NODES;
}

static bool unroll(ir_rewrite *r, ir_value end) {
    ir_values body = ir_body(r->from, &r->outline, end);
    ir_trip_count count = sdf__ir_trip_count(r->from, end);
    if (!is_worth_unrolling(r, body, count)) return false;

    /* One PHI may take another's old value, so all are read before any is set. */
    int phis = ir_count_phis(r->from, body);
    ir_value *carried = SDF_NEW(r->to->arena, ir_value, phis);
    for (int iteration = 0; iteration < count.iterations; iteration++) {
        for (int i = 0; i < phis; i++)
            carried[i] = iteration ? ir_copied_next(r, body.at[i]) : ir_copied_first(r, body.at[i]);
        for (int i = 0; i < phis; i++) r->copy[body.at[i]] = carried[i];
        for (int i = phis; i < body.count; i++) sdf__ir_copy(r, body.at[i]);
    }
    r->copy[end] = 0;
    return true;
}

ir *sdf__ir_unroll(const ir *p) { return sdf__ir_rewrite(p, (ir_pass){.loop = unroll}); }
