/* Puts a cheap test in front of a costly comparison.
 *
 * max(costly, cheap) < k cannot hold unless cheap < k, so it equals the two joined by "and". The
 * schedule then computes the costly operand only if some lane passes the cheap test. Likewise for
 * k < min(costly, cheap). */
#include "opt/passes.h"

/* The test pays if it guards this much, and that many times its own cost. */
enum { MIN_GUARDED_COST = 80, MIN_COST_RATIO = 3 };

/* Costs are summed only so far, since they are only compared with those. */
enum { MAX_SUMMED_COST = 10 * MIN_GUARDED_COST, MAX_DEPTH = 400, INNER_LOOP_COST = 400 };

/* The cost of v and what it needs in its own loop. A node that has the stamp is paid for. */
static int cost_of(ir_rewrite *r, ir_value v, ir_value scope, int depth) {
    const ir_node *n = ir_at(r->from, v);
    if (n->uniform || n->scope != scope || n->op == IR_PHI || r->marks[v] == r->stamp ||
        depth == MAX_DEPTH)
        return 0;
    if (n->op == IR_RESULT) return INNER_LOOP_COST;
    sdf__check_stack(r->to->arena);
    r->marks[v] = r->stamp;
    int cost = ir_cost_of(r->from, v);
    for (int i = 0; i < IR_MAX_OPERANDS && cost < MAX_SUMMED_COST; i++)
        cost += cost_of(r, n->in[i], scope, depth + 1);
    return cost;
}

static bool is_much_cheaper(ir_rewrite *r, ir_value cheap, ir_value costly, ir_value scope) {
    r->stamp++;
    int first = cost_of(r, cheap, scope, 0), rest = cost_of(r, costly, scope, 0);
    return rest >= MIN_GUARDED_COST && rest >= MIN_COST_RATIO * first;
}

/* The far cheaper operand of a minimum or maximum that has no other user, or 0. */
static ir_value cheap_operand(ir_rewrite *r, ir_value extreme) {
    const ir_node *n = ir_at(r->from, extreme);
    if (r->outline.uses[extreme] != 1) return 0;
    if (is_much_cheaper(r, n->in[0], n->in[1], n->scope)) return n->in[0];
    return is_much_cheaper(r, n->in[1], n->in[0], n->scope) ? n->in[1] : 0;
}

/* The comparison v, after a test of low and high. That is written as "not high < low", so that a
 * NaN passes it. */
static ir_value after_test(ir_rewrite *r, ir_value v, ir_value low, ir_value high) {
    ir_value fails = ir_binary(r->to, IR_LT, r->copy[high], r->copy[low]);
    ir_value comparison = sdf__ir_copy_unchanged(r, v);
    return ir_and(r->to, ir_not(r->to, fails), comparison);
}

static ir_value add_test(ir_rewrite *r, ir_value v) {
    const ir *p = r->from;
    if (ir_op_of(p, v) != IR_LT && ir_op_of(p, v) != IR_LE) return 0;
    ir_value low = ir_operand(p, v, 0), high = ir_operand(p, v, 1);
    bool is_maximum = ir_op_of(p, low) == IR_MAX || ir_op_of(p, low) == IR_GREATER;
    ir_value cheap = is_maximum ? cheap_operand(r, low) : 0;
    if (cheap) return after_test(r, v, cheap, high);
    bool is_minimum = ir_op_of(p, high) == IR_MIN || ir_op_of(p, high) == IR_LESSER;
    cheap = is_minimum ? cheap_operand(r, high) : 0;
    return cheap ? after_test(r, v, low, cheap) : 0;
}

ir *sdf__ir_early_reject(const ir *p) { return sdf__ir_rewrite(p, (ir_pass){.node = add_test}); }
