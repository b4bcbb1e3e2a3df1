/* A program as a list of vector instructions, which either executor takes.
 *
 * All lanes run in step. A loop goes round until none wants another iteration; a lane that has left
 * goes on computing garbage, and only its results and its arrays are protected.
 *
 * Arrays lie in the frame, as rows of one slot each. A row holds the same word of every lane's
 * array, so lanes that agree on an index need only one vector's load or store. */
#ifndef SDF_EXEC_TAPE_H
#define SDF_EXEC_TAPE_H

#include "ir/schedule.h"

/* The pairs that the interpreter fuses, to save a dispatch and a trip through memory.
 * X(first, second, side): second(first(a, b), c), or on side 1, second(c, first(a, b)). */
/* clang-format off */
#define TAPE_SECONDS(X, first) \
    X(first, ADD, 0) X(first, MUL, 0) X(first, SUB, 0) X(first, SUB, 1) \
    X(first, LESSER, 0) X(first, GREATER, 0)
#define TAPE_PAIRS(X) \
    TAPE_SECONDS(X, ADD) TAPE_SECONDS(X, SUB) TAPE_SECONDS(X, MUL) \
    TAPE_SECONDS(X, ABS) TAPE_SECONDS(X, FLOOR) TAPE_SECONDS(X, GREATER) \
    X(MAX, MAX, 0) X(MAX, MAX, 1) X(MIN, MIN, 0) X(MIN, MIN, 1) \
    X(SQRT, SUB, 0) X(SQRT, ADD, 0) X(ADD, SQRT, 0) \
    X(ADD, ABS, 0) X(SUB, ABS, 0) X(MUL, FLOOR, 0) X(DIV, FLOOR, 0)
/* clang-format on */

/* Besides the IR's computed operations, and those of its others that give a value and belong to no
 * loop. */
typedef enum tape_op {
    TAPE_AND_NOT = IR_OP_COUNT, /* a and not b */
#define X(first, second, side) TAPE_##first##_##second##_##side,
    TAPE_PAIRS(X)
#undef X
        TAPE_MOVE, /* a, into a variable: a value that is written more than once */
    TAPE_FETCH,    /* word a of memory `extra`, where a is the same in every lane */
    TAPE_KEEP,     /* b, into the lanes of a variable in which a holds */
    TAPE_LANE,     /* each lane's number within its vector */

    /* For these, a counts words from the start of row `extra`. It is the same in every lane, but
     * for the last two. */
    TAPE_CLEAR,     /* zeros, into all the words before a */
    TAPE_LOAD_ROW,  /* the row at a */
    TAPE_STORE_ROW, /* b, into the row at a */
    TAPE_GATHER,    /* the word at a */
    TAPE_SCATTER,   /* b, into the word at a */

    TAPE_OUTPUT, /* a, into output `extra` */
    TAPE_SKIP,   /* goes to the JOIN at `extra` if a holds in no lane */
    TAPE_JOIN,
    TAPE_HEAD,   /* of loop `extra` */
    TAPE_REPEAT, /* goes back to the HEAD of loop `extra` if a holds in any lane */
    TAPE_OP_COUNT
} tape_op;

/* Above 0, a value with one word for each lane. Below 0, word -1 - n of the pool, which holds what
 * is the same throughout a frame. */
typedef int32_t tape_value;

static inline int tape_pool_index(tape_value v) { return -1 - v; }

enum { TAPE_OPERANDS = 4 };

typedef struct tape_instruction {
    uint16_t op; /* an ir_op or a tape_op */
    bool truth;  /* what it writes is one */
    uint8_t way; /* which vector of a group an INPUT or OUTPUT takes */
    tape_value to;

    /* An operation on two that is given four means in[2] ? op(in[0], in[1]) : in[3]. A comparison
     * that is given three holds only where in[2] does. */
    tape_value in[TAPE_OPERANDS];
    uint32_t extra;
} tape_instruction;

typedef struct tape_loop {
    int head, repeat; /* instructions */
    int parent;       /* -1 if there is none */
    uint32_t source;
} tape_loop;

/* One step of a frame's preparation, on an array of words. Step i writes word i. */
typedef struct tape_uniform {
    uint16_t op;
    int32_t in[IR_MAX_OPERANDS];
    uint32_t extra;
} tape_uniform;

typedef SDF_LIST(tape_instruction) tape_code;

typedef struct tape {
    tape_code code;
    SDF_LIST(tape_loop) loops;
    SDF_LIST(tape_uniform) uniforms;
    SDF_LIST(int32_t) pool; /* which of those words each entry is */
    int values;             /* one more than the last */
    int *slot; /* of each value in a frame of memory; values that never overlap share */
    int slots;
    int rows, first_row;   /* how many of the slots are rows, and which is the first */
    SDF_LIST(bool) varies; /* of each value, until the tape is widened: see analysis/varying.h */
    bool has_derivatives;
} tape;

static inline bool tape_varies(const tape *t, tape_value v) { return v > 0 && t->varies.at[v]; }

static inline bool tape_is_control(int op) {
    return op == TAPE_SKIP || op == TAPE_JOIN || op == TAPE_HEAD || op == TAPE_REPEAT;
}

static inline bool tape_uses_rows(int op) {
    return op == TAPE_CLEAR || op == TAPE_LOAD_ROW || op == TAPE_STORE_ROW || op == TAPE_GATHER ||
           op == TAPE_SCATTER;
}

/* The instructions that an executor has for two operations in one. */
typedef enum tape_fusion {
    TAPE_FUSE_NOTHING,
    TAPE_FUSE_PAIRS, /* those of TAPE_PAIRS */
    TAPE_FUSE_MASKS  /* an operation in some lanes only; see tape_instruction */
} tape_fusion;

/* A slot holds `lanes` words, which is a power of two. */
tape *sdf__make_tape(const ir_schedule *schedule, tape_fusion fusion, int lanes);

/* For native code: each instruction, once for each of `ways` vectors. */
tape *sdf__widen_tape(const tape *t, int ways, int vector_lanes, sdf_arena *arena);

void sdf__assign_slots(tape *t, sdf_arena *arena);

#endif
