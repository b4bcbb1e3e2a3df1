/* CRC-32 (ISO 3309) and Adler-32 (RFC 1950), each arranged so that a byte need not wait for the
 * one before it. */
#include "checksums.h"

#define CRC_POLYNOMIAL 0xedb88320u /* with its lowest power in the highest bit */

enum { SLICES = 8 };

/* Entry [k][b] is the remainder of the byte b followed by k zero bytes. */
typedef struct crc_tables {
    uint32_t after_zeros[SLICES][256];
} crc_tables;

static uint32_t add_byte(const crc_tables *t, uint32_t crc, uint8_t byte) {
    return t->after_zeros[0][(crc ^ byte) & 255] ^ crc >> 8;
}

/* Only the main thread reads files. */
static const crc_tables *get_crc_tables(void) {
    static crc_tables t;
    static bool is_filled;
    if (is_filled) return &t;
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 8; bit++) crc = crc & 1 ? crc >> 1 ^ CRC_POLYNOMIAL : crc >> 1;
        t.after_zeros[0][byte] = crc;
    }
    for (int k = 1; k < SLICES; k++)
        for (int byte = 0; byte < 256; byte++)
            t.after_zeros[k][byte] = add_byte(&t, t.after_zeros[k - 1][byte], 0);
    is_filled = true;
    return &t;
}

/* Slicing by 8: a CRC is linear, so the remainder of eight bytes is the sum of each one's own. */
bool has_crc32(bytes in, uint32_t expected) {
    const crc_tables *t = get_crc_tables();
    uint32_t crc = UINT32_MAX;
    for (uint64_t word; take_bytes(&in, &word, sizeof word);) {
        word ^= crc;
        crc = 0;
#pragma GCC unroll 8
        for (int k = 0; k < SLICES; k++)
            crc ^= t->after_zeros[SLICES - 1 - k][word >> (8 * k) & 255];
    }
    while (in.at < in.end) crc = add_byte(t, crc, *in.at++);
    return ~crc == expected;
}

/* It is the sum of the bytes, and the sum of that sum after each byte. So over a run of n bytes,
 * byte i goes into the second n - i times. A run is short enough for its products to fit 16 bits.
 */
bool has_adler32(bytes in, uint32_t expected) {
    enum { MODULUS = 65521, LONGEST_RUN = 256 };
    uint32_t sum = 1, sum_of_sums = 0;
    while (in.at < in.end) {
        int count = size_of(in) < LONGEST_RUN ? (int)size_of(in) : LONGEST_RUN;
        uint32_t plain = 0, weighted = 0;
#pragma omp simd reduction(+ : plain, weighted)
        for (int i = 0; i < count; i++) {
            plain += in.at[i];
            weighted += (uint16_t)((count - i) * in.at[i]);
        }
        sum_of_sums = (sum_of_sums + (uint32_t)count * sum + weighted) % MODULUS;
        sum = (sum + plain) % MODULUS;
        in.at += count;
    }
    return (sum_of_sums << 16 | sum) == expected;
}
