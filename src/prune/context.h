/* One thread's scratch for analysing a program, and the rows and plans that it makes there. */
#ifndef SDF_PRUNE_CONTEXT_H
#define SDF_PRUNE_CONTEXT_H

#include "prune/blend_bounds.h"

enum { IR_MAX_ROWS = 1 << 20, IR_PLANS = 64 };

typedef struct ir_pruner {
    const ir_folds *folds;
    const ir_rule *rules;
    sdf_isa isa;
    ir_memories memories;
    ir_intervals *intervals, *model; /* of each node */
    ir_intervals *after;             /* of each accumulator */
    uint32_t *words;                 /* of each node that does not vary */
    int32_t *spare;                  /* one for each node */
    ir_plan plans[IR_PLANS];
} ir_pruner;

/* The memory must start on a cache line. */
size_t sdf__pruner_size(const ir_folds *folds);
void sdf__place_pruner(ir_pruner *p, const ir_folds *folds, const ir_rule *rules, sdf_isa isa,
                       char *memory);

/* Works out the words of the uniform nodes. */
void sdf__set_pruner_uniforms(ir_pruner *p, ir_memories memories);

/* Returns how many rows the fold has, or more than `most`. Writes them too, if `rows` is given. */
int sdf__make_rows(const ir_pruner *p, int fold, int most, uint32_t *rows);

/* Puts a row's words in place, and returns its plan, with its law. */
const ir_plan *sdf__load_row(ir_pruner *p, const ir_fold *fold, const uint32_t *row);

#endif
