/* The library functions that have no body to inline. */
#include "ir/texels.h"
#include "lang/lower.h"

static const struct {
    const char *name;
    ir_op op;
} PRIMITIVES[] = {
    {"sdf_abs", IR_ABS},
    {"sdf_sqrt", IR_SQRT},
    {"sdf_floor", IR_FLOOR},
    {"sdf_min", IR_MIN},
    {"sdf_max", IR_MAX},
    {"sdf_lesser", IR_LESSER},
    {"sdf_greater", IR_GREATER},
    {"sdf_select", IR_SELECT},
    {"sdf_known", IR_KNOWN},
    {"sdf_to_int", IR_TO_INT},
    {"sdf_truncate", IR_TRUNCATE},
    {"sdf_to_uint", IR_TO_UINT},
    {"sdf_float_bits", IR_BITS},
    {"sdf_bits_float", IR_FLOAT},
    {"sdf_sin", IR_SIN},
    {"sdf_cos", IR_COS},
    {"sdf_exp2", IR_EXP2},
    {"sdf_small_sin", IR_SMALL_SIN},
    {"sdf_small_cos", IR_SMALL_COS},
    {"sdf_log2", IR_LOG2},
    {"sdf_atan2", IR_ATAN2},
    {"sdf_int_min", IR_IMIN},
    {"sdf_int_max", IR_IMAX},
    {"sdf_ddx", IR_DDX},
    {"sdf_ddy", IR_DDY},
    {"sdf_word", IR_LOAD},
    {"sdf_pixel", IR_INPUT},
};

/* GLSL leaves a derivative undefined where a neighbour has taken another path. Here it is 0. */
static ir_value derivative(lowerer *l, ir_op op, ir_value v) {
    ir *p = l->p;
    if (!l->has_pixel) return ir_float(p, 0);
    ir_value absent = ir_float(p, SDF_NAN), present = ir_and(p, l->outer, l->live);
    ir_value rise = ir_binary(p, op, ir_select(p, present, v, absent), absent);
    return ir_select(p, ir_binary(p, IR_EQ, rise, rise), rise, ir_float(p, 0));
}

static ir_value primitive(lowerer *l, ir_op op, const ir_value in[3]) {
    ir *p = l->p;
    if (op == IR_DDX || op == IR_DDY) return derivative(l, op, in[0]);
    if (op == IR_KNOWN && l->has_pixel) return in[0];
    if (op == IR_LOAD)
        return sdf__ir_read_texel(p, in[0], in[1], ir_leaf(p, IR_UNIFORM, IR_I32, LAST_TEXEL_WORD));
    if (op == IR_INPUT)
        return l->has_pixel ? ir_leaf(p, IR_INPUT, IR_F32, !ir_is(p, in[0], 0)) : ir_float(p, 0);
    return sdf__ir_make(p, op, in[0], in[1], in[2]);
}

/* Only exports have externals. The limit is met here and not in the library's own code, which the
 * user could do nothing about, so room is left for that. */
static void check_room_for(const lowerer *l, const ir *program) {
    enum { LIMIT = IR_MAX_NODES / 2, LIBRARYS_ROOM = 1 << 13 };
    if (l->p->nodes.count + program->nodes.count > LIMIT - LIBRARYS_ROOM)
        sdf__give_up(
            l->s->arena, SDF_BAD_SOURCE,
            "the lighting repeats the shape at each use, and the export passes the limit of %d operations; put repeated shapes in a loop, or export the distance function alone",
            LIMIT);
}

/* An external's inputs are its arguments' floats. */
static bool call_external(lowerer *l, const function *f, const value *arguments, value *result) {
    const lang_external *external = l->externals;
    while (external && external->name && !is(f->syntax->at, external->name)) external++;
    if (!external || !external->name) return false;
    SDF_ASSERT(external->program->outputs.count == f->result->size);
    check_room_for(l, external->program);
    *result = sdf__new_value(l, f->result);
    ir_values inputs = {0};
    for (int k = 0; k < f->count; k++)
        for (int i = 0; i < arguments[k].type->size; i++)
            SDF_PUSH(l->s->arena, inputs, arguments[k].at[i]);
    sdf__ir_inline(l->p, external->program, inputs.at, ir_and(l->p, l->outer, l->live), result->at);
    for (int i = 0; i < f->result->size; i++)
        result->at[i] = sdf__convert_scalar(l, result->at[i], FLOAT, sdf__scalar_at(f->result, i));
    return true;
}

/* The preludes reach folding.c by these two. */
static bool call_folding(lowerer *l, const function *f, const value *arguments, value *result) {
    bool is_power = is(f->syntax->at, "sdf_folded_power");
    if (!is_power && !is(f->syntax->at, "sdf_folded_product")) return false;
    ir_value a = arguments[0].at[0], b = arguments[1].at[0];
    *result = sdf__scalar_value(l, FLOAT,
                                is_power ? sdf__fold_power(l->p, a, b, arguments[2].at[0])
                                         : sdf__as_drivers_compute(l->p, IR_MUL, a, b));
    return true;
}

bool sdf__call_primitive(lowerer *l, const function *f, const value *arguments, value *result) {
    const token *at = f->syntax->at;
    if (realm_of(at) != OURS || f == l->open || strncmp(at->name->text, "sdf_", 4) != 0)
        return false;
    for (size_t i = 0; i < SDF_COUNT(PRIMITIVES); i++) {
        if (PRIMITIVES[i].name[4] != at->name->text[4] || !is(at, PRIMITIVES[i].name)) continue;
        ir_value in[3] = {0};
        for (int k = 0; k < f->count; k++) in[k] = arguments[k].at[0];
        *result = sdf__scalar_value(l, f->result->scalar, primitive(l, PRIMITIVES[i].op, in));
        return true;
    }
    if (f->unparsed_body) return false;
    return call_folding(l, f, arguments, result) || call_external(l, f, arguments, result) ||
           sdf__call_shape(l, f, arguments, result);
}

static value transposed(lowerer *l, value m) {
    value out = sdf__new_value(l, sdf__numeric_type(m.type->scalar, m.type->count, m.type->width));
    for (int i = 0; i < m.type->size; i++)
        out.at[i] = m.at[i % m.type->count * m.type->width + i / m.type->count];
    return out;
}

/* Vector i is `column` times scalar i of `row`. */
static value outer_product(lowerer *l, value column, value row) {
    column = sdf__reshape(l, column, with_scalar(column.type, FLOAT));
    row = sdf__reshape(l, row, with_scalar(row.type, FLOAT));
    int width = column.type->size;
    value out = sdf__new_value(l, sdf__numeric_type(FLOAT, width, row.type->size));
    for (int i = 0; i < out.type->size; i++)
        out.at[i] = ir_binary(l->p, IR_MUL, column.at[i % width], row.at[i / width]);
    return out;
}

static value by_components(lowerer *l, value a, value b) {
    value out = sdf__new_value(l, a.type);
    for (int i = 0; i < out.type->size; i++) out.at[i] = ir_binary(l->p, IR_MUL, a.at[i], b.at[i]);
    return out;
}

/* HLSL's rows are held as GLSL's columns are, so its product is GLSL's the other way round. */
static value hlsl_product(lowerer *l, const token *at, value a, value b) {
    if (is_scalar(a.type) || is_scalar(b.type)) return sdf__operate(l, at, OP_MULTIPLY, a, b);
    if (a.type->width == 1 && is_vector(b.type)) return outer_product(l, b, a);
    int given = is_vector(b.type) ? b.type->width : b.type->count;
    int inner = a.type->width < given ? a.type->width : given; /* the longer is cut short */
    a = sdf__reshape(l, a, sdf__numeric_type(a.type->scalar, inner, a.type->count));
    b = sdf__reshape(l, b,
                     is_vector(b.type) ? sdf__vector_type(b.type->scalar, inner)
                                       : sdf__numeric_type(b.type->scalar, b.type->width, inner));
    return sdf__multiply(l, at, b, a);
}

static value any_or_all(lowerer *l, value m, bool is_any) {
    m = sdf__reshape(l, m, with_scalar(m.type, BOOL));
    ir_value truth = m.at[0];
    for (int i = 1; i < m.type->size; i++) truth = (is_any ? ir_or : ir_and)(l->p, truth, m.at[i]);
    return sdf__scalar_value(l, BOOL, truth);
}

/* Those that take matrices of any size. */
bool sdf__call_generic(lowerer *l, const token *at, const value *arguments, int count,
                       value *result) {
    if (count < 1 || count > 2 || arguments[0].type->kind != NUMERIC ||
        arguments[count - 1].type->kind != NUMERIC)
        return false;
    value a = arguments[0], b = arguments[count - 1];
    bool hlsl = at->file->dialect == HLSL, is_glsl_pair = !hlsl && count == 2;
    if (count == 1 && is(at, "transpose") && (hlsl || is_matrix(a.type)))
        *result = transposed(l, a);
    else if (count == 1 && hlsl && is_matrix(a.type) && (is(at, "any") || is(at, "all")))
        *result = any_or_all(l, a, is(at, "any"));
    else if (count == 2 && hlsl && is(at, "mul"))
        *result = hlsl_product(l, at, a, b);
    else if (is_glsl_pair && is(at, "outerProduct") && is_vector(a.type) && is_vector(b.type))
        *result = outer_product(l, a, b);
    else if (is_glsl_pair && is(at, "matrixCompMult") && is_matrix(a.type) && a.type == b.type)
        *result = by_components(l, a, b);
    else
        return false;
    return true;
}

ir_library sdf__lower_library(unit *u) {
    ir_library library = {0};
    for (size_t i = 0; i < SDF_COUNT(PRIMITIVES); i++) {
        function *f = sdf__name_of(&u->sources, PRIMITIVES[i].name)->functions[OURS];
        if (f->unparsed_body)
            library.body[PRIMITIVES[i].op] = sdf__lower_function(u, PRIMITIVES[i].name, NULL);
    }
    return library;
}
