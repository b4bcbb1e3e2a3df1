/* A tile is a wave of pixels: rows of SDF_TILE lanes, from the top. Lanes past the image's right
 * edge are computed and not stored. */
#ifndef SDF_RENDER_TILE_H
#define SDF_RENDER_TILE_H

#include "trace/hits.h"

#include <sdf/render.h>

typedef struct sdf_tile {
    const sdf_shot *shot;
    const sdf_image *image;
    sdf_region area; /* within the image */
} sdf_tile;

static inline int sdf__tile_lanes(const sdf_tile *tile) { return tile->area.height * SDF_TILE; }

/* The first lane's pixel, from the picture's bottom left. */
static inline int sdf__tile_left(const sdf_tile *tile) {
    return tile->shot->region.x + tile->area.x;
}
static inline int sdf__tile_top(const sdf_tile *tile) {
    return tile->shot->height - 1 - tile->shot->region.y - tile->area.y;
}

/* Up to four planes that make a pixel. */
typedef struct sdf_pixel_planes {
    float *plane[4];
} sdf_pixel_planes;

/* The coordinates of the point `within` each pixel, from its bottom left corner. */
sdf_vec2_array sdf__pixel_points(sdf_wave *wave, const sdf_tile *tile, sdf_vec2 within);

/* The rays through those points, ended by the ground and the host's depth. */
sdf_rays sdf__primary_rays(sdf_wave *wave, const sdf_tile *tile, sdf_vec2 within);

/* Sets how far the rays of each pixel are known to be clear. */
void sdf__march_beams(sdf_wave wave, const sdf_tile *tile, float *start);

/* The values of a pass that comes from hits. */
sdf_pixel_planes sdf__pass_values(sdf_wave *wave, const sdf_rays *rays, const sdf_hits *hits,
                                  sdf_pass pass);

/* Turns a pass's values into colours that show them. */
void sdf__picture_pass(const sdf_wave *wave, int count, sdf_pass pass, sdf_pixel_planes values,
                       sdf_vec3_array color);

/* The field in the shot's plane: its values, in color.x, or else a picture of them. */
void sdf__slice(sdf_wave wave, const sdf_tile *tile, bool raw, sdf_vec3_array color);

/* Moves each colour by less than half of an 8-bit level, so that slow gradients round to no bands.
 */
void sdf__dither(const sdf_wave *wave, const sdf_tile *tile, sdf_vec3_array color);

/* Writes a tile into one of the image's buffers. With `coverage`, it is drawn over what is there.
 */
void sdf__store_pixels(const sdf_wave *wave, const sdf_tile *tile, sdf_pass pass,
                       sdf_pixel_planes values, const float *coverage);

#endif
