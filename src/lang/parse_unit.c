/* Parsing what stands at the top of a file. Each function stands under its grammar rule. */
#include "lang/syntax.h"
#include "lang/types.h"

void sdf__add_global(parser *p, node *declarations) {
    for (*p->last_global = declarations; *p->last_global;)
        p->last_global = &(*p->last_global)->next;
}

/* A method's first parameter is `inout S this`. */
static node *this_parameter(parser *p, const token *at) {
    spec *owner = SDF_NEW(p->s->arena, spec, 1);
    *owner =
        (spec){sdf__made_token(p, at, sdf__name_of(p->s, p->space)), Q_IN | Q_OUT, .type = NULL};
    const token *called = sdf__made_token(p, at, sdf__name_of(p->s, "this"));
    called->name->is_written[USERS] = true;
    node *n = sdf__new_node(p, N_VARIABLE, called, NULL, NULL);
    n->spec = owner;
    return n;
}

/* parameters: "(" ["void" | spec [variable] {"," spec [variable]}] ")" */
static void parse_parameters(parser *p, node **last) {
    sdf__expect(p, "(");
    if (is(p->next, "void") && is(p->next + 1, ")")) p->next++;
    for (bool more = !is(p->next, ")"); more; more = sdf__accept(p, ",")) {
        spec *written = sdf__parse_spec(p);
        *last = sdf__parse_variable(p, written, p->next->kind == IDENTIFIER ? p->next++ : NULL);
        last = &(*last)->next;
    }
    sdf__expect(p, ")");
}

static void link_function(parser *p, node *n) {
    function *f = SDF_NEW(p->s->arena, function, 1);
    name *called = n->at->name;
    *f = (function){.syntax = n, .order = p->order, .overload = called->functions[realm_of(n->at)]};
    called->functions[realm_of(n->at)] = n->memo = f;
    called->has_effects |= (n->spec->qualifiers & Q_EFFECTS) != 0;
    for (const node *parameter = n->a; parameter; parameter = parameter->next, f->count++)
        called->has_outputs |= (parameter->spec->qualifiers & Q_OUT) != 0;
}

/* function: spec name parameters ["const"] semantic (";" | block) */
void sdf__parse_function(parser *p, spec *result) {
    const parser outer = *p;
    node *n = sdf__new_node(p, N_FUNCTION, p->next++, NULL, NULL);
    n->spec = result;
    p->declaring = A_GLOBAL;
    if (!n->at->is_resolved) sdf__declare_name(p, n->at, false);
    p->space = sdf__enclosing_space(p, n->at->name->text);
    p->has_this = n->at->name->meaning == METHOD_NAME;
    if (p->has_this) {
        const char *own = n->at->name->text + strlen(p->space) + strlen("::");
        n->at = sdf__made_token(p, n->at, sdf__method_name(p->s, own));
        n->a = this_parameter(p, n->at);
    }
    p->declaring = A_LOCAL;
    parse_parameters(p, n->a ? &n->a->next : &n->a);
    link_function(p, n);
    if (p->has_this) sdf__accept(p, "const");
    sdf__parse_semantic(p, n);
    if (!is(p->next, "{"))
        sdf__expect(p, ";");
    else if (realm_of(n->at) == USERS)
        n->b = sdf__parse_statement(p);
    else
        p->next = sdf__past_brackets(p, ((function *)n->memo)->unparsed_body = p->next);
    sdf__close_scope(p, outer.hidden.count);
    p->declaring = outer.declaring;
    p->space = outer.space;
    p->has_this = outer.has_this;
    sdf__add_global(p, n);
}

static node *number_node(parser *p, const token *at, const char *digits) {
    token *number = SDF_COPY(p->s->arena, at, 1);
    number->name = sdf__name_of(p->s, digits);
    number->kind = NUMBER;
    return sdf__new_node(p, N_NUMBER, number, NULL, NULL);
}

/* enumerators: "{" name ["=" assignment] {"," name ["=" assignment]} [","] "}"
 *
 * They are constants, each by default one more than the last. */
static void parse_enumerators(parser *p) {
    spec *whole = SDF_NEW(p->s->arena, spec, 1);
    *whole = (spec){.at = p->next, .qualifiers = Q_CONST | Q_STATIC, .type = sdf__scalar_type(INT)};
    node *n = sdf__new_node(p, N_DECLARATION, sdf__expect(p, "{"), NULL, NULL), *previous = NULL;
    n->spec = whole;
    do {
        if (previous && is(p->next, "}")) break;
        node *v = sdf__parse_variable(p, whole, sdf__expect_name(p));
        if (!v->a && !previous) v->a = number_node(p, v->at, "0");
        if (!v->a && previous) {
            node *last = sdf__new_node(p, N_NAME, previous->at, NULL, NULL);
            v->a = sdf__new_node(p, N_BINARY, v->at, last, number_node(p, v->at, "1"));
            v->a->op = OP_ADD;
        }
        previous = *(previous ? &previous->next : &n->a) = v;
    } while (sdf__accept(p, ","));
    sdf__expect(p, "}");
    sdf__add_global(p, n);
}

/* enum: "enum" ["class"] [name] [":" type] enumerators ";"
 *     | "typedef" "enum" [name] enumerators variables
 *
 * Its type is int. */
static void parse_enum(parser *p) {
    spec *alias = SDF_NEW(p->s->arena, spec, 1);
    *alias = (spec){.at = p->next, .qualifiers = Q_TYPEDEF, .type = sdf__scalar_type(INT)};
    bool is_typedef = sdf__accept(p, "typedef");
    p->next++;
    bool is_scoped = sdf__accept(p, "class");
    const char *outer = p->space;
    if (p->next->kind == IDENTIFIER && !is_typedef) {
        node *n = sdf__new_node(p, N_DECLARATION, p->next, NULL, NULL);
        n->spec = alias;
        n->a = sdf__new_node(p, N_VARIABLE, p->next, NULL, NULL);
        n->a->spec = alias;
        sdf__declare_type(p, p->next, false);
        sdf__add_global(p, n);
        if (is_scoped) p->space = p->next->name->text;
    }
    p->next += p->next->kind == IDENTIFIER;
    if (sdf__accept(p, ":")) sdf__parse_spec(p);
    parse_enumerators(p);
    p->space = outer;
    if (is_typedef)
        sdf__add_global(p, sdf__parse_variables(p, alias));
    else
        sdf__expect(p, ";");
}

/* The members of a buffer or of a nameless block are globals in their own right. */
static void add_members(parser *p, node *members, unsigned qualifiers) {
    for (node *n = members; n; n = n->next) n->spec->qualifiers |= qualifiers;
    sdf__add_global(p, members);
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
    else if ((is(t, "invariant") || is(t, "precise")) && t[1].kind == IDENTIFIER &&
             (is(t + 2, ";") || is(t + 2, ",")))
        while (p->next->kind != END_OF_FILE && !is(p->next, ";")) p->next++;
    return p->next != t;
}

static void parse_top_level(parser *p);

/* namespace: "namespace" [name] "{" {top level} "}" */
static void parse_namespace(parser *p) {
    const char *outer = p->space;
    if (p->next->kind == IDENTIFIER) p->space = sdf__name_within(p, outer, p->next++->name)->text;
    const token *open = sdf__expect(p, "{");
    sdf__deepen(p);
    while (!sdf__accept_closing(p, open)) parse_top_level(p);
    p->depth--;
    p->space = outer;
}

/* top level: function | declaration | block | enum | namespace | qualifiers ";"
 *          | "cbuffer" [name] semantic members */
static void parse_top_level(parser *p) {
    dialect d = p->next->file->dialect;
    p->order++;
    if (skip_idle_declaration(p)) return;
    if (d != GLSL && is(p->next + is(p->next, "typedef"), "enum")) {
        parse_enum(p);
    } else if (d == HLSL && sdf__accept(p, "namespace")) {
        parse_namespace(p);
    } else if (d == HLSL && (sdf__accept(p, "cbuffer") || sdf__accept(p, "tbuffer"))) {
        p->next += p->next->kind == IDENTIFIER;
        sdf__parse_semantic(p, &(node){0});
        add_members(p, sdf__parse_members(p), Q_UNIFORM);
    } else if (!sdf__accept_lone_qualifiers(p)) {
        spec *written = sdf__parse_spec(p);
        if (written->is_block && sdf__accept(p, ";"))
            add_members(p, written->members, written->qualifiers & (Q_UNIFORM | Q_IN | Q_OUT));
        else if (p->next->kind == IDENTIFIER && is(p->next + 1, "("))
            sdf__parse_function(p, written);
        else
            sdf__add_global(p, sdf__parse_variables(p, written));
    }
}

node *sdf__parse_unit(sources *s, const token *first) {
    node *all = NULL;
    parser p = {.s = s, .next = first, .declaring = A_GLOBAL, .last_global = &all};
    while (p.next->kind != END_OF_FILE) parse_top_level(&p);
    return all;
}
