/* The passes that go by a loop's counter: unrolling, and leaving a loop that has settled. */
#include "ir/rewrite.h"

enum { MAX_TERMS = 8, MAX_COUNTED = 64, DEEPEST_COUNT = 4 };

/* Whether v is a small formula in constants and one PHI, which goes to *counter. */
static bool counts(const ir *p, ir_value v, ir_value *counter, int depth) {
    const ir_node *n = ir_at(p, v);
    if (n->op == IR_CONSTANT) return true;
    if (n->op == IR_PHI && !*counter) *counter = v;
    if (n->op == IR_PHI) return *counter == v;
    if (n->op > IR_CONSTANT || depth == DEEPEST_COUNT) return false;
    return counts(p, n->in[0], counter, depth + 1) &&
           (!n->in[1] || counts(p, n->in[1], counter, depth + 1));
}

static uint32_t evaluate(const ir *p, ir_value v, uint32_t counter) {
    const ir_node *n = ir_at(p, v);
    if (!v || n->op == IR_CONSTANT) return n->extra;
    if (n->op == IR_PHI) return counter;
    return sdf__ir_compute((ir_op)n->op, evaluate(p, n->in[0], counter),
                           evaluate(p, n->in[1], counter), 0);
}

typedef struct count {
    int turns; /* at most, or one more than MAX_COUNTED */
    ir_value counter;
    int other_exits; /* that do not go by a counter */
} count;

static count count_turns(const ir *p, ir_value end) {
    count c = {.turns = MAX_COUNTED + 1};
    ir_value terms[MAX_TERMS];
    for (int i = 0, n = sdf__ir_conjuncts(p, ir_at(p, end)->in[1], terms, MAX_TERMS); i < n; i++) {
        ir_value counter = 0;
        bool counted = counts(p, terms[i], &counter, 0);
        const ir_node *phi = ir_at(p, counter);
        if (counted && counter)
            counted = phi->scope == ir_at(p, end)->in[0] && ir_is_constant(p, phi->in[0]) &&
                      counts(p, phi->in[1], &counter, 0);
        if (!counted) {
            const ir_node *term = ir_at(p, terms[i]);
            c.other_exits +=
                term->op == IR_NOT && ir_at(p, term->in[0])->op == IR_LOGICAL_OR ? 2 : 1;
            continue;
        }
        int turns = 1;
        for (uint32_t at = ir_at(p, phi->in[0])->extra;
             turns < c.turns && evaluate(p, terms[i], at); turns++)
            at = evaluate(p, phi->in[1], at);
        c.turns = turns;
        c.counter = counter;
    }
    return c;
}

int sdf__ir_trip_count(const ir *p, ir_value end) { return count_turns(p, end).turns; }

/* A short loop with no other way out becomes straight code, where its counter is a constant. */
static bool unroll(ir_rewrite *r, ir_value end) {
    enum { MAX_ITERATIONS = 32, MAX_COST = 2000, MAX_PROGRAM_NODES = 50000 };
    ir_values body = ir_body(r->from, &r->outline, end);
    count c = count_turns(r->from, end);
    int cost = 0, phis = ir_count_phis(r->from, body);
    for (int i = 0; i < body.count; i++) {
        ir_op op = (ir_op)ir_at(r->from, body.at[i])->op;
        if (op == IR_END || op == IR_DDX || op == IR_DDY) return false;
        cost += op == IR_LOAD ? 1 : sdf__ir_ops[op].cost;
    }
    if (c.other_exits || c.turns > MAX_ITERATIONS || c.turns * cost > MAX_COST ||
        r->to->nodes.count > MAX_PROGRAM_NODES)
        return false;

    ir_value *carried = SDF_NEW(r->to->arena, ir_value, phis);
    for (int turn = 0; turn < c.turns; turn++) {
        for (int i = 0; i < phis; i++) carried[i] = ir_copied_operand(r, body.at[i], turn > 0);
        for (int i = 0; i < phis; i++) r->copy[body.at[i]] = carried[i];
        for (int i = phis; i < body.count; i++) sdf__ir_copy(r, body.at[i]);
    }
    r->copy[end] = 0;
    return true;
}

ir *sdf__ir_unroll(const ir *p) { return sdf__ir_rewrite(p, (ir_pass){.loop = unroll}); }

/* Whether the counter's only work is to end the loop: it is used by its own step and its test. */
static bool only_counts(const ir_rewrite *r, ir_value end, ir_value counter) {
    const ir *p = r->from;
    ir_value step = ir_at(p, counter)->in[1], terms[MAX_TERMS];
    if (r->outline.uses[counter] != 1 || r->outline.uses[step] != 2 ||
        r->outline.uses[ir_at(p, end)->in[1]] != 1)
        return false;
    for (int i = 0, n = sdf__ir_conjuncts(p, ir_at(p, end)->in[1], terms, MAX_TERMS); i < n; i++) {
        ir_value test = terms[i];
        if (ir_at(p, test)->op == IR_NOT && r->outline.uses[test] == 1)
            test = ir_at(p, test)->in[0];
        if (ir_at(p, test)->in[0] == step || ir_at(p, test)->in[1] == step)
            return r->outline.uses[test] == 1;
    }
    return false;
}

static ir_value differs(ir *p, ir_value a, ir_value b) {
    if (ir_at(p, a)->type == IR_BOOL) return ir_select(p, a, ir_not(p, b), b);
    if (ir_at(p, a)->type == IR_F32)
        return differs(p, ir_unary(p, IR_BITS, a), ir_unary(p, IR_BITS, b));
    return ir_not(p, ir_binary(p, IR_IEQ, a, b));
}

/* Once a turn changes nothing but the counter, every later turn repeats it. That is how a march
 * with no far limit ends: converged, or at infinity. A loop with two exits of its own has a limit
 * already, and is not worth the test. */
static bool settle(ir_rewrite *r, ir_value end) {
    enum { MIN_ITERATIONS = 48, MAX_PHIS = 7 };
    ir_values body = ir_body(r->from, &r->outline, end);
    count c = count_turns(r->from, end);
    int phis = ir_count_phis(r->from, body);
    for (int i = 0; i < body.count; i++) {
        ir_op op = (ir_op)ir_at(r->from, body.at[i])->op;
        if (op == IR_DDX || op == IR_DDY || op == IR_END) return false;
    }
    if (!c.counter || c.other_exits > 1 || c.turns < MIN_ITERATIONS || phis > MAX_PHIS ||
        !only_counts(r, end, c.counter))
        return false;

    sdf__ir_copy_head(r, end, ir_copied_entry(r, end));
    for (int i = phis; i < body.count; i++) sdf__ir_copy(r, body.at[i]);
    ir_value same = ir_bool(r->to, true);
    for (int i = 0; i < phis; i++)
        if (body.at[i] != c.counter)
            same = ir_binary(r->to, IR_LOGICAL_AND, same,
                             ir_not(r->to, differs(r->to, r->copy[body.at[i]],
                                                   ir_copied_operand(r, body.at[i], 1))));
    sdf__ir_copy_end(
        r, end,
        ir_binary(r->to, IR_LOGICAL_AND, ir_copied_operand(r, end, 1), ir_not(r->to, same)));
    return true;
}

ir *sdf__ir_fixpoint_exit(const ir *p) { return sdf__ir_rewrite(p, (ir_pass){.loop = settle}); }
