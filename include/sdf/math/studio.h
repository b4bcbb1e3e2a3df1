/* The formulas of the default lighting, which the renderer and exported shaders share. Lengths are
 * shares of the scene's radius, so a scene looks the same at any scale. */
#ifndef SDF_MATH_STUDIO_H
#define SDF_MATH_STUDIO_H

#include "camera.h"
#include "light.h"

#define SDF_LIFT 0.002f        /* how far off the surface a second ray starts */
#define SDF_SHADOW_START 0.01f /* where a shadow ray takes its first sample */
#define SDF_SHADOW_REACH 8.0f  /* how far a sun's shadow falls */
#define SDF_SHADOW_STEPS 96
#define SDF_GROUND_SOLID 2.0f /* where the ground starts to fade */
#define SDF_GROUND_FADED 7.0f
#define SDF_OCCLUSION_TAPS 4

/* Occlusion compares the field with the height above the surface. A tap's height and weight. */
SDF_INLINE sdf_vec2 sdf_occlusion_tap(int i) {
    const sdf_vec2 taps[SDF_OCCLUSION_TAPS] = {
        {0.02f, 0.2f}, {0.06f, 0.25f}, {0.15f, 0.3f}, {0.35f, 0.35f}};
    return taps[i];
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

/* A surface that faces away from the light gets a ray with no length. */
SDF_INLINE sdf_ray sdf_shadow_ray(sdf_vec3 from, bool point, sdf_vec3 origin, sdf_vec3 normal,
                                  float reach) {
    sdf_vec3 to_light = point ? sdf_sub3(from, origin) : from, direction = sdf_normalize3(to_light);
    sdf_ray ray = {origin, direction,
                   sdf_select(sdf_dot3(direction, normal) > 0.0f,
                              point ? sdf_length3(to_light) : reach, -1.0f)};
    return ray;
}

SDF_INLINE float sdf_falloff(sdf_vec3 light, sdf_vec3 p) {
    return 1.0f / sdf_max(sdf_dot3(sdf_sub3(light, p), sdf_sub3(light, p)), SDF_TINY);
}

/* A ray that passes the field within the light's angle sees only part of it. */
SDF_INLINE float sdf_penumbra(float clearance, float softness) {
    return sdf_smoothstep(0.0f, 1.0f, clearance / softness);
}

/* Lays a surface over the background, as far as it is present and the fog lets it. */
SDF_INLINE sdf_vec3 sdf_haze(sdf_vec3 background, sdf_vec3 surface, float presence, float fog,
                             float distance) {
    float seen = presence * sdf_exp(-fog * distance);
    return sdf_select3(seen > 0.0f, sdf_mix3(background, surface, seen), background);
}

#endif
