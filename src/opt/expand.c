/* Inlines the elementary functions. A uniform one stays whole, since it runs once a frame, in C. */
#include "opt/passes.h"

static ir_value expand(ir_rewrite *r, ir_value v) {
    const ir_library *library = r->pass.data;
    const ir *body = library->body[ir_op_of(r->from, v)];
    if (!body || ir_is_uniform(r->from, v)) return 0;
    ir_value inputs[] = {ir_copied_operand(r, v, 0), ir_copied_operand(r, v, 1)}, output;
    sdf__ir_inline(r->to, body, inputs, 0, &output);
    return output;
}

ir *sdf__ir_expand(const ir *p, const ir_library *library) {
    return sdf__ir_rewrite(p, (ir_pass){.node = expand, .data = library});
}
