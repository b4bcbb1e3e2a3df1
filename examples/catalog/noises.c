#include "catalog.h"

/* These are values, not distances, and s is their frequency. */
#define P2 sdf_scale2(sdf_v2(p.x, p.y), s)
#define P3 sdf_scale3(p, s)

/* clang-format off */
#define NOISES(X) \
    X(value2, sdf_value2(P2, 1)) \
    X(perlin2, sdf_perlin2(P2, 1)) \
    X(simplex2, sdf_simplex2(P2, 1)) \
    X(cellular2, sdf_noise2(SDF_NOISE_CELLULAR, P2, 1)) \
    X(value3, sdf_value3(P3, 1)) \
    X(perlin3, sdf_perlin3(P3, 1)) \
    X(simplex3, sdf_simplex3(P3, 1)) \
    X(cellular3, sdf_noise3(SDF_NOISE_CELLULAR, P3, 1)) \
    X(fbm, sdf_fbm(P3, 4)) \
    X(turbulence, sdf_turbulence(P3, 4) - 1) \
    X(ridged, sdf_ridged(P3, 4) - 1)
/* clang-format on */

NOISES(DEFINE_ENTRY)

const entry noises[] = {NOISES(LIST_ENTRY){0}};
