/* From a pixel's samples to its colour.
 *
 * Each sample is brought into the picture's range by itself, so that a highlight does not swamp an
 * edge: the tone map does that, or else a clamp if the picture has 8 bits. The default lighting is
 * averaged in linear light, and then encoded. A scene's own colours are averaged as they come,
 * unless it asks for linear light. */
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
    float *coverage;
} sample_batch;

SDF_INLINE void brighten(const sample_batch *b, int i) {
    sdf_store3(b->color, i, sdf_scale3(sdf_load3(b->color, i), b->scale));
}
SDF_LANE_KERNELS(brighten_all, sample_batch, brighten)

SDF_INLINE void tone_map(const sample_batch *b, int i) {
    sdf_store3(b->color, i, sdf_tone_map3(sdf_load3(b->color, i)));
}
SDF_LANE_KERNELS(tone_map_all, sample_batch, tone_map)

SDF_INLINE void decode(const sample_batch *b, int i) {
    sdf_store3(b->color, i, sdf_from_srgb3(sdf_load3(b->color, i)));
}
SDF_LANE_KERNELS(decode_all, sample_batch, decode)

SDF_INLINE void clamp_color(const sample_batch *b, int i) {
    sdf_store3(b->color, i, sdf_saturate3(sdf_load3(b->color, i)));
}
SDF_LANE_KERNELS(clamp_colors, sample_batch, clamp_color)

SDF_INLINE void clamp_coverage(const sample_batch *b, int i) {
    b->coverage[i] = sdf_saturate(b->coverage[i]);
}
SDF_LANE_KERNELS(clamp_coverages, sample_batch, clamp_coverage)

void sdf__expose(const sdf_wave *wave, const sdf_sample_sum *sum, sdf_vec3_array color,
                 float *coverage) {
    const sdf_scene *scene = wave->scene;
    bool is_lit = sdf__is_lit(scene);
    sample_batch b = {sum->count, scene->lighting.exposure, *sum, color, coverage};
    if (is_lit && scene->lighting.exposure != 1) sdf__run(wave, &brighten_all, &b);
    if (!is_lit && scene->linear) sdf__run(wave, &decode_all, &b);
    if (is_lit && scene->lighting.tone_map)
        sdf__run(wave, &tone_map_all, &b);
    else if (sum->is_for_levels && scene->samples > 1)
        sdf__run(wave, &clamp_colors, &b);
    if (coverage && scene->pixels) sdf__run(wave, &clamp_coverages, &b);
}

SDF_INLINE void add_sample(const sample_batch *b, int i, float coverage) {
    sdf_vec3 color = sdf_select3(coverage > 0.0f, sdf_scale3(sdf_load3(b->color, i), coverage),
                                 sdf_splat3(0.0f));
    sdf_store3(b->sum.color, i, sdf_add3(sdf_load3(b->sum.color, i), color));
    b->sum.alpha[i] += coverage;
}

SDF_INLINE void add_opaque(const sample_batch *b, int i) { add_sample(b, i, 1.0f); }
SDF_INLINE void add_covered(const sample_batch *b, int i) { add_sample(b, i, b->coverage[i]); }
SDF_LANE_KERNELS(add_all_opaque, sample_batch, add_opaque)
SDF_LANE_KERNELS(add_all_covered, sample_batch, add_covered)

void sdf__accumulate(const sdf_wave *wave, sdf_sample_sum *sum, sdf_vec3_array color,
                     float *coverage) {
    sample_batch b = {.count = sum->count, .sum = *sum, .color = color, .coverage = coverage};
    if (sum->samples++ == 0) {
        sdf__fill3(wave, b.count, sum->color,
                   sdf_splat3(-0.0f)); /* adding to -0 changes no float */
        sdf__fill(wave, b.count, sum->alpha, 0.0f);
    }
    sdf__run(wave, coverage ? &add_all_covered : &add_all_opaque, &b);
}

SDF_INLINE void average(const sample_batch *b, int i) {
    float covered = b->sum.alpha[i], weight = sdf_select(covered > 0.0f, covered, 1.0f);
    sdf_store3(b->color, i, sdf_div3(sdf_load3(b->color, i), sdf_splat3(weight)));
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
