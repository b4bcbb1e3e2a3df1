/* The body of each lanes_*.c file, which first defines:
 *
 *     LANES, TARGET, PRIMITIVE   the table's name, and the attributes of its functions
 *     WIDTH, floats, mask        a vector, and what comparing two gives; both take C's operators
 *     splat, truncated, choose
 *     lesser, greater            as sdf_lesser and sdf_greater
 *     below, at_most, differ     a < b, a <= b, and whether any bit differs
 *     bits_of, mask_of, count_of a mask as one bit for each lane, and how many are set
 *     compress, expand           moves the chosen lanes to the front, and back again */

#include <string.h>

PRIMITIVE floats load(const float *from) {
    floats v;
    memcpy(&v, from, sizeof v);
    return v;
}

PRIMITIVE void store(float *to, floats v) { memcpy(to, &v, sizeof v); }
PRIMITIVE void store_where(mask chosen, float *to, floats v) {
    store(to, choose(chosen, v, load(to)));
}

/* Makes the lanes from `count` to the end of their batch copies of the first. */
PRIMITIVE void pad(float *plane, int count) {
    floats first = splat(plane[0]);
    for (int i = 0; i < SDF_LANES; i += WIDTH) store(plane + count + i, first);
}

TARGET static void select_lanes(int count, const float *flags, sdf_selection *selection) {
    int selected = 0;
    for (int i = 0; i < count; i += WIDTH) {
        unsigned bits = bits_of(below(splat(0), load(flags + i)));
        if (count - i < WIDTH) bits &= (1u << (count - i)) - 1;
        selection->masks[i / WIDTH] = (uint16_t)bits;
        selected += count_of(bits);
    }
    selection->count = selected;
    selection->total = count;
}

TARGET static void pack_lanes(const sdf_selection *selection, const float *from, float *to) {
    int packed = 0;
    for (int i = 0, total = selection->total; i < total; i += WIDTH) {
        unsigned bits = selection->masks[i / WIDTH];
        store(to + packed, compress(bits, load(from + i)));
        packed += count_of(bits);
    }
    pad(to, packed);
}

TARGET static void unpack_lanes(const sdf_selection *selection, const float *from, float *to) {
    for (int i = 0, total = selection->total; i < total; i += WIDTH) {
        unsigned bits = selection->masks[i / WIDTH];
        store_where(mask_of(bits), to + i, expand(bits, load(from)));
        from += count_of(bits);
    }
}

#include "trace/march_loop.h"

const sdf_lanes LANES = {march_lanes, select_lanes, pack_lanes, unpack_lanes};
