/* Progress and cancelling, over the whole of a call that writes files. */
#include "fixtures.h"

#include <fcntl.h>
#include <fenv.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

/* Encoders report about four times for a picture of this size. */
enum { LARGE = 1024, NEVER = -1 };

typedef struct listener {
    pthread_t caller;
    const char *path; /* of a file that must be there when progress is 1, and not before */
    int calls, ones, stop_at, rounding;
    float last, at_frame[8];
    bool is_wrong;
    sdf_renderer *renderer;
} listener;

static bool hear(void *host, float done) {
    listener *l = host;
    l->is_wrong |= done < l->last || done > 1 || !pthread_equal(pthread_self(), l->caller) ||
                   fegetround() != l->rounding;
    l->is_wrong |= l->path && (done == 1) != (access(l->path, F_OK) == 0);
    l->last = done;
    l->ones += done == 1;
    return l->calls++ != l->stop_at;
}

static void listen_to(listener *l, int threads, const char *path, int stop_at) {
    *l = (listener){pthread_self(), path, .stop_at = stop_at, .rounding = FE_TONEAREST};
    l->renderer = renderer_with((sdf_options){.threads = threads, .progress = hear, .host = l});
}

static sdf_image large_image(void) {
    uint8_t *pixels = scratch((size_t)LARGE * LARGE, 3);
    for (int i = 0; i < 3 * LARGE * LARGE; i++)
        pixels[i] = (uint8_t)(i / 64 % 3 ? i : random_below(256));
    return sdf_make_image(LARGE, LARGE, SDF_RGB8, pixels);
}

static const char *const PATHS[] = {"large.png", "large.jpg", "large.pfm", "large.exr",
                                    "large.y4m"};

TEST(each_encoder_reports_progress_and_a_cancel_at_any_report_leaves_no_file) {
    sdf_image image = large_image();
    for (int i = 0; i < COUNT(PATHS); i++) {
        sdf_file file = sdf_file_at(PATHS[i]);
        listener l;
        listen_to(&l, 1, file.path, NEVER);
        during("%s", file.path);
        fesetround(l.rounding = FE_UPWARD);
        bool done = sdf_write_image_with(l.renderer, &image, &file, &error);
        fesetround(FE_TONEAREST);
        OK(done);
        CHECK(!l.is_wrong && l.ones == 1 && l.calls >= 3 && remove(file.path) == 0);
        for (int stop = 0, midway = l.calls - 1; stop < midway; stop++) {
            listen_to(&l, 1, file.path, stop);
            REFUSED(sdf_write_image_with(l.renderer, &image, &file, &error), SDF_CANCELLED, "");
            CHECK(l.calls == stop + 1 && !count_files(file.path) && !count_files(".sdf-*"));
        }
    }
}

TEST(a_cancel_at_any_report_of_a_still_or_a_film_is_heard) {
    const char *paths[] = {"heard.pfm", "heard.y4m", "heard%d.pfm"};
    sdf_scene scene = ball_scene();
    sdf_shot shot = sdf_default_shot(8, 8);
    for (int i = 0; i < 2 * COUNT(paths); i++) {
        sdf_film film = sdf_default_film(paths[i / 2], 0, 3);
        const char *path = i / 2 < 2 ? film.file.path : NULL;
        for (int stop = 0;; stop++) {
            listener l;
            listen_to(&l, 1 + i % 2, path, stop);
            during("%s, on %d threads, at report %d", film.file.path, 1 + i % 2, stop);
            bool done = i / 2 ? sdf_render_film(l.renderer, &scene, &shot, &film, &error)
                              : sdf_render_still(l.renderer, &scene, &shot, &film.file, &error);
            CHECK(!l.is_wrong && l.ones == done && l.calls == stop + 1 && !count_files(".sdf-*"));
            if (done) break;
            OK(error.status == SDF_CANCELLED);
        }
        if (path) remove(path);
    }
}

static bool note_frame(void *host, int frame, sdf_scene *scene) {
    listener *l = host;
    (void)scene;
    l->at_frame[frame % COUNT(l->at_frame)] = l->last;
    return true;
}

TEST(a_films_progress_counts_only_the_frames_that_it_draws) {
    sdf_scene scene = ball_scene();
    sdf_shot shot = sdf_default_shot(8, 8);
    sdf_film film = sdf_default_film("counted%d.pfm", 1, 4);
    OK(sdf_render_film(any_renderer(), &scene, &shot, &film, &error));
    listener l;
    listen_to(&l, 2, NULL, NEVER);
    film = (sdf_film){film.file, 0, 7, 30, true, note_frame, &l};
    OK(sdf_render_film(l.renderer, &scene, &shot, &film, &error));
    for (int frame = 5; frame < 8; frame++) CHECK_NEAR(l.at_frame[frame], (frame - 4) / 4.0, 0.01);
    CHECK(!l.is_wrong && l.ones == 1);

    listen_to(&l, 2, NULL, NEVER);
    OK(sdf_render_film(l.renderer, &scene, &shot, &film, &error));
    CHECK(l.calls == 1 && l.ones == 1);
}

TEST(a_films_progress_counts_the_feedback_that_is_replayed_first) {
    static const char TOY[] =
        "{\"renderpass\":[{\"type\":\"buffer\",\"outputs\":[{\"id\":1}],\"inputs\":[{\"id\":1,\"channel\":0,\"ctype\":\"buffer\"}],"
        "\"code\":\"void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p) + 1.; }\"},"
        "{\"type\":\"image\",\"code\":\"void mainImage(out vec4 c, vec2 p) { c = vec4(1); }\"}]}";
    sdf_shader *shader = sdf_compile_shader(TOY, sizeof TOY - 1, "a.json", NULL, &error);
    sdf_scene scene;
    sdf_shot shot = sdf_default_shot(4, 4);
    listener l;
    listen_to(&l, 1, NULL, NEVER);
    sdf_film film = {sdf_file_at("replayed.y4m"), 96, 99, 30, false, note_frame, &l};
    bool done = shader && sdf_shader_scene(shader, 0, &scene, &error) &&
                sdf_render_film(l.renderer, &scene, &shot, &film, &error);
    sdf_free_shader(shader);
    OK(done);
    CHECK(!l.is_wrong && l.ones == 1);
    CHECK_NEAR(l.at_frame[97 % COUNT(l.at_frame)], 0.97, 0.03);
}

TEST(a_films_progress_rises_while_other_threads_encode) {
    sdf_scene scene = ball_scene();
    scene.march.max_steps = 1;
    sdf_shot shot = sdf_default_shot(LARGE, LARGE);
    sdf_film film = sdf_default_film("rising%d.png", 0, 2);
    listener l;
    listen_to(&l, 2, NULL, NEVER);
    OK(sdf_render_film(l.renderer, &scene, &shot, &film, &error));
    CHECK(!l.is_wrong && l.ones == 1 && count_files("rising?.png") == 3);
}

/* The query starts after the cancel, and so is not its target. */
static bool cancel_and_query(void *renderer, int frame, sdf_scene *scene) {
    if (frame == 3) sdf_cancel(renderer);
    return sdf_prepare_scene(renderer, scene, 8, 8, NULL);
}

TEST(a_cancel_between_frames_outlasts_a_query_and_keeps_the_frames_before) {
    sdf_scene scene = ball_scene();
    sdf_shot shot = sdf_default_shot(8, 8);
    for (int threads = 1; threads <= 2; threads++) {
        sdf_film film =
            sdf_default_film(threads == 1 ? "between1-%d.png" : "between2-%d.png", 0, 9);
        film.pose = cancel_and_query;
        film.host = renderer_with((sdf_options){.threads = threads});
        REFUSED(sdf_render_film(film.host, &scene, &shot, &film, &error), SDF_CANCELLED, "");
        CHECK(count_files("between*") == 3 * (size_t)threads && !count_files(".sdf-*"));
    }
}

typedef struct canceller {
    sdf_renderer *renderer;
    int pipe; /* to wait for until it is full, or -1 */
    atomic_bool has_returned;
} canceller;

static void *cancel_until_it_returns(void *argument) {
    canceller *c = argument;
    while (!c->has_returned) {
        poll(NULL, 0, 1);
        if (c->pipe < 0 || !poll(&(struct pollfd){c->pipe, POLLOUT, 0}, 1, 0))
            sdf_cancel(c->renderer);
    }
    return NULL;
}

/* A cancel that is not heard would hang the test, so an alarm ends it. */
static void cancel_blocked_film(sdf_file file, int pipe, int threads) {
    enum { HANG_SECONDS = 60 };
    sdf_scene scene = ball_scene();
    sdf_shot shot = sdf_default_shot(100, 100);
    sdf_film film = {file, 0, 1000000, .fps = 30};
    film.file.format = SDF_FILE_Y4M;
    canceller c = {renderer_with((sdf_options){.threads = threads}), pipe, false};
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, cancel_until_it_returns, &c) == 0);
    alarm(HANG_SECONDS);
    bool done = sdf_render_film(c.renderer, &scene, &shot, &film, &error);
    alarm(0);
    c.has_returned = true;
    pthread_join(thread, NULL);
    REFUSED(done, SDF_CANCELLED, "cancelled");
}

TEST(a_cancel_ends_the_wait_for_a_full_pipe_or_a_fifos_reader) {
    CHECK(mkfifo("waiting", 0600) == 0);
    cancel_blocked_film(sdf_file_at("waiting"), -1, 1);
    for (int i = 0; i < 8; i++) {
        int ends[2];
        if (i & 4) {
            ends[0] = open("waiting", O_RDONLY | O_NONBLOCK);
            ends[1] = open("waiting", O_WRONLY);
        } else {
            CHECK(pipe(ends) == 0);
        }
        char path[32];
        snprintf(path, sizeof path, "/dev/fd/%d", ends[1]);
        FILE *stream = fdopen(ends[1], "wb");
        CHECK(stream);
        cancel_blocked_film((sdf_file){path, .stream = i & 2 ? stream : NULL}, ends[1], 1 + i % 2);
        CHECK(!(fcntl(ends[1], F_GETFL) & O_NONBLOCK));
        fclose(stream);
        close(ends[0]);
    }
}
