/* Each allocation and each start of a thread fails in turn. That must be an error, and leak
 * nothing. */
#include "fixtures.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>

/* The linker sends the library's calls here. */
static _Atomic int threads_started, failing_thread;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
typedef int starter(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
starter __real_pthread_create, __wrap_pthread_create;

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *),
                          void *argument) {
    return ++threads_started == failing_thread ? EAGAIN
                                               : __real_pthread_create(thread, how, run, argument);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

typedef bool job(sdf_allocator allocator, const char *path);

/* A file that the job fails to write must not appear. */
static void fail_in_turn(job *run, const char *path, bool threads) {
    for (int turn = 1;; turn++) {
        ledger l = {.fail_at = threads ? 0 : turn};
        during("%s, %s %d", path, threads ? "thread" : "allocation", turn);
        threads_started = 0;
        failing_thread = threads ? turn : 0;
        bool done = run(allocator_of(&l), path);
        failing_thread = 0;
        if (!done && error.status == SDF_UNSUPPORTED) return;
        CHECK(l.live == 0 && count_files(".sdf-*") == 0);
        CHECK(done == ((threads ? threads_started : l.made) < turn) && (turn > 1 || !done));
        if (done) return;
        OK(error.status == SDF_NO_MEMORY && count_files(path) == 0);
    }
}

static bool write_ball(sdf_allocator allocator, const char *path) {
    sdf_scene scene = ball_scene();
    sdf_shot shot = sdf_default_shot(4, 3);
    sdf_film film = sdf_default_film(path, 0, 4);
    sdf_renderer *renderer =
        sdf_create_renderer(&(sdf_options){.threads = 3, .allocator = allocator}, &error);
    bool done = renderer && (strstr(path, "still")
                                 ? sdf_render_still(renderer, &scene, &shot, &film.file, &error)
                                 : sdf_render_film(renderer, &scene, &shot, &film, &error));
    sdf_destroy_renderer(renderer);
    return done;
}

TEST(a_failure_while_writing_pictures_and_films_leaks_nothing) {
    const char *paths[] = {"short-still.png", "short-still.jpg", "short-still.exr", "short%d.png",
                           "short.y4m"};
    for (int i = 0; i < COUNT(paths); i++) fail_in_turn(write_ball, paths[i], false);
    fail_in_turn(write_ball, "threadless%d.pfm", true);
    fail_in_turn(write_ball, "threadless.y4m", true);
}

/* Draws the shader, and then exports it or, if it has buffers, writes a still. Frees it. */
static bool use_shader(sdf_shader *shader, sdf_allocator allocator, const char *path) {
    sdf_options options = {.threads = 1, .allocator = allocator};
    sdf_renderer *renderer = shader ? sdf_create_renderer(&options, &error) : NULL;
    sdf_vec3 pixels[40 * 8];
    sdf_image image = sdf_make_image(40, 8, SDF_RGB_FLOAT, pixels);
    sdf_shot shot = sdf_default_shot(4, 4);
    sdf_file still = sdf_file_at(path);
    sdf_scene scene;
    bool done = renderer && sdf_shader_scene(shader, 0.05f, &scene, &error);
    scene.samples = 1;
    scene.march.advance = SDF_ADVANCE_FIXED; /* so that a slope is proven too */
    scene.lighting.light_count = 0;
    done = done && sdf_render(renderer, &scene, &image, &error) &&
           (strstr(path, ".pfm")
                ? sdf_render_still(renderer, &scene, &shot, &still, &error)
                : sdf_export_shader(shader, &scene, &(sdf_export){.path = path}, &error));
    sdf_destroy_renderer(renderer);
    sdf_free_shader(shader);
    return done;
}

static bool build_and_use(sdf_allocator allocator, const char *path) {
    sdf_builder *b = sdf_create_builder(&allocator, &error);
    if (!b) return false;
    sdf_node all = 0, radius = sdf_parameter(b, "radius", (float[]){0.3f}, 1);
    for (int i = 0; i < 40; i++) {
        sdf_node p =
            SDF_APPLY(b, "-", sdf_point(b), sdf_vector(b, (float)(i % 5), (float)(i % 8), 0));
        sdf_node ball = SDF_APPLY(b, "sdf_sphere", p, SDF_APPLY(b, "+", radius, sdf_time(b)));
        all = all ? SDF_APPLY(b, "sdf_union", all, ball) : ball;
    }
    sdf_shader_options options = sdf_default_shader_options();
    options.allocator = allocator;
    sdf_shader *shader = sdf_build(b, all, &options, &error);
    sdf_destroy_builder(b);
    return use_shader(shader, allocator, path);
}

static bool load_and_use(sdf_allocator allocator, const char *path) {
    static const char TOY[] =
        "{\"renderpass\":[{\"type\":\"buffer\",\"outputs\":[{\"id\":1}],\"inputs\":[{\"id\":1,\"channel\":0,\"ctype\":\"buffer\"}],"
        "\"code\":\"void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p) + 1.; }\"},"
        "{\"type\":\"image\",\"inputs\":[{\"id\":1,\"channel\":0,\"ctype\":\"buffer\"}],"
        "\"code\":\"void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p); }\"}]}";
    static const char PLAIN[] =
        "#include \"short.inc\"\nvoid mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p) * K; }";
    sdf_shader_options options = sdf_default_shader_options();
    options.allocator = allocator;
    options.folder = ".";
    options.channels[0] =
        (sdf_texture){SDF_TEXTURE_2D, 1, 1, 1, SDF_RGB8, "abc", .filter = SDF_FILTER_MIPMAP};
    const char *text = strstr(path, ".pfm") ? TOY : PLAIN;
    return use_shader(
        sdf_compile_shader(text, strlen(text), text == TOY ? "a.json" : "a.glsl", &options, &error),
        allocator, path);
}

TEST(a_failure_while_compiling_pruning_or_exporting_leaks_nothing) {
    FILE *included = fopen("short.inc", "w");
    CHECK(included && fputs("#define K 2.", included) >= 0 && fclose(included) == 0);
    fail_in_turn(build_and_use, "short-built.glsl", false);
    fail_in_turn(load_and_use, "short-plain.hlsl", false);
    fail_in_turn(load_and_use, "short-toy.pfm", false);
}
