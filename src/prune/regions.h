/* The tree of space that knows which rows matter where.
 *
 * A region is a cube cut into 4x4x4 boxes, for which one round of culling has found the rows that
 * each needs. A box goes through three states, and its slot in the region says which:
 *
 *     empty    no point has fallen in it yet
 *     listed   it has lists that are exact in it, which points there run over
 *     split    it has become a region itself
 *
 * A box's heat counts the runs over its lists, and it splits once they have cost about as much as
 * culling will. So the tree is fine where rays crowd, and differs from run to run. No result does.
 *
 * Threads read and grow it with no lock. Lists and regions are written in full before a slot is set
 * to them, with release order, and what they say never changes afterwards. */
#ifndef SDF_PRUNE_REGIONS_H
#define SDF_PRUNE_REGIONS_H

#include "prune/region_cache.h"

/* Space
 *
 * It is cut into cells, 2^14 to a unit, and a point goes by its cell's number along each axis. A
 * box is 2^shift cells wide, so each level of the tree goes by the next two bits of those numbers.
 * The top region's first box is the 2^30 cells around the origin. Its other boxes take whatever
 * lies beyond FURTHEST_COORDINATE, and are never split. */
enum { BITS_IN_A_LEVEL = 2, BOXES_IN_A_SIDE = 1 << BITS_IN_A_LEVEL, TOP_BOX_SHIFT = 30 };
enum { CELLS_IN_A_UNIT = 1 << 14, FURTHEST_COORDINATE = 1 << 14 };
_Static_assert(1 << IR_AXES * BITS_IN_A_LEVEL == IR_BOXES, "one round of culling makes one region");

/* 0101... in binary. So the origin lies a third of the way into its box at every level, and a scene
 * around it is split no sooner than its size demands. */
enum { ORIGIN_CELL = 0x15555555 };

/* A NaN lies beyond, too. */
SDF_INLINE uint32_t region_cell_of(float x) {
    const float beyond = (float)(1 << TOP_BOX_SHIFT);
    float cells =
        sdf_select(sdf_abs(x) < FURTHEST_COORDINATE, sdf_floor(x * CELLS_IN_A_UNIT), beyond);
    return (uint32_t)((int32_t)cells + ORIGIN_CELL);
}

/* Which of its region's boxes holds that cell, if those are 2^shift cells wide. */
SDF_INLINE uint32_t region_box_of(uint32_t x, uint32_t y, uint32_t z, uint32_t shift) {
    const uint32_t last = BOXES_IN_A_SIDE - 1;
    return (x >> shift & last) | (y >> shift & last) << BITS_IN_A_LEVEL |
           (z >> shift & last) << 2 * BITS_IN_A_LEVEL;
}

/* The other way: how many boxes lie before that one along an axis. */
SDF_INLINE int region_box_along(int box, int axis) {
    return box >> axis * BITS_IN_A_LEVEL & (BOXES_IN_A_SIDE - 1);
}

typedef struct box_address {
    uint32_t slot; /* its place in the cache's words */
    uint32_t shift;
    uint32_t cell[IR_AXES]; /* any one within it */
} box_address;

/* Slots
 *
 * A region starts with a slot for each box. It is one word, so that it changes atomically and a
 * vector can hold many: SLOT_EMPTY, or the place of the box's lists, or the place of its region
 * with the top bit set. */
enum { SLOT_EMPTY = 0 };
#define SLOT_REGION_BIT 0x80000000u

SDF_INLINE uint32_t slot_for_region(uint32_t place) { return place | SLOT_REGION_BIT; }
SDF_INLINE bool slot_is_split(uint32_t content) { return content >> 31; }
SDF_INLINE uint32_t slot_region(uint32_t content) { return content - SLOT_REGION_BIT; }

static inline uint32_t slot_read(const uint32_t *words, uint32_t slot) {
    return __atomic_load_n(&words[slot], __ATOMIC_ACQUIRE);
}

/* Lists */

/* A box's row_lists, as they lie in the cache. The items follow, unless they are another box's. */
typedef struct box_lists {
    int32_t heat;     /* how many groups of lanes have waited for them */
    uint32_t edges[]; /* one more than there are reductions */
} box_lists;

/* Lists this short are not worth splitting: more levels would cost more in cache misses than they
 * save. It is one less than a power of two, so that lengths can be ORed and tested at once. */
enum { SHORT_LIST = 7 };

SDF_INLINE box_lists *box_lists_at(const region_cache *cache, uint32_t place) {
    return (box_lists *)(cache->words + place);
}

/* In words: the heat and the edges; and those with items, and the spare one of over_lists.h. */
static inline uint32_t box_lists_head_size(int reductions) { return 1 + (uint32_t)reductions + 1; }
static inline uint32_t box_lists_size(int reductions, uint32_t items) {
    return box_lists_head_size(reductions) + items + 1;
}

/* The place of new lists with those lengths, whose items the caller writes; or 0 if the cache is
 * full. */
uint32_t sdf__claim_lists(region_cache *cache, int reductions, const int *lengths);

row_lists sdf__read_lists(const region_cache *cache, uint32_t place, int reductions);

/* Growing the tree */

/* Returns the place of a top region whose boxes all have those lists. */
uint32_t sdf__plant_tree(region_cache *cache, uint32_t lists, int reductions);

/* Returns the place of lists that are exact in a box whose slot was empty. */
uint32_t sdf__list_box(const prune_thread *thread, box_address box);

/* Notes that a group of lanes must wait for the box's lists. Returns whether that split it. */
bool sdf__heat_box(prune_thread *thread, box_address box, uint32_t lists);

#endif
