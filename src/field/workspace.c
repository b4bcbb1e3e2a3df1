#include "field/workspace.h"

#include "base/memory.h"

/* It bounds the memory of a field that calls another with ever new times. */
enum { MAX_INSTANCES = 1024 };

void sdf__begin_frame(sdf_workspace *workspace, const sdf_view *view, sdf_cancel_token cancel) {
    workspace->view = view;
    workspace->cancel = cancel;
    workspace->failure.status = SDF_OK;
}

bool sdf__check_frame(const sdf_workspace *workspace, sdf_error *error) {
    if (workspace->failure.status == SDF_OK) return sdf__may_go_on(workspace->cancel, error);
    if (error) *error = workspace->failure;
    return false;
}

bool sdf__end_frame(sdf_workspace *workspace, sdf_error *error) {
    for (sdf_instance *i = workspace->instances; i; i = i->next) {
        if (i->owner && i->finish) i->finish(i);
        i->owner = NULL;
    }
    return sdf__check_frame(workspace, error);
}

void sdf__free_workspace(sdf_workspace *workspace) {
    for (sdf_instance *i = workspace->instances, *next; i; i = next) {
        next = i->next;
        sdf__release(workspace->allocator, i);
    }
    workspace->instances = NULL;
}

/* Puts one of that capacity at `place` in the list, instead of any that is there. */
static bool replace(sdf_workspace *workspace, sdf_instance **place, size_t capacity) {
    sdf_instance *old = *place;
    sdf_instance *made = sdf__allocate(
        workspace->allocator, 1, sizeof *made + SDF_CACHE_LINE + capacity, &workspace->failure);
    if (!made) return false;
    *made = (sdf_instance){.workspace = workspace,
                           .memory = sdf__on_cache_line(made + 1),
                           .capacity = capacity,
                           .next = old ? old->next : NULL};
    *place = made;
    sdf__release(workspace->allocator, old);
    return true;
}

/* Those in use come first in the list, so a frame like the last one finds the same memory. */
sdf_instance *sdf__find_instance(sdf_workspace *workspace, const void *owner, float time,
                                 size_t size) {
    sdf_instance **place = &workspace->instances;
    int in_use = 0;
    for (; *place && (*place)->owner; place = &(*place)->next, in_use++)
        if ((*place)->owner == owner && sdf_float_bits((*place)->view.time) == sdf_float_bits(time))
            return *place;
    if (in_use == MAX_INSTANCES) {
        sdf__describe(
            &workspace->failure, SDF_INVALID,
            "one frame calls more than the limit of %d compiled fields, counting each once for each time",
            MAX_INSTANCES);
        return NULL;
    }
    if ((!*place || (*place)->capacity < size) && !replace(workspace, place, size)) return NULL;
    sdf_instance *instance = *place;
    instance->owner = owner;
    instance->view = *workspace->view;
    instance->view.time = time;
    instance->is_prepared = false;
    instance->finish = NULL;
    return instance;
}

void sdf__begin_lone_frame(sdf_lone_frame *frame, float time, const sdf_allocator *allocator,
                           sdf_cancel_token cancel) {
    *frame = (sdf_lone_frame){.workspace = {.allocator = allocator, .isa = sdf__widest_isa()},
                              .view = {.resolution = {1, 1}, .time = time},
                              .callers_mode = sdf_enter_float_mode()};
    sdf__begin_frame(&frame->workspace, &frame->view, cancel);
}

bool sdf__end_lone_frame(sdf_lone_frame *frame, sdf_error *error) {
    bool done = sdf__end_frame(&frame->workspace, error);
    sdf__free_workspace(&frame->workspace);
    sdf_leave_float_mode(frame->callers_mode);
    return done;
}
