/* A program in running order, with the stretches that may be skipped.
 *
 * A stretch is skipped when its condition holds in no lane that is running. Its values are then
 * garbage, which only lanes that do not need them can see. */
#ifndef SDF_IR_SCHEDULE_H
#define SDF_IR_SCHEDULE_H

#include "opt/guards.h"

typedef enum ir_step_kind {
    IR_STEP_NODE,
    IR_STEP_IF, /* opens a stretch; the value is an ir_condition */
    IR_STEP_ENDIF,
    IR_STEP_LOOP,  /* the value is the loop's END; its PHIs have no steps of their own */
    IR_STEP_REPEAT /* the same */
} ir_step_kind;

typedef struct ir_step {
    ir_step_kind kind;
    int32_t value;
} ir_step;

typedef struct ir_schedule {
    const ir *program;
    ir_outline outline;
    ir_values uniforms; /* in order; they have no steps */
    SDF_LIST(ir_step) steps;
} ir_schedule;

/* A stretch gets its test only if it costs at least `worth_testing`. */
ir_schedule sdf__ir_schedule(ir *p, int worth_testing);

/* One line for each step. */
char *sdf__ir_print(const ir_schedule *s);

#endif
