#include "prune/iterations.h"

#include "analysis/varying.h"
#include "opt/passes.h"

/* The worst case runs whenever a uniform changes, so it is not followed further than this, which
 * takes a fraction of a second. */
enum { MAX_COUNTED_ITERATIONS = 1 << 24 };

/* Two truths of the copy that do not vary. At no point does a condition hold unless the first does,
 * nor fail unless the second holds. */
typedef struct possibilities {
    ir_value may_hold, may_fail;
} possibilities;

typedef struct worst_case {
    const bool *varies;
    possibilities *of_logic; /* for each node; zeros if it is no logic that varies */
    ir_value count;          /* of the iterations so far, or 0; it keeps every loop alive */
    bool is_endless;
} worst_case;

static worst_case *worst_case_of(const ir_rewrite *r) { return (worst_case *)r->pass.data; }

static possibilities possibilities_of(ir_rewrite *r, ir_value condition) {
    const worst_case *w = worst_case_of(r);
    if (!w->varies[condition])
        return (possibilities){r->copy[condition], ir_not(r->to, r->copy[condition])};
    if (w->of_logic[condition].may_hold) return w->of_logic[condition];
    return (possibilities){ir_bool(r->to, true), ir_bool(r->to, true)};
}

/* It only takes notes, and leaves the node to be copied in the usual way. */
static ir_value note_logic(ir_rewrite *r, ir_value v) {
    const worst_case *w = worst_case_of(r);
    ir_op op = ir_op_of(r->from, v);
    if (!w->varies[v] || (op != IR_NOT && op != IR_LOGICAL_AND && op != IR_LOGICAL_OR)) return 0;
    possibilities a = possibilities_of(r, ir_operand(r->from, v, 0));
    if (op == IR_NOT) {
        w->of_logic[v] = (possibilities){a.may_fail, a.may_hold};
        return 0;
    }
    possibilities b = possibilities_of(r, ir_operand(r->from, v, 1));
    ir_op dual = op == IR_LOGICAL_AND ? IR_LOGICAL_OR : IR_LOGICAL_AND;
    w->of_logic[v].may_hold = ir_binary(r->to, op, a.may_hold, b.may_hold);
    w->of_logic[v].may_fail = ir_binary(r->to, dual, a.may_fail, b.may_fail);
    return 0;
}

static bool copy_longest_loop(ir_rewrite *r, ir_value end) {
    worst_case *w = worst_case_of(r);
    ir *p = r->to;
    ir_values body = ir_body(r->from, &r->outline, end);
    ir_value before = w->count ? w->count : ir_int(p, 0);
    ir_value entry = possibilities_of(r, ir_loop_entry(r->from, end)).may_hold;
    sdf__ir_copy_head(r, end, entry);
    ir_value phi = sdf__ir_phi(p, before);
    w->count = ir_binary(p, IR_IADD, phi, ir_int(p, 1));
    for (int i = 0; i < body.count; i++) sdf__ir_copy(r, body.at[i]);
    ir_set_next(p, phi, w->count);
    ir_value again = possibilities_of(r, ir_loop_again(r->from, end)).may_hold;
    w->is_endless |= ir_is_true(p, again);
    sdf__ir_copy_end(r, end, again);
    w->count = ir_select(p, entry, sdf__ir_result(p, r->copy[end], w->count), before);
    return true;
}

bool sdf__build_worst_case(machine *m, const ir *p, machine_options options, sdf_arena *keep) {
    worst_case w = {.varies = sdf__ir_find_varying(p, NULL),
                    .of_logic = SDF_NEW(p->arena, possibilities, p->nodes.count)};
    ir *counting = sdf__ir_rewrite(p, (ir_pass){.node = note_logic, .loop = copy_longest_loop, &w});
    if (w.is_endless) return false;
    counting->outputs.at[0] = ir_unary(counting, IR_FLOAT, w.count ? w.count : ir_int(counting, 0));
    counting->outputs.count = 1;
    options.interpret = true;
    options.max_iterations = min_int(options.max_iterations, MAX_COUNTED_ITERATIONS);
    sdf__build_machine(m, sdf__ir_drop_hints(ir_clean(counting)), &options, keep);
    return true;
}

bool sdf__stays_within_limit(machine_runner *runner) {
    float counts[EXEC_MAX_LANES];
    exec_call call = {.outputs = {counts}, .count = EXEC_MAX_LANES};
    return sdf__run_machine(runner, &call) == MACHINE_DONE;
}
