/* Loop flattening. Two nested loops become one, where the outer hands what it accumulates straight
 * to the inner:
 *
 *     for (y...) for (x...) d = min(d, shape(p, x, y));
 *
 * A grid of shapes is then a single reduction, with a row for each shape. */
#ifndef SDF_ANALYSIS_FLATTEN_H
#define SDF_ANALYSIS_FLATTEN_H

#include "ir/ir.h"

/* NULL if there is nothing to flatten. */
ir *sdf__ir_flatten(const ir *p);

#endif
