/* The second half of a blend bound's proof. roles.h has shown that only the gap matters. So the
 * join is bounded in a model, where b is 0, each box is a span of gaps for a, and the attributes
 * may be anything. The tags then show which accumulators a span leaves as they are, and which it
 * replaces. */
#include "prune/blend_bounds.h"

#include "prune/roles.h"

/* Half of the boxes take negative gaps, and half positive. */
enum { HALF = IR_BOXES / 2 };

/* The reach is sought in two rounds, each of HALF guesses that fall by a ratio. The first runs from
 * 2^24 down to 2^-100. The second divides one step of that: 0.917 is the 32nd root of 1/16. */
#define MAX_REACH 0x1p24f
#define COARSE_RATIO (1.0f / 16)
#define FINE_RATIO 0.917f

/* A little more than a can be from b. */
#define MAX_GAP (1.01f * BLEND_MAX_DISTANCE)

/* An attribute that has been mixed may have crept past the values that went into it. */
#define MAX_HELD_ATTRIBUTE (4 * BLEND_MAX_VALUE)

/* A bit for each accumulator that the row writes. A material has far fewer. */
typedef uint32_t written_set;
enum { MAX_WRITTEN = 30 };

typedef struct blend_model {
    const prune_context *c;
    row_plan *plan;
    ir_intervals *gaps;         /* of a */
    const ir_intervals *result; /* of the distance after the row */
    int written[MAX_WRITTEN];   /* the accumulator's number, for each bit of a set */
    int written_count;
} blend_model;

static written_set all_written(const blend_model *m) { return (1u << m->written_count) - 1; }

/* Setting up the model */

static void set_within(const blend_model *m, ir_value v, float size, ir_tag tag) {
    ir_fill_intervals(&m->c->in_model.intervals[v], (ir_interval){-size, size, tag});
}

static bool set_accumulators(blend_model *m) {
    const row_plan *plan = m->plan;
    ir_intervals *intervals = m->c->in_model.intervals;
    for (int i = 0; i < plan->reduction->accumulators.count; i++) {
        uint8_t use = plan->uses[i];
        if (!use) continue;
        set_within(m, plan->reduction->accumulators.at[i],
                   use & USE_AS_SHAPE ? 0 : MAX_HELD_ATTRIBUTE,
                   use & USE_WRITES ? ir_source_tag(i) : IR_INDEPENDENT);
        if (use & USE_AS_DISTANCE) m->result = &intervals[plan->next[i]];
        if (!(use & USE_WRITES)) continue;
        if (m->written_count == MAX_WRITTEN) return false;
        m->written[m->written_count++] = i;
    }
    m->gaps = &intervals[plan->blend.distance];
    return true;
}

/* Whether that operand is one of the values that an attribute is picked or mixed from. */
static bool is_attribute_arm(const blend_model *m, const ir_rule *rule, int operand) {
    if (sdf__role_of(m->c, m->plan, rule->node).kind != BLEND_ATTRIBUTE) return false;
    return (rule->kind == RULE_SELECT && operand != 0) || (rule->kind == RULE_MIX && operand != 2);
}

/* Sets what the join reads from outside itself. A row's colour is a number too, but is left free
 * and is no parameter, so that rows of all colours share one search. */
static bool set_operands(const blend_model *m) {
    const prune_context *c = m->c;
    blend_bound *bound = &m->plan->blend;
    for (const ir_rule *rule = plan_join(m->plan); rule < plan_end(m->plan); rule++) {
        for (int i = 0; i < IR_MAX_OPERANDS; i++) {
            ir_value v = rule->in[i];
            if (!v || c->reductions->accumulates[v]) continue;
            bool is_shape = blend_is_level(sdf__role_of(c, m->plan, v));
            set_within(m, v, is_shape ? 0 : BLEND_MAX_VALUE, IR_INDEPENDENT);
            if (c->reductions->varies[v] || is_attribute_arm(m, rule, i)) continue;
            if (bound->parameter_count == BLEND_MAX_PARAMETERS) return false;
            bound->parameters[bound->parameter_count] = v;
            bound->parameter_words[bound->parameter_count++] = c->words[v];
        }
    }
    for (int i = 0; i < bound->parameter_count; i++)
        sdf__ir_apply_rules(&c->in_model,
                            &(ir_rule){.kind = RULE_NUMBER, .node = bound->parameters[i]}, 1);
    return true;
}

/* Reading the model */

static void bound_join(const blend_model *m) {
    sdf__ir_apply_rules(&m->c->in_model, plan_join(m->plan), m->plan->count - m->plan->shape_count);
}

static ir_tag tag_after_row(const blend_model *m, int bit, int box) {
    return ir_tags_of(&m->c->in_model, m->plan->next[m->written[bit]])[box];
}

static written_set unchanged_in(const blend_model *m, int box) {
    written_set set = 0;
    for (int bit = 0; bit < m->written_count; bit++)
        if (tag_after_row(m, bit, box) == ir_source_tag(m->written[bit])) set |= 1u << bit;
    return set;
}

/* Those that forget what they held; or none, unless the result is exactly b. */
static written_set replaced_in(const blend_model *m, int box) {
    written_set set = 0;
    if (m->result->low[box] != 0 || m->result->high[box] != 0) return 0;
    for (int bit = 0; bit < m->written_count; bit++)
        if (tag_after_row(m, bit, box) == IR_INDEPENDENT) set |= 1u << bit;
    return set;
}

/* The search */

/* Tries ever smaller reaches from the present one down, and keeps the last for which one side wins
 * outright beyond it in each direction. Returns the accumulators that the shape replaces where it
 * wins, or none if no reach holds. */
static written_set narrow_reach(const blend_model *m, float ratio) {
    blend_bound *bound = &m->plan->blend;
    float guess = bound->reach;
    for (int i = 0; i < HALF; i++) {
        m->gaps->low[i] = -MAX_GAP;
        m->gaps->high[i] = -guess;
        m->gaps->low[HALF + i] = guess;
        m->gaps->high[HALF + i] = MAX_GAP;
        guess *= ratio;
    }
    bound_join(m);
    bool is_union = unchanged_in(m, 0) == all_written(m);
    int distance_wins = is_union ? 0 : HALF, shape_wins = is_union ? HALF : 0;
    written_set replaced = replaced_in(m, shape_wins);
    bound->sense = is_union ? 1 : -1;
    for (int i = 0; i < HALF; i++) {
        bool holds = unchanged_in(m, distance_wins + i) == all_written(m) &&
                     replaced_in(m, shape_wins + i) == replaced &&
                     unchanged_in(m, shape_wins + i) == (all_written(m) & ~replaced);
        if (!holds) return i ? replaced : 0;
        bound->reach = m->gaps->low[HALF + i];
    }
    return replaced;
}

/* Otherwise a mix could leave the span of its arms, which roles.h takes it to stay in. */
static bool weights_are_fractions(const blend_model *m, int box) {
    for (const ir_rule *rule = plan_join(m->plan); rule < plan_end(m->plan); rule++) {
        if (rule->kind != RULE_MIX) continue;
        const ir_intervals *weight = &m->c->in_model.intervals[rule->in[2]];
        if (!(weight->low[box] >= 0 && weight->high[box] <= 1)) return false;
    }
    return true;
}

/* As it would be in a union. */
static ir_interval in_sense(const blend_model *m, const ir_intervals *v, int box) {
    return interval_negate_if(ir_mask_if(m->plan->blend.sense < 0),
                              (ir_interval){v->low[box], v->high[box], IR_INDEPENDENT});
}

/* The seam is the gaps within the reach, where the two blend. This bounds the result there, piece
 * by piece, and widens the reach and the rise until the inequality of blend_bounds.h holds. */
static bool measure_seam(const blend_model *m, written_set replaced) {
    blend_bound *bound = &m->plan->blend;
    for (int i = 0; i < IR_BOXES; i++) {
        m->gaps->low[i] = bound->reach * (float)(i - HALF) / HALF;
        m->gaps->high[i] = bound->reach * (float)(i + 1 - HALF) / HALF;
    }
    bound_join(m);
    for (int i = 0; i < IR_BOXES; i++) {
        bool others_are_unchanged = (unchanged_in(m, i) | replaced) == all_written(m);
        if (!others_are_unchanged || !weights_are_fractions(m, i)) return false;
        ir_interval gap = in_sense(m, m->gaps, i), result = in_sense(m, m->result, i);
        bound->reach = sdf_max(bound->reach, sdf_max(gap.high, 0) - result.low);
        bound->rise = sdf_max(bound->rise, result.high - sdf_min(gap.low, 0));
    }
    return bound->reach + bound->rise < BLEND_MAX_VALUE;
}

static bool prove_bound(const prune_context *c, row_plan *plan) {
    blend_model m = {.c = c, .plan = plan};
    if (!sdf__assign_roles(c, plan) || !set_accumulators(&m) || !set_operands(&m)) return false;
    plan->blend.reach = MAX_REACH;
    if (!narrow_reach(&m, COARSE_RATIO)) return false;
    written_set replaced = narrow_reach(&m, FINE_RATIO);
    if (!replaced || !measure_seam(&m, replaced)) return false;
    for (int bit = 0; bit < m.written_count; bit++)
        if (replaced >> bit & 1) plan->uses[m.written[bit]] |= USE_REPLACES;
    return true;
}

static void forget_bound(row_plan *plan) {
    plan->blend.sense = 0;
    for (int i = 0; i < plan->reduction->accumulators.count; i++)
        plan->uses[i] &= USE_READS | USE_WRITES;
}

static bool still_stands(const prune_context *c, const blend_bound *bound) {
    for (int i = 0; i < bound->parameter_count; i++)
        if (c->words[bound->parameters[i]] != bound->parameter_words[i]) return false;
    return bound->was_sought;
}

void sdf__update_blend_bound(const prune_context *c, row_plan *plan) {
    if (still_stands(c, &plan->blend)) return;
    forget_bound(plan);
    plan->blend = (blend_bound){.was_sought = true};
    if (!prove_bound(c, plan)) forget_bound(plan);
}
