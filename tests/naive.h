/* The built-in scenes with their default settings, as a shader would draw them: one pixel at a
 * time, with every step, and nothing of the tracer. */
#ifndef NAIVE_H
#define NAIVE_H

#include <sdf/sdf.h>

/* `view.camera` is read only for the orb. `carve` is the melon's. */
sdf_vec3 naive_pixel(const char *scene, sdf_vec2 pixel, sdf_view view, float carve);

#endif
