/* Looks ahead through code that is yet to be lowered, for the variables that it may touch.
 *
 * It goes by names, and follows every overload, so it may report too much but never too little.
 * It does not look into the library's functions: the few that have effects are marked. */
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

static void search_node(search *s, const node *n, access_kind access);

static void search_list(search *s, const node *n) {
    for (; n; n = n->next) search_node(s, n, READ);
}

static void note_callees(search *s, const name *called) {
    for (function *f = called->functions[USERS]; f && f->last_search != s->l->u->searches;
         f = f->overload) {
        f->last_search = s->l->u->searches;
        SDF_PUSH(s->l->s->arena, s->callees, f);
    }
}

/* The worst that any overload does to the argument with that number. */
static access_kind access_by_call(search *s, const name *called, int number) {
    access_kind worst = READ;
    for (realm r = 0; r < REALMS && called->has_outputs; r++) {
        for (const function *f = called->functions[r]; f; f = f->overload) {
            const node *parameter = f->syntax->a;
            for (int i = 0; parameter && i < number; i++) parameter = parameter->next;
            s->nodes++;
            if (!parameter || !(parameter->spec->qualifiers & Q_OUT)) continue;
            if (r == USERS && parameter->at->name->is_written_by_index) return WRITE_BY_INDEX;
            worst = WRITE;
        }
    }
    return worst;
}

static void search_call(search *s, const node *n) {
    const name *called = n->at->name;
    if (n->kind == N_METHOD) called = sdf__method_name(s->l->s, n->at->name->text);
    if (called->has_effects) s->visit(s->l, (mention){n, n, READ, true}, s->data);
    if (s->follows_calls && realm_of(n->at) == USERS) note_callees(s, called);
    int number = 0;
    for (const node *argument = n->a; argument; argument = argument->next)
        search_node(s, argument, access_by_call(s, called, number++));
}

static void search_part(search *s, const node *part, access_kind access) {
    const node *n = part;
    for (; n->kind == N_MEMBER || n->kind == N_INDEX; n = n->a) {
        if (n->kind != N_INDEX || n->b->kind == N_NUMBER) continue;
        if (access == WRITE) access = WRITE_BY_INDEX;
        search_node(s, n->b, READ);
    }
    if (n->kind == N_NAME)
        s->visit(s->l, (mention){n, part, access, s->in_callee}, s->data);
    else
        search_node(s, n, READ);
}

static void search_node(search *s, const node *n, access_kind access) {
    sdf__check_stack(s->l->s->arena);
    s->nodes++;
    switch (n->kind) {
    case N_NAME:
    case N_MEMBER:
    case N_INDEX: search_part(s, n, access); return;
    case N_CALL:
    case N_METHOD: search_call(s, n); return;
    case N_ASSIGN:
    case N_PREFIX:
    case N_POSTFIX:
        search_node(s, n->a, WRITE);
        search_list(s, n->b);
        return;
    case N_JUMP: s->visit(s->l, (mention){n, n, READ, s->in_callee}, s->data); break;
    default: break;
    }
    search_list(s, n->a);
    search_list(s, n->b);
    search_list(s, n->c);
    search_list(s, n->d);
}

void sdf__find_mentions(lowerer *l, const node *n, bool follows_calls, mention_visitor *visit,
                        void *data) {
    search s = {.l = l, .visit = visit, .data = data, .follows_calls = follows_calls};
    l->u->searches++;
    search_node(&s, n, READ);
    s.in_callee = true;
    while (s.callees.count) search_node(&s, s.callees.at[--s.callees.count]->syntax, READ);
    sdf__spend(l, n->at, s.nodes / NODES_PER_EXPRESSION);
}

const symbol *sdf__mentioned_symbol(const lowerer *l, mention m) {
    if (m.n->kind != N_NAME) return NULL;
    const symbol *found = m.in_callee ? sdf__look_up_global(m.n->at) : sdf__look_up(l, m.n->at);
    return found && found->at ? found : NULL;
}

static void note_write_by_index(lowerer *l, mention m, void *has_news) {
    (void)l;
    if (m.access != WRITE_BY_INDEX || m.n->at->name->is_written_by_index) return;
    m.n->at->name->is_written_by_index = *(bool *)has_news = true;
}

/* What is learnt of a parameter tells on the calls that come before it, so this goes round again.
 */
bool sdf__is_written_by_index(lowerer *l, const token *at) {
    for (bool has_news = !l->u->knows_writes_by_index; has_news;) {
        has_news = false;
        for (const node *n = l->u->declarations[USERS]; n; n = n->next)
            sdf__find_mentions(l, n, false, note_write_by_index, &has_news);
    }
    l->u->knows_writes_by_index = true;
    return at->name->is_written_by_index;
}
