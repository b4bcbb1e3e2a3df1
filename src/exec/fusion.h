/* Instruction fusion: where one instruction of the tape can compute a node along with one of its
 * operands. Which pairs can is up to the executor; see tape_fusion. */
#ifndef SDF_EXEC_FUSION_H
#define SDF_EXEC_FUSION_H

#include "exec/tape.h"

typedef struct fusion_plan {
    const ir *p;
    tape_fusion fusion;
    int *fused_operand; /* of each node: which one its instruction computes too, or -1 */
    int *fused_uses;    /* of each node: how many of its users compute it themselves */
} fusion_plan;

fusion_plan sdf__plan_fusions(const ir_schedule *schedule, tape_fusion fusion, const bool *varies);

/* A node's instruction, with nodes for its operands. */
typedef struct fused_node {
    uint16_t op;
    ir_value in[TAPE_OPERANDS];
} fused_node;

fused_node sdf__fused_node(const fusion_plan *plan, ir_value v);

#endif
