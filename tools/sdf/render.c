/* sdf render: a still or a film. */
#include "command.h"

#include <unistd.h>

typedef struct job {
    subject subject;
    progress progress;
} job;

/* The library gives a shader each frame's time and number. A built-in scene is made for one time.
 */
static bool prepare_frame(void *host, int frame, sdf_scene *scene) {
    job *j = host;
    begin_frame(&j->progress, frame);
    if (j->subject.shader) return true;
    double fps = scene->fps;
    bool done = scene_at(&j->subject, scene->time, scene, NULL);
    scene->frame = frame;
    scene->fps = fps;
    return done;
}

static bool render(const request *r, job *j, sdf_error *error) {
    sdf_scene scene;
    if (!scene_at(&j->subject, r->time, &scene, error)) return false;
    sdf_film film = r->film;
    film.pose = prepare_frame;
    film.host = j;
    sdf_options options = r->options;
    start_progress(&j->progress, film.last, &options);
    sdf_renderer *renderer = sdf_create_renderer(&options, error);
    if (!renderer) return false;

    begin_writing(renderer);
    bool done = r->has_frames ? sdf_render_film(renderer, &scene, &r->shot, &film, error)
                              : sdf_render_still(renderer, &scene, &r->shot, &film.file, error);
    end_progress(&j->progress);
    end_writing();
    sdf_destroy_renderer(renderer);
    return done;
}

static status load_and_render(const request *r) {
    job j;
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
