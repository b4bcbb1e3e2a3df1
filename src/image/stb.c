/* JPEG, through a private copy of stb_image_write.
 *
 * stb cannot be told to stop, and reports no progress. But it is never long between two calls to
 * its output, so that follows its progress, and jumps out of it on a failure or a cancel. Its JPEG
 * writer allocates nothing. */
#include "image/formats.h"

#ifndef SDF_NO_STB

#include <setjmp.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ASSERT(condition) ((void)0)
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wunused-function"
#if defined(__clang__) /* its JPEG writer shifts bits out of an int, which GCC and Clang allow */
#pragma clang attribute push(__attribute__((no_sanitize("shift"))), apply_to = function)
#endif
#include <stb_image_write.h>
#if defined(__clang__)
#pragma clang attribute pop
#endif

typedef struct jpeg_call {
    sdf_encoding *encoding;
    size_t size; /* so far */
    jmp_buf escape;
} jpeg_call;

/* It gets mostly one byte at a time. Only their count tells how far stb is, so the share is a guess
 * that nears 1, and is a half at one bit for each pixel. */
static void put_jpeg(void *context, void *bytes, int count) {
    enum { BYTES_PER_LOOK = 1024 };
    jpeg_call *call = context;
    const sdf_image *image = call->encoding->image;
    sdf__put(call->encoding->sink, bytes, (size_t)count);
    call->size += (size_t)count;
    if (call->size % BYTES_PER_LOOK) return;
    double bits = 8 * (double)call->size;
    if (!sdf__keep_encoding(call->encoding, bits / (bits + (double)image->width * image->height)))
        longjmp(call->escape, 1);
}

/* It is out of line, so that none of stb's variables lives in the frame that a jump returns to.
 * stb refuses only an empty image. */
__attribute__((noinline)) static void write_jpeg(jpeg_call *call) {
    const sdf_image *image = call->encoding->image;
    stbi_write_jpg_to_func(put_jpeg, call, image->width, image->height, 3,
                           image->buffers[SDF_PASS_COLOR].pixels, call->encoding->quality);
}

bool sdf__encode_jpeg(sdf_encoding *encoding, sdf_error *error) {
    jpeg_call call = {.encoding = encoding};
    (void)error;
    if (!setjmp(call.escape)) write_jpeg(&call);
    return true;
}

#endif
