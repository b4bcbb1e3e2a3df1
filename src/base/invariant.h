/* Checked builds, which `make CHECKED=1` and the sanitizers make, assert the library's invariants
 * and verify the IR after every pass. Other builds evaluate none of it, and never abort. */
#ifndef SDF_BASE_INVARIANT_H
#define SDF_BASE_INVARIANT_H

#ifndef SDF_CHECKED
#define SDF_CHECKED 0
#endif

#if SDF_CHECKED
#include <assert.h>
#define SDF_ASSERT(condition) assert(condition)
#else
#define SDF_ASSERT(condition) ((void)sizeof(condition))
#endif

#endif
