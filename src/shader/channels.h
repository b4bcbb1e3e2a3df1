/* What a pass's samplers read. A channel takes the first of these that it has:
 *
 *     a buffer; the caller's texture for it; the host's keyboard or sound; the file that it names;
 *     a stand-in for that file; the caller's texture for all others; a stand-in by its sampler.
 *
 * Lowering needs each channel's filter and wrap, so binding comes before it. What must be made up
 * waits until after, when it is known to be read. */
#ifndef SDF_SHADER_CHANNELS_H
#define SDF_SHADER_CHANNELS_H

#include "shader/textures.h"
#include "shader/uniforms.h"

typedef struct texture_size {
    int width, height, depth;
} texture_size;

typedef enum channel_state { CHANNEL_BOUND, CHANNEL_TO_MAKE_UP, CHANNEL_MISSING } channel_state;

typedef struct channel {
    channel_state state;
    placed_texture texture;
    int buffer;              /* or NO_BUFFER */
    bool is_previous, plays; /* as in an effect_input */
    bool is_read, has_mipmaps;
    sdf_texture_kind kind;
    texture_size size; /* as its host tells it, even if it has no texels; zeros if it has none */
    const char *feed;  /* in words */
} channel;

/* A texture that has been copied, so that others like it can share its texels. */
typedef struct copied_texture {
    const char *file; /* or NULL if it goes by its pixels' address, or its stand-in */
    stand_in stand_in;
    sdf_texture source;
    texture_loading how;
    placed_texture placed;
} copied_texture;

typedef struct missing_texture {
    const uniform *sampler;
    const effect_input *input; /* or NULL */
} missing_texture;

/* For all the passes of one effect. */
typedef struct binder {
    sdf_shader *shader;
    sdf_arena *scratch;
    const effect *effect;
    dialect dialect;
    SDF_LIST(copied_texture) copies;
    SDF_LIST(missing_texture) missing;
} binder;

struct pass;

void sdf__bind_channels(binder *b, struct pass *p, const effect_pass *from,
                        lang_channel for_lowering[MAX_CHANNELS]);
void sdf__fill_read_channels(binder *b, struct pass *p, const effect_pass *from,
                             const uniform_table *declared);

/* missing.c: gives up with one error for all that the passes read. */
void sdf__check_missing_textures(const binder *b);

/* As they are in the present frame. `number` may be SILENT_CHANNEL. */
placed_texture sdf__channel_texture(const struct pass *p, int number);
texture_size sdf__channel_size(const struct pass *p, int number, const sdf_view *view);

#endif
