/* The variables that change, as one stack of scalars, and what each region of code changes.
 *
 * Where paths meet, only the scalars that some path has assigned to need a select. So each open
 * region lists those, and a branch costs as much as its own code however many variables there are.
 *
 * Regions nest, and an assignment is listed in all that are open. So if one region has a scalar,
 * all those around it have it too, and that is so if it was assigned after the region opened. */
#include "lang/lower.h"

#include <stdlib.h>

ir_value *sdf__new_variable(lowerer *l, const token *at, value first) {
    if (first.type->size > MAX_VARIABLE_SIZE - l->variables)
        REJECT(l, at, "the variables that change hold more than the limit of %d numbers",
               MAX_VARIABLE_SIZE);
    ir_value *variable = l->u->variables + l->variables;
    for (int i = 0; i < first.type->size; i++) variable[i] = first.at[i];
    l->variables += first.type->size;
    while (l->assigned_at.count < l->variables) SDF_PUSH(l->s->arena, l->assigned_at, 0);
    return variable;
}

static int number_of(const lowerer *l, const ir_value *scalar_at) {
    SDF_ASSERT(scalar_at >= l->u->variables && scalar_at < l->u->variables + l->variables);
    return (int)(scalar_at - l->u->variables);
}

void sdf__assign(lowerer *l, ir_value *scalar_at, ir_value v) {
    int number = number_of(l, scalar_at), *assigned_at = &l->assigned_at.at[number];
    for (region *r = l->region; r && r->opened_at > *assigned_at && number < r->variables;
         r = r->outer) {
        r->is_unsorted |= r->changes.count && r->changes.at[r->changes.count - 1].at > scalar_at;
        SDF_PUSH(l->s->arena, r->changes, (change){scalar_at, *scalar_at, *scalar_at});
    }
    *assigned_at = l->clock;
    *scalar_at = v;
}

region *sdf__open_region(lowerer *l) {
    region *r = SDF_NEW(l->s->arena, region, 1);
    *r = (region){.outer = l->region, .opened_at = ++l->clock, .variables = l->variables};
    return l->region = r;
}

void sdf__close_region(lowerer *l, const region *r) {
    SDF_ASSERT(l->region == r);
    l->region = r->outer;
}

static int by_address(const void *first, const void *second) {
    const change *a = first, *b = second;
    return (a->at > b->at) - (a->at < b->at);
}

changes sdf__changes_in(lowerer *l, region *r) {
    enum { CHANGES_PER_EXPRESSION = 16 }; /* the most that cost as little as one */
    l->u->work += r->changes.count / CHANGES_PER_EXPRESSION;
    if (r->is_unsorted) qsort(r->changes.at, (size_t)r->changes.count, sizeof(change), by_address);
    r->is_unsorted = false;
    return r->changes;
}
