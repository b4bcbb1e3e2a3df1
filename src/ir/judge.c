/* A row is left out of a box for one of two reasons.
 *
 * Going forwards, it is bounded on the accumulators as they stand, and may be seen to change none.
 *
 * Going backwards, laws show that later rows will undo it. Take the run over all rows and the run
 * over the kept ones. At each row they must either agree, or both have a distance above a ceiling.
 * After the last, that is infinite. A row that keeps the distance above the ceiling can go. Before
 * one that stays, the ceiling is a reach above the lesser of the later ceiling and the row's shape.
 */
#include "ir/judge.h"

#include "base/workspace.h"

/* The backward pass takes this many rows at a time, which bounds the memory. */
enum { MOST_CASES = 4096 };

/* A row that changes something. Its distances are multiplied by its law's sense. */
typedef struct ir_case {
    _Alignas(SDF_CACHE_LINE) float floor[IR_BOXES]; /* it can go if the ceiling is no higher */
    float top[IR_BOXES];                            /* of its shape */
    int32_t modes[IR_BOXES];                        /* its law's, 0 for none, or NO_CHANGE */
    float reach;
    uint32_t item;
} ir_case;

enum { NO_CHANGE = INT32_MIN };

size_t sdf_docket_size(int rows) {
    return SDF_CACHE_LINE + (size_t)sdf_least(rows, MOST_CASES) * sizeof(ir_case) +
           (size_t)rows * sizeof(uint64_t);
}

typedef struct trial {
    ir_pruner *p;
    const ir_fold *fold;
    const ir_lists *lists;
    uint64_t *masks; /* NULL if only bounds are wanted */
    ir_case *cases;
} trial;

#define EACH_BOX SDF_SIMD_BY(16) for (int i = 0; i < IR_BOXES; i++)

SDF_INLINE void copy_bounds(ir_intervals *to, const ir_intervals *from) {
    EACH_BOX to->low[i] = from->low[i], to->high[i] = from->high[i];
}

SDF_INLINE int32_t is_within(const ir_intervals *v, int i, float size) {
    return -(int32_t)(sdf_greater(-v->low[i], v->high[i]) <= size);
}

/* x, moved by `by` and by what a law's few roundings could add to that. */
SDF_INLINE float raised(float x, float by) {
    return x + (by + ((sdf_abs(x) + by) * 0x1p-19f + SDF_TINY));
}
SDF_INLINE float lowered(float x, float by) { return -raised(-x, by); }

/* The boxes in which the row's law holds get its mode. */
SDF_INLINE void find_modes(const ir_pruner *p, const ir_plan *plan, int32_t *modes) {
    const ir_intervals *a = &p->intervals[plan->fold->distance],
                       *b = &p->intervals[plan->law.shape];
    int32_t mode = plan->law.mode;
    EACH_BOX modes[i] = mode & is_within(a, i, IR_LAW_DISTANCES) & is_within(b, i, IR_LAW_VALUES);
    if (!plan->fold->mixes_passengers) return;
    for (const ir_rule *r = plan->rules + plan->shape_count; r < plan->rules + plan->count; r++) {
        for (int k = 0; k < 3 && (r->kind == IR_SELECT || r->kind == RULE_MIX); k++) {
            const ir_node *n = ir_at(p->folds->program, r->in[k]);
            if (n->type != IR_F32 || r->in[k] == plan->fold->distance ||
                (p->folds->accumulated[r->in[k]] && n->op != IR_PHI))
                continue;
            EACH_BOX modes[i] &= is_within(&p->intervals[r->in[k]], i, IR_LAW_VALUES);
        }
    }
}

/* Narrows the distance after the row by its law, and fills in its case. */
SDF_INLINE void apply_law(const ir_pruner *p, const ir_plan *plan, ir_intervals *after,
                          ir_case *c) {
    const ir_law law = plan->law;
    const ir_intervals *a = &p->intervals[plan->fold->distance], *b = &p->intervals[law.shape];
    float sense = law.sense, b_sign = law.sense * law.shape_sign;
    const float *a_low = sense > 0 ? a->low : a->high, *a_high = sense > 0 ? a->high : a->low;
    const float *b_low = b_sign > 0 ? b->low : b->high, *b_high = b_sign > 0 ? b->high : b->low;
    float *low = sense > 0 ? after->low : after->high, *high = sense > 0 ? after->high : after->low;
    EACH_BOX {
        float x = sense * a_low[i], y = b_sign * b_low[i], top = b_sign * b_high[i];
        float least =
            sdf_lesser(lowered(sdf_lesser(x, y), 0), lowered(sdf_greater(x, y), law.reach));
        float most = raised(sdf_lesser(sense * a_high[i], top), law.rise + law.reach * 0x1p-18f);
        least =
            sdf_greater(sense * low[i],
                        sdf_select(c->modes[i] != 0, least - law.reach * 0x1p-18f, -SDF_INFINITY));
        low[i] = sense * least;
        high[i] =
            sense * sdf_lesser(sense * high[i], sdf_select(c->modes[i] != 0, most, SDF_INFINITY));
        c->floor[i] = sdf_greater(lowered(y, law.reach * (1 + 0x1p-18f)), sdf_lesser(x, least));
        c->top[i] = top;
    }
    c->reach = law.reach * (1 + 0x1p-18f);
}

/* Takes the accumulators through a row. Returns whether it may change any. */
SDF_INLINE bool try_row(const ir_pruner *p, const ir_plan *plan, ir_case *c) {
    const ir_bounding job = {p->folds, p->words, p->intervals, NULL, 0};
    const ir_values accumulators = plan->fold->accumulators;
    int32_t changes[IR_BOXES] = {0}, any = 0;
    ir_follow(job, p->isa, plan->rules, plan->count);
    for (int k = 0; k < accumulators.count; k++) {
        const ir_intervals *held = &p->intervals[accumulators.at[k]],
                           *after = &p->intervals[plan->next[k]];
        const int32_t *tag = ir_tags(&job, plan->next[k]);
        SDF_PRAGMA(omp simd simdlen(16) reduction(| : any))
        for (int i = 0; i < IR_BOXES; i++)
            any |= changes[i] |=
                -(tag[i] != IS_ACCUMULATOR + k) &
                (-(held->low[i] != after->high[i]) | -(held->high[i] != after->low[i]));
    }
    if (!any) return false;
    find_modes(p, plan, c->modes);
    for (int k = 0; k < accumulators.count; k++) {
        copy_bounds(&p->after[k], &p->intervals[plan->next[k]]);
        if (plan->law.mode && accumulators.at[k] == plan->fold->distance)
            apply_law(p, plan, &p->after[k], c);
    }
    for (int k = 0; k < accumulators.count; k++)
        copy_bounds(&p->intervals[accumulators.at[k]], &p->after[k]);
    EACH_BOX c->modes[i] = (c->modes[i] & changes[i]) | (NO_CHANGE & ~changes[i]);
    return true;
}

/* A row that stays, and has another law than the rows after it or none, must be reached in
 * agreement. */
SDF_INLINE void review(const trial *t, int count) {
    float ceiling[IR_BOXES] = {0};
    int32_t modes[IR_BOXES] = {0};
    for (const ir_case *c = t->cases + count; c-- > t->cases;) {
        uint32_t halves[2] = {0, 0};
        for (int half = 0; half < 2; half++) {
            uint32_t bits = 0;
            SDF_PRAGMA(omp simd simdlen(16) reduction(| : bits))
            for (int bit = 0; bit < 32; bit++) {
                int i = 32 * half + bit;
                int32_t continues = -(c->modes[i] == modes[i]) & -(modes[i] != 0);
                int32_t stays =
                    -(c->modes[i] != NO_CHANGE) & ~(continues & -(c->floor[i] >= ceiling[i]));
                float lesser =
                    sdf_lesser(sdf_select(continues != 0, ceiling[i], SDF_INFINITY), c->top[i]);
                ceiling[i] = sdf_select(stays != 0, raised(lesser, c->reach), ceiling[i]);
                modes[i] ^= (modes[i] ^ c->modes[i]) & stays;
                bits |= (uint32_t)(stays & 1) << bit;
            }
            halves[half] = bits;
        }
        t->masks[c->item] = (uint64_t)halves[1] << 32 | halves[0];
    }
}

SDF_INLINE void try_rows(const void *batch, const void *data) {
    const trial *t = batch;
    const uint32_t *words = t->lists->words, *edges = t->lists->edges + (t->fold - t->p->folds->at);
    int count = 0;
    (void)data;
    for (uint32_t item = edges[0]; item < edges[1]; item++) {
        ir_case *c = &t->cases[count];
        bool changes = try_row(t->p, sdf_load_row(t->p, t->fold, words + words[item]), c);
        if (!t->masks) continue;
        t->masks[c->item = item - t->lists->edges[0]] = 0;
        count += changes;
        if (count < MOST_CASES && item + 1 < edges[1]) continue;
        review(t, count);
        count = 0;
    }
}
SDF_STAMP(try_rows, try_rows)

static void run_fold(const trial *t) {
    static const sdf_kernels TRY_ROWS = SDF_KERNELS(try_rows);
    ir_intervals *intervals = t->p->intervals;
    const ir_value *accumulators = t->fold->accumulators.at;
    for (int k = 0; k < t->fold->accumulators.count; k++) {
        ir_intervals *held = &intervals[accumulators[k]];
        copy_bounds(held, &intervals[ir_at(t->p->folds->program, accumulators[k])->in[0]]);
        EACH_BOX held->tag[i] = IS_ACCUMULATOR + k;
    }
    sdf_run_kernel(&TRY_ROWS, t->p->isa, t, NULL);
    for (int k = 0; k < t->fold->results.count; k++)
        if (t->fold->results.at[k])
            copy_bounds(&intervals[t->fold->results.at[k]], &intervals[accumulators[k]]);
}

/* Goes through the outermost nodes, as far as `last`. */
static void run_program(trial t, const ir_intervals boxes[3], ir_value last) {
    const ir_pruner *p = t.p;
    const ir_folds *f = p->folds;
    ir_values outermost = f->outline.scopes[0];
    for (const ir_value *v = outermost.at; v < outermost.at + outermost.count && *v <= last; v++) {
        const ir_node *n = ir_at(f->program, *v);
        if (t.fold < f->at + f->count && *v == t.fold->end) {
            run_fold(&t);
            t.fold++;
        } else if (n->op == IR_INPUT) {
            copy_bounds(&p->intervals[*v], &boxes[n->extra]);
        } else if (p->rules[*v].kind != RULE_NONE &&
                   (n->op != IR_RESULT || sdf_ir_fold_number(f, n->in[0]) < 0)) {
            ir_follow((ir_bounding){f, p->words, p->intervals, NULL, 0}, p->isa, &p->rules[*v], 1);
        }
    }
}

const uint64_t *sdf_judge_rows(ir_pruner *p, const ir_intervals boxes[3], const ir_lists *lists,
                               void *docket) {
    const ir_folds *f = p->folds;
    ir_case *cases = (ir_case *)(void *)sdf_on_cache_line(docket);
    uint64_t *masks =
        (uint64_t *)(cases +
                     sdf_least((int)(lists->edges[f->count] - lists->edges[0]), MOST_CASES));
    run_program((trial){p, f->at, lists, masks, cases}, boxes, f->at[f->count - 1].end);
    return masks;
}

const ir_intervals *sdf_bound_program(ir_pruner *p, const ir_intervals boxes[3],
                                      const ir_lists *lists) {
    ir_value output = p->folds->program->outputs.at[0];
    ir_case unread;
    run_program((trial){p, p->folds->at, lists, NULL, &unread}, boxes, output);
    return &p->intervals[output];
}
