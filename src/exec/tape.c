#include "exec/tape.h"

#include <string.h>

/* A stretch or a loop that is being written. */
typedef struct nest {
    tape_value outer_mask;
    int skip;
} nest;

typedef struct writer {
    const ir *p;
    const ir_outline *outline;
    tape *t;
    tape_fusion fusion;
    tape_value *value;  /* of each node */
    int *word;          /* of each uniform node */
    int *absorbed;      /* how many of a node's users compute it themselves */
    int *taken;         /* which of its operands each node computes itself, or -1 */
    bool *varies;       /* between lanes */
    ir_values *results; /* of each END */
    tape_value mask;    /* the lanes that are running; 0 for all */
    nest *nests;
    int depth;
    int loop;
} writer;

static int emit(writer *w, tape_instruction instruction) {
    SDF_PUSH(w->p->arena, w->t->code, instruction);
    return w->t->code.count - 1;
}

static tape_value compute(writer *w, int op, bool truth, tape_value a, tape_value b) {
    emit(w, (tape_instruction){(uint8_t)op, truth, 0, w->t->values, {a, b}, 0});
    return w->t->values++;
}

static bool is_truth(const writer *w, ir_value v) { return ir_at(w->p, v)->type == IR_BOOL; }

static tape_value value_of(writer *w, ir_value v) {
    if (v && !w->value[v] && ir_at(w->p, v)->uniform) {
        SDF_PUSH(w->p->arena, w->t->pool, w->word[v]);
        w->value[v] = -w->t->pool.count;
    }
    return w->value[v];
}

static void list_uniforms(writer *w, ir_values uniforms) {
    for (int i = 0; i < uniforms.count; i++) {
        const ir_node *n = ir_at(w->p, uniforms.at[i]);
        w->word[uniforms.at[i]] = i;
        SDF_PUSH(w->p->arena, w->t->uniforms,
                 (tape_uniform){
                     n->op, {w->word[n->in[0]], w->word[n->in[1]], w->word[n->in[2]]}, n->extra});
    }
}

/* Counters, and what follows from them alone, are the same in every lane. */
static void find_varying(writer *w) {
    for (ir_value v = 1; v < w->p->nodes.count; v++) {
        ir_op op = (ir_op)ir_at(w->p, v)->op;
        w->varies[v] = op == IR_INPUT || op == IR_DDX || op == IR_DDY;
    }
    sdf__ir_spread(w->p, w->varies);
}

static bool can_be_masked(ir_op op) {
    return sdf__ir_ops[op].operands == 2 && sdf__ir_ops[op].cost == 1 && op < IR_SHL &&
           sdf__ir_ops[op].type != IR_BOOL;
}

static bool is_comparison(ir_op op) {
    return op < IR_LOGICAL_AND && sdf__ir_ops[op].type == IR_BOOL;
}

/* The instruction for n together with its operand i, or 0. */
static int pair_of(const ir *p, const ir_node *n, int i) {
    static const uint8_t PAIRS[IR_LT][IR_LT][2] = {
#define X(first, second, side) [IR_##first][IR_##second][side] = TAPE_##first##_##second##_##side,
        TAPE_PAIRS(X)
#undef X
    };
    int first = ir_at(p, n->in[i])->op;
    return first < IR_LT && n->op < IR_LT
               ? PAIRS[first][n->op][i && n->op != IR_ADD && n->op != IR_MUL]
               : 0;
}

/* Which operand of v its instruction computes along the way, or -1. */
static int absorbs(const writer *w, ir_value v) {
    const ir_node *n = ir_at(w->p, v);
    for (int i = 1; i >= 0; i--) {
        const ir_node *operand = ir_at(w->p, n->in[i]);
        if (operand->uniform || operand->scope != n->scope) continue;
        if (n->op == IR_LOGICAL_AND && operand->op == IR_NOT) return i;
        if (w->outline->uses[n->in[i]] != 1) continue;
        if (w->fusion == TAPE_FUSE_MASKS && n->op == IR_LOGICAL_AND &&
            is_comparison((ir_op)operand->op) && w->varies[n->in[i]])
            return i;
        if (w->fusion == TAPE_FUSE_PAIRS && pair_of(w->p, n, i) && w->taken[n->in[i]] < 0) return i;
        if (w->fusion == TAPE_FUSE_MASKS && n->op == IR_SELECT && i == 1 &&
            can_be_masked((ir_op)operand->op))
            return i;
    }
    return -1;
}

static void fuse(writer *w, const ir_node *n, int absorbed, tape_instruction *made) {
    const ir_node *inner = ir_at(w->p, n->in[absorbed]);
    ir_value other = n->in[!absorbed],
             in[TAPE_OPERANDS] = {inner->in[0], inner->in[1], other, n->in[2]};
    made->op = inner->op == IR_NOT            ? TAPE_AND_NOT
               : w->fusion == TAPE_FUSE_PAIRS ? (uint8_t)pair_of(w->p, n, absorbed)
                                              : inner->op;
    if (inner->op == IR_NOT) in[0] = other, in[1] = inner->in[0], in[2] = 0;
    for (int i = 0; i < TAPE_OPERANDS; i++) made->in[i] = value_of(w, in[i]);
}

static void write_node(writer *w, ir_value v) {
    const ir_node *n = ir_at(w->p, v);
    if (n->op == IR_RESULT || w->absorbed[v] == w->outline->uses[v]) return;
    if (n->op == IR_BITS || n->op == IR_FLOAT) {
        w->value[v] = w->value[n->in[0]];
        return;
    }
    tape_instruction made = {n->op, is_truth(w, v), 0, w->t->values++, {0}, n->extra};
    int absorbed = w->taken[v];
    if (absorbed >= 0) fuse(w, n, absorbed, &made);
    for (int i = 0; absorbed < 0 && i < 3; i++) made.in[i] = value_of(w, n->in[i]);
    if (n->op == IR_LOAD && !w->varies[v]) {
        made.op = TAPE_FETCH;
        made.in[0] = compute(w, IR_UMIN, false, made.in[0], made.in[1]);
        made.in[1] = 0;
    }
    if (n->op == IR_DDX || n->op == IR_DDY) {
        tape_instruction masked = {
            IR_SELECT, false, 0, w->t->values, {w->mask, made.in[0], made.in[1]}, 0};
        if (w->mask) emit(w, masked), made.in[0] = w->t->values++;
        w->t->has_derivatives = true;
    }
    w->value[v] = made.to;
    emit(w, made);
}

static void open_block(writer *w, ir_condition c) {
    tape_value tested = value_of(w, ir_tested(c)), mask = w->mask;
    if (mask && !w->varies[ir_tested(c)]) { /* all lanes go in, or none */
        if (c < 0) tested = compute(w, IR_NOT, true, tested, 0);
        w->nests[w->depth++] =
            (nest){mask, emit(w, (tape_instruction){.op = TAPE_SKIP, .in = {tested}})};
        return;
    }
    if (!mask)
        w->mask = c < 0 ? compute(w, IR_NOT, true, tested, 0) : tested;
    else
        w->mask = compute(w, c < 0 ? TAPE_AND_NOT : IR_LOGICAL_AND, true, mask, tested);
    w->nests[w->depth++] =
        (nest){mask, emit(w, (tape_instruction){.op = TAPE_SKIP, .in = {w->mask}})};
}

static void close_block(writer *w) {
    nest closed = w->nests[--w->depth];
    int join = emit(w, (tape_instruction){.op = TAPE_JOIN});
    w->t->code.at[closed.skip].extra = (uint32_t)join;
    w->mask = closed.outer_mask;
}

static void open_loop(writer *w, ir_value end) {
    const ir_node *loop = ir_at(w->p, ir_at(w->p, end)->in[0]);
    ir_values body = ir_body(w->p, w->outline, end);
    open_block(w, loop->in[0]);
    if (w->varies[end]) w->mask = compute(w, TAPE_MOVE, true, w->mask, 0);
    for (int i = 0, phis = ir_count_phis(w->p, body); i < phis; i++)
        w->value[body.at[i]] = compute(w, TAPE_MOVE, is_truth(w, body.at[i]),
                                       value_of(w, ir_at(w->p, body.at[i])->in[0]), 0);
    int head = emit(w, (tape_instruction){.op = TAPE_HEAD, .extra = (uint32_t)w->t->loops.count});
    SDF_PUSH(w->p->arena, w->t->loops, (tape_loop){head, 0, w->loop, loop->extra});
    w->loop = w->t->loops.count - 1;
}

/* Whether the value is one of the variables that the loop's end overwrites. */
static bool is_carried(const writer *w, ir_values body, int phis, tape_value v) {
    return phis && v >= w->value[body.at[0]] && v <= w->value[body.at[phis - 1]];
}

/* Where all lanes leave together, a result needs no protecting. */
static void close_loop(writer *w, ir_value end) {
    ir_values body = ir_body(w->p, w->outline, end), results = w->results[end];
    int phis = ir_count_phis(w->p, body);
    for (int i = 0; i < results.count; i++) {
        ir_value result = results.at[i];
        tape_value v = value_of(w, ir_at(w->p, result)->in[1]);
        if (w->varies[end])
            v = compute(w, TAPE_KEEP, is_truth(w, result), w->mask, v);
        else if (is_carried(w, body, phis, v))
            v = compute(w, TAPE_MOVE, is_truth(w, result), v, 0);
        w->value[result] = v;
    }
    tape_value again = value_of(w, ir_at(w->p, end)->in[1]),
               *next = SDF_NEW(w->p->arena, tape_value, phis);
    if (w->varies[end]) {
        again = compute(w, IR_LOGICAL_AND, true, w->mask, again);
        emit(w, (tape_instruction){TAPE_MOVE, true, 0, w->mask, {again}, 0});
    } else if (is_carried(w, body, phis, again)) {
        again = compute(w, TAPE_MOVE, true, again, 0);
    }
    for (int i = 0; i < phis; i++) {
        next[i] = value_of(w, ir_at(w->p, body.at[i])->in[1]);
        if (is_carried(w, body, phis, next[i]))
            next[i] = compute(w, TAPE_MOVE, is_truth(w, body.at[i]), next[i], 0);
    }
    for (int i = 0; i < phis; i++)
        emit(w, (tape_instruction){
                    TAPE_MOVE, is_truth(w, body.at[i]), 0, w->value[body.at[i]], {next[i]}, 0});
    int repeat =
        emit(w, (tape_instruction){.op = TAPE_REPEAT, .in = {again}, .extra = (uint32_t)w->loop});
    w->t->loops.at[w->loop].repeat = repeat;
    w->loop = w->t->loops.at[w->loop].parent;
    close_block(w);
}

/* A variable is written again after its uses, so this goes round until nothing changes. */
static void find_shared(tape *t, sdf_arena *arena) {
    t->shared = memset(SDF_NEW(arena, bool, t->values), true, (size_t)t->values);
    for (bool changed = true; changed;) {
        changed = false;
        for (const tape_instruction *in = t->code.at; in < t->code.at + t->code.count; in++) {
            bool shared = in->op != IR_INPUT;
            for (int k = 0; k < TAPE_OPERANDS; k++) shared &= tape_is_shared(t, in->in[k]);
            if (shared || !in->to || !t->shared[in->to]) continue;
            t->shared[in->to] = false;
            changed = true;
        }
    }
}

tape *sdf__make_tape(const ir_schedule *schedule, tape_fusion fusion) {
    const ir *p = schedule->program;
    sdf_arena *arena = p->arena;
    int count = p->nodes.count;
    writer w = {p,
                &schedule->outline,
                SDF_NEW(arena, tape, 1),
                fusion,
                SDF_NEW(arena, tape_value, count),
                SDF_NEW(arena, int, count),
                SDF_NEW(arena, int, count),
                SDF_NEW(arena, int, count),
                SDF_NEW(arena, bool, count),
                SDF_NEW(arena, ir_values, count),
                .nests = SDF_NEW(arena, nest, schedule->steps.count),
                .loop = -1};
    w.t->values = 1;
    list_uniforms(&w, schedule->uniforms);
    find_varying(&w);
    for (int i = 0; i < schedule->steps.count; i++) {
        if (schedule->steps.at[i].kind != IR_STEP_NODE) continue;
        ir_value v = schedule->steps.at[i].value;
        w.taken[v] = absorbs(&w, v);
        if (w.taken[v] >= 0) w.absorbed[ir_at(p, v)->in[w.taken[v]]]++;
        if (ir_at(p, v)->op == IR_RESULT) SDF_PUSH(arena, w.results[ir_at(p, v)->in[0]], v);
    }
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
    for (int i = 0; i < p->outputs.count; i++)
        emit(&w, (tape_instruction){.op = TAPE_OUTPUT,
                                    .in = {value_of(&w, p->outputs.at[i])},
                                    .extra = (uint32_t)i});
    find_shared(w.t, arena);
    return w.t;
}
