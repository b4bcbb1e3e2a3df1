/* Finds parts of a solid that walkers seldom reach: those that are small, and steeper than their
 * neighbours, such as a squashed ball in a union with a true distance. The field leads to such a
 * part only from close by. There it has a dip, which is several times as large as the part itself.
 *
 * The field is sampled on a grid, and a sample that lies well below the mean of its six neighbours
 * is in a dip. The grid is tilted, so that no level sheet or upright wire falls between its rows.
 */
#ifndef SDF_SURVEY_STRAYS_H
#define SDF_SURVEY_STRAYS_H

#include "survey/walk.h"

enum { SDF_MAX_GRID_SIDE = 32, SDF_MAX_STRAYS = 32 };

typedef struct sdf_stray_search {
    sdf_vec3 center; /* the grid fills this ball */
    float radius;
    int side; /* samples across it */

    /* If there is a box that holds all known parts, what is within it is left out, and any solid
     * sample beyond it counts as a dip. */
    const sdf_bounds *known;
} sdf_stray_search;

/* Has up to `count` of the walks start in the deepest dips, and returns how many it set. */
int sdf__start_at_strays(sdf_prober *prober, sdf_stray_search search, sdf_walk *walks, int count);

#endif
