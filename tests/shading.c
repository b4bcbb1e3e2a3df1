#include "shading.h"

#include <stdarg.h>

enum { MOST_PIXELS = 128 * 128 };

static sdf_shader *latest;
static sdf_renderer *renderer;

__attribute__((destructor)) static void release(void) {
    sdf_free_shader(latest);
    sdf_destroy_renderer(renderer);
}

bool choose_executor(int number, sdf_shader_options *options) {
    static const sdf_backend BACKENDS[EXECUTORS] = {SDF_BACKEND_PORTABLE, SDF_BACKEND_PORTABLE,
                                                    SDF_BACKEND_AVX2,     SDF_BACKEND_AVX2,
                                                    SDF_BACKEND_AVX512,   SDF_BACKEND_AVX512};
    if (!renderer) OK(renderer = sdf_create_renderer(NULL, &error));
    options->backend = BACKENDS[number];
    options->reference = number == 0;
    options->interpret = number % 2 == 0;
    return options->backend <= sdf_renderer_options(renderer).backend;
}

static sdf_shader *hold(sdf_shader *shader) {
    sdf_free_shader(latest);
    return latest = shader;
}

sdf_shader *compile(const char *name, const char *text, const sdf_shader_options *options) {
    return hold(sdf_compile_shader(text, strlen(text), name, options, &error));
}

sdf_shader *load(const char *path, const sdf_shader_options *options) {
    return hold(sdf_load_shader(path, options, &error));
}

const sdf_vec3 *shade(sdf_shader *shader, float time, int width, int height) {
    static sdf_vec3 pixels[MOST_PIXELS];
    CHECK(width * height <= MOST_PIXELS);
    if (!renderer) OK(renderer = sdf_create_renderer(NULL, &error));
    sdf_scene scene;
    sdf_image image = sdf_make_image(width, height, SDF_RGB_FLOAT, pixels);
    return shader && sdf_shader_scene(shader, time, &scene, &error) &&
                   sdf_render(renderer, &scene, &image, &error)
               ? pixels
               : NULL;
}

const sdf_vec3 *shade_everywhere(const char *name, const char *text,
                                 const sdf_shader_options *given, int width, int height) {
    static sdf_vec3 first[MOST_PIXELS];
    sdf_shader_options options = given ? *given : sdf_default_shader_options();
    size_t size = (size_t)width * (size_t)height * sizeof *first;
    for (int i = 0; i < EXECUTORS; i++) {
        if (!choose_executor(i, &options)) continue;
        const sdf_vec3 *pixels = shade(compile(name, text, &options), 2, width, height);
        if (!pixels) fail(__FILE__, __LINE__, "%s", error.message);
        if (i == 0) memcpy(first, pixels, size);
        if (!same_bytes(first, pixels, size))
            fail(__FILE__, __LINE__, "executor %d differs from the reference on:\n%s", i, text);
    }
    return first;
}

void check_read_back(sdf_shader *shader, const sdf_vec3 *want, int width, int height) {
    sdf_scene scene;
    OK(sdf_shader_scene(shader, 0, &scene, &error) &&
       sdf_export_shader(shader, &scene, &(sdf_export){.path = "exported.glsl"}, &error));
    sdf_shader *exported = load("exported.glsl", NULL);
    OK(exported);
    CHECK(!strstr(sdf_shader_notes(exported), "sdf_zero"));
    const sdf_vec3 *got = shade(exported, 2, width, height);
    OK(got);
    CHECK(same_bytes(got, want, sizeof *got * (size_t)width * (size_t)height));
}

int random_rounds(int usual) {
    const char *asked = getenv("RANDOM_PROGRAMS");
    return asked ? (int)strtol(asked, NULL, 10) : usual;
}

void add(source *s, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    s->size += (size_t)vsnprintf(s->at + s->size, sizeof s->at - s->size, format, arguments);
    va_end(arguments);
    CHECK(s->size < sizeof s->at);
}
