#include "lang/raw_bits.h"

#include "ir/rewrite.h"

bool sdf__names_raw_bits(tokens all) {
    for (const token *t = all.at; t < all.at + all.count; t++)
        if (is(t, "sdf_float_bits") || is(t, "sdf_bits_float") || is(t, "sdf_flip_sign"))
            return true;
    return false;
}

/* These hand on an operand's bits, but at most for the sign. */
static bool only_moves(ir_op op) {
    return op == IR_SELECT || op == IR_PHI || op == IR_RESULT || op == IR_NEG || op == IR_ABS ||
           ir_op_has(op, IR_USES_ARRAY);
}

static bool has_given_bits(ir_op op) {
    return op == IR_FLOAT || op == IR_CONSTANT || op == IR_UNIFORM || op == IR_LOAD;
}

/* Marks each float whose bits may be read, by going back from every BITS through the moves. */
static bool *find_exposed(const ir *p) {
    bool *is_exposed = SDF_NEW(p->arena, bool, p->nodes.count);
    ir_values unvisited = {0};
    for (ir_value v = 1; v < p->nodes.count; v++)
        if (ir_op_of(p, v) == IR_BITS) SDF_PUSH(p->arena, unvisited, ir_operand(p, v, 0));
    while (unvisited.count) {
        ir_value v = unvisited.at[--unvisited.count];
        bool holds_floats = ir_type_of(p, v) == IR_F32 || ir_type_of(p, v) == IR_VERSION;
        if (!v || is_exposed[v] || ir_op_of(p, v) == IR_END || !holds_floats) continue;
        is_exposed[v] = true;
        for (int i = 0; i < IR_MAX_OPERANDS && only_moves(ir_op_of(p, v)); i++)
            SDF_PUSH(p->arena, unvisited, ir_operand(p, v, i));
    }
    return is_exposed;
}

/* A denormal compares equal to zero. */
static ir_value make_canonical(ir_rewrite *r, ir_value v) {
    const bool *is_exposed = r->pass.data;
    ir_op op = ir_op_of(r->from, v);
    if (!is_exposed[v] || only_moves(op) || has_given_bits(op)) return 0;
    ir *p = r->to;
    ir_value x = sdf__ir_copy_unchanged(r, v), bits = ir_unary(p, IR_BITS, x);
    ir_value sign = ir_binary(p, IR_AND, bits, ir_int(p, sdf_float_bits(-0.0f)));
    bits = ir_select(p, ir_binary(p, IR_EQ, x, ir_float(p, 0)), sign, bits);
    ir_value nan = ir_int(p, sdf_float_bits(SDF_NAN));
    return ir_unary(p, IR_FLOAT, ir_select(p, ir_binary(p, IR_EQ, x, x), bits, nan));
}

ir *sdf__define_raw_bits(const ir *p) {
    SDF_ASSERT(p->unoptimised);
    return sdf__ir_rewrite(p, (ir_pass){.node = make_canonical, .data = find_exposed(p)});
}
