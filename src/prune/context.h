/* A prune context: all that one thread needs in order to make rows, bound them and cull them. None
 * of it outlasts a frame. */
#ifndef SDF_PRUNE_CONTEXT_H
#define SDF_PRUNE_CONTEXT_H

#include "analysis/intervals.h"
#include "analysis/reductions.h"
#include "field/workspace.h"

typedef struct prune_context {
    /* Its maker sets these: */
    const ir_reductions *reductions;
    const ir_rule *rules; /* of each node */
    ir_memories memories;
    const sdf_workspace *workspace; /* long work gives up once its frame has stopped */

    /* The word of each node that does not vary: the 32 bits of its value in this frame and, in a
     * loop, in the row at hand. */
    uint32_t *words;

    /* Two sets of intervals on those words. The sources of their tags are the accumulators of the
     * reduction at hand, as they stand before the row at hand. */
    ir_bounder in_space; /* over boxes of space */
    ir_bounder in_model; /* over gaps between distances; see blend_bounds.c */

    struct row_plan *plans; /* a cache; see plans.h */

    /* Scratch, by the file that uses it: */
    uint32_t *next_counters;         /* rows.c: for each counter */
    ir_value *stand_ins;             /* plans.c: for each node */
    ir_value *path;                  /* plans.c: for each member of a body */
    ir_rule *join_rules;             /* plans.c: for each member of a body */
    struct blend_role *roles;        /* roles.c: for each node */
    ir_intervals *next_accumulators; /* forward.c: for each accumulator */
    struct accumulator_need *needs;  /* backward.c: for each accumulator */
} prune_context;

/* A whole number of cache lines. */
size_t sdf__prune_context_size(const ir_reductions *reductions);

/* Lays out the rest in that memory, which starts on a cache line, and works out the words of the
 * uniform nodes. */
void sdf__prepare_prune_context(prune_context *c, sdf_isa isa, char *memory);

static inline const ir *prune_ir(const prune_context *c) { return c->reductions->program; }

/* From its operands' words. */
static inline void prune_compute_word(const prune_context *c, ir_value v) {
    const ir_node *n = ir_at(prune_ir(c), v);
    SDF_ASSERT(!c->reductions->varies[v]);
    c->words[v] = sdf__ir_word((ir_op)n->op, n->extra, n->in, c->words, &c->memories);
}

#endif
