/* A value of the graph is an array of IR values, one for each scalar.
 *
 * A loop has the form that analysis/reductions.h looks for. Its counter alone ends it and indexes
 * the table, and it hands on only a register:
 *
 *     registers = 0, but for the first row's result
 *     for each line of the table
 *         each port = the register that the line names
 *         each slot = the case that the line names
 *         the register that the line names = the row's result
 *
 * Each of those choices is a chain of selects. opt/guards.h later skips the cases not taken. */
#include "builder/emit.h"

#include "analysis/reductions.h"
#include "builder/body.h"

enum {
    /* This leaves the optimiser as much room as it has for a shader's source. */
    MAX_PROGRAM_NODES = IR_MAX_NODES / 2,
    /* Of the operations' bodies in all, most of which may fold away or merge. */
    MAX_INLINED_NODES = 1 << 23
};

typedef struct emitter {
    const graph *graph;
    const ir *const *bodies;
    sdf_arena *arena;
    ir *p;
    graph_program *program;
    const ir_value **values; /* of each node that has been computed outside the loops */
    ir_values inputs;        /* of the call at hand */
    SDF_LIST(int) pending;
    int inlined_nodes;
} emitter;

static void add_inputs(emitter *e, const ir_value *value, const type *t) {
    for (int i = 0; i < t->size; i++) SDF_PUSH(e->arena, e->inputs, value[i]);
}

/* Takes the inputs. Loops within the operation run only where `active` holds, if that is not 0. */
static const ir_value *apply_operation(emitter *e, int operation, ir_value active) {
    const ir *body = e->bodies[operation];
    e->inlined_nodes += body->nodes.count;
    if (e->p->nodes.count > MAX_PROGRAM_NODES || e->inlined_nodes > MAX_INLINED_NODES)
        sdf__give_up(
            e->arena, SDF_INVALID,
            "sdf_build: the graph's calls, but for those that repeat, come to more than the limit of %d operations",
            MAX_PROGRAM_NODES);
    ir_value *result = SDF_NEW(e->arena, ir_value, body->outputs.count);
    sdf__ir_inline(e->p, body, e->inputs.at, active, result);
    e->inputs.count = 0;
    return result;
}

/* Straight code */

static ir_value leaf_scalar(const emitter *e, int v, int i) {
    const graph *g = e->graph;
    switch (graph_at(g, v)->kind) {
    case GRAPH_POINT: return ir_leaf(e->p, IR_INPUT, IR_F32, (uint32_t)i);
    case GRAPH_TIME: return ir_leaf(e->p, IR_UNIFORM, IR_F32, GRAPH_TIME_WORD);
    case GRAPH_PARAMETER:
        return ir_leaf(e->p, IR_UNIFORM, IR_F32, graph_parameter_word(g, v) + (uint32_t)i);
    default:
        return ir_leaf(e->p, IR_CONSTANT, sdf__ir_type_at(graph_type_of(g, v), i),
                       g->constants.at[graph_at(g, v)->first + i]);
    }
}

/* Its arguments have their values. */
static const ir_value *emit_node(emitter *e, int v) {
    const graph *g = e->graph;
    if (graph_is_leaf(g, v)) {
        ir_value *value = SDF_NEW(e->arena, ir_value, graph_type_of(g, v)->size);
        for (int i = 0; i < graph_type_of(g, v)->size; i++) value[i] = leaf_scalar(e, v, i);
        return value;
    }
    for (int i = 0; i < graph_argument_count(g, v); i++) {
        int a = graph_argument(g, v, i);
        add_inputs(e, e->values[a], graph_type_of(g, a));
    }
    return apply_operation(e, graph_at(g, v)->operation, 0);
}

/* 0 if all have their values. */
static int first_missing_argument(const emitter *e, int v) {
    for (int i = 0; i < graph_argument_count(e->graph, v); i++)
        if (!e->values[graph_argument(e->graph, v, i)]) return graph_argument(e->graph, v, i);
    return 0;
}

/* Computes the node, with whatever it needs that has no value yet. */
static const ir_value *emit_straight(emitter *e, int wanted) {
    SDF_ASSERT(!e->p->open);
    if (!e->values[wanted]) SDF_PUSH(e->arena, e->pending, wanted);
    while (e->pending.count) {
        int v = e->pending.at[e->pending.count - 1], missing = first_missing_argument(e, v);
        if (missing) {
            SDF_PUSH(e->arena, e->pending, missing);
        } else {
            e->values[v] = emit_node(e, v);
            e->pending.count--;
        }
    }
    return e->values[wanted];
}

/* Loops */

typedef struct table_loop {
    emitter *e;
    const graph_schedule *schedule;
    const graph_body *body;
    uint32_t table;      /* where it lies in IR_TABLES */
    ir_value line_start; /* within the table */
    const ir_value **registers, **ports, **slots;
    const ir_value ***cases; /* by slot, and then by number */
} table_loop;

static int size_of_class(const table_loop *l, graph_class class) {
    return l->e->graph->types.at[class.type]->size;
}

static ir_value read_column(const table_loop *l, int column, ir_type wanted) {
    ir *p = l->e->p;
    SDF_ASSERT(column >= 0 && column < l->body->columns);
    uint32_t last = l->table + (uint32_t)(l->body->lines * l->body->columns) - 1;
    ir_value index = ir_binary(p, IR_IADD, l->line_start, ir_int(p, l->table + (uint32_t)column));
    return sdf__ir_load(p, IR_TABLES, wanted, index, ir_int(p, last));
}

/* A choice that has no column is the only one. */
static ir_value is_chosen(const table_loop *l, int column, int choice) {
    ir *p = l->e->p;
    if (column == GRAPH_NO_COLUMN) return ir_bool(p, true);
    ir_value given = read_column(l, column, IR_I32);
    return ir_binary(p, IR_IEQ, given, ir_int(p, (uint32_t)choice));
}

/* `otherwise` is NULL if there is no other. */
static const ir_value *select_value(const table_loop *l, graph_class class, ir_value condition,
                                    const ir_value *chosen, const ir_value *otherwise) {
    if (!otherwise) return chosen;
    ir_value *value = SDF_NEW(l->e->arena, ir_value, size_of_class(l, class));
    for (int i = 0; i < size_of_class(l, class); i++)
        value[i] = ir_select(l->e->p, condition, chosen[i], otherwise[i]);
    return value;
}

static const ir_value *emit_port(const table_loop *l, const graph_port *port) {
    const ir_value *value = NULL;
    int column = port->follows_destination ? l->body->destination_column : port->column;
    for (int r = 0; r < l->schedule->registers.count; r++) {
        if (port->follows_destination ? port->source_for[r] < 0 : !port->reads[r]) continue;
        int source = port->follows_destination ? port->source_for[r] : r;
        value = select_value(l, port->class, is_chosen(l, column, r), l->registers[source], value);
    }
    return value;
}

static ir_value emit_word(const table_loop *l, graph_word word, ir_type wanted) {
    return word.differs ? read_column(l, word.column, wanted)
                        : ir_leaf(l->e->p, IR_CONSTANT, wanted, word.bits);
}

static ir_value number_scalar(const table_loop *l, const graph_operand *operand, int i) {
    ir *p = l->e->p;
    if (operand->origin == FROM_INTEGER) return ir_int(p, (uint32_t)operand->id);
    if (operand->origin == FROM_CONSTANT)
        return emit_word(l, operand->words[i], sdf__ir_type_at(operand->type, i));
    ir_value first = emit_word(l, operand->words[0], IR_I32);
    ir_value index = ir_binary(p, IR_IADD, first, ir_int(p, (uint32_t)i));
    int last = GRAPH_FIRST_PARAMETER_WORD + l->e->graph->defaults.count - 1;
    return sdf__ir_load(p, IR_UNIFORMS, IR_F32, index, ir_int(p, (uint32_t)last));
}

/* A truth is taken straight from its case where it can be. The optimiser and pruning then see what
 * a select compares, as they must to know `a < b ? a : b` for a minimum. */
static const ir_value *read_slot_operand(const table_loop *l, const graph_operand *operand) {
    bool is_known = operand->type == sdf__scalar_type(BOOL) && operand->only_case != GRAPH_ANY_CASE;
    return is_known ? l->cases[operand->id][operand->only_case] : l->slots[operand->id];
}

static const ir_value *emit_operand(const table_loop *l, const graph_operand *operand) {
    if (operand->origin == FROM_SLOT) return read_slot_operand(l, operand);
    if (operand->origin == FROM_PORT) return l->ports[operand->id];
    if (operand->origin == FROM_OUTSIDE) return l->e->values[operand->id];
    ir_value *value = SDF_NEW(l->e->arena, ir_value, operand->type->size);
    for (int i = 0; i < operand->type->size; i++) value[i] = number_scalar(l, operand, i);
    return value;
}

static const ir_value *emit_case(const table_loop *l, const graph_case *c, ir_value is_taken) {
    if (c->operation == GRAPH_COPY) return emit_operand(l, c->operands);
    for (int k = 0; k < c->count; k++)
        add_inputs(l->e, emit_operand(l, &c->operands[k]), c->operands[k].type);
    return apply_operation(l->e, c->operation, is_taken);
}

static void emit_slot(const table_loop *l, const graph_slot *s) {
    const ir_value **cases = SDF_NEW(l->e->arena, const ir_value *, s->cases.count), *value = NULL;
    for (int number = s->cases.count - 1; number >= 0; number--) {
        ir_value is_taken = is_chosen(l, s->column, number);
        cases[number] = emit_case(l, &s->cases.at[number], is_taken);
        value = select_value(l, s->class, is_taken, cases[number], value);
    }
    l->cases[s->id] = cases;
    l->slots[s->id] = value;
}

/* What the register holds after the row. */
static const ir_value *emit_write(const table_loop *l, int r) {
    graph_class class = l->schedule->registers.at[r];
    for (int i = 0; i < l->body->top.children.count; i++) {
        const graph_slot *result = l->body->top.children.at[i];
        if (graph_same_class(result->class, class))
            return select_value(l, class, is_chosen(l, l->body->destination_column, r),
                                l->slots[result->id], l->registers[r]);
    }
    return l->registers[r];
}

static void emit_invariants(const table_loop *l) {
    for (int i = 0; i < l->body->order.count; i++) {
        const graph_slot *s = l->body->order.at[i];
        for (const graph_case *c = s->cases.at; c < s->cases.at + s->cases.count; c++)
            for (int k = 0; k < c->count; k++)
                if (c->operands[k].origin == FROM_OUTSIDE) emit_straight(l->e, c->operands[k].id);
    }
}

/* `first` is the result of the first row. */
static void emit_registers(const table_loop *l, const ir_value *first) {
    ir *p = l->e->p;
    for (int r = 0; r < l->schedule->registers.count; r++) {
        const type *t = l->e->graph->types.at[l->schedule->registers.at[r].type];
        bool is_first = r == graph_row_at_step(l->schedule, 0)->destination;
        ir_value *phis = SDF_NEW(l->e->arena, ir_value, t->size);
        for (int i = 0; i < t->size; i++)
            phis[i] = sdf__ir_phi(p, is_first ? first[i]
                                              : ir_leaf(p, IR_CONSTANT, sdf__ir_type_at(t, i), 0));
        l->registers[r] = phis;
    }
}

static void emit_iteration(const table_loop *l) {
    const graph_body *body = l->body;
    for (int i = 0; i < body->ports.count; i++) l->ports[i] = emit_port(l, &body->ports.at[i]);
    for (int i = 0; i < body->order.count; i++) emit_slot(l, body->order.at[i]);
    for (int r = 0; r < l->schedule->registers.count; r++) {
        const ir_value *next = emit_write(l, r);
        for (int i = 0; i < size_of_class(l, l->schedule->registers.at[r]); i++)
            ir_set_next(l->e->p, l->registers[r][i], next[i]);
    }
}

/* Returns the last row's result. */
static const ir_value *emit_loop(emitter *e, const graph_cut *cut, const graph_schedule *schedule) {
    ir *p = e->p;
    const graph_body body = sdf__merge_rows(cut, schedule, e->arena);
    table_loop l = {e,
                    schedule,
                    &body,
                    .table = sdf__ir_table(p, body.table, body.lines * body.columns),
                    .registers = SDF_NEW(e->arena, const ir_value *, schedule->registers.count),
                    .ports = SDF_NEW(e->arena, const ir_value *, body.ports.count),
                    .slots = SDF_NEW(e->arena, const ir_value *, body.slots.count),
                    .cases = SDF_NEW(e->arena, const ir_value **, body.slots.count)};
    const ir_value *first = emit_straight(e, graph_row_at_step(schedule, 0)->node);
    emit_invariants(&l);

    sdf__ir_begin_loop(p, ir_bool(p, true), 0);
    ir_value line = sdf__ir_phi(p, ir_int(p, 0));
    emit_registers(&l, first);
    l.line_start = ir_binary(p, IR_IMUL, line, ir_int(p, (uint32_t)body.columns));
    emit_iteration(&l);
    ir_value next_line = ir_binary(p, IR_IADD, line, ir_int(p, 1));
    ir_set_next(p, line, next_line);
    ir_value end =
        sdf__ir_end_loop(p, ir_binary(p, IR_ILT, next_line, ir_int(p, (uint32_t)body.lines)));
    SDF_PUSH(e->arena, e->program->loops,
             (graph_loop){end, sdf__estimate_rows_kept(cut, schedule)});

    int r = graph_row_at_step(schedule, body.lines)->destination;
    int size = size_of_class(&l, schedule->registers.at[r]);
    ir_value *result = SDF_NEW(e->arena, ir_value, size);
    for (int i = 0; i < size; i++)
        result[i] = sdf__ir_result(p, end, ir_phi_next(p, l.registers[r][i]));
    return result;
}

/* Fewer rows than pruning takes are faster as straight code. */
static void emit_rows(emitter *e, const graph_structure *s, graph_strategy strategy) {
    const graph_cut cut = sdf__cut_into_rows(s, strategy, e->arena);
    graph_scheduler scheduler = sdf__new_scheduler(&cut, e->arena);
    for (int i = cut.results.count - 1; i >= 0; i--) {
        int result = cut.results.at[i];
        const graph_schedule schedule = sdf__schedule_rows(&scheduler, result);
        if (schedule.rows.count > IR_MIN_ROWS) e->values[result] = emit_loop(e, &cut, &schedule);
    }
}

graph_program sdf__emit_graph(const graph_structure *s, graph_strategy strategy,
                              const ir *const *bodies, bool unoptimised, sdf_arena *arena) {
    graph_program program = {.p = sdf__ir_new(arena, unoptimised)};
    emitter e = {s->graph,  bodies,   arena,
                 program.p, &program, .values = SDF_NEW(arena, const ir_value *, s->root + 1)};
    if (strategy.row_size) emit_rows(&e, s, strategy);
    const ir_value *result = emit_straight(&e, s->root);
    for (int i = 0; i < graph_type_of(s->graph, s->root)->size; i++)
        SDF_PUSH(arena, e.p->outputs, result[i]);
    return program;
}
