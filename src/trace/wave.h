/* A wave is up to SDF_WAVE rays or points that go through each stage together, on one thread. Each
 * quantity has a plane: an array with one float for each of them, padded to whole batches. */
#ifndef SDF_TRACE_WAVE_H
#define SDF_TRACE_WAVE_H

#include "base/cpu.h"
#include "base/invariant.h"
#include "field/field.h"

#include <sdf/scene.h>

enum {
    SDF_TILE = SDF_LANES, /* a tile's side, in pixels */
    SDF_WAVE = SDF_TILE * SDF_TILE,
    /* The slack takes padding and whole-vector stores, and keeps planes in different cache sets. */
    SDF_PLANE = SDF_WAVE + 80,
    /* A tile's own planes, and those that each level of reflection holds while the next runs. */
    SDF_PLANES = 128 + 72 * (SDF_MAX_BOUNCES + 1)
};

/* Planes come off a stack. A function that takes its wave by value frees its planes by returning;
 * one that takes a pointer hands them to its caller. */
typedef struct sdf_wave {
    const sdf_scene *scene;
    const sdf_view *view;
    const sdf_facts *facts; /* none in a reference run */

    /* Only in work that casts rays or finds normals: */
    const sdf_stepping *stepping;
    bool marches_automatically, finds_normals_automatically;

    int sample; /* which of a pixel's these rays are */
    sdf_isa isa;
    bool reference;
    float *free, *end; /* of the stack of planes */
    sdf_workspace *workspace;
} sdf_wave;

static inline float *sdf__new_plane(sdf_wave *wave) {
    float *plane = wave->free;
    SDF_ASSERT(plane < wave->end);
    wave->free += SDF_PLANE;
    return plane;
}

static inline sdf_vec2_array sdf__new_planes2(sdf_wave *wave) {
    float *x = sdf__new_plane(wave);
    return (sdf_vec2_array){x, sdf__new_plane(wave)};
}

static inline sdf_vec3_array sdf__new_planes3(sdf_wave *wave) {
    sdf_vec2_array xy = sdf__new_planes2(wave);
    return (sdf_vec3_array){xy.x, xy.y, sdf__new_plane(wave)};
}

static inline sdf_ray_array sdf__new_rays(sdf_wave *wave) {
    sdf_vec3_array origin = sdf__new_planes3(wave), direction = sdf__new_planes3(wave);
    return (sdf_ray_array){origin, direction, sdf__new_plane(wave)};
}

static inline sdf_material_array sdf__new_materials(sdf_wave *wave) {
    sdf_vec3_array color = sdf__new_planes3(wave), surface = sdf__new_planes3(wave);
    return (sdf_material_array){color, surface.x, surface.y, surface.z, sdf__new_plane(wave)};
}

static inline sdf_vec3_array sdf__skip3(sdf_vec3_array a, int count) {
    return (sdf_vec3_array){a.x + count, a.y + count, a.z + count};
}

static inline sdf_ray_array sdf__skip_rays(sdf_ray_array rays, int count) {
    return (sdf_ray_array){sdf__skip3(rays.origin, count), sdf__skip3(rays.direction, count),
                           rays.limit + count};
}

static inline void sdf__run(const sdf_wave *wave, const sdf_kernels *kernels, const void *batch) {
    sdf__run_kernel(kernels, wave->isa, batch, wave->scene->data);
}

static inline sdf_points sdf__batch_of(const sdf_wave *wave, int count, sdf_vec3_array p,
                                       float *distance, float *glow) {
    return (sdf_points){.count = sdf__padded(count),
                        .time = wave->scene->time,
                        .p = p,
                        .distance = distance,
                        .glow = glow,
                        .workspace = wave->workspace};
}

/* The field at `count` points, which must be padded. `glow` is overwritten, or left alone. */
static inline void sdf__evaluate(const sdf_wave *wave, int count, sdf_vec3_array p, float *distance,
                                 float *glow) {
    sdf_points points = sdf__batch_of(wave, count, p, distance, glow);
    sdf__evaluate_distance(&wave->scene->field, &points);
}

typedef struct sdf_rays {
    int count;
    sdf_vec2_array pixel;
    sdf_ray_array at;
    const float *start; /* optional: how far each is known to be clear */
} sdf_rays;

/* Fills `count` lanes and their padding. */
void sdf__fill(const sdf_wave *wave, int count, float *plane, float value);
void sdf__fill3(const sdf_wave *wave, int count, sdf_vec3_array planes, sdf_vec3 value);

/* Some lanes of one vector, which starts at lane `first` of the wave. */
typedef struct sdf_vector_lanes {
    uint16_t first, bits;
} sdf_vector_lanes;

/* Some of a wave's lanes. Packing moves them to the front of a plane, so that the stages after it
 * run on full vectors; unpacking puts results back. */
typedef struct sdf_selection {
    int count, total;
    int vectors; /* that have any */
    sdf_vector_lanes in[SDF_WAVE / 4];
} sdf_selection;

/* Selects the lanes whose flag is above 0. */
void sdf__select_lanes(const sdf_wave *wave, int count, const float *flags,
                       sdf_selection *selection);

/* Pads with copies of a selected lane. `to` may be `from`. */
void sdf__pack(const sdf_wave *wave, const sdf_selection *selection, const float *from, float *to);
void sdf__pack3(const sdf_wave *wave, const sdf_selection *selection, sdf_vec3_array from,
                sdf_vec3_array to);

/* Leaves the other lanes as they are. */
void sdf__unpack(const sdf_wave *wave, const sdf_selection *selection, const float *from,
                 float *to);
void sdf__unpack3(const sdf_wave *wave, const sdf_selection *selection, sdf_vec3_array from,
                  sdf_vec3_array to);

#endif
