/* The primitives of lanes_loops.h in AVX2, which packs lanes by a table of permutations. */
#include "trace/lanes.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define LANES sdf__lanes_avx2
#define TARGET SDF_TARGET_AVX2
#define PRIMITIVE TARGET SDF_INLINE

enum { WIDTH = 8 };
typedef __m256 floats;
typedef __m256i mask;

PRIMITIVE floats splat(float x) { return _mm256_set1_ps(x); }
PRIMITIVE floats truncated(floats v) { return _mm256_round_ps(v, _MM_FROUND_TO_ZERO); }
PRIMITIVE floats lesser(floats a, floats b) { return _mm256_min_ps(a, b); }
PRIMITIVE floats greater(floats a, floats b) { return _mm256_max_ps(a, b); }
PRIMITIVE mask below(floats a, floats b) { return (mask)_mm256_cmp_ps(a, b, _CMP_LT_OQ); }
PRIMITIVE mask at_most(floats a, floats b) { return (mask)_mm256_cmp_ps(a, b, _CMP_LE_OQ); }
PRIMITIVE mask differ(floats a, floats b) { return ~_mm256_cmpeq_epi32((mask)a, (mask)b); }
PRIMITIVE floats choose(mask first, floats a, floats b) {
    return _mm256_blendv_ps(b, a, (floats)first);
}
PRIMITIVE unsigned bits_of(mask m) { return (unsigned)_mm256_movemask_ps((floats)m); }
PRIMITIVE int count_of(unsigned bits) { return __builtin_popcount(bits); }

/* Only a lane's top bit counts. */
PRIMITIVE mask mask_of(unsigned bits) {
    return _mm256_sllv_epi32(_mm256_set1_epi32((int)bits),
                             _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24));
}

/* For each mask, eight 4-bit lane numbers. Lane i packs to the count of the set bits below it. */
#define RANK(bits, i) ((uint32_t)__builtin_popcount((bits) & ((1u << (i)) - 1)))
#define COMPRESSED(bits, i) ((((bits) >> (i)) & 1u) * (i) << 4 * RANK(bits, i))
#define EXPANDED(bits, i) (RANK(bits, i) << 4 * (i))
#define ROW(f, m) (f(m, 1) | f(m, 2) | f(m, 3) | f(m, 4) | f(m, 5) | f(m, 6) | f(m, 7))
#define ROWS_4(f, m) ROW(f, m), ROW(f, (m) + 1), ROW(f, (m) + 2), ROW(f, (m) + 3)
#define ROWS_16(f, m) ROWS_4(f, m), ROWS_4(f, (m) + 4), ROWS_4(f, (m) + 8), ROWS_4(f, (m) + 12)
#define ROWS_64(f, m)                                                                              \
    ROWS_16(f, m), ROWS_16(f, (m) + 16), ROWS_16(f, (m) + 32), ROWS_16(f, (m) + 48)
#define TABLE(f) ROWS_64(f, 0u), ROWS_64(f, 64u), ROWS_64(f, 128u), ROWS_64(f, 192u)

static const uint32_t COMPRESS[256] = {TABLE(COMPRESSED)}, EXPAND[256] = {TABLE(EXPANDED)};

PRIMITIVE floats permute(floats v, uint32_t order) {
    __m256i shifts = _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28);
    return _mm256_permutevar8x32_ps(v, _mm256_srlv_epi32(_mm256_set1_epi32((int)order), shifts));
}

PRIMITIVE floats compress(unsigned bits, floats v) { return permute(v, COMPRESS[bits]); }
PRIMITIVE floats expand(unsigned bits, floats v) { return permute(v, EXPAND[bits]); }

#include "trace/lanes_loops.h"
#endif
