/* Finds points on a field's surface, knowing nothing of its scale.
 *
 * A walker starts at random and goes towards zero by Newton's method, within a trust region. On a
 * distance that takes one step. Where the field is level, infinite or NaN, or in a hollow that does
 * not reach zero, it starts again somewhere else. Whenever two of its samples differ in sign, it
 * bisects between them.
 *
 * The foot of a steep wall looks like a zero from above. So before it lands, a walker takes two
 * samples beyond: they differ in sign from its own, or lie on a slope, and not on a plateau. */
#ifndef SDF_SURVEY_WALK_H
#define SDF_SURVEY_WALK_H

#include "survey/probe.h"

typedef struct sdf_walk {
    /* It starts within `range` of `home` along each axis. */
    sdf_vec3 home;
    float range;

    bool landed;
    bool crossed; /* it saw both signs; a surface with no inside has only one */
    sdf_vec3 at;
    float gap; /* from where it last started to the surface, as far as it could tell */
} sdf_walk;

/* A walker lands within absolute + relative * |p| of the surface. */
typedef struct sdf_tolerance {
    float absolute, relative;
} sdf_tolerance;

/* A relative tolerance of a few floats. */
#define SDF_FINEST_TOLERANCE 0x1p-22f

void sdf__walk_to_surface(sdf_prober *prober, sdf_walk *walks, int count, sdf_tolerance tolerance);

/* Walkers seldom reach a part that is steeper than its neighbours, since the field leads to it only
 * from close by. This takes that many samples within `range` of `home`, and has up to `count` of
 * the walks start at those that are solid. */
void sdf__start_within_solid(sdf_prober *prober, sdf_walk *walks, int count, sdf_vec3 home,
                             float range, int samples);

#endif
