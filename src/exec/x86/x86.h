/* The x86-64 back end, for AVX2 and AVX-512. lower.c rewrites the IR in what the processor has, and
 * generate.c selects instructions for the tape. Between them, three nodes mean this:
 *
 *     IR_TARGET       vshufps: in each four lanes, two of a and then two of b, in the order `extra`
 *     IR_TARGET_LOAD  each four lanes read four adjacent COLUMNs of one lane's row. `extra` is the
 *                     first column, a multiple of 4, plus the number of that lane among the four
 *     IR_TARGET_TEXEL likewise, the four words of IR_TEXTURES from word a on, for lane `extra` */
#ifndef SDF_EXEC_X86_X86_H
#define SDF_EXEC_X86_X86_H

#include "exec/native.h"

/* A shuffle's immediate: which of four goes to each place. */
static inline int x86_shuffle_order(int a, int b, int c, int d) {
    return a | b << 2 | c << 4 | d << 6;
}

ir *sdf__x86_lower(const ir *p, bool avx512);
native_code sdf__x86_generate(const tape *t, int ways, bool avx512, sdf_arena *arena);

#endif
