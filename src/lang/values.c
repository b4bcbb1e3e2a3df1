/* Making and converting values. */
#include "lang/lower.h"

void sdf__spend(lowerer *l, const token *at, int work) {
    l->u->work += work;
    bool has_too_many_nodes = l->p->nodes.count > IR_MAX_NODES / 2;
    if (has_too_many_nodes || l->u->work > MAX_WORK)
        REJECT(
            l, at,
            "with every call inlined, the shader passes the limit of %d %s here; put repeated calls in a loop, or use smaller arrays",
            has_too_many_nodes ? IR_MAX_NODES / 2 : MAX_WORK,
            has_too_many_nodes ? "operations" : "expressions");
}

void sdf__descend(lowerer *l, const token *at) {
    sdf__check_stack(l->s->arena);
    sdf__spend(l, at, 1);
    if (++l->depth > 2 * MAX_NESTING)
        REJECT(l, at, "with every call inlined, this nests deeper than the limit of %d",
               2 * MAX_NESTING);
}

value sdf__new_value(lowerer *l, const type *t) {
    l->u->work += t->size / 4;
    return (value){t, SDF_NEW(l->s->arena, ir_value, t->size)};
}

value sdf__scalar_value(lowerer *l, scalar s, ir_value v) {
    return (value){sdf__scalar_type(s), SDF_COPY(l->s->arena, &v, 1)};
}

value sdf__zero(lowerer *l, const type *t) {
    value v = sdf__new_value(l, t);
    for (int i = 0; i < t->size; i++)
        v.at[i] = ir_leaf(l->p, IR_CONSTANT, scalar_ir_type(sdf__scalar_at(t, i)), 0);
    return v;
}

ir_value sdf__convert_scalar(lowerer *l, ir_value v, scalar from, scalar to) {
    ir *p = l->p;
    if (scalar_ir_type(from) == scalar_ir_type(to)) return v;
    if (from == BOOL)
        return to == FLOAT ? ir_select(p, v, ir_float(p, 1), ir_float(p, 0))
                           : ir_select(p, v, ir_int(p, 1), ir_int(p, 0));
    if (to == BOOL)
        return ir_not(p, from == FLOAT ? ir_binary(p, IR_EQ, v, ir_float(p, 0))
                                       : ir_binary(p, IR_IEQ, v, ir_int(p, 0)));
    if (to == FLOAT) return ir_unary(p, from == INT ? IR_FROM_INT : IR_FROM_UINT, v);
    return ir_unary(p, to == INT ? IR_TO_INT : IR_TO_UINT, v);
}

/* What conversions cost an overload. Each kind outweighs several of the one before. */
enum { WIDENING = 16, NARROWING = 128, SPREADING = 1024, CUTTING = 8192 };

/* Of two conversions of one kind, that to float wins; but by less than needing none does. */
static int scalar_cost(scalar from, scalar to) {
    if (from == to) return 0;
    bool widens = from != BOOL && from < to;
    return (widens ? WIDENING : NARROWING) + (to == FLOAT ? 0 : 1);
}

/* Whether an array fits a type in which some sizes may be left out. */
static bool fits_sizes(const type *from, const type *to) {
    if (from->kind != ARRAY || to->kind != ARRAY) return sdf__same_type(from, to);
    return (!to->count || to->count == from->count) && fits_sizes(from->element, to->element);
}

/* GLSL widens int to uint to float. HLSL converts any scalar, spreads one over a vector, and cuts
 * a vector short. A sampler of no kind passes for any, and any for a sampler's state. */
int sdf__conversion_cost(const type *from, const type *to, bool lax) {
    if (sdf__same_type(from, to)) return 0;
    if (to->kind == ARRAY) return fits_sizes(from, to) ? 0 : -1;
    if (is_sampler(from) && is_sampler(to))
        return is(from->at, "sampler") || is(to->at, "samplerState") || from->at == to->at
                   ? WIDENING
                   : -1;
    if (from->kind != NUMERIC || to->kind != NUMERIC) return -1;
    int cost = scalar_cost(from->scalar, to->scalar);
    if (from->width == to->width && from->count == to->count)
        return lax || cost < NARROWING ? cost : -1;
    if (!lax) return -1;
    if (from->size == 1 || (from->size == to->size && is_matrix(from) != is_matrix(to)))
        return cost + SPREADING;
    return to->width <= from->width && to->count <= from->count &&
                   (to->size == 1 || is_matrix(from) == is_matrix(to))
               ? cost + CUTTING + from->size - to->size
               : -1;
}

value sdf__reshape(lowerer *l, value v, const type *to) {
    if (v.type == to) return v;
    value out = sdf__new_value(l, to);
    for (int i = 0; i < to->size; i++) {
        int from = v.type->size == 1 ? 0
                   : is_matrix(v.type) && is_matrix(to)
                       ? i / to->width * v.type->width + i % to->width
                       : i;
        out.at[i] = sdf__convert_scalar(l, v.at[from], v.type->scalar, to->scalar);
    }
    return out;
}

value sdf__convert(lowerer *l, const token *at, value v, const type *to) {
    if (sdf__conversion_cost(v.type, to, is_lax(at)) < 0) {
        bool near = to->kind == NUMERIC && v.type->kind == NUMERIC &&
                    (v.type->size == 1 || v.type->size >= to->size);
        const char *remedy =
            near ? sdf__format(l->s->arena, "; convert it with %s(...)", NAME_OF(l, to)) : "";
        REJECT(l, at, "%s is needed here, not %s%s", NAME_OF(l, to), NAME_OF(l, v.type), remedy);
    }
    if (to->kind == NUMERIC) return sdf__reshape(l, v, to);
    return to->kind == ARRAY ? v : (value){to, v.at};
}

/* HLSL can also fill a struct or an array with one scalar. */
value sdf__cast(lowerer *l, const token *at, value v, const type *to) {
    if (to->kind == VOID) return (value){to, NULL};
    if (!to->size) REJECT(l, at, "a cast needs a type with a size");
    if (to->kind == NUMERIC || (!is_scalar(v.type) && v.type->size != to->size))
        return sdf__convert(l, at, v, to);
    value out = sdf__new_value(l, to);
    for (int i = 0; i < to->size; i++)
        out.at[i] =
            sdf__convert_scalar(l, v.at[i % v.type->size], sdf__scalar_at(v.type, i % v.type->size),
                                sdf__scalar_at(to, i));
    return out;
}

static int count_nodes(const node *n) {
    int count = 0;
    for (; n; n = n->next) count++;
    return count;
}

/* GLSL's matrix from one argument: the identity times a scalar, or another matrix in its corner. */
static value diagonal(lowerer *l, value v, const type *t) {
    value out = sdf__new_value(l, t);
    for (int i = 0; i < t->size; i++) {
        int column = i / t->width, row = i % t->width;
        if (is_matrix(v.type) && column < v.type->count && row < v.type->width)
            out.at[i] = v.at[column * v.type->width + row];
        else if (column == row && !is_matrix(v.type))
            out.at[i] = sdf__convert_scalar(l, v.at[0], v.type->scalar, FLOAT);
        else
            out.at[i] = ir_float(l->p, column == row);
    }
    return out;
}

static value construct_numeric(lowerer *l, const node *n, const type *t) {
    value out = sdf__new_value(l, t);
    int filled = 0;
    for (const node *argument = n->a; argument; argument = argument->next) {
        value v = sdf__evaluate_node(l, argument);
        bool alone = !filled && !argument->next;
        if (v.type->kind != NUMERIC)
            REJECT(l, argument->at, "%s cannot be made from %s", NAME_OF(l, t), NAME_OF(l, v.type));
        if (filled == t->size)
            REJECT(l, argument->at, "%s is full before this argument", NAME_OF(l, t));
        if (alone && is_matrix(t) && n->at->file->dialect != HLSL &&
            (is_scalar(v.type) || is_matrix(v.type)))
            return diagonal(l, v, t);
        if (alone && is_scalar(v.type)) return sdf__reshape(l, v, t);
        for (int i = 0; i < v.type->size && filled < t->size; i++)
            out.at[filled++] = sdf__convert_scalar(l, v.at[i], v.type->scalar, t->scalar);
    }
    if (filled < t->size)
        REJECT(l, n->at, "%s takes %d numbers, not %d", NAME_OF(l, t), t->size, filled);
    return out;
}

/* A later release may add members to the library's structs. So that no shader breaks then, their
 * constructors and initialisers may stop short, as C's do. The rest is zero. */
static bool may_grow(const type *t) { return t->kind == STRUCT && realm_of(t->at) == OURS; }

value sdf__construct(lowerer *l, const node *n, const type *t) {
    if (t->kind == NUMERIC) return construct_numeric(l, n, t);
    int count = count_nodes(n->a), filled = 0;
    if (t->kind == VOID || is_sampler(t) || !count)
        REJECT(l, n->at, "%s cannot be made this way", NAME_OF(l, t));
    value first = {0}; /* it gives the sizes that an array's elements leave out */
    if (t->kind == ARRAY && !t->size) {
        first = sdf__convert(l, n->a->at, sdf__evaluate_node(l, n->a), t->element);
        t = sdf__array_type(l->s, n->at, first.type, t->count ? t->count : count);
    }
    if (count > t->count || (count < t->count && !may_grow(t)))
        REJECT(l, n->at, "%s takes %d arguments, not %d", NAME_OF(l, t), t->count, count);
    value out = count < t->count ? sdf__zero(l, t) : sdf__new_value(l, t);
    const node *argument = n->a;
    for (int i = 0; i < count; i++, argument = argument->next) {
        value given = !i && first.type ? first : sdf__evaluate_node(l, argument);
        value part = sdf__convert(l, argument->at, given,
                                  t->kind == ARRAY ? t->element : t->members[i].type);
        memcpy(out.at + filled, part.at, (size_t)part.type->size * sizeof *part.at);
        filled += part.type->size;
    }
    return out;
}

/* Braces only group: their scalars fill the variable in order. */
static void flatten(lowerer *l, const node *n, const type *t, ir_values *out) {
    if (n->kind == N_BRACES) {
        sdf__check_stack(l->s->arena);
        for (const node *item = n->a; item; item = item->next) flatten(l, item, t, out);
        return;
    }
    value v = sdf__evaluate_node(l, n);
    if (out->count + v.type->size > (t->size ? t->size : MAX_VARIABLE_SIZE))
        REJECT(l, n->at, "%s is full before this", NAME_OF(l, t));
    for (int i = 0; i < v.type->size; i++)
        SDF_PUSH(l->s->arena, *out,
                 sdf__convert_scalar(l, v.at[i], sdf__scalar_at(v.type, i),
                                     sdf__scalar_at(t, out->count)));
}

/* In an array of arrays, the first item of each list of braces gives the next size. */
static const type *with_inner_sizes(lowerer *l, const node *n, const type *t) {
    if (t->kind != ARRAY || t->element->size) return t;
    if (!n->a || n->a->kind != N_BRACES)
        REJECT(l, n->at, "the sizes that are left out need braces within these");
    const type *element = with_inner_sizes(l, n->a, t->element);
    if (!element->count)
        element = sdf__array_type(l->s, n->at, element->element, count_nodes(n->a->a));
    if (!element->size) REJECT(l, n->a->at, "an array needs at least one element");
    return sdf__array_type(l->s, n->at, element, t->count);
}

value sdf__initial_value(lowerer *l, const node *n, const type *t) {
    if (n->kind != N_BRACES) return sdf__convert(l, n->at, sdf__evaluate_node(l, n), t);
    t = with_inner_sizes(l, n, t);
    ir_values all = {0};
    flatten(l, n, t, &all);
    if (t->kind == ARRAY && !t->count)
        t = sdf__array_type(l->s, n->at, t->element,
                            (all.count + t->element->size - 1) / t->element->size);
    for (int i = all.count; all.count && i < t->size && may_grow(t); i++)
        SDF_PUSH(l->s->arena, all,
                 ir_leaf(l->p, IR_CONSTANT, scalar_ir_type(sdf__scalar_at(t, i)), 0));
    if (all.count != t->size || !all.count)
        REJECT(l, n->at, "%s takes %d numbers, not %d", NAME_OF(l, t), t->size, all.count);
    return (value){t, all.at};
}
