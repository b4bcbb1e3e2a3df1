/* Each rule becomes two vectorised loops over the boxes, with tags and without. Both the loops and
 * the choice among them are made from the table in rules.h, so no rule can lack its loop. */
#include "analysis/intervals.h"

/* What a rule reads that is the same in every box. */
typedef struct fixed_operands {
    ir_interval range;
    ir_mask negates[2];
} fixed_operands;

typedef struct box_operands {
    ir_intervals *result;
    const ir_intervals *a, *b, *c;
    const ir_tag *a_tag, *b_tag, *c_tag;
} box_operands;

SDF_INLINE ir_interval bounds_by(ir_rule_kind kind, ir_interval a, ir_interval b, ir_interval c,
                                 fixed_operands fixed) {
    // NOLINTBEGIN(bugprone-branch-clone): rows of the table may agree
    switch (kind) {
#define X(name, bounds)                                                                            \
    case RULE_##name: return bounds;
        IR_RULES(X)
#undef X
    default: return (ir_interval){-SDF_INFINITY, SDF_INFINITY, IR_DEPENDENT};
    }
    // NOLINTEND(bugprone-branch-clone)
}

/* `kind` and `is_tagged` are constants wherever this is inlined. */
SDF_INLINE void bound_box(ir_rule_kind kind, bool is_tagged, box_operands o, fixed_operands fixed,
                          int i) {
    ir_interval result = bounds_by(kind, (ir_interval){o.a->low[i], o.a->high[i], o.a_tag[i]},
                                   (ir_interval){o.b->low[i], o.b->high[i], o.b_tag[i]},
                                   (ir_interval){o.c->low[i], o.c->high[i], o.c_tag[i]}, fixed);
    o.result->low[i] = result.low;
    o.result->high[i] = result.high;
    if (is_tagged) o.result->tag[i] = result.tag;
}

SDF_INLINE ir_interval interval_of_word(ir_type type, uint32_t word) {
    float x = type == IR_BOOL ? (float)ir_truth_of(word) : sdf_bits_float(word);
    return interval_of(x, x, IR_INDEPENDENT, ir_mask_if(type == IR_I32 || x != x));
}

/* Returns the kind to apply, and fills in what that reads of `fixed`. */
SDF_INLINE ir_rule_kind specialise(const ir_bounder *b, const ir_rule *rule,
                                   fixed_operands *fixed) {
    ir_rule_kind kind = (ir_rule_kind)rule->kind;
    *fixed = (fixed_operands){{rule->low, rule->high, IR_DEPENDENT},
                              {ir_mask_if(rule->negates[0]), ir_mask_if(rule->negates[1])}};
    if (kind == RULE_NUMBER)
        fixed->range = interval_of_word(ir_type_of(b->program, rule->node), b->words[rule->node]);
    if ((kind != RULE_MUL && kind != RULE_DIV) || b->varies[rule->in[1]]) return kind;
    const ir_intervals *second = &b->intervals[rule->in[1]];
    if (second->low[0] != second->high[0]) return kind;
    fixed->range.low = second->low[0];
    return kind == RULE_MUL ? RULE_TIMES_NUMBER : RULE_OVER_NUMBER;
}

/* This lets the compiler see that the two ends are one number. */
SDF_INLINE fixed_operands fixed_for(ir_rule_kind kind, fixed_operands fixed) {
    if (kind == RULE_TIMES_NUMBER || kind == RULE_OVER_NUMBER)
        fixed.range = (ir_interval){fixed.range.low, fixed.range.low, IR_INDEPENDENT};
    return fixed;
}

SDF_INLINE void apply_rule(const ir_bounder *b, const ir_rule *rule, bool is_tagged) {
    ir_intervals *all = b->intervals;
    const ir_value *in = rule->in;
    box_operands o = {&all[rule->node],     &all[in[0]],          &all[in[1]],         &all[in[2]],
                      ir_tags_of(b, in[0]), ir_tags_of(b, in[1]), ir_tags_of(b, in[2])};
    fixed_operands fixed;
    // NOLINTBEGIN(bugprone-branch-clone): each has another constant
    switch (specialise(b, rule, &fixed)) {
#define X(name, bounds)                                                                            \
    case RULE_##name:                                                                              \
        IR_EACH_BOX(i) bound_box(RULE_##name, is_tagged, o, fixed_for(RULE_##name, fixed), i);     \
        break;
        IR_RULES(X)
#undef X
    case RULE_INPUT:
        SDF_ASSERT(ir_at(b->program, rule->node)->extra < IR_AXES);
        ir_copy_bounds(o.result, &b->boxes->side[ir_at(b->program, rule->node)->extra]);
        break;
    case RULE_NONE: break;
    }
    // NOLINTEND(bugprone-branch-clone)
}

typedef struct rule_list {
    const ir_rule *at;
    int count;
} rule_list;

SDF_INLINE void apply_rules(const void *batch, const void *data) {
    const ir_bounder b = *(const ir_bounder *)data;
    const rule_list rules = *(const rule_list *)batch;
    for (const ir_rule *rule = rules.at; rule < rules.at + rules.count; rule++) {
        if (b.is_tagged[rule->node])
            apply_rule(&b, rule, true);
        else
            apply_rule(&b, rule, false);
    }
}
SDF_STAMP(apply_rules, apply_rules)

void sdf__ir_apply_rules(const ir_bounder *b, const ir_rule *rules, int count) {
    static const sdf_kernels APPLY_RULES = SDF_KERNELS(apply_rules);
    sdf__run_kernel(&APPLY_RULES, b->isa, &(rule_list){rules, count}, b);
}

void sdf__ir_begin_bounding(const ir_bounder *b) {
    ir_fill_intervals(b->intervals, (ir_interval){-SDF_INFINITY, SDF_INFINITY, IR_INDEPENDENT});
}
