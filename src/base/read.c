#include "base/read.h"

#include <errno.h>
#include <stdio.h>

typedef struct reading {
    sdf_text *text;
    FILE *file;
    size_t limit;
    int failure;
} reading;

static void read_all(void *argument) {
    reading *r = argument;
    char piece[16384];
    for (size_t count = 1; count && (size_t)r->text->count <= r->limit;) {
        count = fread(piece, 1, sizeof piece, r->file);
        if (ferror(r->file)) r->failure = errno;
        sdf__append(r->text, piece, count);
    }
}

int sdf__read_file(sdf_text *text, const char *path, size_t limit) {
    reading r = {text, fopen(path, "rb"), limit, 0};
    if (!r.file) return errno;
    bool read = sdf__try(text->arena, read_all, &r, text->arena->error);
    fclose(r.file);
    if (!read) sdf__escape(text->arena);
    return r.failure;
}
