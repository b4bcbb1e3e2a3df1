#include "picture.h"

#include <string.h>
#include <unistd.h>

/* What loading a shader reads from files, and copies. */
typedef struct supplies {
    const char *media;
    int count;
    const void *blocks[64];
} supplies;

static void hold(supplies *held, const void *block) { held->blocks[held->count++] = block; }

/* Five passes have four inputs each, but a file may list any number. */
static bool find_media(void *host, const char *called, sdf_texture *texture, sdf_error *error) {
    supplies *held = host;
    if (held->count > SDF_MAX_CHANNELS + 2)
        free((void *)held->blocks[--held->count]); /* it has been copied */
    bool read = read_media(held->media, called, texture, error);
    hold(held, texture->pixels);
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
    sdf_texture other = {0};
    status result = r->other_channels ? read_channel(r->other_channels, &other) : DONE;
    hold(held, other.pixels);
    for (int i = 0; i < SDF_MAX_CHANNELS; i++) {
        if (result == DONE && r->channels[i])
            result = read_channel(r->channels[i], &options->channels[i]);
        hold(held, options->channels[i].pixels);
        if (!r->channels[i]) options->channels[i] = other;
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

status load_subject(subject *s, const request *r, const char *called) {
    *s = (subject){.request = r, .builtin = find_builtin(called)};
    if (!s->builtin && !strpbrk(called, "./\\") && access(called, F_OK) != 0)
        return complain(FAILED, "there is no scene '%s'; see 'sdf list'", called);
    status result = s->builtin && r->verb != EXPORT ? load_builtin(s) : load_shader(s, called);
    for (int i = 0; result == DONE && i < r->assignment_count; i++)
        result = (s->shader ? set_uniform : set_constant)(s, r->assignments[i]);
    return result == DONE ? check_output(r) : result;
}

void free_subject(subject *s) { sdf_free_shader(s->shader); }

bool scene_at(const subject *s, float time, sdf_scene *scene, sdf_error *error) {
    if (!s->shader)
        *scene = pose_builtin(s->builtin, s->settings, time);
    else if (!sdf_shader_scene(s->shader, time, scene, error))
        return false;
    if (s->request->samples) scene->samples = s->request->samples;
    scene->transparent = s->request->transparent;
    return true;
}
