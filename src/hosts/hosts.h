/* What the programs that run shaders give them. Each host has a file with one `shader_host` in it:
 * its table of uniforms, how it loads textures, and how its files are known and split into passes.
 *
 * A file does not say which host it is for. So a uniform's name means what any host means by it,
 * and the rest goes by the names that the file mentions. */
#ifndef SDF_HOSTS_HOSTS_H
#define SDF_HOSTS_HOSTS_H

#include "hosts/effect.h"
#include "hosts/scan.h"

/* What a uniform is given in each frame. */
typedef enum uniform_role {
    ROLE_NONE, /* it keeps its value */
    ROLE_TIME,
    ROLE_RESOLUTION,
    ROLE_FRAME,
    ROLE_TIME_STEP,
    ROLE_FRAME_RATE,
    ROLE_MOUSE, /* zero, but the host's in an export */
    ROLE_DATE,
    ROLE_DEFAULT,  /* the table's value, unless the declaration gives one */
    ROLE_IDENTITY, /* the same, for a square matrix */
    ROLE_ASPECT,   /* the table's value, whose first number is multiplied by width / height */
    ROLE_CHANNEL_SIZES,
    ROLE_CHANNEL_TIMES,
    ROLE_TEXTURE_SIZE,  /* of the sampler whose name, with "Resolution", is its own */
    ROLE_CUBE_FACE,     /* the directions across, down and towards the face that is being drawn */
    ROLE_PYRAMID_LEVEL, /* these three are of the step that is being drawn */
    ROLE_PYRAMID_LEVELS,
    ROLE_PYRAMID_RISES,
    ROLE_SAMPLER, /* where its texture lies, and its size */
    ROLE_COUNT
} uniform_role;

static inline bool is_clock_role(uniform_role role) {
    return role == ROLE_TIME || role == ROLE_FRAME || role == ROLE_DATE ||
           role == ROLE_CHANNEL_TIMES;
}

typedef struct host_uniform {
    const char *name; /* NULL ends a table. A * stands for any text. */
    uniform_role role;
    int count; /* of numbers in `value`; a uniform of another size is not the host's */
    const float *value;
    bool is_common_word; /* so it is the host's only in a file that is known to be */
} host_uniform;

/* The last members of a row. */
#define HOST_VALUE(...)                                                                            \
    .count = sizeof((const float[]){__VA_ARGS__}) / sizeof(float), .value = (const float[]) {      \
        __VA_ARGS__                                                                                \
    }

/* A texture that comes with a host, by its sampler's name. */
typedef struct stock_texture {
    const char *sampler; /* NULL ends a table */
    stand_in stand_in;
    bool is_always_there; /* so it needs no asking for */
} stock_texture;

typedef struct shader_host {
    const host_uniform *uniforms;
    const char *numbered_sampler; /* this and a number N is channel N; or NULL */
    const stock_texture *stock;   /* or NULL */

    /* How it loads the user's pictures. The last two go with SDF_FILTER_HOST. */
    bool loads_top_first; /* so that v = 0 is the top, even in GLSL */
    bool has_no_mipmaps, decodes_srgb;
    bool v_runs_up; /* in HLSL's TEXCOORD */

    /* Optional. An effect starts as one pass, which is the file as it is. */
    bool (*recognises)(const scanned_file *source);
    void (*describe)(effect *e, const scanned_file *source);
} shader_host;

extern const shader_host sdf__shadertoy, sdf__vs_code, sdf__glsl_viewer, sdf__bonzomatic,
    sdf__windows_terminal, sdf__glsl_sandbox;

/* Of a GLSL or HLSL file, and of Shadertoy's JSON. */
effect sdf__describe_file(const scanned_file *source);
effect sdf__describe_json(sdf_arena *arena, lang_text text);

/* What a host gives a uniform, or NULL. `known` and `semantic` may be NULL. */
const host_uniform *sdf__host_uniform(const shader_host *known, const char *name,
                                      const char *semantic, int size);

/* The channel that a sampler has by the number in its name, or ANY_CHANNEL. */
int sdf__numbered_channel(const char *sampler);

/* For the hosts' own files. */

/* The number that is all the rest of a name after that prefix, or -1. */
int sdf__number_after(const char *name, const char *prefix);

/* Adds an input on the first channel that is free among those for a host's own textures. */
void sdf__add_named_input(sdf_arena *arena, effect_pass *p, effect_input input);

/* Adds a copy of the picture's pass before it, which draws into that target. The picture's inputs
 * from its own pass then read the copy's last frame. */
void sdf__add_back_buffer(sdf_arena *arena, effect *e, pass_target target);

/* Shadertoy's texture for a sound: a row of spectrum and a row of waveform. */
effect_input sdf__silent_sound(int channel);

static inline lang_text host_text(const char *text) {
    return (lang_text){"(the host)", text, text ? strlen(text) : 0};
}

#endif
