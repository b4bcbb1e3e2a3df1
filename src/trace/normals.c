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

SDF_INLINE void automatic_normal(const tap_batch *b, int i) {
    sdf_store3(
        b->normal, i,
        sdf_tetrahedral_normal(b->value[0][i], b->value[1][i], b->value[2][i], b->value[3][i]));
}
SDF_LANE_KERNELS(automatic_normals, tap_batch, automatic_normal)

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
    float step = wave.finds_normals_automatically ? wave.stepping->normal_step : rule->step;
    if (rule->rule == SDF_NORMAL_TETRAHEDRAL) step *= rule->weight;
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
    sdf__run(&wave, wave.finds_normals_automatically ? &automatic_normals : COMBINE[rule->rule],
             &b);
}

typedef struct hit_batch {
    int count;
    sdf_stepping stepping;
    sdf_hit_array hits;
    sdf_vec3_array tap;

    /* For normals by sign: */
    float change;
    float *ahead, *tangents[2], *value;
} hit_batch;

SDF_INLINE void back_off(const hit_batch *b, int i) {
    sdf_store3(
        b->tap, i,
        sdf_back_off(b->stepping, sdf_load3(b->hits.position, i), sdf_load3(b->hits.direction, i)));
}
SDF_LANE_KERNELS(back_all_off, hit_batch, back_off)

SDF_INLINE void place_on_path(const hit_batch *b, int i, bool along_y) {
    sdf_mat3 frame = sdf_frame_around(sdf_load3(b->hits.direction, i));
    sdf_vec3 tangent = sdf_tangent(along_y ? frame.y : frame.x, frame.z, b->ahead[i]);
    sdf_store3(b->tap, i,
               sdf_along(sdf_load3(b->hits.position, i), tangent, b->stepping.normal_step));
}
SDF_INLINE void place_along_x(const hit_batch *b, int i) { place_on_path(b, i, false); }
SDF_INLINE void place_along_y(const hit_batch *b, int i) { place_on_path(b, i, true); }
SDF_LANE_KERNELS(place_all_along_x, hit_batch, place_along_x)
SDF_LANE_KERNELS(place_all_along_y, hit_batch, place_along_y)

SDF_INLINE void bisect(const hit_batch *b, int i) {
    b->ahead[i] = sdf_bisect_tangent(b->stepping, b->ahead[i], b->change, b->value[i]);
}
SDF_LANE_KERNELS(bisect_all, hit_batch, bisect)

SDF_INLINE void cross_tangents(const hit_batch *b, int i) {
    sdf_mat3 frame = sdf_frame_around(sdf_load3(b->hits.direction, i));
    sdf_store3(b->hits.normal, i,
               sdf_normal_from_tangents(frame, sdf_v2(b->tangents[0][i], b->tangents[1][i])));
}
SDF_LANE_KERNELS(cross_all_tangents, hit_batch, cross_tangents)

static void find_normals_by_sign(sdf_wave wave, hit_batch *b) {
    float *glow = sdf__new_plane(&wave);
    b->value = sdf__new_plane(&wave);
    for (int side = 0; side < 2; side++) {
        b->ahead = b->tangents[side] = sdf__new_plane(&wave);
        b->change = 0.5f;
        sdf__fill(&wave, b->count, b->ahead, 0.0f);
        for (int step = 0; step < SDF_TANGENT_STEPS; step++) {
            sdf__run(&wave, side ? &place_all_along_y : &place_all_along_x, b);
            sdf__evaluate(&wave, b->count, b->tap, b->value, glow);
            sdf__run(&wave, &bisect_all, b);
            b->change *= 0.5f;
        }
    }
    sdf__run(&wave, &cross_all_tangents, b);
}

void sdf__find_hit_normals(sdf_wave wave, int count, const sdf_hit_array *hits) {
    if (!wave.finds_normals_automatically) {
        bool glows = wave.scene->normals.sum_glow && wave.scene->field.has_glow;
        sdf__find_normals(wave, count, hits->position, hits->normal, glows ? hits->glow : NULL);
        return;
    }
    hit_batch b = {sdf__padded(count), *wave.stepping, *hits, .tap = sdf__new_planes3(&wave)};
    if (b.stepping.normals_by_sign) {
        find_normals_by_sign(wave, &b);
    } else {
        sdf__run(&wave, &back_all_off, &b);
        sdf__find_normals(wave, count, b.tap, hits->normal, NULL);
    }
}
