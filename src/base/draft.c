#include "base/draft.h"

#include <errno.h>
#include <unistd.h>

enum {
    MAX_DRAFTS = 10000, /* of one process in one folder */
    COPY_BYTES = 4096   /* at a time */
};

int sdf__create_draft(sdf_draft *draft, const char *destination, const struct stat *old) {
    draft->destination = destination;
    draft->is_only_copy = false;
    for (int i = 0; i < MAX_DRAFTS; i++) {
        snprintf(draft->path, sizeof draft->path, "%.*s.sdf-%ld-%d.tmp",
                 (int)sdf__folder_length(destination), destination, (long)getpid(), i);
        draft->descriptor = sdf__create_file(draft->path, old != NULL);
        if (draft->descriptor >= 0 || errno != EEXIST) break;
    }
    if (draft->descriptor < 0) return errno;
    draft->must_be_copied = old && !sdf__inherit_access(draft->descriptor, old);
    return 0;
}

void sdf__discard_draft(sdf_draft *draft) {
    close(draft->descriptor);
    unlink(draft->path);
}

/* Copies the bytes from `start` up to `end` to the same place. Returns 0 or an errno. */
static int copy_range(int from, int to, off_t start, off_t end) {
    char piece[COPY_BYTES];
    while (start < end) {
        unsigned wanted = end - start < COPY_BYTES ? (unsigned)(end - start) : COPY_BYTES;
        if (lseek(from, start, SEEK_SET) < 0 || lseek(to, start, SEEK_SET) < 0) return errno;
        ptrdiff_t count = read(from, piece, wanted);
        if (count > 0) count = write(to, piece, (unsigned)count);
        if (count <= 0) return count < 0 ? errno : EIO;
        start += count;
    }
    return 0;
}

/* What lies past the old file's end goes first, so that a full disk spoils none of it. */
static int copy_into(sdf_draft *draft, int old) {
    off_t size = lseek(draft->descriptor, 0, SEEK_END), old_size = lseek(old, 0, SEEK_END);
    if (size < 0 || old_size < 0) return errno;
    int failure = copy_range(draft->descriptor, old, old_size, size);
    if (failure) {
        draft->is_only_copy = ftruncate(old, old_size) != 0;
        return failure;
    }
    failure = copy_range(draft->descriptor, old, 0, size < old_size ? size : old_size);
    if (!failure) failure = ftruncate(old, size) == 0 ? sdf__sync_file(old) : errno;
    draft->is_only_copy = failure != 0;
    return failure;
}

static int commit_by_copying(sdf_draft *draft) {
    int old = sdf__open_in_place(draft->destination, false);
    int failure = old < 0 ? errno : copy_into(draft, old);
    if (old >= 0) close(old);
    if (draft->is_only_copy)
        close(draft->descriptor);
    else
        sdf__discard_draft(draft);
    return failure;
}

int sdf__commit_draft(sdf_draft *draft) {
    if (draft->must_be_copied) return commit_by_copying(draft);
    int failure =
        close(draft->descriptor) == 0 ? sdf__replace_file(draft->path, draft->destination) : errno;
    if (failure) unlink(draft->path);
    return failure;
}
