/* One public call on a renderer, from its start to its end.
 *
 * A call may be many runs of work: a film's frames, or the buffers that a frame needs first. They
 * share one job, so that a cancel between two of them is not lost and progress covers them all. */
#ifndef SDF_RENDER_JOB_H
#define SDF_RENDER_JOB_H

#include "base/cancel.h"

#include <sdf/render.h>

typedef struct sdf_job {
    sdf_renderer *renderer;
    sdf_cancel_token cancel;
    double from, to; /* the part of the whole call that this is, as progress counts it */
} sdf_job;

/* Waits for the work in progress. Fails if the renderer is NULL, or if this thread is within that
 * work and so would wait for ever. A job needs no ending. */
bool sdf__begin_job(sdf_job *job, sdf_renderer *renderer, sdf_error *error);

/* `from` and `to` are shares of the job. A share of 1 is exactly its end. */
static inline double sdf__job_point(const sdf_job *job, double share) {
    return share < 1 ? job->from + (job->to - job->from) * share : job->to;
}
static inline sdf_job sdf__job_part(const sdf_job *job, double from, double to) {
    return (sdf_job){job->renderer, job->cancel, sdf__job_point(job, from),
                     sdf__job_point(job, to)};
}

/* Between runs of work, on the job's own thread: tells the host that this share of the job is done.
 * Fails if the job has been cancelled. */
bool sdf__report_progress(const sdf_job *job, double share, sdf_error *error);

/* Between runs of work: calls task(data, i) for each i below `count` on the renderer's threads,
 * which must be at least that many. */
void sdf__run_tasks(const sdf_job *job, int count, void (*task)(void *data, int i), void *data);

/* sdf_render_shot, as a job or a part of one. */
bool sdf__render_shot(const sdf_job *job, const sdf_scene *scene, const sdf_shot *shot,
                      const sdf_image *image, sdf_error *error);

/* For a call that starts now and needs no turn on the renderer, which may be NULL. */
sdf_cancel_token sdf__cancel_token(sdf_renderer *renderer);

#endif
