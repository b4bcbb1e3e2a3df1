/* A region cache: what is known of a compiled field for one set of uniforms. That is its rows, its
 * tree of regions, and its facts. All threads and frames that have those uniforms share it.
 *
 * Rows, lists and regions lie in one block of words, so that native code reaches them by a 32-bit
 * index, which is their place. The rows come first. The rest is handed out with no lock, and never
 * taken back. A cache that has filled up still gives right answers, from the lists that it has. */
#ifndef SDF_PRUNE_REGION_CACHE_H
#define SDF_PRUNE_REGION_CACHE_H

#include "prune/rows.h"
#include "prune/state.h"

/* See facts.c. */
typedef struct proven_facts {
    bool has_sought_bounds, has_sought_slope;
    sdf_bounds guess; /* what they were sought around */
    sdf_facts facts;
} proven_facts;

typedef struct region_cache {
    atomic_int users; /* the threads that hold it, and the program while it is the latest */

    /* What it was made for: */
    int version;
    uint32_t *uniforms; /* a word for each outermost node; only those of uniform ones count */

    uint32_t *words, capacity;
    atomic_uint used; /* it passes the capacity once something has not fitted */

    int row_count;
    row_lists all_rows;       /* its words are NULL if there are too many */
    uint32_t top;             /* the region that holds all of space, or 0 if nothing is pruned */
    atomic_int futile_splits; /* those that culled nothing */

    proven_facts proven; /* under the program's lock */
} region_cache;

/* The cache for the thread's uniforms, made if need be; or NULL if the frame has stopped. */
region_cache *sdf__acquire_cache(prune_thread *thread, int version);

/* The cache may be NULL. */
void sdf__release_cache(const prune_program *program, region_cache *cache);

static inline bool region_cache_has_rows(const region_cache *cache) {
    return cache->all_rows.words != NULL;
}

static inline uint32_t region_cache_used(const region_cache *cache) {
    return atomic_load_explicit(&cache->used, memory_order_relaxed);
}

static inline bool region_cache_is_full(const region_cache *cache) {
    return region_cache_used(cache) > cache->capacity;
}

/* Where `count` new words start, or 0 if they do not fit. */
uint32_t sdf__claim_words(region_cache *cache, uint32_t count);

#endif
