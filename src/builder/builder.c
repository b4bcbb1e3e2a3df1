/* The public calls. Each checks its input and adds one node to the graph. */
#include "builder/build.h"

#include <math.h>
#include <sdf/math/noise.h>
#include <time.h>

/* Of operations that differ in name or in types. It bounds the memory that their bodies take. */
enum { MAX_OPERATIONS = 4096, OPERATION_BUCKETS = 2 * MAX_OPERATIONS };

struct sdf_builder {
    sdf_arena arena;
    sdf_error failure; /* the first */
    uint32_t mark;     /* the top half of each handle, which tells builders apart */
    graph graph;
    int point, time; /* the first node of each, which stands for all the others */
    unit *library;
    sources parameter_names;
    uint16_t buckets[OPERATION_BUCKETS]; /* a hash table: 1 + an operation's index, or 0 */
};

/* One call of the user's. */
typedef struct request {
    sdf_builder *builder;
    const char *call; /* its name, for messages */
    const char *spelling;
    const float *numbers;
    const sdf_node *arguments;
    int count, integer;
    int made;
} request;

#define MISUSE(r, format, ...)                                                                     \
    sdf__give_up(&(r)->builder->arena, SDF_INVALID, "%s: " format, (r)->call, __VA_ARGS__)

static void begin(void *argument) {
    sdf_builder *b = argument;
    b->library = sdf__parse_library(&b->arena, false);
    SDF_PUSH(&b->arena, b->graph.nodes, (graph_node){0});
}

sdf_builder *sdf_create_builder(const sdf_allocator *allocator, sdf_error *error) {
    sdf_builder *b = sdf__allocate(allocator, 1, sizeof *b, error);
    if (!b) return NULL;
    memset(b, 0, sizeof *b);
    if (allocator) b->arena.allocator = *allocator;
    b->parameter_names.arena = &b->arena;
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now); /* an earlier builder may have had this address */
    b->mark = sdf_hash((uint32_t)(uintptr_t)b) + (uint32_t)now.tv_nsec;
    if (sdf__try(&b->arena, begin, b, error)) return b;
    sdf_destroy_builder(b);
    return NULL;
}

void sdf_destroy_builder(sdf_builder *b) {
    if (!b) return;
    sdf_allocator allocator = b->arena.allocator;
    sdf__clear_arena(&b->arena);
    sdf__release(&allocator, b);
}

/* Nodes and their handles */

static sdf_node attempt(void (*add)(void *request), request r) {
    sdf_builder *b = r.builder;
    if (!b || b->failure.status != SDF_OK || !sdf__try(&b->arena, add, &r, &b->failure)) return 0;
    return (sdf_node)b->mark << 32 | (uint32_t)r.made;
}

/* 0 if the handle is not one of this builder's. */
static int node_of(const sdf_builder *b, sdf_node handle) {
    uint32_t v = (uint32_t)handle;
    if (handle >> 32 != b->mark || !v || v >= (uint32_t)b->graph.nodes.count) return 0;
    switch (graph_at(&b->graph, (int)v)->kind) {
    case GRAPH_POINT: return b->point;
    case GRAPH_TIME: return b->time;
    default: return (int)v;
    }
}

static uint16_t type_number(sdf_builder *b, const type *t) {
    uint16_t number = 0;
    while (number < b->graph.types.count && b->graph.types.at[number] != t) number++;
    if (number == b->graph.types.count) SDF_PUSH(&b->arena, b->graph.types, t);
    return number;
}

static void add_node(request *r, graph_node n, const int *arguments) {
    sdf_builder *b = r->builder;
    if (b->graph.nodes.count > SDF_MAX_NODES)
        MISUSE(r, "there are more than the limit of %d nodes", SDF_MAX_NODES);
    r->made = sdf__add_graph_node(&b->graph, n, arguments, &b->arena);
}

/* Leaves */

static void add_leaf(request *r, graph_kind kind, const type *t, int first) {
    add_node(
        r, (graph_node){.kind = (uint8_t)kind, .type = type_number(r->builder, t), .first = first},
        NULL);
}

static void add_point(void *argument) {
    request *r = argument;
    add_leaf(r, GRAPH_POINT, sdf__vector_type(FLOAT, 3), 0);
    if (!r->builder->point) r->builder->point = r->made;
}

static void add_time(void *argument) {
    request *r = argument;
    add_leaf(r, GRAPH_TIME, sdf__scalar_type(FLOAT), 0);
    if (!r->builder->time) r->builder->time = r->made;
}

static void add_integer(void *argument) {
    request *r = argument;
    sdf_builder *b = r->builder;
    add_leaf(r, GRAPH_CONSTANT, sdf__scalar_type(INT), b->graph.constants.count);
    SDF_PUSH(&b->arena, b->graph.constants, (uint32_t)r->integer);
}

/* A denormal number is zero, as it is everywhere in the library. */
static void add_floats(request *r, graph_kind kind, ir_words *words) {
    add_leaf(r, kind, sdf__vector_type(FLOAT, r->count), words->count);
    for (int i = 0; i < r->count; i++) {
        float x = r->numbers[i];
        if (!isfinite(x)) MISUSE(r, "a number is %g, but must be finite", (double)x);
        uint32_t bits = sdf_float_bits(x), sign = bits & sdf_float_bits(-0.0f);
        SDF_PUSH(&r->builder->arena, *words, sdf_abs(x) < FLT_MIN ? sign : bits);
    }
}

static void add_constant(void *argument) {
    request *r = argument;
    add_floats(r, GRAPH_CONSTANT, &r->builder->graph.constants);
}

static void add_parameter(void *argument) {
    request *r = argument;
    sdf_builder *b = r->builder;
    if (!r->spelling || !*r->spelling) MISUSE(r, "the name is %s", r->spelling ? "empty" : "NULL");
    if (!r->numbers) MISUSE(r, "the numbers of '%.100s' are NULL", r->spelling);
    if (r->count < 1 || r->count > GRAPH_MAX_NUMBERS)
        MISUSE(r, "'%.100s' may have from 1 to %d numbers, not %d", r->spelling, GRAPH_MAX_NUMBERS,
               r->count);
    const char *kept = sdf__name_of(&b->parameter_names, r->spelling)->text;
    bool is_new = b->parameter_names.name_count > b->graph.parameters.count;
    if (!is_new) MISUSE(r, "'%.100s' is a parameter already; use its node again", r->spelling);
    SDF_PUSH(&b->arena, b->graph.parameters,
             (graph_parameter){kept, b->graph.defaults.count, r->count});
    add_floats(r, GRAPH_PARAMETER, &b->graph.defaults);
}

sdf_node sdf_point(sdf_builder *b) { return attempt(add_point, (request){b, .call = __func__}); }

sdf_node sdf_time(sdf_builder *b) { return attempt(add_time, (request){b, .call = __func__}); }

sdf_node sdf_integer(sdf_builder *b, int n) {
    return attempt(add_integer, (request){b, __func__, .integer = n});
}

sdf_node sdf_number(sdf_builder *b, float x) {
    return attempt(add_constant, (request){b, __func__, .numbers = &x, .count = 1});
}

sdf_node sdf_vector(sdf_builder *b, float x, float y, float z) {
    return attempt(add_constant, (request){b, __func__, .numbers = (float[]){x, y, z}, .count = 3});
}

sdf_node sdf_parameter(sdf_builder *b, const char *called, const float *numbers, int count) {
    return attempt(add_parameter, (request){b, __func__, called, numbers, .count = count});
}

/* Calls */

static bool is_same_operation(const graph_operation *a, const graph_operation *b) {
    return a->count == b->count && strcmp(a->spelling, b->spelling) == 0 &&
           memcmp(a->arguments, b->arguments, (size_t)a->count * sizeof *a->arguments) == 0;
}

/* The bucket that holds the operation, or else the empty one where it belongs. */
static uint16_t *bucket_of(sdf_builder *b, const graph_operation *wanted) {
    uint32_t key = 0;
    for (const char *c = wanted->spelling; *c; c++) key = sdf_hash(key + (unsigned char)*c);
    for (int i = 0; i < wanted->count; i++) key = sdf_hash(key + (uint32_t)wanted->arguments[i]);
    for (;; key++) {
        uint16_t *bucket = &b->buckets[key % OPERATION_BUCKETS];
        if (!*bucket || is_same_operation(&b->graph.operations.at[*bucket - 1], wanted))
            return bucket;
    }
}

/* An operation is checked and lowered at its first use. Returns its index. */
static int find_operation(const request *r, graph_operation wanted) {
    sdf_builder *b = r->builder;
    uint16_t *bucket = bucket_of(b, &wanted);
    if (*bucket) return *bucket - 1;
    if (b->graph.operations.count == MAX_OPERATIONS)
        MISUSE(r, "there are more than the limit of %d operations that differ in name or types",
               MAX_OPERATIONS);
    const type *types[SDF_MAX_ARGUMENTS];
    for (int i = 0; i < wanted.count; i++) types[i] = b->graph.types.at[wanted.arguments[i]];
    lang_operation lowered =
        sdf__lower_operation(b->library, r->call, r->spelling, types, wanted.count);
    wanted.spelling = sdf__format(&b->arena, "%s", r->spelling);
    wanted.result = type_number(b, lowered.result);
    wanted.body = lowered.body;
    b->graph.reads_raw_bits |= lowered.reads_raw_bits;
    SDF_PUSH(&b->arena, b->graph.operations, wanted);
    *bucket = (uint16_t)b->graph.operations.count;
    return *bucket - 1;
}

static void add_call(void *argument) {
    request *r = argument;
    sdf_builder *b = r->builder;
    if (!r->spelling) MISUSE(r, "%s", "the operation is NULL");
    if (r->count < 0 || r->count > SDF_MAX_ARGUMENTS)
        MISUSE(r, "'%.100s' may be given from 0 to %d arguments, not %d", r->spelling,
               SDF_MAX_ARGUMENTS, r->count);
    if (r->count && !r->arguments) MISUSE(r, "the arguments of '%.100s' are NULL", r->spelling);
    graph_operation wanted = {.spelling = r->spelling, .count = r->count};
    int arguments[SDF_MAX_ARGUMENTS] = {0};
    for (int i = 0; i < r->count; i++) {
        arguments[i] = node_of(b, r->arguments[i]);
        if (!arguments[i])
            MISUSE(r, "a node is not one that this builder made: argument %d of '%.100s'", i + 1,
                   r->spelling);
        wanted.arguments[i] = graph_at(&b->graph, arguments[i])->type;
    }
    int operation = find_operation(r, wanted);
    add_node(r,
             (graph_node){.kind = GRAPH_CALL,
                          .count = (uint8_t)r->count,
                          .type = (uint16_t)b->graph.operations.at[operation].result,
                          .operation = operation},
             arguments);
}

sdf_node sdf_apply(sdf_builder *b, const char *operation, const sdf_node *arguments, int count) {
    return attempt(add_call,
                   (request){b, __func__, operation, .arguments = arguments, .count = count});
}

/* Building */

void sdf__prefer_loops(sdf_builder *b) { b->graph.prefers_loops = true; }

static void check_root(void *argument) {
    const request *r = argument;
    int root = node_of(r->builder, *r->arguments);
    if (!root) MISUSE(r, "%s", "a node is not one that this builder made: the root");
    const type *t = graph_type_of(&r->builder->graph, root);
    if (t != sdf__scalar_type(FLOAT) && (t->kind != STRUCT || !is(t->at, "sdf_sample")))
        MISUSE(r, "the root must be a distance or an sdf_sample, not %s",
               sdf__type_name(&r->builder->arena, t, GLSL));
}

static bool can_build(sdf_builder *b, sdf_node root, sdf_error *error) {
    if (!b) return sdf__fail(error, SDF_INVALID, "sdf_build: the builder is NULL");
    if (b->failure.status != SDF_OK)
        return sdf__fail(error, b->failure.status == SDF_NO_MEMORY ? SDF_NO_MEMORY : SDF_INVALID,
                         "%s", b->failure.message);
    return sdf__try(&b->arena, check_root, &(request){b, "sdf_build", .arguments = &root}, error);
}

sdf_shader *sdf_build(sdf_builder *b, sdf_node root, const sdf_shader_options *options,
                      sdf_error *error) {
    if (!can_build(b, root, error)) return NULL;
    return sdf__build_graph(&b->graph, node_of(b, root), options, error);
}
