#include "survey/strays.h"

#include "base/invariant.h"

/* The grid's axes, which are orthonormal. */
static const sdf_vec3 ALONG_ROW = {0.8f, 0.36f, -0.48f};
static const sdf_vec3 ACROSS_ROWS = {-0.6f, 0.48f, -0.64f};
static const sdf_vec3 ACROSS_PLANES = {0, 0.8f, 0.6f};

/* A dip's depth is in units of how much the field rises from one sample to the next. A distance
 * falls this far below its neighbours' mean only within a sample of a small part. */
#define MIN_DEPTH 0.4f

typedef struct plane {
    float values[SDF_MAX_GRID_SIDE][SDF_MAX_GRID_SIDE]; /* NaN beyond the ball */
} plane;

typedef struct scan {
    sdf_prober *prober;
    sdf_stray_search search;
    float spacing;
    plane planes[3]; /* the latest, by their numbers modulo 3 */

    /* The deepest dips so far, in no order: */
    int count, capacity;
    sdf_walk *walks;
    float depths[SDF_MAX_STRAYS];
} scan;

static sdf_vec3 offset_of(const scan *s, int x, int y, int z) {
    float middle = 0.5f * (float)(s->search.side - 1);
    sdf_vec3 steps = sdf_scale3(ALONG_ROW, (float)x - middle);
    steps = sdf_along(steps, ACROSS_ROWS, (float)y - middle);
    steps = sdf_along(steps, ACROSS_PLANES, (float)z - middle);
    return sdf_scale3(steps, s->spacing);
}

static sdf_vec3 place_of(const scan *s, int x, int y, int z) {
    sdf_vec3 offset = offset_of(s, x, y, z);
    if (s->prober->is_flat) offset.z = 0;
    return sdf_add3(s->search.center, offset);
}

static bool is_in_ball(const scan *s, int x, int y, int z) {
    int last = s->search.side - 1;
    int dx = 2 * x - last, dy = 2 * y - last, dz = 2 * z - last;
    return dx * dx + dy * dy + dz * dz <= s->search.side * s->search.side;
}

static void sample_plane(scan *s, int z) {
    enum { ROWS_AT_ONCE = 8 };
    sdf_vec3 points[ROWS_AT_ONCE * SDF_MAX_GRID_SIDE];
    float values[ROWS_AT_ONCE * SDF_MAX_GRID_SIDE];
    int side = s->search.side;
    for (int first = 0; first < side; first += ROWS_AT_ONCE) {
        int end = min_int(first + ROWS_AT_ONCE, side), count = 0;
        for (int y = first; y < end; y++)
            for (int x = 0; x < side; x++)
                if (is_in_ball(s, x, y, z)) points[count++] = place_of(s, x, y, z);
        sdf__probe(s->prober, points, count, values);
        const float *next = values;
        for (int y = first; y < end; y++)
            for (int x = 0; x < side; x++)
                s->planes[z % 3].values[y][x] = is_in_ball(s, x, y, z) ? *next++ : SDF_NAN;
    }
}

/* NaN where a neighbour has no value. */
static float depth_at(const scan *s, int x, int y, int z) {
    const plane *here = &s->planes[z % 3];
    float value = here->values[y][x];
    if (value < 0 && s->search.known) return SDF_INFINITY;
    sdf_vec3 before = {here->values[y][x - 1], here->values[y - 1][x],
                       s->planes[(z - 1) % 3].values[y][x]};
    sdf_vec3 after = {here->values[y][x + 1], here->values[y + 1][x],
                      s->planes[(z + 1) % 3].values[y][x]};
    float mean = sdf_dot3(sdf_add3(before, after), sdf_splat3(1 / 6.0f));
    if (mean < 0) return 0; /* within a large part */
    return (mean - value) / (0.5f * sdf__largest(sdf_sub3(after, before)));
}

/* A walker that starts in the solid may have to feel its way out. Any other must keep to its dip.
 */
static void keep_dip(scan *s, sdf_vec3 place, bool is_solid, float depth) {
    int slot = s->count;
    if (s->count < s->capacity) {
        s->count++;
    } else {
        slot = 0;
        for (int i = 1; i < s->count; i++)
            if (s->depths[i] < s->depths[slot]) slot = i;
        if (depth <= s->depths[slot]) return;
    }
    s->depths[slot] = depth;
    s->walks[slot] = (sdf_walk){place, .range = s->spacing / (is_solid ? 3.0f : 32.0f)};
}

static void find_dips(scan *s, int z) {
    for (int y = 1; y < s->search.side - 1; y++) {
        for (int x = 1; x < s->search.side - 1; x++) {
            if (!is_in_ball(s, x, y, z)) continue;
            float depth = depth_at(s, x, y, z);
            if (!(depth > MIN_DEPTH)) continue;
            sdf_vec3 place = place_of(s, x, y, z);
            if (s->search.known && sdf__holds(*s->search.known, (sdf_bounds){place, place}))
                continue;
            keep_dip(s, place, s->planes[z % 3].values[y][x] < 0, depth);
        }
    }
}

int sdf__start_at_strays(sdf_prober *prober, sdf_stray_search search, sdf_walk *walks, int count) {
    SDF_ASSERT(search.side <= SDF_MAX_GRID_SIDE && count <= SDF_MAX_STRAYS);
    scan s = {prober, search, 2 * search.radius / (float)search.side, .capacity = count,
              .walks = walks};
    for (int z = 0; z < search.side; z++) {
        sample_plane(&s, z);
        if (z >= 2) find_dips(&s, z - 1);
    }
    return s.count;
}
