/* How fine a solid's detail is: its corners, its dust, and the rounding in its values. */
#include "base/memory.h"
#include "survey/surveyor.h"

/* Where a field jumps, nothing warns of a corner that a ray only clips. A length is thin enough if
 * few of the chords from the surface are shorter. */
float sdf__chord_thickness(surveyor *s) {
    enum { ROUNDS = 4, LENGTHS = 5 };
    static const float CHORDS[LENGTHS] = {1 / 1000.0f, 1 / 192.0f, 1 / 96.0f, 1 / 48.0f, 1 / 24.0f};
    const float few = 0.045f;
    int longer[LENGTHS] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        bool is_inside[SURVEY_POINTS] = {0};
        for (int i = 0; i < s->count; i++) s->normal[i] = sdf__random_direction(&s->prober);
        for (int k = 0; k < LENGTHS; k++) {
            sdf__probe_along_normals(s, CHORDS[k] * s->radius);
            for (int i = 0; i < s->count; i++) {
                is_inside[i] = (k == 0 || is_inside[i]) && s->values[i] < 0;
                longer[k] += is_inside[i];
            }
        }
    }
    int k = LENGTHS - 1;
    while (k > 1 && (float)longer[k] < (1 - few) * (float)longer[0]) k--;
    return CHORDS[k] * s->radius;
}

/* Dust and curves with no inside would be too fine to see. They are given the least thickness at
 * which they join up, as a sheet does: then taps at random often stay much nearer to the surface
 * than they have moved. It is at most a pixel or so. */
float sdf__grain_of_dust(surveyor *s) {
    static const float HEIGHTS[] = {0.0008f, 0.0016f, 0.0032f, 0.0064f};
    const float near = 0.45f;
    for (size_t tap = 0; tap < SDF_COUNT(HEIGHTS); tap++) {
        float height = HEIGHTS[tap] * s->radius;
        int joined = 0;
        sdf__probe_aside(s, height);
        for (int i = 0; i < s->count; i++) joined += s->values[i] < near * height * s->gradient[i];
        if (4 * joined > s->count) return tap ? near * height : 0;
    }
    return near * HEIGHTS[SDF_COUNT(HEIGHTS) - 1] * s->radius;
}

/* Where coordinates are large, or a formula's terms cancel, rounding shows in normals taken over
 * too short a step. It is the shortest at which most agree with those over four times as much. On a
 * fractal none is. */
float sdf__clean_normal_step(surveyor *s, float shortest) {
    enum { TRIED = 32, STEPS = 4 };
    const float agrees = 0.99995f; /* the cosine of half a degree */
    sdf_vec3 finer[TRIED], coarser[TRIED];
    s->count = min_int(s->count, TRIED);
    sdf__find_gradients(s, s->outside, shortest, finer);
    for (int i = 0; i < STEPS - 1; i++) {
        float step = shortest * (float)(1 << 2 * i);
        int clean = 0;
        sdf__find_gradients(s, s->outside, 4 * step, coarser);
        for (int k = 0; k < s->count; k++) {
            clean += sdf_dot3(sdf_normalize3(finer[k]), sdf_normalize3(coarser[k])) > agrees;
            finer[k] = coarser[k];
        }
        if (2 * clean > s->count) return step;
    }
    return shortest;
}
