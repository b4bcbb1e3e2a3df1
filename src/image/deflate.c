#include "image/deflate.h"

#include "image/huffman.h"

#include <string.h>

/* Of the format. The main alphabet is the 256 bytes, the end of a block, and the lengths. */
enum {
    MAX_MATCH = 258,
    MAX_DISTANCE = 32768,
    END_OF_BLOCK = 256,
    FIRST_LENGTH = 257,
    MAIN_SYMBOLS = 286,
    DISTANCE_SYMBOLS = 30,
    STORED_BLOCK = 0,
    DYNAMIC_BLOCK = 2,
    MAX_STORED = 65535,
    STORED_OVERHEAD = 5 /* bytes */
};

enum {
    /* A filtered byte takes only two or three bits, so a shorter match saves nothing. */
    MIN_MATCH = sizeof(uint64_t),
    HASH_BITS = 13,
    /* After each so many bytes with no match, the search looks at fewer places. */
    SEARCH_PATIENCE = 32,
    /* Of a block's header, at most: 7 bits for each code length, and 10 bytes before them. */
    MAX_HEADER_BYTES = MAIN_SYMBOLS + DISTANCE_SYMBOLS + 10
};

/* Finding repeats */

typedef struct lz_match {
    uint32_t start;
    uint16_t length, distance;
} lz_match;

typedef struct lz_scratch {
    uint32_t last_seen[1 << HASH_BITS]; /* where bytes with that hash were */
    lz_match matches[];                 /* and after them an empty one, at the end of the piece */
} lz_scratch;

/* The first byte is the lowest. */
static uint64_t eight_bytes(const uint8_t *at) {
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

/* Fibonacci hashing: the factor is 2^64 over the golden ratio. */
static size_t prefix_hash(uint64_t prefix) {
    return (size_t)(prefix * 0x9e3779b97f4a7c15u >> (64 - HASH_BITS));
}

static size_t common_length(const uint8_t *a, const uint8_t *b, size_t limit) {
    size_t length = 0;
    for (; length + sizeof(uint64_t) <= limit; length += sizeof(uint64_t)) {
        uint64_t difference = eight_bytes(a + length) ^ eight_bytes(b + length);
        if (difference) return length + (size_t)__builtin_ctzll(difference) / 8;
    }
    while (length < limit && a[length] == b[length]) length++;
    return length;
}

/* Greedy, with one candidate for each place: the last that had the same hash. */
static void find_matches(const uint8_t *bytes, size_t size, lz_scratch *scratch) {
    lz_match *next = scratch->matches;
    memset(scratch->last_seen, 0, sizeof scratch->last_seen);
    for (size_t at = 1, unmatched = 0; at + MIN_MATCH <= size;) {
        uint64_t prefix = eight_bytes(bytes + at);
        uint32_t *seen = &scratch->last_seen[prefix_hash(prefix)];
        size_t from = *seen;
        *seen = (uint32_t)at;
        if (eight_bytes(bytes + from) != prefix || at - from > MAX_DISTANCE) {
            at += 1 + (at - unmatched) / SEARCH_PATIENCE;
            continue;
        }
        for (; at > unmatched && from > 0 && bytes[at - 1] == bytes[from - 1]; at--) from--;
        size_t limit = size - at < MAX_MATCH ? size - at : MAX_MATCH;
        size_t length = common_length(bytes + at, bytes + from, limit);
        *next++ = (lz_match){(uint32_t)at, (uint16_t)length, (uint16_t)(at - from)};
        unmatched = at += length;

        /* This lets a run of one byte go on at a distance of 1, which is the cheapest. */
        if (at + MIN_MATCH <= size)
            scratch->last_seen[prefix_hash(eight_bytes(bytes + at - 1))] = (uint32_t)at - 1;
    }
    *next = (lz_match){.start = (uint32_t)size};
}

/* Symbols */

/* A number is sent as a symbol for a range, and extra bits for its place in that range. */
typedef struct ranged_symbol {
    unsigned symbol, extra, extra_bits;
} ranged_symbol;

/* The ranges are those of a tiny float, with so many bits of significand (RFC 1951, 3.2.5). */
static ranged_symbol range_of(unsigned number, unsigned significand_bits) {
    unsigned highest_bit = 31 - (unsigned)__builtin_clz(number | 1u << significand_bits);
    unsigned extra_bits = highest_bit - significand_bits;
    return (ranged_symbol){(extra_bits << significand_bits) + (number >> extra_bits),
                           number & ((1u << extra_bits) - 1), extra_bits};
}

/* Lengths count from 3, and the longest has a symbol to itself. */
static ranged_symbol length_symbol(unsigned length) {
    if (length == MAX_MATCH) return (ranged_symbol){.symbol = MAIN_SYMBOLS - 1};
    ranged_symbol range = range_of(length - 3, 2);
    range.symbol += FIRST_LENGTH;
    return range;
}

static ranged_symbol distance_symbol(unsigned distance) { return range_of(distance - 1, 1); }

/* A block's two codes stand in one list, as its header gives them. */
enum { FIRST_DISTANCE = MAIN_SYMBOLS, BLOCK_SYMBOLS = MAIN_SYMBOLS + DISTANCE_SYMBOLS };

/* Returns how many bits the piece takes in those codes. */
static size_t make_block_codes(const uint8_t *bytes, const lz_match *match, sdf_codeword *codes) {
    uint32_t counts[BLOCK_SYMBOLS] = {[END_OF_BLOCK] = 1};
    size_t bits = 0;
    for (size_t at = 0;; at += match->length, match++) {
        for (size_t end = match->start; at < end; at++) counts[bytes[at]]++;
        if (!match->length) break;
        ranged_symbol length = length_symbol(match->length),
                      distance = distance_symbol(match->distance);
        counts[length.symbol]++;
        counts[FIRST_DISTANCE + distance.symbol]++;
        bits += length.extra_bits + distance.extra_bits;
    }
    sdf__make_huffman_code(counts, MAIN_SYMBOLS, SDF_HUFFMAN_BITS, codes);
    sdf__make_huffman_code(counts + FIRST_DISTANCE, DISTANCE_SYMBOLS, SDF_HUFFMAN_BITS,
                           codes + FIRST_DISTANCE);
    for (int i = 0; i < BLOCK_SYMBOLS; i++) bits += (size_t)counts[i] * codes[i].length;
    return bits;
}

/* Writing bits */

typedef struct bit_writer {
    uint8_t *at;
    uint64_t pending; /* bits that do not yet fill a byte */
    unsigned count;
} bit_writer;

/* It always stores a whole word, which needs no branch. */
static inline void put_bits(bit_writer *out, unsigned bits, unsigned count) {
    uint64_t word = out->pending | (uint64_t)bits << out->count;
    unsigned total = out->count + count;
    memcpy(out->at, &word, sizeof word);
    out->at += total / 8;
    out->pending = word >> (total / 8 * 8);
    out->count = total % 8;
}

static inline void put_codeword(bit_writer *out, sdf_codeword word) {
    put_bits(out, word.bits, word.length);
}

static inline void put_ranged(bit_writer *out, const sdf_codeword *code, ranged_symbol range) {
    sdf_codeword word = code[range.symbol];
    put_bits(out, word.bits | range.extra << word.length, word.length + range.extra_bits);
}

static void finish_byte(bit_writer *out) { put_bits(out, 0, (8 - out->count) % 8); }

static void begin_block(bit_writer *out, bool is_last, unsigned type) {
    put_bits(out, is_last, 1);
    put_bits(out, type, 2);
}

/* Blocks */

/* The header gives the length of each word, in a third code. That has symbols for runs of zeros. */
enum { FEW_ZEROS = 17, MANY_ZEROS = 18, HEADER_SYMBOLS = 19, HEADER_WORD_BITS = 7 };

/* For the length of the word at *next, or for a run of unused symbols there. Moves past it. */
static ranged_symbol header_symbol(const sdf_codeword *codes, unsigned *next) {
    enum { FEW = 3, MANY = 11, MOST = 138 };
    unsigned zeros = 0;
    while (zeros < MOST && *next + zeros < BLOCK_SYMBOLS && !codes[*next + zeros].length) zeros++;
    if (zeros < FEW) return (ranged_symbol){.symbol = codes[(*next)++].length};
    *next += zeros;
    return zeros < MANY ? (ranged_symbol){FEW_ZEROS, zeros - FEW, .extra_bits = 3}
                        : (ranged_symbol){MANY_ZEROS, zeros - MANY, .extra_bits = 7};
}

/* RFC 1951, 3.2.7. */
static void put_block_codes(bit_writer *out, const sdf_codeword *codes) {
    static const uint8_t ORDER[HEADER_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                  11, 4,  12, 3, 13, 2, 14, 1, 15};
    uint32_t counts[HEADER_SYMBOLS] = {0};
    sdf_codeword header_code[HEADER_SYMBOLS];
    for (unsigned i = 0; i < BLOCK_SYMBOLS;) counts[header_symbol(codes, &i).symbol]++;
    sdf__make_huffman_code(counts, HEADER_SYMBOLS, HEADER_WORD_BITS, header_code);

    /* The size of each alphabet, beyond the least that it may have. */
    put_bits(out, MAIN_SYMBOLS - FIRST_LENGTH, 5);
    put_bits(out, DISTANCE_SYMBOLS - 1, 5);
    put_bits(out, HEADER_SYMBOLS - 4, 4);
    for (int i = 0; i < HEADER_SYMBOLS; i++) put_bits(out, header_code[ORDER[i]].length, 3);
    for (unsigned i = 0; i < BLOCK_SYMBOLS;) put_ranged(out, header_code, header_symbol(codes, &i));
}

/* The writer goes by value, so that it stays in registers. */
static bit_writer put_symbols(bit_writer out, const uint8_t *bytes, const lz_match *match,
                              const sdf_codeword *codes) {
    for (size_t at = 0;; at += match->length, match++) {
        for (size_t end = match->start; at < end; at++) put_codeword(&out, codes[bytes[at]]);
        if (!match->length) break;
        put_ranged(&out, codes, length_symbol(match->length));
        put_ranged(&out, codes + FIRST_DISTANCE, distance_symbol(match->distance));
    }
    put_codeword(&out, codes[END_OF_BLOCK]);
    return out;
}

/* As they are, in at least one block. */
static void put_stored(bit_writer *out, const uint8_t *bytes, size_t size, bool is_last) {
    do {
        unsigned count = size < MAX_STORED ? (unsigned)size : MAX_STORED;
        begin_block(out, is_last && count == size, STORED_BLOCK);
        finish_byte(out);
        put_bits(out, count, 16);
        put_bits(out, MAX_STORED - count, 16);
        memcpy(out->at, bytes, count);
        out->at += count;
        bytes += count;
        size -= count;
    } while (size);
}

static size_t stored_size(size_t size) { return size + (size / MAX_STORED + 1) * STORED_OVERHEAD; }

/* A header is written before it is known to be worth its room. */
size_t sdf__deflate_bound(size_t size) {
    return stored_size(size) + MAX_HEADER_BYTES + sizeof(uint64_t);
}

size_t sdf__deflate_scratch(size_t size) {
    return sizeof(lz_scratch) + (size / MIN_MATCH + 1) * sizeof(lz_match);
}

size_t sdf__deflate(const uint8_t *bytes, size_t size, bool is_last, uint8_t *out, void *scratch) {
    lz_scratch *lz = scratch;
    sdf_codeword codes[BLOCK_SYMBOLS];
    find_matches(bytes, size, lz);
    size_t body_bits = make_block_codes(bytes, lz->matches, codes);

    bit_writer writer = {.at = out};
    begin_block(&writer, is_last, DYNAMIC_BLOCK);
    put_block_codes(&writer, codes);
    if ((size_t)(writer.at - out) + body_bits / 8 < stored_size(size)) {
        writer = put_symbols(writer, bytes, lz->matches, codes);
        if (!is_last) put_stored(&writer, bytes, 0, false); /* which ends on a whole byte */
        finish_byte(&writer);
    } else {
        writer = (bit_writer){.at = out};
        put_stored(&writer, bytes, size, is_last);
    }
    return (size_t)(writer.at - out);
}
