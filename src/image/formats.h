/* The file formats. Each has an encoder, and a quick test of whether a file is a whole picture. */
#ifndef SDF_IMAGE_FORMATS_H
#define SDF_IMAGE_FORMATS_H

#include "base/read.h"
#include "base/sink.h"

#define SDF_DEFAULT_FPS 30

/* Hears the share of a picture that has been encoded, on the thread that encodes it and in that
 * thread's own floating-point mode. */
typedef struct sdf_encoding_listener {
    void (*hear)(void *host, double share); /* may be NULL */
    void *host;
} sdf_encoding_listener;

/* Threads that an encoder may share its work among. All zeros means only the calling one. */
typedef struct sdf_encoding_threads {
    int count;
    sdf_parallel_for *run; /* takes at most `count` tasks */
    void *host;
} sdf_encoding_threads;

/* One picture on its way into a file. */
typedef struct sdf_encoding {
    sdf_sink *sink;
    const sdf_image *image; /* packed, in the format's own pixels */
    const sdf_shot *shot;   /* whose region the image is; NULL if it is whole */
    const sdf_allocator *allocator;
    int quality;
    double fps;
    bool continues; /* earlier frames of a video have gone to this sink */
    sdf_encoding_listener listener;
    sdf_encoding_threads threads;

    /* sdf__encode sets these. */
    sdf_float_mode callers_mode;
    double reported; /* the share at the last report */
} sdf_encoding;

/* It returns true even if it stops early because the sink has stopped, which the sink reports. */
typedef bool sdf_encoder(sdf_encoding *encoding, sdf_error *error);

/* Whether the file starts as that encoding would, and is not cut short. It reads no pixel, either
 * of the file or of the image, and needs no sink. */
typedef bool sdf_recogniser(const sdf_stored_file *file, const sdf_encoding *encoding);

typedef struct sdf_format {
    const char *name;
    const char *extensions[2];
    sdf_pixel_format opaque, transparent; /* the same, if the format has no alpha */
    sdf_encoder *encode;                  /* NULL if this build lacks it */
    sdf_recogniser *is_whole;
    int max_side;
    int nanoseconds; /* roughly, to encode and store a pixel; it only weighs progress */
    bool linear;     /* holds light as it is, and every pass */
    bool video;
} sdf_format;

/* The format to write a picture of that size in. */
const sdf_format *sdf__choose_format(const sdf_file *file, int width, int height, sdf_error *error);

/* Runs the format's encoder in the library's floating-point mode, and flushes the sink. */
bool sdf__encode(const sdf_format *format, sdf_encoding encoding, sdf_error *error);

/* Encoders call this often, with the share that they have done, and stop if it returns false. */
bool sdf__keep_encoding(sdf_encoding *encoding, double share);

/* For formats with no compression: whether the file is that header and then so many bytes. */
bool sdf__is_header_and_body(const sdf_stored_file *file, const void *header, size_t header_size,
                             int64_t body_size);

sdf_encoder sdf__encode_png, sdf__encode_jpeg, sdf__encode_pfm, sdf__encode_exr, sdf__encode_y4m;
sdf_recogniser sdf__is_whole_png, sdf__is_whole_jpeg, sdf__is_whole_pfm, sdf__is_whole_exr,
    sdf__is_whole_y4m;

#endif
