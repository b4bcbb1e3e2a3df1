/* Filling a picture's transparent parts from the colours around them, as glslViewer's PYRAMID_n
 * passes do. It is the boundary interpolation of Farbman, Fattal and Lischinski, "Convolution
 * Pyramids" (2011): blur and halve down to a few texels, then double back up, adding each level.
 * As in that host, every level is divided by its alpha. */
#include "base/cpu.h"
#include "base/memory.h"
#include "shader/buffers.h"

#include <stdlib.h>

/* The paper's kernels, from their centres outwards, and the weight of the coarser level. */
static const float PYRAMID_BLUR[] = {1.0334f, 0.6836f, 0.1507f},
                   PYRAMID_DETAIL[] = {0.7753f, 0.0312f};
#define COARSE_WEIGHT 0.0270f

enum { MOST_PYRAMID_LEVELS = 12 };

typedef struct pyramid_level {
    float *texels;
    int width, height;
    bool is_linear; /* it is read with a bilinear filter, and repeats */
} pyramid_level;

static void add_texel(float sum[4], const pyramid_level *from, int x, int y, float weight) {
    x = (x + from->width) % from->width;
    y = (y + from->height) % from->height;
    const float *texel = from->texels + 4 * ((ptrdiff_t)y * from->width + x);
    for (int c = 0; c < 4; c++) sum[c] += texel[c] * weight;
}

/* Nothing lies outside the unit square. */
static void add_pyramid_sample(float sum[4], const pyramid_level *from, sdf_vec2 at, float weight) {
    if (at.x <= 0 || at.x >= 1 || at.y <= 0 || at.y >= 1) return;
    float x = at.x * (float)from->width, y = at.y * (float)from->height;
    if (!from->is_linear) {
        add_texel(sum, from, min_int((int)x, from->width - 1), min_int((int)y, from->height - 1),
                  weight);
        return;
    }
    float right = sdf_fract(x - 0.5f), up = sdf_fract(y - 0.5f);
    for (int k = 0; k < 4; k++)
        add_texel(sum, from, (int)sdf_floor(x - 0.5f) + k % 2, (int)sdf_floor(y - 0.5f) + k / 2,
                  weight * (k % 2 ? right : 1 - right) * (k / 2 ? up : 1 - up));
}

static void convolve(float sum[4], const pyramid_level *from, sdf_vec2 centre, sdf_vec2 step,
                     const float *kernel, int radius, float weight) {
    for (int y = -radius; y <= radius; y++)
        for (int x = -radius; x <= radius; x++)
            add_pyramid_sample(sum, from,
                               sdf_add2(centre, sdf_mul2(step, sdf_v2((float)x, (float)y))),
                               weight * kernel[abs(x)] * kernel[abs(y)]);
}

/* With no coarser level it goes down, from a finer one. Otherwise it goes up, from one of its size.
 */
static void draw_pyramid_level(const pyramid_level *to, const pyramid_level *from,
                               const pyramid_level *coarser, sdf_cancel_token cancel) {
    sdf_vec2 pixel = {1 / (float)to->width, 1 / (float)to->height};
    float *texel = to->texels;
    for (int y = 0; y < to->height && !sdf__is_cancelled(cancel); y++) {
        for (int x = 0; x < to->width; x++, texel += 4) {
            sdf_vec2 centre = sdf_mul2(pixel, sdf_v2((float)x + 0.5f, (float)y + 0.5f));
            float sum[4] = {0};
            if (coarser) {
                convolve(sum, from, centre, pixel, PYRAMID_DETAIL, 1, 1);
                convolve(sum, coarser, centre, sdf_scale2(pixel, 2), PYRAMID_BLUR, 2,
                         COARSE_WEIGHT);
            } else {
                convolve(sum, from, centre, sdf_scale2(pixel, 0.5f), PYRAMID_BLUR, 2, 1);
            }
            for (int c = 0; c < 4; c++) texel[c] = sum[3] == 0 ? 0 : sum[c] / sum[3];
        }
    }
}

bool sdf__fill_holes(float *texels, int width, int height, const sdf_allocator *allocator,
                     sdf_cancel_token cancel, sdf_error *error) {
    int last = 0;
    while (last < MOST_PYRAMID_LEVELS && min_int(width, height) >> (last + 2)) last++;
    if (!last) return true;
    /* The levels of each way come to less than 4/3 of the picture, and the first is the caller's.
     */
    size_t count = 4 * (size_t)width * (size_t)height;
    float *memory = sdf__allocate(allocator, 2 * count, sizeof *memory, error), *next = memory;
    if (!memory) return false;
    pyramid_level down[MOST_PYRAMID_LEVELS + 1] = {{texels, width, height, true}};
    for (int i = 1; i <= last; i++) {
        down[i] = (pyramid_level){next, width >> i, height >> i, false};
        next += 4 * (ptrdiff_t)down[i].width * down[i].height;
        draw_pyramid_level(&down[i], &down[i - 1], NULL, cancel);
    }
    pyramid_level coarser = down[last];
    for (int i = last - 1; i >= 0; i--) {
        pyramid_level up = {next, down[i].width, down[i].height, false};
        next += 4 * (ptrdiff_t)up.width * up.height;
        draw_pyramid_level(&up, &down[i], &coarser, cancel);
        coarser = up;
    }
    memcpy(texels, coarser.texels, count * sizeof *texels);
    sdf__release(allocator, memory);
    return sdf__may_go_on(cancel, error);
}
