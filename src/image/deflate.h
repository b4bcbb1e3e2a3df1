/* Deflate (RFC 1951), in pieces that know nothing of each other.
 *
 * A piece refers only to its own bytes, and ends on a whole byte. So pieces may be compressed in
 * any order and on any threads, and laid end to end they are one stream.
 *
 * Each is one block with Huffman codes of its own. Those do most of the work on a filtered picture,
 * so the search for repeats (Ziv and Lempel, 1977) is a quick one. */
#ifndef SDF_IMAGE_DEFLATE_H
#define SDF_IMAGE_DEFLATE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* For a piece of that size: the room that its result needs, and the working memory. */
size_t sdf__deflate_bound(size_t size);
size_t sdf__deflate_scratch(size_t size);

/* Returns the size of the result. `scratch` must be aligned as malloc's memory is. */
size_t sdf__deflate(const uint8_t *bytes, size_t size, bool is_last, uint8_t *out, void *scratch);

#endif
