/* A cut through the field: blue inside, sand outside, with contours, the surface in white, and red
 * where the field is steeper than a distance can be, so that a march may step through surfaces. */
#include "render/tile.h"
#include "trace/normals.h"

#include <sdf/math/color.h>

/* In radii of the scene. */
#define HALF_VIEW 1.25f
#define CONTOUR_SPACING 0.1f
#define SLOPE_STEP 0.004f

#define TOO_STEEP 1.02f

typedef struct slice_batch {
    int count;
    sdf_camera camera;
    sdf_vec2 resolution;
    float radius, pixel_size;
    sdf_vec2_array pixel;
    sdf_vec3_array p, uphill, color;
    float *value, *value_uphill;
} slice_batch;

SDF_INLINE void place_point(const slice_batch *b, int i) {
    sdf_store3(b->p, i, sdf_camera_ray(b->camera, sdf_load2(b->pixel, i), b->resolution).origin);
}
SDF_LANE_KERNELS(place_points, slice_batch, place_point)

/* The rise over one step along the normal never overstates the slope, even across a crease. */
SDF_INLINE void step_uphill(const slice_batch *b, int i) {
    sdf_vec3 normal = sdf__normal_or(sdf_load3(b->uphill, i), sdf_splat3(0.0f));
    sdf_store3(b->uphill, i, sdf_along(sdf_load3(b->p, i), normal, SLOPE_STEP * b->radius));
}
SDF_LANE_KERNELS(step_all_uphill, slice_batch, step_uphill)

SDF_INLINE void paint_point(const slice_batch *b, int i) {
    float value = b->value[i], spacing = CONTOUR_SPACING * b->radius;
    float slope = sdf_abs(b->value_uphill[i] - value) / (SLOPE_STEP * b->radius);
    float line = b->pixel_size * sdf_max(slope, 0.25f);
    float from_contour = sdf_abs(value - spacing * sdf_round(value / spacing));

    sdf_vec3 color =
        sdf_select3(value < 0.0f, sdf_v3(0.35f, 0.6f, 0.85f), sdf_v3(0.85f, 0.8f, 0.65f));
    color = sdf_scale3(color, 1.0f - 0.35f * sdf_exp(-4.0f * sdf_abs(value) / b->radius));
    color = sdf_select3(slope > TOO_STEEP, sdf_v3(0.9f, 0.15f, 0.1f), color);
    color = sdf_scale3(color, 1.0f - 0.3f * sdf_smoothstep(1.2f, 0.2f, from_contour / line));
    sdf_store3(
        b->color, i,
        sdf_mix3(color, sdf_splat3(1.0f), sdf_smoothstep(1.8f, 0.8f, sdf_abs(value) / line)));
}
SDF_LANE_KERNELS(paint_points, slice_batch, paint_point)

void sdf__slice(sdf_wave wave, const sdf_tile *tile, bool raw, sdf_vec3_array color) {
    const sdf_scene *scene = wave.scene;
    sdf_vec3 normal = sdf_normalize3(tile->shot->slice_normal);
    sdf_camera facing = sdf_look_along(sdf_along(scene->center, normal, tile->shot->slice_offset),
                                       sdf_neg3(normal), sdf_v3(0.0f, 1.0f, 0.0f), 1.0f);
    slice_batch b = {
        .count = sdf__tile_lanes(tile),
        .camera = sdf_orthographic(facing, HALF_VIEW * scene->radius),
        .resolution = wave.view->resolution,
        .radius = scene->radius,
        .color = color,
    };
    b.pixel_size = 2.0f * b.camera.half_view.x / sdf_min(b.resolution.x, b.resolution.y);
    b.pixel = sdf__pixel_points(&wave, tile, sdf_splat2(0.5f));
    b.p = sdf__new_planes3(&wave);
    b.value = color.x;
    float *glow = sdf__new_plane(&wave);
    sdf__run(&wave, &place_points, &b);
    sdf__evaluate(&wave, b.count, b.p, b.value, glow);
    if (raw) return;

    b.uphill = sdf__new_planes3(&wave);
    b.value_uphill = color.y;
    sdf__find_normals(wave, b.count, b.p, b.uphill, NULL);
    sdf__run(&wave, &step_all_uphill, &b);
    sdf__evaluate(&wave, b.count, b.uphill, b.value_uphill, glow);
    sdf__run(&wave, &paint_points, &b);
}
