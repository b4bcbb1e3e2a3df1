/* Images in the caller's memory. */
#ifndef SDF_IMAGE_H
#define SDF_IMAGE_H

#include "config.h"

#define SDF_MAX_SIDE 65535

/* Alpha is straight, not premultiplied. Floats are not clamped. */
typedef enum sdf_pixel_format {
    SDF_RGB8,
    SDF_RGBA8,
    SDF_RGB_FLOAT,
    SDF_RGBA_FLOAT
} sdf_pixel_format;

typedef struct sdf_buffer {
    void *pixels;     /* the top row; NULL if the buffer is not wanted */
    ptrdiff_t stride; /* bytes from a row to the one below: 0 if packed, negative if bottom up */
} sdf_buffer;

/* What a pixel can show. All but colour and slice come from one ray through the pixel's centre. */
typedef enum sdf_pass {
    SDF_PASS_COLOR,    /* in the image's format */
    SDF_PASS_HIT,      /* a float: 1 or 0 */
    SDF_PASS_DISTANCE, /* a float, along the ray; infinite for a miss */
    SDF_PASS_DEPTH,    /* a float, along the camera's forward axis; infinite for a miss */
    SDF_PASS_NORMAL,   /* three floats, in world space; zero for a miss */
    SDF_PASS_STEPS,    /* a float: the steps taken, hit or miss */
    SDF_PASS_MATERIAL, /* a float: the material's id; -1 for a miss */
    SDF_PASS_SLICE,    /* the field's contours in a plane; it has no buffer of its own */

    /* Nor has this. A float: the operations on a pixel shader's path, as it is written, weighted by
     * their cost. The shader must have options.debug. For a field, it is the steps. */
    SDF_PASS_COST
} sdf_pass;

typedef struct sdf_image {
    int width, height;
    sdf_pixel_format format;
    sdf_buffer buffers[SDF_PASS_SLICE]; /* one for each pass that is wanted */
} sdf_image;

/* A packed image with colour alone. */
SDF_INLINE sdf_image sdf_make_image(int width, int height, sdf_pixel_format format, void *pixels) {
    sdf_image image = {width, height, format, {{pixels, 0}}};
    return image;
}

#endif
