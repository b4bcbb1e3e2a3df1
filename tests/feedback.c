/* Buffers that read their own past. */
#include "shading.h"

enum { WIDTH = 6 };

/* Each frame adds 1 to the column under the mouse. */
static const char PAINT[] =
    "{\"renderpass\":[{\"type\":\"buffer\",\"outputs\":[{\"id\":1}],\"inputs\":[{\"id\":1,\"channel\":0,\"ctype\":\"buffer\"}],"
    "\"code\":\"void mainImage(out vec4 c, vec2 p) { c = texelFetch(iChannel0, ivec2(p), 0) + float(floor(p.x) == iMouse.x); }\"},"
    "{\"type\":\"image\",\"inputs\":[{\"id\":1,\"channel\":0,\"ctype\":\"buffer\"}],"
    "\"code\":\"void mainImage(out vec4 c, vec2 p) { c = texelFetch(iChannel0, ivec2(p), 0); }\"}]}";

typedef struct watcher {
    float last, stop_at;
    int calls, ends;
    bool has_fallen;
} watcher;

static bool watch(void *host, float done) {
    watcher *w = host;
    w->has_fallen |= done < w->last;
    w->last = done;
    w->calls++;
    w->ends += done == 1;
    return done < w->stop_at;
}

/* The picture as one digit for each column; or -1. */
static int paint(sdf_shader *shader, watcher *w, int frame, int column) {
    sdf_renderer *renderer =
        renderer_with((sdf_options){.threads = 1, .progress = watch, .host = w});
    sdf_vec3 pixels[WIDTH];
    sdf_image image = sdf_make_image(WIDTH, 1, SDF_RGB_FLOAT, pixels);
    sdf_scene scene;
    OK(sdf_set_uniform(shader, "iMouse", (double[]){column, 0}, 2, &error) &&
       sdf_shader_scene(shader, (float)frame / 60, &scene, &error));
    if (!sdf_render(renderer, &scene, &image, &error)) return -1;
    int digits = 0;
    for (int x = 0; x < WIDTH; x++) digits = 10 * digits + (int)pixels[x].x;
    return digits;
}

TEST(setting_a_uniform_leaves_the_frames_that_are_past) {
    sdf_shader *shader = compile("a.json", PAINT, NULL);
    watcher w = {.stop_at = 2};
    CHECK(paint(shader, &w, 0, 0) == 100000 && paint(shader, &w, 1, 1) == 110000);
    int for_one_frame = w.calls / 2;
    CHECK(paint(shader, &w, 2, 2) == 111000 && w.calls == 3 * for_one_frame);
    CHECK(paint(shader, &w, 2, 5) == 110001); /* the same frame, drawn again */
    CHECK(paint(shader, &w, 2, 4) == 110010);
    CHECK(paint(shader, &w, 5, 3) == 110310);
    CHECK(paint(shader, &w, 1, 2) == 2000); /* going back starts again */
}

TEST(a_cancelled_replay_keeps_the_frames_that_it_has_drawn) {
    sdf_shader *shader = compile("a.json", PAINT, NULL);
    watcher w = {.stop_at = 2}, impatient = {.stop_at = 0.5f};
    CHECK(paint(shader, &w, 1, 0) == 200000);
    CHECK(paint(shader, &impatient, 8, 1) == -1 && error.status == SDF_CANCELLED);
    CHECK(paint(shader, &w, 8, 1) == 270000);
}

TEST(progress_rises_once_over_a_whole_replay) {
    watcher w = {.stop_at = 2};
    paint(compile("a.json", PAINT, NULL), &w, 99, 0);
    CHECK(!w.has_fallen && w.ends == 1 && w.last == 1 && w.calls > 100);
}
