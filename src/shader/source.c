#include "shader/source.h"

#include "field/hooks.h"
#include "shader/shader.h"

#include <strings.h>

/* The one HLSL function whose result is marked as a colour, if there is just one. */
static function *only_pixel_shader(const unit *u) {
    function *found = NULL;
    for (const node *n = u->declarations[USERS]; n; n = n->next) {
        const char *semantic =
            n->kind == N_FUNCTION && n->b && n->semantic ? n->semantic->name->text : "";
        if (strncasecmp(semantic, "SV_Target", 9) != 0 && strncasecmp(semantic, "COLOR", 5) != 0)
            continue;
        if (found) return NULL;
        found = n->memo;
    }
    return found;
}

static function *function_named(unit *u, const char *called) {
    function *f = sdf__find_function(u, called, -1);
    if (!f)
        sdf__give_up(u->sources.arena, SDF_BAD_SOURCE, "%s: error: there is no function '%.100s'",
                     u->end.file->path, called);
    return f;
}

static function *usual_entry(unit *u) {
    function *f = sdf__find_function(u, "main", -1);
    if (!f) f = sdf__find_function(u, "mainImage", 2);
    if (!f) f = sdf__find_function(u, "mainImage", -1);
    return f ? f : only_pixel_shader(u);
}

static function *usual_map(unit *u) {
    function *f = sdf__find_function(u, "map", -1);
    if (!f)
        sdf__give_up(
            u->sources.arena, SDF_BAD_SOURCE,
            "%s: error: there is no mainImage, main or map; name the pixel shader in options.entry, or a distance function in options.map",
            u->end.file->path);
    return f;
}

/* Has the next program that is lowered annotated, if the caller is debugging. */
static void annotate(pass_source *out, unit *u, program_kind kind) {
    if (u->options.debugs)
        out->annotated[kind] = u->annotated = SDF_NEW(u->sources.arena, lang_annotated, 1);
}

/* Without its own alpha, a pixel has in that place whether it is there. */
static void lower_pixels(pass_source *out, unit *u, function *entry, bool has_alpha,
                         bool tells_if_kept) {
    enum { ALPHA = 3, IS_KEPT };
    annotate(out, u, PIXEL_PROGRAM);
    ir *p = sdf__lower_pixel(u, entry);
    if (!has_alpha) p->outputs.at[ALPHA] = p->outputs.at[IS_KEPT];
    p->outputs.count = (tells_if_kept ? IS_KEPT : ALPHA) + 1;
    out->programs[PIXEL_PROGRAM] = p;
}

/* A light hook gives the direction of a sun, one light, or an array of them. */
static void note_lights(shape_hooks *hooks, const type *given) {
    hooks->light_count = given->kind == ARRAY ? given->count : 1;
    for (int i = 0; i < hooks->light_count; i++)
        hooks->parts |= 1u << (given->kind == NUMERIC ? LOOK_SUN_DIRECTION : LOOK_FIRST_LIGHT + i);
}

static shape_hooks hooks_of(const lang_shape *shape) {
    static const struct {
        hook_kind hook;
        look_part part;
    } PARTS[] = {{HOOK_CAMERA, LOOK_CAMERA}, {HOOK_SKY, LOOK_SKY},
                 {HOOK_GROUND, LOOK_GROUND}, {HOOK_FOG, LOOK_FOG},
                 {HOOK_GLOW, LOOK_GLOW},     {HOOK_EXPOSURE, LOOK_EXPOSURE}};
    const function *material = shape->hooks[HOOK_MATERIAL];
    shape_hooks hooks = {.has_bounds = shape->hooks[HOOK_BOUNDS] != NULL,
                         .material_sees_normal = material && material->count > 1,
                         .is_figure = shape->is_figure};
    for (size_t i = 0; i < SDF_COUNT(PARTS); i++)
        if (shape->hooks[PARTS[i].hook]) hooks.parts |= 1u << PARTS[i].part;
    if (shape->hooks[HOOK_LIGHT]) note_lights(&hooks, shape->hooks[HOOK_LIGHT]->result);
    return hooks;
}

static void lower_shape(pass_source *out, unit *u, function *map, bool is_only_shape) {
    const lang_shape shape = sdf__find_shape(u, map, is_only_shape);
    const type *result = shape.map->result;
    bool glows = result->kind == STRUCT && is(result->at, "sdf_sample");
    out->hooks = hooks_of(&shape);
    out->notes = shape.notes;
    annotate(out, u, DISTANCE_PROGRAM);
    out->programs[DISTANCE_PROGRAM] =
        sdf__lower_shape(u, glows ? "sdf_field_distance_and_glow" : "sdf_field_distance", &shape);
    if (shape.hooks[HOOK_MATERIAL] || result->size > 1) {
        annotate(out, u, MATERIAL_PROGRAM);
        out->programs[MATERIAL_PROGRAM] = sdf__lower_shape(u, "sdf_field_material", &shape);
    }
    if (out->hooks.parts || out->hooks.has_bounds)
        out->programs[HOOKS_PROGRAM] = sdf__lower_shape(u, "sdf_field_hooks", &shape);
}

pass_source sdf__lower_source(sdf_shader *shader, sdf_arena *scratch, const supplier *from,
                              const lang_options *language, bool is_buffer) {
    const sdf_shader_options *options = &shader->options;
    const effect_pass *p = from->pass;
    unit *u = sdf__parse(scratch, p->code, language);
    sdf__set_supplier(u, from);
    u->options.debugs = options->debug;
    const char *map = is_buffer ? NULL : options->map;
    const char *named = is_buffer && !p->is_back_buffer ? p->entry : options->entry;
    function *entry = map ? NULL : named ? function_named(u, named) : usual_entry(u);
    if (is_buffer && !entry)
        sdf__give_up(scratch, SDF_BAD_SOURCE, "%s: error: there is no mainImage", p->code.path);
    pass_source out = {.path = p->code.path, .library = sdf__lower_library(u)};
    if (entry)
        lower_pixels(&out, u, entry, is_buffer || options->keeps_alpha, p->target.keeps_discarded);
    else
        lower_shape(&out, u, map ? function_named(u, map) : usual_map(u), !map);
    if (out.annotated[PIXEL_PROGRAM] && !is_buffer)
        out.programs[WORK_PROGRAM] =
            sdf__work_program(&out.annotated[PIXEL_PROGRAM]->program, scratch);
    out.loop_count = u->loops.count;
    sdf__check_unused(u);
    out.loops = u->loops.at;
    out.uniforms = sdf__list_uniforms(u, &shader->arena);
    out.uses_define = u->uses_define;
    return out;
}
