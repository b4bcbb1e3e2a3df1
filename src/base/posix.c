#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* sched_getaffinity */
#endif
#include "base/system.h"

#if !defined(_WIN32)
#include "base/cpu.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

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

FILE *sdf__create_file(const char *path, const struct stat *old) {
    int descriptor =
        open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? old->st_mode & 0777 : 0666);
    if (descriptor < 0) return NULL;
    if (old) (void)fchmod(descriptor, old->st_mode & 0777); /* undoes the umask, where it can */
    FILE *file = fdopen(descriptor, "wb");
    if (file) return file;
    close(descriptor);
    unlink(path);
    errno = ENOMEM;
    return NULL;
}

int sdf__follow_links(char *path) {
    enum { MAX_LINKS = 40 };
    for (int i = 0; i < MAX_LINKS; i++) {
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

int sdf__replace_file(const char *from, const char *to) {
    return rename(from, to) == 0 ? 0 : errno;
}
#endif
