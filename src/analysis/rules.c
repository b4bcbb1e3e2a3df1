#include "analysis/rules.h"

#define SIGN 0x80000000u
#define ONE 0x3f800000u

static ir_rule rule(int kind, ir_value a, ir_value b, ir_value c) {
    return (ir_rule){.kind = (uint16_t)kind, .in = {a, b, c}};
}

static ir_rule range(float low, float high) {
    return (ir_rule){.kind = RULE_RANGE, .low = low, .high = high};
}

static bool is_one_less(const ir *p, ir_value v, ir_value t) {
    const ir_node *n = ir_at(p, v);
    return n->op == IR_SUB && ir_is(p, n->in[0], ONE) && n->in[1] == t;
}

/* Rows hold only what varying nodes read, so a formula is looked into only where it varies. */
static ir_value varying(const ir_folds *f, ir_value v) { return f->varies[v] ? v : 0; }

static ir_rule sum_rule(const ir_folds *f, const ir_node *n) {
    const ir *p = f->program;
    if (n->op == IR_SUB && ir_under(p, IR_FLOOR, n->in[1]) == n->in[0])
        return rule(RULE_FRACT, n->in[0], 0, 0);
    for (int order = 0; order < 8; order++) {
        int side = order & 1, i = order >> 1 & 1, k = order >> 2;
        const ir_node *first = ir_at(p, varying(f, n->in[side])),
                      *second = ir_at(p, varying(f, n->in[!side]));
        if (first->op != IR_MUL || second->op != IR_MUL ||
            !is_one_less(p, first->in[i], second->in[k]))
            continue;
        ir_rule mix = rule(RULE_MIX, first->in[!i], second->in[!k], second->in[k]);
        mix.signs[side] = 1;
        mix.signs[!side] = n->op == IR_ADD ? 1 : -1;
        return mix;
    }
    return rule(n->op, n->in[0], n->in[1], 0);
}

/* The end of sdf_smoothstep. */
static ir_value eased(const ir *p, ir_value square, ir_value rest) {
    const ir_node *less = ir_at(p, rest), *twice = ir_at(p, less->in[1]);
    ir_value t = ir_under(p, IR_MUL, square);
    return t && ir_at(p, square)->in[1] == t && less->op == IR_SUB &&
                   ir_is(p, less->in[0], sdf_float_bits(3)) && twice->op == IR_MUL &&
                   twice->in[0] == t && ir_is(p, twice->in[1], sdf_float_bits(2))
               ? t
               : 0;
}

/* sdf_flip_sign. */
static ir_rule bits_rule(const ir_folds *f, const ir_node *bits) {
    const ir *p = f->program;
    for (int i = 0; i < 2 && bits->op == IR_XOR; i++) {
        const ir_node *sign = ir_at(p, bits->in[!i]);
        ir_value size = varying(f, ir_under(p, IR_BITS, bits->in[i]));
        if (size && sign->op == IR_AND && ir_is(p, sign->in[1], SIGN))
            return rule(RULE_SIGNED, size, varying(f, ir_under(p, IR_BITS, sign->in[0])), 0);
    }
    return range(-SDF_INFINITY, SDF_INFINITY);
}

/* A hash is mostly masked or shifted before it becomes a float. */
static ir_rule integer_rule(const ir *p, const ir_node *n) {
    const ir_node *integer = ir_at(p, n->in[0]);
    uint32_t constant = ir_at(p, integer->in[1])->extra, most = UINT32_MAX;
    if (integer->op == IR_AND && ir_is_constant(p, integer->in[1])) most = constant;
    if (integer->op == IR_SHR && ir_is_constant(p, integer->in[1])) most >>= constant & 31;
    return n->op == IR_FROM_INT && most > INT32_MAX ? range(-0x1p31f, 0x1p31f)
                                                    : range(0, (float)most);
}

static ir_rule rule_for(const ir_folds *f, ir_value v) {
    const ir *p = f->program;
    const ir_node *n = ir_at(p, v);
    ir_value a = n->in[0], b = n->in[1];
    if (!f->varies[v]) return rule(RULE_NUMBER, 0, 0, 0);
    switch (n->op) {
    case IR_ADD:
    case IR_SUB: return sum_rule(f, n);
    case IR_MUL:
        if (a == b) return rule(RULE_SQUARE, a, 0, 0);
        if (eased(p, a, b) || eased(p, b, a))
            return rule(RULE_EASE, eased(p, a, b) + eased(p, b, a), 0, 0);
        return f->varies[a] ? rule(IR_MUL, a, b, 0) : rule(IR_MUL, b, a, 0);
    case IR_FLOAT: return bits_rule(f, ir_at(p, a));
    case IR_FROM_INT:
    case IR_FROM_UINT: return integer_rule(p, n);
    case IR_LOGICAL_AND: return rule(IR_MIN, a, b, 0);
    case IR_LOGICAL_OR: return rule(IR_MAX, a, b, 0);
    case IR_SMALL_SIN: return rule(IR_SIN, a, 0, 0);
    case IR_SMALL_COS: return rule(IR_COS, a, 0, 0);
    case IR_KNOWN: return rule(IR_KNOWN, b, n->in[2], 0);
    default: break;
    }
    if (n->op <= IR_EQ || (n->op >= IR_NOT && n->op <= IR_SELECT))
        return rule(n->op, a, b, n->in[2]);
    return n->type == IR_BOOL ? range(0, 1) : range(-SDF_INFINITY, SDF_INFINITY);
}

const ir_rule *sdf__ir_choose_rules(const ir_folds *f) {
    const ir *p = f->program;
    ir_rule *rules = SDF_NEW(p->arena, ir_rule, p->nodes.count);
    bool *needed = SDF_NEW(p->arena, bool, p->nodes.count);
    needed[p->outputs.at[0]] = true;
    for (const ir_fold *fold = f->at; fold < f->at + f->count; fold++)
        for (int i = 0; i < 2 * fold->accumulators.count; i++)
            needed[ir_at(p, fold->accumulators.at[i / 2])->in[i % 2]] = true;
    for (ir_value v = p->nodes.count - 1; v > 0; v--) {
        rules[v] = needed[v] ? rule_for(f, v) : rule(RULE_NONE, 0, 0, 0);
        rules[v].to = v;
        for (int k = 0; k < 3; k++) needed[rules[v].in[k]] = true;
    }
    return rules;
}
