/* DEFLATE (RFC 1951) in zlib's wrapper (RFC 1950).
 *
 * A stream is a series of blocks. A block is stored as it is, or is Huffman codes, each for a
 * literal byte or for a match: a length, and then a distance back into the output to copy from.
 * The next few bits of input index a table that decodes nearly every code in one step. The whole
 * output is in memory, so it serves as the window that matches copy from. */
#include "inflate.h"

#include "checksums.h"

#include <sdf/config.h>

#define BAD_STREAM "its compressed data is damaged"
#define TOO_MUCH "it has more compressed data than its size calls for"
#define TOO_LITTLE "it has less compressed data than its size calls for"

/* Bits */

/* Bits come from the lowest of each byte. Past the end of the input there are zeros, so that no
 * read needs a check of its own. */
typedef struct bit_reader {
    bytes in;
    uint64_t buffer;
    unsigned count;   /* of bits in the buffer */
    unsigned padding; /* how many bits from past the end have gone into it */
} bit_reader;

/* After a refill there are this many. The longest match takes 48. */
enum { REFILLED_BITS = 56 };

/* The quick way also sets some bits above `count`. They are the input's next, so it does no harm
 * that they are set again later. */
SDF_INLINE void refill(bit_reader *r) {
    uint64_t word;
    if (size_of(r->in) >= sizeof word) {
        unsigned whole_bytes = (63 - r->count) / 8;
        memcpy(&word, r->in.at, sizeof word);
        r->buffer |= word << r->count;
        r->in.at += whole_bytes;
        r->count += 8 * whole_bytes;
        return;
    }
    for (; r->count < REFILLED_BITS; r->count += 8) {
        if (r->in.at < r->in.end)
            r->buffer |= (uint64_t)*r->in.at++ << r->count;
        else
            r->padding += 8;
    }
}

SDF_INLINE bool has_overrun(const bit_reader *r) { return r->padding > r->count; }

/* The buffer must have them. */
SDF_INLINE unsigned take_bits(bit_reader *r, unsigned count) {
    unsigned value = (unsigned)r->buffer & ((1u << count) - 1);
    r->buffer >>= count;
    r->count -= count;
    return value;
}

static unsigned read_bits(bit_reader *r, unsigned count) {
    refill(r);
    return take_bits(r, count);
}

/* Skips the rest of this byte, and gives the buffer's whole bytes back to the input. */
static bool align_to_byte(bit_reader *r) {
    if (has_overrun(r)) return false;
    *r = (bit_reader){.in = {r->in.at - (r->count - r->padding) / 8, r->in.end}};
    return true;
}

/* Huffman codes */

enum {
    LONGEST_CODE = 15,
    TABLE_BITS = 11,
    END_OF_BLOCK = 256, /* literals come before this symbol, and lengths after it */
    LENGTH_SYMBOLS = 29,
    DISTANCE_SYMBOLS = 30,
    MOST_SYMBOLS = 288,
    MOST_DISTANCES = 32,
    NO_SYMBOL = MOST_SYMBOLS
};

typedef struct table_entry {
    uint16_t symbol, length; /* the length is 0 if no code is this short */
} table_entry;

/* The code is canonical: codes of one length are consecutive numbers, in the order of their
 * symbols, and follow on from the shorter ones. So their lengths alone define it. */
typedef struct huffman_code {
    table_entry table[1 << TABLE_BITS];
    struct {
        unsigned count, first_code, first_place; /* that place is in `sorted` */
    } of_length[LONGEST_CODE + 1];
    uint16_t sorted[MOST_SYMBOLS];
} huffman_code;

/* A code's highest bit comes first in the stream, and so lies lowest in the buffer. */
static unsigned reverse_bits(unsigned bits, unsigned count) {
    unsigned reversed = 0;
    for (; count > 0; count--, bits >>= 1) reversed = reversed << 1 | (bits & 1);
    return reversed;
}

/* A symbol of length 0 is unused. Fails if there are more codes of some length than fit. */
static bool build_code(huffman_code *h, const uint8_t *lengths, unsigned symbols) {
    memset(h, 0, sizeof *h);
    for (unsigned symbol = 0; symbol < symbols; symbol++) h->of_length[lengths[symbol]].count++;
    for (unsigned length = 1, code = 0, place = 0; length <= LONGEST_CODE; length++) {
        unsigned count = h->of_length[length].count;
        if (code + count > 1u << length) return false;
        h->of_length[length].first_code = code;
        h->of_length[length].first_place = place;
        code = 2 * (code + count);
        place += count;
    }
    unsigned placed[LONGEST_CODE + 1] = {0};
    for (unsigned symbol = 0; symbol < symbols; symbol++) {
        unsigned length = lengths[symbol];
        if (length == 0) continue;
        unsigned rank = placed[length]++, code = h->of_length[length].first_code + rank;
        h->sorted[h->of_length[length].first_place + rank] = (uint16_t)symbol;
        if (length > TABLE_BITS) continue;
        for (unsigned i = reverse_bits(code, length); i < 1 << TABLE_BITS; i += 1u << length)
            h->table[i] = (table_entry){(uint16_t)symbol, (uint16_t)length};
    }
    return true;
}

static table_entry find_long_code(const huffman_code *h, uint64_t buffer) {
    unsigned longest = reverse_bits((unsigned)buffer, LONGEST_CODE);
    for (unsigned length = TABLE_BITS + 1; length <= LONGEST_CODE; length++) {
        unsigned rank = (longest >> (LONGEST_CODE - length)) - h->of_length[length].first_code;
        if (rank < h->of_length[length].count)
            return (table_entry){h->sorted[h->of_length[length].first_place + rank],
                                 (uint16_t)length};
    }
    return (table_entry){NO_SYMBOL, 0};
}

SDF_INLINE unsigned take_symbol(bit_reader *r, const huffman_code *h) {
    table_entry entry = h->table[r->buffer % (1 << TABLE_BITS)];
    if (entry.length == 0) entry = find_long_code(h, r->buffer);
    take_bits(r, entry.length);
    return entry.symbol;
}

/* Blocks */

typedef struct inflater {
    bit_reader bits;
    uint8_t *start, *at, *end;        /* of the output */
    huffman_code literals, distances; /* the first has the lengths too */
} inflater;

/* A symbol stands for a range of lengths or distances, and extra bits after it choose among them.
 * The first ranges hold one value each. They then double in width after every `group` symbols. This
 * counts from the least value. */
SDF_INLINE unsigned take_ranged(bit_reader *r, unsigned symbol, unsigned group) {
    if (symbol < group) return symbol;
    unsigned extra_bits = symbol / group - 1;
    return ((group + symbol % group) << extra_bits) + take_bits(r, extra_bits);
}

SDF_INLINE size_t take_length(bit_reader *r, unsigned symbol) {
    enum { SHORTEST = 3, LONGEST = 258 };
    return symbol == LENGTH_SYMBOLS - 1 ? LONGEST : SHORTEST + take_ranged(r, symbol, 4);
}

/* A match may overlap its own output, and then repeats. Where there is room, it goes by whole words
 * and writes a little too far, which later output replaces. */
SDF_INLINE void copy_match(uint8_t *to, size_t room, size_t length, size_t distance) {
    enum { WORD = 8 };
    const uint8_t *from = to - distance;
    if (distance >= WORD && room >= length + WORD)
        for (size_t i = 0; i < length; i += WORD) memcpy(to + i, from + i, WORD);
    else if (distance == 1)
        memset(to, *from, length);
    else
        for (size_t i = 0; i < length; i++) to[i] = from[i];
}

/* `r` and `out` are the caller's locals, which unlike the inflater's members can stay in registers
 * while bytes are stored. */
SDF_INLINE const char *decode_symbols(const inflater *z, bit_reader *r, uint8_t **out) {
    const uint8_t *start = z->start, *end = z->end;
    while (!has_overrun(r)) {
        refill(r);
        unsigned symbol = take_symbol(r, &z->literals);
        if (symbol < END_OF_BLOCK) {
            if (*out == end) return TOO_MUCH;
            *(*out)++ = (uint8_t)symbol;
            continue;
        }
        if (symbol == END_OF_BLOCK) return NULL;
        symbol -= END_OF_BLOCK + 1;
        if (symbol >= LENGTH_SYMBOLS) return BAD_STREAM;
        size_t length = take_length(r, symbol), room = (size_t)(end - *out);
        symbol = take_symbol(r, &z->distances);
        if (symbol >= DISTANCE_SYMBOLS) return BAD_STREAM;
        size_t distance = 1 + take_ranged(r, symbol, 2);
        if (distance > (size_t)(*out - start)) return BAD_STREAM;
        if (length > room) return TOO_MUCH;
        copy_match(*out, room, length, distance);
        *out += length;
    }
    return CUT_SHORT;
}

static const char *read_coded_block(inflater *z) {
    bit_reader bits = z->bits;
    uint8_t *out = z->at;
    const char *fault = decode_symbols(z, &bits, &out);
    z->bits = bits;
    z->at = out;
    return fault;
}

static const char *read_stored_block(inflater *z) {
    struct {
        uint16_t size, complement;
    } header;
    bytes data;
    if (!align_to_byte(&z->bits) || !take_bytes(&z->bits.in, &header, sizeof header))
        return CUT_SHORT;
    if (header.size + header.complement != UINT16_MAX) return BAD_STREAM;
    if (!take_span(&z->bits.in, header.size, &data)) return CUT_SHORT;
    if (header.size > z->end - z->at) return TOO_MUCH;
    memcpy(z->at, data.at, header.size);
    z->at += header.size;
    return NULL;
}

/* The lengths are those of the RFC's section 3.2.6. */
static bool use_fixed_codes(inflater *z) {
    uint8_t literals[MOST_SYMBOLS], distances[MOST_DISTANCES];
    for (int i = 0; i < MOST_SYMBOLS; i++)
        literals[i] = i < 144 ? 8 : i < 256 ? 9 : i < 280 ? 7 : 8;
    memset(distances, 5, sizeof distances);
    return build_code(&z->literals, literals, MOST_SYMBOLS) &&
           build_code(&z->distances, distances, MOST_DISTANCES);
}

/* A block's code lengths are themselves run-length coded, and then Huffman coded by `h`. */
static bool read_code_lengths(bit_reader *r, const huffman_code *h, uint8_t *lengths,
                              unsigned count) {
    enum { REPEAT_LAST = 16, FEW_ZEROS, MANY_ZEROS };
    for (unsigned done = 0; done < count;) {
        refill(r);
        unsigned symbol = take_symbol(r, h), length = 0, run = 1;
        if (symbol <= LONGEST_CODE) {
            length = symbol;
        } else if (symbol == REPEAT_LAST && done > 0) {
            length = lengths[done - 1];
            run = 3 + take_bits(r, 2);
        } else if (symbol == FEW_ZEROS) {
            run = 3 + take_bits(r, 3);
        } else if (symbol == MANY_ZEROS) {
            run = 11 + take_bits(r, 7);
        } else {
            return false;
        }
        if (run > count - done) return false;
        memset(lengths + done, (int)length, run);
        done += run;
    }
    return true;
}

/* Section 3.2.7. */
static bool read_dynamic_codes(inflater *z) {
    static const uint8_t ORDER[] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                    11, 4,  12, 3, 13, 2, 14, 1, 15};
    bit_reader *r = &z->bits;
    unsigned literals = END_OF_BLOCK + 1 + read_bits(r, 5);
    unsigned distances = 1 + read_bits(r, 5);
    unsigned listed = 4 + read_bits(r, 4);
    uint8_t of_lengths[sizeof ORDER] = {0}, lengths[MOST_SYMBOLS + MOST_DISTANCES] = {0};
    for (unsigned i = 0; i < listed; i++) of_lengths[ORDER[i]] = (uint8_t)read_bits(r, 3);
    huffman_code for_lengths;
    return build_code(&for_lengths, of_lengths, sizeof ORDER) &&
           read_code_lengths(r, &for_lengths, lengths, literals + distances) &&
           build_code(&z->literals, lengths, literals) &&
           build_code(&z->distances, lengths + literals, distances);
}

static const char *read_block(inflater *z) {
    enum { STORED, FIXED, DYNAMIC };
    switch (read_bits(&z->bits, 2)) {
    case STORED: return read_stored_block(z);
    case FIXED: return use_fixed_codes(z) ? read_coded_block(z) : BAD_STREAM;
    case DYNAMIC: return read_dynamic_codes(z) ? read_coded_block(z) : BAD_STREAM;
    default: return BAD_STREAM;
    }
}

/* The wrapper */

static bool is_zlib_header(const uint8_t header[2]) {
    enum { DEFLATE = 8, LARGEST_WINDOW = 7, HAS_DICTIONARY = 0x20, CHECK_DIVISOR = 31 };
    int method = header[0] & 15, window = header[0] >> 4;
    return method == DEFLATE && window <= LARGEST_WINDOW && !(header[1] & HAS_DICTIONARY) &&
           big_endian_16(header) % CHECK_DIVISOR == 0;
}

const char *inflate_zlib(bytes in, uint8_t *out, size_t size) {
    uint8_t header[2], checksum[4];
    if (!take_bytes(&in, header, sizeof header)) return CUT_SHORT;
    if (!is_zlib_header(header)) return BAD_STREAM;
    inflater z = {.bits = {.in = in}, .start = out, .at = out, .end = out + size};
    for (bool is_last = false; !is_last;) {
        is_last = read_bits(&z.bits, 1);
        const char *fault = read_block(&z);
        if (has_overrun(&z.bits)) return CUT_SHORT;
        if (fault) return fault;
    }
    if (z.at < z.end) return TOO_LITTLE;
    if (!align_to_byte(&z.bits) || !take_bytes(&z.bits.in, checksum, sizeof checksum))
        return CUT_SHORT;
    return has_adler32((bytes){out, z.end}, big_endian_32(checksum)) ? NULL
                                                                     : BAD_STREAM
               ": the checksum is wrong";
}
