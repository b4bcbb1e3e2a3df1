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

/* decode.c. A decoder's bytes are followed by a zero. A text that it returns says what is wrong. */
bool is_picture_name(const char *path);
bool read_whole_file(const char *path, bytes *content, sdf_error *error);
bool read_picture(const char *path, picture *p, sdf_error *error);
bool read_volume(const char *path, sdf_texture *texture, sdf_error *error);
bool decode_volume(bytes in, sdf_texture *texture);
const char *decode_picture(bytes in, picture *p);
const char *make_picture(picture *p, int64_t width, int64_t height, bool has_floats);
const char *decode_netpbm(bytes in, picture *p);
const char *decode_exr(bytes in, picture *p);

/* textures.c: FILE[,OPTION...], and Shadertoy's media. The caller frees the pixels. */
status read_channel(const char *text, sdf_texture *texture);
bool read_media(const char *folder, const char *name, sdf_texture *texture, sdf_error *error);

#endif
