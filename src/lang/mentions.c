/* Looks ahead through code that is yet to be lowered, for the variables that it may touch.
 *
 * It goes by names, and follows every overload, so it may report too much but never too little.
 * The library's functions assign to no global, so it does not look into them. */
#include "lang/lower.h"

/* Looking at this many nodes costs about as much as lowering one. */
enum { NODES_PER_EXPRESSION = 8 };

typedef struct search {
    lowerer *l;
    mention_visitor *visit;
    void *data;
    bool follows_calls, in_callee;
    SDF_LIST(const function *) callees; /* that are yet to be searched */
    int nodes;
} search;

static void search_node(search *s, const node *n, bool is_written);

static void search_list(search *s, const node *n, bool is_written) {
    for (; n; n = n->next) search_node(s, n, is_written);
}

static void note_callees(search *s, const name *called) {
    for (function *f = called->functions[USERS]; f && f->last_search != s->l->u->searches;
         f = f->overload) {
        f->last_search = s->l->u->searches;
        SDF_PUSH(s->l->s->arena, s->callees, f);
    }
}

static void search_node(search *s, const node *n, bool is_written) {
    sdf__check_stack(s->l->s->arena);
    s->nodes++;
    bool writes_first = false;
    switch (n->kind) {
    case N_NAME:
    case N_JUMP: s->visit(s->l, (mention){n, is_written, s->in_callee}, s->data); break;
    case N_MEMBER:
    case N_INDEX: writes_first = is_written; break;
    case N_ASSIGN:
    case N_PREFIX:
    case N_POSTFIX: writes_first = true; break;
    case N_METHOD: writes_first = is(n->at, "GetDimensions"); break;
    case N_CALL:
        writes_first = n->at->name->has_outputs;
        if (s->follows_calls && realm_of(n->at) == USERS) note_callees(s, n->at->name);
        break;
    default: break;
    }
    search_list(s, n->a, writes_first);
    search_list(s, n->b, false);
    search_list(s, n->c, false);
    search_list(s, n->d, false);
}

void sdf__find_mentions(lowerer *l, const node *n, bool follows_calls, mention_visitor *visit,
                        void *data) {
    search s = {.l = l, .visit = visit, .data = data, .follows_calls = follows_calls};
    l->u->searches++;
    search_node(&s, n, false);
    s.in_callee = true;
    while (s.callees.count) search_node(&s, s.callees.at[--s.callees.count]->syntax, false);
    sdf__spend(l, n->at, s.nodes / NODES_PER_EXPRESSION);
}

const symbol *sdf__mentioned_symbol(const lowerer *l, mention m) {
    if (m.n->kind != N_NAME) return NULL;
    const symbol *found = m.in_callee ? sdf__look_up_global(m.n->at) : sdf__look_up(l, m.n->at);
    return found && found->at ? found : NULL;
}
