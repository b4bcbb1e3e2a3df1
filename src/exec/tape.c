/* From a schedule to a tape: gives guarded blocks and loops their masks, and makes PHIs moves. */
#include "exec/tape.h"

#include "analysis/varying.h"
#include "base/cpu.h"
#include "exec/fusion.h"
#include "ir/arrays.h"

/* Each array is followed by a spare row, where lanes that are not running scatter their words. */
enum { SPARE_ROWS = 1 };

/* The constants that addresses need are shared through a cache of this many. */
enum { CACHED_CONSTANTS = 61 };

/* How many of a loop's PHIs are searched for one that can hold a result. */
enum { MAX_HOLDERS = 64 };

/* A guarded block or a loop that is being written. */
typedef struct nest {
    tape_value outer_mask;
    int skip; /* its instruction */
} nest;

typedef struct writer {
    const ir *p;
    const ir_outline *outline;
    tape *t;
    const bool *varies; /* of each node */
    fusion_plan fusions;
    tape_value *value;  /* of each node */
    int *word;          /* of each uniform node */
    ir_values *results; /* of each END */
    tape_value mask;    /* the lanes that are running; 0 for all */
    nest *nests;
    int depth;
    int loop; /* the innermost that is open, or -1 */
    ir_array_layout arrays;
    uint32_t lanes; /* in a row */
    tape_value constants[CACHED_CONSTANTS];
} writer;

static int emit(writer *w, tape_instruction instruction) {
    SDF_PUSH(w->p->arena, w->t->code, instruction);
    return w->t->code.count - 1;
}

static tape_value new_value(writer *w, bool varies) {
    SDF_PUSH(w->p->arena, w->t->varies, varies);
    return w->t->values++;
}

/* A new value that is no node's, such as a mask. */
static tape_value compute(writer *w, int op, bool is_truth, tape_value a, tape_value b) {
    tape_value to = new_value(w, tape_varies(w->t, a) || tape_varies(w->t, b));
    emit(w, (tape_instruction){.op = (uint16_t)op, .truth = is_truth, .to = to, .in = {a, b}});
    return to;
}

static tape_value move(writer *w, tape_value to, bool is_truth, tape_value from) {
    emit(w, (tape_instruction){.op = TAPE_MOVE, .truth = is_truth, .to = to, .in = {from}});
    return to;
}

static bool is_truth(const writer *w, ir_value v) { return ir_type_of(w->p, v) == IR_BOOL; }

static tape_value value_of(writer *w, ir_value v) {
    if (v && !w->value[v] && ir_is_uniform(w->p, v)) {
        SDF_PUSH(w->p->arena, w->t->pool, w->word[v]);
        w->value[v] = -w->t->pool.count;
    }
    return w->value[v];
}

static void list_uniforms(writer *w, ir_values uniforms) {
    for (int i = 0; i < uniforms.count; i++) {
        const ir_node *n = ir_at(w->p, uniforms.at[i]);
        tape_uniform step = {.op = n->op, .extra = n->extra};
        for (int k = 0; k < IR_MAX_OPERANDS; k++) step.in[k] = w->word[n->in[k]];
        w->word[uniforms.at[i]] = i;
        SDF_PUSH(w->p->arena, w->t->uniforms, step);
    }
}

/* A word of the pool that is no node's. */
static tape_value constant(writer *w, uint32_t bits) {
    tape *t = w->t;
    tape_value *cached = &w->constants[bits % CACHED_CONSTANTS];
    if (*cached && t->uniforms.at[t->pool.at[tape_pool_index(*cached)]].extra == bits)
        return *cached;
    SDF_PUSH(w->p->arena, t->pool, t->uniforms.count);
    SDF_PUSH(w->p->arena, t->uniforms, (tape_uniform){.op = IR_CONSTANT, .extra = bits});
    return *cached = -t->pool.count;
}

static tape_value in_running_lanes(writer *w, tape_value a, tape_value otherwise) {
    tape_value to = new_value(w, true);
    emit(w, (tape_instruction){.op = IR_SELECT, .to = to, .in = {w->mask, a, otherwise}});
    return to;
}

/* A lane that is not running shows its neighbours the derivative's second operand. */
static tape_value mask_for_derivative(writer *w, tape_value a, tape_value otherwise) {
    w->t->has_derivatives = true;
    return w->mask ? in_running_lanes(w, a, otherwise) : a;
}

/* Where the row of an access starts. Its index may be garbage. */
static tape_value row_of(writer *w, ir_value access) {
    ir_value index = ir_operand(w->p, access, 1);
    uint32_t last = w->arrays.of[access].words - 1;
    if (ir_is_constant(w->p, index))
        return constant(w, ir_compute_UMIN(ir_constant_bits(w->p, index), last) * w->lanes);
    tape_value given = value_of(w, index);
    tape_value clamped = compute(w, IR_UMIN, false, given, constant(w, last));
    return compute(w, IR_SHL, false, clamped, constant(w, (uint32_t)__builtin_ctz(w->lanes)));
}

static tape_value own_word(writer *w, tape_value row) {
    tape_value lane = new_value(w, true);
    emit(w, (tape_instruction){.op = TAPE_LANE, .to = lane});
    return compute(w, IR_IADD, false, row, lane);
}

static tape_value load(writer *w, ir_extent array, tape_value row) {
    tape_instruction made = {.op = TAPE_LOAD_ROW, .in = {row}, .extra = array.first};
    if (tape_varies(w->t, row)) {
        made.op = TAPE_GATHER;
        made.in[0] = own_word(w, row);
    }
    made.to = new_value(w, true);
    emit(w, made);
    return made.to;
}

static void store(writer *w, ir_extent array, tape_value row, tape_value word) {
    bool is_masked = tape_varies(w->t, w->mask);
    tape_instruction made = {.op = TAPE_STORE_ROW, .in = {row, word}, .extra = array.first};
    if (tape_varies(w->t, row)) {
        if (is_masked) row = in_running_lanes(w, row, constant(w, array.words * w->lanes));
        made.op = TAPE_SCATTER;
        made.in[0] = own_word(w, row);
    } else if (is_masked) {
        made.in[1] = in_running_lanes(w, word, load(w, array, row));
    }
    emit(w, made);
}

/* A version has no value on the tape. */
static void write_array_node(writer *w, ir_value v) {
    ir_extent array = w->arrays.of[v];
    if (ir_op_of(w->p, v) == IR_ARRAY) {
        tape_value end = constant(w, array.words * w->lanes);
        emit(w, (tape_instruction){.op = TAPE_CLEAR, .in = {end}, .extra = array.first});
        return;
    }
    tape_value row = row_of(w, v);
    if (ir_op_of(w->p, v) == IR_ARRAY_LOAD)
        w->value[v] = load(w, array, row);
    else
        store(w, array, row, value_of(w, ir_operand(w->p, v, 2)));
}

static void write_node(writer *w, ir_value v) {
    const ir_node *n = ir_at(w->p, v);
    if (n->op == IR_RESULT || w->fusions.fused_uses[v] == w->outline->uses[v]) return;
    if (ir_has(w->p, v, IR_USES_ARRAY)) {
        write_array_node(w, v);
        return;
    }
    if (n->op == IR_BITS || n->op == IR_FLOAT) { /* a word has no type here */
        w->value[v] = w->value[n->in[0]];
        return;
    }
    fused_node fused = sdf__fused_node(&w->fusions, v);
    tape_instruction made = {.op = fused.op,
                             .truth = is_truth(w, v),
                             .to = new_value(w, w->varies[v]),
                             .extra = n->extra};
    for (int i = 0; i < TAPE_OPERANDS; i++) made.in[i] = value_of(w, fused.in[i]);
    if (n->op == IR_LOAD && !w->varies[v]) {
        made.op = TAPE_FETCH;
        made.in[0] = compute(w, IR_UMIN, false, made.in[0], made.in[1]);
        made.in[1] = 0;
    }
    if (ir_has(w->p, v, IR_READS_OTHER_LANES))
        made.in[0] = mask_for_derivative(w, made.in[0], made.in[1]);
    w->value[v] = made.to;
    emit(w, made);
}

static void open_block(writer *w, ir_condition c) {
    tape_value tested = value_of(w, ir_tested(c)), mask = w->mask;
    bool narrows_mask = mask && w->varies[ir_tested(c)]; /* or else all lanes go in, or none */
    if (narrows_mask)
        tested = compute(w, c < 0 ? TAPE_AND_NOT : IR_LOGICAL_AND, true, mask, tested);
    else if (c < 0)
        tested = compute(w, IR_NOT, true, tested, 0);
    if (narrows_mask || !mask) w->mask = tested;
    int skip = emit(w, (tape_instruction){.op = TAPE_SKIP, .in = {tested}});
    w->nests[w->depth++] = (nest){mask, skip};
}

static void close_block(writer *w) {
    nest closed = w->nests[--w->depth];
    int join = emit(w, (tape_instruction){.op = TAPE_JOIN});
    w->t->code.at[closed.skip].extra = (uint32_t)join;
    w->mask = closed.outer_mask;
}

/* If lanes can leave at different times, the loop has a mask of its own, as a variable. */
static void open_loop(writer *w, ir_value end) {
    ir_values phis = sdf__ir_scalar_phis(w->p, w->outline, end);
    open_block(w, ir_loop_entry(w->p, end));
    if (w->varies[end]) w->mask = move(w, new_value(w, true), true, w->mask);
    for (int i = 0; i < phis.count; i++) {
        ir_value phi = phis.at[i];
        tape_value first = value_of(w, ir_phi_first(w->p, phi));
        w->value[phi] = move(w, new_value(w, w->varies[phi]), is_truth(w, phi), first);
    }
    int head = emit(w, (tape_instruction){.op = TAPE_HEAD, .extra = (uint32_t)w->t->loops.count});
    SDF_PUSH(w->p->arena, w->t->loops, (tape_loop){head, 0, w->loop, ir_loop_source(w->p, end)});
    w->loop = w->t->loops.count - 1;
}

/* The node's value, copied if it is one of the variables that the loop's end overwrites. Those were
 * numbered in a row. */
static tape_value lasting_value(writer *w, ir_values phis, ir_value v) {
    tape_value value = value_of(w, v);
    bool is_overwritten =
        phis.count && value >= w->value[phis.at[0]] && value <= w->value[phis.at[phis.count - 1]];
    return is_overwritten ? compute(w, TAPE_MOVE, is_truth(w, v), value, 0) : value;
}

/* A PHI that stops changing when its lane leaves can hold a result too, which saves keeping a copy.
 * Returns the PHI's place in the list, or -1. An executor with mask registers keeps results by a
 * masked store, which the next iteration would be slow to read. */
static int phi_to_hold(const writer *w, ir_values phis, const ir_value *held, ir_value value) {
    if (w->fusions.fusion == TAPE_FUSE_MASKS) return -1;
    for (int i = 0; i < min_int(phis.count, MAX_HOLDERS); i++) {
        ir_value phi = phis.at[i];
        if (w->varies[phi] && !held[i] && (value == phi || value == ir_phi_next(w->p, phi)))
            return i;
    }
    return -1;
}

/* Where all lanes leave together, a result needs no protecting. Returns the value that each PHI is
 * to hold, or 0. */
static const ir_value *keep_results(writer *w, ir_value end, ir_values phis) {
    ir_value *held = SDF_NEW(w->p->arena, ir_value, phis.count);
    for (int i = 0; i < w->results[end].count; i++) {
        ir_value result = w->results[end].at[i], value = ir_result_value(w->p, result);
        int holder = w->varies[end] ? phi_to_hold(w, phis, held, value) : -1;
        if (holder >= 0) {
            held[holder] = value;
            w->value[result] = w->value[phis.at[holder]];
        } else if (w->varies[end]) {
            w->value[result] =
                compute(w, TAPE_KEEP, is_truth(w, result), w->mask, value_of(w, value));
        } else {
            w->value[result] = lasting_value(w, phis, value);
        }
    }
    return held;
}

static void advance_phis(writer *w, ir_value end, ir_values phis, const ir_value *held,
                         tape_value again) {
    tape_value *next = SDF_NEW(w->p->arena, tape_value, phis.count);
    for (int i = 0; i < phis.count; i++)
        next[i] = lasting_value(w, phis, ir_phi_next(w->p, phis.at[i]));
    for (int i = 0; i < phis.count; i++) {
        ir_value phi = phis.at[i];
        tape_value lanes = held[i] == phi ? again : w->mask;
        if (held[i])
            emit(w, (tape_instruction){.op = TAPE_KEEP,
                                       .truth = is_truth(w, phi),
                                       .to = w->value[phi],
                                       .in = {lanes, next[i]}});
        else if (w->varies[phi])
            move(w, w->value[phi], is_truth(w, phi), next[i]);
    }
    if (w->varies[end]) move(w, w->mask, true, again);
    /* Last, since a move that the ways share makes each wait for the others. */
    for (int i = 0; i < phis.count; i++)
        if (!w->varies[phis.at[i]]) move(w, w->value[phis.at[i]], is_truth(w, phis.at[i]), next[i]);
}

static void close_loop(writer *w, ir_value end) {
    ir_values phis = sdf__ir_scalar_phis(w->p, w->outline, end);
    const ir_value *held = keep_results(w, end, phis);
    ir_value test = ir_loop_again(w->p, end);
    tape_value again = w->varies[end] ? compute(w, IR_LOGICAL_AND, true, w->mask, value_of(w, test))
                                      : lasting_value(w, phis, test);
    advance_phis(w, end, phis, held, again);
    int repeat =
        emit(w, (tape_instruction){.op = TAPE_REPEAT, .in = {again}, .extra = (uint32_t)w->loop});
    w->t->loops.at[w->loop].repeat = repeat;
    w->loop = w->t->loops.at[w->loop].parent;
    close_block(w);
}

tape *sdf__make_tape(const ir_schedule *schedule, tape_fusion fusion, int lanes) {
    const ir *p = schedule->program;
    sdf_arena *arena = p->arena;
    const bool *varies = sdf__ir_find_varying(p, NULL);
    writer w = {.p = p,
                .outline = &schedule->outline,
                .t = SDF_NEW(arena, tape, 1),
                .varies = varies,
                .fusions = sdf__plan_fusions(schedule, fusion, varies),
                .value = SDF_NEW(arena, tape_value, p->nodes.count),
                .word = SDF_NEW(arena, int, p->nodes.count),
                .results = sdf__ir_scalar_results(p, &schedule->outline),
                .nests = SDF_NEW(arena, nest, schedule->steps.count),
                .loop = -1,
                .arrays = sdf__ir_lay_out_arrays(schedule, SPARE_ROWS),
                .lanes = (uint32_t)lanes};
    w.t->rows = (int)w.arrays.words;
    new_value(&w, false); /* 0 is no value */
    list_uniforms(&w, schedule->uniforms);
    for (int i = 0; i < schedule->steps.count; i++) {
        ir_step step = schedule->steps.at[i];
        switch (step.kind) {
        case IR_STEP_NODE: write_node(&w, step.value); break;
        case IR_STEP_IF: open_block(&w, step.value); break;
        case IR_STEP_ENDIF: close_block(&w); break;
        case IR_STEP_LOOP: open_loop(&w, step.value); break;
        case IR_STEP_REPEAT: close_loop(&w, step.value); break;
        }
    }
    for (int i = 0; i < p->outputs.count; i++) {
        tape_value output = value_of(&w, p->outputs.at[i]);
        emit(&w, (tape_instruction){.op = TAPE_OUTPUT, .in = {output}, .extra = (uint32_t)i});
    }
    return w.t;
}
