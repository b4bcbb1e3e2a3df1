/* What is particular to a processor. */
#ifndef SDF_BASE_CPU_H
#define SDF_BASE_CPU_H

#include <sdf/base.h>
#include <sdf/kernel.h>

sdf_isa sdf__widest_isa(void);

/* Runs the kernel for `isa`, or the widest one below it that the table has. */
static inline void sdf__run_kernel(const sdf_kernels *kernels, sdf_isa isa, const void *batch,
                                   const void *data) {
    int i = (int)isa;
    while (!kernels->on[i]) i--;
    kernels->on[i](batch, data);
}

/* Defines `static const sdf_kernels name`, which calls lane(batch, i) for each i below
 * batch->count. */
#define SDF_LANE_KERNELS(name, batch_type, lane)                                                   \
    SDF_STAMP_LANES(name, batch_type, lane(sdf_batch, sdf_lane))                                   \
    static const sdf_kernels name = SDF_KERNELS(name);

enum { SDF_CACHE_LINE = 64 };

/* The size, rounded up to whole cache lines. */
static inline size_t sdf__whole_lines(size_t size) {
    return (size + SDF_CACHE_LINE - 1) / SDF_CACHE_LINE * SDF_CACHE_LINE;
}

/* The first address from there on that starts a cache line. */
static inline char *sdf__on_cache_line(void *memory) {
    return (char *)memory + (sdf__whole_lines((uintptr_t)memory) - (uintptr_t)memory);
}

/* `count`, rounded up to a multiple of SDF_LANES. */
static inline int sdf__padded(int count) { return (count + SDF_LANES - 1) & -SDF_LANES; }

static inline int min_int(int a, int b) { return a < b ? a : b; }
static inline int max_int(int a, int b) { return a > b ? a : b; }

/* One iteration of a wait that spins. */
void sdf__relax(void);

#endif
