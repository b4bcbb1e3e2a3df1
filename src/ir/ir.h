/* The intermediate representation: scalar SSA that says what one lane computes.
 *
 * It has no branches and no effects. Both arms of an `if` are there, joined by selects, and the
 * only structure is the loop. What may be skipped is worked out afterwards, from who uses each
 * value (opt/guards.h). So a node can move anywhere that its operands allow: equal nodes merge as
 * they are made, and each belongs to the outermost loop in which it does not change.
 *
 * A loop runs its body, and then tests whether to go round again:
 *
 *     loop = LOOP(entry)             the lanes in which `entry` holds run the body at least once
 *     x    = PHI(first, next)        `first` in the first iteration, then the previous `next`
 *     ...                            the body
 *     end  = END(loop, again)        a lane goes round again if `again` holds
 *     y    = RESULT(end, value)      `value` in the lane's last iteration; garbage if it had none
 *
 * Code names a loop by its END, since that stands in the enclosing scope where the loop runs.
 *
 * The invariants, which verify.c checks:
 * - A node has the operands and types that ops.h gives its operation.
 * - Operands come before their users, but for a PHI's `next`.
 * - A value is used only within its scope. A RESULT is the only way out of a loop.
 * - A loop's PHIs are the first members of its scope.
 * - A uniform node has only uniform operands.
 * - The versions of an array follow one another as arrays.h says. */
#ifndef SDF_IR_IR_H
#define SDF_IR_IR_H

#include "base/arena.h"
#include "ir/ops.h"

enum { IR_MAX_NODES = 1 << 19, IR_MAX_OPERANDS = 3 };

/* Past this, native code would take long to make and would not stay in any cache. */
enum { IR_MAX_NATIVE_NODES = IR_MAX_NODES / 8 };

/* A node's number. 0 is no node, and as a scope it is the whole program. */
typedef int32_t ir_value;

/* A version is the contents of an array; see arrays.h. */
typedef enum ir_type { IR_F32, IR_I32, IR_BOOL, IR_VERSION } ir_type;

/* The arrays of words that a program can read. None changes during a frame. */
typedef enum ir_memory {
    IR_TABLES,   /* constants, which the program holds */
    IR_UNIFORMS, /* what each frame is given */
    IR_TEXTURES,
    IR_LISTS, /* pruning's rows, and its lists of them */
    IR_MEMORIES
} ir_memory;

typedef struct ir_memories {
    const uint32_t *words[IR_MEMORIES];
} ir_memories;

typedef struct ir_node {
    uint16_t op;  /* an ir_op */
    uint8_t type; /* an ir_type */
    bool uniform; /* it depends on no input and no loop, so it is the same throughout a frame */
    ir_value in[IR_MAX_OPERANDS];
    uint32_t extra;
    ir_value scope; /* the LOOP whose iterations change it; of a LOOP or END, the one around it */
} ir_node;

typedef SDF_LIST(ir_value) ir_values;
typedef SDF_LIST(uint32_t) ir_words;

/* A hash table of where the tables lie in IR_TABLES. It catches up with them when one is added. */
typedef struct ir_table_index {
    uint32_t *buckets;
    int bucket_count, tables;
    int words; /* that it covers */
} ir_table_index;

typedef struct ir {
    sdf_arena *arena; /* for its nodes, and for whatever passes make from it */
    bool unoptimised; /* for a reference run: constants are folded, and no more */
    SDF_LIST(ir_node) nodes;
    ir_values outputs;
    ir_words tables;   /* the memory IR_TABLES */
    ir_value open;     /* the loop being built */
    ir_value *buckets; /* a hash table of the nodes that can merge */
    int bucket_count;
    ir_table_index table_index;
} ir;

/* Operations */

typedef struct ir_op_info {
    const char *name;
    int operands, cost;
    unsigned properties;
    ir_type operand_type, type; /* of a computed operation */
} ir_op_info;

extern const ir_op_info sdf__ir_ops[IR_OP_COUNT];

static inline bool ir_op_has(ir_op op, ir_property property) {
    return sdf__ir_ops[op].properties & property;
}

static inline bool ir_is_comparison(ir_op op) {
    return sdf__ir_ops[op].type == IR_BOOL && sdf__ir_ops[op].operand_type != IR_BOOL;
}

/* A computed operation, a SELECT or a KNOWN, on words. */
uint32_t sdf__ir_compute(ir_op op, uint32_t a, uint32_t b, uint32_t c);

/* The word of a node that is the same in every lane, from words[in[...]]. */
uint32_t sdf__ir_word(ir_op op, uint32_t extra, const int32_t in[IR_MAX_OPERANDS],
                      const uint32_t *words, const ir_memories *memories);

/* Reading a program. Adding a node may move the others, so keep numbers and not pointers. */

static inline const ir_node *ir_at(const ir *p, ir_value v) {
    SDF_ASSERT(v >= 0 && v < p->nodes.count);
    return &p->nodes.at[v];
}
static inline ir_op ir_op_of(const ir *p, ir_value v) { return (ir_op)ir_at(p, v)->op; }
static inline ir_type ir_type_of(const ir *p, ir_value v) { return (ir_type)ir_at(p, v)->type; }
static inline ir_value ir_scope_of(const ir *p, ir_value v) { return ir_at(p, v)->scope; }
static inline ir_value ir_operand(const ir *p, ir_value v, int i) { return ir_at(p, v)->in[i]; }
static inline bool ir_is_uniform(const ir *p, ir_value v) { return ir_at(p, v)->uniform; }
static inline int ir_cost_of(const ir *p, ir_value v) { return sdf__ir_ops[ir_op_of(p, v)].cost; }
static inline bool ir_has(const ir *p, ir_value v, ir_property property) {
    return ir_op_has(ir_op_of(p, v), property);
}

static inline bool ir_is_constant(const ir *p, ir_value v) { return ir_op_of(p, v) == IR_CONSTANT; }
static inline uint32_t ir_constant_bits(const ir *p, ir_value v) {
    SDF_ASSERT(ir_is_constant(p, v));
    return ir_at(p, v)->extra;
}

/* Whether v is the constant with those bits. */
static inline bool ir_is(const ir *p, ir_value v, uint32_t bits) {
    return ir_is_constant(p, v) && ir_constant_bits(p, v) == bits;
}
static inline bool ir_is_float(const ir *p, ir_value v, float x) {
    return ir_is(p, v, sdf_float_bits(x));
}
static inline bool ir_is_true(const ir *p, ir_value v) { return ir_is(p, v, UINT32_MAX); }

/* The first operand of v, if v is that operation; or 0. */
static inline ir_value ir_under(const ir *p, ir_op op, ir_value v) {
    return ir_op_of(p, v) == op ? ir_operand(p, v, 0) : 0;
}

/* An operand of a node that must be that operation. */
static inline ir_value ir_operand_in(const ir *p, ir_op op, ir_value v, int i) {
    SDF_ASSERT(ir_op_of(p, v) == op);
    return ir_operand(p, v, i);
}

/* The LOOP that an END closes, which is the scope of its body. */
static inline ir_value ir_loop_head(const ir *p, ir_value end) {
    return ir_operand_in(p, IR_END, end, 0);
}
static inline ir_value ir_loop_entry(const ir *p, ir_value end) {
    return ir_operand_in(p, IR_LOOP, ir_loop_head(p, end), 0);
}
static inline ir_value ir_loop_again(const ir *p, ir_value end) {
    return ir_operand_in(p, IR_END, end, 1);
}

/* The front end's number for the place where the loop was written. */
static inline uint32_t ir_loop_source(const ir *p, ir_value end) {
    return ir_at(p, ir_loop_head(p, end))->extra;
}

static inline ir_value ir_phi_first(const ir *p, ir_value phi) {
    return ir_operand_in(p, IR_PHI, phi, 0);
}
static inline ir_value ir_phi_next(const ir *p, ir_value phi) {
    return ir_operand_in(p, IR_PHI, phi, 1);
}
static inline ir_value ir_result_loop(const ir *p, ir_value result) {
    return ir_operand_in(p, IR_RESULT, result, 0);
}
static inline ir_value ir_result_value(const ir *p, ir_value result) {
    return ir_operand_in(p, IR_RESULT, result, 1);
}

/* Adds the terms of a conjunction to `terms`, which has room for `room`, and returns their count.
 * What does not fit stays joined. */
int sdf__ir_conjuncts(const ir *p, ir_value truth, ir_value *terms, int room);

/* Building a program */

ir *sdf__ir_new(sdf_arena *arena, bool unoptimised);

/* An equal program that lies wholly in that arena, with the same numbers for its nodes. */
ir *sdf__ir_clone(const ir *p, sdf_arena *arena);

/* Adds the node as it is, unless its equal is there. */
ir_value sdf__ir_node(ir *p, ir_op op, ir_type type, ir_value a, ir_value b, ir_value c,
                      uint32_t extra);

/* A computed operation, a derivative, a KNOWN or a SELECT, simplified with no bit changed. */
ir_value sdf__ir_make(ir *p, ir_op op, ir_value a, ir_value b, ir_value c);

ir_value sdf__ir_load(ir *p, ir_memory memory, ir_type type, ir_value index, ir_value last);

/* Adds words to IR_TABLES, unless they are there, and returns where they lie. */
uint32_t sdf__ir_table(ir *p, const uint32_t *words, int count);

/* A loop is made in this order. Each PHI gets its `next` by ir_set_next, at any later time. */
ir_value sdf__ir_begin_loop(ir *p, ir_value entry, uint32_t source);
ir_value sdf__ir_phi(ir *p, ir_value first);
ir_value sdf__ir_end_loop(ir *p, ir_value again);
ir_value sdf__ir_result(ir *p, ir_value end, ir_value value);

static inline void ir_set_next(ir *p, ir_value phi, ir_value next) {
    SDF_ASSERT(ir_op_of(p, phi) == IR_PHI);
    p->nodes.at[phi].in[1] = next;
}

static inline ir_value ir_unary(ir *p, ir_op op, ir_value a) {
    return sdf__ir_make(p, op, a, 0, 0);
}
static inline ir_value ir_binary(ir *p, ir_op op, ir_value a, ir_value b) {
    return sdf__ir_make(p, op, a, b, 0);
}
static inline ir_value ir_select(ir *p, ir_value condition, ir_value a, ir_value b) {
    return sdf__ir_make(p, IR_SELECT, condition, a, b);
}
static inline ir_value ir_not(ir *p, ir_value a) { return ir_unary(p, IR_NOT, a); }
static inline ir_value ir_and(ir *p, ir_value a, ir_value b) {
    return ir_binary(p, IR_LOGICAL_AND, a, b);
}
static inline ir_value ir_or(ir *p, ir_value a, ir_value b) {
    return ir_binary(p, IR_LOGICAL_OR, a, b);
}

static inline ir_value ir_leaf(ir *p, ir_op op, ir_type type, uint32_t extra) {
    return sdf__ir_node(p, op, type, 0, 0, 0, extra);
}
static inline ir_value ir_float(ir *p, float x) {
    return ir_leaf(p, IR_CONSTANT, IR_F32, sdf_float_bits(x));
}
static inline ir_value ir_int(ir *p, uint32_t bits) {
    return ir_leaf(p, IR_CONSTANT, IR_I32, bits);
}
static inline ir_value ir_bool(ir *p, bool truth) {
    return ir_leaf(p, IR_CONSTANT, IR_BOOL, truth ? UINT32_MAX : 0);
}

#endif
