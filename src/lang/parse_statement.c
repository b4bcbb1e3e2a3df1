#include "lang/syntax.h"

static node *parse_in_brackets(parser *p) {
    sdf_expect(p, "(");
    node *n = sdf_parse_expression(p);
    sdf_expect(p, ")");
    return n;
}

/* block: "{" {statement} "}" */
static node *parse_block(parser *p) {
    node *n = sdf_new_node(p, N_BLOCK, sdf_expect(p, "{"), NULL, NULL);
    for (node **last = &n->a; !sdf_accept(p, "}"); last = &(*last)->next) {
        if (p->next->kind == END_OF_FILE) sdf_reject(p->s, n->at, "this '{' is never closed");
        *last = sdf_parse_statement(p);
    }
    return n;
}

/* condition: expression | spec name "=" assignment
 *
 * The second declares its variable with the loop's others, and assigns it at each test. */
static void parse_condition(parser *p, node *loop) {
    if (!sdf_starts_declaration(p)) {
        loop->b = sdf_parse_expression(p);
        return;
    }
    spec *type = sdf_parse_spec(p);
    node *declaration = sdf_new_node(p, N_DECLARATION, type->at,
                                     sdf_new_node(p, N_VARIABLE, p->next, NULL, NULL), NULL);
    declaration->spec = declaration->a->spec = type;
    *(loop->a ? &loop->a->next : &loop->a) = declaration;
    loop->b = sdf_parse_assignment(p);
}

/* loop: "for" "(" statement [condition] ";" [expression] ")" statement
 *     | "while" "(" condition ")" statement
 *     | "do" statement "while" "(" expression ")" ";" */
static node *parse_loop(parser *p) {
    node *n = sdf_new_node(p, N_LOOP, p->next++, NULL, NULL);
    if (is(n->at, "do")) {
        n->d = sdf_parse_statement(p);
        sdf_expect(p, "while");
        n->b = parse_in_brackets(p);
        sdf_expect(p, ";");
        return n;
    }
    bool is_for = is(n->at, "for");
    sdf_expect(p, "(");
    if (is_for) n->a = sdf_parse_statement(p);
    if (!is_for || !is(p->next, ";")) parse_condition(p, n);
    if (is_for) sdf_expect(p, ";");
    if (is_for && !is(p->next, ")")) n->c = sdf_parse_expression(p);
    sdf_expect(p, ")");
    n->d = sdf_parse_statement(p);
    return n;
}

/* A precision, or an HLSL technique: neither changes a pixel. */
static node *skip_statement(parser *p) {
    node *n = sdf_new_node(p, N_BLOCK, p->next, NULL, NULL);
    while (p->next->kind == IDENTIFIER) p->next++;
    if (is(p->next, "<")) p->next = sdf_past_brackets(p, p->next);
    if (is(p->next, "{"))
        p->next = sdf_past_brackets(p, p->next);
    else
        sdf_expect(p, ";");
    return n;
}

/* statement: block | loop | declaration | [expression] ";"
 *          | "if" "(" expression ")" statement ["else" statement]
 *          | "switch" "(" expression ")" block | "case" assignment ":" | "default" ":"
 *          | ("break" | "continue" | "discard" | "return" [expression]) ";" */
static node *parse_any(parser *p) {
    while (p->next->file->dialect == HLSL && is(p->next, "["))
        p->next = sdf_past_brackets(p, p->next);
    const token *t = p->next;
    node *n;
    if (is(t, "{")) return parse_block(p);
    if (is(t, "for") || is(t, "while") || is(t, "do")) return parse_loop(p);
    if (is(t, ";") || is(t, "precision") ||
        (t->file->dialect == HLSL && sdf_is_among(t, "technique technique10 technique11")))
        return skip_statement(p);
    if (is(t, "else"))
        sdf_reject(p->s, t, "this 'else' has no 'if'; is there a ';' too many before it?");
    if (sdf_accept(p, "if")) {
        n = sdf_new_node(p, N_IF, t, parse_in_brackets(p), NULL);
        n->b = sdf_parse_statement(p);
        if (sdf_accept(p, "else")) n->c = sdf_parse_statement(p);
    } else if (sdf_accept(p, "switch")) {
        n = sdf_new_node(p, N_SWITCH, t, parse_in_brackets(p), NULL);
        n->b = parse_block(p)->a;
    } else if (sdf_accept(p, "case") || sdf_accept(p, "default")) {
        n = sdf_new_node(p, N_CASE, t, is(t, "case") ? sdf_parse_assignment(p) : NULL, NULL);
        sdf_expect(p, ":");
    } else if (sdf_accept(p, "return") || sdf_accept(p, "break") || sdf_accept(p, "continue") ||
               sdf_accept(p, "discard")) {
        n = sdf_new_node(p, N_JUMP, t,
                         is(t, "return") && !is(p->next, ";") ? sdf_parse_expression(p) : NULL,
                         NULL);
        sdf_expect(p, ";");
    } else if (sdf_starts_declaration(p)) {
        n = sdf_parse_declaration(p);
    } else {
        n = sdf_parse_expression(p);
        sdf_expect(p, ";");
    }
    return n;
}

node *sdf_parse_statement(parser *p) {
    sdf_deepen(p);
    node *n = parse_any(p);
    p->depth--;
    return n;
}
