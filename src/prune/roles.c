#include "prune/roles.h"

static blend_role role(blend_role_kind kind, bool is_negated) {
    return (blend_role){(uint8_t)kind, is_negated};
}

static blend_role unsigned_role(blend_role_kind kind) { return role(kind, false); }

static blend_role negated_if(bool negates, blend_role r) {
    r.is_negated ^= negates && blend_is_level(r);
    return r;
}

/* If the plan has v as a negation, steps to its operand and returns true. */
static bool strip_negation(const prune_context *c, const row_plan *plan, ir_value *v) {
    if (c->rules[*v].kind != RULE_NEG) return false;
    for (const ir_rule *rule = plan->rules; rule < plan_end(plan); rule++) {
        if (rule->node != *v) continue;
        *v = rule->in[0];
        return true;
    }
    return false;
}

/* Finding a and b */

static bool is_min_or_max(const ir_rule *rule) {
    return rule->kind == RULE_MIN || rule->kind == RULE_MAX || rule->kind == RULE_LESSER ||
           rule->kind == RULE_GREATER;
}

static bool is_comparison(const ir_rule *rule) {
    return rule->kind == RULE_LT || rule->kind == RULE_LE;
}

static bool is_sum(const ir_rule *rule) { return rule->kind == RULE_ADD || rule->kind == RULE_SUB; }

/* The distance is an accumulator that the row writes. The shape varies, and either owes nothing to
 * the accumulators, or is one that the row leaves alone. */
static bool try_operands(const prune_context *c, row_plan *plan, ir_value distance, ir_value shape,
                         bool is_negated) {
    is_negated ^= strip_negation(c, plan, &distance);
    is_negated ^= strip_negation(c, plan, &shape);
    int distance_number = ir_accumulator_number(plan->reduction, distance);
    if (distance_number < 0 || !(plan->uses[distance_number] & USE_WRITES)) return false;
    int shape_number = ir_accumulator_number(plan->reduction, shape);
    if (!c->reductions->varies[shape]) return false;
    if (shape_number < 0 && c->reductions->accumulates[shape]) return false;
    if (shape_number >= 0 && plan->uses[shape_number] & USE_WRITES) return false;

    plan->blend.distance = distance;
    plan->blend.shape = shape;
    plan->blend.shape_sign = is_negated ? -1 : 1;
    plan->uses[distance_number] |= USE_AS_DISTANCE;
    if (shape_number >= 0) plan->uses[shape_number] |= USE_AS_SHAPE;
    return true;
}

/* They are the operands of the first rule that could weigh one against the other. A sum, as in a
 * subtraction's d + s, is the gap from the negated shape. A wrong guess only fails the proof. */
static bool find_distance_and_shape(const prune_context *c, row_plan *plan) {
    for (const ir_rule *rule = plan_join(plan); rule < plan_end(plan); rule++) {
        if (!is_sum(rule) && !is_min_or_max(rule) && !is_comparison(rule)) continue;
        bool adds = rule->kind == RULE_ADD;
        if (try_operands(c, plan, rule->in[0], rule->in[1], adds) ||
            try_operands(c, plan, rule->in[1], rule->in[0], adds))
            return true;
    }
    return false;
}

/* Roles */

static blend_role role_of_shape(const row_plan *plan) {
    return role(BLEND_OPERAND, plan->blend.shape_sign < 0);
}

blend_role sdf__role_of(const prune_context *c, const row_plan *plan, ir_value v) {
    if (c->reductions->accumulates[v]) return c->roles[v];
    if (!c->reductions->varies[v]) return unsigned_role(BLEND_GAP);
    bool is_negated = strip_negation(c, plan, &v);
    if (v != plan->blend.shape) return unsigned_role(BLEND_ATTRIBUTE);
    return negated_if(is_negated, role_of_shape(plan));
}

static bool are_operands(blend_role x, blend_role y) {
    return x.kind == BLEND_OPERAND && y.kind == BLEND_OPERAND;
}

static bool can_take_offset(blend_role r) {
    return r.kind == BLEND_OPERAND || r.kind == BLEND_BETWEEN;
}

static blend_role role_of_sum(const prune_context *c, const row_plan *plan, const ir_rule *rule) {
    blend_role x = sdf__role_of(c, plan, rule->in[0]);
    blend_role y = negated_if(rule->kind == RULE_SUB, sdf__role_of(c, plan, rule->in[1]));
    if (are_operands(x, y) && x.is_negated != y.is_negated) return unsigned_role(BLEND_GAP);
    if (can_take_offset(x) && y.kind == BLEND_GAP) return role(BLEND_OFFSET, x.is_negated);
    if (can_take_offset(y) && x.kind == BLEND_GAP) return role(BLEND_OFFSET, y.is_negated);
    bool adds_number = !c->reductions->varies[rule->in[1]];
    return unsigned_role(x.kind == BLEND_ATTRIBUTE && adds_number ? BLEND_ATTRIBUTE : BLEND_UNFIT);
}

/* Of a min or a max, or of a comparison. */
static blend_role role_of_contest(const prune_context *c, const row_plan *plan,
                                  const ir_rule *rule) {
    blend_role x = sdf__role_of(c, plan, rule->in[0]), y = sdf__role_of(c, plan, rule->in[1]);
    if (!are_operands(x, y) || x.is_negated != y.is_negated) return unsigned_role(BLEND_UNFIT);
    return is_comparison(rule) ? unsigned_role(BLEND_GAP) : role(BLEND_BETWEEN, x.is_negated);
}

static bool can_be_attribute(const prune_context *c, const row_plan *plan, ir_value v) {
    return !c->reductions->varies[v] || sdf__role_of(c, plan, v).kind == BLEND_ATTRIBUTE;
}

/* Of a select or a mix of two arms, by a condition or a weight. A mix rounds, so its arms must not
 * have done. */
static blend_role role_of_choice(const prune_context *c, const row_plan *plan, const ir_rule *rule,
                                 ir_value by, const ir_value arms[2]) {
    if (sdf__role_of(c, plan, by).kind != BLEND_GAP) return unsigned_role(BLEND_UNFIT);
    if (can_be_attribute(c, plan, arms[0]) && can_be_attribute(c, plan, arms[1]))
        return unsigned_role(BLEND_ATTRIBUTE);
    blend_role x = negated_if(rule->negates[0], sdf__role_of(c, plan, arms[0]));
    blend_role y = negated_if(rule->negates[1], sdf__role_of(c, plan, arms[1]));
    bool are_fit =
        rule->kind == RULE_MIX ? are_operands(x, y) : blend_is_level(x) && blend_is_level(y);
    if (!are_fit || x.is_negated != y.is_negated) return unsigned_role(BLEND_UNFIT);
    bool has_offset = x.kind == BLEND_OFFSET || y.kind == BLEND_OFFSET;
    return role(has_offset ? BLEND_OFFSET : BLEND_BETWEEN, x.is_negated);
}

/* A rule that hides operands passes for a gap too. That is safe, since its bounds hold whatever
 * those operands are, and the proof's second half knows no more of it than its bounds. */
static bool reads_only_gaps(const prune_context *c, const row_plan *plan, const ir_rule *rule) {
    for (int i = 0; i < IR_MAX_OPERANDS; i++)
        if (sdf__role_of(c, plan, rule->in[i]).kind != BLEND_GAP) return false;
    return true;
}

static blend_role role_by(const prune_context *c, const row_plan *plan, const ir_rule *rule) {
    if (reads_only_gaps(c, plan, rule)) return unsigned_role(BLEND_GAP);
    if (is_sum(rule)) return role_of_sum(c, plan, rule);
    if (is_min_or_max(rule) || is_comparison(rule)) return role_of_contest(c, plan, rule);
    if (rule->kind == RULE_SELECT) return role_of_choice(c, plan, rule, rule->in[0], &rule->in[1]);
    if (rule->kind == RULE_MIX) return role_of_choice(c, plan, rule, rule->in[2], &rule->in[0]);
    blend_role operand = sdf__role_of(c, plan, rule->in[0]);
    if (rule->kind == RULE_NEG && blend_is_level(operand)) return negated_if(true, operand);
    return unsigned_role(BLEND_UNFIT);
}

static blend_role role_of_accumulator(const row_plan *plan, int number) {
    if (plan->uses[number] & USE_AS_DISTANCE) return unsigned_role(BLEND_OPERAND);
    if (plan->uses[number] & USE_AS_SHAPE) return role_of_shape(plan);
    return unsigned_role(BLEND_ATTRIBUTE);
}

static bool ends_in_its_role(const prune_context *c, const row_plan *plan, int number) {
    blend_role next = sdf__role_of(c, plan, plan->next[number]);
    if (!(plan->uses[number] & USE_AS_DISTANCE)) return next.kind == BLEND_ATTRIBUTE;
    return !next.is_negated && (next.kind == BLEND_BETWEEN || next.kind == BLEND_OFFSET);
}

bool sdf__assign_roles(const prune_context *c, row_plan *plan) {
    ir_values accumulators = plan->reduction->accumulators;
    if (!find_distance_and_shape(c, plan)) return false;
    for (int i = 0; i < accumulators.count; i++)
        c->roles[accumulators.at[i]] = role_of_accumulator(plan, i);
    for (const ir_rule *rule = plan_join(plan); rule < plan_end(plan); rule++) {
        c->roles[rule->node] = role_by(c, plan, rule);
        if (c->roles[rule->node].kind == BLEND_UNFIT) return false;
    }
    for (int i = 0; i < accumulators.count; i++)
        if (plan->uses[i] & USE_WRITES && !ends_in_its_role(c, plan, i)) return false;
    return true;
}
