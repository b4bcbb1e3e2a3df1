/* How a run of work is prepared, and shared among threads. */
#include "base/memory.h"
#include "base/system.h"
#include "render/check.h"
#include "render/pixel_stage.h"
#include "render/renderer.h"
#include "shade/shade.h"
#include "survey/stepping.h"

typedef struct run {
    const sdf_job *job;
    const sdf_work *work;
    const sdf_scene *scene; /* the work's, or that once it is prepared */
    sdf_view view;
    sdf_stepping stepping;
    int tasks;
    atomic_bool has_reporter, has_failed;
} run;

static sdf_worker *worker_of(const run *r, int task) { return &r->job->renderer->workers[task]; }

static size_t pieces_left(const sdf_worker *w) {
    size_t next = atomic_load(&w->next);
    return next < w->end ? w->end - next : 0;
}

/* Tells the host, in its own floating-point mode, how many pieces were taken before this one. */
static void report_midway(const run *r, sdf_float_mode host_mode) {
    size_t taken = r->work->pieces - 1;
    for (int i = 0; i < r->tasks; i++) taken -= pieces_left(worker_of(r, i));
    sdf_leave_float_mode(host_mode);
    sdf__tell_host(r->job, (double)taken / (double)r->work->pieces);
    sdf_enter_float_mode();
}

/* One wave of rays is not worth a proof. */
static sdf_facts facts_for(const run *r, sdf_workspace *workspace) {
    if (r->job->renderer->options.reference) return (sdf_facts){0};
    bool is_worth_proof = r->work->traces && r->work->pieces > 1;
    return is_worth_proof ? sdf__facts_of(workspace, r->scene) : r->scene->field.facts;
}

static bool goes_on(run *r, const sdf_workspace *workspace) {
    if (workspace->failure.status != SDF_OK) atomic_store(&r->has_failed, true);
    return !atomic_load(&r->has_failed) && !sdf__is_cancelled(r->job->cancel);
}

/* The pool's task 0 is the calling thread. A host may start its tasks in any order, so there the
 * first to start reports progress. */
static void take_pieces(void *argument, int task) {
    run *r = argument;
    const sdf_renderer *renderer = r->job->renderer;
    sdf_worker *own = worker_of(r, task);
    bool reports = renderer->options.progress &&
                   (renderer->pool ? task == 0 : !atomic_exchange(&r->has_reporter, true));
    atomic_store_explicit(&own->thread, sdf__thread_number(), memory_order_relaxed);
    sdf_float_mode mode = sdf_enter_float_mode();
    sdf_facts facts = facts_for(r, &own->workspace);
    sdf_wave wave = {.scene = r->scene,
                     .view = &r->view,
                     .facts = &facts,
                     .stepping = &r->stepping,
                     .marches_automatically = sdf__marches_automatically(r->scene),
                     .finds_normals_automatically = sdf__finds_normals_automatically(r->scene),
                     .isa = renderer->isa,
                     .reference = renderer->options.reference,
                     .free = own->planes,
                     .end = own->planes + SDF_COUNT(own->planes),
                     .workspace = &own->workspace};
    for (int i = 0; i < r->tasks; i++) {
        sdf_worker *owner = worker_of(r, (task + i) % r->tasks);
        while (goes_on(r, &own->workspace) && pieces_left(owner)) {
            size_t piece = atomic_fetch_add(&owner->next, 1);
            if (piece >= owner->end) break;
            if (reports) report_midway(r, mode);
            r->work->run(wave, r->work->data, piece);
        }
    }
    sdf_leave_float_mode(mode);
    atomic_store_explicit(&own->thread, 0, memory_order_relaxed);
}

/* Memory is taken here, so that the host's allocator is called on the calling thread. */
static bool reserve_memory(const run *r, sdf_workspace *workspace) {
    const struct sdf_pixel_stage *stage = r->scene->pixels;
    if (!stage) return sdf__reserve_instance(workspace, &r->scene->field);
    return sdf__find_instance(workspace, stage->data, r->view.time, stage->instance_size);
}

static bool deal_pieces(run *r) {
    size_t pieces = r->work->pieces, tasks = (size_t)r->tasks;
    bool has_memory = true;
    for (size_t i = 0; i < tasks; i++) {
        sdf_worker *w = worker_of(r, (int)i);
        atomic_store(&w->next, pieces * i / tasks);
        w->end = pieces * (i + 1) / tasks;
        sdf__begin_frame(&w->workspace, &r->view, r->job->cancel);
        has_memory = has_memory && reserve_memory(r, &w->workspace);
    }
    return has_memory;
}

static bool needs_survey(const sdf_scene *scene) {
    return !scene->pixels && (sdf__marches_automatically(scene) || sdf__is_lit(scene));
}

/* Copies the scene to `prepared`, where its hooks and its survey set it for this frame. */
static void prepare_scene(run *r, sdf_scene *prepared) {
    sdf_workspace *workspace = &worker_of(r, 0)->workspace;
    *prepared = *r->scene;
    sdf_float_mode mode = sdf_enter_float_mode();
    if (r->work->uses_camera) {
        sdf__prepare_field(workspace, prepared);
        if (!sdf__has_stopped(workspace)) sdf__check_hooked(prepared, &workspace->failure);
    }
    if (r->work->uses_survey && needs_survey(prepared)) {
        sdf__update_survey(workspace, prepared);
        r->stepping = sdf__stepping_of(prepared);
    }
    sdf_leave_float_mode(mode);
    r->scene = prepared;
    r->view.camera = prepared->camera;
}

static void share_tasks(const sdf_renderer *renderer, int count, void (*task)(void *data, int i),
                        void *data) {
    if (count == 1)
        task(data, 0);
    else if (renderer->pool)
        sdf__pool_run(renderer->pool, count, task, data);
    else
        renderer->options.parallel_for(renderer->options.host, count, task, data);
}

void sdf__run_tasks(const sdf_job *job, int count, void (*task)(void *data, int i), void *data) {
    sdf__take_turn(job->renderer);
    share_tasks(job->renderer, count, task, data);
    sdf__end_turn(job->renderer);
}

/* A failure says more than a cancel, and the first thread's comes first. */
static bool end_frames(const run *r, sdf_error *error) {
    bool has_failed = false;
    for (int i = 0; i < r->tasks; i++) {
        sdf_workspace *workspace = &worker_of(r, i)->workspace;
        sdf__end_frame(workspace, has_failed ? NULL : error);
        has_failed |= workspace->failure.status != SDF_OK;
    }
    return !has_failed && sdf__may_go_on(r->job->cancel, error);
}

/* The caller holds the turn. */
static bool run_in_turn(const sdf_job *job, const sdf_work *work, sdf_scene *prepared,
                        sdf_error *error) {
    const sdf_scene *scene = work->scene;
    size_t threads = (size_t)job->renderer->options.threads;
    run r = {job, work, scene,
             .view = {work->resolution, scene->time, scene->camera, scene->frame, scene->fps},
             .tasks = max_int(1, (int)(work->pieces < threads ? work->pieces : threads))};
    if (deal_pieces(&r)) {
        if (work->uses_camera || work->uses_survey) prepare_scene(&r, prepared);
        if (work->pieces && goes_on(&r, &worker_of(&r, 0)->workspace))
            share_tasks(job->renderer, r.tasks, take_pieces, &r);
    }
    return end_frames(&r, error);
}

bool sdf__run_work(const sdf_job *job, const sdf_work *work, sdf_error *error) {
    sdf_scene prepared;
    sdf__take_turn(job->renderer);
    bool done = run_in_turn(job, work, &prepared, error);
    if (done) sdf__tell_host(job, 1);
    sdf__end_turn(job->renderer);
    return done && sdf__may_go_on(job->cancel, error);
}

bool sdf_prepare_scene(sdf_renderer *renderer, sdf_scene *scene, int width, int height,
                       sdf_error *error) {
    sdf_job job;
    sdf_shot shot = sdf_default_shot(width, height);
    if (!sdf__begin_job(&job, renderer, error) || !sdf__check_scene(scene, error) ||
        !sdf__check_shot(&shot, error))
        return false;
    sdf_work nothing = {scene, sdf_v2((float)width, (float)height), .uses_camera = true,
                        .uses_survey = true};
    sdf_scene prepared = *scene;
    sdf__take_turn(renderer);
    bool done = run_in_turn(&job, &nothing, &prepared, error);
    sdf__end_turn(renderer);
    if (done) *scene = prepared;
    return done;
}
