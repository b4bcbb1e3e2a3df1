/* Parsing expressions, by precedence climbing, and the helpers that the whole parser shares. */
#include "lang/syntax.h"

static const struct {
    const char *spelling;
    int precedence;
} OPERATORS[OP_COUNT] = {
#define X(name, spelling, precedence, class) [OP_##name] = {spelling, precedence},
    BINARY_OPERATORS(X)
#undef X
};

_Noreturn static void too_deep(parser *p, const token *at) {
    sdf__reject(p->s, at, "this nests deeper than the limit of %d; split it up", MAX_NESTING);
}

void sdf__deepen(parser *p) {
    sdf__check_stack(p->s->arena);
    if (++p->depth > MAX_NESTING) too_deep(p, p->next);
}

/* A long chain such as a + b + c is deep without the parser's recursing. */
node *sdf__new_node(parser *p, node_kind kind, const token *at, node *a, node *b) {
    node *n = SDF_NEW(p->s->arena, node, 1);
    *n = (node){.kind = kind, .at = at, .a = a, .b = b, .height = a ? a->height + 1 : 0};
    if (n->height > MAX_NESTING) too_deep(p, at);
    return n;
}

bool sdf__accept(parser *p, const char *text) {
    bool found = is(p->next, text);
    p->next += found;
    return found;
}

bool sdf__accept_closing(parser *p, const token *open) {
    if (p->next->kind == END_OF_FILE) sdf__reject(p->s, open, "this '{' is never closed");
    return sdf__accept(p, "}");
}

_Noreturn static void expected(parser *p, const char *what) {
    const token *t = p->next;
    if (t->kind == STRAY)
        sdf__reject(p->s, t,
                    "this character means nothing in a shader; remove it, or put it in a comment");
    if (t->kind == END_OF_FILE) sdf__reject(p->s, t, "expected %s, but the text ends here", what);
    sdf__reject(p->s, t, "expected %s before '%s'", what, t->name->text);
}

const token *sdf__expect(parser *p, const char *text) {
    if (sdf__accept(p, text)) return p->next - 1;
    if (*text == ';' && p->next->starts_line && p->next->kind != STRAY)
        sdf__reject(p->s, p->next - 1, "expected ';' after this");
    expected(p, sdf__format(p->s->arena, "'%s'", text));
}

const token *sdf__expect_name(parser *p) {
    if (p->next->kind != IDENTIFIER) expected(p, "a name");
    return p->next++;
}

const token *sdf__past_brackets(parser *p, const token *open) {
    static const char PAIRS[] = "()[]<>{}";
    const char *opening = open->name->text, closing[] = {strchr(PAIRS, *opening)[1], '\0'};
    const token *t = open + 1;
    for (int depth = 1; depth; t++) {
        if (t->kind == END_OF_FILE) sdf__reject(p->s, open, "this '%s' is never closed", opening);
        depth += is(t, opening) - is(t, closing);
        if (depth > MAX_NESTING) too_deep(p, t);
    }
    return t;
}

void sdf__note_written(const node *target) {
    while (target->kind == N_MEMBER || target->kind == N_INDEX) target = target->a;
    if (target->kind == N_NAME) target->at->name->is_written[realm_of(target->at)] = true;
}

/* arguments: "(" ["void" | assignment {"," assignment}] ")" */
static node *parse_arguments(parser *p, bool may_write) {
    node *first = NULL, **last = &first;
    sdf__expect(p, "(");
    if (is(p->next, "void") && is(p->next + 1, ")")) p->next++;
    if (sdf__accept(p, ")")) return NULL;
    do {
        *last = sdf__parse_assignment(p);
        if (may_write) sdf__note_written(*last);
        last = &(*last)->next;
    } while (sdf__accept(p, ","));
    sdf__expect(p, ")");
    return first;
}

/* A method of the user's may write to its object, and to any argument. */
static node *parse_method(parser *p, const token *at, node *object) {
    bool may_write = at->name->is_method || sdf__method_name(p->s, at->name->text)->has_outputs;
    if (at->name->is_method) sdf__note_written(object);
    object->next = parse_arguments(p, may_write);
    return sdf__new_node(p, N_METHOD, at, object, NULL);
}

/* The name of a member or a method, which is one of `this`. */
static node *parse_own_member(parser *p) {
    const token *t = p->next++;
    if (!p->has_this)
        sdf__reject(p->s, t, "'%s' belongs to an object, and there is none here", t->name->text);
    node *object =
        sdf__new_node(p, N_NAME, sdf__made_token(p, t, sdf__name_of(p->s, "this")), NULL, NULL);
    return is(p->next, "(") ? parse_method(p, t, object)
                            : sdf__new_node(p, N_MEMBER, t, object, NULL);
}

/* HLSL's texture.mips[level][texel] is a method. */
static node *parse_mips(parser *p, const token *at, node *texture) {
    node *last = texture;
    for (int i = 0; i < 2; i++, last = last->next) {
        sdf__expect(p, "[");
        last->next = sdf__parse_expression(p);
        sdf__expect(p, "]");
    }
    return sdf__new_node(p, N_METHOD, at, texture, NULL);
}

static bool starts_constructor(parser *p) {
    if (!sdf__names_type(p->next)) return false;
    const token *t = p->next + 1;
    if (is(t, "<") && sdf__is_among(p->next, "vector matrix")) return true;
    while (is(t, "[")) t = sdf__past_brackets(p, t);
    return is(t, "(");
}

/* primary: number | name | name arguments | type arguments | "(" expression ")" */
static node *parse_primary(parser *p) {
    const token *t = p->next;
    if (t->kind == NUMBER) return sdf__new_node(p, N_NUMBER, p->next++, NULL, NULL);
    if (sdf__accept(p, "(")) {
        node *inner = sdf__parse_expression(p);
        sdf__expect(p, ")");
        return inner;
    }
    if (t->kind != IDENTIFIER) expected(p, "an expression");
    if (sdf__resolve_name(p, t) != PLAIN_NAME) return parse_own_member(p);
    if (starts_constructor(p)) {
        spec *type = sdf__parse_spec(p);
        node *n = sdf__new_node(p, N_CONSTRUCT, t, parse_arguments(p, false), NULL);
        n->spec = type;
        return n;
    }
    p->next++;
    return is(p->next, "(")
               ? sdf__new_node(p, N_CALL, t, parse_arguments(p, t->name->has_outputs), NULL)
               : sdf__new_node(p, N_NAME, t, NULL, NULL);
}

static node *step_node(parser *p, node_kind kind, const token *at, node *target) {
    node *n = sdf__new_node(p, kind, at, target, NULL);
    n->op = is(at, "++") ? OP_ADD : OP_SUBTRACT;
    sdf__note_written(target);
    return n;
}

/* postfix: primary {"[" expression "]" | "." name [arguments] | "++" | "--"} */
static node *parse_postfix(parser *p) {
    for (node *n = parse_primary(p);;) {
        const token *t = p->next;
        if (sdf__accept(p, "[")) {
            n = sdf__new_node(p, N_INDEX, t, n, sdf__parse_expression(p));
            sdf__expect(p, "]");
        } else if (sdf__accept(p, ".")) {
            t = sdf__expect_name(p);
            if (is(p->next, "("))
                n = parse_method(p, t, n);
            else if (t->file->dialect == HLSL && is(t, "mips") && is(p->next, "[") &&
                     is(sdf__past_brackets(p, p->next), "["))
                n = parse_mips(p, t, n);
            else
                n = sdf__new_node(p, N_MEMBER, t, n, NULL);
        } else if (sdf__accept(p, "++") || sdf__accept(p, "--")) {
            n = step_node(p, N_POSTFIX, t, n);
        } else {
            return n;
        }
    }
}

static bool starts_cast(parser *p) {
    const token *t = p->next;
    if (t->file->dialect == GLSL || !is(t++, "(")) return false;
    while (is(t, "const") || is(t, "unsigned")) t++;
    if (sdf__resolve_name(p, t) != PLAIN_NAME || !sdf__names_type(t++)) return false;
    if (is(t, "<") && sdf__is_among(t - 1, "vector matrix")) t = sdf__past_brackets(p, t);
    while (is(t, "[")) t = sdf__past_brackets(p, t);
    return is(t, ")");
}

/* unary: ("+" | "-" | "!" | "~" | "++" | "--" | "(" type ")") unary | postfix */
static node *parse_unary(parser *p) {
    const token *t = p->next;
    node *n;
    sdf__deepen(p);
    if (sdf__accept(p, "++") || sdf__accept(p, "--")) {
        n = step_node(p, N_PREFIX, t, parse_unary(p));
    } else if (sdf__accept(p, "-") || sdf__accept(p, "+") || sdf__accept(p, "!") ||
               sdf__accept(p, "~")) {
        n = sdf__new_node(p, N_UNARY, t, parse_unary(p), NULL);
    } else if (starts_cast(p)) {
        p->next++;
        spec *type = sdf__parse_spec(p);
        sdf__expect(p, ")");
        n = sdf__new_node(p, N_CAST, t, parse_unary(p), NULL);
        n->spec = type;
    } else {
        n = parse_postfix(p);
    }
    p->depth--;
    return n;
}

/* The operator that the token spells, followed by `suffix`. Only one on numbers can have a suffix.
 */
static binary_op operator_of(const token *t, const char *suffix) {
    for (binary_op op = OP_MULTIPLY; t->kind == PUNCTUATOR && op < OP_COUNT; op++) {
        if (*suffix && gives_truth(op)) continue;
        const char *spelling = OPERATORS[op].spelling, *text = t->name->text;
        if (*text == *spelling && strncmp(text, spelling, strlen(spelling)) == 0 &&
            strcmp(text + strlen(spelling), suffix) == 0)
            return op;
    }
    return OP_NONE;
}

/* binary: unary {operator unary}, by precedence */
static node *parse_binary(parser *p, int weakest) {
    node *n = parse_unary(p);
    for (binary_op op; (op = operator_of(p->next, "")) && OPERATORS[op].precedence >= weakest;) {
        const token *t = p->next++;
        sdf__deepen(p);
        n = sdf__new_node(p, N_BINARY, t, n, parse_binary(p, OPERATORS[op].precedence + 1));
        n->op = op;
        p->depth--;
    }
    return n;
}

/* assignment: binary ["?" expression ":" assignment | ("=" | operator "=") assignment] */
node *sdf__parse_assignment(parser *p) {
    node *n = parse_binary(p, 1);
    const token *t = p->next;
    binary_op op = operator_of(t, "=");
    sdf__deepen(p);
    if (sdf__accept(p, "?")) {
        n = sdf__new_node(p, N_CHOICE, t, n, sdf__parse_expression(p));
        sdf__expect(p, ":");
        n->c = sdf__parse_assignment(p);
    } else if (op || is(t, "=")) {
        p->next++;
        sdf__note_written(n);
        n = sdf__new_node(p, N_ASSIGN, t, n, sdf__parse_assignment(p));
        n->op = op;
    }
    p->depth--;
    return n;
}

/* expression: assignment {"," assignment} */
node *sdf__parse_expression(parser *p) {
    node *first = sdf__parse_assignment(p);
    if (!is(p->next, ",")) return first;
    node *n = sdf__new_node(p, N_SEQUENCE, p->next, first, NULL);
    for (node *last = first; sdf__accept(p, ","); last = last->next)
        last->next = sdf__parse_assignment(p);
    return n;
}

/* initialiser: assignment | "{" [initialiser {"," initialiser} [","]] "}" */
node *sdf__parse_initialiser(parser *p) {
    if (!is(p->next, "{")) return sdf__parse_assignment(p);
    node *n = sdf__new_node(p, N_BRACES, p->next++, NULL, NULL);
    sdf__deepen(p);
    for (node **last = &n->a; !is(p->next, "}"); last = &(*last)->next) {
        *last = sdf__parse_initialiser(p);
        if (!sdf__accept(p, ",")) break;
    }
    p->depth--;
    sdf__expect(p, "}");
    return n;
}
