/* What a row does to the distance, whatever the point.
 *
 * Most rows join the distance so far, a, with one shape's, b, in a way that depends only on the gap
 * between them. Where that is proven, one reach k says all that pruning needs of a union:
 *
 *     a <= b - k   no accumulator changes
 *     a >= b + k   those that the row can change forget what they held, and the distance is b
 *     always       min(a, b, max(a, b) - k) <= distance <= min(a, b) + rise, but for rounding
 *
 * An intersection is the same with each distance negated. In a tree, b may be an accumulator too.
 */
#ifndef SDF_PRUNE_BLEND_BOUNDS_H
#define SDF_PRUNE_BLEND_BOUNDS_H

#include "analysis/intervals.h"

enum { IR_LAW_NUMBERS = 16 };

/* A law holds while b, and all that it mixes, is within IR_LAW_VALUES of 0. So must a be, except
 * that on the side where it is forgotten it may reach IR_LAW_DISTANCES. */
#define IR_LAW_DISTANCES 1.1e38f
#define IR_LAW_VALUES 1e30f

typedef struct ir_law {
    float sense; /* 1 for a union, -1 for an intersection, 0 if there is no law */
    float reach, rise;
    ir_value distance, shape; /* a, and b once it is multiplied by shape_sign */
    float shape_sign;
    bool is_sought; /* with these numbers of the row: */
    int count;
    ir_value nodes[IR_LAW_NUMBERS];
    uint32_t words[IR_LAW_NUMBERS];
} ir_law;

/* How a row uses an accumulator. The last three go by its law. */
enum { IS_READ = 1, IS_WRITTEN = 2, IS_CHANGED = 4, IS_DISTANCE = 8, IS_SHAPE = 16 };

/* The rules for one kind of row: of each select that the row decides, only one arm. */
typedef struct ir_plan {
    const ir_fold *fold; /* NULL for none */
    uint64_t decisions;
    ir_rule *rules; /* those of the shape, and then those that depend on the accumulators */
    int shape_count, count;
    ir_value *next; /* for each accumulator */
    ir_law law;     /* of its latest row */
    uint8_t uses[IR_MAX_ACCUMULATORS];
} ir_plan;

/* Updates the plan's law for the row whose words are in `model`. That has intervals of its own,
 * and `roles` is scratch for each node. */
void sdf__find_law(ir_plan *plan, ir_bounding model, sdf_isa isa, int32_t *roles);

#endif
