/* Materials, and samples: distances that carry a material through the operators. */
#ifndef SDF_MATH_MATERIAL_H
#define SDF_MATH_MATERIAL_H

#include "operators.h"

typedef struct sdf_material {
    sdf_vec3 color;  /* linear, from 0 to 1; sdf_rgb converts from sRGB */
    float roughness; /* 0 is polished, 1 is chalk */
    float metal;     /* 0 or 1, or between them in a blend */
    float emission;  /* gives off this many times `color` */
    float id;        /* yours: reaches your shading and the material output */
} sdf_material;

typedef struct sdf_sample {
    float distance;
    float glow; /* summed along the ray, if the march asks for it */
    sdf_material material;
} sdf_sample;

SDF_INLINE sdf_material sdf_plastic(sdf_vec3 color, float roughness) {
    sdf_material material = {color, roughness, 0.0f, 0.0f, 0.0f};
    return material;
}

SDF_INLINE sdf_material sdf_metal(sdf_vec3 color, float roughness) {
    sdf_material material = {color, roughness, 1.0f, 0.0f, 0.0f};
    return material;
}

SDF_INLINE sdf_material sdf_lamp(sdf_vec3 color, float emission) {
    sdf_material material = {color, 1.0f, 0.0f, emission, 0.0f};
    return material;
}

/* What a field has that gives none. */
SDF_INLINE sdf_material sdf_default_material(void) {
    return sdf_plastic(sdf_v3(0.75f, 0.2f, 0.07f), 0.5f);
}

/* The matt grey of a default scene's floor. */
SDF_INLINE sdf_material sdf_floor_material(void) { return sdf_plastic(sdf_splat3(0.44f), 1.0f); }

SDF_INLINE sdf_material sdf_with_id(sdf_material material, float id) {
    material.id = id;
    return material;
}

/* The id is that of the greater share. */
SDF_INLINE sdf_material sdf_mix_materials(sdf_material a, sdf_material b, float t) {
    sdf_material mixed = {sdf_mix3(a.color, b.color, t), sdf_mix(a.roughness, b.roughness, t),
                          sdf_mix(a.metal, b.metal, t), sdf_mix(a.emission, b.emission, t),
                          t < 0.5f ? a.id : b.id};
    return mixed;
}

SDF_INLINE sdf_sample sdf_paint(float distance, sdf_material material) {
    sdf_sample sample = {distance, 0.0f, material};
    return sample;
}

/* Inside out: a difference is an intersection with this. */
SDF_INLINE sdf_sample sdf_invert(sdf_sample sample) {
    sample.distance = -sample.distance;
    return sample;
}

/* Gives any union of a and b its material, blended over `reach`. Their glows add up.
 *
 *     sdf_blend_union(a, b, sdf_chamfer_union(a.distance, b.distance, 0.1f), 0.1f) */
SDF_INLINE sdf_sample sdf_blend_union(sdf_sample a, sdf_sample b, float distance, float reach) {
    float share =
        sdf_smoothstep(-1.0f, 1.0f, (a.distance - b.distance) * (1.0f / sdf_max(reach, SDF_TINY)));
    sdf_sample sample = {distance, a.glow + b.glow,
                         sdf_mix_materials(a.material, b.material, share)};
    return sample;
}

/* The same for any intersection. */
SDF_INLINE sdf_sample sdf_blend_intersect(sdf_sample a, sdf_sample b, float distance, float reach) {
    return sdf_blend_union(sdf_invert(a), sdf_invert(b), distance, reach);
}

/* The same for any difference: the cut takes the material of b. */
SDF_INLINE sdf_sample sdf_blend_subtract(sdf_sample a, sdf_sample b, float distance, float reach) {
    return sdf_blend_union(sdf_invert(a), b, distance, reach);
}

/* The hard union. */
SDF_INLINE sdf_sample sdf_nearer(sdf_sample a, sdf_sample b) {
    bool second = b.distance < a.distance;
    sdf_material m = a.material, n = b.material;
    sdf_material material = {
        sdf_select3(second, n.color, m.color), sdf_select(second, n.roughness, m.roughness),
        sdf_select(second, n.metal, m.metal), sdf_select(second, n.emission, m.emission),
        sdf_select(second, n.id, m.id)};
    sdf_sample sample = {sdf_lesser(b.distance, a.distance), a.glow + b.glow, material};
    return sample;
}

/* The smooth union. */
SDF_INLINE sdf_sample sdf_melt(sdf_sample a, sdf_sample b, float reach) {
    return sdf_blend_union(a, b, sdf_smooth_union(a.distance, b.distance, reach), reach);
}

#endif
