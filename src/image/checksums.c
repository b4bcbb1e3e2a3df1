#include "image/checksums.h"

#include <string.h>

/* CRC-32 */

/* Multiplies by x, so many times, modulo the polynomial. The lowest power is in the highest bit. */
static uint32_t shift_remainder(uint32_t remainder, int bits) {
    const uint32_t polynomial = 0xedb88320;
    for (int i = 0; i < bits; i++) remainder = remainder >> 1 ^ (remainder & 1) * polynomial;
    return remainder;
}

/* A CRC is linear, so an entry is the sum of those for its bits. */
void sdf__fill_crc_table(sdf_crc_table *table) {
    for (int place = 0; place < 4; place++) {
        uint32_t *entries = table->of_byte[place];
        entries[0] = 0;
        for (uint32_t bit = 1; bit < 256; bit *= 2) {
            uint32_t of_bit = shift_remainder(bit << 8 * place, 32);
            for (uint32_t lower = 0; lower < bit; lower++)
                entries[bit + lower] = of_bit ^ entries[lower];
        }
    }
}

uint32_t sdf__crc32(const sdf_crc_table *table, const uint8_t *bytes, size_t size) {
    uint32_t remainder = UINT32_MAX, word;
    for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        word ^= remainder;
        remainder = table->of_byte[0][word & 255] ^ table->of_byte[1][word >> 8 & 255] ^
                    table->of_byte[2][word >> 16 & 255] ^ table->of_byte[3][word >> 24];
    }
    for (size_t i = 0; i < size; i++) remainder = shift_remainder(remainder ^ bytes[i], 8);
    return ~remainder;
}

/* Adler-32 */

enum {
    ADLER_PRIME = 65521,
    ADLER_RUN = 2048 /* bytes, whose weighted sum fits an int32_t */
};

sdf_adler_part sdf__join_adler_parts(sdf_adler_part first, sdf_adler_part second) {
    uint64_t weighted = first.weighted + first.sum * second.size + second.weighted;
    return (sdf_adler_part){first.size + second.size, (first.sum + second.sum) % ADLER_PRIME,
                            (uint32_t)(weighted % ADLER_PRIME)};
}

/* The products are of 16-bit numbers, which every vector unit can multiply. */
static sdf_adler_part adler_run(const uint8_t *bytes, int size) {
    int32_t sum = 0, weighted = 0;
#pragma omp simd reduction(+ : sum, weighted)
    for (int i = 0; i < size; i++) {
        sum += bytes[i];
        weighted += (int16_t)bytes[i] * (int16_t)(size - i);
    }
    return (sdf_adler_part){(uint64_t)size, (uint32_t)sum, (uint32_t)weighted};
}

sdf_adler_part sdf__adler_part(const uint8_t *bytes, size_t size) {
    sdf_adler_part part = {0};
    while (part.size < size) {
        int count = size - part.size < ADLER_RUN ? (int)(size - part.size) : ADLER_RUN;
        part = sdf__join_adler_parts(part, adler_run(bytes + part.size, count));
    }
    return part;
}

/* Its sum starts at 1, and that counts once for each byte in the weighted sum. */
uint32_t sdf__adler32(sdf_adler_part whole) {
    whole = sdf__join_adler_parts((sdf_adler_part){.sum = 1}, whole);
    return whole.weighted << 16 | whole.sum;
}
