/* Unary and binary operators: their typing rules in each dialect, and their IR. */
#include "lang/lower.h"

_Noreturn static void mismatch(lowerer *l, const token *at, value a, value b) {
    REJECT(l, at, "'%s' cannot take %s and %s", at->name->text, NAME_OF(l, a.type),
           NAME_OF(l, b.type));
}

static ir_value equal(ir *p, scalar s, ir_value a, ir_value b) {
    return s == BOOL ? ir_select(p, a, b, ir_not(p, b))
                     : ir_binary(p, s == FLOAT ? IR_EQ : IR_IEQ, a, b);
}

static ir_value less(ir *p, scalar s, ir_value a, ir_value b) {
    return ir_binary(p, s == FLOAT ? IR_LT : s == INT ? IR_ILT : IR_ULT, a, b);
}

static ir_value at_most(ir *p, scalar s, ir_value a, ir_value b) {
    return s == FLOAT ? ir_binary(p, IR_LE, a, b) : ir_not(p, less(p, s, b, a));
}

static ir_value on_floats(ir *p, const token *at, ir_op op, ir_value a, ir_value b) {
    return realm_of(at) == USERS ? sdf__as_drivers_compute(p, op, a, b) : ir_binary(p, op, a, b);
}

static ir_value operate_on(lowerer *l, const token *at, binary_op op, scalar s, ir_value a,
                           ir_value b) {
    ir *p = l->p;
    ir_op divide = s == INT ? IR_IDIV : IR_UDIV;
    switch (op) {
    case OP_MULTIPLY:
        return s == FLOAT ? on_floats(p, at, IR_MUL, a, b) : ir_binary(p, IR_IMUL, a, b);
    case OP_DIVIDE: return s == FLOAT ? on_floats(p, at, IR_DIV, a, b) : ir_binary(p, divide, a, b);
    case OP_REMAINDER:
        if (s == FLOAT)
            return sdf__call_library(
                       l, at, "sdf_fmod",
                       (value[]){sdf__scalar_value(l, s, a), sdf__scalar_value(l, s, b)})
                .at[0];
        return ir_binary(p, IR_ISUB, a, ir_binary(p, IR_IMUL, ir_binary(p, divide, a, b), b));
    case OP_ADD: return s == FLOAT ? on_floats(p, at, IR_ADD, a, b) : ir_binary(p, IR_IADD, a, b);
    case OP_SUBTRACT:
        return s == FLOAT ? on_floats(p, at, IR_SUB, a, b) : ir_binary(p, IR_ISUB, a, b);
    case OP_LEFT: return ir_binary(p, IR_SHL, a, b);
    case OP_RIGHT: return ir_binary(p, s == INT ? IR_SAR : IR_SHR, a, b);
    case OP_AND: return ir_binary(p, IR_AND, a, b);
    case OP_XOR: return ir_binary(p, IR_XOR, a, b);
    case OP_OR: return ir_binary(p, IR_OR, a, b);
    case OP_LESS: return less(p, s, a, b);
    case OP_GREATER: return less(p, s, b, a);
    case OP_AT_MOST: return at_most(p, s, a, b);
    case OP_AT_LEAST: return at_most(p, s, b, a);
    case OP_EQUAL: return equal(p, s, a, b);
    case OP_LOGICAL_AND: return ir_and(p, a, b);
    case OP_LOGICAL_OR: return ir_or(p, a, b);
    default: return ir_not(p, equal(p, s, a, b));
    }
}

/* The shape of a result: a scalar spreads, and in HLSL the longer operand is cut. */
static const type *common_shape(const type *a, const type *b, bool lax) {
    if (a->kind != NUMERIC || b->kind != NUMERIC) return NULL;
    if (a->size == 1 || (a->width == b->width && a->count == b->count)) return b;
    if (b->size == 1) return a;
    if (!lax || is_matrix(a) != is_matrix(b)) return NULL;
    return sdf__numeric_type(FLOAT, a->width < b->width ? a->width : b->width,
                             a->count < b->count ? a->count : b->count);
}

static scalar common_scalar(value a, value b) {
    return a.type->scalar > b.type->scalar ? a.type->scalar : b.type->scalar;
}

void sdf__unify(lowerer *l, const token *at, value *a, value *b) {
    if (sdf__same_type(a->type, b->type)) return;
    const type *shape = common_shape(a->type, b->type, is_lax(at));
    if (shape) shape = with_scalar(shape, common_scalar(*a, *b));
    if (!shape || sdf__conversion_cost(a->type, shape, is_lax(at)) < 0 ||
        sdf__conversion_cost(b->type, shape, is_lax(at)) < 0)
        mismatch(l, at, *a, *b);
    *a = sdf__reshape(l, *a, shape);
    *b = sdf__reshape(l, *b, shape);
}

/* A vector on the left is a row. Each sum runs from its first term. */
value sdf__multiply(lowerer *l, const token *at, value a, value b) {
    int rows = is_matrix(a.type) ? a.type->width : 1, inner = a.type->size / rows,
        columns = b.type->count;
    if (inner != b.type->width) mismatch(l, at, a, b);
    scalar s = common_scalar(a, b) == BOOL ? INT : common_scalar(a, b);
    a = sdf__reshape(l, a, with_scalar(a.type, s));
    b = sdf__reshape(l, b, with_scalar(b.type, s));
    value out = sdf__new_value(l, rows == 1 ? sdf__vector_type(s, columns)
                                            : sdf__numeric_type(s, rows, columns));
    for (int i = 0; i < out.type->size; i++) {
        for (int k = 0; k < inner; k++) {
            ir_value term = operate_on(l, at, OP_MULTIPLY, s, a.at[k * rows + i % rows],
                                       b.at[i / rows * inner + k]);
            out.at[i] = k ? operate_on(l, at, OP_ADD, s, out.at[i], term) : term;
        }
    }
    return out;
}

/* GLSL's == gives one truth for the whole of any type. */
static value compare_whole(lowerer *l, const token *at, binary_op op, value a, value b) {
    sdf__unify(l, at, &a, &b);
    if (a.type->kind == VOID) mismatch(l, at, a, b);
    ir_value same = ir_bool(l->p, true);
    for (int i = 0; i < a.type->size; i++)
        same = ir_and(l->p, same, equal(l->p, sdf__scalar_at(a.type, i), a.at[i], b.at[i]));
    return sdf__scalar_value(l, BOOL, op == OP_EQUAL ? same : ir_not(l->p, same));
}

value sdf__operate(lowerer *l, const token *at, binary_op op, value a, value b) {
    bool lax = is_lax(at), hlsl = at->file->dialect == HLSL,
         logical = class_of_operator(op) == LOGICAL, equates = class_of_operator(op) == EQUALITY;
    if (equates && !hlsl) return compare_whole(l, at, op, a, b);
    if (a.type->kind != NUMERIC || b.type->kind != NUMERIC) mismatch(l, at, a, b);
    if (op == OP_MULTIPLY && !hlsl && a.type->size > 1 && b.type->size > 1 &&
        (is_matrix(a.type) || is_matrix(b.type)))
        return sdf__multiply(l, at, a, b);

    const type *shape = common_shape(a.type, b.type, lax);
    scalar s = logical ? BOOL : common_scalar(a, b);
    bool on_bits = class_of_operator(op) == BITWISE;
    if (!shape || (on_bits && s == FLOAT)) mismatch(l, at, a, b);
    if (!lax && op == OP_REMAINDER && s == FLOAT)
        REJECT(l, at, "'%%' takes whole numbers; for floats, use mod(a, b)");
    if (!lax && ((a.type->scalar == BOOL) != logical || (b.type->scalar == BOOL) != logical ||
                 (gives_truth(op) && shape->size > 1)))
        mismatch(l, at, a, b);
    if (op == OP_LEFT || op == OP_RIGHT) s = a.type->scalar;
    if (s == BOOL && !logical && !equates) s = INT;

    a = sdf__reshape(l, a, with_scalar(shape, s));
    b = sdf__reshape(l, b, a.type);
    value out = sdf__new_value(l, with_scalar(shape, gives_truth(op) ? BOOL : s));
    for (int i = 0; i < shape->size; i++) out.at[i] = operate_on(l, at, op, s, a.at[i], b.at[i]);
    return out;
}

value sdf__operate_unary(lowerer *l, const token *at, value a) {
    bool negates = is(at, "!");
    if (a.type->kind != NUMERIC || (is(at, "~") && a.type->scalar == FLOAT) ||
        (!is_lax(at) && ((a.type->scalar == BOOL) != negates || (negates && a.type->size > 1))))
        REJECT(l, at, "'%s' cannot take %s", at->name->text, NAME_OF(l, a.type));
    scalar promoted = a.type->scalar == BOOL ? INT : a.type->scalar;
    a = sdf__reshape(l, a, with_scalar(a.type, negates ? BOOL : promoted));
    if (is(at, "+")) return a;
    value out = sdf__new_value(l, a.type);
    for (int i = 0; i < a.type->size; i++) {
        if (negates || a.type->scalar == FLOAT)
            out.at[i] = ir_unary(l->p, negates ? IR_NOT : IR_NEG, a.at[i]);
        else
            out.at[i] =
                ir_binary(l->p, IR_ISUB, ir_int(l->p, is(at, "~") ? UINT32_MAX : 0), a.at[i]);
    }
    return out;
}
