/* Writes a caller's image, whatever its pixels are. */
#include "base/error.h"
#include "base/image.h"
#include "base/memory.h"
#include "image/formats.h"

static void convert_color(const sdf_image *from, const sdf_image *to) {
    int channels = sdf__channels(to, SDF_PASS_COLOR), step = sdf__channels(from, SDF_PASS_COLOR);
    bool from_floats = sdf__is_float(from->format), to_floats = sdf__is_float(to->format);
    for (int y = 0; y < from->height; y++) {
        const void *source = sdf__pixel_at(from, SDF_PASS_COLOR, 0, y);
        void *row = sdf__pixel_at(to, SDF_PASS_COLOR, 0, y);
        for (int x = 0; x < from->width; x++)
            for (int c = 0; c < channels; c++)
                sdf__store_value(row, x * channels + c, to_floats,
                                 sdf__load_value(source, x * step + c, from_floats));
    }
}

static bool write_file(const sdf_image *image, const sdf_format *format, const sdf_file *file,
                       const sdf_allocator *allocator, sdf_error *error) {
    sdf_sink sink;
    if (!sdf__open_sink(&sink, file, error)) return false;
    sdf_encoding encoding = {&sink, image, allocator, file->quality, SDF_DEFAULT_FPS, false};
    return sdf__close_sink(&sink, sdf__encode(format, &encoding, error), error);
}

bool sdf_write_image(const sdf_image *image, const sdf_file *file, const sdf_allocator *allocator,
                     sdf_error *error) {
    if (!sdf__check_image(image, error)) return false;
    if (!image->buffers[SDF_PASS_COLOR].pixels)
        return sdf__fail(error, SDF_INVALID, "the image has no colour buffer");
    const sdf_format *format = sdf__choose_format(file, image->width, image->height, error);
    if (!format) return false;

    sdf_image packed = *image;
    packed.format = sdf__has_alpha(image->format) ? format->transparent : format->opaque;
    packed.buffers[SDF_PASS_COLOR].stride = 0;
    if (packed.format == image->format &&
        sdf__stride(&packed, SDF_PASS_COLOR) == sdf__stride(image, SDF_PASS_COLOR))
        return write_file(image, format, file, allocator, error);

    void *pixels = sdf__allocate(allocator, (size_t)image->height,
                                 (size_t)sdf__stride(&packed, SDF_PASS_COLOR), error);
    if (!pixels) return false;
    packed.buffers[SDF_PASS_COLOR].pixels = pixels;
    sdf_float_mode mode = sdf_enter_float_mode();
    convert_color(image, &packed);
    sdf_leave_float_mode(mode);
    bool written = write_file(&packed, format, file, allocator, error);
    sdf__release(allocator, pixels);
    return written;
}
