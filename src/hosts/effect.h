/* An effect: the passes that a host would run for a file, and what each of them reads.
 *
 * Every host describes its files in this one form, and src/shader loads nothing else. All passes
 * but the last draw into buffers, in order, and the last draws the picture. A pass reads the latest
 * picture of a buffer: this frame's if that has been drawn, and otherwise the last frame's. */
#ifndef SDF_HOSTS_EFFECT_H
#define SDF_HOSTS_EFFECT_H

#include "hosts/stand_ins.h"
#include "lang/lang.h"

enum { MAX_BUFFERS = 16, NO_BUFFER = -1 };

typedef enum input_source {
    INPUT_IDLE,   /* a keyboard or sound at which nothing happens: it is its stand-in */
    INPUT_CAMERA, /* dark, unless something else fills it */
    INPUT_BUFFER, /* another pass, or this one */
    INPUT_MEDIA,  /* a file of the host's own, by its name alone */
    INPUT_FILE,   /* a file of the user's, by its path */
    INPUT_URL     /* never fetched, so it is always missing */
} input_source;

typedef struct effect_input {
    int channel;
    const char *sampler; /* the name that has this channel, if it is not iChannelN */
    input_source source;
    const char *name;     /* of the file, or what a listing calls it */
    sdf_texture sampling; /* with no size and no pixels */
    int buffer;           /* among the passes, or NO_BUFFER if none draws it */
    bool is_previous;     /* the buffer's last frame, although this frame's has been drawn */
    bool plays;           /* a sound or a video, which has a time */
    bool has_only_red;    /* the host keeps one channel, and reads (red, 0, 0, 1) */
    bool swaps_poles;     /* a cube's top and bottom change places */
    stand_in stand_in;    /* what it is like */
} effect_input;

/* "sampler" takes a texture of any kind. */
static inline const char *sampler_type_of(sdf_texture_kind kind) {
    return kind == SDF_TEXTURE_2D      ? "sampler2D"
           : kind == SDF_TEXTURE_3D    ? "sampler3D"
           : kind == SDF_TEXTURE_CUBE  ? "samplerCube"
           : kind == SDF_TEXTURE_ARRAY ? "sampler2DArray"
                                       : "sampler";
}

/* What a buffer keeps of a colour. */
typedef enum texel_format {
    TEXEL_FLOAT, /* every bit */
    TEXEL_HALF,
    TEXEL_RGBA8,
    TEXEL_RGB8 /* with an alpha of 1 */
} texel_format;

/* A convolution pyramid is three passes in a row: its input, its first step down, and all its other
 * steps. The last two have the same code, and count how far they lie after the first. Their first
 * two inputs of the host's own are the level that a step reads, and going up, the coarser one. */
typedef enum pyramid_part { NO_PYRAMID, PYRAMID_FIRST_STEP, PYRAMID_OTHER_STEPS } pyramid_part;

/* Where a pass draws. All zeros is a 2D buffer of floats, of the picture's size. */
typedef struct pass_target {
    int width, height; /* if they are fixed */
    float scale;       /* or else of the picture's size, if it is not 0 */
    texel_format format;
    bool is_cube;
    bool is_top_first;    /* as Direct3D has its rows */
    bool keeps_discarded; /* the host does not clear it, and the pass may discard */
    pyramid_part pyramid;
} pass_target;

typedef struct effect_pass {
    const char *name; /* of its buffer */
    lang_text prologue, code, epilogue;
    const char *folder; /* as in lang_options */
    const char *entry;  /* if the epilogue has it */
    SDF_LIST(effect_input) inputs;
    pass_target target;
    bool is_back_buffer; /* the picture's code again, which is compiled only if it is read */
} effect_pass;

typedef struct effect {
    const struct shader_host *host; /* NULL if the file does not show which it is for */
    lang_text common;               /* it may have no text */
    SDF_LIST(effect_pass) passes;
    bool lists_all_inputs; /* so any other channel is empty, and not missing */
} effect;

#endif
