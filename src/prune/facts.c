/* Proves a compiled field's facts, with which the tracer skips work: see sdf_facts.
 *
 * Shells of growing thickness surround a guess at the solid's box. If the field's lower bound is
 * above 0 in every shell from some one outwards, that shell's inside is a bounding box, and the
 * bounds show how fast the field rises from it. The slope is bounded over all the shells and what
 * they enclose. A poor guess gives weak facts, and never false ones. */
#include "analysis/slopes.h"
#include "prune/cull.h"
#include "prune/regions.h"

/* The scene's size is half of the guess's diagonal. The first shell starts this share of it outside
 * the guess, and each is half as thick again as the last. They end at about 450 times the size,
 * which is beyond any likely camera. */
#define FIRST_DEPTH 0.03f
#define GROWTH 1.5f
enum { SHELLS = 21 };

/* The facts are claimed for this share of that depth, which leaves room for rounding. */
#define SHARE_IN_RANGE 0.9f

/* Each wall of a shell is cut into this many parts each way: the first fills one batch of boxes,
 * and the second four. A true distance is at least the shell's depth. Where the coarse boxes prove
 * less than this share of that, the fine ones are worth their time. */
enum { WALLS = 2 * IR_AXES, COARSE_PARTS = 3, FINE_PARTS = 6 };
#define GOOD_SHARE_OF_DEPTH 0.6f

/* The rise is how much the field is sure to grow for each unit away from the box. One below this
 * saves the tracer nothing. A share of it is kept back for the rounding of this proof. */
#define MIN_RISE 1e-3f
#define SHARE_OF_RISE 0.99f

/* A rough figure for the width of a soft shadow's cone, as a share of the scene's size. It only
 * chooses among boxes that are all true. */
#define PENUMBRA 0.15f

typedef struct shells {
    float size;
    float depths[SHELLS + 1]; /* shell i lies between depths i and i + 1 outside the guess */
} shells;

static shells shells_around(sdf_bounds guess) {
    shells s = {.size = 0.5f * sdf_distance3(guess.low, guess.high)};
    s.depths[0] = FIRST_DEPTH * s.size;
    for (int i = 0; i < SHELLS; i++) s.depths[i + 1] = GROWTH * s.depths[i] + s.depths[0];
    return s;
}

static sdf_bounds grown(sdf_bounds box, float by) {
    return (sdf_bounds){sdf_sub3(box.low, sdf_splat3(by)), sdf_add3(box.high, sdf_splat3(by))};
}

/* The furthest that `outer` reaches beyond `inner` along any axis. Far from the origin, rounding
 * can make that more than the difference of their depths. */
static float thickness(sdf_bounds inner, sdf_bounds outer) {
    sdf_vec3 each = sdf_max3(sdf_sub3(inner.low, outer.low), sdf_sub3(outer.high, inner.high));
    return sdf_max(each.x, sdf_max(each.y, each.z));
}

static float along_axis(sdf_vec3 v, int axis) {
    const float coordinates[] = {v.x, v.y, v.z};
    return coordinates[axis];
}

/* Makes one side of box i a part of the whole's. Neighbours share an edge, and leave no gap. */
static void cut_side(ir_boxes *boxes, int i, int axis, sdf_bounds whole, int part, int parts) {
    float low = along_axis(whole.low, axis), high = along_axis(whole.high, axis);
    float from = sdf_mix(low, high, (float)part / (float)parts);
    float to = sdf_mix(low, high, (float)(part + 1) / (float)parts);
    boxes->side[axis].low[i] = sdf_min(from, to);
    boxes->side[axis].high[i] = sdf_max(from, to);
}

/* What the field is at least, between the two boxes; -infinity if the frame stops. The last batch
 * is filled up with parts that have been seen before. */
static float min_in_shell(prune_thread *thread, sdf_bounds inner, sdf_bounds outer, int parts) {
    const sdf_bounds across[] = {{outer.low, inner.low}, {inner.high, outer.high}};
    float min = SDF_INFINITY;
    for (int first = 0; first < WALLS * parts * parts; first += IR_BOXES) {
        ir_boxes boxes;
        for (int i = 0; i < IR_BOXES; i++) {
            int wall = (first + i) % WALLS, part = (first + i) / WALLS, axis = wall % IR_AXES;
            cut_side(&boxes, i, axis, across[wall / IR_AXES], 0, 1);
            cut_side(&boxes, i, (axis + 1) % IR_AXES, outer, part % parts, parts);
            cut_side(&boxes, i, (axis + 2) % IR_AXES, outer, part / parts % parts, parts);
        }
        const ir_intervals *field =
            sdf__bound_program(&thread->context, &boxes, &thread->cache->all_rows);
        if (!field) return -SDF_INFINITY;
        for (int i = 0; i < IR_BOXES; i++) min = sdf_min(min, field->low[i]);
    }
    return min;
}

/* It works inwards until a shell may hold some of the solid. A box further in is smaller, but may
 * have a poorer rise; it takes the one that a shadow's cone would have to come nearest to. */
static void prove_bounds(prune_thread *thread, sdf_bounds guess, const shells *s,
                         sdf_facts *facts) {
    float min[SHELLS], best_margin = SDF_INFINITY;
    for (int shell = SHELLS - 1; shell >= 0; shell--) {
        sdf_bounds inner = grown(guess, s->depths[shell]),
                   outer = grown(guess, s->depths[shell + 1]);
        min[shell] = min_in_shell(thread, inner, outer, COARSE_PARTS);
        if (min[shell] < GOOD_SHARE_OF_DEPTH * s->depths[shell])
            min[shell] = min_in_shell(thread, inner, outer, FINE_PARTS);
        if (!(min[shell] > 0)) return;
        float rise = 1;
        for (int i = shell; i < SHELLS; i++)
            rise = sdf_min(rise, min[i] / thickness(inner, grown(guess, s->depths[i + 1])));
        float margin = s->depths[shell] + PENUMBRA * s->size / rise;
        if (rise < MIN_RISE || margin >= best_margin) continue;
        best_margin = margin;
        facts->bounded = true;
        facts->bounds = inner;
        facts->shortfall = 1 - SHARE_OF_RISE * rise;
    }
}

/* With no guess the solid may have no end, so only the range is set, for the slope. A range of 0
 * means here that nothing can be proven. */
static void seek_bounds(prune_thread *thread, const sdf_scene *scene, const sdf_bounds *guess,
                        proven_facts *proven) {
    sdf_bounds centre = {scene->center, scene->center};
    proven->guess = guess ? *guess : grown(centre, scene->radius);
    proven->has_sought_bounds = true;
    shells s = shells_around(proven->guess);
    float range = SHARE_IN_RANGE * s.depths[SHELLS];
    if (!(range > 0 && range < SDF_INFINITY)) return;
    proven->facts = (sdf_facts){.bounds = proven->guess, .range = range};
    if (guess) prove_bounds(thread, *guess, &s, &proven->facts);
}

static float rounded_up(double x) { return (float)x * (1 + 4 * IR_ONE_ROUNDING); }

/* The field may stray from its ideal at each of two points, so the slack is twice the error. */
static void seek_slope(prune_thread *thread, proven_facts *proven) {
    prune_context *c = &thread->context;
    const ir *p = prune_ir(c);
    sdf_bounds whole = grown(proven->guess, proven->facts.range);
    ir_boxes boxes;
    for (int i = 0; i < IR_BOXES; i++)
        for (int axis = 0; axis < IR_AXES; axis++)
            cut_side(&boxes, i, axis, whole, region_box_along(i, axis), BOXES_IN_A_SIDE);
    if (!sdf__bound_program(c, &boxes, &thread->cache->all_rows)) return;
    ir_slope *scratch = prune_allocate(thread, (size_t)p->nodes.count, sizeof *scratch);
    if (!scratch) return;
    ir_slope slope = sdf__ir_bound_slope(&c->in_space, c->rules, c->reductions->outermost,
                                         p->outputs.at[0], scratch);
    sdf__release(&thread->program->allocator, scratch);
    proven->has_sought_slope = true;
    if (!(slope.max + 2 * slope.error < (double)FLT_MAX / 2)) return;
    proven->facts.slope = rounded_up(slope.max);
    proven->facts.slack = rounded_up(2 * slope.error);
}

/* Only fixed steps can use a slope. */
sdf_facts sdf__prove_facts(prune_thread *thread, const sdf_scene *scene, const sdf_bounds *guess) {
    region_cache *cache = thread->cache;
    if (!region_cache_has_rows(cache) || !sdf__lock_program(thread)) return (sdf_facts){0};
    proven_facts proven = cache->proven;
    if (!proven.has_sought_bounds) seek_bounds(thread, scene, guess, &proven);
    bool wants_slope = scene->march.advance == SDF_ADVANCE_FIXED && proven.facts.range > 0;
    if (wants_slope && !proven.has_sought_slope) seek_slope(thread, &proven);
    if (!sdf__has_stopped(thread->workspace)) cache->proven = proven;
    prune_unlock_program(thread);
    return proven.facts;
}
