/* What every pass is built on. A pass never edits a program: it copies it, node by node, and its
 * hooks change what they like on the way. The copy is made as any program is, so it loses dead
 * nodes, and whatever the pass has uncovered is simplified. */
#ifndef SDF_IR_REWRITE_H
#define SDF_IR_REWRITE_H

#include "ir/outline.h"

typedef struct ir_rewrite ir_rewrite;

/* Each hook is optional, and returns 0 or false to have its part copied as it is. */
typedef struct ir_pass {
    ir_value (*node)(ir_rewrite *r, ir_value v); /* returns what stands for v in the copy */
    bool (*loop)(ir_rewrite *r, ir_value end);   /* copies the loop, and sets copy[end] */
    const void *data;
} ir_pass;

struct ir_rewrite {
    const ir *from;
    ir *to;
    ir_outline outline; /* of `from` */
    ir_value *copy;     /* of each node of `from`; 0 for the END of a loop that is gone */
    int *marks, stamp;  /* for the pass to use: one for each node of `from`, and one more */
    ir_pass pass;
};

ir *sdf__ir_rewrite(const ir *from, ir_pass pass);

/* A copy with no dead nodes. */
static inline ir *ir_clean(const ir *p) { return sdf__ir_rewrite(p, (ir_pass){0}); }

/* Copies one member of a scope; an END stands for its whole loop. */
void sdf__ir_copy(ir_rewrite *r, ir_value v);

/* The same for a node that is no LOOP, PHI or END, without the pass's hook. */
ir_value sdf__ir_copy_unchanged(ir_rewrite *r, ir_value v);

/* A loop in three steps: its head with its PHIs, then its members by sdf__ir_copy, then its end. */
void sdf__ir_copy_head(ir_rewrite *r, ir_value end, ir_value entry);
void sdf__ir_copy_end(ir_rewrite *r, ir_value end, ir_value again);

static inline ir_value ir_copied_operand(const ir_rewrite *r, ir_value v, int i) {
    return r->copy[ir_operand(r->from, v, i)];
}
static inline ir_value ir_copied_entry(const ir_rewrite *r, ir_value end) {
    return r->copy[ir_loop_entry(r->from, end)];
}
static inline ir_value ir_copied_again(const ir_rewrite *r, ir_value end) {
    return r->copy[ir_loop_again(r->from, end)];
}
static inline ir_value ir_copied_first(const ir_rewrite *r, ir_value phi) {
    return r->copy[ir_phi_first(r->from, phi)];
}
static inline ir_value ir_copied_next(const ir_rewrite *r, ir_value phi) {
    return r->copy[ir_phi_next(r->from, phi)];
}

/* Copies all of `function` into `to`, with those values for its inputs, and fills in one value for
 * each of its outputs. Its loops are entered only where `active` holds, if that is not 0. */
void sdf__ir_inline(ir *to, const ir *function, const ir_value *inputs, ir_value active,
                    ir_value *outputs);

/* The same a node at a time, in order, for those who add nodes of their own in between. */
typedef struct ir_inliner {
    ir *to;
    const ir *function;
    const ir_value *inputs;
    ir_value active;
    ir_value scope;     /* of the call */
    uint32_t tables_at; /* where the function's tables lie among those of `to` */
    ir_value *copy;     /* of each of the function's nodes */
} ir_inliner;

ir_inliner sdf__ir_begin_inlining(ir *to, const ir *function, const ir_value *inputs,
                                  ir_value active);
void sdf__ir_inline_node(const ir_inliner *in, ir_value v);
void sdf__ir_end_inlining(const ir_inliner *in);

/* A program for each operation of IR_FUNCTIONS, which the front end makes from the math headers. */
typedef struct ir_library {
    const ir *body[IR_OP_COUNT];
} ir_library;

#endif
