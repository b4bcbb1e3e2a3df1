/* A program in running order, as opt/schedule.c makes it and executors and exports take it.
 *
 * A guarded block is a run of steps that is skipped when its condition holds in no running lane.
 * Its values are then garbage, which only lanes that do not need them can see. */
#ifndef SDF_IR_SCHEDULE_H
#define SDF_IR_SCHEDULE_H

#include "ir/outline.h"

/* A truth value's number, negated for "not". */
typedef int32_t ir_condition;

static inline ir_value ir_tested(ir_condition c) { return c < 0 ? -c : c; }

typedef enum ir_step_kind {
    IR_STEP_NODE,
    IR_STEP_IF, /* opens a guarded block; the value is an ir_condition */
    IR_STEP_ENDIF,
    IR_STEP_LOOP,  /* the value is the loop's END; its PHIs have no steps of their own */
    IR_STEP_REPEAT /* closes a loop, with the same value */
} ir_step_kind;

typedef struct ir_step {
    ir_step_kind kind;
    int32_t value;
} ir_step;

typedef struct ir_schedule {
    const ir *program;
    ir_outline outline; /* a block's test counts as a use */
    ir_values uniforms; /* in order; they have no steps */
    SDF_LIST(ir_step) steps;
} ir_schedule;

/* One line for each step. */
char *sdf__ir_print(const ir_schedule *s);

#endif
