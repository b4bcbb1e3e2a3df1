#include "debug/replay.h"

#include "ir/arrays.h"

#include <string.h>

/* A word in each lane, and of the lane that is told of, where its NaN came from. */
typedef struct cell {
    uint32_t words[REPLAY_LANES];
    nan_origin origin;
} cell;

typedef struct replay_node {
    cell value;
    cell next;     /* of a PHI: what it is about to take */
    cell *array;   /* of a version: all of that array's versions are stored in place */
    uint32_t size; /* of that */
    ir_value link; /* from a LOOP through its PHIs, and from an END through its RESULTs */

    /* Of a LOOP, or of node 0 for the whole program: */
    unsigned running; /* the lanes, as bits */
    int first_event;
    bool is_first_iteration;
} replay_node;

static void link_to(replay *r, ir_value owner, ir_value v) {
    r->nodes[v].link = r->nodes[owner].link;
    r->nodes[owner].link = v;
}

replay sdf__new_replay(const debug_program *program, ir_memories memories, sdf_arena *arena) {
    const ir *p = program->p;
    replay r = {.program = program, .memories = memories, .arena = arena};
    r.memories.words[IR_TABLES] = p->tables.at;
    r.nodes = SDF_NEW(arena, replay_node, p->nodes.count);
    for (ir_value v = 1; v < p->nodes.count; v++) {
        const ir_node *n = ir_at(p, v);
        replay_node *own = &r.nodes[v];
        r.has_derivatives |= ir_has(p, v, IR_READS_OTHER_LANES);
        if (ir_is_version(p, v)) {
            const replay_node *earlier = &r.nodes[n->in[n->op == IR_RESULT]];
            own->size = n->op == IR_ARRAY ? n->extra : earlier->size;
            own->array = n->op == IR_ARRAY ? SDF_NEW(arena, cell, n->extra) : earlier->array;
        } else if (n->op == IR_PHI || n->op == IR_RESULT) {
            link_to(&r, n->op == IR_PHI ? n->scope : n->in[0], v);
        }
    }
    return r;
}

static uint32_t word_in(const replay *r, ir_value v, int lane) {
    return r->nodes[v].value.words[lane];
}

uint32_t sdf__replayed_word(const replay *r, ir_value v) { return word_in(r, v, r->lane); }
nan_origin sdf__replayed_origin(const replay *r, ir_value v) { return r->nodes[v].value.origin; }

static bool has_lane(unsigned lanes, int lane) { return lanes >> lane & 1; }

static unsigned lanes_where(const replay *r, unsigned among, ir_value truth) {
    for (int lane = 0; lane < REPLAY_LANES; lane++)
        if (!ir_truth_of(word_in(r, truth, lane))) among &= ~(1u << lane);
    return among;
}

static void copy_lane(const replay *r, cell *to, const cell *from, int lane) {
    to->words[lane] = from->words[lane];
    if (lane == r->lane) to->origin = from->origin;
}

/* Values */

static uint32_t derivative(const replay *r, const ir_node *n, int lane) {
    int neighbour = n->op == IR_DDX ? 1 : 2, pair[2] = {lane | neighbour, lane & ~neighbour};
    uint32_t words[2];
    for (int i = 0; i < 2; i++)
        words[i] = word_in(r, n->in[!has_lane(r->nodes[n->scope].running, pair[i])], pair[i]);
    return ir_compute_SUB(words[0], words[1]);
}

/* The bits that a shader would see of a computed float; see lang/raw_bits.h. */
static uint32_t as_seen(uint32_t word) {
    float x = sdf_bits_float(word);
    return x != x ? sdf_float_bits(SDF_NAN) : x == 0 ? word & sdf_float_bits(-0.0f) : word;
}

static uint32_t compute_word(const replay *r, const ir_node *n, int lane) {
    static const int32_t IN_ORDER[IR_MAX_OPERANDS] = {0, 1, 2};
    if (n->op == IR_INPUT) return sdf_float_bits(r->inputs[lane][n->extra]);
    if (ir_op_has((ir_op)n->op, IR_READS_OTHER_LANES)) return derivative(r, n, lane);
    uint32_t operands[] = {word_in(r, n->in[0], lane), word_in(r, n->in[1], lane),
                           word_in(r, n->in[2], lane)};
    uint32_t word = sdf__ir_word((ir_op)n->op, n->extra, IN_ORDER, operands, &r->memories);
    bool is_arithmetic = ir_op_has((ir_op)n->op, IR_IS_COMPUTED) && n->op != IR_FLOAT;
    return n->type == IR_F32 && is_arithmetic ? as_seen(word) : word;
}

/* A NaN's origin also goes through the integers that only change its sign. */
static nan_origin find_origin(const replay *r, ir_value v, const ir_node *n) {
    uint32_t a = sdf__replayed_word(r, n->in[0]), b = sdf__replayed_word(r, n->in[1]);
    float x = sdf_bits_float(sdf__replayed_word(r, v));
    bool holds_bits = n->op == IR_BITS || n->op == IR_AND || n->op == IR_OR || n->op == IR_XOR;
    if (n->type == IR_F32 ? x == x : !holds_bits) return (nan_origin){0};
    if (n->op == IR_SELECT) return sdf__replayed_origin(r, n->in[ir_truth_of(a) ? 1 : 2]);
    for (int i = 0; i < 2; i++)
        if (sdf__replayed_origin(r, n->in[i]).node) return sdf__replayed_origin(r, n->in[i]);
    return (nan_origin){holds_bits ? 0 : v, sdf_bits_float(a), sdf_bits_float(b)};
}

static void use_array(replay *r, ir_value v, const ir_node *n) {
    const replay_node *version = &r->nodes[n->op == IR_ARRAY ? v : n->in[0]];
    if (n->op == IR_ARRAY) memset(version->array, 0, version->size * sizeof(cell));
    for (int lane = 0; lane < REPLAY_LANES && n->op != IR_ARRAY; lane++) {
        cell *word =
            &version->array[ir_compute_UMIN(word_in(r, n->in[1], lane), version->size - 1)];
        if (n->op == IR_ARRAY_LOAD)
            copy_lane(r, &r->nodes[v].value, word, lane);
        else if (has_lane(r->nodes[n->scope].running, lane))
            copy_lane(r, word, &r->nodes[n->in[2]].value, lane);
    }
}

static void compute(replay *r, ir_value v, const ir_node *n) {
    for (int lane = 0; lane < REPLAY_LANES; lane++)
        if (has_lane(r->nodes[0].running, lane))
            r->nodes[v].value.words[lane] = compute_word(r, n, lane);
    r->nodes[v].value.origin = find_origin(r, v, n);
}

/* Loops. One that no lane enters is still gone through once, for the nodes in it that belong
 * further out. */

static void enter_loop(replay *r, ir_value head, int event) {
    const ir_node *n = ir_at(r->program->p, head);
    r->nodes[head].running = lanes_where(r, r->nodes[n->scope].running, n->in[0]);
    r->nodes[head].first_event = event;
    r->nodes[head].is_first_iteration = true;
}

/* Returns whether any lane goes round again. */
static bool end_iteration(replay *r, ir_value end) {
    const ir *p = r->program->p;
    replay_node *nodes = r->nodes, *loop = &nodes[ir_loop_head(p, end)];
    for (ir_value v = nodes[end].link; v; v = nodes[v].link)
        for (int lane = 0; lane < REPLAY_LANES; lane++)
            if (has_lane(loop->running, lane))
                copy_lane(r, &nodes[v].value, &nodes[ir_result_value(p, v)].value, lane);
    loop->running = lanes_where(r, loop->running, ir_loop_again(p, end));
    loop->is_first_iteration = false;
    for (ir_value v = loop->link; v; v = nodes[v].link)
        nodes[v].next = nodes[ir_phi_next(p, v)].value;
    return loop->running != 0;
}

static void run_node(replay *r, ir_value v, const ir_node *n) {
    replay_node *own = &r->nodes[v];
    if (n->op == IR_PHI)
        own->value = r->nodes[n->scope].is_first_iteration ? r->nodes[n->in[0]].value : own->next;
    else if (ir_op_has((ir_op)n->op, IR_USES_ARRAY))
        use_array(r, v, n);
    else if (n->op != IR_RESULT)
        compute(r, v, n);
}

/* Returns the number of the first event that stands after node v. */
static int tell_events(replay *r, int event, ir_value v, ir_value open) {
    const debug_event *all = r->program->events.at;
    for (; event < r->program->events.count && all[event].before == v; event++)
        if (has_lane(r->nodes[open].running, r->lane) &&
            ir_truth_of(sdf__replayed_word(r, all[event].lanes)))
            r->tell(r, &all[event]);
    return event;
}

/* The lane's neighbours take iterations of their own, so all together may take four times its. */
bool sdf__replay(replay *r, int max_iterations) {
    const ir *p = r->program->p;
    int64_t fuel = (int64_t)max_iterations * REPLAY_LANES;
    r->nodes[0].running = r->has_derivatives ? (1u << REPLAY_LANES) - 1 : 1u << r->lane;
    int event = 0;
    for (ir_value v = 1, open = 0; v < p->nodes.count; v++) {
        const ir_node *n = ir_at(p, v);
        event = tell_events(r, event, v, open);
        if (n->op == IR_LOOP) {
            enter_loop(r, open = v, event);
        } else if (n->op != IR_END) {
            run_node(r, v, n);
        } else if (end_iteration(r, v)) {
            sdf__check_cancel(r->arena);
            if (--fuel < 0) return false;
            v = open;
            event = r->nodes[open].first_event;
        } else {
            open = n->scope;
        }
    }
    tell_events(r, event, p->nodes.count, 0);
    return true;
}
