/* The machinery behind SDF_FIELD and the stages: one loop over arrays, compiled once for each
 * instruction set. Only batch fields need anything from here by name. */
#ifndef SDF_KERNEL_H
#define SDF_KERNEL_H

#include "math/camera.h"
#include "math/material.h"

/* The length of every batch is a multiple of this, so loops need no remainder. */
#define SDF_LANES 32

typedef enum sdf_isa {
    SDF_ISA_BASELINE, /* whatever the compiler targets by default */
    SDF_ISA_SSE4,     /* the baseline's width, but SSE2 has no vector floor */
    SDF_ISA_AVX2,
    SDF_ISA_AVX512,
    SDF_ISA_COUNT
} sdf_isa;

typedef void sdf_kernel(const void *batch, const void *data);

/* The same loop for each instruction set. */
typedef struct sdf_kernels {
    sdf_kernel *on[SDF_ISA_COUNT];
} sdf_kernels;

#define SDF_PRAGMA(text) _Pragma(#text)
#define SDF_SIMD_BY(width) SDF_PRAGMA(omp simd simdlen(width))
#define SDF_SIMD SDF_SIMD_BY(32)

#define SDF_KERNEL_FOR(name, isa, target, loop)                                                    \
    __attribute__((flatten))                                                                       \
    target static void name##_##isa(const void *batch, const void *__restrict data) {              \
        loop(batch, data);                                                                         \
    }

#if defined(__x86_64__)
#define SDF_TARGET_SSE4 __attribute__((target("sse4.1")))
#define SDF_TARGET_AVX2 __attribute__((target("avx2,popcnt")))
#if defined(__clang__)
#define SDF_TARGET_AVX512                                                                          \
    __attribute__((target("avx512f,avx512vl,avx512bw,avx512dq,popcnt"), min_vector_width(512)))
#else
#define SDF_TARGET_AVX512                                                                          \
    __attribute__((target("avx512f,avx512vl,avx512bw,avx512dq,popcnt,prefer-vector-width=512")))
#endif

/* Compiles loop(batch, data) for each instruction set. SDF_KERNELS(name) then lists the results. */
#define SDF_STAMP(name, loop)                                                                      \
    SDF_KERNEL_FOR(name, baseline, , loop)                                                         \
    SDF_KERNEL_FOR(name, sse4, SDF_TARGET_SSE4, loop)                                              \
    SDF_KERNEL_FOR(name, avx2, SDF_TARGET_AVX2, loop)                                              \
    SDF_KERNEL_FOR(name, avx512, SDF_TARGET_AVX512, loop)
#define SDF_KERNELS(name)                                                                          \
    {                                                                                              \
        { name##_baseline, name##_sse4, name##_avx2, name##_avx512 }                               \
    }
#else
#define SDF_STAMP(name, loop) SDF_KERNEL_FOR(name, baseline, , loop)
#define SDF_KERNELS(name)                                                                          \
    {                                                                                              \
        { name##_baseline, NULL, NULL, NULL }                                                      \
    }
#endif
#define SDF_NO_KERNELS                                                                             \
    {                                                                                              \
        { NULL, NULL, NULL, NULL }                                                                 \
    }

/* A field waits on the latency of its arithmetic, so several vectors go through it side by side.
 * Clang does that for simdlen. GCC takes as many lanes as fill one vector with the loop's narrowest
 * type, so the loop also stores a narrow value, which the empty asm keeps alive. Those values need
 * room, so a long batch goes in several runs. */
#if defined(__clang__)
#define SDF_BLOCKS(width, narrow_type, lane)                                                       \
    {                                                                                              \
        int start = first;                                                                         \
        first += (copy.count - start) & -(width);                                                  \
        SDF_SIMD_BY(width) for (int i = start; i < first; i++) lane(&copy, i, data);               \
    }
#else
#define SDF_LONGEST_RUN 1024 /* points */
#define SDF_BLOCKS(width, narrow_type, lane)                                                       \
    while (first + (width) <= copy.count) {                                                        \
        narrow_type narrow[SDF_LONGEST_RUN];                                                       \
        int left = copy.count - first;                                                             \
        int run = (left < SDF_LONGEST_RUN ? left : SDF_LONGEST_RUN) & -(width);                    \
        SDF_SIMD_BY(width) for (int i = 0; i < run; i++) {                                         \
            lane(&copy, first + i, data);                                                          \
            narrow[i] = (narrow_type)run;                                                          \
        }                                                                                          \
        __asm__("" : : "m"(narrow));                                                               \
        first += run;                                                                              \
    }
#endif

/* Two vectors suit most fields. Define SDF_INTERLEAVE_4 before including libsdf if yours is one
 * long chain with few values alive at a time, as a loop of folds is. See also config.h. */
#ifdef SDF_INTERLEAVE_4
#define SDF_ALL_BLOCKS(lane) SDF_BLOCKS(64, uint8_t, lane) SDF_BLOCKS(32, uint16_t, lane)
#else
#define SDF_ALL_BLOCKS(lane) SDF_BLOCKS(32, uint16_t, lane)
#endif

/* Stamps a loop that runs `statement` for each lane. The statement sees sdf_batch, sdf_lane and
 * sdf_data. It reads a copy of the batch, which no store in the loop can change. */
#define SDF_STAMP_LANES(name, batch_type, statement)                                               \
    SDF_INLINE void name##_lane(const batch_type *sdf_batch, int sdf_lane, const void *sdf_data) { \
        (void)sdf_data;                                                                            \
        statement;                                                                                 \
    }                                                                                              \
    SDF_INLINE void name##_loop(const void *batch, const void *data) {                             \
        const batch_type copy = *(const batch_type *)batch;                                        \
        int first = 0;                                                                             \
        SDF_ALL_BLOCKS(name##_lane)                                                                \
    }                                                                                              \
    SDF_STAMP(name, name##_loop)

/* Many values, held as one array for each component. */
typedef struct sdf_vec2_array {
    float *x, *y;
} sdf_vec2_array;

typedef struct sdf_vec3_array {
    float *x, *y, *z;
} sdf_vec3_array;

typedef struct sdf_ray_array {
    sdf_vec3_array origin, direction;
    float *limit;
} sdf_ray_array;

typedef struct sdf_material_array {
    sdf_vec3_array color;
    float *roughness, *metal, *emission, *id;
} sdf_material_array;

SDF_INLINE sdf_vec2 sdf_load2(sdf_vec2_array a, int i) { return sdf_v2(a.x[i], a.y[i]); }
SDF_INLINE sdf_vec3 sdf_load3(sdf_vec3_array a, int i) { return sdf_v3(a.x[i], a.y[i], a.z[i]); }

SDF_INLINE void sdf_store3(sdf_vec3_array a, int i, sdf_vec3 v) {
    a.x[i] = v.x;
    a.y[i] = v.y;
    a.z[i] = v.z;
}

SDF_INLINE sdf_ray sdf_load_ray(sdf_ray_array a, int i) {
    sdf_ray ray = {sdf_load3(a.origin, i), sdf_load3(a.direction, i), a.limit[i]};
    return ray;
}

SDF_INLINE void sdf_store_ray(sdf_ray_array a, int i, sdf_ray ray) {
    sdf_store3(a.origin, i, ray.origin);
    sdf_store3(a.direction, i, ray.direction);
    a.limit[i] = ray.limit;
}

SDF_INLINE sdf_material sdf_load_material(sdf_material_array a, int i) {
    sdf_material material = {sdf_load3(a.color, i), a.roughness[i], a.metal[i], a.emission[i],
                             a.id[i]};
    return material;
}

SDF_INLINE void sdf_store_material(sdf_material_array a, int i, sdf_material material) {
    sdf_store3(a.color, i, material.color);
    a.roughness[i] = material.roughness;
    a.metal[i] = material.metal;
    a.emission[i] = material.emission;
    a.id[i] = material.id;
}

#endif
