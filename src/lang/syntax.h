/* The syntax tree of GLSL, HLSL and the library's C, and the one parser for all three. */
#ifndef SDF_LANG_SYNTAX_H
#define SDF_LANG_SYNTAX_H

#include "lang/source.h"

typedef enum operator_class { ARITHMETIC, BITWISE, RELATIONAL, EQUALITY, LOGICAL } operator_class;

/* X(name, spelling, precedence, class) */
/* clang-format off */
#define BINARY_OPERATORS(X) \
    X(MULTIPLY,    "*",  11, ARITHMETIC) \
    X(DIVIDE,      "/",  11, ARITHMETIC) \
    X(REMAINDER,   "%",  11, ARITHMETIC) \
    X(ADD,         "+",  10, ARITHMETIC) \
    X(SUBTRACT,    "-",  10, ARITHMETIC) \
    X(LEFT,        "<<",  9, BITWISE) \
    X(RIGHT,       ">>",  9, BITWISE) \
    X(LESS,        "<",   8, RELATIONAL) \
    X(GREATER,     ">",   8, RELATIONAL) \
    X(AT_MOST,     "<=",  8, RELATIONAL) \
    X(AT_LEAST,    ">=",  8, RELATIONAL) \
    X(EQUAL,       "==",  7, EQUALITY) \
    X(UNEQUAL,     "!=",  7, EQUALITY) \
    X(AND,         "&",   6, BITWISE) \
    X(XOR,         "^",   5, BITWISE) \
    X(OR,          "|",   4, BITWISE) \
    X(LOGICAL_AND, "&&",  3, LOGICAL) \
    X(LOGICAL_XOR, "^^",  2, LOGICAL) \
    X(LOGICAL_OR,  "||",  1, LOGICAL)
/* clang-format on */

#define X(name, ...) OP_##name,
typedef enum binary_op { OP_NONE, BINARY_OPERATORS(X) OP_COUNT } binary_op;
#undef X

static inline operator_class class_of_operator(binary_op op) {
#define X(name, spelling, precedence, class) [OP_##name] = class,
    static const operator_class CLASSES[OP_COUNT] = {BINARY_OPERATORS(X)};
#undef X
    return CLASSES[op];
}

static inline bool gives_truth(binary_op op) {
    return class_of_operator(op) != ARITHMETIC && class_of_operator(op) != BITWISE;
}

/* What each kind holds in a, b, c and d. A list is linked by `next`. */
typedef enum node_kind {
    N_NUMBER,
    N_NAME,
    N_UNARY,  /* a */
    N_BINARY, /* a op b */
    N_ASSIGN, /* a op= b */
    N_PREFIX, /* ++a or --a, by op */
    N_POSTFIX,
    N_CHOICE,    /* a ? b : c */
    N_SEQUENCE,  /* the list a, between commas */
    N_MEMBER,    /* a.at */
    N_INDEX,     /* a[b] */
    N_CALL,      /* at(list a) */
    N_METHOD,    /* the same, with the object first in the list */
    N_CONSTRUCT, /* spec(list a) */
    N_CAST,      /* (spec)a */
    N_BRACES,    /* {list a} */
    N_SIZE,      /* [a], where a may be missing */

    N_DECLARATION, /* spec, then the list a of N_VARIABLE */
    N_VARIABLE,    /* spec at, the list of sizes b, = a */
    N_FUNCTION,    /* spec at(list a of N_VARIABLE) b */
    N_BLOCK,       /* the list a */
    N_IF,          /* if (a) b else c */
    N_LOOP,        /* for (a; b; c) d, which `at` may make a do loop */
    N_SWITCH,      /* switch (a) {list b} */
    N_CASE,        /* case a, or with no a, default */
    N_JUMP         /* break, continue, discard, or return a */
} node_kind;

typedef enum qualifier {
    Q_CONST = 1,
    Q_IN = 2,
    Q_OUT = 4,
    Q_UNIFORM = 8,
    Q_STATIC = 16,
    Q_TYPEDEF = 32,
    Q_EACH = 64,     /* a library function on scalars that also goes over vectors */
    Q_EFFECTS = 128, /* one that discards or asserts */
    Q_UNSIGNED = 256,
    Q_UPPER_LEFT = 512, /* these two are layouts of gl_FragCoord */
    Q_INTEGER_CENTER = 1024
} qualifier;

/* A type as it is written. */
typedef struct spec {
    const token *at;
    unsigned qualifiers;
    struct node *sizes;
    struct node *location, *binding; /* of its layout, or NULL */
    bool is_struct, is_block;        /* an interface block is both */
    const struct type *texel;        /* of a texture, as in Texture2D<float>; or NULL */
    struct node *members;            /* N_DECLARATIONs */
    const struct type *type;         /* a builtin one, or a struct once it has been laid out */
} spec;

typedef struct node {
    node_kind kind;
    binary_op op;
    int height;
    const token *at, *semantic, *register_at;
    struct node *a, *b, *c, *d, *next;
    spec *spec;
    void *memo; /* what lowering worked out the first time */
} node;

typedef struct function {
    node *syntax;
    const token *unparsed_body; /* the library's are parsed when they are first called */
    int order;                  /* among the file's declarations */
    struct function *overload;
    int count;                               /* of parameters */
    const struct type *result, **parameters; /* once they are needed */
    bool is_running, was_lowered;
    int last_search; /* that has reached it; see mentions.c */
} function;

/* What a name meant before a local declaration. */
typedef struct hidden_name {
    name *name, *local_name;
    bool was_type;
} hidden_name;

typedef struct parser {
    sources *s;
    const token *next;
    int depth;

    /* The rest is for parse_names.c. */
    enum { A_LOCAL, A_MEMBER, A_GLOBAL } declaring;
    const char *space; /* the enclosing namespace or struct, such as "A::B"; or NULL */
    bool has_this;
    SDF_LIST(hidden_name) hidden;
    int statics;

    int order; /* of the declaration at the top level */
    node **last_global;
} parser;

/* parse_expression.c */

node *sdf__new_node(parser *p, node_kind kind, const token *at, node *a, node *b);
bool sdf__accept(parser *p, const char *text);
const token *sdf__expect(parser *p, const char *text);
const token *sdf__expect_name(parser *p);
void sdf__deepen(parser *p);

/* Accepts the '}' that closes a '{', and fails if the text ends first. */
bool sdf__accept_closing(parser *p, const token *open);

/* The token after the bracket that matches this one. */
const token *sdf__past_brackets(parser *p, const token *open);

node *sdf__parse_expression(parser *p);
node *sdf__parse_assignment(parser *p);
node *sdf__parse_initialiser(parser *p);
void sdf__note_written(const node *target);

/* parse_declaration.c */
bool sdf__names_type(const token *t);
bool sdf__starts_declaration(parser *p);
bool sdf__accept_lone_qualifiers(parser *p); /* as in "layout(std140) uniform;" */
spec *sdf__parse_spec(parser *p);
node *sdf__parse_members(parser *p);
void sdf__parse_semantic(parser *p, node *n);
node *sdf__parse_variable(parser *p, spec *written, const token *at); /* `at` may be NULL */
node *sdf__parse_variables(parser *p, spec *written);
node *sdf__parse_declaration(parser *p);

/* parse_statement.c */
node *sdf__parse_statement(parser *p);

/* parse_unit.c. The first two add to the file's list of declarations, which the last returns.
 * Functions are also linked to their names. */
void sdf__add_global(parser *p, node *declarations);
void sdf__parse_function(parser *p, spec *result);
node *sdf__parse_unit(sources *s, const token *first);

/* parse_names.c. What is static goes at the top level, wherever it is written. */
void sdf__join_qualified_names(sources *s, tokens *all);
name *sdf__name_within(parser *p, const char *space, name *own);
const char *sdf__enclosing_space(parser *p, const char *qualified);
name_meaning sdf__resolve_name(parser *p, const token *t);
void sdf__declare_name(parser *p, const token *t, bool is_static);
void sdf__declare_type(parser *p, const token *t, bool is_static);
void sdf__close_scope(parser *p, int hidden_before);
const token *sdf__made_token(parser *p, const token *at, name *called);

/* misspelling.c: "; did you mean 'x'?", or "". */
typedef enum name_kind { A_VARIABLE = 1, A_FUNCTION = 2, A_TYPE = 4, A_METHOD = 8 } name_kind;
const char *sdf__suggest_name(sources *s, const token *at, unsigned kinds);
const char *sdf__suggest_member(sources *s, const token *at, const struct type *of);

/* braces.c: fails if the text has more '{' than '}', and points at the likeliest culprit. */
void sdf__check_braces(sources *s, tokens all);

#endif
