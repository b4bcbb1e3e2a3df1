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
    {"highp mediump lowp flat smooth noperspective centroid sample invariant precise layout "
     "coherent restrict readonly writeonly volatile",
     IN(GLSL), 0},
    {"static", ~IN(GLSL), Q_STATIC},
    {"typedef", ~IN(GLSL), Q_TYPEDEF},
    {"inline extern shared precise nointerpolation noperspective centroid linear sample row_major "
     "column_major unorm snorm volatile",
     IN(HLSL), 0},
    {"unsigned", IN(HLSL), Q_UNSIGNED},
    {"each", IN(LIBRARY), Q_EACH},
    {"effects", IN(LIBRARY), Q_EFFECTS},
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
    sdf__resolve_name(p, t);
    if (!sdf__names_type(t++)) return false;
    bool is_template = sdf__builtin_type(p->next) || strstr(p->next->name->text, "Texture");
    while (is(t, "[") || (is(t, "<") && t->file->dialect == HLSL && is_template))
        t = sdf__past_brackets(p, t);
    return t->kind == IDENTIFIER || ((is(t, ";") || is(t, ",")) && sdf__builtin_type(p->next));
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

static bool starts_function(const parser *p) {
    return p->next->kind == IDENTIFIER && is(p->next + 1, "(");
}

/* A method may use members that stand below it, so it is parsed once they all have been. */
typedef struct method {
    spec *result;
    const token *at;
} method;

typedef SDF_LIST(method) methods;

static void skip_method(parser *p, spec *result, methods *skipped) {
    sdf__declare_name(p, p->next, result->qualifiers & Q_STATIC);
    SDF_PUSH(p->s->arena, *skipped, (method){result, p->next});
    p->next = sdf__past_brackets(p, p->next + 1);
    sdf__accept(p, "const");
    sdf__parse_semantic(p, &(node){0});
    if (is(p->next, "{")) p->next = sdf__past_brackets(p, p->next);
}

/* members: "{" {declaration | function} "}"; only a struct of HLSL's has functions */
static node *parse_members(parser *p, methods *skipped) {
    node *first = NULL;
    const token *open = sdf__expect(p, "{");
    sdf__deepen(p);
    for (node **last = &first; !sdf__accept_closing(p, open);) {
        if (sdf__accept(p, ";")) continue;
        spec *written = sdf__parse_spec(p);
        if (skipped && starts_function(p)) {
            skip_method(p, written, skipped);
        } else if (skipped && written->qualifiers & Q_STATIC) {
            sdf__add_global(p, sdf__parse_variables(p, written));
        } else {
            *last = sdf__parse_variables(p, written);
            last = &(*last)->next;
        }
    }
    p->depth--;
    return first;
}

node *sdf__parse_members(parser *p) { return parse_members(p, NULL); }

static bool has_methods(parser *p) {
    const token *end = sdf__past_brackets(p, p->next);
    for (const token *t = p->next + 1; t < end; t++)
        if (t->kind == IDENTIFIER && t[1].kind == IDENTIFIER && is(t + 2, "(")) return true;
    return false;
}

/* Methods are functions at the top level. So a struct that has them is declared there, first, and
 * what is left of its spec only names it. */
static void parse_methods(parser *p, spec *written, methods skipped) {
    const token *end = p->next;
    node *declaration = sdf__new_node(p, N_DECLARATION, written->at, NULL, NULL);
    declaration->spec = SDF_COPY(p->s->arena, written, 1);
    sdf__add_global(p, declaration);
    written->is_struct = false;
    for (int i = 0; i < skipped.count; i++) {
        p->next = skipped.at[i].at;
        sdf__parse_function(p, skipped.at[i].result);
    }
    p->next = end;
}

static void parse_struct(parser *p, spec *written) {
    const parser outer = *p;
    methods skipped = {0};
    bool is_class = written->at->file->dialect == HLSL && has_methods(p);
    if (!is(written->at, "struct")) sdf__declare_type(p, written->at, is_class);
    p->declaring = A_MEMBER;
    if (written->at->file->dialect == HLSL) p->space = written->at->name->text;
    written->members = parse_members(p, is_class ? &skipped : NULL);
    if (is_class) parse_methods(p, written, skipped);
    p->declaring = outer.declaring;
    p->space = outer.space;
}

/* HLSL's vector<float, 3> is float3, and matrix<float, 2, 3> is float2x3. */
static void parse_sizes_template(parser *p, spec *written) {
    const token *open = p->next;
    p->next = sdf__past_brackets(p, open);
    bool is_matrix = is(written->at, "matrix");
    token spelled = *written->at;
    if (p->next - open == (is_matrix ? 7 : 5))
        spelled.name = sdf__name_of(p->s, sdf__format(p->s->arena, "%s%s%s%s", open[1].name->text,
                                                      open[3].name->text, is_matrix ? "x" : "",
                                                      is_matrix ? open[5].name->text : ""));
    written->type = spelled.name == written->at->name ? NULL : sdf__builtin_type(&spelled);
    if (!written->type) sdf__reject(p->s, open, "expected a scalar type and sizes from 1 to 4");
}

/* template: "<" spec ">" */
static spec *parse_template(parser *p) {
    sdf__expect(p, "<");
    sdf__deepen(p);
    spec *argument = sdf__parse_spec(p);
    p->depth--;
    sdf__expect(p, ">");
    return argument;
}

static void parse_texel(parser *p, spec *written) {
    const spec *texel = parse_template(p);
    if (!texel->type || !is_vector(texel->type))
        sdf__reject(p->s, texel->at, "a texture's element must be a scalar or a vector");
    written->texel = texel->type;
}

/* layout: "(" name ["=" assignment] {"," name ["=" assignment]} ")" */
static void parse_layout(parser *p, spec *written) {
    sdf__expect(p, "(");
    do {
        const token *t = sdf__expect_name(p);
        node *given = sdf__accept(p, "=") ? sdf__parse_assignment(p) : NULL;
        if (is(t, "location")) written->location = given;
        if (is(t, "binding")) written->binding = given;
        if (is(t, "origin_upper_left")) written->qualifiers |= Q_UPPER_LEFT;
        if (is(t, "pixel_center_integer")) written->qualifiers |= Q_INTEGER_CENTER;
    } while (sdf__accept(p, ","));
    sdf__expect(p, ")");
}

static void parse_qualifiers(parser *p, spec *written) {
    for (int found; (found = qualifier_of(p->next)) >= 0;) {
        written->qualifiers |= (unsigned)found;
        if (is(p->next++, "layout") && is(p->next, "(")) parse_layout(p, written);
    }
}

bool sdf__accept_lone_qualifiers(parser *p) {
    const token *first = p->next;
    if (!is(first, "layout")) return false;
    parse_qualifiers(p, &(spec){0});
    if (sdf__accept(p, ";")) return true;
    p->next = first;
    return false;
}

static void parse_type_name(parser *p, spec *written) {
    sdf__resolve_name(p, written->at);
    if (!sdf__names_type(written->at))
        sdf__reject(p->s, written->at, "'%s' is not a type%s", written->at->name->text,
                    sdf__suggest_name(p->s, written->at, A_TYPE));
    written->type = sdf__builtin_type(written->at);
    if (is(p->next, "<") && written->at->file->dialect != GLSL)
        (written->type ? parse_sizes_template : parse_texel)(p, written);
    if (written->qualifiers & Q_UNSIGNED && written->type && written->type->kind == NUMERIC)
        written->type = with_scalar(written->type, UINT);
}

/* spec: {qualifier} ("struct" [name] members | name members | name [template]) sizes
 *
 * HLSL's ConstantBuffer<T> is T. */
spec *sdf__parse_spec(parser *p) {
    spec *written = SDF_NEW(p->s->arena, spec, 1);
    parse_qualifiers(p, written);
    bool hlsl = p->next->file->dialect == HLSL;
    if (hlsl && sdf__accept(p, "ConstantBuffer")) return parse_template(p);
    bool says_struct = sdf__accept(p, "struct") || (hlsl && sdf__accept(p, "class"));
    written->at = says_struct && is(p->next, "{") ? p->next - 1 : sdf__expect_name(p);
    written->is_block =
        is(p->next, "{") && !says_struct && written->qualifiers & (Q_UNIFORM | Q_IN | Q_OUT);
    written->is_struct = written->is_block || (says_struct && is(p->next, "{"));
    (written->is_struct ? parse_struct : parse_type_name)(p, written);
    if (p->next->file->dialect != GLSL && sdf__accept(p, "const")) written->qualifiers |= Q_CONST;
    written->sizes = parse_sizes(p);
    return written;
}

/* HLSL's semantic: {":" name ["(" ... ")"]} ["<" annotations ">"] */
void sdf__parse_semantic(parser *p, node *n) {
    while (p->next->file->dialect == HLSL && sdf__accept(p, ":")) {
        const token *t = sdf__expect_name(p);
        if (is(t, "register") && is(p->next, "(")) n->register_at = p->next + 1;
        if (is(p->next, "("))
            p->next = sdf__past_brackets(p, p->next);
        else
            n->semantic = t;
    }
    if (p->next->file->dialect == HLSL && is(p->next, "<"))
        p->next = sdf__past_brackets(p, p->next);
}

/* variable: name sizes semantic ["=" initialiser]; a sampler's state is the host's to set */
node *sdf__parse_variable(parser *p, spec *written, const token *at) {
    node *n = sdf__new_node(p, N_VARIABLE, at ? at : written->at, NULL, parse_sizes(p));
    n->spec = written;
    sdf__parse_semantic(p, n);
    if (is(p->next, "=") && is(p->next + 1, "sampler_state")) p->next += 2;
    if (is(p->next, "{") && n->at->file->dialect == HLSL)
        p->next = sdf__past_brackets(p, p->next);
    else if (sdf__accept(p, "="))
        n->a = sdf__parse_initialiser(p);
    if (!at) return n;
    if (written->qualifiers & Q_TYPEDEF)
        sdf__declare_type(p, at, false);
    else
        sdf__declare_name(p, at, written->qualifiers & Q_STATIC);
    if (written->qualifiers & Q_OUT) at->name->is_written[realm_of(at)] = true;
    return n;
}

/* variables: [variable {"," variable}] ";" */
node *sdf__parse_variables(parser *p, spec *written) {
    node *n = sdf__new_node(p, N_DECLARATION, written->at, NULL, NULL), **last = &n->a;
    n->spec = written;
    sdf__accept(p, ","); /* code golfers leave one after the type */
    for (bool more = !is(p->next, ";"); more; more = sdf__accept(p, ",")) {
        *last = sdf__parse_variable(p, written, sdf__expect_name(p));
        last = &(*last)->next;
    }
    sdf__expect(p, ";");
    return n;
}

/* A static variable of HLSL's lasts from one call to the next, so it is a global. A static constant
 * may be made of locals, and stays. */
node *sdf__parse_declaration(parser *p) {
    spec *written = sdf__parse_spec(p);
    if (written->qualifiers & Q_CONST || realm_of(written->at) == OURS)
        written->qualifiers &= ~(unsigned)Q_STATIC;
    node *n = sdf__parse_variables(p, written);
    if (!(written->qualifiers & Q_STATIC)) return n;
    sdf__add_global(p, n);
    return sdf__new_node(p, N_BLOCK, written->at, NULL, NULL);
}
