/* JPEG, through stb_image, in a build that asks for it. */
#include "picture.h"

#if defined(SDF_STB_IMAGE) && !defined(SDF_NO_STB)
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

/* Even noise at the highest quality takes far less than this. */
const char *measure_jpeg(bytes in, picture_size *size) {
    enum { MOST_BYTES_A_PIXEL = 16 };
    int width, height, channels;
    if (!stbi_info_from_memory(in.at, (int)size_of(in), &width, &height, &channels))
        return "it is damaged, or too large";
    size->pixels = (double)width * height;
    size->most_bytes = LONGEST_HEADER + MOST_BYTES_A_PIXEL * size->pixels;
    return NULL;
}

const char *decode_jpeg(bytes in, picture *p) {
    int width, height, channels, size = (int)size_of(in);
    if (!stbi_info_from_memory(in.at, size, &width, &height, &channels)) return "it is damaged";
    const char *fault = make_picture(p, width, height, false);
    stbi_uc *levels =
        fault ? NULL : stbi_load_from_memory(in.at, size, &width, &height, &channels, 4);
    for (size_t i = 0; levels && i < 4 * (size_t)width * (size_t)height; i++)
        p->pixels[i] = (float)levels[i] / 255;
    stbi_image_free(levels);
    return fault || levels ? fault : "it is damaged";
}
#else
const char *decode_jpeg(bytes in, picture *p) {
    (void)in;
    (void)p;
    return "this build reads no JPEG; convert it to PNG, or build with 'make STB_IMAGE=1'";
}

const char *measure_jpeg(bytes in, picture_size *size) {
    (void)size;
    return decode_jpeg(in, NULL);
}
#endif
