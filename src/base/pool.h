/* Threads that outlast their jobs. */
#ifndef SDF_BASE_POOL_H
#define SDF_BASE_POOL_H

#include <sdf/base.h>

typedef struct sdf_pool sdf_pool;

/* Starts `helpers` threads. The allocator must outlive the pool. */
sdf_pool *sdf__create_pool(int helpers, const sdf_allocator *allocator, sdf_error *error);
void sdf__destroy_pool(sdf_pool *pool);

/* Calls task(job, i) for each i below count. The caller takes task 0, and then any that no helper
 * has woken in time for. In a child of fork it takes them all. */
void sdf__pool_run(sdf_pool *pool, int count, void (*task)(void *job, int i), void *job);

#endif
