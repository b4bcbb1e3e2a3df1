/* Parsing declarations, by recursive descent. Each function stands under its grammar rule. */
#include "lang/syntax.h"
#include "lang/types.h"

bool sdf__names_type(const token *t) {
    if (t->kind != IDENTIFIER) return false;
    bool ours = t->name->is_type[OURS] && !t->name->functions[USERS];
    return t->name->is_type[realm_of(t)] || ours || sdf__builtin_type(t);
}

static const struct {
    const char *words;
    unsigned dialects, qualifiers;
} QUALIFIERS[] = {
#define IN(dialect) (1u << (dialect))
    {"const", ~0u, Q_CONST},
    {"in", ~0u, Q_IN},
    {"out", ~0u, Q_OUT},
    {"inout", ~0u, Q_IN | Q_OUT},
    {"uniform", ~0u, Q_UNIFORM},
    {"varying", IN(GLSL), Q_IN},
    {"highp mediump lowp flat smooth noperspective centroid invariant precise layout "
     "coherent restrict readonly writeonly volatile",
     IN(GLSL), 0},
    {"static", ~IN(GLSL), Q_STATIC},
    {"typedef", ~IN(GLSL), Q_TYPEDEF},
    {"inline extern shared precise nointerpolation noperspective centroid linear row_major column_major unorm snorm",
     IN(HLSL), 0},
    {"each", IN(LIBRARY), Q_EACH},
};

/* A word that is not reserved everywhere is a qualifier only if more of a declaration follows. */
static int qualifier_of(const token *t) {
    if (t->kind != IDENTIFIER || (t[1].kind != IDENTIFIER && !is(t, "layout") && !is(t + 1, ";")))
        return -1;
    for (size_t i = 0; i < SDF_COUNT(QUALIFIERS); i++)
        if (QUALIFIERS[i].dialects & IN(t->file->dialect) && sdf__is_among(t, QUALIFIERS[i].words))
            return (int)QUALIFIERS[i].qualifiers;
    return -1;
}

bool sdf__starts_declaration(parser *p) {
    const token *t = p->next;
    if (t->kind != IDENTIFIER) return false;
    if (t[1].kind == IDENTIFIER || is(t, "struct")) return true;
    if (!sdf__names_type(t++)) return false;
    while (is(t, "[") || (is(t, "<") && t->file->dialect == HLSL && sdf__builtin_type(t - 1)))
        t = sdf__past_brackets(p, t);
    return t->kind == IDENTIFIER || (is(t, ";") && sdf__builtin_type(p->next));
}

/* sizes: {"[" [expression] "]"} */
static node *parse_sizes(parser *p) {
    if (!is(p->next, "[")) return NULL;
    node *n = sdf__new_node(p, N_SIZE, p->next++, NULL, NULL);
    if (!is(p->next, "]")) n->a = sdf__parse_expression(p);
    sdf__expect(p, "]");
    sdf__deepen(p);
    n->next = parse_sizes(p);
    p->depth--;
    return n;
}

/* members: "{" {declaration} "}" */
static node *parse_members(parser *p) {
    node *first = NULL;
    sdf__expect(p, "{");
    sdf__deepen(p);
    for (node **last = &first; !sdf__accept(p, "}");) {
        if (sdf__accept(p, ";")) continue;
        *last = sdf__parse_declaration(p);
        last = &(*last)->next;
    }
    p->depth--;
    return first;
}

/* HLSL's vector<float, 3> is float3, and matrix<float, 2, 3> is float2x3. */
static void parse_template(parser *p, spec *written) {
    const token *open = p->next;
    p->next = sdf__past_brackets(p, open);
    if (!written->type) return; /* a texture's element */
    bool is_matrix = is(written->at, "matrix");
    token spelled = *written->at;
    if (p->next - open == (is_matrix ? 7 : 5))
        spelled.name = sdf__name_of(p->s, sdf__format(p->s->arena, "%s%s%s%s", open[1].name->text,
                                                      open[3].name->text, is_matrix ? "x" : "",
                                                      is_matrix ? open[5].name->text : ""));
    written->type = spelled.name == written->at->name ? NULL : sdf__builtin_type(&spelled);
    if (!written->type) sdf__reject(p->s, open, "expected a scalar type and sizes from 1 to 4");
}

/* spec: {qualifier} ("struct" [name] members | name) sizes */
spec *sdf__parse_spec(parser *p) {
    spec *written = SDF_NEW(p->s->arena, spec, 1);
    for (int found; (found = qualifier_of(p->next)) >= 0;) {
        written->qualifiers |= (unsigned)found;
        if (is(p->next++, "layout") && is(p->next, "(")) p->next = sdf__past_brackets(p, p->next);
    }
    bool says_struct = sdf__accept(p, "struct");
    written->at = says_struct && is(p->next, "{") ? p->next - 1 : sdf__expect_name(p);
    written->type = sdf__builtin_type(written->at);
    written->is_struct = is(p->next, "{") && (says_struct || written->qualifiers & Q_UNIFORM);
    if (written->is_struct) {
        written->at->name->is_type[realm_of(written->at)] |= !is(written->at, "struct");
        written->members = parse_members(p);
    } else if (!sdf__names_type(written->at)) {
        sdf__reject(p->s, written->at, "'%s' is not a type", written->at->name->text);
    }
    if (is(p->next, "<") && written->at->file->dialect == HLSL) parse_template(p, written);
    written->sizes = parse_sizes(p);
    return written;
}

/* HLSL's semantic: {":" name ["(" ... ")"]} ["<" annotations ">"] */
static const token *parse_semantic(parser *p) {
    const token *semantic = NULL;
    while (p->next->file->dialect == HLSL && sdf__accept(p, ":")) {
        const token *t = sdf__expect_name(p);
        if (is(p->next, "("))
            p->next = sdf__past_brackets(p, p->next);
        else
            semantic = t;
    }
    if (p->next->file->dialect == HLSL && is(p->next, "<"))
        p->next = sdf__past_brackets(p, p->next);
    return semantic;
}

/* variable: name sizes semantic ["=" initialiser]; a sampler's state is the host's to set */
static node *parse_variable(parser *p, spec *written, const token *at) {
    node *n = sdf__new_node(p, N_VARIABLE, at, NULL, parse_sizes(p));
    n->spec = written;
    n->semantic = parse_semantic(p);
    if (written->qualifiers & Q_TYPEDEF) at->name->is_type[realm_of(at)] = true;
    if (written->qualifiers & Q_OUT) at->name->is_written[realm_of(at)] = true;
    if (is(p->next, "=") && is(p->next + 1, "sampler_state")) p->next += 2;
    if (is(p->next, "{") && at->file->dialect == HLSL)
        p->next = sdf__past_brackets(p, p->next);
    else if (sdf__accept(p, "="))
        n->a = sdf__parse_initialiser(p);
    return n;
}

/* variables: [variable {"," variable}] ";" */
static node *parse_variables(parser *p, spec *written) {
    node *n = sdf__new_node(p, N_DECLARATION, written->at, NULL, NULL), **last = &n->a;
    n->spec = written;
    sdf__accept(p, ","); /* code golfers leave one after the type */
    for (bool more = !is(p->next, ";"); more; more = sdf__accept(p, ",")) {
        *last = parse_variable(p, written, sdf__expect_name(p));
        last = &(*last)->next;
    }
    sdf__expect(p, ";");
    return n;
}

node *sdf__parse_declaration(parser *p) { return parse_variables(p, sdf__parse_spec(p)); }

/* function: spec name "(" ["void" | spec [variable] {"," spec [variable]}] ")" semantic (";" |
 * block) */
static node *parse_function(parser *p, spec *result, int order) {
    function *f = SDF_NEW(p->s->arena, function, 1);
    node *n = sdf__new_node(p, N_FUNCTION, p->next, NULL, NULL), **last = &n->a;
    name *called = n->at->name;
    *f = (function){.syntax = n, .order = order, .overload = called->functions[realm_of(n->at)]};
    called->functions[realm_of(n->at)] = n->memo = f;
    n->spec = result;
    p->next += 2;
    if (is(p->next, "void") && is(p->next + 1, ")")) p->next++;
    for (bool more = !is(p->next, ")"); more; more = sdf__accept(p, ","), f->count++) {
        spec *written = sdf__parse_spec(p);
        *last = parse_variable(p, written, p->next->kind == IDENTIFIER ? p->next++ : written->at);
        last = &(*last)->next;
        called->has_outputs |= (written->qualifiers & Q_OUT) != 0;
    }
    sdf__expect(p, ")");
    n->semantic = parse_semantic(p);
    if (!is(p->next, "{"))
        sdf__expect(p, ";");
    else if (realm_of(n->at) == USERS)
        n->b = sdf__parse_statement(p);
    else
        p->next = sdf__past_brackets(p, f->unparsed_body = p->next);
    return n;
}

/* The library's "typedef enum name {a, b} name;" is an int, and constants that count from 0. */
static node *parse_enum(parser *p) {
    spec *whole = SDF_NEW(p->s->arena, spec, 1), *alias = SDF_NEW(p->s->arena, spec, 1);
    *whole = (spec){.at = p->next, .qualifiers = Q_CONST, .type = sdf__scalar_type(INT)};
    *alias = (spec){.at = p->next, .qualifiers = Q_TYPEDEF, .type = whole->type};
    node *n = sdf__new_node(p, N_DECLARATION, p->next, NULL, NULL), **last = &n->a;
    n->spec = whole;
    p->next += 3;
    for (int i = 0; sdf__accept(p, i ? "," : "{"); i++, last = &(*last)->next) {
        token *number = SDF_COPY(p->s->arena, p->next, 1);
        number->name = sdf__name_of(p->s, sdf__format(p->s->arena, "%d", i));
        number->kind = NUMBER;
        *last = parse_variable(p, whole, p->next++);
        (*last)->a = sdf__new_node(p, N_NUMBER, number, NULL, NULL);
    }
    sdf__expect(p, "}");
    n->next = parse_variables(p, alias);
    return n;
}

/* A buffer's or a nameless block's members are uniforms in their own right. */
static node *as_uniforms(node *members) {
    for (node *n = members; n; n = n->next) n->spec->qualifiers |= Q_UNIFORM;
    return members;
}

/* Passes over what changes no pixel, such as a precision or an attribute, if that comes next. */
static bool skip_idle_declaration(parser *p) {
    const token *t = p->next;
    bool hlsl = t->file->dialect == HLSL;
    if (hlsl && is(t, "["))
        p->next = sdf__past_brackets(p, t);
    else if (is(t, ";") || is(t, "precision") ||
             (hlsl && sdf__is_among(t, "technique technique10 technique11")))
        sdf__parse_statement(p);
    else if (is(t, "invariant") && t[1].kind == IDENTIFIER && is(t + 2, ";"))
        p->next += 3;
    return p->next != t;
}

/* top level: function | declaration | uniform block | "cbuffer" [name] semantic members
 *
 * Returns a list of declarations, which may be empty. */
static node *parse_top_level(parser *p, int order) {
    bool hlsl = p->next->file->dialect == HLSL;
    if (skip_idle_declaration(p)) return NULL;
    if (realm_of(p->next) == OURS && is(p->next, "typedef") && is(p->next + 1, "enum"))
        return parse_enum(p);
    if (hlsl && (sdf__accept(p, "cbuffer") || sdf__accept(p, "tbuffer"))) {
        p->next += p->next->kind == IDENTIFIER;
        parse_semantic(p);
        return as_uniforms(parse_members(p));
    }
    spec *written = sdf__parse_spec(p);
    if (written->is_struct && written->qualifiers & Q_UNIFORM && sdf__accept(p, ";"))
        return as_uniforms(written->members);
    return p->next->kind == IDENTIFIER && is(p->next + 1, "(") ? parse_function(p, written, order)
                                                               : parse_variables(p, written);
}

node *sdf__parse_unit(sources *s, const token *first) {
    parser p = {.s = s, .next = first};
    node *all = NULL, **last = &all;
    for (int order = 0; p.next->kind != END_OF_FILE; order++)
        for (*last = parse_top_level(&p, order); *last;) last = &(*last)->next;
    return all;
}
