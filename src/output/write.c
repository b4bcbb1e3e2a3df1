/* Writes a caller's image, whatever its pixels are. */
#include "base/error.h"
#include "base/image.h"
#include "base/memory.h"
#include "output/plan.h"

static void convert_color(const sdf_image *from, const sdf_image *to, sdf_cancel_token cancel) {
    int channels = sdf__channels(to, SDF_PASS_COLOR), step = sdf__channels(from, SDF_PASS_COLOR);
    bool from_floats = sdf__is_float(from->format), to_floats = sdf__is_float(to->format);
    for (int y = 0; y < from->height && !sdf__is_cancelled(cancel); y++) {
        const void *source = sdf__pixel_at(from, SDF_PASS_COLOR, 0, y);
        void *row = sdf__pixel_at(to, SDF_PASS_COLOR, 0, y);
        for (int x = 0; x < from->width; x++)
            for (int c = 0; c < channels; c++)
                sdf__store_value(row, x * channels + c, to_floats,
                                 sdf__load_value(source, x * step + c, from_floats));
    }
}

/* Gives the image's colours the format's own pixels and packed rows, in a copy if need be. */
static bool pack_and_encode(const sdf_format *format, sdf_encoding encoding,
                            sdf_cancel_token cancel, sdf_error *error) {
    const sdf_image *image = encoding.image;
    sdf_image packed = *image;
    packed.format = sdf__has_alpha(image->format) ? format->transparent : format->opaque;
    packed.buffers[SDF_PASS_COLOR].stride = 0;
    if (packed.format == image->format &&
        sdf__stride(&packed, SDF_PASS_COLOR) == sdf__stride(image, SDF_PASS_COLOR))
        return sdf__encode(format, encoding, error);

    void *pixels = sdf__allocate(encoding.allocator, (size_t)image->height,
                                 (size_t)sdf__stride(&packed, SDF_PASS_COLOR), error);
    if (!pixels) return false;
    packed.buffers[SDF_PASS_COLOR].pixels = pixels;
    sdf_float_mode mode = sdf_enter_float_mode();
    convert_color(image, &packed, cancel);
    sdf_leave_float_mode(mode);
    encoding.image = &packed;
    bool done = sdf__may_go_on(cancel, error) && sdf__encode(format, encoding, error);
    sdf__release(encoding.allocator, pixels);
    return done;
}

/* `job` may be NULL. */
static bool write_image(const sdf_image *image, const sdf_file *file,
                        const sdf_allocator *allocator, sdf_job *job, sdf_error *error) {
    if (!sdf__check_image(image, error)) return false;
    if (!image->buffers[SDF_PASS_COLOR].pixels)
        return sdf__fail(error, SDF_INVALID, "the image has no colour buffer");
    const sdf_format *format = sdf__choose_format(file, image->width, image->height, error);
    if (!format) return false;
    sdf_cancel_token cancel = job ? job->cancel : (sdf_cancel_token){0};
    sdf_sink *sink = sdf__open_sink(file, allocator, cancel, error);
    if (!sink) return false;
    sdf_encoding encoding = {.sink = sink,
                             .image = image,
                             .allocator = allocator,
                             .quality = file->quality,
                             .fps = SDF_DEFAULT_FPS};
    if (job) {
        encoding.listener = sdf__job_listener(job);
        encoding.threads = sdf__job_threads(job);
    }
    bool done = pack_and_encode(format, encoding, cancel, error);
    return sdf__close_sink(sink, done ? SDF_KEEP_UNLESS_CANCELLED : SDF_DISCARD, error);
}

bool sdf_write_image(const sdf_image *image, const sdf_file *file, const sdf_allocator *allocator,
                     sdf_error *error) {
    return write_image(image, file, allocator, NULL, error);
}

bool sdf_write_image_with(sdf_renderer *renderer, const sdf_image *image, const sdf_file *file,
                          sdf_error *error) {
    sdf_job job;
    if (!sdf__begin_job(&job, renderer, error)) return false;
    sdf_allocator allocator = sdf_renderer_options(renderer).allocator;
    sdf_job work = sdf__output_work(&job);
    bool done = write_image(image, file, &allocator, &work, error);
    if (done) sdf__end_output(&job);
    return done;
}
