/* What this folder keeps, and for how long:
 *
 *     prune_program   as long as the shader; it is shared, and only `latest` changes
 *     region_cache    until a uniform changes; shared
 *     prune_thread    for one frame, on one thread
 *
 * A frame can stop at any moment, by a cancel or for lack of memory. Work is then abandoned half
 * done, so nothing is put where others can see it until it is whole. */
#ifndef SDF_PRUNE_STATE_H
#define SDF_PRUNE_STATE_H

#include "prune/context.h"
#include "prune/prune.h"

#include <pthread.h>

struct prune_program {
    const ir_reductions *reductions;
    const ir_rule *rules;           /* of each node */
    machine over_lists, worst_case; /* both are built only if it can be pruned */
    sdf_isa isa;
    int max_rows; /* in all its reductions; with more, nothing is pruned or proven */
    sdf_allocator allocator;

    pthread_mutex_t lock; /* of `latest`, and of the facts in any of its caches */
    struct region_cache *latest;
};

struct prune_thread {
    prune_program *program;
    sdf_workspace *workspace;
    prune_context context;
    struct region_cache *cache;

    /* Only if the program can be pruned: */
    machine_runner over_lists, worst_case;
    struct point_lookup *lookup;
    void *cull_scratch; /* made when it is first wanted */
    uint64_t rows_run;
};

/* The lock may be held for long, by a frame with a cancel of its own. So this gives up, and returns
 * false, once the thread's frame has stopped. */
bool sdf__lock_program(const prune_thread *thread);

static inline void prune_unlock_program(const prune_thread *thread) {
    pthread_mutex_unlock(&thread->program->lock);
}

/* If there is no memory, this fails the frame. */
static inline void *prune_allocate(const prune_thread *thread, size_t count, size_t size) {
    return sdf__allocate(&thread->program->allocator, count, size, &thread->workspace->failure);
}

/* The bytes of a point_lookup: a whole number of cache lines. */
size_t sdf__point_lookup_size(void);

#endif
