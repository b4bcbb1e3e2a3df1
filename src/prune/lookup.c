/* Runs a pruned program: takes each point down the tree to its box, and gives each lane that box's
 * lists. This is on the path of every step of every ray, so all of it goes a vector at a time. */
#include "prune/over_lists.h"
#include "prune/regions.h"

#include <string.h>

_Static_assert(PRUNE_FIRST_EDGE_INPUT + IR_MAX_REDUCTIONS + 1 == EXEC_INPUTS,
               "a call's inputs are a point and the lists' edges");

/* Enough to hide the misses in the processor's cache, and few enough to stay in its first level. */
enum { MAX_POINTS = 512 };

/* The widest vector; and how many reads of slots are started together. */
enum { VECTOR = 16, READS = 8 };
_Static_assert(SDF_LANES == 2 * VECTOR, "a group is two vectors");

/* The arrays have an entry for each point. */
typedef struct point_lookup {
    _Alignas(EXEC_LINE) uint32_t cells[IR_AXES][MAX_POINTS];
    uint32_t slots[MAX_POINTS], shifts[MAX_POINTS]; /* of the box that it has come down to */
    uint32_t contents[MAX_POINTS];                  /* of that slot */
    uint32_t edges[IR_MAX_REDUCTIONS + 1][MAX_POINTS];
    const float *points[IR_AXES];
    int count;
    uint64_t rows_to_run; /* at most, summed over the groups */
} point_lookup;

size_t sdf__point_lookup_size(void) { return sdf__whole_lines(sizeof(point_lookup)); }

/* `first` is where i's vector starts. A loop that ORs what it finds does so into one vector, and
 * then calls all_bits: compilers make poor code of a reduction to one word. */
#define EACH_POINT(i, first, count)                                                                \
    for (int first = 0; first < (count); first += VECTOR) SDF_SIMD_BY(16)                          \
    for (int i = first; i < first + VECTOR; i++)

SDF_INLINE uint32_t all_bits(const uint32_t lanes[VECTOR]) {
    uint64_t pairs[VECTOR / 2], all = 0;
    memcpy(pairs, lanes, sizeof pairs);
    SDF_UNROLL
    for (int i = 0; i < VECTOR / 2; i++) all |= pairs[i];
    return (uint32_t)(all | all >> 32);
}

SDF_INLINE box_address address_of(const point_lookup *l, int i) {
    return (box_address){
        l->slots[i], l->shifts[i], {l->cells[0][i], l->cells[1][i], l->cells[2][i]}};
}

/* The slot of point i's box, in the region that `content` names. */
SDF_INLINE uint32_t slot_within(const point_lookup *l, int i, uint32_t content, uint32_t shift) {
    return slot_region(content) +
           region_box_of(l->cells[0][i], l->cells[1][i], l->cells[2][i], shift);
}

/* Returns the bits in which the points' cells are not all the same. */
SDF_INLINE uint32_t find_cells(point_lookup *l, int count) {
    uint32_t differing[VECTOR] = {0};
    for (int axis = 0; axis < IR_AXES; axis++) {
        const float *x = l->points[axis];
        uint32_t *cells = l->cells[axis], first_cell = region_cell_of(x[0]);
        SDF_SIMD
        for (int i = 0; i < count; i++) cells[i] = region_cell_of(x[i]);
        EACH_POINT(i, first, count) differing[i - first] |= cells[i] ^ first_cell;
    }
    return all_bits(differing);
}

/* The first point goes down for all, as far as they share a box. */
SDF_INLINE void start_descent(point_lookup *l, int count, const region_cache *cache) {
    uint32_t differing = find_cells(l, count);
    uint32_t shift = TOP_BOX_SHIFT + BITS_IN_A_LEVEL, slot = 0;
    uint32_t content = slot_for_region(cache->top);
    while (slot_is_split(content) && !(differing >> (shift - BITS_IN_A_LEVEL))) {
        shift -= BITS_IN_A_LEVEL;
        slot = slot_within(l, 0, content, shift);
        content = slot_read(cache->words, slot);
    }
    EACH_POINT(i, first, count) {
        l->slots[i] = slot;
        l->shifts[i] = shift;
        l->contents[i] = content;
    }
}

/* Each point whose box is split goes down a level. The others read their slot again, so that no
 * branch depends on a point. Returns whether any went. */
SDF_INLINE bool descend(point_lookup *l, int count, const uint32_t *words) {
    uint32_t went[VECTOR] = {0};
    EACH_POINT(i, first, count) {
        ir_mask goes = ir_mask_if(slot_is_split(l->contents[i]));
        l->shifts[i] -= (uint32_t)(BITS_IN_A_LEVEL & goes);
        uint32_t below = slot_within(l, i, l->contents[i], l->shifts[i]);
        l->slots[i] = (uint32_t)ir_pick(goes, (int32_t)below, (int32_t)l->slots[i]);
        went[i - first] |= (uint32_t)goes;
    }
    if (!all_bits(went)) return false;
    for (int first = 0; first < count; first += READS) {
        SDF_UNROLL
        for (int i = first; i < first + READS; i++) l->contents[i] = slot_read(words, l->slots[i]);
    }
    return true;
}

/* An earlier point of the batch may have listed the box by now. */
SDF_INLINE uint32_t lists_of_empty_box(const prune_thread *thread, box_address box) {
    uint32_t content = slot_read(thread->cache->words, box.slot);
    if (content != SLOT_EMPTY && !slot_is_split(content)) return content;
    return sdf__list_box(thread, box);
}

SDF_INLINE void read_edges(const prune_thread *thread, point_lookup *l, int count, int reductions) {
    const region_cache *cache = thread->cache;
    for (int first = 0; first < count; first += READS) {
        SDF_UNROLL
        for (int i = first; i < first + READS; i++)
            __builtin_prefetch(box_lists_at(cache, l->contents[i])->edges);
    }
    for (int i = 0; i < count; i++) {
        if (__builtin_expect(l->contents[i] == SLOT_EMPTY, 0))
            l->contents[i] = lists_of_empty_box(thread, address_of(l, i));
        const box_lists *lists = box_lists_at(cache, l->contents[i]);
        l->edges[0][i] = lists->edges[0];
        l->edges[1][i] = lists->edges[1];
    }
    for (int edge = 2; edge <= reductions; edge++)
        for (int i = 0; i < count; i++)
            l->edges[edge][i] = box_lists_at(cache, l->contents[i])->edges[edge];
}

/* Each lane's number rides below its length, so that one maximum finds both. */
SDF_INLINE int longest_lane(const uint32_t lengths[SDF_LANES]) {
    uint32_t keys[SDF_LANES], max = 0;
    SDF_SIMD_BY(16)
    for (int i = 0; i < SDF_LANES; i++) keys[i] = lengths[i] * SDF_LANES + (uint32_t)i;
    SDF_UNROLL
    for (int i = 0; i < SDF_LANES; i++) max = keys[i] > max ? keys[i] : max;
    return (int)(max % SDF_LANES);
}

/* A group waits for its longest lists, so their box takes the heat. Returns whether any split. */
SDF_INLINE bool heat_boxes(prune_thread *thread, point_lookup *l, int count, int reductions) {
    bool has_split = false;
    l->rows_to_run = 0;
    for (int first = 0; first < count; first += SDF_LANES) {
        uint32_t lengths[SDF_LANES];
        SDF_SIMD_BY(16)
        for (int i = 0; i < SDF_LANES; i++)
            lengths[i] = l->edges[reductions][first + i] - l->edges[0][first + i];
        uint32_t at_least_longest = all_bits(lengths) | all_bits(lengths + VECTOR);
        if (at_least_longest <= SHORT_LIST) {
            l->rows_to_run += at_least_longest;
            continue;
        }
        int lane = longest_lane(lengths);
        l->rows_to_run += lengths[lane];
        has_split |= sdf__heat_box(thread, address_of(l, first + lane), l->contents[first + lane]);
    }
    return has_split;
}

/* After a split it starts again, since there are shorter lists to be had. */
SDF_INLINE void find_lists(const void *batch, const void *data) {
    prune_thread *thread = *(prune_thread *const *)batch;
    point_lookup *l = thread->lookup;
    int count = l->count & -SDF_LANES; /* which it is anyway, but the compiler must see that */
    int reductions = thread->program->reductions->count;
    (void)data;
    do {
        start_descent(l, count, thread->cache);
        while (descend(l, count, thread->cache->words)) {
        }
        read_edges(thread, l, count, reductions);
    } while (heat_boxes(thread, l, count, reductions));
}
SDF_STAMP(find_lists, find_lists)

static uint64_t rows_unpruned(const prune_thread *thread, const exec_call *call) {
    return (uint64_t)thread->cache->row_count * (uint64_t)(call->count / SDF_LANES);
}

/* A row costs about twice as much when each lane reads its own. So where the lists leave out less
 * than half, the program's own machine is faster. */
static machine_outcome run_batch(prune_thread *thread, machine_runner *whole, exec_call *call) {
    static const sdf_kernels FIND_LISTS = SDF_KERNELS(find_lists);
    point_lookup *l = thread->lookup;
    SDF_ASSERT(call->count <= MAX_POINTS && call->count % SDF_LANES == 0);
    l->count = call->count;
    for (int axis = 0; axis < IR_AXES; axis++) l->points[axis] = call->inputs[axis];
    for (int edge = 0; edge <= IR_MAX_REDUCTIONS; edge++)
        call->inputs[PRUNE_FIRST_EDGE_INPUT + edge] = (const float *)l->edges[edge];
    sdf__run_kernel(&FIND_LISTS, thread->program->isa, &thread, NULL);
    bool pays = 2 * l->rows_to_run < rows_unpruned(thread, call);
    thread->rows_run += pays ? l->rows_to_run : rows_unpruned(thread, call);
    return sdf__run_machine(pays ? &thread->over_lists : whole, call);
}

machine_outcome sdf__run_pruned(prune_thread *thread, machine_runner *whole, exec_call *call) {
    SDF_ASSERT(sdf__can_prune(thread->program));
    if (!thread->cache->top) {
        thread->rows_run += rows_unpruned(thread, call);
        return sdf__run_machine(whole, call);
    }
    thread->over_lists.memories.words[IR_LISTS] = thread->cache->words;
    machine_outcome outcome = MACHINE_DONE;
    for (int first = 0; first < call->count && outcome == MACHINE_DONE; first += MAX_POINTS) {
        exec_call batch;
        batch.count = min_int(call->count - first, MAX_POINTS);
        for (int axis = 0; axis < IR_AXES; axis++) batch.inputs[axis] = call->inputs[axis] + first;
        for (int i = 0; i < whole->machine->outputs; i++)
            batch.outputs[i] = call->outputs[i] + first;
        outcome = run_batch(thread, whole, &batch);
    }
    return outcome;
}

uint64_t sdf__rows_run(const prune_thread *thread) { return thread->rows_run; }
