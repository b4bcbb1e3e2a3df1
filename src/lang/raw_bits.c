#include "lang/raw_bits.h"

#include "ir/rewrite.h"

typedef struct exposure {
    visible_bits visible;
    bool *is_given;   /* of each node: it may hold given bits */
    bool *is_exposed; /* it may be moved to where given bits are seen */
    bool has_given;
} exposure;

bool sdf__names_raw_bits(tokens all) {
    static const char *const CASTS[] = {
        "sdf_float_bits",  "sdf_bits_float",  "sdf_flip_sign", "floatBitsToInt", "intBitsToFloat",
        "floatBitsToUint", "uintBitsToFloat", "asint",         "asuint",         "asfloat"};
    for (const token *t = all.at; t < all.at + all.count; t++)
        for (size_t i = 0; t->kind == IDENTIFIER && i < SDF_COUNT(CASTS); i++)
            if (is(t, CASTS[i])) return true;
    return false;
}

/* These hand on an operand's bits. */
static bool only_moves(const ir *p, ir_value v) {
    ir_op op = ir_op_of(p, v);
    bool holds_floats = ir_type_of(p, v) == IR_F32 || ir_type_of(p, v) == IR_VERSION;
    return holds_floats &&
           (op == IR_SELECT || op == IR_PHI || op == IR_RESULT || ir_op_has(op, IR_USES_ARRAY));
}

static bool is_nan_or_denormal(uint32_t bits) {
    uint32_t size = bits & ~sdf_float_bits(-0.0f);
    return size > sdf_float_bits(SDF_INFINITY) || (size && size < sdf_float_bits(FLT_MIN));
}

static bool gives_bits(const ir *p, ir_value v, visible_bits visible) {
    ir_op op = ir_op_of(p, v);
    if (op == IR_FLOAT && ir_op_of(p, ir_operand(p, v, 0)) == IR_LOAD) return true; /* a texel */
    return visible.at_casts && ir_type_of(p, v) == IR_F32 &&
           (op == IR_FLOAT || op == IR_LOAD ||
            (op == IR_CONSTANT && is_nan_or_denormal(ir_constant_bits(p, v))));
}

/* Each sweep takes given bits once more round the loops. If a few do not settle it, every PHI is
 * taken to have them, which costs only speed. */
static void find_given(const ir *p, exposure *e) {
    enum { MOST_SWEEPS = 8 };
    bool has_news = true;
    for (int sweep = 0; has_news; sweep++) {
        has_news = false;
        for (ir_value v = 1; v < p->nodes.count; v++) {
            const ir_value *in = ir_at(p, v)->in;
            bool is_handed = e->is_given[in[0]] || e->is_given[in[1]] || e->is_given[in[2]] ||
                             (sweep == MOST_SWEEPS && ir_op_of(p, v) == IR_PHI);
            if (e->is_given[v] ||
                !(gives_bits(p, v, e->visible) || (is_handed && only_moves(p, v))))
                continue;
            e->is_given[v] = e->has_given = has_news = true;
        }
    }
}

/* Goes back through the moves from each float that is seen, and may hold given bits. */
static void find_exposed(const ir *p, exposure *e) {
    ir_values unvisited = {0};
    for (ir_value v = 1; v < p->nodes.count && e->visible.at_casts; v++)
        if (e->is_given[ir_under(p, IR_BITS, v)])
            SDF_PUSH(p->arena, unvisited, ir_operand(p, v, 0));
    for (int i = 0; i < p->outputs.count && e->visible.at_outputs; i++)
        if (e->is_given[p->outputs.at[i]]) SDF_PUSH(p->arena, unvisited, p->outputs.at[i]);
    while (unvisited.count) {
        ir_value v = unvisited.at[--unvisited.count];
        if (!v || e->is_exposed[v] || ir_op_of(p, v) == IR_END) continue;
        e->is_exposed[v] = true;
        for (int i = 0; i < IR_MAX_OPERANDS && only_moves(p, v); i++)
            SDF_PUSH(p->arena, unvisited, ir_operand(p, v, i));
    }
}

static ir_value select_bits(ir *p, ir_value condition, ir_value a, ir_value b) {
    ir_value first = ir_unary(p, IR_BITS, a), second = ir_unary(p, IR_BITS, b);
    return ir_unary(p, IR_FLOAT, ir_select(p, condition, first, second));
}

/* Only given bits can be a denormal, and one compares equal to zero. */
static ir_value canonical(ir *p, const exposure *e, ir_value x) {
    ir_value flushed = x;
    if (e->has_given) {
        ir_value bits = ir_unary(p, IR_BITS, x);
        ir_value sign = ir_binary(p, IR_AND, bits, ir_int(p, sdf_float_bits(-0.0f)));
        ir_value is_zero = ir_binary(p, IR_EQ, x, ir_float(p, 0));
        flushed = select_bits(p, is_zero, ir_unary(p, IR_FLOAT, sign), x);
    }
    ir_value is_number = ir_binary(p, IR_EQ, x, x);
    return select_bits(p, is_number, flushed, ir_float(p, SDF_NAN));
}

/* A select between floats could be simplified to a minimum, which flushes. One of bits cannot. */
static ir_value define_bits(ir_rewrite *r, ir_value v) {
    const exposure *e = r->pass.data;
    const ir *from = r->from;
    ir_value seen = e->visible.at_casts ? ir_under(from, IR_BITS, v) : 0;
    if (seen && !e->is_exposed[seen])
        return ir_unary(r->to, IR_BITS, canonical(r->to, e, r->copy[seen]));
    if (!e->is_exposed[v] || ir_type_of(from, v) != IR_F32 || gives_bits(from, v, e->visible))
        return 0;
    if (ir_op_of(from, v) == IR_SELECT)
        return select_bits(r->to, ir_copied_operand(r, v, 0), ir_copied_operand(r, v, 1),
                           ir_copied_operand(r, v, 2));
    return only_moves(from, v) ? 0 : canonical(r->to, e, sdf__ir_copy_unchanged(r, v));
}

ir *sdf__define_raw_bits(const ir *p, visible_bits visible) {
    exposure e = {visible, SDF_NEW(p->arena, bool, p->nodes.count),
                  SDF_NEW(p->arena, bool, p->nodes.count), false};
    find_given(p, &e);
    find_exposed(p, &e);
    ir *copy = sdf__ir_rewrite(p, (ir_pass){.node = define_bits, .data = &e});
    for (int i = 0; i < p->outputs.count && visible.at_outputs; i++)
        if (!e.is_exposed[p->outputs.at[i]])
            copy->outputs.at[i] = canonical(copy, &e, copy->outputs.at[i]);
    return copy;
}
