#include "base/cpu.h"

#if defined(__x86_64__)

#include <xmmintrin.h>

sdf_isa sdf__widest_isa(void) {
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq"))
        return SDF_ISA_AVX512;
    if (__builtin_cpu_supports("avx2")) return SDF_ISA_AVX2;
    return __builtin_cpu_supports("sse4.1") ? SDF_ISA_SSE4 : SDF_ISA_BASELINE;
}

sdf_float_mode sdf_enter_float_mode(void) {
    enum { DENORMALS_ARE_ZERO = 0x40 };
    sdf_float_mode previous = {_mm_getcsr()};
    _mm_setcsr(_MM_MASK_MASK | _MM_ROUND_NEAREST | _MM_FLUSH_ZERO_ON | DENORMALS_ARE_ZERO);
    return previous;
}

void sdf_leave_float_mode(sdf_float_mode previous) { _mm_setcsr((unsigned)previous.bits); }

void sdf__relax(void) { _mm_pause(); }

#elif defined(__aarch64__)

sdf_isa sdf__widest_isa(void) { return SDF_ISA_BASELINE; }

sdf_float_mode sdf_enter_float_mode(void) {
    const sdf_float_mode flush_to_zero = {1u << 24};
    sdf_float_mode previous;
    __asm__ volatile("mrs %0, fpcr" : "=r"(previous.bits));
    sdf_leave_float_mode(flush_to_zero);
    return previous;
}

void sdf_leave_float_mode(sdf_float_mode previous) {
    __asm__ volatile("msr fpcr, %0" : : "r"(previous.bits) : "memory");
}

void sdf__relax(void) { __asm__ volatile("yield"); }

#else
#error "libsdf can set the floating-point mode only on x86-64 and AArch64"
#endif
