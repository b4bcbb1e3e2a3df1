#include "lang/types.h"

#include <stdlib.h>

const type sdf__void_type = {.kind = VOID};

#define SHAPE(s, w, c)                                                                             \
    { .kind = NUMERIC, .size = (w) * (c), .scalar = (s), .width = (w), .count = (c) }
#define COUNTS(s, w)                                                                               \
    { SHAPE(s, w, 1), SHAPE(s, w, 2), SHAPE(s, w, 3), SHAPE(s, w, 4) }
#define SHAPES(s)                                                                                  \
    { COUNTS(s, 1), COUNTS(s, 2), COUNTS(s, 3), COUNTS(s, 4) }
static const type NUMERICS[4][4][4] = {SHAPES(BOOL), SHAPES(INT), SHAPES(UINT), SHAPES(FLOAT)};

const type *sdf__numeric_type(scalar s, int width, int count) {
    return &NUMERICS[s][width - 1][count - 1];
}

typedef enum shapes {
    SCALAR = 1,
    VECTOR = 2,
    SQUARE = 4,
    OBLONG = 8,
    ANY_SHAPE = SCALAR | VECTOR | OBLONG
} shapes;

/* A stem and its sizes, as in vec3, mat2x4 and float3x3. Every float has 32 bits. */
static const struct {
    const char *stem;
    scalar scalar;
    unsigned shapes[LIBRARY + 1];
} STEMS[] = {
    {"float", FLOAT, {SCALAR, ANY_SHAPE, SCALAR}},
    {"int", INT, {SCALAR, ANY_SHAPE, SCALAR}},
    {"uint", UINT, {SCALAR, ANY_SHAPE, SCALAR}},
    {"bool", BOOL, {SCALAR, ANY_SHAPE, SCALAR}},
    {"vec", FLOAT, {VECTOR, 0, VECTOR}},
    {"ivec", INT, {VECTOR, 0, VECTOR}},
    {"uvec", UINT, {VECTOR, 0, VECTOR}},
    {"bvec", BOOL, {VECTOR, 0, VECTOR}},
    {"mat", FLOAT, {SQUARE | OBLONG, 0, SQUARE | OBLONG}},
    {"half", FLOAT, {0, ANY_SHAPE, 0}},
    {"fixed", FLOAT, {0, ANY_SHAPE, 0}},
    {"min16float", FLOAT, {0, ANY_SHAPE, 0}},
    {"min16int", INT, {0, ANY_SHAPE, 0}},
    {"min16uint", UINT, {0, ANY_SHAPE, 0}},
    {"min10float", FLOAT, {0, ANY_SHAPE, 0}},
    {"min12int", INT, {0, ANY_SHAPE, 0}},
    {"float32_t", FLOAT, {0, ANY_SHAPE, 0}},
    {"dword", UINT, {0, SCALAR, 0}},
    {"int32_t", INT, {0, ANY_SHAPE, SCALAR}},
    {"uint32_t", UINT, {0, ANY_SHAPE, SCALAR}},
    {"sdf_vec", FLOAT, {VECTOR, VECTOR, VECTOR}},
    {"sdf_mat", FLOAT, {SQUARE, SQUARE, SQUARE}},
};

static const type *find_builtin(const token *t) {
    dialect d = t->file->dialect;
    if (is(t, "void")) return &sdf__void_type;
    if (d == HLSL && sdf__is_among(t, "vector matrix"))
        return sdf__numeric_type(FLOAT, 4, is(t, "matrix") ? 4 : 1);
    for (size_t i = 0; i < SDF_COUNT(STEMS); i++) {
        if (t->name->text[0] != STEMS[i].stem[0] ||
            strncmp(t->name->text, STEMS[i].stem, strlen(STEMS[i].stem)) != 0)
            continue;
        const char *rest = t->name->text + strlen(STEMS[i].stem),
                   *sizes = d == HLSL ? "1234" : "234";
        unsigned allowed = STEMS[i].shapes[d];
        if (!rest[0] && allowed & SCALAR) return sdf__scalar_type(STEMS[i].scalar);
        if (!rest[0] || !strchr(sizes, rest[0])) continue;
        if (!rest[1] && allowed & (VECTOR | SQUARE))
            return sdf__numeric_type(STEMS[i].scalar, rest[0] - '0',
                                     allowed & SQUARE ? rest[0] - '0' : 1);
        if (allowed & OBLONG && rest[1] == 'x' && rest[2] && strchr(sizes, rest[2]) && !rest[3])
            return sdf__numeric_type(STEMS[i].scalar, rest[2] - '0', rest[0] - '0');
    }
    return NULL;
}

const type *sdf__builtin_type(const token *t) {
    static const type none = {0};
    const type **known = &t->name->builtin_type[t->file->dialect];
    if (!*known) *known = find_builtin(t);
    if (!*known) *known = &none;
    return *known == &none ? NULL : *known;
}

static const type *compound(sources *s, const token *at, type t, int64_t size) {
    enum { DEEPEST = 32 };
    if (size > MAX_VARIABLE_SIZE)
        sdf__reject(s, at, "this holds more than the limit of %d numbers", MAX_VARIABLE_SIZE);
    if (t.depth > DEEPEST)
        sdf__reject(s, at, "arrays and structs nest deeper than the limit of %d", DEEPEST);
    t.size = (int)size;
    return SDF_COPY(s->arena, &t, 1);
}

const type *sdf__array_type(sources *s, const token *at, const type *element, int64_t count) {
    if (element->kind == VOID) sdf__reject(s, at, "an array's elements need a type with a size");
    return compound(
        s, at,
        (type){.kind = ARRAY, .count = (int)count, .element = element, .depth = element->depth + 1},
        count * element->size);
}

static int by_name_and_offset(const void *first, const void *second) {
    const member *a = *(const member *const *)first, *b = *(const member *const *)second;
    int order = strcmp(a->at->name->text, b->at->name->text);
    return order ? order : a->offset - b->offset;
}

const member *sdf__find_member(const type *t, const name *called) {
    int low = 0;
    for (int high = t->count - 1; low < high;) {
        int middle = (low + high) / 2;
        if (strcmp(t->by_name[middle]->at->name->text, called->text) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return t->by_name[low]->at->name == called ? t->by_name[low] : NULL;
}

const type *sdf__struct_type(sources *s, const token *at, member *members, int count) {
    type t = {.kind = STRUCT, .count = count, .members = members, .at = at};
    int64_t size = 0;
    for (int i = 0; i < count; i++) {
        if (!members[i].type->size)
            sdf__reject(s, members[i].at, "a member needs a type with a size");
        if (members[i].type->depth >= t.depth) t.depth = members[i].type->depth + 1;
        members[i].offset = (int)size;
        size += members[i].type->size;
    }
    if (!count) sdf__reject(s, at, "a struct needs a member");
    t.by_name = SDF_NEW(s->arena, const member *, count);
    for (int i = 0; i < count; i++) t.by_name[i] = &members[i];
    qsort(t.by_name, (size_t)count, sizeof(const member *), by_name_and_offset);
    return compound(s, at, t, size);
}

bool sdf__same_type(const type *a, const type *b) {
    if (is_sampler(a) && is_sampler(b)) return a->at == b->at && a->element == b->element;
    return a == b || (a->kind == ARRAY && b->kind == ARRAY && a->count == b->count &&
                      sdf__same_type(a->element, b->element));
}

scalar sdf__scalar_at(const type *t, int i) {
    if (t->kind == ARRAY) return sdf__scalar_at(t->element, i % t->element->size);
    if (t->kind != STRUCT) return t->scalar;
    int low = 0;
    for (int high = t->count; high - low > 1;) {
        int middle = (low + high) / 2;
        if (t->members[middle].offset <= i)
            low = middle;
        else
            high = middle;
    }
    return sdf__scalar_at(t->members[low].type, i - t->members[low].offset);
}

const char *sdf__type_name(sdf_arena *arena, const type *t, dialect d) {
    static const char *const SCALARS[] = {"bool", "int", "uint", "float"};
    static const char *const PREFIXES[] = {"b", "i", "u", ""};
    if (t->kind == VOID) return "void";
    if (t->kind == STRUCT && t->element)
        return sdf__format(arena, "%s<%s>", t->at->name->text,
                           sdf__type_name(arena, t->element, d));
    if (t->kind == STRUCT) return t->at->name->text;
    if (t->kind == ARRAY)
        return sdf__format(arena, "%s[%.0d]", sdf__type_name(arena, t->element, d), t->count);
    if (t->size == 1) return SCALARS[t->scalar];
    if (d == HLSL)
        return sdf__format(arena, "%s%.0d%s%d", SCALARS[t->scalar], is_matrix(t) ? t->count : 0,
                           is_matrix(t) ? "x" : "", t->width);
    if (!is_matrix(t)) return sdf__format(arena, "%svec%d", PREFIXES[t->scalar], t->width);
    return t->count == t->width ? sdf__format(arena, "mat%d", t->width)
                                : sdf__format(arena, "mat%dx%d", t->count, t->width);
}
