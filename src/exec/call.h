/* What an executor is given. Native code knows this layout. */
#ifndef SDF_EXEC_CALL_H
#define SDF_EXEC_CALL_H

#include "ir/ir.h"

#include <stdatomic.h>

enum { EXEC_INPUTS = 12, EXEC_OUTPUTS = 33, EXEC_MAX_LANES = 64, EXEC_LINE = 64 };

/* Derivatives take each eight lanes for two rows of four pixels, the lower row first. */
enum { EXEC_ROW = 4, EXEC_QUADS = 8 };

typedef struct exec_call {
    const float *inputs[EXEC_INPUTS];
    float *outputs[EXEC_OUTPUTS];
    const uint32_t *pool;
    const uint32_t *memory[IR_MEMORIES];
    char *frame;
    const atomic_bool *cancelled;
    int32_t done, count; /* the lanes still to run */

    /* Each turn of a loop burns one unit of a group's fuel. When none is left, or on a cancel, the
     * executor stops with `done` at that group. */
    int32_t fuel;
    int32_t *fuel_at_entry; /* for each loop */
    int32_t stopped_in;     /* the loop, or -1 if all lanes ran */
} exec_call;

#endif
