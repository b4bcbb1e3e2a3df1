#include "shade/shade.h"

#include "shade/glow.h"
#include "shade/ground.h"
#include "shade/lighting.h"
#include "shade/panorama.h"

typedef struct sky_batch {
    int count;
    sdf_sky sky;
    sdf_vec3_array direction, color;
} sky_batch;

SDF_INLINE void paint_sky(const sky_batch *b, int i) {
    sdf_store3(b->color, i, sdf_sky_light(b->sky, sdf_load3(b->direction, i), 0.0f));
}
SDF_LANE_KERNELS(paint_skies, sky_batch, paint_sky)

/* Colours every ray as if it had missed. */
static void shade_background(const sdf_wave *wave, const sdf_rays *rays, const sdf_traced *traced,
                             sdf_vec3_array color) {
    const sdf_scene *scene = wave->scene;
    int count = sdf__padded(rays->count);
    if (scene->miss)
        sdf__run(wave, &scene->miss->kernels,
                 &(sdf_miss_batch){count, *wave->view, rays->pixel, rays->at, traced->distance,
                                   traced->steps, traced->glow, color});
    else if (scene->lighting.panorama.pixels)
        sdf__look_up_panorama(*wave, count, rays->at.direction, color);
    else
        sdf__run(wave, &paint_skies,
                 &(sky_batch){count, scene->lighting.sky, rays->at.direction, color});
}

static void shade_raw(sdf_wave wave, const sdf_rays *rays, const sdf_hits *hits,
                      sdf_vec3_array color) {
    bool all_hit = hits->selection.count == rays->count;
    if (!all_hit) shade_background(&wave, rays, &hits->traced, color);
    if (!hits->selection.count) return;
    sdf_surface_batch b = {sdf__padded(hits->selection.count), *wave.view, hits->at,
                           all_hit ? color : sdf__new_planes3(&wave)};
    sdf__run(&wave, &wave.scene->surface->kernels, &b);
    if (!all_hit) sdf__unpack3(&wave, &hits->selection, b.color, color);
}

typedef struct haze_batch {
    int count;
    float fog;
    sdf_vec3 glow_color;
    float *presence, *distance, *glow;
    sdf_vec3_array surface, color;

    sdf_vec3 center;
    float max_distance;
    sdf_vec3_array origin;
    float *faded;
} haze_batch;

SDF_INLINE void fade(const haze_batch *b, int i) {
    float to_center = sdf_distance3(sdf_load3(b->origin, i), b->center);
    b->faded[i] = b->presence[i] * sdf_distance_fade(b->distance[i], to_center, b->max_distance);
}
SDF_LANE_KERNELS(fade_all, haze_batch, fade)

SDF_INLINE void add_haze(const haze_batch *b, int i) {
    sdf_vec3 color = sdf_haze(sdf_load3(b->color, i), sdf_load3(b->surface, i), b->presence[i],
                              b->fog, b->distance[i]);
    sdf_store3(b->color, i, sdf_along(color, b->glow_color, b->glow[i]));
}
SDF_LANE_KERNELS(add_hazes, haze_batch, add_haze)

/* Hits on the ground follow those on the field in one list, and are lit with them. */
static void shade_lit(sdf_wave wave, const sdf_rays *rays, const sdf_hits *hits, int bounce,
                      sdf_vec3_array color) {
    const sdf_lighting *lighting = &wave.scene->lighting;
    haze_batch b = {.count = sdf__padded(rays->count),
                    .fog = lighting->fog,
                    .glow_color = lighting->glow_color,
                    .presence = hits->traced.found,
                    .distance = hits->traced.distance,
                    .glow = hits->traced.glow,
                    .surface = sdf__new_planes3(&wave),
                    .color = color,
                    .center = wave.scene->center,
                    .max_distance = wave.scene->march.max_distance,
                    .origin = rays->at.origin};
    sdf__fill3(&wave, rays->count, b.surface, sdf_splat3(0.0f));
    sdf_ground_hits ground;
    ground.selection.count = 0;
    if (sdf__has_ground(wave.scene) && hits->selection.count < rays->count) {
        sdf__add_ground_hits(&wave, rays, hits, &ground);
        b.presence = ground.presence;
        b.distance = ground.distance;
    }
    int on_field = hits->selection.count, count = on_field + ground.selection.count;
    if (count) {
        sdf_vec3_array lit = sdf__new_planes3(&wave);
        sdf__light_hits(wave, count, on_field, &hits->at, bounce, lit);
        sdf__unpack3(&wave, &hits->selection, lit, b.surface);
        sdf__unpack3(&wave, &ground.selection, sdf__skip3(lit, on_field), b.surface);
    }
    shade_background(&wave, rays, &hits->traced, color);
    if (wave.marches_automatically && sdf__shows_glow(wave.scene)) {
        b.glow = sdf__new_plane(&wave);
        sdf__gather_glow(wave, rays, &hits->traced, b.glow);
    }
    if (lighting->haze) {
        b.faded = sdf__new_plane(&wave);
        sdf__run(&wave, &fade_all, &b);
        b.presence = b.faded;
    }
    sdf__run(&wave, &add_hazes, &b);
}

void sdf__shade(sdf_wave wave, const sdf_rays *rays, const sdf_hits *hits, int bounce,
                sdf_vec3_array color) {
    if (sdf__is_lit(wave.scene))
        shade_lit(wave, rays, hits, bounce, color);
    else
        shade_raw(wave, rays, hits, color);
}
