/* Spells the operations that x86 lacks in those that it has. */
#include "analysis/varying.h"
#include "exec/x86/x86.h"
#include "ir/rewrite.h"
#include "ir/texels.h"

#define SIGN 0x80000000u
#define TWO_TO_31 2147483648.0f

typedef struct lowering {
    int *words_read;    /* at each node that is where a texel starts */
    int worth_quartets; /* how many gathers cost more than reading all four words */
} lowering;

static ir_value with(ir *p, ir_op op, ir_value a, uint32_t constant) {
    return ir_binary(p, op, a, ir_int(p, constant));
}

static ir_value on_bits(ir *p, ir_op op, ir_value a, uint32_t constant) {
    return ir_unary(p, IR_FLOAT, with(p, op, ir_unary(p, IR_BITS, a), constant));
}

/* TRUNCATE gives INT32_MIN for whatever does not fit. */
static ir_value to_int(ir *p, ir_value a) {
    ir_value too_large = ir_binary(p, IR_LE, ir_float(p, TWO_TO_31), a);
    ir_value truncated = ir_select(p, too_large, ir_int(p, INT32_MAX), ir_unary(p, IR_TRUNCATE, a));
    return ir_select(p, ir_binary(p, IR_EQ, a, a), truncated, ir_int(p, 0));
}

/* For a from 0 up to 2^32. */
static ir_value truncate_unsigned(ir *p, ir_value a) {
    ir_value high = with(
        p, IR_XOR, ir_unary(p, IR_TRUNCATE, ir_binary(p, IR_SUB, a, ir_float(p, TWO_TO_31))), SIGN);
    return ir_select(p, ir_binary(p, IR_LT, a, ir_float(p, TWO_TO_31)), ir_unary(p, IR_TRUNCATE, a),
                     high);
}

static ir_value to_uint(ir *p, ir_value a) {
    ir_value too_large = ir_binary(p, IR_LE, ir_float(p, 2 * TWO_TO_31), a);
    return ir_select(p, too_large, ir_int(p, UINT32_MAX),
                     truncate_unsigned(p, ir_binary(p, IR_GREATER, a, ir_float(p, 0))));
}

/* Two rounds with a reciprocal that is a little too small leave the quotient at most 1 short. */
static ir_value divide_unsigned(ir *p, ir_value a, ir_value b) {
    ir_value inverse =
                 ir_binary(p, IR_DIV, ir_float(p, 1.0f - 0x1p-21f), ir_unary(p, IR_FROM_UINT, b)),
             quotient = ir_int(p, 0);
    for (int round = 0; round < 2; round++) {
        ir_value estimate = ir_binary(p, IR_MUL, ir_unary(p, IR_FROM_UINT, a), inverse);
        ir_value part = round ? ir_unary(p, IR_TRUNCATE, estimate) : truncate_unsigned(p, estimate);
        quotient = ir_binary(p, IR_IADD, quotient, part);
        a = ir_binary(p, IR_ISUB, a, ir_binary(p, IR_IMUL, part, b));
    }
    return ir_select(p, ir_binary(p, IR_ULT, a, b), quotient, with(p, IR_IADD, quotient, 1));
}

static ir_value negate_if(ir *p, ir_value a, ir_value sign) {
    return ir_binary(p, IR_ISUB, ir_binary(p, IR_XOR, a, sign), sign);
}

static ir_value divide(ir *p, bool is_signed, ir_value a, ir_value b) {
    ir_value quotient;
    if (is_signed) {
        ir_value a_sign = with(p, IR_SAR, a, 31), b_sign = with(p, IR_SAR, b, 31);
        quotient =
            negate_if(p, divide_unsigned(p, negate_if(p, a, a_sign), negate_if(p, b, b_sign)),
                      ir_binary(p, IR_XOR, a_sign, b_sign));
    } else {
        quotient = divide_unsigned(p, a, b);
    }
    return ir_select(p, with(p, IR_IEQ, b, 0), ir_int(p, UINT32_MAX), quotient);
}

static ir_value shuffle(ir *p, ir_type type, ir_value a, ir_value b, int order) {
    return sdf__ir_node(p, IR_TARGET, type, a, b, 0, (uint32_t)order);
}

/* Gathers are slow. So each lane reads four words at once, which their readers share, and each
 * block of four by four is transposed. */
static ir_value read_by_quartets(ir *p, ir_op load, ir_type type, ir_value item, uint32_t word) {
    ir_value rows[4];
    for (uint32_t lane = 0; lane < 4; lane++)
        rows[lane] = sdf__ir_node(p, load, IR_F32, item, 0, 0, word / 4 * 4 + lane);
    int half = word % 4 < 2 ? 0 : 2, odd = (int)word % 2;
    int halves = x86_shuffle_order(half, half + 1, half, half + 1);
    ir_value first = shuffle(p, IR_F32, rows[0], rows[1], halves);
    ir_value second = shuffle(p, IR_F32, rows[2], rows[3], halves);
    return shuffle(p, type, first, second, x86_shuffle_order(odd, odd + 2, odd, odd + 2));
}

/* What reads has a clamp of its own just before it. One that others share might lie in a block that
 * was skipped, and be garbage. */
static ir_value read_word(ir_rewrite *r, ir_value load) {
    ir *p = r->to;
    const ir_node *n = ir_at(r->from, load);
    const lowering *l = r->pass.data;
    ir_texel_read read = sdf__ir_texel_read(r->from, load);
    if (read.texel && l->words_read[read.texel] >= l->worth_quartets) {
        ir_value texel =
            ir_binary(p, IR_UMIN, r->copy[read.texel], ir_copied_operand(r, read.texel, 1));
        return read_by_quartets(p, IR_TARGET_TEXEL, (ir_type)n->type, texel, read.component);
    }
    ir_value last = ir_copied_operand(r, load, 1);
    ir_value index = ir_binary(p, IR_UMIN, ir_copied_operand(r, load, 0), last);
    return sdf__ir_load(p, (ir_memory)n->extra, (ir_type)n->type, index, last);
}

static ir_value lower_for_both(ir_rewrite *r, ir_value v) {
    ir *p = r->to;
    ir_op op = ir_op_of(r->from, v);
    ir_value a = ir_copied_operand(r, v, 0), b = ir_copied_operand(r, v, 1);
    if (ir_is_uniform(r->from, v)) return 0;
    switch (op) {
    case IR_MIN:
    case IR_MAX:
        return ir_select(p, ir_binary(p, IR_EQ, b, b),
                         ir_binary(p, op == IR_MIN ? IR_LESSER : IR_GREATER, a, b), a);
    case IR_NEG: return on_bits(p, IR_XOR, a, SIGN);
    case IR_ABS: return on_bits(p, IR_AND, a, ~SIGN);
    case IR_SHL:
    case IR_SHR:
    case IR_SAR: return ir_binary(p, op, a, with(p, IR_AND, b, 31));
    case IR_LOAD: return read_word(r, v);
    case IR_COLUMN:
        return read_by_quartets(p, IR_TARGET_LOAD, ir_type_of(r->from, v), a,
                                ir_at(r->from, v)->extra);
    case IR_TO_INT: return to_int(p, a);
    case IR_TO_UINT: return to_uint(p, a);
    case IR_IDIV:
    case IR_UDIV: return divide(p, op == IR_IDIV, a, b);
    default: return 0;
    }
}

/* Whether v is never -0 or a signalling NaN. A sum with a constant of some size is never denormal,
 * so it cannot be flushed to -0. */
static bool is_tame(const ir *p, ir_value v, int depth) {
    const ir_node *n = ir_at(p, v), *second = ir_at(p, n->in[1]);
    if (n->op == IR_ADD || n->op == IR_SUB)
        return second->op == IR_CONSTANT && sdf_abs(sdf_bits_float(second->extra)) > 1e-20f;
    ir_op inner = ir_op_of(p, n->in[0]);
    if (n->op == IR_ABS)
        return inner == IR_ADD || inner == IR_SUB || inner == IR_MUL || inner == IR_DIV;
    return depth && (n->op == IR_MIN || n->op == IR_MAX) && is_tame(p, n->in[0], depth - 1) &&
           is_tame(p, n->in[1], depth - 1);
}

/* On such operands, vrangeps is our minimum and maximum. */
static ir_value lower_for_avx512(ir_rewrite *r, ir_value v) {
    ir_op op = ir_op_of(r->from, v);
    return (op == IR_MIN || op == IR_MAX) && is_tame(r->from, v, 4) ? 0 : lower_for_both(r, v);
}

/* AVX2 has nothing unsigned. Each half of an integer converts exactly, so their sum rounds once. */
static ir_value lower_for_avx2(ir_rewrite *r, ir_value v) {
    ir *p = r->to;
    const ir_node *n = ir_at(r->from, v);
    ir_value a = ir_copied_operand(r, v, 0), b = ir_copied_operand(r, v, 1);
    if (n->op == IR_ULT && !n->uniform)
        return ir_binary(p, IR_ILT, with(p, IR_XOR, a, SIGN), with(p, IR_XOR, b, SIGN));
    if (n->op != IR_FROM_UINT || n->uniform) return 0;
    ir_value high =
        ir_binary(p, IR_MUL, ir_unary(p, IR_FROM_INT, with(p, IR_SHR, a, 16)), ir_float(p, 65536));
    return ir_binary(p, IR_ADD, high, ir_unary(p, IR_FROM_INT, with(p, IR_AND, a, 65535)));
}

ir *sdf__x86_lower(const ir *p, bool avx512) {
    lowering l = {SDF_NEW(p->arena, int, p->nodes.count), avx512 ? 3 : 2};
    const bool *varies = sdf__ir_find_varying(p, NULL);
    for (ir_value v = 1; v < p->nodes.count; v++)
        if (ir_op_of(p, v) == IR_LOAD && varies[v]) l.words_read[sdf__ir_texel_read(p, v).texel]++;
    if (avx512) return sdf__ir_rewrite(p, (ir_pass){.node = lower_for_avx512, .data = &l});
    return sdf__ir_rewrite(sdf__ir_rewrite(p, (ir_pass){.node = lower_for_both, .data = &l}),
                           (ir_pass){.node = lower_for_avx2});
}
