#include "image/formats.h"

#include "base/error.h"
#include "base/image.h"
#include "base/memory.h"

#include <string.h>
#include <strings.h>

#ifdef SDF_NO_STB
#define THROUGH_STB(encoder) NULL
#else
#define THROUGH_STB(encoder) encoder
#endif

enum {
    DEFAULT_QUALITY = 92,
    MAX_JPEG_SIDE = 65500, /* libjpeg's limit, and so that of nearly every reader */
    /* Between two reports, each of which looks for a cancel: some hundredths of a second. A smaller
     * picture is simply finished. */
    PIXELS_PER_REPORT = 1 << 18
};

static const sdf_format FORMATS[] = {
    [SDF_FILE_PNG] = {"PNG",
                      {"png"},
                      SDF_RGB8,
                      SDF_RGBA8,
                      sdf__encode_png,
                      sdf__is_whole_png,
                      SDF_MAX_SIDE,
                      .nanoseconds = 8},
    [SDF_FILE_JPEG] = {"JPEG",
                       {"jpg", "jpeg"},
                       SDF_RGB8,
                       SDF_RGB8,
                       THROUGH_STB(sdf__encode_jpeg),
                       sdf__is_whole_jpeg,
                       MAX_JPEG_SIDE,
                       .nanoseconds = 15},
    [SDF_FILE_PFM] = {"PFM",
                      {"pfm"},
                      SDF_RGB_FLOAT,
                      SDF_RGB_FLOAT,
                      sdf__encode_pfm,
                      sdf__is_whole_pfm,
                      SDF_MAX_SIDE,
                      .nanoseconds = 15},
    [SDF_FILE_EXR] = {"OpenEXR",
                      {"exr"},
                      SDF_RGB_FLOAT,
                      SDF_RGBA_FLOAT,
                      sdf__encode_exr,
                      sdf__is_whole_exr,
                      SDF_MAX_SIDE,
                      .nanoseconds = 50,
                      .linear = true},
    [SDF_FILE_Y4M] = {"Y4M",
                      {"y4m"},
                      SDF_RGB8,
                      SDF_RGB8,
                      sdf__encode_y4m,
                      sdf__is_whole_y4m,
                      SDF_MAX_SIDE,
                      .nanoseconds = 4,
                      .video = true},
};

sdf_file sdf_file_at(const char *path) {
    return (sdf_file){.path = path, .quality = DEFAULT_QUALITY};
}

sdf_file_format sdf_file_format_named(const char *extension) {
    for (size_t i = 0; extension && i < SDF_COUNT(FORMATS); i++)
        for (size_t k = 0; k < SDF_COUNT(FORMATS[i].extensions) && FORMATS[i].extensions[k]; k++)
            if (strcasecmp(extension, FORMATS[i].extensions[k]) == 0) return (sdf_file_format)i;
    return SDF_FILE_BY_NAME;
}

static bool find_format(const sdf_file *file, const sdf_format **format, sdf_error *error) {
    if (!file || (!file->path && !file->stream))
        return sdf__fail(error, SDF_INVALID, "the file has no path and no stream");
    const char *path = file->path ? file->path : "", *dot = strrchr(path, '.');
    sdf_file_format chosen =
        file->format ? file->format : sdf_file_format_named(dot ? dot + 1 : NULL);
    if (chosen == SDF_FILE_BY_NAME)
        return sdf__fail(
            error, SDF_INVALID,
            "cannot tell the format of '%.900s'; end its name in .png, .jpg, .pfm, .exr or .y4m",
            path);
    if ((size_t)chosen >= SDF_COUNT(FORMATS))
        return sdf__fail(error, SDF_INVALID, "%d is not an sdf_file_format", (int)chosen);
    if (chosen == SDF_FILE_JPEG && (file->quality < 1 || file->quality > 100))
        return sdf__fail(error, SDF_INVALID, "the JPEG quality is %d, but must be from 1 to 100",
                         file->quality);
    *format = &FORMATS[chosen];
    return (*format)->encode ||
           sdf__fail(
               error, SDF_UNSUPPORTED,
               "this build has no stb_image_write, so no %s; install libstb-dev and build again, or write .png",
               (*format)->name);
}

static bool check_file_size(const sdf_format *format, int width, int height, sdf_error *error) {
    if (!sdf__check_size(width, height, error)) return false;
    if (width > format->max_side || height > format->max_side)
        return sdf__fail(error, SDF_INVALID,
                         "%dx%d is past the limit of %d pixels for a side of a %s; write PNG",
                         width, height, format->max_side, format->name);
    if ((int64_t)width * height > SDF_MAX_FILE_PIXELS)
        return sdf__fail(
            error, SDF_INVALID,
            "%dx%d is more than the %d pixels that a file may have; render it in regions", width,
            height, SDF_MAX_FILE_PIXELS);
    return true;
}

const sdf_format *sdf__choose_format(const sdf_file *file, int width, int height,
                                     sdf_error *error) {
    const sdf_format *format;
    return find_format(file, &format, error) && check_file_size(format, width, height, error)
               ? format
               : NULL;
}

bool sdf_check_file(const sdf_file *file, int width, int height, sdf_error *error) {
    return sdf__choose_format(file, width, height, error) != NULL;
}

bool sdf__encode(const sdf_format *format, sdf_encoding encoding, sdf_error *error) {
    encoding.callers_mode = sdf_enter_float_mode();
    encoding.reported = 0;
    bool encoded = format->encode(&encoding, error);
    sdf_leave_float_mode(encoding.callers_mode);
    return encoded && sdf__flush_sink(encoding.sink, error);
}

bool sdf__keep_encoding(sdf_encoding *encoding, double share) {
    const sdf_image *image = encoding->image;
    if ((share - encoding->reported) * image->width * image->height < PIXELS_PER_REPORT)
        return true;
    encoding->reported = share;
    if (encoding->listener.hear) {
        sdf_leave_float_mode(encoding->callers_mode);
        encoding->listener.hear(encoding->listener.host, share);
        sdf_enter_float_mode();
    }
    return !sdf__sink_has_stopped(encoding->sink);
}
