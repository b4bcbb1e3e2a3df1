/* AVX-512 can broadcast an operand from memory, so its pool holds each word once. */
#include "exec/x86/x86.h"

static ir *lower_avx2(const ir *p) { return sdf__x86_lower(p, false); }
static ir *lower_avx512(const ir *p) { return sdf__x86_lower(p, true); }
static native_code generate_avx2(const tape *t, int ways, sdf_arena *arena) {
    return sdf__x86_generate(t, ways, false, arena);
}
static native_code generate_avx512(const tape *t, int ways, sdf_arena *arena) {
    return sdf__x86_generate(t, ways, true, arena);
}

static const native_backend AVX2 = {"native avx2",     8,          8,
                                    TAPE_FUSE_NOTHING, lower_avx2, generate_avx2};
static const native_backend AVX512 = {"native avx512", 16,           1,
                                      TAPE_FUSE_MASKS, lower_avx512, generate_avx512};

const native_backend *sdf__native_backend(sdf_isa isa) {
    return isa == SDF_ISA_AVX512 ? &AVX512 : isa == SDF_ISA_AVX2 ? &AVX2 : NULL;
}
