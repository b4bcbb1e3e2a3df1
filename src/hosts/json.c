#include "hosts/json.h"

#include <stdio.h>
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

static void append_utf8(sdf_text *out, int code) {
    enum { LEADS_TWO = 0xc0, LEADS_THREE = 0xe0, FOLLOWS = 0x80, SIX_BITS = 0x3f };
    int last = FOLLOWS | (code & SIX_BITS), middle = FOLLOWS | (code >> 6 & SIX_BITS);
    if (code < 0x80)
        sdf__write(out, "%c", code);
    else if (code < 0x800)
        sdf__write(out, "%c%c", LEADS_TWO | code >> 6, last);
    else
        sdf__write(out, "%c%c%c", LEADS_THREE | code >> 12, middle, last);
}

/* Only comments hold anything but ASCII, so each half of a surrogate pair stands by itself. A zero
 * would end the text, and becomes a space. */
static void append_escape(reader *r, sdf_text *out) {
    static const char LETTERS[] = "\"\\/bfnrt", MEANINGS[] = "\"\\/\b\f\n\r\t";
    const char *letter = *r->at ? strchr(LETTERS, *r->at) : NULL;
    if (letter) {
        sdf__append(out, &MEANINGS[letter - LETTERS], 1);
        r->at++;
        return;
    }
    char digits[5] = {0};
    if (*r->at == 'u') snprintf(digits, sizeof digits, "%.4s", r->at + 1);
    if (strspn(digits, "0123456789abcdefABCDEF") < 4)
        expected(r, "an escape such as \\n or \\u00e9");
    int code = (int)strtol(digits, NULL, 16);
    r->at += 5;
    append_utf8(out, code ? code : ' ');
}

static sdf_text read_string(reader *r) {
    sdf_text out = {.arena = r->sources.arena};
    for (;;) {
        size_t length = strcspn(r->at, "\"\\");
        sdf__append(&out, r->at, length);
        r->at += length;
        if (!*r->at) expected(r, "a closing quote");
        if (*r->at++ == '"') return out;
        append_escape(r, &out);
    }
}

/* A number, true, false or null. */
static sdf_text read_word(reader *r) {
    sdf_text out = {.arena = r->sources.arena};
    size_t length = strspn(r->at, "+-.0123456789Eaeflnrstu");
    if (!length) expected(r, "a value");
    sdf__append(&out, r->at, length);
    r->at += length;
    return out;
}

static json *read_value(reader *r, int depth);

/* array: "[" [value {"," value}] "]"
 * object: "{" [string ":" value {"," string ":" value}] "}" */
static json *read_members(reader *r, json_kind kind, int depth) {
    json *first = NULL, **last = &first;
    char closing = kind == JSON_ARRAY ? ']' : '}';
    if (depth == DEEPEST) expected(r, "no more than 64 levels");
    if (accept(r, closing)) return NULL;
    do {
        if (kind == JSON_OBJECT && !accept(r, '"')) expected(r, "a name in quotes");
        const char *key = kind == JSON_OBJECT ? read_string(r).at : NULL;
        if (key && !accept(r, ':')) expected(r, "':'");
        *last = read_value(r, depth + 1);
        (*last)->key = key;
        last = &(*last)->next;
    } while (accept(r, ','));
    if (!accept(r, closing)) expected(r, kind == JSON_ARRAY ? "',' or ']'" : "',' or '}'");
    return first;
}

/* value: string | array | object | word */
static json *read_value(reader *r, int depth) {
    json v;
    if (accept(r, '"'))
        v = (json){JSON_STRING, .text = read_string(r).at};
    else if (accept(r, '['))
        v = (json){JSON_ARRAY, .first = read_members(r, JSON_ARRAY, depth)};
    else if (accept(r, '{'))
        v = (json){JSON_OBJECT, .first = read_members(r, JSON_OBJECT, depth)};
    else
        v = (json){JSON_WORD, .text = read_word(r).at};
    return SDF_COPY(r->sources.arena, &v, 1);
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
