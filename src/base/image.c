#include "base/image.h"

#include "base/error.h"

bool sdf__check_size(int width, int height, sdf_error *error) {
    if (width >= 1 && height >= 1 && width <= SDF_MAX_SIDE && height <= SDF_MAX_SIDE) return true;
    return sdf__fail(error, SDF_INVALID, "the size is %dx%d, but each side must be from 1 to %d",
                     width, height, SDF_MAX_SIDE);
}

bool sdf__check_image(const sdf_image *image, sdf_error *error) {
    if (!image) return sdf__fail(error, SDF_INVALID, "the image is NULL");
    if (!sdf__check_size(image->width, image->height, error)) return false;
    if ((unsigned)image->format > SDF_RGBA_FLOAT)
        return sdf__fail(error, SDF_INVALID, "%d is not an sdf_pixel_format", (int)image->format);
    bool any = false;
    for (sdf_pass pass = SDF_PASS_COLOR; pass < SDF_PASS_SLICE; pass++) {
        sdf_buffer buffer = image->buffers[pass];
        if (!buffer.pixels) continue;
        any = true;
        size_t size = sdf__pixel_size(image, pass),
               unit = size / (size_t)sdf__channels(image, pass);
        ptrdiff_t row = image->width * (ptrdiff_t)size;
        if (buffer.stride && buffer.stride < row && buffer.stride > -row)
            return sdf__fail(error, SDF_INVALID,
                             "a stride of %td bytes is less than the %td that a row takes",
                             buffer.stride, row);
        if (((uintptr_t)buffer.pixels | (uintptr_t)buffer.stride) % unit)
            return sdf__fail(error, SDF_INVALID,
                             "a float buffer's address and stride must be multiples of 4 bytes");
    }
    return any || sdf__fail(error, SDF_INVALID, "the image has no buffer");
}
