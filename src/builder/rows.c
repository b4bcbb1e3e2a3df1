/* One pass from the root down. When it comes to a node, it knows which rows need that. */
#include "builder/rows.h"

#include "analysis/reductions.h"
#include "base/cpu.h"

enum {
    /* Of a row's own calls, and again of a shared value within it. It bounds recursion. */
    MAX_DEPTH = 64,
    /* Computing a value once is worth it if one row in so many needs it. */
    POPULAR_SHARE = 8,
    /* With more than one fork in so many rows, a graph counts as a tree and not as a chain. A
     * balanced tree has one in 9 to 17, by its size. */
    FORK_SHARE = 20,
    NO_ROW = 0,
    SEVERAL_ROWS = -1
};

/* What a node's users have asked of it. */
typedef struct demand {
    int row;            /* that needs it, or NO_ROW, or SEVERAL_ROWS */
    int row_size;       /* of a row: its calls so far */
    int counted_for;    /* the latest node whose calls were counted, with this one among them */
    uint8_t depth;      /* below the top of its row */
    bool is_small;      /* it is part of a shared value that was found to be small */
    bool is_recurrent;  /* it leads up to a shared value that is too deep to compute again */
    bool extends_chain; /* it is to its user what that is to the row above */
} demand;

typedef struct cutter {
    const graph_structure *structure;
    graph_cut cut;
    sdf_arena *arena;
    demand *demands;
    int fewest_joins; /* that earn a child rows of its own, beside the heaviest */
    int calls_left;   /* that may still be counted */
} cutter;

/* The calls that v needs, each counted once. It stops soon after the strategy's limit. */
static int count_calls(const cutter *c, int v, int top, int count) {
    const graph *g = c->cut.graph;
    if (graph_is_leaf(g, v) || c->demands[v].counted_for == top) return count;
    c->demands[v].counted_for = top;
    count++;
    for (int i = 0; i < graph_argument_count(g, v) && count <= c->cut.strategy.shared_size; i++)
        count = count_calls(c, graph_argument(g, v, i), top, count);
    return count;
}

/* A graph that takes too long to count has too much to compute again. */
static bool is_small(cutter *c, int v) {
    const graph_facts *f = &c->cut.facts[v];
    if (c->demands[v].is_small) return true;
    if (f->depth > MAX_DEPTH || f->joins >= IR_MIN_ROWS || c->calls_left < 0) return false;
    int calls = count_calls(c, v, v, 0);
    c->calls_left -= calls;
    return calls <= c->cut.strategy.shared_size;
}

/* A turtle's first steps are small. They are rows like its later ones all the same, or the loop
 * would hold the code for a first step, for the first two, and so on. */
static void place_shared(cutter *c, int v) {
    demand *d = &c->demands[v];
    const graph_facts *f = &c->cut.facts[v];
    bool fits = is_small(c, v);
    if (fits && f->uses >= c->structure->trunk / POPULAR_SHARE) {
        c->cut.roles[v] = GRAPH_OUTSIDE;
        d->row = NO_ROW;
    } else if (fits && !d->is_recurrent) {
        d->is_small = true;
    } else {
        c->cut.roles[v] = c->cut.strategy.hoisted ? GRAPH_OUTSIDE : GRAPH_ROW;
        if (c->cut.strategy.hoisted) SDF_PUSH(c->arena, c->cut.results, v);
        d->is_recurrent |= f->depth > MAX_DEPTH;
        d->row = v;
    }
}

/* Whether a node that one row needs is to be a row of its own. The path of heaviest children is cut
 * at every node, down to the first shape. What hangs off it is cut only if it is large. */
static bool deserves_row(const cutter *c, int v) {
    const graph_facts *f = &c->cut.facts[v], *above = &c->cut.facts[f->dominator];
    const demand *d = &c->demands[v];
    int limit = c->cut.strategy.row_size;
    if (d->extends_chain || d->depth >= MAX_DEPTH || c->demands[d->row].row_size >= limit)
        return true;
    if (f->dominator != d->row) return false;
    if (v != above->heaviest) return f->joins >= c->fewest_joins || f->size > limit;
    return f->joins || f->size > min_int(limit, GRAPH_SMALL_SUBTREE) ||
           (above->is_join && f->is_shape);
}

/* At the foot of a chain there are too few shapes to make a join. But a row that repeats the
 * operation of the row above is one more link, and the chain goes on through the same argument. */
static void extend_chain(cutter *c, int v, int above) {
    const graph *g = c->cut.graph;
    const graph_facts *f = &c->cut.facts[v];
    if (f->joins || f->size > GRAPH_SMALL_SUBTREE ||
        graph_at(g, v)->operation != graph_at(g, above)->operation)
        return;
    for (int i = 0; i < graph_argument_count(g, v); i++) {
        int next = graph_argument(g, v, i);
        if (graph_argument(g, above, i) != v || c->cut.facts[next].uses != 1) continue;
        c->demands[next].extends_chain = true;
        c->cut.starts_chain[next] = f->varies;
        if (graph_is_leaf(g, next)) c->cut.roles[next] = GRAPH_ROW;
    }
}

static void place_private(cutter *c, int v) {
    demand *d = &c->demands[v];
    if (!deserves_row(c, v)) return;
    extend_chain(c, v, d->row);
    c->cut.roles[v] = GRAPH_ROW;
    d->row = v;
}

static void demand_arguments(cutter *c, int v) {
    const graph *g = c->cut.graph;
    const demand *d = &c->demands[v];
    bool is_shared = d->row == SEVERAL_ROWS;
    int depth = d->row == v || is_shared ? 0 : d->depth;
    if (!is_shared) c->demands[d->row].row_size++;
    for (int i = 0; i < graph_argument_count(g, v); i++) {
        demand *a = &c->demands[graph_argument(g, v, i)];
        a->row = a->row == NO_ROW || a->row == d->row ? d->row : SEVERAL_ROWS;
        a->depth = (uint8_t)max_int(a->depth, depth + 1);
        a->is_small |= d->is_small;
        a->is_recurrent |= d->is_recurrent;
    }
}

/* Beside a chain, a few joined shapes fit in one row. Once there is a stack to pay for anyway, each
 * is better off with its own. */
static int fewest_joins(const graph_structure *s) {
    return s->forks > s->trunk / FORK_SHARE ? 1 : GRAPH_GROUP_JOINS;
}

graph_cut sdf__cut_into_rows(const graph_structure *s, graph_strategy strategy, sdf_arena *arena) {
    int root = s->root;
    cutter c = {s,
                {s->graph, s->of, strategy, .roles = SDF_NEW(arena, uint8_t, root + 1),
                 .starts_chain = SDF_NEW(arena, bool, root + 1)},
                arena,
                SDF_NEW(arena, demand, root + 1),
                fewest_joins(s),
                graph_growth_limit(root)};
    c.cut.roles[root] = GRAPH_OUTSIDE;
    c.demands[root].row = root;
    SDF_PUSH(arena, c.cut.results, root);
    for (int v = root; v > 0; v--) {
        const demand *d = &c.demands[v];
        if (d->row == NO_ROW || graph_is_leaf(s->graph, v)) continue;
        sdf__check_cancel(arena);
        if (d->row == SEVERAL_ROWS)
            place_shared(&c, v);
        else if (v != root)
            place_private(&c, v);
        if (d->row != NO_ROW) demand_arguments(&c, v);
        if (c.cut.results.count - 1 > strategy.hoisted)
            sdf__give_up(arena, SDF_INVALID,
                         "sdf_build: the graph shares more than the limit of %d large values",
                         strategy.hoisted);
    }
    return c.cut;
}
