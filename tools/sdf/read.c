/* Reading input files. Each is measured by its size and header first, and then only as much is read
 * as that can need. So one that is too large, or has no end, costs neither time nor memory.
 *
 * A stream, such as a pipe, gives its bytes only once. But two options may name the same one, a
 * diff loads two scenes with the same options, and --watch loads again. So what a stream has given
 * is kept until the command ends. */
#include "picture.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum {
    USUAL_HEADER = 64 << 10,
    MOST_SOURCE_MB = 4 /* the library's limit */
};

/* A file, and as much of it as has been read, followed by a zero. */
typedef struct content {
    FILE *file;
    uint8_t *at;
    size_t count;
} content;

typedef struct kept_stream {
    struct kept_stream *next;
    file_identity identity;
    content content;
    char path[];
} kept_stream;

static kept_stream *kept_streams;

typedef struct reader {
    const char *path;
    sdf_error *error;
    int64_t stored_size; /* 0 for a stream */
    content *content;    /* a kept stream's, or `own` */
    content own;
} reader;

static bool refuse_path(const char *path, const char *fault, sdf_error *error) {
    error->status = SDF_IO;
    snprintf(error->message, sizeof error->message, "cannot read '%.800s': %.200s", path, fault);
    return false;
}

static bool refuse(const reader *r, const char *fault) {
    return refuse_path(r->path, fault, r->error);
}

bool is_stream(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && !S_ISREG(about.st_mode) && !S_ISDIR(about.st_mode);
}

/* One stream may have several names, as /dev/stdin and /dev/fd/0 are. NULL if memory runs out. */
static content *find_stream(const char *path) {
    file_identity identity = identity_of(path);
    for (kept_stream *s = kept_streams; s; s = s->next)
        if (strcmp(s->path, path) == 0 ||
            (identity.number && s->identity.number == identity.number &&
             s->identity.device == identity.device))
            return &s->content;
    kept_stream *s = malloc(sizeof *s + strlen(path) + 1);
    if (!s) return NULL;
    *s = (kept_stream){.next = kept_streams, .identity = identity};
    memcpy(s->path, path, strlen(path) + 1);
    kept_streams = s;
    return &s->content;
}

static bool open_reader(reader *r, const char *path, sdf_error *error) {
    note_input(path);
    *r = (reader){path, error, .content = is_stream(path) ? find_stream(path) : &r->own};
    content *c = r->content;
    if (!c) return refuse(r, NO_MEMORY);
    if (!c->file) c->file = fopen(path, "rb");
    struct stat about;
    if (!c->file || fstat(fileno(c->file), &about) != 0) return refuse(r, strerror(errno));
    r->stored_size = S_ISREG(about.st_mode) ? about.st_size : 0;
    return r->stored_size <= INT32_MAX || refuse(r, "it is larger than the limit of 2 GB");
}

static void close_reader(const reader *r) {
    if (r->own.file) fclose(r->own.file);
    free(r->own.at);
}

/* Reads on until it has that many bytes in all, or the file ends. */
static bool read_up_to(reader *r, double wanted) {
    content *c = r->content;
    size_t limit = wanted < INT32_MAX ? (size_t)wanted : INT32_MAX;
    while (c->count < limit && !feof(c->file)) {
        size_t room = 2 * c->count + USUAL_HEADER < limit ? 2 * c->count + USUAL_HEADER : limit;
        uint8_t *grown = realloc(c->at, room + 1);
        if (!grown) return refuse(r, NO_MEMORY);
        c->at = grown;
        c->count += fread(c->at + c->count, 1, room - c->count, c->file);
        c->at[c->count] = 0;
        if (ferror(c->file)) return refuse(r, strerror(errno));
    }
    return true;
}

static bytes content_of(const reader *r) {
    return (bytes){r->content->at, r->content->at + r->content->count};
}

static bool read_text(reader *r) {
    const int64_t limit = MOST_SOURCE_MB << 20;
    if (r->stored_size <= limit && !read_up_to(r, (double)limit + 1)) return false;
    if (r->stored_size > limit || (int64_t)r->content->count > limit) {
        char fault[64];
        snprintf(fault, sizeof fault, "it is larger than the limit of %d MB", MOST_SOURCE_MB);
        return refuse(r, fault);
    }
    return !memchr(r->content->at, 0, r->content->count) ||
           refuse(r, "it has zero bytes in it, as UTF-16 has; save it as UTF-8 text");
}

char *read_source(const char *path, sdf_error *error) {
    reader r;
    char *text = NULL;
    if (open_reader(&r, path, error) && read_text(&r)) {
        text = strdup((const char *)r.content->at);
        if (!text) refuse(&r, NO_MEMORY);
    }
    close_reader(&r);
    return text;
}

static bool check_pixels(const char *path, double pixels, int most_pixels, sdf_error *error) {
    if (pixels <= most_pixels) return true;
    char fault[128];
    snprintf(fault, sizeof fault, "it has %.0f pixels, but the limit is %d", pixels, most_pixels);
    return refuse_path(path, fault, error);
}

/* Reads what lies after the header, unless that tells of too many pixels. */
static bool read_body(reader *r, picture_size size, int most_pixels) {
    return check_pixels(r->path, size.pixels, most_pixels, r->error) &&
           read_up_to(r, size.most_bytes);
}

static bool measure_and_decode(reader *r, int most_pixels, picture *p) {
    picture_size size;
    if (!read_up_to(r, USUAL_HEADER)) return false;
    if (r->content->count == 0) return refuse(r, "it is empty");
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

static bool discard(picture *p) {
    free(p->pixels);
    p->pixels = NULL;
    return false;
}

bool read_stored_picture(const char *path, int most_pixels, picture *p, sdf_error *error) {
    reader r;
    *p = (picture){0};
    bool done = open_reader(&r, path, error) && measure_and_decode(&r, most_pixels, p);
    close_reader(&r);
    return done || discard(p);
}

bool read_picture(const char *path, int most_pixels, picture *p, sdf_error *error) {
    if (!read_stored_picture(path, most_pixels, p, error)) return false;
    sdf_region whole = {0, 0, p->place.whole_width, p->place.whole_height};
    if (!check_pixels(path, (double)whole.width * whole.height, most_pixels, error))
        return discard(p);
    const char *fault = reframe_picture(p, whole);
    return !fault || refuse_path(path, fault, error) || discard(p);
}

bool holds_picture(const char *path) {
    reader r;
    sdf_error ignored;
    bool holds = open_reader(&r, path, &ignored) && read_up_to(&r, USUAL_HEADER) &&
                 has_known_format(content_of(&r));
    close_reader(&r);
    return holds;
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
