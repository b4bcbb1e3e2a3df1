/* Compares two pictures, each a file or a scene. Colours count, and alpha does not. */
#include "picture.h"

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
static void compare_pixel(const float *a, const float *b, bool floats, int *levels, int64_t *ulps) {
    *ulps = *levels = 0;
    for (int c = 0; c < 3; c++) {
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
        compare_pixel(pixel, b.pixels + 4 * i, a.has_floats && b.has_floats, &levels, &ulps);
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

static status render_side(const request *r, const char *called, sdf_shot shot, bool linear,
                          picture *p) {
    subject s;
    sdf_scene scene;
    sdf_error error;
    status result = load_subject(&s, r, called);
    const char *fault =
        result == DONE ? make_picture(p, shot.region.width, shot.region.height, true) : NULL;
    if (fault) result = complain(BAD_USAGE, "cannot render '%s': %s", called, fault);
    if (result == DONE) {
        sdf_image image = sdf_make_image(p->width, p->height, SDF_RGBA_FLOAT, p->pixels);
        sdf_renderer *renderer =
            scene_at(&s, r->time, &scene, &error) ? sdf_create_renderer(&r->options, &error) : NULL;
        if (renderer && linear) scene.lighting.tone_map = scene.lighting.srgb = false;
        if (!renderer || !aim_camera(&s, renderer, &scene, shot.width, shot.height, &error) ||
            !sdf_render_shot(renderer, &scene, &shot, &image, &error))
            result = report(&error);
        sdf_destroy_renderer(renderer);
    }
    free_subject(&s);
    return result;
}

/* A scene takes the size of the file that it is compared with, unless one is given. */
static status load_sides(const request *r, picture sides[2]) {
    const char *names[] = {r->scene, r->other};
    sdf_shot shot = r->shot;
    sdf_error error;
    for (int i = 0; i < 2; i++) {
        if (!is_picture_name(names[i])) continue;
        if (!read_picture(names[i], SDF_MAX_FILE_PIXELS, &sides[i], &error)) return report(&error);
        if (r->has_size || r->has_region) continue;
        shot.width = sides[i].width;
        shot.height = sides[i].height;
        shot.region = (sdf_region){0, 0, shot.width, shot.height};
    }
    status result = check_output(r);
    bool renders = !sides[0].pixels || !sides[1].pixels;
    if (result == DONE && renders && r->film.file.path &&
        !sdf_check_file(&r->film.file, shot.region.width, shot.region.height, &error))
        return report(&error);
    for (int i = 0; i < 2 && result == DONE; i++)
        if (!sides[i].pixels)
            result = render_side(r, names[i], shot, sides[!i].is_linear, &sides[i]);
    if (result == DONE && (sides[0].width != sides[1].width || sides[0].height != sides[1].height))
        return complain(FAILED, "the pictures differ in size: %dx%d and %dx%d", sides[0].width,
                        sides[0].height, sides[1].width, sides[1].height);
    return result;
}

/* It may go to standard output by name, after the text. */
static status write_heat_map(const request *r, picture heat) {
    sdf_image image = sdf_make_image(heat.width, heat.height, SDF_RGBA_FLOAT, heat.pixels);
    sdf_error error;
    sdf_renderer *renderer = sdf_create_renderer(&(sdf_options){.threads = 1}, &error);
    if (!renderer) return report(&error);
    fflush(stdout);
    begin_writing(renderer);
    bool done = sdf_write_image_with(renderer, &image, &r->film.file, &error);
    end_writing();
    sdf_destroy_renderer(renderer);
    return done ? DONE : report(&error);
}

static status compare_and_print(const request *r, picture a, picture b) {
    difference d = compare(r, a, b);
    long pixels = (long)a.width * a.height;
    ldiv_t worst = ldiv(d.worst, a.width);
    long x = worst.rem, y = worst.quot;
    bool passes = 100.0 * (double)d.beyond <= (double)r->allowed * (double)pixels;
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
    status result = r->film.file.path ? write_heat_map(r, a) : DONE;
    return result == DONE && !passes ? FAILED : result;
}

status run_diff(const request *r) {
    if (!r->other) return complain(BAD_USAGE, "diff needs two scenes or pictures");
    if (r->film.file.stream)
        return complain(BAD_USAGE, "diff prints to standard output, so -o needs a file");
    picture sides[2] = {0};
    status result = load_sides(r, sides);
    if (result == DONE) result = check_standard_output();
    if (result == DONE) result = compare_and_print(r, sides[0], sides[1]);
    free(sides[0].pixels);
    free(sides[1].pixels);
    return result;
}
