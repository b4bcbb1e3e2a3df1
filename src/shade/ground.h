/* The default lighting's floor: a disc that rays meet by formula, not by marching. */
#ifndef SDF_SHADE_GROUND_H
#define SDF_SHADE_GROUND_H

#include "trace/hits.h"

#define SDF_GROUND_NORMAL sdf_v3(0.0f, 1.0f, 0.0f)

/* Shortens each ray to where it meets the ground, if the scene has one. */
void sdf__clip_to_ground(const sdf_wave *wave, const sdf_rays *rays);

typedef struct sdf_ground_hits {
    sdf_selection selection;
    float *presence; /* for every ray: 1 on the field, 0 in the sky, and fading across the ground */
    float *distance; /* for every ray: to the field or the ground */
} sdf_ground_hits;

/* Appends the hits on the ground to those in hits->at. Some ray must have missed the field. */
void sdf__add_ground_hits(sdf_wave *wave, const sdf_rays *rays, const sdf_hits *hits,
                          sdf_ground_hits *ground);

#endif
