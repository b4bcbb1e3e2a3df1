/* Counting the pixels of a picture whose colour is NaN. Tiles add to the count in any order, and
 * the first pixel is the least in reading order, so the result is the same on any threads. */
#ifndef SDF_RENDER_NANS_H
#define SDF_RENDER_NANS_H

#include "render/tile.h"

#include <sdf/shader.h>
#include <stdatomic.h>

/* For each row of a tile, a bit for each of its pixels. */
typedef struct sdf_nan_rows {
    uint32_t bits[SDF_TILE];
} sdf_nan_rows;

typedef struct sdf_nan_count {
    _Atomic uint64_t pixels;
    _Atomic uint64_t first; /* its place in the whole shot's reading order; it starts at the most */
} sdf_nan_count;

/* Adds those of one sample. */
void sdf__find_nans(const sdf_wave *wave, const sdf_tile *tile, sdf_vec3_array color,
                    sdf_nan_rows *rows);

void sdf__count_nans(sdf_nan_count *count, const sdf_tile *tile, const sdf_nan_rows *rows);

sdf_nan_pixels sdf__nan_pixels_of(const sdf_nan_count *count, const sdf_shot *shot,
                                  const sdf_scene *scene);

#endif
