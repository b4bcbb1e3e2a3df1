/* The checksums of a PNG's chunks and of a zlib stream. */
#ifndef CHECKSUMS_H
#define CHECKSUMS_H

#include "bytes.h"

bool has_crc32(bytes in, uint32_t expected);
bool has_adler32(bytes in, uint32_t expected);

#endif
