/* Copies a program with a counter threaded through it. Each event adds its work in its own lanes,
 * and each loop carries the sum of its iterations. Only what decides the paths then stays alive. */
#include "debug/annotated.h"
#include "ir/rewrite.h"

/* Of one scope. */
typedef struct counter {
    ir_value phi, sum;
} counter;

static ir_value plus_if(ir *p, ir_value sum, ir_value lanes, ir_value work) {
    return ir_binary(p, IR_ADD, sum, ir_select(p, lanes, work, ir_float(p, 0)));
}

ir *sdf__work_program(const debug_program *d, sdf_arena *arena) {
    enum { MOST_INPUTS = 8 };
    const ir *from = d->p;
    ir *p = sdf__ir_new(arena, from->unoptimised);
    ir_value inputs[MOST_INPUTS];
    for (uint32_t i = 0; i < MOST_INPUTS; i++) inputs[i] = ir_leaf(p, IR_INPUT, IR_F32, i);
    ir_inliner in = sdf__ir_begin_inlining(p, from, inputs, 0);

    SDF_LIST(counter) open = {0};
    SDF_PUSH(arena, open, (counter){0, ir_float(p, 0)});
    const debug_event *event = d->events.at, *end = event + d->events.count;
    for (ir_value v = 1; v <= from->nodes.count; v++) {
        counter *c = &open.at[open.count - 1];
        for (; event < end && event->before == v; event++)
            if (event->work)
                c->sum = plus_if(p, c->sum, in.copy[event->lanes], ir_float(p, (float)event->work));
        if (v == from->nodes.count) break;
        sdf__ir_inline_node(&in, v);
        if (ir_op_of(from, v) == IR_LOOP) {
            ir_value phi = sdf__ir_phi(p, ir_float(p, 0));
            SDF_PUSH(arena, open, (counter){phi, phi});
        } else if (ir_op_of(from, v) == IR_END) {
            ir_set_next(p, c->phi, c->sum);
            ir_value total = sdf__ir_result(p, in.copy[v], c->sum);
            c[-1].sum = plus_if(p, c[-1].sum, ir_loop_entry(p, in.copy[v]), total);
            open.count--;
        }
    }
    sdf__ir_end_inlining(&in);
    SDF_PUSH(arena, p->outputs, open.at[0].sum);
    return p;
}
