/* Pruning: a tree of space that knows which rows of a field's folds matter where.
 *
 * A region has 4x4x4 boxes, and knows for each row in which of them it matters. A box gets its
 * lists when a point first falls in it, and becomes a region once they have cost as much time as
 * that takes. So the tree differs from run to run; no result does. */
#ifndef SDF_PRUNE_REGIONS_H
#define SDF_PRUNE_REGIONS_H

#include "prune/region_cache.h"

/* Space is 2^30 cells along each axis. The origin lies a third of the way into its box at every
 * level, so that a scene around it is split no sooner than its size demands. The top region's first
 * box is all of those cells, and its others take whatever lies beyond. */
enum { TOP_SHIFT = 30, CELLS_IN_A_UNIT = 1 << 14, ORIGIN_CELL = 0x15555555, FURTHEST = 1 << 14 };

/* A region starts with a slot for each box, which holds 0, or where the box's lists lie, or this
 * bit and where its region does. */
#define IS_REGION 0x80000000u

/* A box's lists are their heat and then their edges. Most have items of their own after that, and
 * one to spare. */
enum { LIST_FRAME = IR_MAX_FOLDS + 3 };

/* Shorter lists would cost more in cache misses than they save. One less than a power of two. */
enum { SHORT_LIST = 7 };

/* A box, by its slot and a cell within it. It is 2^shift cells wide. */
typedef struct box_address {
    uint32_t slot, shift, cell[3];
} box_address;

/* What lies outside the cells, or is NaN, falls in another box of the top than the first. */
SDF_INLINE uint32_t cell_of(float x) {
    return (uint32_t)((int32_t)sdf_select(sdf_abs(x) < FURTHEST, sdf_floor(x * CELLS_IN_A_UNIT),
                                          0x1p30f) +
                      ORIGIN_CELL);
}

SDF_INLINE uint32_t box_of(uint32_t x, uint32_t y, uint32_t z, uint32_t shift) {
    return (x >> shift & 3) | (y >> shift & 3) << 2 | (z >> shift & 3) << 4;
}

static inline uint32_t read_slot(const uint32_t *words, uint32_t slot) {
    return __atomic_load_n(&words[slot], __ATOMIC_ACQUIRE);
}

/* Starts the tree with lists of that many items for each fold, which the caller writes. */
void sdf__list_everything(atlas *a, int folds, const int *counts, bool prunes);

/* Where lists that are exact in the box lie. Its slot was 0. */
uint32_t sdf__list_box(const surveyor *s, box_address box);

/* Notes that a group of lanes has waited for the box's lists. Returns whether it became a region.
 */
bool sdf__heat_box(surveyor *s, box_address box, uint32_t lists);

#endif
