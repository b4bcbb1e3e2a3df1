#include "lang/source.h"

#include <stdio.h>

static name **bucket_of(const sources *s, const char *text, size_t length) {
    uint32_t hash = 2166136261u; /* FNV-1a */
    for (size_t i = 0; i < length; i++) hash = (hash ^ (unsigned char)text[i]) * 16777619u;
    return &s->names[(hash ^ hash >> 16) & (uint32_t)(s->bucket_count - 1)];
}

static void add_name(sources *s, name *n) {
    name **bucket = bucket_of(s, n->text, strlen(n->text));
    n->next = *bucket;
    *bucket = n;
}

static void spread_names(sources *s) {
    name **old = s->names;
    int old_count = s->bucket_count;
    s->bucket_count = old_count ? 4 * old_count : 2048;
    s->names = SDF_NEW(s->arena, name *, s->bucket_count);
    for (int i = 0; i < old_count; i++) {
        for (name *n = old[i], *next; n; n = next) {
            next = n->next;
            add_name(s, n);
        }
    }
}

name *sdf__name(sources *s, const char *text, size_t length) {
    if (s->name_count == s->bucket_count) spread_names(s);
    for (name *n = *bucket_of(s, text, length); n; n = n->next)
        if (strncmp(n->text, text, length) == 0 && !n->text[length]) return n;
    name *n = SDF_NEW(s->arena, name, 1);
    n->text = memcpy(SDF_NEW(s->arena, char, length + 1), text, length);
    add_name(s, n);
    s->name_count++;
    return n;
}

/* In Shift JIS and its kin a character may end in the byte of a backslash, so one that follows a
 * byte above 127 continues no line. */
file *sdf__add_file(sources *s, const char *path, const char *text, size_t size, dialect d) {
    if (d != LIBRARY && (size > MAX_SOURCE_BYTES || (s->bytes += size) > MAX_SOURCE_BYTES))
        sdf__give_up(s->arena, SDF_BAD_SOURCE,
                     "%s: error: the source is larger than the limit of %d MB", path,
                     MAX_SOURCE_BYTES >> 20);
    if (memchr(text, 0, size))
        sdf__give_up(
            s->arena, SDF_BAD_SOURCE,
            "%s: error: the file has zero bytes in it, as UTF-16 has; save it as UTF-8 text", path);
    file *f = SDF_NEW(s->arena, file, 1);
    char *clean = SDF_NEW(s->arena, char, size + 1);
    *f = (file){.path = path, .text = clean, .dialect = d, .previous = s->last_file};
    int length = 0;
    for (size_t i = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; i < size; i++) {
        bool ends_line = text[i] == '\n' || text[i] == '\r';
        bool joins =
            ends_line && i && text[i - 1] == '\\' && (i < 2 || (unsigned char)text[i - 2] < 0x80);
        if (joins)
            SDF_PUSH(s->arena, f->joins, --length);
        else
            clean[length++] = ends_line ? '\n' : text[i];
        if (text[i] == '\r' && i + 1 < size && text[i + 1] == '\n') i++;
    }
    clean[length] = '\0';
    return s->last_file = f;
}

bool sdf__is_among(const token *t, const char *words) {
    const char *text = t->name->text;
    size_t length = strlen(text);
    for (const char *at = words; length && (at = strstr(at, text)); at++)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length])) return true;
    return false;
}

/* Writes text for a terminal, one column for each character, and returns how many that was. */
static int write_printable(sdf_text *out, const char *text, int count) {
    int columns = 0;
    for (int i = 0; i < count; i++) {
        unsigned char c = (unsigned char)text[i];
        if ((c & 0xc0) == 0x80 && i && (unsigned char)text[i - 1] >= 0x80) continue;
        if (out) sdf__append(out, c == '\t' ? " " : c < ' ' || c > '~' ? "?" : text + i, 1);
        columns++;
    }
    return columns;
}

const char *sdf__diagnostic(sdf_arena *arena, const token *at, const char *kind,
                            const char *message) {
    enum { BEFORE = 80, AFTER = 40, LONGEST_MESSAGE = 300 };
    const file *f = at->file;
    int start = at->offset, end = at->offset + (int)strcspn(f->text + at->offset, "\n");
    while (start > 0 && f->text[start - 1] != '\n') start--;
    for (int i = 0; i < f->joins.count; i++) {
        if (f->joins.at[i] > start && f->joins.at[i] <= at->offset) start = f->joins.at[i];
        if (f->joins.at[i] > at->offset && f->joins.at[i] < end) end = f->joins.at[i];
    }
    sdf_text out = {.arena = arena};
    for (const char *c = f->path; *c; c++)
        sdf__append(&out, (unsigned char)*c < ' ' || *c == 0x7f ? "?" : c, 1);
    sdf__write(&out, ":%d:%d: %s: ", at->line,
               1 + write_printable(NULL, f->text + start, at->offset - start), kind);
    write_printable(&out, message, (int)strnlen(message, LONGEST_MESSAGE));
    if (strcmp(kind, "error") != 0) return out.at;

    if (at->offset - start > BEFORE) start = at->offset - BEFORE;
    if (end - at->offset > AFTER) end = at->offset + AFTER;
    sdf__append(&out, "\n", 1);
    int column = write_printable(&out, f->text + start, at->offset - start);
    int rest = write_printable(&out, f->text + at->offset, end - at->offset);
    sdf__write(&out, "\n%*s^", column, "");
    for (int i = 1; i < at->length && i < rest && at->kind != STRAY; i++) sdf__append(&out, "~", 1);
    return out.at;
}

static const file *keep_file(file *f, sdf_arena *keep) {
    if (f->kept) return f->kept;
    f->kept = SDF_NEW(keep, file, 1);
    *f->kept = (file){sdf__format(keep, "%s", f->path), sdf__format(keep, "%s", f->text),
                      .dialect = f->dialect};
    SDF_COPY_LIST(keep, f->kept->joins, f->joins);
    return f->kept;
}

const token *sdf__keep_places(const token *const *places, int count, sdf_arena *keep) {
    token *kept = SDF_NEW(keep, token, count);
    for (int i = 0; i < count; i++) {
        kept[i] = *places[i];
        kept[i].name = NULL;
        kept[i].file = keep_file((file *)places[i]->file, keep);
    }
    return kept;
}

void sdf__reject_with(sources *s, const token *at, const char *message, const char *notes) {
    if (realm_of(at) == OURS && s->site) at = s->site;
    const char *text = sdf__diagnostic(s->arena, at, "error", message);
    s->arena->error->status = SDF_BAD_SOURCE;
    snprintf(s->arena->error->message, sizeof s->arena->error->message, "%s%s", text, notes);
    sdf__escape(s->arena);
}
