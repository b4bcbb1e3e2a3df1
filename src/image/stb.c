/* PNG and JPEG, through a private copy of stb_image_write.
 *
 * stb cannot be told to stop, reports no progress, and does not survive a failed allocation. But it
 * lets us supply its allocator, its memmove, its CRC and its output, and it is never long between
 * two calls to those. So they follow its progress, and jump out of it on a failure or a cancel.
 * They get no argument to find the call by, so the thread points at it. */
#include "base/image.h"
#include "base/memory.h"
#include "image/formats.h"

#ifndef SDF_NO_STB

#include <setjmp.h>
#include <string.h>

enum { PIECE_BYTES = 1 << 20 }; /* of a long copy or sum, between two looks for a cancel */

/* A PNG is filtered, compressed, summed and written, in turn. These are the shares of the time at
 * which the later three start. */
#define COMPRESSING 0.25
#define SUMMING 0.94
#define WRITING 0.98

/* What stb has allocated is in a ring, so that it can be freed after a jump. */
typedef struct block {
    _Alignas(max_align_t) struct block *previous;
    struct block *next;
} block;

typedef struct stb_call {
    sdf_encoding *encoding;
    sdf_error *error;
    jmp_buf escape;
    bool lacks_memory;
    block blocks;

    /* Of a PNG: */
    int rows_filtered;
    uintptr_t filtered;   /* the address of those rows, which are then compressed */
    size_t filtered_size; /* so far */
    unsigned moves;       /* while compressing */
    uint32_t crc_table[256];

    size_t jpeg_size; /* so far */
} stb_call;

static _Thread_local stb_call *current;

static void reach(stb_call *call, double share) {
    if (!sdf__keep_encoding(call->encoding, share)) longjmp(call->escape, 1);
}

static size_t piece_size(size_t done, size_t size) {
    return size - done < PIECE_BYTES ? size - done : PIECE_BYTES;
}

/* `to` must not lie within the bytes that are still to be read. */
static void copy_forwards(stb_call *call, void *to, const void *from, size_t size) {
    for (size_t done = 0; done < size; done += PIECE_BYTES) {
        if (done && sdf__sink_has_stopped(call->encoding->sink)) longjmp(call->escape, 1);
        memmove((char *)to + done, (const char *)from + done, piece_size(done, size));
    }
}

static void *allocate_hook(size_t size) {
    stb_call *call = current;
    block *b = sdf__allocate(call->encoding->allocator, 1, sizeof *b + size, call->error);
    call->lacks_memory = !b;
    if (!b) longjmp(call->escape, 1);
    *b = (block){&call->blocks, call->blocks.next};
    b->previous->next = b->next->previous = b;
    return b + 1;
}

static void free_hook(void *memory) {
    if (!memory) return;
    block *b = (block *)memory - 1;
    b->previous->next = b->next;
    b->next->previous = b->previous;
    sdf__release(current->encoding->allocator, b);
}

static void *grow_hook(void *memory, size_t old_size, size_t size) {
    void *grown = allocate_hook(size);
    if (memory) copy_forwards(current, grown, memory, old_size);
    free_hook(memory);
    return grown;
}

/* stb first moves each filtered row to its place. While it compresses, it moves the newer half of a
 * full hash bucket down: those are pointers into the rows, and the last is near where it has got
 * to. In the end it moves the result, twice. */
static void move_hook(void *to, const void *from, size_t size) {
    enum { MOVES_PER_LOOK = 256 };
    stb_call *call = current;
    int height = call->encoding->image->height;
    if (call->rows_filtered < height) {
        if (!call->rows_filtered) call->filtered = (uintptr_t)to;
        call->filtered_size += size;
        reach(call, COMPRESSING * call->rows_filtered++ / height);
    } else if (++call->moves % MOVES_PER_LOOK == 0 && size >= sizeof(uintptr_t)) {
        uintptr_t newest;
        memcpy(&newest, (const char *)from + size - sizeof newest, sizeof newest);
        double share = (double)(newest - call->filtered) / (double)call->filtered_size;
        if (share < 1) reach(call, COMPRESSING + (SUMMING - COMPRESSING) * share);
    }
    if (size > PIECE_BYTES)
        copy_forwards(call, to, from, size);
    else
        memmove(to, from, size);
}

/* The CRC-32 of the PNG specification, a byte at a time. */
static void fill_crc_table(uint32_t table[256]) {
    const uint32_t polynomial = 0xedb88320;
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 8; bit++) crc = crc & 1 ? crc >> 1 ^ polynomial : crc >> 1;
        table[byte] = crc;
    }
}

static uint32_t crc_hook(const uint8_t *bytes, size_t size) {
    stb_call *call = current;
    uint32_t crc = UINT32_MAX;
    for (size_t done = 0; done < size; done += PIECE_BYTES) {
        reach(call, SUMMING + (WRITING - SUMMING) * (double)done / (double)size);
        for (size_t i = done, end = done + piece_size(done, size); i < end; i++)
            crc = crc >> 8 ^ call->crc_table[(crc ^ bytes[i]) & 0xff];
    }
    return ~crc;
}

/* stb tries all five PNG filters on each row unless a global tells it otherwise. This turns that
 * global's definition into a repeat of ours, which is never written, and its one use into ours. */
static int paeth_filter = 4;
#define stbi_write_force_png_filter paeth_filter, __attribute__((unused)) stb_filter

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ASSERT(condition) ((void)0)
#define STBIW_MALLOC allocate_hook
#define STBIW_REALLOC_SIZED grow_hook
#define STBIW_FREE free_hook
#define STBIW_MEMMOVE(to, from, size) move_hook(to, from, (size_t)(size))
#define STBIW_CRC32(bytes, size) crc_hook(bytes, (size_t)(size))
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wunused-function"
#if defined(__clang__) /* its JPEG writer shifts bits out of an int, which GCC and Clang allow */
#pragma clang attribute push(__attribute__((no_sanitize("shift"))), apply_to = function)
#endif
#include <stb_image_write.h>
#if defined(__clang__)
#pragma clang attribute pop
#endif

/* It gets the whole file at once. */
static void put_png(void *context, void *bytes, int count) {
    stb_call *call = context;
    for (size_t done = 0, size = (size_t)count; done < size; done += PIECE_BYTES) {
        reach(call, WRITING + (1 - WRITING) * (double)done / (double)size);
        sdf__put(call->encoding->sink, (const char *)bytes + done, piece_size(done, size));
    }
}

/* It gets mostly one byte at a time. Only their count tells how far stb is, so the share is a guess
 * that nears 1, and is a half at one bit for each pixel. */
static void put_jpeg(void *context, void *bytes, int count) {
    enum { BYTES_PER_LOOK = 1024 };
    stb_call *call = context;
    const sdf_image *image = call->encoding->image;
    sdf__put(call->encoding->sink, bytes, (size_t)count);
    call->jpeg_size += (size_t)count;
    if (call->jpeg_size % BYTES_PER_LOOK) return;
    double bits = 8 * (double)call->jpeg_size;
    reach(call, bits / (bits + (double)image->width * image->height));
}

/* These are out of line, so that none of stb's variables lives in the frame that a jump returns to.
 * stb refuses only an empty image, or one for which memory is lacking. */
__attribute__((noinline)) static void write_png(stb_call *call) {
    const sdf_image *image = call->encoding->image;
    fill_crc_table(call->crc_table);
    stbi_write_png_to_func(put_png, call, image->width, image->height,
                           sdf__channels(image, SDF_PASS_COLOR),
                           image->buffers[SDF_PASS_COLOR].pixels, 0);
}

__attribute__((noinline)) static void write_jpeg(stb_call *call) {
    const sdf_image *image = call->encoding->image;
    stbi_write_jpg_to_func(put_jpeg, call, image->width, image->height, 3,
                           image->buffers[SDF_PASS_COLOR].pixels, call->encoding->quality);
}

static void write_until_escape(void (*write_file)(stb_call *), stb_call *call) {
    if (!setjmp(call->escape)) write_file(call);
}

/* The host may write another picture from within its `progress`, so calls can nest. */
static bool call_stb(void (*write_file)(stb_call *), sdf_encoding *encoding, sdf_error *error) {
    stb_call call = {encoding, error, .blocks = {&call.blocks, &call.blocks}}, *outer = current;
    current = &call;
    write_until_escape(write_file, &call);
    while (call.blocks.next != &call.blocks) free_hook(call.blocks.next + 1);
    current = outer;
    return !call.lacks_memory;
}

bool sdf__encode_png(sdf_encoding *encoding, sdf_error *error) {
    return call_stb(write_png, encoding, error);
}

bool sdf__encode_jpeg(sdf_encoding *encoding, sdf_error *error) {
    return call_stb(write_jpeg, encoding, error);
}

#endif
