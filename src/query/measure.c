/* Finds a field's solid parts with no facts to go on.
 *
 * A coarse grid marks the cells that may touch a solid, and is then drawn tight around them, until
 * it shrinks no further. A point p near the surface shows that the solid reaches p.x - distance
 * along x, so smaller and smaller grids around the best such point find each extreme. Values are
 * divided by the steepest slope seen, which copes with fields that are not distances. */
#include "query/measure.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "field/field.h"

/* Points along a side of the two kinds of grid, and how often each is drawn again. A refinement is
 * some two and a half times finer than the last. */
enum { COARSE = 16, FINE = 8, MAX_SHRINKS = 40, REFINEMENTS = 4 };

/* A cell may touch the solid if its value is within this many of its radii: one, and a margin for
 * slopes that the grid did not see. */
#define TOUCHING_RADII 1.5f

/* The grid is tight once a round leaves more than this share of its diagonal. */
#define TIGHT 0.9f

/* Half sizes of the first grid. A smaller one is tried if a larger finds nothing or no end, as with
 * a field that is clamped far away. */
static const float STARTS[] = {16384, 64, 4};

typedef struct grid {
    const sdf_field *field;
    sdf_workspace *workspace;

    int side;
    sdf_vec3 first, cell;
    float cell_radius;
    float distance[COARSE * COARSE * COARSE];
} grid;

static sdf_vec3 point_of(const grid *s, int i) {
    int x = i % s->side, y = i / s->side % s->side, z = i / (s->side * s->side);
    return sdf_add3(s->first, sdf_mul3(s->cell, sdf_v3((float)x, (float)y, (float)z)));
}

static float steepest_slope(const grid *s) {
    const float spacing[] = {s->cell.x, s->cell.y, s->cell.z};
    int count = s->side * s->side * s->side;
    float steepest = 0;
    for (int axis = 0, step = 1; axis < 3; axis++, step *= s->side) {
        float rise = 0;
        for (int block = 0; block < count; block += step * s->side)
            for (int i = block + step; i < block + step * s->side; i++)
                rise = sdf_max(sdf_abs(s->distance[i] - s->distance[i - step]), rise);
        steepest = sdf_max(rise / spacing[axis], steepest);
    }
    return steepest;
}

static void sample_grid(grid *s, sdf_bounds box, int side) {
    s->side = side;
    s->cell = sdf_scale3(sdf_sub3(box.high, box.low), 1.0f / (float)side);
    s->first = sdf_along(box.low, s->cell, 0.5f);
    s->cell_radius = 0.5f * sdf_length3(s->cell);

    float x[COARSE * COARSE], y[COARSE * COARSE], z[COARSE * COARSE], glow[COARSE * COARSE];
    sdf_points layer = {.count = side * side,
                        .time = s->workspace->view->time,
                        .p = {x, y, z},
                        .distance = s->distance,
                        .glow = glow,
                        .workspace = s->workspace};
    for (int i = 0; i < layer.count; i++) sdf_store3(layer.p, i, point_of(s, i));
    for (int k = 0; k < side; k++, layer.distance += layer.count) {
        float depth = point_of(s, k * layer.count).z;
        for (int i = 0; i < layer.count; i++) z[i] = depth;
        sdf__evaluate_distance(s->field, &layer);
    }
    float scale = 1.0f / sdf_max(steepest_slope(s), SDF_TINY);
    for (int i = 0; i < side * layer.count; i++) s->distance[i] *= scale;
}

static bool may_touch(const grid *s, int i) {
    return s->distance[i] <= TOUCHING_RADII * s->cell_radius;
}

static bool marked_bounds(const grid *s, sdf_bounds *box) {
    *box = (sdf_bounds){sdf_splat3(SDF_INFINITY), sdf_splat3(-SDF_INFINITY)};
    for (int i = 0; i < s->side * s->side * s->side; i++) {
        if (!may_touch(s, i)) continue;
        sdf_vec3 p = point_of(s, i);
        box->low = sdf_min3(sdf_along(p, s->cell, -0.5f), box->low);
        box->high = sdf_max3(sdf_along(p, s->cell, 0.5f), box->high);
    }
    return box->low.x < box->high.x;
}

static float diagonal_of(sdf_bounds box) { return sdf_distance3(box.low, box.high); }

/* Leaves the grid on the last grid. Fails if nothing is marked, or something at the first grid's
 * edge. */
static bool close_in(grid *s, float start) {
    sdf_bounds box = {sdf_splat3(-start), sdf_splat3(start)}, marked;
    for (int i = 0; i < MAX_SHRINKS; i++) {
        sample_grid(s, box, COARSE);
        if (!marked_bounds(s, &marked)) return false;
        sdf_vec3 reach = sdf_max3(sdf_neg3(marked.low), marked.high);
        if (sdf_sort3(reach).x >= start) return false;
        if (diagonal_of(marked) > TIGHT * diagonal_of(box)) return true;
        box = marked;
    }
    return false;
}

/* The point that shows the solid to reach furthest: along `direction`, or if that is zero, from
 * `center`. */
static float furthest(const grid *s, sdf_vec3 direction, sdf_vec3 center, sdf_vec3 *at) {
    bool radial = sdf_dot3(direction, direction) == 0;
    float best = -SDF_INFINITY;
    for (int i = 0; i < s->side * s->side * s->side; i++) {
        if (!may_touch(s, i)) continue;
        sdf_vec3 p = point_of(s, i);
        float reach = (radial ? sdf_distance3(p, center) : sdf_dot3(p, direction)) -
                      sdf_max(s->distance[i], -s->cell_radius);
        if (reach > best) {
            best = reach;
            *at = p;
        }
    }
    return best;
}

static float extreme(const grid *coarse, sdf_vec3 direction, sdf_vec3 center) {
    grid fine;
    fine.field = coarse->field;
    fine.workspace = coarse->workspace;

    sdf_vec3 at = center;
    float reach = furthest(coarse, direction, center, &at), half = 2.0f * coarse->cell_radius;
    for (int i = 0; i < REFINEMENTS; i++) {
        sample_grid(&fine,
                    (sdf_bounds){sdf_sub3(at, sdf_splat3(half)), sdf_add3(at, sdf_splat3(half))},
                    FINE);
        float better = furthest(&fine, direction, center, &at);
        if (better > -SDF_INFINITY) reach = better;
        half = 2.0f * fine.cell_radius;
    }
    return reach;
}

static sdf_vec3 extremes(const grid *s, float side) {
    sdf_vec3 none = sdf_splat3(0);
    return sdf_scale3(sdf_v3(extreme(s, sdf_v3(side, 0, 0), none),
                             extreme(s, sdf_v3(0, side, 0), none),
                             extreme(s, sdf_v3(0, 0, side), none)),
                      side);
}

bool sdf__measure_solid(const sdf_field *field, sdf_workspace *workspace, sdf_bounds *bounds,
                        float *radius) {
    if (!field || !field->distance.on[SDF_ISA_BASELINE]) return false;
    grid s = {.field = field, .workspace = workspace};
    for (size_t i = 0; i < SDF_COUNT(STARTS); i++) {
        if (!close_in(&s, STARTS[i])) continue;
        sdf_bounds found = {extremes(&s, -1), extremes(&s, 1)};
        float reach = extreme(&s, sdf_splat3(0), sdf_mix3(found.low, found.high, 0.5f));
        if (sdf__has_stopped(workspace)) return false;
        if (!(reach > 0)) continue; /* the field dips towards zero, and never reaches it */
        *bounds = (sdf_bounds){sdf_min3(found.low, found.high), sdf_max3(found.low, found.high)};
        *radius = sdf_max(reach, 0.5f * sdf_sort3(sdf_sub3(bounds->high, bounds->low)).x);
        return true;
    }
    return false;
}

bool sdf_measure(const sdf_field *field, float time, sdf_bounds *bounds) {
    sdf_lone_frame frame;
    float radius;
    sdf__begin_lone_frame(&frame, time, NULL, (sdf_cancel_token){0});
    bool found = bounds && sdf__measure_solid(field, &frame.workspace, bounds, &radius);
    return sdf__end_lone_frame(&frame, NULL) && found;
}
