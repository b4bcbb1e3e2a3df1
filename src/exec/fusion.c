#include "exec/fusion.h"

enum { NO_OPERAND = -1 };

/* The instruction for v together with its operand i, or 0. */
static int pair_of(const ir *p, ir_value v, int i) {
    static const uint16_t PAIRS[IR_OP_COUNT][IR_OP_COUNT][2] = {
#define X(first, second, side) [IR_##first][IR_##second][side] = TAPE_##first##_##second##_##side,
        TAPE_PAIRS(X)
#undef X
    };
    int side = ir_has(p, v, IR_COMMUTES) ? 0 : i;
    return PAIRS[ir_op_of(p, ir_operand(p, v, i))][ir_op_of(p, v)][side];
}

/* The operations that an executor with TAPE_FUSE_MASKS can do in some lanes only. */
static bool can_be_masked(ir_op op) {
    switch (op) {
    case IR_ADD:
    case IR_SUB:
    case IR_MUL:
    case IR_LESSER:
    case IR_GREATER:
    case IR_IADD:
    case IR_ISUB:
    case IR_IMUL:
    case IR_AND:
    case IR_OR:
    case IR_XOR: return true;
    default: return false;
    }
}

/* Every executor has "and not". Otherwise, fusing an operand that has other users would compute it
 * twice. */
static bool can_fuse(const fusion_plan *plan, const int *uses, const bool *varies, ir_value v,
                     int i) {
    const ir *p = plan->p;
    ir_value operand = ir_operand(p, v, i);
    ir_op outer = ir_op_of(p, v), inner = ir_op_of(p, operand);
    if (ir_is_uniform(p, operand) || ir_scope_of(p, operand) != ir_scope_of(p, v)) return false;
    if (outer == IR_LOGICAL_AND && inner == IR_NOT) return true;
    if (uses[operand] != 1) return false;
    if (plan->fusion == TAPE_FUSE_PAIRS)
        return pair_of(p, v, i) && plan->fused_operand[operand] == NO_OPERAND;
    if (plan->fusion != TAPE_FUSE_MASKS) return false;
    if (outer == IR_LOGICAL_AND) return ir_is_comparison(inner) && varies[operand];
    return outer == IR_SELECT && i == 1 && can_be_masked(inner);
}

fusion_plan sdf__plan_fusions(const ir_schedule *schedule, tape_fusion fusion, const bool *varies) {
    const ir *p = schedule->program;
    fusion_plan plan = {p, fusion, SDF_NEW(p->arena, int, p->nodes.count),
                        SDF_NEW(p->arena, int, p->nodes.count)};
    for (int step = 0; step < schedule->steps.count; step++) {
        if (schedule->steps.at[step].kind != IR_STEP_NODE) continue;
        ir_value v = schedule->steps.at[step].value;
        int i = 1;
        while (i != NO_OPERAND && !can_fuse(&plan, schedule->outline.uses, varies, v, i)) i--;
        plan.fused_operand[v] = i;
        if (i != NO_OPERAND) plan.fused_uses[ir_operand(p, v, i)]++;
    }
    return plan;
}

fused_node sdf__fused_node(const fusion_plan *plan, ir_value v) {
    const ir_node *n = ir_at(plan->p, v);
    int i = plan->fused_operand[v];
    if (i == NO_OPERAND) return (fused_node){n->op, {n->in[0], n->in[1], n->in[2]}};
    const ir_node *inner = ir_at(plan->p, n->in[i]);
    ir_value other = n->in[1 - i];
    if (inner->op == IR_NOT) return (fused_node){TAPE_AND_NOT, {other, inner->in[0]}};
    int op = plan->fusion == TAPE_FUSE_PAIRS ? pair_of(plan->p, v, i) : inner->op;
    return (fused_node){(uint16_t)op, {inner->in[0], inner->in[1], other, n->in[2]}};
}
