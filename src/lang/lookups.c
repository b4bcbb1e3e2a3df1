/* Reading an array of values at an index that varies, in constant time.
 *
 * Constants are loaded from a table, and a uniform's words from where they lie. That goes by the
 * values, so it holds for any copy of them too. Other values may be stored into an array of the
 * IR's, once, to be loaded many times. */
#include "base/cpu.h"
#include "ir/arrays.h"
#include "lang/storage.h"

/* Among fewer elements, selecting is faster than a load for each lane. */
enum { MIN_CHOICES = 9 };

/* Storing the elements costs about as much as selecting among them this many times. */
enum { MAX_SELECTIONS = 3 };

/* Looking at this many scalars costs about as much as lowering an expression. */
enum { SCALARS_SEARCHED = 16, SCALARS_COMPARED = 256 };

static bool find_table(lowerer *l, lookup *k) {
    for (int i = 0; i < k->size; i++)
        if (!ir_is_constant(l->p, k->elements[i])) return false;
    uint32_t *words = SDF_NEW(l->s->arena, uint32_t, k->size);
    for (int i = 0; i < k->size; i++) words[i] = ir_constant_bits(l->p, k->elements[i]);
    k->memory = IR_TABLES;
    k->first_word = sdf__ir_table(l->p, words, k->size);
    return true;
}

static bool find_uniform(lowerer *l, lookup *k) {
    uint32_t first = ir_at(l->p, k->elements[0])->extra;
    for (int i = 0; i < k->size; i++) {
        const ir_node *n = ir_at(l->p, k->elements[i]);
        if (n->op != IR_UNIFORM || n->extra != first + (uint32_t)i) return false;
    }
    k->memory = IR_UNIFORMS;
    k->first_word = first;
    return sdf__index_uniform(l->u, (int)first, k->size);
}

/* What is kept for a large variable, or else a blank. */
static lookup *lookup_for(lowerer *l, const place *from) {
    lookup wanted = {.start = from->indices[0].start,
                     .size = from->indices[0].count * from->indices[0].stride};
    storage *s = from->storage;
    if (!s || wanted.size <= MAX_SMALL) return SDF_COPY(l->s->arena, &wanted, 1);
    for (int i = 0; i < s->lookups.count; i++)
        if (s->lookups.at[i].start == wanted.start && s->lookups.at[i].size == wanted.size)
            return &s->lookups.at[i];
    SDF_PUSH(l->s->arena, s->lookups, wanted);
    return &s->lookups.at[s->lookups.count - 1];
}

static void bring_up_to_date(lowerer *l, const token *at, lookup *k, const place *from) {
    const ir_value *elements = scalars_of(from) + k->start;
    if (k->elements) {
        if (!from->storage->changes) return;
        sdf__spend(l, at, k->size / SCALARS_COMPARED);
        if (memcmp(k->elements, elements, (size_t)k->size * sizeof *elements) == 0) return;
    }
    sdf__spend(l, at, k->size / SCALARS_SEARCHED);
    *k = (lookup){.start = k->start, .size = k->size};
    k->elements = SDF_COPY(l->s->arena, elements, k->size);
    k->kind = find_table(l, k) || find_uniform(l, k) ? IN_WORDS : AMONG_VALUES;
}

/* The array is filled in the outermost loop in which the elements do not change. That pays if it
 * is not the loop that reads them, or if they are read often. */
static void consider_array(lowerer *l, const token *at, lookup *k) {
    sdf__spend(l, at, k->size / SCALARS_SEARCHED);
    ir_value scope = 0;
    for (int i = 0; i < k->size; i++) scope = max_int(scope, ir_scope_of(l->p, k->elements[i]));
    if (scope == l->p->open && k->selections++ < MAX_SELECTIONS) return;
    k->kind = IN_ARRAY;
    k->version = sdf__fill_array(l, k->elements, k->size, scope);
}

static ir_value load_word(lowerer *l, const lookup *k, ir_type t, ir_value index) {
    if (k->kind == IN_ARRAY) return sdf__ir_array_load(l->p, t, k->version, index);
    ir_value last = ir_int(l->p, k->first_word + (uint32_t)k->size - 1);
    return sdf__ir_load(l->p, k->memory, t, index, last);
}

bool sdf__look_up_place(lowerer *l, const token *at, const place *from, value out) {
    int choices = sdf__count_choices(from);
    if (choices < MIN_CHOICES) return false;
    lookup *k = lookup_for(l, from);
    bring_up_to_date(l, at, k, from);
    if (k->kind == AMONG_VALUES && choices > MAX_SMALL && !is_in_memory(from))
        consider_array(l, at, k);
    if (k->kind == AMONG_VALUES) return false;
    uint32_t base = (k->kind == IN_WORDS ? k->first_word : 0) - (uint32_t)k->start;
    for (int i = 0; i < out.type->size; i++) {
        scalar s = sdf__scalar_at(out.type, i);
        ir_value index = sdf__word_of(l, from, i, base);
        ir_value word = load_word(l, k, scalar_ir_type(stored_as(s)), index);
        out.at[i] = sdf__convert_scalar(l, word, stored_as(s), s);
    }
    return true;
}
