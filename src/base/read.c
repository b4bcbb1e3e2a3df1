#include "base/read.h"

#include "base/system.h"

#include <errno.h>
#include <unistd.h>

enum { PIECE_BYTES = 4096 };

typedef struct reading {
    sdf_text *text;
    int descriptor;
    size_t limit;
    int failure;
} reading;

static void read_all(void *argument) {
    reading *r = argument;
    char piece[PIECE_BYTES];
    while (!r->failure && (size_t)r->text->count <= r->limit) {
        sdf__check_cancel(r->text->arena);
        if (!sdf__wait_to_read(r->descriptor)) continue;
        ptrdiff_t count = read(r->descriptor, piece, sizeof piece);
        if (count < 0 && errno != EINTR && errno != EAGAIN) r->failure = errno;
        if (count >= 0) sdf__append(r->text, piece, (size_t)count);
        if (count == 0) return;
    }
}

int sdf__read_file(sdf_text *text, const char *path, size_t limit) {
    reading r = {text, sdf__open_to_read(path), limit, 0};
    if (r.descriptor < 0) return errno;
    bool has_ended = sdf__try(text->arena, read_all, &r, text->arena->error);
    close(r.descriptor);
    if (!has_ended) sdf__escape(text->arena);
    return r.failure;
}

/* Even to open a FIFO or a device has effects, so its kind is checked first. */
bool sdf__open_stored(sdf_stored_file *file, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return false;
    *file = (sdf_stored_file){sdf__open_to_read(path), status.st_size};
    return file->descriptor >= 0;
}

void sdf__close_stored(const sdf_stored_file *file) { close(file->descriptor); }

bool sdf__read_at(const sdf_stored_file *file, int64_t offset, void *bytes, size_t size) {
    return offset >= 0 && lseek(file->descriptor, offset, SEEK_SET) == offset &&
           read(file->descriptor, bytes, (unsigned)size) == (ptrdiff_t)size;
}
