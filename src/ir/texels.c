#include "ir/texels.h"

#define TO_LAST_TEXEL (1u - IR_TEXEL_WORDS)

ir_value sdf__ir_read_texel(ir *p, ir_value start, ir_value component, ir_value last) {
    ir_value last_texel = ir_binary(p, IR_IADD, last, ir_int(p, TO_LAST_TEXEL));
    ir_value texel = ir_binary(p, IR_UMIN, start, last_texel);
    return sdf__ir_load(p, IR_TEXTURES, IR_I32, ir_binary(p, IR_IADD, texel, component), last);
}

ir_texel_read sdf__ir_texel_read(const ir *p, ir_value load) {
    ir_texel_read read = {ir_operand_in(p, IR_LOAD, load, 0), 0}, none = {0};
    const ir_node *sum = ir_at(p, read.texel);
    if (sum->op == IR_IADD && ir_is_constant(p, sum->in[1]))
        read = (ir_texel_read){sum->in[0], ir_constant_bits(p, sum->in[1])};
    if (ir_at(p, load)->extra != IR_TEXTURES || read.component >= IR_TEXEL_WORDS ||
        ir_op_of(p, read.texel) != IR_UMIN)
        return none;
    ir_value bound = ir_operand(p, read.texel, 1);
    bool is_clamped = ir_under(p, IR_IADD, bound) == ir_operand(p, load, 1) &&
                      ir_is(p, ir_operand(p, bound, 1), TO_LAST_TEXEL);
    return is_clamped ? read : none;
}
