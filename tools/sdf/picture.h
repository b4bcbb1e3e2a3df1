/* Pictures that the command reads: textures, and the sides of a diff. */
#ifndef PICTURE_H
#define PICTURE_H

#include "command.h"

/* RGBA floats from the top row. */
typedef struct picture {
    int width, height;
    bool has_floats; /* the file held them, not levels */
    float *pixels;
    bool is_linear; /* an EXR, in which the default lighting is not encoded */
} picture;

typedef struct bytes {
    const uint8_t *at, *end;
} bytes;

/* What a header tells. These are doubles, which no header can overflow. */
typedef struct picture_size {
    double pixels;
    double most_bytes; /* of the file, that its decoder could use */
} picture_size;

/* With any comments and metadata. */
enum { LONGEST_HEADER = 16 << 20 };

/* read.c. The caller frees the text or the pixels. */
char *read_source(const char *path, sdf_error *error);
bool read_picture(const char *path, int most_pixels, picture *p, sdf_error *error);
bool read_volume(const char *path, sdf_texture *texture, sdf_error *error);

/* decode.c, netpbm.c and exr.c. Their bytes are followed by a zero, and to be measured need only be
 * the start of a file. A text that one returns says what is wrong. */
bool is_picture_name(const char *path);
bool has_known_format(bytes in);
const char *make_picture(picture *p, int64_t width, int64_t height, bool has_floats);

typedef const char *measurer(bytes in, picture_size *size);
typedef const char *decoder(bytes in, picture *p);
measurer measure_picture, measure_netpbm, measure_exr;
decoder decode_picture, decode_netpbm, decode_exr;

bool measure_volume(bytes in, picture_size *size);
bool decode_volume(bytes in, sdf_texture *texture);

/* textures.c: FILE[,OPTION...], and Shadertoy's media. The caller frees the pixels. */
status read_channel(const char *text, sdf_texture *texture);
bool read_media(const char *folder, const char *name, sdf_texture *texture, sdf_error *error);

#endif
