/* Telling a whole picture from one that is cut short or of another kind, by a few small reads. */
#include "image/formats.h"
#include "image/png.h"

#include <string.h>

static bool has_bytes_at(const sdf_stored_file *file, int64_t offset, const void *bytes,
                         size_t size) {
    char piece[256];
    for (size_t done = 0; done < size; done += sizeof piece) {
        size_t count = size - done < sizeof piece ? size - done : sizeof piece;
        if (!sdf__read_at(file, offset + (int64_t)done, piece, count) ||
            memcmp(piece, (const char *)bytes + done, count) != 0)
            return false;
    }
    return true;
}

bool sdf__is_header_and_body(const sdf_stored_file *file, const void *header, size_t header_size,
                             int64_t body_size) {
    return file->size == (int64_t)header_size + body_size &&
           has_bytes_at(file, 0, header, header_size);
}

static int64_t big_endian(const uint8_t *bytes, int count) {
    int64_t number = 0;
    for (int i = 0; i < count; i++) number = number << 8 | bytes[i];
    return number;
}

/* A PNG is a signature and then chunks, from IHDR to IEND. Each chunk is a length, a type, the data
 * and a CRC. */
bool sdf__is_whole_png(const sdf_stored_file *file, const sdf_encoding *encoding) {
    enum { SIGNATURE_SIZE = sizeof SDF_PNG_SIGNATURE - 1, CHUNK_OVERHEAD = 12 };
    static const char START[] = SDF_PNG_SIGNATURE "\0\0\0\x0dIHDR",
                      LAST_CHUNK[] = "\0\0\0\0IEND\xae\x42\x60\x82";
    const sdf_image *image = encoding->image;
    sdf_png_header header;
    if (!has_bytes_at(file, 0, START, sizeof START - 1) ||
        !sdf__read_at(file, sizeof START - 1, &header, sizeof header) ||
        big_endian(header.width, 4) != image->width ||
        big_endian(header.height, 4) != image->height || header.bits != 8 ||
        header.colour_type != sdf__png_colour_type(image))
        return false;

    struct {
        uint8_t length[4], type[4];
    } chunk;
    bool has_pixels = false;
    int64_t offset = SIGNATURE_SIZE, last = file->size - CHUNK_OVERHEAD;
    while (offset < last && sdf__read_at(file, offset, &chunk, sizeof chunk) && chunk.type[0]) {
        has_pixels |= memcmp(chunk.type, "IDAT", 4) == 0;
        offset += CHUNK_OVERHEAD + big_endian(chunk.length, 4);
    }
    return has_pixels && offset == last && has_bytes_at(file, last, LAST_CHUNK, CHUNK_OVERHEAD);
}

/* A JPEG is segments, each a marker and a length, up to the scan of coded pixels. The marker that
 * ends the file cannot occur within a scan. */
bool sdf__is_whole_jpeg(const sdf_stored_file *file, const sdf_encoding *encoding) {
    enum { MARKER_SIZE = 2, MARK = 0xff, BASELINE_FRAME = 0xc0, SCAN = 0xda };
    static const char START[] = "\xff\xd8", END[] = "\xff\xd9";
    struct {
        uint8_t mark, kind, length[2];
        uint8_t bits, height[2], width[2]; /* if it is the frame's */
    } segment;
    if (!has_bytes_at(file, 0, START, MARKER_SIZE)) return false;
    bool has_size = false;
    int64_t offset = MARKER_SIZE, end = file->size - MARKER_SIZE;
    do {
        if (!sdf__read_at(file, offset, &segment, sizeof segment) || segment.mark != MARK)
            return false;
        if (segment.kind == BASELINE_FRAME)
            has_size = big_endian(segment.width, 2) == encoding->image->width &&
                       big_endian(segment.height, 2) == encoding->image->height;
        offset += MARKER_SIZE + big_endian(segment.length, 2);
    } while (segment.kind != SCAN);
    return has_size && offset < end && has_bytes_at(file, end, END, MARKER_SIZE);
}
