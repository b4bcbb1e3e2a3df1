/* PNG (ISO/IEC 15948), in every colour type and depth.
 *
 * A file is a series of chunks. Its IDAT chunks together are one zlib stream of rows, and each row
 * is filtered: its bytes are differences from a prediction by their neighbours. An interlaced
 * picture is seven smaller ones, each on a grid of its own.
 *
 * Samples are taken as they are stored, as a shader's host takes them: chunks for gamma and colour
 * profiles change nothing. */
#include "checksums.h"
#include "inflate.h"
#include "picture.h"

#define SIGNATURE "\x89PNG\r\n\x1a\n"

typedef enum color_type { GREY = 0, RGB = 2, INDEXED = 3, GREY_ALPHA = 4, RGBA = 6 } color_type;

enum { MOST_COLORS = 256 };

typedef struct png_file {
    uint32_t width, height;
    color_type type;
    unsigned depth, channels; /* the bits of a sample, and the samples of a pixel */
    bool is_interlaced;

    unsigned color_count;
    float palette[MOST_COLORS][4];
    bool has_key; /* a colour that stands for transparent */
    unsigned key[3];

    uint8_t *stream; /* all IDAT chunks, joined */
    size_t stream_size;
} png_file;

/* Chunks */

typedef struct chunk {
    bytes type, data;
} chunk;

static bool is_type(const chunk *c, const char *type) { return starts_with(c->type, type); }

/* A capital first letter means that the picture cannot be shown without it. */
static bool is_critical(const chunk *c) { return *c->type.at >= 'A' && *c->type.at <= 'Z'; }

static const char *take_chunk(bytes *in, chunk *c) {
    uint8_t size[4], crc[4];
    if (!take_bytes(in, size, sizeof size) || !take_span(in, 4, &c->type) ||
        !take_span(in, big_endian_32(size), &c->data) || !take_bytes(in, crc, sizeof crc))
        return CUT_SHORT;
    return has_crc32((bytes){c->type.at, c->data.end}, big_endian_32(crc))
               ? NULL
               : "it is damaged: a chunk's CRC is wrong";
}

/* 0 if there is no such type, or it cannot have that depth. */
static unsigned count_channels(unsigned type, unsigned depth) {
    bool is_packed = depth == 1 || depth == 2 || depth == 4, is_bytes = depth == 8 || depth == 16;
    switch (type) {
    case GREY: return is_packed || is_bytes ? 1 : 0;
    case INDEXED: return is_packed || depth == 8 ? 1 : 0;
    case GREY_ALPHA: return is_bytes ? 2 : 0;
    case RGB: return is_bytes ? 3 : 0;
    case RGBA: return is_bytes ? 4 : 0;
    default: return 0;
    }
}

/* Moves `in` past the signature and the IHDR chunk. */
static const char *read_header(bytes *in, png_file *f) {
    struct {
        uint8_t width[4], height[4], depth, type, compression, filtering, interlacing;
    } h;
    bytes signature;
    chunk c;
    if (!take_span(in, strlen(SIGNATURE), &signature)) return CUT_SHORT;
    if (!starts_with(signature, SIGNATURE))
        return "its signature is damaged, as by a transfer that changes line ends";
    const char *fault = take_chunk(in, &c);
    if (fault) return fault;
    if (!is_type(&c, "IHDR") || !take_bytes(&c.data, &h, sizeof h) || size_of(c.data) != 0)
        return DAMAGED_HEADER;
    *f = (png_file){.width = big_endian_32(h.width),
                    .height = big_endian_32(h.height),
                    .type = (color_type)h.type,
                    .depth = h.depth,
                    .channels = count_channels(h.type, h.depth),
                    .is_interlaced = h.interlacing == 1};
    bool has_known_methods = h.compression == 0 && h.filtering == 0 && h.interlacing <= 1;
    return f->width && f->height && f->channels && has_known_methods ? NULL : DAMAGED_HEADER;
}

static const char *read_palette(png_file *f, bytes data) {
    if (f->color_count || size_of(data) % 3 != 0 || size_of(data) / 3 > MOST_COLORS)
        return "its palette is damaged";
    for (uint8_t rgb[3]; take_bytes(&data, rgb, sizeof rgb); f->color_count++)
        for (int c = 0; c < 4; c++) f->palette[f->color_count][c] = c < 3 ? (float)rgb[c] / 255 : 1;
    return NULL;
}

static unsigned top_level(const png_file *f) { return (1u << f->depth) - 1; }

/* tRNS has the alphas of the palette's first colours, or else a key. It means nothing to a picture
 * with an alpha channel. */
static const char *read_transparency(png_file *f, bytes data) {
    static const char FAULT[] = "its tRNS chunk is damaged";
    if (f->type == INDEXED) {
        if (!f->color_count) return FAULT;
        for (size_t i = 0; i < size_of(data) && i < f->color_count; i++)
            f->palette[i][3] = (float)data.at[i] / 255;
    } else if (f->type == GREY || f->type == RGB) {
        if (size_of(data) != 2 * (size_t)f->channels) return FAULT;
        for (size_t c = 0; c < f->channels; c++)
            f->key[c] = big_endian_16(data.at + 2 * c) & top_level(f);
        f->has_key = true;
    }
    return NULL;
}

static const char *read_chunk(png_file *f, const chunk *c) {
    if (is_type(c, "PLTE")) return read_palette(f, c->data);
    if (is_type(c, "tRNS")) return read_transparency(f, c->data);
    if (is_type(c, "IDAT")) {
        memcpy(f->stream + f->stream_size, c->data.at, size_of(c->data));
        f->stream_size += size_of(c->data);
        return NULL;
    }
    return is_critical(c) ? "it has a critical chunk that is unknown or out of place" : NULL;
}

/* All that follow the header. The caller frees the stream. */
static const char *read_chunks(bytes in, png_file *f) {
    f->stream = malloc(size_of(in) + 1);
    if (!f->stream) return NO_MEMORY;
    for (;;) {
        chunk c;
        const char *fault = take_chunk(&in, &c);
        if (!fault && is_type(&c, "IEND")) break;
        if (!fault) fault = read_chunk(f, &c);
        if (fault) return fault;
    }
    if (f->type == INDEXED && !f->color_count) return "it has no palette";
    return f->stream_size ? NULL : "it has no IDAT chunk, and so no pixels";
}

/* Filters */

typedef enum filter { NO_FILTER, SUB, UP, AVERAGE, PAETH } filter;

/* The neighbour that is nearest to left + above - corner. Ties go in that order. */
SDF_INLINE int predict_paeth(int left, int above, int corner) {
    int from_left = abs(above - corner), from_above = abs(left - corner),
        from_corner = abs(left + above - 2 * corner);
    int other = from_above <= from_corner ? above : corner;
    int from_other = from_above <= from_corner ? from_above : from_corner;
    return from_left <= from_other ? left : other;
}

/* Undoes a row's filter in place. A byte's left neighbour lies `step` before it, and those outside
 * the picture are zero. Fails if there is no such filter. */
static bool unfilter(unsigned kind, uint8_t *restrict row, const uint8_t *restrict above,
                     size_t size, size_t step) {
    switch (kind) {
    case NO_FILTER: return true;
    case SUB:
        for (size_t i = step; i < size; i++) row[i] += row[i - step];
        return true;
    case UP:
#pragma omp simd
        for (size_t i = 0; i < size; i++) row[i] += above[i];
        return true;
    case AVERAGE:
        for (size_t i = 0; i < step; i++) row[i] += (uint8_t)(above[i] / 2);
        for (size_t i = step; i < size; i++) row[i] += (uint8_t)((row[i - step] + above[i]) / 2);
        return true;
    case PAETH:
        for (size_t i = 0; i < step; i++) row[i] += above[i];
        for (size_t i = step; i < size; i++)
            row[i] += (uint8_t)predict_paeth(row[i - step], above[i], above[i - step]);
        return true;
    default: return false;
    }
}

/* Pixels */

/* Samples of less than a byte fill it from its highest bit. */
SDF_INLINE unsigned sample_at(const uint8_t *row, size_t index, unsigned depth) {
    if (depth == 8) return row[index];
    if (depth == 16) return big_endian_16(row + 2 * index);
    size_t bit = index * depth;
    return (unsigned)row[bit / 8] >> (8 - depth - bit % 8) & ((1u << depth) - 1);
}

/* These convert `count` pixels, which go `step` floats apart. */
static const char *convert_indexed(const png_file *f, const uint8_t *row, size_t count, float *to,
                                   size_t step) {
    for (size_t x = 0; x < count; x++) {
        unsigned index = sample_at(row, x, f->depth);
        if (index >= f->color_count) return "a pixel's colour is not in its palette";
        memcpy(to + x * step, f->palette[index], sizeof f->palette[index]);
    }
    return NULL;
}

SDF_INLINE void convert_samples(const png_file *f, const uint8_t *row, size_t count, float *to,
                                size_t step, unsigned channels) {
    const unsigned depth = f->depth, top = top_level(f);
    const bool is_grey = channels <= 2, has_alpha = channels % 2 == 0;
    for (size_t x = 0; x < count; x++) {
        size_t first = x * channels;
        unsigned red = sample_at(row, first, depth),
                 green = is_grey ? red : sample_at(row, first + 1, depth),
                 blue = is_grey ? red : sample_at(row, first + 2, depth),
                 alpha = has_alpha ? sample_at(row, first + channels - 1, depth) : top;
        if (f->has_key && red == f->key[0] &&
            (is_grey || (green == f->key[1] && blue == f->key[2])))
            alpha = 0;
        const int levels[4] = {(int)red, (int)green, (int)blue, (int)alpha};
        for (size_t c = 0; c < 4; c++) to[x * step + c] = (float)levels[c] / (float)top;
    }
}

/* Each count of channels gets a loop of its own. */
static const char *convert_row(const png_file *f, const uint8_t *row, size_t count, float *to,
                               size_t step) {
    switch (f->type) {
    case INDEXED: return convert_indexed(f, row, count, to, step);
    case GREY: convert_samples(f, row, count, to, step, 1); break;
    case GREY_ALPHA: convert_samples(f, row, count, to, step, 2); break;
    case RGB: convert_samples(f, row, count, to, step, 3); break;
    case RGBA: convert_samples(f, row, count, to, step, 4); break;
    }
    return NULL;
}

/* Passes */

/* The pixels that one pass has: the first of them, and their spacing. */
typedef struct grid {
    size_t x, y, step_x, step_y;
} grid;

typedef struct pass {
    grid grid;
    size_t columns, rows;
    size_t row_size; /* without the byte before it, which names its filter */
} pass;

static int count_passes(const png_file *f) { return f->is_interlaced ? 7 : 1; }

static size_t bytes_for(const png_file *f, size_t pixels) {
    return (pixels * f->channels * f->depth + 7) / 8;
}

static pass pass_of(const png_file *f, int number) {
    static const grid ADAM7[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                 {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    grid g = f->is_interlaced ? ADAM7[number] : (grid){0, 0, 1, 1};
    size_t columns = (f->width + g.step_x - 1 - g.x) / g.step_x,
           rows = (f->height + g.step_y - 1 - g.y) / g.step_y;
    return (pass){g, columns, columns ? rows : 0, bytes_for(f, columns)};
}

static size_t size_of_pass(pass s) { return s.rows * (1 + s.row_size); }

/* `above` is a row of zeros. */
static const char *decode_pass(const png_file *f, pass s, uint8_t *rows, const uint8_t *above,
                               picture *p) {
    const char *fault = NULL;
    for (size_t y = 0; !fault && y < s.rows; y++) {
        uint8_t *kind = rows + y * (1 + s.row_size), *row = kind + 1;
        if (!unfilter(*kind, row, above, s.row_size, bytes_for(f, 1)))
            return "it is damaged: a row has an unknown filter";
        fault = convert_row(f, row, s.columns, pixel_at(p, s.grid.x, s.grid.y + y * s.grid.step_y),
                            4 * s.grid.step_x);
        above = row;
    }
    return fault;
}

static const char *decode_stream(const png_file *f, picture *p) {
    size_t size = 0;
    for (int i = 0; i < count_passes(f); i++) size += size_of_pass(pass_of(f, i));
    if (size / MOST_INFLATION > f->stream_size) return CUT_SHORT;
    uint8_t *filtered = calloc(size + 1 + bytes_for(f, f->width), 1);
    if (!filtered) return NO_MEMORY;
    const uint8_t *zeros = filtered + size; /* a spare row, to lie above each pass's first */
    const char *fault =
        inflate_zlib((bytes){f->stream, f->stream + f->stream_size}, filtered, size);
    if (!fault) fault = make_picture(p, f->width, f->height, false);
    uint8_t *rows = filtered;
    for (int i = 0; !fault && i < count_passes(f); i++) {
        pass s = pass_of(f, i);
        fault = decode_pass(f, s, rows, zeros, p);
        rows += size_of_pass(s);
    }
    free(filtered);
    return fault;
}

/* A poor encoder makes the rows larger, but not twice as large. It may give each row a chunk. */
const char *measure_png(bytes in, picture_size *size) {
    enum { ROW_OVERHEAD = 64 };
    png_file f;
    const char *fault = read_header(&in, &f);
    if (fault) return fault;
    size->pixels = (double)f.width * f.height;
    size->most_bytes =
        LONGEST_HEADER + f.height * (2.0 * (double)bytes_for(&f, f.width) + ROW_OVERHEAD);
    return NULL;
}

const char *decode_png(bytes in, picture *p) {
    png_file f = {0};
    const char *fault = read_header(&in, &f);
    if (!fault) fault = check_picture_size(f.width, f.height);
    if (!fault) fault = read_chunks(in, &f);
    if (!fault) fault = decode_stream(&f, p);
    free(f.stream);
    return fault;
}
