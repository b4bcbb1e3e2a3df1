#include "trace/normals.h"

enum { MAX_TAPS = 6 };

/* Where each rule samples, in steps. Subtracting a zero is adding -0, which changes no float. */
static const struct {
    int count;
    sdf_vec3 at[MAX_TAPS];
} TAPS[] = {
    [SDF_NORMAL_TETRAHEDRAL] = {4, {{1, -1, -1}, {-1, -1, 1}, {-1, 1, -1}, {1, 1, 1}}},
    [SDF_NORMAL_BACKWARD] =
        {4, {{-0.0f, -0.0f, -0.0f}, {-1, -0.0f, -0.0f}, {-0.0f, -1, -0.0f}, {-0.0f, -0.0f, -1}}},
    [SDF_NORMAL_CENTRAL] = {6,
                            {{1, 0, 0},
                             {-1, -0.0f, -0.0f},
                             {0, 1, 0},
                             {-0.0f, -1, -0.0f},
                             {0, 0, 1},
                             {-0.0f, -0.0f, -1}}},
};

typedef struct tap_batch {
    int count;
    float weight;
    sdf_vec3 offset;
    sdf_vec3_array p, tap, normal;
    float *value[MAX_TAPS], *glow, *tap_glow;
} tap_batch;

SDF_INLINE void place_tap(const tap_batch *b, int i) {
    sdf_store3(b->tap, i, sdf_add3(sdf_load3(b->p, i), b->offset));
}
SDF_LANE_KERNELS(place_taps, tap_batch, place_tap)

SDF_INLINE void add_glow(const tap_batch *b, int i) { b->glow[i] += b->tap_glow[i]; }
SDF_LANE_KERNELS(add_glows, tap_batch, add_glow)

SDF_INLINE void tetrahedral_normal(const tap_batch *b, int i) {
    float k = b->weight;
    float p = k * b->value[0][i], q = k * b->value[1][i], r = k * b->value[2][i],
          s = k * b->value[3][i];
    sdf_store3(b->normal, i, sdf_normalize3(sdf_v3(p - q - r + s, -p - q + r + s, -p + q - r + s)));
}
SDF_LANE_KERNELS(tetrahedral_normals, tap_batch, tetrahedral_normal)

SDF_INLINE void backward_normal(const tap_batch *b, int i) {
    sdf_vec3 behind = sdf_v3(b->value[1][i], b->value[2][i], b->value[3][i]);
    sdf_store3(b->normal, i, sdf_normalize3(sdf_sub3(sdf_splat3(b->value[0][i]), behind)));
}
SDF_LANE_KERNELS(backward_normals, tap_batch, backward_normal)

SDF_INLINE void central_normal(const tap_batch *b, int i) {
    sdf_vec3 ahead = sdf_v3(b->value[0][i], b->value[2][i], b->value[4][i]);
    sdf_vec3 behind = sdf_v3(b->value[1][i], b->value[3][i], b->value[5][i]);
    sdf_store3(b->normal, i, sdf_normalize3(sdf_sub3(ahead, behind)));
}
SDF_LANE_KERNELS(central_normals, tap_batch, central_normal)

static const sdf_kernels *const COMBINE[] = {
    [SDF_NORMAL_TETRAHEDRAL] = &tetrahedral_normals,
    [SDF_NORMAL_BACKWARD] = &backward_normals,
    [SDF_NORMAL_CENTRAL] = &central_normals,
};

void sdf__find_normals(sdf_wave wave, int count, sdf_vec3_array p, sdf_vec3_array normal,
                       float *glow) {
    const sdf_normals *rule = &wave.scene->normals;
    float step = rule->rule == SDF_NORMAL_TETRAHEDRAL ? rule->weight * rule->step : rule->step;
    tap_batch b = {.count = sdf__padded(count),
                   .weight = rule->weight,
                   .p = p,
                   .tap = normal,
                   .normal = normal,
                   .glow = glow};
    b.tap_glow = sdf__new_plane(&wave);
    for (int i = 0; i < TAPS[rule->rule].count; i++) {
        b.offset = sdf_scale3(TAPS[rule->rule].at[i], step);
        b.value[i] = sdf__new_plane(&wave);
        sdf__run(&wave, &place_taps, &b);
        sdf__evaluate(&wave, count, b.tap, b.value[i], b.tap_glow);
        if (glow) sdf__run(&wave, &add_glows, &b);
    }
    sdf__run(&wave, COMBINE[rule->rule], &b);
}
