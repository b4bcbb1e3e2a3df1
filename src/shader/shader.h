/* A loaded shader: one pass, or Shadertoy's several. */
#ifndef SDF_SHADER_SHADER_H
#define SDF_SHADER_SHADER_H

#include "exec/machine.h"
#include "field/compiled_field.h"
#include "lang/lang.h"
#include "prune/region_cache.h"
#include "render/pixel_stage.h"

#include <sdf/shader.h>

enum { MAX_BUFFERS = 4, NO_BUFFER = -1 };

/* Where a texture lies among the shader's words, as prelude/textures.glsl reads it. */
typedef struct placed_texture {
    uint32_t base;
    int width, height, depth, levels;
    sdf_texture_kind kind;
} placed_texture;

typedef struct channel {
    placed_texture texture;
    int buffer; /* or NO_BUFFER */
} channel;

/* What a uniform is given in each frame, unless it has been set. */
typedef enum role {
    FIXED,
    TIME,
    RESOLUTION,
    FRAME,
    TIME_STEP,
    FRAME_RATE,
    MOUSE,
    DATE,
    ASPECT,
    CHANNEL_SIZES,
    SAMPLER
} role;

/* The programs of a pass. A whole pixel shader has only the first. */
enum { PIXELS = 0, DISTANCE = 0, MATERIAL, POSE, PROGRAMS };

typedef struct pass {
    struct sdf_shader *shader;
    unit *unit;
    function *entry;
    lang_shape shape; /* if there is no entry */
    ir_library library;
    ir *program; /* the first, optimised */
    machine machines[PROGRAMS];
    size_t memory_at[PROGRAMS], memory_size; /* within a workspace, after its head */
    analysis *analyses;                      /* of DISTANCE and MATERIAL */
    size_t lists_at[POSE], pruner_at[POSE];
    role *roles; /* of unit->uniforms */
    channel channels[MAX_CHANNELS];
    struct sdf_pixel_stage stage;
    struct sdf_compiled_field field;
} pass;

/* Each buffer has two pictures, so that it can read one while it draws the other. */
typedef struct buffer {
    placed_texture pictures[2];
    int latest;
    bool has_mipmaps;
} buffer;

/* Where a builder's parameter lies among the floats of channel 0; -1 for nowhere. */
typedef struct parameter_use {
    const char *name;
    int at, count;
} parameter_use;

struct sdf_shader {
    sdf_arena arena;
    sdf_shader_options options; /* the pointers in it hold only while it loads */
    sdf_isa isa;
    pass passes[MAX_BUFFERS + 1]; /* the buffers in order, then the picture */
    int buffer_count;

    uint32_t *words; /* of all textures, and after them the buffers */
    size_t word_count, texture_words;
    int version; /* of the textures */

    parameter_use *parameters; /* by name */
    int parameter_count;

    buffer buffers[MAX_BUFFERS];
    bool has_feedback;
    struct {
        bool valid;
        int width, height, frame;
        float time;
        double fps;
    } drawn; /* what the buffers hold */

    bool is_framed; /* of a shape: until a uniform is set */
    sdf_scene framed;
    bool has_end;
    sdf_bounds solid; /* as it was framed, if it has */
    char *own_memory;
};

static inline pass *last_pass(sdf_shader *shader) { return &shader->passes[shader->buffer_count]; }

/* load.c */
void sdf__compile_pass(sdf_shader *shader, pass *p, lang_text text, lang_options *options,
                       bool is_buffer);
void sdf__bind_texture(sdf_shader *shader, pass *p, lang_options *options, int number,
                       const sdf_texture *texture);

/* shadertoy.c */
void sdf__compile_shadertoy(sdf_shader *shader, lang_text json, const lang_options *options);

/* textures.c. Placing one moves the shader's words, and gives up if it cannot. */
placed_texture sdf__place_texture(sdf_shader *shader, sdf_texture_kind kind, int width, int height,
                                  int depth, bool mipmaps);
placed_texture sdf__copy_texture(sdf_shader *shader, const sdf_texture *texture, bool bottom_first);
float *sdf__texels(const sdf_shader *shader, placed_texture t, int level);
void sdf__make_mipmaps(const sdf_shader *shader, placed_texture t);

/* uniforms.c */
void sdf__assign_roles(pass *p, const char *time_uniform);
void sdf__keep_parameters(sdf_shader *shader, const parameter_use *uses, int count);
bool sdf__has_role(const sdf_shader *shader, const char *called, role r);
void sdf__fill_uniforms(const pass *p, const sdf_view *view, uint32_t *words);

/* kernels.c */
void sdf__lay_out_memory(pass *p);
sdf_field sdf__field_of(const pass *p);
bool sdf__run_program(const pass *p, int program, sdf_workspace *workspace, exec_call *call);

bool sdf__run_on(const pass *p, const machine *m, size_t memory_at, sdf_workspace *workspace,
                 exec_call *call);

/* pixels.c */
void sdf__draw_pixels(const void *batch, const void *data);

/* pruned.c */
bool sdf__run_pruned(const pass *p, int program, surveyor *s, const exec_call *whole);

/* buffers.c */
bool sdf__draw_buffers(void *data, sdf_renderer *renderer, sdf_scene *scene, const sdf_shot *shot,
                       sdf_error *error);

#endif
