/* Types. A value of any type is a flat list of scalars. */
#ifndef SDF_LANG_TYPES_H
#define SDF_LANG_TYPES_H

#include "lang/source.h"

/* In the order in which they convert. */
typedef enum scalar { BOOL, INT, UINT, FLOAT } scalar;

typedef enum type_kind { VOID, NUMERIC, ARRAY, STRUCT } type_kind;

typedef struct member {
    const token *at, *semantic;
    const struct type *type;
    int offset;
} member;

/* A matrix is a list of vectors: columns in GLSL, and rows in HLSL. */
typedef struct type {
    type_kind kind;
    int size; /* in scalars */
    scalar scalar;
    int width, count;           /* scalars in a vector; and vectors, elements or members */
    const struct type *element; /* of an array, whose count is 0 if it is yet to be known; or the
                                   texel of a sampler, if that is no vec4 */
    const member *members, **by_name; /* in order, and as sdf__find_member searches them */
    const token *at;                  /* a struct's name */
    int depth;                        /* of arrays and structs */
} type;

extern const type sdf__void_type;

const type *sdf__numeric_type(scalar s, int width, int count);
static inline const type *sdf__scalar_type(scalar s) { return sdf__numeric_type(s, 1, 1); }
static inline const type *sdf__vector_type(scalar s, int width) {
    return sdf__numeric_type(s, width, 1);
}
static inline const type *with_scalar(const type *t, scalar s) {
    return sdf__numeric_type(s, t->width, t->count);
}

static inline bool is_scalar(const type *t) { return t->kind == NUMERIC && t->size == 1; }
static inline bool is_matrix(const type *t) { return t->kind == NUMERIC && t->count > 1; }

/* Or a scalar. */
static inline bool is_vector(const type *t) { return t->kind == NUMERIC && t->count == 1; }

/* The library's structs whose names start with "sampler". */
static inline bool is_sampler(const type *t) {
    return t->kind == STRUCT && realm_of(t->at) == OURS &&
           strncmp(t->at->name->text, "sampler", 7) == 0;
}

/* The numeric type or void that the token names in its dialect, or NULL. */
const type *sdf__builtin_type(const token *t);

const type *sdf__array_type(sources *s, const token *at, const type *element, int64_t count);
const type *sdf__struct_type(sources *s, const token *at, member *members, int count);

/* The struct's first member of that name, or NULL. */
const member *sdf__find_member(const type *t, const name *called);

bool sdf__same_type(const type *a, const type *b);

/* What scalar number i of a value is. */
scalar sdf__scalar_at(const type *t, int i);

const char *sdf__type_name(sdf_arena *arena, const type *t, dialect d);

#endif
