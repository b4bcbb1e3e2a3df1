/* --watch: drawing again whenever an input is saved. */
#include "command.h"

enum { WATCH_MS = 20 }; /* between two looks at the inputs */

/* Only an interrupt ends it, or a fault that no save can mend. */
status render_at_each_save(const request *r, status (*render)(const request *r)) {
    if (r->film.file.stream || r->film.resume)
        return complain(BAD_USAGE,
                        "--watch draws a file anew, so it does not go with --resume or -o -");
    if (find_builtin(r->scene) || !stamp_of(r->scene))
        return complain(FAILED, "--watch needs a scene file, and '%s' is none", r->scene);
    while (render(r) != BAD_USAGE)
        while (!was_saved()) nanosleep(&(struct timespec){.tv_nsec = WATCH_MS * 1000000L}, NULL);
    return BAD_USAGE;
}
