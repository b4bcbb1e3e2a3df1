/* PNG and JPEG, through a private copy of stb_image_write. */
#include "base/image.h"
#include "base/memory.h"
#include "image/formats.h"

#ifndef SDF_NO_STB

#include <setjmp.h>
#include <string.h>

/* stb does not survive a failed allocation, and its hooks take no argument to find an allocator
 * by. So for the length of a call, the thread points at a list of stb's blocks; a failure jumps
 * out and frees them. */
typedef struct block {
    _Alignas(max_align_t) struct block *previous;
    struct block *next;
} block;

typedef struct heap {
    const sdf_allocator *allocator;
    sdf_error *error;
    block list;
    jmp_buf exhausted;
} heap;

static _Thread_local heap *current;

static void *take(size_t size) {
    block *b = sdf__allocate(current->allocator, 1, sizeof *b + size, current->error);
    if (!b) longjmp(current->exhausted, 1);
    *b = (block){&current->list, current->list.next};
    b->previous->next = b->next->previous = b;
    return b + 1;
}

static void give_back(void *memory) {
    if (!memory) return;
    block *b = (block *)memory - 1;
    b->previous->next = b->next;
    b->next->previous = b->previous;
    sdf__release(current->allocator, b);
}

static void *grow(void *memory, size_t old_size, size_t size) {
    void *grown = take(size);
    if (memory) memcpy(grown, memory, old_size);
    give_back(memory);
    return grown;
}

/* stb tries all five PNG filters on each row unless a global tells it otherwise. This turns that
 * global's definition into a repeat of ours, which is never written, and its one use into ours. */
static int paeth_filter = 4;
#define stbi_write_force_png_filter paeth_filter, __attribute__((unused)) stb_filter

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ASSERT(condition) ((void)0)
#define STBIW_MALLOC take
#define STBIW_REALLOC_SIZED grow
#define STBIW_FREE give_back
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wunused-function"
#if defined(__clang__) /* its JPEG writer shifts bits out of an int, which GCC and Clang allow */
#pragma clang attribute push(__attribute__((no_sanitize("shift"))), apply_to = function)
#endif
#include <stb_image_write.h>
#if defined(__clang__)
#pragma clang attribute pop
#endif

static void put(void *sink, void *bytes, int size) { sdf__put(sink, bytes, (size_t)size); }

/* Out of line, so that none of stb's variables lives in the frame that the jump returns to. */
__attribute__((noinline)) static bool write_png(const sdf_encoding *encoding) {
    const sdf_image *image = encoding->image;
    return stbi_write_png_to_func(put, encoding->sink, image->width, image->height,
                                  sdf__channels(image, SDF_PASS_COLOR),
                                  image->buffers[SDF_PASS_COLOR].pixels, 0);
}

static bool try_png(heap *h, const sdf_encoding *encoding) {
    if (setjmp(h->exhausted)) return false;
    return write_png(encoding);
}

bool sdf__encode_png(const sdf_encoding *encoding, sdf_error *error) {
    heap h = {.allocator = encoding->allocator, .error = error, .list = {&h.list, &h.list}};
    current = &h;
    bool encoded = try_png(&h, encoding);
    while (h.list.next != &h.list) give_back(h.list.next + 1);
    current = NULL;
    return encoded;
}

/* It allocates nothing, and refuses only an empty image. */
bool sdf__encode_jpeg(const sdf_encoding *encoding, sdf_error *error) {
    const sdf_image *image = encoding->image;
    (void)error;
    return stbi_write_jpg_to_func(put, encoding->sink, image->width, image->height, 3,
                                  image->buffers[SDF_PASS_COLOR].pixels, encoding->quality);
}

#endif
