/* What a name means where it is written, as far as the parser must know.
 *
 * It must know which names are types. For HLSL it also does away with what lowering has no notion
 * of, by renaming tokens:
 *
 *     namespace N { float f(); }            a function named "N::f"
 *     struct S { float a; float f(); };     sdf_method_f(inout S this), in which `a` is `this.a`
 *     void g() { static int n; }            a global named "n (static 1)" */
#include "lang/syntax.h"

static bool is_hlsl(const token *t) { return t->file->dialect == HLSL; }

static bool is_scope_operator(const token *t) {
    return is(t, ":") && is(t + 1, ":") && t[2].kind == IDENTIFIER;
}

void sdf__join_qualified_names(sources *s, tokens *all) {
    enum { LONGEST_NAME = 1024 };
    int count = 0;
    for (token *t = all->at; t < all->at + all->count; t++) {
        if (!is_scope_operator(t)) {
            all->at[count++] = *t;
            continue;
        }
        token *left = count ? &all->at[count - 1] : NULL;
        t += 2;
        if (left && left->kind == IDENTIFIER && !sdf__is_among(left, "return case else do")) {
            const char *text = sdf__format(s->arena, "%s::%s", left->name->text, t->name->text);
            if (strlen(text) > LONGEST_NAME)
                sdf__reject(s, left, "this is longer than the limit of %d characters",
                            LONGEST_NAME);
            left->name = sdf__name_of(s, text);
        } else {
            t->is_resolved = true; /* ::name is the global one */
            all->at[count++] = *t;
        }
    }
    all->count = count;
}

const char *sdf__enclosing_space(parser *p, const char *qualified) {
    const char *last = strrchr(qualified, ':');
    return last ? sdf__format(p->s->arena, "%.*s", (int)(last - 1 - qualified), qualified) : NULL;
}

name *sdf__name_within(parser *p, const char *space, name *own) {
    return space ? sdf__name_of(p->s, sdf__format(p->s->arena, "%s::%s", space, own->text)) : own;
}

static void rename_token(const token *t, name *called) {
    ((token *)t)->name = called;
    ((token *)t)->is_resolved = true;
}

name_meaning sdf__resolve_name(parser *p, const token *t) {
    if (!is_hlsl(t) || t->kind != IDENTIFIER || t->is_resolved) return PLAIN_NAME;
    if (t->name->local_name) {
        rename_token(t, t->name->local_name);
        return PLAIN_NAME;
    }
    for (const char *space = p->space; space; space = sdf__enclosing_space(p, space)) {
        name *found = sdf__name_within(p, space, t->name);
        if (found->meaning == PLAIN_NAME) continue;
        if (found->meaning != QUALIFIED_NAME) return (name_meaning)found->meaning;
        rename_token(t, found);
        break;
    }
    return PLAIN_NAME;
}

static void remember(parser *p, name *n) {
    SDF_PUSH(p->s->arena, p->hidden, (hidden_name){n, n->local_name, n->is_type[USERS]});
}

void sdf__close_scope(parser *p, int hidden_before) {
    while (p->hidden.count > hidden_before) {
        hidden_name h = p->hidden.at[--p->hidden.count];
        h.name->local_name = h.local_name;
        h.name->is_type[USERS] = h.was_type;
    }
}

void sdf__declare_name(parser *p, const token *t, bool is_static) {
    if (!is_hlsl(t)) return;
    name *own = t->name;
    if (p->declaring == A_LOCAL) {
        remember(p, own);
        if (is_static)
            rename_token(t, sdf__name_of(p->s, sdf__format(p->s->arena, "%s (static %d)", own->text,
                                                           ++p->statics)));
        own->local_name = t->name;
        return;
    }
    name *full = sdf__name_within(p, p->space, own);
    if (p->declaring == A_MEMBER && !is_static) {
        full->meaning = is(t + 1, "(") ? METHOD_NAME : MEMBER_NAME;
        own->is_method |= full->meaning == METHOD_NAME;
    } else if (p->space) {
        if (full->meaning == PLAIN_NAME) full->meaning = QUALIFIED_NAME;
        rename_token(t, full);
    }
}

void sdf__declare_type(parser *p, const token *t, bool is_static) {
    if (p->declaring != A_MEMBER) sdf__declare_name(p, t, is_static);
    if (p->declaring == A_LOCAL && !is_static) remember(p, t->name);
    t->name->is_type[realm_of(t)] = true;
}

const token *sdf__made_token(parser *p, const token *at, name *called) {
    token *t = SDF_COPY(p->s->arena, at, 1);
    t->kind = IDENTIFIER;
    rename_token(t, called);
    return t;
}
