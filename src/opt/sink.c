/* Moves out of a loop what only its results need.
 *
 * Shaders often shade a hit inside the march, just before the break. In lanes, that code would run
 * in every turn in which any ray hits. But RESULT(f(x)) is f(RESULT(x)), so it can run once, after
 * the loop, on operands kept from each lane's last turn. */
#include "ir/rewrite.h"

/* A member's mark. An inner loop moves or stays as a whole, with its results. */
enum {
    MOVES,
    STAYS,
    KEPT,  /* it stays, and something after the loop reads it */
    REDONE /* the same, but it is cheaper to compute again than to keep in every turn */
};

/* Keeping costs a store in each turn, so about this much in all. */
enum { KEEPING_COST = 24 };

typedef struct plan {
    ir_rewrite *r;
    ir_value loop;
    int kept;
} plan;

static void mark(plan *s, ir_value v, int how) {
    int *m = &s->r->marks[v];
    if (!v || ir_at(s->r->from, v)->scope != s->loop || ir_at(s->r->from, v)->op == IR_LOOP) return;
    if (how == STAYS ? *m != MOVES : *m != STAYS) return;
    *m = how;
    s->kept += how == KEPT;
}

/* Marks the members of the plan's loop that v reads, and returns what v costs. */
static int mark_operands(plan *s, ir_value v, int how) {
    enum { LOOP_COST = 1000 };
    const ir *p = s->r->from;
    const ir_node *n = ir_at(p, v);
    for (int i = 0; i < 3; i++) mark(s, n->in[i], how);
    if (n->op != IR_END) return sdf__ir_ops[n->op].cost;
    ir_values body = ir_body(p, &s->r->outline, v);
    mark(s, ir_at(p, n->in[0])->in[0], how);
    for (int i = 0; i < body.count; i++) mark_operands(s, body.at[i], how);
    return LOOP_COST;
}

static bool can_be_redone(const ir_node *n) { return n->op < IR_DDX; }

/* Whether v can be computed after the loop, from what is there already, within the budget. */
static bool is_cheap(const plan *s, ir_value v, int *budget) {
    const ir_node *n = ir_at(s->r->from, v);
    if (n->scope != s->loop || s->r->marks[v] >= KEPT) return true;
    *budget -= n->op == IR_PHI ? 4 : sdf__ir_ops[n->op].cost;
    if (*budget < 0 || !can_be_redone(n)) return *budget >= 0 && n->op == IR_PHI;
    return is_cheap(s, n->in[0], budget) && is_cheap(s, n->in[1], budget) &&
           is_cheap(s, n->in[2], budget);
}

static void redo(plan *s, ir_value v) {
    const ir_node *n = ir_at(s->r->from, v);
    if (n->scope != s->loop || s->r->marks[v] >= KEPT) return;
    s->r->marks[v] = n->op == IR_PHI ? KEPT : REDONE;
    s->kept += n->op == IR_PHI;
    for (int i = 0; i < 3 && n->op != IR_PHI; i++) redo(s, n->in[i]);
}

static void keep_fewer(plan *s, ir_values body) {
    int *marks = s->r->marks, *before = SDF_NEW(s->r->to->arena, int, body.count), kept = s->kept;
    for (int i = 0; i < body.count; i++) before[i] = marks[body.at[i]];
    for (int i = 0; i < body.count; i++) {
        ir_value v = body.at[i];
        int budget = KEEPING_COST;
        if (marks[v] != KEPT || !can_be_redone(ir_at(s->r->from, v))) continue;
        marks[v] = STAYS;
        bool cheap = is_cheap(s, v, &budget);
        if (cheap)
            redo(s, v), s->kept--;
        else
            marks[v] = KEPT;
    }
    if (s->kept < kept) return;
    for (int i = 0; i < body.count; i++) marks[body.at[i]] = before[i];
    s->kept = kept;
}

/* A loop's results follow it. Returns how many there are. */
static int mark_results(plan *s, ir_value end) {
    const ir *p = s->r->from;
    int count = 0;
    for (ir_value v = end + 1;
         v < p->nodes.count && ir_at(p, v)->op != IR_LOOP && ir_at(p, v)->op != IR_END; v++) {
        if (ir_at(p, v)->op != IR_RESULT || ir_at(p, v)->in[0] != end || !s->r->outline.uses[v])
            continue;
        mark(s, ir_at(p, v)->in[1], KEPT);
        count++;
    }
    return count;
}

/* Returns whether moving pays. */
static bool plan_moves(plan *s, ir_value end, ir_values body) {
    ir_rewrite *r = s->r;
    for (int i = 0; i < body.count; i++) r->marks[body.at[i]] = MOVES;
    mark(s, ir_at(r->from, end)->in[1], STAYS);
    for (int i = 0; i < body.count; i++) {
        const ir_node *n = ir_at(r->from, body.at[i]);
        if (n->op == IR_PHI) mark(s, n->in[1], STAYS);
        if (n->op == IR_PHI || sdf__ir_reads_other_lanes(r->from, &r->outline, body.at[i]))
            mark(s, body.at[i], STAYS);
    }
    for (int i = body.count - 1; i >= 0; i--)
        if (r->marks[body.at[i]]) mark_operands(s, body.at[i], STAYS);
    for (int i = 0; i < body.count; i++) {
        const ir_node *n = ir_at(r->from, body.at[i]);
        if (n->op == IR_RESULT && r->marks[n->in[0]]) mark(s, body.at[i], STAYS);
    }
    int saved = mark_results(s, end);
    for (int i = 0; i < body.count; i++)
        if (!r->marks[body.at[i]])
            saved +=
                mark_operands(s, body.at[i], KEPT) + (ir_at(r->from, body.at[i])->op == IR_SELECT);
    keep_fewer(s, body);
    return saved > s->kept;
}

/* A moved loop must be entered only by the lanes that were in the loop that it left. */
static bool sink_from(ir_rewrite *r, ir_value end, ir_value entry) {
    ir_values body = ir_body(r->from, &r->outline, end);
    plan s = {.r = r, .loop = ir_at(r->from, end)->in[0]};
    bool moves = plan_moves(&s, end, body);

    sdf__ir_copy_head(r, end, entry);
    for (int i = 0; i < body.count; i++)
        if (!moves || r->marks[body.at[i]]) sdf__ir_copy(r, body.at[i]);
    sdf__ir_copy_end(r, end, ir_copied_operand(r, end, 1));

    for (int i = 0; moves && i < body.count; i++) {
        ir_value v = body.at[i];
        if (r->marks[v] == KEPT) r->copy[v] = sdf__ir_result(r->to, r->copy[end], r->copy[v]);
        if (r->marks[v] != MOVES && r->marks[v] != REDONE) continue;
        if (ir_at(r->from, v)->op == IR_END)
            sink_from(r, v, ir_binary(r->to, IR_LOGICAL_AND, entry, ir_copied_entry(r, v)));
        else
            sdf__ir_copy(r, v);
    }
    return true;
}

static bool sink(ir_rewrite *r, ir_value end) { return sink_from(r, end, ir_copied_entry(r, end)); }

ir *sdf__ir_sink(const ir *p) { return sdf__ir_rewrite(p, (ir_pass){.loop = sink}); }
