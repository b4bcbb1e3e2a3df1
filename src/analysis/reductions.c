#include "analysis/reductions.h"

#include "analysis/constant_phis.h"
#include "analysis/trip_count.h"
#include "analysis/varying.h"

_Static_assert((int)IR_MIN_ROWS <= (int)IR_MANY_ITERATIONS, "trip counts can tell a long loop");

/* The arrays have an entry for each node. */
typedef struct search {
    const ir *p;
    ir_outline outline;
    ir_value *carrier; /* the first PHI of the node's own loop whose `next` it is, or 0 */
    ir_value *result;  /* the live RESULT that takes it out of its loop, or 0 */
    bool *varies, *accumulates;
    bool *follows_accumulator; /* it depends on any reduction's, inside that loop or after it */
} search;

static bool is_live(const search *s, ir_value v) { return s->outline.uses[v] > 0; }

static void index_loop_values(search *s) {
    const ir *p = s->p;
    for (ir_value v = 1; v < p->nodes.count; v++) {
        if (!is_live(s, v)) continue;
        if (ir_op_of(p, v) == IR_RESULT) s->result[ir_result_value(p, v)] = v;
        if (ir_op_of(p, v) != IR_PHI) continue;
        ir_value next = ir_phi_next(p, v);
        if (ir_scope_of(p, next) == ir_scope_of(p, v) && !s->carrier[next]) s->carrier[next] = v;
    }
}

/* Rows are made without running any other loop, so inner PHIs and all RESULTs count as varying.
 * So does a PHI whose last value is read, which makes it an accumulator. */
static bool *find_what_varies(const search *s) {
    const ir *p = s->p;
    bool *assumed = SDF_NEW(p->arena, bool, p->nodes.count);
    for (ir_value v = 1; v < p->nodes.count; v++) {
        bool is_inner_phi = ir_op_of(p, v) == IR_PHI && ir_scope_of(p, ir_scope_of(p, v));
        if (is_inner_phi || ir_op_of(p, v) == IR_RESULT) assumed[v] = true;
        if (s->result[v] && s->carrier[v]) assumed[s->carrier[v]] = true;
    }
    return sdf__ir_find_varying(p, assumed);
}

static bool is_reduction(const search *s, ir_value end) {
    const ir *p = s->p;
    if (ir_op_of(p, end) != IR_END || s->varies[end]) return false;
    ir_values body = ir_body(p, &s->outline, end);
    int accumulators = 0;
    for (int i = 0; i < body.count; i++) {
        ir_value v = body.at[i];
        if (s->result[v] && !s->carrier[v]) return false;
        accumulators += ir_op_of(p, v) == IR_PHI && s->varies[v];
    }
    return accumulators <= IR_MAX_ACCUMULATORS;
}

/* Logic, or a comparison with a uniform. The many tests of a shape's kind then share one column. */
static bool is_row_test(const search *s, ir_value v) {
    const ir *p = s->p;
    if (s->varies[v] || !ir_has(p, v, IR_IS_COMPUTED) || ir_type_of(p, v) != IR_BOOL) return false;
    return !ir_is_comparison(ir_op_of(p, v)) || ir_is_uniform(p, ir_operand(p, v, 0)) ||
           ir_is_uniform(p, ir_operand(p, v, 1));
}

static void mark_operands(const ir *p, ir_value v, bool *marks) {
    for (int i = 0; i < IR_MAX_OPERANDS; i++) marks[ir_operand(p, v, i)] = true;
}

/* Marks what the loop still reads when it runs over rows: the operands of what varies, of inner
 * loops, and of the row tests among those. */
static bool *find_what_is_read(const search *s, const ir_reduction *r) {
    const ir *p = s->p;
    bool *is_read = SDF_NEW(p->arena, bool, p->nodes.count);
    for (ir_value v = ir_loop_head(p, r->end) + 1; v < r->end; v++) {
        bool is_inner_loop = ir_op_of(p, v) == IR_LOOP || ir_op_of(p, v) == IR_END;
        if (is_live(s, v) && (s->varies[v] || is_inner_loop)) mark_operands(p, v, is_read);
    }
    for (int i = r->body.count - 1; i >= 0; i--)
        if (is_read[r->body.at[i]] && is_row_test(s, r->body.at[i]))
            mark_operands(p, r->body.at[i], is_read);
    return is_read;
}

static void list_phis(const search *s, ir_reduction *r) {
    const ir *p = s->p;
    for (int i = 0, phis = ir_count_phis(p, r->body); i < phis; i++) {
        ir_value phi = r->body.at[i], next = ir_phi_next(p, phi);
        if (!s->varies[phi]) {
            SDF_PUSH(p->arena, r->counters, phi);
            continue;
        }
        SDF_PUSH(p->arena, r->accumulators, phi);
        SDF_PUSH(p->arena, r->results, s->result[next]);
    }
}

static void list_columns(const search *s, ir_reduction *r) {
    const ir *p = s->p;
    const bool *is_read = find_what_is_read(s, r);
    for (int i = 0; i < r->body.count; i++) {
        ir_value v = r->body.at[i];
        if (ir_op_of(p, v) == IR_END || s->varies[v] || !is_read[v]) continue;
        if (is_row_test(s, v))
            SDF_PUSH(p->arena, r->row_tests, v);
        else
            SDF_PUSH(p->arena, r->columns, v);
    }
}

static void list_row_branches(const search *s, ir_reduction *r) {
    const ir *p = s->p;
    bool *is_listed = SDF_NEW(p->arena, bool, p->nodes.count);
    for (int i = 0; i < r->body.count; i++) {
        ir_value v = r->body.at[i], condition = ir_under(p, IR_SELECT, v);
        if (!condition || !s->varies[v] || s->varies[condition] || is_listed[condition]) continue;
        SDF_PUSH(p->arena, r->row_branches, condition);
        is_listed[condition] = true;
    }
}

static bool orders_floats(ir_op op) {
    switch (op) {
    case IR_MIN:
    case IR_MAX:
    case IR_LESSER:
    case IR_GREATER:
    case IR_LT:
    case IR_LE: return true;
    default: return false;
    }
}

/* Marks all that depends on the reduction's accumulators. Returns whether the loop compares any of
 * that; a sum does not, and needs every row. */
static bool trace_accumulators(const search *s, ir_reduction *r) {
    const ir *p = s->p;
    bool *depends = SDF_NEW(p->arena, bool, p->nodes.count), compares = false;
    for (int i = 0; i < r->accumulators.count; i++) depends[r->accumulators.at[i]] = true;
    sdf__ir_mark_dependents(p, depends);
    for (ir_value v = 1; v < p->nodes.count; v++) {
        s->follows_accumulator[v] |= depends[v];
        if (!depends[v] || v > r->end) continue;
        s->accumulates[v] = true;
        compares |= orders_floats(ir_op_of(p, v));
        r->may_mix_attributes |= r->accumulators.count > 1 && ir_op_of(p, v) == IR_MUL;
    }
    return compares;
}

bool sdf__ir_ignores_sign_of_zero(ir_op op, int operand) {
    /* clang-format off */
    switch (op) {
    case IR_ADD: case IR_SUB: case IR_MUL: case IR_NEG: case IR_ABS: case IR_SQRT: case IR_FLOOR:
    case IR_EQ: case IR_TO_INT: case IR_TO_UINT: case IR_TRUNCATE:
    case IR_SIN: case IR_COS: case IR_SMALL_SIN: case IR_SMALL_COS: case IR_EXP2: case IR_LOG2:
    case IR_SELECT: case IR_KNOWN: case IR_PHI: case IR_RESULT: case IR_DDX: case IR_DDY:
        return true;
    case IR_DIV: return operand == 0;
    default: return orders_floats(op);
    }
    /* clang-format on */
}

static bool may_show_sign_of_zero(const search *s) {
    const ir *p = s->p;
    for (ir_value v = 1; v < p->nodes.count; v++) {
        for (int i = 0; i < IR_MAX_OPERANDS && is_live(s, v); i++) {
            ir_value operand = ir_operand(p, v, i);
            if (s->follows_accumulator[operand] && ir_type_of(p, operand) == IR_F32 &&
                !sdf__ir_ignores_sign_of_zero(ir_op_of(p, v), i))
                return true;
        }
    }
    return false;
}

static search begin_search(const ir *p) {
    search s = {.p = p,
                .outline = sdf__ir_outline(p),
                .carrier = SDF_NEW(p->arena, ir_value, p->nodes.count),
                .result = SDF_NEW(p->arena, ir_value, p->nodes.count),
                .accumulates = SDF_NEW(p->arena, bool, p->nodes.count),
                .follows_accumulator = SDF_NEW(p->arena, bool, p->nodes.count)};
    index_loop_values(&s);
    s.varies = find_what_varies(&s);
    return s;
}

const ir_reductions *sdf__ir_find_reductions(const ir *given) {
    SDF_ASSERT(ir_can_analyse(given));
    const ir *p = sdf__ir_constant_phis(given);
    const search s = begin_search(p);
    ir_reductions *found = SDF_NEW(p->arena, ir_reductions, 1);
    *found = (ir_reductions){.program = p,
                             .outermost = s.outline.scopes[0],
                             .varies = s.varies,
                             .accumulates = s.accumulates};
    for (int i = 0; i < found->outermost.count && found->count < IR_MAX_REDUCTIONS; i++) {
        ir_value end = found->outermost.at[i];
        if (!is_reduction(&s, end)) continue;
        ir_reduction *r = &found->at[found->count++];
        *r = (ir_reduction){.end = end, .body = ir_body(p, &s.outline, end)};
        list_phis(&s, r);
        list_columns(&s, r);
        list_row_branches(&s, r);
        bool compares = trace_accumulators(&s, r);
        found->can_prune |= compares && sdf__ir_trip_count(p, end).iterations >= IR_MIN_ROWS;
    }
    found->can_prune &= !may_show_sign_of_zero(&s);
    return found;
}

static void keep_list(ir_values *list, sdf_arena *keep) { SDF_COPY_LIST(keep, *list, *list); }

const ir_reductions *sdf__ir_keep_reductions(const ir_reductions *found, sdf_arena *keep) {
    ir_reductions *kept = SDF_COPY(keep, found, 1);
    kept->program = sdf__ir_clone(found->program, keep);
    kept->varies = SDF_COPY(keep, found->varies, found->program->nodes.count);
    kept->accumulates = SDF_COPY(keep, found->accumulates, found->program->nodes.count);
    keep_list(&kept->outermost, keep);
    for (ir_reduction *r = kept->at; r < kept->at + kept->count; r++) {
        ir_values *lists[] = {&r->body,    &r->accumulators, &r->counters,    &r->columns,
                              &r->results, &r->row_tests,    &r->row_branches};
        for (size_t i = 0; i < SDF_COUNT(lists); i++) keep_list(lists[i], keep);
    }
    return kept;
}
