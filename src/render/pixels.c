/* From planes to the caller's interleaved pixels. */
#include "base/image.h"
#include "render/tile.h"

typedef struct store_batch {
    int width, height;
    sdf_pixel_planes from;
    char *to;
    ptrdiff_t stride;
} store_batch;

SDF_INLINE void store_rows(const store_batch *shared, int channels, bool floats) {
    const store_batch b = *shared;
    for (int y = 0; y < b.height; y++) {
        char *row = b.to + y * b.stride;
        SDF_SIMD
        for (int x = 0; x < b.width; x++) {
            int lane = y * SDF_TILE + x;
            sdf__store_value(row, x * channels, floats, b.from.plane[0][lane]);
            if (channels > 1)
                sdf__store_value(row, x * channels + 1, floats, b.from.plane[1][lane]);
            if (channels > 2)
                sdf__store_value(row, x * channels + 2, floats, b.from.plane[2][lane]);
            if (channels > 3)
                sdf__store_value(row, x * channels + 3, floats, b.from.plane[3][lane]);
        }
    }
}

#define STORE_KERNELS(name, channels, floats)                                                      \
    SDF_INLINE void name##_loop(const void *batch, const void *data) {                             \
        (void)data;                                                                                \
        store_rows(batch, channels, floats);                                                       \
    }                                                                                              \
    SDF_STAMP(name, name##_loop)                                                                   \
    static const sdf_kernels name = SDF_KERNELS(name);

STORE_KERNELS(store_float, 1, true)
STORE_KERNELS(store_3_floats, 3, true)
STORE_KERNELS(store_4_floats, 4, true)
STORE_KERNELS(store_3_bytes, 3, false)
STORE_KERNELS(store_4_bytes, 4, false)

typedef struct dither_batch {
    int count;
    int left, top;
    sdf_vec3_array color;
} dither_batch;

/* Bayer's 2x2 matrix, from the lowest bits of x and y. */
SDF_INLINE int bayer(int x, int y) { return 2 * ((x ^ y) & 1) + (y & 1); }

/* The 4x4 matrix repeats, and so costs a PNG little. */
SDF_INLINE void dither(const dither_batch *b, int i) {
    int x = b->left + i % SDF_TILE, y = b->top - i / SDF_TILE;
    float threshold = ((float)(4 * bayer(x, y) + bayer(x >> 1, y >> 1)) + 0.5f) / 16.0f;
    sdf_store3(b->color, i,
               sdf_add3(sdf_load3(b->color, i), sdf_splat3((threshold - 0.5f) / 255.0f)));
}
SDF_LANE_KERNELS(dither_all, dither_batch, dither)

void sdf__dither(const sdf_wave *wave, const sdf_tile *tile, sdf_vec3_array color) {
    sdf__run(
        wave, &dither_all,
        &(dither_batch){sdf__tile_lanes(tile), sdf__tile_left(tile), sdf__tile_top(tile), color});
}

/* Porter and Duff's "over", with straight alpha. */
static void draw_over(void *pixel, int channels, bool floats, const sdf_pixel_planes *from,
                      int lane, float coverage) {
    float kept = coverage < 1 ? (1.0f - coverage) *
                                    (channels == 4 ? sdf__load_value(pixel, 3, floats) : 1.0f)
                              : 0.0f;
    for (int c = 0; c < min_int(channels, 3); c++) {
        float value = from->plane[c][lane];
        if (kept > 0)
            value =
                (value * coverage + sdf__load_value(pixel, c, floats) * kept) / (coverage + kept);
        sdf__store_value(pixel, c, floats, value);
    }
    if (channels == 4) sdf__store_value(pixel, 3, floats, coverage + kept);
}

void sdf__store_pixels(const sdf_wave *wave, const sdf_tile *tile, sdf_pass pass,
                       sdf_pixel_planes values, const float *coverage) {
    const sdf_image *image = tile->image;
    sdf_region area = tile->area;
    int channels = sdf__channels(image, pass);
    bool floats = pass != SDF_PASS_COLOR || sdf__is_float(image->format);
    store_batch b = {area.width, area.height, values, sdf__pixel_at(image, pass, area.x, area.y),
                     sdf__stride(image, pass)};

    if (coverage) {
        ptrdiff_t size = (ptrdiff_t)sdf__pixel_size(image, pass);
        for (int y = 0; y < b.height; y++)
            for (int x = 0, lane = y * SDF_TILE; x < b.width; x++, lane++)
                if (coverage[lane] > 0)
                    draw_over(b.to + y * b.stride + x * size, channels, floats, &values, lane,
                              coverage[lane]);
    } else if (floats) {
        sdf__run(wave,
                 channels == 1   ? &store_float
                 : channels == 3 ? &store_3_floats
                                 : &store_4_floats,
                 &b);
    } else {
        sdf__run(wave, channels == 3 ? &store_3_bytes : &store_4_bytes, &b);
    }
}
