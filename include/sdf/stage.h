/* Stages: a scene's own formulas for rays and colours, vectorised as fields are. Each macro defines
 * a `static const` stage for the member of sdf_scene named beside it.
 *
 *     SDF_RAYS(name, f)     rays      sdf_ray  f(sdf_vec2 pixel, sdf_view view, const void *data)
 *     SDF_SURFACE(name, f)  surface   sdf_vec3 f(sdf_hit hit, sdf_view view, const void *data)
 *     SDF_SKY(name, f)      miss      sdf_vec3 f(sdf_ray ray, sdf_view view, const void *data)
 *     SDF_MISS(name, f)     miss      sdf_vec3 f(sdf_miss miss, sdf_view view, const void *data)
 *
 * SDF_MISS sees how the march went, so every ray must be followed to its end. SDF_SKY lets the
 * tracer drop a ray as soon as it must miss. */
#ifndef SDF_STAGE_H
#define SDF_STAGE_H

#include "kernel.h"

/* What is the same for every pixel. */
typedef struct sdf_view {
    sdf_vec2 resolution; /* of the whole picture */
    float time;
    sdf_camera camera;
    int frame;
    double fps;
} sdf_view;

typedef struct sdf_hit {
    bool found; /* always true in a stage */
    sdf_vec2 pixel;
    sdf_vec3 direction, position, normal;
    float distance; /* along the ray */
    int steps;
    float glow;
    sdf_material material;
} sdf_hit;

typedef struct sdf_miss {
    sdf_vec2 pixel;
    sdf_ray ray;
    float distance; /* along the ray, to where the march ended */
    int steps;
    float glow;
} sdf_miss;

typedef struct sdf_ray_stage {
    sdf_kernels kernels;
} sdf_ray_stage;

typedef struct sdf_surface_stage {
    sdf_kernels kernels;
} sdf_surface_stage;

typedef struct sdf_miss_stage {
    sdf_kernels kernels;
    bool reads_march;
} sdf_miss_stage;

/* The rest of this header is what the macros expand to. */

typedef struct sdf_hit_array {
    sdf_vec2_array pixel;
    sdf_vec3_array direction, position, normal;
    float *distance, *steps, *glow;
    sdf_material_array material;
} sdf_hit_array;

typedef struct sdf_ray_batch {
    int count;
    sdf_view view;
    sdf_vec2_array pixel;
    sdf_ray_array rays;
} sdf_ray_batch;

typedef struct sdf_surface_batch {
    int count;
    sdf_view view;
    sdf_hit_array hits;
    sdf_vec3_array color;
} sdf_surface_batch;

typedef struct sdf_miss_batch {
    int count;
    sdf_view view;
    sdf_vec2_array pixel;
    sdf_ray_array rays;
    float *distance, *steps, *glow;
    sdf_vec3_array color;
} sdf_miss_batch;

SDF_INLINE sdf_hit sdf_load_hit(const sdf_hit_array *a, int i) {
    sdf_hit hit = {true,
                   sdf_load2(a->pixel, i),
                   sdf_load3(a->direction, i),
                   sdf_load3(a->position, i),
                   sdf_load3(a->normal, i),
                   a->distance[i],
                   (int)a->steps[i],
                   a->glow[i],
                   sdf_load_material(a->material, i)};
    return hit;
}

SDF_INLINE sdf_miss sdf_load_miss(const sdf_miss_batch *b, int i) {
    sdf_miss miss = {sdf_load2(b->pixel, i), sdf_load_ray(b->rays, i), b->distance[i],
                     (int)b->steps[i], b->glow[i]};
    return miss;
}

#define SDF_STAMP_COLOR(name, batch_type, f, input)                                                \
    SDF_STAMP_LANES(name, batch_type,                                                              \
                    sdf_store3(sdf_batch->color, sdf_lane, f(input, sdf_batch->view, sdf_data)))

#define SDF_RAYS(name, f)                                                                          \
    SDF_STAMP_LANES(                                                                               \
        name, sdf_ray_batch,                                                                       \
        sdf_store_ray(sdf_batch->rays, sdf_lane,                                                   \
                      f(sdf_load2(sdf_batch->pixel, sdf_lane), sdf_batch->view, sdf_data)))        \
    __attribute__((unused)) static const sdf_ray_stage name = {SDF_KERNELS(name)};

#define SDF_SURFACE(name, f)                                                                       \
    SDF_STAMP_COLOR(name, sdf_surface_batch, f, sdf_load_hit(&sdf_batch->hits, sdf_lane))          \
    __attribute__((unused)) static const sdf_surface_stage name = {SDF_KERNELS(name)};

#define SDF_SKY(name, f)                                                                           \
    SDF_STAMP_COLOR(name, sdf_miss_batch, f, sdf_load_ray(sdf_batch->rays, sdf_lane))              \
    __attribute__((unused)) static const sdf_miss_stage name = {SDF_KERNELS(name), false};

#define SDF_MISS(name, f)                                                                          \
    SDF_STAMP_COLOR(name, sdf_miss_batch, f, sdf_load_miss(sdf_batch, sdf_lane))                   \
    __attribute__((unused)) static const sdf_miss_stage name = {SDF_KERNELS(name), true};

#endif
