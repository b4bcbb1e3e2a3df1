/* Radiance's .hdr, or RGBE (Ward, "Real Pixels", Graphics Gems II).
 *
 * Lines of text up to an empty one are followed by a line with the size and the orientation, and
 * then by scan lines. A pixel is three 8-bit mantissas and the exponent that they share.
 *
 * Values are taken as they are stored, as a shader's host takes them. An EXPOSURE line tells of a
 * factor that they already have in them, and it is not undone. */
#include "picture.h"

#include <math.h>

#define BAD_RUN "it is damaged: a run does not fit its scan line"

/* As in "-Y 480". X rises to the right, and Y upwards. */
typedef struct axis {
    bool is_x, is_rising;
    size_t count;
} axis;

typedef struct header {
    axis lines, along; /* from one scan line to the next, and within each */
} header;

typedef uint8_t rgbe[4];

/* Without its end, which may be CR LF. */
static bool take_line(bytes *in, bytes *line) {
    const uint8_t *end = memchr(in->at, '\n', size_of(*in));
    if (!end) return false;
    *line = (bytes){in->at, end > in->at && end[-1] == '\r' ? end - 1 : end};
    in->at = end + 1;
    return true;
}

static void skip_spaces(bytes *line) {
    while (starts_with(*line, " ")) line->at++;
}

static bool take_axis(bytes *line, axis *a) {
    char name[2];
    skip_spaces(line);
    if (!take_bytes(line, name, sizeof name)) return false;
    *a = (axis){.is_x = name[1] == 'X', .is_rising = name[0] == '+'};
    skip_spaces(line);
    for (; line->at < line->end && *line->at >= '0' && *line->at <= '9'; line->at++) {
        a->count = 10 * a->count + (size_t)(*line->at - '0');
        if (a->count > INT32_MAX) return false;
    }
    return a->count > 0 && (a->is_rising || name[0] == '-') && (a->is_x || name[1] == 'Y');
}

static const char *check_format(bytes line) {
    bytes key;
    if (!starts_with(line, "FORMAT=")) return NULL;
    take_span(&line, strlen("FORMAT="), &key);
    skip_spaces(&line);
    return starts_with(line, "32-bit_rle_rgbe")
               ? NULL
               : "its FORMAT is not 32-bit_rle_rgbe; convert it to RGB, as 'ra_xyze -r' does";
}

/* Moves `in` past it. */
static const char *read_header(bytes *in, header *h) {
    bytes line;
    do {
        if (!take_line(in, &line)) return CUT_SHORT;
        const char *fault = check_format(line);
        if (fault) return fault;
    } while (size_of(line) > 0);
    if (!take_line(in, &line)) return CUT_SHORT;
    return take_axis(&line, &h->lines) && take_axis(&line, &h->along) &&
                   h->lines.is_x != h->along.is_x
               ? NULL
               : DAMAGED_HEADER;
}

/* The usual coding takes each of the four bytes through the whole line in turn. A count above 128
 * repeats the next byte, and any other is followed by that many. */
static const char *read_planar_line(bytes *in, rgbe *line, size_t count) {
    enum { REPEATS = 128 };
    for (int c = 0; c < 4; c++) {
        for (size_t x = 0; x < count;) {
            uint8_t code;
            bytes values;
            if (!take_bytes(in, &code, 1)) return CUT_SHORT;
            bool repeats = code > REPEATS;
            size_t run = repeats ? (size_t)code - REPEATS : code;
            if (run > count - x) return BAD_RUN;
            if (!take_span(in, repeats ? 1 : run, &values)) return CUT_SHORT;
            for (size_t i = 0; i < run; i++) line[x++][c] = values.at[repeats ? 0 : i];
        }
    }
    return NULL;
}

/* Whole pixels. In the oldest files, one with the mantissas 1, 1, 1 repeats the last as often as
 * its exponent says. Each such that follows at once gives the next byte of that count. */
static const char *read_flat_line(bytes *in, rgbe *line, size_t count) {
    size_t unit = 1;
    for (size_t x = 0; x < count;) {
        rgbe pixel;
        if (!take_bytes(in, pixel, sizeof pixel)) return CUT_SHORT;
        if (pixel[0] != 1 || pixel[1] != 1 || pixel[2] != 1) {
            memcpy(line[x++], pixel, sizeof pixel);
            unit = 1;
            continue;
        }
        size_t run = unit * pixel[3];
        if (x == 0 || unit > count || run > count - x) return BAD_RUN;
        for (; run > 0; run--, x++) memcpy(line[x], line[x - 1], sizeof pixel);
        unit *= 256;
    }
    return NULL;
}

/* A planar line starts with 2, 2 and its length. No pixel looks like that, since the largest
 * mantissa of each is at least 128. */
static const char *read_line(bytes *in, rgbe *line, size_t count) {
    enum { LONGEST_PLANAR = 0x7fff };
    bytes rest = *in;
    uint8_t start[4];
    if (!take_bytes(&rest, start, sizeof start)) return CUT_SHORT;
    size_t length = big_endian_16(start + 2);
    bool is_planar =
        start[0] == 2 && start[1] == 2 && (length <= LONGEST_PLANAR || length == count);
    if (!is_planar) return read_flat_line(in, line, count);
    *in = rest;
    return length == count ? read_planar_line(in, line, count) : BAD_RUN;
}

/* From the left, or from the top. */
static size_t place_on(axis a, size_t index) {
    return a.is_rising == a.is_x ? index : a.count - 1 - index;
}

static void store_line(const header *h, size_t number, rgbe *line, picture *p) {
    enum { BIAS = 128, MANTISSA_BITS = 8 };
    size_t across = place_on(h->lines, number);
    for (size_t i = 0; i < h->along.count; i++) {
        size_t along = place_on(h->along, i);
        float *to = h->along.is_x ? pixel_at(p, along, across) : pixel_at(p, across, along);
        float scale = line[i][3] ? ldexpf(1, line[i][3] - BIAS - MANTISSA_BITS) : 0;
        for (int c = 0; c < 3; c++) to[c] = (float)line[i][c] * scale;
        to[3] = 1;
    }
}

/* At worst, each byte of a pixel has a count to itself. */
const char *measure_radiance(bytes in, picture_size *size) {
    header h;
    const char *fault = read_header(&in, &h);
    if (fault) return fault;
    size->pixels = (double)h.lines.count * (double)h.along.count;
    size->most_bytes = LONGEST_HEADER + 2 * sizeof(rgbe) * size->pixels;
    return NULL;
}

const char *decode_radiance(bytes in, picture *p) {
    header h;
    const char *fault = read_header(&in, &h);
    if (fault) return fault;
    if (size_of(in) / sizeof(rgbe) < h.lines.count) return CUT_SHORT;
    axis x = h.along.is_x ? h.along : h.lines, y = h.along.is_x ? h.lines : h.along;
    fault = make_picture(p, (int64_t)x.count, (int64_t)y.count, true);
    if (fault) return fault;
    p->is_linear = true;
    rgbe *line = calloc(h.along.count, sizeof *line);
    if (!line) return NO_MEMORY;
    for (size_t i = 0; !fault && i < h.lines.count; i++) {
        fault = read_line(&in, line, h.along.count);
        if (!fault) store_line(&h, i, line, p);
    }
    free(line);
    return fault;
}
