/* Draws the catalog into shapes.jpg, operators.jpg and noises.jpg, each entry straight into its own
 * part of one image. */
#include "catalog/catalog.h"
#include "example.h"

#include <string.h>

enum { CELL = 200, MOST_CELLS = 64 };

/* Takes a batch field's results, and changes them. */
typedef struct exhibit {
    sdf_field inner;
    bool is_noise, is_endless;
} exhibit;

static void show(const sdf_points *points, const void *data) {
    const exhibit e = *(const exhibit *)data;
    e.inner.distance.on[SDF_ISA_BASELINE](points, e.inner.data);
    float thickness = 0.005f, cut = e.is_endless ? 1.1f : 10.0f;
    SDF_EACH_POINT (i, points) {
        sdf_vec3 p = sdf_load3(points->p, i);
        float ball = sdf_sphere(p, cut), value = points->distance[i];
        float relief = sdf_displace(sdf_sphere(p, 1.0f), 0.08f * value, 3.0f);
        points->distance[i] =
            sdf_select(e.is_noise, relief, sdf_intersect(value - thickness, ball));
    }
}
SDF_BATCH_FIELD(exhibit_field, show)

static sdf_scene stage(const exhibit *e, sdf_vec3 color) {
    sdf_field field = sdf_with_data(&exhibit_field, e);
    sdf_scene scene = sdf_default_scene(&field);
    scene.radius = sdf_max(scene.radius, 1.15f);
    scene.camera = sdf_orbit(&scene, 0.5f, 0.5f, 0.5f);
    scene.material = sdf_plastic(color, 0.4f);
    scene.samples = 9;
    return scene;
}

static bool draw_sheet(sdf_renderer *renderer, const char *path, int columns,
                       const entry *const lists[], sdf_error *error) {
    static const float size = 1, frequency = 3.5f;
    static uint8_t pixels[MOST_CELLS * CELL * CELL * 3];
    ptrdiff_t stride = (ptrdiff_t)columns * CELL * 3, count = 0;
    memset(pixels, 255, sizeof pixels);
    for (int list = 0; lists[list]; list++) {
        bool is_noise = lists[list] == noises;
        sdf_vec3 color = sdf_rgb(lists[list] == solids     ? 0xe0693c
                                 : lists[list] == outlines ? 0xe6b23c
                                 : is_noise                ? 0x9cb86b
                                                           : 0x3f9fb0);
        for (const entry *item = lists[list]; item->name; item++, count++) {
            exhibit e = {sdf_with_data(item->field, is_noise ? &frequency : &size), is_noise,
                         false};
            e.is_endless = !is_noise && !sdf_measure(&e.inner, 0, &(sdf_bounds){0});
            sdf_scene scene = stage(&e, color);
            sdf_image cell = sdf_make_image(CELL, CELL, SDF_RGB8,
                                            pixels + count / columns * CELL * stride +
                                                count % columns * CELL * 3);
            cell.buffers[SDF_PASS_COLOR].stride = stride;
            if (!sdf_render(renderer, &scene, &cell, error)) return false;
        }
    }
    sdf_image sheet = sdf_make_image(columns * CELL, (int)((count + columns - 1) / columns) * CELL,
                                     SDF_RGB8, pixels);
    sdf_file file = sdf_file_at(path);
    return sdf_write_image(&sheet, &file, NULL, error);
}

int main(void) {
    sdf_error error;
    sdf_renderer *renderer = sdf_create_renderer(NULL, &error);
    bool done =
        renderer &&
        draw_sheet(renderer, "shapes.jpg", 6, (const entry *[]){solids, outlines, NULL}, &error) &&
        draw_sheet(renderer, "operators.jpg", 6, (const entry *[]){operators, NULL}, &error) &&
        draw_sheet(renderer, "noises.jpg", 4, (const entry *[]){noises, NULL}, &error);
    sdf_destroy_renderer(renderer);
    return outcome(done, &error);
}
