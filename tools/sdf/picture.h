/* Pictures that the command reads: textures, skies, and the sides of a diff. */
#ifndef PICTURE_H
#define PICTURE_H

#include "bytes.h"
#include "command.h"

/* Where a picture lies in a whole one, from the top left, and the size of that. */
typedef struct picture_place {
    int x, y, whole_width, whole_height;
} picture_place;

/* RGBA floats from the top row. */
typedef struct picture {
    int width, height;
    bool has_floats; /* the file held them, not levels */
    float *pixels;
    bool is_linear; /* its format holds light, so the default lighting is not encoded in it */
    bool is_premultiplied; /* its colours have been multiplied by its alpha */
    picture_place place;   /* of all files, only an EXR can be less than the whole */
} picture;

static inline float *pixel_at(const picture *p, size_t x, size_t y) {
    return p->pixels + 4 * (y * (size_t)p->width + x);
}

/* picture.c. A text that one returns says what is wrong. The caller frees the pixels. */
const char *check_picture_size(int64_t width, int64_t height);
const char *make_picture(picture *p, int64_t width, int64_t height, bool has_floats);

/* The part of its whole that a picture has. */
sdf_region region_of(const picture *p);
bool is_whole(const picture *p);

/* Makes it hold another part of its whole. Pixels that it did not have are zero. */
const char *reframe_picture(picture *p, sdf_region region);

/* What a header tells. These are doubles, which no header can overflow. */
typedef struct picture_size {
    double pixels;
    double most_bytes; /* of the file, that its decoder could use */
} picture_size;

/* With any comments and metadata. */
enum { LONGEST_HEADER = 16 << 20 };

/* read.c. The caller frees the text or the pixels. A pipe gives the same each time. */
char *read_source(const char *path, sdf_error *error);
bool read_volume(const char *path, sdf_texture *texture, sdf_error *error);

/* Of a file that is a region, the first gives the whole, and the second only what is stored. */
bool read_picture(const char *path, int most_pixels, picture *p, sdf_error *error);
bool read_stored_picture(const char *path, int most_pixels, picture *p, sdf_error *error);

/* Whether it starts as a picture does. It counts as read. */
bool holds_picture(const char *path);

/* Whether it is a pipe or a device, and so can be read only once. */
bool is_stream(const char *path);

/* decode.c, and a file for each format. Their bytes are followed by a zero, and to be measured need
 * only be the start of a file. A text that one returns says what is wrong. */
bool has_ending(const char *path, const char *const *endings); /* the last is NULL */
bool is_picture_name(const char *path);
bool has_known_format(bytes in);

typedef const char *measurer(bytes in, picture_size *size);
typedef const char *decoder(bytes in, picture *p);
measurer measure_picture, measure_netpbm, measure_png, measure_jpeg, measure_radiance, measure_exr;
decoder decode_picture, decode_netpbm, decode_png, decode_jpeg, decode_radiance, decode_exr;

bool measure_volume(bytes in, picture_size *size);
bool decode_volume(bytes in, sdf_texture *texture);

/* textures.c: FILE[,OPTION...], and Shadertoy's media. The caller frees the pixels. */
status read_channel(const char *text, sdf_texture *texture);
bool read_media(const char *folder, const char *name, sdf_texture *texture, sdf_error *error);

/* One that a shader names by its path; see find_picture in sdf_shader_options. */
bool read_named_picture(const char *path, sdf_texture *texture, sdf_error *error);

#endif
