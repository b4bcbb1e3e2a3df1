/* A pass copies a program through the builder, which drops dead nodes and simplifies what the pass
 * has uncovered. */
#ifndef SDF_IR_REWRITE_H
#define SDF_IR_REWRITE_H

#include "ir/ir.h"

typedef struct ir_rewrite ir_rewrite;

/* Each hook returns 0 or false to have its part copied as it is. */
typedef struct ir_pass {
    ir_value (*node)(ir_rewrite *r, ir_value v);
    bool (*loop)(ir_rewrite *r, ir_value end);
    const void *data;
} ir_pass;

struct ir_rewrite {
    const ir *from;
    ir *to;
    ir_outline outline;
    ir_value *copy; /* of each node of `from` */
    int *marks;     /* one for each node of `from`, for the pass to use */
    int stamp;
    ir_pass pass;
};

ir *sdf__ir_rewrite(const ir *from, ir_pass pass);

/* Copies one member of a scope; an END stands for its whole loop. */
void sdf__ir_copy(ir_rewrite *r, ir_value v);

/* The same for a node that is no part of a loop's frame, without the pass's hook. */
ir_value sdf__ir_copy_unchanged(ir_rewrite *r, ir_value v);

/* A loop in three steps: its head, then its members by sdf__ir_copy, then its end. */
void sdf__ir_copy_head(ir_rewrite *r, ir_value end, ir_value entry);
void sdf__ir_copy_end(ir_rewrite *r, ir_value end, ir_value again);

static inline ir_value ir_copied_operand(const ir_rewrite *r, ir_value v, int i) {
    return r->copy[ir_at(r->from, v)->in[i]];
}
static inline ir_value ir_copied_entry(const ir_rewrite *r, ir_value end) {
    return ir_copied_operand(r, ir_at(r->from, end)->in[0], 0);
}
static inline ir_values ir_body(const ir *p, const ir_outline *o, ir_value end) {
    return o->scopes[ir_at(p, end)->in[0]];
}

/* A loop's PHIs are its first members. */
static inline int ir_count_phis(const ir *p, ir_values body) {
    int count = 0;
    while (count < body.count && ir_at(p, body.at[count])->op == IR_PHI) count++;
    return count;
}

/* Whether v is a derivative, or the END of a loop that has one. */
bool sdf__ir_reads_other_lanes(const ir *p, const ir_outline *o, ir_value v);

/* Copies a program that has no loops into `to`, and returns its first output. */
ir_value sdf__ir_inline(ir *to, const ir *function, const ir_value *inputs);

/* The passes. */
ir *sdf__ir_unroll(const ir *p);
ir *sdf__ir_sink(const ir *p);
ir *sdf__ir_fixpoint_exit(const ir *p);
ir *sdf__ir_early_reject(const ir *p);
ir *sdf__ir_forget(ir *p); /* drops each KNOWN */

/* For analysis. The first makes one loop of each nest that it can, or returns NULL. */
ir *sdf__ir_flatten(const ir *p);
ir *sdf__ir_constant_phis(const ir *p);

/* The first, and then the rest. A plain program only loses its dead nodes. */
ir *sdf__ir_simplify(const ir *p);
ir *sdf__ir_reshape(ir *p);
static inline ir *sdf__ir_optimise(const ir *p) { return sdf__ir_reshape(sdf__ir_simplify(p)); }

/* As far as constants tell. 65 stands for more. */
int sdf__ir_trip_count(const ir *p, ir_value end);

/* The body of each operation in IR_FUNCTIONS. */
typedef struct ir_library {
    const ir *body[IR_OP_COUNT];
} ir_library;

/* Replaces those operations by their bodies. */
ir *sdf__ir_expand(const ir *p, const ir_library *library);

#endif
