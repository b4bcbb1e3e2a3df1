/* Fields: distance functions that take a batch of points at a time.
 *
 * Write a scalar function and pass it to one of these macros at file scope. Each defines
 * `static const sdf_field name`, vectorised for every instruction set.
 *
 *     SDF_FIELD(name, f)          float      f(sdf_vec3 p, float time)
 *     SDF_DATA_FIELD(name, f)     float      f(sdf_vec3 p, float time, const void *data)
 *     SDF_SAMPLE_FIELD(name, f)   sdf_sample f(sdf_vec3 p, float time, const void *data)
 *
 * A loop whose count is known only at run time stays scalar inside those. Put it outside the loop
 * over the points, in a batch function:
 *
 *     SDF_BATCH_FIELD(name, f)            void f(const sdf_points *points, const void *data)
 *     SDF_BATCH_SAMPLE_FIELD(name, f, g)  the same, and g fills in points->material
 *
 * The function runs on many threads at once, and must depend on its arguments alone. */
#ifndef SDF_FIELD_H
#define SDF_FIELD_H

#include "base.h"
#include "kernel.h"

/* A batch. The arrays do not overlap. */
typedef struct sdf_points {
    int count; /* a multiple of SDF_LANES */
    float time;
    sdf_vec3_array p;
    float *distance, *glow; /* written by a field's distance function; glow only if it has one */
    sdf_material_array material;     /* written by its material function */
    struct sdf_workspace *workspace; /* the library's own */
    sdf_vec3_array normal;           /* for the material function to read; NULL if unknown */
} sdf_points;

/* A loop whose iterations are independent, and run in vector lanes. */
#define SDF_EACH_POINT(i, points)                                                                  \
    SDF_SIMD                                                                                       \
    for (int i = 0; i < ((points)->count & -SDF_LANES); i++)

typedef struct sdf_bounds {
    sdf_vec3 low, high;
} sdf_bounds;

/* What you can prove about a field, so that the tracer may skip work. A false fact gives a wrong
 * picture. The tracer allows for a few roundings at the size of the coordinates. */
typedef struct sdf_facts {
    bool bounded; /* the field is never less than the distance to `bounds` along any one axis */
    sdf_bounds bounds;
    float slope;     /* if above 0, a Lipschitz constant: |f(p) - f(q)| <= slope |p - q| */
    float slack;     /* how much further than that rounding may take the field from these facts */
    float shortfall; /* the share of that distance by which the field may fall short: below 1 */
    float range;     /* if above 0, they hold only this far from the centre of `bounds` */
} sdf_facts;

typedef struct sdf_field {
    sdf_kernels distance;
    sdf_kernels material; /* optional; runs once for each hit, so marching never pays for it */
    bool has_glow;
    const void *data;
    sdf_facts facts; /* where a compiled field has none, the library proves what it can */
    const struct sdf_field_type *type; /* the library's own; NULL for a C function */
} sdf_field;

SDF_BEGIN_C

/* Evaluates a field of any kind on a batch. The first fills in `distance`, and `glow` if the field
 * has one. The second fills in `material`, with the default one if the field has none.
 *
 * This is how a batch field calls another field, such as a shader's. Pass a copy of your own batch,
 * with what points, time and arrays you like; if the call fails, so does the frame. Anywhere else,
 * leave `workspace` NULL. */
SDF_API bool sdf_evaluate_field(const sdf_field *field, const sdf_points *points, sdf_error *error);
SDF_API bool sdf_evaluate_material(const sdf_field *field, const sdf_points *points,
                                   sdf_error *error);

SDF_END_C

/* A copy of the field that reads `data`. The data must outlive it. */
SDF_INLINE sdf_field sdf_with_data(const sdf_field *field, const void *data) {
    sdf_field bound = *field;
    bound.data = data;
    return bound;
}

SDF_INLINE void sdf_store_distance(const sdf_points *points, int i, sdf_sample sample) {
    points->distance[i] = sample.distance;
    points->glow[i] = sample.glow;
}

#define SDF_DEFINE_FIELD(name, material, has_glow)                                                 \
    __attribute__((unused)) static const sdf_field name = {                                        \
        SDF_KERNELS(name##_distance),                                                              \
        material,                                                                                  \
        has_glow,                                                                                  \
        NULL,                                                                                      \
        {false, {{0, 0, 0}, {0, 0, 0}}, 0, 0, 0, 0},                                               \
        NULL};

#define SDF_POINT sdf_load3(sdf_batch->p, sdf_lane), sdf_batch->time

#define SDF_FIELD(name, f)                                                                         \
    SDF_STAMP_LANES(name##_distance, sdf_points, sdf_batch->distance[sdf_lane] = f(SDF_POINT))     \
    SDF_DEFINE_FIELD(name, SDF_NO_KERNELS, false)

#define SDF_DATA_FIELD(name, f)                                                                    \
    SDF_STAMP_LANES(name##_distance, sdf_points,                                                   \
                    sdf_batch->distance[sdf_lane] = f(SDF_POINT, sdf_data))                        \
    SDF_DEFINE_FIELD(name, SDF_NO_KERNELS, false)

#define SDF_SAMPLE_FIELD(name, f)                                                                  \
    SDF_STAMP_LANES(name##_distance, sdf_points,                                                   \
                    sdf_store_distance(sdf_batch, sdf_lane, f(SDF_POINT, sdf_data)))               \
    SDF_STAMP_LANES(                                                                               \
        name##_material, sdf_points,                                                               \
        sdf_store_material(sdf_batch->material, sdf_lane, f(SDF_POINT, sdf_data).material))        \
    SDF_DEFINE_FIELD(name, SDF_KERNELS(name##_material), true)

#define SDF_STAMP_BATCH(name, f)                                                                   \
    SDF_INLINE void name##_loop(const void *sdf_batch, const void *sdf_data) {                     \
        const sdf_points sdf_copy = *(const sdf_points *)sdf_batch;                                \
        f(&sdf_copy, sdf_data);                                                                    \
    }                                                                                              \
    SDF_STAMP(name, name##_loop)

#define SDF_BATCH_FIELD(name, f)                                                                   \
    SDF_STAMP_BATCH(name##_distance, f)                                                            \
    SDF_DEFINE_FIELD(name, SDF_NO_KERNELS, false)

#define SDF_BATCH_SAMPLE_FIELD(name, f, g)                                                         \
    SDF_STAMP_BATCH(name##_distance, f)                                                            \
    SDF_STAMP_BATCH(name##_material, g)                                                            \
    SDF_DEFINE_FIELD(name, SDF_KERNELS(name##_material), false)

#endif
