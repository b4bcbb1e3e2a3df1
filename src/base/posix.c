#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* sched_getaffinity, pwritev2, sync_file_range */
#endif
#include "base/system.h"

#if !defined(_WIN32)
#include "base/cpu.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

enum { SHORT_WAIT_MS = 20 };

/* Reads up to two numbers from a file. A word in their place, such as "max", reads as 0. */
static void read_numbers(const char *folder, const char *name, long *first, long *second) {
    char path[SDF_LONGEST_PATH + 32], line[64];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    if (!file) return;
    if (fgets(line, sizeof line, file)) {
        char *rest;
        *first = strtol(line, &rest, 10);
        if (second) *second = strtol(rest, NULL, 10);
    }
    fclose(file);
}

int sdf__cgroup_cpus(const char *root, const char *group) {
    char folder[SDF_LONGEST_PATH];
    snprintf(folder, sizeof folder, "%s%s", root, group);
    int cpus = INT_MAX;
    for (;;) {
        long quota = 0, period = 0;
        read_numbers(folder, "cpu.max", &quota, &period);       /* version 2 */
        read_numbers(folder, "cpu.cfs_quota_us", &quota, NULL); /* version 1 */
        read_numbers(folder, "cpu.cfs_period_us", &period, NULL);
        if (quota > 0 && period > 0 && (quota - 1) / period < cpus)
            cpus = (int)((quota - 1) / period + 1);
        char *slash = strrchr(folder + strlen(root), '/');
        if (!slash) return cpus;
        *slash = '\0';
    }
}

/* Each line of /proc/self/cgroup is "number:controllers:path". */
static int quota_cpus(void) {
    int cpus = INT_MAX;
    FILE *file = fopen("/proc/self/cgroup", "r");
    if (!file) return cpus;
    char line[SDF_LONGEST_PATH];
    while (fgets(line, sizeof line, file)) {
        line[strcspn(line, "\n")] = '\0';
        const char *group = strchr(line, '/');
        if (!group) continue;
        if (strncmp(line, "0::", 3) == 0)
            cpus = min_int(cpus, sdf__cgroup_cpus("/sys/fs/cgroup", group));
        else if (strstr(line, ":cpu,") || strstr(line, ":cpu:") || strstr(line, ",cpu:"))
            cpus = min_int(cpus, sdf__cgroup_cpus("/sys/fs/cgroup/cpu", group));
    }
    fclose(file);
    return cpus;
}

int sdf__usable_cpus(void) {
    int cpus = (int)sysconf(_SC_NPROCESSORS_ONLN);
#if defined(__linux__)
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cpus = CPU_COUNT(&allowed);
#endif
    return cpus < 1 ? 1 : min_int(cpus, quota_cpus());
}

int sdf__spawn(pthread_t *thread, size_t stack_size, void *(*run)(void *), void *argument) {
    sigset_t blocked, previous;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGFPE);
    sigdelset(&blocked, SIGILL);
    sigdelset(&blocked, SIGPROF);
    pthread_sigmask(SIG_BLOCK, &blocked, &previous);
    int failure = sdf__create_thread(thread, stack_size, run, argument);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return failure;
}

void *sdf__map_code(const void *code, size_t size) {
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) return NULL;
    memcpy(pages, code, size);
    if (mprotect(pages, size, PROT_READ | PROT_EXEC) == 0) return pages;
    sdf__unmap_code(pages, size);
    return NULL;
}

void sdf__unmap_code(void *pages, size_t size) {
    if (pages) munmap(pages, size);
}

size_t sdf__folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

bool sdf__is_absolute(const char *path) { return *path == '/'; }

/* The descriptor that a path names, if it is a number in one of the folders that list them. */
static int named_descriptor(char *path) {
    enum { LONGEST_NUMBER = 9 }; /* that always fits an int */
    static const char *const OWN_FOLDERS[] = {"/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"};
    char *name = path + sdf__folder_length(path), first_digit = *name;
    size_t digits = strspn(name, "0123456789");
    if (!digits || digits > LONGEST_NUMBER || name[digits]) return SDF_NO_DESCRIPTOR;

    struct stat folder, other;
    *name = '\0';
    bool has_folder = stat(*path ? path : ".", &folder) == 0;
    *name = first_digit;
    if (!has_folder) return SDF_NO_DESCRIPTOR;
    for (size_t i = 0; i < sizeof OWN_FOLDERS / sizeof *OWN_FOLDERS; i++)
        if (stat(OWN_FOLDERS[i], &other) == 0 && other.st_dev == folder.st_dev &&
            other.st_ino == folder.st_ino)
            return (int)strtol(name, NULL, 10);
    bool is_in_proc = stat("/proc/self/fd", &other) == 0 && other.st_dev == folder.st_dev;
    return is_in_proc ? SDF_FOREIGN_DESCRIPTOR : SDF_NO_DESCRIPTOR;
}

int sdf__follow_links(char *path, int *descriptor) {
    enum { MAX_LINKS = 40 }; /* as in Linux */
    for (int i = 0; i < MAX_LINKS; i++) {
        *descriptor = named_descriptor(path);
        if (*descriptor != SDF_NO_DESCRIPTOR) return 0;
        char target[SDF_LONGEST_PATH];
        ssize_t length = readlink(path, target, sizeof target);
        if (length < 0) return errno == EINVAL || errno == ENOENT ? 0 : errno;
        size_t kept = target[0] == '/' ? 0 : sdf__folder_length(path);
        if (kept + (size_t)length >= SDF_LONGEST_PATH) return ENAMETOOLONG;
        memcpy(path + kept, target, (size_t)length);
        path[kept + (size_t)length] = '\0';
    }
    return ELOOP;
}

int sdf__open_to_read(const char *path) {
    return open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
}

int sdf__open_in_place(const char *path, bool appends) {
    int descriptor =
        open(path, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC | (appends ? O_APPEND : 0));
    struct stat status;
    if (descriptor < 0 && errno == ENXIO && stat(path, &status) == 0 && S_ISFIFO(status.st_mode)) {
        poll(NULL, 0, SHORT_WAIT_MS);
        errno = EAGAIN;
    }
    return descriptor;
}

int sdf__create_file(const char *path, bool is_private) {
    return open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, is_private ? 0600 : 0666);
}

int sdf__duplicate(int descriptor) { return fcntl(descriptor, F_DUPFD_CLOEXEC, 0); }

/* Some file systems have one owner and one mode for all files, and refuse any change. */
bool sdf__inherit_access(int descriptor, const struct stat *old) {
    struct stat now;
    bool has_owner =
        fstat(descriptor, &now) == 0 && now.st_uid == old->st_uid && now.st_gid == old->st_gid;
    if (!has_owner && fchown(descriptor, old->st_uid, old->st_gid) != 0) return false;
    (void)fchmod(descriptor, old->st_mode & 0777);
    return true;
}

bool sdf__may_block(int descriptor) {
    struct stat status;
    return descriptor >= 0 && fstat(descriptor, &status) == 0 &&
           (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode) || isatty(descriptor));
}

static bool wait_for(int descriptor, short event) {
    return poll(&(struct pollfd){descriptor, event, 0}, 1, SHORT_WAIT_MS) > 0;
}

bool sdf__wait_to_read(int descriptor) { return wait_for(descriptor, POLLIN); }
bool sdf__wait_to_write(int descriptor) { return wait_for(descriptor, POLLOUT); }

/* Setting O_NONBLOCK would change the descriptor for every process that shares it. Linux can leave
 * out the wait for one write. Elsewhere, a pipe that is ready has room for PIPE_BUF bytes. */
ptrdiff_t sdf__write_what_fits(int descriptor, const void *bytes, size_t size) {
    if (!sdf__wait_to_write(descriptor)) return 0;
#if defined(RWF_NOWAIT)
    ssize_t count = pwritev2(descriptor, &(struct iovec){(void *)bytes, size}, 1, -1, RWF_NOWAIT);
    if (count >= 0 || errno == EAGAIN || errno == EPIPE) return count;
#endif
    bool never_waits = fcntl(descriptor, F_GETFL) & O_NONBLOCK;
    return write(descriptor, bytes, never_waits || size < PIPE_BUF ? size : PIPE_BUF);
}

int sdf__check_writable(int descriptor) {
    int flags = fcntl(descriptor, F_GETFL);
    return flags < 0 || (flags & O_ACCMODE) == O_RDONLY ? EBADF : 0;
}

/* Not every file system can sync. */
int sdf__sync_file(int descriptor) {
    while (fsync(descriptor) != 0)
        if (errno != EINTR) return errno == EINVAL || errno == ENOTSUP ? 0 : errno;
    return 0;
}

int sdf__start_sync(int descriptor) {
#if defined(SYNC_FILE_RANGE_WRITE)
    if (sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WAIT_BEFORE | SYNC_FILE_RANGE_WRITE) == 0)
        return 0;
    if (errno == EIO || errno == ENOSPC || errno == EDQUOT) return errno;
#endif
    return sdf__sync_file(descriptor);
}

int sdf__replace_file(const char *from, const char *to) {
    return rename(from, to) == 0 ? 0 : errno;
}
#endif
