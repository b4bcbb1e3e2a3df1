#include "picture.h"

#include <string.h>
#include <unistd.h>

/* In seconds. */
#define USUAL_SPAN 10.0f

/* What loading a shader reads from files, and copies. */
typedef struct supplies {
    const char *media;
    int count;
    const void *blocks[SDF_MAX_CHANNELS + 2], *latest;
} supplies;

static void hold(supplies *held, const void *block) { held->blocks[held->count++] = block; }

/* The library copies each texture before it asks for the next. */
static void hold_latest(supplies *held, const void *pixels) {
    free((void *)held->latest);
    held->latest = pixels;
}

static bool find_media(void *host, const char *called, sdf_texture *texture, sdf_error *error) {
    bool read = read_media(((supplies *)host)->media, called, texture, error);
    hold_latest(host, texture->pixels);
    return read;
}

static bool find_picture(void *host, const char *path, sdf_texture *texture, sdf_error *error) {
    bool read = read_named_picture(path, texture, error);
    hold_latest(host, texture->pixels);
    return read;
}

static void note_include(void *host, const char *path) {
    (void)host;
    note_input(path);
}

static char *join_lines(const char *const *lines) {
    size_t size = 0;
    for (const char *const *line = lines; *line; line++) size += strlen(*line);
    char *text = calloc(size + 1, 1);
    for (char *end = text; text && *lines; end += strlen(*lines++))
        memcpy(end, *lines, strlen(*lines) + 1);
    return text;
}

static status gather(const request *r, sdf_shader_options *options, supplies *held) {
    sdf_error error;
    if (r->common) options->common = read_source(r->common, &error);
    if (r->common && !options->common) return report(&error);
    hold(held, options->common);
    status result =
        r->other_channels ? read_channel(r->other_channels, &options->other_channels) : DONE;
    hold(held, options->other_channels.pixels);
    for (int i = 0; i < SDF_MAX_CHANNELS; i++) {
        if (result == DONE && r->channels[i])
            result = read_channel(r->channels[i], &options->channels[i]);
        hold(held, options->channels[i].pixels);
    }
    return result;
}

static status load_shader(subject *s, const char *called) {
    const request *r = s->request;
    supplies held = {.media = r->media};
    sdf_shader_options options = r->shader;
    options.defines = r->defines;
    options.define_count = r->define_count;
    options.backend = r->options.backend;
    options.reference = r->options.reference;
    options.find_media = r->media ? find_media : NULL;
    options.find_picture = find_picture;
    options.stand_ins = r->stand_ins;
    options.allows_missing = r->verb == LIST;
    options.accumulate = r->accumulate;
    options.keeps_alpha = r->alpha;
    options.note_include = note_include;
    options.host = &held;
    if (!s->builtin) note_input(called);
    status result = gather(r, &options, &held);

    sdf_error error = {SDF_NO_MEMORY, "out of memory"};
    double start = now_ms();
    char *twin = s->builtin ? join_lines(twin_of(s->builtin)) : NULL;
    if (result == DONE && !s->builtin) s->shader = sdf_load_shader(called, &options, &error);
    if (result == DONE && twin)
        s->shader = sdf_compile_shader(twin, strlen(twin), called, &options, &error);
    s->compile_ms = now_ms() - start;
    free(twin);
    while (held.count) free((void *)held.blocks[--held.count]);
    hold_latest(&held, NULL);
    return result != DONE || s->shader ? result : report(&error);
}

static status load_builtin(subject *s) {
    const request *r = s->request;
    if (r->shader_option && !r->other)
        return complain(BAD_USAGE, "%s goes with a scene file, and '%s' is built in",
                        r->shader_option, s->builtin->name);
    memcpy(s->settings, s->builtin->defaults, s->builtin->size);
    status result = DONE;
    for (int i = 0; result == DONE && i < r->define_count; i++)
        result = set_constant(s, r->defines[i]);
    return result;
}

/* A file of levels is taken to be sRGB, and one of floats to be linear. */
static status load_panorama(subject *s, const char *path) {
    picture p;
    sdf_error error;
    if (!read_picture(path, SDF_MAX_TEXELS, &p, &error)) return report(&error);
    sdf_vec3 *colors = (sdf_vec3 *)(void *)p.pixels; /* packed in place, from RGBA */
    for (size_t i = 0; i < (size_t)p.width * (size_t)p.height; i++) {
        sdf_vec3 color = sdf_v3(p.pixels[4 * i], p.pixels[4 * i + 1], p.pixels[4 * i + 2]);
        color = sdf_clamp3(color, sdf_splat3(0), sdf_splat3(1e30f));
        colors[i] = p.has_floats ? color : sdf_from_srgb3(color);
    }
    s->panorama = (sdf_panorama){colors, p.width, p.height};
    s->panorama_sky = sdf_panorama_sky(&s->panorama);
    return DONE;
}

status load_subject(subject *s, const request *r, const char *called) {
    *s = (subject){.request = r, .builtin = find_builtin(called)};
    if (!s->builtin && !strpbrk(called, "./\\") && access(called, F_OK) != 0)
        return complain(FAILED, "there is no scene '%s'; see 'sdf list'", called);
    status result = s->builtin && r->verb != EXPORT ? load_builtin(s) : load_shader(s, called);
    for (int i = 0; result == DONE && i < r->assignment_count; i++)
        result = (s->shader ? set_uniform : set_constant)(s, r->assignments[i]);
    if (result == DONE) pass_on(sdf_shader_notes(s->shader));
    if (result == DONE && r->look.sky_file) result = load_panorama(s, r->look.sky_file);
    return result == DONE ? check_output(r) : result;
}

void free_subject(subject *s) {
    if (s->shader && s->request->verb == RENDER) remark_on_nans(s);
    sdf_free_shader(s->shader);
    free((void *)s->panorama.pixels);
}

static bool refuse(sdf_error *error, const char *option, const char *why) {
    if (!error) return false;
    error->status = SDF_INVALID;
    snprintf(error->message, sizeof error->message, "%s %s", option, why);
    return false;
}

/* An option that would do nothing is refused. */
static bool check_look(const look *l, const sdf_scene *scene, sdf_error *error) {
    if (l->option && scene->pixels)
        return refuse(
            error, l->option,
            "goes with a shape, and this is a whole pixel shader; name its distance function with --map");
    if (l->camera_option && scene->rays)
        return refuse(error, l->camera_option,
                      "does not go with this scene, which makes its own rays");
    if (l->camera_option && scene->figure.is_figure)
        return refuse(error, l->camera_option,
                      "does not go with a 2D figure; choose its view with --bounds X,Y,X,Y");
    if (l->light_option && scene->surface)
        return refuse(error, l->light_option,
                      "does not go with this scene, which has its own shading");
    if (l->contours && !scene->figure.is_figure)
        return refuse(
            error, "--contours",
            "goes with a 2D figure, whose function takes a vec2; for a solid, use --pass slice");
    return true;
}

static bool scene_over(const subject *s, float from, float to, float time, sdf_scene *scene,
                       sdf_error *error) {
    const request *r = s->request;
    const look *l = &r->look;
    if (!s->shader) {
        *scene = pose_builtin(s->builtin, s->settings, time);
    } else {
        if (!sdf_shader_scene_during(s->shader, l->has_span ? l->span[0] : from,
                                     l->has_span ? l->span[1] : to,
                                     l->has_bounds ? &l->bounds : NULL, scene, error))
            return false;
        scene->time = time;
    }
    if (r->samples) scene->samples = r->samples;
    scene->transparent = r->transparent || r->alpha;
    apply_lighting(l, scene);
    if (s->panorama.pixels) {
        scene->lighting.panorama = s->panorama;
        scene->lighting.sky = s->panorama_sky;
    }
    return check_look(l, scene, error);
}

bool scene_at(const subject *s, float time, sdf_scene *scene, sdf_error *error) {
    return scene_over(s, time, time, time, scene, error);
}

bool scene_to_play(const subject *s, float time, sdf_scene *scene, sdf_error *error) {
    return scene_over(s, 0, USUAL_SPAN, time, scene, error);
}

bool aim_camera(const subject *s, sdf_renderer *renderer, sdf_scene *scene, int width, int height,
                sdf_error *error) {
    const look *l = &s->request->look;
    return !l->camera_option || (sdf_prepare_scene(renderer, scene, width, height, error) &&
                                 apply_camera(l, scene, error));
}
