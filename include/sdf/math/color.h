/* Colours. Light adds up in linear values; screens and 8-bit files take sRGB. */
#ifndef SDF_MATH_COLOR_H
#define SDF_MATH_COLOR_H

#include "elementary.h"
#include "vector.h"

/* The sRGB curve of IEC 61966-2-1. */
SDF_INLINE float sdf_to_srgb(float linear) {
    return linear <= 0.0031308f ? 12.92f * linear : 1.055f * sdf_pow(linear, 1.0f / 2.4f) - 0.055f;
}

SDF_INLINE float sdf_from_srgb(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : sdf_pow((encoded + 0.055f) / 1.055f, 2.4f);
}

SDF_INLINE sdf_vec3 sdf_to_srgb3(sdf_vec3 c) {
    return sdf_v3(sdf_to_srgb(c.x), sdf_to_srgb(c.y), sdf_to_srgb(c.z));
}
SDF_INLINE sdf_vec3 sdf_from_srgb3(sdf_vec3 c) {
    return sdf_v3(sdf_from_srgb(c.x), sdf_from_srgb(c.y), sdf_from_srgb(c.z));
}

/* The linear colour of a web colour such as 0xff8800. */
SDF_INLINE sdf_vec3 sdf_rgb(uint32_t hex) {
    sdf_vec3 levels =
        sdf_v3((float)((hex >> 16) & 255u), (float)((hex >> 8) & 255u), (float)(hex & 255u));
    return sdf_from_srgb3(sdf_div3(levels, sdf_splat3(255.0f)));
}

/* The 8-bit level of a value. NaN gives 0. */
SDF_INLINE int32_t sdf_to_level(float value) {
    return sdf_to_int(sdf_saturate(value) * 255.0f + 0.5f);
}

/* Tone mapping: leaves values up to 0.6 alone, and bends the rest smoothly towards 1. */
SDF_INLINE float sdf_tone_map(float light) {
    float excess = sdf_max(light - 0.6f, 0.0f);
    return excess > 0.0f ? 1.0f - 0.16f / (0.4f + excess) : light;
}

SDF_INLINE sdf_vec3 sdf_tone_map3(sdf_vec3 c) {
    return sdf_v3(sdf_tone_map(c.x), sdf_tone_map(c.y), sdf_tone_map(c.z));
}

typedef struct sdf_stop {
    float at;
    sdf_vec3 color;
} sdf_stop;

/* The colour at t among at least one stop, in rising order. Beyond the ends it stays the same. */
SDF_INLINE sdf_vec3 sdf_ramp(float t, const sdf_stop stops[], int count) {
    sdf_vec3 color = stops[0].color;
    SDF_UNROLL
    for (int i = 1; i < count; i++)
        color = sdf_mix3(color, stops[i].color,
                         sdf_saturate((t - stops[i - 1].at) / (stops[i].at - stops[i - 1].at)));
    return color;
}

#endif
