/* The x86-64 back end, for AVX2 and AVX-512. */
#ifndef SDF_EXEC_X86_X86_H
#define SDF_EXEC_X86_X86_H

#include "exec/native.h"

ir *sdf__x86_lower(const ir *p, bool avx512);
native_code sdf__x86_generate(const tape *t, int ways, bool avx512, sdf_arena *arena);

#endif
