/* The table of ops.h as data, and operations on single words. */
#include "ir/ir.h"

#define TYPE_F IR_F32
#define TYPE_I IR_I32
#define TYPE_U IR_I32
#define TYPE_B IR_BOOL
#define COMPUTED(name, operands, in, out, cost, properties, expression)                            \
    [IR_##name] = {#name, operands, cost, IR_IS_COMPUTED | (properties), TYPE_##in, TYPE_##out},
#define STRUCTURE(name, operands, cost, properties)                                                \
    [IR_##name] = {#name, operands, cost, properties, IR_F32, IR_F32},

const ir_op_info sdf__ir_ops[IR_OP_COUNT] = {IR_COMPUTED(COMPUTED) IR_STRUCTURE(STRUCTURE)};

uint32_t sdf__ir_compute(ir_op op, uint32_t a, uint32_t b, uint32_t c) {
    switch (op) {
#define X(name, ...)                                                                               \
    case IR_##name: return ir_compute_##name(a, b);
        IR_COMPUTED(X)
#undef X
    case IR_KNOWN: return a;
    default: SDF_ASSERT(op == IR_SELECT); return ir_truth_of(a) ? b : c;
    }
}

uint32_t sdf__ir_word(ir_op op, uint32_t extra, const int32_t in[IR_MAX_OPERANDS],
                      const uint32_t *words, const ir_memories *memories) {
    if (op == IR_CONSTANT) return extra;
    if (op == IR_UNIFORM) return memories->words[IR_UNIFORMS][extra];
    if (op == IR_LOAD) return memories->words[extra][ir_compute_UMIN(words[in[0]], words[in[1]])];
    return sdf__ir_compute(op, words[in[0]], words[in[1]], words[in[2]]);
}
