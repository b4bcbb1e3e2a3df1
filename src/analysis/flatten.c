/* Each iteration of the flat loop is one of the inner loop's, with all of the outer's body around
 * it. The outer loop's PHIs move on only when the inner loop would have ended, and the inner's then
 * restart from their first values.
 *
 * An accumulator is the exception. It has a PHI in each loop: the outer one only starts the inner,
 * and takes back its last value. The two become one PHI, with no select, so that the flat loop
 * looks as if it had been written that way. */
#include "analysis/flatten.h"

#include "analysis/reductions.h"
#include "ir/rewrite.h"

/* Each round takes at least one level off a nest. */
enum { MAX_ROUNDS = 4 };

typedef struct nest {
    ir_value outer, inner; /* their ENDs */
    ir_values outer_body, inner_body;
    int outer_phis, inner_phis;
} nest;

/* If that PHI of the outer loop is an accumulator, its partner in the inner loop; or else 0. */
static ir_value partner_of(const ir_rewrite *r, ir_value phi, ir_value inner) {
    const ir *p = r->from;
    ir_value next = ir_phi_next(p, phi);
    if (ir_under(p, IR_RESULT, next) != inner || r->outline.uses[phi] != 1) return 0;
    sdf__check_cancel(p->arena);
    ir_values body = ir_body(p, &r->outline, inner);
    for (int i = 0, phis = ir_count_phis(p, body); i < phis; i++)
        if (ir_phi_first(p, body.at[i]) == phi &&
            ir_phi_next(p, body.at[i]) == ir_result_value(p, next))
            return body.at[i];
    return 0;
}

/* The END of the body's only loop, if every iteration enters it and the two share an accumulator;
 * or 0. */
static ir_value find_inner_loop(const ir_rewrite *r, ir_values body) {
    const ir *p = r->from;
    ir_value inner = 0;
    for (int i = 0; i < body.count; i++) {
        if (ir_op_of(p, body.at[i]) != IR_END) continue;
        if (inner) return 0;
        inner = body.at[i];
    }
    if (!inner || !ir_is_true(p, ir_loop_entry(p, inner))) return 0;
    for (int i = 0, phis = ir_count_phis(p, body); i < phis; i++)
        if (partner_of(r, body.at[i], inner)) return inner;
    return 0;
}

/* Each of the inner loop's PHIs has a new one in the rewrite's marks, which carries its `next`. */
static void copy_inner_iteration(ir_rewrite *r, const nest *n, ir_value restarts) {
    const ir *p = r->from;
    for (int i = 0; i < n->inner_phis; i++) {
        ir_value phi = n->inner_body.at[i], first = ir_phi_first(p, phi);
        bool is_accumulator = ir_op_of(p, first) == IR_PHI && partner_of(r, first, n->inner) == phi;
        r->copy[phi] = is_accumulator ? r->copy[first]
                                      : ir_select(r->to, restarts, r->copy[first], r->marks[phi]);
    }
    for (int i = n->inner_phis; i < n->inner_body.count; i++) sdf__ir_copy(r, n->inner_body.at[i]);
    for (int i = 0; i < n->inner_phis; i++)
        ir_set_next(r->to, r->marks[n->inner_body.at[i]], ir_copied_next(r, n->inner_body.at[i]));
}

static void advance_outer_phis(ir_rewrite *r, const nest *n, ir_value inner_goes_on) {
    for (int i = 0; i < n->outer_phis; i++) {
        ir_value old = n->outer_body.at[i], phi = r->copy[old], next = ir_copied_next(r, old);
        if (phi == ir_copied_first(r, old)) continue; /* it never changes, so it is no PHI now */
        if (!partner_of(r, old, n->inner)) next = ir_select(r->to, inner_goes_on, phi, next);
        ir_set_next(r->to, phi, next);
    }
}

static void copy_nest(ir_rewrite *r, const nest *n) {
    ir *to = r->to;
    sdf__ir_copy_head(r, n->outer, ir_copied_entry(r, n->outer));
    ir_value restarts = sdf__ir_phi(to, ir_bool(to, true));
    for (int i = 0; i < n->inner_phis; i++) {
        ir_value phi = n->inner_body.at[i];
        ir_value unread = ir_leaf(to, IR_CONSTANT, ir_type_of(r->from, phi), 0);
        r->marks[phi] = sdf__ir_phi(to, unread);
    }
    for (int i = n->outer_phis; i < n->outer_body.count; i++) {
        if (n->outer_body.at[i] == n->inner)
            copy_inner_iteration(r, n, restarts);
        else
            sdf__ir_copy(r, n->outer_body.at[i]);
    }
    ir_value inner_goes_on = ir_copied_again(r, n->inner);
    ir_set_next(to, restarts, ir_not(to, inner_goes_on));
    advance_outer_phis(r, n, inner_goes_on);
    r->copy[n->outer] =
        sdf__ir_end_loop(to, ir_or(to, inner_goes_on, ir_copied_again(r, n->outer)));
}

/* The pass's data is a count of the nests that it has flattened. */
static bool flatten_nest(ir_rewrite *r, ir_value end) {
    nest n = {.outer = end, .outer_body = ir_body(r->from, &r->outline, end)};
    n.inner = find_inner_loop(r, n.outer_body);
    if (!n.inner) return false;
    n.inner_body = ir_body(r->from, &r->outline, n.inner);
    n.outer_phis = ir_count_phis(r->from, n.outer_body);
    n.inner_phis = ir_count_phis(r->from, n.inner_body);
    copy_nest(r, &n);
    ++*(int *)r->pass.data;
    return true;
}

static bool has_nested_loops(const ir *p) {
    for (ir_value v = 1; v < p->nodes.count; v++)
        if (ir_op_of(p, v) == IR_LOOP && ir_scope_of(p, v)) return true;
    return false;
}

ir *sdf__ir_flatten(const ir *given) {
    if (!ir_can_analyse(given) || !has_nested_loops(given)) return NULL;
    ir *p = ir_clean(given);
    int flattened = 0;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        int before = flattened;
        p = sdf__ir_rewrite(p, (ir_pass){.loop = flatten_nest, .data = &flattened});
        if (flattened == before) break;
    }
    return flattened ? p : NULL;
}
