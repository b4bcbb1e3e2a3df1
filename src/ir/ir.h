/* The intermediate form: scalar SSA that says what one lane computes.
 *
 * It has no branches and no effects. Both arms of an `if` are there, joined by selects, and the
 * only structure is the loop. What may be skipped is worked out afterwards, from who uses each
 * value (schedule.h). So a node can move anywhere that its operands allow: the builder merges equal
 * nodes, and gives each to the outermost loop in which it does not change. */
#ifndef SDF_IR_IR_H
#define SDF_IR_IR_H

#include "base/arena.h"
#include "ir/ops.h"

enum { IR_MAX_NODES = 1 << 19 };

/* A node's number. Operands come before their users, but for the second one of a PHI. 0 is no
 * node, and as a scope it is the whole program. */
typedef int32_t ir_value;

typedef enum ir_type { IR_F32, IR_I32, IR_BOOL } ir_type;
typedef enum ir_memory { IR_TABLES, IR_TEXTURES, IR_LISTS, IR_MEMORIES } ir_memory;

typedef struct ir_node {
    uint8_t op, type;
    bool uniform; /* the same throughout a frame */
    ir_value in[3];
    uint32_t extra;
    ir_value scope; /* the LOOP whose turns change it; of a LOOP or END, the one around it */
} ir_node;

typedef SDF_LIST(ir_value) ir_values;
typedef SDF_LIST(uint32_t) ir_words;

typedef struct ir {
    sdf_arena *arena;
    bool plain; /* folds constants, and no more */
    SDF_LIST(ir_node) nodes;
    ir_values outputs;
    ir_words tables; /* the memory IR_TABLES */
    ir_value open;   /* the loop being built */
    ir_value *buckets;
    int bucket_count;
} ir;

typedef struct ir_op_info {
    const char *name;
    int operands, cost;
    ir_type type;
} ir_op_info;

extern const ir_op_info sdf__ir_ops[IR_OP_COUNT];

/* A computed operation, or a SELECT, on words. */
uint32_t sdf__ir_compute(ir_op op, uint32_t a, uint32_t b, uint32_t c);

typedef struct ir_words_in {
    const uint32_t *uniforms, *tables, *textures;
} ir_words_in;

/* The word of a node that is the same in every lane, from words[in[...]]. */
uint32_t sdf__ir_word(ir_op op, uint32_t extra, const int32_t in[3], const uint32_t *words,
                      ir_words_in from);

ir *sdf__ir_new(sdf_arena *arena, bool plain);

/* Adds the node as it is, unless its equal is there. */
ir_value sdf__ir_node(ir *p, ir_op op, ir_type type, ir_value a, ir_value b, ir_value c,
                      uint32_t extra);

/* A computed operation, a derivative or a select, simplified in ways that keep every bit. */
ir_value sdf__ir_make(ir *p, ir_op op, ir_value a, ir_value b, ir_value c);

ir_value sdf__ir_load(ir *p, ir_memory memory, ir_type type, ir_value index, ir_value last);

/* Returns where the words lie in IR_TABLES. */
uint32_t sdf__ir_table(ir *p, const uint32_t *words, int count);

ir_value sdf__ir_begin_loop(ir *p, ir_value entry, uint32_t source);
ir_value sdf__ir_phi(ir *p, ir_value first);
ir_value sdf__ir_end_loop(ir *p, ir_value again);
ir_value sdf__ir_result(ir *p, ir_value end, ir_value value);

static inline const ir_node *ir_at(const ir *p, ir_value v) { return &p->nodes.at[v]; }
static inline void ir_carry(ir *p, ir_value phi, ir_value next) { p->nodes.at[phi].in[1] = next; }

static inline ir_value ir_unary(ir *p, ir_op op, ir_value a) {
    return sdf__ir_make(p, op, a, 0, 0);
}
static inline ir_value ir_binary(ir *p, ir_op op, ir_value a, ir_value b) {
    return sdf__ir_make(p, op, a, b, 0);
}
static inline ir_value ir_select(ir *p, ir_value first, ir_value a, ir_value b) {
    return sdf__ir_make(p, IR_SELECT, first, a, b);
}
static inline ir_value ir_not(ir *p, ir_value a) { return ir_unary(p, IR_NOT, a); }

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
    return ir_leaf(p, IR_CONSTANT, IR_BOOL, -(uint32_t)truth);
}

static inline bool ir_is_constant(const ir *p, ir_value v) {
    return ir_at(p, v)->op == IR_CONSTANT;
}
static inline bool ir_is(const ir *p, ir_value v, uint32_t bits) {
    return ir_is_constant(p, v) && ir_at(p, v)->extra == bits;
}

/* The operand of v, if v is that operation. */
static inline ir_value ir_under(const ir *p, ir_op op, ir_value v) {
    return ir_at(p, v)->op == op ? ir_at(p, v)->in[0] : 0;
}

/* The nodes that the outputs need, scope by scope. */
typedef struct ir_outline {
    int *uses;         /* 0 for a dead node */
    ir_values *scopes; /* for 0 and each LOOP: its members in order, an inner loop as its END */
} ir_outline;

ir_outline sdf__ir_outline(const ir *p);

/* Marks every node that depends on a marked one. A loop's entry does not count. */
void sdf__ir_spread(const ir *p, bool *marks);

/* Adds the terms of a conjunction to `terms`, which has room for `most`, and returns their count.
 * What does not fit stays joined. */
int sdf__ir_conjuncts(const ir *p, ir_value truth, ir_value *terms, int most);

#endif
