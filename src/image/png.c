/* PNG, in bands of rows that are filtered and compressed apart. Each band becomes one IDAT chunk.
 *
 * The bands depend on the picture's size alone, so a file has the same bytes with any number of
 * threads. The threads do a few bands each, and then the caller writes those in order, reports its
 * progress and looks for a cancel. So memory does not grow with the picture's height. */
#include "image/png.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "image/checksums.h"
#include "image/deflate.h"
#include "image/formats.h"

#include <stdatomic.h>
#include <string.h>

enum {
    /* At most, unless one row has more. Smaller bands make larger files, since each has its own
     * Huffman codes and starts with nothing to repeat. */
    BAND_BYTES = 128 << 10,
    BANDS_PER_THREAD = 4, /* in a round, which evens out those that are quick and slow */

    CHUNK_HEAD = 8, /* the length and the type */
    CHUNK_TAIL = 4, /* the CRC */
    PAETH_FILTER = 4
};

typedef struct png_band {
    size_t chunk_size;
    sdf_adler_part adler;
    uint8_t chunk[];
} png_band;

typedef struct png_writer {
    const sdf_image *image;
    int pixel_size, row_size; /* in bytes, without the filter's */
    int band_rows, bands;
    sdf_crc_table crc;

    /* Each thread has scratch: for deflate, and then for the filtered rows. Each band of a round
     * has a slot for its png_band. */
    int threads, slots;
    size_t deflate_scratch, scratch_size, slot_size;
    char *scratch, *slot_memory;
    uint8_t *row_of_zeros; /* which stands above the first */

    int first_band, end_band; /* of this round */
    atomic_int next_band;
} png_writer;

/* Chunks */

static void store_big_endian(uint8_t *to, uint32_t number) {
    for (int i = 0; i < 4; i++) to[i] = (uint8_t)(number >> 8 * (3 - i));
}

/* Fills in what goes around the data, which is in its place. Returns the size of the whole. */
static size_t seal_chunk(const png_writer *w, uint8_t *chunk, const char type[4], size_t size) {
    store_big_endian(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4);
    store_big_endian(chunk + CHUNK_HEAD + size, sdf__crc32(&w->crc, chunk + 4, 4 + size));
    return CHUNK_HEAD + size + CHUNK_TAIL;
}

static void put_chunk(const png_writer *w, sdf_sink *sink, const char type[4], const void *data,
                      size_t size) {
    uint8_t *chunk = sdf__put_space(sink, CHUNK_HEAD + size + CHUNK_TAIL);
    memcpy(chunk + CHUNK_HEAD, data, size);
    seal_chunk(w, chunk, type, size);
}

/* The zeros in the header stand for deflate, the usual filters and no interlacing. The zlib stream
 * begins by naming deflate with a window of 32 KB. */
static void put_png_start(const png_writer *w, sdf_sink *sink) {
    static const uint8_t ZLIB_HEADER[] = {0x78, 0x01};
    sdf_png_header header = {.bits = 8, .colour_type = sdf__png_colour_type(w->image)};
    store_big_endian(header.width, (uint32_t)w->image->width);
    store_big_endian(header.height, (uint32_t)w->image->height);
    sdf__put(sink, SDF_PNG_SIGNATURE, sizeof SDF_PNG_SIGNATURE - 1);
    put_chunk(w, sink, "IHDR", &header, sizeof header);
    put_chunk(w, sink, "IDAT", ZLIB_HEADER, sizeof ZLIB_HEADER);
}

static void put_png_end(const png_writer *w, sdf_sink *sink, sdf_adler_part pixels) {
    uint8_t checksum[4];
    store_big_endian(checksum, sdf__adler32(pixels));
    put_chunk(w, sink, "IDAT", checksum, sizeof checksum);
    put_chunk(w, sink, "IEND", "", 0);
}

/* Bands */

SDF_INLINE int16_t magnitude16(int16_t x) { return x > (int16_t)-x ? x : (int16_t)-x; }

/* The neighbour that is nearest to left + above - corner. 16 bits keep the vectors full. */
SDF_INLINE uint8_t paeth_guess(uint8_t left, uint8_t above, uint8_t corner) {
    int16_t across = (int16_t)(above - corner), down = (int16_t)(left - corner);
    int16_t to_left = magnitude16(across), to_above = magnitude16(down),
            to_corner = magnitude16((int16_t)(across + down));
    uint8_t upper = to_above <= to_corner ? above : corner;
    bool left_is_nearest = (to_left <= to_above) & (to_left <= to_corner);
    return left_is_nearest ? left : upper;
}

/* Paeth's filter suits rendered pictures so well that trying the others is not worth the time. */
static void filter_row(const png_writer *w, int y, uint8_t *to) {
    const uint8_t *row = sdf__pixel_at(w->image, SDF_PASS_COLOR, 0, y);
    const uint8_t *above = y ? sdf__pixel_at(w->image, SDF_PASS_COLOR, 0, y - 1) : w->row_of_zeros;
    ptrdiff_t pixel = w->pixel_size, size = w->row_size;
    *to++ = PAETH_FILTER;
    for (ptrdiff_t i = 0; i < pixel; i++) to[i] = (uint8_t)(row[i] - above[i]);
    SDF_SIMD
    for (ptrdiff_t i = pixel; i < size; i++)
        to[i] = (uint8_t)(row[i] - paeth_guess(row[i - pixel], above[i], above[i - pixel]));
}

static png_band *slot_of_band(const png_writer *w, int band) {
    return (png_band *)(void *)(w->slot_memory + (size_t)(band - w->first_band) * w->slot_size);
}

static void compress_band(const png_writer *w, int band, char *scratch) {
    uint8_t *filtered = (uint8_t *)scratch + w->deflate_scratch;
    int top = band * w->band_rows, bottom = min_int(top + w->band_rows, w->image->height);
    size_t size = 0;
    for (int y = top; y < bottom; y++, size += 1 + (size_t)w->row_size)
        filter_row(w, y, filtered + size);

    png_band *out = slot_of_band(w, band);
    out->adler = sdf__adler_part(filtered, size);
    size = sdf__deflate(filtered, size, band == w->bands - 1, out->chunk + CHUNK_HEAD, scratch);
    out->chunk_size = seal_chunk(w, out->chunk, "IDAT", size);
}

static void take_bands(void *writer, int thread) {
    png_writer *w = writer;
    for (int band; (band = atomic_fetch_add(&w->next_band, 1)) < w->end_band;)
        compress_band(w, band, w->scratch + (size_t)thread * w->scratch_size);
}

static void compress_round(png_writer *w, const sdf_encoding_threads *threads) {
    w->first_band = w->end_band;
    w->end_band = min_int(w->first_band + w->slots, w->bands);
    atomic_store(&w->next_band, w->first_band);
    int tasks = min_int(w->threads, w->end_band - w->first_band);
    if (tasks > 1)
        threads->run(threads->host, tasks, take_bands, w);
    else
        take_bands(w, 0);
}

/* Returns the block that holds all of the writer's memory. */
static void *plan_bands(png_writer *w, const sdf_encoding *encoding, sdf_error *error) {
    w->pixel_size = sdf__channels(w->image, SDF_PASS_COLOR);
    w->row_size = w->image->width * w->pixel_size;
    w->band_rows = min_int(max_int(BAND_BYTES / (1 + w->row_size), 1), w->image->height);
    w->bands = (w->image->height + w->band_rows - 1) / w->band_rows;
    w->threads = min_int(max_int(encoding->threads.count, 1), w->bands);
    w->slots = w->threads > 1 ? min_int(BANDS_PER_THREAD * w->threads, w->bands) : 1;

    size_t band_size = (size_t)w->band_rows * (1 + (size_t)w->row_size);
    w->deflate_scratch = sdf__deflate_scratch(band_size);
    w->scratch_size = sdf__whole_lines(w->deflate_scratch + band_size);
    w->slot_size = sdf__whole_lines(sizeof(png_band) + CHUNK_HEAD + sdf__deflate_bound(band_size) +
                                    CHUNK_TAIL);
    size_t all_scratch = (size_t)w->threads * w->scratch_size,
           all_slots = (size_t)w->slots * w->slot_size;
    w->scratch =
        sdf__allocate(encoding->allocator, 1, all_scratch + all_slots + (size_t)w->row_size, error);
    if (!w->scratch) return NULL;
    w->slot_memory = w->scratch + all_scratch;
    w->row_of_zeros = memset(w->slot_memory + all_slots, 0, (size_t)w->row_size);
    return w->scratch;
}

bool sdf__encode_png(sdf_encoding *encoding, sdf_error *error) {
    png_writer w = {.image = encoding->image};
    void *memory = plan_bands(&w, encoding, error);
    if (!memory) return false;
    sdf__fill_crc_table(&w.crc);
    put_png_start(&w, encoding->sink);

    sdf_adler_part pixels = {0};
    for (int band = 0; band < w.bands && sdf__keep_encoding(encoding, (double)band / w.bands);
         band++) {
        if (band == w.end_band) compress_round(&w, &encoding->threads);
        const png_band *done = slot_of_band(&w, band);
        sdf__put(encoding->sink, done->chunk, done->chunk_size);
        pixels = sdf__join_adler_parts(pixels, done->adler);
    }
    put_png_end(&w, encoding->sink, pixels);
    sdf__release(encoding->allocator, memory);
    return true;
}
