/* The formulas of the default lighting, which the renderer and exported shaders share. Lengths are
 * shares of the scene's radius, so a scene looks the same at any scale. */
#ifndef SDF_MATH_STUDIO_H
#define SDF_MATH_STUDIO_H

#include "light.h"
#include "shadow.h"

#define SDF_LIFT 0.002f       /* how far off the surface a second ray starts */
#define SDF_GROUND_SOLID 2.0f /* where the ground starts to fade */
#define SDF_GROUND_FADED 7.0f
#define SDF_OCCLUSION_TAPS 4

/* Occlusion compares the field with the height above the surface. A tap's height and weight. The
 * weights leave some light even in a corner, as light that bounces would. */
SDF_INLINE sdf_vec2 sdf_occlusion_tap(int i) {
    const sdf_vec2 taps[SDF_OCCLUSION_TAPS] = {
        {0.02f, 0.13f}, {0.06f, 0.17f}, {0.15f, 0.22f}, {0.35f, 0.26f}};
    return taps[i];
}

/* A pixel's samples share the taps out among them, if they divide evenly. Each then takes every so
 * many, at that many times their weights. */
SDF_INLINE int sdf_occlusion_stride(int samples) {
    return samples % 4 == 0 ? 4 : samples % 2 == 0 ? 2 : 1;
}

/* How far a tap is from the solid or the ground. In the open, the field would be at `rise` there.
 */
SDF_INLINE float sdf_occlusion_gap(float value, float rise, float to_ground, float height) {
    return sdf_min(sdf_select(value < rise, height * (value / rise), height), to_ground);
}

SDF_INLINE float sdf_occlude(float openness, float gap, float height, float weight) {
    return sdf_max(openness - weight * sdf_saturate(1.0f - gap / height), 0.0f);
}

/* The share of a reflection that comes from a ray, not from the blurred sky. */
SDF_INLINE float sdf_gloss(float roughness) { return sdf_smoothstep(0.5f, 0.0f, roughness); }

/* All but the lights: the sky, what the ray along `mirror` has `seen`, and the surface's own glow.
 */
SDF_INLINE sdf_vec3 sdf_surroundings(sdf_sky sky, sdf_material material, sdf_vec3 normal,
                                     sdf_vec3 to_eye, sdf_vec3 mirror, float openness,
                                     sdf_vec3 seen, float gloss) {
    sdf_vec3 ambient = sdf_scale3(sdf_sky_light(sky, normal, 1.0f), openness);
    sdf_vec3 blurred = sdf_scale3(sdf_sky_light(sky, mirror, material.roughness), openness);
    sdf_vec3 mirrored =
        sdf_mul3(sdf_fresnel(material, sdf_dot3(normal, to_eye)), sdf_mix3(blurred, seen, gloss));
    return sdf_along(sdf_add3(sdf_mul3(sdf_diffuse_color(material), ambient), mirrored),
                     material.color, material.emission);
}

SDF_INLINE float sdf_falloff(sdf_vec3 light, sdf_vec3 p) {
    return 1.0f / sdf_max(sdf_dot3(sdf_sub3(light, p), sdf_sub3(light, p)), SDF_TINY);
}

/* The share of a surface that shows through the haze of a scene with no end. That starts as far
 * away as the scene's centre, and hides all where rays end. */
SDF_INLINE float sdf_distance_fade(float distance, float to_center, float max_distance) {
    float left = 1.0f - sdf_saturate((distance - to_center) / max_distance);
    float fourth = (left * left) * (left * left);
    return fourth * fourth;
}

/* A field's glow is averaged along a ray over this share of the radius. So a ray that runs that far
 * through a glow of 1 gains the glow's whole colour. */
#define SDF_GLOW_LENGTH 0.25f

/* It starts as all zeros. */
typedef struct sdf_glow_sum {
    float t; /* of the next sample */
    float sum, previous_t, previous_glow;
} sdf_glow_sum;

/* Takes in the field's value (x) and glow (y) at was.t. Steps are short near the surface, where a
 * glow is usually steepest. They lie between a 256th and an eighth of the way so far. */
SDF_INLINE sdf_glow_sum sdf_glow_step(sdf_stepping s, sdf_glow_sum was, sdf_vec2 field, float limit,
                                      float radius) {
    float way = sdf_greater(was.t, radius);
    float step = sdf_greater(sdf_lesser(0.4f * field.x * s.per_value, way / 8.0f), way / 256.0f);
    float glow = sdf_max(field.y, 0.0f);
    float gained = (glow + was.previous_glow) * (was.t - was.previous_t);
    sdf_glow_sum now = {sdf_lesser(was.t + step, limit),
                        was.sum + gained * (0.5f / (SDF_GLOW_LENGTH * radius)), was.t, glow};
    return now;
}

/* Lays a surface over the background, as far as it is present and the fog lets it. */
SDF_INLINE sdf_vec3 sdf_haze(sdf_vec3 background, sdf_vec3 surface, float presence, float fog,
                             float distance) {
    float seen = presence * sdf_exp(-fog * distance);
    return sdf_select3(seen > 0.0f, sdf_mix3(background, surface, seen), background);
}

#endif
