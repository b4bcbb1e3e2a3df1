/* A bound on a program's slope: the Lipschitz constant of its formula in real numbers, and how far
 * rounding can take the result from that formula. */
#ifndef SDF_ANALYSIS_SLOPES_H
#define SDF_ANALYSIS_SLOPES_H

#include "prune/cull.h"

typedef struct ir_slope {
    float most, error; /* infinite or NaN if there is no bound */
    bool is_affine;    /* then its gradient is `along` */
    bool is_directed;  /* its gradient is `along` times something from -1 to 1 */
    sdf_vec3 along;
} ir_slope;

/* Of the first output, within the boxes of the last sdf__bound_program, which must fill one convex
 * whole. `slopes` is scratch for each node. */
ir_slope sdf__bound_slope(const ir_pruner *p, ir_slope *slopes);

#endif
