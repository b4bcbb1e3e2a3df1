/* Puts a cheap test in front of a costly comparison.
 *
 * max(costly, cheap) < k cannot hold unless cheap < k, so it equals the two joined by "and". The
 * schedule then computes the costly operand only if some lane passes the cheap test. Likewise for
 * k < min(costly, cheap). */
#include "ir/rewrite.h"

enum { COSTLY = 80, CHEAPER_BY = 3, DEEPEST = 400 };

/* The cost of v and what it needs in its own loop, up to a limit. */
static int cost_of(ir_rewrite *r, ir_value v, ir_value scope, int depth) {
    const ir_node *n = ir_at(r->from, v);
    if (n->uniform || n->scope != scope || n->op == IR_PHI || r->marks[v] == r->stamp ||
        depth == DEEPEST)
        return 0;
    if (n->op == IR_RESULT) return DEEPEST;
    r->marks[v] = r->stamp;
    int cost = sdf__ir_ops[n->op].cost;
    for (int i = 0; i < 3 && cost < 10 * COSTLY; i++)
        cost += cost_of(r, n->in[i], scope, depth + 1);
    return cost;
}

static bool is_much_cheaper(ir_rewrite *r, ir_value cheap, ir_value costly, ir_value scope) {
    r->stamp++;
    int first = cost_of(r, cheap, scope, 0), rest = cost_of(r, costly, scope, 0);
    return rest >= COSTLY && rest >= CHEAPER_BY * first;
}

static ir_value screen(ir_rewrite *r, ir_value v) {
    const ir_node *test = ir_at(r->from, v);
    for (int side = 0; side < 2 && (test->op == IR_LT || test->op == IR_LE); side++) {
        const ir_node *n = ir_at(r->from, test->in[side]);
        bool extreme = side == 0 ? n->op == IR_MAX || n->op == IR_GREATER
                                 : n->op == IR_MIN || n->op == IR_LESSER;
        for (int i = 0; i < 2 && extreme && r->outline.uses[test->in[side]] == 1; i++) {
            if (!is_much_cheaper(r, n->in[i], n->in[!i], n->scope)) continue;
            /* Written as "not beyond k", so that a NaN passes. */
            ir_value cheap = r->copy[n->in[i]], k = r->copy[test->in[!side]];
            ir_value beyond = ir_binary(r->to, IR_LT, side == 0 ? k : cheap, side == 0 ? cheap : k);
            return ir_binary(r->to, IR_LOGICAL_AND, ir_not(r->to, beyond),
                             sdf__ir_copy_unchanged(r, v));
        }
    }
    return 0;
}

ir *sdf__ir_early_reject(const ir *p) { return sdf__ir_rewrite(p, (ir_pass){.node = screen}); }
