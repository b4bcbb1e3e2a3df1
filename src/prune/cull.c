#include "prune/cull.h"

#include "prune/backward.h"

/* The backward pass takes at most this many effects at a time, which keeps them under 4 MB. A row
 * that only a later run undoes stays for now, and goes when a smaller box is culled. */
enum { MAX_EFFECTS = 2048 };

typedef struct program_walk {
    const prune_context *c;
    const row_lists *lists;

    /* If rows are to be culled: */
    row_effect *effects;
    uint64_t *boxes_of_item;
} program_walk;

/* The scratch holds the effects, from a cache line on, and then the result. */
size_t sdf__cull_scratch_size(int rows) {
    return SDF_CACHE_LINE + (size_t)min_int(rows, MAX_EFFECTS) * sizeof(row_effect) +
           (size_t)rows * sizeof(uint64_t);
}

/* Takes the accumulators through the item's row, and returns whether that may change any. */
static bool bound_item(const program_walk *w, const ir_reduction *r, uint32_t item,
                       row_effect *effect) {
    const uint32_t *words = w->lists->words;
    sdf__load_row(w->c, r, words + words[item]);
    return sdf__bound_row(w->c, sdf__plan_row(w->c, r), effect);
}

static void bound_list(const program_walk *w, const ir_reduction *r, uint32_t first, uint32_t end) {
    row_effect unread;
    for (uint32_t item = first; item < end && !sdf__has_stopped(w->c->workspace); item++)
        bound_item(w, r, item, &unread);
}

static void cull_list(const program_walk *w, const ir_reduction *r, uint32_t first, uint32_t end) {
    row_run run = {.reduction = r, .effects = w->effects};
    for (uint32_t item = first; item < end && !sdf__has_stopped(w->c->workspace); item++) {
        row_effect *effect = &w->effects[run.count];
        effect->position = item - w->lists->edges[0];
        w->boxes_of_item[effect->position] = 0;
        if (bound_item(w, r, item, effect)) run.count++;
        run.ends_list = item + 1 == end;
        if (run.count < MAX_EFFECTS && !run.ends_list) continue;
        sdf__cull_backwards(w->c, run, w->boxes_of_item);
        run.count = 0;
    }
}

static void walk_reduction(const program_walk *w, const ir_reduction *r) {
    const uint32_t *edges = w->lists->edges + (r - w->c->reductions->at);
    sdf__begin_reduction(w->c, r);
    if (w->effects)
        cull_list(w, r, edges[0], edges[1]);
    else
        bound_list(w, r, edges[0], edges[1]);
    sdf__end_reduction(w->c, r);
}

/* Bounds the outermost nodes as far as `last`. A reduction sets its own results; those of any other
 * loop are unbounded by their rules. Returns false if the frame has stopped. */
static bool walk_program(const program_walk *w, ir_value last) {
    const prune_context *c = w->c;
    const ir_reductions *all = c->reductions;
    for (int i = 0; i < all->outermost.count && all->outermost.at[i] <= last; i++) {
        ir_value v = all->outermost.at[i];
        const ir_reduction *r = ir_reduction_ending(all, v);
        if (r)
            walk_reduction(w, r);
        else if (c->rules[v].kind != RULE_NONE &&
                 !ir_reduction_ending(all, ir_under(all->program, IR_RESULT, v)))
            sdf__ir_apply_rules(&c->in_space, &c->rules[v], 1);
    }
    return !sdf__has_stopped(c->workspace);
}

const uint64_t *sdf__cull_rows(prune_context *c, const ir_boxes *boxes, const row_lists *lists,
                               void *scratch) {
    int count = c->reductions->count;
    SDF_ASSERT(count > 0);
    int rows = (int)(lists->edges[count] - lists->edges[0]);
    row_effect *effects = (row_effect *)(void *)sdf__on_cache_line(scratch);
    program_walk w = {c, lists, effects, (uint64_t *)(effects + min_int(rows, MAX_EFFECTS))};
    c->in_space.boxes = boxes;
    return walk_program(&w, c->reductions->at[count - 1].end) ? w.boxes_of_item : NULL;
}

const ir_intervals *sdf__bound_program(prune_context *c, const ir_boxes *boxes,
                                       const row_lists *lists) {
    ir_value output = prune_ir(c)->outputs.at[0];
    c->in_space.boxes = boxes;
    const program_walk w = {.c = c, .lists = lists};
    return walk_program(&w, output) ? &c->in_space.intervals[output] : NULL;
}
