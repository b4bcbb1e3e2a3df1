#include "shade/ground.h"

#include "shade/shade.h"

typedef struct ground_batch {
    int count;
    sdf_vec3 center; /* of the disc */
    float radius;    /* of the scene */
    sdf_ray_array rays;
    float *found, *field_distance;
    float *on_ground, *presence, *distance;
    sdf_vec3_array position;
} ground_batch;

static ground_batch ground_under(const sdf_scene *scene, const sdf_rays *rays) {
    sdf_vec3 center = sdf_v3(scene->center.x, scene->lighting.ground_height, scene->center.z);
    return (ground_batch){.count = sdf__padded(rays->count),
                          .center = center,
                          .radius = scene->radius,
                          .rays = rays->at};
}

/* Infinite for a ray that does not come down on the ground's plane. */
SDF_INLINE float distance_to_ground(const ground_batch *b, int i) {
    float height = b->rays.origin.y[i] - b->center.y, descent = -b->rays.direction.y[i];
    return sdf_min(height, descent) > 0.0f ? height / descent : SDF_INFINITY;
}

SDF_INLINE void clip_ray(const ground_batch *b, int i) {
    b->rays.limit[i] = sdf_min(b->rays.limit[i], distance_to_ground(b, i));
}
SDF_LANE_KERNELS(clip_rays, ground_batch, clip_ray)

void sdf__clip_to_ground(const sdf_wave *wave, const sdf_rays *rays) {
    if (!sdf__has_ground(wave->scene)) return;
    ground_batch b = ground_under(wave->scene, rays);
    sdf__run(wave, &clip_rays, &b);
}

SDF_INLINE void meet_ground(const ground_batch *b, int i) {
    sdf_ray ray = sdf_load_ray(b->rays, i);
    float distance = distance_to_ground(b, i), found = b->found[i], to_field = b->field_distance[i];
    sdf_vec3 p = sdf_along(ray.origin, ray.direction, distance);
    float radii = sdf_length2(sdf_v2(p.x - b->center.x, p.z - b->center.z)) / b->radius;
    float faded = sdf_smoothstep(SDF_GROUND_FADED, SDF_GROUND_SOLID, radii);
    float presence = distance <= ray.limit ? faded : 0.0f;
    b->on_ground[i] = presence * (1.0f - found);
    b->presence[i] = sdf_max(presence, found);
    b->distance[i] = found > 0.0f ? to_field : distance;
    sdf_store3(b->position, i, sdf_v3(p.x, b->center.y, p.z));
}
SDF_LANE_KERNELS(meet_grounds, ground_batch, meet_ground)

static void append_hits(sdf_wave wave, ground_batch b, const sdf_rays *rays, const sdf_hits *hits,
                        sdf_selection *selection) {
    b.on_ground = sdf__new_plane(&wave);
    b.position = sdf__new_planes3(&wave);
    sdf__run(&wave, &meet_grounds, &b);
    sdf__select_lanes(&wave, rays->count, b.on_ground, selection);
    if (!selection->count) return;

    const sdf_hit_array *at = &hits->at;
    const sdf_material_array *m = &at->material;
    int first = hits->selection.count, count = sdf__padded(first + selection->count) - first;
    sdf__pack(&wave, selection, rays->pixel.x, at->pixel.x + first);
    sdf__pack(&wave, selection, rays->pixel.y, at->pixel.y + first);
    sdf__pack3(&wave, selection, rays->at.direction, sdf__skip3(at->direction, first));
    sdf__pack3(&wave, selection, b.position, sdf__skip3(at->position, first));
    sdf__fill3(&wave, count, sdf__skip3(at->normal, first), SDF_GROUND_NORMAL);
    sdf_material_array material = {sdf__skip3(m->color, first), m->roughness + first,
                                   m->metal + first, m->emission + first, m->id + first};
    sdf__fill_material(&wave, count, material, wave.scene->lighting.ground_material);
}

void sdf__add_ground_hits(sdf_wave *wave, const sdf_rays *rays, const sdf_hits *hits,
                          sdf_ground_hits *ground) {
    ground_batch b = ground_under(wave->scene, rays);
    b.found = hits->traced.found;
    b.field_distance = hits->traced.distance;
    b.presence = ground->presence = sdf__new_plane(wave);
    b.distance = ground->distance = sdf__new_plane(wave);
    append_hits(*wave, b, rays, hits, &ground->selection);
}
