/* The portable float map: a text header, then rows from the bottom. */
#include "base/image.h"
#include "image/formats.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "floats are written as they lie in memory");

bool sdf__encode_pfm(const sdf_encoding *encoding, sdf_error *error) {
    const sdf_image *image = encoding->image;
    char header[32];
    int length = snprintf(header, sizeof header, "PF\n%d %d\n-1.0\n", image->width, image->height);
    sdf__put(encoding->sink, header, (size_t)length);
    for (int y = image->height - 1; y >= 0; y--)
        sdf__put(encoding->sink, sdf__pixel_at(image, SDF_PASS_COLOR, 0, y),
                 (size_t)sdf__stride(image, SDF_PASS_COLOR));
    (void)error;
    return true;
}
