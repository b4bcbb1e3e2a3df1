/* Runs a pruned program: sorts a batch of points down the regions, and runs them in groups. */
#include "scene/shader.h"

enum {
    MOST_POINTS = 1024,
    GROUP = SDF_LANES,
    MATERIAL_OUTPUTS = 7,

    /* So many points are worth a group to themselves; and over so long a list, any are. */
    ENOUGH_POINTS = 16,
    LONG_LIST = 100
};

/* A point's boxes on KEY_LEVELS levels, from the first on which its batch differs; then its lane.
 */
typedef uint64_t key;
enum { LANE_BITS = 10, BOX_BITS = 6, KEY_LEVELS = 9 };

static int lane_of(key k) { return (int)(k & (MOST_POINTS - 1)); }

typedef struct descent {
    const pass *pass;
    int program;
    sdf_workspace *workspace;
    const surveyor *surveyor;
    const float *inputs[3];
    float *outputs[MATERIAL_OUTPUTS];
    int count;
    int lowest_shift; /* of the keys' last level */
    bool failed;
    uint32_t cells[3][MOST_POINTS];
    key keys[2][MOST_POINTS];
} descent;

typedef struct group {
    const region *region;
    uint64_t boxes, listed;
    int count;
    int32_t lanes[GROUP];
} group;

static void run_group(descent *d, group *g) {
    const machine *m = &d->surveyor->pruning->over_lists;
    _Alignas(EXEC_LINE) float in[3][GROUP], out[MATERIAL_OUTPUTS][GROUP];
    if (!g->count) return;
    for (int i = g->count; i < GROUP; i++) g->lanes[i] = g->lanes[0];
    for (int k = 0; k < 3; k++)
        for (int i = 0; i < GROUP; i++) in[k][i] = d->inputs[k][g->lanes[i]];
    if (g->boxes != g->listed) sdf_list_rows(d->surveyor, g->region, g->listed = g->boxes);
    exec_call call;
    call.count = GROUP;
    call.memory[IR_LIST] = d->surveyor->list;
    call.memory[IR_ROWS] = d->surveyor->atlas->rows;
    for (int k = 0; k < 3; k++) call.inputs[k] = in[k];
    for (int k = 0; k < m->outputs; k++) call.outputs[k] = out[k];
    d->failed =
        d->failed || !sdf_run_on(d->pass, m, d->pass->lists_at[d->program], d->workspace, &call);
    for (int k = 0; k < m->outputs && !d->failed; k++)
        for (int i = 0; i < g->count; i++) d->outputs[k][g->lanes[i]] = out[k][i];
    g->count = 0;
    g->boxes = 0;
}

static void add_points(descent *d, group *g, int box, const key *points, int count) {
    while (count) {
        int taken = sdf_least(count, GROUP - g->count);
        for (int i = 0; i < taken; i++) g->lanes[g->count + i] = lane_of(points[i]);
        g->boxes |= (uint64_t)1 << box;
        g->count += taken;
        points += taken;
        count -= taken;
        if (g->count == GROUP) run_group(d, g);
    }
}

static region *enter(const descent *d, region *r, int box, int shift, key point, int count) {
    int lane = lane_of(point);
    return sdf_enter_box(
        d->surveyor, r, box, shift,
        (const uint32_t[]){d->cells[0][lane], d->cells[1][lane], d->cells[2][lane]}, count);
}

/* A counting sort by box. Neighbours mostly share one, so each half of the points has counters of
 * its own, and the two do not wait for each other. Returns the boxes that have points. */
static uint64_t sort_by_box(const key *points, int count, int bit, key *sorted, int *ends) {
    int places[2][IR_BOXES] = {0}, half = count / 2;
    uint64_t boxes = 0;
#define BOX(i) (points[i] >> bit & (IR_BOXES - 1))
    for (int i = 0; i < half; i++) {
        boxes |= (uint64_t)1 << BOX(i) | (uint64_t)1 << BOX(half + i);
        places[0][BOX(i)]++;
        places[1][BOX(half + i)]++;
    }
    boxes |= (uint64_t)1 << BOX(count - 1);
    places[1][BOX(count - 1)] += count % 2;
    int start = 0;
    for (uint64_t left = boxes; left; left &= left - 1) {
        int box = __builtin_ctzll(left), middle = start + places[0][box];
        ends[box] = middle + places[1][box];
        places[0][box] = start;
        places[1][box] = middle;
        start = ends[box];
    }
    for (int i = 0; i < half; i++) {
        sorted[places[0][BOX(i)]++] = points[i];
        sorted[places[1][BOX(half + i)]++] = points[half + i];
    }
    if (count % 2) sorted[places[1][BOX(count - 1)]] = points[count - 1];
    return boxes;
}

static bool share_a_box(const key *points, int count, int bit) {
    int i = 1;
    while (i < count && BOX(i) == BOX(0)) i++;
    return i == count;
}

static void descend(descent *d, region *r, int shift, key *points, key *spare, int count) {
    int ends[IR_BOXES], bit = LANE_BITS + (shift - d->lowest_shift) / 2 * BOX_BITS;
    uint64_t boxes = (uint64_t)1 << BOX(0);
    ends[BOX(0)] = count;
    if (!share_a_box(points, count, bit)) {
        key *sorted = spare;
        boxes = sort_by_box(points, count, bit, sorted, ends);
        spare = points;
        points = sorted;
    }
    group g;
    g.region = r;
    g.boxes = g.listed = 0;
    g.count = 0;
    for (int start = 0; boxes; boxes &= boxes - 1) {
        int box = __builtin_ctzll(boxes), within = ends[box] - start;
        bool pays = shift > d->lowest_shift &&
                    (within >= ENOUGH_POINTS || within == count || r->kept[box] >= LONG_LIST);
        region *inner = pays ? enter(d, r, box, shift, points[start], within) : NULL;
        if (inner) descend(d, inner, shift - 2, points + start, spare + start, within);
        if (pays) g.listed = 0;
        if (!inner) add_points(d, &g, box, points + start, within);
        start += within;
    }
    run_group(d, &g);
}

/* Moves bit i of the lowest 18 to bit 3i. */
SDF_INLINE uint64_t spread(uint64_t x) {
    x = (x & 0xffff) | (x & 0x30000) << 32;
    x = (x | x << 16) & 0x001f0000ff0000ffu;
    x = (x | x << 8) & 0x100f00f00f00f00fu;
    x = (x | x << 4) & 0x10c30c30c30c30c3u;
    return (x | x << 2) & 0x1249249249249249u;
}

SDF_INLINE uint64_t boxes_from(const descent *d, int lane, int shift) {
    return spread(d->cells[0][lane] >> shift) | spread(d->cells[1][lane] >> shift) << 1 |
           spread(d->cells[2][lane] >> shift) << 2;
}

/* What lies outside the cells, or is NaN, falls in another box of the whole than the first. */
SDF_INLINE uint32_t cell_of(float x) {
    return (uint32_t)((int32_t)sdf_select(sdf_abs(x) < FURTHEST, sdf_floor(x * CELLS_IN_A_UNIT),
                                          0x1p30f) +
                      ORIGIN_CELL);
}

SDF_INLINE void make_keys(const void *batch, const void *data) {
    descent *d = *(descent *const *)batch;
    int count = d->count & -SDF_LANES;
    uint32_t differing = 1 << (2 * KEY_LEVELS - 1);
    (void)data;
    for (int k = 0; k < 3; k++) {
        const float *x = d->inputs[k];
        uint32_t *cell = d->cells[k], first = cell_of(x[0]);
        SDF_PRAGMA(omp simd simdlen(16) reduction(| : differing))
        for (int i = 0; i < count; i++) differing |= (cell[i] = cell_of(x[i])) ^ first;
    }
    int shift = d->lowest_shift = ((31 - __builtin_clz(differing)) & -2) - 2 * (KEY_LEVELS - 1);
    SDF_SIMD
    for (int i = 0; i < count; i++) d->keys[0][i] = boxes_from(d, i, shift) << LANE_BITS | (key)i;
}
SDF_STAMP(make_keys, make_keys)

/* Above the keys' levels, all points lie in one box. */
static void run_batch(descent *d) {
    static const sdf_kernels MAKE_KEYS = SDF_KERNELS(make_keys);
    sdf_run_kernel(&MAKE_KEYS, d->pass->shader->isa, &d, NULL);
    region *r = d->surveyor->atlas->whole;
    int shift = TOP_SHIFT + 2;
    for (; shift >= d->lowest_shift + 2 * KEY_LEVELS; shift -= 2) {
        int box = (int)(boxes_from(d, 0, shift) & (IR_BOXES - 1));
        region *inner = enter(d, r, box, shift, 0, d->count);
        if (!inner) {
            group g = {.region = r};
            add_points(d, &g, box, d->keys[0], d->count);
            run_group(d, &g);
            return;
        }
        r = inner;
    }
    descend(d, r, shift, d->keys[0], d->keys[1], d->count);
}

bool sdf_run_pruned(const pass *p, int program, sdf_workspace *workspace, const surveyor *s,
                    const exec_call *call) {
    descent d;
    d.pass = p;
    d.program = program;
    d.workspace = workspace;
    d.surveyor = s;
    d.failed = false;
    for (int first = 0; first < call->count; first += MOST_POINTS) {
        d.count = sdf_least(call->count - first, MOST_POINTS);
        for (int k = 0; k < 3; k++) d.inputs[k] = call->inputs[k] + first;
        for (int k = 0; k < s->pruning->over_lists.outputs; k++)
            d.outputs[k] = call->outputs[k] + first;
        run_batch(&d);
    }
    return !d.failed;
}
