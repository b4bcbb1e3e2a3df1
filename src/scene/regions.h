/* Pruning: a tree of space that knows which rows of a field's folds matter where.
 *
 * Each region has 4x4x4 boxes in Morton order, and a verdict for each row in each box. Any 32
 * points in it run together, over the rows that matter in any of their boxes. A box becomes a
 * region once enough points have fallen in it to pay for that. So the tree differs from run to run;
 * no result does. */
#ifndef SDF_SCENE_REGIONS_H
#define SDF_SCENE_REGIONS_H

#include "exec/machine.h"
#include "ir/prune.h"

#include <pthread.h>

/* Space is 2^30 cells along each axis. The origin lies a third of the way into its box at every
 * level, so that a scene around it is split no sooner than its size demands. */
enum { TOP_SHIFT = 28, CELLS_IN_A_UNIT = 1 << 14, ORIGIN_CELL = 0x15555555, FURTHEST = 1 << 14 };

typedef struct region {
    struct region *older;
    _Atomic(struct region *) within[IR_BOXES];
    atomic_int heat[IR_BOXES];
    int32_t kept[IR_BOXES];
    int ends[IR_MOST_FOLDS]; /* of each fold's items */
    uint32_t *rows;
    ir_verdict verdicts[];
} region;

/* The rows and regions for one set of uniforms. Frames that have the same share it. */
typedef struct atlas {
    int users, version;
    size_t size;
    uint32_t *uniforms, *rows; /* `rows` is NULL if there are too few or too many to prune */
    region *whole, *newest;
} atlas;

typedef struct pruning {
    const ir_folds *folds; /* NULL if the program has none */
    machine over_lists;
    sdf_allocator allocator;
    pthread_mutex_t lock;
    atlas *latest;
} pruning;

/* A thread's part in a frame. */
typedef struct surveyor {
    pruning *pruning;
    ir_pruner pruner;
    atlas *atlas; /* NULL if memory ran out */
    uint32_t *list;
} surveyor;

enum { LIST_WORDS = 2 * IR_MOST_FOLDS + 1 + IR_MOST_ROWS };

/* `version` counts the changes to the textures. */
void sdf_take_atlas(surveyor *s, const uint32_t *textures, int version);
void sdf_leave_atlas(surveyor *s);
void sdf_free_pruning(pruning *p);

/* Writes the list for those boxes of the region. */
void sdf_list_rows(const surveyor *s, const region *r, uint64_t boxes);

/* Notes `count` points in a box, which holds `cell`, and returns its region if it has earned one.
 */
region *sdf_enter_box(const surveyor *s, region *r, int box, int shift, const uint32_t cell[3],
                      int count);

#endif
