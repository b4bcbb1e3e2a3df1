/* Constant folding and peephole simplification, as each node is made.
 *
 * Only identities that hold to the bit are here. x + 0 and x * 0 are not among them, because of -0,
 * infinity and NaN. Each function returns 0 if it has nothing simpler. */
#include "ir/ir.h"

/* sdf_small_angle leaves an angle up to this size as it is. It is a little under pi / 2. */
#define SMALL_ANGLE 1.5f

static float float_of(const ir *p, ir_value v) { return sdf_bits_float(ir_constant_bits(p, v)); }
static bool is_number(const ir *p, ir_value v) {
    return ir_is_constant(p, v) && float_of(p, v) == float_of(p, v);
}
static bool is_power_of_two(uint32_t x) { return x && !(x & (x - 1)); }

/* A power of two, such that neither it nor its reciprocal is denormal. */
static bool has_exact_reciprocal(float x) {
    const uint32_t mantissa = 0x7fffff;
    return !(sdf_float_bits(x) & mantissa) && sdf_abs(x) >= FLT_MIN && sdf_abs(x) <= 1 / FLT_MIN;
}

/* What |v| cannot pass, unless it is NaN. Rounding keeps order, so floats can compute this. */
static float largest(const ir *p, ir_value v, int depth) {
    const ir_node *n = ir_at(p, v);
    if (n->op == IR_CONSTANT) return sdf_abs(float_of(p, v));
    if (n->op == IR_SIN || n->op == IR_COS || n->op == IR_SMALL_SIN || n->op == IR_SMALL_COS)
        return 1;
    if ((n->op != IR_ADD && n->op != IR_SUB && n->op != IR_MUL) || !depth) return SDF_INFINITY;
    float a = largest(p, n->in[0], depth - 1), b = largest(p, n->in[1], depth - 1);
    return n->op == IR_MUL ? a * b : a + b;
}

/* A negation moves outwards, where a sum can absorb it. */
static ir_value simplify_product(ir *p, ir_value a, ir_value b) {
    ir_value negated_a = ir_under(p, IR_NEG, a), negated_b = ir_under(p, IR_NEG, b);
    if (ir_is_float(p, b, 1)) return a;
    if (ir_is_float(p, b, -1)) return ir_unary(p, IR_NEG, a);
    if (a == b && ir_under(p, IR_ABS, a))
        return ir_binary(p, IR_MUL, ir_under(p, IR_ABS, a), ir_under(p, IR_ABS, a));
    if (ir_is_uniform(p, a)) return 0;
    if (negated_a && (negated_b || ir_is_uniform(p, b)))
        return ir_binary(p, IR_MUL, negated_a, ir_unary(p, IR_NEG, b));
    if (negated_a) return ir_unary(p, IR_NEG, ir_binary(p, IR_MUL, negated_a, b));
    if (negated_b) return ir_unary(p, IR_NEG, ir_binary(p, IR_MUL, a, negated_b));
    return 0;
}

static ir_value simplify_float(ir *p, ir_op op, ir_value a, ir_value b) {
    ir_value negated_a = ir_under(p, IR_NEG, a), negated_b = ir_under(p, IR_NEG, b);

    switch (op) {
    case IR_ADD:
        if (ir_is_float(p, b, -0.0f)) return a;
        if (negated_b) return ir_binary(p, IR_SUB, a, negated_b);
        return negated_a ? ir_binary(p, IR_SUB, b, negated_a) : 0;
    case IR_SUB:
        if (ir_is(p, b, 0)) return a;
        return negated_b ? ir_binary(p, IR_ADD, a, negated_b) : 0;
    case IR_MUL: return simplify_product(p, a, b);
    case IR_DIV:
        if (!ir_is_constant(p, b) || !has_exact_reciprocal(float_of(p, b))) return 0;
        return ir_binary(p, IR_MUL, a, ir_float(p, 1.0f / float_of(p, b)));
    case IR_SIN:
    case IR_COS:
        return largest(p, a, 4) <= SMALL_ANGLE
                   ? ir_unary(p, op == IR_SIN ? IR_SMALL_SIN : IR_SMALL_COS, a)
                   : 0;
    case IR_NEG: return negated_a;
    case IR_ABS: return ir_under(p, IR_ABS, a) ? a : negated_a ? ir_unary(p, IR_ABS, negated_a) : 0;
    case IR_FLOOR: return ir_under(p, IR_FLOOR, a) || ir_under(p, IR_FROM_INT, a) ? a : 0;
    case IR_MIN:
    case IR_MAX: /* against a number, the test for NaN is needless */
        op = op == IR_MIN ? IR_LESSER : IR_GREATER;
        if (is_number(p, b)) return ir_binary(p, op, a, b);
        return is_number(p, a) && float_of(p, a) != 0 ? ir_binary(p, op, b, a) : 0;
    case IR_BITS: return ir_under(p, IR_FLOAT, a);
    case IR_FLOAT: return ir_under(p, IR_BITS, a);
    default: return 0;
    }
}

static ir_value simplify_integer(ir *p, ir_op op, ir_value a, ir_value b) {
    if (!ir_is_constant(p, b)) return op == IR_IEQ && a == b ? ir_bool(p, true) : 0;
    uint32_t k = ir_constant_bits(p, b);
    ir_node inner = *ir_at(p, a);
    bool repeats = inner.op == op && ir_is_constant(p, inner.in[1]);
    switch (op) {
    case IR_IADD:
        return !k        ? a
               : repeats ? ir_binary(p, op, inner.in[0], ir_binary(p, op, inner.in[1], b))
                         : 0;
    case IR_ISUB: return ir_binary(p, IR_IADD, a, ir_int(p, -k));
    case IR_IMUL:
        if (inner.op == IR_IADD && ir_is_constant(p, inner.in[1])) /* neighbours share x * k */
            return ir_binary(p, IR_IADD, ir_binary(p, op, inner.in[0], b),
                             ir_binary(p, op, inner.in[1], b));
        return !k                   ? b
               : is_power_of_two(k) ? ir_binary(p, IR_SHL, a, ir_int(p, (uint32_t)__builtin_ctz(k)))
                                    : 0;
    case IR_UDIV:
        return is_power_of_two(k) ? ir_binary(p, IR_SHR, a, ir_int(p, (uint32_t)__builtin_ctz(k)))
                                  : 0;
    case IR_IDIV: { /* a shift rounds down, so a negative number is first raised */
        if (!is_power_of_two(k) || k > INT32_MAX) return 0;
        ir_value bias =
            ir_binary(p, IR_AND, ir_binary(p, IR_SAR, a, ir_int(p, 31)), ir_int(p, k - 1));
        return ir_binary(p, IR_SAR, ir_binary(p, IR_IADD, a, bias),
                         ir_int(p, (uint32_t)__builtin_ctz(k)));
    }
    case IR_AND: return !k ? b : k == UINT32_MAX ? a : 0;
    case IR_OR:
    case IR_XOR: return !k ? a : 0;
    case IR_SHL:
    case IR_SHR:
    case IR_SAR: return k % 32 == 0 ? a : 0;
    default: return 0;
    }
}

/* The front end relies on these to see that code is unreachable, so they apply even when
 * unoptimised. */
static ir_value simplify_logic(ir *p, ir_op op, ir_value a, ir_value b) {
    if (op == IR_NOT) return ir_under(p, IR_NOT, a);
    uint32_t neutral = op == IR_LOGICAL_AND ? UINT32_MAX : 0;
    if (ir_is_constant(p, a)) return ir_is(p, a, neutral) ? b : a;
    if (ir_is_constant(p, b)) return ir_is(p, b, neutral) ? a : b;
    if (ir_under(p, IR_NOT, a) == b || ir_under(p, IR_NOT, b) == a) return ir_bool(p, !neutral);
    ir_value first = op == IR_LOGICAL_OR ? ir_under(p, IR_LOGICAL_AND, b) : 0;
    if (first && ir_under(p, IR_NOT, first) == a) return ir_binary(p, op, a, ir_operand(p, b, 1));
    return a == b ? a : 0;
}

static ir_value simplify_select(ir *p, ir_value first, ir_value a, ir_value b) {
    if (ir_is_constant(p, first)) return ir_is(p, first, 0) ? b : a;
    if (a == b) return a;
    if (ir_under(p, IR_NOT, first)) return ir_select(p, ir_under(p, IR_NOT, first), b, a);
    if (ir_type_of(p, a) == IR_BOOL) {
        if (ir_is_true(p, a)) return ir_or(p, first, b);
        if (ir_is_true(p, b)) return ir_or(p, ir_not(p, first), a);
        ir_value taken = ir_and(p, first, a);
        return ir_or(p, taken, ir_and(p, ir_not(p, first), b));
    }
    if (p->unoptimised) return 0;
    if (ir_under(p, IR_SELECT, a) == first) return ir_select(p, first, ir_operand(p, a, 1), b);
    if (ir_under(p, IR_SELECT, b) == first) return ir_select(p, first, a, ir_operand(p, b, 2));
    ir_value left = ir_under(p, IR_LT, first), right = ir_operand(p, first, 1);
    if (left == a && right == b) return ir_binary(p, IR_LESSER, a, b);
    return left == b && right == a ? ir_binary(p, IR_GREATER, a, b) : 0;
}

/* Constants go second, then uniforms, then the older node. */
static bool goes_second(const ir *p, ir_value a, ir_value b) {
    int rank_a = ir_is_constant(p, a) + ir_is_uniform(p, a),
        rank_b = ir_is_constant(p, b) + ir_is_uniform(p, b);
    return rank_a != rank_b ? rank_a > rank_b : a < b;
}

/* Processors differ in the sign of a NaN that arithmetic makes. A constant must not. */
static ir_value fold(ir *p, ir_op op, ir_value a, ir_value b) {
    ir_type type = sdf__ir_ops[op].type;
    uint32_t word = sdf__ir_compute(op, ir_constant_bits(p, a), b ? ir_constant_bits(p, b) : 0, 0);
    bool is_arithmetic = type == IR_F32 && op != IR_FLOAT && op != IR_NEG && op != IR_ABS;
    if (is_arithmetic && sdf_bits_float(word) != sdf_bits_float(word)) return ir_float(p, SDF_NAN);
    return ir_leaf(p, IR_CONSTANT, type, word);
}

static ir_value simplify(ir *p, ir_op op, ir_value a, ir_value b, ir_value c) {
    if (op == IR_SELECT) return simplify_select(p, a, b, c);
    if (ir_op_has(op, IR_READS_OTHER_LANES)) return 0;
    if (op == IR_KNOWN) return ir_is_uniform(p, a) ? a : 0;
    if (ir_is_constant(p, a) && (!b || ir_is_constant(p, b))) return fold(p, op, a, b);
    if (ir_type_of(p, a) == IR_BOOL) return simplify_logic(p, op, a, b);
    if (p->unoptimised) return 0;
    return ir_type_of(p, a) == IR_I32 && b ? simplify_integer(p, op, a, b)
                                           : simplify_float(p, op, a, b);
}

ir_value sdf__ir_make(ir *p, ir_op op, ir_value a, ir_value b, ir_value c) {
    if (ir_op_has(op, IR_COMMUTES) && goes_second(p, a, b)) return sdf__ir_make(p, op, b, a, 0);
    ir_value simpler = simplify(p, op, a, b, c);
    if (simpler) return simpler;
    return sdf__ir_node(p, op, op == IR_SELECT ? ir_type_of(p, b) : sdf__ir_ops[op].type, a, b, c,
                        0);
}
