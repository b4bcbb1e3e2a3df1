/* A hidden file that is written beside its destination, and takes its place only once it is whole
 * and on the disk. So a failure, a kill or a power cut leaves the old file or the new one.
 *
 * The new file has the owner, group and permissions of the old. Only root may give a file away, so
 * where a draft cannot have them, its bytes are copied into the old file instead. That is not one
 * step, and so the draft stays until it has succeeded. */
#ifndef SDF_BASE_DRAFT_H
#define SDF_BASE_DRAFT_H

#include "base/system.h"

enum { SDF_LONGEST_DRAFT_NAME = 64 };

typedef struct sdf_draft {
    const char *destination; /* no symbolic link; it must outlast the draft */
    char path[SDF_LONGEST_PATH + SDF_LONGEST_DRAFT_NAME];
    int descriptor;
    bool must_be_copied;
    bool is_only_copy; /* committing failed and spoilt the old file, so the draft has been left */
} sdf_draft;

/* `old` describes the file that is there, or is NULL. Returns 0 or an errno. */
int sdf__create_draft(sdf_draft *draft, const char *destination, const struct stat *old);

/* One of these ends it. The first takes a draft that has been synced, and returns 0 or an errno. */
int sdf__commit_draft(sdf_draft *draft);
void sdf__discard_draft(sdf_draft *draft);

#endif
