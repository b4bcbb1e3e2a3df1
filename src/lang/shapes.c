/* A file that is only a shape: which of its functions are hooks, and how prelude/shapes.glsl
 * reaches them.
 *
 * A hook is known by its name and its signature. A file is free to use those names for helpers, so
 * one that does not fit is a fault only if nothing calls it, and the later kinds of hook are never
 * functions that the file calls. */
#include <sdf/scene.h>

#include "lang/lower.h"

static const struct {
    const char *name, *result; /* the library's struct that it returns, if any */
    bool may_be_vec3, may_be_called;
    const char *signatures;
} HOOKS[HOOK_KINDS] = {
    [HOOK_MATERIAL] =
        {"material", "sdf_material", true, true,
         "'vec3 material(vec3 p)' or 'sdf_material material(vec3 p)', perhaps with 'vec3 normal' after p"},
    [HOOK_CAMERA] = {"camera", "sdf_camera", false, true,
                     "'sdf_camera camera()', which may return sdf_look_at(eye, target, up, angle)"},
    [HOOK_LIGHT] =
        {"light", "sdf_light", true, true,
         "'vec3 light()', 'sdf_light light()' or 'sdf_light[N] light()', with N up to 8"},
    [HOOK_BOUNDS] = {"bounds", "", false, true,
                     "'mat2x3 bounds()', with the low corner and the high one"},
    [HOOK_SKY] = {"sky", "sdf_sky", false, false,
                  "'sdf_sky sky()', which may return sdf_sky(zenith, horizon, nadir)"},
    [HOOK_GROUND] = {"ground", "sdf_ground", false, false,
                     "'sdf_ground ground()', which may return sdf_ground_at(height, material)"},
    [HOOK_FOG] = {"fog", "sdf_fog", false, false,
                  "'sdf_fog fog()', which may return sdf_fog(density)"},
    [HOOK_GLOW] = {"glow", "sdf_glow", false, false,
                   "'sdf_glow glow()', which may return sdf_glow(colour)"},
    [HOOK_EXPOSURE] = {"exposure", "sdf_exposure", false, false,
                       "'sdf_exposure exposure()', which may return sdf_exposure(factor)"},
};

/* Searching the syntax */

/* Whether a list of nodes, or anything in it, is of that kind and has that word. */
static bool contains(lowerer *l, const node *list, node_kind kind, const char *word) {
    sdf__check_stack(l->s->arena);
    for (const node *n = list; n; n = n->next) {
        if (n->kind == kind && is(n->at, word)) return true;
        const node *parts[] = {n->a, n->b, n->c, n->d};
        for (size_t i = 0; i < SDF_COUNT(parts); i++)
            if (parts[i] && contains(l, parts[i], kind, word)) return true;
    }
    return false;
}

static bool is_called(lowerer *l, const char *called) {
    return contains(l, l->u->declarations[USERS], N_CALL, called);
}

static void check_returns(lowerer *l, const function *f) {
    if (!contains(l, f->syntax->b, N_JUMP, "return"))
        REJECT(l, f->syntax->at, "'%s' has no 'return', so it gives no %s",
               f->syntax->at->name->text, NAME_OF(l, f->result));
}

/* Finding the functions */

static bool is_named(const type *t, const char *text) {
    return t->kind == STRUCT && realm_of(t->at) == OURS && is(t->at, text);
}

static bool is_light_array(const type *t) {
    return t->kind == ARRAY && is_named(t->element, "sdf_light") && t->count <= SDF_MAX_LIGHTS;
}

static bool fits(lowerer *l, const lang_shape *shape, hook_kind kind, const function *f) {
    const type *vec3 = sdf__vector_type(FLOAT, 3);
    bool is_array = kind == HOOK_LIGHT && is_light_array(f->result);
    bool gives_it = is_named(f->result, HOOKS[kind].result) || is_array ||
                    (HOOKS[kind].may_be_vec3 && f->result == vec3) ||
                    (kind == HOOK_BOUNDS && f->result == sdf__numeric_type(FLOAT, 3, 2));
    bool takes_point =
        f->count && (f->parameters[0] == vec3 || f->parameters[0] == shape->map->parameters[0]);
    bool takes_normal = f->count == 2 && f->parameters[1] == vec3;
    bool takes_it =
        kind == HOOK_MATERIAL ? takes_point && (f->count == 1 || takes_normal) : !f->count;
    bool may_be_called = HOOKS[kind].may_be_called && !is_array && !takes_normal;
    return gives_it && takes_it && (may_be_called || !is_called(l, HOOKS[kind].name));
}

static void add_note(lowerer *l, lang_shape *shape, const token *at, const char *message) {
    sdf_arena *arena = l->s->arena;
    shape->notes =
        sdf__format(arena, "%s%s\n", shape->notes, sdf__diagnostic(arena, at, "note", message));
}

/* Before there were hooks of the later kinds, a file could have any function by their names. */
static void report_misfit(lowerer *l, lang_shape *shape, hook_kind kind, const function *f,
                          bool is_only_shape) {
    const char *called = f->syntax->at->name->text;
    bool is_helper = is_called(l, called);
    bool is_meant = HOOKS[kind].may_be_called || is_named(f->result, HOOKS[kind].result);
    if (is_only_shape ? is_helper : !is_meant) return;
    if (is_only_shape && is_meant)
        REJECT(l, f->syntax->at, "this hook must be %s", HOOKS[kind].signatures);
    add_note(l, shape, f->syntax->at,
             sdf__format(l->s->arena, "'%s' is not used as a hook; that would be %s", called,
                         HOOKS[kind].signatures));
}

/* Of two that fit, the one with fewer parameters. */
static function *find_hook(lowerer *l, lang_shape *shape, hook_kind kind, const char *called,
                           bool is_only_shape) {
    function *found = NULL, *misfit = NULL;
    for (function *f = sdf__name_of(l->s, called)->functions[USERS]; f; f = f->overload) {
        if (!f->syntax->b || f == shape->map) continue;
        sdf__resolve_signature(l, f);
        if (!is(f->syntax->at, HOOKS[kind].name) || !fits(l, shape, kind, f))
            misfit = f;
        else if (!found || f->count < found->count)
            found = f;
    }
    if (found) check_returns(l, found);
    if (!found && misfit) report_misfit(l, shape, kind, misfit, is_only_shape);
    return found;
}

/* Of those that take a point of that many dimensions, the one with the fewest parameters. */
static function *find_map(lowerer *l, const function *any, int dimensions) {
    function *found = NULL;
    for (function *f = any->syntax->at->name->functions[USERS]; f; f = f->overload) {
        sdf__resolve_signature(l, f);
        bool takes_point = f->count && f->parameters[0] == sdf__vector_type(FLOAT, dimensions);
        bool gives_float = f->result->size && sdf__scalar_at(f->result, 0) == FLOAT;
        if (f->syntax->b && takes_point && gives_float && (!found || f->count < found->count))
            found = f;
    }
    return found;
}

lang_shape sdf__find_shape(unit *u, function *map, bool is_only_shape) {
    lowerer l;
    frame global;
    sdf__begin_program(&l, &global, u, false);
    lang_shape shape = {find_map(&l, map, 3), .notes = ""};
    shape.is_figure = !shape.map;
    if (shape.is_figure) shape.map = find_map(&l, map, 2);
    if (!shape.map)
        REJECT(
            &l, map->syntax->at,
            "a distance function takes a %s first, or a %s for a figure, and returns a float or something that starts with one",
            NAME_OF(&l, sdf__vector_type(FLOAT, 3)), NAME_OF(&l, sdf__vector_type(FLOAT, 2)));
    check_returns(&l, shape.map);
    for (hook_kind kind = 0; kind < HOOK_KINDS; kind++)
        shape.hooks[kind] = find_hook(&l, &shape, kind, HOOKS[kind].name, is_only_shape);

    /* The likeliest wrong names get a note too. */
    find_hook(&l, &shape, HOOK_SKY, "background", is_only_shape);
    if (!shape.hooks[HOOK_LIGHT] && is_only_shape)
        find_hook(&l, &shape, HOOK_LIGHT, "lights", false);
    return shape;
}

/* Calling them */

/* Each call starts from the globals' first values, as a field's does. A figure's functions take the
 * first two numbers of a point. */
static value call_hook(lowerer *l, function *f, const value *given, int count) {
    const ir_value *globals = SDF_COPY(l->s->arena, l->u->variables, l->globals);
    sdf__restart_global_arrays(l);
    value *arguments = sdf__zero_arguments(l, f);
    for (int i = 0; i < count; i++)
        arguments[i] =
            (value){f->parameters[i], SDF_COPY(l->s->arena, given[i].at, f->parameters[i]->size)};
    value result = sdf__inline_call(l, f->syntax->at, f, arguments);
    memcpy(l->u->variables, globals, (size_t)l->globals * sizeof *globals);
    return result;
}

/* After the distance, a vector's next number is the material's id. */
static value sample_at(lowerer *l, const token *at, const value *point) {
    value found = call_hook(l, l->shape->map, point, 1);
    if (is_named(found.type, "sdf_sample")) return found;
    bool has_id = found.type->kind == NUMERIC && found.type->size > 1;
    return sdf__call_library(
        l, at, "sdf_default_sample",
        (value[]){sdf__scalar_value(l, FLOAT, found.at[0]),
                  sdf__scalar_value(l, FLOAT, has_id ? found.at[1] : ir_float(l->p, 0))});
}

static function *hook_behind(const lang_shape *shape, const token *at) {
    const char *called = at->name->text + strlen("sdf_their_");
    hook_kind kind = 0;
    while (strcmp(HOOKS[kind].name, called) != 0) kind++;
    return shape->hooks[kind];
}

/* Each but sdf_their_sample is first given what to return if the file has no such hook. A hook that
 * gives less than that replaces the start of it. */
bool sdf__call_shape(lowerer *l, const function *f, const value *arguments, value *result) {
    const token *at = f->syntax->at;
    if (!l->shape) REJECT(l, at, "'%s' is the library's own", at->name->text);
    if (is(at, "sdf_their_sample")) {
        *result = sample_at(l, at, arguments);
        return true;
    }
    function *hook = hook_behind(l->shape, at);
    *result = (value){f->result, SDF_COPY(l->s->arena, arguments[0].at, f->result->size)};
    if (!hook) return true;
    value given = call_hook(l, hook, arguments + 1, hook->count);
    memcpy(result->at, given.at, (size_t)given.type->size * sizeof *given.at);
    return true;
}
