/* JSON (RFC 8259), read into a tree. Faults are reported as those in a shader are. */
#ifndef SDF_HOSTS_JSON_H
#define SDF_HOSTS_JSON_H

#include "lang/lang.h"

typedef enum json_kind { JSON_WORD, JSON_STRING, JSON_ARRAY, JSON_OBJECT } json_kind;

typedef struct json {
    json_kind kind;
    const char *key;  /* within an object */
    const char *text; /* of a string, or of a number or other word as it is written */

    struct json *first, *next;
} json;

const json *sdf__parse_json(sdf_arena *arena, lang_text text);

/* NULL if there is no such member, or no object. */
const json *sdf__json_member(const json *object, const char *key);

/* The member's text, or "". */
const char *sdf__json_text(const json *object, const char *key);

#endif
