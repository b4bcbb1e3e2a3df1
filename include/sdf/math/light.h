/* How surfaces answer light. All directions have unit length and point away from the surface. */
#ifndef SDF_MATH_LIGHT_H
#define SDF_MATH_LIGHT_H

#include "elementary.h"
#include "material.h"

SDF_INLINE float sdf_lambert(sdf_vec3 normal, sdf_vec3 to_light) {
    return sdf_saturate(sdf_dot3(normal, to_light));
}

/* Phong's highlight: 1 where the eye sees the light's mirror image. */
SDF_INLINE float sdf_phong(sdf_vec3 normal, sdf_vec3 to_light, sdf_vec3 to_eye, float shininess) {
    return sdf_pow(sdf_saturate(sdf_dot3(sdf_reflect3(sdf_neg3(to_light), normal), to_eye)),
                   shininess);
}

/* The share of light that a surface mirrors, by Schlick's approximation. Roughness takes away the
 * sheen at grazing angles. */
SDF_INLINE sdf_vec3 sdf_fresnel(sdf_material material, float cosine) {
    sdf_vec3 head_on = sdf_mix3(sdf_splat3(0.04f), material.color, material.metal);
    sdf_vec3 grazing = sdf_max3(head_on, sdf_splat3(1.0f - material.roughness));
    float t = 1.0f - sdf_saturate(cosine);
    return sdf_lerp3(head_on, grazing, (t * t) * (t * t) * t);
}

SDF_INLINE sdf_vec3 sdf_diffuse_color(sdf_material material) {
    return sdf_scale3(material.color, 0.96f * (1.0f - material.metal));
}

/* What the eye sees under a light of strength 1, which makes white chalk that faces it white:
 * Lambert's diffuse term and a GGX highlight (Walter and others, 2007). */
SDF_INLINE sdf_vec3 sdf_reflectance(sdf_material material, sdf_vec3 normal, sdf_vec3 to_light,
                                    sdf_vec3 to_eye) {
    sdf_vec3 halfway = sdf_normalize3(sdf_add3(to_light, to_eye));
    float lit = sdf_lambert(normal, to_light), seen = sdf_lambert(normal, to_eye),
          aligned = sdf_lambert(normal, halfway);
    float width = sdf_max(material.roughness * material.roughness, 0.02f);
    float spread = aligned * aligned * (width * width - 1.0f) + 1.0f;
    float masking = sdf_max(sdf_lerp(2.0f * lit * seen, lit + seen, width), 1e-4f);
    float highlight = 0.5f * width * width / (spread * spread * masking);
    sdf_vec3 mirrored = sdf_fresnel(material, sdf_dot3(halfway, to_eye));
    return sdf_scale3(sdf_along(sdf_diffuse_color(material), mirrored, highlight), lit);
}

/* For a shadow ray of your own: a cheap soft edge, from the least distance / t along the ray. */
SDF_INLINE float sdf_penumbra(float clearance, float softness) {
    return sdf_smoothstep(0.0f, 1.0f, clearance / softness);
}

typedef struct sdf_light {
    sdf_vec3 from;  /* the direction towards a sun, or the position of a point light */
    sdf_vec3 color; /* linear; a point light has this strength at a distance of 1 */
    bool point;
    bool shadows;
    float softness; /* the light's width, and so the penumbra's, in radians; 0 for a hard edge */
} sdf_light;

SDF_INLINE sdf_light sdf_sun(sdf_vec3 from, sdf_vec3 color) {
    sdf_light light = {from, color, false, true, 0.15f};
    return light;
}

SDF_INLINE sdf_light sdf_point_light(sdf_vec3 position, sdf_vec3 color) {
    sdf_light light = {position, color, true, true, 0.15f};
    return light;
}

/* The light from all around, with y up. */
typedef struct sdf_sky {
    sdf_vec3 zenith, horizon, nadir;
} sdf_sky;

/* The sky in one direction, as a surface of that roughness blurs it. */
SDF_INLINE sdf_vec3 sdf_sky_light(sdf_sky sky, sdf_vec3 direction, float roughness) {
    float low = 1.0f - sdf_abs(direction.y);
    sdf_vec3 pole = sdf_select3(direction.y < 0.0f, sky.nadir, sky.zenith);
    sdf_vec3 sharp = sdf_lerp3(pole, sky.horizon, low * low * low);
    sdf_vec3 blurred =
        sdf_lerp3(sdf_lerp3(sky.nadir, sky.zenith, 0.5f + 0.5f * direction.y), sky.horizon, 0.3f);
    return sdf_lerp3(sharp, blurred, roughness);
}

#endif
