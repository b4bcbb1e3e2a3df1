/* A row is left out of a box for one of two reasons.
 *
 * Going forwards, it is bounded on the accumulators as they stand, and may be seen to change none.
 *
 * Going backwards, later rows may be seen to undo it. Take the run over all rows and the run over
 * the kept ones. At each row, an accumulator is dead, or the two runs must agree on it, or it is
 * tied to a distance: they may then disagree if that is above a ceiling in both. A row can go if it
 * writes only what is dead, or if its law keeps a tied distance above the ceiling. One that stays
 * ties what it changes, with a ceiling that is a reach above the lesser of the later one and its
 * shape. */
#include "prune/cull.h"

#include "field/workspace.h"

/* The backward pass takes this many rows at a time, which bounds the memory. */
enum { MAX_CASES = 2048 };

/* A row that changes something. Its distances are multiplied by its law's sense. */
typedef struct ir_case {
    _Alignas(SDF_CACHE_LINE) float floor[IR_BOXES]; /* it can go if the ceiling is no higher */
    float tops[2][IR_BOXES]; /* of its shape, and of the distance before it */
    float clear[IR_BOXES];   /* a reach below that distance */
    int32_t changes[IR_BOXES], is_lawful[IR_BOXES];
    float reach;
    bool is_negated[2]; /* the distance, and the shape */
    uint32_t item;
    uint8_t uses[IR_MAX_ACCUMULATORS];
} ir_case;

/* What later rows need of an accumulator. Those that are tied together have one number from TIED
 * up, to which their distance adds LEADS. */
enum { DEAD, AGREED, LEADS = 1, NEGATED = 2, TIED = 4 };

size_t sdf__docket_size(int rows) {
    return SDF_CACHE_LINE + (size_t)min_int(rows, MAX_CASES) * sizeof(ir_case) +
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

/* What a row picks now may be mixed later, and a weight of 0 does not silence an infinity. */
SDF_INLINE void check_passengers(const ir_pruner *p, const ir_plan *plan, int32_t *is_lawful) {
    for (const ir_rule *r = plan->rules + plan->shape_count; r < plan->rules + plan->count; r++) {
        for (int k = 0; k < 3 && (r->kind == IR_SELECT || r->kind == RULE_MIX); k++) {
            const ir_node *n = ir_at(p->folds->program, r->in[k]);
            if (n->type != IR_F32 || r->in[k] == plan->law.distance ||
                (p->folds->accumulated[r->in[k]] && n->op != IR_PHI))
                continue;
            EACH_BOX is_lawful[i] &= is_within(&p->intervals[r->in[k]], i, IR_LAW_VALUES);
        }
    }
}

/* Narrows the distance after the row by its law, and fills in its case. */
SDF_INLINE void apply_law(const ir_pruner *p, const ir_plan *plan, ir_intervals *after,
                          ir_case *c) {
    const ir_intervals *a = &p->intervals[plan->law.distance], *b = &p->intervals[plan->law.shape];
    float sense = plan->law.sense, b_sign = sense * plan->law.shape_sign;
    float rounding = plan->law.reach * 0x1p-18f, reach = plan->law.reach + rounding,
          rise = plan->law.rise + rounding;
    const float *a_low = sense > 0 ? a->low : a->high, *a_high = sense > 0 ? a->high : a->low;
    const float *b_low = b_sign > 0 ? b->low : b->high, *b_high = b_sign > 0 ? b->high : b->low;
    float *low = sense > 0 ? after->low : after->high, *high = sense > 0 ? after->high : after->low;
    EACH_BOX c->is_lawful[i] = is_within(b, i, IR_LAW_VALUES) &
                               -(sense * a_low[i] >= -IR_LAW_VALUES) &
                               -(sense * a_high[i] <= IR_LAW_DISTANCES);
    if (plan->fold->mixes_passengers) check_passengers(p, plan, c->is_lawful);
    EACH_BOX {
        float x = sense * a_low[i], y = b_sign * b_low[i];
        float top =
            sdf_lesser(c->tops[0][i] = b_sign * b_high[i], c->tops[1][i] = sense * a_high[i]);
        float least =
            sdf_lesser(lowered(sdf_lesser(x, y), rounding), lowered(sdf_greater(x, y), reach));
        least = sdf_greater(sense * low[i], sdf_select(c->is_lawful[i] != 0, least, -SDF_INFINITY));
        low[i] = sense * least;
        high[i] = sense * sdf_lesser(sense * high[i], sdf_select(c->is_lawful[i] != 0,
                                                                 raised(top, rise), SDF_INFINITY));
        c->clear[i] = lowered(x, reach);
        c->floor[i] = sdf_greater(lowered(y, reach), sdf_lesser(x, least));
    }
    c->reach = reach;
    c->is_negated[0] = sense < 0;
    c->is_negated[1] = b_sign < 0;
}

/* Takes the accumulators through a row. Returns whether it may change any. */
SDF_INLINE bool try_row(const ir_pruner *p, const ir_plan *plan, ir_case *c) {
    const ir_bounding job = {p->folds, p->words, p->intervals, NULL, 0};
    const ir_values accumulators = plan->fold->accumulators;
    int32_t any = 0;
    ir_follow(job, p->isa, plan->rules, plan->count);
    EACH_BOX c->changes[i] = c->is_lawful[i] = 0;
    c->is_negated[0] = c->is_negated[1] = false;
    for (int k = 0; k < accumulators.count; k++) {
        if (!((c->uses[k] = plan->uses[k]) & IS_WRITTEN)) continue;
        const ir_intervals *held = &p->intervals[accumulators.at[k]],
                           *after = &p->intervals[plan->next[k]];
        const int32_t *tag = ir_tags(&job, plan->next[k]);
        copy_bounds(&p->after[k], after);
        SDF_PRAGMA(omp simd simdlen(16) reduction(| : any))
        for (int i = 0; i < IR_BOXES; i++)
            any |= c->changes[i] |=
                -(tag[i] != IS_ACCUMULATOR + k) &
                (-(held->low[i] != after->high[i]) | -(held->high[i] != after->low[i]));
    }
    if (!any) return false;
    if (plan->law.sense != 0)
        apply_law(p, plan, &p->after[ir_accumulator_number(plan->fold, plan->law.distance)], c);
    for (int k = 0; k < accumulators.count; k++)
        if (plan->uses[k] & IS_WRITTEN)
            copy_bounds(&p->intervals[accumulators.at[k]], &p->after[k]);
    return true;
}

/* Going backwards, each accumulator's need is in the tags of `needs`, and a ceiling in the lows.
 * Gives the boxes in which the row stays, and the ceilings that it goes by. */
SDF_INLINE void weigh_case(const ir_case *c, const ir_intervals *needs, int count, int32_t *stays,
                           float *ceiling) {
    int32_t is_tied[IR_BOXES];
    const ir_intervals *lead = needs;
    for (int k = 0; k < count; k++)
        if (c->uses[k] & IS_DISTANCE) lead = &needs[k];
    int32_t wanted = LEADS + c->is_negated[0] * NEGATED;
    EACH_BOX {
        stays[i] = 0;
        is_tied[i] =
            c->is_lawful[i] & -(lead->tag[i] >= TIED) & -((lead->tag[i] & (TIED - 1)) == wanted);
    }
    for (int k = 0; k < count; k++) {
        const int32_t *need = needs[k].tag;
        if (!(c->uses[k] & IS_WRITTEN)) continue;
        EACH_BOX stays[i] |= -(need[i] != DEAD);
        if (!(c->uses[k] & IS_CHANGED) || &needs[k] == lead) continue;
        EACH_BOX is_tied[i] &= -(need[i] == DEAD) | -(need[i] == lead->tag[i] - LEADS);
    }
    EACH_BOX {
        stays[i] &= c->changes[i] & ~(is_tied[i] & -(c->floor[i] >= lead->low[i]));
        ceiling[i] = sdf_select(is_tied[i] != 0, lead->low[i], SDF_INFINITY);
    }
}

/* What a row that stays needs of one accumulator. Where its shape is one, all that it only reads is
 * tied to that in the same way, unless a later row needs it. Their ceiling need not rise where the
 * distance is out of reach. */
SDF_INLINE void pass_need(const ir_case *c, int number, uint8_t use, bool merges,
                          ir_intervals *need, const int32_t *stays, const float *ceiling) {
    int side = !(use & IS_CHANGED);
    int32_t tie = (2 * number + side + 1) * TIED + c->is_negated[side] * NEGATED +
                  (use & (IS_DISTANCE | IS_SHAPE) ? LEADS : 0);
    int32_t plain = use & IS_READ ? AGREED : DEAD, always = -!side,
            if_dead = -(merges && !(use & IS_WRITTEN));
    const float *top = c->tops[side], reach = c->reach, rounding = reach * 0x1p-18f;
    EACH_BOX {
        int32_t ties = c->is_lawful[i] & (always | (if_dead & -(need->tag[i] == DEAD)));
        int32_t next = plain ^ ((plain ^ tie) & ties);
        need->tag[i] ^= (need->tag[i] ^ next) & stays[i];
        float lesser = sdf_lesser(ceiling[i], top[i]);
        float room =
            sdf_select(side & (c->clear[i] >= raised(ceiling[i], rounding)), rounding, reach);
        need->low[i] = sdf_select(stays[i] != 0, raised(lesser, room), need->low[i]);
    }
}

SDF_INLINE uint64_t mask_of(const int32_t *truths) {
    uint32_t low = 0, high = 0;
    SDF_PRAGMA(omp simd simdlen(16) reduction(| : low, high))
    for (int i = 0; i < 32; i++)
        low |= (uint32_t)truths[i] & 1u << i, high |= (uint32_t)truths[32 + i] & 1u << i;
    return (uint64_t)high << 32 | low;
}

/* After the fold's last row, only its results are needed. */
SDF_INLINE void review(const trial *t, int cases, bool is_last) {
    ir_intervals *needs = t->p->after;
    int count = t->fold->accumulators.count;
    for (int k = 0; k < count; k++) {
        int32_t need = is_last && !t->fold->results.at[k] ? DEAD : AGREED;
        EACH_BOX needs[k].tag[i] = need;
    }
    while (cases--) {
        const ir_case *c = &t->cases[cases];
        _Alignas(SDF_CACHE_LINE) int32_t stays[IR_BOXES];
        _Alignas(SDF_CACHE_LINE) float ceiling[IR_BOXES];
        weigh_case(c, needs, count, stays, ceiling);
        if (!(t->masks[c->item] = mask_of(stays))) continue;
        bool merges = false;
        for (int k = 0; k < count; k++) merges |= c->uses[k] & IS_SHAPE;
        for (int k = 0; k < count; k++)
            if (c->uses[k]) pass_need(c, cases, c->uses[k], merges, &needs[k], stays, ceiling);
    }
}

SDF_INLINE void try_rows(const void *batch, const void *data) {
    const trial *t = batch;
    const uint32_t *words = t->lists->words, *edges = t->lists->edges + (t->fold - t->p->folds->at);
    int count = 0;
    (void)data;
    for (uint32_t item = edges[0]; item < edges[1]; item++) {
        ir_case *c = &t->cases[count];
        bool changes = try_row(t->p, sdf__load_row(t->p, t->fold, words + words[item]), c);
        if (!t->masks) continue;
        t->masks[c->item = item - t->lists->edges[0]] = 0;
        count += changes;
        if (count < MAX_CASES && item + 1 < edges[1]) continue;
        review(t, count, item + 1 == edges[1]);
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
    sdf__run_kernel(&TRY_ROWS, t->p->isa, t, NULL);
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
                   (n->op != IR_RESULT || sdf__ir_fold_number(f, n->in[0]) < 0)) {
            ir_follow((ir_bounding){f, p->words, p->intervals, NULL, 0}, p->isa, &p->rules[*v], 1);
        }
    }
}

const uint64_t *sdf__judge_rows(ir_pruner *p, const ir_intervals boxes[3], const ir_lists *lists,
                                void *docket) {
    const ir_folds *f = p->folds;
    ir_case *cases = (ir_case *)(void *)sdf__on_cache_line(docket);
    uint64_t *masks =
        (uint64_t *)(cases + min_int((int)(lists->edges[f->count] - lists->edges[0]), MAX_CASES));
    run_program((trial){p, f->at, lists, masks, cases}, boxes, f->at[f->count - 1].end);
    return masks;
}

const ir_intervals *sdf__bound_program(ir_pruner *p, const ir_intervals boxes[3],
                                       const ir_lists *lists) {
    ir_value output = p->folds->program->outputs.at[0];
    ir_case unread;
    run_program((trial){p, p->folds->at, lists, NULL, &unread}, boxes, output);
    return &p->intervals[output];
}
