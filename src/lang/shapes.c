/* A file that is only a shape: how prelude/shapes.glsl reaches its functions. */
#include "lang/lower.h"

static bool is_named(const type *t, const char *text) {
    return t->kind == STRUCT && realm_of(t->at) == OURS && is(t->at, text);
}

/* A shader that is given --map may use these names for other things, so a signature must fit. */
static function *find_hook(lowerer *l, const char *called, int count, const char *result,
                           const type *or_result) {
    for (function *f = sdf__name_of(l->s, called)->functions[USERS]; f; f = f->overload) {
        if (!f->syntax->b || f->count != count) continue;
        sdf__resolve_signature(l, f);
        if ((!count || f->parameters[0] == sdf__vector_type(FLOAT, 3)) &&
            (is_named(f->result, result) || f->result == or_result))
            return f;
    }
    return NULL;
}

lang_shape sdf__find_shape(unit *u, function *map) {
    lowerer l;
    frame global;
    const type *vec3 = sdf__vector_type(FLOAT, 3);
    sdf__begin_program(&l, &global, u, false);
    lang_shape shape = {NULL, find_hook(&l, "material", 1, "sdf_material", vec3),
                        find_hook(&l, "camera", 0, "sdf_camera", NULL),
                        find_hook(&l, "light", 0, "sdf_light", vec3),
                        find_hook(&l, "bounds", 0, "", sdf__numeric_type(FLOAT, 3, 2))};
    for (function *f = map->syntax->at->name->functions[USERS]; f; f = f->overload) {
        sdf__resolve_signature(&l, f);
        bool fits = f->syntax->b && f->count && f->parameters[0] == vec3 && f->result->size &&
                    sdf__scalar_at(f->result, 0) == FLOAT;
        if (fits && (!shape.map || f->count < shape.map->count)) shape.map = f;
    }
    if (!shape.map)
        REJECT(
            &l, map->syntax->at,
            "a distance function takes a %s first, and returns a float or something that starts with one",
            NAME_OF(&l, vec3));
    return shape;
}

/* Each call starts from the globals' first values, as a field's does. */
static value call_hook(lowerer *l, function *f, const value *point) {
    const ir_value *globals = SDF_COPY(l->s->arena, l->u->variables, l->globals);
    sdf__restart_global_arrays(l);
    value *arguments = sdf__zero_arguments(l, f);
    if (point) arguments[0] = *point;
    value result = sdf__inline_call(l, f->syntax->at, f, arguments);
    memcpy(l->u->variables, globals, (size_t)l->globals * sizeof *globals);
    return result;
}

/* After the distance, a vector's next number is the material's id. */
static value sample_at(lowerer *l, const token *at, const value *point) {
    value found = call_hook(l, l->shape->map, point);
    if (is_named(found.type, "sdf_sample")) return found;
    bool has_id = found.type->kind == NUMERIC && found.type->size > 1;
    return sdf__call_library(
        l, at, "sdf_default_sample",
        (value[]){sdf__scalar_value(l, FLOAT, found.at[0]),
                  sdf__scalar_value(l, FLOAT, has_id ? found.at[1] : ir_float(l->p, 0))});
}

static function *hook_behind(const lang_shape *shape, const token *at) {
    if (is(at, "sdf_their_material")) return shape->material;
    if (is(at, "sdf_their_camera")) return shape->camera;
    return is(at, "sdf_their_light") ? shape->light : shape->bounds;
}

/* Each but sdf_their_sample is first given what to return if the file has no such hook. A hook that
 * gives only a vector replaces the first member of that. */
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
    value given = call_hook(l, hook, hook->count ? &arguments[1] : NULL);
    memcpy(result->at, given.at, (size_t)given.type->size * sizeof *given.at);
    return true;
}
