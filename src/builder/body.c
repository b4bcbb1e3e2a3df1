/* The rows are laid over the slots twice. The first time makes the slots and cases, and finds which
 * words differ. Columns are then given out, and the second time fills in the table. */
#include "builder/body.h"

#include "base/cpu.h"

enum {
    MAX_SLOTS = 4096,
    MAX_CASES = 512, /* of one slot; a row tests for them one by one */
    /* Once a slot has this many cases, further integers go in the table instead of making more. */
    MAX_INTEGER_CASES = 64,
    /* Compiling holds several copies of a table, and they must fit within SDF_ARENA_LIMIT. */
    MAX_TABLE_WORDS = 1 << 24
};

/* Where a row has computed a node. */
typedef struct placement {
    int node, slot;
} placement;

typedef struct merger {
    const graph_cut *cut;
    const graph_schedule *schedule;
    sdf_arena *arena;
    graph_body *body;

    /* Of the row at hand: */
    const graph_row *row;
    uint32_t *line; /* in the table; NULL the first time */
    SDF_LIST(placement) placed;
} merger;

/* An operand of one row's. */
typedef struct argument {
    graph_origin origin;
    int id, node;
} argument;

_Noreturn static void refuse(const merger *m, int limit, const char *what) {
    sdf__give_up(m->arena, SDF_INVALID, "sdf_build: the graph has more than the limit of %d %s",
                 limit, what);
}

/* Slots */

static bool is_lower_class(graph_class a, graph_class b) {
    return a.varies != b.varies ? b.varies : a.type < b.type;
}

/* The child of that class that follows `skipped` others of it. */
static graph_slot *child_of(merger *m, graph_slot *s, graph_class class, int skipped) {
    int at = 0;
    for (; at < s->children.count && !is_lower_class(class, s->children.at[at]->class); at++)
        if (graph_same_class(s->children.at[at]->class, class) && skipped-- == 0)
            return s->children.at[at];
    if (m->body->slots.count == MAX_SLOTS) refuse(m, MAX_SLOTS, "different positions for a node");
    graph_slot *made = SDF_NEW(m->arena, graph_slot, 1);
    *made = (graph_slot){.id = m->body->slots.count, .class = class};
    SDF_PUSH(m->arena, m->body->slots, made);
    SDF_PUSH(m->arena, s->children, made);
    memmove(s->children.at + at + 1, s->children.at + at,
            (size_t)(s->children.count - 1 - at) * sizeof made);
    s->children.at[at] = made;
    return made;
}

/* Ports */

static int find_port(merger *m, graph_class class, int rank) {
    graph_body *body = m->body;
    for (int id = 0; id < body->ports.count; id++)
        if (graph_same_class(body->ports.at[id].class, class) && body->ports.at[id].rank == rank)
            return id;
    graph_port made = {class, rank, .follows_destination = true};
    for (int r = 0; r < GRAPH_MAX_REGISTERS; r++) made.source_for[r] = -1;
    SDF_PUSH(m->arena, body->ports, made);
    return body->ports.count - 1;
}

/* Has the row read the result of the row v, and returns through which port. */
static int read_register(merger *m, int v) {
    const graph_schedule *s = m->schedule;
    int source = 0, rank = 0, destination = m->row->destination;
    for (int i = 0; i < m->row->read_count; i++)
        if (graph_row_read(s, m->row, i)->node == v)
            source = graph_row_read(s, m->row, i)->destination;
    for (int i = 0; i < m->row->read_count; i++) {
        int other = graph_row_read(s, m->row, i)->destination;
        rank += other < source && graph_same_class(s->registers.at[other], s->registers.at[source]);
    }
    int id = find_port(m, s->registers.at[source], rank);
    graph_port *port = &m->body->ports.at[id];
    port->reads[source] = true;
    if (port->source_for[destination] < 0) port->source_for[destination] = source;
    if (port->source_for[destination] != source) port->follows_destination = false;
    if (m->line && !port->follows_destination) m->line[port->column] = (uint32_t)source;
    return id;
}

/* Cases */

static argument leaf_argument(const graph *g, int v) {
    const graph_node *n = graph_at(g, v);
    if (n->kind == GRAPH_PARAMETER) return (argument){FROM_PARAMETER, 0, v};
    if (n->kind != GRAPH_CONSTANT) return (argument){FROM_OUTSIDE, v, v};
    if (graph_type_of(g, v)->scalar == FLOAT) return (argument){FROM_CONSTANT, 0, v};
    return (argument){FROM_INTEGER, (int)g->constants.at[n->first], v};
}

static int count_words(const graph *g, argument a) {
    if (a.origin == FROM_CONSTANT) return graph_type_of(g, a.node)->size;
    return a.origin == FROM_PARAMETER ? 1 : 0;
}

static uint32_t word_of(const graph *g, argument a, int i) {
    if (a.origin == FROM_PARAMETER) return graph_parameter_word(g, a.node);
    return g->constants.at[graph_at(g, a.node)->first + i];
}

static int case_behind(const merger *m, argument a) {
    return a.origin == FROM_SLOT ? m->body->slots.at[a.id]->taken : GRAPH_ANY_CASE;
}

/* The slot's count of cases if it has no such one. */
static int find_case(const graph_slot *s, int operation, const argument *arguments, int count) {
    for (int number = 0; number < s->cases.count; number++) {
        const graph_case *c = &s->cases.at[number];
        bool is_same = c->operation == operation;
        for (int i = 0; is_same && i < count; i++)
            is_same = c->operands[i].origin == arguments[i].origin &&
                      c->operands[i].id == arguments[i].id;
        if (is_same) return number;
    }
    return s->cases.count;
}

static void add_case(merger *m, graph_slot *s, int operation, const argument *arguments,
                     int count) {
    const graph *g = m->cut->graph;
    if (s->cases.count == MAX_CASES) refuse(m, MAX_CASES, "kinds of call with results of one type");
    graph_operand *operands = SDF_NEW(m->arena, graph_operand, count);
    for (int k = 0; k < count; k++) {
        argument a = arguments[k];
        operands[k] = (graph_operand){a.origin, a.id, graph_type_of(g, a.node), case_behind(m, a),
                                      .word_count = count_words(g, a)};
        for (int i = 0; i < operands[k].word_count; i++)
            operands[k].words[i].bits = word_of(g, a, i);
    }
    SDF_PUSH(m->arena, s->cases, (graph_case){operation, count, operands});
}

/* Has the row do that in the slot. */
static void take_case(merger *m, graph_slot *s, int operation, argument *arguments, int count) {
    int number = find_case(s, operation, arguments, count);
    if (number == s->cases.count && number >= MAX_INTEGER_CASES) {
        for (int k = 0; k < count; k++)
            if (arguments[k].origin == FROM_INTEGER)
                arguments[k] = (argument){FROM_CONSTANT, 0, arguments[k].node};
        number = find_case(s, operation, arguments, count);
    }
    if (number == s->cases.count) add_case(m, s, operation, arguments, count);
    s->taken = number;
    if (m->line && s->cases.count > 1) m->line[s->column] = (uint32_t)number;
    for (int k = 0; k < count; k++) {
        graph_operand *operand = &s->cases.at[number].operands[k];
        if (operand->only_case != case_behind(m, arguments[k])) operand->only_case = GRAPH_ANY_CASE;
        for (int i = 0; i < operand->word_count; i++) {
            graph_word *word = &operand->words[i];
            uint32_t bits = word_of(m->cut->graph, arguments[k], i);
            word->differs |= bits != word->bits;
            if (m->line && word->differs) m->line[word->column] = bits;
        }
    }
}

/* Rows */

/* Where the row finds argument k of the node in slot s, given where it finds the earlier ones. */
static argument locate_argument(merger *m, graph_slot *s, int v, const argument *earlier, int k) {
    int a = graph_argument(m->cut->graph, v, k);
    graph_role role = graph_role_of(m->cut, a);
    if (role == GRAPH_ROW) return (argument){FROM_PORT, read_register(m, a), a};
    if (role == GRAPH_OUTSIDE) return (argument){FROM_OUTSIDE, a, a};
    if (graph_is_leaf(m->cut->graph, a)) return leaf_argument(m->cut->graph, a);
    graph_class class = graph_class_of(m->cut, a);
    int skipped = 0;
    for (int i = 0; i < k; i++)
        skipped += earlier[i].origin == FROM_SLOT &&
                   graph_same_class(graph_class_of(m->cut, earlier[i].node), class);
    return (argument){FROM_SLOT, child_of(m, s, class, skipped)->id, a};
}

/* If the row has computed v already, has slot s copy that. */
static bool copy_earlier(merger *m, graph_slot *s, int v) {
    for (int i = 0; m->cut->facts[v].uses > 1 && i < m->placed.count; i++) {
        if (m->placed.at[i].node != v) continue;
        take_case(m, s, GRAPH_COPY, &(argument){FROM_SLOT, m->placed.at[i].slot, v}, 1);
        return true;
    }
    return false;
}

/* Children are visited in the order in which they will be computed, so that a copy always reads an
 * earlier slot. */
static void lay_node(merger *m, graph_slot *s, int v) {
    const graph *g = m->cut->graph;
    sdf__check_stack(m->arena);
    argument arguments[SDF_MAX_ARGUMENTS];
    if (graph_is_leaf(g, v)) {
        arguments[0] = leaf_argument(g, v);
        take_case(m, s, GRAPH_COPY, arguments, 1);
        return;
    }
    if (copy_earlier(m, s, v)) return;
    int count = graph_argument_count(g, v);
    for (int k = 0; k < count; k++) arguments[k] = locate_argument(m, s, v, arguments, k);
    for (int i = 0; i < s->children.count; i++)
        for (int k = 0; k < count; k++)
            if (arguments[k].origin == FROM_SLOT && arguments[k].id == s->children.at[i]->id)
                lay_node(m, s->children.at[i], arguments[k].node);
    take_case(m, s, graph_at(g, v)->operation, arguments, count);
    if (m->cut->facts[v].uses > 1) SDF_PUSH(m->arena, m->placed, (placement){v, s->id});
}

/* A row that reads no register is a shape, and goes in the slot where joins have theirs. */
static void lay_row(merger *m, const graph_row *row) {
    graph_class class = graph_class_of(m->cut, row->node);
    graph_slot *result = child_of(m, &m->body->top, class, 0);
    m->row = row;
    m->placed.count = 0;
    if (m->line && m->schedule->registers.count > 1)
        m->line[m->body->destination_column] = (uint32_t)row->destination;
    if (row->read_count) {
        lay_node(m, result, row->node);
        return;
    }
    graph_slot *shape = child_of(m, result, class, 0);
    lay_node(m, shape, row->node);
    take_case(m, result, GRAPH_COPY, &(argument){FROM_SLOT, shape->id, row->node}, 1);
}

static void lay_rows(merger *m) {
    for (int line = 0; line < m->body->lines; line++) {
        sdf__check_cancel(m->arena);
        if (m->body->table) m->line = m->body->table + (ptrdiff_t)line * m->body->columns;
        lay_row(m, graph_row_at_step(m->schedule, line + 1));
    }
}

/* Columns */

/* A row takes only one of a slot's cases, so they share their columns. */
static void give_slot_columns(graph_body *body, graph_slot *s) {
    s->column = s->cases.count > 1 ? body->columns++ : GRAPH_NO_COLUMN;
    int first = body->columns;
    for (const graph_case *c = s->cases.at; c < s->cases.at + s->cases.count; c++) {
        int column = first;
        for (graph_operand *operand = c->operands; operand < c->operands + c->count; operand++)
            for (graph_word *word = operand->words; word < operand->words + operand->word_count;
                 word++)
                word->column = word->differs ? column++ : GRAPH_NO_COLUMN;
        body->columns = max_int(body->columns, column);
    }
}

static void order_slots(merger *m, const graph_slot *parent) {
    sdf__check_stack(m->arena);
    for (int i = 0; i < parent->children.count; i++) {
        order_slots(m, parent->children.at[i]);
        SDF_PUSH(m->arena, m->body->order, parent->children.at[i]);
    }
}

static void give_columns(graph_body *body, int registers) {
    body->destination_column = registers > 1 ? body->columns++ : GRAPH_NO_COLUMN;
    for (int i = 0; i < body->ports.count; i++) {
        graph_port *port = &body->ports.at[i];
        port->column = port->follows_destination ? GRAPH_NO_COLUMN : body->columns++;
    }
    for (int i = 0; i < body->order.count; i++) give_slot_columns(body, body->order.at[i]);
}

graph_body sdf__merge_rows(const graph_cut *cut, const graph_schedule *schedule, sdf_arena *arena) {
    graph_body body = {.lines = schedule->rows.count - 1};
    merger m = {cut, schedule, arena, .body = &body};
    lay_rows(&m);
    order_slots(&m, &body.top);
    give_columns(&body, schedule->registers.count);
    if ((int64_t)body.lines * body.columns > MAX_TABLE_WORDS)
        refuse(&m, MAX_TABLE_WORDS, "numbers in the table of its calls");
    body.table = SDF_NEW(arena, uint32_t, body.lines * body.columns);
    lay_rows(&m);
    return body;
}
