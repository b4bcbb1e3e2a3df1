/* An operation becomes a syntax tree of one node, whose operands name the program's inputs. That is
 * lowered as any expression is. Since nobody wrote it, a diagnostic would have no line to show, so
 * a refusal is worded here instead. */
#include "lang/apply.h"

#include "lang/lower.h"
#include "lang/raw_bits.h"

#include <ctype.h>

typedef struct application {
    unit *u;
    const char *caller, *spelling;
    const type *const *arguments;
    int count;
    lowerer *l;
    node *syntax;
    value result;
} application;

#define REFUSE(a, format, ...)                                                                     \
    sdf__give_up((a)->u->sources.arena, SDF_INVALID, "%s: " format, (a)->caller, __VA_ARGS__)

unit *sdf__parse_library(sdf_arena *arena, bool unoptimised) {
    return sdf__parse(arena, (lang_text){"library", "", 0},
                      &(lang_options){.unoptimised = unoptimised});
}

ir_type sdf__ir_type_at(const type *t, int i) { return scalar_ir_type(sdf__scalar_at(t, i)); }

/* The syntax */

/* It stands at the end of the user's empty file, and so is GLSL. */
static const token *new_token(unit *u, const char *text) {
    token *t = SDF_COPY(u->sources.arena, &u->end, 1);
    t->name = sdf__name_of(&u->sources, text);
    t->kind = IDENTIFIER;
    return t;
}

static node *new_node(unit *u, node_kind kind, const char *text) {
    node *n = SDF_NEW(u->sources.arena, node, 1);
    *n = (node){.kind = kind, .at = new_token(u, text)};
    return n;
}

static const char *argument_name(unit *u, int i) {
    return sdf__format(u->sources.arena, "argument %d", i);
}

static node *new_argument(unit *u, int i) { return new_node(u, N_NAME, argument_name(u, i)); }

static bool is_word(const char *text) {
    const char *letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    return *text && !isdigit((unsigned char)*text) && !text[strspn(text, letters)];
}

static binary_op binary_operator(const char *spelling) {
#define X(name, text, ...)                                                                         \
    if (strcmp(spelling, text) == 0) return OP_##name;
    BINARY_OPERATORS(X)
#undef X
    return OP_NONE;
}

static node *new_call(const application *a) {
    node *n = new_node(a->u, N_CALL, a->spelling), **last = &n->a;
    for (int i = 0; i < a->count; i++) {
        *last = new_argument(a->u, i);
        last = &(*last)->next;
    }
    if (sdf__names_type(n->at)) {
        n->kind = N_CONSTRUCT;
        n->spec = SDF_NEW(a->u->sources.arena, spec, 1);
        *n->spec = (spec){.at = n->at, .type = sdf__builtin_type(n->at)};
    }
    return n;
}

static node *new_operator(const application *a) {
    const char *text = a->spelling;
    node *n;
    if (a->count == 1 && *text == '.' && is_word(text + 1))
        n = new_node(a->u, N_MEMBER, text + 1);
    else if (a->count == 1 && (strcmp(text, "-") == 0 || strcmp(text, "!") == 0))
        n = new_node(a->u, N_UNARY, text);
    else if (a->count == 2 && binary_operator(text))
        n = new_node(a->u, N_BINARY, text);
    else if (a->count == 3 && strcmp(text, "?:") == 0)
        n = new_node(a->u, N_CHOICE, text);
    else
        REFUSE(a, "'%.100s' is no function, and no operator or member for %d argument%s", text,
               a->count, a->count == 1 ? "" : "s");
    n->op = n->kind == N_BINARY ? binary_operator(text) : OP_NONE;
    node **operands[] = {&n->a, &n->b, &n->c};
    for (int i = 0; i < a->count; i++) *operands[i] = new_argument(a->u, i);
    return n;
}

/* What an operation takes, for messages */

static const char *list_types(lowerer *l, const type *const *types, int count) {
    sdf_text out = {.arena = l->s->arena};
    sdf__write(&out, "(");
    for (int i = 0; i < count; i++) sdf__write(&out, "%s%s", i ? ", " : "", NAME_OF(l, types[i]));
    sdf__write(&out, ")");
    return out.at;
}

/* A name's overloads are linked from the last to the first. */
static const char *list_overloads(lowerer *l, function *last) {
    const char *list = "";
    bool takes_vectors = false;
    for (function *f = last; f; f = f->overload) {
        sdf__resolve_signature(l, f);
        list = sdf__format(l->s->arena, "%s%s%s", list_types(l, f->parameters, f->count),
                           *list ? " or " : "", list);
        takes_vectors |= (f->syntax->spec->qualifiers & Q_EACH) != 0;
    }
    return takes_vectors ? sdf__format(l->s->arena, "%s, or vectors of one size", list) : list;
}

static const char *constructor_takes(lowerer *l, const type *t) {
    if (t->kind == NUMERIC && t->size > 1)
        return sdf__format(l->s->arena, "one number, or %d in all", t->size);
    if (t->kind != STRUCT) return t->kind == VOID ? "nothing" : "one number";
    const type **members = SDF_NEW(l->s->arena, const type *, t->count);
    for (int i = 0; i < t->count; i++) members[i] = t->members[i].type;
    return list_types(l, members, t->count);
}

static const char *operator_takes(const node *n) {
    if (n->kind == N_CHOICE) return "a bool, and two values of one type";
    if (n->kind == N_UNARY) return is(n->at, "!") ? "a bool" : "a number, a vector or a matrix";
    if (n->op == OP_REMAINDER) return "whole numbers; for floats, use mod";
    static const char *const TAKES[] = {[ARITHMETIC] =
                                            "numbers, or vectors or matrices whose sizes agree",
                                        [BITWISE] = "whole numbers",
                                        [RELATIONAL] = "two numbers",
                                        [EQUALITY] = "two values of one type",
                                        [LOGICAL] = "two bools"};
    return TAKES[class_of_operator(n->op)];
}

static const char *list_members(lowerer *l, const type *t) {
    sdf_text out = {.arena = l->s->arena};
    for (int i = 0; t->kind == STRUCT && i < t->count; i++)
        sdf__write(&out, "%s.%s", i ? ", " : "", t->members[i].at->name->text);
    for (int i = 0; is_vector(t) && i < t->width; i++)
        sdf__write(&out, "%s.%c", i ? ", " : "", "xyzw"[i]);
    return out.count ? out.at : "none";
}

static bool has_out_parameter(const function *f) {
    for (const node *n = f->syntax->a; n; n = n->next)
        if (n->spec->qualifiers & Q_OUT) return true;
    return false;
}

_Noreturn static void refuse_call(const application *a, const char *given) {
    function *f = a->syntax->at->name->functions[OURS];
    if (!f) REFUSE(a, "there is no function '%.100s' that takes %s", a->spelling, given);
    if (has_out_parameter(f))
        REFUSE(a, "'%s' writes to an argument, which a node cannot do", a->spelling);
    REFUSE(a, "no overload of '%s' takes %s; it takes %s", a->spelling, given,
           list_overloads(a->l, f));
}

_Noreturn static void refuse_types(const application *a) {
    lowerer *l = a->l;
    node *n = a->syntax;
    const char *given = list_types(l, a->arguments, a->count);
    if (n->kind == N_CALL) refuse_call(a, given);
    if (n->kind == N_MEMBER)
        REFUSE(a, "%s has no member '%.100s'; it has %s", NAME_OF(l, a->arguments[0]), a->spelling,
               list_members(l, a->arguments[0]));
    REFUSE(a, "'%s' cannot take %s; it takes %s", a->spelling, given,
           n->kind == N_CONSTRUCT ? constructor_takes(l, sdf__resolve(l, n->spec, NULL))
                                  : operator_takes(n));
}

/* Lowering */

/* Each argument is a global constant. An earlier operation may have left one of its name. */
static void bind_arguments(const application *a) {
    lowerer *l = a->l;
    uint32_t input = 0;
    for (int k = 0; k < a->count; k++) {
        value v = sdf__new_value(l, a->arguments[k]);
        for (int i = 0; i < v.type->size; i++)
            v.at[i] = ir_leaf(l->p, IR_INPUT, sdf__ir_type_at(v.type, i), input++);
        node *variable = new_node(a->u, N_VARIABLE, argument_name(a->u, k));
        variable->spec = SDF_COPY(l->s->arena, &(spec){.qualifiers = Q_CONST}, 1);
        variable->at->name->global[USERS] = NULL;
        sdf__bind(l, variable, v);
    }
}

/* Works on a copy of the lowerer, since giving up leaves one in the midst of a call. */
static void lower_syntax(void *argument) {
    application *a = argument;
    lowerer l = *a->l;
    a->result = sdf__evaluate_node(&l, a->syntax);
}

static bool reads_the_host(const ir *p) {
    for (ir_value v = 1; v < p->nodes.count; v++) {
        bool loads = ir_op_of(p, v) == IR_LOAD && ir_at(p, v)->extra != IR_TABLES;
        if (loads || ir_op_of(p, v) == IR_UNIFORM) return true;
    }
    return false;
}

lang_operation sdf__lower_operation(unit *u, const char *caller, const char *spelling,
                                    const type *const *arguments, int count) {
    sdf_arena *arena = u->sources.arena;
    lowerer l;
    frame global;
    application a = {u, caller, spelling, arguments, count, .l = &l};
    a.syntax = is_word(spelling) ? new_call(&a) : new_operator(&a);
    u->work = 0;
    sdf__begin_program(&l, &global, u, false);
    bind_arguments(&a);
    if (!sdf__try(arena, lower_syntax, &a, arena->error)) {
        if (arena->error->status == SDF_BAD_SOURCE) refuse_types(&a);
        sdf__escape(arena);
    }
    if (a.result.type->kind == VOID) REFUSE(&a, "'%s' has no result", spelling);
    for (int i = 0; i < a.result.type->size; i++) SDF_PUSH(arena, l.p->outputs, a.result.at[i]);
    l.p->unoptimised = u->options.unoptimised;
    const ir *body = ir_clean(l.p);
    if (reads_the_host(body))
        REFUSE(&a, "'%s' reads a texture or a uniform, which only a shader has", spelling);
    token called = *a.syntax->at;
    return (lang_operation){a.result.type, body, sdf__names_raw_bits((tokens){&called, 1, 1})};
}
