/* Bounds a program's nodes over 64 boxes at once.
 *
 * To bound straight-line code: choose its rules (rules.h), fill in an ir_bounder, call
 * sdf__ir_begin_bounding once, and then apply the rules in the order of the nodes for each set of
 * boxes. It knows nothing of loops. A user who does sets the intervals of their PHIs, and applies
 * the body's rules for each iteration. */
#ifndef SDF_ANALYSIS_INTERVALS_H
#define SDF_ANALYSIS_INTERVALS_H

#include "analysis/interval.h"
#include "analysis/rules.h"
#include "base/cpu.h"

enum { IR_BOXES = 64 };

/* A vectorised loop. */
#define IR_EACH_BOX(i) SDF_SIMD_BY(16) for (int i = 0; i < IR_BOXES; i++)

/* One value's interval in each box. */
typedef struct ir_intervals {
    float low[IR_BOXES], high[IR_BOXES];
    ir_tag tag[IR_BOXES];
} ir_intervals;

/* The boxes themselves: the intervals of the inputs x, y and z. Their tags are not read. */
enum { IR_AXES = 3 };
typedef struct ir_boxes {
    ir_intervals side[IR_AXES];
} ir_boxes;

/* But for `boxes`, each array has an entry for each node. */
typedef struct ir_bounder {
    const ir *program;
    const bool *varies;    /* as it was given to choose the rules */
    const bool *is_tagged; /* it may depend on a source; the tags of other nodes are not stored */
    const uint32_t *words; /* of the nodes that do not vary */
    const ir_boxes *boxes;
    ir_intervals *intervals;
    sdf_isa isa;
} ir_bounder;

/* Makes node 0, which stands for a missing operand, the whole line and independent. */
void sdf__ir_begin_bounding(const ir_bounder *b);

/* Sets the intervals of each rule's node, in order. */
void sdf__ir_apply_rules(const ir_bounder *b, const ir_rule *rules, int count);

static inline const ir_tag *ir_tags_of(const ir_bounder *b, ir_value v) {
    return b->intervals[b->is_tagged[v] ? v : 0].tag;
}

/* It leaves the tags as they are. */
SDF_INLINE void ir_copy_bounds(ir_intervals *to, const ir_intervals *from) {
    IR_EACH_BOX(i) {
        to->low[i] = from->low[i];
        to->high[i] = from->high[i];
    }
}

/* The same interval in every box. */
SDF_INLINE void ir_fill_intervals(ir_intervals *to, ir_interval with) {
    IR_EACH_BOX(i) {
        to->low[i] = with.low;
        to->high[i] = with.high;
        to->tag[i] = with.tag;
    }
}

#endif
