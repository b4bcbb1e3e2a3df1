/* Encodes the x86-64 instructions that the back end uses. */
#ifndef SDF_EXEC_X86_ASSEMBLER_H
#define SDF_EXEC_X86_ASSEMBLER_H

#include "base/arena.h"

/* X(name, prefix, opcode map, opcode, operands, where it exists)
 *
 * The operands are in Intel's order: v is a vector register, m that or memory, k a mask register,
 * K that or memory, c a comparison's result (k with AVX-512, else v), x a 128-bit register, w one
 * word of memory, q four, g a gather's memory, r a 32-bit register and i an immediate. */
/* clang-format off */
#define X86_VECTOR_OPS(X) \
    X(vaddps,       0x00, 1, 0x58, "vvm",  BOTH) \
    X(vsubps,       0x00, 1, 0x5c, "vvm",  BOTH) \
    X(vmulps,       0x00, 1, 0x59, "vvm",  BOTH) \
    X(vdivps,       0x00, 1, 0x5e, "vvm",  BOTH) \
    X(vminps,       0x00, 1, 0x5d, "vvm",  BOTH) \
    X(vmaxps,       0x00, 1, 0x5f, "vvm",  BOTH) \
    X(vandps,       0x00, 1, 0x54, "vvm",  BOTH) \
    X(vandnps,      0x00, 1, 0x55, "vvm",  BOTH) \
    X(vorps,        0x00, 1, 0x56, "vvm",  BOTH) \
    X(vxorps,       0x00, 1, 0x57, "vvm",  BOTH) \
    X(vsqrtps,      0x00, 1, 0x51, "vm",   BOTH) \
    X(vcvtdq2ps,    0x00, 1, 0x5b, "vm",   BOTH) \
    X(vcvttps2dq,   0xf3, 1, 0x5b, "vm",   BOTH) \
    X(vcvtudq2ps,   0xf2, 1, 0x7a, "vm",   AVX512) \
    X(vroundps,     0x66, 3, 0x08, "vmi",  AVX2) \
    X(vrndscaleps,  0x66, 3, 0x08, "vmi",  AVX512) \
    X(vrangeps,     0x66, 3, 0x50, "vvmi", AVX512) \
    X(vcmpps,       0x00, 1, 0xc2, "cvmi", BOTH) \
    X(vpcmpeqd,     0x66, 1, 0x76, "cvm",  BOTH) \
    X(vpcmpgtd,     0x66, 1, 0x66, "cvm",  BOTH) \
    X(vpcmpud,      0x66, 3, 0x1e, "cvmi", AVX512) \
    X(vpaddd,       0x66, 1, 0xfe, "vvm",  BOTH) \
    X(vpsubd,       0x66, 1, 0xfa, "vvm",  BOTH) \
    X(vpmulld,      0x66, 2, 0x40, "vvm",  BOTH) \
    X(vpminsd,      0x66, 2, 0x39, "vvm",  BOTH) \
    X(vpmaxsd,      0x66, 2, 0x3d, "vvm",  BOTH) \
    X(vpminud,      0x66, 2, 0x3b, "vvm",  BOTH) \
    X(vpsllvd,      0x66, 2, 0x47, "vvm",  BOTH) \
    X(vpsrlvd,      0x66, 2, 0x45, "vvm",  BOTH) \
    X(vpsravd,      0x66, 2, 0x46, "vvm",  BOTH) \
    X(vblendvps,    0x66, 3, 0x4a, "vvmv", AVX2) \
    X(vblendmps,    0x66, 2, 0x65, "vvm",  AVX512) \
    X(vtestps,      0x66, 2, 0x0e, "vm",   AVX2) \
    X(vpermilps,    0x66, 3, 0x04, "vmi",  BOTH) \
    X(vperm2f128,   0x66, 3, 0x06, "vvmi", AVX2) \
    X(vshuff32x4,   0x66, 3, 0x23, "vvmi", AVX512) \
    X(vshufps,      0x00, 1, 0xc6, "vvmi", BOTH) \
    X(vinsertf128,  0x66, 3, 0x18, "vvqi", BOTH) /* with AVX-512, these two end in 32x4 */ \
    X(vbroadcastf128, 0x66, 2, 0x1a, "vq", BOTH) \
    X(vmovups,      0x00, 1, 0x10, "vm",   BOTH) \
    X(vmovups_store, 0x00, 1, 0x11, "mv",  BOTH) \
    X(vbroadcastss, 0x66, 2, 0x18, "vw",   BOTH) \
    X(vgatherdps,   0x66, 2, 0x92, "vg",   BOTH) \
    X(vmovd,        0x66, 1, 0x7e, "rx",   BOTH) \
    X(kandw,        0x00, 1, 0x41, "kkk",  MASK) \
    X(kandnw,       0x00, 1, 0x42, "kkk",  MASK) \
    X(korw,         0x00, 1, 0x45, "kkk",  MASK) \
    X(kxnorw,       0x00, 1, 0x46, "kkk",  MASK) \
    X(knotw,        0x00, 1, 0x44, "kk",   MASK) \
    X(kortestw,     0x00, 1, 0x98, "kk",   MASK) \
    X(kmovw,        0x00, 1, 0x90, "kK",   MASK) \
    X(kmovw_store,  0x00, 1, 0x91, "Kk",   MASK)

/* X(name, 64 bits wide, opcode, the number in ModRM's middle or -1, bytes of immediate) */
#define X86_SCALAR_OPS(X) \
    X(load64,   true,  0x8b, -1, 0) \
    X(load32,   false, 0x8b, -1, 0) \
    X(store32,  false, 0x89, -1, 0) \
    X(set32,    false, 0xc7,  0, 4) \
    X(add32,    false, 0x81,  0, 4) \
    X(add64,    true,  0x81,  0, 4) \
    X(cmp32,    false, 0x3b, -1, 0)
/* clang-format on */

#define X(name, ...) X86_##name,
typedef enum x86_vector_op { X86_VECTOR_OPS(X) X86_VECTOR_OP_COUNT } x86_vector_op;
typedef enum x86_scalar_op { X86_SCALAR_OPS(X) X86_SCALAR_OP_COUNT } x86_scalar_op;
#undef X

enum { RAX, RCX, RDX, RSI = 6, RDI, R8, R9, R10, R11, NO_INDEX = -1 };

typedef enum x86_condition {
    X86_ZERO = 4,
    X86_NOT_ZERO = 5,
    X86_SIGN = 8,
    X86_LESS = 12,
    X86_ALWAYS = 16
} x86_condition;

/* A register, or the memory at base + 4 * index + offset. A gather's index is a vector register. */
typedef struct x86_operand {
    bool memory, broadcast;
    int base, index;
    int32_t offset;
} x86_operand;

static inline x86_operand x86_register(int number) {
    return (x86_operand){.base = number, .index = NO_INDEX};
}
static inline x86_operand x86_memory(int base, int32_t offset) {
    return (x86_operand){true, false, base, NO_INDEX, offset};
}
static inline x86_operand x86_indexed(int base, int index, int32_t offset) {
    return (x86_operand){true, false, base, index, offset};
}

typedef struct x86_instruction {
    x86_vector_op op;
    int reg;    /* the result; for a store, the source */
    int source; /* the first of two; with AVX2, a gather's mask */
    x86_operand last;
    int immediate; /* or vblendvps's fourth register, times 16 */
    int mask;      /* with AVX-512: writes only these lanes, if not 0 */
} x86_instruction;

typedef struct x86_assembler {
    sdf_arena *arena;
    bool avx512; /* vectors are 512 bits, not 256 */
    SDF_LIST(uint8_t) code;
} x86_assembler;

void sdf__x86_vector(x86_assembler *a, x86_instruction in);
void sdf__x86_scalar(x86_assembler *a, x86_scalar_op op, int reg, x86_operand operand,
                     int32_t immediate);

/* Returns the jump, to be aimed now or later. */
int sdf__x86_jump(x86_assembler *a, x86_condition condition);
void sdf__x86_aim(x86_assembler *a, int jump, int target);

/* vzeroupper, then ret. */
void sdf__x86_return(x86_assembler *a);

#endif
