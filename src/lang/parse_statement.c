/* Parsing statements, by recursive descent. Each function stands under its grammar rule. */
#include "lang/syntax.h"

static node *parse_in_brackets(parser *p) {
    sdf__expect(p, "(");
    node *n = sdf__parse_expression(p);
    sdf__expect(p, ")");
    return n;
}

/* block: "{" {statement} "}" */
static node *parse_block(parser *p) {
    node *n = sdf__new_node(p, N_BLOCK, sdf__expect(p, "{"), NULL, NULL);
    int hidden = p->hidden.count;
    for (node **last = &n->a; !sdf__accept_closing(p, n->at); last = &(*last)->next)
        *last = sdf__parse_statement(p);
    sdf__close_scope(p, hidden);
    return n;
}

/* condition: expression | spec name "=" assignment
 *
 * The second declares its variable with the loop's others, and assigns it at each test. */
static void parse_condition(parser *p, node *loop) {
    if (!sdf__starts_declaration(p)) {
        loop->b = sdf__parse_expression(p);
        return;
    }
    spec *type = sdf__parse_spec(p);
    node *declaration = sdf__new_node(p, N_DECLARATION, type->at,
                                      sdf__new_node(p, N_VARIABLE, p->next, NULL, NULL), NULL);
    declaration->spec = declaration->a->spec = type;
    *(loop->a ? &loop->a->next : &loop->a) = declaration;
    loop->b = sdf__parse_assignment(p);
}

/* loop: "for" "(" statement [condition] ";" [expression] ")" statement
 *     | "while" "(" condition ")" statement
 *     | "do" statement "while" "(" expression ")" ";" */
static node *parse_loop(parser *p) {
    node *n = sdf__new_node(p, N_LOOP, p->next++, NULL, NULL);
    if (is(n->at, "do")) {
        n->d = sdf__parse_statement(p);
        sdf__expect(p, "while");
        n->b = parse_in_brackets(p);
        sdf__expect(p, ";");
        return n;
    }
    bool is_for = is(n->at, "for");
    int hidden = p->hidden.count;
    sdf__expect(p, "(");
    if (is_for) n->a = sdf__parse_statement(p);
    if (!is_for || !is(p->next, ";")) parse_condition(p, n);
    if (is_for) sdf__expect(p, ";");
    if (is_for && !is(p->next, ")")) n->c = sdf__parse_expression(p);
    sdf__expect(p, ")");
    n->d = sdf__parse_statement(p);
    sdf__close_scope(p, hidden);
    return n;
}

/* A precision, or an HLSL technique: neither changes a pixel. */
static node *skip_statement(parser *p) {
    node *n = sdf__new_node(p, N_BLOCK, p->next, NULL, NULL);
    while (p->next->kind == IDENTIFIER) p->next++;
    if (is(p->next, "<")) p->next = sdf__past_brackets(p, p->next);
    if (is(p->next, "{"))
        p->next = sdf__past_brackets(p, p->next);
    else
        sdf__expect(p, ";");
    return n;
}

/* statement: block | loop | declaration | [expression] ";"
 *          | "if" "(" expression ")" statement ["else" statement]
 *          | "switch" "(" expression ")" block | "case" assignment ":" | "default" ":"
 *          | ("break" | "continue" | "discard" | "return" [expression]) ";" */
static node *parse_any(parser *p) {
    while (p->next->file->dialect == HLSL && is(p->next, "["))
        p->next = sdf__past_brackets(p, p->next);
    const token *t = p->next;
    node *n;
    if (is(t, "{")) return parse_block(p);
    if (is(t, "for") || is(t, "while") || is(t, "do")) return parse_loop(p);
    if (is(t, ";") || is(t, "precision") ||
        (t->file->dialect == HLSL && sdf__is_among(t, "technique technique10 technique11")))
        return skip_statement(p);
    if (is(t, "else"))
        sdf__reject(p->s, t, "this 'else' has no 'if'; is there a ';' too many before it?");
    if (sdf__accept(p, "if")) {
        n = sdf__new_node(p, N_IF, t, parse_in_brackets(p), NULL);
        n->b = sdf__parse_statement(p);
        if (sdf__accept(p, "else")) n->c = sdf__parse_statement(p);
    } else if (sdf__accept(p, "switch")) {
        n = sdf__new_node(p, N_SWITCH, t, parse_in_brackets(p), NULL);
        n->b = parse_block(p)->a;
    } else if (sdf__accept(p, "case") || sdf__accept(p, "default")) {
        n = sdf__new_node(p, N_CASE, t, is(t, "case") ? sdf__parse_assignment(p) : NULL, NULL);
        sdf__expect(p, ":");
    } else if (sdf__accept(p, "return") || sdf__accept(p, "break") || sdf__accept(p, "continue") ||
               sdf__accept(p, "discard")) {
        n = sdf__new_node(p, N_JUMP, t,
                          is(t, "return") && !is(p->next, ";") ? sdf__parse_expression(p) : NULL,
                          NULL);
        sdf__expect(p, ";");
    } else if (sdf__starts_declaration(p)) {
        n = sdf__parse_declaration(p);
    } else {
        n = sdf__parse_expression(p);
        sdf__expect(p, ";");
    }
    return n;
}

node *sdf__parse_statement(parser *p) {
    sdf__deepen(p);
    node *n = parse_any(p);
    p->depth--;
    return n;
}
