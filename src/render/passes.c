/* The outputs other than colour, and how they look as pictures. */
#include "render/tile.h"

#include <sdf/math/color.h>

typedef struct pass_batch {
    int count;
    sdf_camera camera;
    float *found, *distance;
    sdf_vec3_array vectors;
    float *value;
    float near, span;
    sdf_vec3_array color;
} pass_batch;

SDF_INLINE void find_distance(const pass_batch *b, int i) {
    float distance = b->distance[i];
    b->value[i] = b->found[i] > 0.0f ? distance : SDF_INFINITY;
}
SDF_LANE_KERNELS(find_distances, pass_batch, find_distance)

SDF_INLINE void find_depth(const pass_batch *b, int i) {
    float depth = sdf_depth_of(b->camera, sdf_load3(b->vectors, i));
    b->value[i] = b->found[i] > 0.0f ? depth : SDF_INFINITY;
}
SDF_LANE_KERNELS(find_depths, pass_batch, find_depth)

SDF_INLINE void tidy_normal(const pass_batch *b, int i) {
    sdf_store3(b->vectors, i, sdf__normal_or(sdf_load3(b->vectors, i), sdf_splat3(0.0f)));
}
SDF_LANE_KERNELS(tidy_normals, pass_batch, tidy_normal)

sdf_pixel_planes sdf__pass_values(sdf_wave *wave, const sdf_rays *rays, const sdf_hits *hits,
                                  sdf_pass pass) {
    const sdf_traced *traced = &hits->traced;
    pass_batch b = {.count = rays->count,
                    .camera = wave->view->camera,
                    .found = traced->found,
                    .distance = traced->distance,
                    .vectors = traced->position};
    b.value = sdf__new_plane(wave);
    switch (pass) {
    case SDF_PASS_HIT: b.value = traced->found; break;
    case SDF_PASS_STEPS: b.value = traced->steps; break;
    case SDF_PASS_DISTANCE: sdf__run(wave, &find_distances, &b); break;
    case SDF_PASS_DEPTH: sdf__run(wave, &find_depths, &b); break;
    case SDF_PASS_MATERIAL:
        sdf__fill(wave, b.count, b.value, -1.0f);
        sdf__unpack(wave, &hits->selection, hits->at.material.id, b.value);
        break;
    default:
        b.vectors = sdf__new_planes3(wave);
        sdf__fill3(wave, b.count, b.vectors, sdf_splat3(0.0f));
        sdf__unpack3(wave, &hits->selection, hits->at.normal, b.vectors);
        sdf__run(wave, &tidy_normals, &b);
        return (sdf_pixel_planes){{b.vectors.x, b.vectors.y, b.vectors.z}};
    }
    return (sdf_pixel_planes){{b.value, b.value, b.value}};
}

/* White at the front of the scene's sphere, dark grey at its back, and black only for a miss. */
SDF_INLINE void picture_length(const pass_batch *b, int i) {
    float behind = sdf_max(b->value[i] - b->near, 0.0f) / b->span;
    float grey = sdf_max(sdf_exp2(-1.5f * behind), 0.05f);
    sdf_store3(b->color, i, sdf_splat3(behind < SDF_INFINITY ? grey : 0.0f));
}
SDF_LANE_KERNELS(picture_lengths, pass_batch, picture_length)

SDF_INLINE void picture_normal(const pass_batch *b, int i) {
    sdf_vec3 normal = sdf_load3(b->vectors, i);
    float half = sdf_dot3(normal, normal) > 0.0f ? 0.5f : 0.0f;
    sdf_store3(b->color, i, sdf_along(sdf_splat3(half), normal, half));
}
SDF_LANE_KERNELS(picture_normals, pass_batch, picture_normal)

/* From black through red and yellow to white at the march's last step. */
SDF_INLINE void picture_steps(const pass_batch *b, int i) {
    float heat = 3.0f * sdf_sqrt(b->value[i] / b->span);
    sdf_store3(b->color, i, sdf_saturate3(sdf_v3(heat, heat - 1.0f, heat - 2.0f)));
}
SDF_LANE_KERNELS(picture_all_steps, pass_batch, picture_steps)

/* On a logarithmic scale, from black at 2^5 operations through violet, red and yellow to white at
 * 2^19. */
SDF_INLINE void picture_cost(const pass_batch *b, int i) {
    float heat = (sdf_log2(sdf_max(b->value[i], 32.0f)) - 5.0f) / 14.0f;
    float blue = sdf_max(sdf_min(3.0f * heat, 1.0f - 1.6f * heat), 5.0f * heat - 4.0f);
    sdf_store3(b->color, i, sdf_saturate3(sdf_v3(1.8f * heat, 2.0f * heat - 0.7f, blue)));
}
SDF_LANE_KERNELS(picture_costs, pass_batch, picture_cost)

/* Each whole id turns the hue by the golden angle, which keeps any few of them apart. */
SDF_INLINE void picture_material(const pass_batch *b, int i) {
    float id = b->value[i], hue = id * 2.39996323f, shown = id == -1.0f ? 0.0f : 1.0f;
    sdf_vec3 wheel =
        sdf_v3(sdf_cos(hue), sdf_cos(hue - SDF_TAU / 3.0f), sdf_cos(hue + SDF_TAU / 3.0f));
    sdf_store3(b->color, i, sdf_scale3(sdf_along(sdf_splat3(0.6f), wheel, 0.35f), shown));
}
SDF_LANE_KERNELS(picture_materials, pass_batch, picture_material)

SDF_INLINE void picture_hit(const pass_batch *b, int i) {
    sdf_store3(b->color, i, sdf_splat3(b->value[i]));
}
SDF_LANE_KERNELS(picture_hits, pass_batch, picture_hit)

static const sdf_kernels *const PICTURES[] = {
    [SDF_PASS_HIT] = &picture_hits,        [SDF_PASS_DISTANCE] = &picture_lengths,
    [SDF_PASS_DEPTH] = &picture_lengths,   [SDF_PASS_NORMAL] = &picture_normals,
    [SDF_PASS_STEPS] = &picture_all_steps, [SDF_PASS_MATERIAL] = &picture_materials,
    [SDF_PASS_COST] = &picture_costs,
};

void sdf__picture_pass(const sdf_wave *wave, int count, sdf_pass pass, sdf_pixel_planes values,
                       sdf_vec3_array color) {
    const sdf_scene *scene = wave->scene;
    pass_batch b = {
        .count = count,
        .vectors = {values.plane[0], values.plane[1], values.plane[2]},
        .value = values.plane[0],
        .near = sdf_max(sdf_distance3(scene->camera.eye, scene->center) - scene->radius, 0.0f),
        .span = pass == SDF_PASS_STEPS ? (float)scene->march.max_steps : 2.0f * scene->radius,
        .color = color,
    };
    sdf__run(wave, PICTURES[pass], &b);
}
