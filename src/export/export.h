/* IR to GLSL and HLSL. */
#ifndef SDF_EXPORT_EXPORT_H
#define SDF_EXPORT_EXPORT_H

#include "base/text.h"
#include "opt/passes.h"

/* The only uniform words that an exported program may read. The frame is an integer. */
enum {
    HOST_TIME,
    HOST_RESOLUTION,
    HOST_FRAME = HOST_RESOLUTION + 3,
    HOST_TIME_STEP,
    HOST_FRAME_RATE,
    HOST_MOUSE,
    HOST_DATE = HOST_MOUSE + 4,
    HOST_WORDS = HOST_DATE + 4
};

typedef struct export_options {
    bool hlsl;
    bool plain;  /* as in sdf_export: it uses the driver's own functions, and is inexact */
    bool is_map; /* the program takes a point and gives a distance, not a pixel and a colour */
    const char *origin; /* a file's name */
    const ir_library *library;
    ir_words textures;
} export_options;

const char *sdf__export_text(ir *p, const export_options *options);

/* The rest is shared by the exporter's own files. */
typedef struct exporter {
    sdf_arena *arena;
    const export_options *options;
    bool needs_helper[IR_OP_COUNT];
    bool reads[IR_MEMORIES];
} exporter;

/* A function's statements, and in `outputs` an expression for each of its outputs. */
void sdf__export_body(exporter *e, sdf_text *out, ir *p, const char *const *inputs,
                      const char **outputs);

/* An operation's text, with $a, $b and $c for its operands. It notes the helpers that it calls. */
const char *sdf__export_spelling(exporter *e, ir_op op);
void sdf__export_helpers(exporter *e, sdf_text *out);

#endif
