/* Compares two pictures, each a file or a scene. Colours count, and alpha only with --alpha. */
#include "sides.h"

#include <errno.h>
#include <math.h>
#include <string.h>

typedef struct difference {
    long differing, beyond; /* pixels: in any way, and by more than the tolerance */
    int levels;
    int64_t ulps;
    long worst;
} difference;

/* Floats in order as integers, with -0 one below +0 and every NaN above infinity. */
static int64_t rank_of(float x) {
    uint32_t bits = isnan(x) ? 0x7fc00000u : sdf_float_bits(x);
    return bits >> 31 ? -(int64_t)(bits & 0x7fffffffu) - 1 : bits;
}

/* In levels and in ULPs, by the worst channel. */
static void compare_pixel(const float *a, const float *b, int channels, bool floats, int *levels,
                          int64_t *ulps) {
    *ulps = *levels = 0;
    for (int c = 0; c < channels; c++) {
        int by_levels = abs(sdf_to_level(a[c]) - sdf_to_level(b[c]));
        int64_t by_ulps = floats ? llabs(rank_of(a[c]) - rank_of(b[c])) : 0;
        if (by_levels > *levels) *levels = by_levels;
        if (by_ulps > *ulps) *ulps = by_ulps;
    }
}

/* The heat map replaces the first picture: dim grey where they agree, blue where only bits differ,
 * and from red through yellow to white by levels. */
static difference compare(const request *r, picture a, picture b) {
    difference d = {0};
    for (long i = 0; i < (long)a.width * a.height; i++) {
        float *pixel = a.pixels + 4 * i;
        int levels;
        int64_t ulps;
        compare_pixel(pixel, b.pixels + 4 * i, r->alpha ? 4 : 3, a.has_floats && b.has_floats,
                      &levels, &ulps);
        d.differing += levels || ulps;
        d.beyond += r->has_tolerance || !(a.has_floats && b.has_floats) ? levels > r->tolerance
                                                                        : ulps > r->ulps;
        if (levels > d.levels || (levels == d.levels && ulps > d.ulps)) d.worst = i;
        if (levels > d.levels) d.levels = levels;
        if (ulps > d.ulps) d.ulps = ulps;
        float grey = 0.25f * sdf_saturate(pixel[1]), heat = log2f((float)levels + 1) / 3;
        sdf_vec3 shown = ulps ? sdf_v3(0.1f, 0.3f, 1) : sdf_splat3(grey);
        if (levels) shown = sdf_v3(0.5f + heat, heat - 0.67f, heat - 1.67f);
        memcpy(pixel, (float[]){shown.x, shown.y, shown.z, 1}, 4 * sizeof *pixel);
    }
    return d;
}

/* It may go to standard output by name, after the text. */
static status write_heat_map(const request *r, picture heat) {
    sdf_image image = sdf_make_image(heat.width, heat.height, SDF_RGBA_FLOAT, heat.pixels);
    sdf_error error;
    sdf_renderer *renderer = sdf_create_renderer(&(sdf_options){.threads = 1}, &error);
    if (!renderer) return report(&error);
    begin_writing(renderer);
    bool done = sdf_write_image_with(renderer, &image, &r->film.file, &error);
    end_writing();
    sdf_destroy_renderer(renderer);
    return done ? DONE : report(&error);
}

static void print_difference(const request *r, difference d, picture a, picture b, bool passes) {
    long pixels = (long)a.width * a.height;
    ldiv_t worst = ldiv(d.worst, a.width);
    long x = worst.rem, y = worst.quot;
    if (r->json) {
        printf(
            "{\"pixels\": %ld, \"differing\": %ld, \"beyond_tolerance\": %ld, \"levels\": %d, \"ulps\": %lld, \"worst\": [%ld, %ld], \"passes\": %s}\n",
            pixels, d.differing, d.beyond, d.levels, (long long)d.ulps, x, y,
            passes ? "true" : "false");
    } else if (!d.differing) {
        printf("all %ld pixels are equal in every %s\n", pixels,
               a.has_floats && b.has_floats ? "bit" : "level");
    } else {
        printf("%ld of %ld pixels differ (%.3g%%), by up to %d of 255 levels", d.differing, pixels,
               100.0 * (double)d.differing / (double)pixels, d.levels);
        if (a.has_floats && b.has_floats) printf(" and %lld ULPs", (long long)d.ulps);
        printf("; the worst is %ld,%ld from the top left\n%ld are beyond the tolerance (%.3g%%)\n",
               x, y, d.beyond, 100.0 * (double)d.beyond / (double)pixels);
    }
}

/* A whole picture may be a region in a format that cannot say so, and so fits any place. */
static bool are_in_one_place(const picture *a, const picture *b) {
    return is_whole(a) || is_whole(b) || memcmp(&a->place, &b->place, sizeof a->place) == 0;
}

/* Its status tells whether they could be compared, and `passes` how that came out. */
static status compare_and_print(const request *r, picture a, picture b, bool *passes) {
    if (a.width != b.width || a.height != b.height)
        return complain(DONE, "the pictures differ in size: %dx%d and %dx%d", a.width, a.height,
                        b.width, b.height);
    if (!are_in_one_place(&a, &b))
        return complain(DONE, "the regions differ in place: %d,%d of %dx%d and %d,%d of %dx%d",
                        a.place.x, a.place.y, a.place.whole_width, a.place.whole_height, b.place.x,
                        b.place.y, b.place.whole_width, b.place.whole_height);
    difference d = compare(r, a, b);
    *passes = 100.0 * (double)d.beyond <= (double)r->allowed * ((double)a.width * a.height);
    print_difference(r, d, a, b, *passes);
    if (fflush(stdout) != 0 || ferror(stdout))
        return complain(FAILED, "cannot write to standard output: %s", strerror(errno));
    return r->film.file.path ? write_heat_map(r, a) : DONE;
}

status run_diff(const request *r) {
    if (!r->other) return complain(BAD_USAGE, "diff needs two scenes or pictures");
    if (r->film.file.stream)
        return complain(BAD_USAGE, "diff prints to standard output, so -o needs a file");
    picture sides[2] = {0};
    bool passes = false;
    status result = load_sides(r, sides);
    if (result == DONE) result = check_standard_output();
    if (result == DONE) result = compare_and_print(r, sides[0], sides[1], &passes);
    free(sides[0].pixels);
    free(sides[1].pixels);
    if (result != DONE) return result == BAD_USAGE ? BAD_USAGE : DIFF_FAILED;
    return passes ? DONE : FAILED;
}
