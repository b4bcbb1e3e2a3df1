/* sdf render: a still or a film. */
#include "linear.h"

#include <unistd.h>

typedef struct job {
    subject subject;
    progress progress;
    remarks remarks;
    sdf_renderer *renderer;
    sdf_error failure; /* of preparing a frame */
} job;

/* Each frame starts afresh, so that the request's camera changes what the hooks give for it. */
static bool prepare_frame(void *host, int frame, sdf_scene *scene) {
    job *j = host;
    const sdf_shot *shot = &j->subject.request->shot;
    double fps = scene->fps;
    begin_frame(&j->progress, frame);
    if (!scene_to_play(&j->subject, scene->time, scene, &j->failure) ||
        !apply_linear(j->subject.request, writes_exr(j->subject.request), scene, &j->failure))
        return false;
    scene->frame = frame;
    scene->fps = fps;
    if (!aim_camera(&j->subject, j->renderer, scene, shot->width, shot->height, &j->failure))
        return false;
    remark_on(&j->remarks, &j->subject, scene, true);
    return true;
}

static bool render_film(const request *r, job *j, sdf_error *error) {
    sdf_scene scene;
    sdf_film film = r->film;
    film.pose = prepare_frame;
    film.host = j;
    if (!scene_to_play(&j->subject, 0, &scene, error) ||
        !apply_linear(r, writes_exr(r), &scene, error))
        return false;
    begin_writing(j->renderer);
    bool done = sdf_render_film(j->renderer, &scene, &r->shot, &film, error);
    end_progress(&j->progress);
    end_writing();
    if (j->failure.status != SDF_OK) *error = j->failure;
    return done;
}

static bool render_still(const request *r, job *j, sdf_error *error) {
    sdf_scene scene;
    if (!scene_at(&j->subject, r->time, &scene, error) ||
        !apply_linear(r, writes_exr(r), &scene, error) ||
        !aim_camera(&j->subject, j->renderer, &scene, r->shot.width, r->shot.height, error))
        return false;
    begin_writing(j->renderer);
    bool done = sdf_render_still(j->renderer, &scene, &r->shot, &r->film.file, error);
    end_progress(&j->progress);
    end_writing();
    if (done) remark_on(&j->remarks, &j->subject, &scene, false);
    return done;
}

static bool render(const request *r, job *j, sdf_error *error) {
    sdf_options options = r->options;
    start_progress(&j->progress, r->film.last, &options);
    j->renderer = sdf_create_renderer(&options, error);
    bool done = j->renderer && (r->has_frames ? render_film : render_still)(r, j, error);
    end_remarks(&j->remarks);
    sdf_destroy_renderer(j->renderer);
    return done;
}

static status load_and_render(const request *r) {
    job j = {0};
    sdf_error error;
    forget_inputs();
    status result = load_subject(&j.subject, r, r->scene);
    if (result == DONE && !render(r, &j, &error)) result = report(&error);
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
