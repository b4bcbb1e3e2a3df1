/* Uniforms: their words, and the values that a program reads of them. */
#include "lang/lower.h"

#include <stdlib.h>

/* GLSL's layout(binding = 1), or HLSL's register(t1). */
static int binding_of(lowerer *l, const node *variable) {
    const token *r = variable->register_at;
    int64_t binding = NO_BINDING;
    if (variable->spec->binding) binding = sdf__constant_of(l, variable->spec->binding);
    if (r && r->kind == IDENTIFIER && strchr("tTsS", r->name->text[0]))
        binding = strtol(r->name->text + 1, NULL, 10);
    return binding < 0 ? NO_BINDING : binding > INT16_MAX ? INT16_MAX : (int)binding;
}

/* The memo of a uniform's declaration is its record. */
static const lang_uniform *record(lowerer *l, node *variable, value first) {
    unit *u = l->u;
    if (variable->memo) return variable->memo;
    lang_uniform made = {variable->at,   variable->semantic,  first.type,
                         u->words.count, variable->a != NULL, false};
    if (u->words.count + first.type->size > MAX_VARIABLE_SIZE)
        REJECT(l, variable->at, "the uniforms hold more than the limit of %d numbers",
               MAX_VARIABLE_SIZE);
    for (int i = 0; i < first.type->size; i++)
        SDF_PUSH(l->s->arena, u->words, ir_at(l->p, first.at[i])->extra);
    SDF_PUSH(l->s->arena, u->uniforms, made);
    sdf__list_samplers(l, &made, binding_of(l, variable));
    return variable->memo = SDF_COPY(l->s->arena, &made, 1);
}

/* The uniforms are in the order of their words. */
bool sdf__index_uniform(unit *u, int first_word, int count) {
    int low = 0;
    for (int high = u->uniforms.count; high - low > 1;) {
        int middle = (low + high) / 2;
        if (u->uniforms.at[middle].word <= first_word)
            low = middle;
        else
            high = middle;
    }
    lang_uniform *found = &u->uniforms.at[low];
    if (first_word < found->word || first_word + count > found->word + found->type->size)
        return false;
    if (u->options.is_supplied && u->options.is_supplied(found, u->options.supplier)) return false;
    found->is_indexed = true;
    return true;
}

void sdf__declare_uniform(lowerer *l, const node *variable, value first) {
    for (int i = 0; i < first.type->size; i++) {
        if (ir_is_constant(l->p, first.at[i])) continue;
        if (!is_lax(variable->at))
            REJECT(l, variable->a->at, "a uniform's first value must be a constant");
        sdf__bind(l, variable, first); /* HLSL works it out for each draw */
        return;
    }
    const lang_uniform *u = record(l, (node *)variable, first);
    value v = sdf__new_value(l, first.type);
    for (int i = 0; i < v.type->size; i++)
        v.at[i] = ir_leaf(l->p, IR_UNIFORM, scalar_ir_type(sdf__scalar_at(v.type, i)),
                          (uint32_t)(u->word + i));
    sdf__fill_in_sampling(l, v, u->word);
    sdf__bind(l, variable, v);
    sdf__note_first_value(l, variable->at, v);
}
