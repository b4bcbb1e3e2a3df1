/* A pass's uniforms: those that a host supplies in each frame, and those that the caller sets. */
#ifndef SDF_SHADER_UNIFORMS_H
#define SDF_SHADER_UNIFORMS_H

#include "hosts/hosts.h"
#include "lang/lang.h"

#include <sdf/shader.h>

typedef struct uniform {
    const char *name;
    int word, size;     /* its first, and how many it has */
    uniform_role role;  /* until the caller sets it */
    int channel;        /* of a sampler; -1 for one that reads as zero */
    bool is_vector;     /* so it may be given only its first few numbers */
    bool is_indexed;    /* a program may read it by a LOAD */
    bool keeps_framing; /* setting it does not move a shape's default camera */
} uniform;

typedef struct uniform_table {
    SDF_LIST(uniform) uniforms;   /* of two with one name, the later hides the earlier */
    ir_words words;               /* the memory IR_UNIFORMS; it starts with LAST_TEXEL_WORD */
    uint8_t *scalars;             /* of each word: its type, as a `scalar` */
    SDF_LIST(uniform *) supplied; /* once it is kept: those that had a role */
} uniform_table;

/* A copy, sorted by name. */
uniform_table sdf__keep_uniforms(const uniform_table *table, sdf_arena *keep);

struct pass;

/* The words for one frame. */
void sdf__fill_uniforms(const struct pass *p, const sdf_view *view, uint32_t *words);

bool sdf__has_uniform(const sdf_shader *shader, const char *name, uniform_role role);

#endif
