/* Each side of a diff is a picture file or a scene. A scene is drawn as `sdf render` would draw it
 * into the file on the other side: at that size and place, in 8 bits or floats, encoded or linear.
 * So a scene equals any lossless file that was made from it. */
#include "sides.h"

#include "linear.h"

#include <errno.h>

/* Picture or scene */

static bool is_scene_name(const char *name) {
    static const char *const ENDINGS[] = {".glsl", ".frag",  ".hlsl", ".hlsli",
                                          ".fx",   ".fxsub", ".json", NULL};
    return find_builtin(name) || has_ending(name, ENDINGS);
}

/* If the name does not tell, as that of a pipe does not, the first bytes do. */
static bool is_picture(const char *name) {
    return is_picture_name(name) || (!is_scene_name(name) && holds_picture(name));
}

/* The library opens a scene's file for itself, but those first bytes are gone from a stream. So it
 * is given a temporary file with all of the text, by the name of its descriptor. */
static status load_copy_of_stream(subject *s, const request *r, const char *name) {
    sdf_error error;
    char *text = read_source(name, &error);
    if (!text) return report(&error);
    FILE *copy = tmpfile();
    status result;
    if (copy && fputs(text, copy) != EOF && fseek(copy, 0, SEEK_SET) == 0) {
        char path[32];
        snprintf(path, sizeof path, "/dev/fd/%d", fileno(copy));
        result = load_subject(s, r, path);
    } else {
        result =
            complain(FAILED, "cannot copy '%s' to a temporary file: %s", name, strerror(errno));
    }
    if (copy) fclose(copy);
    free(text);
    return result;
}

static status load_scene(subject *s, const request *r, const char *name) {
    bool was_read = !is_scene_name(name) && is_stream(name);
    return (was_read ? load_copy_of_stream : load_subject)(s, r, name);
}

/* Drawing */

/* The levels lie at the start of the floats' own memory, so they are widened from the end. */
static void widen_levels(const picture *p) {
    const uint8_t *levels = (const uint8_t *)p->pixels;
    for (size_t i = 4 * (size_t)p->width * (size_t)p->height; i-- > 0;)
        p->pixels[i] = (float)levels[i] / 255;
}

static bool draw(const request *r, const subject *s, const sdf_shot *shot, picture *p,
                 sdf_error *error) {
    sdf_scene scene;
    if (!scene_at(s, r->time, &scene, error) || !apply_linear(r, p->is_linear, &scene, error))
        return false;
    if (p->is_linear) scene.lighting.tone_map = scene.lighting.srgb = false;
    sdf_image image =
        sdf_make_image(p->width, p->height, p->has_floats ? SDF_RGBA_FLOAT : SDF_RGBA8, p->pixels);
    sdf_renderer *renderer = sdf_create_renderer(&r->options, error);
    bool done = renderer && aim_camera(s, renderer, &scene, shot->width, shot->height, error) &&
                sdf_render_shot(renderer, &scene, shot, &image, error);
    sdf_destroy_renderer(renderer);
    if (done && !p->has_floats) widen_levels(p);
    return done;
}

/* `file` is NULL if the other side is a scene too. */
static status draw_side(const request *r, const char *name, const sdf_shot *shot,
                        const picture *file, picture *p) {
    subject s = {0};
    sdf_error error;
    sdf_region region = shot->region;
    status result = load_scene(&s, r, name);
    const char *fault =
        result == DONE ? make_picture(p, region.width, region.height, !file || file->has_floats)
                       : NULL;
    if (fault) result = complain(BAD_USAGE, "cannot render '%s': %s", name, fault);
    if (result == DONE) {
        p->place = (picture_place){region.x, region.y, shot->width, shot->height};
        p->is_linear = file && file->is_linear;
        if (!draw(r, &s, shot, p, &error)) result = report(&error);
    }
    free_subject(&s);
    return result;
}

/* The file gives what the request leaves open. One with just the size of the request's region is
 * taken to be that region, and so tells nothing of the whole. */
static sdf_shot shot_to_match(const request *r, const picture *file) {
    sdf_shot shot = r->shot;
    bool is_the_region = r->has_region && is_whole(file) && file->width == shot.region.width &&
                         file->height == shot.region.height;
    if (!r->has_size && !is_the_region) {
        shot.width = file->place.whole_width;
        shot.height = file->place.whole_height;
    }
    bool has_its_whole =
        shot.width == file->place.whole_width && shot.height == file->place.whole_height;
    if (!r->has_region && has_its_whole) shot.region = region_of(file);
    return shot;
}

static status draw_sides(const request *r, const char *const names[2], picture sides[2]) {
    const picture *file = sides[0].pixels ? &sides[0] : sides[1].pixels ? &sides[1] : NULL;
    sdf_shot shot = file ? shot_to_match(r, file) : r->shot;
    sdf_error error;
    if (r->film.file.path &&
        !sdf_check_file(&r->film.file, shot.region.width, shot.region.height, &error))
        return report(&error);
    status result = DONE;
    for (int i = 0; i < 2 && result == DONE; i++)
        if (!sides[i].pixels) result = draw_side(r, names[i], &shot, file, &sides[i]);
    return result;
}

/* Making them alike */

static bool contains(const picture *outer, const picture *inner) {
    picture_place a = outer->place, b = inner->place;
    return a.whole_width == b.whole_width && a.whole_height == b.whole_height && a.x <= b.x &&
           a.y <= b.y && a.x + outer->width >= b.x + inner->width &&
           a.y + outer->height >= b.y + inner->height;
}

static void divide_by_alpha(float *pixel) {
    for (int c = 0; c < 3 && pixel[3] != 0; c++) pixel[c] /= pixel[3];
}

/* Dividing by alpha does not give back the very bits that were multiplied by it, nor any colour if
 * it is 0. So a straight pixel with the same alpha takes the same round trip, and loses the same.
 */
static void straighten_alpha(const picture *premultiplied, const picture *other) {
    for (size_t i = 0; i < (size_t)other->width * (size_t)other->height; i++) {
        float *pixel = premultiplied->pixels + 4 * i, *twin = other->pixels + 4 * i;
        bool takes_trip = !other->is_premultiplied && twin[3] == pixel[3];
        for (int c = 0; c < 3 && takes_trip; c++) twin[c] *= twin[3];
        if (takes_trip || other->is_premultiplied) divide_by_alpha(twin);
        divide_by_alpha(pixel);
    }
}

static status make_alike(picture sides[2]) {
    for (int i = 0; i < 2; i++) {
        if (!contains(&sides[i], &sides[!i])) continue;
        const char *fault = reframe_picture(&sides[i], region_of(&sides[!i]));
        if (fault) return complain(FAILED, "%s", fault);
    }
    if (sides[0].width != sides[1].width || sides[0].height != sides[1].height) return DONE;
    int first = sides[0].is_premultiplied ? 0 : 1;
    if (sides[first].is_premultiplied) straighten_alpha(&sides[first], &sides[!first]);
    return DONE;
}

status load_sides(const request *r, picture sides[2]) {
    const char *const names[] = {r->scene, r->other};
    sdf_error error;
    for (int i = 0; i < 2; i++)
        if (is_picture(names[i]) &&
            !read_stored_picture(names[i], SDF_MAX_FILE_PIXELS, &sides[i], &error))
            return report(&error);
    bool has_scene = !sides[0].pixels || !sides[1].pixels;
    if (r->linear && !has_scene)
        return complain(BAD_USAGE, "--linear goes with a scene, and these are both pictures");
    status result = check_output(r);
    if (result == DONE && has_scene) result = draw_sides(r, names, sides);
    return result == DONE ? make_alike(sides) : result;
}
