#include "survey/surveyor.h"

#include "survey/strays.h"

/* The grid for strays reaches past the scene's sphere, since its outermost samples have no depth.
 */
#define GRID_RADIUS 1.2f
enum { GRID_SIDE = 24, STRAY_WALKS = 8 };

enum { AXIS_TAPS = 6 }; /* each way along each axis */

/* In radii of the scene. */
#define WALK_TOLERANCE 0x1p-14f
#define COARSE_WALK_TOLERANCE 0x1p-10f

static void walk_around(surveyor *s, sdf_vec3 center, float share_of_radius) {
    sdf_walk walks[SURVEY_POINTS];
    sdf_tolerance tolerance = {share_of_radius * s->radius, SDF_FINEST_TOLERANCE};
    for (int i = 0; i < SURVEY_POINTS; i++) walks[i] = (sdf_walk){center, .range = s->radius};
    sdf__start_within_solid(&s->prober, walks, SURVEY_POINTS / 3, center, s->radius,
                            4 * SURVEY_POINTS);
    sdf__start_at_strays(&s->prober,
                         (sdf_stray_search){center, GRID_RADIUS * s->radius, .side = GRID_SIDE},
                         walks + SURVEY_POINTS - STRAY_WALKS, STRAY_WALKS);
    sdf__walk_to_surface(&s->prober, walks, SURVEY_POINTS, tolerance);
    s->count = s->crossings = 0;
    s->crossed = sdf__no_bounds();
    for (const sdf_walk *w = walks; w < walks + SURVEY_POINTS; w++) {
        if (!w->landed) continue;
        s->at[s->count++] = w->at;
        s->crossings += w->crossed;
        if (w->crossed) s->crossed = sdf__join_bounds(s->crossed, (sdf_bounds){w->at, w->at});
    }
    s->slack = tolerance.absolute + 2 * tolerance.relative * (sdf__largest(center) + s->radius);
}

/* Some estimators level off just above zero, and have a surface only to a coarser tolerance. */
static void find_points(surveyor *s, sdf_vec3 center, sdf_survey *survey) {
    walk_around(s, center, WALK_TOLERANCE);
    if (s->count >= SURVEY_POINTS / 8) return;
    int fine_count = s->count;
    walk_around(s, center, COARSE_WALK_TOLERANCE);
    if (s->count > 4 * fine_count && s->crossings < s->count / 8)
        survey->grain = s->slack;
    else
        walk_around(s, center, WALK_TOLERANCE);
}

static void probe_beside(surveyor *s, const sdf_vec3 *from, sdf_vec3 offset) {
    for (int i = 0; i < s->count; i++) s->taps[i] = sdf_add3(from[i], offset);
    sdf__probe(&s->prober, s->taps, s->count, s->values);
}

void sdf__probe_along_normals(surveyor *s, float height) {
    for (int i = 0; i < s->count; i++) s->taps[i] = sdf_along(s->at[i], s->normal[i], height);
    sdf__probe(&s->prober, s->taps, s->count, s->values);
}

void sdf__probe_aside(surveyor *s, float height) {
    for (int i = 0; i < s->count; i++) {
        sdf_vec3 any = sdf__random_direction(&s->prober);
        s->taps[i] = sdf_along(s->at[i], any, sdf_flip_sign(height, sdf_dot3(any, s->normal[i])));
    }
    sdf__probe(&s->prober, s->taps, s->count, s->values);
}

/* By central differences. They are divided by the spacing that the floats really have. */
void sdf__find_gradients(surveyor *s, const sdf_vec3 *from, float step, sdf_vec3 *gradients) {
    for (int i = 0; i < s->count; i++) gradients[i] = sdf_splat3(0);
    for (int tap = 0; tap < AXIS_TAPS; tap++) {
        sdf_vec3 axis = sdf__axis(tap / 2);
        probe_beside(s, from, sdf_scale3(axis, tap % 2 ? step : -step));
        for (int i = 0; i < s->count; i++) {
            float x = sdf_dot3(from[i], axis), spacing = (x + step) - (x - step);
            gradients[i] =
                sdf_along(gradients[i], axis, s->values[i] / (tap % 2 ? spacing : -spacing));
        }
    }
}

/* The gradient is taken a little outside, since on a sheet with no inside there is none. Returns
 * whether the field jumps at most points: its value out there is far more than its gradient gives.
 */
static bool find_normals(surveyor *s) {
    float height = sdf_max(SURVEY_FIRST_HEIGHT * s->radius, 4 * s->slack), highest[SURVEY_POINTS];
    for (int tap = 0; tap < AXIS_TAPS; tap++) {
        probe_beside(s, s->at, sdf_scale3(sdf__axis(tap / 2), tap % 2 ? height : -height));
        for (int i = 0; i < s->count; i++) {
            bool is_first_number = tap == 0 || highest[i] != highest[i];
            if (!is_first_number && !(s->values[i] > highest[i])) continue;
            highest[i] = s->values[i];
            s->outside[i] = s->taps[i];
        }
    }
    sdf__find_gradients(s, s->outside, height / 8, s->normal);
    int jumps = 0;
    for (int i = 0; i < s->count; i++) {
        float steepest = sdf__largest(s->normal[i]);
        sdf_vec3 scaled = sdf_div3(s->normal[i], sdf_splat3(steepest));
        float gradient = steepest * sdf_length3(scaled);
        bool is_smooth = highest[i] < 8 * gradient * height && sdf__is_finite(gradient);
        s->gradient[i] = is_smooth && highest[i] > 0 ? gradient : 0;
        s->normal[i] = sdf_normalize3(is_smooth ? scaled : sdf_sub3(s->outside[i], s->at[i]));
        jumps += !is_smooth;
    }
    return 2 * jumps > s->count;
}

/* Of those that could be measured. */
float sdf__gradient_percentile(const surveyor *s, float share) {
    float sorted[SURVEY_POINTS];
    int count = 0;
    for (int i = 0; i < s->count; i++)
        if (s->gradient[i] > 0) sorted[count++] = s->gradient[i];
    return sdf__percentile(sorted, count, share);
}

void sdf__find_survey_points(surveyor *s, sdf_vec3 center, sdf_survey *survey) {
    find_points(s, center, survey);
    survey->jumps = find_normals(s);
    sdf__find_gradients(s, s->at, 2 * s->slack, s->on_surface);
}
