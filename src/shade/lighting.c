/* The default shading: the sky dimmed by occlusion, reflections, and each light with its shadow.
 *
 * Most hits are usually on the ground. Those all have one normal and one material, and a sun has
 * one direction, so the costly formulas are stamped again with those as constants of the loop. */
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

    int first_on_ground; /* the lanes from here on hold nothing else */
    sdf_material ground_material;

    sdf_sky sky;
    float *gloss;

    sdf_light light;
    sdf_vec3 to_sun;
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

typedef struct surface_point {
    int lane;
    sdf_vec3 normal;
    sdf_material material;
} surface_point;

SDF_INLINE surface_point any_surface(const light_batch *b, int i) {
    return (surface_point){i, normal_at(b, i), sdf_load_material(b->hits.material, i)};
}

SDF_INLINE surface_point ground_surface(const light_batch *b, int i) {
    return (surface_point){b->first_on_ground + i, SDF_GROUND_NORMAL, b->ground_material};
}

static void run_by_surface(const sdf_wave *wave, const sdf_kernels *on_any,
                           const sdf_kernels *on_ground, light_batch *b) {
    int count = b->count;
    b->count = b->first_on_ground;
    sdf__run(wave, on_any, b);
    b->count = count - b->first_on_ground;
    sdf__run(wave, on_ground, b);
    b->count = count;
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

SDF_INLINE sdf_vec3 mirrored_ray(const light_batch *b, surface_point s) {
    return sdf_reflect3(sdf_load3(b->hits.direction, s.lane), s.normal);
}

/* The colour starts as what the reflection ray sees, which counts by the share `gloss`. */
SDF_INLINE void weigh_reflection(const light_batch *b, int i) {
    sdf_store3(b->color, i, sdf_splat3(0.0f));
    b->gloss[i] = b->weight * sdf_gloss(b->hits.material.roughness[i]);
}
SDF_LANE_KERNELS(weigh_reflections, light_batch, weigh_reflection)

SDF_INLINE void aim_reflection(const light_batch *b, int i) {
    sdf_store_ray(b->rays, i,
                  sdf_make_ray(above(b, i, b->lift), mirrored_ray(b, any_surface(b, i))));
}
SDF_LANE_KERNELS(aim_reflections, light_batch, aim_reflection)

static void trace_reflections(sdf_wave wave, const light_batch *b, int count, int bounce) {
    sdf_selection glossy;
    sdf__select_lanes(&wave, count, b->gloss, &glossy);
    if (!glossy.count) return;
    sdf__run(&wave, &aim_reflections, b);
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

SDF_INLINE void add_surroundings(const light_batch *b, surface_point s) {
    int i = s.lane;
    sdf_store3(b->color, i,
               sdf_surroundings(b->sky, s.material, s.normal, to_eye(b, i), mirrored_ray(b, s),
                                b->openness[i], sdf_load3(b->color, i), b->gloss[i]));
}

SDF_INLINE void surround_any(const light_batch *b, int i) {
    add_surroundings(b, any_surface(b, i));
}
SDF_INLINE void surround_ground(const light_batch *b, int i) {
    add_surroundings(b, ground_surface(b, i));
}
SDF_LANE_KERNELS(surround_all, light_batch, surround_any)
SDF_LANE_KERNELS(surround_all_ground, light_batch, surround_ground)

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

SDF_INLINE void add_light(const light_batch *b, surface_point s, sdf_vec3 to_light) {
    int i = s.lane;
    sdf_vec3 reflected = sdf_reflectance(s.material, s.normal, to_light, to_eye(b, i));
    sdf_store3(
        b->color, i,
        sdf_along(sdf_load3(b->color, i), sdf_mul3(reflected, b->light.color), b->strength[i]));
}

SDF_INLINE void add_lamplight(const light_batch *b, int i) {
    add_light(b, any_surface(b, i), sdf_load3(b->rays.direction, i));
}
SDF_INLINE void add_sunlight(const light_batch *b, int i) {
    add_light(b, any_surface(b, i), b->to_sun);
}
SDF_INLINE void add_ground_sunlight(const light_batch *b, int i) {
    add_light(b, ground_surface(b, i), b->to_sun);
}
SDF_LANE_KERNELS(add_all_lamplight, light_batch, add_lamplight)
SDF_LANE_KERNELS(add_all_sunlight, light_batch, add_sunlight)
SDF_LANE_KERNELS(add_all_ground_sunlight, light_batch, add_ground_sunlight)

static void shine(sdf_wave wave, light_batch *b, int count) {
    if (b->light.point || b->light.shadows)
        sdf__run(&wave, b->light.point ? &aim_all_at_point : &aim_all_at_sun, b);
    else
        sdf__fill(&wave, count, b->strength, 1.0f);
    if (b->light.shadows)
        sdf__cast_shadows(wave, &b->light, b->lift,
                          &(sdf_rays){count, b->hits.pixel, b->rays, NULL}, b->strength);
    if (b->light.point) {
        sdf__run(&wave, &add_all_lamplight, b);
    } else {
        b->to_sun = sdf_normalize3(b->light.from);
        run_by_surface(&wave, &add_all_sunlight, &add_all_ground_sunlight, b);
    }
}

/* A march of the scene's own may end further from the surface, and with fixed steps inside it. */
float sdf__lift_in(const sdf_scene *scene, sdf_stepping stepping, bool marches_automatically) {
    const sdf_march *march = &scene->march;
    float lift = SDF_LIFT * scene->radius + 2.0f * stepping.tolerance;
    if (marches_automatically) return lift;
    return lift + 2.0f * march->hit_distance +
           (march->advance == SDF_ADVANCE_FIXED ? march->stride : 0.0f);
}

void sdf__light_hits(sdf_wave wave, int count, int on_field, const sdf_hit_array *hits, int bounce,
                     sdf_vec3_array color) {
    const sdf_scene *scene = wave.scene;
    const sdf_lighting *lighting = &scene->lighting;
    light_batch b = {
        .count = sdf__padded(count), .hits = *hits, .color = color, .sky = lighting->sky};
    b.first_on_ground = wave.reference ? b.count : sdf__padded(on_field);
    b.ground_material = lighting->ground_material;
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
    sdf__run(&wave, &weigh_reflections, &b);
    trace_reflections(wave, &b, count, bounce);
    run_by_surface(&wave, &surround_all, &surround_all_ground, &b);

    for (int i = 0; i < lighting->light_count; i++) {
        b.light = lighting->lights[i];
        shine(wave, &b, count);
    }
}
