/* A first look at a file, as its host takes one: the tokens of the file and of those that it
 * includes, with no macro expanded and no condition tested. */
#ifndef SDF_HOSTS_SCAN_H
#define SDF_HOSTS_SCAN_H

#include "lang/lang.h"

typedef struct scanned_file {
    sdf_arena *arena;
    const lang_options *language; /* gives the dialect, and hears of files */
    lang_text text;
    const char *folder; /* as in lang_options */
    tokens all;         /* each file's end with END_OF_FILE */
} scanned_file;

scanned_file sdf__scan(sdf_arena *arena, lang_text text, const char *folder,
                       const lang_options *language);

/* The first token that is among words that are separated by spaces, or NULL. */
const token *sdf__first_mention(const scanned_file *source, const char *words);

static inline bool starts_directive(const token *t) {
    return t->starts_line && is(t, "#") && !t[1].starts_line;
}

/* A path that is written in the file of that token, as the caller would open it. */
const char *sdf__path_from(const scanned_file *source, const token *at, const char *written);

/* A string token without its quotes. */
const char *sdf__unquoted(sdf_arena *arena, const token *string);

#endif
