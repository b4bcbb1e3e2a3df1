/* The operations, and what each means. Constant folding and the interpreter run these expressions;
 * native code and exported shaders must equal them.
 *
 * X(name, operands, operand type, result type, cost, expression in a and b)
 *
 * The types are F for float, I and U for a 32-bit integer taken as signed or unsigned, and B for a
 * truth value. The cost is roughly in vector instructions. */
#ifndef SDF_IR_OPS_H
#define SDF_IR_OPS_H

#include <sdf/math/elementary.h>

/* clang-format off */
#define IR_ARITHMETIC(X) \
    X(ADD,       2, F, F,  1, a + b) \
    X(SUB,       2, F, F,  1, a - b) \
    X(MUL,       2, F, F,  1, a * b) \
    X(DIV,       2, F, F,  6, a / b) \
    X(NEG,       1, F, F,  1, -a) \
    X(ABS,       1, F, F,  1, sdf_abs(a)) \
    X(SQRT,      1, F, F, 10, sdf_sqrt(a)) \
    X(FLOOR,     1, F, F,  1, sdf_floor(a)) \
    X(MIN,       2, F, F,  2, sdf_min(a, b)) \
    X(MAX,       2, F, F,  2, sdf_max(a, b)) \
    X(LESSER,    2, F, F,  1, sdf_lesser(a, b)) \
    X(GREATER,   2, F, F,  1, sdf_greater(a, b)) \
    X(LT,        2, F, B,  1, a < b) \
    X(LE,        2, F, B,  1, a <= b) \
    X(EQ,        2, F, B,  1, a == b) \
    X(IADD,      2, U, U,  1, a + b) \
    X(ISUB,      2, U, U,  1, a - b) \
    X(IMUL,      2, U, U,  1, a * b) \
    X(IDIV,      2, I, U, 30, ir_divide(a, b)) \
    X(UDIV,      2, U, U, 24, b ? a / b : UINT32_MAX) \
    X(AND,       2, U, U,  1, a & b) \
    X(OR,        2, U, U,  1, a | b) \
    X(XOR,       2, U, U,  1, a ^ b) \
    X(SHL,       2, U, U,  1, a << (b & 31)) \
    X(SHR,       2, U, U,  1, a >> (b & 31)) \
    X(SAR,       2, I, I,  1, a >> (b & 31)) \
    X(IMIN,      2, I, I,  1, a < b ? a : b) \
    X(IMAX,      2, I, I,  1, a > b ? a : b) \
    X(UMIN,      2, U, U,  1, a < b ? a : b) \
    X(ILT,       2, I, B,  1, a < b) \
    X(ULT,       2, U, B,  1, a < b) \
    X(IEQ,       2, U, B,  1, a == b) \
    X(TO_INT,    1, F, I,  5, sdf_to_int(a)) \
    X(TO_UINT,   1, F, U, 10, sdf_to_uint(a)) \
    X(TRUNCATE,  1, F, I,  1, sdf_abs(a) < 2147483648.0f ? (int32_t)a : INT32_MIN) \
    X(FROM_INT,  1, I, F,  1, (float)a) \
    X(FROM_UINT, 1, U, F,  2, (float)a) \
    X(BITS,      1, F, U,  0, sdf_float_bits(a)) \
    X(FLOAT,     1, U, F,  0, sdf_bits_float(a)) \
    X(LOGICAL_AND, 2, B, B,  1, a & b) \
    X(LOGICAL_OR, 2, B, B,  1, a | b) \
    X(NOT,       1, B, B,  1, !a)

/* Functions of include/sdf/math that stay whole until an executor or the exporter wants their
 * bodies. */
#define IR_FUNCTIONS(X) \
    X(SIN,       1, F, F, 22, sdf_sin(a)) \
    X(COS,       1, F, F, 22, sdf_cos(a)) \
    X(SMALL_SIN, 1, F, F, 10, sdf_sin_of(sdf_small_angle(a))) \
    X(SMALL_COS, 1, F, F, 10, sdf_cos_of(sdf_small_angle(a))) \
    X(EXP2,      1, F, F, 22, sdf_exp2(a)) \
    X(LOG2,      1, F, F, 28, sdf_log2(a)) \
    X(ATAN2,     2, F, F, 40, sdf_atan2(a, b))

/* X(name, operands, cost). `extra` is a number of the node's own. */
#define IR_STRUCTURE(X) \
    X(CONSTANT, 0,  0) /* extra holds the bits */ \
    X(UNIFORM,  0,  0) /* word number `extra` of those that a frame is given */ \
    X(INPUT,    0,  1) /* the lane's value in input `extra` */ \
    X(SELECT,   3,  1) /* a ? b : c */ \
    X(LOAD,     2, 40) /* word a of memory `extra`, or word b if that is before it */ \
    X(DDX,      2,  3) /* the right pixel's a less the left one's, in this row of a 2x2 quad */ \
    X(DDY,      2,  3) /* upper less lower; in both, b stands in for a lane that left the loop */ \
    X(KNOWN,    3,  0) /* a, with the arguments of sdf_known; it is gone once analysis is over */ \
    X(COLUMN,   1,  3) /* word `extra` of the row that item a names in IR_LISTS; unchecked */ \
    X(QUARTETS, 1,  3) /* for back ends: each four lanes read four COLUMNs of one of them */ \
    X(SHUFFLE,  2,  1) /* for back ends: in each four lanes, two of a and two of b, by `extra` */ \
    X(LOOP,     1,  0) /* a body that the lanes with a run at least once; extra is its source */ \
    X(PHI,      2,  1) /* a in the loop's first turn, then the b of the turn before */ \
    X(END,      2,  4) /* of loop a: a lane goes round again if b */ \
    X(RESULT,   2,  1) /* the b of a lane's last turn through the loop that a ends */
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
#define IR_READ_F(name, word) float name = sdf_bits_float(word)
#define IR_READ_I(name, word) int32_t name = (int32_t)(word)
#define IR_READ_U(name, word) uint32_t name = (word)
#define IR_READ_B(name, word) uint32_t name = (word) >> 31
#define IR_WORD_F(value) sdf_float_bits(value)
#define IR_WORD_I(value) (uint32_t)(value)
#define IR_WORD_U(value) (value)
#define IR_WORD_B(value) -(uint32_t)(value)

#define X(name, operands, in, out, cost, expression)                                               \
    SDF_INLINE uint32_t ir_compute_##name(uint32_t first, uint32_t second) {                       \
        IR_READ_##in(a, first);                                                                    \
        IR_READ_##in(b, second);                                                                   \
        (void)b;                                                                                   \
        return IR_WORD_##out(expression);                                                          \
    }
IR_COMPUTED(X)
#undef X

#endif
