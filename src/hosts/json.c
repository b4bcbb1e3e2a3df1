#include "hosts/json.h"

#include <stdlib.h>

enum { DEEPEST = 64 };

typedef struct reader {
    sources sources;
    const file *file;
    const char *at;
} reader;

_Noreturn static void expected(reader *r, const char *what) {
    token t = {.file = r->file, .offset = (int)(r->at - r->file->text), .line = 1};
    for (const char *c = r->file->text; c < r->at; c++) t.line += *c == '\n';
    sdf__reject(&r->sources, &t, "the JSON needs %s here%s", what,
                *r->at ? "" : ", but it ends; was it cut short?");
}

static bool accept(reader *r, char c) {
    r->at += strspn(r->at, " \t\n");
    bool found = *r->at == c;
    r->at += found;
    return found;
}

/* Only comments hold anything but ASCII, so each half of a surrogate pair stands by itself. */
static void append_escape(reader *r, sdf_text *out) {
    static const char LETTERS[] = "\"\\/bfnrt", MEANINGS[] = "\"\\/\b\f\n\r\t";
    const char *letter = *r->at ? strchr(LETTERS, *r->at) : NULL;
    if (letter) {
        sdf__append(out, &MEANINGS[letter - LETTERS], 1);
        r->at++;
        return;
    }
    char digits[5] = {0};
    if (*r->at != 'u' || strnlen(r->at, 5) < 5 ||
        strspn(memcpy(digits, r->at + 1, 4), "0123456789abcdefABCDEF") < 4)
        expected(r, "an escape such as \\n or \\u00e9");
    long code = strtol(digits, NULL, 16);
    r->at += 5;
    if (code < 0x80)
        sdf__write(out, "%c", code ? (int)code : ' ');
    else if (code < 0x800)
        sdf__write(out, "%c%c", (int)(0xc0 | code >> 6), (int)(0x80 | (code & 63)));
    else
        sdf__write(out, "%c%c%c", (int)(0xe0 | code >> 12), (int)(0x80 | (code >> 6 & 63)),
                   (int)(0x80 | (code & 63)));
}

static sdf_text read_string(reader *r) {
    sdf_text out = {.arena = r->sources.arena};
    for (;;) {
        size_t plain = strcspn(r->at, "\"\\");
        sdf__append(&out, r->at, plain);
        r->at += plain;
        if (!*r->at) expected(r, "a closing quote");
        if (*r->at++ == '"') return out;
        append_escape(r, &out);
    }
}

/* value: string | word | "[" [value {"," value}] "]" | "{" [string ":" value {"," string ":"
 * value}] "}" */
static json *read_value(reader *r, int depth) {
    json *v = SDF_NEW(r->sources.arena, json, 1), **last = &v->first;
    v->kind = accept(r, '"')   ? JSON_STRING
              : accept(r, '[') ? JSON_ARRAY
              : accept(r, '{') ? JSON_OBJECT
                               : JSON_WORD;
    if (v->kind <= JSON_STRING) {
        size_t length = v->kind == JSON_WORD ? strspn(r->at, "+-.0123456789Eaeflnrstu") : 0;
        if (v->kind == JSON_WORD && !length) expected(r, "a value");
        sdf_text text = length ? (sdf_text){.arena = r->sources.arena} : read_string(r);
        sdf__append(&text, r->at, length);
        r->at += length;
        v->text = text.at;
        v->size = (size_t)text.count;
        return v;
    }
    char closing = v->kind == JSON_ARRAY ? ']' : '}';
    if (depth == DEEPEST) expected(r, "no more than 64 levels");
    if (accept(r, closing)) return v;
    do {
        if (v->kind == JSON_OBJECT && !accept(r, '"')) expected(r, "a name in quotes");
        const char *key = v->kind == JSON_OBJECT ? read_string(r).at : NULL;
        if (key && !accept(r, ':')) expected(r, "':'");
        *last = read_value(r, depth + 1);
        (*last)->key = key;
        last = &(*last)->next;
    } while (accept(r, ','));
    if (!accept(r, closing)) expected(r, v->kind == JSON_ARRAY ? "',' or ']'" : "',' or '}'");
    return v;
}

const json *sdf__parse_json(sdf_arena *arena, lang_text text) {
    reader r = {.sources.arena = arena};
    r.file = sdf__add_file(&r.sources, text.path, text.text, text.size, GLSL);
    r.at = r.file->text;
    const json *v = read_value(&r, 0);
    if (!accept(&r, '\0')) expected(&r, "its end");
    return v;
}

const json *sdf__json_member(const json *object, const char *key) {
    const json *v = object && object->kind == JSON_OBJECT ? object->first : NULL;
    while (v && strcmp(v->key, key) != 0) v = v->next;
    return v;
}

const char *sdf__json_text(const json *object, const char *key) {
    const json *v = sdf__json_member(object, key);
    return v && v->text ? v->text : "";
}
