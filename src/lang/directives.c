/* The preprocessor's directives, and the stack of files that #include opens. */
#include "base/read.h"
#include "base/system.h"
#include "lang/preprocess.h"

static open_file *current(const preprocessor *pp) { return &pp->files.at[pp->files.count - 1]; }

static void push_file(preprocessor *pp, file *f) {
    tokens all = sdf__lex(pp->s, f);
    for (const token *t = all.at; f->dialect != LIBRARY && t < all.at + all.count; t++)
        if (t->name->macro[USERS]) t->name->macro[USERS]->is_mentioned = true;
    SDF_PUSH(pp->s->arena, pp->files, (open_file){all.at, f, pp->conditions.count, 0, 0});
}

static tokens rest_of_line(open_file *f) {
    tokens line = {.at = (token *)f->next};
    for (; !f->next->starts_line; f->next++) line.count++;
    return line;
}

static name *macro_name(preprocessor *pp, const token *directive, tokens line) {
    if (!line.count || line.at[0].kind != IDENTIFIER)
        sdf__reject(pp->s, line.count ? line.at : directive, "#%s needs the name of a macro",
                    directive->name->text);
    return line.at[0].name;
}

/* define: name ["(" [name {"," name}] ")"] {token} */
static void define(preprocessor *pp, const token *directive, tokens line) {
    macro **known = &macro_name(pp, directive, line)->macro[realm_of(directive)],
          *m = SDF_NEW(pp->s->arena, macro, 1);
    const token *t = line.at + 1, *end = line.at + line.count;
    m->takes_arguments = t < end && is(t, "(") && !t->after_space;
    if (m->takes_arguments && t + 1 < end && is(t + 1, ")"))
        t++;
    else if (m->takes_arguments) {
        for (; !m->parameters.count || is(t, ","); t += 2) {
            if (t + 2 >= end || t[1].kind != IDENTIFIER || !sdf__is_among(t + 2, ", )"))
                sdf__reject(pp->s, t,
                            "a macro's parameters are names between commas, and then ')'");
            if (m->parameters.count == MAX_MACRO_DEPTH)
                sdf__reject(pp->s, t, "the macro has more than the limit of %d parameters",
                            MAX_MACRO_DEPTH);
            SDF_PUSH(pp->s->arena, m->parameters, t[1].name);
        }
    }
    t += m->takes_arguments;
    m->body = (tokens){.at = (token *)t, .count = (int)(end - t)};
    if (t < end && (is(t, "##") || is(end - 1, "##")))
        sdf__reject(pp->s, line.at, "## needs something on each side");
    m->pinned = pp->pinning;
    pp->last_defined = m;
    if (pp->pinning || !*known || !(*known)->pinned) *known = m;
}

static const char *path_beside(preprocessor *pp, const token *at, const char *wanted) {
    const char *own = at->file->path;
    if (!pp->folder)
        sdf__reject(pp->s, at,
                    "source from a string has no files to include; give the options a folder");
    char *path = sdf__is_absolute(wanted) ? sdf__format(pp->s->arena, "%s", wanted)
                 : pp->files.count > 1    ? sdf__format(pp->s->arena, "%.*s%s",
                                                        (int)sdf__folder_length(own), own, wanted)
                                          : sdf__format(pp->s->arena, "%s%s", pp->folder, wanted);
    for (char *c = path + strlen(path) - strlen(wanted); *c; c++)
        if (*c == '\\') *c = '/';
    return path;
}

/* include: "path" | <path> */
static void include(preprocessor *pp, const token *directive, tokens line) {
    sources *s = pp->s;
    if (realm_of(directive) == OURS) return; /* the library comes as one text */
    if (line.count && line.at[0].kind == IDENTIFIER) {
        tokens expanded = {0};
        sdf__expand(pp, &line, &expanded);
        line = expanded;
    }
    if (line.count && is(&line.at[line.count - 1], ";")) line.count--; /* glslViewer allows one */
    sdf_text wanted = {.arena = s->arena};
    for (int i = 0; i < line.count; i++)
        sdf__write(&wanted, "%s%s", i && line.at[i].after_space ? " " : "", line.at[i].name->text);
    if (wanted.count < 3 ||
        !(line.at[0].kind == STRING ? line.count == 1
                                    : is(line.at, "<") && wanted.at[wanted.count - 1] == '>'))
        sdf__reject(s, directive, "#include needs a file's name in quotes");
    wanted.at[wanted.count - 1] = '\0';
    if (pp->files.count > MAX_INCLUDE_DEPTH)
        sdf__reject(s, line.at,
                    "#include nests deeper than the limit of %d; does a file include itself?",
                    MAX_INCLUDE_DEPTH);

    const char *path = path_beside(pp, line.at, wanted.at + 1);
    sdf_text text = {.arena = s->arena};
    if (pp->note_include) pp->note_include(pp->host, path);
    int failure = sdf__read_file(&text, path, MAX_SOURCE_BYTES);
    if (failure) sdf__reject(s, line.at, "cannot read '%s': %s", path, strerror(failure));
    s->bytes += 1024; /* so that even empty files run out */
    file *f = sdf__add_file(s, path, text.at, (size_t)text.count, directive->file->dialect);
    for (const file *other = f->previous; other; other = other->previous)
        if (other->once && strcmp(other->text, f->text) == 0) return;
    push_file(pp, f);
}

static bool is_directive(const token *t) {
    return t->starts_line && is(t, "#") && !t[1].starts_line;
}

/* Stops before the #elif, #else or #endif that ends the group. */
static void skip_group(open_file *f) {
    for (int depth = 0; f->next->kind != END_OF_FILE; f->next++) {
        if (!is_directive(f->next)) continue;
        if (!depth && sdf__is_among(f->next + 1, "elif else endif")) return;
        depth += sdf__is_among(f->next + 1, "if ifdef ifndef") - is(f->next + 1, "endif");
    }
}

static void branch(preprocessor *pp, const token *directive, tokens line) {
    if (sdf__is_among(directive, "if ifdef ifndef"))
        SDF_PUSH(pp->s->arena, pp->conditions, (condition){directive, false, false});
    if (pp->conditions.count == current(pp)->conditions)
        sdf__reject(pp->s, directive, "#%s has no #if before it", directive->name->text);
    if (is(directive, "endif")) {
        pp->conditions.count--;
        return;
    }
    condition *c = &pp->conditions.at[pp->conditions.count - 1];
    if (c->had_else)
        sdf__reject(pp->s, directive, "#%s cannot follow #else", directive->name->text);
    c->had_else = is(directive, "else");
    bool holds = !c->taken;
    if (sdf__is_among(directive, "ifdef ifndef"))
        holds = sdf__is_defined(pp, macro_name(pp, directive, line), realm_of(directive)) ==
                is(directive, "ifdef");
    else if (holds && !c->had_else)
        holds = sdf__condition_holds(pp, directive, line);
    c->taken |= holds;
    if (!holds) skip_group(current(pp));
}

/* line: expression [expression | string]; only the low bits count, so that none can overflow */
static void renumber(preprocessor *pp, const token *directive, tokens line) {
    enum { LOW_BITS = 0xfffffff };
    int32_t numbers[2];
    if (sdf__directive_numbers(pp, directive, line, numbers, 2) == 2)
        current(pp)->number = numbers[1] & LOW_BITS;
    int last_line = line.at[line.count - 1].line;
    current(pp)->line_shift = (numbers[0] & LOW_BITS) - last_line - !pp->counts_from_directive;
}

/* version: number [profile] */
static void name_version(preprocessor *pp, const token *directive, tokens line) {
    bool is_unsigned;
    uint32_t number = sdf__integer_of(pp->s, line.count ? line.at : directive, &is_unsigned);
    sdf__set_version(pp, (int)(number & 0xffff), line.count > 1 ? line.at[1].name->text : "");
    pp->has_version = true;
}

/* Those of the Shader Toy extension for VS Code, which its host reads before it compiles. */
static bool is_hosts(const token *directive) {
    return strncmp(directive->name->text, "iChannel", strlen("iChannel")) == 0 ||
           sdf__is_among(directive, "iKeyboard iUniform StrictCompatibility");
}

static void obey(preprocessor *pp, const token *directive) {
    open_file *f = current(pp);
    tokens line = rest_of_line(f);
    pp->line = directive->line + f->line_shift;
    if (is(directive, "define"))
        define(pp, directive, line);
    else if (is(directive, "undef"))
        macro_name(pp, directive, line)->macro[realm_of(directive)] = NULL;
    else if (is(directive, "include"))
        include(pp, directive, line);
    else if (sdf__is_among(directive, "if ifdef ifndef elif else endif"))
        branch(pp, directive, line);
    else if (is(directive, "line"))
        renumber(pp, directive, line);
    else if (is(directive, "version"))
        name_version(pp, directive, line);
    else if (is(directive, "pragma"))
        f->file->once |= line.count && is(line.at, "once");
    else if (is(directive, "error")) {
        const char *text = directive->file->text + directive->offset;
        sdf__reject(pp->s, directive, "#%.*s", (int)strcspn(text, "\n"), text);
    } else if (!is(directive, "extension") && !is_hosts(directive))
        sdf__reject(pp->s, directive, "there is no directive #%s", directive->name->text);
}

token sdf__next_in_file(preprocessor *pp) {
    for (;;) {
        open_file *f = current(pp);
        token t = *f->next;
        pp->line = t.line += f->line_shift;
        if (t.kind == END_OF_FILE) {
            if (pp->conditions.count > f->conditions)
                sdf__reject(pp->s, pp->conditions.at[pp->conditions.count - 1].at,
                            "this has no #endif");
            if (pp->files.count == 1) return t;
            pp->files.count--;
        } else if (is_directive(f->next)) {
            f->next += 2;
            obey(pp, f->next - 1);
        } else {
            f->next++;
            if (!t.starts_line || !is(&t, "#")) return t;
        }
    }
}

token sdf__preprocess(preprocessor *pp, file *f, tokens *out) {
    pp->files.count = 0;
    push_file(pp, f);
    return sdf__expand(pp, NULL, out);
}
