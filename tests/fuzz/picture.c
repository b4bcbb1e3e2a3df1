/* The command's readers: Netpbm, PFM, OpenEXR and Shadertoy's volumes. */
#include "../../tools/sdf/picture.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *content = (uint8_t *)as_text(data, size);
    bytes in = {content, content + size};
    picture p = {0};
    sdf_texture volume = {0};
    picture_size measured;
    bool is_measured = !measure_picture(in, &measured);
    if (!decode_picture(in, &p) &&
        (!p.pixels || !is_measured || measured.pixels != (double)p.width * p.height))
        abort();
    decode_volume(in, &volume);
    free((void *)volume.pixels);
    free(p.pixels);
    free(content);
    return 0;
}
