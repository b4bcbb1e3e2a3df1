/* A pass's uniforms: those that a host supplies in each frame, and those that the caller sets.
 *
 *     declared.c   makes the table from a file's declarations
 *     uniforms.c   keeps it, and fills in its words for a frame
 *     setting.c    sdf_set_uniform */
#ifndef SDF_SHADER_UNIFORMS_H
#define SDF_SHADER_UNIFORMS_H

#include "hosts/hosts.h"
#include "lang/lang.h"

#include <sdf/shader.h>

/* Enough of a type to find a part of it by a path such as `[2].color.x`. */
typedef struct uniform_type {
    const char *name;
    int size, count; /* its words; and its elements, columns, components or members */
    bool is_vector;  /* or a scalar */
    const struct uniform_type *element; /* NULL for a scalar or a struct */
    const struct uniform_member *members;
} uniform_type;

typedef struct uniform_member {
    const char *name;
    int offset;
    const uniform_type *type;
} uniform_member;

/* A struct is listed, and so is each of its members, as in "u.time". An array's elements are not.
 */
typedef struct uniform {
    const char *name;
    int word, size; /* its first, and how many it has */
    uniform_role role;
    int channel;              /* of a sampler, or whose size it is; -1 for one that reads as zero */
    const uniform_type *type; /* in the shader's arena; NULL for floats that have no declaration */
    const token *at;          /* its declaration, if that is the user's; gone once it is kept */
    bool is_vector;           /* so it may be given only its first few numbers */
    bool is_indexed;          /* a program may read it by a LOAD */
    bool keeps_framing;       /* setting it does not move a shape's default camera */
    bool has_value;           /* its declaration gives one */
    bool is_implicit;         /* the library or the host declares it */
    bool is_read;             /* by a program */
} uniform;

typedef struct uniform_table {
    SDF_LIST(uniform) uniforms; /* of two with one name, the later hides the earlier */
    ir_words words;             /* the memory IR_UNIFORMS; it starts with LAST_TEXEL_WORD */
    uint8_t *scalars;           /* of each word: its type, as a `scalar` */

    /* Once it is kept: */
    SDF_LIST(uniform *) supplied; /* those that have a role */
    bool *is_set;                 /* of each word: the caller has set it, so no host does */
} uniform_table;

/* Who gives a file's uniforms their values, and its samplers their channels. */
typedef struct supplier {
    const shader_host *host;  /* or NULL */
    const char *time_uniform; /* or NULL */
    const effect_pass *pass;
    sdf_arena *scratch;
} supplier;

/* Sets the unit's options that ask the supplier, which must outlast its lowering. */
void sdf__set_supplier(unit *u, const supplier *s);

/* Of a unit that has been lowered. Only the types go into `keep`. */
uniform_table sdf__list_uniforms(const unit *u, sdf_arena *keep);

/* Marks those that the program reads, of a table that is not yet kept. */
void sdf__mark_read_uniforms(uniform_table *table, const ir *program);

/* A copy, sorted by name. */
uniform_table sdf__keep_uniforms(const uniform_table *table, sdf_arena *keep);

/* The last of a kept table whose name is that many characters of the text, or NULL. */
uniform *sdf__find_uniform(const uniform_table *table, const char *name, size_t length);

/* The nearest that a word of that type can hold. */
uint32_t sdf__uniform_word(scalar s, double number);

static inline bool is_set_at_all(const uniform_table *table, const uniform *u) {
    return memchr(table->is_set + u->word, true, (size_t)u->size) != NULL;
}

struct pass;

/* Changes those of a uniform's first `count` words that its host gives in that frame. */
void sdf__supply_uniform(const struct pass *p, const uniform *u, const sdf_view *view,
                         uint32_t *words, int count);

/* All the words for one frame. */
void sdf__fill_uniforms(const struct pass *p, const sdf_view *view, uint32_t *words);

/* A still is the nearest frame of a film at this rate. */
enum { STILL_FPS = 60 };
double sdf__frame_of_still(float time);

#endif
