#include "prune/backward.h"

/* What has been decided of the row at hand, in each box. */
typedef struct row_verdict {
    _Alignas(SDF_CACHE_LINE) ir_mask stays[IR_BOXES];
    float ceiling[IR_BOXES]; /* of the group that takes all that it replaces; or else infinite */
} row_verdict;

SDF_INLINE need_kind leader_kind(bool is_negated) {
    return is_negated ? NEED_LEADS_NEGATED : NEED_LEADS;
}

/* -1 if the row uses none in that way. */
SDF_INLINE int accumulator_used(const row_effect *row, int count, accumulator_use use) {
    for (int k = 0; k < count; k++)
        if (row->uses[k] & use) return k;
    return -1;
}

/* The ceiling, where the row's blend bound holds, its distance leads a group in the same sense, and
 * all else that it replaces is dead or follows that. */
SDF_INLINE void find_ceiling(const row_effect *row, const accumulator_need *needs, int count,
                             row_verdict *verdict, ir_mask *is_tied) {
    int distance = accumulator_used(row, count, USE_AS_DISTANCE);
    const accumulator_need *leader = &needs[max_int(distance, 0)]; /* with none, no bound holds */
    int32_t wanted = (int32_t)leader_kind(row->a_is_negated);
    IR_EACH_BOX(i) is_tied[i] = row->has_bound[i] & ir_mask_if(leader->kind[i] == wanted);
    for (int k = 0; k < count; k++) {
        if (!(row->uses[k] & USE_REPLACES) || k == distance) continue;
        const accumulator_need *need = &needs[k];
        IR_EACH_BOX(i) {
            ir_mask follows = ir_mask_if(need->kind[i] == NEED_FOLLOWS) &
                              ir_mask_if(need->group[i] == leader->group[i]);
            is_tied[i] &= ir_mask_if(need->kind[i] == NEED_DEAD) | follows;
        }
    }
    IR_EACH_BOX(i)
    verdict->ceiling[i] = ir_pick_float(is_tied[i], leader->ceiling[i], SDF_INFINITY);
}

SDF_INLINE void decide_row(const row_effect *row, const accumulator_need *needs, int count,
                           row_verdict *verdict) {
    ir_mask is_tied[IR_BOXES];
    find_ceiling(row, needs, count, verdict, is_tied);
    IR_EACH_BOX(i) verdict->stays[i] = 0;
    for (int k = 0; k < count; k++) {
        if (!(row->uses[k] & USE_WRITES)) continue;
        IR_EACH_BOX(i) verdict->stays[i] |= ir_mask_if(needs[k].kind[i] != NEED_DEAD);
    }
    IR_EACH_BOX(i) {
        ir_mask is_undone = is_tied[i] & ir_mask_if(row->floor[i] >= verdict->ceiling[i]);
        verdict->stays[i] &= row->changes[i] & ~is_undone;
    }
}

/* The needs before a row, in the boxes where it stays. */

/* How the row would tie one accumulator. */
typedef struct tie {
    int32_t kind, group;
    ir_mask if_dead, if_live; /* whether it does, by the need after the row */
} tie;

SDF_INLINE void update_kind(const row_effect *row, const row_verdict *verdict, uint8_t use, tie t,
                            accumulator_need *need) {
    int32_t untied = use & USE_READS ? NEED_EXACT : NEED_DEAD;
    IR_EACH_BOX(i) {
        ir_mask is_dead = ir_mask_if(need->kind[i] == NEED_DEAD);
        ir_mask ties = row->has_bound[i] & ir_pick(is_dead, t.if_dead, t.if_live);
        need->kind[i] = ir_pick(verdict->stays[i], ir_pick(ties, t.kind, untied), need->kind[i]);
        need->group[i] = ir_pick(verdict->stays[i], t.group, need->group[i]);
    }
}

/* A distance that is a reach above the shape is forgotten. One that is a reach above the later
 * ceiling is either forgotten, or leaves a result above that ceiling. So the lower will do. */
SDF_INLINE void update_distance_ceiling(const row_effect *row, const row_verdict *verdict,
                                        accumulator_need *need) {
    float reach = row->reach;
    IR_EACH_BOX(i) {
        float ceiling = blend_raised(sdf_lesser(verdict->ceiling[i], row->b_high[i]), reach);
        need->ceiling[i] = ir_pick_float(verdict->stays[i], ceiling, need->ceiling[i]);
    }
}

/* The same with a and b swapped. But where a is itself a reach above the later ceiling, blending
 * cannot take the result below that. The ceiling then need not rise, which in a deep tree it would
 * at every level. */
SDF_INLINE void update_shape_ceiling(const row_effect *row, const row_verdict *verdict,
                                     accumulator_need *need) {
    float reach = row->reach, rounding = blend_rounding(reach);
    IR_EACH_BOX(i) {
        bool is_clear = row->a_low_less_reach[i] >= blend_raised(verdict->ceiling[i], rounding);
        float ceiling = blend_raised(sdf_lesser(verdict->ceiling[i], row->a_high[i]),
                                     sdf_select(is_clear, rounding, reach));
        need->ceiling[i] = ir_pick_float(verdict->stays[i], ceiling, need->ceiling[i]);
    }
}

/* A row makes up to two groups. The first is what it replaces. The second is for a row that joins
 * two subtrees, and so has an accumulator for its shape: where that shape loses outright, nothing
 * of its subtree is used. So all that the row only reads follows the shape, unless a later row
 * needs it. */
enum { GROUPS_IN_A_ROW = 2 };

SDF_INLINE void update_needs(const row_effect *row, const row_verdict *verdict, int first_group,
                             accumulator_need *needs, int count) {
    bool joins_subtrees = accumulator_used(row, count, USE_AS_SHAPE) >= 0;
    for (int k = 0; k < count; k++) {
        uint8_t use = row->uses[k];
        if (!use) continue;
        tie t = {.kind = NEED_FOLLOWS};
        if (use & USE_REPLACES) {
            t.group = first_group;
            t.if_dead = t.if_live = ir_mask_if(true);
        } else if (joins_subtrees && !(use & USE_WRITES)) {
            t.group = first_group + 1;
            t.if_dead = ir_mask_if(true);
        }
        if (use & USE_AS_DISTANCE) {
            SDF_ASSERT(use & USE_REPLACES);
            t.kind = (int32_t)leader_kind(row->a_is_negated);
            update_distance_ceiling(row, verdict, &needs[k]);
        } else if (use & USE_AS_SHAPE) {
            t.kind = (int32_t)leader_kind(row->b_is_negated);
            update_shape_ceiling(row, verdict, &needs[k]);
        }
        update_kind(row, verdict, use, t, &needs[k]);
    }
}

/* In two halves, so that each box's bit stays in a lane of 32. */
SDF_INLINE uint64_t bits_of(const ir_mask *masks) {
    enum { HALF = IR_BOXES / 2 };
    uint32_t low = 0, high = 0;
    SDF_PRAGMA(omp simd simdlen(16) reduction(| : low, high))
    for (int i = 0; i < HALF; i++) {
        low |= (uint32_t)masks[i] & 1u << i;
        high |= (uint32_t)masks[HALF + i] & 1u << i;
    }
    return (uint64_t)high << HALF | low;
}

typedef struct backward_job {
    row_run run;
    uint64_t *boxes;
} backward_job;

SDF_INLINE void cull_backwards(const void *batch, const void *data) {
    const backward_job job = *(const backward_job *)batch;
    accumulator_need *needs = ((const prune_context *)data)->needs;
    int count = job.run.reduction->accumulators.count;
    for (int k = 0; k < count; k++) {
        bool is_dead = job.run.ends_list && !job.run.reduction->results.at[k];
        IR_EACH_BOX(i) needs[k].kind[i] = is_dead ? NEED_DEAD : NEED_EXACT;
    }
    for (int number = job.run.count - 1; number >= 0; number--) {
        const row_effect *row = &job.run.effects[number];
        row_verdict verdict;
        decide_row(row, needs, count, &verdict);
        job.boxes[row->position] = bits_of(verdict.stays);
        if (job.boxes[row->position])
            update_needs(row, &verdict, number * GROUPS_IN_A_ROW, needs, count);
    }
}
SDF_STAMP(cull_backwards, cull_backwards)

void sdf__cull_backwards(const prune_context *c, row_run run, uint64_t *boxes) {
    static const sdf_kernels CULL_BACKWARDS = SDF_KERNELS(cull_backwards);
    sdf__run_kernel(&CULL_BACKWARDS, c->in_space.isa, &(backward_job){run, boxes}, c);
}
