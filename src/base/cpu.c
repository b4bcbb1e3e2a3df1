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

/* Our arithmetic goes by MXCSR, but libc reads and prints numbers by the x87 unit's rounding mode.
 * So a mode has both: the x87 control word lies above MXCSR. */
enum { X87_SHIFT = 32, X87_ROUNDING_BITS = 0xc00 /* all 0 for nearest */ };

static uint16_t x87_control(void) {
    uint16_t word;
    __asm__ volatile("fnstcw %0" : "=m"(word));
    return word;
}

static void set_x87_control(uint16_t word) { __asm__ volatile("fldcw %0" : : "m"(word)); }

sdf_float_mode sdf_enter_float_mode(void) {
    enum { DENORMALS_ARE_ZERO = 0x40 };
    uint16_t x87 = x87_control();
    sdf_float_mode previous = {(uint64_t)x87 << X87_SHIFT | _mm_getcsr()};
    _mm_setcsr(_MM_MASK_MASK | _MM_ROUND_NEAREST | _MM_FLUSH_ZERO_ON | DENORMALS_ARE_ZERO);
    if (x87 & X87_ROUNDING_BITS) set_x87_control((uint16_t)(x87 & ~X87_ROUNDING_BITS));
    return previous;
}

void sdf_leave_float_mode(sdf_float_mode previous) {
    uint16_t x87 = (uint16_t)(previous.bits >> X87_SHIFT);
    if (x87 & X87_ROUNDING_BITS) set_x87_control(x87);
    _mm_setcsr((unsigned)previous.bits);
}

void sdf__relax(void) { _mm_pause(); }

#elif defined(__aarch64__)

sdf_isa sdf__widest_isa(void) { return SDF_ISA_BASELINE; }

sdf_float_mode sdf_enter_float_mode(void) {
    const sdf_float_mode flush_to_zero = {
        1u << 24}; /* FPCR.FZ; all else 0 is nearest, with no traps */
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
