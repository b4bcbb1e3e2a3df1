#include "render/nans.h"

_Static_assert(SDF_TILE <= 32, "a row's bits fit one word");

typedef struct nan_batch {
    int count;
    sdf_vec3_array color;
    int *has_any;
} nan_batch;

SDF_INLINE int is_nan_pixel(sdf_vec3_array c, int i) {
    return (c.x[i] != c.x[i]) | (c.y[i] != c.y[i]) | (c.z[i] != c.z[i]);
}

/* Most tiles have none, which vectors can tell quickly. */
SDF_INLINE void look_for_nans(const void *batch, const void *data) {
    const nan_batch b = *(const nan_batch *)batch;
    int in_column[SDF_TILE] = {0}, has_any = 0;
    (void)data;
    for (int row = 0; row < b.count; row += SDF_TILE) {
        SDF_SIMD
        for (int x = 0; x < SDF_TILE; x++) in_column[x] |= is_nan_pixel(b.color, row + x);
    }
    for (int x = 0; x < SDF_TILE; x++) has_any |= in_column[x];
    *b.has_any = has_any;
}
SDF_STAMP(any_nans, look_for_nans)
static const sdf_kernels any_nans = SDF_KERNELS(any_nans);

void sdf__find_nans(const sdf_wave *wave, const sdf_tile *tile, sdf_vec3_array color,
                    sdf_nan_rows *rows) {
    int has_any = 0;
    sdf__run(wave, &any_nans, &(nan_batch){sdf__tile_lanes(tile), color, &has_any});
    for (int y = 0; has_any && y < tile->area.height; y++)
        for (int x = 0; x < tile->area.width; x++)
            rows->bits[y] |= (uint32_t)is_nan_pixel(color, y * SDF_TILE + x) << x;
}

void sdf__count_nans(sdf_nan_count *count, const sdf_tile *tile, const sdf_nan_rows *rows) {
    const sdf_shot *shot = tile->shot;
    uint64_t pixels = 0, first = 0;
    for (int y = tile->area.height - 1; y >= 0; y--) {
        if (!rows->bits[y]) continue;
        pixels += (uint64_t)__builtin_popcount(rows->bits[y]);
        first = (uint64_t)(shot->region.y + tile->area.y + y) * (uint64_t)shot->width +
                (uint64_t)(sdf__tile_left(tile) + __builtin_ctz(rows->bits[y]));
    }
    if (!pixels) return;
    atomic_fetch_add(&count->pixels, pixels);
    uint64_t known = atomic_load(&count->first);
    while (first < known && !atomic_compare_exchange_weak(&count->first, &known, first)) {
    }
}

sdf_nan_pixels sdf__nan_pixels_of(const sdf_nan_count *count, const sdf_shot *shot,
                                  const sdf_scene *scene) {
    uint64_t pixels = count->pixels, first = count->first, width = (uint64_t)shot->width;
    if (!pixels) return (sdf_nan_pixels){0};
    return (sdf_nan_pixels){(int64_t)pixels, (int)(first % width), (int)(first / width),
                            scene->time};
}
