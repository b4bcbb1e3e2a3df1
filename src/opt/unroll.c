/* Loop unrolling. A short loop that only its counter ends becomes straight code, in which the
 * counter is a constant.
 *
 * A longer one is unrolled too if much of its work is the same in every lane, such as where its
 * objects are at this time. That work is then uniform, and is done once a frame. */
#include "analysis/trip_count.h"
#include "analysis/varying.h"
#include "ir/arrays.h"
#include "opt/passes.h"

/* Of one loop, of its straight code, and of the program so far. The last two keep native code
 * within the caches, and compiling quick. */
enum { MAX_ITERATIONS = 32, MAX_UNROLLED_COST = 2000, MAX_PROGRAM_NODES = 50000 };

/* The same for hoisting, where the first counts only the work that varies. */
enum { MAX_VARYING_COST = 4000, MAX_NODES_ADDED = 12000, MAX_HOISTING_NODES = 40000 };

/* Native code does shared work once for this many vectors, yet waits on it about as long. */
enum { SHARED_WEIGHT = 4 };

static bool is_worth_unrolling(const ir_rewrite *r, ir_values body, ir_trip_count count) {
    const bool *varies = r->pass.data; /* NULL unless it is hoisting */
    if (count.other_exits || count.iterations > MAX_ITERATIONS) return false;
    int cost = 0, shared = 0;
    for (int i = 0; i < body.count; i++) {
        ir_op op = ir_op_of(r->from, body.at[i]);
        if (op == IR_END || ir_op_has(op, IR_READS_OTHER_LANES)) return false;
        bool may_fold = op == IR_LOAD || op == IR_ARRAY_LOAD || op == IR_ARRAY_STORE;
        int own = may_fold ? 1 : sdf__ir_ops[op].cost; /* once its index is constant */
        if (varies && !varies[body.at[i]])
            shared += own;
        else
            cost += own;
    }
    if (!varies)
        return count.iterations * cost <= MAX_UNROLLED_COST &&
               r->to->nodes.count <= MAX_PROGRAM_NODES;
    return SHARED_WEIGHT * shared >= cost && count.iterations * cost <= MAX_VARYING_COST &&
           count.iterations * body.count <= MAX_NODES_ADDED &&
           r->to->nodes.count + r->from->nodes.count <= MAX_HOISTING_NODES;
}

/* Straight code runs in every lane, but one that would not have entered must store nothing. */
static void copy_member(ir_rewrite *r, ir_value v, ir_value entry) {
    if (ir_op_of(r->from, v) == IR_ARRAY_STORE)
        r->copy[v] = sdf__ir_store_if(r->to, entry, ir_copied_operand(r, v, 0),
                                      ir_copied_operand(r, v, 1), ir_copied_operand(r, v, 2));
    else
        sdf__ir_copy(r, v);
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
        for (int i = phis; i < body.count; i++) copy_member(r, body.at[i], ir_copied_entry(r, end));
    }
    r->copy[end] = 0;
    return true;
}

ir *sdf__ir_unroll(const ir *p) { return sdf__ir_rewrite(p, (ir_pass){.loop = unroll}); }

ir *sdf__ir_unroll_to_hoist(const ir *p) {
    return sdf__ir_rewrite(p, (ir_pass){.loop = unroll, .data = sdf__ir_find_varying(p, NULL)});
}
