/* Sums of noise. Each octave has twice the frequency and half the amplitude of the one before, and
 * the first has amplitude 1: so a sum has at most twice the noise's range, and `octaves` times its
 * slope. The kind and the count must be constants for a field to vectorise. */
#ifndef SDF_MATH_OCTAVES_H
#define SDF_MATH_OCTAVES_H

#include "noise.h"

typedef enum sdf_noise {
    SDF_NOISE_VALUE,
    SDF_NOISE_PERLIN,
    SDF_NOISE_SIMPLEX,
    SDF_NOISE_CELLULAR /* the nearest distance, stretched to run from -1 to 1 */
} sdf_noise;

typedef enum sdf_sum {
    SDF_SUM_FBM,       /* n: clouds */
    SDF_SUM_TURBULENT, /* |n|: billows */
    SDF_SUM_RIDGED     /* 1 - |n|: mountain crests */
} sdf_sum;

SDF_INLINE float sdf_noise2(sdf_noise kind, sdf_vec2 p, uint32_t seed) {
    if (kind == SDF_NOISE_VALUE) return sdf_value2(p, seed);
    if (kind == SDF_NOISE_PERLIN) return sdf_perlin2(p, seed);
    if (kind == SDF_NOISE_SIMPLEX) return sdf_simplex2(p, seed);
    return 2.0f * sdf_cellular2(p, seed).nearest - 1.0f;
}

SDF_INLINE float sdf_noise3(sdf_noise kind, sdf_vec3 p, uint32_t seed) {
    if (kind == SDF_NOISE_VALUE) return sdf_value3(p, seed);
    if (kind == SDF_NOISE_PERLIN) return sdf_perlin3(p, seed);
    if (kind == SDF_NOISE_SIMPLEX) return sdf_simplex3(p, seed);
    return 2.0f * sdf_cellular3(p, seed).nearest - 1.0f;
}

SDF_INLINE float sdf_octave_term(sdf_sum sum, float noise) {
    return sum == SDF_SUM_FBM         ? noise
           : sum == SDF_SUM_TURBULENT ? sdf_abs(noise)
                                      : 1.0f - sdf_abs(noise);
}

SDF_INLINE float sdf_octaves2(sdf_sum sum, sdf_noise kind, sdf_vec2 p, int octaves, uint32_t seed) {
    float total = 0.0f, amplitude = 1.0f;
    SDF_UNROLL
    for (int i = 0; i < octaves; i++) {
        total += amplitude * sdf_octave_term(sum, sdf_noise2(kind, p, seed));
        p = sdf_scale2(p, 2.0f);
        amplitude *= 0.5f;
    }
    return total;
}

SDF_INLINE float sdf_octaves3(sdf_sum sum, sdf_noise kind, sdf_vec3 p, int octaves, uint32_t seed) {
    float total = 0.0f, amplitude = 1.0f;
    SDF_UNROLL
    for (int i = 0; i < octaves; i++) {
        total += amplitude * sdf_octave_term(sum, sdf_noise3(kind, p, seed));
        p = sdf_scale3(p, 2.0f);
        amplitude *= 0.5f;
    }
    return total;
}

/* The three sums of sdf_perlin. */
SDF_INLINE float sdf_fbm(sdf_vec3 p, int octaves) {
    return sdf_octaves3(SDF_SUM_FBM, SDF_NOISE_PERLIN, p, octaves, 0u);
}
SDF_INLINE float sdf_turbulence(sdf_vec3 p, int octaves) {
    return sdf_octaves3(SDF_SUM_TURBULENT, SDF_NOISE_PERLIN, p, octaves, 0u);
}
SDF_INLINE float sdf_ridged(sdf_vec3 p, int octaves) {
    return sdf_octaves3(SDF_SUM_RIDGED, SDF_NOISE_PERLIN, p, octaves, 0u);
}

#endif
