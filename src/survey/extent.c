#include "survey/extent.h"

#include "base/memory.h"
#include "survey/strays.h"

#include <sdf/math/elementary.h>

enum { FACES = 6, WALKS = SDF_EXTENT_POINTS - FACES, WALKS_AT_A_SCALE = 32 };

/* Of some points, the one that reaches furthest towards each face of a box. */
typedef struct extremes {
    bool has_any;
    sdf_vec3 at[FACES];
} extremes;

typedef struct finder {
    sdf_prober *prober;
    const sdf_layer *ignored;
    sdf_walk walks[SDF_EXTENT_POINTS];
    extremes found;
} finder;

static sdf_vec3 outwards(int face) {
    return sdf_scale3(sdf__axis(face / 2), face % 2 ? 1.0f : -1.0f);
}

static bool is_ignored(const finder *f, sdf_vec3 p, sdf_tolerance tolerance) {
    if (!f->ignored) return false;
    float height = sdf__component(p, f->ignored->axis);
    float margin = 4 * (tolerance.absolute + tolerance.relative * sdf__largest(p));
    return height >= f->ignored->low - margin && height <= f->ignored->high + margin;
}

static void walk(finder *f, int count, sdf_tolerance tolerance) {
    sdf__walk_to_surface(f->prober, f->walks, count, tolerance);
    for (sdf_walk *w = f->walks; w < f->walks + count; w++)
        w->landed = w->landed && !is_ignored(f, w->at, tolerance);
}

static void include(extremes *e, sdf_vec3 p) {
    for (int face = 0; face < FACES; face++)
        if (!e->has_any || sdf_dot3(sdf_sub3(p, e->at[face]), outwards(face)) > 0) e->at[face] = p;
    e->has_any = true;
}

static void include_landed(finder *f, int count) {
    for (const sdf_walk *w = f->walks; w < f->walks + count; w++)
        if (w->landed) include(&f->found, w->at);
}

static sdf_bounds bounds_of(const finder *f) {
    const sdf_vec3 *p = f->found.at;
    return (sdf_bounds){{p[0].x, p[2].y, p[4].z}, {p[1].x, p[3].y, p[5].z}};
}

/* Telling whether it has an end */

/* A surface wider than the first of these has none. Nor has one that is wider than the second and
 * lies in many octaves, unless the field rises in every direction beyond it. */
#define WIDEST 0x1p27f
#define SUSPECT_WIDTH 0x1p12f
enum { SUSPECT_OCTAVES = 8, DIRECTIONS = 32 };

/* The field in some directions, the axes among them, at that many diagonals from the box. */
static void probe_around(const finder *f, float diagonals, float values[DIRECTIONS]) {
    sdf_bounds box = bounds_of(f);
    sdf_prober same_draws = *f->prober;
    sdf_vec3 points[DIRECTIONS];
    for (int i = 0; i < DIRECTIONS; i++) {
        bool is_axis = i < (same_draws.is_flat ? 4 : FACES);
        points[i] =
            sdf_along(sdf__middle(box), is_axis ? outwards(i) : sdf__random_direction(&same_draws),
                      diagonals * sdf__diagonal(box));
    }
    sdf__probe(&same_draws, points, DIRECTIONS, values);
}

static bool rises_all_around(const finder *f) {
    float near[DIRECTIONS], far[DIRECTIONS];
    probe_around(f, 2, near);
    probe_around(f, 16, far);
    for (int i = 0; i < DIRECTIONS; i++)
        if (sdf__is_finite(far[i]) && sdf_abs(far[i]) <= 2 * sdf_abs(near[i])) return false;
    return true;
}

static bool seems_endless(const finder *f, int octave_count) {
    float width = sdf__diagonal(bounds_of(f));
    bool is_suspect = width > SUSPECT_WIDTH && octave_count >= SUSPECT_OCTAVES;
    return width > WIDEST || (is_suspect && !rises_all_around(f));
}

static bool is_solid_all_around(const finder *f) {
    float values[DIRECTIONS];
    int solid = 0;
    probe_around(f, 1, values);
    for (int i = 0; i < DIRECTIONS; i++) solid += values[i] < 0;
    return 2 * solid > DIRECTIONS;
}

/* Searching every scale */

/* An octave holds the points whose largest coordinate has one exponent. */
enum { FIRST_SCALE = -24, LAST_SCALE = 30, FIRST_OCTAVE = -32, OCTAVES = 64 };

/* Larger scales are searched only if the smaller leave a doubt, since some formulas are slow that
 * far out, and some never return. */
enum { USUAL_LAST_SCALE = 14 };

/* What lies this many octaves beyond all else would be less than a pixel beside it. It is more
 * often where the formula overflows than a part of the solid. */
enum { EMPTY_OCTAVES = 11 };

/* Far away, a narrow valley or an estimator that has broken down passes for a sheet with no inside.
 * So such sheets count only within this many octaves of the last solid, or of the sheet before. */
enum { UNSIGNED_OCTAVES = 3 };

/* Each scale is searched this many times before the field is taken to have no surface. */
enum { SEARCHES = 12 };

#define ROUGH_TOLERANCE 0x1p-12f

typedef struct octaves {
    extremes found[OCTAVES];
    int last_crossed; /* the highest in which a walker saw both signs, or -1 */
} octaves;

static int octave_of(sdf_vec3 p) {
    int exponent = (int)(sdf_float_bits(sdf__largest(p)) >> 23) - 127;
    return max_int(0, min_int(exponent - FIRST_OCTAVE, OCTAVES - 1));
}

static void search_scale(finder *f, int scale, octaves *o) {
    for (int i = 0; i < WALKS_AT_A_SCALE; i++)
        f->walks[i] = (sdf_walk){.range = sdf_exp2((float)(scale - i % 2))};
    walk(f, WALKS_AT_A_SCALE, (sdf_tolerance){.relative = ROUGH_TOLERANCE});
    for (const sdf_walk *w = f->walks; w < f->walks + WALKS_AT_A_SCALE; w++) {
        if (!w->landed) continue;
        include(&o->found[octave_of(w->at)], w->at);
        if (w->crossed) o->last_crossed = max_int(o->last_crossed, octave_of(w->at));
    }
}

/* Joins the octaves that count into f->found, and returns how many those are. Below a size of 1 a
 * gap means nothing, since a surface may pass as near the origin as it likes. */
static int join_octaves(finder *f, const octaves *o) {
    int filled = 0, empty = 0;
    f->found.has_any = false;
    for (int i = 0; i < OCTAVES; i++) {
        bool is_unsigned = i > o->last_crossed;
        bool is_far_from_solid = o->last_crossed >= 0 && i > o->last_crossed + UNSIGNED_OCTAVES;
        if (is_far_from_solid || empty >= (is_unsigned ? UNSIGNED_OCTAVES : EMPTY_OCTAVES)) break;
        if (!o->found[i].has_any) {
            empty += filled && i + FIRST_OCTAVE >= 0;
            continue;
        }
        for (int face = 0; face < FACES; face++) include(&f->found, o->found[i].at[face]);
        empty = 0;
        filled++;
    }
    return filled;
}

/* Leaves what it has found in f->found. Returns SDF_BOUNDED if that may have an end. */
static sdf_extent_kind find_roughly(finder *f) {
    octaves o = {.last_crossed = -1};
    for (int search = 0; search < SEARCHES && !f->found.has_any; search++) {
        for (int scale = FIRST_SCALE; scale <= LAST_SCALE; scale += 2) {
            int refusals = f->prober->refusals;
            search_scale(f, scale, &o);
            bool is_too_far = scale > 0 && f->prober->refusals > refusals;
            if (scale < USUAL_LAST_SCALE && !is_too_far) continue;
            int filled = join_octaves(f, &o);
            if (filled && seems_endless(f, filled)) return SDF_ENDLESS;
            sdf_bounds box = bounds_of(f);
            float reach = sdf_max(sdf__largest(box.low), sdf__largest(box.high));
            if (is_too_far || (filled && reach < sdf_exp2((float)(scale - 4)))) break;
        }
    }
    return f->found.has_any ? SDF_BOUNDED : SDF_NO_SURFACE;
}

/* Closing in */

/* A box that still grows after this many rounds has no end. */
enum { ROUNDS = 8 };

/* One stray part can bring another within reach. */
enum { STRAY_SEARCHES = 4 };

/* As a share of the box's diagonal. */
#define FINE_TOLERANCE 0x1p-13f

/* The extremes so far must be found again, since the tolerance may be finer than it was. */
static void search_around(finder *f, float size) {
    sdf_vec3 middle = sdf__middle(bounds_of(f));
    for (int i = 0; i < WALKS; i++)
        f->walks[i] = (sdf_walk){.home = middle, .range = (i % 2 ? 0.4f : 1.0f) * size};
    for (int face = 0; face < FACES; face++)
        f->walks[WALKS + face] = (sdf_walk){.home = f->found.at[face], .range = size / 256};
    walk(f, SDF_EXTENT_POINTS, (sdf_tolerance){FINE_TOLERANCE * size, SDF_FINEST_TOLERANCE});
    f->found.has_any = false;
    include_landed(f, SDF_EXTENT_POINTS);
}

static sdf_extent_kind close_in(finder *f) {
    sdf_bounds rough = bounds_of(f);
    float size = sdf__diagonal(rough) + 8 * ROUGH_TOLERANCE * sdf__largest(rough.high) + SDF_TINY;
    for (int round = 0, growths = 0; round < 2 * ROUNDS; round++) {
        search_around(f, size);
        if (!f->found.has_any) return SDF_NO_SURFACE;
        float was = size;
        size = sdf_max(sdf__diagonal(bounds_of(f)), 8 * FINE_TOLERANCE * was);
        if (size > 0.5f * was && size < 1.2f * was) return SDF_BOUNDED;
        growths += size > was;
        if (growths == ROUNDS) return SDF_ENDLESS;
    }
    return SDF_NO_SURFACE; /* it shrank to a point */
}

/* Searches that ball, with that many samples across. Returns whether the box grew. */
static bool include_strays(finder *f, sdf_vec3 center, float radius, int side) {
    sdf_bounds known = sdf__grown(bounds_of(f), radius / 64);
    sdf_tolerance tolerance = {FINE_TOLERANCE * sdf__diagonal(known), SDF_FINEST_TOLERANCE};
    sdf_walk walks[SDF_MAX_STRAYS];
    int count = sdf__start_at_strays(f->prober, (sdf_stray_search){center, radius, side, &known},
                                     walks, SDF_MAX_STRAYS);
    sdf__walk_to_surface(f->prober, walks, count, tolerance);
    for (const sdf_walk *w = walks; w < walks + count; w++)
        if (w->landed && w->crossed && !is_ignored(f, w->at, tolerance)) include(&f->found, w->at);
    return !sdf__holds(known, bounds_of(f));
}

/* One grid covers all that is within a diagonal of the middle. If that meets a stray, finer ones
 * follow it to its ends. Returns whether the box grew. */
static bool find_strays(finder *f) {
    enum { FOLLOWING_SIDE = 16, FOLLOWING_STEPS = 8 };
    float size = sdf__diagonal(bounds_of(f));
    if (!include_strays(f, sdf__middle(bounds_of(f)), size, SDF_MAX_GRID_SIDE)) return false;
    bool grew = true;
    for (int step = 0; step < FOLLOWING_STEPS && grew; step++) {
        grew = false;
        for (int face = 0; face < FACES; face++)
            grew |= include_strays(f, f->found.at[face], size / 6, FOLLOWING_SIDE);
    }
    return true;
}

/* Walkers start this far beyond each face, as shares of the diagonal, and as widely. The first see
 * the whole of that side. Only the floor's face needs the last few. */
static const float APPROACHES[] = {1, 0.3f, 0.1f, 0.03f, 0.01f, 0.003f, 0.001f};
enum { ROUGH_APPROACHES = 4, FLOOR_FACE = 2, WALKS_AT_A_FACE = 32 };

/* An approach that gains this share of its distance is made again, up to this many times in all, so
 * that it can follow a long thin part to its tip. */
#define GOOD_GAIN 0.25f
enum { REPEATS = 12 };

static void find_extreme(finder *f, int face) {
    float size = sdf__diagonal(bounds_of(f));
    int approaches = face == FLOOR_FACE ? (int)SDF_COUNT(APPROACHES) : ROUGH_APPROACHES;
    for (int approach = 0, repeats = 0; approach < approaches;) {
        float distance = APPROACHES[approach] * size;
        sdf_vec3 was = f->found.at[face], home = sdf_along(was, outwards(face), 0.7f * distance);
        for (int i = 0; i < WALKS_AT_A_FACE; i++)
            f->walks[i] = (sdf_walk){.home = home, .range = distance};
        walk(f, WALKS_AT_A_FACE, (sdf_tolerance){FINE_TOLERANCE * size, SDF_FINEST_TOLERANCE});
        include_landed(f, WALKS_AT_A_FACE);
        float gain = sdf_dot3(sdf_sub3(f->found.at[face], was), outwards(face));
        if (gain < GOOD_GAIN * distance || repeats++ >= REPEATS) approach++;
    }
}

void sdf__find_extent(sdf_prober *prober, const sdf_layer *ignored, sdf_extent *extent) {
    finder f = {prober, .ignored = ignored};
    extent->count = 0;
    extent->kind = find_roughly(&f);
    if (extent->kind == SDF_BOUNDED) extent->kind = close_in(&f);
    for (int i = 0; i < STRAY_SEARCHES && extent->kind == SDF_BOUNDED && find_strays(&f); i++)
        extent->kind = close_in(&f);
    if (extent->kind != SDF_BOUNDED) return;
    for (int i = 0; i < WALKS; i++)
        if (f.walks[i].landed) extent->points[extent->count++] = f.walks[i].at;
    for (int face = 0; face < (prober->is_flat ? 4 : FACES); face++) find_extreme(&f, face);
    for (int face = 0; face < FACES; face++) extent->points[extent->count++] = f.found.at[face];
    extent->bounds = bounds_of(&f);
    if (!ignored && is_solid_all_around(&f)) extent->kind = SDF_ROOM;
}
