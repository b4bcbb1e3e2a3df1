/* The preprocessor: directives.c reads files, macros.c expands what it reads, and condition.c
 * works out an #if. */
#ifndef SDF_LANG_PREPROCESS_H
#define SDF_LANG_PREPROCESS_H

#include "lang/source.h"

typedef struct macro {
    bool takes_arguments, expanding;
    bool pinned;       /* the caller defined it, so the file's own definition gives way */
    bool is_mentioned; /* by a file other than the one that defined it, even in a skipped group */
    SDF_LIST(name *) parameters;
    tokens body;
} macro;

typedef struct open_file {
    const token *next;
    file *file;
    int conditions;         /* that were open before it */
    int line_shift, number; /* by #line */
} open_file;

typedef struct condition {
    const token *at;
    bool taken, had_else;
} condition;

typedef struct preprocessor {
    sources *s;
    const char *folder; /* for the #includes of a file that has none of its own; may be NULL */
    void (*note_include)(void *host, const char *path);
    void *host;
    bool pinning;
    const macro *last_defined;
    int version;                /* of GLSL; or else 0 */
    bool has_version;           /* some file names it */
    bool counts_from_directive; /* #line gives its own number, as before GLSL 3.30 */
    bool in_condition;          /* so `defined` is an operator */
    int line;                   /* of the last token that was read */
    SDF_LIST(open_file) files;
    SDF_LIST(condition) conditions;
    int depth; /* of macros */
} preprocessor;

/* Appends the file's tokens to `out`, without the END_OF_FILE, which it returns. */
token sdf__preprocess(preprocessor *pp, file *f, tokens *out);

/* The next token of the open files, past any directives. */
token sdf__next_in_file(preprocessor *pp);

bool sdf__is_defined(const preprocessor *pp, const name *called, realm r);

/* Expands `from`, or if that is NULL the open files, and returns the END_OF_FILE. */
token sdf__expand(preprocessor *pp, const tokens *from, tokens *out);

/* condition.c. The second works out up to `room` expressions in a row, and returns their count. */
bool sdf__condition_holds(preprocessor *pp, const token *directive, tokens line);
int sdf__directive_numbers(preprocessor *pp, const token *directive, tokens line, int32_t *numbers,
                           int room);

/* predefined.c. A definition is NAME or NAME=VALUE. */
const macro *sdf__define(preprocessor *pp, const char *definition, dialect d);
void sdf__set_version(preprocessor *pp, int version, const char *profile);

/* Fails unless the token is a whole number that fits 32 bits. */
uint32_t sdf__integer_of(sources *s, const token *t, bool *is_unsigned);

#endif
