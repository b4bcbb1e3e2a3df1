/* scaling SHADER: simulates a 1920x1080 frame on many cores, from the time that each tile takes on
 * one. It leaves out what real cores share: memory, caches and power. */
#include "timing.h"

#include <stdlib.h>

enum {
    WIDTH = 1920,
    HEIGHT = 1080,
    TILE = 32,
    ACROSS = WIDTH / TILE,
    TILES = ACROSS * ((HEIGHT + TILE - 1) / TILE),
    CORES = 16,
    RUNS = 5
};

static sdf_error error;

static double time_region(sdf_renderer *renderer, const sdf_scene *scene, sdf_region region) {
    static uint8_t pixels[2 * TILE * TILE * 4];
    sdf_image image = sdf_make_image(region.width, region.height, SDF_RGBA8, pixels);
    sdf_shot shot = sdf_default_shot(WIDTH, HEIGHT);
    shot.region = region;
    double ms[RUNS];
    for (int i = 0; i < RUNS; i++) {
        double start = now_ms();
        require(sdf_render_shot(renderer, scene, &shot, &image, &error), &error);
        ms[i] = now_ms() - start;
    }
    return median(ms, RUNS);
}

/* As the renderer deals them: each core has a run of tiles, and then takes from the next cores'. */
static double simulate(const double *tile_ms) {
    double busy[CORES] = {0}, last = 0;
    int next[CORES];
    for (int i = 0; i < CORES; i++) next[i] = TILES * i / CORES;
    for (int taken = 0; taken < TILES; taken++) {
        int core = 0;
        for (int i = 1; i < CORES; i++) core = busy[i] < busy[core] ? i : core;
        int owner = core;
        while (next[owner] == TILES * (owner + 1) / CORES) owner = (owner + 1) % CORES;
        busy[core] += tile_ms[next[owner]++];
        last = busy[core] > last ? busy[core] : last;
    }
    return last;
}

int main(int count, char **arguments) {
    sdf_shader *shader = sdf_load_shader(count > 1 ? arguments[1] : NULL, NULL, &error);
    sdf_options options = sdf_default_options();
    options.threads = 2;
    sdf_renderer *renderer = shader ? sdf_create_renderer(&options, &error) : NULL;
    sdf_scene scene;
    require(renderer && sdf_shader_scene(shader, 3, &scene, &error), &error);

    /* A single tile runs on the calling thread. The serial work is charged as a whole frame of two
     * thin tiles on two threads, once for each core. */
    static double tile_ms[TILES];
    double total = 0,
           serial = CORES * time_region(renderer, &scene, (sdf_region){0, 0, TILE + 1, 1});
    for (int i = 0; i < TILES; i++) {
        int top = i / ACROSS * TILE;
        total += tile_ms[i] = time_region(
            renderer, &scene,
            (sdf_region){i % ACROSS * TILE, top, TILE, top + TILE > HEIGHT ? HEIGHT - top : TILE});
    }
    printf("tiles %.1f ms, serial %.2f ms: %d cores would be %.1fx one (simulated)\n", total,
           serial, CORES, total / (serial + simulate(tile_ms)));
    sdf_destroy_renderer(renderer);
    sdf_free_shader(shader);
    return 0;
}
