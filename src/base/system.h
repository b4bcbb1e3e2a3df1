/* What is particular to an operating system, besides files. */
#ifndef SDF_BASE_SYSTEM_H
#define SDF_BASE_SYSTEM_H

#include <pthread.h>
#include <sdf/base.h>

/* How many CPUs the process may use, by its affinity and its control groups. At least 1. */
int sdf_usable_cpus(void);

/* The CPUs that the quotas of a control group and its ancestors allow, rounded up, or INT_MAX.
 * `root` is where the hierarchy is mounted, and `group` a path within it. */
int sdf_cgroup_cpus(const char *root, const char *group);

/* The thread takes no asynchronous signal: those belong to the host's threads. */
bool sdf_start_thread(pthread_t *thread, void *(*run)(void *), void *argument, sdf_error *error);

/* A copy of machine code in pages that can run and cannot be written, or NULL if the system
 * refuses. */
void *sdf_map_code(const void *code, size_t size);
void sdf_unmap_code(void *pages, size_t size);

#endif
