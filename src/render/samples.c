/* Each sample is tone mapped by itself, so that a highlight does not swamp an edge. The average is
 * taken in linear light, and then encoded. */
#include "render/samples.h"

#include "shade/shade.h"

#include <sdf/math/color.h>

/* Hammersley's points, moved so that each has a row and a column to itself: the columns take
 * their rows in bit-reversed order. */
void sdf__place_samples(int count, sdf_vec2 *within) {
    int bits = 0;
    while (1 << bits < count) bits++;
    for (int i = 0, row = 0; i < 1 << bits; i++) {
        int column = 0;
        for (int bit = 0; bit < bits; bit++) column |= (i >> bit & 1) << (bits - 1 - bit);
        if (column >= count) continue;
        within[row] =
            sdf_v2(((float)column + 0.5f) / (float)count, ((float)row + 0.5f) / (float)count);
        row++;
    }
}

typedef struct sample_batch {
    int count;
    float scale;
    sdf_sample_sum sum;
    sdf_vec3_array color;
    const float *coverage;
} sample_batch;

SDF_INLINE void brighten(const sample_batch *b, int i) {
    sdf_store3(b->color, i, sdf_scale3(sdf_load3(b->color, i), b->scale));
}
SDF_LANE_KERNELS(brighten_all, sample_batch, brighten)

SDF_INLINE void tone_map(const sample_batch *b, int i) {
    sdf_store3(b->color, i, sdf_tone_map3(sdf_load3(b->color, i)));
}
SDF_LANE_KERNELS(tone_map_all, sample_batch, tone_map)

SDF_INLINE void add_sample(const sample_batch *b, int i, float coverage) {
    sdf_vec3 color = sdf_select3(coverage > 0.0f, sdf_load3(b->color, i), sdf_splat3(0.0f));
    sdf_store3(b->sum.color, i, sdf_add3(sdf_load3(b->sum.color, i), color));
    b->sum.alpha[i] += coverage;
}

SDF_INLINE void add_opaque(const sample_batch *b, int i) { add_sample(b, i, 1.0f); }
SDF_INLINE void add_covered(const sample_batch *b, int i) { add_sample(b, i, b->coverage[i]); }
SDF_LANE_KERNELS(add_all_opaque, sample_batch, add_opaque)
SDF_LANE_KERNELS(add_all_covered, sample_batch, add_covered)

void sdf__expose(const sdf_wave *wave, sdf_sample_sum *sum, sdf_vec3_array color,
                 const float *coverage) {
    const sdf_lighting *lighting = &wave->scene->lighting;
    sample_batch b = {sum->count, lighting->exposure, *sum, color, coverage};
    if (sum->samples++ == 0) {
        sdf__fill3(wave, b.count, sum->color,
                   sdf_splat3(-0.0f)); /* adding to -0 changes no float */
        sdf__fill(wave, b.count, sum->alpha, 0.0f);
    }
    if (sdf__is_lit(wave->scene) && lighting->exposure != 1) sdf__run(wave, &brighten_all, &b);
    if (sdf__is_lit(wave->scene) && lighting->tone_map) sdf__run(wave, &tone_map_all, &b);
    sdf__run(wave, coverage ? &add_all_covered : &add_all_opaque, &b);
}

SDF_INLINE void average(const sample_batch *b, int i) {
    float covered = b->sum.alpha[i];
    sdf_store3(b->color, i, sdf_div3(sdf_load3(b->color, i), sdf_splat3(sdf_max(covered, 1.0f))));
    b->sum.alpha[i] = covered / b->scale;
}
SDF_LANE_KERNELS(average_all, sample_batch, average)

SDF_INLINE void encode(const sample_batch *b, int i) {
    sdf_store3(b->color, i, sdf_to_srgb3(sdf_load3(b->color, i)));
}
SDF_LANE_KERNELS(encode_all, sample_batch, encode)

void sdf__develop(const sdf_wave *wave, const sdf_sample_sum *sum) {
    sample_batch b = {sum->count, (float)sum->samples, *sum, sum->color, NULL};
    sdf__run(wave, &average_all, &b);
    if (sdf__is_lit(wave->scene) && wave->scene->lighting.srgb) sdf__run(wave, &encode_all, &b);
}
