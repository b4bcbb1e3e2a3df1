/* From pixels to the rays that leave the camera. */
#include "base/image.h"
#include "render/tile.h"
#include "shade/ground.h"

#include <string.h>

typedef struct pixel_batch {
    int count;
    int left, top; /* the first lane's pixel, from the picture's bottom left */
    sdf_vec2 within;
    sdf_vec2_array pixel;
} pixel_batch;

SDF_INLINE void place_pixel(const pixel_batch *b, int i) {
    int x = b->left + i % SDF_TILE, y = b->top - i / SDF_TILE;
    b->pixel.x[i] = (float)x + b->within.x;
    b->pixel.y[i] = (float)y + b->within.y;
}
SDF_LANE_KERNELS(place_pixels, pixel_batch, place_pixel)

sdf_vec2_array sdf__pixel_points(sdf_wave *wave, const sdf_tile *tile, sdf_vec2 within) {
    pixel_batch b = {sdf__tile_lanes(tile), sdf__tile_left(tile), sdf__tile_top(tile), within,
                     sdf__new_planes2(wave)};
    sdf__run(wave, &place_pixels, &b);
    return b.pixel;
}

SDF_INLINE sdf_ray camera_ray(sdf_vec2 pixel, sdf_view view, const void *data) {
    (void)data;
    return sdf_camera_ray(view.camera, pixel, view.resolution);
}
SDF_RAYS(camera_rays, camera_ray)

typedef struct depth_batch {
    int count;
    sdf_camera camera;
    sdf_ray_array rays;
    float *depth;
} depth_batch;

SDF_INLINE void clip_ray(const depth_batch *b, int i) {
    sdf_ray ray = sdf_load_ray(b->rays, i);
    b->rays.limit[i] = sdf_min(ray.limit, sdf_distance_to_depth(b->camera, ray, b->depth[i]));
}
SDF_LANE_KERNELS(clip_rays, depth_batch, clip_ray)

static void clip_to_host(sdf_wave wave, const sdf_tile *tile, const sdf_rays *rays) {
    sdf_image host = {.width = tile->shot->region.width,
                      .buffers[SDF_PASS_DEPTH] = tile->shot->host_depth};
    depth_batch b = {rays->count, wave.view->camera, rays->at, sdf__new_plane(&wave)};
    sdf__fill(&wave, b.count, b.depth, 0.0f);
    for (ptrdiff_t y = 0; y < tile->area.height; y++)
        memcpy(b.depth + y * SDF_TILE,
               sdf__pixel_at(&host, SDF_PASS_DEPTH, tile->area.x, tile->area.y + (int)y),
               (size_t)tile->area.width * sizeof(float));
    sdf__run(&wave, &clip_rays, &b);
}

sdf_rays sdf__primary_rays(sdf_wave *wave, const sdf_tile *tile, sdf_vec2 within) {
    const sdf_ray_stage *stage = wave->scene->rays ? wave->scene->rays : &camera_rays;
    sdf_rays rays = {.count = sdf__tile_lanes(tile),
                     .pixel = sdf__pixel_points(wave, tile, within)};
    rays.at = sdf__new_rays(wave);
    sdf__run(wave, &stage->kernels, &(sdf_ray_batch){rays.count, *wave->view, rays.pixel, rays.at});
    sdf__clip_to_ground(wave, &rays);
    if (tile->shot->host_depth.pixels) clip_to_host(*wave, tile, &rays);
    return rays;
}
