/* A whole pixel shader as the renderer's pixel stage. */
#include "shader/shader.h"

/* A group is a block of 8x8 pixels, so that its lanes stay together in loops. Each sixteen lanes
 * are 4x4, in rows from the bottom. */
enum { BLOCK = 8, BLOCK_LANES = BLOCK * BLOCK };

static int column_of(int lane) { return lane % 4 + lane / 16 % 2 * 4; }
static int row_of(int lane) { return lane / 4 % 4 + lane / 32 * 4; }

static void place_lanes(float *to, const float *offsets, int start, float low, float high,
                        float within) {
    SDF_SIMD_BY(16)
    for (int lane = 0; lane < BLOCK_LANES; lane++)
        to[lane] = sdf_greater(sdf_lesser((float)start + offsets[lane], high), low) + within;
}

static void copy_whole_block(const sdf_pixel_batch *b, int x, int y,
                             float colors[PIXEL_PLANES][BLOCK_LANES]) {
    for (int c = 0; c < PIXEL_PLANES && b->planes[c]; c++) {
        float *corner = b->planes[c] + (ptrdiff_t)y * SDF_TILE + x;
        SDF_UNROLL
        for (int lane = 0; lane < BLOCK_LANES; lane += EXEC_ROW)
            memcpy(corner - (ptrdiff_t)row_of(lane) * SDF_TILE + column_of(lane), colors[c] + lane,
                   EXEC_ROW * sizeof(float));
    }
}

/* x and y are the tile's own, of the block's bottom left. */
static void copy_block(const sdf_pixel_batch *b, int x, int y,
                       float colors[PIXEL_PLANES][BLOCK_LANES]) {
    if (x >= 0 && x + BLOCK <= SDF_TILE && y >= BLOCK - 1 && y < b->height) {
        copy_whole_block(b, x, y, colors);
        return;
    }
    for (int lane = 0; lane < BLOCK_LANES; lane++) {
        int column = x + column_of(lane), row = y - row_of(lane);
        if (row < 0 || row >= b->height || column < 0 || column >= SDF_TILE) continue;
        for (int c = 0; c < PIXEL_PLANES && b->planes[c]; c++)
            b->planes[c][row * SDF_TILE + column] = colors[c][lane];
    }
}

/* Quads start at even pixels of the whole picture, wherever the tile lies. Lanes past the tile
 * repeat its edge, unless derivatives need them. */
static void draw_program(const sdf_pixel_batch *b, const pass *p, program_kind kind) {
    sdf_instance *instance =
        sdf__find_instance(b->workspace, p, b->workspace->view->time, p->instance_size);
    if (!instance) return;
    if (!instance->is_prepared) sdf__prepare_pass(instance);
    instance->is_prepared = true;
    int quads = p->programs[kind].machine.has_derivatives;
    _Alignas(EXEC_LINE) float x[BLOCK_LANES], y[BLOCK_LANES], colors[PIXEL_PLANES][BLOCK_LANES];
    exec_call call = {.inputs = {x, y},
                      .outputs = {colors[0], colors[1], colors[2], colors[3], colors[4]},
                      .count = BLOCK_LANES};
    float columns[BLOCK_LANES], rows[BLOCK_LANES];
    SDF_UNROLL
    for (int lane = 0; lane < BLOCK_LANES; lane++) {
        columns[lane] = (float)column_of(lane);
        rows[lane] = (float)row_of(lane);
    }
    float right = quads ? FLT_MAX : (float)(b->left + b->width - 1),
          lowest = quads ? -FLT_MAX : (float)(b->top - b->height + 1);
    for (int top = b->top | quads; top > b->top - b->height; top -= BLOCK) {
        place_lanes(y, rows, top - BLOCK + 1, lowest, FLT_MAX, b->within.y);
        for (int left = b->left & ~quads; left < b->left + b->width; left += BLOCK) {
            place_lanes(x, columns, left, -FLT_MAX, right, b->within.x);
            if (!sdf__run_program(instance, kind, &call)) return;
            copy_block(b, left - b->left, b->top - top + BLOCK - 1, colors);
        }
    }
}

static void draw_pixels(const void *batch, const void *data) {
    draw_program(batch, data, PIXEL_PROGRAM);
}

static void draw_work(const void *batch, const void *data) {
    draw_program(batch, data, WORK_PROGRAM);
}

static void note_nans(void *data, const sdf_nan_pixels *found) {
    sdf__note_nan_pixels(&((pass *)data)->shader->notes, found);
}

struct sdf_pixel_stage sdf__pixel_stage_of(pass *p) {
    bool has_buffers = p == last_pass(p->shader) && p->shader->buffers.count;
    return (struct sdf_pixel_stage){.draw = draw_pixels,
                                    .data = p,
                                    .instance_size = p->instance_size,
                                    .prepare = has_buffers ? sdf__draw_buffers : NULL,
                                    .note_nans = note_nans,
                                    .draw_cost = has_program(p, WORK_PROGRAM) ? draw_work : NULL};
}
