/* Whole programs: how each kind of entry point takes its inputs and gives its outputs. */
#include "lang/lower.h"
#include "lang/raw_bits.h"

#include <strings.h>

static void begin_bare(lowerer *l, frame *global, unit *u, bool has_pixel, bool simplifies) {
    if (!u->variables) u->variables = SDF_NEW(u->sources.arena, ir_value, MAX_VARIABLE_SIZE);
    *global = (frame){0};
    *l = (lowerer){.u = u,
                   .s = &u->sources,
                   .p = sdf__ir_new(u->sources.arena, !simplifies),
                   .has_pixel = has_pixel,
                   .frame = global};
    l->live = l->outer = ir_bool(l->p, true);
    l->discarded = sdf__new_variable(l, &u->end, sdf__zero(l, sdf__scalar_type(BOOL)));
    sdf__declare_globals(l, OURS);
}

/* The user's code is lowered as it is written, so that what it means cannot depend on the
 * optimiser; see folding.c and raw_bits.h. A sampler's channel may depend on those declared after
 * it, and then the first program begins again. */
void sdf__begin_program(lowerer *l, frame *global, unit *u, bool has_pixel) {
    do {
        begin_bare(l, global, u, has_pixel, false);
        l->annotated = u->annotated;
        if (l->annotated) *l->annotated = (lang_annotated){.program.p = l->p};
        sdf__declare_globals(l, USERS);
    } while (sdf__assign_channels(l));
}

static ir *end_program(const lowerer *l) {
    l->u->annotated = NULL;
    l->p->unoptimised = l->u->options.unoptimised;
    return sdf__define_raw_bits(l->p, (visible_bits){l->u->reads_raw_bits, l->has_pixel});
}

value *sdf__zero_arguments(lowerer *l, function *f) {
    sdf__resolve_signature(l, f);
    value *arguments = SDF_NEW(l->s->arena, value, f->count);
    int i = 0;
    for (const node *n = f->syntax->a; n; n = n->next, i++)
        arguments[i] =
            n->a ? sdf__initial_value(l, n->a, f->parameters[i]) : sdf__zero(l, f->parameters[i]);
    return arguments;
}

static ir *lower_call(lowerer *l, const token *at, function *f) {
    l->open = f;
    value *arguments = sdf__zero_arguments(l, f);
    uint32_t input = 0;
    for (int k = 0; k < f->count; k++)
        for (int i = 0; i < f->parameters[k]->size; i++)
            arguments[k].at[i] = ir_leaf(l->p, IR_INPUT, IR_F32, input++);
    value v = sdf__inline_call(l, at, f, arguments);
    for (int i = 0; i < v.type->size; i++)
        SDF_PUSH(l->s->arena, l->p->outputs,
                 sdf__convert_scalar(l, v.at[i], sdf__scalar_at(v.type, i), FLOAT));
    return l->p;
}

ir *sdf__lower_shape(unit *u, const char *called, const lang_shape *shape) {
    lowerer l;
    frame global;
    sdf__begin_program(&l, &global, u, false);
    l.shape = shape;
    lower_call(&l, shape->map->syntax->at, sdf__name_of(l.s, called)->functions[OURS]);
    return end_program(&l);
}

ir *sdf__lower_function(unit *u, const char *called, const lang_external *externals) {
    lowerer l;
    frame global;
    begin_bare(&l, &global, u, false, !u->options.unoptimised);
    l.externals = externals;
    function *f = sdf__name_of(l.s, called)->functions[OURS];
    return lower_call(&l, f->syntax->at, f);
}

/* void mainImage(out vec4 color, in vec2 pixel) */
static value run_main_image(lowerer *l, function *f, value *arguments) {
    if (f->parameters[0] != sdf__vector_type(FLOAT, 4) ||
        !(f->syntax->a->spec->qualifiers & Q_OUT) || f->parameters[1] != sdf__vector_type(FLOAT, 2))
        REJECT(l, f->syntax->at, "'%s' must take (out vec4 color, in vec2 pixel)",
               f->syntax->at->name->text);
    arguments[1] = sdf__new_value(l, f->parameters[1]);
    for (uint32_t i = 0; i < 2; i++) arguments[1].at[i] = ir_leaf(l->p, IR_INPUT, IR_F32, i);
    sdf__inline_call(l, f->syntax->at, f, arguments);
    if (l->u->options.dialect != GLSL) return arguments[0];
    return sdf__call_library(l, f->syntax->at, "sdf_show_failed_asserts", arguments);
}

/* The picture is the output at location 0; or else the first that has no location. */
static const node *find_output(lowerer *l) {
    const node *found = NULL;
    for (const node *n = l->u->declarations[USERS]; n; n = n->next) {
        if (n->kind != N_DECLARATION || !n->a || !(n->spec->qualifiers & Q_OUT) ||
            is(n->a->at, "gl_FragDepth"))
            continue;
        if (n->spec->location && sdf__constant_of(l, n->spec->location) == 0) return n->a;
        if (!found || (found->spec->location && !n->spec->location)) found = n->a;
    }
    return found;
}

/* void main(), which writes an `out` variable, or gl_FragColor, or gl_FragData[0]. */
static value run_main(lowerer *l, function *f) {
    sdf__inline_call(l, f->syntax->at, f, NULL);
    const node *output = find_output(l);
    const name *data = sdf__name_of(l->s, "gl_FragData");
    const symbol *color = output ? output->at->name->global[USERS]
                          : data->is_written[USERS]
                              ? data->global[OURS]
                              : sdf__name_of(l->s, "gl_FragColor")->global[OURS];
    return (value){color->type->kind == ARRAY ? color->type->element : color->type, color->at};
}

static bool find_target(const token *semantic, value v, value *color) {
    static const char *const TARGETS[] = {"SV_Target", "SV_Target0", "COLOR", "COLOR0"};
    for (size_t i = 0; semantic && i < SDF_COUNT(TARGETS); i++) {
        if (strcasecmp(semantic->name->text, TARGETS[i]) != 0) continue;
        *color = v;
        return true;
    }
    for (int i = 0; v.type->kind == STRUCT && i < v.type->count; i++)
        if (find_target(v.type->members[i].semantic,
                        (value){v.type->members[i].type, v.at + v.type->members[i].offset}, color))
            return true;
    return false;
}

/* HLSL goes by semantics. */
static value run_pixel_shader(lowerer *l, function *f, value *arguments) {
    int i = 0;
    for (const node *n = f->syntax->a; n; n = n->next, i++)
        if ((n->spec->qualifiers & (Q_IN | Q_OUT)) != Q_OUT &&
            (n->semantic || arguments[i].type->kind == STRUCT))
            arguments[i] = sdf__varying(l, n->semantic ? n->semantic : n->at, arguments[i].type);
    value color = sdf__inline_call(l, f->syntax->at, f, arguments);
    bool found = find_target(f->syntax->semantic, color, &color) || is_vector(color.type);
    i = 0;
    for (const node *n = f->syntax->a; n && !found; n = n->next, i++)
        found = n->spec->qualifiers & Q_OUT && find_target(n->semantic, arguments[i], &color);
    if (!found)
        REJECT(l, f->syntax->at, "'%s' has no output marked SV_Target or COLOR",
               f->syntax->at->name->text);
    return color;
}

ir *sdf__lower_pixel(unit *u, function *entry) {
    lowerer l;
    frame global;
    sdf__begin_program(&l, &global, u, true);
    value *arguments = sdf__zero_arguments(&l, entry), color;
    if (u->options.dialect == HLSL && !is(entry->syntax->at, "mainImage"))
        color = run_pixel_shader(&l, entry, arguments);
    else if (entry->count == 2)
        color = run_main_image(&l, entry, arguments);
    else if (entry->count == 0 && u->options.dialect == GLSL)
        color = run_main(&l, entry);
    else
        REJECT(&l, entry->syntax->at, "'%s' must take (out vec4 color, in vec2 pixel), or nothing",
               entry->syntax->at->name->text);
    if (!is_vector(color.type))
        REJECT(&l, entry->syntax->at, "the shader's colour must be a vector, not %s",
               NAME_OF(&l, color.type));

    color = sdf__reshape(&l, color, with_scalar(color.type, FLOAT));
    ir_value zero = ir_float(l.p, 0), one = ir_float(l.p, 1);
    ir_value outputs[] = {zero, zero, zero, one, one};
    memcpy(outputs, color.at, (size_t)color.type->size * sizeof *outputs);
    for (size_t i = 0; i < SDF_COUNT(outputs); i++)
        SDF_PUSH(l.s->arena, l.p->outputs, ir_select(l.p, *l.discarded, zero, outputs[i]));
    return end_program(&l);
}

void sdf__check_unused(unit *u) {
    lowerer l;
    frame global;
    sdf__begin_program(&l, &global, u, false);
    l.outer = ir_bool(l.p, false);
    for (const node *n = u->declarations[USERS]; n; n = n->next) {
        function *f = n->kind == N_FUNCTION && n->b ? n->memo : NULL;
        if (f && !f->was_lowered) sdf__inline_call(&l, n->at, f, sdf__zero_arguments(&l, f));
    }
}
