/* Noticing that a scene, or a file that it reads, has been saved. */
#include "command.h"

#include <string.h>

enum { POLL_MS = 20 };

typedef struct watched {
    struct watched *next;
    uint64_t stamp;
    char path[];
} watched;

static watched *files;

void forget_files(void) {
    for (watched *next; files; files = next) {
        next = files->next;
        free(files);
    }
}

void note_file(const char *path) {
    for (const watched *w = files; w; w = w->next)
        if (strcmp(w->path, path) == 0) return;
    watched *w = malloc(sizeof *w + strlen(path) + 1);
    if (!w) return;
    *w = (watched){files, stamp_of(path)};
    memcpy(w->path, path, strlen(path) + 1);
    files = w;
}

/* One that is missing is being replaced. */
bool was_saved(void) {
    for (const watched *w = files; w; w = w->next) {
        uint64_t stamp = stamp_of(w->path);
        if (stamp && stamp != w->stamp) return true;
    }
    return false;
}

status render_at_each_save(const request *r, status (*render)(const request *r)) {
    if (r->film.file.stream || r->film.resume)
        return complain(BAD_USAGE,
                        "--watch draws a file anew, so it does not go with --resume or -o -");
    if (find_builtin(r->scene) || !stamp_of(r->scene))
        return complain(FAILED, "--watch needs a scene file, and '%s' is none", r->scene);
    catch_interrupts();
    while (!interrupted()) {
        if (render(r) == BAD_USAGE) return BAD_USAGE;
        while (!interrupted() && !was_saved())
            nanosleep(&(struct timespec){.tv_nsec = POLL_MS * 1000000L}, NULL);
    }
    return DONE;
}
