/* Textures from files. */
#include "picture.h"

#include <string.h>
#include <unistd.h>

static const struct {
    const char *word;
    char what;
    int value;
} WORDS[] = {
    {"nearest", 'f', SDF_FILTER_NEAREST},
    {"linear", 'f', SDF_FILTER_LINEAR},
    {"mipmap", 'f', SDF_FILTER_MIPMAP},
    {"repeat", 'w', SDF_WRAP_REPEAT},
    {"clamp", 'w', SDF_WRAP_CLAMP},
    {"mirror", 'w', SDF_WRAP_MIRROR},
    {"cube", 'k', SDF_TEXTURE_CUBE},
    {"volume", 'k', SDF_TEXTURE_3D},
    {"array", 'k', SDF_TEXTURE_ARRAY},
    {"flip", 'v', 0},
    {"srgb", 's', 0},
};

static bool apply_word(const char *word, sdf_texture *t) {
    for (size_t i = 0; i < sizeof WORDS / sizeof *WORDS; i++) {
        if (strcmp(word, WORDS[i].word) != 0) continue;
        if (WORDS[i].what == 'f') t->filter = (sdf_filter)WORDS[i].value;
        if (WORDS[i].what == 'w') t->wrap = (sdf_wrap)WORDS[i].value;
        if (WORDS[i].what == 'k') t->kind = (sdf_texture_kind)WORDS[i].value;
        t->flip |= WORDS[i].what == 'v';
        t->srgb |= WORDS[i].what == 's';
        return true;
    }
    return false;
}

/* Of a value from 0 to 1. */
static int nearest_level(float value) { return (int)(value * 255.0f + 0.5f); }

/* A host may decode an 8-bit picture, and not one of floats, so the texture says which it was.
 * Packs the pixels in place. */
static bool pack_levels(picture *p) {
    size_t count = 4 * (size_t)p->width * (size_t)p->height;
    float *values = p->pixels;
    if (p->has_floats) return false;
    for (size_t i = 0; i < count; i++)
        if (values[i] != (float)nearest_level(values[i]) / 255.0f) return false;
    for (size_t i = 0; i < count; i++) ((uint8_t *)values)[i] = (uint8_t)nearest_level(values[i]);
    return true;
}

/* Layers are squares, one under another. */
static bool make_texture(const char *path, picture p, sdf_texture *t, sdf_error *error) {
    bool layered = t->kind != SDF_TEXTURE_2D;
    t->pixels = p.pixels;
    t->format = pack_levels(&p) ? SDF_RGBA8 : SDF_RGBA_FLOAT;
    t->width = p.width;
    t->height = layered ? p.width : p.height;
    t->depth = p.height / t->height;
    if (p.height % t->height == 0 && (t->kind != SDF_TEXTURE_CUBE || t->depth == 6)) return true;
    error->status = SDF_IO;
    snprintf(error->message, sizeof error->message,
             "'%.800s' is %dx%d, but needs %s squares, one under another", path, p.width, p.height,
             t->kind == SDF_TEXTURE_CUBE ? "six" : "whole");
    return false;
}

status read_channel(const char *text, sdf_texture *t) {
    char path[LONGEST_PATH];
    snprintf(path, sizeof path, "%s", text);
    *t = (sdf_texture){.kind = strcmp(text, "none") == 0 ? SDF_TEXTURE_BLACK : SDF_TEXTURE_2D,
                       .filter = SDF_FILTER_HOST};
    if (t->kind == SDF_TEXTURE_BLACK) return DONE;
    for (char *comma; (comma = strrchr(path, ',')) && !strchr(comma, '.'); *comma = '\0')
        if (!apply_word(comma + 1, t))
            return complain(
                BAD_USAGE,
                "a texture takes nearest, linear, mipmap, repeat, clamp, mirror, cube, volume, array, flip or srgb, not '%s'",
                comma + 1);
    picture p;
    sdf_error error;
    return read_picture(path, SDF_MAX_TEXELS, &p, &error) && make_texture(path, p, t, &error)
               ? DONE
               : report(&error);
}

/* The file as it is named, or a picture with its stem, which comes first if it needs no decoder.
 * Each that exists is the user's media, so all count as inputs. */
static bool find_file(char path[LONGEST_PATH], const char *folder, const char *called,
                      const char *suffix) {
    const char *dot = strrchr(called, '.') ? strrchr(called, '.') : called + strlen(called);
    const char *const endings[] = {".pam", ".ppm", ".pgm", ".pfm", ".png",
                                   dot,    ".exr", ".hdr", ".jpg", ".jpeg"};
    bool is_found = false;
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        char candidate[LONGEST_PATH];
        snprintf(candidate, sizeof candidate, "%s/%.*s%s%s", folder, (int)(dot - called), called,
                 suffix, endings[i]);
        note_input(candidate);
        if (is_found || access(candidate, F_OK) != 0) continue;
        memcpy(path, candidate, sizeof candidate);
        is_found = true;
    }
    return is_found;
}

enum { MOST_FACE_TEXELS = SDF_MAX_TEXELS / 6 };

/* A cube is one tall picture, or as on Shadertoy six files: NAME, and NAME_1 to NAME_5. */
static bool add_face(picture *all, const char *path, sdf_error *error) {
    picture face;
    if (!read_picture(path, MOST_FACE_TEXELS, &face, error)) return false;
    size_t size = 4 * sizeof(float) * (size_t)face.width * (size_t)face.height,
           before = 4 * (size_t)all->width * (size_t)all->height;
    float *grown =
        face.width == all->width ? realloc(all->pixels, before * sizeof(float) + size) : NULL;
    if (grown) {
        memcpy(grown + before, face.pixels, size);
        all->pixels = grown;
        all->height += face.height;
    }
    free(face.pixels);
    return true; /* a face that does not fit leaves the cube short, which is reported */
}

bool read_media(const char *folder, const char *called, sdf_texture *t, sdf_error *error) {
    char path[LONGEST_PATH], face[LONGEST_PATH];
    picture p;
    if (!*called || !find_file(path, folder, called, "")) return true;
    if (t->kind == SDF_TEXTURE_3D && !is_picture_name(path)) return read_volume(path, t, error);
    bool has_faces = t->kind == SDF_TEXTURE_CUBE && find_file(face, folder, called, "_1");
    if (!read_picture(path, has_faces ? MOST_FACE_TEXELS : SDF_MAX_TEXELS, &p, error)) return false;
    bool read = true;
    for (char suffix[] = "_1";
         read && has_faces && suffix[1] <= '5' && find_file(face, folder, called, suffix);
         suffix[1]++)
        read = add_face(&p, face, error);
    t->pixels = p.pixels;
    return read && make_texture(path, p, t, error);
}

/* The path with that text in place of its "{}". */
static bool face_exists(char path[LONGEST_PATH], const char *pattern, const char *face) {
    const char *gap = strstr(pattern, "{}");
    snprintf(path, LONGEST_PATH, "%.*s%s%s", (int)(gap - pattern), pattern, face, gap + 2);
    note_input(path);
    return access(path, F_OK) == 0;
}

/* The first of the VS Code extension's ways to name faces by which all six exist. */
static bool read_named_faces(const char *pattern, sdf_texture *t, sdf_error *error) {
    static const char *const FACES[][6] = {{"e", "w", "u", "d", "n", "s"},
                                           {"east", "west", "up", "down", "north", "south"},
                                           {"px", "nx", "py", "ny", "pz", "nz"},
                                           {"posx", "negx", "posy", "negy", "posz", "negz"}};
    char path[LONGEST_PATH];
    for (size_t way = 0; way < sizeof FACES / sizeof *FACES; way++) {
        int found = 0;
        while (found < 6 && face_exists(path, pattern, FACES[way][found])) found++;
        if (found < 6) continue;
        picture p;
        face_exists(path, pattern, FACES[way][0]);
        if (!read_picture(path, MOST_FACE_TEXELS, &p, error)) return false;
        bool read = true;
        for (int i = 1; read && i < 6 && face_exists(path, pattern, FACES[way][i]); i++)
            read = add_face(&p, path, error);
        t->pixels = p.pixels;
        return read && make_texture(pattern, p, t, error);
    }
    return true;
}

bool read_named_picture(const char *path, sdf_texture *t, sdf_error *error) {
    if (t->kind == SDF_TEXTURE_CUBE && strstr(path, "{}")) return read_named_faces(path, t, error);
    note_input(path);
    picture p;
    return access(path, F_OK) != 0 ||
           (read_picture(path, SDF_MAX_TEXELS, &p, error) && make_texture(path, p, t, error));
}
