/* What is known of a compiled field for one set of uniforms: its rows, its facts and its regions.
 * Frames that have the same uniforms share it. */
#ifndef SDF_PRUNE_REGION_CACHE_H
#define SDF_PRUNE_REGION_CACHE_H

#include "field/workspace.h"
#include "prune/cull.h"
#include "prune/prune.h"

#include <pthread.h>
#include <sdf/scene.h>

/* Rows, lists and regions lie in one block of words, so that native code reaches them by index. The
 * rows come first. The rest is handed out with no lock, and never taken back. */
typedef struct atlas {
    int users, version;
    uint32_t *uniforms; /* the words of the program's nodes */
    int rows;
    ir_lists everything; /* its words are NULL if there are too many rows */
    uint32_t *words, capacity;
    atomic_uint used;
    uint32_t top;       /* the region that holds all of space, or 0 if nothing is pruned */
    atomic_int in_vain; /* surveys that shortened nothing */
    bool has_bounds, has_slope;
    sdf_bounds around; /* what the facts were sought around */
    sdf_facts facts;
} atlas;

/* Of one program. */
typedef struct analysis {
    const ir_folds *folds; /* NULL if it cannot be analysed */
    const ir_rule *rules;
    machine over_lists; /* if it is pruned */
    int most_rows;
    sdf_allocator allocator;
    pthread_mutex_t lock;
    atlas *latest;
} analysis;

/* A thread's part in a frame. */
typedef struct surveyor {
    analysis *analysis;
    sdf_workspace *workspace;
    ir_pruner pruner;
    machine_runner over_lists;
    atlas *atlas; /* NULL if memory ran out */
    void *docket; /* made at its first survey */
} surveyor;

void sdf__take_atlas(surveyor *s, int version);

/* If there is no memory, this fails the frame. */
void *sdf__allocate_in_frame(const surveyor *s, size_t count, size_t size);

/* Where `count` new words start, or 0 if the atlas is full. */
uint32_t sdf__claim_words(atlas *a, uint32_t count);

#endif
