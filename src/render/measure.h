#ifndef SDF_RENDER_MEASURE_H
#define SDF_RENDER_MEASURE_H

#include <sdf/base.h>
#include <sdf/scene.h>

/* sdf_measure, and also the radius of the solid around the centre of its bounds. The caller has
 * set the floating-point mode. */
bool sdf_measure_solid(const sdf_field *field, float time, sdf_bounds *bounds, float *radius);

#endif
