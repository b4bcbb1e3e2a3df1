/* The default shading: the sky dimmed by occlusion, reflections, and each light with its shadow. */
#include "shade/lighting.h"

#include "shade/ground.h"
#include "shade/shade.h"
#include "shade/shadows.h"
#include "trace/facts.h"

typedef struct light_batch {
    int count;
    sdf_hit_array hits;
    sdf_vec3_array color;
    sdf_stepping stepping;
    sdf_vec3_array start; /* of each hit's rays, before they are lifted */
    float lift;

    float height, rise, weight, ground_height;
    sdf_vec3_array tap;
    sdf_facts facts;
    float *gap, *openness;

    sdf_sky sky;
    float *gloss;

    sdf_light light;
    float reach;
    float *strength;
    sdf_ray_array rays;
} light_batch;

SDF_INLINE sdf_vec3 normal_at(const light_batch *b, int i) { return sdf_load3(b->hits.normal, i); }
SDF_INLINE sdf_vec3 to_eye(const light_batch *b, int i) {
    return sdf_neg3(sdf_load3(b->hits.direction, i));
}
SDF_INLINE sdf_vec3 above(const light_batch *b, int i, float height) {
    return sdf_along(sdf_load3(b->start, i), normal_at(b, i), height);
}

/* Where the field is level, the surface faces the eye. */
SDF_INLINE void begin_hit(const light_batch *b, int i) {
    sdf_store3(b->hits.normal, i, sdf__normal_or(normal_at(b, i), to_eye(b, i)));
    sdf_store3(
        b->start, i,
        sdf_back_off(b->stepping, sdf_load3(b->hits.position, i), sdf_load3(b->hits.direction, i)));
    b->openness[i] = 1.0f;
}
SDF_LANE_KERNELS(begin_hits, light_batch, begin_hit)

SDF_INLINE void place_tap(const light_batch *b, int i) {
    sdf_store3(b->tap, i, above(b, i, b->height));
}
SDF_LANE_KERNELS(place_taps, light_batch, place_tap)

/* A field that has risen as far as it does in the open hides nothing. */
SDF_INLINE void doubt_tap(const light_batch *b, int i) {
    b->gap[i] = sdf_select(sdf__least_value(&b->facts, sdf_load3(b->tap, i)) > b->rise, 0.0f, 1.0f);
}
SDF_LANE_KERNELS(doubt_taps, light_batch, doubt_tap)

static void sample_taps(sdf_wave wave, const light_batch *b) {
    float *glow = sdf__new_plane(&wave), *gap = sdf__new_plane(&wave);
    sdf_vec3_array taps = sdf__new_planes3(&wave);
    sdf_selection near;
    near.count = b->count;
    if (b->facts.bounded) {
        sdf__run(&wave, &doubt_taps, b);
        sdf__select_lanes(&wave, b->count, b->gap, &near);
    }
    if (near.count > b->count - SDF_LANES) {
        sdf__evaluate(&wave, b->count, b->tap, b->gap, glow);
        return;
    }
    sdf__fill(&wave, b->count, b->gap, SDF_INFINITY);
    if (!near.count) return;
    sdf__pack3(&wave, &near, b->tap, taps);
    sdf__evaluate(&wave, near.count, taps, gap, glow);
    sdf__unpack(&wave, &near, gap, b->gap);
}

SDF_INLINE void weigh_tap(const light_batch *b, int i) {
    float to_ground = sdf_abs(b->tap.y[i] - b->ground_height);
    float gap = sdf_occlusion_gap(b->gap[i], b->rise, to_ground, b->height);
    b->openness[i] = sdf_occlude(b->openness[i], gap, b->height, b->weight);
}
SDF_LANE_KERNELS(weigh_taps, light_batch, weigh_tap)

static void occlude(sdf_wave wave, light_batch *b) {
    const sdf_scene *scene = wave.scene;
    b->facts = *wave.facts;
    b->tap = sdf__new_planes3(&wave);
    b->gap = sdf__new_plane(&wave);
    b->ground_height = sdf__has_ground(scene) ? scene->lighting.ground_height : -SDF_INFINITY;
    int stride = sdf_occlusion_stride(scene->samples);
    for (int i = wave.sample % stride; i < SDF_OCCLUSION_TAPS; i += stride) {
        b->height = sdf_occlusion_tap(i).x * scene->radius;
        b->rise = scene->automatic.survey.rise[i];
        b->weight = sdf_occlusion_tap(i).y * (scene->lighting.occlusion * (float)stride);
        sdf__run(&wave, &place_taps, b);
        sample_taps(wave, b);
        sdf__run(&wave, &weigh_taps, b);
    }
}

/* The colour starts as what the reflection ray sees, which counts by the share `gloss`. */
SDF_INLINE void aim_reflection(const light_batch *b, int i) {
    sdf_vec3 direction = sdf_reflect3(sdf_load3(b->hits.direction, i), normal_at(b, i));
    sdf_store_ray(b->rays, i, sdf_make_ray(above(b, i, b->lift), direction));
    sdf_store3(b->color, i, sdf_splat3(0.0f));
    b->gloss[i] = b->weight * sdf_gloss(b->hits.material.roughness[i]);
}
SDF_LANE_KERNELS(aim_reflections, light_batch, aim_reflection)

static void trace_reflections(sdf_wave wave, const light_batch *b, int count, int bounce) {
    sdf_selection glossy;
    sdf__select_lanes(&wave, count, b->gloss, &glossy);
    if (!glossy.count) return;
    sdf_rays rays = {.count = glossy.count, .at = b->rays};
    rays.pixel = sdf__new_planes2(&wave);
    sdf__pack(&wave, &glossy, b->hits.pixel.x, rays.pixel.x);
    sdf__pack(&wave, &glossy, b->hits.pixel.y, rays.pixel.y);
    rays.at.origin = sdf__new_planes3(&wave);
    rays.at.direction = sdf__new_planes3(&wave);
    sdf__pack3(&wave, &glossy, b->rays.origin, rays.at.origin);
    sdf__pack3(&wave, &glossy, b->rays.direction, rays.at.direction);
    sdf__clip_to_ground(&wave, &rays);

    sdf_hits hits;
    sdf_vec3_array seen = sdf__new_planes3(&wave);
    sdf__find_hits(&wave, &rays, sdf__shading_interest(wave.scene), &hits);
    sdf__shade(wave, &rays, &hits, bounce + 1, seen);
    sdf__unpack3(&wave, &glossy, seen, b->color);
}

SDF_INLINE void add_surroundings(const light_batch *b, int i) {
    sdf_store3(b->color, i,
               sdf_surroundings(b->sky, sdf_load_material(b->hits.material, i), normal_at(b, i),
                                to_eye(b, i), sdf_load3(b->rays.direction, i), b->openness[i],
                                sdf_load3(b->color, i), b->gloss[i]));
}
SDF_LANE_KERNELS(add_all_surroundings, light_batch, add_surroundings)

SDF_INLINE void aim_shadow(const light_batch *b, int i, bool point) {
    sdf_vec3 origin = above(b, i, b->lift);
    sdf_store_ray(b->rays, i,
                  sdf_shadow_ray(b->light.from, point, origin, normal_at(b, i), b->reach));
    b->strength[i] = point ? sdf_falloff(b->light.from, origin) : 1.0f;
}

SDF_INLINE void aim_at_sun(const light_batch *b, int i) { aim_shadow(b, i, false); }
SDF_INLINE void aim_at_point(const light_batch *b, int i) { aim_shadow(b, i, true); }
SDF_LANE_KERNELS(aim_all_at_sun, light_batch, aim_at_sun)
SDF_LANE_KERNELS(aim_all_at_point, light_batch, aim_at_point)

SDF_INLINE void add_light(const light_batch *b, int i) {
    sdf_vec3 reflected = sdf_reflectance(sdf_load_material(b->hits.material, i), normal_at(b, i),
                                         sdf_load3(b->rays.direction, i), to_eye(b, i));
    sdf_store3(
        b->color, i,
        sdf_along(sdf_load3(b->color, i), sdf_mul3(reflected, b->light.color), b->strength[i]));
}
SDF_LANE_KERNELS(add_lights, light_batch, add_light)

/* A march of the scene's own may end further from the surface, and with fixed steps inside it. */
float sdf__lift_in(const sdf_scene *scene, sdf_stepping stepping, bool marches_automatically) {
    const sdf_march *march = &scene->march;
    float lift = SDF_LIFT * scene->radius + 2.0f * stepping.tolerance;
    if (marches_automatically) return lift;
    return lift + 2.0f * march->hit_distance +
           (march->advance == SDF_ADVANCE_FIXED ? march->stride : 0.0f);
}

void sdf__light_hits(sdf_wave wave, int count, const sdf_hit_array *hits, int bounce,
                     sdf_vec3_array color) {
    const sdf_scene *scene = wave.scene;
    const sdf_lighting *lighting = &scene->lighting;
    light_batch b = {
        .count = sdf__padded(count), .hits = *hits, .color = color, .sky = lighting->sky};
    b.stepping = *wave.stepping;
    b.start = sdf__new_planes3(&wave);
    b.lift = sdf__lift_in(scene, b.stepping, wave.marches_automatically);
    b.reach = SDF_SHADOW_REACH * scene->radius;
    b.openness = b.strength = sdf__new_plane(&wave);
    sdf__run(&wave, &begin_hits, &b);
    if (lighting->occlusion > 0) occlude(wave, &b);

    b.rays = sdf__new_rays(&wave);
    b.gloss = sdf__new_plane(&wave);
    b.weight = bounce < lighting->bounces ? 1.0f : 0.0f;
    sdf__run(&wave, &aim_reflections, &b);
    trace_reflections(wave, &b, count, bounce);
    sdf__run(&wave, &add_all_surroundings, &b);

    for (int i = 0; i < lighting->light_count; i++) {
        b.light = lighting->lights[i];
        sdf__run(&wave, b.light.point ? &aim_all_at_point : &aim_all_at_sun, &b);
        if (b.light.shadows)
            sdf__cast_shadows(wave, &b.light, b.lift, &(sdf_rays){count, hits->pixel, b.rays, NULL},
                              b.strength);
        sdf__run(&wave, &add_lights, &b);
    }
}
