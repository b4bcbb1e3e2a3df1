/* A schedule as text, for `sdf export -o a.ir`. */
#include "base/text.h"
#include "ir/schedule.h"

static void print_operand(sdf_text *out, const ir *p, ir_value v) {
    const ir_node *n = ir_at(p, v);
    if (n->op != IR_CONSTANT)
        sdf__write(out, " %%%d", v);
    else if (n->type == IR_BOOL)
        sdf__write(out, n->extra ? " true" : " false");
    else if (n->type == IR_F32 && sdf_abs(sdf_bits_float(n->extra)) <= FLT_MAX)
        sdf__write(out, " %s", sdf__decimal(p->arena, sdf_bits_float(n->extra)));
    else
        sdf__write(out, n->extra < 65536 ? " %u" : " 0x%x", n->extra);
}

static void print_node(sdf_text *out, const ir *p, ir_value v, int depth) {
    const ir_node *n = ir_at(p, v);
    if (n->op == IR_CONSTANT) return;
    sdf__write(out, "%*s%%%d = %s", 2 * depth, "", v, sdf__ir_ops[n->op].name);
    if (ir_has(p, v, IR_HAS_IMMEDIATE)) sdf__write(out, " [%u]", n->extra);
    for (int i = n->op == IR_RESULT; i < IR_MAX_OPERANDS && n->in[i]; i++)
        print_operand(out, p, n->in[i]);
    sdf__write(out, "\n");
}

char *sdf__ir_print(const ir_schedule *s) {
    const ir *p = s->program;
    sdf_text out = {.arena = p->arena};
    sdf__write(&out, "once a frame:\n");
    for (int i = 0; i < s->uniforms.count; i++) print_node(&out, p, s->uniforms.at[i], 1);
    sdf__write(&out, "in each lane:\n");
    for (int i = 0, depth = 1; i < s->steps.count; i++) {
        ir_value v = s->steps.at[i].value;
        switch (s->steps.at[i].kind) {
        case IR_STEP_NODE: print_node(&out, p, v, depth); continue;
        case IR_STEP_ENDIF: depth--; continue;
        case IR_STEP_IF:
            sdf__write(&out, "%*sif any lane has %s%%%d:\n", 2 * depth++, "", v < 0 ? "not " : "",
                       ir_tested(v));
            continue;
        case IR_STEP_LOOP:
            sdf__write(&out, "%*sloop if", 2 * depth++, "");
            print_operand(&out, p, ir_loop_entry(p, v));
            sdf__write(&out, ":\n");
            ir_values body = ir_body(p, &s->outline, v);
            for (int k = 0, phis = ir_count_phis(p, body); k < phis; k++)
                print_node(&out, p, body.at[k], depth);
            continue;
        case IR_STEP_REPEAT:
            sdf__write(&out, "%*sagain if", 2 * depth--, "");
            print_operand(&out, p, ir_loop_again(p, v));
            sdf__write(&out, "\n");
        }
    }
    sdf__write(&out, "  output");
    for (int i = 0; i < p->outputs.count; i++) print_operand(&out, p, p->outputs.at[i]);
    sdf__write(&out, "\n");
    return out.at;
}
