#include "ir/rewrite.h"

#include "ir/arrays.h"
#include "ir/verify.h"

static ir_value rebuild(ir *to, const ir_node *n, const ir_value *copy) {
    ir_op op = (ir_op)n->op;
    ir_value a = copy[n->in[0]], b = copy[n->in[1]], c = copy[n->in[2]];
    if (op == IR_LOAD) return sdf__ir_load(to, (ir_memory)n->extra, (ir_type)n->type, a, b);
    if (op == IR_ARRAY) return sdf__ir_array(to, n->extra, to->open);
    if (op == IR_ARRAY_LOAD) return sdf__ir_array_load(to, (ir_type)n->type, a, b);
    if (op == IR_ARRAY_STORE) return sdf__ir_store_if(to, ir_bool(to, true), a, b, c);
    if (op == IR_RESULT) return a ? sdf__ir_result(to, a, b) : b; /* no END: it was unrolled */
    if (ir_op_has(op, IR_HAS_IMMEDIATE))
        return sdf__ir_node(to, op, (ir_type)n->type, a, b, c, n->extra);
    return sdf__ir_make(to, op, a, b, c);
}

ir_value sdf__ir_copy_unchanged(ir_rewrite *r, ir_value v) {
    return rebuild(r->to, ir_at(r->from, v), r->copy);
}

static bool never_changes(const ir *p, ir_value phi) {
    return ir_phi_next(p, phi) == phi || ir_phi_next(p, phi) == ir_phi_first(p, phi);
}

void sdf__ir_copy_head(ir_rewrite *r, ir_value end, ir_value entry) {
    sdf__check_stack(r->to->arena);
    ir_values body = ir_body(r->from, &r->outline, end);
    sdf__ir_begin_loop(r->to, entry, ir_loop_source(r->from, end));
    for (int i = 0, phis = ir_count_phis(r->from, body); i < phis; i++) {
        ir_value phi = body.at[i], first = ir_copied_first(r, phi);
        r->copy[phi] = never_changes(r->from, phi) ? first : sdf__ir_phi(r->to, first);
    }
}

void sdf__ir_copy_end(ir_rewrite *r, ir_value end, ir_value again) {
    ir_values body = ir_body(r->from, &r->outline, end);
    for (int i = 0, phis = ir_count_phis(r->from, body); i < phis; i++)
        if (!never_changes(r->from, body.at[i]))
            ir_set_next(r->to, r->copy[body.at[i]], ir_copied_next(r, body.at[i]));
    r->copy[end] = sdf__ir_end_loop(r->to, again);
}

void sdf__ir_copy(ir_rewrite *r, ir_value v) {
    ir_op op = ir_op_of(r->from, v);
    if (op == IR_PHI) return;
    if (op != IR_END) {
        ir_value changed = r->pass.node ? r->pass.node(r, v) : 0;
        r->copy[v] = changed ? changed : sdf__ir_copy_unchanged(r, v);
    } else if (!r->pass.loop || !r->pass.loop(r, v)) {
        ir_values body = ir_body(r->from, &r->outline, v);
        sdf__ir_copy_head(r, v, ir_copied_entry(r, v));
        for (int i = 0; i < body.count; i++) sdf__ir_copy(r, body.at[i]);
        sdf__ir_copy_end(r, v, ir_copied_again(r, v));
    }
}

ir *sdf__ir_rewrite(const ir *from, ir_pass pass) {
    sdf_arena *arena = from->arena;
    ir_rewrite r = {.from = from,
                    .to = sdf__ir_new(arena, from->unoptimised),
                    .outline = sdf__ir_outline(from),
                    .copy = SDF_NEW(arena, ir_value, from->nodes.count),
                    .marks = SDF_NEW(arena, int, from->nodes.count),
                    .pass = pass};
    r.to->tables = from->tables;
    r.to->tables.room = from->tables.count; /* the two share them until the copy adds one */
    ir_values outermost = r.outline.scopes[0];
    for (int i = 0; i < outermost.count; i++) sdf__ir_copy(&r, outermost.at[i]);
    for (int i = 0; i < from->outputs.count; i++)
        SDF_PUSH(arena, r.to->outputs, r.copy[from->outputs.at[i]]);
    ir_verify(r.to);
    return r.to;
}

static ir_value inline_node(const ir_inliner *in, const ir_node *n) {
    ir *to = in->to;
    ir_value a = in->copy[n->in[0]], b = in->copy[n->in[1]];
    switch (n->op) {
    case IR_INPUT: return in->inputs[n->extra];
    case IR_LOOP:
        return sdf__ir_begin_loop(to, in->active && !n->scope ? ir_and(to, in->active, a) : a,
                                  n->extra);
    case IR_ARRAY: return sdf__ir_array(to, n->extra, n->scope ? in->copy[n->scope] : in->scope);
    case IR_PHI: return sdf__ir_phi(to, a);
    case IR_END: return sdf__ir_end_loop(to, b);
    default: break;
    }
    if (n->op != IR_LOAD || n->extra != IR_TABLES) return rebuild(to, n, in->copy);
    ir_value offset = ir_int(to, in->tables_at), index = ir_binary(to, IR_IADD, a, offset);
    return sdf__ir_load(to, IR_TABLES, (ir_type)n->type, index, ir_binary(to, IR_IADD, b, offset));
}

ir_inliner sdf__ir_begin_inlining(ir *to, const ir *function, const ir_value *inputs,
                                  ir_value active) {
    ir_words tables = function->tables;
    return (ir_inliner){.to = to,
                        .function = function,
                        .inputs = inputs,
                        .active = active,
                        .scope = to->open,
                        .tables_at = tables.count ? sdf__ir_table(to, tables.at, tables.count) : 0,
                        .copy = SDF_NEW(to->arena, ir_value, function->nodes.count)};
}

void sdf__ir_inline_node(const ir_inliner *in, ir_value v) {
    in->copy[v] = inline_node(in, ir_at(in->function, v));
}

void sdf__ir_end_inlining(const ir_inliner *in) {
    for (ir_value v = 1; v < in->function->nodes.count; v++)
        if (ir_op_of(in->function, v) == IR_PHI)
            ir_set_next(in->to, in->copy[v], in->copy[ir_phi_next(in->function, v)]);
}

/* The order of the nodes is one in which they can be made, so this needs no outline. */
void sdf__ir_inline(ir *to, const ir *function, const ir_value *inputs, ir_value active,
                    ir_value *outputs) {
    ir_inliner in = sdf__ir_begin_inlining(to, function, inputs, active);
    for (ir_value v = 1; v < function->nodes.count; v++) sdf__ir_inline_node(&in, v);
    sdf__ir_end_inlining(&in);
    for (int i = 0; i < function->outputs.count; i++) outputs[i] = in.copy[function->outputs.at[i]];
}
