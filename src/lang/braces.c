/* Finds the '{' that lacks its '}'.
 *
 * Counting alone blames the outermost, since each later '}' closes the wrong one. The layout knows
 * better: a '}' that starts its line stands in the column where the line of its '{' starts. */
#include "lang/syntax.h"

typedef struct open_brace {
    const token *at;
    int indent; /* of its line */
} open_brace;

static int indent_of(const token *t) {
    int start = t->offset;
    while (start > 0 && t->file->text[start - 1] != '\n') start--;
    return t->offset - start;
}

/* Of a text that lacks a '}': the first '{' that is closed further to the left than its line
 * starts, or else the last that is still open at the end. */
static const token *find_culprit(sources *s, tokens all) {
    SDF_LIST(open_brace) open = {0};
    int indent = 0, brackets = 0;
    for (const token *t = all.at; t < all.at + all.count; t++) {
        bool starts_line = t == all.at || t->line != t[-1].line || t->file != t[-1].file;
        if (starts_line && !brackets) indent = indent_of(t);
        brackets += is(t, "(") - is(t, ")");
        if (is(t, "{")) SDF_PUSH(s->arena, open, (open_brace){t, indent});
        if (!is(t, "}") || !open.count) continue;
        open_brace closed = open.at[--open.count];
        if (starts_line && open.count && indent < closed.indent &&
            indent <= open.at[open.count - 1].indent)
            return closed.at;
    }
    return open.count ? open.at[open.count - 1].at : all.at;
}

void sdf__check_braces(sources *s, tokens all) {
    int depth = 0;
    for (const token *t = all.at; t < all.at + all.count; t++)
        if (t->kind == PUNCTUATOR) depth += is(t, "{") - is(t, "}");
    if (depth > 0) sdf__reject(s, find_culprit(s, all), "this '{' is never closed");
}
