/* A 2D figure's colour, by the formulas of math/figure.h. */
#include "render/figure.h"

#include <sdf/math/figure.h>

enum { FIGURE_TAPS = 3 };

/* In radii of the scene, where the field has its usual slope. */
#define CONTOUR_SPACING 0.08f

typedef struct figure_batch {
    int count;
    sdf_view view;
    sdf_vec2_array pixel;
    sdf_vec2 offset;
    sdf_vec3_array p, values;
    sdf_vec3 paper;
    float spacing;
    sdf_vec3_array fill, color;
    float *coverage;
} figure_batch;

SDF_INLINE void place_tap(const figure_batch *b, int i) {
    sdf_vec2 pixel = sdf_add2(sdf_load2(b->pixel, i), b->offset);
    sdf_store3(b->p, i, sdf_camera_ray(b->view.camera, pixel, b->view.resolution).origin);
}
SDF_LANE_KERNELS(place_taps, figure_batch, place_tap)

SDF_INLINE void paint(const figure_batch *b, int i, bool is_transparent) {
    sdf_vec3 values = sdf_load3(b->values, i);
    float coverage = sdf_figure_coverage(values);
    if (is_transparent) coverage = sdf_select(coverage > 0.25f, 1.0f, 0.0f);
    b->coverage[i] = coverage;
    sdf_store3(b->color, i,
               sdf_figure_color(values, sdf_load3(b->fill, i), b->paper, coverage, b->spacing));
}
SDF_INLINE void paint_on_paper(const figure_batch *b, int i) { paint(b, i, false); }
SDF_INLINE void paint_on_glass(const figure_batch *b, int i) { paint(b, i, true); }
SDF_LANE_KERNELS(paint_all_on_paper, figure_batch, paint_on_paper)
SDF_LANE_KERNELS(paint_all_on_glass, figure_batch, paint_on_glass)

float sdf__contour_spacing(const sdf_scene *scene) {
    const sdf_survey *survey = &scene->automatic.survey;
    if (!scene->figure.contours || survey->jumps) return 0;
    return CONTOUR_SPACING * scene->radius * 0.5f * (survey->min_slope + survey->max_slope);
}

void sdf__draw_figure(sdf_wave wave, const sdf_tile *tile, sdf_vec2 within, sdf_vec3_array color,
                      float *coverage) {
    const sdf_scene *scene = wave.scene;
    figure_batch b = {sdf__tile_lanes(tile),
                      *wave.view,
                      sdf__pixel_points(&wave, tile, within),
                      .paper = scene->lighting.sky.horizon,
                      .spacing = sdf__contour_spacing(scene),
                      .color = color,
                      .coverage = coverage};
    b.p = sdf__new_planes3(&wave);
    b.values = sdf__new_planes3(&wave);
    float *glow = sdf__new_plane(&wave);

    /* The sample itself comes last, for its material. */
    const sdf_vec2 offsets[FIGURE_TAPS] = {{0, SDF_FIGURE_TAP}, {SDF_FIGURE_TAP, 0}, {0, 0}};
    float *values[FIGURE_TAPS] = {b.values.z, b.values.y, b.values.x};
    for (int i = 0; i < FIGURE_TAPS; i++) {
        b.offset = offsets[i];
        sdf__run(&wave, &place_taps, &b);
        sdf__evaluate(&wave, b.count, b.p, values[i], glow);
    }
    sdf_vec3_array normal = sdf__new_planes3(&wave);
    sdf_material_array material = sdf__new_materials(&wave);
    sdf__fill3(&wave, b.count, normal, sdf_v3(0, 0, 1));
    sdf__find_materials(wave, b.count, b.p, normal, material);
    b.fill = material.color;
    sdf__run(&wave, scene->transparent ? &paint_all_on_glass : &paint_all_on_paper, &b);
}
