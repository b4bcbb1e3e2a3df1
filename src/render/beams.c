/* The beams of math/beam.h, for a tile. */
#include "render/tile.h"
#include "trace/cull.h"
#include "trace/stepper.h"

#include <sdf/math/beam.h>

/* A region's tiles need not start on a block. */
enum { BLOCKS = SDF_TILE / SDF_BEAM_PIXELS + 1 };

enum { NEXT, START, STEPS, BEAM_STATES };
enum { RADIUS, SPREAD };

SDF_INLINE sdf_vec2 size_of_beams(const sdf_step_batch *b) {
    return sdf_v2(b->constants[RADIUS], b->constants[SPREAD]);
}

SDF_INLINE void step_beam(const sdf_step_batch *b, int i) {
    sdf_beam was = {b->state[NEXT][i], b->state[STEPS][i]};
    sdf_beam now = sdf_beam_step(b->stepping, was, b->value[i], size_of_beams(b));
    sdf__set_state(b, i, NEXT, now.t);
    sdf__set_state(b, i, START, now.t);
    b->state[STEPS][i] = now.steps;
    sdf__end_step(b, i, sdf_beam_goes_on(now, b->rays.limit[i]));
}
SDF_LANE_KERNELS(step_beams, sdf_step_batch, step_beam)

static const sdf_step_rule BEAM = {&step_beams, BEAM_STATES, .results = START};

/* They are few, so this is scalar. `left` and `top` are a pixel of the first block. */
static void begin_beams(const sdf_wave *wave, const sdf_step_batch *b, int left, int top) {
    const sdf_view *view = wave->view;
    for (int i = 0; i < sdf__padded(BLOCKS * BLOCKS); i++) {
        int x = left + i % BLOCKS * SDF_BEAM_PIXELS, y = top - i / BLOCKS * SDF_BEAM_PIXELS;
        sdf_ray axis = sdf_beam_axis(view->camera, sdf_v2((float)x, (float)y), view->resolution);
        axis.limit = sdf_scene_limit(axis, wave->scene->center, wave->scene->march.max_distance);
        sdf_vec2 span = sdf_beam_span(b->stepping, axis, size_of_beams(b));
        sdf_beam beam = {span.x, SDF_BEAM_STEPS};
        axis.limit = span.y;
        sdf_store_ray(b->rays, i, axis);
        b->state[NEXT][i] = b->state[START][i] = beam.t;
        b->state[STEPS][i] = beam.steps;
    }
}

/* Beyond where the facts rule out a hit within a beam, its rays miss wherever they start. */
static void cull_beams(const sdf_wave *wave, const sdf_step_batch *b) {
    const float margin = 2; /* ample for rounding */
    sdf_facts facts = sdf__facts_along(*wave, BLOCKS * BLOCKS, b->rays);
    float rise = 1 - facts.shortfall;
    sdf_sought sought = {b->stepping.hit_value + margin * rise * size_of_beams(b).x,
                         .growth = margin * rise * size_of_beams(b).y};
    sdf__cull_rays(wave, &facts, sought, BLOCKS * BLOCKS, b->rays, b->state[NEXT]);
    for (int i = 0; i < BLOCKS * BLOCKS; i++) b->live[i] = b->state[NEXT][i] <= b->rays.limit[i];
}

void sdf__march_beams(sdf_wave wave, const sdf_tile *tile, float *start) {
    sdf_vec2 size = sdf_beam_size(wave.view->camera, wave.view->resolution);
    sdf_step_batch b = {.stepping = *wave.stepping,
                        .constants = {[RADIUS] = size.x, [SPREAD] = size.y},
                        .rays = sdf__new_rays(&wave)};
    b.live = sdf__new_plane(&wave);
    for (int i = 0; i < BEAM_STATES; i++) b.state[i] = sdf__new_plane(&wave);
    int left = sdf__tile_left(tile), top = sdf__tile_top(tile);
    begin_beams(&wave, &b, left, top);
    cull_beams(&wave, &b);
    sdf__step_rays(wave, &BEAM, BLOCKS * BLOCKS, &b);

    for (int y = 0; y < tile->area.height; y++) {
        int row = top / SDF_BEAM_PIXELS - (top - y) / SDF_BEAM_PIXELS;
        for (int x = 0; x < SDF_TILE; x++)
            start[y * SDF_TILE + x] =
                b.state[START][row * BLOCKS + (left % SDF_BEAM_PIXELS + x) / SDF_BEAM_PIXELS];
    }
}
