#include "exec/interpreter.h"

#include <string.h>

/* A value, or a word of the pool, fills LINES cache lines. The pool follows the frame. */
enum { LINE_LANES = EXEC_LINE / 4, LINES = INTERPRETER_LANES / LINE_LANES };

typedef struct instruction {
    uint32_t op;
    uint32_t to, in[3]; /* in words from the frame's start */
    uint32_t extra;     /* a row is given in the same way */
} instruction;

struct interpreter {
    int count;
    instruction *code;
    int *heads; /* of the loops */
};

static uint32_t place_of(const tape *t, tape_value v) {
    return (uint32_t)(v < 0 ? t->slots + tape_pool_index(v) : t->slot[v]) * INTERPRETER_LANES;
}

interpreter *sdf__make_interpreter(const tape *t, sdf_arena *keep) {
    interpreter *program = SDF_NEW(keep, interpreter, 1);
    *program = (interpreter){t->code.count, SDF_NEW(keep, instruction, t->code.count),
                             SDF_NEW(keep, int, t->loops.count)};
    for (int i = 0; i < t->code.count; i++) {
        const tape_instruction *from = &t->code.at[i];
        instruction *to = &program->code[i];
        *to = (instruction){.op = from->op, .to = place_of(t, from->to), .extra = from->extra};
        for (int k = 0; k < 3; k++) to->in[k] = place_of(t, from->in[k]);
        if (tape_uses_rows(from->op))
            to->extra = ((uint32_t)t->first_row + from->extra) * INTERPRETER_LANES;
    }
    for (int i = 0; i < t->loops.count; i++) program->heads[i] = t->loops.at[i].head;
    return program;
}

/* Runs `statement` for each lane i of the values at to, a, b and c. */
#define EACH_LANE(statement)                                                                       \
    {                                                                                              \
        uint32_t *to = frame + in->to;                                                             \
        const uint32_t *a = frame + in->in[0], *b = frame + in->in[1], *c = frame + in->in[2];     \
        SDF_UNROLL                                                                                 \
        for (int line = 0; line < LINES;                                                           \
             line++, to += LINE_LANES, a += LINE_LANES, b += LINE_LANES, c += LINE_LANES) {        \
            SDF_SIMD_BY(16) for (int i = 0; i < LINE_LANES; i++) statement;                        \
        }                                                                                          \
    }

SDF_INLINE uint32_t pick(uint32_t truth, uint32_t a, uint32_t b) {
    return b ^ ((a ^ b) & (uint32_t)((int32_t)truth >> 31));
}

SDF_INLINE bool any_lane(const uint32_t *frame, const instruction *in) {
    const uint32_t *a = frame + in->in[0];
    uint32_t merged[LINE_LANES];
    SDF_SIMD_BY(16)
    for (int i = 0; i < LINE_LANES; i++)
        merged[i] = a[i] | a[i + LINE_LANES] | a[i + 2 * LINE_LANES] | a[i + 3 * LINE_LANES];
    uint64_t pairs[LINE_LANES / 2], all = 0;
    memcpy(pairs, merged, sizeof pairs);
    SDF_UNROLL
    for (int i = 0; i < LINE_LANES / 2; i++) all |= pairs[i];
    return all & 0x8000000080000000u;
}

SDF_INLINE void differentiate(uint32_t *frame, const instruction *in, int neighbour) {
    uint32_t lanes[INTERPRETER_LANES], *lane = lanes;
    EACH_LANE(lane[line * LINE_LANES + i] = a[i])
    for (int i = 0; i < INTERPRETER_LANES; i++)
        frame[in->to + (uint32_t)i] = ir_compute_SUB(lanes[i | neighbour], lanes[i & ~neighbour]);
}

/* Half a group is run twice over. */
SDF_INLINE void read_input(uint32_t *to, const float *from, int count) {
    enum { HALF = INTERPRETER_LANES / 2 };
    memcpy(to, from, HALF * sizeof *to);
    memcpy(to + HALF, from + (count > HALF ? HALF : 0), HALF * sizeof *to);
}

SDF_INLINE void write_output(float *output, uint32_t *frame, const instruction *in, int count) {
    EACH_LANE(if (line * LINE_LANES < count) output[line * LINE_LANES + i] = sdf_bits_float(a[i]))
}

SDF_INLINE void fetch(uint32_t *frame, const instruction *in, const exec_call *call) {
    uint32_t word = call->memories.words[in->extra][frame[in->in[0]]];
    EACH_LANE(to[i] = word)
}

SDF_INLINE void use_rows(uint32_t *frame, const instruction *in) {
    enum { ROW_BYTES = INTERPRETER_LANES * sizeof *frame };
    uint32_t *rows = frame + in->extra;
    const uint32_t *at = frame + in->in[0], *words = frame + in->in[1];
    switch (in->op) {
    case TAPE_CLEAR: memset(rows, 0, *at * sizeof *rows); break;
    case TAPE_LOAD_ROW: memcpy(frame + in->to, rows + *at, ROW_BYTES); break;
    case TAPE_STORE_ROW: memcpy(rows + *at, words, ROW_BYTES); break;
    case TAPE_GATHER: EACH_LANE(to[i] = rows[a[i]]) break;
    default:
        for (int i = 0; i < INTERPRETER_LANES; i++) rows[at[i]] = words[i];
    }
}

#define CASE(op, expression)                                                                       \
    case op:                                                                                       \
        EACH_LANE(to[i] = expression) break;
#define COMPUTED(name, ...) CASE(IR_##name, ir_compute_##name(a[i], b[i]))
#define PAIR(first, second, side)                                                                  \
    CASE(TAPE_##first##_##second##_##side,                                                         \
         (side) ? ir_compute_##second(c[i], ir_compute_##first(a[i], b[i]))                        \
                : ir_compute_##second(ir_compute_##first(a[i], b[i]), c[i]))

// NOLINTNEXTLINE(readability-function-size): one switch is one dispatch, with a loop in each case
SDF_INLINE bool run_group(const interpreter *program, exec_call *call) {
    uint32_t *frame = __builtin_assume_aligned(call->frame, EXEC_LINE);
    const instruction *code = program->code;
    const uint32_t *lists = call->memories.words[IR_LISTS];
    int32_t fuel = call->fuel;
    for (const instruction *in = code, *end = code + program->count; in < end; in++) {
        switch (in->op) {
            IR_COMPUTED(COMPUTED)
            TAPE_PAIRS(PAIR)
            CASE(IR_SELECT, pick(a[i], b[i], c[i]))
            CASE(TAPE_AND_NOT, a[i] & ~b[i])
            CASE(TAPE_MOVE, a[i])
            CASE(TAPE_KEEP, pick(a[i], b[i], to[i]))
            CASE(IR_LOAD, call->memories.words[in->extra][ir_compute_UMIN(a[i], b[i])])
            CASE(IR_COLUMN, lists[lists[a[i]] + in->extra])
            CASE(TAPE_LANE, (uint32_t)(line * LINE_LANES + i))
        case TAPE_CLEAR:
        case TAPE_LOAD_ROW:
        case TAPE_STORE_ROW:
        case TAPE_GATHER:
        case TAPE_SCATTER: use_rows(frame, in); break;
        case TAPE_FETCH: fetch(frame, in, call); break;
        case IR_DDX: differentiate(frame, in, 1); break;
        case IR_DDY: differentiate(frame, in, EXEC_ROW); break;
        case IR_INPUT:
            read_input(frame + in->to, call->inputs[in->extra] + call->done,
                       call->count - call->done);
            break;
        case TAPE_OUTPUT:
            write_output(call->outputs[in->extra] + call->done, frame, in,
                         call->count - call->done);
            break;
        case TAPE_SKIP: in = any_lane(frame, in) ? in : code + in->extra; break;
        case TAPE_HEAD: call->fuel_at_entry[in->extra] = fuel; break;
        case TAPE_REPEAT:
            if (!any_lane(frame, in)) break;
            call->stopped_in = (int32_t)in->extra;
            if (--fuel < 0 || sdf__is_cancelled(call->cancel)) return false;
            in = code + program->heads[in->extra];
            break;
        default: break;
        }
    }
    return true;
}

SDF_INLINE void interpret(const void *batch, const void *program) {
    exec_call *call = *(exec_call *const *)batch;
    for (; call->done < call->count; call->done += INTERPRETER_LANES)
        if (!run_group(program, call)) return;
    call->stopped_in = -1;
}
SDF_STAMP(interpret, interpret)

const sdf_kernels sdf__interpret = SDF_KERNELS(interpret);
