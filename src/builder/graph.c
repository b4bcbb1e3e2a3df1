#include "builder/graph.h"

int *sdf__count_uses(const graph *g, int root, sdf_arena *arena) {
    int *uses = SDF_NEW(arena, int, root + 1);
    uses[root] = 1;
    for (int v = root; v > 0; v--) {
        const graph_node *n = &g->nodes.at[v];
        for (int i = 0; uses[v] && n->form && i < n->count; i++)
            uses[g->arguments.at[n->first + i]]++;
    }
    return uses;
}

/* Each of these gives the same bits however its operands are bracketed. */
static bool associates(const graph_node *n) {
    static const char *const FORMS[] = {"sdf_union($a,$b)", "sdf_intersect($a,$b)",
                                        "sdf_min($a,$b)",   "sdf_max($a,$b)",
                                        "min($a,$b)",       "max($a,$b)"};
    for (size_t i = 0; n->form && n->type == sdf__scalar_type(FLOAT) && i < SDF_COUNT(FORMS); i++)
        if (strcmp(n->form, FORMS[i]) == 0) return true;
    return false;
}

typedef struct copier {
    const graph *from;
    graph *to;
    sdf_arena *arena;
    int *copy;
    bool *is_inner; /* it is part of its user's tree */
    SDF_LIST(int) unvisited;
} copier;

static int add_copy(copier *c, graph_node n, const int *arguments) {
    if (n.form) n.first = c->to->arguments.count;
    for (int i = 0; n.form && i < n.count; i++) SDF_PUSH(c->arena, c->to->arguments, arguments[i]);
    SDF_PUSH(c->arena, c->to->nodes, n);
    return c->to->nodes.count - 1;
}

/* The leaves keep their order. */
static int add_chain(copier *c, int top) {
    int chain = 0;
    SDF_PUSH(c->arena, c->unvisited, top);
    while (c->unvisited.count) {
        int v = c->unvisited.at[--c->unvisited.count];
        for (int i = 1; (v == top || c->is_inner[v]) && i >= 0; i--)
            SDF_PUSH(c->arena, c->unvisited, c->from->arguments.at[c->from->nodes.at[v].first + i]);
        if (v != top && !c->is_inner[v])
            chain = chain ? add_copy(c, c->from->nodes.at[top], (int[]){chain, c->copy[v]})
                          : c->copy[v];
    }
    return chain;
}

const graph *sdf__unbalance(const graph *g, int *root, sdf_arena *arena) {
    const int *uses = sdf__count_uses(g, *root, arena);
    copier c = {g, SDF_NEW(arena, graph, 1), arena, SDF_NEW(arena, int, *root + 1),
                .is_inner = SDF_NEW(arena, bool, *root + 1)};
    bool branches = false;
    for (int v = 1; v <= *root; v++) {
        const graph_node *n = &g->nodes.at[v];
        if (!uses[v] || !associates(n)) continue;
        const int *a = g->arguments.at + n->first;
        for (int i = 0; i < 2; i++)
            c.is_inner[a[i]] = uses[a[i]] == 1 && g->nodes.at[a[i]].form == n->form;
        branches |= c.is_inner[a[0]] && c.is_inner[a[1]];
    }
    if (!branches) return g;
    c.to->numbers = g->numbers;
    SDF_PUSH(arena, c.to->nodes, g->nodes.at[0]);
    for (int v = 1; v <= *root; v++) {
        const graph_node *n = &g->nodes.at[v];
        if (!uses[v] || c.is_inner[v]) continue;
        int arguments[SDF_MAX_ARGUMENTS];
        for (int i = 0; n->form && i < n->count; i++)
            arguments[i] = c.copy[g->arguments.at[n->first + i]];
        c.copy[v] = associates(n) ? add_chain(&c, v) : add_copy(&c, *n, arguments);
    }
    *root = c.copy[*root];
    return c.to;
}
