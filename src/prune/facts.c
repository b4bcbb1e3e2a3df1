/* Proves a compiled field's facts.
 *
 * Shells of growing thickness surround a guess at the solid's box. If the field's lower bound is
 * above 0 in every shell from some one outwards, that shell's inside is a bounding box, and the
 * bounds show how fast the field rises from it. A poor guess gives weak facts, never false ones. */
#include "analysis/slopes.h"
#include "prune/region_cache.h"

enum { SHELLS = 21 };

/* Shares of the scene's size. The last shell ends past 280. */
#define FIRST_SHELL 0.03f
#define GROWTH 1.5f

static sdf_bounds grown(sdf_bounds box, float by) {
    return (sdf_bounds){sdf_sub3(box.low, sdf_splat3(by)), sdf_add3(box.high, sdf_splat3(by))};
}

static float along_axis(sdf_vec3 v, int axis) { return axis == 0 ? v.x : axis == 1 ? v.y : v.z; }

/* Makes one side of box i a part of the whole's. */
static void cut_side(ir_intervals *boxes, int i, int axis, sdf_bounds whole, int part, int parts) {
    float low = along_axis(whole.low, axis), high = along_axis(whole.high, axis);
    float from = sdf_mix(low, high, (float)part / (float)parts),
          to = sdf_mix(low, high, (float)(part + 1) / (float)parts);
    boxes[axis].low[i] = sdf_min(from, to);
    boxes[axis].high[i] = sdf_max(from, to);
}

/* Each of the six walls is cut into parts by parts boxes. */
static float least_in_shell(surveyor *s, sdf_bounds inner, sdf_bounds outer, int parts) {
    const sdf_bounds walls[] = {{outer.low, inner.low}, {inner.high, outer.high}};
    float least = SDF_INFINITY;
    for (int first = 0; first < 6 * parts * parts; first += IR_BOXES) {
        ir_intervals boxes[3];
        for (int i = 0; i < IR_BOXES; i++) {
            int axis = (first + i) % 3, side = (first + i) / 3 % 2, part = (first + i) / 6;
            cut_side(boxes, i, axis, walls[side], 0, 1);
            cut_side(boxes, i, (axis + 1) % 3, outer, part % parts, parts);
            cut_side(boxes, i, (axis + 2) % 3, outer, part / parts % parts, parts);
        }
        const ir_intervals *field = sdf__bound_program(&s->pruner, boxes, &s->atlas->everything);
        for (int i = 0; i < IR_BOXES; i++) least = sdf_min(least, field->low[i]);
    }
    return least;
}

/* Of the shells that could be the first, it takes the one that leaves a shadow's cone narrowest. */
static void prove_bounds(surveyor *s, sdf_facts *facts, const float *depths) {
    sdf_bounds guess = facts->bounds;
    float least[SHELLS], best = SDF_INFINITY, size = depths[0] / FIRST_SHELL;
    for (int first = SHELLS - 1; first >= 0; first--) {
        sdf_bounds inner = grown(guess, depths[first]), outer = grown(guess, depths[first + 1]);
        least[first] = least_in_shell(s, inner, outer, 3);
        if (least[first] < 0.6f * depths[first]) least[first] = least_in_shell(s, inner, outer, 6);
        if (!(least[first] > 0) || sdf__has_stopped(s->workspace)) return;
        float rise = 1;
        for (int i = first; i < SHELLS; i++)
            rise = sdf_min(rise, least[i] / (depths[i + 1] - depths[first]));
        if (rise < 1e-3f || depths[first] + 0.15f * size / rise >= best) continue;
        best = depths[first] + 0.15f * size / rise;
        *facts =
            (sdf_facts){true, inner, facts->slope, facts->slack, 1 - 0.99f * rise, facts->range};
    }
}

static void prove_slope(surveyor *s, sdf_facts *facts, sdf_bounds whole) {
    ir_intervals boxes[3];
    for (int i = 0; i < IR_BOXES; i++)
        for (int axis = 0; axis < 3; axis++) cut_side(boxes, i, axis, whole, i >> 2 * axis & 3, 4);
    sdf__bound_program(&s->pruner, boxes, &s->atlas->everything);
    ir_slope *slopes =
        sdf__allocate_in_frame(s, (size_t)s->analysis->folds->program->nodes.count, sizeof *slopes);
    ir_slope found = slopes ? sdf__bound_slope(&s->pruner, slopes) : (ir_slope){0};
    sdf__release(&s->analysis->allocator, slopes);
    if (!(found.most < SDF_INFINITY)) return;
    facts->slope = found.most;
    facts->slack = 2 * found.error;
}

sdf_facts sdf__prove_facts(surveyor *s, const sdf_scene *scene, const sdf_bounds *guess) {
    atlas *a = s->atlas;
    if (!a->everything.words) return (sdf_facts){0};
    pthread_mutex_lock(&s->analysis->lock);
    if (!a->has_bounds) {
        a->around =
            guess ? *guess : grown((sdf_bounds){scene->center, scene->center}, scene->radius);
        float depths[SHELLS + 1] = {FIRST_SHELL * 0.5f *
                                    sdf_distance3(a->around.low, a->around.high)};
        for (int i = 0; i < SHELLS; i++) depths[i + 1] = GROWTH * depths[i] + depths[0];
        a->facts = (sdf_facts){.bounds = a->around, .range = 0.9f * depths[SHELLS]};
        if (guess && a->facts.range > 0) prove_bounds(s, &a->facts, depths);
        a->has_bounds = !sdf__has_stopped(s->workspace);
    }
    if (!a->has_slope && a->facts.range > 0 && scene->march.advance == SDF_ADVANCE_FIXED) {
        prove_slope(s, &a->facts, grown(a->around, a->facts.range));
        a->has_slope = !sdf__has_stopped(s->workspace);
    }
    sdf_facts facts = a->facts;
    pthread_mutex_unlock(&s->analysis->lock);
    return facts;
}
