/* What an executor is given. Native code reads it by the members' offsets. */
#ifndef SDF_EXEC_CALL_H
#define SDF_EXEC_CALL_H

#include "ir/ir.h"

/* The most inputs are a point and pruning's list edges; the most outputs, a material. */
enum { EXEC_INPUTS = 12, EXEC_OUTPUTS = 8 };

/* The lanes that run in step are a group. Its memory is aligned to a cache line. */
enum { EXEC_MAX_LANES = 64, EXEC_LINE = 64 };

/* Derivatives take each eight lanes for two rows of four pixels, the lower row first. */
enum { EXEC_ROW = 4, EXEC_QUADS = 8 };

typedef struct exec_call {
    /* From the caller: */
    const float *inputs[EXEC_INPUTS];
    float *outputs[EXEC_OUTPUTS];
    int32_t count;

    /* From machine.c: */
    int32_t done; /* the lanes that have run */
    char *frame;  /* a slot for each value */
    const uint32_t *pool;
    const uint32_t *lane_numbers; /* 0, 1, 2 and so on, for the widest vector */
    ir_memories memories;
    sdf_cancel_token cancel; /* it has a count to read */

    /* Each iteration of a loop burns one unit of a group's fuel. When none is left, or on a cancel,
     * the executor stops with `done` at that group. */
    int32_t fuel;
    int32_t *fuel_at_entry; /* for each loop */
    int32_t stopped_in;     /* the loop, or -1 if all lanes ran */
} exec_call;

#endif
