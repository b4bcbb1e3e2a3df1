/* What a thread brings to a frame.
 *
 * A compiled field or pixel shader needs memory of its own on each thread, filled in afresh for
 * each frame. That is an instance. A workspace holds a thread's instances, makes each when it is
 * first wanted, and keeps their memory for the next frame. Every batch of points carries the
 * workspace, so a field can find its instance even when another field calls it. */
#ifndef SDF_FIELD_WORKSPACE_H
#define SDF_FIELD_WORKSPACE_H

#include "base/cancel.h"
#include "base/cpu.h"

#include <sdf/stage.h>

typedef struct sdf_workspace sdf_workspace;

typedef struct sdf_instance {
    const void *owner; /* NULL while it is spare */
    sdf_view view;     /* the frame's, but with the time that it was asked for */
    sdf_workspace *workspace;
    char *memory; /* it starts on a cache line */
    size_t capacity;
    bool is_prepared;                          /* for the owner to set */
    void (*finish)(struct sdf_instance *self); /* optional: called when the frame is over */
    struct sdf_instance *next;
} sdf_instance;

/* It starts as all zeros but for the first two. */
struct sdf_workspace {
    const sdf_allocator *allocator;
    sdf_isa isa;
    sdf_instance *instances;

    /* Of the present frame: */
    const sdf_view *view;
    sdf_cancel_token cancel;
    sdf_error failure; /* SDF_OK until a kernel fails, which fails the frame */
};

/* The view must last until the frame's end. */
void sdf__begin_frame(sdf_workspace *workspace, const sdf_view *view, sdf_cancel_token cancel);

/* Each returns false if the frame has failed or been cancelled. */
bool sdf__check_frame(const sdf_workspace *workspace, sdf_error *error);
bool sdf__end_frame(sdf_workspace *workspace, sdf_error *error);

void sdf__free_workspace(sdf_workspace *workspace);

/* The owner's instance for that time in this frame. If there is no memory, the frame fails and this
 * returns NULL. */
sdf_instance *sdf__find_instance(sdf_workspace *workspace, const void *owner, float time,
                                 size_t size);

/* Then no result of the frame will be used, and kernels may return at once. */
static inline bool sdf__has_stopped(const sdf_workspace *workspace) {
    return workspace->failure.status != SDF_OK || sdf__is_cancelled(workspace->cancel);
}

/* A frame for a call that has no renderer: on the calling thread, in the library's floating-point
 * mode, and with memory that lasts no longer. No picture has been asked for, so it is frame 0 of
 * one that is 1x1. */
typedef struct sdf_lone_frame {
    sdf_workspace workspace;
    sdf_view view;
    sdf_float_mode callers_mode;
} sdf_lone_frame;

/* `allocator` may be NULL. */
void sdf__begin_lone_frame(sdf_lone_frame *frame, float time, const sdf_allocator *allocator,
                           sdf_cancel_token cancel);
bool sdf__end_lone_frame(sdf_lone_frame *frame, sdf_error *error);

#endif
