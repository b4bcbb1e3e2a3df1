/* PBM, PGM, PPM and PAM, as text or binary, and PFM. The content ends in a zero. */
#include "picture.h"

#include <string.h>

#define SPACES " \t\r\n\v\f"

typedef struct header {
    char kind;
    long width, height, channels;
    double scale; /* the greatest level; for a PFM, negative if it is little-endian */
} header;

static const char *past_spaces(const char *c) {
    for (c += strspn(c, SPACES); *c == '#'; c += strspn(c, SPACES)) c += strcspn(c, "\r\n");
    return c;
}

/* -1 if there is none. */
static long read_whole(const char **c) {
    char *end;
    const char *start = past_spaces(*c);
    long number = strtol(start, &end, 10);
    *c = end;
    return end == start ? -1 : number;
}

static void read_pam_header(const char **c, header *h) {
    for (*c = past_spaces(*c); **c && strncmp(*c, "ENDHDR", 6) != 0;
         *c = past_spaces(*c + strcspn(*c, "\r\n"))) {
        char key = **c;
        *c += strcspn(*c, SPACES);
        if (key == 'M')
            h->scale = (double)read_whole(c);
        else if (key == 'W')
            h->width = read_whole(c);
        else if (key == 'H')
            h->height = read_whole(c);
        else if (key != 'T')
            h->channels = read_whole(c);
    }
    *c += strcspn(*c, SPACES);
}

static header read_header(const char **c) {
    header h = {(*c)[1], .channels = strchr("36F", (*c)[1]) ? 3 : 1, .scale = 1};
    *c += 2;
    if (h.kind == '7') {
        read_pam_header(c, &h);
        return h;
    }
    h.width = read_whole(c);
    h.height = read_whole(c);
    if (h.kind == 'F' || h.kind == 'f')
        h.scale = strtod(past_spaces(*c), (char **)c);
    else if (h.kind != '1' && h.kind != '4')
        h.scale = (double)read_whole(c);
    return h;
}

/* Sample i of the file, or -1 for text that is no number. In a PBM, 1 is black. */
static float read_sample(const header *h, const char **text, const uint8_t *data, size_t i) {
    size_t width = (size_t)h->width;
    if (h->kind == '1') return *(*text = past_spaces(*text)) ? (float)(*(*text)++ == '0') : -1;
    if (h->kind <= '3') return (float)read_whole(text) / (float)h->scale;
    if (h->kind == '4')
        return (float)!(data[i / width * ((width + 7) / 8) + i % width / 8] >> (7 - i % width % 8) &
                        1);
    if (h->kind <= '7')
        return (float)(h->scale > 255 ? data[2 * i] << 8 | data[2 * i + 1] : data[i]) /
               (float)h->scale;
    uint32_t bits;
    memcpy(&bits, data + 4 * i, sizeof bits);
    return sdf_bits_float(h->scale < 0 ? bits : __builtin_bswap32(bits));
}

static bool has_floats(const header *h) { return h->kind == 'F' || h->kind == 'f'; }
static bool is_text(const header *h) { return h->kind <= '3'; }

/* The fewest bytes that can hold the pixels. Unless they are text, they take just that. */
static double body_size(const header *h) {
    long row_of_bits = h->width / 8 + (h->width % 8 > 0);
    double samples = (double)h->width * (double)h->height * (double)h->channels;
    if (h->kind == '4') return (double)row_of_bits * (double)h->height;
    if (has_floats(h)) return sizeof(float) * samples;
    return !is_text(h) && h->scale > 255 ? 2 * samples : samples;
}

/* Leaves `end` at the space that ends the header. */
static const char *check_header(bytes in, header *h, const char **end) {
    *end = (const char *)in.at;
    *h = read_header(end);
    if (*end == (const char *)in.end) return CUT_SHORT;
    bool has_scale = has_floats(h) ? h->scale != 0 : h->scale >= 1 && h->scale <= 65535;
    if (h->width < 1 || h->height < 1 || h->channels < 1 || h->channels > 4 || !has_scale)
        return DAMAGED_HEADER;
    return NULL;
}

const char *measure_netpbm(bytes in, picture_size *size) {
    enum { LINE_END = 2, LONGEST_NUMBER = 32 }; /* with the spaces around it */
    header h;
    const char *end, *fault = check_header(in, &h, &end);
    if (fault) return fault;
    size->pixels = (double)h.width * (double)h.height;
    size->most_bytes = is_text(&h) ? LONGEST_HEADER + LONGEST_NUMBER * body_size(&h)
                                   : (double)(end - (const char *)in.at) + LINE_END + body_size(&h);
    return NULL;
}

const char *decode_netpbm(bytes in, picture *p) {
    header h;
    const char *c, *fault = check_header(in, &h, &c);
    if (fault) return fault;
    bool floats = has_floats(&h);
    double left = (double)(in.end - (const uint8_t *)c) - 1, needed = body_size(&h);
    if (left < needed) return CUT_SHORT;
    const uint8_t *data = (const uint8_t *)c + 1 + (c[0] == '\r' && c[1] == '\n' && left > needed);
    fault = make_picture(p, h.width, h.height, floats);
    for (size_t i = 0, read = 0, width = (size_t)h.width; !fault && i < width * (size_t)h.height;
         i++) {
        float s[4] = {0, 0, 0, 1},
              *pixel = p->pixels +
                       4 * (floats ? ((size_t)h.height - 1 - i / width) * width + i % width : i);
        for (int k = 0; k < h.channels; k++)
            if ((s[k] = read_sample(&h, &c, data, read++)) < 0 && !floats) fault = CUT_SHORT;
        memcpy(pixel, h.channels > 2 ? s : (float[]){s[0], s[0], s[0], h.channels == 2 ? s[1] : 1},
               sizeof s);
    }
    return fault;
}
