/* When a large argument can be passed by reference.
 *
 * The languages copy an argument in, and back out. A parameter can be the argument's own place
 * instead if nothing could tell: if nothing else writes to the variable during the call, and
 * nothing else reads it while the parameter is written. */
#include "lang/storage.h"

static const storage *storage_of(const symbol *s) {
    return s && s->large ? s->large->storage : NULL;
}

typedef struct question {
    const storage *variable;
    const function *callee;
    const node *parameter;
    bool has_conflict;
} question;

static void check_argument(lowerer *l, mention m, void *data) {
    question *q = data;
    q->has_conflict |= m.access != READ && storage_of(sdf__mentioned_symbol(l, m)) == q->variable;
}

bool sdf__can_read_later(lowerer *l, const place *argument, const node *following) {
    if (!argument->storage || !is_large(argument->type)) return false;
    question q = {.variable = argument->storage};
    for (; following && q.variable->changes; following = following->next)
        sdf__find_mentions(l, following, true, check_argument, &q);
    return !q.has_conflict;
}

static bool is_output(const node *parameter) { return parameter->spec->qualifiers & Q_OUT; }

static bool is_parameter(const function *f, const name *called) {
    const node *parameter = f->syntax->a;
    while (parameter && parameter->at->name != called) parameter = parameter->next;
    return parameter != NULL;
}

static void check_callee(lowerer *l, mention m, void *data) {
    (void)l;
    question *q = data;
    const token *at = m.n->at;
    if (m.n->kind != N_NAME) return;
    if (!m.in_callee && at->name == q->parameter->at->name)
        q->has_conflict |= m.access != READ && !is_output(q->parameter);
    else if (q->variable->changes && storage_of(sdf__look_up_global(at)) == q->variable &&
             (m.in_callee || !is_parameter(q->callee, at->name)))
        q->has_conflict |= m.access != READ || is_output(q->parameter);
}

bool sdf__can_refer(lowerer *l, const function *f, const node *parameter,
                    const place *const *places, int count, int number) {
    const place *argument = places[number];
    int indices = argument->index_count + argument->type->depth + 2; /* a matrix takes two */
    if ((is_output(parameter) && !argument->writable) || indices > MAX_INDICES) return false;
    const node *other = f->syntax->a;
    for (int i = 0; i < count; i++, other = other->next)
        if (i != number && is_output(other) && places[i] && places[i]->storage == argument->storage)
            return false;
    question q = {argument->storage, f, parameter, false};
    sdf__find_mentions(l, f->syntax, q.variable->is_global && q.variable->changes, check_callee,
                       &q);
    return !q.has_conflict;
}
