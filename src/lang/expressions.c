#include "lang/lower.h"
#include "lang/preprocess.h"

static value read_number(lowerer *l, const token *t) {
    const char *text = t->name->text;
    bool hexadecimal = text[0] == '0' && (text[1] | 32) == 'x', is_unsigned;
    if (hexadecimal || !strpbrk(text, ".eEfFhH")) {
        uint32_t bits = sdf_integer_of(l->s, t, &is_unsigned);
        return sdf_scalar_value(l, is_unsigned ? UINT : INT, ir_int(l->p, bits));
    }
    char *end;
    float number = sdf_read_float(text, &end);
    if (end[strspn(end, "fFhHlL")] || strlen(end) > 2) REJECT(l, t, "'%s' is not a number", text);
    return sdf_scalar_value(
        l, FLOAT, ir_float(l->p, sdf_float_bits(number) < sdf_float_bits(FLT_MIN) ? 0 : number));
}

/* The memo of a number is its type and bits. */
static value number(lowerer *l, node *n) {
    struct known {
        scalar scalar;
        uint32_t bits;
    } *known = n->memo;
    if (!known) {
        value v = read_number(l, n->at);
        n->memo = known = SDF_NEW(l->s->arena, struct known, 1);
        *known = (struct known){v.type->scalar, ir_at(l->p, v.at[0])->extra};
    }
    return sdf_scalar_value(l, known->scalar,
                            ir_leaf(l->p, IR_CONSTANT, ir_type_of(known->scalar), known->bits));
}

static ir_value as_truth(lowerer *l, const token *at, value v) {
    return sdf_convert(l, at, v, sdf_scalar_type(BOOL)).at[0];
}

ir_value sdf_truth_of(lowerer *l, const node *n) {
    return as_truth(l, n->at, sdf_evaluate_node(l, n));
}

int64_t sdf_constant_of(lowerer *l, const node *n) {
    ir_value live = l->live, outer = l->outer;
    l->live = l->outer = ir_bool(l->p, true); /* calls are made even in dead code */
    value v = sdf_evaluate_node(l, n);
    l->live = live;
    l->outer = outer;
    bool is_unsigned = v.type == sdf_scalar_type(UINT);
    ir_value whole = (is_unsigned ? v : sdf_convert(l, n->at, v, sdf_scalar_type(INT))).at[0];
    if (!ir_is_constant(l->p, whole)) REJECT(l, n->at, "a constant is needed here");
    return is_unsigned ? (int64_t)ir_at(l->p, whole)->extra : (int32_t)ir_at(l->p, whole)->extra;
}

/* The right side's effects happen only where it is needed. HLSL's vectors have no such choice. */
static value short_circuit(lowerer *l, const node *n) {
    value left = sdf_evaluate_node(l, n->a);
    if (!is_scalar(left.type))
        return sdf_operate(l, n->at, n->op, left, sdf_evaluate_node(l, n->b));
    ir_value truth = as_truth(l, n->a->at, left);
    fork_state f = sdf_fork(l, n->at, n->op == OP_BOTH ? truth : ir_not(l->p, truth));
    value right = sdf_evaluate_node(l, n->b);
    sdf_switch_arms(l, &f);
    sdf_rejoin(l, &f);
    return sdf_operate(l, n->at, n->op, left, right);
}

static value choice(lowerer *l, const node *n) {
    value test = sdf_evaluate_node(l, n->a), first, second;
    bool by_component = is_lax(n->at) && test.type->kind == NUMERIC && test.type->size > 1;
    fork_state f;
    if (!by_component) f = sdf_fork(l, n->at, as_truth(l, n->a->at, test));
    first = sdf_evaluate_node(l, n->b);
    if (!by_component) sdf_switch_arms(l, &f);
    second = sdf_evaluate_node(l, n->c);
    if (!by_component) sdf_rejoin(l, &f);
    sdf_unify(l, n->at, &first, &second);
    if (by_component) {
        const type *t = with_scalar(test.type, first.type->scalar);
        first = sdf_convert(l, n->b->at, first, t);
        second = sdf_convert(l, n->c->at, second, t);
    }
    test = sdf_reshape(l, test, with_scalar(test.type, BOOL));
    value out = sdf_new_value(l, first.type);
    for (int i = 0; i < out.type->size; i++)
        out.at[i] = ir_select(l->p, test.at[by_component ? i : 0], first.at[i], second.at[i]);
    return out;
}

/* In a += f(), a is read after the call, as drivers do it. */
static value assign(lowerer *l, const node *n) {
    const place *target = sdf_locate(l, n->a);
    value v = n->kind == N_ASSIGN ? sdf_evaluate_node(l, n->b)
                                  : sdf_scalar_value(l, INT, ir_int(l->p, 1)),
          before = v;
    if (n->op) {
        before = sdf_read(l, n->at, target);
        v = sdf_operate(l, n->at, n->op, before, v);
    }
    v = sdf_convert(l, n->at, v, target->type);
    sdf_write_place(l, n->a->at, target, v);
    return n->kind == N_POSTFIX ? before : v;
}

static value evaluate(lowerer *l, const node *n) {
    switch (n->kind) {
    case N_NUMBER: return number(l, (node *)n);
    case N_UNARY: return sdf_operate_unary(l, n->at, sdf_evaluate_node(l, n->a));
    case N_BINARY: {
        if (n->op == OP_BOTH || n->op == OP_EITHER) return short_circuit(l, n);
        value left = sdf_evaluate_node(l, n->a);
        return sdf_operate(l, n->at, n->op, left, sdf_evaluate_node(l, n->b));
    }
    case N_ASSIGN:
    case N_PREFIX:
    case N_POSTFIX: return assign(l, n);
    case N_CHOICE: return choice(l, n);
    case N_SEQUENCE:
        for (n = n->a; n->next; n = n->next) sdf_evaluate_node(l, n);
        return sdf_evaluate_node(l, n);
    case N_CALL:
    case N_METHOD: return sdf_call(l, n);
    case N_CONSTRUCT: return sdf_construct(l, n, sdf_resolve(l, n->spec, NULL));
    case N_CAST:
        return sdf_cast(l, n->at, sdf_evaluate_node(l, n->a), sdf_resolve(l, n->spec, NULL));
    default:
        if (n->kind == N_NAME && (is(n->at, "true") || is(n->at, "false")))
            return sdf_scalar_value(l, BOOL, ir_bool(l->p, is(n->at, "true")));
        return sdf_read(l, n->at, sdf_locate(l, n));
    }
}

value sdf_evaluate_node(lowerer *l, const node *n) {
    sdf_descend(l, n->at);
    value v = evaluate(l, n);
    l->depth--;
    return v;
}
