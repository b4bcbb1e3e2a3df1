/* How a PNG begins, for its encoder and its recogniser. */
#ifndef SDF_IMAGE_PNG_H
#define SDF_IMAGE_PNG_H

#include "base/image.h"

#define SDF_PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

/* The data of the first chunk. Its sizes are big-endian. */
typedef struct sdf_png_header {
    uint8_t width[4], height[4];
    uint8_t bits, colour_type, compression, filtering, interlacing;
} sdf_png_header;

static inline uint8_t sdf__png_colour_type(const sdf_image *image) {
    enum { PNG_RGB = 2, PNG_RGBA = 6 };
    return sdf__has_alpha(image->format) ? PNG_RGBA : PNG_RGB;
}

#endif
