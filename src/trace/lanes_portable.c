/* The compiler's own 128-bit vectors, which become SSE2 or NEON. */
#include "trace/lanes.h"

#define LANES sdf__lanes_portable
#define TARGET
#define PRIMITIVE SDF_INLINE

enum { WIDTH = 4, ALL = (1 << WIDTH) - 1 };
typedef float floats __attribute__((vector_size(16)));
typedef int32_t mask __attribute__((vector_size(16)));

PRIMITIVE floats splat(float x) { return (floats){x, x, x, x}; }
PRIMITIVE floats truncated(floats v) {
    return __builtin_convertvector(__builtin_convertvector(v, mask), floats);
}
PRIMITIVE mask below(floats a, floats b) { return a < b; }
PRIMITIVE mask at_most(floats a, floats b) { return a <= b; }
PRIMITIVE mask differ(floats a, floats b) { return (mask)a != (mask)b; }
PRIMITIVE floats choose(mask first, floats a, floats b) {
    return (floats)((first & (mask)a) | (~first & (mask)b));
}
PRIMITIVE floats lesser(floats a, floats b) { return choose(a < b, a, b); }
PRIMITIVE floats greater(floats a, floats b) { return choose(a > b, a, b); }

PRIMITIVE unsigned bits_of(mask m) {
#if defined(__x86_64__)
    return (unsigned)__builtin_ia32_movmskps((floats)m);
#else
    m &= (mask){1, 2, 4, 8};
    return (unsigned)(m[0] | m[1] | m[2] | m[3]);
#endif
}

PRIMITIVE mask mask_of(unsigned bits) { return ((mask){1, 2, 4, 8} & (int32_t)bits) != 0; }

/* SSE2 has no popcount, so this is a table with one hexadecimal digit for each of the 16 masks. */
PRIMITIVE int count_of(unsigned bits) { return (int)(0x4332322132212110u >> 4 * bits & 15); }

PRIMITIVE floats compress(unsigned bits, floats v) {
    if (bits == ALL) return v;
    floats packed = v;
    for (int i = 1; i < WIDTH; i++) packed[count_of(bits & ((1u << i) - 1))] = v[i];
    return packed;
}

PRIMITIVE floats expand(unsigned bits, floats v) {
    if (bits == ALL) return v;
    return (floats){v[0], v[count_of(bits & 1)], v[count_of(bits & 3)], v[count_of(bits & 7)]};
}

#include "trace/lanes_loops.h"
