/* The two checksums of a PNG: CRC-32 for each chunk, and Adler-32 (RFC 1950) for the pixels. */
#ifndef SDF_IMAGE_CHECKSUMS_H
#define SDF_IMAGE_CHECKSUMS_H

#include <stddef.h>
#include <stdint.h>

/* What each byte of a 32-bit remainder turns into when four more bytes have been taken in. */
typedef struct sdf_crc_table {
    uint32_t of_byte[4][256];
} sdf_crc_table;

void sdf__fill_crc_table(sdf_crc_table *table);
uint32_t sdf__crc32(const sdf_crc_table *table, const uint8_t *bytes, size_t size);

/* What some bytes add to an Adler-32. Parts can be summed apart and joined later. All zeros stands
 * for no bytes. */
typedef struct sdf_adler_part {
    uint64_t size;
    uint32_t sum;
    uint32_t weighted; /* the last byte counts once, the one before it twice, and so on */
} sdf_adler_part;

sdf_adler_part sdf__adler_part(const uint8_t *bytes, size_t size);
sdf_adler_part sdf__join_adler_parts(sdf_adler_part first, sdf_adler_part second);
uint32_t sdf__adler32(sdf_adler_part whole);

#endif
