#include "base/pool.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "base/system.h"

#include <stdatomic.h>
#include <unistd.h>

struct sdf_pool {
    const sdf_allocator *allocator;
    pthread_mutex_t lock; /* guards every write below */
    pthread_cond_t posted, finished;
    void (*task)(void *job, int i);
    void *job;
    int next, count;
    atomic_uint jobs_posted, jobs_finished;
    int unfinished;
    bool closing;
    pid_t process; /* that started the helpers */
    int helpers;
    pthread_t threads[];
};

/* Waking a sleeping thread takes a good part of a small frame, so a wait first spins for some tens
 * of microseconds. */
enum { SPINS = 4000 };

/* Returns with the lock held, once `counter` differs from `seen`. */
static void await_change(sdf_pool *pool, atomic_uint *counter, unsigned seen,
                         pthread_cond_t *changed) {
    bool locked = false;
    for (int i = 0; i < SPINS && !locked; i++) {
        locked = atomic_load(counter) != seen && pthread_mutex_trylock(&pool->lock) == 0;
        if (!locked) sdf__relax();
    }
    if (!locked) pthread_mutex_lock(&pool->lock);
    while (atomic_load(counter) == seen) pthread_cond_wait(changed, &pool->lock);
}

/* Takes tasks until none is left, and gives up the lock. */
static void take_tasks(sdf_pool *pool) {
    while (pool->next < pool->count) {
        int i = pool->next++;
        pthread_mutex_unlock(&pool->lock);
        pool->task(pool->job, i);
        pthread_mutex_lock(&pool->lock);
        if (--pool->unfinished == 0) {
            pool->jobs_finished++;
            pthread_cond_signal(&pool->finished);
        }
    }
    pthread_mutex_unlock(&pool->lock);
}

static void *help(void *argument) {
    sdf_pool *pool = argument;
    for (unsigned seen = 0;;) {
        await_change(pool, &pool->jobs_posted, seen, &pool->posted);
        if (pool->closing) break;
        seen = pool->jobs_posted;
        take_tasks(pool);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* A child of fork has none of the helpers, and a lock that they may have held. */
static bool was_forked(const sdf_pool *pool) { return getpid() != pool->process; }

void sdf__pool_run(sdf_pool *pool, int count, void (*task)(void *job, int i), void *job) {
    if (was_forked(pool)) {
        for (int i = 0; i < count; i++) task(job, i);
        return;
    }
    pthread_mutex_lock(&pool->lock);
    unsigned finished = pool->jobs_finished;
    pool->task = task;
    pool->job = job;
    pool->next = 0;
    pool->count = pool->unfinished = count;
    pool->jobs_posted++;
    pthread_cond_broadcast(&pool->posted);
    take_tasks(pool);
    await_change(pool, &pool->jobs_finished, finished, &pool->finished);
    pthread_mutex_unlock(&pool->lock);
}

sdf_pool *sdf__create_pool(int helpers, const sdf_allocator *allocator, sdf_error *error) {
    sdf_pool *pool =
        sdf__allocate(allocator, 1, sizeof *pool + (size_t)helpers * sizeof(pthread_t), error);
    if (!pool) return NULL;
    *pool = (sdf_pool){.allocator = allocator,
                       .process = getpid(),
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .posted = PTHREAD_COND_INITIALIZER,
                       .finished = PTHREAD_COND_INITIALIZER};
    for (; pool->helpers < helpers; pool->helpers++) {
        if (!sdf__start_thread(&pool->threads[pool->helpers], help, pool, error)) {
            sdf__destroy_pool(pool);
            return NULL;
        }
    }
    return pool;
}

static void stop_helpers(sdf_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pool->jobs_posted++;
    pthread_cond_broadcast(&pool->posted);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->helpers; i++) pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->posted);
    pthread_cond_destroy(&pool->finished);
    pthread_mutex_destroy(&pool->lock);
}

void sdf__destroy_pool(sdf_pool *pool) {
    if (!pool) return;
    if (!was_forked(pool)) stop_helpers(pool);
    sdf__release(pool->allocator, pool);
}
