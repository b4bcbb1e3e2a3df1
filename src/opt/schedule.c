/* Puts a program in running order, and turns guards into blocks that can be skipped.
 *
 * Nodes keep the order of the source, which holds few values alive. Only a condition moves, to
 * stand before what it guards. Neighbours that share a condition then form a guarded block. */
#include "ir/arrays.h"
#include "opt/guards.h"
#include "opt/passes.h"

#include <string.h>

/* The nodes that may move with a condition. More would keep too many values alive. */
enum { MAX_MOVED = 120 };

/* More than any block must cost to be worth a test. */
enum { LOOP_COST = 10000 };

typedef struct scheduler {
    const ir *p;
    ir_schedule *out;
    ir_guard *guards;
    int worth_testing;
    bool *placed;
    bool *is_stuck;   /* of each condition: it has proved too large to move */
    int *seen, stamp; /* a node that has the stamp is counted in the present move */
} scheduler;

static bool is_ready(const scheduler *s, ir_value v) {
    return s->placed[v] || ir_is_uniform(s->p, v);
}

/* Whether v can be placed now, with no more than *budget other nodes, and no loop or store. */
static bool can_move(scheduler *s, ir_value v, ir_value avoided, int *budget) {
    const ir_node *n = ir_at(s->p, v);
    if (is_ready(s, v) || s->seen[v] == s->stamp) return true;
    if (v == avoided || ir_has(s->p, v, IR_IS_LOOP_PART) || ir_is_version(s->p, v) ||
        n->scope != ir_scope_of(s->p, avoided) || --*budget < 0)
        return false;
    s->seen[v] = s->stamp;
    return can_move(s, n->in[0], avoided, budget) && can_move(s, n->in[1], avoided, budget) &&
           can_move(s, n->in[2], avoided, budget);
}

static void keep_ready_conditions(scheduler *s, ir_value v) {
    ir_guard *g = &s->guards[v];
    int kept = 0;
    for (int i = 0; i < g->count; i++)
        if (is_ready(s, ir_tested(g->all[i]))) g->all[kept++] = g->all[i];
    g->count = kept;
}

static void place(scheduler *s, ir_value v, ir_values *order) {
    if (is_ready(s, v)) return;
    const ir_node *n = ir_at(s->p, v);
    for (int i = 0; i < IR_MAX_OPERANDS && !ir_has(s->p, v, IR_IS_LOOP_PART); i++)
        place(s, n->in[i], order);
    keep_ready_conditions(s, v);
    s->placed[v] = true;
    if (n->op != IR_PHI) SDF_PUSH(s->p->arena, *order, v);
}

static ir_values order_scope(scheduler *s, ir_values members) {
    ir_values order = {0};
    for (int i = 0; i < members.count; i++) {
        ir_value v = members.at[i];
        for (int k = 0; !is_ready(s, v) && k < s->guards[v].count; k++) {
            ir_value tested = ir_tested(s->guards[v].all[k]);
            int budget = MAX_MOVED;
            if (is_ready(s, tested) || s->is_stuck[tested]) continue;
            s->stamp++;
            if (can_move(s, tested, v, &budget))
                place(s, tested, &order);
            else
                s->is_stuck[tested] = true;
        }
        place(s, v, &order);
    }
    return order;
}

static bool is_worth_testing(const scheduler *s, ir_values order, int from, const ir_guard *open,
                             ir_condition c) {
    int cost = 0;
    for (int i = from; i < order.count && cost < s->worth_testing; i++) {
        const ir_guard *g = &s->guards[order.at[i]];
        for (int k = 0; k < open->count; k++)
            if (!ir_guard_has(g, open->all[k])) return false;
        if (!ir_guard_has(g, c)) return false;
        ir_op op = ir_op_of(s->p, order.at[i]);
        cost += op == IR_END ? LOOP_COST : sdf__ir_ops[op].cost;
    }
    return cost >= s->worth_testing;
}

static void add_step(scheduler *s, ir_step_kind kind, int32_t value) {
    SDF_PUSH(s->p->arena, s->out->steps, (ir_step){kind, value});
}

/* Counts a test as a use, and lists the uniform nodes that were added for its sake. */
static void use(scheduler *s, ir_value v) {
    if (!v || s->out->outline.uses[v]++) return;
    sdf__check_stack(s->p->arena);
    for (int i = 0; i < IR_MAX_OPERANDS; i++) use(s, ir_operand(s->p, v, i));
    SDF_PUSH(s->p->arena, s->out->uniforms, v);
}

/* A loop gets every test of its guard, since garbage could keep it running. */
static void schedule_scope(scheduler *s, ir_value scope) {
    sdf__check_stack(s->p->arena);
    ir_values order = order_scope(s, s->out->outline.scopes[scope]);
    ir_guard open = {0};
    for (int i = 0; i < order.count; i++) {
        ir_value v = order.at[i];
        const ir_guard *g = &s->guards[v];
        int shared = 0;
        while (shared < open.count && ir_guard_has(g, open.all[shared])) shared++;
        for (; open.count > shared; open.count--) add_step(s, IR_STEP_ENDIF, 0);
        for (int k = 0; k < g->count; k++) {
            if (ir_guard_has(&open, g->all[k]) || !is_worth_testing(s, order, i, &open, g->all[k]))
                continue;
            use(s, ir_tested(g->all[k]));
            add_step(s, IR_STEP_IF, g->all[k]);
            open.all[open.count++] = g->all[k];
        }
        if (ir_op_of(s->p, v) != IR_END) {
            add_step(s, IR_STEP_NODE, v);
            continue;
        }
        add_step(s, IR_STEP_LOOP, v);
        schedule_scope(s, ir_loop_head(s->p, v));
        add_step(s, IR_STEP_REPEAT, v);
    }
    for (; open.count; open.count--) add_step(s, IR_STEP_ENDIF, 0);
}

ir_schedule sdf__ir_schedule(ir *p, int worth_testing) {
    ir_schedule out = {.program = p, .outline = sdf__ir_outline(p)};
    int before = p->nodes.count;
    ir_guard *guards = sdf__ir_guards(p, &out.outline);
    out.outline.uses = memcpy(SDF_NEW(p->arena, int, p->nodes.count), out.outline.uses,
                              (size_t)before * sizeof(int));
    scheduler s = {p,
                   &out,
                   guards,
                   worth_testing,
                   SDF_NEW(p->arena, bool, p->nodes.count),
                   SDF_NEW(p->arena, bool, p->nodes.count),
                   SDF_NEW(p->arena, int, p->nodes.count),
                   0};
    ir_values outermost = out.outline.scopes[0];
    for (int i = 0; i < outermost.count; i++)
        if (ir_is_uniform(p, outermost.at[i])) SDF_PUSH(p->arena, out.uniforms, outermost.at[i]);
    schedule_scope(&s, 0);
    return out;
}
