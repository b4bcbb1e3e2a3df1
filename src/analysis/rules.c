#include "analysis/rules.h"

#define SIGN_BIT 0x80000000u

/* Any operation that is left out has RULE_NONE. */
static const uint16_t RULE_OF_OPERATION[IR_OP_COUNT] = {
#define X(name, bounds) [IR_##name] = RULE_##name,
    IR_OPERATION_RULES(X)
#undef X
        [IR_INPUT] = RULE_INPUT,
    [IR_LOGICAL_AND] = RULE_MIN,                           /* on 0 and 1 */
    [IR_LOGICAL_OR] = RULE_MAX, [IR_SMALL_SIN] = RULE_SIN, /* the same bits, wherever it is used */
    [IR_SMALL_COS] = RULE_COS};

static ir_rule make_rule(ir_rule_kind kind, ir_value a, ir_value b, ir_value c) {
    return (ir_rule){.kind = (uint16_t)kind, .in = {a, b, c}};
}

static ir_rule range_rule(float low, float high) {
    return (ir_rule){.kind = RULE_RANGE, .low = low, .high = high};
}

static ir_rule unbounded_rule(ir_type type) {
    return type == IR_BOOL ? range_rule(0, 1) : range_rule(-SDF_INFINITY, SDF_INFINITY);
}

/* Formulas. Each of these returns false if v is not its own. */

static bool match_fract(const ir *p, ir_value v, ir_rule *rule) {
    ir_value a = ir_under(p, IR_SUB, v);
    *rule = make_rule(RULE_FRACT, a, 0, 0);
    return a && ir_under(p, IR_FLOOR, ir_operand(p, v, 1)) == a;
}

static bool is_one_minus(const ir *p, ir_value v, ir_value t) {
    return ir_op_of(p, v) == IR_SUB && ir_is_float(p, ir_operand(p, v, 0), 1) &&
           ir_operand(p, v, 1) == t;
}

/* Whether two products are a * (1 - t) and b * t, with their factors in any order. */
static bool match_mix_terms(const ir *p, ir_value first, ir_value second, ir_rule *rule) {
    for (int t_at = 0; t_at < 2; t_at++) {
        ir_value t = ir_operand(p, second, t_at), b = ir_operand(p, second, 1 - t_at);
        for (int rest_at = 0; rest_at < 2; rest_at++) {
            if (!is_one_minus(p, ir_operand(p, first, rest_at), t)) continue;
            *rule = make_rule(RULE_MIX, ir_operand(p, first, 1 - rest_at), b, t);
            return true;
        }
    }
    return false;
}

/* A mix with a negated operand has become a difference by now. */
static bool match_mix(const ir *p, const bool *varies, ir_value v, ir_rule *rule) {
    ir_value left = ir_operand(p, v, 0), right = ir_operand(p, v, 1);
    if (ir_op_of(p, left) != IR_MUL || ir_op_of(p, right) != IR_MUL) return false;
    if (!varies[left] || !varies[right]) return false;
    bool subtracts = ir_op_of(p, v) == IR_SUB;
    if (match_mix_terms(p, left, right, rule)) {
        rule->negates[1] = subtracts;
        return true;
    }
    if (!match_mix_terms(p, right, left, rule)) return false;
    rule->negates[0] = subtracts;
    return true;
}

/* Whether the two factors are t * t and 3 - t * 2. */
static bool match_ease(const ir *p, ir_value square, ir_value rest, ir_rule *rule) {
    ir_value t = ir_under(p, IR_MUL, square), twice = ir_operand(p, rest, 1);
    *rule = make_rule(RULE_EASE, t, 0, 0);
    return t && ir_operand(p, square, 1) == t && ir_op_of(p, rest) == IR_SUB &&
           ir_is_float(p, ir_operand(p, rest, 0), 3) && ir_under(p, IR_MUL, twice) == t &&
           ir_is_float(p, ir_operand(p, twice, 1), 2);
}

/* Whether `bits ^ sign` is BITS(a) ^ (something & SIGN_BIT). */
static bool match_flip_sign(const ir *p, const bool *varies, ir_value bits, ir_value sign,
                            ir_rule *rule) {
    ir_value a = ir_under(p, IR_BITS, bits), masked = ir_under(p, IR_AND, sign);
    if (!varies[a] || !masked || !ir_is(p, ir_operand(p, sign, 1), SIGN_BIT)) return false;
    ir_value by = ir_under(p, IR_BITS, masked);
    if (varies[by])
        *rule = make_rule(RULE_FLIP_SIGN, a, by, 0);
    else
        *rule = (ir_rule){.kind = RULE_EITHER_SIGN, .in = {a}, .low = -1, .high = 1};
    return true;
}

/* The operations that have more than their row of the table. */

static ir_rule rule_for_product(const ir *p, const bool *varies, ir_value a, ir_value b) {
    ir_rule ease;
    if (a == b) return make_rule(RULE_SQUARE, a, 0, 0);
    if (match_ease(p, a, b, &ease) || match_ease(p, b, a, &ease)) return ease;
    /* A number goes second. */
    return varies[a] ? make_rule(RULE_MUL, a, b, 0) : make_rule(RULE_MUL, b, a, 0);
}

static ir_rule rule_for_bit_pattern(const ir *p, const bool *varies, ir_value bits) {
    ir_value left = ir_under(p, IR_XOR, bits), right = ir_operand(p, bits, 1);
    ir_rule flip;
    if (left && (match_flip_sign(p, varies, left, right, &flip) ||
                 match_flip_sign(p, varies, right, left, &flip)))
        return flip;
    return unbounded_rule(IR_F32);
}

/* A hash is mostly masked or shifted before it becomes a float. */
static ir_rule rule_for_conversion(const ir *p, ir_value integer, bool is_signed) {
    ir_value second = ir_operand(p, integer, 1);
    uint32_t max = UINT32_MAX;
    if (ir_op_of(p, integer) == IR_AND && ir_is_constant(p, second))
        max = ir_constant_bits(p, second);
    if (ir_op_of(p, integer) == IR_SHR && ir_is_constant(p, second))
        max = ir_compute_SHR(UINT32_MAX, ir_constant_bits(p, second));
    if (is_signed && max > INT32_MAX) return range_rule((float)INT32_MIN, (float)INT32_MAX);
    return range_rule(0, (float)max);
}

static ir_rule rule_for(const ir *p, const bool *varies, ir_value v) {
    if (!varies[v]) return make_rule(RULE_NUMBER, 0, 0, 0);
    ir_op op = ir_op_of(p, v);
    ir_value a = ir_operand(p, v, 0), b = ir_operand(p, v, 1), c = ir_operand(p, v, 2);
    ir_rule formula;
    switch (op) {
    case IR_ADD:
    case IR_SUB:
        if (match_fract(p, v, &formula) || match_mix(p, varies, v, &formula)) return formula;
        break;
    case IR_MUL: return rule_for_product(p, varies, a, b);
    case IR_FLOAT: return rule_for_bit_pattern(p, varies, a);
    case IR_FROM_INT:
    case IR_FROM_UINT: return rule_for_conversion(p, a, op == IR_FROM_INT);
    case IR_KNOWN: return make_rule(RULE_HINT, b, c, 0);
    default: break;
    }
    if (RULE_OF_OPERATION[op] == RULE_NONE) return unbounded_rule(ir_type_of(p, v));
    return make_rule((ir_rule_kind)RULE_OF_OPERATION[op], a, b, c);
}

/* Operands come before their users, so one pass backwards finds all that is needed. */
ir_rule *sdf__ir_choose_rules(const ir *p, const bool *varies, ir_values wanted) {
    ir_rule *rules = SDF_NEW(p->arena, ir_rule, p->nodes.count);
    bool *is_needed = SDF_NEW(p->arena, bool, p->nodes.count);
    for (int i = 0; i < wanted.count; i++) is_needed[wanted.at[i]] = true;
    for (ir_value v = p->nodes.count - 1; v > 0; v--) {
        if (is_needed[v]) rules[v] = rule_for(p, varies, v);
        rules[v].node = v;
        for (int i = 0; i < IR_MAX_OPERANDS; i++) {
            SDF_ASSERT(rules[v].in[i] < v);
            is_needed[rules[v].in[i]] = true;
        }
    }
    return rules;
}
