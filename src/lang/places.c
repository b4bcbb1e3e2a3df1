/* Members, swizzles and indices, for reading and for writing.
 *
 * An index that is not constant is clamped. It then selects among the elements, unless they are in
 * memory (storage.c) or can be looked up (lookups.c). */
#include "lang/storage.h"

static place *place_of(lowerer *l, const type *t, ir_value *at) {
    place *p = SDF_NEW(l->s->arena, place, 1);
    *p = (place){.type = t, .whole = at};
    return p;
}

place *sdf__place_of_symbol(lowerer *l, const symbol *s) {
    place *p = s->large ? SDF_COPY(l->s->arena, s->large, 1) : place_of(l, s->type, s->at);
    p->writable = s->writable;
    p->variable = s->declared->name;
    p->variable_type = s->type;
    return p;
}

static place *locate_name(lowerer *l, const token *t) {
    const symbol *found = sdf__look_up(l, t);
    if (!found && t->name->functions[USERS])
        REJECT(l, t, "'%s' is a function; call it with (...)", t->name->text);
    if (!found)
        REJECT(l, t, "'%s' is not declared%s", t->name->text,
               sdf__suggest_name(l->s, t, A_VARIABLE));
    if (!found->at) REJECT(l, t, "'%s' is a type, not a value", t->name->text);
    return sdf__place_of_symbol(l, found);
}

static void narrow(place *p, const type *t, int offset) {
    p->offset += p->swizzled ? p->swizzle[offset] : offset;
    p->swizzled = 0;
    p->type = t;
}

/* "xzy", or in HLSL a matrix's "_12_21" and "_m01_m10". Returns how many there are, or 0. */
static int read_swizzle(const char *text, const type *t, int *offsets) {
    static const char *const SETS[] = {"xyzw", "rgba", "stpq"};
    const char *set = SETS[strchr(SETS[0], *text) ? 0 : strchr(SETS[1], *text) ? 1 : 2];
    int count = 0;
    for (; *text && count < 4; count++) {
        int outer = 0, inner = strchr(set, *text) ? (int)(strchr(set, *text) - set) : -1;
        if (is_matrix(t)) {
            int first = *text == '_' && text[1] == 'm' ? '0' : '1';
            if (*text != '_' || strlen(text += first == '0') < 3) return 0;
            outer = *++text - first;
            inner = *++text - first;
        }
        if (outer < 0 || outer >= t->count || inner < 0 || inner >= t->width) return 0;
        offsets[count] = outer * t->width + inner;
        text++;
    }
    return *text ? 0 : count;
}

static void select_member(lowerer *l, place *p, const token *at) {
    const type *t = p->type;
    const member *found = t->kind == STRUCT ? sdf__find_member(t, at->name) : NULL;
    if (found) {
        narrow(p, found->type, found->offset);
        return;
    }
    int offsets[4];
    if (is_matrix(t) && realm_of(at) == OURS &&
        read_swizzle(at->name->text, sdf__vector_type(FLOAT, t->count),
                     offsets)) { /* sdf_mat3's columns */
        narrow(p, sdf__vector_type(FLOAT, t->width), offsets[0] * t->width);
        return;
    }
    int count = t->kind == NUMERIC && (is_lax(at) || !is_matrix(t))
                    ? read_swizzle(at->name->text, t, offsets)
                    : 0;
    if (!count)
        REJECT(l, at, "%s has no '%s'%s", NAME_OF(l, t), at->name->text,
               sdf__suggest_member(l->s, at, t));
    for (int i = 0; i < count; i++) {
        if (p->swizzled) offsets[i] = p->swizzle[offsets[i]];
        for (int k = 0; k < i; k++) p->writable &= offsets[k] != offsets[i];
    }
    memcpy(p->swizzle, offsets, (size_t)count * sizeof *offsets);
    p->swizzled = count;
    p->type = sdf__vector_type(t->scalar, count);
}

/* An index into a swizzle becomes one into the vector beneath it. Returns how many scalars of that
 * it may choose among. */
static int undo_swizzle(lowerer *l, place *p, ir_value *index) {
    ir_value chosen = ir_int(l->p, (uint32_t)p->swizzle[0]);
    int last = p->swizzle[0];
    for (int i = 1; i < p->swizzled; i++) {
        ir_value is_it = ir_binary(l->p, IR_IEQ, *index, ir_int(l->p, (uint32_t)i));
        chosen = ir_select(l->p, is_it, ir_int(l->p, (uint32_t)p->swizzle[i]), chosen);
        if (p->swizzle[i] > last) last = p->swizzle[i];
    }
    *index = chosen;
    p->swizzled = 0;
    return last + 1;
}

/* HLSL's texture[texel]. */
static place *select_texel(lowerer *l, const place *p, const node *n) {
    value arguments[] = {sdf__read(l, n->at, p), sdf__evaluate_node(l, n->b)};
    value texel = sdf__call_method(l, n->at, "At", arguments, 2);
    return place_of(l, texel.type, texel.at);
}

static place *select_element(lowerer *l, place *p, const node *n) {
    const type *t = p->type;
    if (is_sampler(t) && n->at->file->dialect == HLSL) return select_texel(l, p, n);
    if (t->kind != ARRAY && (t->kind != NUMERIC || (is_scalar(t) && !is_lax(n->at))))
        REJECT(l, n->at, "%s has no elements", NAME_OF(l, t));
    const type *element =
        t->kind == ARRAY ? t->element : sdf__vector_type(t->scalar, is_matrix(t) ? t->width : 1);
    int count = t->size / element->size;
    value given = sdf__evaluate_node(l, n->b);
    bool is_unsigned = given.type == sdf__scalar_type(UINT);
    ir_value index =
        (is_unsigned ? given : sdf__convert(l, n->b->at, given, sdf__scalar_type(INT))).at[0];
    if (n->b->kind == N_NUMBER && ir_at(l->p, index)->extra >= (uint32_t)count)
        REJECT(l, n->b->at, "%s has only %d elements", NAME_OF(l, t), count);
    if (!is_unsigned) index = ir_binary(l->p, IR_IMAX, index, ir_int(l->p, 0));
    index = ir_binary(l->p, IR_UMIN, index, ir_int(l->p, (uint32_t)count - 1));
    if (ir_is_constant(l->p, index)) {
        narrow(p, element, (int)ir_at(l->p, index)->extra * element->size);
        return p;
    }
    if (p->index_count == MAX_INDICES) p = place_of(l, t, sdf__read(l, n->at, p).at);
    if (p->swizzled) count = undo_swizzle(l, p, &index);
    p->indices[p->index_count].index = index;
    p->indices[p->index_count].start = p->offset;
    p->indices[p->index_count].count = count;
    p->indices[p->index_count++].stride = element->size;
    narrow(p, element, 0);
    return p;
}

place *sdf__locate(lowerer *l, const node *n) {
    if (n->kind == N_NAME && !is(n->at, "true") && !is(n->at, "false"))
        return locate_name(l, n->at);
    if (n->kind != N_MEMBER && n->kind != N_INDEX) {
        value v = sdf__evaluate_node(l, n);
        return place_of(l, v.type, v.at);
    }
    sdf__descend(l, n->at);
    place *p = sdf__locate(l, n->a);
    if (n->kind == N_MEMBER)
        select_member(l, p, n->at);
    else
        p = select_element(l, p, n);
    l->depth--;
    return p;
}

static int offset_of(const place *p, int i) {
    return p->offset + (p->swizzled ? p->swizzle[i] : i);
}

static ir_value index_is(lowerer *l, const place *p, int level, int i) {
    return ir_binary(l->p, IR_IEQ, p->indices[level].index, ir_int(l->p, (uint32_t)i));
}

static ir_value select_among(lowerer *l, const place *p, int level, int offset) {
    if (level == p->index_count) return scalars_of(p)[offset];
    ir_value chosen = select_among(l, p, level + 1, offset);
    for (int i = 1; i < p->indices[level].count; i++) {
        ir_value test = index_is(l, p, level, i);
        chosen =
            ir_select(l->p, test,
                      select_among(l, p, level + 1, offset + i * p->indices[level].stride), chosen);
    }
    return chosen;
}

int sdf__count_choices(const place *p) {
    int choices = 1;
    for (int level = 0; level < p->index_count; level++) choices *= p->indices[level].count;
    return choices;
}

ir_value sdf__word_of(lowerer *l, const place *p, int i, uint32_t base) {
    ir_value word = 0;
    for (int level = 0; level < p->index_count; level++) {
        ir_value stride = ir_int(l->p, (uint32_t)p->indices[level].stride);
        ir_value step = ir_binary(l->p, IR_IMUL, p->indices[level].index, stride);
        word = word ? ir_binary(l->p, IR_IADD, word, step) : step;
    }
    ir_value offset = ir_int(l->p, base + (uint32_t)offset_of(p, i));
    return word ? ir_binary(l->p, IR_IADD, word, offset) : offset;
}

value sdf__read(lowerer *l, const token *at, const place *from) {
    if (!scalars_of(from)) return sdf__load_place(l, from);
    value out = sdf__new_value(l, from->type);
    if (from->index_count && sdf__look_up_place(l, at, from, out)) return out;
    if (from->index_count && is_in_memory(from)) return sdf__load_place(l, from);
    sdf__spend(l, at, (sdf__count_choices(from) - 1) * out.type->size);
    for (int i = 0; i < out.type->size; i++)
        out.at[i] = select_among(l, from, 0, offset_of(from, i));
    return out;
}

static void write_among(lowerer *l, const place *to, int level, int offset, ir_value chosen,
                        value v) {
    if (level < to->index_count) {
        for (int i = 0; i < to->indices[level].count; i++)
            write_among(l, to, level + 1, offset + i * to->indices[level].stride,
                        ir_and(l->p, chosen, index_is(l, to, level, i)), v);
        return;
    }
    for (int i = 0; i < v.type->size; i++) {
        ir_value *scalar_place = &to->whole[offset + offset_of(to, i)];
        sdf__assign(l, scalar_place, ir_select(l->p, chosen, v.at[i], *scalar_place));
    }
}

void sdf__write_place(lowerer *l, const token *at, const place *to, value v) {
    if (!to->writable)
        REJECT(
            l, at,
            "this cannot be assigned to: it is a constant, a uniform, a result, or a swizzle with repeats");
    v = sdf__convert(l, at, v, to->type);
    sdf__spend(l, at, (is_in_memory(to) ? 1 : sdf__count_choices(to)) * v.type->size / 4);
    if (is_in_memory(to))
        sdf__store_place(l, to, v);
    else
        write_among(l, to, 0, 0, ir_bool(l->p, true), v);
    sdf__note_write(l, at, to, v);
}
