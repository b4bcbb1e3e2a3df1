/* An OpenEXR header: a magic number, flags, and a list of attributes. Each of those is a name, the
 * name of a type, a size and a value. An empty name ends a list. */
#include "exr.h"

#define SAVE_AS_ZIP "; save it with ZIP, as 'exrmaketiled -z zip IN OUT' does"
#define COMPRESSED_BY(name)                                                                        \
    "it has " name " compression, and only ZIP, ZIPS and RLE are read" SAVE_AS_ZIP

/* NULL if the bytes end before it does. */
static const char *take_name(bytes *in) {
    const char *text = (const char *)in->at;
    bytes span;
    return take_span(in, strnlen(text, size_of(*in)) + 1, &span) ? text : NULL;
}

/* With no R, G or B, the picture is grey: its luminance Y, or else its only channel. */
static const char *choose_grey(exr_header *h, exr_channel luminance, exr_channel last) {
    if (h->rgba[0].is_present || h->rgba[1].is_present || h->rgba[2].is_present) return NULL;
    bool is_alone = last.is_present && last.offset == 0;
    if (!luminance.is_present && !is_alone)
        return "it has no channel named R, G, B or Y; save the layer that you want by itself";
    h->rgba[0] = h->rgba[1] = h->rgba[2] = is_alone ? last : luminance;
    if (is_alone) h->rgba[3].is_present = false;
    return NULL;
}

static const char *read_channels(bytes list, exr_header *h) {
    static const char *const NAMES[] = {"R", "G", "B", "A"};
    exr_channel luminance = {0}, last = {0};
    if (h->pixel_size) return DAMAGED_HEADER;
    for (const char *name; (name = take_name(&list)) && *name;) {
        struct {
            uint32_t type, flags, sampling[2];
        } stored;
        if (!take_bytes(&list, &stored, sizeof stored) || stored.type > EXR_FLOAT)
            return DAMAGED_HEADER;
        if (stored.sampling[0] != 1 || stored.sampling[1] != 1)
            return "it has subsampled channels, such as chroma; save it as RGB";
        last = (exr_channel){true, (exr_type)stored.type, h->pixel_size};
        h->pixel_size += stored.type == EXR_HALF ? 2 : 4;
        if (strcmp(name, "Y") == 0) luminance = last;
        for (int c = 0; c < 4; c++)
            if (strcmp(name, NAMES[c]) == 0) h->rgba[c] = last;
    }
    return choose_grey(h, luminance, last);
}

static const char *read_compression(bytes value, exr_header *h) {
    static const char *const AFTER_ZIP[] = {COMPRESSED_BY("PIZ"),  COMPRESSED_BY("PXR24"),
                                            COMPRESSED_BY("B44"),  COMPRESSED_BY("B44A"),
                                            COMPRESSED_BY("DWAA"), COMPRESSED_BY("DWAB")};
    uint8_t number;
    if (!take_bytes(&value, &number, 1)) return DAMAGED_HEADER;
    if (number <= EXR_ZIP) {
        h->compression = (exr_compression)number;
        return NULL;
    }
    size_t place = (size_t)number - EXR_ZIP - 1;
    return place < sizeof AFTER_ZIP / sizeof *AFTER_ZIP ? AFTER_ZIP[place]
                                                        : COMPRESSED_BY("an unknown");
}

/* The file has its first pixel and its last. */
static const char *read_box(bytes value, exr_box *box) {
    struct {
        int32_t left, top, right, bottom;
    } b;
    if (!take_bytes(&value, &b, sizeof b)) return DAMAGED_HEADER;
    *box = (exr_box){b.left, b.top, (int64_t)b.right - b.left + 1, (int64_t)b.bottom - b.top + 1};
    return NULL;
}

static const char *read_tile_size(bytes value, exr_header *h) {
    uint32_t size[2];
    if (!take_bytes(&value, size, sizeof size)) return DAMAGED_HEADER;
    h->chunk_width = size[0];
    h->chunk_height = size[1];
    return NULL;
}

/* lineOrder is not needed, since a table tells where each chunk is. */
static const char *read_attribute(const char *name, bytes value, exr_header *h) {
    if (strcmp(name, "channels") == 0) return read_channels(value, h);
    if (strcmp(name, "compression") == 0) return read_compression(value, h);
    if (strcmp(name, "dataWindow") == 0) return read_box(value, &h->data);
    if (strcmp(name, "displayWindow") == 0) return read_box(value, &h->display);
    if (strcmp(name, "tiles") == 0) return read_tile_size(value, h);
    return NULL;
}

static const char *read_attributes(bytes *in, exr_header *h) {
    for (;;) {
        const char *name = take_name(in);
        if (name && !*name) return NULL;
        uint32_t size;
        bytes value;
        if (!name || !take_name(in) || !take_bytes(in, &size, sizeof size) ||
            !take_span(in, size, &value))
            return CUT_SHORT;
        const char *fault = read_attribute(name, value, h);
        if (fault) return fault;
    }
}

static bool is_empty(exr_box box) { return box.width < 1 || box.height < 1; }

const char *read_exr_header(bytes *in, exr_header *h) {
    enum { VERSION = 2, TILED = 0x200, LONG_NAMES = 0x400, DEEP = 0x800, MULTIPART = 0x1000 };
    enum { LINES_IN_ZIP = 16 };
    struct {
        uint32_t magic, flags;
    } start;
    if (!take_bytes(in, &start, sizeof start)) return CUT_SHORT;
    if (start.flags & DEEP) return "it has deep pixels; flatten it first";
    if (start.flags & MULTIPART)
        return "it has several parts; take one out, as 'exrmultipart -separate' does";
    if ((start.flags & ~(uint32_t)(TILED | LONG_NAMES)) != VERSION) return DAMAGED_HEADER;

    *h = (exr_header){.is_tiled = start.flags & TILED};
    const char *fault = read_attributes(in, h);
    if (fault) return fault;
    if (!h->is_tiled) {
        h->chunk_width = h->data.width;
        h->chunk_height = h->compression == EXR_ZIP ? LINES_IN_ZIP : 1;
    }
    bool has_chunks = h->chunk_width > 0 && h->chunk_height > 0 && h->pixel_size > 0;
    return has_chunks && !is_empty(h->data) && !is_empty(h->display) ? NULL : DAMAGED_HEADER;
}
