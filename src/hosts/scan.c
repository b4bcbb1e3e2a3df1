#include "hosts/scan.h"

#include "base/read.h"
#include "base/system.h"

/* Past these, includes are left to the preprocessor, which has the limits that count. */
enum { MOST_SCANNED_FILES = 256, MOST_SCANNED_BYTES = 1 << 20 };

const char *sdf__unquoted(sdf_arena *arena, const token *string) {
    const char *text = string->name->text;
    return sdf__format(arena, "%.*s", (int)strlen(text) - 2, text + 1);
}

const char *sdf__path_from(const scanned_file *source, const token *at, const char *written) {
    const char *own = at->file->path;
    bool is_included = at->file->previous != NULL;
    char *path = sdf__is_absolute(written) ? sdf__format(source->arena, "%s", written)
                 : is_included ? sdf__format(source->arena, "%.*s%s", (int)sdf__folder_length(own),
                                             own, written)
                               : sdf__format(source->arena, "%s%s", source->folder, written);
    for (char *c = path + strlen(path) - strlen(written); *c; c++)
        if (*c == '\\') *c = '/';
    return path;
}

/* A pipe cannot be read twice, and so is passed over. So is a text that has been seen. */
static const file *file_to_scan(sources *s, const char *path, dialect d) {
    sdf_stored_file stored;
    if (!sdf__open_stored(&stored, path)) return NULL;
    bool fits = (int64_t)s->bytes + stored.size <= MOST_SCANNED_BYTES;
    sdf__close_stored(&stored);
    sdf_text text = {.arena = s->arena};
    if (!fits || sdf__read_file(&text, path, MOST_SCANNED_BYTES) || !text.count) return NULL;
    const file *f = sdf__add_file(s, path, text.at, (size_t)text.count, d);
    for (const file *other = f->previous; other; other = other->previous)
        if (strcmp(other->text, f->text) == 0) return NULL;
    return f;
}

scanned_file sdf__scan(sdf_arena *arena, lang_text text, const char *folder,
                       const lang_options *language) {
    sources s = {.arena = arena};
    scanned_file source = {arena, language, text, folder, {0}};
    source.all =
        sdf__lex(&s, sdf__add_file(&s, text.path, text.text, text.size, language->dialect));
    for (int i = 0, files = 0; folder && i < source.all.count && files < MOST_SCANNED_FILES; i++) {
        const token *t = &source.all.at[i];
        if (!starts_directive(t) || !is(t + 1, "include") || t[2].kind != STRING) continue;
        files++;
        const file *f = file_to_scan(&s, sdf__path_from(&source, t, sdf__unquoted(arena, t + 2)),
                                     language->dialect);
        tokens more = f ? sdf__lex(&s, f) : (tokens){0};
        for (int k = 0; k < more.count; k++) SDF_PUSH(arena, source.all, more.at[k]);
    }
    return source;
}

const token *sdf__first_mention(const scanned_file *source, const char *words) {
    for (const token *t = source->all.at; t < source->all.at + source->all.count; t++)
        if (t->kind == IDENTIFIER && t->length > 1 && strstr(words, t->name->text) &&
            sdf__is_among(t, words))
            return t;
    return NULL;
}
