/* Huffman codes, in the canonical form that deflate uses (RFC 1951, 3.2.2). */
#ifndef SDF_IMAGE_HUFFMAN_H
#define SDF_IMAGE_HUFFMAN_H

#include <stdint.h>

enum { SDF_HUFFMAN_SYMBOLS = 286, SDF_HUFFMAN_BITS = 15 }; /* at most */

typedef struct sdf_codeword {
    uint16_t bits;   /* the first to be sent is the lowest */
    uint16_t length; /* 0 if the symbol is not in the code */
} sdf_codeword;

/* A code for symbols that occur so many times each, with no word longer than `max_length`. It is
 * complete, as decoders demand, so it has at least two words whatever the counts are. */
void sdf__make_huffman_code(const uint32_t *counts, int symbols, int max_length,
                            sdf_codeword *code);

#endif
