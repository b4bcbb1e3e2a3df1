#include "ir/prune.h"

#include <string.h>

size_t sdf_pruner_size(const ir_folds *folds) {
    return ((size_t)folds->program->nodes.count *
                (3 * sizeof(ir_intervals) + sizeof(uint32_t) + sizeof(ir_value) + sizeof(bool)) +
            63) &
           -(size_t)64;
}

ir_pruner sdf_place_pruner(const ir_folds *folds, sdf_isa isa, char *memory) {
    size_t count = (size_t)folds->program->nodes.count;
    ir_pruner p = {.folds = folds, .isa = isa, .intervals = (ir_intervals *)(void *)memory};
    p.words = (uint32_t *)(p.intervals + 3 * count);
    p.nodes = (ir_value *)(p.words + count);
    p.needed = (bool *)(p.nodes + count);
    return p;
}

static void compute_word(const ir_pruner *p, ir_value v, const uint32_t *uniforms,
                         const uint32_t *textures) {
    const ir_node *n = ir_at(p->folds->program, v);
    p->words[v] = sdf_ir_word((ir_op)n->op, n->extra, n->in, p->words,
                              (ir_words_in){uniforms, p->folds->program->tables.at, textures});
}

void sdf_set_pruner_uniforms(const ir_pruner *p, const uint32_t *uniforms,
                             const uint32_t *textures) {
    const ir *program = p->folds->program;
    memset(p->words, 0, (size_t)program->nodes.count * sizeof *p->words);
    for (ir_value v = 1; v < program->nodes.count; v++)
        if (ir_at(program, v)->uniform && p->folds->outline.uses[v])
            compute_word(p, v, uniforms, textures);
}

int sdf_make_rows(const ir_pruner *p, int number, const uint32_t *textures, int most,
                  uint32_t *rows) {
    const ir *program = p->folds->program;
    const ir_fold *fold = &p->folds->at[number];
    uint32_t *carried = (uint32_t *)p->nodes;
    for (int turn = 0;; turn++) {
        for (int i = 0; i < fold->counters.count; i++)
            carried[i] = p->words[ir_at(program, fold->counters.at[i])->in[turn > 0]];
        for (int i = 0; i < fold->counters.count; i++) p->words[fold->counters.at[i]] = carried[i];
        for (const ir_value *v = fold->body.at; v < fold->body.at + fold->body.count; v++)
            if (!p->folds->varies[*v] && ir_at(program, *v)->op < IR_LOOP)
                compute_word(p, *v, NULL, textures);
        for (int i = 0; rows && i < fold->columns.count; i++)
            *rows++ = p->words[fold->columns.at[i]];
        if (turn == most || !p->words[ir_at(program, fold->end)->in[1]]) return turn + 1;
    }
}

static void bound(const ir_pruner *p, const ir_value *nodes, int count) {
    const ir_folds *f = p->folds;
    sdf_run_kernel(
        &sdf_ir_bound, p->isa,
        &(ir_bounding){f->program, f->accumulated, p->words, f->varies, p->intervals, nodes, count},
        NULL);
}

/* Lists what this row needs of the body: of a select that the row decides, only one arm. */
static int list_needed(const ir_pruner *p, const ir_fold *fold) {
    const ir *program = p->folds->program;
    int first = fold->body.count;
    for (int i = 0; i < fold->accumulators.count; i++)
        p->needed[ir_at(program, fold->accumulators.at[i])->in[1]] = true;
    for (int i = fold->body.count - 1; i >= 0; i--) {
        ir_value v = fold->body.at[i];
        const ir_node *n = ir_at(program, v);
        bool varies = p->folds->varies[v],
             is_decided = n->op == IR_SELECT && !p->folds->varies[n->in[0]];
        if (!p->needed[v] || (n->op == IR_PHI && varies)) continue;
        p->needed[v] = false;
        p->nodes[--first] = v;
        for (int k = 0; k < 3 && varies && n->op < IR_LOOP; k++)
            p->needed[n->in[k]] |= !is_decided || k != (p->words[n->in[0]] ? 2 : 1);
    }
    return first;
}

/* A row is bounded three times. It restarts if it forgets the accumulators, whether they hold their
 * values or their first ones. Then it runs on the lower and on the upper part of the distance's
 * interval: taken whole, each smooth minimum that may act anywhere would lower the bound. */
typedef enum stage { FROM_ANYWHERE, FROM_BELOW, FROM_ABOVE, CONCLUDED } stage;

typedef struct trial {
    const ir *program;
    const ir_fold *fold;
    stage stage;
    ir_intervals *intervals;
    ir_intervals *held, *below; /* the accumulators before the row, and after it FROM_BELOW */
    float split[IR_BOXES];
    int32_t changes[IR_BOXES], remembers[IR_BOXES], kept[IR_BOXES];
    ir_verdict *verdict;
} trial;

#define EACH_BOX SDF_SIMD_BY(16) for (int i = 0; i < IR_BOXES; i++)

SDF_INLINE void join(ir_intervals *to, const ir_intervals *a, const ir_intervals *b, int32_t tag) {
    EACH_BOX {
        to->low[i] = sdf_lesser(a->low[i], b->low[i]);
        to->high[i] = sdf_greater(a->high[i], b->high[i]);
        to->tag[i] = tag | ((a->tag[i] | b->tag[i]) & MAY_BE_NAN);
    }
}

SDF_INLINE void prepare_accumulator(trial *t, int k) {
    ir_value phi = t->fold->accumulators.at[k];
    const ir_intervals *held = &t->held[k];
    ir_intervals *to = &t->intervals[phi];
    join(to, held, t->stage == FROM_ANYWHERE ? &t->intervals[ir_at(t->program, phi)->in[0]] : held,
         phi << TAG_SHIFT | DEPENDS);
    if (phi == t->fold->distance && t->stage != FROM_ANYWHERE)
        memcpy(t->stage == FROM_BELOW ? to->high : to->low, t->split, sizeof t->split);
}

SDF_INLINE void examine_accumulator(trial *t, int k) {
    ir_value phi = t->fold->accumulators.at[k];
    const ir_intervals *before = &t->intervals[phi],
                       *after = &t->intervals[ir_at(t->program, phi)->in[1]];
    ir_intervals *held = &t->held[k];
    if (t->stage == FROM_BELOW) {
        EACH_BOX t->remembers[i] |= after->tag[i] / DEPENDS & 1;
        if (phi != t->fold->distance) return;
        EACH_BOX t->split[i] =
            sdf_lesser(sdf_greater(held->low[i] + (held->low[i] - after->low[i]), held->low[i]),
                       held->high[i]);
        return;
    }
    EACH_BOX {
        int32_t is_one_number = -(before->low[i] == after->high[i]) &
                                -(before->high[i] == after->low[i]) &
                                (((before->tag[i] | after->tag[i]) & MAY_BE_NAN) - 1);
        t->changes[i] |= -((((after->tag[i] ^ before->tag[i]) & ~is_one_number)) != 0) & 1;
    }
    if (t->stage == FROM_ABOVE)
        join(&t->below[k], after, after, 0);
    else
        join(held, &t->below[k], after, 0);
}

SDF_INLINE uint64_t mask_of(const int32_t *flags) {
    uint8_t bytes[IR_BOXES];
    uint64_t eights[IR_BOXES / 8], mask = 0;
    SDF_SIMD_BY(64)
    for (int i = 0; i < IR_BOXES; i++) bytes[i] = (uint8_t)flags[i];
    memcpy(eights, bytes, sizeof bytes);
    SDF_UNROLL
    for (int i = 0; i < IR_BOXES / 8; i++) mask |= eights[i] * 0x0102040810204080u >> 56 << 8 * i;
    return mask;
}

/* Reads the outcome of the stage before this one, and sets this one up. */
SDF_INLINE void take_step(const void *batch, const void *data) {
    trial *t = *(trial *const *)batch;
    (void)data;
    if (t->stage == FROM_ANYWHERE) {
        EACH_BOX t->changes[i] = t->remembers[i] = 0;
    }
    for (int k = 0; t->stage != FROM_ANYWHERE && k < t->fold->accumulators.count; k++)
        examine_accumulator(t, k);
    for (int k = 0; t->stage != CONCLUDED && k < t->fold->accumulators.count; k++)
        prepare_accumulator(t, k);
    if (t->stage != CONCLUDED) return;
    EACH_BOX t->kept[i] = (t->kept[i] & -t->remembers[i]) + (t->changes[i] | (t->remembers[i] ^ 1));
    *t->verdict =
        (ir_verdict){mask_of(t->changes) | ~mask_of(t->remembers), ~mask_of(t->remembers)};
}
SDF_STAMP(take_step, take_step)

static void judge_row(const ir_pruner *p, trial *t, const uint32_t *row) {
    static const sdf_kernels STEP = SDF_KERNELS(take_step);
    for (int i = 0; i < t->fold->columns.count; i++) p->words[t->fold->columns.at[i]] = row[i];
    ir_value *nodes = p->nodes + list_needed(p, t->fold);
    int count = (int)(p->nodes + t->fold->body.count - nodes);
    for (t->stage = FROM_ANYWHERE; t->stage != CONCLUDED; t->stage++) {
        sdf_run_kernel(&STEP, p->isa, &t, NULL);
        bound(p, nodes, count);
        int accumulated = 0;
        for (int i = 0; i < count; i++)
            if (p->folds->accumulated[nodes[i]]) nodes[accumulated++] = nodes[i];
        count = accumulated;
    }
    sdf_run_kernel(&STEP, p->isa, &t, NULL);
}

/* A value that comes from outside the fold is simply itself, and depends on none of its own. */
static void adopt(ir_intervals *to, const ir_intervals *from, ir_value v) {
    *to = *from;
    for (int i = 0; i < IR_BOXES; i++) to->tag[i] = v << TAG_SHIFT | (from->tag[i] & MAY_BE_NAN);
}

static void bound_outermost(const ir_pruner *p, ir_value v, const ir_intervals boxes[3],
                            const trial *last) {
    const ir_node *n = ir_at(p->folds->program, v);
    const ir_intervals *from = n->op == IR_INPUT ? &boxes[n->extra] : &p->intervals[v];
    bound(p, &v, 1);
    for (int k = 0; n->op == IR_RESULT && last->fold && n->in[0] == last->fold->end &&
                    k < last->fold->accumulators.count;
         k++)
        if (ir_at(p->folds->program, last->fold->accumulators.at[k])->in[1] == n->in[1])
            from = &last->held[k];
    adopt(&p->intervals[v], from, v);
}

void sdf_judge_rows(const ir_pruner *p, const ir_intervals boxes[3], const uint32_t *list,
                    const uint32_t *rows, ir_verdict *verdicts, int32_t *kept) {
    const ir_folds *f = p->folds;
    trial t = {.program = f->program,
               .intervals = p->intervals,
               .held = p->intervals + f->program->nodes.count,
               .verdict = verdicts};
    memset(p->needed, 0, (size_t)f->program->nodes.count);
    memset(kept, 0, sizeof t.kept);
    const ir_value *v = f->outline.scopes[0].at;
    for (const ir_fold *fold = f->at; fold < f->at + f->count; fold++) {
        for (; *v != fold->end; v++) bound_outermost(p, *v, boxes, &t);
        t.fold = fold;
        t.below = t.held + fold->accumulators.count;
        memset(t.kept, 0, sizeof t.kept);
        for (int k = 0; k < fold->accumulators.count; k++)
            t.held[k] = p->intervals[ir_at(f->program, fold->accumulators.at[k])->in[0]];
        const uint32_t *edges = list + 2 * (fold - f->at);
        for (uint32_t i = edges[0]; i < edges[1]; i++, t.verdict++)
            judge_row(p, &t, rows + list[i]);
        for (int i = 0; i < IR_BOXES; i++) kept[i] += t.kept[i];
    }
}
