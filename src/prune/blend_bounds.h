/* A blend bound: what a row's join does to the distance, whatever the point.
 *
 * Most rows join the distance so far, a, with one shape's, b, in a way that depends only on the gap
 * a - b. Any other accumulator that they write is an attribute, such as a colour, which the gap
 * picks or mixes. Where that is proven, two numbers say all that culling needs to know of a union.
 * The reach is how far apart a and b can be and still blend. The rise is how far the result can lie
 * above their minimum.
 *
 *     a <= b - reach   the distance wins: no accumulator changes
 *     a >= b + reach   the shape wins: the result is b, and each accumulator that the row can
 *                      change at all forgets what it held
 *     always           min(a, b, max(a, b) - reach) <= result <= min(a, b) + rise,
 *                      but for a few roundings
 *
 * For min both are next to 0, and for a smooth union the reach is about its radius. An intersection
 * is the same with a, b and the result negated. In a tree, b may be an accumulator too, which holds
 * a subtree's distance.
 *
 * The bound is proven from the join's own code, so a user's joins get one as ours do. */
#ifndef SDF_PRUNE_BLEND_BOUNDS_H
#define SDF_PRUNE_BLEND_BOUNDS_H

#include "prune/context.h"

/* A bound holds while b and the attributes are within the first of these of 0, so that no join can
 * overflow. So must a be, except that on the side where the shape wins it may reach the second:
 * loops often start from 1e38, and twice that must still be finite. */
#define BLEND_MAX_VALUE 1e30f
#define BLEND_MAX_DISTANCE 1.1e38f

/* The joins in use have well under this many. One with more gets no bound. */
enum { BLEND_MAX_PARAMETERS = 16 };

typedef struct blend_bound {
    float sense; /* 1 for a union, -1 for an intersection, 0 if there is no bound */
    float reach, rise;
    ir_value distance; /* a */
    ir_value shape;    /* b, once it is multiplied by shape_sign */
    float shape_sign;

    /* The search's outcome stands, bound or none, while the numbers that it read are the same. They
     * are the join's parameters, such as its radius. */
    bool was_sought;
    int parameter_count;
    ir_value parameters[BLEND_MAX_PARAMETERS];
    uint32_t parameter_words[BLEND_MAX_PARAMETERS];
} blend_bound;

/* Makes the plan's blend bound, and the uses that go by it, those of the row at hand. */
void sdf__update_blend_bound(const prune_context *c, struct row_plan *plan);

#endif
