/* Finds the variables that a loop leaves at their first constant, such as a glow that only ever has
 * 0 added. It assumes that of them all, and withdraws it from each that is then seen to change. */
#include "analysis/reductions.h"

/* The constant of `to` that a node is, under the assumptions; or 0. */
static ir_value constant_of(const ir_rewrite *r, ir_value v, ir_value loop) {
    if (ir_scope_of(r->from, v) == loop) return r->marks[v];
    return ir_is_constant(r->from, v) ? r->copy[v] : 0;
}

static ir_value evaluate(ir_rewrite *r, const ir_node *n) {
    ir_value in[3];
    for (int k = 0; k < 3; k++) in[k] = n->in[k] ? constant_of(r, n->in[k], n->scope) : 0;
    if (n->op == IR_SELECT) return in[1] == in[2] ? in[1] : 0;
    return n->op < IR_CONSTANT && in[0] && (in[1] || !n->in[1])
               ? ir_binary(r->to, (ir_op)n->op, in[0], in[1])
               : 0;
}

static bool hold_steady(ir_rewrite *r, ir_value end) {
    const ir *p = r->from;
    ir_values body = ir_body(p, &r->outline, end);
    ir_value loop = ir_at(p, end)->in[0];
    int phis = ir_count_phis(p, body);
    for (int i = 0; i < phis; i++)
        r->marks[body.at[i]] = constant_of(r, ir_at(p, body.at[i])->in[0], loop);
    for (bool withdrawn = true; withdrawn;) {
        withdrawn = false;
        for (int i = phis; i < body.count; i++)
            r->marks[body.at[i]] = evaluate(r, ir_at(p, body.at[i]));
        for (const ir_value *phi = body.at; phi < body.at + phis; phi++) {
            if (!r->marks[*phi] || r->marks[*phi] == constant_of(r, ir_at(p, *phi)->in[1], loop))
                continue;
            r->marks[*phi] = 0;
            withdrawn = true;
        }
    }
    return false;
}

/* The loop's hook only marks. This one swaps in what it found. */
static ir_value take_constant(ir_rewrite *r, ir_value v) { return r->marks[v]; }

ir *sdf__ir_constant_phis(const ir *p) {
    return sdf__ir_rewrite(p, (ir_pass){.node = take_constant, .loop = hold_steady});
}
