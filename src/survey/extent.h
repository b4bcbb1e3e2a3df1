/* Where a field's surface lies, if it has an end. An estimate from samples, and not a fact.
 *
 * Walkers start at every scale from 2^-24 to 2^30 around the origin, which finds the surface
 * roughly. More start around what has been found, until its box stops changing. Last, walkers that
 * start ever closer to each face of the box find the point that reaches furthest that way. */
#ifndef SDF_SURVEY_EXTENT_H
#define SDF_SURVEY_EXTENT_H

#include "survey/walk.h"

typedef enum sdf_extent_kind {
    SDF_NO_SURFACE,
    SDF_BOUNDED, /* the solid lies within its surface */
    SDF_ROOM,    /* the solid lies around it */
    SDF_ENDLESS
} sdf_extent_kind;

enum { SDF_EXTENT_POINTS = 256 + 6 };

typedef struct sdf_extent {
    sdf_extent_kind kind;

    /* Of a surface that has an end: */
    sdf_bounds bounds;
    sdf_vec3 points[SDF_EXTENT_POINTS]; /* on it, and mostly on its outer parts */
    int count;
} sdf_extent;

/* All the space between two planes that are square to an axis, such as the ground's. */
typedef struct sdf_layer {
    int axis;
    float low, high;
} sdf_layer;

/* Leaves out any surface within the layer, unless that is NULL. */
void sdf__find_extent(sdf_prober *prober, const sdf_layer *ignored, sdf_extent *extent);

#endif
