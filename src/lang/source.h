/* Files, names and tokens, and errors that point at them. */
#ifndef SDF_LANG_SOURCE_H
#define SDF_LANG_SOURCE_H

#include "base/text.h"

#include <string.h>

enum {
    MAX_SOURCE_BYTES = 4 << 20, /* of all files together */
    MAX_TOKENS = 1 << 21,       /* that macros make, counting each rescan */
    MAX_NESTING = 1000,         /* of brackets, statements, operators and calls together */
    MAX_INCLUDE_DEPTH = 64,
    MAX_MACRO_DEPTH = 256,
    MAX_VARIABLE_SIZE = 1 << 16, /* numbers in one variable, and in all that change */
    MAX_WORK = 1 << 23           /* expressions and statements, with every call inlined */
};

/* The library is include/sdf/math and the preludes: C, with GLSL's types and HLSL's conversions. */
typedef enum dialect { GLSL, HLSL, LIBRARY } dialect;

/* The user and the library each have a name space of their own. */
typedef enum realm { USERS, OURS, REALMS } realm;

/* Of a name such as "A::b", in HLSL; see parse_names.c. */
typedef enum name_meaning { PLAIN_NAME, QUALIFIED_NAME, MEMBER_NAME, METHOD_NAME } name_meaning;

/* Each spelling is held once. */
typedef struct name {
    const char *text;
    struct name *next;
    struct macro *macro[REALMS];
    struct symbol *global[REALMS];
    int local; /* one more than the number of its innermost local symbol, or 0 */
    struct function *functions[REALMS];
    const struct type *global_type[REALMS];
    bool is_type[REALMS];
    bool is_written[REALMS];  /* some variable of this name is assigned to */
    bool is_written_by_index; /* see sdf__is_written_by_index */
    bool has_outputs;         /* some function of this name has an out parameter */
    bool has_effects;         /* the library's function of this name discards or asserts */
    bool is_method;           /* of some struct of the user's */
    uint8_t meaning;          /* a name_meaning */
    struct name *local_name;  /* while HLSL is parsed: what a local of this name has become */
    const struct type *builtin_type[LIBRARY + 1];
} name;

typedef struct file {
    const char *path;
    const char *text; /* with every newline as \n, and continued lines joined */
    dialect dialect;
    SDF_LIST(int) joins; /* where */
    bool once;
    struct file *kept; /* its copy, once sdf__keep_places has made one */
    struct file *previous;
} file;

typedef enum token_kind { END_OF_FILE, IDENTIFIER, NUMBER, STRING, PUNCTUATOR, STRAY } token_kind;

typedef struct token {
    name *name;
    const file *file; /* what a macro makes stands where the macro was used */
    int offset, line;
    uint16_t length;
    uint8_t kind;
    bool starts_line, after_space;
    bool painted;     /* it named a macro that was being expanded, and stays as it is */
    bool is_resolved; /* its name is the full one; see parse_names.c */
} token;

typedef SDF_LIST(token) tokens;

typedef struct sources {
    sdf_arena *arena;
    name **names;
    int name_count, bucket_count;
    file *last_file;
    size_t bytes;
    int tokens_made;
    const token *site; /* the user's code that a failure within the library is blamed on */
} sources;

name *sdf__name(sources *s, const char *text, size_t length);
static inline name *sdf__name_of(sources *s, const char *text) {
    return sdf__name(s, text, strlen(text));
}

/* HLSL's object.f(...) is a call of sdf_method_f(object, ...). */
static inline name *sdf__method_name(sources *s, const char *text) {
    return sdf__name_of(s, sdf__format(s->arena, "sdf_method_%s", text));
}

file *sdf__add_file(sources *s, const char *path, const char *text, size_t size, dialect d);

/* Ends with END_OF_FILE. */
tokens sdf__lex(sources *s, const file *f);

static inline bool is(const token *t, const char *text) {
    return t->name->text[0] == text[0] && strcmp(t->name->text, text) == 0;
}
static inline realm realm_of(const token *t) { return t->file->dialect == LIBRARY ? OURS : USERS; }

/* Whether the token is among words that are separated by spaces. */
bool sdf__is_among(const token *t, const char *words);

/* "file:line:column: kind: message". An error also shows the line, with a mark under the token. */
const char *sdf__diagnostic(sdf_arena *arena, const token *at, const char *kind,
                            const char *message);

/* Copies of the tokens, with their files, that are good for diagnostics and no more. */
const token *sdf__keep_places(const token *const *places, int count, sdf_arena *keep);

/* `notes` are further diagnostics, or "". */
_Noreturn void sdf__reject_with(sources *s, const token *at, const char *message,
                                const char *notes);
#define sdf__reject(s, at, ...) sdf__reject_with(s, at, sdf__format((s)->arena, __VA_ARGS__), "")

#endif
