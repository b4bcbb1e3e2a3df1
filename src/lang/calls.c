/* Choosing among overloads, and inlining. */
#include <sdf/shader.h>

#include "lang/storage.h"

static unsigned qualifiers_of(const node *parameter) { return parameter->spec->qualifiers; }

/* A signature's types are those of the global scope. */
void sdf__resolve_signature(lowerer *l, function *f) {
    if (f->result) return;
    frame *caller = l->frame, global = {.order = f->order, .first_symbol = l->symbols.count};
    l->frame = &global;
    const type **parameters = SDF_NEW(l->s->arena, const type *, f->count);
    int i = 0;
    for (const node *n = f->syntax->a; n; n = n->next, i++) {
        parameters[i] = sdf__resolve(l, n->spec, n->b);
        if (!parameters[i]->size && realm_of(n->at) == USERS)
            REJECT(l, n->at, "a parameter needs a type with a size");
    }
    f->parameters = parameters;
    f->result = sdf__resolve(l, f->syntax->spec, NULL);
    if (f->result->kind == ARRAY && !f->result->size)
        REJECT(l, f->syntax->at, "the result needs a size");
    l->frame = caller;
}

/* An argument that has no scalars is yet to be read from its place, or is passed by reference. */
static bool is_unread(value argument) { return is_large(argument.type) && !argument.at; }

static void bind_parameter(lowerer *l, const node *n, const type *t, value argument,
                           const place *at) {
    l->scope = l->symbols.count;
    if ((qualifiers_of(n) & (Q_IN | Q_OUT)) != Q_OUT) sdf__note_first_value(l, n->at, argument);
    if ((qualifiers_of(n) & (Q_IN | Q_OUT)) == Q_OUT)
        sdf__bind(l, n, sdf__zero(l, t));
    else if (!at || !is_unread(argument))
        sdf__bind(l, n, argument);
    else
        sdf__push_symbol(l, (symbol){.declared = n->at,
                                     .type = t,
                                     .at = at->whole,
                                     .writable = (qualifiers_of(n) & (Q_OUT | Q_CONST)) == Q_OUT,
                                     .large = at});
}

/* Arguments are copied in, and those for out parameters back to `arguments`. `places` may be NULL
 * if none is passed by reference. */
static value inline_call(lowerer *l, const token *at, function *f, value *arguments,
                         const place *const *places) {
    value result;
    if (sdf__call_primitive(l, f, arguments, &result)) return result;
    if (f->is_running)
        REJECT(l, at, "'%s' calls itself, which a shader cannot do; use a loop",
               f->syntax->at->name->text);
    if (!f->syntax->b)
        f->syntax->b = sdf__parse_statement(&(parser){.s = l->s, .next = f->unparsed_body});

    const lowerer caller = *l;
    const token *site = l->s->site;
    frame callee = {.function = f, .order = f->order, .first_symbol = l->symbols.count};
    if (realm_of(at) == USERS) l->s->site = at;
    l->frame = &callee;
    l->outer = ir_and(l->p, l->outer, l->live);
    l->live = ir_bool(l->p, true);
    callee.result = sdf__new_variable(l, at, sdf__zero(l, f->result));
    callee.returning = sdf__new_variable(l, at, sdf__zero(l, sdf__scalar_type(BOOL)));
    int i = 0;
    for (const node *n = f->syntax->a; n; n = n->next, i++)
        bind_parameter(l, n, f->parameters[i], arguments[i], places ? places[i] : NULL);
    f->is_running = f->was_lowered = true;
    sdf__run_body(l, f->syntax->b);
    f->is_running = false;

    i = 0;
    for (const node *n = f->syntax->a; n; n = n->next, i++)
        if (qualifiers_of(n) & Q_OUT && !is_unread(arguments[i]))
            arguments[i] =
                sdf__read(l, at, sdf__place_of_symbol(l, &l->symbols.at[callee.first_symbol + i]));
    result = (value){f->result, SDF_COPY(l->s->arena, callee.result, f->result->size)};
    l->frame = caller.frame;
    l->live = caller.live;
    l->outer = caller.outer;
    l->scope = caller.scope;
    l->variables = caller.variables;
    sdf__pop_symbols(l, caller.symbols.count);
    l->s->site = site;
    return result;
}

value sdf__inline_call(lowerer *l, const token *at, function *f, value *arguments) {
    return inline_call(l, at, f, arguments, NULL);
}

value sdf__call_library(lowerer *l, const token *at, const char *called, value *arguments) {
    function *f = sdf__name_of(l->s, called)->functions[OURS];
    sdf__resolve_signature(l, f);
    return sdf__inline_call(l, at, f, arguments);
}

typedef struct call {
    const token *at;
    name *called;
    value *arguments;
    const place **places; /* of those that have one; or else NULL */
    int count;
} call;

/* The shape that an `each` function goes over: scalars spread, and HLSL cuts vectors short. */
static const type *shape_of(const call *c) {
    const type *shape = sdf__scalar_type(FLOAT);
    for (int i = 0; i < c->count; i++) {
        const type *t = c->arguments[i].type;
        if (t->kind != NUMERIC || (is_matrix(t) && !is_lax(c->at))) return NULL;
        if (t->size == 1) continue;
        if (shape->size > 1 &&
            (t->count != shape->count || (t->width != shape->width && !is_lax(c->at))))
            return NULL;
        if (shape->size == 1 || t->width < shape->width) shape = t;
    }
    return shape;
}

/* -1 if the function cannot take the arguments. */
static int cost_of(lowerer *l, const call *c, function *f) {
    bool each = qualifiers_of(f->syntax) & Q_EACH;
    if (c->count > f->count || (each && !shape_of(c))) return -1;
    sdf__resolve_signature(l, f);
    int total = 0, i = 0;
    for (const node *n = f->syntax->a; n; n = n->next, i++) {
        if (i >= c->count && !n->a) return -1;
        if (i >= c->count) continue;
        const type *given =
            each ? sdf__scalar_type(c->arguments[i].type->scalar) : c->arguments[i].type;
        bool only_out = (qualifiers_of(n) & (Q_IN | Q_OUT)) == Q_OUT;
        int cost = sdf__conversion_cost(only_out ? f->parameters[i] : given,
                                        only_out ? given : f->parameters[i], is_lax(c->at));
        if (cost < 0) return -1;
        total += cost;
    }
    return total;
}

static bool is_declared(const lowerer *l, const function *f) {
    return realm_of(f->syntax->at) == OURS || f->order <= l->frame->order;
}

/* Of equals, the first declared. */
static function *best_among(lowerer *l, const call *c, function *f, int *least) {
    function *best = NULL;
    for (; f; f = f->overload) {
        sdf__spend(l, c->at, 1);
        int cost = is_declared(l, f) ? cost_of(l, c, f) : -1;
        if (cost >= 0 && (!best || cost <= *least)) best = f, *least = cost;
    }
    return best;
}

static bool same_signature(lowerer *l, function *a, function *b) {
    if (a->count != b->count) return false;
    sdf__resolve_signature(l, b);
    for (int i = 0; i < a->count; i++)
        if (!sdf__same_type(a->parameters[i], b->parameters[i])) return false;
    return true;
}

static function *definition_of(lowerer *l, const call *c, function *declared) {
    function *found = NULL;
    for (function *f = c->called->functions[USERS]; f; f = f->overload) {
        if (!f->syntax->b || (f->order > l->frame->order && declared->syntax->b) ||
            !same_signature(l, declared, f))
            continue;
        if (found)
            REJECT(l, found->syntax->at, "'%s' is defined twice with these parameters",
                   c->called->text);
        found = f;
    }
    if (!found && is_reachable(l))
        REJECT(l, c->at, "'%s' is declared, but never defined", c->called->text);
    return found ? found : declared;
}

static const char *list_types(lowerer *l, const type *const *types, int count) {
    sdf_text out = {.arena = l->s->arena};
    for (int i = 0; i < count; i++) sdf__write(&out, "%s%s", i ? ", " : "", NAME_OF(l, types[i]));
    return count ? out.at : "";
}

_Noreturn static void refuse(lowerer *l, const call *c) {
    enum { MAX_NOTES = 3 };
    sdf_arena *arena = l->s->arena;
    const char *called = c->at->name->text, *notes = "";
    bool is_method = c->called != c->at->name;
    if (!c->called->functions[USERS] && !c->called->functions[OURS])
        REJECT(l, c->at, "there is no %s '%s'%s", is_method ? "method" : "function", called,
               sdf__suggest_name(l->s, c->at, is_method ? A_METHOD : A_FUNCTION | A_TYPE));
    const type **given = SDF_NEW(arena, const type *, c->count);
    for (int i = 0; i < c->count; i++) given[i] = c->arguments[i].type;
    function *f = c->called->functions[c->called->functions[USERS] ? USERS : OURS];
    for (int i = 0; f && i < MAX_NOTES; f = f->overload, i++) {
        if (!is_declared(l, f) && !f->overload && !c->called->functions[OURS])
            REJECT(l, c->at,
                   "'%s' is declared only further down; move it up, or declare it here first",
                   called);
        sdf__resolve_signature(l, f);
        const char *note =
            sdf__format(arena, "'%s' takes (%s)%s", called, list_types(l, f->parameters, f->count),
                        qualifiers_of(f->syntax) & Q_EACH ? ", or vectors of one size" : "");
        notes = realm_of(f->syntax->at) == OURS
                    ? sdf__format(arena, "\nnote: %s%s", note, notes)
                    : sdf__format(arena, "\n%s%s",
                                  sdf__diagnostic(arena, f->syntax->at, "note", note), notes);
    }
    sdf__reject_with(l->s, c->at,
                     sdf__format(arena, "no overload of '%s' takes (%s)", called,
                                 list_types(l, given, c->count)),
                     notes);
}

/* The user's function wins, unless it needs conversions and a built-in of its name fits better. */
static function *choose(lowerer *l, const call *c) {
    int own_cost = 0, built_in_cost = 0;
    function *own =
        realm_of(c->at) == USERS ? best_among(l, c, c->called->functions[USERS], &own_cost) : NULL;
    bool hidden = own && (!own_cost || strncmp(c->called->text, "sdf_", 4) == 0);
    function *built_in =
        hidden ? NULL : best_among(l, c, c->called->functions[OURS], &built_in_cost);
    return own && (!built_in || own_cost <= built_in_cost) ? own : built_in;
}

static value call_each(lowerer *l, call *c, function *f) {
    const type *shape = shape_of(c);
    value result = sdf__new_value(
        l, f->result->kind == VOID ? f->result : with_scalar(shape, f->result->scalar));
    value *parts = SDF_NEW(l->s->arena, value, c->count);
    for (int k = 0; k < c->count; k++) {
        value v = sdf__reshape(l, c->arguments[k], with_scalar(shape, f->parameters[k]->scalar));
        c->arguments[k] = (value){v.type, SDF_COPY(l->s->arena, v.at, shape->size)};
    }
    for (int i = 0; i < shape->size; i++) {
        for (int k = 0; k < c->count; k++)
            parts[k] = (value){f->parameters[k], &c->arguments[k].at[i]};
        value part = sdf__inline_call(l, c->at, f, parts);
        if (result.type->size) result.at[i] = part.at[0];
        for (int k = 0; k < c->count; k++) c->arguments[k].at[i] = parts[k].at[0];
    }
    return result;
}

/* A large argument that cannot be passed by reference is read after all. */
static void read_large_arguments(lowerer *l, call *c, const function *f) {
    int i = 0;
    for (const node *n = f->syntax->a; n && i < c->count; n = n->next, i++) {
        if (!is_unread(c->arguments[i])) continue;
        if ((qualifiers_of(n) & (Q_IN | Q_OUT)) == Q_OUT)
            c->arguments[i] = sdf__zero(l, c->arguments[i].type);
        else if (realm_of(n->at) == OURS || !sdf__can_refer(l, f, n, c->places, c->count, i))
            c->arguments[i] = sdf__read(l, c->at, c->places[i]);
    }
}

/* Code that cannot run is only checked, so its calls to the user's functions are not followed. */
static value call_plainly(lowerer *l, call *c, function *f) {
    int i = 0;
    if (f->count > c->count) {
        c->arguments = memcpy(SDF_NEW(l->s->arena, value, f->count), c->arguments,
                              (size_t)c->count * sizeof(value));
        c->places = memcpy(SDF_NEW(l->s->arena, const place *, f->count), c->places,
                           (size_t)c->count * sizeof(const place *));
    }
    for (const node *n = f->syntax->a; n; n = n->next, i++) {
        if (i >= c->count)
            c->arguments[i] = sdf__initial_value(l, n->a, f->parameters[i]);
        else if ((qualifiers_of(n) & (Q_IN | Q_OUT)) != Q_OUT)
            c->arguments[i] = sdf__convert(l, c->at, c->arguments[i], f->parameters[i]);
    }
    if (realm_of(f->syntax->at) == USERS) f = definition_of(l, c, f);
    read_large_arguments(l, c, f);
    return is_reachable(l) || (realm_of(f->syntax->at) == OURS &&
                               !is_sampler(f->count ? f->parameters[0] : f->result))
               ? inline_call(l, c->at, f, c->arguments, c->places)
               : sdf__zero(l, f->result);
}

/* The library's functions give a texel as a vec4. A sampler may say that it is something else. One
 * of whole numbers is never filtered, and gives a texel's levels, from 0 to 255. */
static value call_sampling(lowerer *l, call *c, function *f) {
    value *sampler = &c->arguments[0];
    const type *texel = sampler->type->element;
    sdf__note_sampling(l, c->at, *sampler);
    if (!texel || f->result != sdf__vector_type(FLOAT, 4)) return call_plainly(l, c, f);
    if (texel->scalar != FLOAT) {
        sampler->at = SDF_COPY(l->s->arena, sampler->at, SAMPLER_WORDS);
        sampler->at[SAMPLER_FILTER] = ir_int(l->p, SDF_FILTER_NEAREST);
    }
    value color = call_plainly(l, c, f);
    if (texel->scalar != FLOAT) color = sdf__call_library(l, c->at, "sdf_levels_of", &color);
    bool gathers = strstr(c->called->text, "Gather") != NULL;
    return sdf__reshape(l, color, gathers ? with_scalar(color.type, texel->scalar) : texel);
}

static value make_call(lowerer *l, call *c, function *f) {
    if (qualifiers_of(f->syntax) & Q_EACH) return call_each(l, c, f);
    bool samples = realm_of(f->syntax->at) == OURS && c->count && is_sampler(c->arguments[0].type);
    return (samples ? call_sampling : call_plainly)(l, c, f);
}

value sdf__call_method(lowerer *l, const token *at, const char *method, value *arguments,
                       int count) {
    call c = {at, sdf__method_name(l->s, method), arguments,
              SDF_NEW(l->s->arena, const place *, count), count};
    function *f = choose(l, &c);
    if (!f) refuse(l, &c);
    return make_call(l, &c, f);
}

static bool is_length(const node *n, const type *t) {
    return n->kind == N_METHOD && is(n->at, "length") && !n->a->next &&
           (t->kind == ARRAY || t->kind == NUMERIC);
}

static bool names_a_part(const node *n) {
    return n->kind == N_NAME || n->kind == N_MEMBER || n->kind == N_INDEX;
}

value sdf__call(lowerer *l, const node *n) {
    int room = 0;
    for (const node *argument = n->a; argument; argument = argument->next) room++;
    call *c = &(call){.at = n->at,
                      .arguments = SDF_NEW(l->s->arena, value, room),
                      .places = SDF_NEW(l->s->arena, const place *, room)};
    c->called = n->kind == N_METHOD ? sdf__method_name(l->s, n->at->name->text) : n->at->name;
    for (const node *argument = n->a; argument; argument = argument->next, c->count++) {
        const place *p = c->called->has_outputs || n->kind == N_METHOD || names_a_part(argument)
                             ? sdf__locate(l, argument)
                             : NULL;
        if (p && is_length(n, p->type))
            return sdf__scalar_value(
                l, INT,
                ir_int(l->p, (uint32_t)(is_vector(p->type) ? p->type->width : p->type->count)));
        c->places[c->count] = p;
        if (p && sdf__can_read_later(l, p, argument->next))
            c->arguments[c->count] = (value){p->type, NULL};
        else
            c->arguments[c->count] =
                p ? sdf__read(l, argument->at, p) : sdf__evaluate_node(l, argument);
    }
    value result;
    function *f = choose(l, c);
    bool may_be_generic =
        !f || (realm_of(f->syntax->at) == OURS && c->count == 1 && is_matrix(c->arguments[0].type));
    if (may_be_generic && sdf__call_generic(l, n->at, c->arguments, c->count, &result))
        return result;
    if (!f) refuse(l, c);
    result = make_call(l, c, f);
    const node *argument = n->a, *parameter = f->syntax->a;
    for (int i = 0; argument; argument = argument->next, parameter = parameter->next, i++) {
        bool is_fixed_object = n->kind == N_METHOD && !i && !c->places[0]->writable;
        if (qualifiers_of(parameter) & Q_OUT && !is_unread(c->arguments[i]) && !is_fixed_object)
            sdf__write_place(l, argument->at,
                             c->places[i] ? c->places[i] : sdf__locate(l, argument),
                             c->arguments[i]);
    }
    return result;
}
