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

typedef struct place place;
typedef struct storage storage; /* of a large variable; see storage.h */

typedef struct symbol {
    const token *declared;
    const type *type;
    ir_value *at; /* among the variables if it can change; NULL for a type's name */
    bool writable;
    int hidden;         /* its name's `local` before it was declared */
    const place *large; /* if it is large; only this then says what it holds */
} symbol;

/* A scalar of a variable that a region of code has assigned to. */
typedef struct change {
    ir_value *at;
    ir_value before; /* the region */
    ir_value aside;  /* on the path that is not running; at first the same as `before` */
} change;

typedef SDF_LIST(change) changes;

/* A run of code whose paths are joined at its end; see variables.c. */
typedef struct region {
    struct region *outer;
    int opened_at; /* by the lowerer's clock */
    int variables; /* the scalars that were in use then; later ones end with it */
    changes changes;
    bool is_unsorted;
} region;

/* The lanes that have jumped ahead to one place. Their variables are set aside in the region. */
typedef struct waiting {
    ir_value lanes; /* 0 if none has */
    region *region;
} waiting;

typedef struct open_loop {
    waiting breaks, continues;
    bool returns; /* some lanes leave it to leave the function */
} open_loop;

/* A call that is being inlined. */
typedef struct frame {
    const function *function;
    int order; /* it sees the functions declared up to here */
    int first_symbol;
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
    const lang_external *externals;
    int variables, globals;    /* how many scalars of u->variables are in use, and are global */
    region *region;            /* the innermost */
    int clock;                 /* counts the regions that have opened */
    SDF_LIST(int) assigned_at; /* for each scalar: the clock at its last assignment */
    SDF_LIST(storage *) global_arrays; /* the globals that are in memory */
    SDF_LIST(symbol) symbols;
    int scope; /* the first symbol of the innermost block */
    frame *frame;
    ir_value live;  /* the lanes that get here, from the start of this function or loop body */
    ir_value outer; /* and those that got there, from the start of the innermost loop's body */
    ir_value *discarded;
    lang_annotated *annotated; /* or NULL */
    int depth;
} lowerer;

#define REJECT(l, at, ...) sdf__reject((l)->s, at, __VA_ARGS__)
#define NAME_OF(l, t) sdf__type_name((l)->s->arena, t, (l)->u->options.dialect)

static inline bool is_lax(const token *at) { return at->file->dialect != GLSL; }
static inline bool is_reachable(const lowerer *l) {
    return !ir_is(l->p, l->live, 0) && !ir_is(l->p, l->outer, 0);
}
static inline ir_type scalar_ir_type(scalar s) {
    return s == FLOAT ? IR_F32 : s == BOOL ? IR_BOOL : IR_I32;
}

/* values.c */
void sdf__spend(lowerer *l, const token *at, int work);
void sdf__descend(lowerer *l, const token *at);
value sdf__new_value(lowerer *l, const type *t);
value sdf__scalar_value(lowerer *l, scalar s, ir_value v);
value sdf__zero(lowerer *l, const type *t);
ir_value sdf__convert_scalar(lowerer *l, ir_value v, scalar from, scalar to);
int sdf__conversion_cost(const type *from, const type *to, bool lax); /* -1 if there is none */
value sdf__convert(lowerer *l, const token *at, value v, const type *to);
value sdf__reshape(lowerer *l, value v, const type *to); /* numeric, by any conversion */
value sdf__construct(lowerer *l, const node *n, const type *t);
value sdf__cast(lowerer *l, const token *at, value v, const type *to);
value sdf__initial_value(lowerer *l, const node *n, const type *t);

/* operators.c */
value sdf__operate(lowerer *l, const token *at, binary_op op, value a, value b);
value sdf__operate_unary(lowerer *l, const token *at, value a);
value sdf__multiply(lowerer *l, const token *at, value a, value b); /* as GLSL does matrices */
void sdf__unify(lowerer *l, const token *at, value *a, value *b);

/* places.c: a part of a variable or of a value. */
enum { MAX_INDICES = 6 };

struct place {
    const type *type;
    ir_value *whole;
    storage *storage;     /* if the whole is a large variable */
    const name *variable; /* and its type, if the whole is any variable */
    const type *variable_type;
    int offset;
    int swizzle[4], swizzled; /* offsets from `offset`, if `swizzled` is not 0 */
    struct {
        ir_value index;
        int start, count, stride; /* of the elements that it chooses among */
    } indices[MAX_INDICES];       /* those that are not constant */
    int index_count;
    bool writable;
};

place *sdf__place_of_symbol(lowerer *l, const symbol *s);
place *sdf__locate(lowerer *l, const node *n);
value sdf__read(lowerer *l, const token *at, const place *from);
void sdf__write_place(lowerer *l, const token *at, const place *to, value v);

/* storage.c: the first notes what the globals in memory hold once all are declared, and the second
 * gives each a new array that holds that. */
void sdf__keep_global_arrays(lowerer *l);
void sdf__restart_global_arrays(lowerer *l);

/* expressions.c */
value sdf__evaluate_node(lowerer *l, const node *n);
ir_value sdf__truth_of(lowerer *l, const node *n);
int64_t sdf__constant_of(lowerer *l, const node *n);

/* declarations.c */
const symbol *sdf__look_up(const lowerer *l, const token *t);
const symbol *sdf__look_up_global(const token *t);
symbol *sdf__push_symbol(lowerer *l, symbol s); /* a local one, unchecked */
void sdf__pop_symbols(lowerer *l, int kept);
const type *sdf__resolve(lowerer *l, spec *s, const node *sizes);
symbol *sdf__bind(lowerer *l, const node *variable, value v);
void sdf__declare(lowerer *l, const node *declaration);
void sdf__declare_globals(lowerer *l, realm r);

/* variables.c. Every assignment to a scalar of a variable goes through sdf__assign. */
ir_value *sdf__new_variable(lowerer *l, const token *at, value first);
void sdf__assign(lowerer *l, ir_value *scalar_at, ir_value v);
region *sdf__open_region(lowerer *l);
void sdf__close_region(lowerer *l, const region *r);
changes sdf__changes_in(lowerer *l, region *r); /* in the order of the variables */

/* mentions.c */
typedef enum access_kind { READ, WRITE, WRITE_BY_INDEX /* that is no literal */ } access_kind;

typedef struct mention {
    const node *n;      /* a name, a jump, or a call of the library's that has effects */
    const node *part;   /* the name with the members and indices that follow it */
    access_kind access; /* at worst */
    bool in_callee;     /* and not in the code itself */
} mention;

typedef void mention_visitor(lowerer *l, mention m, void *data);

void sdf__find_mentions(lowerer *l, const node *n, bool follows_calls, mention_visitor *visit,
                        void *data);

/* The variable that it may mean, of those that exist now; or NULL. */
const symbol *sdf__mentioned_symbol(const lowerer *l, mention m);

/* Whether some variable of the user's with this name may be, itself or as an argument. */
bool sdf__is_written_by_index(lowerer *l, const token *at);

/* uniforms.c */
void sdf__declare_uniform(lowerer *l, const node *variable, value first);
/* Whether a LOAD may read those words. If so, their uniform is marked as indexed. */
bool sdf__index_uniform(unit *u, int first_word, int count);

/* samplers.c. A uniform's samplers are listed once, and filled in by each program. */
enum { NO_BINDING = -1 };
void sdf__list_samplers(lowerer *l, const lang_uniform *declared, int binding);
bool sdf__assign_channels(lowerer *l); /* returns whether any sampler still lacked one */
void sdf__fill_in_sampling(lowerer *l, value uniform, int first_word);
void sdf__note_sampling(lowerer *l, const token *at, value sampler);

/* varyings.c. `at` is a GLSL variable's name, or an HLSL semantic. */
value sdf__varying(lowerer *l, const token *at, const type *t);
value sdf__fragment_coordinate(lowerer *l, const node *variable);

/* folding.c. The first is for a sum, difference, product or quotient. */
ir_value sdf__as_drivers_compute(ir *p, ir_op op, ir_value a, ir_value b);
ir_value sdf__fold_power(ir *p, ir_value x, ir_value y, ir_value otherwise);

/* annotate.c: each does nothing unless the program is annotated. */
void sdf__note_work(lowerer *l, const token *at);
void sdf__note_first_value(lowerer *l, const token *at, value v);
void sdf__note_write(lowerer *l, const token *at, const place *to, value v);

/* calls.c */
value sdf__call_method(lowerer *l, const token *at, const char *method, value *arguments,
                       int count);
value sdf__call(lowerer *l, const node *n);
void sdf__resolve_signature(lowerer *l, function *f);
value sdf__inline_call(lowerer *l, const token *at, function *f, value *arguments);
value sdf__call_library(lowerer *l, const token *at, const char *called, value *arguments);

/* natives.c: each returns false if it is not the one. */
bool sdf__call_primitive(lowerer *l, const function *f, const value *arguments, value *result);
bool sdf__call_generic(lowerer *l, const token *at, const value *arguments, int count,
                       value *result);

/* entry.c */
void sdf__begin_program(lowerer *l, frame *global, unit *u, bool has_pixel);
value *sdf__zero_arguments(lowerer *l, function *f);

/* shapes.c: the same for the library's calls into the user's shape. */
bool sdf__call_shape(lowerer *l, const function *f, const value *arguments, value *result);

/* carry.c: at a loop's head, at the end of its body, and after its END. */
region *sdf__carry_variables(lowerer *l, const node *loop);
void sdf__close_phis(lowerer *l, const token *at, region *carried);
void sdf__take_results(lowerer *l, region *carried, ir_value end, ir_value enters);

/* flow.c */
typedef struct fork {
    ir_value condition, live_before, live_in_arm, live_after_first;
    region *region;
    bool jumped;
} fork_state;

fork_state sdf__fork(lowerer *l, ir_value condition);
void sdf__switch_arms(lowerer *l, fork_state *f);
void sdf__rejoin(lowerer *l, fork_state *f);
void sdf__run_statement(lowerer *l, const node *n);
void sdf__run_body(lowerer *l, const node *block);

#endif
