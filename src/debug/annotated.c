#include "debug/annotated.h"

static const debug_write *keep_write(const debug_write *from, sdf_arena *keep) {
    debug_write *kept = SDF_COPY(keep, from, 1);
    kept->name = sdf__format(keep, "%s", from->name);
    kept->scalars = SDF_COPY(keep, from->scalars, from->count);
    kept->is_unsigned = SDF_COPY(keep, from->is_unsigned, from->count);
    return kept;
}

debug_program sdf__keep_debug_program(const debug_program *from, sdf_arena *keep) {
    debug_program kept = {.p = sdf__ir_clone(from->p, keep)};
    SDF_COPY_LIST(keep, kept.events, from->events);
    for (debug_event *e = kept.events.at; e != SDF_LIST_END(kept.events); e++)
        if (e->write) e->write = keep_write(e->write, keep);
    return kept;
}

int sdf__place_of_node(const debug_program *d, ir_value v) {
    int i = 0;
    while (i < d->events.count - 1 && d->events.at[i].before <= v) i++;
    return d->events.at[i].place;
}
