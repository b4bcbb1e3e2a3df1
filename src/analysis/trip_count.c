#include "analysis/trip_count.h"

/* Deep enough for a test such as !(float(i + 1) >= n). */
enum { MAX_FORMULA_DEPTH = 4 };

/* Whether v is a small formula in constants and at most one PHI, which goes to *phi. */
static bool is_formula(const ir *p, ir_value v, ir_value *phi, int depth) {
    const ir_node *n = ir_at(p, v);
    if (n->op == IR_CONSTANT) return true;
    if (n->op == IR_PHI && !*phi) *phi = v;
    if (n->op == IR_PHI) return *phi == v;
    if (!ir_has(p, v, IR_IS_COMPUTED) || depth == MAX_FORMULA_DEPTH) return false;
    return is_formula(p, n->in[0], phi, depth + 1) &&
           (!n->in[1] || is_formula(p, n->in[1], phi, depth + 1));
}

static uint32_t evaluate(const ir *p, ir_value formula, uint32_t counter) {
    const ir_node *n = ir_at(p, formula);
    if (!formula || n->op == IR_CONSTANT) return n->extra;
    if (n->op == IR_PHI) return counter;
    return sdf__ir_compute((ir_op)n->op, evaluate(p, n->in[0], counter),
                           evaluate(p, n->in[1], counter), 0);
}

static bool is_counter(const ir *p, ir_value phi, ir_value end) {
    return ir_scope_of(p, phi) == ir_loop_head(p, end) && ir_is_constant(p, ir_phi_first(p, phi)) &&
           is_formula(p, ir_phi_next(p, phi), &phi, 0);
}

/* `if (a || b) break;` is two exits in one term. */
static int count_exits(const ir *p, ir_value term) {
    return ir_op_of(p, ir_under(p, IR_NOT, term)) == IR_LOGICAL_OR ? 2 : 1;
}

/* With no counter, the test is a constant. */
static int count_iterations(const ir *p, ir_value test, ir_value counter, int limit) {
    uint32_t at = counter ? ir_constant_bits(p, ir_phi_first(p, counter)) : 0;
    int iterations = 1;
    for (; iterations < limit && evaluate(p, test, at); iterations++)
        if (counter) at = evaluate(p, ir_phi_next(p, counter), at);
    return iterations;
}

ir_trip_count sdf__ir_trip_count(const ir *p, ir_value end) {
    ir_trip_count count = {.iterations = IR_MANY_ITERATIONS};
    ir_value terms[IR_MAX_EXIT_TERMS];
    int term_count = sdf__ir_conjuncts(p, ir_loop_again(p, end), terms, IR_MAX_EXIT_TERMS);
    for (int i = 0; i < term_count; i++) {
        ir_value phi = 0;
        if (!is_formula(p, terms[i], &phi, 0) || (phi && !is_counter(p, phi, end))) {
            count.other_exits += count_exits(p, terms[i]);
            continue;
        }
        count.iterations = count_iterations(p, terms[i], phi, count.iterations);
        count.counter = phi;
    }
    return count;
}
