/* The inside of a renderer: renderer.c has its life and its turn, and work.c its threads' work. */
#ifndef SDF_RENDER_RENDERER_H
#define SDF_RENDER_RENDERER_H

#include "base/pool.h"
#include "render/work.h"

#include <pthread.h>

/* Each thread starts on its own run of the pieces, and then helps with the others' runs. So it
 * draws much the same pixels in every frame, and seldom shares a cache line with a neighbour. */
typedef struct sdf_worker {
    _Alignas(SDF_CACHE_LINE) atomic_size_t next;
    size_t end;
    _Alignas(SDF_CACHE_LINE) atomic_uintptr_t thread; /* its number while it works, or 0 */
    sdf_workspace workspace;
    _Alignas(SDF_CACHE_LINE) float planes[SDF_PLANES * SDF_PLANE];
} sdf_worker;

struct sdf_renderer {
    sdf_options options;
    sdf_isa isa;
    sdf_pool *pool;               /* NULL if there is one thread, or the host has its own */
    pthread_mutex_t turn;         /* held through each run of work */
    atomic_uintptr_t turn_holder; /* that thread's number, or 0 */
    atomic_uint cancel_requests;
    sdf_worker *workers; /* in the same block */
};

void sdf__take_turn(sdf_renderer *renderer);
void sdf__end_turn(sdf_renderer *renderer);

/* Calls the host's `progress`. The work in progress must hold the turn. */
void sdf__tell_host(const sdf_job *job, double share);

/* Settles SDF_BACKEND_WIDEST, and finds the instruction set. */
bool sdf__choose_backend(sdf_backend *backend, sdf_isa *isa, sdf_error *error);

#endif
