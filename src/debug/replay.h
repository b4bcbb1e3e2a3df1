/* Runs an annotated program for one pixel or point, a node at a time. It gives the values that the
 * executors give, far more slowly, and can tell how each came about. */
#ifndef SDF_DEBUG_REPLAY_H
#define SDF_DEBUG_REPLAY_H

#include "debug/annotated.h"

/* A pixel runs with the rest of its quad, for the derivatives: lower left, lower right, upper left
 * and upper right. */
enum { REPLAY_LANES = 4, REPLAY_INPUTS = 6 };

/* Where a NaN was made, from operands that were not. */
typedef struct nan_origin {
    ir_value node; /* 0 if the value is no NaN */
    float a, b;
} nan_origin;

typedef struct replay {
    /* From the caller: */
    float inputs[REPLAY_LANES][REPLAY_INPUTS];
    int lane; /* the one to tell of */
    void (*tell)(struct replay *r, const debug_event *event);
    void *listener;

    const debug_program *program;
    ir_memories memories;
    sdf_arena *arena;
    bool has_derivatives;
    struct replay_node *nodes;
} replay;

replay sdf__new_replay(const debug_program *program, ir_memories memories, sdf_arena *arena);

/* Returns false if the loops pass that many iterations. */
bool sdf__replay(replay *r, int max_iterations);

/* What a node holds now, in the lane. */
uint32_t sdf__replayed_word(const replay *r, ir_value v);
nan_origin sdf__replayed_origin(const replay *r, ir_value v);

#endif
