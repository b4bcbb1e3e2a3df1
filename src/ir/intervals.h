/* Bounds on a program's values over 64 boxes at once.
 *
 * Rounding keeps order, so each operation on the ends of its operands' intervals bounds the floats
 * that it can give. Both zeros count as one number. */
#ifndef SDF_IR_INTERVALS_H
#define SDF_IR_INTERVALS_H

#include "base/cpu.h"
#include "ir/ir.h"

enum { IR_BOXES = 64 };

/* A tag is these flags, and above them the node whose value this one has throughout the box. */
enum { MAY_BE_NAN = 1, DEPENDS = 2 /* on the accumulators */, NEGATED = 4, TAG_SHIFT = 3 };

/* A truth is 0 or 1. An integer has no bounds. */
typedef struct ir_intervals {
    float low[IR_BOXES], high[IR_BOXES];
    int32_t tag[IR_BOXES];
} ir_intervals;

typedef struct ir_bounding {
    const ir *program;
    const bool *accumulated;
    const uint32_t *words; /* of each node that does not vary */
    const bool *varies;
    ir_intervals *intervals; /* of each node */
    const ir_value *nodes;   /* to be bounded, in order */
    int count;
} ir_bounding;

/* The batch is an ir_bounding. */
extern const sdf_kernels sdf_ir_bound;

#endif
