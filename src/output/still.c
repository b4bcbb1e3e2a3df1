/* One picture, from a scene to a file. */
#include "output/plan.h"

static bool render_into(sdf_sink *sink, const sdf_output_plan *plan, const sdf_job *job,
                        const sdf_scene *scene, int quality, sdf_error *error) {
    sdf_job rendering = sdf__job_part(job, 0, plan->render_share),
            writing = sdf__job_part(job, plan->render_share, 1);
    sdf_image image;
    sdf_encoding encoding = {.sink = sink,
                             .image = &image,
                             .shot = plan->shot,
                             .allocator = &plan->options.allocator,
                             .quality = quality,
                             .fps = SDF_DEFAULT_FPS,
                             .listener = sdf__job_listener(&writing),
                             .threads = sdf__job_threads(&writing)};
    bool done = sdf__allocate_image(plan, &image, error) &&
                sdf__render_planned(plan, &rendering, *scene, &image, error) &&
                sdf__encode(plan->format, encoding, error);
    sdf__release_image(plan, &image);
    return done;
}

/* The file is opened first, so that a bad path costs no render. */
bool sdf_render_still(sdf_renderer *renderer, const sdf_scene *scene, const sdf_shot *shot,
                      const sdf_file *file, sdf_error *error) {
    sdf_job job;
    sdf_output_plan plan;
    if (!sdf__begin_job(&job, renderer, error) ||
        !sdf__plan_output(&plan, &job, scene, shot, file, error))
        return false;
    sdf_sink *sink = sdf__open_sink(file, &plan.options.allocator, job.cancel, error);
    if (!sink) return false;
    sdf_job work = sdf__output_work(&job);
    bool done = render_into(sink, &plan, &work, scene, file->quality, error);
    done = sdf__close_sink(sink, done ? SDF_KEEP_UNLESS_CANCELLED : SDF_DISCARD, error);
    if (done) sdf__end_output(&job);
    return done;
}

bool sdf_render_file(const sdf_scene *scene, int width, int height, const char *path,
                     sdf_error *error) {
    sdf_renderer *renderer = sdf_create_renderer(NULL, error);
    sdf_shot shot = sdf_default_shot(width, height);
    sdf_file file = sdf_file_at(path);
    bool done = renderer && sdf_render_still(renderer, scene, &shot, &file, error);
    sdf_destroy_renderer(renderer);
    return done;
}
