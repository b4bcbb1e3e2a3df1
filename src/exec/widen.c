/* A march waits on latency, so native code runs several vectors, or ways, side by side. This writes
 * a tape out once for each way, in an order that the processor can overlap. A value that does not
 * vary between lanes is shared by the ways, and computed once. */
#include "exec/tape.h"

/* Each way runs a chunk of this many instructions, and then the next. Fewer would keep every way's
 * temporaries in registers at once, and more would not fit in the processor's window. */
enum { CHUNK = 16 };

/* A guarded block this long has enough to overlap in PART ways, so each part may skip it alone. */
enum { WORTH_SPLITTING = 100, PART = 2 };

/* The lanes of a narrow vector. */
enum { NARROW = 8 };

typedef struct widener {
    const tape *from;
    tape *to;
    sdf_arena *arena;
    int ways, vector_lanes;
    tape_value *copies; /* of each value, for each way */
} widener;

typedef struct way_set {
    int first, count;
    bool has_shared; /* false if what the ways share has been written already */
} way_set;

static tape_value copy_of(widener *w, tape_value v, int way) {
    if (v <= 0) return v;
    tape_value *copy = &w->copies[v * w->ways + (tape_varies(w->from, v) ? way : 0)];
    if (!*copy) *copy = w->to->values++;
    return *copy;
}

static int emit(widener *w, tape_instruction instruction) {
    SDF_PUSH(w->arena, w->to->code, instruction);
    return w->to->code.count - 1;
}

static void copy_instruction(widener *w, tape_instruction in, int way) {
    for (int k = 0; k < TAPE_OPERANDS; k++) in.in[k] = copy_of(w, in.in[k], way);
    in.to = copy_of(w, in.to, way);
    in.way = (uint8_t)way;
    if (tape_uses_rows(in.op)) in.extra += (uint32_t)(way * w->from->rows);
    emit(w, in);
}

static bool writes_shared(const widener *w, const tape_instruction *in) {
    return in->to && !tape_varies(w->from, in->to);
}

/* The truth in any of the ways. */
static tape_value gathered(widener *w, tape_value truth, way_set ways) {
    tape_value any = copy_of(w, truth, ways.first);
    for (int i = 1; i < ways.count && tape_varies(w->from, truth); i++) {
        emit(w, (tape_instruction){IR_LOGICAL_OR,
                                   true,
                                   0,
                                   w->to->values,
                                   {any, copy_of(w, truth, ways.first + i)},
                                   0});
        any = w->to->values++;
    }
    return any;
}

/* A shared variable must not change until every way has read it. Texels are found by reading single
 * lanes of a slot, which stalls the processor if that was only just written. */
static bool ends_chunk(const widener *w, const tape_instruction *in) {
    bool starts_texel = in->op == IR_TARGET_TEXEL && in[-1].op != IR_TARGET_TEXEL;
    return starts_texel || tape_is_control(in->op) || (in->op == TAPE_MOVE && writes_shared(w, in));
}

static int copy_chunk(widener *w, int start, way_set ways) {
    const tape_instruction *code = w->from->code.at;
    int end = start + 1;
    while (end < w->from->code.count && end - start < CHUNK && !ends_chunk(w, &code[end])) end++;
    for (int way = 0; way < ways.count; way++)
        for (int i = start; i < end; i++)
            if (!writes_shared(w, &code[i]) || (!way && ways.has_shared))
                copy_instruction(w, code[i], ways.first + way);
    return end;
}

/* Roughly how long the next instruction may wait on this one, in sums. */
static int wait_after(int op) {
    if (op == IR_DIV || op == IR_SQRT || op == IR_LOAD || op == IR_TARGET_TEXEL) return 5;
    return op == IR_ADD || op == IR_SUB || op == IR_MUL;
}

/* Two narrow ways keep the processor busy only where few instructions wait. */
static bool is_worth_splitting(const widener *w, int skip) {
    const tape_instruction *code = w->from->code.at;
    int length = (int)code[skip].extra - skip, waits = 0;
    for (int i = skip; i < skip + length; i++) {
        if (code[i].op == TAPE_HEAD) return false;
        waits += wait_after(code[i].op);
    }
    return length >= WORTH_SPLITTING && tape_varies(w->from, code[skip].in[0]) &&
           (w->vector_lanes > NARROW || 2 * waits <= length);
}

static void copy_range(widener *w, int start, int end, way_set ways);

static void copy_block(widener *w, int skip, way_set ways) {
    sdf__check_stack(w->arena);
    const tape_instruction *in = &w->from->code.at[skip];
    tape_value any = gathered(w, in->in[0], ways);
    int jump = emit(w, (tape_instruction){.op = TAPE_SKIP, .in = {any}});
    if (ways.count > PART && is_worth_splitting(w, skip)) {
        for (int i = skip; i < (int)in->extra; i++)
            if (writes_shared(w, &w->from->code.at[i])) copy_instruction(w, w->from->code.at[i], 0);
        for (int way = 0; way < ways.count; way += PART)
            copy_block(w, skip, (way_set){ways.first + way, PART, false});
    } else {
        copy_range(w, skip + 1, (int)in->extra, ways);
    }
    int join = emit(w, (tape_instruction){.op = TAPE_JOIN});
    w->to->code.at[jump].extra = (uint32_t)join;
}

static void copy_range(widener *w, int start, int end, way_set ways) {
    for (int i = start; i < end;) {
        tape_instruction in = w->from->code.at[i];
        if (!tape_is_control(in.op)) {
            i = copy_chunk(w, i, ways);
            continue;
        }
        if (in.op == TAPE_SKIP) copy_block(w, i, ways);
        if (in.op == TAPE_HEAD) w->to->loops.at[in.extra].head = emit(w, in);
        if (in.op == TAPE_REPEAT) {
            in.in[0] = gathered(w, in.in[0], ways);
            w->to->loops.at[in.extra].repeat = emit(w, in);
        }
        i = 1 + (in.op == TAPE_SKIP ? (int)in.extra : i);
    }
}

tape *sdf__widen_tape(const tape *t, int ways, int vector_lanes, sdf_arena *arena) {
    widener w = {t,    SDF_COPY(arena, t, 1), arena,
                 ways, vector_lanes,          SDF_NEW(arena, tape_value, t->values * ways)};
    w.to->code = (tape_code){0};
    w.to->varies.count = 0;
    w.to->loops.at = SDF_COPY(arena, t->loops.at, t->loops.count);
    w.to->values = 1;
    w.to->rows *= ways;
    copy_range(&w, 0, t->code.count, (way_set){0, ways, true});
    return w.to;
}
