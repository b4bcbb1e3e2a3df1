/* What the header of an OpenEXR file tells. exr_header.c reads it, and exr.c the pixels.
 *
 * The pixels come in chunks: tiles, or runs of scan lines, which count here as tiles of the full
 * width. Once decompressed, a chunk is rows, and a row is all of one channel and then all of the
 * next. Every number is little-endian. */
#ifndef EXR_H
#define EXR_H

#include "picture.h"

typedef enum exr_type { EXR_UINT, EXR_HALF, EXR_FLOAT } exr_type;

/* Those that are read, with the format's own numbers. */
typedef enum exr_compression { EXR_NONE, EXR_RLE, EXR_ZIPS, EXR_ZIP } exr_compression;

typedef struct exr_channel {
    bool is_present;
    exr_type type;
    size_t offset; /* the bytes that the channels before it take, for each pixel */
} exr_channel;

/* y rises downwards. */
typedef struct exr_box {
    int64_t x, y, width, height;
} exr_box;

typedef struct exr_header {
    exr_box data, display; /* the windows: the pixels that are stored, and the whole picture */
    exr_compression compression;
    bool is_tiled;
    int64_t chunk_width, chunk_height;
    size_t pixel_size;   /* with all channels */
    exr_channel rgba[4]; /* the first three are the same one if the picture is grey */
} exr_header;

/* Moves `in` past it. Returns NULL, or what is wrong. */
const char *read_exr_header(bytes *in, exr_header *h);

#endif
