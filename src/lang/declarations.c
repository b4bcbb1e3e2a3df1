/* Scopes, and what declarations put in them.
 *
 * Local symbols form a stack. A name points to its innermost, and each to the one that it hides. */
#include "lang/storage.h"

/* The name's innermost symbol, if its number is at least `first`. A program that ended with symbols
 * on its stack has left their numbers in their names, so a number is checked. */
static const symbol *find_local(const lowerer *l, const name *called, int local, int first) {
    if (local <= first || local > l->symbols.count) return NULL;
    const symbol *found = &l->symbols.at[local - 1];
    return found->declared->name == called ? found : NULL;
}

symbol *sdf__push_symbol(lowerer *l, symbol s) {
    name *called = s.declared->name;
    s.hidden = find_local(l, called, called->local, 0) ? called->local : 0;
    SDF_PUSH(l->s->arena, l->symbols, s);
    called->local = l->symbols.count;
    return &l->symbols.at[l->symbols.count - 1];
}

void sdf__pop_symbols(lowerer *l, int kept) {
    while (l->symbols.count > kept) {
        const symbol *last = &l->symbols.at[--l->symbols.count];
        last->declared->name->local = last->hidden;
    }
}

/* The user's names come before the library's, and the library never sees them. */
const symbol *sdf__look_up_global(const token *t) {
    return t->name->global[realm_of(t)] ? t->name->global[realm_of(t)] : t->name->global[OURS];
}

const symbol *sdf__look_up(const lowerer *l, const token *t) {
    const symbol *local = find_local(l, t->name, t->name->local, l->frame->first_symbol);
    return local ? local : sdf__look_up_global(t);
}

/* A variable does not hide a type. */
static const type *find_local_type(const lowerer *l, const name *called) {
    const symbol *found = find_local(l, called, called->local, l->frame->first_symbol);
    while (found && found->at) found = find_local(l, called, found->hidden, l->frame->first_symbol);
    return found ? found->type : NULL;
}

static bool is_global_scope(const lowerer *l) { return !l->frame->function; }

static symbol *add_symbol(lowerer *l, symbol s) {
    const token *at = s.declared;
    const symbol *other = is_global_scope(l) ? at->name->global[realm_of(at)]
                                             : find_local(l, at->name, at->name->local, l->scope);
    if (other && other->at && s.at)
        sdf__reject_with(
            l->s, at,
            sdf__format(l->s->arena, "'%s' is already declared in this scope", at->name->text),
            sdf__format(
                l->s->arena, "\n%s",
                sdf__diagnostic(l->s->arena, other->declared, "note", "it was declared here")));
    if (is_global_scope(l)) return at->name->global[realm_of(at)] = SDF_COPY(l->s->arena, &s, 1);
    return sdf__push_symbol(l, s);
}

static const type *lay_out(lowerer *l, spec *s) {
    SDF_LIST(member) members = {0};
    for (const node *declaration = s->members; declaration; declaration = declaration->next)
        for (const node *n = declaration->a; n; n = n->next)
            SDF_PUSH(l->s->arena, members,
                     (member){n->at, n->semantic, sdf__resolve(l, n->spec, n->b), 0});
    if (!members.count &&
        is_lax(s->at)) /* it may have only methods, and every value needs a size */
        SDF_PUSH(l->s->arena, members, (member){s->at, NULL, sdf__scalar_type(INT), 0});
    return sdf__struct_type(l->s, s->at, members.at, members.count);
}

static const type *with_sizes(lowerer *l, const type *element, const node *sizes) {
    if (!sizes) return element;
    int64_t count = sizes->a ? sdf__constant_of(l, sizes->a) : 0;
    if (sizes->a && count < 1) REJECT(l, sizes->a->at, "an array needs at least one element");
    return sdf__array_type(l->s, sizes->at, with_sizes(l, element, sizes->next), count);
}

static const type *with_texel(lowerer *l, const spec *s, const type *sampler) {
    if (!is_sampler(sampler)) REJECT(l, s->at, "'%s' takes no <...>", s->at->name->text);
    type *t = SDF_COPY(l->s->arena, sampler, 1);
    t->element = s->texel;
    return t;
}

const type *sdf__resolve(lowerer *l, spec *s, const node *sizes) {
    if (s->is_struct && !s->type) s->type = lay_out(l, s);
    const type *t = s->type ? s->type : find_local_type(l, s->at->name);
    for (realm r = realm_of(s->at); !t && r < REALMS; r++) t = s->at->name->global_type[r];
    if (!t) REJECT(l, s->at, "'%s' is not a type here", s->at->name->text);
    if (s->texel) t = with_texel(l, s, t);
    return with_sizes(l, with_sizes(l, t, s->sizes), sizes);
}

static void add_type(lowerer *l, const token *at, const type *t) {
    if (is_global_scope(l))
        at->name->global_type[realm_of(at)] = t;
    else
        add_symbol(l, (symbol){.declared = at, .type = t});
}

/* A variable that nothing assigns to needs no joining, so it is kept apart. */
symbol *sdf__bind(lowerer *l, const node *variable, value v) {
    const token *at = variable->at;
    unsigned qualifiers = variable->spec->qualifiers;
    bool is_input = is_global_scope(l) &&
                    (qualifiers & Q_UNIFORM || (qualifiers & (Q_IN | Q_OUT)) == Q_IN) &&
                    at->file->dialect != HLSL;
    bool writable =
        !(qualifiers & Q_CONST) && !is_input &&
        (at->name->is_written[realm_of(at)] || (is_global_scope(l) && realm_of(at) == OURS));
    symbol s = {.declared = at, .type = v.type, .at = v.at, .writable = writable};
    if (is_large(v.type)) {
        bool is_output = is_global_scope(l) && qualifiers & Q_OUT; /* the entry reads its scalars */
        s.large = sdf__new_storage(l, at, v, writable, realm_of(at) == USERS && !is_output);
        s.at = s.large->whole;
    } else if (writable) {
        s.at = sdf__new_variable(l, at, v);
    }
    return add_symbol(l, s);
}

static void declare_variable(lowerer *l, const node *n) {
    const type *t = sdf__resolve(l, n->spec, n->b);
    unsigned qualifiers = n->spec->qualifiers;
    if (qualifiers & Q_TYPEDEF) {
        add_type(l, n->at, t);
        return;
    }
    if (t->kind == VOID || (!t->size && !n->a))
        REJECT(l, n->at, "'%s' needs a type with a size", n->at->name->text);
    if (sdf__builtin_type(n->at) && !is_lax(n->at))
        REJECT(l, n->at, "'%s' is a type, so it cannot name a variable", n->at->name->text);
    if (qualifiers & Q_CONST && !n->a && !is_lax(n->at))
        REJECT(l, n->at, "the constant '%s' needs a value", n->at->name->text);
    value first = n->a ? sdf__initial_value(l, n->a, t) : sdf__zero(l, t);

    if (n->a && !(qualifiers & Q_UNIFORM)) sdf__note_first_value(l, n->at, first);

    /* In HLSL a global is a uniform unless it is static, or a constant with a value. */
    bool by_default =
        n->at->file->dialect == HLSL && !(qualifiers & Q_STATIC) && !(qualifiers & Q_CONST && n->a);
    if (is_global_scope(l) && (qualifiers & Q_UNIFORM || by_default))
        sdf__declare_uniform(l, n, first);
    else if (is_global_scope(l) && realm_of(n->at) == USERS && is(n->at, "gl_FragCoord") &&
             !is_lax(n->at))
        sdf__bind(l, n, sdf__fragment_coordinate(l, n));
    else
        sdf__bind(l, n,
                  is_global_scope(l) && qualifiers & Q_IN ? sdf__varying(l, n->at, t) : first);
}

void sdf__declare(lowerer *l, const node *declaration) {
    spec *s = declaration->spec;
    if (s->is_struct) {
        sdf__resolve(l, s, NULL);
        add_type(l, s->at, s->type);
    }
    for (const node *n = declaration->a; n; n = n->next) declare_variable(l, n);
}

/* Each program runs the declarations afresh, since their values are its own nodes. */
void sdf__declare_globals(lowerer *l, realm r) {
    for (const node *n = l->u->declarations[r]; n; n = n->next)
        for (const node *v = n->kind == N_DECLARATION ? n->a : NULL; v; v = v->next)
            v->at->name->global[r] = NULL;
    l->frame->order = 0;
    for (const node *n = l->u->declarations[r]; n; n = n->next) {
        if (n->kind == N_FUNCTION)
            l->frame->order = ((const function *)n->memo)->order;
        else
            sdf__declare(l, n);
        l->globals = l->variables;
    }
    if (!l->has_pixel) sdf__keep_global_arrays(l);
}
