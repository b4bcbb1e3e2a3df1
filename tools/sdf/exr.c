/* The pixels of an OpenEXR file; exr.h has its layout. After the header comes a table with the
 * place of each chunk, row by row from the top left. In a file with mipmaps, the full size comes
 * first, and only that is read. */
#include "exr.h"
#include "inflate.h"

#define BAD_CHUNK "it is damaged: a chunk is not what its header says"

static int64_t lesser(int64_t a, int64_t b) { return a < b ? a : b; }
static int64_t greater(int64_t a, int64_t b) { return a > b ? a : b; }

/* Its width or height is below 1 if they do not meet. */
static exr_box intersect(exr_box a, exr_box b) {
    int64_t x = greater(a.x, b.x), y = greater(a.y, b.y);
    return (exr_box){x, y, lesser(a.x + a.width, b.x + b.width) - x,
                     lesser(a.y + a.height, b.y + b.height) - y};
}

static int64_t chunks_across(const exr_header *h) {
    return (h->data.width + h->chunk_width - 1) / h->chunk_width;
}
static int64_t chunks_down(const exr_header *h) {
    return (h->data.height + h->chunk_height - 1) / h->chunk_height;
}

/* Those at the right and the bottom may be smaller. */
static exr_box chunk_box(const exr_header *h, int64_t column, int64_t row) {
    return intersect(h->data,
                     (exr_box){h->data.x + column * h->chunk_width,
                               h->data.y + row * h->chunk_height, h->chunk_width, h->chunk_height});
}

static size_t unpacked_size(const exr_header *h, exr_box box) {
    return (size_t)box.width * (size_t)box.height * h->pixel_size;
}

/* Decompressing */

/* A negative count is followed by that many bytes, and any other by one that is repeated so often.
 */
static const char *expand_runs(bytes in, uint8_t *out, size_t size) {
    size_t done = 0;
    for (int8_t count; take_bytes(&in, &count, 1);) {
        size_t run = (size_t)(count < 0 ? -count : count + 1);
        if (run > size - done || !take_bytes(&in, out + done, count < 0 ? run : 1))
            return BAD_CHUNK;
        if (count > 0) memset(out + done + 1, out[done], run - 1);
        done += run;
    }
    return done == size ? NULL : BAD_CHUNK;
}

/* To help them compress, the even bytes were put before the odd ones, and then each was replaced by
 * its difference from the last, plus 128. The size is even. */
static void undo_predictor(const uint8_t *from, uint8_t *to, size_t size) {
    uint8_t value = 128;
    for (size_t parity = 0; parity < 2; parity++) {
        for (size_t i = parity; i < size; i += 2) {
            value = (uint8_t)(value + *from++ - 128);
            to[i] = value;
        }
    }
}

/* Points `chunk` at `size` plain bytes. The scratch has room for twice that. A chunk that
 * compression would not have made smaller is stored without. */
static const char *unpack(exr_compression compression, bytes *chunk, size_t size,
                          uint8_t *scratch) {
    if (size_of(*chunk) == size) return NULL;
    if (compression == EXR_NONE) return BAD_CHUNK;
    const char *fault =
        (compression == EXR_RLE ? expand_runs : inflate_zlib)(*chunk, scratch, size);
    if (fault) return fault;
    undo_predictor(scratch, scratch + size, size);
    *chunk = (bytes){scratch + size, scratch + 2 * size};
    return NULL;
}

/* Samples */

/* IEEE 754's binary16: a sign, 5 bits of exponent and 10 of fraction. */
static float from_half(uint32_t half) {
    enum { HALF_BIAS = 15, FLOAT_BIAS = 127, HALF_SPECIAL = 31, FLOAT_SPECIAL = 255 };
    uint32_t sign = half >> 15, exponent = half >> 10 & 31, fraction = half & 1023;
    if (exponent == 0) return (float)fraction * (sign ? -0x1p-24f : 0x1p-24f);
    exponent = exponent == HALF_SPECIAL ? FLOAT_SPECIAL : exponent + FLOAT_BIAS - HALF_BIAS;
    return sdf_bits_float(sign << 31 | exponent << 23 | fraction << 13);
}

static float sample_at(const uint8_t *samples, size_t index, exr_type type) {
    uint16_t half;
    uint32_t word;
    if (type == EXR_HALF) {
        memcpy(&half, samples + index * sizeof half, sizeof half);
        return from_half(half);
    }
    memcpy(&word, samples + index * sizeof word, sizeof word);
    return type == EXR_FLOAT ? sdf_bits_float(word) : (float)word;
}

/* The picture holds the pixels that lie in both windows. */
static void store_chunk(const exr_header *h, exr_box box, const uint8_t *rows, picture *p) {
    exr_box held = intersect(h->data, h->display), shown = intersect(box, held);
    size_t width = (size_t)box.width, skipped = (size_t)(shown.x - box.x);
    for (int64_t y = shown.y; shown.width > 0 && y < shown.y + shown.height; y++) {
        const uint8_t *row = rows + (size_t)(y - box.y) * width * h->pixel_size;
        float *to = pixel_at(p, (size_t)(shown.x - held.x), (size_t)(y - held.y));
        for (size_t c = 0; c < 4; c++) {
            exr_channel channel = h->rgba[c];
            const uint8_t *samples = row + channel.offset * width;
            float absent = c == 3 ? 1 : 0;
            for (size_t x = 0; x < (size_t)shown.width; x++)
                to[4 * x + c] =
                    channel.is_present ? sample_at(samples, skipped + x, channel.type) : absent;
        }
    }
}

/* Chunks */

/* A tile starts with its column, its row and its two mipmap levels, and scan lines with the y of
 * the first. Then come the size and the data. */
static const char *find_chunk(const exr_header *h, bytes file, uint64_t offset, int64_t column,
                              int64_t row, bytes *chunk) {
    const int32_t tile[] = {(int32_t)column, (int32_t)row, 0, 0},
                  line = (int32_t)chunk_box(h, column, row).y;
    bytes before, label;
    uint32_t size;
    if (!take_span(&file, offset, &before) ||
        !take_span(&file, h->is_tiled ? sizeof tile : sizeof line, &label) ||
        !take_bytes(&file, &size, sizeof size))
        return CUT_SHORT;
    if (memcmp(label.at, h->is_tiled ? tile : &line, size_of(label)) != 0) return BAD_CHUNK;
    return take_span(&file, size, chunk) ? NULL : CUT_SHORT;
}

static const char *read_chunks(const exr_header *h, bytes file, bytes table, uint8_t *scratch,
                               picture *p) {
    for (int64_t row = 0; row < chunks_down(h); row++) {
        for (int64_t column = 0; column < chunks_across(h); column++) {
            exr_box box = chunk_box(h, column, row);
            uint64_t offset;
            bytes chunk;
            if (!take_bytes(&table, &offset, sizeof offset)) return CUT_SHORT;
            const char *fault = find_chunk(h, file, offset, column, row, &chunk);
            if (!fault) fault = unpack(h->compression, &chunk, unpacked_size(h, box), scratch);
            if (fault) return fault;
            store_chunk(h, box, chunk.at, p);
        }
    }
    return NULL;
}

/* No chunk is larger than its pixels, and mipmaps along both axes take less than four times that.
 */
const char *measure_exr(bytes in, picture_size *size) {
    enum { CHUNK_OVERHEAD = 28, WITH_MIPMAPS = 4 };
    exr_header h;
    const char *fault = read_exr_header(&in, &h);
    if (fault) return fault;
    size->pixels = (double)h.data.width * (double)h.data.height;
    double chunks = (double)chunks_across(&h) * (double)chunks_down(&h),
           body = size->pixels * (double)h.pixel_size + CHUNK_OVERHEAD * chunks;
    size->most_bytes = LONGEST_HEADER + (h.is_tiled ? WITH_MIPMAPS * body : body);
    return NULL;
}

static const char *make_windowed_picture(const exr_header *h, picture *p) {
    exr_box held = intersect(h->data, h->display);
    if (held.width < 1 || held.height < 1) return "none of its pixels is in its display window";
    if (greater(h->display.width, h->display.height) > SDF_MAX_SIDE)
        return "its display window is past the limit of 65535 pixels for a side";
    const char *fault = make_picture(p, held.width, held.height, true);
    if (fault) return fault;
    p->place = (picture_place){(int)(held.x - h->display.x), (int)(held.y - h->display.y),
                               (int)h->display.width, (int)h->display.height};
    p->is_linear = true;
    p->is_premultiplied = h->rgba[3].is_present;
    return NULL;
}

const char *decode_exr(bytes in, picture *p) {
    exr_header h;
    bytes body = in;
    const char *fault = read_exr_header(&body, &h);
    if (!fault) fault = check_picture_size(h.data.width, h.data.height);
    if (fault) return fault;
    size_t inflation = h.compression == EXR_NONE ? 1 : MOST_INFLATION;
    if (unpacked_size(&h, h.data) / inflation > size_of(body)) return CUT_SHORT;
    fault = make_windowed_picture(&h, p);
    if (fault) return fault;
    uint8_t *scratch = calloc(2, unpacked_size(&h, chunk_box(&h, 0, 0)));
    fault = scratch ? read_chunks(&h, in, body, scratch, p) : NO_MEMORY;
    free(scratch);
    return fault;
}
