/* What to show of a field that has no end, and where to stand within one. */
#ifndef SDF_QUERY_ENDLESS_H
#define SDF_QUERY_ENDLESS_H

#include "survey/extent.h"

typedef enum sdf_setting {
    SDF_ON_GROUND, /* some things on or above a ground */
    SDF_LANDSCAPE, /* a layer with features all over it */
    SDF_LATTICE,   /* features all through space, or through a thick layer */
    SDF_CENTRED    /* a core near the origin, with arms or walls that go on */
} sdf_setting;

/* Sets the bounds to a part that shows the features. On a ground, the extent is of the things. */
sdf_setting sdf__find_features(sdf_prober *prober, sdf_extent *extent);

/* Whether the eye is outside the solid, and the first half of its way to the target is too. */
bool sdf__has_clear_view(sdf_prober *prober, sdf_vec3 eye, sdf_vec3 target);

/* A roomy place within the box, as far as may be towards `side` of its middle. */
sdf_vec3 sdf__find_standing_room(sdf_prober *prober, sdf_bounds box, sdf_vec3 side);

/* A direction near the level, in which the eye sees far within `distance`. */
sdf_vec3 sdf__find_long_view(sdf_prober *prober, sdf_vec3 eye, float distance);

#endif
