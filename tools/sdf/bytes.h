/* A span of a file's bytes, which shrinks from the front as it is parsed. */
#ifndef BYTES_H
#define BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "little-endian numbers are read as they lie in a file");

/* Faults that any decoder can meet. */
#define CUT_SHORT "it is cut short"
#define DAMAGED_HEADER "its header is damaged"
#define NO_MEMORY "memory ran out"

typedef struct bytes {
    const uint8_t *at, *end;
} bytes;

static inline size_t size_of(bytes in) { return (size_t)(in.end - in.at); }

static inline bool starts_with(bytes in, const char *text) {
    return size_of(in) >= strlen(text) && memcmp(in.at, text, strlen(text)) == 0;
}

/* These two take nothing, and return false, if there are too few bytes. */
static inline bool take_span(bytes *in, size_t size, bytes *span) {
    if (size_of(*in) < size) return false;
    *span = (bytes){in->at, in->at + size};
    in->at += size;
    return true;
}

static inline bool take_bytes(bytes *in, void *to, size_t size) {
    bytes span;
    if (!take_span(in, size, &span)) return false;
    memcpy(to, span.at, size);
    return true;
}

static inline uint32_t big_endian_16(const uint8_t *at) { return (uint32_t)at[0] << 8 | at[1]; }
static inline uint32_t big_endian_32(const uint8_t *at) {
    return big_endian_16(at) << 16 | big_endian_16(at + 2);
}

#endif
