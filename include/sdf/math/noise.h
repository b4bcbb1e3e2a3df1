/* Noise with features about one unit apart. It hashes integers, so it has no tables and no period
 * within the range of an int. Each seed gives an unrelated pattern. */
#ifndef SDF_MATH_NOISE_H
#define SDF_MATH_NOISE_H

#include "vector.h"

/* Bounds on the size and the slope of sdf_perlin and sdf_perlin3. The noise is linear in the eight
 * corner gradients, so at each point of a cell the worst case takes the worst gradient at each
 * corner by itself. These are the greatest such sums over the cell, rounded up. */
#define SDF_PERLIN_RANGE 1.04f
#define SDF_PERLIN_SLOPE 3.8f

/* A noise's value, with bounds found in that way for the compiler. A seed that varies voids the
 * slope. */
SDF_INLINE float sdf_known_noise(float value, float slope, sdf_vec3 p, uint32_t seed) {
    return sdf_known(value, SDF_PERLIN_RANGE, slope * sdf_length3(p) + 0.0f * (float)seed);
}

/* A lattice point's key is linear in its coordinates, so a neighbour's is one addition away. */
SDF_INLINE uint32_t sdf_lattice_offset(uint32_t x, uint32_t y, uint32_t z) {
    return x * 0x8da6b343u + y * 0xd8163841u + z * 0xcb1ab31fu;
}

SDF_INLINE uint32_t sdf_lattice_key(sdf_vec3 whole, uint32_t seed) {
    return seed * 0x9e3779b1u + sdf_lattice_offset((uint32_t)sdf_to_int(whole.x),
                                                   (uint32_t)sdf_to_int(whole.y),
                                                   (uint32_t)sdf_to_int(whole.z));
}

/* Enough mixing for the top few bits. */
SDF_INLINE uint32_t sdf_stir(uint32_t key) { return (key ^ (key >> 15)) * 0x2c1b3c6du; }

/* Every bit of the result depends on every bit of the key. */
SDF_INLINE uint32_t sdf_hash(uint32_t key) {
    uint32_t h = sdf_stir(sdf_stir(key ^ 0x5bd1e995u));
    return h ^ (h >> 16);
}

/* From 0 up to 1. */
SDF_INLINE float sdf_random(uint32_t key) {
    return (float)(int32_t)(sdf_hash(key) >> 8) / 16777216.0f;
}

/* From 0 up to 1, the same throughout a unit cell: a number for each index of a repetition. */
SDF_INLINE float sdf_cell_random(sdf_vec3 p, uint32_t seed) {
    return sdf_random(sdf_lattice_key(sdf_floor3(p), seed));
}

/* Rises from 0 to 1 with no jump in its first two derivatives. */
SDF_INLINE float sdf_fade(float t) { return t * t * t * (t * (t * 6.0f - 15.0f) + 10.0f); }

/* f dotted with one of the twelve vectors to a cube's edges, chosen by the hash's top four bits.
 * Perlin, "Improving Noise", 2002. */
SDF_INLINE float sdf_gradient3(uint32_t key, sdf_vec3 f) {
    uint32_t h = sdf_stir(key);
    float u = sdf_select(h < 0x80000000u, f.x, f.y);
    float x_or_z = sdf_select((h & 0xd0000000u) == 0xc0000000u, f.x, f.z);
    float v = sdf_select(h < 0x40000000u, f.y, x_or_z);
    return sdf_flip_sign(u, sdf_bits_float(h << 3)) + sdf_flip_sign(v, sdf_bits_float(h << 2));
}

/* f dotted with one of the eight vectors (1, 1/2), turned and mirrored. */
SDF_INLINE float sdf_gradient2(uint32_t key, sdf_vec2 f) {
    uint32_t h = sdf_stir(key);
    sdf_vec2 g = sdf_select2(h < 0x80000000u, f, sdf_v2(f.y, f.x));
    return sdf_flip_sign(g.x, sdf_bits_float(h << 1)) +
           sdf_flip_sign(0.5f * g.y, sdf_bits_float(h << 2));
}

/* Blends the values at (0, 0), (1, 0), (0, 1) and (1, 1). */
SDF_INLINE float sdf_blend_square(float a, float b, float c, float d, sdf_vec2 f) {
    float across = sdf_fade(f.x);
    return sdf_lerp(sdf_lerp(a, b, across), sdf_lerp(c, d, across), sdf_fade(f.y));
}

SDF_INLINE float sdf_value_square(uint32_t key, sdf_vec2 f) {
    float value =
        sdf_blend_square(sdf_random(key), sdf_random(key + sdf_lattice_offset(1u, 0u, 0u)),
                         sdf_random(key + sdf_lattice_offset(0u, 1u, 0u)),
                         sdf_random(key + sdf_lattice_offset(1u, 1u, 0u)), f);
    return 2.0f * value - 1.0f;
}

/* Random values at whole coordinates, blended. From -1 to 1. */
SDF_INLINE float sdf_value2(sdf_vec2 p, uint32_t seed) {
    sdf_vec3 q = sdf_v3(p.x, p.y, 0.0f);
    float value = sdf_value_square(sdf_lattice_key(sdf_floor3(q), seed), sdf_fract2(p));
    return sdf_known_noise(value, 5.4f, q, seed);
}

SDF_INLINE float sdf_value3(sdf_vec3 p, uint32_t seed) {
    uint32_t key = sdf_lattice_key(sdf_floor3(p), seed);
    sdf_vec2 f = sdf_fract2(sdf_v2(p.x, p.y));
    float value = sdf_lerp(sdf_value_square(key, f),
                           sdf_value_square(key + sdf_lattice_offset(0u, 0u, 1u), f),
                           sdf_fade(sdf_fract(p.z)));
    return sdf_known_noise(value, 6.5f, p, seed);
}

/* Random slopes at whole coordinates, blended. Within -1 to 1. */
SDF_INLINE float sdf_perlin2(sdf_vec2 p, uint32_t seed) {
    uint32_t key = sdf_lattice_key(sdf_floor3(sdf_v3(p.x, p.y, 0.0f)), seed);
    sdf_vec2 f = sdf_fract2(p), g = sdf_sub2(f, sdf_splat2(1.0f));
    float value =
        sdf_blend_square(sdf_gradient2(key, f),
                         sdf_gradient2(key + sdf_lattice_offset(1u, 0u, 0u), sdf_v2(g.x, f.y)),
                         sdf_gradient2(key + sdf_lattice_offset(0u, 1u, 0u), sdf_v2(f.x, g.y)),
                         sdf_gradient2(key + sdf_lattice_offset(1u, 1u, 0u), g), f);
    return sdf_known_noise(1.3f * value, 3.1f, sdf_v3(p.x, p.y, 0.0f), seed);
}

SDF_INLINE float sdf_perlin_square(uint32_t key, sdf_vec3 f) {
    float x = f.x - 1.0f, y = f.y - 1.0f;
    return sdf_blend_square(
        sdf_gradient3(key, f),
        sdf_gradient3(key + sdf_lattice_offset(1u, 0u, 0u), sdf_v3(x, f.y, f.z)),
        sdf_gradient3(key + sdf_lattice_offset(0u, 1u, 0u), sdf_v3(f.x, y, f.z)),
        sdf_gradient3(key + sdf_lattice_offset(1u, 1u, 0u), sdf_v3(x, y, f.z)), sdf_v2(f.x, f.y));
}

/* Within SDF_PERLIN_RANGE of 0. */
SDF_INLINE float sdf_perlin3(sdf_vec3 p, uint32_t seed) {
    uint32_t key = sdf_lattice_key(sdf_floor3(p), seed);
    sdf_vec3 f = sdf_fract3(p);
    float behind =
        sdf_perlin_square(key + sdf_lattice_offset(0u, 0u, 1u), sdf_v3(f.x, f.y, f.z - 1.0f));
    float value = sdf_lerp(sdf_perlin_square(key, f), behind, sdf_fade(f.z));
    return sdf_known_noise(value, SDF_PERLIN_SLOPE, p, seed);
}

SDF_INLINE float sdf_perlin(sdf_vec3 p) { return sdf_perlin3(p, 0u); }

/* A simplex corner's weight, which reaches zero at the opposite face. */
SDF_INLINE float sdf_simplex_weight(float squared_distance) {
    float w = sdf_max(0.5f - squared_distance, 0.0f);
    return (w * w) * (w * w);
}

/* Random slopes at the corners of triangles, with less of a grid to see. Within -1 to 1. */
SDF_INLINE float sdf_simplex2(sdf_vec2 p, uint32_t seed) {
    const float skew = 0.366025404f, unskew = 0.211324865f;
    sdf_vec2 cell = sdf_floor2(sdf_add2(p, sdf_splat2((p.x + p.y) * skew)));
    sdf_vec2 f = sdf_add2(sdf_sub2(p, cell), sdf_splat2((cell.x + cell.y) * unskew));
    uint32_t key = sdf_lattice_key(sdf_v3(cell.x, cell.y, 0.0f), seed);
    int32_t x_rank = f.x < f.y ? 1 : 0;
    float sum = 0.0f;
    SDF_UNROLL
    for (int32_t i = 0; i < 3; i++) { /* the corners: i steps, the largest coordinate's first */
        int32_t x = x_rank < i ? 1 : 0, y = i - x;
        sdf_vec2 d =
            sdf_add2(sdf_sub2(f, sdf_v2((float)x, (float)y)), sdf_splat2((float)i * unskew));
        sum += sdf_simplex_weight(sdf_dot2(d, d)) *
               sdf_gradient2(key + sdf_lattice_offset((uint32_t)x, (uint32_t)y, 0u), d);
    }
    return sdf_known_noise(90.0f * sum, 7.5f, sdf_v3(p.x, p.y, 0.0f), seed);
}

/* The same on tetrahedra. Within -1 to 1. */
SDF_INLINE float sdf_simplex3(sdf_vec3 p, uint32_t seed) {
    const float skew = 0.333333333f, unskew = 0.166666667f;
    sdf_vec3 cell = sdf_floor3(sdf_add3(p, sdf_splat3((p.x + p.y + p.z) * skew)));
    sdf_vec3 f = sdf_add3(sdf_sub3(p, cell), sdf_splat3((cell.x + cell.y + cell.z) * unskew));
    uint32_t key = sdf_lattice_key(cell, seed);
    int32_t xy = f.x < f.y ? 1 : 0, xz = f.x < f.z ? 1 : 0, yz = f.y < f.z ? 1 : 0;
    float sum = 0.0f;
    SDF_UNROLL
    for (int32_t i = 0; i < 4; i++) {
        int32_t x = xy + xz < i ? 1 : 0, y = 1 - xy + yz < i ? 1 : 0, z = i - x - y;
        sdf_vec3 d = sdf_add3(sdf_sub3(f, sdf_v3((float)x, (float)y, (float)z)),
                              sdf_splat3((float)i * unskew));
        sum += sdf_simplex_weight(sdf_dot3(d, d)) *
               sdf_gradient3(key + sdf_lattice_offset((uint32_t)x, (uint32_t)y, (uint32_t)z), d);
    }
    return sdf_known_noise(76.0f * sum, 7.2f, p, seed);
}

/* Cellular noise scatters one point in each unit cell. Distances are capped at 1, which is as far
 * as the neighbouring cells are sure to reach; so they are continuous, with a slope of at most 1.
 */
typedef struct sdf_cellular {
    float nearest, second; /* distances to the two nearest points */
    float id;              /* from 0 up to 1: a number for the nearest point */
} sdf_cellular;

/* Takes the nine cells around `key` into `found`, whose distances are squared. `depth` is 1 if
 * their points are scattered in z too, else 0. */
SDF_INLINE sdf_cellular sdf_cellular_layer(sdf_cellular found, uint32_t key, sdf_vec3 f,
                                           float depth) {
    SDF_UNROLL
    for (int32_t i = 0; i < 9; i++) {
        int32_t x = i % 3 - 1, y = i / 3 - 1;
        uint32_t h = sdf_hash(key + sdf_lattice_offset((uint32_t)x, (uint32_t)y, 0u));
        sdf_vec3 spot = sdf_v3((float)(int32_t)(h & 1023u), (float)(int32_t)((h >> 10) & 1023u),
                               (float)(int32_t)(h >> 22));
        sdf_vec3 d = sdf_sub3(sdf_mul3(spot, sdf_scale3(sdf_v3(1.0f, 1.0f, depth), 1.0f / 1024.0f)),
                              sdf_sub3(f, sdf_v3((float)x, (float)y, 0.0f)));
        float squared = sdf_dot3(d, d);
        found.id = squared < found.nearest ? (float)(int32_t)((h * 0x9e3779b1u) >> 8) / 16777216.0f
                                           : found.id;
        found.second = sdf_clamp(squared, found.nearest, found.second);
        found.nearest = sdf_min(squared, found.nearest);
    }
    return found;
}

SDF_INLINE sdf_cellular sdf_cellular_roots(sdf_cellular squared, sdf_vec3 p, uint32_t seed) {
    sdf_cellular found = {sdf_known_noise(sdf_sqrt(squared.nearest), 1.0f, p, seed),
                          sdf_known_noise(sdf_sqrt(squared.second), 1.0f, p, seed), squared.id};
    return found;
}

SDF_INLINE sdf_cellular sdf_cellular2(sdf_vec2 p, uint32_t seed) {
    sdf_vec3 q = sdf_v3(p.x, p.y, 0.0f);
    sdf_cellular found = {1.0f, 1.0f, 0.0f};
    return sdf_cellular_roots(
        sdf_cellular_layer(found, sdf_lattice_key(sdf_floor3(q), seed), sdf_fract3(q), 0.0f), q,
        seed);
}

SDF_INLINE sdf_cellular sdf_cellular3(sdf_vec3 p, uint32_t seed) {
    uint32_t key = sdf_lattice_key(sdf_floor3(p), seed);
    sdf_vec3 f = sdf_fract3(p);
    sdf_cellular found = {1.0f, 1.0f, 0.0f};
    SDF_UNROLL
    for (int32_t z = -1; z <= 1; z++)
        found = sdf_cellular_layer(found, key + sdf_lattice_offset(0u, 0u, (uint32_t)z),
                                   sdf_v3(f.x, f.y, f.z - (float)z), 1.0f);
    return sdf_cellular_roots(found, p, seed);
}

#endif
