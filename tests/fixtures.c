#include "fixtures.h"

#include <glob.h>
#include <pthread.h>

static float ball(sdf_vec3 p, float time, const sdf_vec4 *b) {
    return sdf_sphere(sdf_move(p, sdf_xyz(*b)), b->w + 0.1f * time);
}
SDF_DATA_FIELD(field, ball)

const sdf_field *const ball_field = &field;

sdf_scene ball_scene(void) {
    static const sdf_vec4 unit = {0, 0, 0, 1};
    sdf_field bound = sdf_with_data(&field, &unit);
    sdf_scene scene = sdf_default_scene(&bound);
    scene.camera =
        sdf_orthographic(sdf_look_at(sdf_v3(0, 0, 5), sdf_splat3(0), sdf_v3(0, 1, 0), 1), 2);
    scene.lighting.ground = false;
    scene.samples = 1;
    return scene;
}

static void *allocate(void *host, size_t size) {
    ledger *l = host;
    if (++l->made == l->fail_at) return NULL;
    l->live++;
    return malloc(size);
}

static void release(void *host, void *block) {
    ((ledger *)host)->live--;
    free(block);
}

sdf_allocator allocator_of(ledger *l) { return (sdf_allocator){allocate, release, l}; }

size_t count_files(const char *pattern) {
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

/* Checked builds run under sanitizers, whose frames are several times larger. */
#if defined(SDF_CHECKED)
enum { SMALL_STACK = 1 << 20 };
#else
enum { SMALL_STACK = 128 << 10 };
#endif

void run_on_a_small_stack(void *(*run)(void *), void *argument) {
    pthread_attr_t attributes;
    pthread_t thread;
    CHECK(!pthread_attr_init(&attributes) && !pthread_attr_setstacksize(&attributes, SMALL_STACK) &&
          !pthread_create(&thread, &attributes, run, argument));
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
}
