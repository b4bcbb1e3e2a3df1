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

static const sdf_format FORMATS[] = {
    [SDF_FILE_PNG] =
        {"PNG", {"png"}, SDF_RGB8, SDF_RGBA8, THROUGH_STB(sdf__encode_png), false, false},
    [SDF_FILE_JPEG] =
        {"JPEG", {"jpg", "jpeg"}, SDF_RGB8, SDF_RGB8, THROUGH_STB(sdf__encode_jpeg), false, false},
    [SDF_FILE_PFM] = {"PFM", {"pfm"}, SDF_RGB_FLOAT, SDF_RGB_FLOAT, sdf__encode_pfm, false, false},
    [SDF_FILE_EXR] =
        {"OpenEXR", {"exr"}, SDF_RGB_FLOAT, SDF_RGBA_FLOAT, sdf__encode_exr, true, false},
    [SDF_FILE_Y4M] = {"Y4M", {"y4m"}, SDF_RGB8, SDF_RGB8, sdf__encode_y4m, false, true},
};

sdf_file sdf_file_at(const char *path) { return (sdf_file){.path = path, .quality = 92}; }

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
               "this build has no stb_image_write, so no %s; install libstb-dev and build again, or write .pfm or .exr",
               (*format)->name);
}

const sdf_format *sdf__choose_format(const sdf_file *file, int width, int height,
                                     sdf_error *error) {
    const sdf_format *format;
    if (!find_format(file, &format, error) || !sdf__check_size(width, height, error)) return NULL;
    if ((int64_t)width * height <= SDF_MAX_FILE_PIXELS) return format;
    sdf__describe(error, SDF_INVALID,
                  "%dx%d is more than the %d pixels that a file may have; render it in regions",
                  width, height, SDF_MAX_FILE_PIXELS);
    return NULL;
}

bool sdf__encode(const sdf_format *format, const sdf_encoding *encoding, sdf_error *error) {
    sdf_float_mode mode = sdf_enter_float_mode();
    bool encoded = format->encode(encoding, error);
    sdf_leave_float_mode(mode);
    return encoded && sdf__flush_sink(encoding->sink, error);
}
