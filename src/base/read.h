#ifndef SDF_BASE_READ_H
#define SDF_BASE_READ_H

#include "base/text.h"

/* Returns 0 or an errno. It reads no more than a little past `limit`, so the caller can tell. */
int sdf__read_file(sdf_text *text, const char *path, size_t limit);

#endif
