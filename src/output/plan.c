#include "output/plan.h"

#include "base/error.h"
#include "base/image.h"
#include "base/memory.h"
#include "render/check.h"

/* Far enough below 1 that a float can tell them apart. */
#define NEARLY_DONE 0.999999

/* The time to encode can be guessed from the size, but not the time to render. Progress matters
 * only where someone has to wait, so rendering is taken to last this long for each sample. */
#define ASSUMED_RENDER_SECONDS 10.0

static double render_share(const sdf_format *format, sdf_region region, int samples) {
    double encoding = 1e-9 * format->nanoseconds * region.width * region.height;
    double rendering = ASSUMED_RENDER_SECONDS * samples;
    return rendering / (rendering + encoding);
}

bool sdf__plan_output(sdf_output_plan *plan, const sdf_job *job, const sdf_scene *scene,
                      const sdf_shot *shot, const sdf_file *file, sdf_error *error) {
    if (!sdf__check_scene(scene, error) || !sdf__check_shot(shot, error)) return false;
    if (shot->composite)
        return sdf__fail(
            error, SDF_INVALID,
            "a file has nothing to composite over; use sdf_render_shot and sdf_write_image");
    const sdf_format *format =
        sdf__choose_format(file, shot->region.width, shot->region.height, error);
    if (!format) return false;
    if (scene->transparent && !sdf__has_alpha(format->transparent))
        return sdf__fail(error, SDF_INVALID, "%s has no transparency; write PNG or OpenEXR",
                         format->name);
    *plan = (sdf_output_plan){
        .options = sdf_renderer_options(job->renderer),
        .shot = shot,
        .format = format,
        .layout = sdf_make_image(shot->region.width, shot->region.height,
                                 scene->transparent ? format->transparent : format->opaque, NULL),
        .all_passes = format->linear && shot->pass == SDF_PASS_COLOR && !scene->pixels,
        .render_share = render_share(format, shot->region, scene->samples),
    };
    return sdf__check_linear(scene, shot, plan->layout.format, error);
}

static size_t buffer_bytes(const sdf_output_plan *plan, sdf_pass pass) {
    bool wanted = pass == SDF_PASS_COLOR || plan->all_passes;
    return wanted ? (size_t)sdf__stride(&plan->layout, pass) * (size_t)plan->layout.height : 0;
}

size_t sdf__planned_bytes(const sdf_output_plan *plan) {
    size_t bytes = 0;
    for (sdf_pass pass = SDF_PASS_COLOR; pass < SDF_PASS_SLICE; pass++)
        bytes += buffer_bytes(plan, pass);
    return bytes;
}

bool sdf__allocate_image(const sdf_output_plan *plan, sdf_image *image, sdf_error *error) {
    *image = plan->layout;
    char *block = sdf__allocate(&plan->options.allocator, 1, sdf__planned_bytes(plan), error);
    if (!block) return false;
    for (sdf_pass pass = SDF_PASS_COLOR; pass < SDF_PASS_SLICE; pass++) {
        if (buffer_bytes(plan, pass)) image->buffers[pass].pixels = block;
        block += buffer_bytes(plan, pass);
    }
    return true;
}

void sdf__release_image(const sdf_output_plan *plan, const sdf_image *image) {
    sdf__release(&plan->options.allocator, image->buffers[SDF_PASS_COLOR].pixels);
}

bool sdf__render_planned(const sdf_output_plan *plan, const sdf_job *job, sdf_scene scene,
                         const sdf_image *image, sdf_error *error) {
    if (plan->format->linear) scene.lighting.tone_map = scene.lighting.srgb = false;
    return sdf__render_shot(job, &scene, plan->shot, image, error);
}

sdf_job sdf__output_work(const sdf_job *job) { return sdf__job_part(job, 0, NEARLY_DONE); }

/* Nothing is left to cancel, so even a request that has just come does not hold back the report. */
void sdf__end_output(const sdf_job *job) {
    sdf_job ended = *job;
    ended.cancel = (sdf_cancel_token){0};
    sdf__report_progress(&ended, 1, NULL);
}

/* If the host cancels, the encoder hears that from its sink. */
static void report_to_job(void *job, double share) { sdf__report_progress(job, share, NULL); }

sdf_encoding_listener sdf__job_listener(sdf_job *job) {
    return (sdf_encoding_listener){report_to_job, job};
}

static void run_on_renderer(void *job, int count, void (*task)(void *data, int i), void *data) {
    sdf__run_tasks(job, count, task, data);
}

sdf_encoding_threads sdf__job_threads(sdf_job *job) {
    return (sdf_encoding_threads){sdf_renderer_options(job->renderer).threads, run_on_renderer,
                                  job};
}
