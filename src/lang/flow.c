/* Statements: branches, jumps and loops. */
#include "ir/arrays.h"
#include "lang/lower.h"

#include <stdlib.h>

static bool is_false(const lowerer *l, ir_value v) { return ir_is(l->p, v, 0); }

/* The value that is set aside where the condition holds, and the present one elsewhere. An array
 * in memory has only its latest version. */
static ir_value joined(lowerer *l, const change *c, ir_value condition) {
    if (c->aside == *c->at || ir_is_version(l->p, *c->at)) return *c->at;
    return ir_select(l->p, condition, c->aside, *c->at);
}

static void join(lowerer *l, region *r, ir_value condition) {
    changes all = sdf__changes_in(l, r);
    for (int i = 0; i < all.count; i++)
        sdf__assign(l, all.at[i].at, joined(l, &all.at[i], condition));
}

fork_state sdf__fork(lowerer *l, ir_value condition) {
    fork_state f = {.condition = condition, .live_before = l->live, .region = sdf__open_region(l)};
    l->live = f.live_in_arm = ir_and(l->p, l->live, condition);
    return f;
}

void sdf__switch_arms(lowerer *l, fork_state *f) {
    changes all = sdf__changes_in(l, f->region);
    for (int i = 0; i < all.count; i++) {
        all.at[i].aside = *all.at[i].at;
        if (!ir_is_version(l->p, *all.at[i].at)) sdf__assign(l, all.at[i].at, all.at[i].before);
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
    join(l, f->region, first);
    sdf__close_region(l, f->region);
    l->live = f->jumped || l->live != f->live_in_arm ? ir_or(l->p, f->live_after_first, l->live)
                                                     : f->live_before;
}

static void jump(lowerer *l, waiting *to) {
    if (is_false(l, l->live)) return;
    changes all = sdf__changes_in(l, to->region);
    for (int i = 0; i < all.count; i++)
        all.at[i].aside = to->lanes ? joined(l, &all.at[i], to->lanes) : *all.at[i].at;
    to->lanes = to->lanes ? ir_or(l->p, to->lanes, l->live) : l->live;
    l->live = ir_bool(l->p, false);
}

static void land(lowerer *l, const waiting *w) {
    if (!w->lanes) return;
    join(l, w->region, is_false(l, l->live) ? ir_bool(l->p, true) : w->lanes);
    l->live = ir_or(l->p, w->lanes, l->live);
}

static waiting await_jumps(lowerer *l) { return (waiting){.region = sdf__open_region(l)}; }

static void land_and_close(lowerer *l, const waiting *w) {
    land(l, w);
    sdf__close_region(l, w->region);
}

/* From within a loop, a return is a break that is taken up again after the loop. */
static void leave_function(lowerer *l) {
    frame *f = l->frame;
    f->far_jumps++;
    if (f->loop) {
        sdf__assign(l, f->returning, ir_bool(l->p, true));
        f->loop->returns = true;
    }
    jump(l, f->loop ? &f->loop->breaks : &f->returns);
}

static void run_jump(lowerer *l, const node *n) {
    frame *f = l->frame;
    const type *result = f->function->result;
    if (is(n->at, "break") || is(n->at, "continue")) {
        waiting *to = is(n->at, "break") ? f->breaks : f->loop ? &f->loop->continues : NULL;
        if (!to) REJECT(l, n->at, "this '%s' is in no loop", n->at->name->text);
        f->far_jumps += to != f->breaks;
        jump(l, to);
        return;
    }
    if (is(n->at, "discard")) {
        sdf__assign(l, l->discarded, ir_bool(l->p, true));
    } else if (n->a) {
        value v = sdf__convert(l, n->a->at, sdf__evaluate_node(l, n->a), result);
        for (int i = 0; i < result->size; i++) sdf__assign(l, &f->result[i], v.at[i]);
    } else if (result->kind != VOID) {
        REJECT(l, n->at, "this function must return %s", NAME_OF(l, result));
    }
    leave_function(l);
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
    sdf__pop_symbols(l, s.symbols);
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
    fork_state f = sdf__fork(l, sdf__truth_of(l, n->a));
    run_scoped(l, n->b, false);
    sdf__switch_arms(l, &f);
    run_scoped(l, n->c, false);
    sdf__rejoin(l, &f);
}

static ir_value matches(lowerer *l, ir_value selector, const node *label) {
    return ir_binary(l->p, IR_IEQ, selector, ir_int(l->p, (uint32_t)sdf__constant_of(l, label->a)));
}

typedef struct label {
    int64_t number; /* of default: one that no case can have */
    const token *at;
} label;

static int by_number_and_place(const void *first, const void *second) {
    const label *a = first, *b = second;
    if (a->number != b->number) return a->number < b->number ? -1 : 1;
    return (a->at > b->at) - (a->at < b->at);
}

static void check_labels(lowerer *l, const node *statements) {
    SDF_LIST(label) all = {0};
    for (const node *n = statements; n; n = n->next)
        if (n->kind == N_CASE)
            SDF_PUSH(l->s->arena, all,
                     (label){n->a ? (int64_t)(uint32_t)sdf__constant_of(l, n->a) : -1, n->at});
    if (all.count) qsort(all.at, (size_t)all.count, sizeof(label), by_number_and_place);
    for (int i = 1; i < all.count; i++)
        if (all.at[i].number == all.at[i - 1].number)
            REJECT(l, all.at[i].at, "the switch has this label already, on line %d",
                   all.at[i - 1].at->line);
}

/* Each label is where some lanes land, having jumped from the top. */
static void run_switch(lowerer *l, const node *n) {
    ir *p = l->p;
    value given = sdf__evaluate_node(l, n->a);
    ir_value selector = sdf__convert(l, n->a->at, given, sdf__scalar_type(UINT)).at[0],
             unmatched = ir_bool(p, true), before = l->live;
    waiting breaks = await_jumps(l), top = await_jumps(l), *outer_breaks = l->frame->breaks;
    int far_jumps = l->frame->far_jumps;
    bool has_default = false;
    check_labels(l, n->b);
    for (const node *each = n->b; each; each = each->next) {
        if (each->kind == N_CASE && each->a)
            unmatched = ir_and(p, unmatched, ir_not(p, matches(l, selector, each)));
        has_default |= each->kind == N_CASE && !each->a;
    }
    scope s = open_scope(l);
    l->frame->breaks = &breaks;
    l->live = ir_bool(p, false);
    for (const node *statement = n->b; statement; statement = statement->next) {
        if (statement->kind != N_CASE) {
            sdf__run_statement(l, statement);
            continue;
        }
        sdf__spend(l, statement->at, 1);
        top.lanes = ir_and(p, before, statement->a ? matches(l, selector, statement) : unmatched);
        land(l, &top);
    }
    top.lanes = has_default ? 0 : ir_and(p, before, unmatched);
    land_and_close(l, &top);
    land_and_close(l, &breaks);
    if (l->frame->far_jumps == far_jumps) l->live = before;
    l->frame->breaks = outer_breaks;
    close_scope(l, s);
}

static ir_value test(lowerer *l, const node *loop) {
    return loop->b ? sdf__truth_of(l, loop->b) : ir_bool(l->p, true);
}

/* Runs the body and the step, and returns whether a lane goes round again. */
static ir_value run_iteration(lowerer *l, const node *n, open_loop *loop) {
    frame *f = l->frame;
    open_loop *outer_loop = f->loop;
    waiting *outer_breaks = f->breaks;
    f->loop = loop;
    f->breaks = &loop->breaks;
    l->live = ir_bool(l->p, true);
    loop->continues = await_jumps(l);
    run_scoped(l, n->d, false);
    land_and_close(l, &loop->continues);
    f->loop = outer_loop;
    f->breaks = outer_breaks;
    l->live = loop->breaks.lanes ? ir_not(l->p, loop->breaks.lanes) : ir_bool(l->p, true);
    if (n->c) sdf__evaluate_node(l, n->c);
    ir_value holds = test(l, n);
    return ir_and(l->p, l->live, holds);
}

/* The test is made once before the loop, and then at the end of each iteration. A `discard` leaves
 * only its own function, so a lane that has met one also goes round no loop. */
static void run_loop(lowerer *l, const node *n) {
    ir *p = l->p;
    scope s = open_scope(l);
    for (const node *first = n->a; first; first = first->next) sdf__run_statement(l, first);
    ir_value enters = is(n->at, "do") ? ir_bool(p, true) : test(l, n), live = l->live,
             outer = l->outer;
    ir_value discarded = *l->discarded;
    enters = ir_and(p, enters, ir_not(p, discarded));
    ir_value entry = ir_and(p, ir_and(p, outer, live), enters);

    SDF_PUSH(l->s->arena, l->u->loops, realm_of(n->at) == OURS && l->s->site ? l->s->site : n->at);
    sdf__ir_begin_loop(p, entry, (uint32_t)l->u->loops.count - 1);
    region *carried = sdf__carry_variables(l, n);
    sdf__note_work(l, n->at);
    open_loop loop = {.breaks = await_jumps(l)};
    l->outer = ir_bool(p, !is_false(l, entry));
    ir_value again = run_iteration(l, n, &loop);
    if (*l->discarded != discarded) again = ir_and(p, again, ir_not(p, *l->discarded));
    sdf__note_work(l, n->at);
    sdf__close_phis(l, n->at, carried);
    land_and_close(l, &loop.breaks);
    sdf__take_results(l, carried, sdf__ir_end_loop(p, again), enters);

    l->live = live;
    l->outer = outer;
    close_scope(l, s);
    if (!loop.returns) return;
    fork_state f = sdf__fork(l, *l->frame->returning);
    leave_function(l);
    sdf__switch_arms(l, &f);
    sdf__assign(l, l->frame->returning, ir_bool(p, false));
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
    sdf__note_work(l, n->at);
    l->depth--;
}

void sdf__run_body(lowerer *l, const node *block) {
    l->frame->returns = await_jumps(l);
    run_scoped(l, block->a, true);
    land_and_close(l, &l->frame->returns);
}
