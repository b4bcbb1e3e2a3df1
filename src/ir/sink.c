/* Moves out of a loop what only its results need.
 *
 * Shaders often shade a hit inside the march, just before the break. In lanes, that code would run
 * in every turn in which any ray hits. But RESULT(f(x)) is f(RESULT(x)), so it can run once, after
 * the loop, on operands kept from each lane's last turn. */
#include "ir/rewrite.h"

/* A member's mark. An inner loop moves or stays as a whole, with its results. */
enum { MOVES = 0, STAYS = 1, KEPT = 2 /* it stays, and something that moves reads it */ };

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
    if (n->op != IR_END) return sdf_ir_ops[n->op].cost;
    ir_values body = ir_body(p, &s->r->outline, v);
    mark(s, ir_at(p, n->in[0])->in[0], how);
    for (int i = 0; i < body.count; i++) mark_operands(s, body.at[i], how);
    return LOOP_COST;
}

static bool reads_other_lanes(const ir_rewrite *r, ir_value v) {
    ir_op op = (ir_op)ir_at(r->from, v)->op;
    ir_values body = op == IR_END ? ir_body(r->from, &r->outline, v) : (ir_values){0};
    for (int i = 0; i < body.count; i++)
        if (reads_other_lanes(r, body.at[i])) return true;
    return op == IR_DDX || op == IR_DDY;
}

/* Returns whether moving pays. */
static bool plan_moves(plan *s, ir_value end, ir_values body) {
    ir_rewrite *r = s->r;
    for (int i = 0; i < body.count; i++) r->marks[body.at[i]] = MOVES;
    mark(s, ir_at(r->from, end)->in[1], STAYS);
    for (int i = 0; i < body.count; i++) {
        const ir_node *n = ir_at(r->from, body.at[i]);
        if (n->op == IR_PHI) mark(s, n->in[1], STAYS);
        if (n->op == IR_PHI || reads_other_lanes(r, body.at[i])) mark(s, body.at[i], STAYS);
    }
    for (int i = body.count - 1; i >= 0; i--)
        if (r->marks[body.at[i]]) mark_operands(s, body.at[i], STAYS);
    for (int i = 0; i < body.count; i++) {
        const ir_node *n = ir_at(r->from, body.at[i]);
        if (n->op == IR_RESULT && r->marks[n->in[0]]) mark(s, body.at[i], STAYS);
    }
    int saved = 0;
    for (int i = 0; i < body.count; i++)
        if (!r->marks[body.at[i]])
            saved +=
                mark_operands(s, body.at[i], KEPT) + (ir_at(r->from, body.at[i])->op == IR_SELECT);
    return saved > s->kept;
}

/* A moved loop must be entered only by the lanes that were in the loop that it left. */
static bool sink_from(ir_rewrite *r, ir_value end, ir_value entry) {
    ir_values body = ir_body(r->from, &r->outline, end);
    plan s = {.r = r, .loop = ir_at(r->from, end)->in[0]};
    bool moves = plan_moves(&s, end, body);

    sdf_ir_copy_head(r, end, entry);
    for (int i = 0; i < body.count; i++)
        if (!moves || r->marks[body.at[i]]) sdf_ir_copy(r, body.at[i]);
    sdf_ir_copy_end(r, end, ir_copied_operand(r, end, 1));

    for (int i = 0; moves && i < body.count; i++) {
        ir_value v = body.at[i];
        if (r->marks[v] == KEPT) r->copy[v] = sdf_ir_result(r->to, r->copy[end], r->copy[v]);
        if (r->marks[v] != MOVES) continue;
        if (ir_at(r->from, v)->op == IR_END)
            sink_from(r, v, ir_binary(r->to, IR_BOTH, entry, ir_copied_entry(r, v)));
        else
            sdf_ir_copy(r, v);
    }
    return true;
}

static bool sink(ir_rewrite *r, ir_value end) { return sink_from(r, end, ir_copied_entry(r, end)); }

ir *sdf_ir_sink(const ir *p) { return sdf_ir_rewrite(p, (ir_pass){.loop = sink}); }
