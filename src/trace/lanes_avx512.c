/* The primitives of lanes_loops.h in AVX-512. */
#include "trace/lanes.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define LANES sdf__lanes_avx512
#define TARGET SDF_TARGET_AVX512
#define PRIMITIVE TARGET SDF_INLINE

enum { WIDTH = 16 };
typedef __m512 floats;
typedef __mmask16 mask;

PRIMITIVE floats splat(float x) { return _mm512_set1_ps(x); }
PRIMITIVE floats truncated(floats v) { return _mm512_cvtepi32_ps(_mm512_cvttps_epi32(v)); }
PRIMITIVE floats lesser(floats a, floats b) { return _mm512_min_ps(a, b); }
PRIMITIVE floats greater(floats a, floats b) { return _mm512_max_ps(a, b); }
PRIMITIVE mask below(floats a, floats b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
PRIMITIVE mask at_most(floats a, floats b) { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }
PRIMITIVE mask differ(floats a, floats b) {
    return _mm512_cmpneq_epi32_mask((__m512i)a, (__m512i)b);
}
PRIMITIVE floats choose(mask first, floats a, floats b) {
    return _mm512_mask_blend_ps(first, b, a);
}
PRIMITIVE unsigned bits_of(mask m) { return m; }
PRIMITIVE mask mask_of(unsigned bits) { return (mask)bits; }
PRIMITIVE int count_of(unsigned bits) { return __builtin_popcount(bits); }

/* In registers: the forms that touch memory are microcoded on some processors. */
PRIMITIVE floats compress(unsigned bits, floats v) {
    return _mm512_mask_compress_ps(v, (mask)bits, v);
}
PRIMITIVE floats expand(unsigned bits, floats v) { return _mm512_mask_expand_ps(v, (mask)bits, v); }

#include "trace/lanes_loops.h"
#endif
