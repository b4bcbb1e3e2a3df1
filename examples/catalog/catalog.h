/* Every shape, operator and noise as a field, for the gallery, the benchmark and the tests. */
#ifndef CATALOG_H
#define CATALOG_H

#include <sdf/sdf.h>

/* An entry's data is one float that scales it. At 1 it fits in a sphere of radius 1.5. */
typedef struct entry {
    const char *name;
    const sdf_field *field;
    float (*at)(sdf_vec3 p, float size); /* the same, one point at a time */
} entry;

/* Each list ends with an entry that has no name. Outlines are 2D shapes, extruded 0.15 each way. */
extern const entry solids[], outlines[], operators[], noises[];

/* A list is a macro that calls X(name, expression) for each entry. The expression has p and s. */
#define DEFINE_ENTRY(name, expression)                                                             \
    SDF_INLINE float name##_of(sdf_vec3 p, float s) { return expression; }                         \
    SDF_INLINE float name##_map(sdf_vec3 p, float time, const float *size) {                       \
        (void)time;                                                                                \
        return name##_of(p, *size);                                                                \
    }                                                                                              \
    static float name##_at(sdf_vec3 p, float s) { return name##_of(p, s); }                        \
    SDF_DATA_FIELD(name##_field, name##_map)

#define LIST_ENTRY(name, expression) {#name, &name##_field, name##_at},

#define V2(x, y) sdf_scale2(sdf_v2(x, y), s)
#define V3(x, y, z) sdf_scale3(sdf_v3(x, y, z), s)

#endif
