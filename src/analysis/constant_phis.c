/* The rewrite's marks hold, for each member of a loop, the constant in the copy that it is assumed
 * to equal; or 0. */
#include "analysis/constant_phis.h"

#include "ir/rewrite.h"

static ir_value assumed_constant(const ir_rewrite *r, ir_value v, ir_value head) {
    if (ir_scope_of(r->from, v) == head) return r->marks[v];
    return ir_is_constant(r->from, v) ? r->copy[v] : 0;
}

/* The constant that v is if its operands are as assumed, or 0. */
static ir_value propagate(ir_rewrite *r, ir_value v, ir_value head) {
    const ir *p = r->from;
    ir_value in[IR_MAX_OPERANDS];
    for (int i = 0; i < IR_MAX_OPERANDS; i++)
        in[i] = assumed_constant(r, ir_operand(p, v, i), head);
    if (ir_op_of(p, v) == IR_SELECT) return in[1] == in[2] ? in[1] : 0;
    bool has_constant_operands = in[0] && (in[1] || !ir_operand(p, v, 1));
    if (!ir_has(p, v, IR_IS_COMPUTED) || !has_constant_operands) return 0;
    return ir_binary(r->to, ir_op_of(p, v), in[0], in[1]);
}

/* Returns whether it withdrew any assumption. */
static bool test_assumptions(ir_rewrite *r, ir_values body, ir_value head) {
    const ir *p = r->from;
    int phis = ir_count_phis(p, body);
    bool has_withdrawn = false;
    for (int i = phis; i < body.count; i++) r->marks[body.at[i]] = propagate(r, body.at[i], head);
    for (int i = 0; i < phis; i++) {
        ir_value phi = body.at[i], assumed = r->marks[phi];
        if (!assumed || assumed == assumed_constant(r, ir_phi_next(p, phi), head)) continue;
        r->marks[phi] = 0;
        has_withdrawn = true;
    }
    return has_withdrawn;
}

/* It only marks, and leaves the loop to be copied in the usual way. */
static bool mark_constants(ir_rewrite *r, ir_value end) {
    const ir *p = r->from;
    ir_values body = ir_body(p, &r->outline, end);
    ir_value head = ir_loop_head(p, end);
    for (int i = 0, phis = ir_count_phis(p, body); i < phis; i++)
        r->marks[body.at[i]] = assumed_constant(r, ir_phi_first(p, body.at[i]), head);
    while (test_assumptions(r, body, head)) sdf__check_cancel(p->arena);
    return false;
}

static ir_value marked_constant(ir_rewrite *r, ir_value v) { return r->marks[v]; }

ir *sdf__ir_constant_phis(const ir *p) {
    return sdf__ir_rewrite(p, (ir_pass){.node = marked_constant, .loop = mark_constants});
}
