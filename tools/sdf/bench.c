/* sdf bench: times frames into memory. */
#include "linear.h"

#include <stdlib.h>
#include <string.h>

#define FRAME_MS_AT_60 (1000.0 / 60.0)

typedef struct timing {
    const char *scene, *executor;
    sdf_options options;
    int samples;
    double compile_ms, first_ms, frame_ms;
} timing;

/* Run 0 is the first frame, timed from `start`. A shape keeps that frame's framing, as in a film.
 */
static bool draw_frames(const subject *s, const sdf_image *image, double start, double *ms,
                        timing *t, sdf_error *error) {
    const request *r = s->request;
    sdf_renderer *renderer = sdf_create_renderer(&r->options, error);
    if (!renderer) return false;
    sdf_scene scene;
    bool done = true;
    for (int run = 0; done && run <= r->runs; run++) {
        float time = (float)((double)r->time + run / 60.0);
        done = scene_at(s, s->shader ? r->time : time, &scene, error);
        scene.time = time;
        done = done && apply_linear(r, writes_exr(r), &scene, error) &&
               aim_camera(s, renderer, &scene, r->shot.width, r->shot.height, error) &&
               sdf_render_shot(renderer, &scene, &r->shot, image, error);
        double end = now_ms();
        ms[run] = end - start;
        start = end;
    }
    if (done)
        *t = (timing){s->shader ? r->scene : s->builtin->name,
                      s->shader ? sdf_shader_executor(s->shader) : "C",
                      sdf_renderer_options(renderer),
                      scene.samples,
                      s->compile_ms,
                      ms[0],
                      median(ms + 1, r->runs)};

    /* Each format takes its own pixels and passes, so the last frame is drawn again for its file.
     */
    if (done && r->film.file.path) {
        begin_writing(renderer);
        done = sdf_render_still(renderer, &scene, &r->shot, &r->film.file, error);
        end_writing();
    }
    sdf_destroy_renderer(renderer);
    return done;
}

static status time_subject(const subject *s, double start, timing *t) {
    const request *r = s->request;
    status result = DONE;
    sdf_region region = r->shot.region;
    int64_t pixels = (int64_t)region.width * region.height;
    if (pixels < 1 || pixels > SDF_MAX_FILE_PIXELS)
        return complain(BAD_USAGE, "bench takes from 1 to %d pixels, not %dx%d",
                        SDF_MAX_FILE_PIXELS, region.width, region.height);
    float *colors = malloc((size_t)pixels * (r->transparent ? 4 : 3) * sizeof *colors);
    double *ms = malloc((size_t)(r->runs + 1) * sizeof *ms);
    sdf_image image = sdf_make_image(region.width, region.height,
                                     r->transparent ? SDF_RGBA_FLOAT : SDF_RGB_FLOAT, colors);
    sdf_error error;
    if (!colors || !ms)
        result = complain(FAILED, "out of memory");
    else if (!draw_frames(s, &image, start, ms, t, &error))
        result = report(&error);
    free(colors);
    free(ms);
    return result;
}

static status measure(const request *r, const char *name, timing *t) {
    double start = now_ms();
    subject s;
    status result = load_subject(&s, r, name);
    if (result == DONE) result = check_standard_output();
    if (result == DONE) result = time_subject(&s, start, t);
    free_subject(&s);
    return result;
}

static void print_timing(const request *r, const timing *t, bool first) {
    int width = r->shot.region.width, height = r->shot.region.height;
    double rays_per_second = (double)width * height * t->samples / t->frame_ms * 1e3;
    const char *backend = sdf_backend_name(t->options.backend);
    if (r->json) {
        printf("{\"scene\": \"");
        print_json_text(t->scene);
        printf(
            "\", \"width\": %d, \"height\": %d, \"samples\": %d, \"threads\": %d, \"backend\": \"%s\", \"executor\": \"%s\", \"runs\": %d, "
            "\"compile_ms\": %.4f, \"first_ms\": %.4f, \"frame_ms\": %.4f, \"rays_per_second\": %.0f}\n",
            width, height, t->samples, t->options.threads, backend, t->executor, r->runs,
            t->compile_ms, t->first_ms, t->frame_ms, rays_per_second);
        return;
    }
    if (first) {
        printf("%dx%d, %s, threads: %d, median of %d frames\n", width, height, backend,
               t->options.threads, r->runs);
        if (t->compile_ms > 0)
            printf("executor: %s, compiled in %.2f ms\n", t->executor, t->compile_ms);
        printf("%-10s %10s %10s %10s %10s\n", "scene", "first ms", "frame ms", "Mrays/s",
               "vs 60 fps");
    }
    size_t length = strlen(t->scene);
    print_text(t->scene, length);
    printf("%*s", length < 10 ? 10 - (int)length : 0, "");
    printf(" %10.2f %10.2f %10.1f %9.2fx\n", t->first_ms, t->frame_ms, rays_per_second / 1e6,
           FRAME_MS_AT_60 / t->frame_ms);
    fflush(stdout);
}

status run_bench(const request *r) {
    if (r->film.file.stream)
        return complain(BAD_USAGE, "bench prints to standard output, so -o needs a file");
    if (!r->scene && (r->film.file.path || r->assignment_count))
        return complain(BAD_USAGE, "%s needs a scene", r->assignment_count ? "--set" : "-o");
    if (!r->scene && r->lines) return complain(BAD_USAGE, "--lines needs a scene file");
    sdf_error error;
    if (r->film.file.path &&
        !sdf_check_file(&r->film.file, r->shot.region.width, r->shot.region.height, &error))
        return report(&error);
    for (int i = 0; r->scene ? i == 0 : builtins[i] != NULL; i++) {
        timing t = {.scene = r->scene ? r->scene : builtins[i]->name};
        status result = measure(r, t.scene, &t);
        if (result != DONE) return result;
        print_timing(r, &t, i == 0);
    }
    return r->lines ? print_costly_lines(r) : DONE;
}
