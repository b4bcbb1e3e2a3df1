#include "base/sink.h"

#include "base/draft.h"
#include "base/invariant.h"
#include "base/memory.h"

#include <errno.h>
#include <unistd.h>

enum {
    LONGEST_WRITE = 1 << 20,
    /* A draft goes to the disk in steps of this size. One sync at its end could take many seconds,
     * and would hear no cancel. */
    SYNC_STEP = 8 << 20
};

typedef enum route {
    TO_STREAM,            /* the host's, through stdio */
    TO_STREAM_DESCRIPTOR, /* past stdio, which could not stop waiting for a full pipe */
    TO_OWN_DESCRIPTOR,
    TO_DRAFT
} route;

struct sdf_sink {
    const sdf_allocator *allocator;
    sdf_cancel_token cancel;
    const char *name; /* for messages */
    route route;
    FILE *stream;
    int descriptor;
    bool may_block;
    int failure; /* the first errno, or ECANCELED */
    size_t buffered, unsynced;
    char buffer[SDF_SINK_BUFFER];
    char destination[SDF_LONGEST_PATH]; /* the path, with its links followed */
    sdf_draft draft;
};

bool sdf__sink_has_stopped(sdf_sink *sink) {
    if (!sink->failure && sdf__is_cancelled(sink->cancel)) sink->failure = ECANCELED;
    return sink->failure != 0;
}

static void note_errno(sdf_sink *sink) { sink->failure = errno ? errno : EIO; }

static bool report(const sdf_sink *sink, sdf_error *error) {
    if (!sink->failure) return true;
    if (sink->failure == ECANCELED) return sdf__fail(error, SDF_CANCELLED, "cancelled");
    if (sink->route == TO_DRAFT && sink->draft.is_only_copy)
        return sdf__fail(error, SDF_IO, "cannot write '%.400s': %s; the whole file is in '%.400s'",
                         sink->name, strerror(sink->failure), sink->draft.path);
    return sdf__fail(error, SDF_IO, "cannot write '%.900s': %s", sink->name,
                     strerror(sink->failure));
}

/* Opening */

/* What the host has put into the stream must come out first. */
static void open_stream(sdf_sink *sink, FILE *stream) {
    sink->stream = stream;
    sink->descriptor = fileno(stream);
    sink->may_block = sdf__may_block(sink->descriptor);
    sink->route = sink->may_block ? TO_STREAM_DESCRIPTOR : TO_STREAM;
    if (!sink->may_block) return;
    sink->failure = sdf__check_writable(sink->descriptor);
    while (!sdf__sink_has_stopped(sink) && !sdf__wait_to_write(sink->descriptor)) continue;
    if (!sink->failure && fflush(stream) != 0) note_errno(sink);
}

static void take_descriptor(sdf_sink *sink, int descriptor) {
    if (descriptor < 0) note_errno(sink);
    sink->route = TO_OWN_DESCRIPTOR;
    sink->descriptor = descriptor;
    sink->may_block = sdf__may_block(descriptor);
}

/* A FIFO opens only once it has a reader. */
static void open_in_place(sdf_sink *sink, bool appends) {
    int descriptor;
    while ((descriptor = sdf__open_in_place(sink->destination, appends)) < 0 && errno == EAGAIN)
        if (sdf__sink_has_stopped(sink)) return;
    take_descriptor(sink, descriptor);
}

/* Renaming needs no right to the old file, so that is checked here. */
static void open_draft(sdf_sink *sink, const struct stat *old) {
    if (old && access(sink->destination, W_OK) != 0) {
        note_errno(sink);
        return;
    }
    sink->route = TO_DRAFT;
    sink->failure = sdf__create_draft(&sink->draft, sink->destination, old);
    sink->descriptor = sink->draft.descriptor;
}

/* Renaming must replace the file that a symbolic link names, not the link. */
static void open_path(sdf_sink *sink, const char *path) {
    int named = SDF_NO_DESCRIPTOR;
    if (!*path)
        sink->failure = ENOENT;
    else if (snprintf(sink->destination, SDF_LONGEST_PATH, "%s", path) >= SDF_LONGEST_PATH)
        sink->failure = ENAMETOOLONG;
    else
        sink->failure = sdf__follow_links(sink->destination, &named);
    if (!sink->failure && named >= 0) sink->failure = sdf__check_writable(named);
    if (sink->failure) return;

    struct stat old;
    bool exists = stat(sink->destination, &old) == 0, is_file = exists && S_ISREG(old.st_mode);
    if (named >= 0)
        take_descriptor(sink, sdf__duplicate(named));
    else if (named == SDF_FOREIGN_DESCRIPTOR || (exists && !is_file))
        open_in_place(sink, is_file);
    else
        open_draft(sink, exists ? &old : NULL);
}

sdf_sink *sdf__open_sink(const sdf_file *file, const sdf_allocator *allocator,
                         sdf_cancel_token cancel, sdf_error *error) {
    sdf_sink *sink = sdf__allocate(allocator, 1, sizeof *sink, error);
    if (!sink) return NULL;
    memset(sink, 0, sizeof *sink);
    sink->allocator = allocator;
    sink->cancel = cancel;
    sink->name = file->path ? file->path : "the stream";
    if (file->stream)
        open_stream(sink, file->stream);
    else
        open_path(sink, sink->name);
    if (report(sink, error)) return sink;
    sdf__release(allocator, sink);
    return NULL;
}

/* Writing */

/* Returns how many of the bytes it wrote, which may be none. */
static size_t write_some(sdf_sink *sink, const char *bytes, size_t size) {
    if (size > LONGEST_WRITE) size = LONGEST_WRITE;
    if (sink->route == TO_STREAM) {
        errno = 0;
        if (fwrite(bytes, 1, size, sink->stream) != size) note_errno(sink);
        return size;
    }
    ptrdiff_t count = sink->may_block ? sdf__write_what_fits(sink->descriptor, bytes, size)
                                      : write(sink->descriptor, bytes, (unsigned)size);
    if (count < 0) {
        if (errno != EINTR && errno != EAGAIN) note_errno(sink);
        return 0;
    }
    sink->unsynced += (size_t)count;
    if (sink->route == TO_DRAFT && sink->unsynced >= SYNC_STEP) {
        sink->failure = sdf__start_sync(sink->descriptor);
        sink->unsynced = 0;
    }
    return (size_t)count;
}

static void write_all(sdf_sink *sink, const char *bytes, size_t size) {
    if (sink->failure || !size) return;
    size_t written = write_some(sink, bytes, size);
    while (written < size && !sdf__sink_has_stopped(sink))
        written += write_some(sink, bytes + written, size - written);
}

static void empty_buffer(sdf_sink *sink) {
    write_all(sink, sink->buffer, sink->buffered);
    sink->buffered = 0;
}

void *sdf__put_space(sdf_sink *sink, size_t size) {
    SDF_ASSERT(size <= SDF_SINK_BUFFER);
    if (size > SDF_SINK_BUFFER - sink->buffered) empty_buffer(sink);
    sink->buffered += size;
    return sink->buffer + sink->buffered - size;
}

void sdf__put(sdf_sink *sink, const void *bytes, size_t size) {
    if (size <= SDF_SINK_BUFFER) {
        memcpy(sdf__put_space(sink, size), bytes, size);
        return;
    }
    empty_buffer(sink);
    write_all(sink, bytes, size);
}

bool sdf__flush_sink(sdf_sink *sink, sdf_error *error) {
    empty_buffer(sink);
    if (!sink->failure && sink->route == TO_STREAM && fflush(sink->stream) != 0) note_errno(sink);
    return report(sink, error);
}

/* Closing */

/* Returns whether all has been written, and is still wanted. */
static bool finish(sdf_sink *sink, sdf_sink_ending ending) {
    if (ending == SDF_DISCARD || !sdf__flush_sink(sink, NULL)) return false;
    if (sink->route == TO_DRAFT) sink->failure = sdf__sync_file(sink->descriptor);
    return ending == SDF_KEEP ? !sink->failure : !sdf__sink_has_stopped(sink);
}

bool sdf__close_sink(sdf_sink *sink, sdf_sink_ending ending, sdf_error *error) {
    bool keeps = finish(sink, ending);
    if (sink->route == TO_DRAFT && keeps) sink->failure = sdf__commit_draft(&sink->draft);
    if (sink->route == TO_DRAFT && !keeps) sdf__discard_draft(&sink->draft);
    if (sink->route == TO_OWN_DESCRIPTOR && close(sink->descriptor) != 0 && keeps) note_errno(sink);
    bool is_in_place = ending != SDF_DISCARD && report(sink, error);
    sdf__release(sink->allocator, sink);
    return is_in_place;
}
