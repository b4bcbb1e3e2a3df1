#include "lang/lower.h"
#include "lang/preprocess.h"

static value read_number(lowerer *l, const token *t) {
    const char *text = t->name->text;
    bool hexadecimal = text[0] == '0' && (text[1] | 32) == 'x', is_unsigned;
    if (hexadecimal || !strpbrk(text, ".eEfFhH")) {
        uint32_t bits = sdf__integer_of(l->s, t, &is_unsigned);
        is_unsigned |= t->file->dialect == HLSL && bits > INT32_MAX;
        return sdf__scalar_value(l, is_unsigned ? UINT : INT, ir_int(l->p, bits));
    }
    char *end;
    float number = sdf__read_float(text, &end);
    if (end[strspn(end, "fFhHlL")] || strlen(end) > 2) REJECT(l, t, "'%s' is not a number", text);
    return sdf__scalar_value(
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
    return sdf__scalar_value(
        l, known->scalar, ir_leaf(l->p, IR_CONSTANT, scalar_ir_type(known->scalar), known->bits));
}

static ir_value as_truth(lowerer *l, const token *at, value v) {
    return sdf__convert(l, at, v, sdf__scalar_type(BOOL)).at[0];
}

ir_value sdf__truth_of(lowerer *l, const node *n) {
    return as_truth(l, n->at, sdf__evaluate_node(l, n));
}

int64_t sdf__constant_of(lowerer *l, const node *n) {
    ir_value live = l->live, outer = l->outer;
    l->live = l->outer = ir_bool(l->p, true); /* calls are made even in dead code */
    value v = sdf__evaluate_node(l, n);
    l->live = live;
    l->outer = outer;
    bool is_unsigned = v.type == sdf__scalar_type(UINT);
    ir_value whole = (is_unsigned ? v : sdf__convert(l, n->at, v, sdf__scalar_type(INT))).at[0];
    if (!ir_is_constant(l->p, whole)) REJECT(l, n->at, "a constant is needed here");
    return is_unsigned ? (int64_t)ir_at(l->p, whole)->extra : (int32_t)ir_at(l->p, whole)->extra;
}

/* The right side's effects happen only where it is needed. HLSL, as Direct3D's compiler has it,
 * evaluates both sides of these and of a choice. */
static value short_circuit(lowerer *l, const node *n) {
    value left = sdf__evaluate_node(l, n->a);
    if (!is_scalar(left.type) || n->at->file->dialect == HLSL)
        return sdf__operate(l, n->at, n->op, left, sdf__evaluate_node(l, n->b));
    ir_value truth = as_truth(l, n->a->at, left);
    fork_state f = sdf__fork(l, n->op == OP_LOGICAL_AND ? truth : ir_not(l->p, truth));
    value right = sdf__evaluate_node(l, n->b);
    sdf__switch_arms(l, &f);
    sdf__rejoin(l, &f);
    return sdf__operate(l, n->at, n->op, left, right);
}

static value choice(lowerer *l, const node *n) {
    value test = sdf__evaluate_node(l, n->a), first, second;
    bool by_component = is_lax(n->at) && test.type->kind == NUMERIC && test.type->size > 1;
    if (!by_component) test = sdf__convert(l, n->a->at, test, sdf__scalar_type(BOOL));
    bool forks = !by_component && n->at->file->dialect != HLSL;
    fork_state f;
    if (forks) f = sdf__fork(l, test.at[0]);
    first = sdf__evaluate_node(l, n->b);
    if (forks) sdf__switch_arms(l, &f);
    second = sdf__evaluate_node(l, n->c);
    if (forks) sdf__rejoin(l, &f);
    sdf__unify(l, n->at, &first, &second);
    if (by_component) {
        const type *t = with_scalar(test.type, first.type->scalar);
        first = sdf__convert(l, n->b->at, first, t);
        second = sdf__convert(l, n->c->at, second, t);
    }
    test = sdf__reshape(l, test, with_scalar(test.type, BOOL));
    value out = sdf__new_value(l, first.type);
    for (int i = 0; i < out.type->size; i++)
        out.at[i] = ir_select(l->p, test.at[by_component ? i : 0], first.at[i], second.at[i]);
    return out;
}

/* In a += f(), a is read after the call, as drivers do it. */
static value assign(lowerer *l, const node *n) {
    const place *target = sdf__locate(l, n->a);
    value v = n->kind == N_ASSIGN ? sdf__evaluate_node(l, n->b)
                                  : sdf__scalar_value(l, INT, ir_int(l->p, 1)),
          before = v;
    if (n->op) {
        before = sdf__read(l, n->at, target);
        v = sdf__operate(l, n->at, n->op, before, v);
    }
    v = sdf__convert(l, n->at, v, target->type);
    sdf__write_place(l, n->a->at, target, v);
    return n->kind == N_POSTFIX ? before : v;
}

static value evaluate(lowerer *l, const node *n) {
    switch (n->kind) {
    case N_NUMBER: return number(l, (node *)n);
    case N_UNARY:
        if (is(n->at, "-") && is(n->a->at, "2147483648")) /* which alone is HLSL's uint */
            return sdf__scalar_value(l, INT, ir_int(l->p, 0x80000000u));
        return sdf__operate_unary(l, n->at, sdf__evaluate_node(l, n->a));
    case N_BINARY: {
        if (n->op == OP_LOGICAL_AND || n->op == OP_LOGICAL_OR) return short_circuit(l, n);
        value left = sdf__evaluate_node(l, n->a);
        return sdf__operate(l, n->at, n->op, left, sdf__evaluate_node(l, n->b));
    }
    case N_ASSIGN:
    case N_PREFIX:
    case N_POSTFIX: return assign(l, n);
    case N_CHOICE: return choice(l, n);
    case N_SEQUENCE:
        for (n = n->a; n->next; n = n->next) sdf__evaluate_node(l, n);
        return sdf__evaluate_node(l, n);
    case N_CALL:
    case N_METHOD: return sdf__call(l, n);
    case N_CONSTRUCT: return sdf__construct(l, n, sdf__resolve(l, n->spec, NULL));
    case N_CAST:
        return sdf__cast(l, n->at, sdf__evaluate_node(l, n->a), sdf__resolve(l, n->spec, NULL));
    default:
        if (n->kind == N_NAME && (is(n->at, "true") || is(n->at, "false")))
            return sdf__scalar_value(l, BOOL, ir_bool(l->p, is(n->at, "true")));
        return sdf__read(l, n->at, sdf__locate(l, n));
    }
}

value sdf__evaluate_node(lowerer *l, const node *n) {
    sdf__descend(l, n->at);
    value v = evaluate(l, n);
    sdf__note_work(l, n->at);
    l->depth--;
    return v;
}
