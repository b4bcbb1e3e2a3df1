/* The layout of an sdf_image, for those who fill it and those who write it out. */
#ifndef SDF_BASE_IMAGE_H
#define SDF_BASE_IMAGE_H

#include <sdf/base.h>
#include <sdf/image.h>
#include <sdf/math/color.h>

static inline bool sdf__has_alpha(sdf_pixel_format format) {
    return format == SDF_RGBA8 || format == SDF_RGBA_FLOAT;
}
static inline bool sdf__is_float(sdf_pixel_format format) {
    return format == SDF_RGB_FLOAT || format == SDF_RGBA_FLOAT;
}

static inline int sdf__channels(const sdf_image *image, sdf_pass pass) {
    if (pass == SDF_PASS_COLOR) return sdf__has_alpha(image->format) ? 4 : 3;
    return pass == SDF_PASS_NORMAL ? 3 : 1;
}

static inline size_t sdf__pixel_size(const sdf_image *image, sdf_pass pass) {
    bool bytes = pass == SDF_PASS_COLOR && !sdf__is_float(image->format);
    return (size_t)sdf__channels(image, pass) * (bytes ? 1 : sizeof(float));
}

static inline ptrdiff_t sdf__stride(const sdf_image *image, sdf_pass pass) {
    ptrdiff_t stride = image->buffers[pass].stride;
    return stride ? stride : image->width * (ptrdiff_t)sdf__pixel_size(image, pass);
}

static inline void *sdf__pixel_at(const sdf_image *image, sdf_pass pass, int x, int y) {
    return (char *)image->buffers[pass].pixels + y * sdf__stride(image, pass) +
           x * (ptrdiff_t)sdf__pixel_size(image, pass);
}

/* Processors differ in a NaN's sign and payload, so no output shows them. */
SDF_INLINE float sdf__canonical(float x) { return x != x ? SDF_NAN : x; }

/* One channel in a row of floats or of bytes. */
SDF_INLINE float sdf__load_value(const void *row, int i, bool floats) {
    return floats ? ((const float *)row)[i] : (float)((const uint8_t *)row)[i] / 255.0f;
}

SDF_INLINE void sdf__store_value(void *row, int i, bool floats, float value) {
    if (floats)
        ((float *)row)[i] = sdf__canonical(value);
    else
        ((uint8_t *)row)[i] = (uint8_t)sdf_to_level(value);
}

bool sdf__check_size(int width, int height, sdf_error *error);
bool sdf__check_image(const sdf_image *image, sdf_error *error);

#endif
