/* The expression of an #if, in 32-bit integers. A name that is no macro counts as 0. */
#include "ir/ops.h"
#include "lang/preprocess.h"
#include "lang/syntax.h"

#include <stdlib.h>

uint32_t sdf__integer_of(sources *s, const token *t, bool *is_unsigned) {
    char *end;
    const char *text = t->name->text;
    bool is_binary = t->file->dialect == HLSL && text[0] == '0' && text[1] == 'b';
    unsigned long long number = is_binary ? strtoull(text + 2, &end, 2) : strtoull(text, &end, 0);
    *is_unsigned = strpbrk(end, "uU") != NULL;
    if (t->kind != NUMBER || end[strspn(end, "uUlL")] || strlen(end) > 2)
        sdf__reject(s, t, "'%s' is not a whole number", t->name->text);
    if (number > UINT32_MAX)
        sdf__reject(s, t, "%s does not fit in 32 bits; for a float, add a decimal point",
                    t->name->text);
    return (uint32_t)number;
}

static int32_t combine(sources *s, const node *n, int32_t a, int32_t b) {
    uint32_t x = (uint32_t)a, y = (uint32_t)b;
    if ((n->op == OP_DIVIDE || n->op == OP_REMAINDER) && !b)
        sdf__reject(s, n->at, "this divides by zero");
    switch (n->op) {
    case OP_MULTIPLY: return (int32_t)(x * y);
    case OP_DIVIDE: return (int32_t)ir_divide(a, b);
    case OP_REMAINDER: return (int32_t)(x - ir_divide(a, b) * y);
    case OP_ADD: return (int32_t)(x + y);
    case OP_SUBTRACT: return (int32_t)(x - y);
    case OP_LEFT: return (int32_t)ir_compute_SHL(x, y);
    case OP_RIGHT: return (int32_t)ir_compute_SAR(x, y);
    case OP_LESS: return a < b;
    case OP_GREATER: return a > b;
    case OP_AT_MOST: return a <= b;
    case OP_AT_LEAST: return a >= b;
    case OP_EQUAL: return a == b;
    case OP_UNEQUAL: return a != b;
    case OP_AND: return a & b;
    case OP_XOR: return a ^ b;
    case OP_OR: return a | b;
    case OP_LOGICAL_XOR: return !a != !b;
    default: return b != 0; /* && and ||, where the left side did not decide */
    }
}

static int32_t apply_unary(const token *op, int32_t a) {
    if (is(op, "!")) return !a;
    if (is(op, "~")) return ~a;
    return is(op, "-") ? (int32_t)(0 - (uint32_t)a) : a;
}

static int32_t evaluate(sources *s, const node *n) {
    bool is_unsigned;
    sdf__check_stack(s->arena);
    if (n->kind == N_NAME) return is(n->at, "true");
    if (n->kind == N_NUMBER) return (int32_t)sdf__integer_of(s, n->at, &is_unsigned);
    if (n->kind != N_UNARY && n->kind != N_BINARY && n->kind != N_CHOICE)
        sdf__reject(s, n->at, "an #if takes only whole numbers and operators");
    int32_t a = evaluate(s, n->a);
    if (n->kind == N_CHOICE) return evaluate(s, a ? n->b : n->c);
    if (n->kind == N_UNARY) return apply_unary(n->at, a);
    if (n->op == (a ? OP_LOGICAL_OR : OP_LOGICAL_AND)) return a != 0;
    return combine(s, n, a, evaluate(s, n->b));
}

int sdf__directive_numbers(preprocessor *pp, const token *directive, tokens line, int32_t *numbers,
                           int room) {
    sources *s = pp->s;
    tokens expanded = {0};
    token end = line.count ? line.at[line.count - 1] : *directive;
    pp->in_condition = true;
    end.name = sdf__expand(pp, &line, &expanded).name;
    pp->in_condition = false;
    end.kind = END_OF_FILE;
    for (int i = 0; i < 2; i++) SDF_PUSH(s->arena, expanded, end); /* the parser looks ahead */
    parser p = {.s = s, .next = expanded.at};
    int count = 0;
    do numbers[count++] = evaluate(s, sdf__parse_expression(&p));
    while (count < room && p.next->kind != END_OF_FILE && p.next->kind != STRING);
    if (p.next->kind != END_OF_FILE && (room == 1 || p.next->kind != STRING))
        sdf__reject(s, p.next, "the #%s should end before this", directive->name->text);
    return count;
}

bool sdf__condition_holds(preprocessor *pp, const token *directive, tokens line) {
    int32_t truth;
    sdf__directive_numbers(pp, directive, line, &truth, 1);
    return truth != 0;
}
