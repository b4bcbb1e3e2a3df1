#include "ir/verify.h"

#include "ir/arrays.h"

typedef struct verifier {
    const ir *p;
    ir_outline outline;
    ir_value *end_of;  /* each LOOP */
    bool *is_replaced; /* of each version: by a node that has been checked */
} verifier;

/* This comes first, and covers dead nodes too, since all else follows operands. */
static const char *fault_in_operands(const ir *p, ir_value v) {
    const ir_node *n = ir_at(p, v);
    if (n->op >= IR_OP_COUNT) return "has no operation";
    for (int i = 0; i < IR_MAX_OPERANDS; i++) {
        ir_value limit = n->op == IR_PHI && i == 1 ? p->nodes.count : v;
        if ((n->in[i] != 0) != (i < sdf__ir_ops[n->op].operands))
            return "has the wrong number of operands";
        if (n->in[i] < 0 || n->in[i] >= limit) return "comes before its operand";
    }
    if (n->op == IR_END && ir_op_of(p, n->in[0]) != IR_LOOP) return "ends what is no LOOP";
    if (n->op == IR_RESULT && ir_op_of(p, n->in[0]) != IR_END) return "follows what is no END";
    bool is_in_loop = n->scope > 0 && n->scope < v && ir_op_of(p, n->scope) == IR_LOOP;
    return !n->scope || is_in_loop ? NULL : "has a scope that is no LOOP";
}

static bool is_word(ir_type type) { return type == IR_F32 || type == IR_I32; }

static bool has_right_types(const ir *p, ir_value v) {
    const ir_node *n = ir_at(p, v);
    const ir_op_info *info = &sdf__ir_ops[n->op];
    ir_type type = ir_type_of(p, v), a = ir_type_of(p, n->in[0]), b = ir_type_of(p, n->in[1]),
            c = ir_type_of(p, n->in[2]);
    if (ir_has(p, v, IR_IS_COMPUTED))
        return type == info->type && a == info->operand_type && (!n->in[1] || b == a);
    switch (n->op) {
    case IR_SELECT: return a == IR_BOOL && b == type && c == type && type != IR_VERSION;
    case IR_ARRAY: return type == IR_VERSION;
    case IR_ARRAY_LOAD: return a == IR_VERSION && b == IR_I32 && is_word(type);
    case IR_ARRAY_STORE: return a == IR_VERSION && b == IR_I32 && is_word(c) && type == a;
    case IR_LOAD: return a == IR_I32 && b == IR_I32 && is_word(type) && n->extra < IR_MEMORIES;
    case IR_COLUMN: return a == IR_I32 && is_word(type);
    case IR_DDX:
    case IR_DDY:
    case IR_KNOWN: return a == IR_F32 && b == IR_F32 && type == IR_F32;
    case IR_LOOP: return a == IR_BOOL;
    case IR_PHI: return a == type && b == type;
    case IR_END: return b == IR_BOOL;
    case IR_RESULT: return b == type;
    default: return true;
    }
}

/* A loop's nodes lie between its LOOP and its END, so one scope is within another by its number. */
static bool is_visible(const verifier *c, ir_value v, ir_value from_scope) {
    ir_value scope = ir_scope_of(c->p, v);
    return !scope || (scope <= from_scope && from_scope < c->end_of[scope]);
}

/* The scope in which a node reads its operand i. */
static ir_value reading_scope(const ir *p, ir_value v, int i) {
    ir_op op = ir_op_of(p, v);
    if (op == IR_PHI && i == 0) return ir_scope_of(p, ir_scope_of(p, v));
    if (op == IR_END && i == 1) return ir_loop_head(p, v);
    if (op == IR_RESULT && i == 1) return ir_loop_head(p, ir_result_loop(p, v));
    return ir_scope_of(p, v);
}

/* Nodes are checked in order. */
static const char *fault_in_versions(const verifier *c, ir_value v) {
    const ir *p = c->p;
    ir_op op = ir_op_of(p, v);
    ir_value version = ir_operand(p, v, 0);
    if (!ir_is_version(p, version) || (op == IR_PHI && ir_phi_next(p, v) == v)) return NULL;
    if (c->is_replaced[version]) return "uses a version of an array that has been replaced";
    if (op == IR_ARRAY_LOAD) return NULL;
    c->is_replaced[version] = true;
    return reading_scope(p, v, 0) == ir_scope_of(p, version)
               ? NULL
               : "replaces a version of an array in a loop that does not carry it";
}

static const char *fault_in_node(const verifier *c, ir_value v) {
    const ir *p = c->p;
    const ir_node *n = ir_at(p, v);
    if (!has_right_types(p, v)) return "has the wrong types";
    if (n->scope && v > c->end_of[n->scope]) return "comes after the end of its loop";
    if (n->uniform && (n->scope || ir_has(p, v, IR_DIFFERS_BY_LANE))) return "cannot be uniform";
    for (int i = 0; i < IR_MAX_OPERANDS && n->in[i]; i++) {
        if (!is_visible(c, n->in[i], reading_scope(p, v, i)))
            return "uses a value outside that one's loop";
        if (n->uniform && !ir_is_uniform(p, n->in[i])) return "is uniform, but its operand is not";
    }
    if (n->op == IR_PHI && !n->scope) return "is in no loop";
    if (n->op != IR_END) return fault_in_versions(c, v);
    ir_values body = ir_body(p, &c->outline, v);
    for (int i = ir_count_phis(p, body); i < body.count; i++)
        if (ir_op_of(p, body.at[i]) == IR_PHI) return "has a PHI after other members";
    return NULL;
}

const char *sdf__ir_find_fault(const ir *p) {
    sdf_arena *arena = p->arena;
    verifier c = {p, .end_of = SDF_NEW(arena, ir_value, p->nodes.count),
                  .is_replaced = SDF_NEW(arena, bool, p->nodes.count)};
    if (p->open) return "a loop is still open";
    for (ir_value v = 1; v < p->nodes.count; v++) {
        const char *fault = fault_in_operands(p, v);
        if (fault) return sdf__format(arena, "node %d %s", v, fault);
        if (ir_op_of(p, v) == IR_END) c.end_of[ir_loop_head(p, v)] = v;
    }
    for (int i = 0; i < p->outputs.count; i++) {
        ir_value output = p->outputs.at[i];
        if (output <= 0 || output >= p->nodes.count || ir_scope_of(p, output) ||
            ir_is_version(p, output))
            return sdf__format(arena, "output %d is no value of the outermost scope", i);
    }
    c.outline = sdf__ir_outline(p);
    for (ir_value v = 1; v < p->nodes.count; v++) {
        const char *fault = c.outline.uses[v] ? fault_in_node(&c, v) : NULL;
        if (fault)
            return sdf__format(arena, "node %d (%s) %s", v, sdf__ir_ops[ir_op_of(p, v)].name,
                               fault);
    }
    return NULL;
}
