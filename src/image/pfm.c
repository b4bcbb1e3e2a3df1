/* The portable float map: a text header, then rows from the bottom. */
#include "base/image.h"
#include "image/formats.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "floats are written as they lie in memory");

enum { LONGEST_HEADER = 32 };

/* The negative scale means little-endian. */
static size_t make_header(char header[LONGEST_HEADER], const sdf_image *image) {
    return (size_t)snprintf(header, LONGEST_HEADER, "PF\n%d %d\n-1.0\n", image->width,
                            image->height);
}

bool sdf__encode_pfm(sdf_encoding *encoding, sdf_error *error) {
    const sdf_image *image = encoding->image;
    char header[LONGEST_HEADER];
    sdf__put(encoding->sink, header, make_header(header, image));
    for (int row = 0;
         row < image->height && sdf__keep_encoding(encoding, (double)row / image->height); row++)
        sdf__put(encoding->sink, sdf__pixel_at(image, SDF_PASS_COLOR, 0, image->height - 1 - row),
                 (size_t)sdf__stride(image, SDF_PASS_COLOR));
    (void)error;
    return true;
}

bool sdf__is_whole_pfm(const sdf_stored_file *file, const sdf_encoding *encoding) {
    const sdf_image *image = encoding->image;
    char header[LONGEST_HEADER];
    return sdf__is_header_and_body(file, header, make_header(header, image),
                                   (int64_t)image->height * sdf__stride(image, SDF_PASS_COLOR));
}
