/* All that differs between operating systems: posix.c, or windows.c. */
#ifndef SDF_BASE_SYSTEM_H
#define SDF_BASE_SYSTEM_H

#include "base/error.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { SDF_LONGEST_PATH = 4096 };

/* How many CPUs the process may use, by its affinity and its control groups. At least 1. */
int sdf__usable_cpus(void);

/* The CPUs that the quotas of a Linux control group and its ancestors allow, rounded up, or
 * INT_MAX. `root` is where the hierarchy is mounted, and `group` a path within it. */
int sdf__cgroup_cpus(const char *root, const char *group);

/* pthread_create, with a stack of that size unless it is 0. */
static inline int sdf__create_thread(pthread_t *thread, size_t stack_size, void *(*run)(void *),
                                     void *argument) {
    pthread_attr_t attributes;
    int failure = pthread_attr_init(&attributes);
    if (failure) return failure;
    if (stack_size) failure = pthread_attr_setstacksize(&attributes, stack_size);
    if (!failure) failure = pthread_create(thread, &attributes, run, argument);
    pthread_attr_destroy(&attributes);
    return failure;
}

/* The same, for a thread that takes no asynchronous signal: those belong to the host's. */
int sdf__spawn(pthread_t *thread, size_t stack_size, void *(*run)(void *), void *argument);

static inline bool sdf__start_thread(pthread_t *thread, void *(*run)(void *), void *argument,
                                     sdf_error *error) {
    int failure = sdf__spawn(thread, 0, run, argument);
    return !failure || sdf__fail(error, SDF_NO_MEMORY, "cannot start a thread: %s; ask for fewer",
                                 strerror(failure));
}

/* A number for the calling thread, which no other living thread has. It is never 0. */
static inline uintptr_t sdf__thread_number(void) { return (uintptr_t)pthread_self(); }

/* A copy of machine code in pages that can run and cannot be written, or NULL if the system
 * refuses. */
void *sdf__map_code(const void *code, size_t size);
void sdf__unmap_code(void *pages, size_t size);

/* Of the part before the file's own name. */
size_t sdf__folder_length(const char *path);
bool sdf__is_absolute(const char *path);

enum { SDF_NO_DESCRIPTOR = -1, SDF_FOREIGN_DESCRIPTOR = -2 };

/* Makes a path of up to SDF_LONGEST_PATH name the file that a symbolic link leads to. It stops at a
 * name for an open descriptor, such as /dev/fd/1, and gives its number: or SDF_FOREIGN_DESCRIPTOR
 * if it is another process's. Returns 0 or an errno. */
int sdf__follow_links(char *path, int *descriptor);

/* Each of these returns a descriptor that child processes do not get, or -1 with errno set. */

/* It does not wait for a FIFO's writer. */
int sdf__open_to_read(const char *path);
/* To write what is there. A FIFO with no reader gives EAGAIN, after a short wait. */
int sdf__open_in_place(const char *path, bool appends);
/* A new file to write and read, which only its owner may if it is private. EEXIST if one is there.
 */
int sdf__create_file(const char *path, bool is_private);
int sdf__duplicate(int descriptor);

/* Gives a file the owner, group and permissions of `old`. False if the first two are not allowed.
 */
bool sdf__inherit_access(int descriptor, const struct stat *old);

/* Whether a write may have to wait for another process, as to a pipe, a socket or a terminal. */
bool sdf__may_block(int descriptor);

/* Each waits a small part of a second at most, so that the caller can look for a cancel. The first
 * two return whether the descriptor is ready. The third returns what `write` does, or 0. */
bool sdf__wait_to_read(int descriptor);
bool sdf__wait_to_write(int descriptor);
ptrdiff_t sdf__write_what_fits(int descriptor, const void *bytes, size_t size);

/* Each of these returns 0 or an errno. */

int sdf__check_writable(int descriptor);
/* Waits until all that has been written is on the disk. */
int sdf__sync_file(int descriptor);
/* The same, but it may wait only for what was written before the last such call. */
int sdf__start_sync(int descriptor);
/* Renames in one step, over any file that is there. */
int sdf__replace_file(const char *from, const char *to);

#endif
