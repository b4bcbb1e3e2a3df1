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

/* The three coordinates of a vector of points. */
typedef struct points {
    floats x, y, z;
} points;

PRIMITIVE points load_points(sdf_vec3_array from, int i) {
    return (points){load(from.x + i), load(from.y + i), load(from.z + i)};
}

PRIMITIVE void store_points(sdf_vec3_array to, int i, points p) {
    store(to.x + i, p.x);
    store(to.y + i, p.y);
    store(to.z + i, p.z);
}

PRIMITIVE points compress_points(unsigned bits, points p) {
    return (points){compress(bits, p.x), compress(bits, p.y), compress(bits, p.z)};
}

PRIMITIVE void pad_points(sdf_vec3_array planes, int count) {
    pad(planes.x, count);
    pad(planes.y, count);
    pad(planes.z, count);
}

TARGET static void select_lanes(int count, const float *flags, sdf_selection *selection) {
    int selected = 0, vectors = 0;
    for (int i = 0; i < count; i += WIDTH) {
        unsigned bits = bits_of(below(splat(0), load(flags + i)));
        if (count - i < WIDTH) bits &= (1u << (count - i)) - 1;
        selection->in[vectors] = (sdf_vector_lanes){(uint16_t)i, (uint16_t)bits};
        vectors += bits != 0;
        selected += count_of(bits);
    }
    selection->count = selected;
    selection->total = count;
    selection->vectors = vectors;
}

TARGET static void pack_lanes(const sdf_selection *selection, const float *from, float *to) {
    int packed = 0;
    for (int v = 0, vectors = selection->vectors; v < vectors; v++) {
        sdf_vector_lanes lanes = selection->in[v];
        store(to + packed, compress(lanes.bits, load(from + lanes.first)));
        packed += count_of(lanes.bits);
    }
    pad(to, packed);
}

TARGET static void pack_points(const sdf_selection *selection, sdf_vec3_array from,
                               sdf_vec3_array to) {
    int packed = 0;
    for (int v = 0, vectors = selection->vectors; v < vectors; v++) {
        sdf_vector_lanes lanes = selection->in[v];
        store_points(to, packed, compress_points(lanes.bits, load_points(from, lanes.first)));
        packed += count_of(lanes.bits);
    }
    pad_points(to, packed);
}

TARGET static void unpack_lanes(const sdf_selection *selection, const float *from, float *to) {
    for (int v = 0, vectors = selection->vectors; v < vectors; v++) {
        sdf_vector_lanes lanes = selection->in[v];
        store_where(mask_of(lanes.bits), to + lanes.first, expand(lanes.bits, load(from)));
        from += count_of(lanes.bits);
    }
}

#include "trace/march_loop.h"

const sdf_lanes LANES = {march_lanes, select_lanes, pack_lanes, pack_points, unpack_lanes};
