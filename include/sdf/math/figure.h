/* How a 2D figure is drawn. Each formula takes the field's values at a sample (x), a little to its
 * right (y) and a little above it (z). Their differences turn a value into a distance in pixels, so
 * edges and lines are as fine for any function as for a true distance. */
#ifndef SDF_MATH_FIGURE_H
#define SDF_MATH_FIGURE_H

#include "vector.h"

#define SDF_FIGURE_TAP 0.5f /* how far apart the three are, in pixels */

SDF_INLINE float sdf_change_in_pixel(sdf_vec3 values) {
    return (sdf_abs(values.y - values.x) + sdf_abs(values.z - values.x)) / SDF_FIGURE_TAP;
}

/* A curve that has no inside shows as a faint line. Where the field is level, or not finite, only
 * its sign counts. */
SDF_INLINE float sdf_figure_coverage(sdf_vec3 values) {
    float change = sdf_change_in_pixel(values);
    float size = sdf_abs(values.x);
    bool is_smooth = (size < change) & (change < SDF_INFINITY);
    return sdf_select(is_smooth, sdf_saturate(0.5f - values.x / change),
                      sdf_select(values.x < 0.0f, 1.0f, 0.0f));
}

/* Contours lie at each multiple of `spacing`, unless that is 0. They are a pixel wide, and fade out
 * where they would be less than eight apart. */
SDF_INLINE sdf_vec3 sdf_figure_color(sdf_vec3 values, sdf_vec3 fill, sdf_vec3 paper, float coverage,
                                     float spacing) {
    float change = sdf_change_in_pixel(values);
    float from_contour = sdf_abs(values.x - spacing * sdf_round(values.x / spacing)) / change;
    float ink = sdf_saturate(1.0f - from_contour) * sdf_smoothstep(3.0f, 8.0f, spacing / change);
    return sdf_scale3(sdf_mix3(paper, fill, coverage), 1.0f - 0.55f * ink);
}

#endif
