#include "prune/regions.h"

#include "prune/cull.h"

#include <string.h>

/* Culling a list takes about as long as this many groups of lanes take to run over it. */
enum { RUNS_IN_A_SPLIT = 16 };

/* Lists up to this long are always worth a copy of their own. */
enum { LONG_LIST = 64 };

/* A row that some of a region's boxes need. It is packed, since it lies among words. */
typedef struct __attribute__((packed, aligned(4), may_alias)) needed_row {
    uint64_t boxes; /* a bit for each */
    uint32_t item;
} needed_row;

/* Most boxes are never visited, so a region keeps what culling found, and makes lists on demand.
 * Its needed_rows follow it. */
typedef struct region {
    uint32_t slots[IR_BOXES];
    uint32_t whole_lists; /* the place of those that it had as a box: exact in all of it */
    uint32_t ends[];      /* for each reduction, where its needed rows end */
} region;

static int reduction_count(const prune_thread *thread) {
    return thread->program->reductions->count;
}

static region *region_at(const region_cache *cache, uint32_t place) {
    return (region *)(cache->words + place);
}

static needed_row *needed_rows_of(region *r, int reductions) {
    return (needed_row *)(r->ends + reductions);
}

/* Its slots are empty. Returns 0 if the cache is full. */
static uint32_t claim_region(region_cache *cache, int reductions, uint32_t needed_rows,
                             uint32_t whole_lists) {
    size_t bytes =
        sizeof(region) + (size_t)reductions * sizeof(uint32_t) + needed_rows * sizeof(needed_row);
    uint32_t place = sdf__claim_words(cache, (uint32_t)(bytes / sizeof(uint32_t)));
    if (place) *region_at(cache, place) = (region){.whole_lists = whole_lists};
    return place;
}

uint32_t sdf__plant_tree(region_cache *cache, uint32_t lists, int reductions) {
    uint32_t top = claim_region(cache, reductions, 0, lists);
    SDF_ASSERT(top);
    for (int i = 0; i < IR_BOXES; i++) region_at(cache, top)->slots[i] = lists;
    return top;
}

/* Lists */

static uint32_t length_of(const region_cache *cache, uint32_t place, int reductions) {
    const box_lists *lists = box_lists_at(cache, place);
    return lists->edges[reductions] - lists->edges[0];
}

static uint32_t sum_of(const int *lengths, int reductions) {
    uint32_t sum = 0;
    for (int i = 0; i < reductions; i++) sum += (uint32_t)lengths[i];
    return sum;
}

uint32_t sdf__claim_lists(region_cache *cache, int reductions, const int *lengths) {
    uint32_t place =
        sdf__claim_words(cache, box_lists_size(reductions, sum_of(lengths, reductions)));
    if (!place) return 0;
    box_lists *lists = box_lists_at(cache, place);
    lists->heat = 0;
    lists->edges[0] = place + box_lists_head_size(reductions);
    for (int i = 0; i < reductions; i++)
        lists->edges[i + 1] = lists->edges[i] + (uint32_t)lengths[i];
    cache->words[lists->edges[reductions]] = 0; /* the spare item names the first row */
    return place;
}

row_lists sdf__read_lists(const region_cache *cache, uint32_t place, int reductions) {
    row_lists lists = {.words = cache->words};
    for (int i = 0; i <= reductions; i++) lists.edges[i] = box_lists_at(cache, place)->edges[i];
    return lists;
}

/* New lists with the same items, and a heat of their own; or 0. */
static uint32_t share_items(region_cache *cache, uint32_t original, int reductions) {
    uint32_t place = sdf__claim_words(cache, box_lists_head_size(reductions));
    if (!place) return 0;
    box_lists *lists = box_lists_at(cache, place);
    lists->heat = 0;
    memcpy(lists->edges, box_lists_at(cache, original)->edges,
           ((size_t)reductions + 1) * sizeof *lists->edges);
    return place;
}

static bool is_needed_in(const needed_row *row, uint32_t box) { return row->boxes >> box & 1; }

/* Returns 0 if the cache is full. A long list that culling has shortened by less than a quarter is
 * not worth its memory, so it shares the region's items. */
static uint32_t make_lists(region_cache *cache, region *r, uint32_t box, int reductions) {
    const needed_row *rows = needed_rows_of(r, reductions);
    int lengths[IR_MAX_REDUCTIONS] = {0};
    uint32_t count = 0;
    for (int i = 0; i < reductions; i++)
        for (; count < r->ends[i]; count++) lengths[i] += is_needed_in(&rows[count], box);
    uint32_t length = sum_of(lengths, reductions);
    if (length > LONG_LIST && length > length_of(cache, r->whole_lists, reductions) / 4 * 3)
        return share_items(cache, r->whole_lists, reductions);
    uint32_t place = sdf__claim_lists(cache, reductions, lengths);
    if (!place) return 0;

    /* With no branch: every item is written, and kept only if it is needed. The last of those that
     * are not lands on the spare item, which may name any row. */
    uint32_t *item = cache->words + box_lists_at(cache, place)->edges[0];
    for (uint32_t i = 0; i < count; i++) {
        *item = rows[i].item;
        item += is_needed_in(&rows[i], box);
    }
    return place;
}

/* If two threads list one box, the first sets the slot, and each uses its own lists this once. */
uint32_t sdf__list_box(const prune_thread *thread, box_address box) {
    region_cache *cache = thread->cache;
    uint32_t number = region_box_of(box.cell[0], box.cell[1], box.cell[2], box.shift);
    region *r = region_at(cache, box.slot - number);
    if (sdf__has_stopped(thread->workspace)) return r->whole_lists;
    uint32_t lists = make_lists(cache, r, number, reduction_count(thread)), expected = SLOT_EMPTY;
    if (!lists) lists = r->whole_lists;
    __atomic_compare_exchange_n(&cache->words[box.slot], &expected, lists, false, __ATOMIC_RELEASE,
                                __ATOMIC_RELAXED);
    return lists;
}

/* Splitting */

/* An edge may round to a float, but then no float lies between the two. */
static void lay_out_boxes(ir_boxes *boxes, box_address whole) {
    int shift = (int)whole.shift - BITS_IN_A_LEVEL;
    for (int axis = 0; axis < IR_AXES; axis++) {
        int32_t corner = (int32_t)(whole.cell[axis] >> whole.shift << whole.shift) - ORIGIN_CELL;
        IR_EACH_BOX(i) {
            int32_t low = corner + (region_box_along(i, axis) << shift);
            boxes->side[axis].low[i] = (float)low / CELLS_IN_A_UNIT;
            boxes->side[axis].high[i] = (float)(low + (1 << shift)) / CELLS_IN_A_UNIT;
        }
    }
}

/* `boxes_of_item` is what culling found of the lists at `whole`. Returns 0 if the cache is full. */
static uint32_t make_region(region_cache *cache, uint32_t whole, const uint64_t *boxes_of_item,
                            int reductions) {
    uint32_t length = length_of(cache, whole, reductions), needed = 0;
    uint64_t need_every_row = UINT64_MAX;
    for (uint32_t i = 0; i < length; i++) {
        needed += boxes_of_item[i] != 0;
        need_every_row &= boxes_of_item[i];
    }
    if (need_every_row == UINT64_MAX) cache->futile_splits++;
    uint32_t place = claim_region(cache, reductions, needed, whole), count = 0;
    if (!place) return 0;
    region *r = region_at(cache, place);
    const uint32_t *edges = box_lists_at(cache, whole)->edges;
    for (int i = 0; i < reductions; i++) {
        for (uint32_t item = edges[i]; item < edges[i + 1]; item++) {
            uint64_t boxes = boxes_of_item[item - edges[0]];
            if (boxes)
                needed_rows_of(r, reductions)[count++] = (needed_row){boxes, cache->words[item]};
        }
        r->ends[i] = count;
    }
    return place;
}

/* Returns false if the frame has stopped, or the cache is full. */
static bool split_box(prune_thread *thread, box_address box, uint32_t lists) {
    region_cache *cache = thread->cache;
    if (!thread->cull_scratch)
        thread->cull_scratch = prune_allocate(thread, 1, sdf__cull_scratch_size(cache->row_count));
    if (!thread->cull_scratch) return false;
    ir_boxes boxes;
    lay_out_boxes(&boxes, box);
    row_lists rows = sdf__read_lists(cache, lists, reduction_count(thread));
    const uint64_t *found = sdf__cull_rows(&thread->context, &boxes, &rows, thread->cull_scratch);
    uint32_t place = found ? make_region(cache, lists, found, reduction_count(thread)) : 0;
    if (place) __atomic_store_n(&cache->words[box.slot], slot_for_region(place), __ATOMIC_RELEASE);
    return place != 0;
}

/* Once the cache is half full, each further sixteenth doubles the length that is too short to
 * split. That leaves the last of the room to the longest lists. */
static uint32_t longest_unsplit(const region_cache *cache) {
    enum { PARTS = 16 };
    int parts_used = (int)(region_cache_used(cache) / (cache->capacity / PARTS));
    return (uint32_t)SHORT_LIST << max_int(min_int(parts_used, PARTS) - PARTS / 2, 0);
}

static bool may_split(const prune_thread *thread, box_address box, uint32_t lists) {
    const region_cache *cache = thread->cache;
    bool is_one_cell = box.shift == 0;
    bool lies_beyond = box.shift == TOP_BOX_SHIFT && box.slot != cache->top;
    return !is_one_cell && !lies_beyond && !region_cache_is_full(cache) &&
           length_of(cache, lists, reduction_count(thread)) > longest_unsplit(cache);
}

/* Of the threads that heat a box, the first to reach the mark splits it, and the others go on with
 * its lists. It tells them so by a heat that is far below 0, and gives the box back if it fails.
 *
 * Futile splits raise the mark, so that a scene that cannot be culled soon stops trying. */
bool sdf__heat_box(prune_thread *thread, box_address box, uint32_t lists) {
    const int32_t taken = INT32_MIN;
    if (!may_split(thread, box, lists)) return false;
    int32_t *heat = &box_lists_at(thread->cache, lists)->heat;
    int futile = atomic_load_explicit(&thread->cache->futile_splits, memory_order_relaxed);
    if (__atomic_add_fetch(heat, 1, __ATOMIC_RELAXED) < RUNS_IN_A_SPLIT + futile / 2) return false;
    if (__atomic_exchange_n(heat, taken, __ATOMIC_RELAXED) <= 0) return false;
    if (split_box(thread, box, lists)) return true;
    __atomic_store_n(heat, 0, __ATOMIC_RELAXED);
    return false;
}
