/* Frame times of built scenes with many shapes, with and without pruning. */
#include "timing.h"

#include <stdlib.h>

enum { SIDE = 540, FRAMES = 3 };

static sdf_error error;

static float place(uint32_t key) { return 4 * sdf_random(key) - 2; }

/* Spheres and boxes melted together in a cube of side 4. */
static sdf_shader *build_crowd(int count, bool moving, bool unpruned) {
    sdf_builder *b = sdf_create_builder(NULL, &error);
    float size = 1.2f / sdf_pow((float)count, 1.0f / 3);
    sdf_node all = sdf_number(b, 1e9f);
    for (uint32_t i = 0; i < (uint32_t)count; i++) {
        sdf_node at = sdf_vector(b, place(3 * i), place(3 * i + 1), place(3 * i + 2));
        if (moving)
            at =
                SDF_APPLY(b, "+", at,
                          SDF_APPLY(b, "*", SDF_APPLY(b, "sin", SDF_APPLY(b, "+", at, sdf_time(b))),
                                    sdf_number(b, 0.1f)));
        sdf_node p = SDF_APPLY(b, "-", sdf_point(b), at);
        sdf_node shape =
            i % 2 ? SDF_APPLY(b, "sdf_box", p, SDF_APPLY(b, "vec3", sdf_number(b, 0.7f * size)))
                  : SDF_APPLY(b, "sdf_sphere", p, sdf_number(b, size));
        all = SDF_APPLY(b, "sdf_smooth_union", all, shape, sdf_number(b, 0.5f * size));
    }
    sdf_shader_options options = sdf_default_shader_options();
    options.unpruned = unpruned;
    sdf_shader *shader = sdf_build(b, all, &options, &error);
    sdf_destroy_builder(b);
    return shader;
}

static void time_crowd(sdf_renderer *renderer, int count, bool moving, bool unpruned) {
    static uint8_t pixels[SIDE * SIDE * 4];
    sdf_image image = sdf_make_image(SIDE, SIDE, SDF_RGBA8, pixels);
    double ms[FRAMES], start = now_ms();
    sdf_shader *shader = build_crowd(count, moving, unpruned);
    int frames = unpruned ? 2 : FRAMES;
    for (int i = 0; i < frames; i++) {
        sdf_scene scene;
        require(shader && sdf_shader_scene(shader, (float)i, &scene, &error) &&
                    sdf_render(renderer, &scene, &image, &error),
                &error);
        ms[i] = now_ms() - start;
        start += ms[i];
    }
    printf("%6d shapes %-6s %-8s first %7.0f ms, last %7.0f ms\n", count,
           moving ? "moving" : "still", unpruned ? "unpruned" : "pruned", ms[0], ms[frames - 1]);
    sdf_free_shader(shader);
}

/* An argument is one count of shapes to time instead. */
int main(int count, char **arguments) {
    sdf_renderer *renderer = sdf_create_renderer(NULL, &error);
    require(renderer, &error);
    if (count > 1) time_crowd(renderer, (int)strtol(arguments[1], NULL, 10), false, false);
    for (int shapes = 100; count == 1 && shapes <= 10000; shapes *= 10)
        time_crowd(renderer, shapes, false, false);
    for (int i = 1; count == 1 && i < 4; i++) time_crowd(renderer, 1000, i / 2, i % 2);
    sdf_destroy_renderer(renderer);
    return 0;
}
