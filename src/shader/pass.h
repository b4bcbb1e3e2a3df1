/* One pass of a shader: its programs, and the uniforms and textures that they read. */
#ifndef SDF_SHADER_PASS_H
#define SDF_SHADER_PASS_H

#include "field/field.h"
#include "prune/prune.h"
#include "render/pixel_stage.h"
#include "shader/channels.h"
#include "shader/uniforms.h"

/* The programs that a pass may have. All inputs and outputs are floats. */
typedef enum program_kind {
    PIXEL_PROGRAM, /* from a pixel's x and y to red, green, blue, alpha, and perhaps if it is kept
                    */
    DISTANCE_PROGRAM, /* from a point to the distance, and perhaps the glow; never -0 */
    MATERIAL_PROGRAM, /* from a point and its normal to an sdf_material; never -0 */
    HOOKS_PROGRAM,    /* from nothing to those of prelude/shapes.glsl's sdf_hooks */
    WORK_PROGRAM,     /* for debugging: from a pixel's x and y to its work */
    PROGRAM_KINDS
} program_kind;

/* That last one gives the look, and then the bounds. */
enum { HOOKED_BOUNDS = SDF_LOOK_NUMBERS, HOOK_OUTPUTS = HOOKED_BOUNDS + 6 };

typedef struct shape_hooks {
    uint32_t parts;  /* of the look, as bits; see field/hooks.h */
    int light_count; /* 0 if the default lights stay */
    bool has_bounds, material_sees_normal, is_figure;
} shape_hooks;

/* What a front end makes of a pass, in scratch memory. */
typedef struct pass_source {
    const char *path;
    ir *programs[PROGRAM_KINDS]; /* the first; or else the second, and perhaps the others */
    ir *compact[PROGRAM_KINDS];  /* the same as less code, for exports; or NULL */
    lang_annotated *annotated[PROGRAM_KINDS]; /* for debugging; or NULL */
    shape_hooks hooks;
    const char *notes; /* or NULL */
    ir_library library;
    uniform_table uniforms;
    const token *const *loops; /* where each was written, by its source number; NULL if nowhere */
    int loop_count;
    const bool *uses_define; /* as in a unit; or NULL */
} pass_source;

typedef struct program {
    const ir *written; /* before any pass, for exports; NULL if there is no such program */
    bool reads_time;   /* or any other clock */
    machine machine;
    prune_program *analysis;            /* or NULL */
    size_t machine_at, prune_thread_at; /* within an instance */

    /* For debugging: */
    debug_program annotated;
    const token *places; /* or else NULL */
    int place_count;
} program;

typedef struct pass {
    struct sdf_shader *shader;
    const char *path;
    program programs[PROGRAM_KINDS];
    shape_hooks hooks;
    uniform_table uniforms;
    channel *channels; /* MAX_CHANNELS of them; NULL if it has no source */
    const token *loops;
    size_t instance_size;
    struct sdf_pixel_stage stage; /* of a whole pixel shader */
    sdf_field field;              /* of a shape */
} pass;

static inline bool has_program(const pass *p, program_kind kind) {
    return p->programs[kind].written != NULL;
}

/* pass.c. A pass is fit to free even if compiling gives up. */
void sdf__compile_pass(struct sdf_shader *shader, pass *p, const pass_source *source);
void sdf__free_programs(pass *p);

/* program.c: a pass in one thread's instance, whose owner is the pass. */
void sdf__lay_out_instance(pass *p);
void sdf__prepare_pass(sdf_instance *instance);

/* Returns false if the frame has stopped, as it does when a loop passes the limit. */
bool sdf__run_program(sdf_instance *instance, program_kind kind, exec_call *call);

/* NULL if the program has no analysis, or the frame has failed. */
prune_thread *sdf__prune_thread_of(sdf_instance *instance, program_kind kind);

/* pixels.c and shape.c */
struct sdf_pixel_stage sdf__pixel_stage_of(pass *p);
sdf_field sdf__field_of(const pass *p);

/* What the `bounds` hook gives for the workspace's frame. `data` is the pass. */
sdf_bounds sdf__hooked_bounds(sdf_workspace *workspace, const void *data);

#endif
