/* Reading input files. Each is measured by its size and header first, and then only as much is read
 * as that can need. So one that is too large, or has no end, costs neither time nor memory. */
#include "picture.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum {
    USUAL_HEADER = 64 << 10,
    MOST_SOURCE_MB = 4 /* the library's limit */
};

/* A file, and as much of it as has been read, followed by a zero. */
typedef struct reader {
    const char *path;
    sdf_error *error;
    FILE *file;
    int64_t stored_size; /* 0 for a pipe or a device */
    uint8_t *at;
    size_t count;
} reader;

static bool refuse(const reader *r, const char *fault) {
    r->error->status = SDF_IO;
    snprintf(r->error->message, sizeof r->error->message, "cannot read '%.800s': %.200s", r->path,
             fault);
    return false;
}

static bool open_reader(reader *r, const char *path, sdf_error *error) {
    note_input(path);
    *r = (reader){path, error, .file = fopen(path, "rb")};
    struct stat about;
    if (!r->file || fstat(fileno(r->file), &about) != 0) return refuse(r, strerror(errno));
    r->stored_size = S_ISREG(about.st_mode) ? about.st_size : 0;
    return r->stored_size <= INT32_MAX || refuse(r, "it is larger than the limit of 2 GB");
}

static void close_reader(const reader *r) {
    if (r->file) fclose(r->file);
    free(r->at);
}

/* Reads on until it has that many bytes in all, or the file ends. */
static bool read_up_to(reader *r, double wanted) {
    size_t limit = wanted < INT32_MAX ? (size_t)wanted : INT32_MAX;
    while (r->count < limit && !feof(r->file)) {
        size_t room = 2 * r->count + USUAL_HEADER < limit ? 2 * r->count + USUAL_HEADER : limit;
        uint8_t *grown = realloc(r->at, room + 1);
        if (!grown) return refuse(r, "memory ran out");
        r->at = grown;
        r->count += fread(r->at + r->count, 1, room - r->count, r->file);
        r->at[r->count] = 0;
        if (ferror(r->file)) return refuse(r, strerror(errno));
    }
    return true;
}

static bytes content_of(const reader *r) { return (bytes){r->at, r->at + r->count}; }

static bool read_text(reader *r) {
    const int64_t limit = MOST_SOURCE_MB << 20;
    if (r->stored_size <= limit && !read_up_to(r, (double)limit + 1)) return false;
    if (r->stored_size > limit || (int64_t)r->count > limit) {
        char fault[64];
        snprintf(fault, sizeof fault, "it is larger than the limit of %d MB", MOST_SOURCE_MB);
        return refuse(r, fault);
    }
    return !memchr(r->at, 0, r->count) ||
           refuse(r, "it has zero bytes in it, as UTF-16 has; save it as UTF-8 text");
}

char *read_source(const char *path, sdf_error *error) {
    reader r;
    char *text = NULL;
    if (open_reader(&r, path, error) && read_text(&r)) {
        text = (char *)r.at;
        r.at = NULL;
    }
    close_reader(&r);
    return text;
}

/* Reads what lies after the header, unless that tells of too many pixels. */
static bool read_body(reader *r, picture_size size, int most_pixels) {
    if (size.pixels <= most_pixels) return read_up_to(r, size.most_bytes);
    char fault[128];
    snprintf(fault, sizeof fault, "it has %.0f pixels, but the limit is %d", size.pixels,
             most_pixels);
    return refuse(r, fault);
}

static bool measure_and_decode(reader *r, int most_pixels, picture *p) {
    picture_size size;
    if (!read_up_to(r, USUAL_HEADER)) return false;
    const char *fault = measure_picture(content_of(r), &size);
    if (fault && has_known_format(content_of(r))) {
        if (!read_up_to(r, LONGEST_HEADER)) return false;
        fault = measure_picture(content_of(r), &size);
    }
    if (fault) return refuse(r, fault);
    if (!read_body(r, size, most_pixels)) return false;
    fault = decode_picture(content_of(r), p);
    return !fault || refuse(r, fault);
}

bool read_picture(const char *path, int most_pixels, picture *p, sdf_error *error) {
    reader r;
    *p = (picture){0};
    bool done = open_reader(&r, path, error) && measure_and_decode(&r, most_pixels, p);
    close_reader(&r);
    if (done) return true;
    free(p->pixels);
    p->pixels = NULL;
    return false;
}

bool read_volume(const char *path, sdf_texture *texture, sdf_error *error) {
    static const char FAULT[] = "it is not one of Shadertoy's 8-bit volumes";
    reader r;
    picture_size size;
    bool done = open_reader(&r, path, error) && read_up_to(&r, USUAL_HEADER) &&
                (measure_volume(content_of(&r), &size) || refuse(&r, FAULT)) &&
                read_body(&r, size, SDF_MAX_TEXELS) &&
                (decode_volume(content_of(&r), texture) || refuse(&r, FAULT));
    close_reader(&r);
    return done;
}
