/* Where a file's bytes go, through a buffer.
 *
 * A path to a regular file, or to none yet, gets a draft: see draft.h. All else is written in
 * place: a stream, a pipe, a device, or a descriptor that is named by a path such as /dev/stdout.
 *
 * No call waits long. Whenever a write leaves bytes over, because they are many or a pipe is full,
 * the sink looks for a cancel before it goes on. One thread at a time may use it. */
#ifndef SDF_BASE_SINK_H
#define SDF_BASE_SINK_H

#include "base/cancel.h"

#include <sdf/file.h>

enum { SDF_SINK_BUFFER = 64 << 10 };

typedef struct sdf_sink sdf_sink;

/* The file's path and the allocator must outlast the sink. */
sdf_sink *sdf__open_sink(const sdf_file *file, const sdf_allocator *allocator,
                         sdf_cancel_token cancel, sdf_error *error);

/* After a failure or a cancel, bytes are dropped. Flushing or closing then reports it. */
void sdf__put(sdf_sink *sink, const void *bytes, size_t size);

/* The place of the next bytes, for the caller to fill at once. At most SDF_SINK_BUFFER. */
void *sdf__put_space(sdf_sink *sink, size_t size);

/* Whether a write has failed, or the call has been cancelled. */
bool sdf__sink_has_stopped(sdf_sink *sink);

bool sdf__flush_sink(sdf_sink *sink, sdf_error *error);

typedef enum sdf_sink_ending {
    SDF_DISCARD, /* closing then returns false, and leaves `error` alone */
    SDF_KEEP,
    SDF_KEEP_UNLESS_CANCELLED
} sdf_sink_ending;

/* Frees the sink. Returns whether the file is in place. */
bool sdf__close_sink(sdf_sink *sink, sdf_sink_ending ending, sdf_error *error);

#endif
