/* Runs a pruned program: finds each point's box, and gives each lane that box's lists. */
#include "prune/regions.h"

#include <string.h>

enum { MAX_POINTS = 512 };
_Static_assert(3 + IR_MAX_FOLDS + 1 <= EXEC_INPUTS, "a call can take the lists' edges");

typedef struct descent {
    _Alignas(EXEC_LINE) uint32_t cells[3][MAX_POINTS];
    uint32_t slots[MAX_POINTS], shifts[MAX_POINTS], found[MAX_POINTS];
    uint32_t edges[IR_MAX_FOLDS + 1][MAX_POINTS];
    const float *points[3];
    surveyor *surveyor;
    int count;
    uint64_t turns; /* that the groups with long lists will take */
} descent;

/* Loops go a vector at a time, and fold what they gather into one. */
enum { VECTOR = 16 };
#define EACH_POINT                                                                                 \
    for (int first = 0; first < count; first += VECTOR) SDF_SIMD_BY(16)                            \
    for (int i = first; i < first + VECTOR; i++)

SDF_INLINE uint32_t all_bits(const uint32_t *lanes) {
    uint64_t pairs[VECTOR / 2], all = 0;
    memcpy(pairs, lanes, sizeof pairs);
    SDF_UNROLL
    for (int i = 0; i < VECTOR / 2; i++) all |= pairs[i];
    return (uint32_t)(all | all >> 32);
}

SDF_INLINE box_address address_of(const descent *d, int i) {
    return (box_address){
        d->slots[i], d->shifts[i], {d->cells[0][i], d->cells[1][i], d->cells[2][i]}};
}

/* The first point goes down for all, as far as they share a box. */
SDF_INLINE void start_descent(descent *d, int count) {
    const atlas *a = d->surveyor->atlas;
    uint32_t lanes[VECTOR] = {0}, shift = TOP_SHIFT + 2, found = IS_REGION | a->top, slot = 0;
    for (int k = 0; k < 3; k++) {
        const float *x = d->points[k];
        uint32_t *cell = d->cells[k], own = cell_of(x[0]);
        SDF_SIMD
        for (int i = 0; i < count; i++) cell[i] = cell_of(x[i]);
        EACH_POINT lanes[i - first] |= cell[i] ^ own;
    }
    uint32_t differing = all_bits(lanes);
    while (found & IS_REGION && !(differing >> (shift - 2))) {
        shift -= 2;
        slot = found - IS_REGION + box_of(d->cells[0][0], d->cells[1][0], d->cells[2][0], shift);
        found = read_slot(a->words, slot);
    }
    EACH_POINT d->slots[i] = slot, d->shifts[i] = shift, d->found[i] = found;
}

/* All go down a level together, so that no branch depends on a point. Returns whether any went. */
SDF_INLINE bool descend(descent *d, int count) {
    const uint32_t *words = d->surveyor->atlas->words;
    uint32_t lanes[VECTOR] = {0};
    EACH_POINT {
        uint32_t goes = -(d->found[i] >> 31), shift = d->shifts[i] -= 2 & goes;
        uint32_t slot =
            d->found[i] - IS_REGION + box_of(d->cells[0][i], d->cells[1][i], d->cells[2][i], shift);
        d->slots[i] ^= (d->slots[i] ^ slot) & goes;
        lanes[i - first] |= goes;
    }
    bool any = all_bits(lanes);
    for (int first = 0; any && first < count; first += 8) {
        SDF_UNROLL
        for (int i = first; i < first + 8; i++) d->found[i] = read_slot(words, d->slots[i]);
    }
    return any;
}

SDF_INLINE void read_edges(descent *d, int count, int folds) {
    const uint32_t *words = d->surveyor->atlas->words;
    for (int first = 0; first < count; first += 8) {
        SDF_UNROLL
        for (int i = first; i < first + 8; i++) __builtin_prefetch(words + d->found[i] + 1);
    }
    for (int i = 0; i < count; i++) {
        if (__builtin_expect(!d->found[i], 0)) {
            uint32_t now = read_slot(words, d->slots[i]);
            d->found[i] =
                now && now < IS_REGION ? now : sdf__list_box(d->surveyor, address_of(d, i));
        }
        d->edges[0][i] = words[d->found[i] + 1];
        d->edges[1][i] = words[d->found[i] + 2];
    }
    for (int f = 2; f <= folds; f++)
        for (int i = 0; i < count; i++) d->edges[f][i] = words[d->found[i] + 1 + (uint32_t)f];
}

/* A group waits for its longest list. Returns whether that made a region of any box. */
SDF_INLINE bool charge_boxes(descent *d, int count, int folds) {
    bool refined = false;
    d->turns = 0;
    for (int first = 0; first < count; first += SDF_LANES) {
        uint32_t lengths[SDF_LANES];
        SDF_SIMD_BY(16)
        for (int i = 0; i < SDF_LANES; i++)
            lengths[i] = d->edges[folds][first + i] - d->edges[0][first + i];
        if ((all_bits(lengths) | all_bits(lengths + VECTOR)) <= SHORT_LIST) continue;
        uint32_t longest = 0;
        SDF_SIMD_BY(16)
        for (int i = 0; i < SDF_LANES; i++) lengths[i] = lengths[i] * SDF_LANES + (uint32_t)i;
        SDF_UNROLL
        for (int i = 0; i < SDF_LANES; i++) longest = lengths[i] > longest ? lengths[i] : longest;
        int i = first + (int)(longest % SDF_LANES);
        d->turns += longest / SDF_LANES;
        refined |= sdf__heat_box(d->surveyor, address_of(d, i), d->found[i]);
    }
    return refined;
}

SDF_INLINE void find_lists(const void *batch, const void *data) {
    descent *d = *(descent *const *)batch;
    int count = d->count & -SDF_LANES, folds = d->surveyor->analysis->folds->count;
    (void)data;
    do {
        start_descent(d, count);
        while (descend(d, count)) {
        }
        read_edges(d, count, folds);
    } while (charge_boxes(d, count, folds));
}
SDF_STAMP(find_lists, find_lists)

/* Where the lists leave out little, it is faster for all lanes to read the same row. */
machine_outcome sdf__run_pruned(surveyor *s, machine_runner *unpruned, exec_call *whole) {
    if (!s->atlas->top) return sdf__run_machine(unpruned, whole);
    s->over_lists.memories.words[IR_LISTS] = s->atlas->words;
    static const sdf_kernels FIND_LISTS = SDF_KERNELS(find_lists);
    const machine *m = &s->analysis->over_lists;
    descent d, *batch = &d;
    d.surveyor = s;
    for (int first = 0; first < whole->count; first += MAX_POINTS) {
        exec_call call;
        call.count = d.count = min_int(whole->count - first, MAX_POINTS);

        for (int k = 0; k < 3; k++) call.inputs[k] = d.points[k] = whole->inputs[k] + first;
        for (int k = 3; k < EXEC_INPUTS; k++) call.inputs[k] = (const float *)d.edges[k - 3];
        for (int k = 0; k < m->outputs; k++) call.outputs[k] = whole->outputs[k] + first;
        sdf__run_kernel(&FIND_LISTS, m->isa, &batch, NULL);
        bool pays = 2 * d.turns < (uint64_t)s->atlas->rows * (uint64_t)(d.count / SDF_LANES);
        machine_runner *runner = pays ? &s->over_lists : unpruned;
        machine_outcome outcome = sdf__run_machine(runner, &call);
        unpruned->endless_loop = runner->endless_loop;
        if (outcome != MACHINE_DONE) return outcome;
    }
    return MACHINE_DONE;
}
