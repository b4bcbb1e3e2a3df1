/* Picture files by their contents. PNG and JPEG need a build with stb_image. */
#include "picture.h"

#include <string.h>
#include <strings.h>

#if defined(SDF_STB_IMAGE) && !defined(SDF_NO_STB)
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

/* No compression makes a pixel take more than twice its four 16-bit samples. */
static const char *measure_with_stb(bytes in, picture_size *size) {
    enum { MOST_BYTES_A_PIXEL = 16 };
    int width, height, channels;
    if (!stbi_info_from_memory(in.at, (int)(in.end - in.at), &width, &height, &channels))
        return "it is damaged, or too large";
    size->pixels = (double)width * height;
    size->most_bytes = LONGEST_HEADER + MOST_BYTES_A_PIXEL * size->pixels;
    return NULL;
}

static const char *decode_with_stb(bytes in, picture *p) {
    int width, height, channels, size = (int)(in.end - in.at);
    if (!stbi_info_from_memory(in.at, size, &width, &height, &channels)) return "it is damaged";
    const char *fault = make_picture(p, width, height, false);
    stbi_us *levels =
        fault ? NULL : stbi_load_16_from_memory(in.at, size, &width, &height, &channels, 4);
    for (size_t i = 0; levels && i < 4 * (size_t)width * (size_t)height; i++)
        p->pixels[i] = (float)levels[i] / 65535.0f;
    stbi_image_free(levels);
    return fault || levels ? fault : "it is damaged";
}
#else
static const char *decode_with_stb(bytes in, picture *p) {
    (void)in;
    (void)p;
    return "this build reads no PNG or JPEG; convert it to PPM or PFM, or build with 'make STB_IMAGE=1'";
}

static const char *measure_with_stb(bytes in, picture_size *size) {
    (void)size;
    return decode_with_stb(in, NULL);
}
#endif

bool is_picture_name(const char *path) {
    static const char *const ENDINGS[] = {".pfm", ".exr", ".ppm", ".pgm", ".pbm",
                                          ".pam", ".pnm", ".png", ".jpg", ".jpeg"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < sizeof ENDINGS / sizeof *ENDINGS; i++)
        if (strcasecmp(dot, ENDINGS[i]) == 0) return true;
    return false;
}

const char *make_picture(picture *p, int64_t width, int64_t height, bool has_floats) {
    if (width < 1 || height < 1 || width > SDF_MAX_SIDE || height > SDF_MAX_FILE_PIXELS / width)
        return "its size is 0, or past the limit of 2^27 pixels";
    *p = (picture){(int)width, (int)height, has_floats,
                   calloc((size_t)(width * height), 4 * sizeof(float)), false};
    return p->pixels ? NULL : "memory ran out";
}

#define UNKNOWN_FORMAT "it is no PFM, Netpbm, OpenEXR, PNG or JPEG; convert it to PPM"

typedef struct format {
    const char *magic;
    measurer *measure;
    decoder *decode;
} format;

static const format *format_of(bytes in) {
    static const format FORMATS[] = {{"P", measure_netpbm, decode_netpbm},
                                     {"v/1\1", measure_exr, decode_exr},
                                     {"\x89PNG", measure_with_stb, decode_with_stb},
                                     {"\xff\xd8", measure_with_stb, decode_with_stb}};
    for (const format *f = FORMATS; f < FORMATS + sizeof FORMATS / sizeof *FORMATS; f++)
        if (strncmp((const char *)in.at, f->magic, strlen(f->magic)) == 0) return f;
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
    if ((size_t)(in.end - in.at) < sizeof h) return false;
    memcpy(&h, in.at, sizeof h);
    size->pixels = (double)h.width * h.height * h.depth;
    size->most_bytes = sizeof h + size->pixels * h.channels + 1;
    return size->pixels > 0 && h.channels >= 1 && h.channels <= 4;
}

bool decode_volume(bytes in, sdf_texture *t) {
    picture_size size;
    if (!measure_volume(in, &size) || size.most_bytes - 1 != (double)(in.end - in.at)) return false;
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
