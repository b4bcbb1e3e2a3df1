#include "prune/forward.h"

static ir_intervals *intervals_of(const prune_context *c, ir_value v) {
    return &c->in_space.intervals[v];
}

void sdf__begin_reduction(const prune_context *c, const ir_reduction *r) {
    for (int k = 0; k < r->accumulators.count; k++) {
        ir_value phi = r->accumulators.at[k];
        ir_intervals *held = intervals_of(c, phi);
        ir_copy_bounds(held, intervals_of(c, ir_phi_first(prune_ir(c), phi)));
        IR_EACH_BOX(i) held->tag[i] = ir_source_tag(k);
    }
}

void sdf__end_reduction(const prune_context *c, const ir_reduction *r) {
    for (int k = 0; k < r->results.count; k++)
        if (r->results.at[k])
            ir_copy_bounds(intervals_of(c, r->results.at[k]),
                           intervals_of(c, r->accumulators.at[k]));
}

/* An accumulator stays as it is if its next value is itself, or if both are the same one number.
 * Also puts each next value aside, since it may be another accumulator's present one. */
SDF_INLINE bool find_changes(const prune_context *c, const row_plan *plan, row_effect *effect) {
    ir_values accumulators = plan->reduction->accumulators;
    ir_mask any = 0;
    IR_EACH_BOX(i) effect->changes[i] = 0;
    for (int k = 0; k < accumulators.count; k++) {
        effect->uses[k] = plan->uses[k];
        if (!(plan->uses[k] & USE_WRITES)) continue;
        const ir_intervals *held = intervals_of(c, accumulators.at[k]);
        const ir_intervals *next = intervals_of(c, plan->next[k]);
        const ir_tag *next_tag = ir_tags_of(&c->in_space, plan->next[k]);
        ir_copy_bounds(&c->next_accumulators[k], next);
        SDF_PRAGMA(omp simd simdlen(16) reduction(| : any))
        for (int i = 0; i < IR_BOXES; i++) {
            ir_mask is_itself = ir_mask_if(next_tag[i] == ir_source_tag(k));
            ir_mask is_same_number = ir_mask_if(held->low[i] == next->high[i]) &
                                     ir_mask_if(held->high[i] == next->low[i]);
            effect->changes[i] |= ~(is_itself | is_same_number);
            any |= effect->changes[i];
        }
    }
    return any;
}

/* Intervals times a sign, without a copy: multiply what is read from either end by `sign`. */
typedef struct signed_intervals {
    float *low, *high;
    float sign;
} signed_intervals;

SDF_INLINE signed_intervals with_sign(ir_intervals *v, float sign) {
    return sign > 0 ? (signed_intervals){v->low, v->high, sign}
                    : (signed_intervals){v->high, v->low, sign};
}
SDF_INLINE float low_in(signed_intervals v, int box) { return v.sign * v.low[box]; }
SDF_INLINE float high_in(signed_intervals v, int box) { return v.sign * v.high[box]; }

SDF_INLINE void require_moderate(row_effect *effect, const ir_intervals *v) {
    IR_EACH_BOX(i) {
        effect->has_bound[i] &= ir_mask_if(sdf_greater(-v->low[i], v->high[i]) <= BLEND_MAX_VALUE);
    }
}

/* What a row picks now may be mixed later, and a weight of 0 does not silence an infinity. So this
 * checks the accumulators and the outside values that any select or mix of the join reads. */
SDF_INLINE void require_moderate_attributes(const prune_context *c, const row_plan *plan,
                                            row_effect *effect) {
    const ir *p = prune_ir(c);
    for (const ir_rule *rule = plan_join(plan); rule < plan_end(plan); rule++) {
        if (rule->kind != RULE_SELECT && rule->kind != RULE_MIX) continue;
        for (int i = 0; i < IR_MAX_OPERANDS; i++) {
            ir_value v = rule->in[i];
            bool is_made_by_join = c->reductions->accumulates[v] && ir_op_of(p, v) != IR_PHI;
            if (ir_type_of(p, v) == IR_F32 && v != plan->blend.distance && !is_made_by_join)
                require_moderate(effect, intervals_of(c, v));
        }
    }
}

SDF_INLINE void find_where_bound_holds(const prune_context *c, const row_plan *plan,
                                       row_effect *effect) {
    signed_intervals a = with_sign(intervals_of(c, plan->blend.distance), plan->blend.sense);
    IR_EACH_BOX(i) {
        effect->has_bound[i] = ir_mask_if(low_in(a, i) >= -BLEND_MAX_VALUE) &
                               ir_mask_if(high_in(a, i) <= BLEND_MAX_DISTANCE);
    }
    require_moderate(effect, intervals_of(c, plan->blend.shape));
    if (plan->reduction->may_mix_attributes) require_moderate_attributes(c, plan, effect);
}

/* Narrows the next distance by the inequality of blend_bounds.h. Without that, a chain of smooth
 * joins would widen its interval at every row.
 *
 * The floor is the better of two. A row changes something only if a is above b - reach, and the
 * result is then above that too. And neither is ever below its own low end. */
SDF_INLINE void apply_blend_bound(const prune_context *c, const row_plan *plan,
                                  row_effect *effect) {
    const blend_bound *bound = &plan->blend;
    float sense = bound->sense, rounding = blend_rounding(bound->reach);
    float reach = bound->reach + rounding, rise = bound->rise + rounding;
    int number = ir_accumulator_number(plan->reduction, bound->distance);
    signed_intervals a = with_sign(intervals_of(c, bound->distance), sense);
    signed_intervals b = with_sign(intervals_of(c, bound->shape), sense * bound->shape_sign);
    signed_intervals result = with_sign(&c->next_accumulators[number], sense);
    IR_EACH_BOX(i) {
        float a_low = low_in(a, i), a_high = high_in(a, i);
        float b_low = low_in(b, i), b_high = high_in(b, i);
        float low = sdf_lesser(blend_lowered(sdf_lesser(a_low, b_low), rounding),
                               blend_lowered(sdf_greater(a_low, b_low), reach));
        float high = blend_raised(sdf_lesser(b_high, a_high), rise);
        bool holds = effect->has_bound[i] != 0;
        low = sdf_greater(low_in(result, i), sdf_select(holds, low, -SDF_INFINITY));
        high = sdf_lesser(high_in(result, i), sdf_select(holds, high, SDF_INFINITY));
        result.low[i] = sense * low;
        result.high[i] = sense * high;
        effect->a_high[i] = a_high;
        effect->b_high[i] = b_high;
        effect->a_low_less_reach[i] = blend_lowered(a_low, reach);
        effect->floor[i] = sdf_greater(blend_lowered(b_low, reach), sdf_lesser(a_low, low));
    }
    effect->reach = reach;
    effect->a_is_negated = a.sign < 0;
    effect->b_is_negated = b.sign < 0;
}

SDF_INLINE void note_no_bound(row_effect *effect) {
    IR_EACH_BOX(i) effect->has_bound[i] = 0;
    effect->reach = 0;
    effect->a_is_negated = effect->b_is_negated = false;
}

typedef struct row_job {
    const row_plan *plan;
    row_effect *effect;
    bool *may_change;
} row_job;

SDF_INLINE void update_accumulators(const void *batch, const void *data) {
    const row_job job = *(const row_job *)batch;
    const prune_context *c = data;
    ir_values accumulators = job.plan->reduction->accumulators;
    *job.may_change = find_changes(c, job.plan, job.effect);
    if (!*job.may_change) return;
    if (job.plan->blend.sense == 0) {
        note_no_bound(job.effect);
    } else {
        find_where_bound_holds(c, job.plan, job.effect);
        apply_blend_bound(c, job.plan, job.effect);
    }
    for (int k = 0; k < accumulators.count; k++)
        if (job.plan->uses[k] & USE_WRITES)
            ir_copy_bounds(intervals_of(c, accumulators.at[k]), &c->next_accumulators[k]);
}
SDF_STAMP(update_accumulators, update_accumulators)

bool sdf__bound_row(const prune_context *c, const row_plan *plan, row_effect *effect) {
    static const sdf_kernels UPDATE_ACCUMULATORS = SDF_KERNELS(update_accumulators);
    bool may_change = false;
    sdf__ir_apply_rules(&c->in_space, plan->rules, plan->count);
    sdf__run_kernel(&UPDATE_ACCUMULATORS, c->in_space.isa, &(row_job){plan, effect, &may_change},
                    c);
    return may_change;
}
