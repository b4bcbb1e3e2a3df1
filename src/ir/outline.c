#include "ir/outline.h"

ir_outline sdf__ir_outline(const ir *p) {
    int count = p->nodes.count, waiting = 0;
    ir_outline o = {SDF_NEW(p->arena, int, count), SDF_NEW(p->arena, ir_values, count)};
    ir_value *unvisited = SDF_NEW(p->arena, ir_value, count);
    for (int i = 0; i < p->outputs.count; i++)
        if (!o.uses[p->outputs.at[i]]++) unvisited[waiting++] = p->outputs.at[i];
    while (waiting) {
        const ir_node *n = ir_at(p, unvisited[--waiting]);
        for (int i = 0; i < IR_MAX_OPERANDS && n->in[i]; i++)
            if (!o.uses[n->in[i]]++) unvisited[waiting++] = n->in[i];
    }
    for (ir_value v = 1; v < count; v++)
        if (o.uses[v] && ir_op_of(p, v) != IR_LOOP)
            SDF_PUSH(p->arena, o.scopes[ir_scope_of(p, v)], v);
    return o;
}

ir_values sdf__ir_scalar_phis(const ir *p, const ir_outline *o, ir_value end) {
    ir_values body = ir_body(p, o, end), phis = {0};
    for (int i = 0, count = ir_count_phis(p, body); i < count; i++)
        if (ir_type_of(p, body.at[i]) != IR_VERSION) SDF_PUSH(p->arena, phis, body.at[i]);
    return phis;
}

ir_values *sdf__ir_scalar_results(const ir *p, const ir_outline *o) {
    ir_values *results = SDF_NEW(p->arena, ir_values, p->nodes.count);
    for (ir_value v = 1; v < p->nodes.count; v++)
        if (ir_op_of(p, v) == IR_RESULT && o->uses[v] && ir_type_of(p, v) != IR_VERSION)
            SDF_PUSH(p->arena, results[ir_result_loop(p, v)], v);
    return results;
}

bool sdf__ir_contains(const ir *p, const ir_outline *o, ir_value v, ir_property property) {
    if (ir_op_of(p, v) != IR_END) return ir_has(p, v, property);
    sdf__check_stack(p->arena);
    ir_values body = ir_body(p, o, v);
    for (int i = 0; i < body.count; i++)
        if (sdf__ir_contains(p, o, body.at[i], property)) return true;
    return false;
}
