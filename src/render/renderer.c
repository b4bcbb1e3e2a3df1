/* The renderer's life, and how it shares work among threads. */
#include "render/renderer.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/pool.h"
#include "base/system.h"

#include <stdatomic.h>

enum { CACHE_LINE = 64, THREAD_FLOATS = SDF_PLANES * SDF_PLANE };

struct sdf_renderer {
    sdf_options options;
    sdf_isa isa;
    sdf_pool *pool; /* NULL if there is one thread, or the host has its own */
    pthread_mutex_t turn;
    atomic_bool cancelled;
    char memory[]; /* every thread's planes */
};

static const char *const BACKEND_NAMES[] = {[SDF_BACKEND_PORTABLE] = "portable",
                                            [SDF_BACKEND_AVX2] = "avx2",
                                            [SDF_BACKEND_AVX512] = "avx512"};

const char *sdf_backend_name(sdf_backend backend) {
    return (size_t)backend < SDF_COUNT(BACKEND_NAMES) ? BACKEND_NAMES[backend] : NULL;
}

sdf_options sdf_default_options(void) { return (sdf_options){.backend = SDF_BACKEND_WIDEST}; }

static bool choose_backend(sdf_backend *backend, sdf_isa *isa, sdf_error *error) {
    sdf_isa widest = sdf_widest_isa();
    sdf_backend best = widest == SDF_ISA_AVX512 ? SDF_BACKEND_AVX512
                       : widest == SDF_ISA_AVX2 ? SDF_BACKEND_AVX2
                                                : SDF_BACKEND_PORTABLE;
    if (*backend == SDF_BACKEND_WIDEST) *backend = best;
    if (!sdf_backend_name(*backend))
        return sdf_fail(error, SDF_INVALID, "%d is not an sdf_backend", (int)*backend);
    if (*backend > best)
        return sdf_fail(error, SDF_UNSUPPORTED, "this CPU has no %s; its widest backend is %s",
                        sdf_backend_name(*backend), sdf_backend_name(best));
    *isa = *backend == best ? widest : *backend == SDF_BACKEND_AVX2 ? SDF_ISA_AVX2 : SDF_ISA_SSE4;
    return true;
}

static bool choose_threads(int *threads, sdf_error *error) {
    if (*threads < 0 || *threads > SDF_MAX_THREADS)
        return sdf_fail(error, SDF_INVALID,
                        "threads is %d, but must be from 1 to %d, or 0 for all CPUs", *threads,
                        SDF_MAX_THREADS);
    if (*threads == 0) *threads = sdf_least(sdf_usable_cpus(), SDF_MAX_THREADS);
    return true;
}

sdf_renderer *sdf_create_renderer(const sdf_options *given, sdf_error *error) {
    sdf_options options = given ? *given : sdf_default_options();
    sdf_isa isa;
    if (!choose_backend(&options.backend, &isa, error) || !choose_threads(&options.threads, error))
        return NULL;

    size_t memory = (size_t)options.threads * THREAD_FLOATS * sizeof(float) + CACHE_LINE;
    sdf_renderer *renderer = sdf_allocate(&options.allocator, 1, sizeof *renderer + memory, error);
    if (!renderer) return NULL;
    *renderer = (sdf_renderer){.options = options, .isa = isa, .turn = PTHREAD_MUTEX_INITIALIZER};
    if (options.threads > 1 && !options.parallel_for) {
        renderer->pool = sdf_create_pool(options.threads - 1, &renderer->options.allocator, error);
        if (!renderer->pool) {
            sdf_destroy_renderer(renderer);
            return NULL;
        }
    }
    return renderer;
}

void sdf_destroy_renderer(sdf_renderer *renderer) {
    if (!renderer) return;
    sdf_allocator allocator = renderer->options.allocator;
    sdf_destroy_pool(renderer->pool);
    pthread_mutex_destroy(&renderer->turn);
    sdf_release(&allocator, renderer);
}

sdf_options sdf_renderer_options(const sdf_renderer *renderer) { return renderer->options; }

void sdf_cancel(sdf_renderer *renderer) { atomic_store(&renderer->cancelled, true); }

typedef struct shift {
    sdf_renderer *renderer;
    const sdf_work *work;
    sdf_view view;
    atomic_bool has_reporter;
    _Alignas(CACHE_LINE) atomic_size_t next;
} shift;

static void report(sdf_renderer *renderer, float done) {
    const sdf_options *options = &renderer->options;
    if (options->progress && !options->progress(options->host, done)) sdf_cancel(renderer);
}

static float *planes_of(sdf_renderer *renderer, int thread) {
    char *aligned = renderer->memory + (-(uintptr_t)renderer->memory & (CACHE_LINE - 1));
    return (float *)(void *)aligned + (size_t)thread * THREAD_FLOATS;
}

/* The pool's task 0 is the calling thread. A host may start its tasks in any order, so there the
 * first to start reports progress. */
static void take_pieces(void *argument, int thread) {
    shift *s = argument;
    sdf_renderer *renderer = s->renderer;
    const sdf_work *work = s->work;
    bool reports = renderer->options.progress &&
                   (renderer->pool ? thread == 0 : !atomic_exchange(&s->has_reporter, true));
    sdf_wave wave = {work->scene, &s->view, renderer->isa, renderer->options.reference,
                     planes_of(renderer, thread)};
    sdf_float_mode mode = sdf_enter_float_mode();
    for (;;) {
        size_t piece = atomic_fetch_add(&s->next, 1);
        if (piece >= work->pieces) break;
        if (reports) {
            float done = (float)piece / (float)work->pieces;
            sdf_leave_float_mode(mode);
            report(renderer, done);
            mode = sdf_enter_float_mode();
        }
        if (atomic_load(&renderer->cancelled)) break;
        work->run(wave, work->job, piece);
    }
    sdf_leave_float_mode(mode);
}

bool sdf_run_work(sdf_renderer *renderer, const sdf_work *work, sdf_error *error) {
    const sdf_options *options = &renderer->options;
    shift s = {.renderer = renderer,
               .work = work,
               .view = {work->resolution, work->scene->time, work->scene->camera}};
    int tasks = work->pieces < (size_t)options->threads ? (int)work->pieces : options->threads;

    pthread_mutex_lock(&renderer->turn);
    atomic_store(&renderer->cancelled, false);
    if (tasks <= 1)
        take_pieces(&s, 0);
    else if (renderer->pool)
        sdf_pool_run(renderer->pool, tasks, take_pieces, &s);
    else
        options->parallel_for(options->host, tasks, take_pieces, &s);
    if (!atomic_load(&renderer->cancelled)) report(renderer, 1.0f);
    bool cancelled = atomic_load(&renderer->cancelled);
    pthread_mutex_unlock(&renderer->turn);
    return !cancelled || sdf_fail(error, SDF_CANCELLED, "cancelled");
}
