#include "builder/structure.h"

#include "base/cpu.h"

/* In the units of ir/ops.h. A sphere costs 16, and the terms that a box takes the max of cost 3. */
enum { SHAPE_COST = 8 };

/* Dominators. In an acyclic graph, a node's nearest is the lowest common ancestor of its users, in
 * the tree so far. Jump pointers find that in logarithmic time: see Myers, "An applicative
 * random-access stack", 1983. */

typedef struct ancestry {
    int parent, level;
    int jump; /* some ancestor, whose level depends only on this one's */
} ancestry;

static void attach(ancestry *tree, int v) {
    int parent = tree[v].parent, once = tree[parent].jump, twice = tree[once].jump;
    bool are_equal = tree[parent].level - tree[once].level == tree[once].level - tree[twice].level;
    tree[v].level = tree[parent].level + 1;
    tree[v].jump = are_equal ? twice : parent;
}

static int ancestor_at(const ancestry *tree, int v, int level) {
    while (tree[v].level > level)
        v = tree[tree[v].jump].level >= level ? tree[v].jump : tree[v].parent;
    return v;
}

static int common_ancestor(const ancestry *tree, int a, int b) {
    a = ancestor_at(tree, a, tree[b].level);
    b = ancestor_at(tree, b, tree[a].level);
    while (a != b) {
        bool can_jump = tree[a].jump != tree[b].jump;
        a = can_jump ? tree[a].jump : tree[a].parent;
        b = can_jump ? tree[b].jump : tree[b].parent;
    }
    return a;
}

static void find_dominators(const graph_structure *s, sdf_arena *arena) {
    const graph *g = s->graph;
    ancestry *tree = SDF_NEW(arena, ancestry, s->root + 1);
    for (int v = s->root; v > 0; v--) {
        if (!s->of[v].uses || graph_is_leaf(g, v)) continue;
        sdf__check_cancel(arena);
        s->of[v].dominator = tree[v].parent;
        attach(tree, v);
        for (int i = 0; i < graph_argument_count(g, v); i++) {
            int a = graph_argument(g, v, i);
            if (graph_is_leaf(g, a)) continue;
            tree[a].parent = tree[a].parent ? common_ancestor(tree, tree[a].parent, v) : v;
        }
    }
}

/* Subtrees */

/* What an operation, or a subtree so far, amounts to. Each count stops where more would change
 * nothing. */
typedef struct tally {
    uint8_t cost;
    uint8_t shapes, groups; /* among the children */
    bool compares; /* it, or a step towards it, picks among values of the type that it gives */
} tally;

static uint8_t add_up_to(int limit, int a, int b) { return (uint8_t)min_int(a + b, limit); }

static tally tally_operation(const graph_operation *operation) {
    tally t = {0};
    bool keeps_type = false;
    for (int i = 0; i < operation->count; i++)
        keeps_type |= operation->arguments[i] == operation->result;
    for (ir_value v = 1; v < operation->body->nodes.count; v++) {
        ir_op op = ir_op_of(operation->body, v);
        if (op != IR_INPUT) t.cost = add_up_to(SHAPE_COST, t.cost, sdf__ir_ops[op].cost);
        t.compares |= keeps_type && (op == IR_MIN || op == IR_MAX || op == IR_LESSER ||
                                     op == IR_GREATER || op == IR_SELECT);
    }
    return t;
}

/* Children come in order. Among small ones the first shape stays the heaviest, since a later child
 * may be a step of the join that is computed from it. */
static bool outweighs(const graph_facts *child, const graph_facts *earlier) {
    if (child->joins != earlier->joins) return child->joins > earlier->joins;
    if (max_int(child->size, earlier->size) > GRAPH_SMALL_SUBTREE)
        return child->size > earlier->size;
    return child->is_shape && !earlier->is_shape;
}

/* Completes a call's facts, once all its children have been added. */
static void finish_call(graph_structure *s, tally *tallies, int v, tally own) {
    graph_facts *f = &s->of[v];
    tally *t = &tallies[v];
    for (int i = 0; i < graph_argument_count(s->graph, v); i++) {
        const graph_facts *a = &s->of[graph_argument(s->graph, v, i)];
        f->varies |= a->varies;
        f->depth = max_int(f->depth, a->depth);
    }
    f->depth++;
    f->size++;
    const type *given = graph_type_of(s->graph, v);
    f->picks = own.compares && (given == sdf__scalar_type(FLOAT) || given->kind == STRUCT);
    f->is_join = t->shapes > 1 && (t->compares || own.compares);
    f->joins += f->is_join;
    t->cost = f->varies ? add_up_to(SHAPE_COST, t->cost, own.cost) : 0;
    s->trunk += f->joins || f->size > GRAPH_SMALL_SUBTREE;
    s->forks += t->groups > 1;
}

static void add_to_dominator(const graph_structure *s, tally *tallies, int v, tally own) {
    graph_facts *f = &s->of[v], *above = &s->of[f->dominator];
    tally *t = &tallies[f->dominator];
    const type *given = graph_type_of(s->graph, v);
    f->is_shape = tallies[v].cost == SHAPE_COST && (given == sdf__scalar_type(FLOAT) ||
                                                    given == graph_type_of(s->graph, f->dominator));
    above->size += f->size;
    above->joins += f->joins;
    if (!above->heaviest || outweighs(f, &s->of[above->heaviest])) above->heaviest = v;
    t->cost = add_up_to(SHAPE_COST, t->cost, tallies[v].cost);
    t->shapes = add_up_to(2, t->shapes, f->is_shape);
    t->groups = add_up_to(2, t->groups, f->joins >= GRAPH_GROUP_JOINS);
    t->compares |= own.compares && !f->joins;
}

graph_structure sdf__find_structure(const graph *g, int root, sdf_arena *arena) {
    graph_structure s = {g, root, .of = SDF_NEW(arena, graph_facts, root + 1)};
    const int *uses = sdf__count_uses(g, root, arena);
    for (int v = 1; v <= root; v++)
        s.of[v] = (graph_facts){.uses = uses[v], .varies = graph_at(g, v)->kind == GRAPH_POINT};
    find_dominators(&s, arena);

    tally *operations = SDF_NEW(arena, tally, g->operations.count);
    for (int i = 0; i < g->operations.count; i++)
        operations[i] = tally_operation(&g->operations.at[i]);
    tally *tallies = SDF_NEW(arena, tally, root + 1);
    for (int v = 1; v <= root; v++) {
        if (!uses[v] || graph_is_leaf(g, v)) continue;
        tally own = operations[graph_at(g, v)->operation];
        finish_call(&s, tallies, v, own);
        if (v != root) add_to_dominator(&s, tallies, v, own);
    }
    return s;
}
