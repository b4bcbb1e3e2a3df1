/* Frame times of built scenes with many shapes, with and without pruning. */
#include "timing.h"

#include <stdlib.h>

enum { SIDE = 540, LATER_FRAMES = 21, GROUP = 25 };

typedef enum layout { CHAIN, MOVING, BALANCED, GROUPED } layout;
static const char *const LAYOUTS[] = {"chain", "moving", "balanced", "grouped"};

typedef struct crowd {
    layout layout;
    int count;
    bool unpruned;
    sdf_builder *b;
    float size;
} crowd;

static sdf_error error;

static sdf_node place(const crowd *c, int number, float reach) {
    uint32_t key = 3 * (uint32_t)number;
    sdf_vec3 at = {sdf_random(key), sdf_random(key + 1), sdf_random(key + 2)};
    return sdf_vector(c->b, reach * (2 * at.x - 1), reach * (2 * at.y - 1), reach * (2 * at.z - 1));
}

static sdf_node shape(const crowd *c, sdf_node p, int i) {
    sdf_builder *b = c->b;
    sdf_node at = place(c, i, c->layout == GROUPED ? 4 * c->size : 2);
    if (c->layout == MOVING) {
        sdf_node sway = SDF_APPLY(b, "sin", SDF_APPLY(b, "+", at, sdf_time(b)));
        at = SDF_APPLY(b, "+", at, SDF_APPLY(b, "*", sway, sdf_number(b, 0.1f)));
    }
    p = SDF_APPLY(b, "-", p, at);
    float half = 0.7f * c->size;
    return i % 2 ? SDF_APPLY(b, "sdf_box", p, sdf_vector(b, half, half, half))
                 : SDF_APPLY(b, "sdf_sphere", p, sdf_number(b, c->size));
}

static sdf_node melted(const crowd *c, sdf_node first, sdf_node second) {
    return first ? SDF_APPLY(c->b, "sdf_smooth_union", first, second,
                             sdf_number(c->b, 0.5f * c->size))
                 : second;
}

/* Shapes `from` up to `to`. Each group is moved and turned as one. */
static sdf_node join(const crowd *c, sdf_node p, int from, int to) {
    int step = c->layout == GROUPED && to - from > GROUP ? GROUP : 1, middle = (from + to) / 2;
    if (c->layout == BALANCED && middle > from)
        return melted(c, join(c, p, from, middle), join(c, p, middle, to));
    sdf_node all = 0;
    for (int i = from; step == 1 && i < to; i++) all = melted(c, all, shape(c, p, i));
    for (int i = from; step > 1 && i < to; i += step) {
        sdf_node within = SDF_APPLY(c->b, "-", p, place(c, ~i, 1.6f));
        within = SDF_APPLY(c->b, "sdf_rotate_y", within, sdf_number(c->b, (float)i));
        all = melted(c, all, join(c, within, i, i + step));
    }
    return all;
}

/* Spheres and boxes melted together in a cube of side 4. */
static sdf_shader *build(crowd c) {
    sdf_shader_options options = sdf_default_shader_options();
    options.unpruned = c.unpruned;
    c.b = sdf_create_builder(NULL, &error);
    c.size = 1.2f / sdf_pow((float)c.count, 1.0f / 3);
    sdf_shader *shader = sdf_build(c.b, join(&c, sdf_point(c.b), 0, c.count), &options, &error);
    sdf_destroy_builder(c.b);
    return shader;
}

/* Slow scenes get fewer frames. */
static void time_crowd(sdf_renderer *renderer, layout how, int count, bool unpruned) {
    static uint8_t pixels[SIDE * SIDE * 4];
    sdf_image image = sdf_make_image(SIDE, SIDE, SDF_RGBA8, pixels);
    double ms[1 + LATER_FRAMES], start = now_ms(), deadline = start + 5000;
    sdf_shader *shader = build((crowd){how, count, .unpruned = unpruned});
    sdf_scene scene;
    require(shader && sdf_shader_scene(shader, 0, &scene, &error), &error);
    int later = 0;
    for (int i = 0; i < 2 || (i <= LATER_FRAMES && start < deadline); later = i++) {
        scene.time = (float)i / 60;
        require(sdf_render(renderer, &scene, &image, &error), &error);
        start += ms[i] = now_ms() - start;
    }
    printf("%6d shapes, %-8s %-8s  first %6.0f ms, second %6.0f ms", count, LAYOUTS[how],
           unpruned ? "unpruned" : "pruned", ms[0], ms[1]);
    printf(", median %6.0f ms\n", median(ms + 1, later));
    fflush(stdout);
    sdf_free_shader(shader);
}

/* An argument is the length of one chain to time instead. */
int main(int count, char **arguments) {
    sdf_renderer *renderer = sdf_create_renderer(NULL, &error);
    require(renderer, &error);
    if (count > 1) time_crowd(renderer, CHAIN, (int)strtol(arguments[1], NULL, 10), false);
    for (layout how = CHAIN; count == 1 && how <= GROUPED; how++) {
        if (how == CHAIN) time_crowd(renderer, how, 100, false);
        time_crowd(renderer, how, 1000, false);
        time_crowd(renderer, how, 1000, true);
        if (how != MOVING) time_crowd(renderer, how, 10000, false);
    }
    sdf_destroy_renderer(renderer);
    return 0;
}
