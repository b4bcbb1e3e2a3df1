#include "prune/context.h"

#include "prune/backward.h"
#include "prune/roles.h"

#include <string.h>

/* Hands out arrays from one block. With no block, it only measures. */
typedef struct block {
    char *memory;
    size_t used;
} block;

static void *take_array(block *b, int count, size_t size) {
    void *array = b->memory ? b->memory + b->used : NULL;
    b->used += sdf__whole_lines((size_t)count * size);
    return array;
}

#define TAKE(b, array, count) ((array) = take_array(b, count, sizeof *(array)))

/* A reduction has no more counters, and a plan no more rules, than the body has members. */
static void lay_out(prune_context *c, block *b) {
    int nodes = prune_ir(c)->nodes.count, members = 0, accumulators = 0;
    for (int i = 0; i < c->reductions->count; i++) {
        members = max_int(members, c->reductions->at[i].body.count);
        accumulators = max_int(accumulators, c->reductions->at[i].accumulators.count);
    }
    TAKE(b, c->words, nodes);
    TAKE(b, c->in_space.intervals, nodes);
    TAKE(b, c->in_model.intervals, nodes);
    TAKE(b, c->next_counters, members);
    TAKE(b, c->stand_ins, nodes);
    TAKE(b, c->path, members);
    TAKE(b, c->join_rules, members);
    TAKE(b, c->roles, nodes);
    TAKE(b, c->next_accumulators, accumulators);
    TAKE(b, c->needs, accumulators);
    TAKE(b, c->plans, PRUNE_CACHED_PLANS);
    for (int i = 0; i < PRUNE_CACHED_PLANS; i++) {
        ir_rule *rules = take_array(b, members, sizeof *rules);
        ir_value *next = take_array(b, accumulators, sizeof *next);
        if (c->plans) c->plans[i] = (row_plan){.rules = rules, .next = next};
    }
}

size_t sdf__prune_context_size(const ir_reductions *reductions) {
    block measure = {0};
    lay_out(&(prune_context){.reductions = reductions}, &measure);
    return measure.used;
}

static void compute_uniforms(prune_context *c) {
    const ir *p = prune_ir(c);
    ir_values outermost = c->reductions->outermost;
    c->memories.words[IR_TABLES] = p->tables.at;
    memset(c->words, 0, (size_t)p->nodes.count * sizeof *c->words);
    for (int i = 0; i < outermost.count; i++)
        if (ir_is_uniform(p, outermost.at[i])) prune_compute_word(c, outermost.at[i]);
}

void sdf__prepare_prune_context(prune_context *c, sdf_isa isa, char *memory) {
    c->in_space = c->in_model = (ir_bounder){.program = prune_ir(c),
                                             .varies = c->reductions->varies,
                                             .is_tagged = c->reductions->accumulates,
                                             .isa = isa};
    lay_out(c, &(block){memory, 0});
    c->in_space.words = c->in_model.words = c->words;
    sdf__ir_begin_bounding(&c->in_space);
    sdf__ir_begin_bounding(&c->in_model);
    compute_uniforms(c);
}
