/* From rays to what they hit. */
#ifndef SDF_TRACE_HITS_H
#define SDF_TRACE_HITS_H

#include "trace/trace.h"

typedef struct sdf_hits {
    sdf_traced traced;       /* for every ray */
    sdf_selection selection; /* the rays that hit */
    sdf_hit_array at;        /* for those, packed */
} sdf_hits;

/* Marches the rays as the scene says, and finds the normal and material of each hit. */
void sdf__find_hits(sdf_wave *wave, const sdf_rays *rays, sdf_interest interest, sdf_hits *hits);

/* The field's, or else the scene's. */
void sdf__find_materials(sdf_wave wave, int count, sdf_vec3_array p, sdf_vec3_array normal,
                         sdf_material_array material);

void sdf__fill_material(const sdf_wave *wave, int count, sdf_material_array planes,
                        sdf_material material);

/* A level field has no normal, and normalising its gradient gives NaN. Outputs show zero. */
SDF_INLINE sdf_vec3 sdf__normal_or(sdf_vec3 normal, sdf_vec3 fallback) {
    return sdf_select3(sdf_dot3(normal, normal) < 4.0f, normal, fallback);
}

#endif
