/* Nodes are checked as they are made, by the shader front end. */
#include "builder/graph.h"

#include <ctype.h>
#include <math.h>
#include <time.h>

/* A function with certain types of argument. */
typedef struct signature {
    const name *function;
    const type *arguments[SDF_MAX_ARGUMENTS], *result;
    const char *form;
} signature;

struct sdf_builder {
    sdf_arena arena;
    unit *library;
    uint32_t mark; /* the top half of each handle */
    sdf_error failure;
    graph graph;
    SDF_LIST(signature) signatures;
};

typedef struct request {
    sdf_builder *builder;
    const char *call, *text;
    const float *numbers;
    const sdf_node *arguments;
    int count;
    const type *type; /* of a leaf whose form is `text` */
    sdf_node made;
} request;

#define MISUSE(r, format, ...)                                                                     \
    sdf__give_up(&(r)->builder->arena, SDF_INVALID, "%s: " format, (r)->call, __VA_ARGS__)

static void add_node(request *r, graph_node n) {
    sdf_builder *b = r->builder;
    if (b->graph.nodes.count > SDF_MAX_NODES)
        MISUSE(r, "there are more than the limit of %d nodes", SDF_MAX_NODES);
    r->made = (sdf_node)b->mark << 32 | (uint32_t)b->graph.nodes.count;
    SDF_PUSH(&b->arena, b->graph.nodes, n);
}

static sdf_node attempt(void (*work)(void *), request r) {
    sdf_builder *b = r.builder;
    return b && b->failure.status == SDF_OK && sdf__try(&b->arena, work, &r, &b->failure) ? r.made
                                                                                          : 0;
}

static void begin(void *argument) {
    sdf_builder *b = argument;
    b->library = sdf__parse(&b->arena, (lang_text){"builder", "", 0}, &(lang_options){0});
    SDF_PUSH(&b->arena, b->graph.nodes, (graph_node){0});
}

sdf_builder *sdf_create_builder(const sdf_allocator *allocator, sdf_error *error) {
    sdf_builder *b = sdf__allocate(allocator, 1, sizeof *b, error);
    if (!b) return NULL;
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now); /* an earlier builder may have had this address */
    *b = (sdf_builder){.arena.allocator = allocator ? *allocator : (sdf_allocator){0},
                       .mark = (uint32_t)((uintptr_t)b >> 4) * 0x9e3779b9u + (uint32_t)now.tv_nsec};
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

static void add_leaf(void *argument) {
    request *r = argument;
    add_node(r, (graph_node){r->type,
                             r->text ? r->text : sdf__format(&r->builder->arena, "(%d)", r->count),
                             0, 0, NULL});
}

sdf_node sdf_point(sdf_builder *b) {
    return attempt(add_leaf, (request){b, __func__, "p", .type = sdf__vector_type(FLOAT, 3)});
}
sdf_node sdf_time(sdf_builder *b) {
    return attempt(add_leaf, (request){b, __func__, "iTime", .type = sdf__scalar_type(FLOAT)});
}
sdf_node sdf_integer(sdf_builder *b, int n) {
    return attempt(add_leaf, (request){b, __func__, .count = n, .type = sdf__scalar_type(INT)});
}

static void add_numbers(void *argument) {
    request *r = argument;
    sdf_builder *b = r->builder;
    if (r->count < 1 || r->count > 4 || !r->numbers || (r->text && !*r->text))
        MISUSE(r, "it takes a name, and from 1 to 4 numbers, not %d", r->count);
    for (int i = 0; i < r->count; i++) {
        if (!isfinite(r->numbers[i]))
            MISUSE(r, "a number is %g, but must be finite", (double)r->numbers[i]);
        SDF_PUSH(&b->arena, b->graph.numbers, r->numbers[i]);
    }
    name *parameter = r->text ? sdf__name_of(&b->library->sources, r->text) : NULL;
    if (parameter && parameter->is_written[USERS])
        MISUSE(r, "'%.100s' is a parameter already; use its node again", r->text);
    if (parameter) parameter->is_written[USERS] = true;
    add_node(r, (graph_node){sdf__vector_type(FLOAT, r->count), NULL,
                             b->graph.numbers.count - r->count, r->count, parameter});
}

sdf_node sdf_number(sdf_builder *b, float x) {
    return attempt(add_numbers, (request){b, __func__, .numbers = &x, .count = 1});
}
sdf_node sdf_vector(sdf_builder *b, float x, float y, float z) {
    return attempt(add_numbers, (request){b, __func__, .numbers = (float[]){x, y, z}, .count = 3});
}

sdf_node sdf_parameter(sdf_builder *b, const char *called, const float *numbers, int count) {
    return attempt(add_numbers,
                   (request){b, __func__, called ? called : "", numbers, .count = count});
}

static int index_of(const request *r, sdf_node handle) {
    uint32_t index = (uint32_t)handle;
    if (handle >> 32 != r->builder->mark || !index ||
        index >= (uint32_t)r->builder->graph.nodes.count)
        MISUSE(r, "%s", "a node is not one that this builder made");
    return (int)index;
}

static bool is_word(const char *text) {
    return *text && !isdigit((unsigned char)*text) &&
           !text[strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")];
}

static const char *form_of(const request *r, const token *word) {
    sdf_arena *arena = &r->builder->arena;
    if (r->count == 1 && *r->text == '.' && is_word(r->text + 1))
        return sdf__format(arena, "($a)%s", r->text);
    if (r->count == 1 && sdf__is_among(word, "- !")) return sdf__format(arena, "(%s$a)", r->text);
    if (r->count == 2 && !strchr(r->text, ' ') &&
        sdf__is_among(word, "+ - * / % < > <= >= == != && || & | ^ << >>"))
        return sdf__format(arena, "($a%s$b)", r->text);
    if (r->count == 3 && is(word, "?:")) return "($a?$b:$c)";
    if (!is_word(r->text))
        MISUSE(r, "'%.100s' is no function, and no operator or member for %d arguments", r->text,
               r->count);
    sdf_text form = {.arena = arena};
    sdf__write(&form, "%s(", r->text);
    for (int i = 0; i < r->count; i++) sdf__write(&form, "%s$%c", i ? "," : "", 'a' + i);
    sdf__append(&form, ")", 1);
    return form.at;
}

static const signature *look_up(request *r, signature wanted) {
    sdf_builder *b = r->builder;
    for (int i = 0; i < b->signatures.count; i++) {
        const signature *s = &b->signatures.at[i];
        if (s->function == wanted.function &&
            memcmp(s->arguments, wanted.arguments, sizeof s->arguments) == 0)
            return s;
    }
    wanted.form = form_of(r, &(token){.name = (name *)wanted.function});
    wanted.result = sdf__type_of(b->library, r->call, wanted.form, wanted.arguments, r->count);
    if (wanted.result->kind == VOID) MISUSE(r, "'%.100s' has no result", r->text);
    SDF_PUSH(&b->arena, b->signatures, wanted);
    return &b->signatures.at[b->signatures.count - 1];
}

static void add_call(void *argument) {
    request *r = argument;
    sdf_builder *b = r->builder;
    if (!r->text || r->count < 0 || r->count > SDF_MAX_ARGUMENTS || (r->count && !r->arguments))
        MISUSE(r, "it takes a function's name, and up to %d arguments", SDF_MAX_ARGUMENTS);
    signature wanted = {.function = sdf__name_of(&b->library->sources, r->text)};
    for (int i = 0; i < r->count; i++) {
        int index = index_of(r, r->arguments[i]);
        wanted.arguments[i] = b->graph.nodes.at[index].type;
        SDF_PUSH(&b->arena, b->graph.arguments, index);
    }
    const signature *s = look_up(r, wanted);
    add_node(r,
             (graph_node){s->result, s->form, b->graph.arguments.count - r->count, r->count, NULL});
}

sdf_node sdf_apply(sdf_builder *b, const char *operation, const sdf_node *arguments, int count) {
    return attempt(add_call,
                   (request){b, __func__, operation, .arguments = arguments, .count = count});
}

typedef struct building {
    request request;
    sdf_shader_options options;
    sdf_arena scratch;
    sdf_shader *shader;
    composition composed;
} building;

static void check_root(void *argument) {
    request *r = argument;
    const type *t = r->builder->graph.nodes.at[r->count = index_of(r, r->made)].type;
    if (t != sdf__scalar_type(FLOAT) && (t->kind != STRUCT || !is(t->at, "sdf_sample")))
        MISUSE(r, "the root must be a distance or an sdf_sample, not %s",
               sdf__type_name(&r->builder->arena, t, GLSL));
}

static void compose(void *argument) {
    building *job = argument;
    graph_numbers *table = &job->composed.table;
    job->composed = sdf__compose(&job->request.builder->graph, job->request.count, &job->scratch);
    while (!table->count || table->count % 4) SDF_PUSH(&job->scratch, *table, 0);
    job->options.channels[0] = (sdf_texture){.kind = SDF_TEXTURE_2D,
                                             .width = table->count / 4,
                                             .height = 1,
                                             .format = SDF_RGBA_FLOAT,
                                             .pixels = table->at};
}

/* The shader learns of every parameter, whether or not its root uses it. */
static void hand_over_parameters(void *argument) {
    building *job = argument;
    const graph *g = &job->request.builder->graph;
    for (const graph_node *n = g->nodes.at; n < g->nodes.at + g->nodes.count; n++)
        if (n->parameter)
            SDF_PUSH(&job->shader->arena, job->composed.uses,
                     (parameter_use){n->parameter->text, -1, n->count});
    sdf__keep_parameters(job->shader, job->composed.uses.at, job->composed.uses.count);
}

sdf_shader *sdf_build(sdf_builder *b, sdf_node root, const sdf_shader_options *given,
                      sdf_error *error) {
    if (!b) return sdf__describe(error, SDF_INVALID, "sdf_build: the builder is NULL"), NULL;
    if (b->failure.status != SDF_OK)
        return sdf__describe(error,
                             b->failure.status == SDF_NO_MEMORY ? SDF_NO_MEMORY : SDF_INVALID, "%s",
                             b->failure.message),
               NULL;
    sdf_shader_options o = given ? *given : sdf_default_shader_options();
    building job = {{b, __func__, .made = root},
                    {.max_iterations = o.max_iterations,
                     .backend = o.backend,
                     .interpret = o.interpret,
                     .unpruned = o.unpruned,
                     .reference = o.reference,
                     .allocator = o.allocator,
                     .renderer = o.renderer},
                    .scratch.allocator = b->arena.allocator};
    if (sdf__try(&b->arena, check_root, &job.request, error) &&
        sdf__try(&job.scratch, compose, &job, error))
        job.shader = sdf_compile_shader(job.composed.source.at, (size_t)job.composed.source.count,
                                        "sdf_build", &job.options, error);
    if (job.shader && !sdf__try(&job.shader->arena, hand_over_parameters, &job, error)) {
        sdf_free_shader(job.shader);
        job.shader = NULL;
    }
    sdf__clear_arena(&job.scratch);
    return job.shader;
}
