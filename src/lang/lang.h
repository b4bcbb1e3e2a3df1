/* The front end: from GLSL, HLSL and the math headers' C to IR.
 *
 *     source.c, lexer.c           files, names and tokens; errors that point at them
 *     preprocess.h                directives and macros
 *     syntax.h, parse_*.c         one syntax tree for all three languages
 *     lower.h                     type checking and IR, in one walk that inlines every call
 *     annotate.c                  what debugging needs to know of that walk
 *     entry.c, shapes.c           how each kind of program takes its inputs and gives its outputs
 *
 * "The library" is the text that is parsed before every file: include/sdf/math, and the built-in
 * functions of prelude/. */
#ifndef SDF_LANG_LANG_H
#define SDF_LANG_LANG_H

#include "debug/annotated.h"
#include "ir/rewrite.h"
#include "lang/syntax.h"
#include "lang/types.h"

/* A sampler's words, as the prelude's structs have them. The first six are uniforms. */
enum {
    SAMPLER_BASE,
    SAMPLER_WIDTH,
    SAMPLER_HEIGHT,
    SAMPLER_DEPTH,
    SAMPLER_FOOTPRINTS,
    SAMPLER_LEVELS,
    SAMPLER_FILTER,
    SAMPLER_WRAP,
    SAMPLER_COMPARES,
    SAMPLER_REFERENCE,
    SAMPLER_WORDS
};

/* The first uniform word is the last index of IR_TEXTURES. */
enum { LAST_TEXEL_WORD = 0 };

/* The caller's channels come first. Only a host's names for its own textures reach the rest. */
enum { CALLERS_CHANNELS = 32, MAX_CHANNELS = 64 };

/* What a host may say of a sampler in place of a channel's number. */
enum { SILENT_CHANNEL = -1 /* it reads as zero */, ANY_CHANNEL = -2 };

typedef struct lang_channel {
    const char *sampler; /* the type of iChannelN; NULL if nothing is bound */
    uint32_t filter, wrap;
} lang_channel;

typedef struct lang_text {
    const char *path, *text;
    size_t size;
} lang_text;

struct lang_uniform;

typedef struct lang_options {
    dialect dialect;
    const char *folder; /* ends in a slash, or is empty; NULL if there is none */
    const char *const *defines;
    int define_count;
    /* Source that goes around the file, in this order. Any may have no text. The first and the last
     * are the host's, for its macros, declarations and entry point. */
    lang_text prologue, common, epilogue;
    lang_channel channels[MAX_CHANNELS];
    bool unoptimised;
    bool has_studio; /* the library includes prelude/studio.glsl, which only exports need */
    void (*note_include)(void *host, const char *path); /* may be NULL */
    void *host;

    /* Only lowering reads the rest, and `channels` but for the types of iChannel0 to 3. So they may
     * be set in a unit once it is parsed. Both functions are called with `supplier`, and may be
     * NULL. */

    /* Whether each frame gives a uniform its value, which then must not be read by a LOAD. */
    bool (*is_supplied)(const struct lang_uniform *u, const void *supplier);

    /* The channel that a sampler has by its name alone. One that may have any takes that of its
     * `binding` or `register`, or else the first that is free. */
    int (*channel_named)(const char *name, const void *supplier);
    const void *supplier;
    bool v_runs_up; /* in HLSL's TEXCOORD */
    bool debugs;    /* its programs are to be annotated */
} lang_options;

typedef struct lang_uniform {
    const token *at, *semantic;
    const type *type;
    int word;        /* the first of its words */
    bool has_value;  /* its declaration gives one */
    bool is_indexed; /* a program reads it by a LOAD */
} lang_uniform;

/* A uniform that is a sampler, or a sampler among a uniform's elements and members. */
typedef struct lang_sampler {
    const char *name; /* such as "maps[1]" or "material.albedo" */
    const token *at;  /* where it is first read; or else, declared */
    const type *type;
    int word, channel;
    bool is_read; /* by code that can run */
} lang_sampler;

typedef struct lang_annotated {
    debug_program program;
    SDF_LIST(const token *) places;
} lang_annotated;

/* A parsed file with the library, and what lowering has learnt of it so far. */
typedef struct unit {
    sources sources;
    lang_options options;
    node *declarations[REALMS];
    SDF_LIST(lang_uniform) uniforms;
    ir_words words;                /* the uniforms' first values */
    SDF_LIST(const token *) loops; /* by a loop's source number */
    SDF_LIST(lang_sampler) samplers;
    bool has_sampling, has_d3d9_sampling; /* it may read a texture; and does by tex2D or the like */
    bool *uses_define; /* for each of the options' defines: whether the source mentions it */
    lang_annotated
        *annotated; /* if set, the next pixel shader or shape to be lowered fills it in */
    token end;
    bool reads_raw_bits; /* see raw_bits.h */
    ir_value *variables;
    int work;
    int searches; /* made so far by mentions.c */
    bool knows_writes_by_index;
} unit;

unit *sdf__parse(sdf_arena *arena, lang_text text, const lang_options *options);

/* The last definition of the user's with that name and that many parameters, or with any number if
 * `count` is -1. */
function *sdf__find_function(unit *u, const char *name, int count);

/* A whole pixel shader: from the pixel's x and y to red, green, blue, alpha, and 1 if it is kept
 * or 0 if it is discarded. */
ir *sdf__lower_pixel(unit *u, function *entry);

typedef enum hook_kind {
    HOOK_MATERIAL,
    HOOK_CAMERA,
    HOOK_LIGHT,
    HOOK_BOUNDS,
    HOOK_SKY,
    HOOK_GROUND,
    HOOK_FOG,
    HOOK_GLOW,
    HOOK_EXPOSURE,
    HOOK_KINDS
} hook_kind;

/* The functions of a file that is drawn as a shape. */
typedef struct lang_shape {
    function *map, *hooks[HOOK_KINDS]; /* any hook may be NULL */
    bool is_figure;                    /* its points have two dimensions */
    const char *notes;                 /* on functions that might be taken for hooks */
} lang_shape;

/* Finds the hooks by their names and signatures. If the file is only a shape, one with a wrong
 * signature is an error. */
lang_shape sdf__find_shape(unit *u, function *map, bool is_only_shape);

/* A program that is the body of a function that the library only declares. */
typedef struct lang_external {
    const char *name; /* NULL ends a list */
    const ir *program;
} lang_external;

/* Each makes a program of one of the library's functions. Its arguments' scalars are the inputs and
 * its result's the outputs, all as floats. The first is for those of prelude/shapes.glsl that reach
 * the user's functions. For the second, `externals` may be NULL. */
ir *sdf__lower_shape(unit *u, const char *called, const lang_shape *shape);
ir *sdf__lower_function(unit *u, const char *called, const lang_external *externals);

/* Finds the faults in the functions that no lowering has reached. */
void sdf__check_unused(unit *u);

ir_library sdf__lower_library(unit *u);

/* The library's text, which the build makes from include/sdf/math and the preludes. */
extern const char *const sdf__library_text[];
extern const char *const sdf__prelude_text[];
extern const char *const sdf__shapes_text[];
extern const char *const sdf__studio_text[];
extern const char *const sdf__glsl_text[];
extern const char *const sdf__hlsl_text[];
extern const char *const sdf__textures_text[];
extern const char *const sdf__glsl_textures_text[];
extern const char *const sdf__hlsl_textures_text[];

#endif
