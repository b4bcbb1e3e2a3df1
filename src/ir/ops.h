/* The table of operations: all that the rest of the compiler may know of one. Their order means
 * nothing; code asks for a property instead.
 *
 * A computed operation is a pure function of one or two words. Constant folding and the interpreter
 * run its expression, and native code and exported shaders must equal that in every bit.
 *
 *     X(name, operands, operand type, result type, cost, properties, expression in a and b)
 *
 * The types are F for float, I and U for a 32-bit integer taken as signed or unsigned, and B for a
 * truth value. The cost is roughly in vector instructions. */
#ifndef SDF_IR_OPS_H
#define SDF_IR_OPS_H

#include <sdf/math/elementary.h>

typedef enum ir_property {
    IR_IS_COMPUTED = 1 << 0,       /* it has an expression; rows need not say so */
    IR_COMMUTES = 1 << 1,          /* swapping its operands changes no bit */
    IR_IS_LOOP_PART = 1 << 2,      /* it gives a loop its structure, and has a fixed place there */
    IR_READS_OTHER_LANES = 1 << 3, /* so it must stay in the loop where it was written */
    IR_DIFFERS_BY_LANE = 1 << 4,   /* whatever its operands are */
    IR_HAS_IMMEDIATE = 1 << 5,     /* `extra` is part of what it means */
    IR_TRUSTS_ADDRESS = 1 << 6,    /* it reads memory at a, unchecked, so a must never be garbage */
    IR_USES_ARRAY = 1 << 7         /* so it must keep its order and its loop; see arrays.h */
} ir_property;

/* clang-format off */
#define IR_ARITHMETIC(X) \
    X(ADD,         2, F, F,  1, IR_COMMUTES, a + b) \
    X(SUB,         2, F, F,  1, 0,           a - b) \
    X(MUL,         2, F, F,  1, IR_COMMUTES, a * b) \
    X(DIV,         2, F, F,  6, 0,           a / b) \
    X(NEG,         1, F, F,  1, 0,           -a) \
    X(ABS,         1, F, F,  1, 0,           sdf_abs(a)) \
    X(SQRT,        1, F, F, 10, 0,           sdf_sqrt(a)) \
    X(FLOOR,       1, F, F,  1, 0,           sdf_floor(a)) \
    X(MIN,         2, F, F,  2, 0,           sdf_min(a, b)) \
    X(MAX,         2, F, F,  2, 0,           sdf_max(a, b)) \
    X(LESSER,      2, F, F,  1, 0,           sdf_lesser(a, b)) \
    X(GREATER,     2, F, F,  1, 0,           sdf_greater(a, b)) \
    X(LT,          2, F, B,  1, 0,           a < b) \
    X(LE,          2, F, B,  1, 0,           a <= b) \
    X(EQ,          2, F, B,  1, IR_COMMUTES, a == b) \
    X(IADD,        2, U, U,  1, IR_COMMUTES, a + b) \
    X(ISUB,        2, U, U,  1, 0,           a - b) \
    X(IMUL,        2, U, U,  1, IR_COMMUTES, a * b) \
    X(IDIV,        2, I, U, 30, 0,           ir_divide(a, b)) \
    X(UDIV,        2, U, U, 24, 0,           b ? a / b : UINT32_MAX) \
    X(AND,         2, U, U,  1, IR_COMMUTES, a & b) \
    X(OR,          2, U, U,  1, IR_COMMUTES, a | b) \
    X(XOR,         2, U, U,  1, IR_COMMUTES, a ^ b) \
    X(SHL,         2, U, U,  1, 0,           a << (b & 31)) \
    X(SHR,         2, U, U,  1, 0,           a >> (b & 31)) \
    X(SAR,         2, I, I,  1, 0,           a >> (b & 31)) \
    X(IMIN,        2, I, I,  1, 0,           a < b ? a : b) \
    X(IMAX,        2, I, I,  1, 0,           a > b ? a : b) \
    X(UMIN,        2, U, U,  1, 0,           a < b ? a : b) \
    X(ILT,         2, I, B,  1, 0,           a < b) \
    X(ULT,         2, U, B,  1, 0,           a < b) \
    X(IEQ,         2, U, B,  1, IR_COMMUTES, a == b) \
    X(TO_INT,      1, F, I,  5, 0,           sdf_to_int(a)) \
    X(TO_UINT,     1, F, U, 10, 0,           sdf_to_uint(a)) \
    X(TRUNCATE,    1, F, I,  1, 0,           sdf_abs(a) < 2147483648.0f ? (int32_t)a : INT32_MIN) \
    X(FROM_INT,    1, I, F,  1, 0,           (float)a) \
    X(FROM_UINT,   1, U, F,  2, 0,           (float)a) \
    X(BITS,        1, F, U,  0, 0,           sdf_float_bits(a)) \
    X(FLOAT,       1, U, F,  0, 0,           sdf_bits_float(a)) \
    X(LOGICAL_AND, 2, B, B,  1, 0,           a & b) \
    X(LOGICAL_OR,  2, B, B,  1, 0,           a | b) \
    X(NOT,         1, B, B,  1, 0,           !a)

/* Functions of include/sdf/math that stay whole until an executor or the exporter wants their
 * bodies. */
#define IR_FUNCTIONS(X) \
    X(SIN,         1, F, F, 22, 0,           sdf_sin(a)) \
    X(COS,         1, F, F, 22, 0,           sdf_cos(a)) \
    X(SMALL_SIN,   1, F, F, 10, 0,           sdf_sin_of(sdf_small_angle(a))) \
    X(SMALL_COS,   1, F, F, 10, 0,           sdf_cos_of(sdf_small_angle(a))) \
    X(EXP2,        1, F, F, 22, 0,           sdf_exp2(a)) \
    X(LOG2,        1, F, F, 28, 0,           sdf_log2(a)) \
    X(ATAN2,       2, F, F, 40, 0,           sdf_atan2(a, b))

/* The others. Their operands are a, b and c, and `extra` is a number of the node's own.
 *
 *     X(name, operands, cost, properties) */
#define IR_STRUCTURE(X) \
    /* The bits in `extra`. */ \
    X(CONSTANT,    0,  0, IR_HAS_IMMEDIATE) \
    /* Word `extra` of IR_UNIFORMS. */ \
    X(UNIFORM,     0,  0, IR_HAS_IMMEDIATE) \
    /* The lane's value in input `extra`. */ \
    X(INPUT,       0,  1, IR_HAS_IMMEDIATE | IR_DIFFERS_BY_LANE) \
    /* a ? b : c */ \
    X(SELECT,      3,  1, 0) \
    /* Word a of the memory `extra`, or word b if that comes first. */ \
    X(LOAD,        2, 40, IR_HAS_IMMEDIATE) \
    /* A lane's own array: `extra` zeros; word b of version a; and a with c for word b. */ \
    X(ARRAY,       0, 40, IR_USES_ARRAY | IR_DIFFERS_BY_LANE | IR_HAS_IMMEDIATE) \
    X(ARRAY_LOAD,  2, 12, IR_USES_ARRAY) \
    X(ARRAY_STORE, 3, 12, IR_USES_ARRAY) \
    /* In a quad of 2x2 pixels: the right pixel's a less the left one's, and the upper less the \
     * lower. b stands in for the a of a lane that has left the loop. */ \
    X(DDX,         2,  3, IR_READS_OTHER_LANES | IR_DIFFERS_BY_LANE) \
    X(DDY,         2,  3, IR_READS_OTHER_LANES | IR_DIFFERS_BY_LANE) \
    /* a, with the hints of sdf_known for analysis. It is dropped before a program runs. */ \
    X(KNOWN,       3,  0, 0) \
    /* Word `extra` of the row that word a of IR_LISTS points to. */ \
    X(COLUMN,      1,  3, IR_HAS_IMMEDIATE | IR_TRUSTS_ADDRESS) \
    /* Instructions that only one back end has, and that `extra` describes to it: one on a and b, \
     * and two that read memory at a. */ \
    X(TARGET,      2,  1, IR_HAS_IMMEDIATE) \
    X(TARGET_LOAD, 1,  3, IR_HAS_IMMEDIATE | IR_TRUSTS_ADDRESS) \
    X(TARGET_TEXEL, 1, 6, IR_HAS_IMMEDIATE) \
    /* The four parts of a loop; see ir.h. */ \
    X(LOOP,        1,  0, IR_IS_LOOP_PART) \
    X(PHI,         2,  1, IR_IS_LOOP_PART) \
    X(END,         2,  4, IR_IS_LOOP_PART) \
    X(RESULT,      2,  1, IR_IS_LOOP_PART)
/* clang-format on */

#define IR_COMPUTED(X) IR_ARITHMETIC(X) IR_FUNCTIONS(X)

typedef enum ir_op {
#define X(name, ...) IR_##name,
    IR_COMPUTED(X) IR_STRUCTURE(X)
#undef X
        IR_OP_COUNT
} ir_op;

/* Truncates. Dividing by zero gives -1, and INT32_MIN / -1 wraps. */
SDF_INLINE uint32_t ir_divide(int32_t a, int32_t b) {
    return b == 0 ? UINT32_MAX : b == -1 ? -(uint32_t)a : (uint32_t)(a / b);
}

/* Values travel as 32-bit words. A truth is all ones or all zeros, and only its top bit is read. */
SDF_INLINE bool ir_truth_of(uint32_t word) { return word >> 31; }

#define IR_READ_F(name, word) float name = sdf_bits_float(word)
#define IR_READ_I(name, word) int32_t name = (int32_t)(word)
#define IR_READ_U(name, word) uint32_t name = (word)
#define IR_READ_B(name, word) uint32_t name = (word) >> 31
#define IR_WORD_F(value) sdf_float_bits(value)
#define IR_WORD_I(value) (uint32_t)(value)
#define IR_WORD_U(value) (value)
#define IR_WORD_B(value) -(uint32_t)(value)

#define X(name, operands, in, out, cost, properties, expression)                                   \
    SDF_INLINE uint32_t ir_compute_##name(uint32_t first, uint32_t second) {                       \
        IR_READ_##in(a, first);                                                                    \
        IR_READ_##in(b, second);                                                                   \
        (void)b;                                                                                   \
        return IR_WORD_##out(expression);                                                          \
    }
IR_COMPUTED(X)
#undef X

#endif
