/* Picture files by their contents. PNG and JPEG need a build with stb_image. */
#include "picture.h"

#include <errno.h>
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
    (void)in, (void)p;
    return "this build reads no PNG or JPEG; convert it to PPM or PFM, or build with 'make STB_IMAGE=1'";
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

static bool refuse(sdf_error *error, const char *path, const char *fault) {
    error->status = SDF_IO;
    snprintf(error->message, sizeof error->message, "cannot read '%.800s': %s", path, fault);
    return false;
}

/* The content is followed by a zero. */
bool read_whole_file(const char *path, bytes *content, sdf_error *error) {
    note_file(path);
    FILE *file = fopen(path, "rb");
    long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    bool fits = size >= 0 && size <= INT32_MAX && fseek(file, 0, SEEK_SET) == 0;
    uint8_t *at = fits ? calloc((size_t)size + 1, 1) : NULL;
    bool read = at && fread(at, 1, (size_t)size, file) == (size_t)size;
    if (!read)
        refuse(error, path,
               size > INT32_MAX ? "it is no file, or larger than the limit of 2 GB"
                                : strerror(errno));
    if (file) fclose(file);
    if (read)
        *content = (bytes){at, at + size};
    else
        free(at);
    return read;
}

static bool starts_with(bytes in, const char *magic) {
    return strncmp((const char *)in.at, magic, strlen(magic)) == 0;
}

const char *decode_picture(bytes in, picture *p) {
    if (starts_with(in, "P")) return decode_netpbm(in, p);
    if (starts_with(in, "v/1\1")) return decode_exr(in, p);
    if (starts_with(in, "\x89PNG") || starts_with(in, "\xff\xd8")) return decode_with_stb(in, p);
    return "it is no PFM, Netpbm, OpenEXR, PNG or JPEG; convert it to PPM";
}

/* Shadertoy's own volumes: "BIN", three sizes, the channels, and bytes. */
bool decode_volume(bytes in, sdf_texture *t) {
    enum { HEADER = 20 };
    uint32_t sizes[3] = {0};
    size_t channels = in.end - in.at >= HEADER ? in.at[16] : 0;
    if (channels) memcpy(sizes, in.at + 4, sizeof sizes);
    double count = (double)sizes[0] * sizes[1] * sizes[2];
    bool fits = channels && channels <= 4 && count > 0 &&
                count * (double)channels == (double)(in.end - in.at - HEADER);
    uint8_t *texels = fits ? calloc((size_t)count, 4) : NULL;
    for (size_t i = 0; texels && i < 4 * (size_t)count; i++)
        texels[i] = i % 4 < channels ? in.at[HEADER + i / 4 * channels + i % 4]
                    : i % 4 == 3     ? 255
                                     : 0;
    *t = (sdf_texture){t->kind, (int)sizes[0], (int)sizes[1], (int)sizes[2], SDF_RGBA8,
                       texels,  t->filter,     t->wrap,       false,         t->srgb};
    return texels != NULL;
}

bool read_volume(const char *path, sdf_texture *t, sdf_error *error) {
    bytes in;
    if (!read_whole_file(path, &in, error)) return false;
    bool read = decode_volume(in, t);
    free((void *)in.at);
    return read || refuse(error, path, "it is not one of Shadertoy's 8-bit volumes");
}

bool read_picture(const char *path, picture *p, sdf_error *error) {
    bytes in;
    *p = (picture){0};
    if (!read_whole_file(path, &in, error)) return false;
    const char *fault = decode_picture(in, p);
    free((void *)in.at);
    if (!fault) return true;
    free(p->pixels);
    p->pixels = NULL;
    return refuse(error, path, fault);
}
