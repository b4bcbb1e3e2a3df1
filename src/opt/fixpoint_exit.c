/* Leaves a loop that has reached a fixed point.
 *
 * Once an iteration changes nothing but the counter, and the counter only counts, every later one
 * repeats it. That is how a march with no far limit ends: converged, or at infinity. */
#include "analysis/trip_count.h"
#include "ir/arrays.h"
#include "opt/passes.h"

/* The test costs two operations for each PHI, so it pays only in long loops with few of them. */
enum { MIN_ITERATIONS = 48, MAX_PHIS = 7 };

/* Whether the counter's only work is to end the loop: it is used by its own step, and the step by
 * the counter and one test. */
static bool only_counts(const ir_rewrite *r, ir_value end, ir_value counter) {
    const ir *p = r->from;
    const int *uses = r->outline.uses;
    ir_value step = ir_phi_next(p, counter), again = ir_loop_again(p, end);
    if (uses[counter] != 1 || uses[step] != 2 || uses[again] != 1) return false;
    ir_value terms[IR_MAX_EXIT_TERMS];
    for (int i = 0, n = sdf__ir_conjuncts(p, again, terms, IR_MAX_EXIT_TERMS); i < n; i++) {
        ir_value test = terms[i];
        if (ir_op_of(p, test) == IR_NOT && uses[test] == 1) test = ir_operand(p, test, 0);
        if (ir_operand(p, test, 0) == step || ir_operand(p, test, 1) == step)
            return uses[test] == 1;
    }
    return false;
}

/* A loop with two exits of its own has a far limit already. Arrays cannot be compared. */
static bool is_worth_testing(const ir_rewrite *r, ir_value end, ir_trip_count count) {
    ir_values body = ir_body(r->from, &r->outline, end);
    for (int i = 0; i < body.count; i++)
        if (ir_op_of(r->from, body.at[i]) == IR_END || ir_is_version(r->from, body.at[i]) ||
            ir_has(r->from, body.at[i], IR_READS_OTHER_LANES))
            return false;
    return count.counter && count.other_exits <= 1 && count.iterations >= MIN_ITERATIONS &&
           ir_count_phis(r->from, body) <= MAX_PHIS && only_counts(r, end, count.counter);
}

/* In any bit. */
static ir_value differs(ir *p, ir_value a, ir_value b) {
    if (ir_type_of(p, a) == IR_BOOL) return ir_select(p, a, ir_not(p, b), b);
    if (ir_type_of(p, a) == IR_F32)
        return differs(p, ir_unary(p, IR_BITS, a), ir_unary(p, IR_BITS, b));
    return ir_not(p, ir_binary(p, IR_IEQ, a, b));
}

static bool add_exit(ir_rewrite *r, ir_value end) {
    ir_trip_count count = sdf__ir_trip_count(r->from, end);
    if (!is_worth_testing(r, end, count)) return false;

    ir *p = r->to;
    ir_values body = ir_body(r->from, &r->outline, end);
    int phis = ir_count_phis(r->from, body);
    sdf__ir_copy_head(r, end, ir_copied_entry(r, end));
    for (int i = phis; i < body.count; i++) sdf__ir_copy(r, body.at[i]);
    ir_value same = ir_bool(p, true);
    for (const ir_value *phi = body.at; phi < body.at + phis; phi++)
        if (*phi != count.counter)
            same = ir_and(p, same, ir_not(p, differs(p, r->copy[*phi], ir_copied_next(r, *phi))));
    sdf__ir_copy_end(r, end, ir_and(p, ir_copied_again(r, end), ir_not(p, same)));
    return true;
}

ir *sdf__ir_fixpoint_exit(const ir *p) { return sdf__ir_rewrite(p, (ir_pass){.loop = add_exit}); }
