/* Pictures in memory: making them, and moving their edges. */
#include "picture.h"

const char *check_picture_size(int64_t width, int64_t height) {
    if (width < 1 || height < 1) return "it has no pixels";
    if (width > SDF_MAX_SIDE || height > SDF_MAX_SIDE)
        return "it is past the limit of 65535 pixels for a side";
    return width * height > SDF_MAX_FILE_PIXELS ? "it is past the limit of 2^27 pixels" : NULL;
}

const char *make_picture(picture *p, int64_t width, int64_t height, bool has_floats) {
    const char *fault = check_picture_size(width, height);
    if (fault) return fault;
    *p = (picture){.width = (int)width,
                   .height = (int)height,
                   .has_floats = has_floats,
                   .pixels = calloc((size_t)(width * height), 4 * sizeof(float)),
                   .place = {0, 0, (int)width, (int)height}};
    return p->pixels ? NULL : NO_MEMORY;
}

sdf_region region_of(const picture *p) {
    return (sdf_region){p->place.x, p->place.y, p->width, p->height};
}

bool is_whole(const picture *p) {
    return p->width == p->place.whole_width && p->height == p->place.whole_height;
}

const char *reframe_picture(picture *p, sdf_region region) {
    sdf_region old = region_of(p);
    if (memcmp(&old, &region, sizeof old) == 0) return NULL;
    picture framed;
    const char *fault = make_picture(&framed, region.width, region.height, p->has_floats);
    if (fault) return fault;
    for (int y = 0; y < region.height; y++) {
        for (int x = 0; x < region.width; x++) {
            int old_x = region.x + x - old.x, old_y = region.y + y - old.y;
            if (old_x < 0 || old_x >= old.width || old_y < 0 || old_y >= old.height) continue;
            memcpy(pixel_at(&framed, (size_t)x, (size_t)y),
                   pixel_at(p, (size_t)old_x, (size_t)old_y), 4 * sizeof(float));
        }
    }
    free(p->pixels);
    p->pixels = framed.pixels;
    p->width = region.width;
    p->height = region.height;
    p->place.x = region.x;
    p->place.y = region.y;
    return NULL;
}
