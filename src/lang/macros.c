/* A macro's body goes on a stack of token lists that are read before the rest. While it is there
 * the macro is switched off, which ends recursion. */
#include "lang/preprocess.h"

typedef struct context {
    tokens list;
    int next;
    macro *macro;
} context;

typedef struct expander {
    preprocessor *pp;
    SDF_LIST(context) stack;
    bool reads_files; /* once the stack is empty */
    bool has_peeked;
    token peeked, end;
} expander;

static token next_token(expander *e) {
    if (e->has_peeked) {
        e->has_peeked = false;
        return e->peeked;
    }
    for (; e->stack.count; e->stack.count--) {
        context *c = &e->stack.at[e->stack.count - 1];
        if (c->next < c->list.count) {
            token t = c->list.at[c->next++];
            const macro *m = t.name->macro[realm_of(&t)];
            t.painted |= m && m->expanding;
            return t;
        }
        if (!c->macro) continue;
        c->macro->expanding = false;
        e->pp->depth--;
    }
    return e->reads_files ? sdf__next_in_file(e->pp) : e->end;
}

static void spend(sources *s, const token *at, int count) {
    s->tokens_made += count;
    if (s->tokens_made > MAX_TOKENS)
        sdf__reject(s, at, "macros make more than the limit of %d tokens", MAX_TOKENS);
}

static tokens *read_arguments(expander *e, const token *use, const macro *m) {
    sources *s = e->pp->s;
    tokens *arguments = SDF_NEW(s->arena, tokens, m->parameters.count + 1);
    int count = 0;
    for (int depth = 0;;) {
        token t = next_token(e);
        if (t.kind == END_OF_FILE)
            sdf__reject(s, use, "the arguments of '%s' have no closing ')'", use->name->text);
        spend(s, use, 1);
        depth += is(&t, "(") - is(&t, ")");
        if (depth < 0) break;
        if (!depth && is(&t, ","))
            count++;
        else if (count <= m->parameters.count)
            SDF_PUSH(s->arena, arguments[count], t);
    }
    bool is_empty_list = !count && !m->parameters.count && !arguments[0].count;
    if (!is_empty_list) count++; /* one more than the commas */
    if (count != m->parameters.count)
        sdf__reject(s, use, "the macro '%s' takes %d arguments, not %d", use->name->text,
                    m->parameters.count, count);
    return arguments;
}

static token respelled(sources *s, token t, const char *text) {
    file spelling = {.path = t.file->path, .text = text};
    tokens made =
        text[0] == '/' && text[1] && strchr("/*", text[1]) ? (tokens){0} : sdf__lex(s, &spelling);
    if (made.count != 2) sdf__reject(s, &t, "## makes '%s', which is not one token", text);
    t.name = made.at[0].name;
    t.kind = made.at[0].kind;
    t.painted = false;
    return t;
}

static void paste(sources *s, token *left, const token *right) {
    const char *text = sdf__format(s->arena, "%s%s", left->name->text, right->name->text);
    if (strlen(text) > 1000)
        sdf__reject(s, left, "## makes a name longer than the limit of 1000 characters");
    *left = respelled(s, *left, text);
}

static int parameter_number(const macro *m, const token *t) {
    int i = m->parameters.count - 1;
    while (i >= 0 && m->parameters.at[i] != t->name) i--;
    return i;
}

/* An argument is expanded first, unless it stands next to ##. */
static tokens substitute(preprocessor *pp, const token *use, const macro *m,
                         const tokens *arguments) {
    tokens out = {0}, *expanded = SDF_NEW(pp->s->arena, tokens, m->parameters.count);
    bool *is_expanded = SDF_NEW(pp->s->arena, bool, m->parameters.count);
    for (int i = 0, left_start = 0; i < m->body.count; i++) {
        bool pastes = is(&m->body.at[i], "##");
        i += pastes;
        token own = *use;
        own.name = m->body.at[i].name;
        own.kind = m->body.at[i].kind;
        if (is(&own, "__LINE__")) own.line = pp->line;
        int number = arguments ? parameter_number(m, &own) : -1;
        tokens part = number < 0 ? (tokens){&own, 1, 0} : arguments[number];
        if (number >= 0 && !pastes && !(i + 1 < m->body.count && is(&m->body.at[i + 1], "##"))) {
            if (!is_expanded[number]) sdf__expand(pp, &part, &expanded[number]);
            is_expanded[number] = true;
            part = expanded[number];
        }
        spend(pp->s, use, part.count + 1);
        if (!pastes) left_start = out.count;
        for (int k = 0; k < part.count; k++) {
            if (pastes && !k && out.count > left_start)
                paste(pp->s, &out.at[out.count - 1], part.at);
            else
                SDF_PUSH(pp->s->arena, out, part.at[k]);
        }
    }
    return out;
}

/* Returns whether the token was a macro's use. */
static bool start_macro(expander *e, const token *use) {
    preprocessor *pp = e->pp;
    macro *m = use->name->macro[realm_of(use)];
    if (!m || use->painted) return false;
    const tokens *arguments = NULL;
    if (m->takes_arguments) {
        e->peeked = next_token(e);
        e->has_peeked = !is(&e->peeked, "(");
        if (e->has_peeked) return false;
        arguments = read_arguments(e, use, m);
    }
    if (++pp->depth > MAX_MACRO_DEPTH)
        sdf__reject(pp->s, use, "macros nest deeper than the limit of %d", MAX_MACRO_DEPTH);
    spend(pp->s, use, 1);
    SDF_PUSH(pp->s->arena, e->stack, (context){substitute(pp, use, m, arguments), 0, m});
    m->expanding = true;
    return true;
}

static token as_number(sources *s, token t, int number) {
    return respelled(s, t, sdf__format(s->arena, "%d", number));
}

/* The token, or its value if it is one of the macros that change. GLSL numbers its files. */
static token with_predefined(preprocessor *pp, token t) {
    if (t.name->text[0] != '_') return t;
    if (is(&t, "__LINE__")) return as_number(pp->s, t, t.line);
    if (is(&t, "__FILE__")) return as_number(pp->s, t, pp->files.at[pp->files.count - 1].number);
    return is(&t, "__VERSION__") && pp->version ? as_number(pp->s, t, pp->version) : t;
}

bool sdf__is_defined(const preprocessor *pp, const name *called, realm r) {
    const char *text = called->text;
    return called->macro[r] || strcmp(text, "__LINE__") == 0 || strcmp(text, "__FILE__") == 0 ||
           (strcmp(text, "__VERSION__") == 0 && pp->version);
}

/* "defined" (name | "(" name ")"). A macro may have made it, and its name is not expanded. */
static token answer_defined(expander *e, token t) {
    token asked = next_token(e);
    bool has_brackets = is(&asked, "(");
    if (has_brackets) asked = next_token(e);
    token after = has_brackets ? next_token(e) : asked;
    if (asked.kind != IDENTIFIER || (has_brackets && !is(&after, ")")))
        sdf__reject(e->pp->s, &t, "'defined' takes the name of a macro");
    return as_number(e->pp->s, t, sdf__is_defined(e->pp, asked.name, realm_of(&asked)));
}

token sdf__expand(preprocessor *pp, const tokens *from, tokens *out) {
    sources *s = pp->s;
    sdf__check_stack(s->arena);
    expander e = {.pp = pp, .reads_files = !from, .end = {.name = sdf__name_of(s, "")}};
    if (from) SDF_PUSH(s->arena, e.stack, (context){*from, 0, NULL});
    for (;;) {
        token t = next_token(&e);
        if (t.kind == END_OF_FILE) return t;
        if (pp->in_condition && is(&t, "defined")) t = answer_defined(&e, t);
        if (start_macro(&e, &t)) continue;
        SDF_PUSH(s->arena, *out, with_predefined(pp, t));
    }
}
