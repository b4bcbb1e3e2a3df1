/* The renderer's life, and how it shares work among threads. */
#include "render/renderer.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/pool.h"
#include "base/system.h"
#include "field/compiled_field.h"
#include "render/pixel_stage.h"

#include <stdatomic.h>

/* Each thread starts on its own run of the pieces, and then helps with the others' runs. So it
 * draws much the same pixels in every frame, and seldom shares a cache line with a neighbour. */
typedef struct worker {
    _Alignas(SDF_CACHE_LINE) atomic_size_t next;
    size_t end;
    _Alignas(SDF_CACHE_LINE) sdf_workspace workspace;
    _Alignas(SDF_CACHE_LINE) float planes[SDF_PLANES * SDF_PLANE];
} worker;

struct sdf_renderer {
    sdf_options options;
    sdf_isa isa;
    sdf_pool *pool; /* NULL if there is one thread, or the host has its own */
    pthread_mutex_t turn;
    atomic_bool cancelled;
    void *workspaces; /* grows to suit the largest shader so far */
    size_t workspace_size;
    worker *workers; /* in the same block */
};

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

    size_t memory = (size_t)options.threads * sizeof(worker) + SDF_CACHE_LINE;
    sdf_renderer *renderer = sdf__allocate(&options.allocator, 1, sizeof *renderer + memory, error);
    if (!renderer) return NULL;
    *renderer = (sdf_renderer){.options = options, .isa = isa, .turn = PTHREAD_MUTEX_INITIALIZER};
    renderer->workers = (worker *)(void *)sdf__on_cache_line(renderer + 1);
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
    sdf__release(&allocator, renderer->workspaces);
    sdf__release(&allocator, renderer);
}

sdf_options sdf_renderer_options(const sdf_renderer *renderer) { return renderer->options; }

void sdf_cancel(sdf_renderer *renderer) { atomic_store(&renderer->cancelled, true); }

typedef struct shift {
    sdf_renderer *renderer;
    const sdf_work *work;
    sdf_view view;
    atomic_bool has_reporter;
    int tasks;
} shift;

static void report(sdf_renderer *renderer, float done) {
    const sdf_options *options = &renderer->options;
    if (options->progress && !options->progress(options->host, done)) sdf_cancel(renderer);
}

static size_t pieces_left(const worker *w) {
    size_t next = atomic_load(&w->next);
    return next < w->end ? w->end - next : 0;
}

/* Tells the host, in its own floating-point mode, how many pieces have been taken. */
static void report_midway(const shift *s, sdf_float_mode host_mode) {
    size_t taken = s->work->pieces - 1;
    for (int i = 0; i < s->tasks; i++) taken -= pieces_left(&s->renderer->workers[i]);
    float done = (float)taken / (float)s->work->pieces;
    sdf_leave_float_mode(host_mode);
    report(s->renderer, done);
    sdf_enter_float_mode();
}

/* One wave of rays is not worth a proof. */
static sdf_facts facts_for(const sdf_work *work, sdf_workspace *workspace) {
    const sdf_field *field = &work->scene->field;
    bool is_stated = field->facts.bounded || field->facts.slope > 0;
    if (is_stated || !field->compiled || !work->traces || work->pieces < 2) return field->facts;
    return field->compiled->prove(work->scene, workspace);
}

/* The pool's task 0 is the calling thread. A host may start its tasks in any order, so there the
 * first to start reports progress. */
static void take_pieces(void *argument, int thread) {
    shift *s = argument;
    sdf_renderer *renderer = s->renderer;
    const sdf_work *work = s->work;
    bool reports = renderer->options.progress &&
                   (renderer->pool ? thread == 0 : !atomic_exchange(&s->has_reporter, true));
    sdf_facts facts;
    sdf_wave wave = {work->scene,
                     &s->view,
                     &facts,
                     renderer->isa,
                     renderer->options.reference,
                     renderer->workers[thread].planes,
                     &renderer->workers[thread].workspace};
    sdf_float_mode mode = sdf_enter_float_mode();
    facts = wave.reference ? (sdf_facts){0} : facts_for(work, wave.workspace);
    for (int i = 0; i < s->tasks; i++) {
        worker *owner = &renderer->workers[(thread + i) % s->tasks];
        while (pieces_left(owner) && !atomic_load(&renderer->cancelled)) {
            size_t piece = atomic_fetch_add(&owner->next, 1);
            if (piece >= owner->end) break;
            if (reports) report_midway(s, mode);
            work->run(wave, work->job, piece);
        }
    }
    sdf_leave_float_mode(mode);
}

static bool grow_workspaces(sdf_renderer *renderer, const sdf_scene *scene, sdf_error *error) {
    size_t size = scene->pixels ? scene->pixels->workspace : sdf__workspace_size(&scene->field);
    if (size <= renderer->workspace_size) return true;
    size = (size + SDF_CACHE_LINE - 1) & -(size_t)SDF_CACHE_LINE;
    void *grown = sdf__allocate(&renderer->options.allocator, 1,
                                (size_t)renderer->options.threads * size + SDF_CACHE_LINE, error);
    if (!grown) return false;
    sdf__release(&renderer->options.allocator, renderer->workspaces);
    renderer->workspaces = grown;
    renderer->workspace_size = size;
    return true;
}

static void deal_pieces(shift *s) {
    sdf_renderer *renderer = s->renderer;
    size_t pieces = s->work->pieces, threads = (size_t)renderer->options.threads;
    size_t tasks = pieces < threads ? pieces : threads;
    s->tasks = (int)tasks;
    for (size_t i = 0; i < tasks; i++) {
        worker *w = &renderer->workers[i];
        atomic_store(&w->next, pieces * i / tasks);
        w->end = pieces * (i + 1) / tasks;
        w->workspace.memory = renderer->workspaces ? sdf__on_cache_line(renderer->workspaces) +
                                                         i * renderer->workspace_size
                                                   : NULL;
        w->workspace.prepared = false;
        w->workspace.finish = NULL;
        w->workspace.view = &s->view;
        w->workspace.cancelled = &renderer->cancelled;
        w->workspace.failure.status = SDF_OK;
    }
}

static bool work_shift(shift *s, sdf_error *error) {
    sdf_renderer *renderer = s->renderer;
    atomic_store(&renderer->cancelled, false);
    deal_pieces(s);
    if (s->tasks <= 1)
        take_pieces(s, 0);
    else if (renderer->pool)
        sdf__pool_run(renderer->pool, s->tasks, take_pieces, s);
    else
        renderer->options.parallel_for(renderer->options.host, s->tasks, take_pieces, s);
    for (int i = 0; i < s->tasks; i++) sdf__finish_workspace(&renderer->workers[i].workspace);
    if (!atomic_load(&renderer->cancelled)) report(renderer, 1.0f);
    if (!atomic_load(&renderer->cancelled)) return true;

    sdf__describe(error, SDF_CANCELLED, "cancelled");
    for (int i = s->tasks - 1; error && i >= 0; i--)
        if (renderer->workers[i].workspace.failure.status != SDF_OK)
            *error = renderer->workers[i].workspace.failure;
    return false;
}

bool sdf__run_work(sdf_renderer *renderer, const sdf_work *work, sdf_error *error) {
    const sdf_scene *scene = work->scene;
    shift s = {.renderer = renderer,
               .work = work,
               .view = {work->resolution, scene->time, scene->camera, scene->frame, scene->fps}};
    pthread_mutex_lock(&renderer->turn);
    bool done = grow_workspaces(renderer, scene, error) && work_shift(&s, error);
    pthread_mutex_unlock(&renderer->turn);
    return done;
}
