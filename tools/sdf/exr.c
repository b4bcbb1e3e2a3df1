/* OpenEXR as libsdf writes it: uncompressed scan lines of 32-bit floats. */
#include "picture.h"

#include <string.h>

#define DAMAGED "it is damaged or cut short"
#define FOREIGN "only uncompressed OpenEXR with 32-bit float scan lines is read; convert it to PFM"

typedef struct layout {
    int32_t window[4];
    int channels, place[4]; /* of R, G, B and A among them, or -1 */
    bool is_plain;
} layout;

static bool read_bytes(bytes *in, void *to, size_t size) {
    if ((size_t)(in->end - in->at) < size) return false;
    if (to) memcpy(to, in->at, size);
    in->at += size;
    return true;
}

/* NULL at the end of a list, or of the file. */
static const char *read_name(bytes *in) {
    const char *text = (const char *)in->at;
    return read_bytes(in, NULL, strnlen(text, (size_t)(in->end - in->at)) + 1) && *text ? text
                                                                                        : NULL;
}

static void read_channels(bytes list, layout *l) {
    int32_t kind[4];
    for (const char *called; (called = read_name(&list)) && read_bytes(&list, kind, sizeof kind);
         l->channels++) {
        l->is_plain &= kind[0] == 2 && kind[2] == 1 && kind[3] == 1;
        for (int i = 0; i < 4; i++)
            if (called[0] == "RGBA"[i] && !called[1]) l->place[i] = l->channels;
    }
}

static bool read_header(bytes *in, layout *l) {
    uint32_t version[2], size;
    if (!read_bytes(in, version, sizeof version)) return false;
    l->is_plain = version[1] == 2;
    for (const char *called; (called = read_name(in));) {
        if (!read_name(in) || !read_bytes(in, &size, sizeof size) || !read_bytes(in, NULL, size))
            return false;
        bytes value = {in->at - size, in->at};
        if (strcmp(called, "channels") == 0) read_channels(value, l);
        if (strcmp(called, "dataWindow") == 0) read_bytes(&value, l->window, sizeof l->window);
        if (strcmp(called, "compression") == 0) l->is_plain &= size == 1 && !*value.at;
    }
    return true;
}

static int64_t width_of(const layout *l) { return (int64_t)l->window[2] - l->window[0] + 1; }
static int64_t height_of(const layout *l) { return (int64_t)l->window[3] - l->window[1] + 1; }

/* Each scan line has an offset in a table, and then its number, its size and its floats. */
static double body_size(const layout *l) {
    return (double)height_of(l) * (16 + 4.0 * (double)width_of(l) * l->channels);
}

/* Moves `in` past the header. */
static const char *read_layout(bytes *in, layout *l) {
    *l = (layout){.place = {-1, -1, -1, -1}};
    if (!read_header(in, l) || in->at == in->end) return DAMAGED;
    if (!l->is_plain || l->place[0] < 0) return FOREIGN;
    return width_of(l) < 1 || height_of(l) < 1 ? DAMAGED : NULL;
}

const char *measure_exr(bytes in, picture_size *size) {
    layout l;
    bytes body = in;
    const char *fault = read_layout(&body, &l);
    *size = (picture_size){(double)width_of(&l) * (double)height_of(&l),
                           (double)(body.at - in.at) + body_size(&l)};
    return fault;
}

const char *decode_exr(bytes in, picture *p) {
    layout l;
    const char *fault = read_layout(&in, &l);
    if (fault) return fault;
    if (body_size(&l) > (double)(in.end - in.at)) return DAMAGED;
    int64_t width = width_of(&l), height = height_of(&l);
    fault = make_picture(p, width, height, true);
    if (fault) return fault;
    p->is_linear = true;
    read_bytes(&in, NULL, 8 * (size_t)height);
    for (int64_t row = 0; row < height; row++, in.at += 4 * width * l.channels) {
        int32_t place[2] = {0};
        read_bytes(&in, place, sizeof place);
        if (place[0] < l.window[1] || place[0] > l.window[3]) return DAMAGED;
        float *to = p->pixels + 4 * width * ((int64_t)place[0] - l.window[1]);
        for (int64_t i = 0; i < 4 * width; i++) {
            to[i] = i % 4 == 3;
            if (l.place[i % 4] >= 0)
                memcpy(to + i, in.at + 4 * (l.place[i % 4] * width + i / 4), sizeof *to);
        }
    }
    return NULL;
}
