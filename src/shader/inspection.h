/* Replaying chosen pixels of one frame, in every pass that draws it. probe.c and profile.c listen.
 */
#ifndef SDF_SHADER_INSPECTION_H
#define SDF_SHADER_INSPECTION_H

#include "debug/replay.h"
#include "shader/shader.h"

typedef struct inspection {
    /* From the caller: */
    sdf_shader *shader;
    int width, height;
    const sdf_region *pixels; /* only the corner of each counts */
    int pixel_count;
    void (*note_event)(struct inspection *i, const debug_event *event);
    void (*note_end)(struct inspection *i); /* of one pixel's replay; may be NULL */
    void *listener;

    /* While those run: */
    sdf_arena arena; /* the caller clears it */
    const pass *pass;
    program_kind kind;
    replay replay;
    double pixels_drawn; /* by this pass, for each of the picture's */
} inspection;

/* Fails unless the shader was loaded for debugging. */
bool sdf__can_inspect(const sdf_shader *shader, sdf_error *error);

bool sdf__inspect_frame(inspection *i, sdf_renderer *renderer, const sdf_scene *scene,
                        sdf_error *error);

static inline const token *inspected_place(const inspection *i, int place) {
    return &i->pass->programs[i->kind].places[place];
}

#endif
