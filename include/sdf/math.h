/* All the inline math. It is plain scalar C with no state, so it needs no library to link. */
#ifndef SDF_MATH_H
#define SDF_MATH_H

#include "math/beam.h"
#include "math/camera.h"
#include "math/color.h"
#include "math/elementary.h"
#include "math/figure.h"
#include "math/fractals.h"
#include "math/light.h"
#include "math/march.h"
#include "math/material.h"
#include "math/matrix.h"
#include "math/noise.h"
#include "math/octaves.h"
#include "math/operators.h"
#include "math/polyhedra.h"
#include "math/shadow.h"
#include "math/shapes.h"
#include "math/shapes2d.h"
#include "math/space.h"
#include "math/studio.h"

#endif
