/* Noticing that a scene has been saved. */
#include "command.h"

#include <sys/stat.h>
#include <time.h>

/* Editors write in place or rename over the file; one that is missing is being replaced. */
static uint64_t stamp_of(const char *path, uint64_t stamp) {
    struct stat s;
    if (!path) return stamp;
    if (stat(path, &s) != 0) return 0;
    const uint64_t parts[] = {s.st_ino, (uint64_t)s.st_size, (uint64_t)s.st_mtim.tv_sec,
                              (uint64_t)s.st_mtim.tv_nsec};
    for (size_t i = 0; stamp && i < sizeof parts / sizeof *parts; i++)
        stamp = (stamp ^ parts[i]) * 0x100000001b3u;
    return stamp;
}

bool was_saved(const request *r, uint64_t *stamp) {
    uint64_t now = stamp_of(r->common, stamp_of(r->scene, 1));
    if (!now || now == *stamp) return false;
    *stamp = now;
    return true;
}

status render_at_each_save(const request *r, status (*render)(const request *r)) {
    uint64_t stamp = 0;
    if (r->film.file.stream || r->film.resume)
        return complain(BAD_USAGE,
                        "--watch draws a file anew, so it does not go with --resume or -o -");
    if (!was_saved(r, &stamp))
        return complain(FAILED, "--watch needs a scene file, and cannot find '%s'", r->scene);
    catch_interrupts();
    while (!interrupted()) {
        if (render(r) == BAD_USAGE) return BAD_USAGE;
        while (!interrupted() && !was_saved(r, &stamp))
            nanosleep(&(struct timespec){.tv_nsec = POLL_MS * 1000000L}, NULL);
    }
    return DONE;
}
