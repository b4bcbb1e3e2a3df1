/* Two loops become one, where the outer hands what it accumulates straight to the inner. A grid of
 * shapes is then a single fold. */
#include "analysis/reductions.h"

/* The inner loop's PHI that takes over from this one of the outer's, or 0. */
static ir_value heir_of(const ir_rewrite *r, ir_value phi, ir_value inner) {
    const ir_node *next = ir_at(r->from, ir_at(r->from, phi)->in[1]);
    ir_values body = ir_body(r->from, &r->outline, inner);
    if (next->op != IR_RESULT || next->in[0] != inner || r->outline.uses[phi] != 1) return 0;
    for (int i = 0, phis = ir_count_phis(r->from, body); i < phis; i++)
        if (ir_at(r->from, body.at[i])->in[0] == phi &&
            ir_at(r->from, body.at[i])->in[1] == next->in[1])
            return body.at[i];
    return 0;
}

/* The END of the body's only loop, if every turn enters it and it has an heir; or 0. */
static ir_value find_inner(const ir_rewrite *r, ir_values body) {
    const ir *p = r->from;
    int loops = 0;
    for (int i = 0; i < body.count; i++) loops += ir_op_of(p, body.at[i]) == IR_END;
    for (int i = 0, phis = ir_count_phis(p, body); loops == 1 && i < phis; i++) {
        ir_value inner = ir_under(p, IR_RESULT, ir_at(p, body.at[i])->in[1]);
        if (inner && ir_is(p, ir_at(p, ir_at(p, inner)->in[0])->in[0], UINT32_MAX) &&
            heir_of(r, body.at[i], inner))
            return inner;
    }
    return 0;
}

/* Each turn is one of the inner loop's. The outer's other PHIs move on only after its last, and the
 * inner's then start afresh. `marks` holds the new PHI for each of those. */
static bool flatten(ir_rewrite *r, ir_value end) {
    ir *p = r->to;
    ir_values body = ir_body(r->from, &r->outline, end);
    ir_value inner = find_inner(r, body);
    if (!inner) return false;
    ir_values within = ir_body(r->from, &r->outline, inner);
    int phis = ir_count_phis(r->from, body), inner_phis = ir_count_phis(r->from, within);

    sdf__ir_copy_head(r, end, ir_copied_entry(r, end));
    ir_value afresh = sdf__ir_phi(p, ir_bool(p, true));
    for (int i = 0; i < inner_phis; i++)
        r->marks[within.at[i]] =
            sdf__ir_phi(p, ir_leaf(p, IR_CONSTANT, ir_type_of(r->from, within.at[i]), 0));
    for (int i = phis; body.at[i] != inner; i++) sdf__ir_copy(r, body.at[i]);
    for (int i = 0; i < inner_phis; i++) {
        ir_value phi = within.at[i], first = ir_at(r->from, phi)->in[0];
        bool inherits = ir_op_of(r->from, first) == IR_PHI && heir_of(r, first, inner) == phi;
        r->copy[phi] =
            inherits ? r->copy[first] : ir_select(p, afresh, r->copy[first], r->marks[phi]);
    }
    for (int i = inner_phis; i < within.count; i++) sdf__ir_copy(r, within.at[i]);
    for (int i = 0; i < inner_phis; i++)
        ir_set_next(p, r->marks[within.at[i]], ir_copied_operand(r, within.at[i], 1));
    for (int i = phis; i < body.count; i++)
        if (body.at[i] > inner) sdf__ir_copy(r, body.at[i]);

    ir_value more = ir_copied_operand(r, inner, 1);
    ir_set_next(p, afresh, ir_not(p, more));
    for (int i = 0; i < phis; i++) {
        ir_value phi = r->copy[body.at[i]], next = ir_copied_operand(r, body.at[i], 1);
        if (phi != ir_copied_operand(r, body.at[i], 0))
            ir_set_next(p, phi,
                        heir_of(r, body.at[i], inner) ? next : ir_select(p, more, phi, next));
    }
    r->copy[end] = sdf__ir_end_loop(p, ir_or(p, more, ir_copied_operand(r, end, 1)));
    ++*(int *)r->pass.data;
    return true;
}

ir *sdf__ir_flatten(const ir *given) {
    enum { MAX_ROUNDS = 4 };
    bool has_nest = false;
    for (ir_value v = 1; v < given->nodes.count; v++)
        has_nest |= ir_op_of(given, v) == IR_LOOP && ir_scope_of(given, v);
    if (!has_nest || given->unoptimised || given->nodes.count > IR_MAX_NODES / 16) return NULL;
    ir *p = ir_clean(given);
    int flattened = 0;
    for (int round = 0, before = -1; round < MAX_ROUNDS && flattened != before; round++) {
        before = flattened;
        p = sdf__ir_rewrite(p, (ir_pass){.loop = flatten, .data = &flattened});
    }
    return flattened ? p : NULL;
}
