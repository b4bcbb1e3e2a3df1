/* The command's readers: PNG, OpenEXR, Radiance, Netpbm, PFM and Shadertoy's volumes. */
#include "../../tools/sdf/picture.h"
#include "../../tools/sdf/checksums.h"
#include "fuzz.h"

/* Hardly any mutation would get past a checksum. So the linker sends the readers' calls here, where
 * each is worked out and then passes. */
typedef bool checksum_test(bytes in, uint32_t expected);
checksum_test __real_has_crc32, __wrap_has_crc32, __real_has_adler32, __wrap_has_adler32;

bool __wrap_has_crc32(bytes in, uint32_t expected) {
    __real_has_crc32(in, expected);
    return true;
}

bool __wrap_has_adler32(bytes in, uint32_t expected) {
    __real_has_adler32(in, expected);
    return true;
}

/* As the command does, it decodes no picture past a limit. This one is low, for speed. */
static void try_picture(bytes in) {
    enum { MOST_PIXELS = 1 << 18 };
    picture p = {0};
    picture_size measured;
    bool is_measured = !measure_picture(in, &measured);
    if (is_measured && measured.pixels > MOST_PIXELS) return;
    if (!decode_picture(in, &p)) {
        if (!p.pixels || !is_measured || measured.pixels < (double)p.width * p.height) abort();
        sdf_region whole = {0, 0, p.place.whole_width, p.place.whole_height};
        if (p.place.x + p.width > whole.width || p.place.y + p.height > whole.height) abort();
        if ((double)whole.width * whole.height <= MOST_PIXELS) reframe_picture(&p, whole);
    }
    free(p.pixels);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *content = (uint8_t *)as_text(data, size);
    bytes in = {content, content + size};
    sdf_texture volume = {0};
    try_picture(in);
    decode_volume(in, &volume);
    free((void *)volume.pixels);
    free(content);
    return 0;
}
