/* Reads Shadertoy's JSON into its passes, and what each of them reads. */
#ifndef SDF_HOSTS_SHADERTOY_H
#define SDF_HOSTS_SHADERTOY_H

#include "lang/lang.h"

#include <sdf/shader.h>

enum { MAX_BUFFERS = 4, NO_BUFFER = -1 };

typedef enum toy_source {
    TOY_SILENT, /* the keyboard, sound or a camera, which read as zero */
    TOY_BUFFER,
    TOY_MEDIA
} toy_source;

typedef struct toy_input {
    int channel;
    toy_source source;
    sdf_texture sampling; /* with no size and no pixels */
    int buffer;           /* among the passes, or NO_BUFFER if none draws it */
    const char *file;     /* of media: its own name, with no folder */
} toy_input;

typedef struct toy_pass {
    lang_text code;
    SDF_LIST(toy_input) inputs;
} toy_pass;

typedef struct toy {
    lang_text common;                 /* it may have no text */
    toy_pass passes[MAX_BUFFERS + 1]; /* the buffers in running order, and then the image */
    int buffer_count;
} toy;

toy sdf__read_shadertoy(sdf_arena *arena, lang_text text);

#endif
