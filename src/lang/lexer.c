/* From text to preprocessing tokens, as in C. Comments and spaces leave only marks on the next. */
#include "lang/source.h"

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_word(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* Text pasted from web pages brings no-break, zero-width and ideographic spaces with it, and
 * files from DOS end in a Ctrl-Z. */
static size_t space_length(const char *c) {
    static const char *const WIDE[] = {"\xc2\xa0", "\xe2\x80\x8b", "\xe3\x80\x80", "\xef\xbb\xbf"};
    if (*c == ' ' || (*c >= '\t' && *c <= '\r') || *c == 0x1a) return 1;
    for (size_t i = 0; i < SDF_COUNT(WIDE) && (unsigned char)*c >= 0x80; i++)
        if (strncmp(c, WIDE[i], strlen(WIDE[i])) == 0) return strlen(WIDE[i]);
    return 0;
}

static const char *past_digits(const char *c) {
    while (is_digit(*c)) c++;
    return c;
}

static const char *past_word(const char *c) {
    while (is_word(*c)) c++;
    return c;
}

/* A number ends before a swizzle, as in 1.0.xxx and 0.xx. */
static size_t number_length(const char *start) {
    const char *c = past_digits(start);
    if (*c == '.' && !(c[1] && strchr("xr", c[1]))) c = past_digits(c + 1);
    if ((*c == 'e' || *c == 'E') && (c[1] == '+' || c[1] == '-') && is_digit(c[2])) c += 2;
    return (size_t)(past_word(c) - start);
}

static size_t punctuator_length(const char *c) {
    if ((*c == '<' || *c == '>') && c[1] == *c) return c[2] == '=' ? 3 : 2;
    if (c[1] == '=' && strchr("+-*/%&|^<>=!", *c)) return 2;
    return c[1] == *c && strchr("+-&|^#", *c) ? 2 : 1;
}

static token_kind kind_at(const char *c) {
    if (!*c) return END_OF_FILE;
    if (is_digit(*c) || (*c == '.' && is_digit(c[1]))) return NUMBER;
    if (is_word(*c)) return IDENTIFIER;
    if (*c == '"' && c[1 + strcspn(c + 1, "\"\n")] == '"') return STRING;
    return strchr("()[]{}.,;:?~!+-*/%&|^<>=#", *c) ? PUNCTUATOR : STRAY;
}

static size_t token_length(const char *c, token_kind kind) {
    switch (kind) {
    case END_OF_FILE: return 0;
    case NUMBER: return number_length(c);
    case IDENTIFIER: return (size_t)(past_word(c) - c);
    case STRING: return strcspn(c + 1, "\"") + 2;
    case PUNCTUATOR: return punctuator_length(c);
    default: return 1;
    }
}

/* The length of the space or comment here. */
static size_t gap_length(sources *s, const char *c, const token *at) {
    if (c[0] == '/' && c[1] == '/') return strcspn(c, "\n");
    if (c[0] != '/' || c[1] != '*') return space_length(c);
    const char *end = c + 2;
    while (*end && (end[0] != '*' || end[1] != '/')) end++;
    if (!*end) sdf__reject(s, at, "this comment never ends; close it with */");
    return (size_t)(end + 2 - c);
}

tokens sdf__lex(sources *s, const file *f) {
    enum { LONGEST_TOKEN = 1024 };
    tokens out = {0};
    token t = {.file = f, .line = 1, .starts_line = true};
    for (int joined = 0;;) {
        const char *c = f->text + t.offset;
        for (; joined < f->joins.count && f->joins.at[joined] <= t.offset; joined++) t.line++;
        size_t length = *c ? gap_length(s, c, &t) : 0;
        if (length) {
            for (size_t i = 0; i < length; i++) t.line += c[i] == '\n';
            t.starts_line |= *c == '\n';
            t.after_space = true;
            t.offset += (int)length;
            continue;
        }
        t.kind = (uint8_t)kind_at(c);
        length = token_length(c, (token_kind)t.kind);
        if (length > LONGEST_TOKEN)
            sdf__reject(s, &t, "this is longer than the limit of %d characters", LONGEST_TOKEN);
        t.name = sdf__name(s, c, length);
        t.length = (uint16_t)length;
        t.starts_line |= !*c;
        SDF_PUSH(s->arena, out, t);
        if (!*c) return out;
        t.offset += (int)length;
        t.starts_line = t.after_space = false;
    }
}
