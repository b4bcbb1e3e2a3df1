/* Where a file's bytes go. A regular file is written under another name and renamed when it is
 * whole; a stream, pipe or device is written as it is. */
#ifndef SDF_BASE_SINK_H
#define SDF_BASE_SINK_H

#include "base/system.h"

#include <sdf/file.h>

typedef struct sdf_sink {
    FILE *stream;
    bool borrowed;
    int failure;      /* the errno of the first write that failed */
    const char *name; /* for messages */
    char destination[SDF_LONGEST_PATH];
    char draft[SDF_LONGEST_PATH + 64]; /* empty if there is none */
} sdf_sink;

bool sdf__open_sink(sdf_sink *sink, const sdf_file *file, sdf_error *error);

/* A failure is kept for sdf__flush_sink to report. */
void sdf__put(sdf_sink *sink, const void *bytes, size_t size);
bool sdf__flush_sink(sdf_sink *sink, sdf_error *error);

/* With `keep`, puts the file in place. Without, drops it, leaves `error` alone and returns false.
 */
bool sdf__close_sink(sdf_sink *sink, bool keep, sdf_error *error);

/* Whether a regular file with something in it has that path. */
bool sdf__file_exists(const char *path);

#endif
