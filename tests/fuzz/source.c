/* GLSL, HLSL and Shadertoy's JSON. What compiles must draw the same bits in the plain interpreter
 * and in native code. The last byte picks the language. */
#include "fuzz.h"

enum { SIDE = 2 };

static bool draw(const uint8_t *data, size_t size, bool reference, uint32_t *pixels) {
    static sdf_renderer *renderer;
    sdf_options threads = sdf_default_options();
    threads.threads = 1;
    if (!renderer) renderer = sdf_create_renderer(&threads, NULL);

    sdf_shader_options options = sdf_default_shader_options();
    options.language = (sdf_language)(SDF_LANGUAGE_GLSL + data[size - 1] % 3);
    options.backend = data[size - 1] & 4 ? SDF_BACKEND_AVX2 : SDF_BACKEND_WIDEST;
    options.reference = reference;
    options.max_iterations = 300;
    for (int i = 0; i < SDF_MAX_CHANNELS; i++) options.channels[i].kind = SDF_TEXTURE_BLACK;
    sdf_shader *shader = sdf_compile_shader((const char *)data, size - 1, "fuzz", &options, NULL);
    sdf_scene scene;
    sdf_image image = sdf_make_image(SIDE, SIDE, SDF_RGB_FLOAT, pixels);
    bool drawn = shader && sdf_shader_scene(shader, 0, &scene, NULL) &&
                 sdf_render(renderer, &scene, &image, NULL);
    sdf_free_shader(shader);
    return drawn;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint32_t plain[3 * SIDE * SIDE], fast[3 * SIDE * SIDE];
    if (size && draw(data, size, true, plain) && draw(data, size, false, fast) &&
        memcmp(plain, fast, sizeof plain) != 0)
        abort();
    return 0;
}
