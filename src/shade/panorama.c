#include "shade/panorama.h"

typedef struct panorama_batch {
    int count;
    sdf_vec2 size;
    sdf_vec3_array direction;
    sdf_vec2_array texel; /* from the centre of the top left one */
} panorama_batch;

SDF_INLINE void find_texel(const panorama_batch *b, int i) {
    sdf_vec3 d = sdf_load3(b->direction, i);
    float across = 0.5f + sdf_atan2(d.x, -d.z) / SDF_TAU;
    float down = sdf_atan2(sdf_length2(sdf_v2(d.x, d.z)), d.y) / SDF_PI;
    b->texel.x[i] = sdf_saturate(across) * b->size.x - 0.5f;
    b->texel.y[i] = sdf_saturate(down) * b->size.y - 0.5f;
}
SDF_LANE_KERNELS(find_texels, panorama_batch, find_texel)

/* It wraps around the sides, and stops at the poles. */
static sdf_vec3 texel_at(const sdf_panorama *p, int x, int y) {
    size_t row = (size_t)max_int(0, min_int(y, p->height - 1));
    return p->pixels[row * (size_t)p->width + (size_t)((x + p->width) % p->width)];
}

void sdf__look_up_panorama(sdf_wave wave, int count, sdf_vec3_array direction,
                           sdf_vec3_array color) {
    const sdf_panorama *p = &wave.scene->lighting.panorama;
    panorama_batch b = {sdf__padded(count), sdf_v2((float)p->width, (float)p->height), direction,
                        sdf__new_planes2(&wave)};
    sdf__run(&wave, &find_texels, &b);
    for (int i = 0; i < b.count; i++) {
        sdf_vec2 at = sdf_load2(b.texel, i), whole = sdf_floor2(at), share = sdf_sub2(at, whole);
        int x = (int)whole.x, y = (int)whole.y;
        sdf_vec3 upper = sdf_lerp3(texel_at(p, x, y), texel_at(p, x + 1, y), share.x);
        sdf_vec3 lower = sdf_lerp3(texel_at(p, x, y + 1), texel_at(p, x + 1, y + 1), share.x);
        sdf_store3(color, i, sdf_lerp3(upper, lower, share.y));
    }
}

/* Means of the rows, each weighted by its area and by how squarely it lights a surface that faces
 * up, sideways or down. Out of line, so that it stays between the calls that set the
 * floating-point mode. */
__attribute__((noinline)) static void fit_sky(const sdf_panorama *p, sdf_sky *sky) {
    enum { FACINGS = 3 };
    sdf_vec3 sums[FACINGS] = {0};
    float weights[FACINGS] = {0};
    for (int y = 0; y < p->height; y++) {
        sdf_vec3 row = sdf_splat3(0);
        for (int x = 0; x < p->width; x++)
            row = sdf_along(row, sdf_max3(texel_at(p, x, y), sdf_splat3(0)), 1 / (float)p->width);
        float from_zenith = SDF_PI * ((float)y + 0.5f) / (float)p->height;
        float up = sdf_cos(from_zenith), area = sdf_sin(from_zenith);
        const float facing[FACINGS] = {sdf_max(up, SDF_TINY), area, sdf_max(-up, SDF_TINY)};
        for (int i = 0; i < FACINGS; i++) {
            sums[i] = sdf_along(sums[i], row, area * facing[i]);
            weights[i] += area * facing[i];
        }
    }
    for (int i = 0; i < FACINGS; i++) sums[i] = sdf_div3(sums[i], sdf_splat3(weights[i]));
    *sky = (sdf_sky){sums[0], sums[1], sums[2]};
}

sdf_sky sdf_panorama_sky(const sdf_panorama *panorama) {
    sdf_sky sky = {0};
    if (!panorama || !panorama->pixels || panorama->width < 1 || panorama->height < 1) return sky;
    sdf_float_mode mode = sdf_enter_float_mode();
    fit_sky(panorama, &sky);
    sdf_leave_float_mode(mode);
    return sky;
}
