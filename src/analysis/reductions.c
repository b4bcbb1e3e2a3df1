#include "analysis/reductions.h"

#include "analysis/trip_count.h"
#include "analysis/varying.h"

enum { MAX_PROGRAM_NODES = 1 << 15 };

static bool is_result_of(const ir_folds *f, ir_value v, ir_value end) {
    return f->outline.uses[v] && ir_op_of(f->program, v) == IR_RESULT &&
           ir_at(f->program, v)->in[0] == end;
}

static ir_value phi_that_takes(const ir *p, ir_values body, ir_value next) {
    for (int i = 0, phis = ir_count_phis(p, body); i < phis; i++)
        if (ir_at(p, body.at[i])->in[1] == next) return body.at[i];
    return 0;
}

/* Rows are made without running inner loops, and without what other loops hand on. */
static void find_varying(ir_folds *f) {
    const ir *p = f->program;
    for (ir_value v = 1; v < p->nodes.count; v++) {
        const ir_node *n = ir_at(p, v);
        f->varies[v] |= n->op == IR_RESULT || (n->op == IR_PHI && ir_scope_of(p, n->scope));
        if (n->op != IR_RESULT || !f->outline.uses[v]) continue;
        ir_value phi = phi_that_takes(p, ir_body(p, &f->outline, n->in[0]), n->in[1]);
        if (phi) f->varies[phi] = true;
    }
    f->varies = sdf__ir_find_varying(p, f->varies);
}

static bool is_fold(const ir_folds *f, ir_value end) {
    const ir *p = f->program;
    if (ir_op_of(p, end) != IR_END || f->varies[end]) return false;
    ir_values body = ir_body(p, &f->outline, end);
    for (ir_value v = end; v < p->nodes.count; v++)
        if (is_result_of(f, v, end) && !phi_that_takes(p, body, ir_at(p, v)->in[1])) return false;
    int accumulators = 0;
    for (int i = 0; i < ir_count_phis(p, body); i++) accumulators += f->varies[body.at[i]];
    return accumulators <= IR_MAX_ACCUMULATORS;
}

static void find_deciders(const ir_folds *f, ir_fold *fold) {
    const ir *p = f->program;
    bool *listed = SDF_NEW(p->arena, bool, p->nodes.count);
    for (const ir_value *v = fold->body.at; v < fold->body.at + fold->body.count; v++) {
        ir_value condition = ir_under(p, IR_SELECT, *v);
        if (!condition || !f->varies[*v] || f->varies[condition] || listed[condition]) continue;
        SDF_PUSH(p->arena, fold->deciders, condition);
        listed[condition] = true;
    }
}

static bool is_cheap_test(const ir_folds *f, ir_value v) {
    const ir_node *n = ir_at(f->program, v);
    return !f->varies[v] && n->type == IR_BOOL && n->op <= IR_NOT &&
           (n->op >= IR_LOGICAL_AND || ir_is_uniform(f->program, n->in[0]) ||
            ir_is_uniform(f->program, n->in[1]));
}

static ir_fold describe(ir_folds *f, ir_value end) {
    const ir *p = f->program;
    ir_fold fold = {.end = end, .body = ir_body(p, &f->outline, end)};
    bool *is_read = SDF_NEW(p->arena, bool, p->nodes.count);
    for (ir_value v = ir_at(p, end)->in[0] + 1; v < end; v++)
        for (int k = 0; k < 3 && f->outline.uses[v] && (f->varies[v] || ir_op_of(p, v) >= IR_LOOP);
             k++)
            is_read[ir_at(p, v)->in[k]] |= f->varies[v] || ir_op_of(p, v) != IR_PHI;
    for (const ir_value *v = fold.body.at + fold.body.count; v-- > fold.body.at;)
        if (is_read[*v] && is_cheap_test(f, *v))
            is_read[ir_at(p, *v)->in[0]] = is_read[ir_at(p, *v)->in[1]] = true;
    for (int i = 0; i < fold.body.count; i++) {
        ir_value v = fold.body.at[i];
        ir_op op = ir_op_of(p, v);
        if (op == IR_PHI && f->varies[v]) SDF_PUSH(p->arena, fold.accumulators, v);
        if (op == IR_PHI && !f->varies[v]) SDF_PUSH(p->arena, fold.counters, v);
        if (op == IR_END || f->varies[v] || !is_read[v]) continue;
        ir_values *list = is_cheap_test(f, v) ? &fold.tests : &fold.columns;
        SDF_PUSH(p->arena, *list, v);
    }
    find_deciders(f, &fold);
    return fold;
}

/* Also marks in `follows` all that depends on the fold's accumulators. Returns whether it compares
 * any. */
static bool trace_accumulators(ir_folds *f, ir_fold *fold, bool *follows) {
    const ir *p = f->program;
    bool *marks = SDF_NEW(p->arena, bool, p->nodes.count);
    for (int k = 0; k < fold->accumulators.count; k++) {
        ir_value phi = fold->accumulators.at[k], result = p->nodes.count - 1;
        while (result && !(is_result_of(f, result, fold->end) &&
                           ir_at(p, result)->in[1] == ir_at(p, phi)->in[1]))
            result--;
        SDF_PUSH(p->arena, fold->results, result);
        marks[phi] = true;
    }
    sdf__ir_mark_dependents(p, marks);
    bool compares = false;
    for (ir_value v = 1; v < p->nodes.count; v++) {
        follows[v] |= marks[v];
        if (!marks[v] || v > fold->end) continue;
        ir_op op = ir_op_of(p, v);
        f->accumulated[v] = true;
        compares |= op >= IR_MIN && op <= IR_LE;
        fold->mixes_passengers |= fold->accumulators.count > 1 && op == IR_MUL;
    }
    return compares;
}

static bool shows_the_sign_of_zero(const ir_folds *f, const bool *follows, ir_value v) {
    const ir_node *n = ir_at(f->program, v);
    return f->outline.uses[v] &&
           (n->op == IR_DIV ? follows[n->in[1]]
                            : (n->op == IR_BITS || n->op == IR_ATAN2) && follows[v]);
}

const ir_folds *sdf__ir_find_folds(const ir *p, sdf_arena *keep) {
    if (p->unoptimised || p->nodes.count > MAX_PROGRAM_NODES) return NULL;
    p = sdf__ir_clone(sdf__ir_constant_phis(p), keep);
    ir_folds *f = SDF_NEW(p->arena, ir_folds, 1);
    *f = (ir_folds){.program = p,
                    .outline = sdf__ir_outline(p),
                    .varies = SDF_NEW(p->arena, bool, p->nodes.count),
                    .accumulated = SDF_NEW(p->arena, bool, p->nodes.count)};
    find_varying(f);
    ir_values outermost = f->outline.scopes[0];
    for (int i = 0; i < outermost.count && f->count < IR_MAX_FOLDS; i++)
        if (is_fold(f, outermost.at[i])) f->at[f->count++] = describe(f, outermost.at[i]);
    bool *follows = SDF_NEW(p->arena, bool, p->nodes.count);
    for (ir_fold *fold = f->at; fold < f->at + f->count; fold++) {
        bool compares = trace_accumulators(f, fold, follows);
        f->can_prune |= compares && sdf__ir_trip_count(p, fold->end).iterations >= IR_MIN_ROWS;
    }
    for (ir_value v = 1; v < p->nodes.count; v++)
        f->can_prune &= !shows_the_sign_of_zero(f, follows, v);
    return f;
}

int sdf__ir_fold_number(const ir_folds *f, ir_value end) {
    int number = f->count - 1;
    while (number >= 0 && f->at[number].end != end) number--;
    return number;
}

static ir_value column_of(ir *p, ir_type type, ir_value item, int column) {
    ir_value word =
        sdf__ir_node(p, IR_COLUMN, type == IR_BOOL ? IR_I32 : type, item, 0, 0, (uint32_t)column);
    return type == IR_BOOL ? ir_binary(p, IR_ILT, word, ir_int(p, 0)) : word;
}

static ir_value list_edge(ir *p, int number) {
    return ir_leaf(p, IR_INPUT, IR_I32, 3 + (uint32_t)number);
}
static ir_value has_items(ir *p, int fold) {
    return ir_binary(p, IR_ILT, list_edge(p, fold), list_edge(p, fold + 1));
}

/* A lane that has left goes on reading, so it stays at the end of its list. */
static bool run_over_list(ir_rewrite *r, ir_value end) {
    const ir_folds *f = r->pass.data;
    int number = sdf__ir_fold_number(f, end);
    if (number < 0) return false;
    const ir_fold *fold = &f->at[number];
    ir *p = r->to;
    sdf__ir_begin_loop(p, ir_and(p, ir_copied_entry(r, end), has_items(p, number)),
                       ir_at(r->from, ir_at(r->from, end)->in[0])->extra);
    for (int i = 0; i < fold->accumulators.count; i++)
        r->copy[fold->accumulators.at[i]] =
            sdf__ir_phi(p, ir_copied_operand(r, fold->accumulators.at[i], 0));
    ir_value item = sdf__ir_phi(p, list_edge(p, number)), edge = list_edge(p, number + 1);
    for (int i = 0, column = 0, test = 0; i < fold->body.count; i++) {
        ir_value v = fold->body.at[i];
        if (column < fold->columns.count && fold->columns.at[column] == v)
            r->copy[v] = column_of(p, ir_type_of(r->from, v), item, column++);
        else if (test < fold->tests.count && fold->tests.at[test] == v)
            sdf__ir_copy(r, fold->tests.at[test++]);
        else if (f->varies[v] || ir_op_of(r->from, v) == IR_END)
            sdf__ir_copy(r, v);
    }
    for (int i = 0; i < fold->accumulators.count; i++)
        ir_set_next(p, r->copy[fold->accumulators.at[i]],
                    ir_copied_operand(r, fold->accumulators.at[i], 1));
    ir_value next = ir_binary(p, IR_IADD, item, ir_int(p, 1));
    ir_set_next(p, item, ir_binary(p, IR_IMIN, next, edge));
    r->copy[end] = sdf__ir_end_loop(p, ir_binary(p, IR_ILT, next, edge));
    return true;
}

/* An empty list leaves each accumulator as it began. */
static ir_value take_result(ir_rewrite *r, ir_value v) {
    const ir_folds *f = r->pass.data;
    const ir_node *n = ir_at(r->from, v);
    int number = n->op == IR_RESULT ? sdf__ir_fold_number(f, n->in[0]) : -1;
    if (number < 0) return 0;
    ir_value first = ir_copied_operand(r, phi_that_takes(r->from, f->at[number].body, n->in[1]), 0),
             last = sdf__ir_copy_unchanged(r, v);
    return ir_select(r->to, has_items(r->to, number), last, first);
}

ir *sdf__ir_over_lists(const ir_folds *folds) {
    return sdf__ir_rewrite(folds->program, (ir_pass){take_result, run_over_list, folds});
}
