/* What compiling and exporting run in: scratch memory that is given back, and enough stack.
 *
 * The compiler recurses as deep as its input nests, and a host's thread may have only 128 KB of
 * stack. So work starts on the caller's thread with a small budget, which ordinary input stays
 * within. If it passes that, it starts over on a thread with a large stack while the caller waits.
 */
#ifndef SDF_BASE_COMPILE_H
#define SDF_BASE_COMPILE_H

#include "base/arena.h"

typedef void sdf_compile_work(void *argument, sdf_arena *scratch);

/* sdf__try for work with two arenas: what must outlast it goes in `keep`, and all else in
 * `scratch`, which has keep's allocator and cancel token. The work may be run twice, so it must
 * begin by undoing whatever an earlier run left outside the scratch. */
bool sdf__run_compiler(sdf_arena *keep, sdf_compile_work *work, void *argument, sdf_error *error);

#endif
