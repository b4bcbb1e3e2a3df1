/* What a shader's author should know, although it has loaded and draws. */
#ifndef SDF_SHADER_NOTES_H
#define SDF_SHADER_NOTES_H

#include "shader/pass.h"

#include <stdatomic.h>

typedef struct note {
    const char *lines;
    const uniform_table *table; /* if it holds only until this uniform is set; or NULL */
    const uniform *unset;
} note;

typedef struct note_list {
    SDF_LIST(note) all;
    char *text;           /* of those that hold, with room for all; or NULL */
    atomic_bool has_nans; /* the render that sets it fills in the next */
    sdf_nan_pixels nans;
} note_list;

/* While it loads: each pass once it is compiled, and then the options. */
void sdf__note_pass(note_list *notes, sdf_arena *keep, const pass *p, const pass_source *source);
void sdf__note_options(sdf_shader *shader, const bool *uses_define);

/* After a uniform is first set. */
void sdf__update_notes(note_list *notes);

/* Many renders may call it at once. */
void sdf__note_nan_pixels(note_list *notes, const sdf_nan_pixels *found);

#endif
