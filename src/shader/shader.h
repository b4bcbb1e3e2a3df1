/* A loaded shader: one pass, or a host's several.
 *
 * A pass is a whole pixel shader, which the renderer runs as its pixel stage (pixels.c), or a
 * shape, which is a field (shape.c). A front end hands over its IR (pass.h), and a shader keeps
 * nothing else of the source. */
#ifndef SDF_SHADER_SHADER_H
#define SDF_SHADER_SHADER_H

#include "base/compile.h"
#include "shader/buffers.h"
#include "shader/notes.h"
#include "shader/pass.h"

typedef struct framing_request {
    float from, to;
    bool has_bounds;
    sdf_bounds bounds;
} framing_request;

/* How a shape was last framed. It stands until a uniform is set, or another is asked for. */
typedef struct framing {
    bool is_valid;
    framing_request request;
    sdf_scene scene;
    sdf_bounds solid; /* empty if it has no end */
} framing;

/* One that the caller can ask about; see listing.c. */
typedef struct listed_uniform {
    const pass *pass;
    const uniform *uniform;
} listed_uniform;

struct sdf_shader {
    sdf_arena arena;
    sdf_shader_options options; /* but for the renderer, its pointers hold only while it loads */
    sdf_isa isa;
    pass passes[MAX_BUFFERS + 1]; /* the buffers in order, then the picture */
    texture_store textures;
    buffer_set buffers;
    framing framing;
    note_list notes;
    SDF_LIST(listed_uniform) listed[2]; /* the other uniforms, and then the samplers */
    int version;                        /* counts the changes to uniforms that a program indexes */
};

static inline pass *last_pass(sdf_shader *shader) { return &shader->passes[shader->buffers.count]; }

/* listing.c: call it once every pass is compiled. */
void sdf__list_shader(sdf_shader *shader);

/* Fills in a new shader's passes, with sdf__compile_pass. It may be run twice; see base/compile.h.
 */
typedef void shader_front_end(sdf_shader *shader, void *argument, sdf_arena *scratch);

/* `options` may be NULL. */
sdf_shader *sdf__create_shader(const sdf_shader_options *options, shader_front_end *front_end,
                               void *argument, sdf_error *error);

#endif
