/* Three orders are tried, and the one with the fewest registers wins.
 *
 * Depth first, with the neediest operand first, is the best order for a tree: see Sethi and Ullman,
 * "The generation of optimal code for arithmetic expressions", 1970. Where rows are shared, the
 * order in which the user made them can be far better, as for two chains that follow one turtle.
 * A tree over one turtle's steps needs the third: depth first, with the earliest steps first. */
#include "builder/schedule.h"

#include "base/cpu.h"

#include <stdlib.h>

graph_scheduler sdf__new_scheduler(const graph_cut *cut, sdf_arena *arena) {
    int count = cut->results.at[0] + 1;
    return (graph_scheduler){cut, arena, SDF_NEW(arena, int, count), SDF_NEW(arena, int, count),
                             graph_growth_limit(count)};
}

_Noreturn static void refuse_registers(const graph_scheduler *s) {
    sdf__give_up(
        s->arena, SDF_INVALID,
        "sdf_build: the graph is too large to compile node by node, and as a loop it must hold more than the limit of %d values at once; join each shape soon after making the values that it shares",
        s->cut->strategy.registers);
}

/* Which rows there are */

/* Adds the nodes of the rows that `row` reads by way of v. A new row also joins the schedule. */
static void find_reads(graph_scheduler *s, graph_schedule *out, int row, int v) {
    const graph *g = s->cut->graph;
    sdf__check_stack(s->arena);
    if (--s->visits_left < 0)
        sdf__give_up(s->arena, SDF_INVALID,
                     "sdf_build: the graph shares too much to compute each use afresh");
    for (int i = 0; i < graph_argument_count(g, v); i++) {
        int a = graph_argument(g, v, i);
        graph_role role = graph_role_of(s->cut, a);
        if (s->visited_for[a] == row || role == GRAPH_OUTSIDE) continue;
        bool is_new = !s->visited_for[a];
        s->visited_for[a] = row;
        if (role == GRAPH_ROW) {
            SDF_PUSH(s->arena, out->reads, a);
            if (is_new) SDF_PUSH(s->arena, out->rows, (graph_row){.node = a});
        } else if (!graph_is_leaf(g, a)) {
            find_reads(s, out, row, a);
        }
    }
}

static int by_node(const void *a, const void *b) {
    return ((const graph_row *)a)->node - ((const graph_row *)b)->node;
}

static void find_rows(graph_scheduler *s, graph_schedule *out, int result) {
    SDF_PUSH(s->arena, out->rows, (graph_row){.node = result});
    for (int i = 0; i < out->rows.count; i++) {
        int v = out->rows.at[i].node, first = out->reads.count;
        sdf__check_cancel(s->arena);
        find_reads(s, out, v, v);
        out->rows.at[i] = (graph_row){v, first, .read_count = out->reads.count - first};
        if (out->rows.at[i].read_count > s->cut->strategy.registers) refuse_registers(s);
    }
    qsort(out->rows.at, (size_t)out->rows.count, sizeof *out->rows.at, by_node);
    for (int i = 0; i < out->rows.count; i++) s->row_of[out->rows.at[i].node] = i;
    for (int i = 0; i < out->reads.count; i++) out->reads.at[i] = s->row_of[out->reads.at[i]];
}

/* Their order */

typedef struct priority {
    bool is_shared;
    int need; /* the registers that computing it takes, were nothing shared */
    int size, depth;
} priority;

/* A shared row waits until it is needed, since it holds its register until its last reader. */
static bool is_needier(priority a, priority b) {
    if (a.is_shared != b.is_shared) return b.is_shared;
    return a.need != b.need ? a.need > b.need : a.size > b.size;
}

static bool is_shallower(priority a, priority b) { return a.depth < b.depth; }

/* Sorts each row's reads into the order in which to compute them. */
static void sort_reads(const graph_scheduler *s, const graph_schedule *out,
                       bool (*goes_before)(priority a, priority b)) {
    priority *priorities = SDF_NEW(s->arena, priority, out->rows.count);
    for (int r = 0; r < out->rows.count; r++) {
        const graph_row *row = &out->rows.at[r];
        int *reads = row->read_count ? out->reads.at + row->first_read : NULL;
        sdf__check_cancel(s->arena);
        for (int i = 1; i < row->read_count; i++) {
            int read = reads[i], at = i;
            for (; at > 0 && goes_before(priorities[read], priorities[reads[at - 1]]); at--)
                reads[at] = reads[at - 1];
            reads[at] = read;
        }
        const graph_facts *f = &s->cut->facts[row->node];
        priorities[r] = (priority){row->readers > 1, 1, f->size, f->depth};
        for (int i = 0; i < row->read_count; i++)
            priorities[r].need = max_int(priorities[r].need, i + priorities[reads[i]].need);
    }
}

static int *order_depth_first(const graph_schedule *out, sdf_arena *arena) {
    int count = out->rows.count, ordered = 0, depth = 0;
    int *order = SDF_NEW(arena, int, count), *path = SDF_NEW(arena, int, count);
    int *reads_done = SDF_NEW(arena, int, count);
    bool *is_reached = SDF_NEW(arena, bool, count);
    path[depth++] = count - 1;
    while (depth) {
        int r = path[depth - 1];
        if (reads_done[r] == out->rows.at[r].read_count) {
            order[ordered++] = path[--depth];
            continue;
        }
        int read = out->reads.at[out->rows.at[r].first_read + reads_done[r]++];
        if (!is_reached[read]) path[depth++] = read;
        is_reached[read] = true;
    }
    SDF_ASSERT(ordered == count);
    return order;
}

static int *order_as_made(const graph_schedule *out, sdf_arena *arena) {
    int *order = SDF_NEW(arena, int, out->rows.count);
    for (int i = 0; i < out->rows.count; i++) order[i] = i;
    return order;
}

/* Their registers */

/* Runs the rows in that order, and each takes the first free register of its class. Returns false
 * if that makes more than `limit`. */
static bool allocate(const graph_scheduler *s, graph_schedule *out, int *order, int limit) {
    int readers_left[GRAPH_MAX_REGISTERS] = {0};
    SDF_ASSERT(limit <= GRAPH_MAX_REGISTERS);
    out->order = order;
    out->registers.count = 0;
    for (int step = 0; step < out->rows.count; step++) {
        graph_row *row = &out->rows.at[order[step]];
        graph_class wanted = graph_class_of(s->cut, row->node);
        sdf__check_cancel(s->arena);
        for (int i = 0; i < row->read_count; i++)
            readers_left[graph_row_read(out, row, i)->destination]--;
        int r = 0;
        while (r < out->registers.count &&
               (readers_left[r] || !graph_same_class(out->registers.at[r], wanted)))
            r++;
        if (r == limit) return false;
        if (r == out->registers.count) SDF_PUSH(s->arena, out->registers, wanted);
        row->destination = r;
        readers_left[r] = row->readers;
    }
    return true;
}

graph_schedule sdf__schedule_rows(graph_scheduler *s, int result) {
    graph_schedule out = {0};
    find_rows(s, &out, result);
    for (int i = 0; i < out.reads.count; i++) out.rows.at[out.reads.at[i]].readers++;

    int *orders[3], *best = NULL, limit = s->cut->strategy.registers;
    sort_reads(s, &out, is_needier);
    orders[0] = order_depth_first(&out, s->arena);
    orders[1] = order_as_made(&out, s->arena);
    sort_reads(s, &out, is_shallower);
    orders[2] = order_depth_first(&out, s->arena);
    for (size_t i = 0; i < SDF_COUNT(orders); i++) {
        if (!allocate(s, &out, orders[i], limit)) continue;
        best = orders[i];
        limit = out.registers.count - 1;
    }
    if (!best) refuse_registers(s);
    allocate(s, &out, best, GRAPH_MAX_REGISTERS);
    return out;
}
