/* The file formats. */
#ifndef SDF_IMAGE_FORMATS_H
#define SDF_IMAGE_FORMATS_H

#include "base/sink.h"

typedef struct sdf_encoding {
    sdf_sink *sink;
    const sdf_image *image; /* packed, in the format's own pixels */
    const sdf_allocator *allocator;
    int quality;
    double fps;
    bool continues; /* earlier frames of a video have gone to this sink */
} sdf_encoding;

typedef bool sdf_encoder(const sdf_encoding *encoding, sdf_error *error);

typedef struct sdf_format {
    const char *name;
    const char *extensions[2];
    sdf_pixel_format opaque, transparent; /* the same, if the format has no alpha */
    sdf_encoder *encode;                  /* NULL if this build lacks it */
    bool linear;                          /* holds light as it is, and every pass */
    bool video;
} sdf_format;

/* The format to write a picture of that size in. */
const sdf_format *sdf__choose_format(const sdf_file *file, int width, int height, sdf_error *error);

/* Runs the format's encoder in the library's floating-point mode, and flushes the sink. */
bool sdf__encode(const sdf_format *format, const sdf_encoding *encoding, sdf_error *error);

sdf_encoder sdf__encode_png, sdf__encode_jpeg, sdf__encode_pfm, sdf__encode_exr, sdf__encode_y4m;

#define SDF_DEFAULT_FPS 30

#endif
