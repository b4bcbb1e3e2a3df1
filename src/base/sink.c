#include "base/sink.h"

#include "base/error.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { MAX_DRAFTS = 10000 };

static bool refuse(const sdf_sink *sink, int failure, sdf_error *error) {
    return sdf__fail(error, SDF_IO, "cannot write '%.900s': %s", sink->name, strerror(failure));
}

/* Creates a hidden file beside the destination. Returns an errno. */
static int open_draft(sdf_sink *sink, const struct stat *old) {
    for (int i = 0; i < MAX_DRAFTS; i++) {
        snprintf(sink->draft, sizeof sink->draft, "%.*s.sdf-%ld-%d.tmp",
                 (int)sdf__folder_length(sink->destination), sink->destination, (long)getpid(), i);
        if ((sink->stream = sdf__create_file(sink->draft, old))) return 0;
        if (errno != EEXIST) break;
    }
    return errno;
}

/* Renaming must replace the file that a symbolic link names, not the link. */
static int open_path(sdf_sink *sink, const char *path) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        sink->stream = fopen(path, "wb");
        return sink->stream ? 0 : errno;
    }
    if (exists && access(path, W_OK) != 0) return errno;
    if (!*path) return ENOENT;
    if (snprintf(sink->destination, sizeof sink->destination, "%s", path) >= SDF_LONGEST_PATH)
        return ENAMETOOLONG;
    int failure = sdf__follow_links(sink->destination);
    return failure ? failure : open_draft(sink, exists ? &old : NULL);
}

bool sdf__open_sink(sdf_sink *sink, const sdf_file *file, sdf_error *error) {
    *sink = (sdf_sink){.stream = file->stream,
                       .borrowed = file->stream != NULL,
                       .name = file->path ? file->path : "the stream"};
    int failure = sink->borrowed ? 0 : open_path(sink, sink->name);
    return !failure || refuse(sink, failure, error);
}

static void note_failure(sdf_sink *sink) {
    if (!sink->failure) sink->failure = errno ? errno : EIO;
}

void sdf__put(sdf_sink *sink, const void *bytes, size_t size) {
    if (!sink->failure && fwrite(bytes, 1, size, sink->stream) != size) note_failure(sink);
}

bool sdf__flush_sink(sdf_sink *sink, sdf_error *error) {
    if (!sink->failure && fflush(sink->stream) != 0) note_failure(sink);
    return !sink->failure || refuse(sink, sink->failure, error);
}

bool sdf__close_sink(sdf_sink *sink, bool keep, sdf_error *error) {
    if ((sink->borrowed ? fflush(sink->stream) : fclose(sink->stream)) != 0) note_failure(sink);
    if (*sink->draft) {
        if (keep && !sink->failure)
            sink->failure = sdf__replace_file(sink->draft, sink->destination);
        if (!keep || sink->failure) unlink(sink->draft);
    }
    return keep && (!sink->failure || refuse(sink, sink->failure, error));
}

bool sdf__file_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
}
