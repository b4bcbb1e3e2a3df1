/* Picture files by their contents, and Shadertoy's volumes. */
#include "picture.h"

#include <strings.h>

bool has_ending(const char *path, const char *const *endings) {
    const char *dot = strrchr(path, '.');
    for (; dot && *endings; endings++)
        if (strcasecmp(dot, *endings) == 0) return true;
    return false;
}

bool is_picture_name(const char *path) {
    static const char *const ENDINGS[] = {".pfm", ".exr", ".hdr", ".ppm", ".pgm",  ".pbm",
                                          ".pam", ".pnm", ".png", ".jpg", ".jpeg", NULL};
    return has_ending(path, ENDINGS);
}

#define UNKNOWN_FORMAT "it is no PFM, Netpbm, OpenEXR, Radiance, PNG or JPEG; convert it to PNG"

typedef struct format {
    const char *magic;
    measurer *measure;
    decoder *decode;
} format;

/* No shader starts as any of these does. */
static const format *format_of(bytes in) {
    static const format NETPBM = {"P", measure_netpbm, decode_netpbm},
                        OTHERS[] = {{"v/1\1", measure_exr, decode_exr},
                                    {"#?", measure_radiance, decode_radiance},
                                    {"\x89PNG", measure_png, decode_png},
                                    {"\xff\xd8", measure_jpeg, decode_jpeg}};
    if (starts_with(in, NETPBM.magic) && in.at[1] && strchr("1234567Ff", in.at[1])) return &NETPBM;
    for (const format *f = OTHERS; f < OTHERS + sizeof OTHERS / sizeof *OTHERS; f++)
        if (starts_with(in, f->magic)) return f;
    return NULL;
}

bool has_known_format(bytes in) { return format_of(in) != NULL; }

const char *measure_picture(bytes in, picture_size *size) {
    const format *f = format_of(in);
    return f ? f->measure(in, size) : UNKNOWN_FORMAT;
}

const char *decode_picture(bytes in, picture *p) {
    const format *f = format_of(in);
    return f ? f->decode(in, p) : UNKNOWN_FORMAT;
}

/* Shadertoy's own volumes are this, and then a byte for each channel of each texel. */
typedef struct volume_header {
    char magic[4];
    uint32_t width, height, depth;
    uint8_t channels, unused[3];
} volume_header;

/* It asks for a byte more than it needs, so that a file that is too long shows as that. */
bool measure_volume(bytes in, picture_size *size) {
    volume_header h;
    if (!take_bytes(&in, &h, sizeof h)) return false;
    size->pixels = (double)h.width * h.height * h.depth;
    size->most_bytes = sizeof h + size->pixels * h.channels + 1;
    return size->pixels > 0 && h.channels >= 1 && h.channels <= 4;
}

bool decode_volume(bytes in, sdf_texture *t) {
    picture_size size;
    if (!measure_volume(in, &size) || size.most_bytes - 1 != (double)size_of(in)) return false;
    volume_header h;
    memcpy(&h, in.at, sizeof h);
    uint8_t *texels = calloc((size_t)size.pixels, 4);
    for (size_t i = 0; texels && i < (size_t)size.pixels; i++) {
        texels[4 * i + 3] = 255;
        memcpy(texels + 4 * i, in.at + sizeof h + i * h.channels, h.channels);
    }
    *t = (sdf_texture){t->kind, (int)h.width, (int)h.height, (int)h.depth, SDF_RGBA8,
                       texels,  t->filter,    t->wrap,       false,        t->srgb};
    return texels != NULL;
}
