/* Statements: branches, jumps and loops. */
#include "lang/lower.h"

static ir_value *snapshot(lowerer *l, const token *at, int count) {
    sdf__spend(l, at, count / 16);
    return SDF_COPY(l->s->arena, l->u->variables, count);
}

static bool is_false(const lowerer *l, ir_value v) { return ir_is(l->p, v, 0); }

/* Each of `into` becomes `first` where the condition holds, and `second` elsewhere. */
static void join(lowerer *l, ir_value *into, ir_value condition, const ir_value *first,
                 const ir_value *second, int count) {
    for (int i = 0; i < count; i++)
        into[i] =
            first[i] == second[i] ? first[i] : ir_select(l->p, condition, first[i], second[i]);
}

fork_state sdf__fork(lowerer *l, const token *at, ir_value condition) {
    fork_state f = {.condition = condition,
                    .live_before = l->live,
                    .other = snapshot(l, at, l->variables),
                    .count = l->variables};
    l->live = f.live_in_arm = ir_and(l->p, l->live, condition);
    return f;
}

void sdf__switch_arms(lowerer *l, fork_state *f) {
    for (int i = 0; i < f->count; i++) {
        ir_value first = l->u->variables[i];
        l->u->variables[i] = f->other[i];
        f->other[i] = first;
    }
    f->live_after_first = l->live;
    f->jumped = l->live != f->live_in_arm;
    l->live = f->live_in_arm = ir_and(l->p, f->live_before, ir_not(l->p, f->condition));
}

/* An arm that every lane has jumped out of leaves nothing to join. */
void sdf__rejoin(lowerer *l, fork_state *f) {
    ir_value first = is_false(l, f->live_after_first) ? ir_bool(l->p, false)
                     : is_false(l, l->live)           ? ir_bool(l->p, true)
                                                      : f->condition;
    join(l, l->u->variables, first, f->other, l->u->variables, f->count);
    l->live = f->jumped || l->live != f->live_in_arm ? ir_or(l->p, f->live_after_first, l->live)
                                                     : f->live_before;
}

static void jump(lowerer *l, const token *at, waiting *to) {
    if (is_false(l, l->live)) return;
    sdf__spend(l, at, to->count / 16);
    if (to->lanes)
        join(l, to->variables, to->lanes, to->variables, l->u->variables, to->count);
    else
        to->variables = snapshot(l, at, to->count);
    to->lanes = to->lanes ? ir_or(l->p, to->lanes, l->live) : l->live;
    l->live = ir_bool(l->p, false);
}

static void land(lowerer *l, const waiting *w) {
    if (!w->lanes) return;
    join(l, l->u->variables, is_false(l, l->live) ? ir_bool(l->p, true) : w->lanes, w->variables,
         l->u->variables, w->count);
    l->live = ir_or(l->p, w->lanes, l->live);
}

/* From within a loop, a return is a break that is taken up again after the loop. */
static void leave_function(lowerer *l, const token *at) {
    frame *f = l->frame;
    f->far_jumps++;
    if (f->loop) {
        *f->returning = ir_bool(l->p, true);
        f->loop->returns = true;
    }
    jump(l, at, f->loop ? &f->loop->breaks : &f->returns);
}

static void run_jump(lowerer *l, const node *n) {
    frame *f = l->frame;
    const type *result = f->function->result;
    if (is(n->at, "break") || is(n->at, "continue")) {
        waiting *to = is(n->at, "break") ? f->breaks : f->loop ? &f->loop->continues : NULL;
        if (!to) REJECT(l, n->at, "this '%s' is in no loop", n->at->name->text);
        f->far_jumps += to != f->breaks;
        jump(l, n->at, to);
        return;
    }
    if (is(n->at, "discard")) {
        *l->discarded = ir_bool(l->p, true);
    } else if (n->a) {
        value v = sdf__convert(l, n->a->at, sdf__evaluate_node(l, n->a), result);
        for (int i = 0; i < result->size; i++) f->result[i] = v.at[i];
    } else if (result->kind != VOID) {
        REJECT(l, n->at, "this function must return %s", NAME_OF(l, result));
    }
    leave_function(l, n->at);
}

typedef struct scope {
    int outer, symbols, variables;
} scope;

static scope open_scope(lowerer *l) {
    scope s = {l->scope, l->symbols.count, l->variables};
    l->scope = l->symbols.count;
    return s;
}

static void close_scope(lowerer *l, scope s) {
    l->scope = s.outer;
    l->symbols.count = s.symbols;
    l->variables = s.variables;
}

/* The user's dead code is still checked. */
static bool is_skipped(const lowerer *l, const node *n) {
    return !n || (realm_of(n->at) == OURS && is_false(l, l->live));
}

static void run_scoped(lowerer *l, const node *n, bool with_followers) {
    scope s = open_scope(l);
    for (; !is_skipped(l, n); n = with_followers ? n->next : NULL) sdf__run_statement(l, n);
    close_scope(l, s);
}

static void run_if(lowerer *l, const node *n) {
    fork_state f = sdf__fork(l, n->at, sdf__truth_of(l, n->a));
    run_scoped(l, n->b, false);
    sdf__switch_arms(l, &f);
    run_scoped(l, n->c, false);
    sdf__rejoin(l, &f);
}

static ir_value matches(lowerer *l, ir_value selector, const node *label) {
    return ir_binary(l->p, IR_IEQ, selector, ir_int(l->p, (uint32_t)sdf__constant_of(l, label->a)));
}

/* Each label is where some lanes land, having jumped from the top. */
static void run_switch(lowerer *l, const node *n) {
    ir *p = l->p;
    value given = sdf__evaluate_node(l, n->a);
    ir_value selector = sdf__convert(l, n->a->at, given, sdf__scalar_type(UINT)).at[0],
             unmatched = ir_bool(p, true), before = l->live;
    waiting top = {0, snapshot(l, n->at, l->variables), l->variables},
            breaks = {.count = l->variables}, *outer_breaks = l->frame->breaks;
    int far_jumps = l->frame->far_jumps;
    bool has_default = false;
    for (const node *label = n->b; label; label = label->next) {
        if (label->kind == N_CASE && label->a)
            unmatched = ir_and(p, unmatched, ir_not(p, matches(l, selector, label)));
        has_default |= label->kind == N_CASE && !label->a;
    }
    scope s = open_scope(l);
    l->frame->breaks = &breaks;
    l->live = ir_bool(p, false);
    for (const node *statement = n->b; statement; statement = statement->next) {
        if (statement->kind != N_CASE) {
            sdf__run_statement(l, statement);
            continue;
        }
        sdf__spend(l, statement->at, top.count / 16);
        top.lanes = ir_and(p, before, statement->a ? matches(l, selector, statement) : unmatched);
        land(l, &top);
    }
    top.lanes = has_default ? 0 : ir_and(p, before, unmatched);
    land(l, &top);
    land(l, &breaks);
    if (l->frame->far_jumps == far_jumps) l->live = before;
    l->frame->breaks = outer_breaks;
    close_scope(l, s);
}

static ir_value test(lowerer *l, const node *loop) {
    return loop->b ? sdf__truth_of(l, loop->b) : ir_bool(l->p, true);
}

/* A caller's variables cannot change during a call, so only these need carrying. */
static bool is_visible(const lowerer *l, int variable) {
    return variable < l->globals || variable >= l->frame->first_variable;
}

/* Runs the body and the step, and returns whether a lane goes round again. */
static ir_value run_iteration(lowerer *l, const node *n, open_loop *loop) {
    frame *f = l->frame;
    open_loop *outer_loop = f->loop;
    waiting *outer_breaks = f->breaks;
    f->loop = loop;
    f->breaks = &loop->breaks;
    l->live = ir_bool(l->p, true);
    run_scoped(l, n->d, false);
    land(l, &loop->continues);
    f->loop = outer_loop;
    f->breaks = outer_breaks;
    l->live = loop->breaks.lanes ? ir_not(l->p, loop->breaks.lanes) : ir_bool(l->p, true);
    if (n->c) sdf__evaluate_node(l, n->c);
    ir_value holds = test(l, n);
    return ir_and(l->p, l->live, holds);
}

/* The test is made once before the loop, and then at the end of each turn. */
static void run_loop(lowerer *l, const node *n) {
    ir *p = l->p;
    ir_value *variables = l->u->variables;
    scope s = open_scope(l);
    for (const node *first = n->a; first; first = first->next) sdf__run_statement(l, first);
    ir_value enters = is(n->at, "do") ? ir_bool(p, true) : test(l, n), live = l->live,
             outer = l->outer;
    ir_value entry = ir_and(p, ir_and(p, outer, live), enters);
    int count = l->variables;
    const ir_value *before = snapshot(l, n->at, count);

    SDF_PUSH(l->s->arena, l->u->loops, realm_of(n->at) == OURS && l->s->site ? l->s->site : n->at);
    sdf__ir_begin_loop(p, entry, (uint32_t)l->u->loops.count - 1);
    for (int i = 0; i < count; i++)
        if (is_visible(l, i)) variables[i] = sdf__ir_phi(p, variables[i]);
    const ir_value *phis = snapshot(l, n->at, count);
    open_loop loop = {.breaks.count = count, .continues.count = count};
    l->outer = ir_bool(p, !is_false(l, entry));
    ir_value again = run_iteration(l, n, &loop);
    const ir_value *next = snapshot(l, n->at, count);
    land(l, &loop.breaks);
    ir_value end = sdf__ir_end_loop(p, again);

    for (int i = 0; i < count; i++) {
        if (is_visible(l, i)) ir_set_next(p, phis[i], next[i]);
        bool unchanged = next[i] == phis[i] && variables[i] == phis[i];
        variables[i] = unchanged
                           ? before[i]
                           : ir_select(p, enters, sdf__ir_result(p, end, variables[i]), before[i]);
    }
    l->live = live;
    l->outer = outer;
    close_scope(l, s);
    if (!loop.returns) return;
    fork_state f = sdf__fork(l, n->at, *l->frame->returning);
    leave_function(l, n->at);
    sdf__switch_arms(l, &f);
    *l->frame->returning = ir_bool(p, false);
    sdf__rejoin(l, &f);
}

void sdf__run_statement(lowerer *l, const node *n) {
    sdf__descend(l, n->at);
    switch (n->kind) {
    case N_DECLARATION: sdf__declare(l, n); break;
    case N_BLOCK: run_scoped(l, n->a, true); break;
    case N_IF: run_if(l, n); break;
    case N_LOOP: run_loop(l, n); break;
    case N_SWITCH: run_switch(l, n); break;
    case N_JUMP: run_jump(l, n); break;
    case N_CASE: REJECT(l, n->at, "'%s' must stand directly in a switch", n->at->name->text);
    default: sdf__evaluate_node(l, n);
    }
    l->depth--;
}

void sdf__run_body(lowerer *l, const node *block) {
    l->frame->returns.count = l->variables;
    run_scoped(l, block->a, true);
    land(l, &l->frame->returns);
}
