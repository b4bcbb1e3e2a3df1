/* The builder as a front end: from a graph to the programs of a shape.
 *
 * A graph may have millions of nodes, but few kinds of them. So it becomes a small loop over a
 * large table, which compiles at once and which pruning then shortens. The steps, one a file:
 *
 *     chains.c      rebrackets trees of hard unions as chains
 *     structure.c   finds the shapes and the joins
 *     rows.c        cuts the graph into rows, one for each iteration
 *     schedule.c    orders the rows, and gives them registers
 *     body.c        merges the rows into one loop body and its table
 *     emit.c        makes the IR
 *
 * No way of cutting suits every graph, so the last four run for one strategy after another until
 * one fits. Straight code then runs in place of the loop, if cost.c expects it to be faster. Each
 * try takes time in proportion to the graph, and all give the same bits. */
#include "builder/build.h"

#include "analysis/reductions.h"
#include "builder/chains.h"
#include "builder/emit.h"
#include "builder/schedule.h"
#include "lang/raw_bits.h"
#include "shader/shader.h"

enum {
    /* Rows that hold whole shapes, rows that hold pieces of them, and rows of one call. */
    WHOLE = 1024,
    WHOLE_SHARED = 256,
    PIECE = 12,
    SINGLE = 1,
    /* Each row pays for each of these, so more than a few are a last resort. */
    FEW_HOISTED = 32,
    FEW_REGISTERS = 48,
    MANY_HOISTED = 256,
    MANY_REGISTERS = GRAPH_MAX_REGISTERS
};

/* From the fastest to the most general. */
static const struct {
    graph_strategy strategy;
    bool needs_few_joins;
} STRATEGIES[] = {
    /* Chains and trees, perhaps with a few large parts that are used several times. */
    {.strategy = {WHOLE, WHOLE_SHARED, FEW_HOISTED, FEW_REGISTERS}},
    /* With nothing to prune, straight code is faster than rows that pass values around. */
    {.strategy = {.row_size = 0}, .needs_few_joins = true},
    /* Turtles, and others that share many values, each for a short while. */
    {.strategy = {WHOLE, WHOLE_SHARED, 0, FEW_REGISTERS}},
    /* Shapes so unlike one another that they overlay badly. */
    {.strategy = {PIECE, PIECE, 0, FEW_REGISTERS}},
    /* Many values that are all needed for a long while. */
    {.strategy = {WHOLE, WHOLE_SHARED, MANY_HOISTED, MANY_REGISTERS}},
    {.strategy = {.row_size = 0}},
    {.strategy = {WHOLE, WHOLE_SHARED, 0, MANY_REGISTERS}},
    /* Anything. */
    {.strategy = {SINGLE, 0, 0, MANY_REGISTERS}},
};

typedef struct build_job {
    const graph *graph;
    int root;
} build_job;

/* The builder lowered its operations with the optimiser on, so an unoptimised program needs them
 * lowered again. Each parse of the library has struct types of its own. */
static const ir **lower_operations(const graph *g, unit *library) {
    sdf_arena *arena = library->sources.arena;
    const type **types = SDF_COPY(arena, g->types.at, g->types.count);
    const ir **bodies = SDF_NEW(arena, const ir *, g->operations.count);
    for (int k = 0; k < g->operations.count; k++) {
        const graph_operation *o = &g->operations.at[k];
        bodies[k] = o->body;
        if (!library->options.unoptimised) continue;
        const type *arguments[SDF_MAX_ARGUMENTS];
        for (int i = 0; i < o->count; i++) arguments[i] = types[o->arguments[i]];
        lang_operation lowered =
            sdf__lower_operation(library, "sdf_build", o->spelling, arguments, o->count);
        types[o->result] = lowered.result;
        bodies[k] = lowered.body;
    }
    return bodies;
}

/* Strategies */

typedef struct trial {
    const graph_structure *structure;
    const ir *const *bodies;
    bool unoptimised;
    graph_strategy strategy;
    sdf_arena arena; /* its own, so that one that fails leaves nothing behind */
    sdf_arena *scratch;
    ir *program;
    int64_t cost;
    bool has_loops;
} trial;

static void keep_program(void *argument) {
    trial *t = argument;
    t->program = sdf__ir_clone(t->program, t->scratch);
}

static void emit_program(void *argument) {
    trial *t = argument;
    const graph_program made =
        sdf__emit_graph(t->structure, t->strategy, t->bodies, t->unoptimised, &t->arena);
    t->program = made.p;
    t->cost = sdf__estimate_cost(&made);
    t->has_loops = made.loops.count > 0;
}

_Noreturn static void give_up_trial(const trial *t) {
    t->scratch->ran_out_of_stack = t->arena.ran_out_of_stack;
    sdf__escape(t->scratch);
}

/* Returns whether the graph fits the strategy. If so, the program lies in the scratch. */
static bool try_strategy(trial *t, graph_strategy strategy) {
    sdf_arena *scratch = t->scratch;
    t->strategy = strategy;
    t->arena =
        (sdf_arena){scratch->allocator, .cancel = scratch->cancel, .stack_end = scratch->stack_end};
    bool done = sdf__try(&t->arena, emit_program, t, scratch->error) &&
                sdf__try(scratch, keep_program, t, scratch->error);
    sdf__clear_arena(&t->arena);
    if (!done && scratch->error->status != SDF_INVALID) give_up_trial(t);
    return done;
}

/* If no strategy fits, the last one's message stands. */
static trial try_strategies(trial t) {
    int joins = t.structure->of[t.structure->root].joins;
    for (size_t i = 0; i < SDF_COUNT(STRATEGIES); i++) {
        if (STRATEGIES[i].needs_few_joins && joins >= IR_MIN_ROWS) continue;
        if (try_strategy(&t, STRATEGIES[i].strategy)) return t;
    }
    give_up_trial(&t);
}

/* The same function with no loops over tables, if that fits and is faster; or else NULL. A call
 * costs an operation or more, so large graphs need not be tried. */
static ir *straighten(const trial *looped) {
    const graph_structure *s = looped->structure;
    if (!looped->has_loops || s->graph->prefers_loops || s->of[s->root].size >= looped->cost)
        return NULL;
    trial t = *looped;
    bool fits = try_strategy(&t, (graph_strategy){.row_size = 0});
    return fits && t.cost < looped->cost ? t.program : NULL;
}

/* The pass */

/* Adding 0 hides the sign of a zero, which pruning may change. */
static void hide_signs_of_zero(ir *p) {
    for (int i = 0; i < p->outputs.count; i++)
        p->outputs.at[i] = ir_binary(p, IR_ADD, p->outputs.at[i], ir_float(p, 0));
}

/* A view of the program with only some outputs. It shares the nodes, so neither may gain any. */
static ir *take_outputs(const ir *whole, int first, int count) {
    ir *p = SDF_COPY(whole->arena, whole, 1);
    p->outputs = (ir_values){whole->outputs.at + first, count, count};
    return p;
}

static bool loads_uniforms(const ir *p) {
    for (ir_value v = 1; v < p->nodes.count; v++)
        if (ir_op_of(p, v) == IR_LOAD && ir_at(p, v)->extra == IR_UNIFORMS) return true;
    return false;
}

/* Every parameter is one, whether or not the root needs it. One that is called iTime hides the time
 * from sdf_set_uniform. */
static uniform_table list_uniforms(const graph *g, bool are_indexed, sdf_arena *arena) {
    int count = GRAPH_FIRST_PARAMETER_WORD + g->defaults.count;
    uniform_table table = {.words = {SDF_NEW(arena, uint32_t, count), count, count},
                           .scalars = memset(SDF_NEW(arena, uint8_t, count), FLOAT, (size_t)count)};
    for (int i = 0; i < g->defaults.count; i++)
        table.words.at[GRAPH_FIRST_PARAMETER_WORD + i] = g->defaults.at[i];
    SDF_PUSH(arena, table.uniforms,
             (uniform){.name = "iTime", .word = GRAPH_TIME_WORD, .size = 1, .role = ROLE_TIME});
    for (int i = 0; i < g->parameters.count; i++) {
        const graph_parameter *parameter = &g->parameters.at[i];
        SDF_PUSH(arena, table.uniforms,
                 (uniform){.name = parameter->spelling,
                           .word = GRAPH_FIRST_PARAMETER_WORD + parameter->first,
                           .size = parameter->size,
                           .role = ROLE_NONE,
                           .is_vector = true,
                           .is_indexed = are_indexed,
                           .keeps_framing = true});
    }
    return table;
}

/* Makes a shape's programs of one that gives all the root's scalars. */
static void split_program(ir *whole, const graph *g, bool is_reference,
                          ir *programs[PROGRAM_KINDS]) {
    enum { DISTANCE_AND_GLOW = 2 }; /* an sdf_sample's scalars before its material */
    whole->unoptimised = is_reference;
    if (g->reads_raw_bits) whole = sdf__define_raw_bits(whole, (visible_bits){.at_casts = true});
    hide_signs_of_zero(whole);
    bool is_sample = whole->outputs.count > 1;
    programs[DISTANCE_PROGRAM] = take_outputs(whole, 0, is_sample ? DISTANCE_AND_GLOW : 1);
    if (is_sample)
        programs[MATERIAL_PROGRAM] =
            take_outputs(whole, DISTANCE_AND_GLOW, whole->outputs.count - DISTANCE_AND_GLOW);
}

/* An export repeats the shape at each use, so it takes the loops even where straight code runs. */
static void compile_graph(sdf_shader *shader, void *argument, sdf_arena *scratch) {
    const build_job *job = argument;
    int root = job->root;
    const graph *g = sdf__make_chains(job->graph, &root, scratch);
    const graph_structure structure = sdf__find_structure(g, root, scratch);
    bool is_reference = shader->options.reference, unoptimised = is_reference || g->reads_raw_bits;
    unit *library = sdf__parse_library(scratch, unoptimised);
    const trial first = try_strategies(
        (trial){&structure, lower_operations(g, library), unoptimised, .scratch = scratch});
    ir *straight = straighten(&first);

    pass_source source = {.path = "sdf_build",
                          .library = sdf__lower_library(library),
                          .uniforms = list_uniforms(g, loads_uniforms(first.program), scratch)};
    split_program(first.program, g, is_reference, straight ? source.compact : source.programs);
    if (straight) split_program(straight, g, is_reference, source.programs);
    sdf__compile_pass(shader, last_pass(shader), &source);
}

sdf_shader *sdf__build_graph(const graph *g, int root, const sdf_shader_options *given,
                             sdf_error *error) {
    sdf_shader_options o = given ? *given : sdf_default_shader_options();
    sdf_shader_options that_count = {.max_iterations = o.max_iterations,
                                     .backend = o.backend,
                                     .interpret = o.interpret,
                                     .unpruned = o.unpruned,
                                     .reference = o.reference,
                                     .allocator = o.allocator,
                                     .renderer = o.renderer};
    return sdf__create_shader(&that_count, compile_graph, &(build_job){g, root}, error);
}
