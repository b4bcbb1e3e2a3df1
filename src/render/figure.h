/* Scenes that are 2D figures. */
#ifndef SDF_RENDER_FIGURE_H
#define SDF_RENDER_FIGURE_H

#include "render/tile.h"

/* One sample of each pixel. In a transparent scene its coverage is 1 or 0. */
void sdf__draw_figure(sdf_wave wave, const sdf_tile *tile, sdf_vec2 within, sdf_vec3_array color,
                      float *coverage);

/* The difference of value from one contour to the next; 0 for none. The scene must have a survey.
 */
float sdf__contour_spacing(const sdf_scene *scene);

#endif
