/* Measuring and framing a field, in a frame that has begun and the library's floating-point mode.
 */
#ifndef SDF_QUERY_MEASURE_H
#define SDF_QUERY_MEASURE_H

#include "field/workspace.h"

#include <sdf/scene.h>

/* sdf_measure, and also the radius of the solid around the centre of its bounds.   */
bool sdf__measure_solid(const sdf_field *field, sdf_workspace *workspace, sdf_bounds *bounds,
                        float *radius);

/* sdf_default_scene, by that workspace. Returns whether the solid has an end, and so `bounds`. */
bool sdf__frame_field(const sdf_field *field, sdf_workspace *workspace, sdf_scene *scene,
                      sdf_bounds *bounds);

#endif
