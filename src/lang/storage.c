/* Which large variables live in memory, and their loads and stores.
 *
 * Such a variable's first scalar holds its array's latest version. No join touches that: both arms
 * of an `if` store, one after the other, each for its own lanes. */
#include "lang/storage.h"

#include "base/cpu.h"
#include "ir/arrays.h"

/* The most elements that indices can choose among. */
static int most_choices(const type *t) {
    if (t->kind == ARRAY) return t->count * most_choices(t->element);
    int most = 1;
    for (int i = 0; t->kind == STRUCT && i < t->count; i++)
        most = max_int(most, most_choices(t->members[i].type));
    return most;
}

ir_value sdf__fill_array(lowerer *l, const ir_value *scalars, int count, ir_value scope) {
    ir *p = l->p;
    ir_value version = sdf__ir_array(p, (uint32_t)count, scope);
    for (int i = 0; i < count; i++) {
        ir_value word = scalars[i];
        if (ir_is(p, word, 0)) continue;
        if (ir_type_of(p, word) == IR_BOOL) word = sdf__convert_scalar(l, word, BOOL, INT);
        version = sdf__ir_store_if(p, ir_bool(p, true), version, ir_int(p, (uint32_t)i), word);
    }
    return version;
}

static ir_value running_lanes(lowerer *l) { return ir_and(l->p, l->outer, l->live); }

static void start_array(lowerer *l, storage *s) {
    s->first_version = sdf__fill_array(l, s->first, s->type->size, l->p->open);
    s->first_lanes = running_lanes(l);
    s->first_loop = l->p->open;
    sdf__assign(l, s->version, s->first_version);
}

static place *whole_of(lowerer *l, storage *s, ir_value *scalars) {
    place *whole = SDF_NEW(l->s->arena, place, 1);
    *whole = (place){.type = s->type, .whole = scalars, .storage = s, .writable = s->changes};
    return whole;
}

place *sdf__new_storage(lowerer *l, const token *at, value v, bool writable,
                        bool may_be_in_memory) {
    storage *s = SDF_NEW(l->s->arena, storage, 1);
    *s = (storage){.type = v.type, .changes = writable, .is_global = !l->frame->function};
    if (!writable) return whole_of(l, s, v.at);
    ir_value *variable = sdf__new_variable(l, at, v);
    if (!may_be_in_memory || most_choices(v.type) <= MAX_SMALL || !sdf__is_written_by_index(l, at))
        return whole_of(l, s, variable);
    s->version = variable;
    s->first = v.at;
    start_array(l, s);
    if (s->is_global) SDF_PUSH(l->s->arena, l->global_arrays, s);
    return whole_of(l, s, variable);
}

/* One global's initialiser may have stored to another. */
void sdf__keep_global_arrays(lowerer *l) {
    for (int i = 0; i < l->global_arrays.count; i++) {
        storage *s = l->global_arrays.at[i];
        if (*s->version == s->first_version) continue;
        s->first = sdf__load_place(l, whole_of(l, s, s->version)).at;
        s->first_version = *s->version;
    }
}

void sdf__restart_global_arrays(lowerer *l) {
    for (int i = 0; i < l->global_arrays.count; i++) start_array(l, l->global_arrays.at[i]);
}

value sdf__load_place(lowerer *l, const place *from) {
    value out = sdf__new_value(l, from->type);
    for (int i = 0; i < out.type->size; i++) {
        scalar s = sdf__scalar_at(out.type, i);
        ir_value word = sdf__ir_array_load(l->p, scalar_ir_type(stored_as(s)),
                                           *from->storage->version, sdf__word_of(l, from, i, 0));
        out.at[i] = sdf__convert_scalar(l, word, stored_as(s), s);
    }
    return out;
}

/* Lanes that never came to the declaration cannot read the variable, so they may store too. */
void sdf__store_place(lowerer *l, const place *to, value v) {
    if (!is_reachable(l)) return;
    const storage *s = to->storage;
    ir_value lanes = running_lanes(l), version = *s->version;
    if (lanes == s->first_lanes && l->p->open == s->first_loop) lanes = ir_bool(l->p, true);
    for (int i = 0; i < v.type->size; i++) {
        scalar given = sdf__scalar_at(v.type, i);
        ir_value word = sdf__convert_scalar(l, v.at[i], given, stored_as(given));
        version = sdf__ir_store_if(l->p, lanes, version, sdf__word_of(l, to, i, 0), word);
    }
    sdf__assign(l, s->version, version);
}
