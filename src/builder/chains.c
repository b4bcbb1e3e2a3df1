#include "builder/chains.h"

typedef struct chainer {
    const graph *from;
    graph *to;
    sdf_arena *arena;
    bool *is_inner; /* it is part of its user's tree, and not a leaf of that */
    int *copy;
    SDF_LIST(int) unvisited;
} chainer;

/* IR_MIN or IR_MAX, if the node is just that of its first argument and its second; or else
 * IR_OP_COUNT. These two associate even for NaN and zeros of both signs. IR_LESSER does not. */
static ir_op associative_op(const graph *g, int v) {
    if (graph_argument_count(g, v) != 2) return IR_OP_COUNT;
    const ir *body = g->operations.at[graph_at(g, v)->operation].body;
    ir_value result = body->outputs.at[0];
    ir_op op = ir_op_of(body, result);
    if (body->outputs.count != 1 || (op != IR_MIN && op != IR_MAX)) return IR_OP_COUNT;
    for (int i = 0; i < 2; i++) {
        const ir_node *operand = ir_at(body, ir_operand(body, result, i));
        if (operand->op != IR_INPUT || operand->extra != (uint32_t)i ||
            graph_type_of(g, graph_argument(g, v, i)) != sdf__scalar_type(FLOAT))
            return IR_OP_COUNT;
    }
    return op;
}

/* Marks the inner nodes of each tree that is not a chain already, and returns whether there is any.
 * In a chain, only first arguments are inner nodes. */
static bool find_trees(const chainer *c, const int *uses, int root) {
    const graph *g = c->from;
    bool *branches = SDF_NEW(c->arena, bool, root + 1), found = false;
    for (int v = 1; v <= root; v++) {
        ir_op op = uses[v] ? associative_op(g, v) : IR_OP_COUNT;
        for (int i = 0; op != IR_OP_COUNT && i < 2; i++) {
            int a = graph_argument(g, v, i);
            c->is_inner[a] = uses[a] == 1 && associative_op(g, a) == op;
            branches[v] |= c->is_inner[a] && (i == 1 || branches[a]);
        }
        found |= branches[v];
    }
    for (int v = root; v > 0; v--)
        if (!branches[v] && !c->is_inner[v] && uses[v] && graph_argument_count(g, v))
            c->is_inner[graph_argument(g, v, 0)] = false;
    return found;
}

static bool is_in_tree(const chainer *c, int v) {
    return graph_argument_count(c->from, v) == 2 && (c->is_inner[graph_argument(c->from, v, 0)] ||
                                                     c->is_inner[graph_argument(c->from, v, 1)]);
}

/* The leaves keep their order. */
static int add_chain(chainer *c, int top) {
    int chain = 0;
    SDF_PUSH(c->arena, c->unvisited, top);
    while (c->unvisited.count) {
        int v = c->unvisited.at[--c->unvisited.count];
        if (v == top || c->is_inner[v]) {
            SDF_PUSH(c->arena, c->unvisited, graph_argument(c->from, v, 1));
            SDF_PUSH(c->arena, c->unvisited, graph_argument(c->from, v, 0));
        } else if (chain) {
            chain = sdf__add_graph_node(c->to, *graph_at(c->from, top), (int[]){chain, c->copy[v]},
                                        c->arena);
        } else {
            chain = c->copy[v];
        }
    }
    return chain;
}

static int add_copy(chainer *c, int v) {
    int arguments[SDF_MAX_ARGUMENTS] = {0};
    for (int i = 0; i < graph_argument_count(c->from, v); i++)
        arguments[i] = c->copy[graph_argument(c->from, v, i)];
    return sdf__add_graph_node(c->to, *graph_at(c->from, v), arguments, c->arena);
}

const graph *sdf__make_chains(const graph *g, int *root, sdf_arena *arena) {
    const int *uses = sdf__count_uses(g, *root, arena);
    chainer c = {g, .arena = arena, .is_inner = SDF_NEW(arena, bool, *root + 1)};
    if (!find_trees(&c, uses, *root)) return g;

    /* The copy has no more nodes or arguments than the graph, and shares all else. */
    c.copy = SDF_NEW(arena, int, *root + 1);
    c.to = SDF_COPY(arena, g, 1);
    SDF_COPY_LIST(arena, c.to->nodes, g->nodes);
    SDF_COPY_LIST(arena, c.to->arguments, g->arguments);
    c.to->nodes.count = 1;
    c.to->arguments.count = 0;
    for (int v = 1; v <= *root; v++)
        if (uses[v] && !c.is_inner[v])
            c.copy[v] = is_in_tree(&c, v) ? add_chain(&c, v) : add_copy(&c, v);
    *root = c.copy[*root];
    return c.to;
}
