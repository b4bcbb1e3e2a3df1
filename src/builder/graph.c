#include "builder/graph.h"

int sdf__add_graph_node(graph *g, graph_node n, const int *arguments, sdf_arena *arena) {
    if (n.kind == GRAPH_CALL) n.first = g->arguments.count;
    for (int i = 0; i < n.count; i++) SDF_PUSH(arena, g->arguments, arguments[i]);
    SDF_PUSH(arena, g->nodes, n);
    return g->nodes.count - 1;
}

int *sdf__count_uses(const graph *g, int root, sdf_arena *arena) {
    int *uses = SDF_NEW(arena, int, root + 1);
    uses[root] = 1;
    for (int v = root; v > 0; v--)
        for (int i = 0; uses[v] && i < graph_argument_count(g, v); i++)
            uses[graph_argument(g, v, i)]++;
    return uses;
}
