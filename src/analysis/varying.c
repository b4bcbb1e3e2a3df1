#include "analysis/varying.h"

/* A use is operand i of node v, and has the number v * IR_MAX_OPERANDS + i. Each node's uses are
 * linked in a list that ends with 0. */
typedef struct use_lists {
    int *first; /* of each node */
    int *next;  /* after each use */
} use_lists;

static use_lists list_uses(const ir *p) {
    use_lists uses = {SDF_NEW(p->arena, int, p->nodes.count),
                      SDF_NEW(p->arena, int, p->nodes.count *IR_MAX_OPERANDS)};
    for (ir_value v = 1; v < p->nodes.count; v++) {
        if (ir_op_of(p, v) == IR_LOOP) continue;
        for (int i = 0; i < IR_MAX_OPERANDS && ir_operand(p, v, i); i++) {
            int use = v * IR_MAX_OPERANDS + i;
            uses.next[use] = uses.first[ir_operand(p, v, i)];
            uses.first[ir_operand(p, v, i)] = use;
        }
    }
    return uses;
}

void sdf__ir_mark_dependents(const ir *p, bool *marks) {
    use_lists uses = list_uses(p);
    ir_value *unvisited = SDF_NEW(p->arena, ir_value, p->nodes.count);
    int waiting = 0;
    for (ir_value v = 1; v < p->nodes.count; v++)
        if (marks[v]) unvisited[waiting++] = v;
    while (waiting) {
        for (int use = uses.first[unvisited[--waiting]]; use; use = uses.next[use]) {
            ir_value user = use / IR_MAX_OPERANDS;
            if (!marks[user]) unvisited[waiting++] = user;
            marks[user] = true;
        }
    }
}

bool *sdf__ir_find_varying(const ir *p, const bool *assumed) {
    bool *varies = SDF_NEW(p->arena, bool, p->nodes.count);
    for (ir_value v = 1; v < p->nodes.count; v++)
        varies[v] = ir_has(p, v, IR_DIFFERS_BY_LANE) || (assumed && assumed[v]);
    sdf__ir_mark_dependents(p, varies);
    return varies;
}
