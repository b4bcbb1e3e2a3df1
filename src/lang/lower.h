/* Lowering runs the shader on IR values instead of numbers, and checks its types as it goes.
 *
 * Every call is inlined. A variable is just the values that it holds now. At an `if` both arms run,
 * and selects join the variables; a break or return sets its variables aside, to be joined in where
 * it lands. */
#ifndef SDF_LANG_LOWER_H
#define SDF_LANG_LOWER_H

#include "lang/lang.h"

typedef struct value {
    const type *type;
    ir_value *at;
} value;

typedef struct symbol {
    const token *declared;
    const type *type;
    ir_value *at; /* among the variables if it can change; NULL for a type's name */
    bool writable;
    int unbound; /* one more than the channel of a sampler that has no texture */
} symbol;

/* The lanes that have jumped ahead to one place, and their variables. */
typedef struct waiting {
    ir_value lanes; /* 0 if none has */
    ir_value *variables;
    int count;
} waiting;

typedef struct open_loop {
    waiting breaks, continues;
    bool returns; /* some lanes leave it to leave the function */
} open_loop;

/* A call that is being inlined. */
typedef struct frame {
    const function *function;
    int order; /* it sees the functions declared up to here */
    int first_symbol, first_variable;
    ir_value *result, *returning;
    waiting returns, *breaks;
    open_loop *loop;
    int far_jumps; /* returns and continues so far */
} frame;

typedef struct lowerer {
    unit *u;
    sources *s;
    ir *p;
    bool has_pixel;       /* the inputs are a pixel's coordinates */
    const function *open; /* in IR_FUNCTIONS, and to be lowered all the same */
    const lang_shape *shape;
    int variables, globals; /* how many scalars of u->variables are in use, and are global */
    SDF_LIST(symbol) symbols;
    int scope; /* the first symbol of the innermost block */
    frame *frame;
    ir_value live;  /* the lanes that get here, from the start of this function or loop body */
    ir_value outer; /* and those that got there, from the start of the innermost loop's body */
    ir_value *discarded;
    int depth;
} lowerer;

#define REJECT(l, at, ...) sdf_reject((l)->s, at, __VA_ARGS__)
#define NAME_OF(l, t) sdf_type_name((l)->s->arena, t, (l)->u->options.dialect)

static inline bool is_lax(const token *at) { return at->file->dialect != GLSL; }
static inline bool is_reachable(const lowerer *l) {
    return !ir_is(l->p, l->live, 0) && !ir_is(l->p, l->outer, 0);
}
static inline ir_type ir_type_of(scalar s) {
    return s == FLOAT ? IR_F32 : s == BOOL ? IR_BOOL : IR_I32;
}

/* values.c */
void sdf_spend(lowerer *l, const token *at, int work);
void sdf_descend(lowerer *l, const token *at);
value sdf_new_value(lowerer *l, const type *t);
value sdf_scalar_value(lowerer *l, scalar s, ir_value v);
value sdf_zero(lowerer *l, const type *t);
ir_value sdf_convert_scalar(lowerer *l, ir_value v, scalar from, scalar to);
int sdf_conversion_cost(const type *from, const type *to, bool lax); /* -1 if there is none */
value sdf_convert(lowerer *l, const token *at, value v, const type *to);
value sdf_reshape(lowerer *l, value v, const type *to); /* numeric, by any conversion */
value sdf_construct(lowerer *l, const node *n, const type *t);
value sdf_cast(lowerer *l, const token *at, value v, const type *to);
value sdf_initial_value(lowerer *l, const node *n, const type *t);

/* operators.c */
value sdf_operate(lowerer *l, const token *at, binary_op op, value a, value b);
value sdf_operate_unary(lowerer *l, const token *at, value a);
value sdf_multiply(lowerer *l, const token *at, value a, value b); /* as GLSL does matrices */
void sdf_unify(lowerer *l, const token *at, value *a, value *b);

/* places.c: a part of a variable or of a value. */
enum { MOST_INDICES = 6 };

typedef struct place {
    const type *type;
    ir_value *whole;
    int whole_size, offset;
    int swizzle[4], swizzled; /* offsets from `offset`, if `swizzled` is not 0 */
    struct {
        ir_value index;
        int count, stride;
    } indices[MOST_INDICES]; /* those that are not constant */
    int index_count;
    bool writable;
} place;

place *sdf_locate(lowerer *l, const node *n);
value sdf_read(lowerer *l, const token *at, const place *from);
void sdf_write_place(lowerer *l, const token *at, const place *to, value v);

/* expressions.c */
value sdf_evaluate_node(lowerer *l, const node *n);
ir_value sdf_truth_of(lowerer *l, const node *n);
int64_t sdf_constant_of(lowerer *l, const node *n);

/* declarations.c */
const symbol *sdf_look_up(const lowerer *l, const token *t);
const type *sdf_resolve(lowerer *l, spec *s, const node *sizes);
ir_value *sdf_new_variable(lowerer *l, const token *at, value first);
symbol *sdf_bind(lowerer *l, const node *variable, value v);
void sdf_declare(lowerer *l, const node *declaration);
void sdf_declare_globals(lowerer *l, realm r);

/* uniforms.c */
void sdf_declare_uniform(lowerer *l, const node *variable, value first);
value sdf_varying(lowerer *l, const token *at, const type *t);

/* calls.c */
value sdf_call(lowerer *l, const node *n);
void sdf_resolve_signature(lowerer *l, function *f);
value sdf_inline_call(lowerer *l, const token *at, function *f, value *arguments);
value sdf_call_library(lowerer *l, const token *at, const char *called, value *arguments);

/* natives.c: each returns false if it is not the one. */
bool sdf_call_primitive(lowerer *l, const function *f, const value *arguments, value *result);
bool sdf_call_generic(lowerer *l, const token *at, const value *arguments, int count,
                      value *result);

/* entry.c */
void sdf_begin_program(lowerer *l, frame *global, unit *u, bool has_pixel);
value *sdf_zero_arguments(lowerer *l, function *f);

/* shapes.c: the same for the library's calls into the user's shape. */
bool sdf_call_shape(lowerer *l, const function *f, const value *arguments, value *result);

/* flow.c */
typedef struct fork {
    ir_value condition, live_before, live_in_arm, live_after_first;
    ir_value *other; /* the variables of the arm that is not running */
    int count;
    bool jumped;
} fork_state;

fork_state sdf_fork(lowerer *l, const token *at, ir_value condition);
void sdf_switch_arms(lowerer *l, fork_state *f);
void sdf_rejoin(lowerer *l, fork_state *f);
void sdf_run_statement(lowerer *l, const node *n);
void sdf_run_body(lowerer *l, const node *block);

#endif
