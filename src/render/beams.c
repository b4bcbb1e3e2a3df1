/* The beams of math/beam.h, for a tile. */
#include "render/tile.h"
#include "trace/cull.h"
#include "trace/stepper.h"

#include <sdf/math/beam.h>
#include <string.h>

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

typedef struct beam_batch {
    int count;
    int left, top; /* a pixel of the first block */
    sdf_view view;
    sdf_vec3 center;
    float max_distance;
    sdf_step_batch beams;
} beam_batch;

SDF_INLINE void begin_beam(const beam_batch *b, int i) {
    int x = b->left + i % BLOCKS * SDF_BEAM_PIXELS, y = b->top - i / BLOCKS * SDF_BEAM_PIXELS;
    sdf_ray axis = sdf_beam_axis(b->view.camera, sdf_v2((float)x, (float)y), b->view.resolution);
    axis.limit = sdf_scene_limit(axis, b->center, b->max_distance);
    sdf_vec2 span = sdf_beam_span(b->beams.stepping, axis, size_of_beams(&b->beams));
    axis.limit = span.y;
    sdf_store_ray(b->beams.rays, i, axis);
    b->beams.state[NEXT][i] = b->beams.state[START][i] = span.x;
    b->beams.state[STEPS][i] = SDF_BEAM_STEPS;
}
SDF_LANE_KERNELS(begin_beams, beam_batch, begin_beam)

/* Beyond where the facts rule out a hit within a beam, its rays miss wherever they start. */
static void cull_beams(const sdf_wave *wave, const sdf_step_batch *b) {
    const float margin = 2; /* ample for rounding */
    float rise = 1 - wave->facts->shortfall;
    sdf_sought sought = {b->stepping.hit_value + margin * rise * size_of_beams(b).x,
                         .growth = margin * rise * size_of_beams(b).y};
    sdf__cull_rays(wave, wave->facts, sought, BLOCKS * BLOCKS, b->rays, b->state[NEXT]);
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
    sdf__run(&wave, &begin_beams,
             &(beam_batch){sdf__padded(BLOCKS * BLOCKS), left, top, *wave.view, wave.scene->center,
                           wave.scene->march.max_distance, b});
    cull_beams(&wave, &b);
    sdf__step_rays(wave, &BEAM, BLOCKS * BLOCKS, &b);

    for (int y = 0; y < tile->area.height; y++) {
        int row = top / SDF_BEAM_PIXELS - (top - y) / SDF_BEAM_PIXELS;
        float *to = start + (ptrdiff_t)y * SDF_TILE;
        if (y && (top - y + 1) % SDF_BEAM_PIXELS) {
            memcpy(to, to - SDF_TILE, SDF_TILE * sizeof *to);
            continue;
        }
        for (int x = 0; x < SDF_TILE; x++)
            to[x] = b.state[START][row * BLOCKS + (left % SDF_BEAM_PIXELS + x) / SDF_BEAM_PIXELS];
    }
}
