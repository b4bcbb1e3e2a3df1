/* Decompressing zlib streams, which PNG and OpenEXR use. */
#ifndef INFLATE_H
#define INFLATE_H

#include "bytes.h"

/* No stream gives more bytes than this for each of its own: at best, two bits copy 258 bytes. So a
 * size that a header claims can be checked before it is allocated. */
enum { MOST_INFLATION = 1032 };

/* The stream must give exactly `size` bytes. Returns NULL, or what is wrong. */
const char *inflate_zlib(bytes in, uint8_t *out, size_t size);

#endif
