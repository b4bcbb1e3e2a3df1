#include "command.h"

#include <unistd.h>

typedef struct job {
    subject subject;
    progress progress;
    sdf_error posing;
} job;

static bool pose_frame(void *host, int frame, sdf_scene *scene) {
    job *j = host;
    j->progress.frame = frame;
    j->progress.begun++;
    double fps = scene->fps;
    if (!pose_subject(&j->subject, scene->time, scene, &j->posing)) return false;
    scene->frame = frame;
    scene->fps = fps;
    return !interrupted();
}

static bool render(const request *r, job *j, sdf_error *error) {
    sdf_options options = r->options;
    options.progress = show_progress;
    options.host = &j->progress;
    sdf_film film = r->film;
    film.pose = pose_frame;
    film.host = j;

    sdf_scene scene;
    sdf_renderer *renderer = pose_subject(&j->subject, r->time, &scene, error)
                                 ? sdf_create_renderer(&options, error)
                                 : NULL;
    cancel_on_interrupt(renderer);
    bool done = renderer &&
                (r->has_frames ? sdf_render_film(renderer, &scene, &r->shot, &film, error)
                               : sdf_render_still(renderer, &scene, &r->shot, &film.file, error));
    cancel_on_interrupt(NULL);
    sdf_destroy_renderer(renderer);
    if (j->posing.status != SDF_OK) *error = j->posing;
    return done;
}

static status load_and_render(const request *r) {
    const sdf_file *file = &r->film.file;
    job j = {.posing.status = SDF_OK};
    status result = load_subject(&j.subject, r, r->scene);
    if (result == DONE) {
        /* A stream leaves nothing to clean up, and a signal must be able to end a blocked write. */
        if (!file->stream) catch_interrupts();
        j.progress = start_progress(r->film.first, r->film.last);
        sdf_error error;
        bool done = render(r, &j, &error);
        end_progress(&j.progress);
        result = done ? DONE : interrupted() ? FAILED : report(&error);
    }
    free_subject(&j.subject);
    return result;
}

status run_render(const request *r) {
    const sdf_file *file = &r->film.file;
    if (!r->scene) return complain(BAD_USAGE, "render needs a scene; see 'sdf list'");
    if (!file->path)
        return complain(BAD_USAGE, "render needs a file to write, such as -o picture.png");
    if (file->stream && isatty(STDOUT_FILENO))
        return complain(BAD_USAGE, "standard output is a terminal; redirect it, or name a file");
    return r->watch ? render_at_each_save(r, load_and_render) : load_and_render(r);
}
