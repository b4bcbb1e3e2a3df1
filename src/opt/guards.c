#include "opt/guards.h"

typedef struct analysis {
    ir *p;
    const ir_outline *outline;
    ir_guard *guards; /* a LOOP has that of its END */
} analysis;

static const ir_guard ALWAYS = {0};

/* How far into an "and" its terms are taken apart, and into an "or" a term is looked for. */
enum { MAX_SPLIT_DEPTH = 3, MAX_SEARCH_DEPTH = 8 };

/* "a and b" counts as two conditions, so that other uses may share either. A full guard
 * loses its last. */
static ir_guard narrowed(const ir *p, ir_guard g, ir_condition c, int depth) {
    const ir_node *n = ir_at(p, ir_tested(c));
    int sign = c < 0 ? -1 : 1;
    if (n->op == IR_NOT) return narrowed(p, g, -sign * n->in[0], depth);
    if (n->op == (c < 0 ? IR_LOGICAL_OR : IR_LOGICAL_AND) && depth < MAX_SPLIT_DEPTH)
        return narrowed(p, narrowed(p, g, sign * n->in[0], depth + 1), sign * n->in[1], depth + 1);
    if (ir_guard_has(&g, c)) return g;
    if (g.count < IR_MAX_CONDITIONS) g.count++;
    g.all[g.count - 1] = c;
    return g;
}

/* All the uniform conditions that g has and `other` lacks, as one truth. */
static ir_value uniform_rest(ir *p, const ir_guard *g, const ir_guard *other) {
    ir_value all = ir_bool(p, true);
    for (int i = 0; i < g->count; i++) {
        ir_condition c = g->all[i];
        if (ir_at(p, ir_tested(c))->uniform && !ir_guard_has(other, c))
            all = ir_and(p, all, c < 0 ? ir_not(p, -c) : c);
    }
    return all;
}

static bool is_among_terms(const ir *p, ir_value any, ir_value term) {
    for (int depth = 0; depth < MAX_SEARCH_DEPTH && ir_op_of(p, any) == IR_LOGICAL_OR;
         depth++, any = ir_operand(p, any, 0))
        if (ir_operand(p, any, 1) == term) return true;
    return any == term;
}

/* Uniform conditions cost nothing to combine, so of those that two uses do not share, "either"
 * remains. That covers a function that several arms of a switch on the time call. */
static void merge(ir *p, ir_guard *own, const ir_guard *g) {
    ir_guard before = *own;
    own->count = 0;
    for (int i = 0; i < before.count; i++)
        if (ir_guard_has(g, before.all[i])) own->all[own->count++] = before.all[i];
    if (own->count == before.count || own->count == g->count || p->nodes.count > IR_MAX_NODES / 2)
        return;
    ir_value first = uniform_rest(p, &before, g), second = uniform_rest(p, g, &before);
    ir_value either = is_among_terms(p, first, second) ? first : ir_or(p, first, second);
    if (!ir_is_constant(p, either)) own->all[own->count++] = either;
}

/* Notes a use of v, in `scope` and under `g`. From outside a loop, that is the loop's own guard. */
static void use(analysis *a, ir_value v, ir_value scope, const ir_guard *g) {
    if (ir_is_uniform(a->p, v)) return;
    for (; scope != ir_scope_of(a->p, v); scope = ir_scope_of(a->p, scope)) g = &a->guards[scope];
    ir_guard *own = &a->guards[v];
    if (own->count < 0)
        *own = *g;
    else
        merge(a->p, own, g);
}

static void use_if(analysis *a, ir_value v, ir_value scope, const ir_guard *g, ir_condition c) {
    ir_guard both = narrowed(a->p, *g, c, 0);
    use(a, v, scope, &both);
}

/* A result that is needed only if another holds is needed, within the loop, only if that one's
 * operand holds. */
static void use_in_last_iteration(analysis *a, const ir_node *result, const ir_guard *g) {
    ir_guard within = ALWAYS;
    for (int i = 0; i < g->count; i++) {
        const ir_node *tested = ir_at(a->p, ir_tested(g->all[i]));
        if (tested->op == IR_RESULT && tested->in[0] == result->in[0])
            within = narrowed(a->p, within, g->all[i] < 0 ? -tested->in[1] : tested->in[1], 0);
    }
    use(a, result->in[1], ir_loop_head(a->p, result->in[0]), &within);
}

static void visit_scope(analysis *a, ir_value scope);

/* The test is needed in every iteration, and a PHI's next value only if there is another. */
static void visit_loop(analysis *a, ir_value end) {
    const ir *p = a->p;
    sdf__check_stack(p->arena);
    ir_value head = ir_loop_head(p, end), again = ir_loop_again(p, end);
    ir_guard *g = &a->guards[end];
    if (sdf__ir_contains(p, a->outline, end, IR_READS_OTHER_LANES)) *g = ALWAYS;
    a->guards[head] = *g;
    use(a, ir_loop_entry(p, end), ir_scope_of(p, end), g);
    use(a, again, head, &ALWAYS);
    ir_values body = ir_body(p, a->outline, end);
    for (int i = 0, phis = ir_count_phis(p, body); i < phis; i++)
        use_if(a, ir_phi_next(p, body.at[i]), head, &ALWAYS, again);
    visit_scope(a, head);
}

/* Passes v's guard on to its operands. A derivative reads its neighbours whether or not they need
 * the result, so nothing guards its operand or the loops around it. */
static void visit(analysis *a, ir_value v) {
    const ir_node node = *ir_at(a->p, v), *n = &node; /* merging moves the nodes */
    ir_guard *g = &a->guards[v];
    if (n->op == IR_PHI || ir_has(a->p, v, IR_READS_OTHER_LANES)) *g = ALWAYS;
    switch (n->op) {
    case IR_END: visit_loop(a, v); return;
    case IR_SELECT:
        use_if(a, n->in[1], n->scope, g, n->in[0]);
        use_if(a, n->in[2], n->scope, g, -n->in[0]);
        break;
    case IR_LOGICAL_AND: use_if(a, n->in[1], n->scope, g, n->in[0]); break;
    case IR_LOGICAL_OR: use_if(a, n->in[1], n->scope, g, -n->in[0]); break;
    case IR_RESULT: use_in_last_iteration(a, n, g); break;
    case IR_PHI: break; /* its loop has seen to its next value */
    default: use(a, n->in[1], n->scope, g); use(a, n->in[2], n->scope, g);
    }
    use(a, n->in[0], n->scope, ir_has(a->p, v, IR_TRUSTS_ADDRESS) ? &ALWAYS : g);
}

static void visit_scope(analysis *a, ir_value scope) {
    ir_values members = a->outline->scopes[scope];
    for (int i = members.count - 1; i >= 0; i--)
        if (!ir_is_uniform(a->p, members.at[i])) visit(a, members.at[i]);
}

ir_guard *sdf__ir_guards(ir *p, const ir_outline *outline) {
    analysis a = {p, outline, SDF_NEW(p->arena, ir_guard, p->nodes.count)};
    if (p->unoptimised) return a.guards;
    for (ir_value v = 0; v < p->nodes.count; v++) a.guards[v].count = ir_is_uniform(p, v) ? 0 : -1;
    for (int i = 0; i < p->outputs.count; i++) use(&a, p->outputs.at[i], 0, &ALWAYS);
    visit_scope(&a, 0);
    return a.guards;
}
