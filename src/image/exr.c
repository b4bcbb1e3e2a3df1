/* OpenEXR: one part, uncompressed scan lines, 32-bit float channels. All is little-endian.
 * A region is the data window, within a display window that is the whole picture. */
#include "base/image.h"
#include "base/memory.h"
#include "image/formats.h"

#include <string.h>

typedef struct channel {
    const char *name;
    sdf_pass pass;
    int index;
} channel;

/* The format wants them sorted by name. */
static const channel CHANNELS[] = {
    {"A", SDF_PASS_COLOR, 3},           {"B", SDF_PASS_COLOR, 2},
    {"G", SDF_PASS_COLOR, 1},           {"N.X", SDF_PASS_NORMAL, 0},
    {"N.Y", SDF_PASS_NORMAL, 1},        {"N.Z", SDF_PASS_NORMAL, 2},
    {"R", SDF_PASS_COLOR, 0},           {"Z", SDF_PASS_DEPTH, 0},
    {"distance", SDF_PASS_DISTANCE, 0}, {"hit", SDF_PASS_HIT, 0},
    {"material", SDF_PASS_MATERIAL, 0}, {"steps", SDF_PASS_STEPS, 0},
};

/* Those that an image has. */
typedef struct channel_list {
    size_t count;
    channel at[SDF_COUNT(CHANNELS)];
} channel_list;

static channel_list channels_of(const sdf_image *image) {
    channel_list list = {0};
    for (const channel *c = CHANNELS; c < CHANNELS + SDF_COUNT(CHANNELS); c++)
        if (image->buffers[c->pass].pixels && c->index < sdf__channels(image, c->pass))
            list.at[list.count++] = *c;
    return list;
}

/* After the header comes the offset of each scan line, and then the lines. Each is this, and then
 * one channel after another. */
typedef struct line_header {
    int32_t y, size;
} line_header;

/* A header with every channel takes about half of this. */
typedef struct bytes {
    size_t size;
    char at[1024];
} bytes;

static void append(bytes *to, const void *data, size_t size) {
    memcpy(to->at + to->size, data, size);
    to->size += size;
}

static void append_text(bytes *to, const char *text) { append(to, text, strlen(text) + 1); }

static void append_attribute(bytes *to, const char *name, const char *type, const void *value,
                             size_t size) {
    append_text(to, name);
    append_text(to, type);
    append(to, &(uint32_t){(uint32_t)size}, sizeof(uint32_t));
    append(to, value, size);
}

static sdf_shot shot_of(const sdf_encoding *encoding) {
    int width = encoding->image->width, height = encoding->image->height;
    return encoding->shot ? *encoding->shot
                          : (sdf_shot){width, height, .region = {0, 0, width, height}};
}

/* A window is given by its first pixel and its last. */
static void append_window(bytes *to, const char *name, sdf_region r) {
    const int32_t box[] = {r.x, r.y, r.x + r.width - 1, r.y + r.height - 1};
    append_attribute(to, name, "box2i", box, sizeof box);
}

static void make_header(bytes *header, sdf_shot shot, const channel_list *channels) {
    const int32_t magic_and_version[] = {20000630, 2};
    const int32_t float_at_every_pixel[] = {2, 0, 1, 1};
    const float one = 1, center[] = {0, 0};
    const uint8_t none = 0, top_first = 0;

    bytes list = {0};
    for (size_t i = 0; i < channels->count; i++) {
        append_text(&list, channels->at[i].name);
        append(&list, float_at_every_pixel, sizeof float_at_every_pixel);
    }
    append_text(&list, "");

    append(header, magic_and_version, sizeof magic_and_version);
    append_attribute(header, "channels", "chlist", list.at, list.size);
    append_attribute(header, "compression", "compression", &none, 1);
    append_window(header, "dataWindow", shot.region);
    append_window(header, "displayWindow", (sdf_region){0, 0, shot.width, shot.height});
    append_attribute(header, "lineOrder", "lineOrder", &top_first, 1);
    append_attribute(header, "pixelAspectRatio", "float", &one, sizeof one);
    append_attribute(header, "screenWindowCenter", "v2f", center, sizeof center);
    append_attribute(header, "screenWindowWidth", "float", &one, sizeof one);
    append_text(header, "");
}

/* OpenEXR's colours are premultiplied. */
static void gather_row(float *to, const sdf_image *image, channel c, int y) {
    const float *pixel = sdf__pixel_at(image, c.pass, 0, y);
    int step = sdf__channels(image, c.pass);
    bool multiplies = step == 4 && c.index < 3;
    for (int x = 0; x < image->width; x++, pixel += step)
        to[x] = multiplies ? sdf__canonical(pixel[c.index] * pixel[3]) : pixel[c.index];
}

bool sdf__encode_exr(sdf_encoding *encoding, sdf_error *error) {
    const sdf_image *image = encoding->image;
    channel_list channels = channels_of(image);
    size_t width = (size_t)image->width, line_size = channels.count * width * sizeof(float);
    float *line = sdf__allocate(encoding->allocator, 1, line_size, error);
    if (!line) return false;

    bytes header = {0};
    sdf_shot shot = shot_of(encoding);
    make_header(&header, shot, &channels);
    sdf__put(encoding->sink, header.at, header.size);
    uint64_t offset = header.size + (size_t)image->height * sizeof offset;
    for (int y = 0; y < image->height; y++, offset += sizeof(line_header) + line_size)
        sdf__put(encoding->sink, &offset, sizeof offset);
    for (int y = 0; y < image->height && sdf__keep_encoding(encoding, (double)y / image->height);
         y++) {
        for (size_t i = 0; i < channels.count; i++)
            gather_row(line + i * width, image, channels.at[i], y);
        sdf__put(encoding->sink, &(line_header){shot.region.y + y, (int32_t)line_size},
                 sizeof(line_header));
        sdf__put(encoding->sink, line, line_size);
    }
    sdf__release(encoding->allocator, line);
    return true;
}

bool sdf__is_whole_exr(const sdf_stored_file *file, const sdf_encoding *encoding) {
    const sdf_image *image = encoding->image;
    channel_list channels = channels_of(image);
    bytes header = {0};
    make_header(&header, shot_of(encoding), &channels);
    size_t for_each_line = sizeof(uint64_t) + sizeof(line_header) +
                           channels.count * (size_t)image->width * sizeof(float);
    return sdf__is_header_and_body(file, header.at, header.size,
                                   image->height * (int64_t)for_each_line);
}
