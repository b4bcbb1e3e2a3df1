/* A film: which frames to draw, and the scene of each. queue.c takes them to their files. */
#include "base/error.h"
#include "output/numbering.h"
#include "output/queue.h"
#include "render/pixel_stage.h"

#define SLOWEST_FPS 0.001
#define FASTEST_FPS 100000.0

static bool check_film(const sdf_film *film, const sdf_format *format, sdf_error *error) {
    bool is_numbered = sdf__is_numbered(&film->file);
    if (film->first < 0 || film->last < film->first || film->last > SDF_MAX_FRAME)
        return sdf__fail(error, SDF_INVALID,
                         "the frames are %d to %d, but must rise within 0 to %d", film->first,
                         film->last, SDF_MAX_FRAME);
    if (!(film->fps >= SLOWEST_FPS && film->fps <= FASTEST_FPS))
        return sdf__fail(error, SDF_INVALID, "fps is %g, but must be from %g to %g", film->fps,
                         SLOWEST_FPS, FASTEST_FPS);
    if (film->resume && !is_numbered)
        return sdf__fail(error, SDF_INVALID,
                         "only numbered files, such as out%%04d.png, can be resumed");
    if (!is_numbered && !film->file.stream && !format->video && film->last > film->first)
        return sdf__fail(
            error, SDF_INVALID,
            "'%.800s' can hold one frame; number the files, as in out%%04d.png, or write .y4m",
            film->file.path);
    return true;
}

/* Tells the queue what work lies ahead. Frames that are skipped take no time, so they do not count;
 * each is looked at again in its turn, since another process may have drawn it by then. A shader
 * with buffers is taken to have feedback, which replays all frames before the first that is drawn.
 */
static bool foresee_work(sdf_frame_queue *queue, const sdf_film *film, const sdf_scene *scene,
                         sdf_error *error) {
    int first_drawn = film->first, count = film->last - film->first + 1;
    for (int frame = film->first; film->resume && frame <= film->last; frame++) {
        if (!sdf__wait_for_slot(queue, error)) return false;
        if (!sdf__has_whole_frame(queue, frame)) continue;
        count--;
        if (frame == first_drawn) first_drawn++;
    }
    bool has_buffers = scene->pixels && scene->pixels->prepare;
    sdf__expect_frames(queue, count, has_buffers ? first_drawn : 0);
    return true;
}

static bool draw_frame(sdf_frame_queue *queue, const sdf_film *film, sdf_scene scene, int frame,
                       sdf_error *error) {
    if (!sdf__wait_for_slot(queue, error)) return false;
    if (film->resume && sdf__has_whole_frame(queue, frame)) return true;
    scene.time = (float)(frame / film->fps);
    scene.frame = frame;
    scene.fps = film->fps;
    if (film->pose && !film->pose(film->host, frame, &scene))
        return sdf__fail(error, SDF_CANCELLED, "cancelled");
    return sdf__queue_frame(queue, &scene, frame, error);
}

sdf_film sdf_default_film(const char *path, int first, int last) {
    return (sdf_film){
        .file = sdf_file_at(path), .first = first, .last = last, .fps = SDF_DEFAULT_FPS};
}

bool sdf_render_film(sdf_renderer *renderer, const sdf_scene *scene, const sdf_shot *shot,
                     const sdf_film *film, sdf_error *error) {
    if (!film) return sdf__fail(error, SDF_INVALID, "the film is NULL");
    sdf_job job;
    sdf_output_plan plan;
    if (!sdf__begin_job(&job, renderer, error) ||
        !sdf__plan_output(&plan, &job, scene, shot, &film->file, error) ||
        !check_film(film, plan.format, error))
        return false;
    sdf_job work = sdf__output_work(&job);
    sdf_frame_queue *queue = sdf__open_queue(&work, &plan, film, error);
    if (!queue) return false;

    bool done = !plan.options.progress || foresee_work(queue, film, scene, error);
    for (int frame = film->first; done && frame <= film->last; frame++)
        done = draw_frame(queue, film, *scene, frame, error);
    done = sdf__close_queue(queue, done, error);
    if (done) sdf__end_output(&job);
    return done;
}
