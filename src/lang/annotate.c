/* Notes, for debugging, where each node is made and each variable written; see debug/annotated.h.
 */
#include "lang/storage.h"

static void add_event(lowerer *l, const token *at, const debug_write *write) {
    sdf_arena *arena = l->s->arena;
    lang_annotated *a = l->annotated;
    ir *p = l->p;
    ir_value first =
        a->program.events.count ? a->program.events.at[a->program.events.count - 1].before : 1;
    if (realm_of(at) == OURS) at = l->s->site;
    if (!at || (!write && first == p->nodes.count)) return;

    /* What is the same throughout a frame or a loop is computed outside it, and costs little. */
    int work = 0;
    for (ir_value v = first; v < p->nodes.count; v++)
        if (!ir_is_uniform(p, v) && ir_scope_of(p, v) == p->open) work += ir_cost_of(p, v);
    ir_value lanes = ir_and(p, ir_and(p, l->outer, l->live), ir_not(p, *l->discarded));
    if (!a->places.count || a->places.at[a->places.count - 1] != at) SDF_PUSH(arena, a->places, at);
    SDF_PUSH(arena, a->program.events,
             (debug_event){p->nodes.count, lanes, a->places.count - 1, work, write});
}

void sdf__note_work(lowerer *l, const token *at) {
    if (l->annotated) add_event(l, at, NULL);
}

static void add_write(lowerer *l, const token *at, const name *called, ir_value element, value v) {
    sdf_arena *arena = l->s->arena;
    bool *is_unsigned = SDF_NEW(arena, bool, v.type->size);
    for (int i = 0; i < v.type->size; i++) is_unsigned[i] = sdf__scalar_at(v.type, i) == UINT;
    debug_write write = {sdf__format(arena, "%.*s", (int)strcspn(called->text, " "), called->text),
                         element, v.type->size, SDF_COPY(arena, v.at, v.type->size), is_unsigned};
    add_event(l, at, SDF_COPY(arena, &write, 1));
}

static bool is_shown(const lowerer *l, const token *at, const type *t) {
    return l->annotated && realm_of(at) == USERS && is_reachable(l) && !is_sampler(t);
}

void sdf__note_first_value(lowerer *l, const token *at, value v) {
    if (is_shown(l, at, v.type) && v.at) add_write(l, at, at->name, 0, v);
}

/* A small variable is shown whole, and of a large one only what is written. */
void sdf__note_write(lowerer *l, const token *at, const place *to, value v) {
    if (!to->variable || !is_shown(l, at, v.type)) return;
    const type *whole = to->storage ? to->storage->type : to->variable_type;
    ir_value element = 0;
    if (!to->storage) v = (value){whole, to->whole};
    if (to->storage && whole->kind == ARRAY && v.type->size < whole->size)
        element = ir_binary(l->p, IR_UDIV, sdf__word_of(l, to, 0, 0),
                            ir_int(l->p, (uint32_t)whole->element->size));
    add_write(l, at, to->variable, element, v);
}
