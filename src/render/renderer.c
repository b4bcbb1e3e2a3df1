/* The renderer's life, and whose turn it is. */
#include "render/renderer.h"

#include "base/memory.h"
#include "base/system.h"

static const char *const BACKEND_NAMES[] = {[SDF_BACKEND_PORTABLE] = "portable",
                                            [SDF_BACKEND_AVX2] = "avx2",
                                            [SDF_BACKEND_AVX512] = "avx512"};

const char *sdf_backend_name(sdf_backend backend) {
    return (size_t)backend < SDF_COUNT(BACKEND_NAMES) ? BACKEND_NAMES[backend] : NULL;
}

sdf_options sdf_default_options(void) { return (sdf_options){.backend = SDF_BACKEND_WIDEST}; }

bool sdf__choose_backend(sdf_backend *backend, sdf_isa *isa, sdf_error *error) {
    sdf_isa widest = sdf__widest_isa();
    sdf_backend best = widest == SDF_ISA_AVX512 ? SDF_BACKEND_AVX512
                       : widest == SDF_ISA_AVX2 ? SDF_BACKEND_AVX2
                                                : SDF_BACKEND_PORTABLE;
    if (*backend == SDF_BACKEND_WIDEST) *backend = best;
    if (!sdf_backend_name(*backend))
        return sdf__fail(error, SDF_INVALID, "%d is not an sdf_backend", (int)*backend);
    if (*backend > best)
        return sdf__fail(error, SDF_UNSUPPORTED, "this CPU has no %s; its widest backend is %s",
                         sdf_backend_name(*backend), sdf_backend_name(best));
    *isa = *backend == best ? widest : *backend == SDF_BACKEND_AVX2 ? SDF_ISA_AVX2 : SDF_ISA_SSE4;
    return true;
}

static bool choose_threads(int *threads, sdf_error *error) {
    if (*threads < 0 || *threads > SDF_MAX_THREADS)
        return sdf__fail(error, SDF_INVALID,
                         "threads is %d, but must be from 1 to %d, or 0 for all CPUs", *threads,
                         SDF_MAX_THREADS);
    if (*threads == 0) *threads = min_int(sdf__usable_cpus(), SDF_MAX_THREADS);
    return true;
}

sdf_renderer *sdf_create_renderer(const sdf_options *given, sdf_error *error) {
    sdf_options options = given ? *given : sdf_default_options();
    sdf_isa isa;
    if (!sdf__choose_backend(&options.backend, &isa, error) ||
        !choose_threads(&options.threads, error))
        return NULL;

    size_t memory = (size_t)options.threads * sizeof(sdf_worker) + SDF_CACHE_LINE;
    sdf_renderer *renderer = sdf__allocate(&options.allocator, 1, sizeof *renderer + memory, error);
    if (!renderer) return NULL;
    *renderer = (sdf_renderer){.options = options, .isa = isa, .turn = PTHREAD_MUTEX_INITIALIZER};
    renderer->workers = (sdf_worker *)(void *)sdf__on_cache_line(renderer + 1);
    for (sdf_worker *w = renderer->workers; w < renderer->workers + options.threads; w++) {
        atomic_init(&w->thread, 0);
        w->workspace = (sdf_workspace){.allocator = &renderer->options.allocator, .isa = isa};
    }
    if (options.threads > 1 && !options.parallel_for) {
        renderer->pool = sdf__create_pool(options.threads - 1, &renderer->options.allocator, error);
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
    sdf__destroy_pool(renderer->pool);
    pthread_mutex_destroy(&renderer->turn);
    for (int i = 0; i < renderer->options.threads; i++)
        sdf__free_workspace(&renderer->workers[i].workspace);
    sdf__release(&allocator, renderer);
}

sdf_options sdf_renderer_options(const sdf_renderer *renderer) {
    return renderer ? renderer->options : sdf_default_options();
}

void sdf_cancel(sdf_renderer *renderer) {
    if (renderer) atomic_fetch_add(&renderer->cancel_requests, 1);
}

sdf_cancel_token sdf__cancel_token(sdf_renderer *renderer) {
    if (!renderer) return (sdf_cancel_token){0};
    return (sdf_cancel_token){&renderer->cancel_requests, atomic_load(&renderer->cancel_requests)};
}

/* A thread compares these numbers only with its own, so they need no ordering. */
void sdf__take_turn(sdf_renderer *renderer) {
    pthread_mutex_lock(&renderer->turn);
    atomic_store_explicit(&renderer->turn_holder, sdf__thread_number(), memory_order_relaxed);
}

void sdf__end_turn(sdf_renderer *renderer) {
    atomic_store_explicit(&renderer->turn_holder, 0, memory_order_relaxed);
    pthread_mutex_unlock(&renderer->turn);
}

static bool is_within_work(const sdf_renderer *renderer) {
    uintptr_t self = sdf__thread_number();
    bool is_within = atomic_load_explicit(&renderer->turn_holder, memory_order_relaxed) == self;
    for (int i = 0; i < renderer->options.threads; i++)
        is_within |=
            atomic_load_explicit(&renderer->workers[i].thread, memory_order_relaxed) == self;
    return is_within;
}

/* It waits before it takes its token, since a cancel until then is meant for another call. */
bool sdf__begin_job(sdf_job *job, sdf_renderer *renderer, sdf_error *error) {
    if (!renderer) return sdf__fail(error, SDF_INVALID, "the renderer is NULL");
    if (pthread_mutex_trylock(&renderer->turn) != 0) {
        if (is_within_work(renderer))
            return sdf__fail(
                error, SDF_INVALID,
                "a renderer cannot be called from within its own progress, field or stage; use another renderer there");
        pthread_mutex_lock(&renderer->turn);
    }
    *job = (sdf_job){renderer, sdf__cancel_token(renderer), 0, 1};
    pthread_mutex_unlock(&renderer->turn);
    return true;
}

void sdf__tell_host(const sdf_job *job, double share) {
    const sdf_options *options = &job->renderer->options;
    if (options->progress && !options->progress(options->host, (float)sdf__job_point(job, share)))
        sdf_cancel(job->renderer);
}

bool sdf__report_progress(const sdf_job *job, double share, sdf_error *error) {
    if (!sdf__may_go_on(job->cancel, error)) return false;
    sdf__take_turn(job->renderer);
    sdf__tell_host(job, share);
    sdf__end_turn(job->renderer);
    return sdf__may_go_on(job->cancel, error);
}
