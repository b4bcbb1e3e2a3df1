/* Code sinking: moves out of a loop what only its results need.
 *
 * Shaders often shade a hit inside the march, just before the break. In lanes, that code would run
 * in every iteration in which any ray hits. But RESULT(f(x)) is f(RESULT(x)), so it can run once,
 * after the loop, on operands kept from each lane's last iteration. */
#include "opt/passes.h"

/* What becomes of a member of the loop, in the rewrite's marks. An inner loop moves or stays as a
 * whole, with its results. */
typedef enum fate {
    MOVES,
    STAYS,
    KEPT,      /* it stays, and something after the loop reads it */
    RECOMPUTED /* the same, but it is cheaper to compute again than to keep in every iteration */
} fate;

/* Keeping a value costs a store in each iteration, so about this much in all. Recomputing one that
 * reads a PHI means keeping that, but PHIs are few and serve many values. */
enum { KEEPING_COST = 24, KEPT_PHI_COST = 4, INNER_LOOP_COST = 1000 };

typedef struct plan {
    ir_rewrite *r;
    ir_value head; /* of the loop */
    int kept;      /* how many members are */
} plan;

static bool is_member(const plan *s, ir_value v) {
    return v && ir_scope_of(s->r->from, v) == s->head && ir_op_of(s->r->from, v) != IR_LOOP;
}

/* What moves can come to stay, and what stays can come to be kept. */
static void mark(plan *s, ir_value v, fate how) {
    if (!is_member(s, v) || s->r->marks[v] != (how == STAYS ? MOVES : STAYS)) return;
    s->r->marks[v] = (int)how;
    s->kept += how == KEPT;
}

/* Marks the members that v reads, and returns what v costs. */
static int mark_operands(plan *s, ir_value v, fate how) {
    const ir *p = s->r->from;
    for (int i = 0; i < IR_MAX_OPERANDS; i++) mark(s, ir_operand(p, v, i), how);
    if (ir_op_of(p, v) != IR_END) return ir_cost_of(p, v);
    sdf__check_stack(p->arena);
    ir_values body = ir_body(p, &s->r->outline, v);
    mark(s, ir_loop_entry(p, v), how);
    for (int i = 0; i < body.count; i++) mark_operands(s, body.at[i], how);
    return INNER_LOOP_COST;
}

/* What has one of these cannot leave its loop. */
#define PINNED (IR_READS_OTHER_LANES | IR_USES_ARRAY)

static bool can_be_recomputed(const ir *p, ir_value v) {
    return !ir_has(p, v, IR_IS_LOOP_PART) && !ir_has(p, v, PINNED);
}

static bool is_there_after_loop(const plan *s, ir_value v) {
    int m = s->r->marks[v];
    return ir_scope_of(s->r->from, v) != s->head || m == KEPT || m == RECOMPUTED;
}

/* Whether v can be computed after the loop, from what is there already, within the budget. */
static bool is_cheap(const plan *s, ir_value v, int *budget) {
    const ir *p = s->r->from;
    if (is_there_after_loop(s, v)) return true;
    sdf__check_stack(p->arena);
    bool is_phi = ir_op_of(p, v) == IR_PHI;
    *budget -= is_phi ? KEPT_PHI_COST : ir_cost_of(p, v);
    if (*budget < 0) return false;
    if (!can_be_recomputed(p, v)) return is_phi;
    for (int i = 0; i < IR_MAX_OPERANDS; i++)
        if (!is_cheap(s, ir_operand(p, v, i), budget)) return false;
    return true;
}

static void recompute(plan *s, ir_value v) {
    const ir *p = s->r->from;
    if (is_there_after_loop(s, v)) return;
    if (ir_op_of(p, v) == IR_PHI) {
        s->r->marks[v] = KEPT;
        s->kept++;
        return;
    }
    s->r->marks[v] = RECOMPUTED;
    for (int i = 0; i < IR_MAX_OPERANDS; i++) recompute(s, ir_operand(p, v, i));
}

/* Rematerialisation: recomputes the kept values that are cheap, if fewer are kept for it. */
static void keep_fewer(plan *s, ir_values body) {
    int *marks = s->r->marks, *before = SDF_NEW(s->r->to->arena, int, body.count), kept = s->kept;
    for (int i = 0; i < body.count; i++) before[i] = marks[body.at[i]];
    for (int i = 0; i < body.count; i++) {
        ir_value v = body.at[i];
        int budget = KEEPING_COST;
        if (marks[v] != KEPT || !can_be_recomputed(s->r->from, v)) continue;
        marks[v] = STAYS;
        if (is_cheap(s, v, &budget)) {
            recompute(s, v);
            s->kept--;
        } else {
            marks[v] = KEPT;
        }
    }
    if (s->kept < kept) return;
    for (int i = 0; i < body.count; i++) marks[body.at[i]] = before[i];
    s->kept = kept;
}

/* A loop's results follow it, before any other loop starts or ends. Returns how many there are. */
static int mark_results(plan *s, ir_value end) {
    const ir *p = s->r->from;
    int count = 0;
    for (ir_value v = end + 1;
         v < p->nodes.count && ir_op_of(p, v) != IR_LOOP && ir_op_of(p, v) != IR_END; v++) {
        if (ir_under(p, IR_RESULT, v) != end || !s->r->outline.uses[v]) continue;
        mark(s, ir_result_value(p, v), KEPT);
        count++;
    }
    return count;
}

/* What the next iteration or the loop's test needs must stay, and so must all that is pinned. */
static void mark_what_stays(plan *s, ir_value end, ir_values body) {
    ir_rewrite *r = s->r;
    const ir *p = r->from;
    for (int i = 0; i < body.count; i++) r->marks[body.at[i]] = MOVES;
    mark(s, ir_loop_again(p, end), STAYS);
    for (const ir_value *v = body.at; v < body.at + body.count; v++) {
        bool is_phi = ir_op_of(p, *v) == IR_PHI;
        if (is_phi) mark(s, ir_phi_next(p, *v), STAYS);
        if (is_phi || sdf__ir_contains(p, &r->outline, *v, PINNED)) mark(s, *v, STAYS);
    }
    for (int i = body.count - 1; i >= 0; i--)
        if (r->marks[body.at[i]] != MOVES) mark_operands(s, body.at[i], STAYS);
    for (const ir_value *v = body.at; v < body.at + body.count; v++)
        if (ir_op_of(p, *v) == IR_RESULT && r->marks[ir_result_loop(p, *v)] != MOVES)
            mark(s, *v, STAYS);
}

/* Returns whether moving saves more in each iteration than keeping costs. A select counts twice,
 * for the test that may guard its arm. */
static bool plan_moves(plan *s, ir_value end, ir_values body) {
    mark_what_stays(s, end, body);
    int saved = mark_results(s, end);
    for (const ir_value *v = body.at; v < body.at + body.count; v++)
        if (s->r->marks[*v] == MOVES)
            saved += mark_operands(s, *v, KEPT) + (ir_op_of(s->r->from, *v) == IR_SELECT);
    keep_fewer(s, body);
    return saved > s->kept;
}

/* A moved loop must be entered only by the lanes that were in the loop that it left. */
static void sink_from(ir_rewrite *r, ir_value end, ir_value entry) {
    ir_values body = ir_body(r->from, &r->outline, end);
    plan s = {.r = r, .head = ir_loop_head(r->from, end)};
    bool moves = plan_moves(&s, end, body);

    sdf__ir_copy_head(r, end, entry);
    for (int i = 0; i < body.count; i++)
        if (!moves || r->marks[body.at[i]] != MOVES) sdf__ir_copy(r, body.at[i]);
    sdf__ir_copy_end(r, end, ir_copied_again(r, end));

    for (int i = 0; moves && i < body.count; i++) {
        ir_value v = body.at[i];
        if (r->marks[v] == KEPT) r->copy[v] = sdf__ir_result(r->to, r->copy[end], r->copy[v]);
        if (r->marks[v] != MOVES && r->marks[v] != RECOMPUTED) continue;
        if (ir_op_of(r->from, v) == IR_END)
            sink_from(r, v, ir_and(r->to, entry, ir_copied_entry(r, v)));
        else
            sdf__ir_copy(r, v);
    }
}

static bool sink(ir_rewrite *r, ir_value end) {
    sink_from(r, end, ir_copied_entry(r, end));
    return true;
}

ir *sdf__ir_sink(const ir *p) { return sdf__ir_rewrite(p, (ir_pass){.loop = sink}); }
