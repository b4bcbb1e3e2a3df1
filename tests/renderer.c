/* Threads, memory, progress and the floating-point mode. */
#include "base/system.h"
#include "fixtures.h"

#include <dirent.h>
#include <fenv.h>
#include <limits.h>
#include <sys/stat.h>

enum { SIDE = 100 };
#define BYTES (sizeof(sdf_vec3) * SIDE * SIDE)

static int thread_count(void) {
    int count = 0;
    DIR *tasks = opendir("/proc/self/task");
    CHECK(tasks);
    while (readdir(tasks)) count++;
    closedir(tasks);
    return count;
}

TEST(one_thread_starts_no_others) {
    sdf_scene scene = ball_scene();
    renderer_with(
        (sdf_options){.threads = 2}); /* a sanitizer starts its own thread with the first */
    int before = thread_count();
    draw(renderer_with((sdf_options){.threads = 1}), &scene, SIDE, SIDE);
    CHECK(thread_count() <= before);
    renderer_with((sdf_options){.threads = 40});
    CHECK(thread_count() > before + 30);
}

TEST(a_frame_allocates_nothing) {
    static ledger l;
    sdf_scene scene = ball_scene();
    sdf_renderer *renderer =
        renderer_with((sdf_options){.threads = 3, .allocator = allocator_of(&l)});
    int made = l.made;
    draw(renderer, &scene, SIDE, SIDE);
    draw(renderer, &scene, 3 * SIDE, SIDE);
    CHECK(made > 0 && l.made == made);
}

static void backwards(void *host, int count, void (*task)(void *job, int i), void *job) {
    *(int *)host += count;
    while (count--) task(job, count);
}

TEST(a_host_may_run_the_tasks_itself) {
    int tasks = 0;
    sdf_scene scene = ball_scene();
    const sdf_vec3 *want = draw(any_renderer(), &scene, SIDE, SIDE);
    int before = thread_count();
    sdf_renderer *renderer =
        renderer_with((sdf_options){.threads = 4, .parallel_for = backwards, .host = &tasks});
    CHECK(same_bytes(draw(renderer, &scene, SIDE, SIDE), want, BYTES));
    CHECK(tasks == 4 && thread_count() <= before);
}

typedef struct watcher {
    pthread_t caller;
    sdf_renderer *cancels;
    float last, stop_at;
    int calls;
    bool orderly;
} watcher;

static bool watch(void *host, float done) {
    watcher *w = host;
    w->orderly &= done >= w->last && done <= 1 && pthread_equal(pthread_self(), w->caller);
    w->last = done;
    w->calls++;
    if (w->cancels) sdf_cancel(w->cancels);
    return done < w->stop_at;
}

TEST(progress_rises_to_one_on_the_calling_thread) {
    watcher w = {pthread_self(), NULL, 0, 2, 0, true};
    sdf_scene scene = ball_scene();
    draw(renderer_with((sdf_options){.threads = 3, .progress = watch, .host = &w}), &scene, 400,
         400);
    CHECK(w.orderly && w.last == 1);
}

TEST(a_cancelled_frame_stops_and_the_next_is_whole) {
    watcher w = {pthread_self(), NULL, 0, 0.3f, 0, true};
    sdf_scene scene = ball_scene();
    sdf_image image = full_image(SIDE, SIDE);
    sdf_renderer *renderer =
        renderer_with((sdf_options){.threads = 1, .progress = watch, .host = &w});
    REFUSED(sdf_render(renderer, &scene, &image, &error), SDF_CANCELLED, "cancelled");
    CHECK(w.last < 0.5f && floats_of(&image, SDF_PASS_DEPTH)[SIDE * SIDE - 1] == 0);
    w = (watcher){.cancels = renderer, .stop_at = 2};
    REFUSED(sdf_render(renderer, &scene, &image, &error), SDF_CANCELLED, "cancelled");
    CHECK(w.calls == 1);
    w.cancels = NULL;
    CHECK(same_bytes(draw(renderer, &scene, SIDE, SIDE), draw(any_renderer(), &scene, SIDE, SIDE),
                     BYTES));
}

typedef struct errand {
    sdf_renderer *renderer;
    sdf_scene scene;
    sdf_image image;
    bool done;
} errand;

static void *run_errand(void *argument) {
    errand *e = argument;
    for (int i = 0; i < 20; i++) e->done &= sdf_render(e->renderer, &e->scene, &e->image, NULL);
    return NULL;
}

TEST(renders_run_at_once_on_shared_and_separate_renderers) {
    sdf_renderer *shared = renderer_with((sdf_options){.threads = 3});
    errand errands[4];
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) {
        errands[i] =
            (errand){i < 2 ? shared : any_renderer(), ball_scene(), full_image(SIDE, SIDE), true};
        errands[i].scene.time = (float)i;
    }
    for (int i = 0; i < 4; i++)
        CHECK(pthread_create(&threads[i], NULL, run_errand, &errands[i]) == 0);
    for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
    for (int i = 0; i < 4; i++)
        CHECK(errands[i].done && same_bytes(errands[i].image.buffers[SDF_PASS_COLOR].pixels,
                                            draw(shared, &errands[i].scene, SIDE, SIDE), BYTES));
}

TEST(the_callers_rounding_mode_is_ignored_and_restored) {
    sdf_scene scene = ball_scene();
    scene.samples = 3;
    const sdf_vec3 *want = draw(any_renderer(), &scene, SIDE, SIDE);
    volatile float one = 1, small = 1e-20f;
    fesetround(FE_UPWARD);
    const sdf_vec3 *got = draw(any_renderer(), &scene, SIDE, SIDE);
    volatile float sum = one + small;
    fesetround(FE_TONEAREST);
    CHECK(sum > 1 && same_bytes(got, want, BYTES));
    CHECK(small * small == 0); /* tests run in the library's mode */
}

static void write_text(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

TEST(the_tightest_control_group_quota_limits_the_threads) {
    mkdir("groups", 0777), mkdir("groups/a", 0777), mkdir("groups/a/b", 0777),
        mkdir("groups/old", 0777);
    write_text("groups/a/cpu.max", "250000 100000\n");
    write_text("groups/a/b/cpu.max", "max 100000\n");
    write_text("groups/old/cpu.cfs_quota_us", "50000\n");
    write_text("groups/old/cpu.cfs_period_us", "100000\n");
    CHECK(sdf__cgroup_cpus("groups", "/a/b") == 3 && sdf__cgroup_cpus("groups", "/old") == 1 &&
          sdf__cgroup_cpus("groups", "/") == INT_MAX);
}

#define REFUSES(change, words)                                                                     \
    do {                                                                                           \
        sdf_scene scene = good;                                                                    \
        sdf_image image = whole;                                                                   \
        change;                                                                                    \
        REFUSED(sdf_render(renderer, &scene, &image, &error), SDF_INVALID, words);                 \
    } while (0)

TEST(bad_arguments_are_refused_by_name) {
    sdf_renderer *renderer = any_renderer();
    const sdf_scene good = ball_scene();
    const sdf_image whole = full_image(8, 8);
    REFUSES(scene = (sdf_scene){0}, "no field");
    REFUSES(scene.time = NAN, "scene->time is nan");
    REFUSES(scene.samples = 0, "scene->samples is 0, but must be from 1 to 256");
    REFUSES(scene.march.max_steps = -1, "max_steps");
    REFUSES(scene.march.hit_distance = -1, "hit_distance");
    REFUSES(scene.normals.rule = (sdf_normal_rule)9, "normals.rule");
    REFUSES(scene.camera = sdf_look_at(sdf_splat3(1), sdf_splat3(1), sdf_v3(0, 1, 0), 1),
            "camera->forward");
    REFUSES(scene.lighting.light_count = 9, "light_count");
    REFUSES(scene.lighting.lights[1].from = sdf_splat3(0), "light->from");
    REFUSES(scene.field.facts.slope = -1, "slope");
    REFUSES(image.width = 0, "the size is 0x8");
    REFUSES(image.buffers[SDF_PASS_DEPTH].stride = 16, "stride");
    REFUSES(image.buffers[SDF_PASS_DEPTH].stride = 33, "multiples of 4");
    REFUSES(image = sdf_make_image(8, 8, SDF_RGB8, NULL), "no buffer");
    REFUSED(sdf_render(NULL, &good, &whole, &error), SDF_INVALID, "renderer");
    REFUSED(sdf_create_renderer(&(sdf_options){.threads = -1}, &error), SDF_INVALID, "threads");
    REFUSED(sdf_create_renderer(&(sdf_options){.backend = (sdf_backend)7}, &error), SDF_INVALID,
            "sdf_backend");
    CHECK(!sdf_render(renderer, NULL, &whole, NULL));
}
