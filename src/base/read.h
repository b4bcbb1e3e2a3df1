/* Reading files: whole, as text, or a few bytes here and there. */
#ifndef SDF_BASE_READ_H
#define SDF_BASE_READ_H

#include "base/text.h"

/* Returns 0 or an errno. It reads no more than a little past `limit`, so the caller can tell. It
 * hears the arena's cancel, even while it waits for a pipe. */
int sdf__read_file(sdf_text *text, const char *path, size_t limit);

/* A regular file that is open for reading at any place. */
typedef struct sdf_stored_file {
    int descriptor;
    int64_t size;
} sdf_stored_file;

/* False if there is no regular file there that can be read. */
bool sdf__open_stored(sdf_stored_file *file, const char *path);
void sdf__close_stored(const sdf_stored_file *file);

/* False unless the file has all of those bytes. */
bool sdf__read_at(const sdf_stored_file *file, int64_t offset, void *bytes, size_t size);

#endif
