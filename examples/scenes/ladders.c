/* Ladders of boxes, folded and twisted in a loop, with glow, fog and a sky. */
#define SDF_INTERLEAVE_4
#include "scenes.h"

typedef struct ladders {
    sdf_vec3 light, sky;
    float glow, fog, steps;
} ladders;

static const ladders DEFAULTS = {{0.3f, 0.5f, -0.5f}, {0.1f, 0.5f, 0.6f}, 0.025f, 0.00001f, 128.0f};

static const parameter PARAMETERS[] = {
    NUMBER(ladders, light, -LARGEST, LARGEST, "towards the light"),
    NUMBER(ladders, sky, 0, LARGEST, "its colour at the horizon"),
    NUMBER(ladders, glow, 0, LARGEST, "the lamps' strength"),
    NUMBER(ladders, fog, 0, LARGEST, "its density, times the distance cubed"),
    WHOLE(ladders, steps, 1, SDF_MAX_STEPS, "the most that a ray takes"),
    {0},
};

#define RUNG 3.0f
#define RAIL 5.0f
#define LAMP 6.0f

/* A bound with square corners, and no square root. No point here is NaN, so sdf_greater is max. */
SDF_INLINE float bar(sdf_vec3 p, sdf_vec3 place, sdf_vec3 half_size) {
    sdf_vec3 q = sdf_sub3(sdf_abs3(sdf_sub3(sdf_abs3(p), place)), half_size);
    return sdf_greater(sdf_greater(q.x, q.y), q.z);
}

/* sdf_rotate2 for an angle below 1.5, as both here are: a sine is at most 1. */
SDF_INLINE sdf_vec2 turn(sdf_vec2 p, float angle) {
    float c = sdf_cos_of(sdf_small_angle(angle)), s = sdf_sin_of(sdf_small_angle(angle));
    return sdf_v2(p.x * c + p.y * s, p.y * c - p.x * s);
}

/* Distance and material. */
SDF_INLINE sdf_vec2 nearer(sdf_vec2 a, sdf_vec2 b) {
    return sdf_v2(sdf_lesser(a.x, b.x), sdf_select(a.x < b.x, a.y, b.y));
}

SDF_INLINE sdf_sample map(sdf_vec3 p, float time, const void *data) {
    (void)data;
    float sway = sdf_sin(p.y * 0.2f + time), bend = sdf_sin(p.y * 0.1f) * 0.5f;
    SDF_UNROLL
    for (int i = 0; i < 4; i++) {
        p = sdf_sub3(sdf_abs3(p), sdf_v3(2.0f + bend, 1.5f, 2.5f + sway * 0.5f));
        sdf_vec2 xz = turn(sdf_v2(p.x, p.z), 0.5f + bend * 0.3f);
        sdf_vec2 xy = turn(sdf_v2(xz.x, p.y), 0.3f + sway * 0.1f);
        p = sdf_v3(xy.x, xy.y, xz.y);
    }
    sdf_vec3 between_rungs = sdf_sub3(sdf_abs3(p), sdf_v3(0.0f, 2.0f, 0.0f));
    float rails = bar(p, sdf_v3(2.0f, 0.0f, 0.0f), sdf_v3(0.3f, 6.0f, 0.3f));
    float rungs = bar(between_rungs, sdf_v3(0.0f, 1.0f, 0.0f), sdf_v3(2.0f, 0.2f, 0.2f));
    float lamps = bar(p, sdf_v3(2.0f, 0.0f, 0.35f), sdf_v3(0.1f, 6.2f, 0.1f));
    sdf_vec2 nearest =
        nearer(nearer(sdf_v2(rails, RAIL), sdf_v2(rungs, RUNG)), sdf_v2(lamps, LAMP));
    return (sdf_sample){.distance = nearest.x * 0.7f,
                        .glow = 0.1f / (0.1f + lamps * lamps),
                        .material.id = nearest.y};
}
SDF_SAMPLE_FIELD(field, map)

SDF_INLINE sdf_ray ray(sdf_vec2 pixel, sdf_view view, const void *data) {
    (void)data;
    sdf_vec2 uv =
        sdf_div2(sdf_sub2(pixel, sdf_scale2(view.resolution, 0.5f)), sdf_splat2(view.resolution.y));
    sdf_mat3 basis = sdf_m3(view.camera.right, view.camera.up, view.camera.forward);
    return sdf_make_ray(view.camera.eye,
                        sdf_transform3(basis, sdf_normalize3(sdf_v3(uv.x, uv.y, 0.5f))));
}
SDF_RAYS(rays, ray)

SDF_INLINE sdf_vec3 sky(sdf_vec3 direction, const ladders *l) {
    return sdf_saturate3(sdf_sub3(l->sky, sdf_splat3(direction.y * 0.4f)));
}

SDF_INLINE sdf_vec3 bloom(sdf_vec3 color, float glow, int steps, const ladders *l) {
    return sdf_add3(sdf_add3(color, sdf_splat3(l->glow * glow)),
                    sdf_splat3((float)steps / 1024.0f));
}

SDF_INLINE sdf_vec3 shade_hit(sdf_hit hit, sdf_view view, const ladders *l) {
    (void)view;
    float t = hit.distance;
    sdf_vec3 albedo =
        sdf_select3(hit.material.id > 5.5f, sdf_splat3(1.0f), sdf_v3(1.0f, 0.5f, 0.0f));
    sdf_vec3 lit =
        sdf_scale3(albedo, sdf_max(sdf_dot3(hit.normal, sdf_normalize3(l->light)), 0.0f));
    return bloom(sdf_mix3(lit, sky(hit.direction, l), 1.0f - sdf_exp(-l->fog * t * t * t)),
                 hit.glow, hit.steps, l);
}
SDF_SURFACE(surface, shade_hit)

SDF_INLINE sdf_vec3 shade_miss(sdf_miss miss, sdf_view view, const ladders *l) {
    (void)view;
    return bloom(sky(miss.ray.direction, l), miss.glow, miss.steps, l);
}
SDF_MISS(background, shade_miss)

static sdf_scene pose(const void *settings, float time) {
    const ladders *l = settings;
    sdf_scene scene = article_scene(&field, l, time, sdf_splat3(14.0f));
    sdf_camera *camera = &scene.camera;
    camera->eye = sdf_v3(24.0f * sdf_sin(time * 0.2f), 6.0f, -24.0f * sdf_cos(time * 0.2f));
    camera->forward = sdf_normalize3(sdf_neg3(camera->eye));
    camera->right = sdf_normalize3(sdf_cross3(camera->forward, sdf_v3(0.0f, 1.0f, 0.0f)));
    camera->up = sdf_cross3(camera->right, camera->forward);
    scene.march = (sdf_march){.rule = SDF_HIT_IN_RANGE,
                              .max_steps = (int)l->steps,
                              .start = 0.1f,
                              .hit_distance = 0.001f,
                              .max_distance = 60.0f,
                              .sum_glow = true};
    scene.normals = (sdf_normals){
        .rule = SDF_NORMAL_TETRAHEDRAL, .step = 1.0f, .weight = 0.0035f, .sum_glow = true};
    scene.rays = &rays;
    scene.surface = &surface;
    scene.miss = &background;
    return scene;
}

const builtin ladders_scene = {
    "ladders", "folded ladders with glow and fog", &DEFAULTS, sizeof DEFAULTS, PARAMETERS, pose};
