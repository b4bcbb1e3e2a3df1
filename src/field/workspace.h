/* What a kernel that was made at run time gets from the thread that runs it. */
#ifndef SDF_FIELD_WORKSPACE_H
#define SDF_FIELD_WORKSPACE_H

#include <sdf/base.h>
#include <sdf/stage.h>
#include <stdatomic.h>

enum { SDF_CACHE_LINE = 64 };

typedef struct sdf_workspace {
    char *memory;  /* as much as the field or stage asks for, starting on a cache line */
    bool prepared; /* false until the kernel has first run in this frame */
    const sdf_view *view;
    atomic_bool *cancelled; /* a kernel that fails sets this too */
    sdf_error failure;      /* SDF_OK until then */
    void (*finish)(
        struct sdf_workspace *workspace); /* if a kernel has set it, to let go of things */
} sdf_workspace;

/* Call once the frame is over. */
static inline void sdf__finish_workspace(sdf_workspace *workspace) {
    if (workspace->finish) workspace->finish(workspace);
    workspace->finish = NULL;
}

static inline char *sdf__on_cache_line(void *memory) {
    return (char *)memory + (-(uintptr_t)memory & (SDF_CACHE_LINE - 1));
}

#endif
