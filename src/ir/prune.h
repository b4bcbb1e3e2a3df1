/* Which rows of a program's folds matter, in each of 64 boxes. */
#ifndef SDF_IR_PRUNE_H
#define SDF_IR_PRUNE_H

#include "ir/folds.h"
#include "ir/intervals.h"

enum { IR_MOST_ROWS = 1 << 20 };

/* One thread's scratch. */
typedef struct ir_pruner {
    const ir_folds *folds;
    sdf_isa isa;
    ir_intervals *intervals; /* of each node, then two for each accumulator */
    uint32_t *words;         /* of each node that does not vary */
    ir_value *nodes;
    bool *needed;
} ir_pruner;

/* The memory must start on a cache line. */
size_t sdf_pruner_size(const ir_folds *folds);
ir_pruner sdf_place_pruner(const ir_folds *folds, sdf_isa isa, char *memory);

/* Works out the words of the uniform nodes. The others become 0. */
void sdf_set_pruner_uniforms(const ir_pruner *p, const uint32_t *uniforms,
                             const uint32_t *textures);

/* Returns how many rows the fold has, or more than `most`. Writes them too, if `rows` is given. */
int sdf_make_rows(const ir_pruner *p, int fold, const uint32_t *textures, int most, uint32_t *rows);

/* Each mask has a bit for each box. */
typedef struct ir_verdict {
    uint64_t matters;  /* the row may change an accumulator */
    uint64_t restarts; /* it gives the same if no row comes before it */
} ir_verdict;

/* Judges each item of a list, as sdf_ir_over_lists reads it, that is exact throughout the boxes.
 * The verdicts go one after another, and kept[box] becomes how many rows that box needs. */
void sdf_judge_rows(const ir_pruner *p, const ir_intervals boxes[3], const uint32_t *list,
                    const uint32_t *rows, ir_verdict *verdicts, int32_t *kept);

#endif
