/* A plan is found by a depth-first search from the accumulators' next values, so its cost goes by
 * the arms that are taken and not by the whole body.
 *
 * A node is planned once it has a stand-in: the node that has its value in this kind of row. That
 * is the node itself, but for a select that the row decides. */
#include "prune/plans.h"

#include <string.h>

typedef struct planner {
    const prune_context *c;
    row_plan *plan;
    int join_count; /* the join's rules wait in the context until the shape's are all there */
} planner;

/* What lies outside the loop, and an accumulator, has its intervals before the row begins. */
static bool is_given(const prune_context *c, ir_value v) {
    const ir *p = prune_ir(c);
    return !ir_scope_of(p, v) || (ir_op_of(p, v) == IR_PHI && c->reductions->varies[v]);
}

static bool is_planned(const prune_context *c, ir_value v) {
    return is_given(c, v) || c->stand_ins[v];
}

static ir_value stand_in_for(const prune_context *c, ir_value v) {
    SDF_ASSERT(is_planned(c, v));
    return is_given(c, v) ? v : c->stand_ins[v];
}

/* Of a select that the row decides; 0 for any other rule. */
static ir_value taken_arm(const prune_context *c, const ir_rule *rule) {
    if (rule->kind != RULE_SELECT || c->reductions->varies[rule->in[0]]) return 0;
    return ir_truth_of(c->words[rule->in[0]]) ? rule->in[1] : rule->in[2];
}

/* An operand that must be planned before v can be, or 0. */
static ir_value unplanned_operand(const prune_context *c, ir_value v) {
    const ir_rule *rule = &c->rules[v];
    ir_value arm = taken_arm(c, rule);
    if (arm) return is_planned(c, arm) ? 0 : arm;
    for (int i = 0; i < IR_MAX_OPERANDS; i++)
        if (!is_planned(c, rule->in[i])) return rule->in[i];
    return 0;
}

static void add_node(planner *p, ir_value v) {
    const prune_context *c = p->c;
    ir_rule rule = c->rules[v];
    SDF_ASSERT(rule.kind != RULE_NONE);
    ir_value arm = taken_arm(c, &rule);
    c->stand_ins[v] = arm ? stand_in_for(c, arm) : v;
    if (arm) return;
    for (int i = 0; i < IR_MAX_OPERANDS; i++) rule.in[i] = stand_in_for(c, rule.in[i]);
    if (c->reductions->accumulates[v])
        c->join_rules[p->join_count++] = rule;
    else
        p->plan->rules[p->plan->shape_count++] = rule;
}

/* Adds v and all that it needs, and returns its stand-in. The path can be as long as the body, so
 * it is not kept on the stack. */
static ir_value plan_value(planner *p, ir_value v) {
    const prune_context *c = p->c;
    int depth = 0;
    if (!is_planned(c, v)) c->path[depth++] = v;
    while (depth) {
        ir_value operand = unplanned_operand(c, c->path[depth - 1]);
        if (operand)
            c->path[depth++] = operand;
        else
            add_node(p, c->path[--depth]);
        SDF_ASSERT(depth <= p->plan->reduction->body.count);
    }
    return stand_in_for(c, v);
}

static void note_read(const prune_context *c, row_plan *plan, ir_value v) {
    if (ir_op_of(prune_ir(c), v) != IR_PHI) return;
    int number = ir_accumulator_number(plan->reduction, v);
    if (number >= 0) plan->uses[number] |= USE_READS;
}

static void note_uses(const prune_context *c, row_plan *plan) {
    ir_values accumulators = plan->reduction->accumulators;
    bool may_read_any = false;
    for (const ir_rule *rule = plan_join(plan); rule < plan_end(plan); rule++) {
        may_read_any |= ir_rule_hides_operands(rule);
        for (int i = 0; i < IR_MAX_OPERANDS; i++) note_read(c, plan, rule->in[i]);
    }
    for (int i = 0; i < accumulators.count; i++) {
        if (may_read_any) plan->uses[i] |= USE_READS;
        if (plan->next[i] == accumulators.at[i]) continue;
        plan->uses[i] |= USE_WRITES;
        note_read(c, plan, plan->next[i]);
    }
}

static void make_plan(const prune_context *c, row_plan *plan) {
    const ir_reduction *r = plan->reduction;
    planner p = {c, plan, 0};
    memset(c->stand_ins, 0, (size_t)r->end * sizeof *c->stand_ins);
    for (int i = 0; i < r->accumulators.count; i++)
        plan->next[i] = plan_value(&p, ir_phi_next(prune_ir(c), r->accumulators.at[i]));
    memcpy(plan->rules + plan->shape_count, c->join_rules, (size_t)p.join_count * sizeof(ir_rule));
    plan->count = plan->shape_count + p.join_count;
    note_uses(c, plan);
}

/* Fibonacci hashing: the factor is 2^64 over the golden ratio. */
static row_plan *place_in_cache(const prune_context *c, uint64_t branches) {
    return &c->plans[(branches * 0x9e3779b97f4a7c15u >> 32) % PRUNE_CACHED_PLANS];
}

const row_plan *sdf__plan_row(const prune_context *c, const ir_reduction *r) {
    enum { BITS_IN_A_KEY = 64 };
    uint64_t branches = 0;
    for (int i = 0; i < r->row_branches.count; i++)
        branches = branches << 1 | ir_truth_of(c->words[r->row_branches.at[i]]);
    row_plan *plan = place_in_cache(c, branches);
    bool is_cached = plan->reduction == r && plan->branches == branches &&
                     r->row_branches.count <= BITS_IN_A_KEY;
    if (!is_cached) {
        *plan = (row_plan){r, branches, .rules = plan->rules, .next = plan->next};
        make_plan(c, plan);
    }
    sdf__update_blend_bound(c, plan);
    return plan;
}
