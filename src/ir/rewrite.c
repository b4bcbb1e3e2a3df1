#include "ir/rewrite.h"

static ir_value rebuild(ir *to, const ir_node *n, const ir_value *copy) {
    ir_value a = copy[n->in[0]], b = copy[n->in[1]], c = copy[n->in[2]];
    if (!n->in[0]) return ir_leaf(to, (ir_op)n->op, (ir_type)n->type, n->extra);
    if (n->op == IR_LOAD) return sdf__ir_load(to, (ir_memory)n->extra, (ir_type)n->type, a, b);
    if (n->op >= IR_COLUMN && n->op <= IR_SHUFFLE)
        return sdf__ir_node(to, (ir_op)n->op, (ir_type)n->type, a, b, 0, n->extra);
    if (n->op == IR_RESULT) return a ? sdf__ir_result(to, a, b) : b; /* no END: it was unrolled */
    return sdf__ir_make(to, (ir_op)n->op, a, b, c);
}

ir_value sdf__ir_copy_unchanged(ir_rewrite *r, ir_value v) {
    return rebuild(r->to, ir_at(r->from, v), r->copy);
}

bool sdf__ir_reads_other_lanes(const ir *p, const ir_outline *o, ir_value v) {
    ir_op op = (ir_op)ir_at(p, v)->op;
    ir_values body = op == IR_END ? ir_body(p, o, v) : (ir_values){0};
    for (int i = 0; i < body.count; i++)
        if (sdf__ir_reads_other_lanes(p, o, body.at[i])) return true;
    return op == IR_DDX || op == IR_DDY;
}

static bool never_changes(const ir *p, ir_value phi) {
    const ir_node *n = ir_at(p, phi);
    return n->in[1] == phi || n->in[1] == n->in[0];
}

void sdf__ir_copy_head(ir_rewrite *r, ir_value end, ir_value entry) {
    ir_values body = ir_body(r->from, &r->outline, end);
    sdf__ir_begin_loop(r->to, entry, ir_at(r->from, ir_at(r->from, end)->in[0])->extra);
    for (int i = 0, phis = ir_count_phis(r->from, body); i < phis; i++) {
        ir_value phi = body.at[i], first = ir_copied_operand(r, phi, 0);
        r->copy[phi] = never_changes(r->from, phi) ? first : sdf__ir_phi(r->to, first);
    }
}

void sdf__ir_copy_end(ir_rewrite *r, ir_value end, ir_value again) {
    ir_values body = ir_body(r->from, &r->outline, end);
    for (int i = 0, phis = ir_count_phis(r->from, body); i < phis; i++)
        if (!never_changes(r->from, body.at[i]))
            ir_carry(r->to, r->copy[body.at[i]], ir_copied_operand(r, body.at[i], 1));
    r->copy[end] = sdf__ir_end_loop(r->to, again);
}

void sdf__ir_copy(ir_rewrite *r, ir_value v) {
    ir_op op = (ir_op)ir_at(r->from, v)->op;
    if (op == IR_PHI) return;
    if (op != IR_END) {
        ir_value changed = r->pass.node ? r->pass.node(r, v) : 0;
        r->copy[v] = changed ? changed : sdf__ir_copy_unchanged(r, v);
    } else if (!r->pass.loop || !r->pass.loop(r, v)) {
        ir_values body = ir_body(r->from, &r->outline, v);
        sdf__ir_copy_head(r, v, ir_copied_entry(r, v));
        for (int i = 0; i < body.count; i++) sdf__ir_copy(r, body.at[i]);
        sdf__ir_copy_end(r, v, ir_copied_operand(r, v, 1));
    }
}

ir *sdf__ir_rewrite(const ir *from, ir_pass pass) {
    sdf_arena *arena = from->arena;
    ir_rewrite r = {from,
                    sdf__ir_new(arena, from->plain),
                    sdf__ir_outline(from),
                    SDF_NEW(arena, ir_value, from->nodes.count),
                    SDF_NEW(arena, int, from->nodes.count),
                    0,
                    pass};
    r.to->tables = from->tables;
    for (int i = 0; i < r.outline.scopes[0].count; i++) sdf__ir_copy(&r, r.outline.scopes[0].at[i]);
    for (int i = 0; i < from->outputs.count; i++)
        SDF_PUSH(arena, r.to->outputs, r.copy[from->outputs.at[i]]);
    return r.to;
}

ir_value sdf__ir_inline(ir *to, const ir *function, const ir_value *inputs) {
    ir_value *copy = SDF_NEW(to->arena, ir_value, function->nodes.count);
    for (ir_value v = 1; v < function->nodes.count; v++) {
        const ir_node *n = ir_at(function, v);
        copy[v] = n->op == IR_INPUT ? inputs[n->extra] : rebuild(to, n, copy);
    }
    return copy[function->outputs.at[0]];
}

static ir_value expand(ir_rewrite *r, ir_value v) {
    const ir_node *n = ir_at(r->from, v);
    const ir *body = ((const ir_library *)r->pass.data)->body[n->op];
    if (!body || n->uniform) return 0;
    return sdf__ir_inline(
        r->to, body, (const ir_value[]){ir_copied_operand(r, v, 0), ir_copied_operand(r, v, 1)});
}

ir *sdf__ir_expand(const ir *p, const ir_library *library) {
    return sdf__ir_rewrite(p, (ir_pass){.node = expand, .data = library});
}

static bool is_worth_passes(const ir *p) { return !p->plain && p->nodes.count <= IR_MAX_NODES / 4; }

/* Unrolling goes from the inside out, one level a round, and each round finds new constants. */
ir *sdf__ir_simplify(const ir *given) {
    enum { ROUNDS = 4 };
    ir *p = sdf__ir_rewrite(given, (ir_pass){0});
    for (int round = 0, before = 0;
         is_worth_passes(p) && round < ROUNDS && p->nodes.count != before; round++) {
        before = p->nodes.count;
        p = sdf__ir_unroll(p);
    }
    return p;
}

static ir_value forget(ir_rewrite *r, ir_value v) {
    return ir_at(r->from, v)->op == IR_KNOWN ? ir_copied_operand(r, v, 0) : 0;
}

ir *sdf__ir_forget(ir *p) {
    for (ir_value v = 1; v < p->nodes.count; v++)
        if (ir_at(p, v)->op == IR_KNOWN) return sdf__ir_rewrite(p, (ir_pass){.node = forget});
    return p;
}

ir *sdf__ir_reshape(ir *p) {
    p = sdf__ir_forget(p);
    return is_worth_passes(p) ? sdf__ir_early_reject(sdf__ir_fixpoint_exit(sdf__ir_sink(p))) : p;
}
