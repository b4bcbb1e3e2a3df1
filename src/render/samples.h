/* From a pixel's samples to its colour. */
#ifndef SDF_RENDER_SAMPLES_H
#define SDF_RENDER_SAMPLES_H

#include "trace/wave.h"

/* Where in its pixel each of `count` samples lies. A single one lies at the centre. */
void sdf__place_samples(int count, sdf_vec2 *within);

/* Sums of colour times coverage, and of coverage. */
typedef struct sdf_sample_sum {
    int count, samples;
    sdf_vec3_array color;
    float *alpha;
    bool is_for_levels; /* the picture has 8 bits, and so nothing outside 0 to 1 */
} sdf_sample_sum;

/* Makes a sample ready to be added, in place. With no `coverage` it is opaque. */
void sdf__expose(const sdf_wave *wave, const sdf_sample_sum *sum, sdf_vec3_array color,
                 float *coverage);

void sdf__accumulate(const sdf_wave *wave, sdf_sample_sum *sum, sdf_vec3_array color,
                     float *coverage);

/* Turns the sums into the final colour and straight alpha. */
void sdf__develop(const sdf_wave *wave, const sdf_sample_sum *sum);

#endif
