/* YUV4MPEG2. The format cannot name its colour matrix, and readers take it to be BT.601. */
#include "base/cpu.h"
#include "base/image.h"
#include "image/formats.h"

enum { PIECE = SDF_SINK_BUFFER / 4, PLANES = 3, LONGEST_HEADER = 128 };

static const char FRAME_HEADER[] = "FRAME\n";

/* Y, Cb and Cr from 8-bit R, G and B, in limited range, times 2^16. The last is the offset, with a
 * half for rounding. */
static const int32_t WEIGHTS[PLANES][4] = {
    {16829, 33039, 6416, 33 << 15},
    {-9714, -19070, 28784, 257 << 15},
    {28784, -24103, -4681, 257 << 15},
};

typedef struct plane_batch {
    ptrdiff_t count;
    const uint8_t *rgb;
    uint8_t *plane;
} plane_batch;

SDF_INLINE void convert(const void *batch, const void *weights) {
    const plane_batch b = *(const plane_batch *)batch;
    const int32_t *w = weights;
    SDF_SIMD
    for (ptrdiff_t i = 0; i < b.count; i++)
        b.plane[i] = (uint8_t)((w[0] * b.rgb[3 * i] + w[1] * b.rgb[3 * i + 1] +
                                w[2] * b.rgb[3 * i + 2] + w[3]) >>
                               16);
}
SDF_STAMP(convert, convert)
static const sdf_kernels CONVERT = SDF_KERNELS(convert);

/* The first of the rate's continued fractions that is true to nine digits: 30000/1001 comes back
 * as that. */
static void as_fraction(double rate, long *numerator, long *denominator) {
    long top[2] = {0, 1}, bottom[2] = {1, 0};
    for (double rest = rate;; rest = 1 / (rest - (double)(long)rest)) {
        long whole = (long)rest, next_top = whole * top[1] + top[0],
             next_bottom = whole * bottom[1] + bottom[0];
        top[0] = top[1];
        bottom[0] = bottom[1];
        *numerator = top[1] = next_top;
        *denominator = bottom[1] = next_bottom;
        double miss = (double)next_top / (double)next_bottom / rate - 1;
        if (miss > -1e-9 && miss < 1e-9) return;
    }
}

static size_t make_header(char header[LONGEST_HEADER], const sdf_encoding *encoding) {
    long numerator, denominator;
    as_fraction(encoding->fps, &numerator, &denominator);
    return (size_t)snprintf(
        header, LONGEST_HEADER, "YUV4MPEG2 W%d H%d F%ld:%ld Ip A1:1 C444 XCOLORRANGE=LIMITED\n",
        encoding->image->width, encoding->image->height, numerator, denominator);
}

bool sdf__encode_y4m(sdf_encoding *encoding, sdf_error *error) {
    const sdf_image *image = encoding->image;
    const uint8_t *rgb = image->buffers[SDF_PASS_COLOR].pixels;
    ptrdiff_t pixels = (ptrdiff_t)image->width * image->height;
    sdf_isa isa = sdf__widest_isa();
    char header[LONGEST_HEADER];
    (void)error;
    if (!encoding->continues) sdf__put(encoding->sink, header, make_header(header, encoding));
    sdf__put(encoding->sink, FRAME_HEADER, sizeof FRAME_HEADER - 1);
    for (int plane = 0; plane < PLANES; plane++) {
        for (ptrdiff_t done = 0; done < pixels; done += PIECE) {
            if (!sdf__keep_encoding(encoding, (plane + (double)done / (double)pixels) / PLANES))
                return true;
            ptrdiff_t count = pixels - done < PIECE ? pixels - done : PIECE;
            plane_batch b = {count, rgb + 3 * done, sdf__put_space(encoding->sink, (size_t)count)};
            sdf__run_kernel(&CONVERT, isa, &b, WEIGHTS[plane]);
        }
    }
    return true;
}

/* Of one frame. */
bool sdf__is_whole_y4m(const sdf_stored_file *file, const sdf_encoding *encoding) {
    int64_t pixels = (int64_t)encoding->image->width * encoding->image->height;
    char header[LONGEST_HEADER];
    sdf_float_mode mode = sdf_enter_float_mode();
    size_t header_size = make_header(header, encoding);
    sdf_leave_float_mode(mode);
    return sdf__is_header_and_body(file, header, header_size,
                                   (int64_t)sizeof FRAME_HEADER - 1 + PLANES * pixels);
}
