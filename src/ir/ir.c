/* Nodes, loops and tables. */
#include "ir/ir.h"

#include <string.h>

#define TYPE_F IR_F32
#define TYPE_I IR_I32
#define TYPE_U IR_I32
#define TYPE_B IR_BOOL
#define COMPUTED(name, operands, in, out, cost, expression) {#name, operands, cost, TYPE_##out},
#define STRUCTURE(name, operands, cost) {#name, operands, cost, IR_F32},
const ir_op_info sdf__ir_ops[IR_OP_COUNT] = {IR_COMPUTED(COMPUTED) IR_STRUCTURE(STRUCTURE)};

uint32_t sdf__ir_compute(ir_op op, uint32_t a, uint32_t b, uint32_t c) {
    switch (op) {
#define X(name, ...)                                                                               \
    case IR_##name: return ir_compute_##name(a, b);
        IR_COMPUTED(X)
#undef X
    case IR_KNOWN: return a;
    default: return a >> 31 ? b : c;
    }
}

uint32_t sdf__ir_word(ir_op op, uint32_t extra, const int32_t in[3], const uint32_t *words,
                      ir_words_in from) {
    if (op == IR_CONSTANT) return extra;
    if (op == IR_UNIFORM) return from.uniforms[extra];
    if (op == IR_LOAD)
        return (extra == IR_TABLES ? from.tables
                                   : from.textures)[ir_compute_UMIN(words[in[0]], words[in[1]])];
    return sdf__ir_compute(op, words[in[0]], words[in[1]], words[in[2]]);
}

static ir_value append(ir *p, ir_node node) {
    if (p->nodes.count == IR_MAX_NODES)
        sdf__give_up(
            p->arena, SDF_BAD_SOURCE,
            "with every call inlined, the scene has more than the limit of %d operations; put repeated calls in a loop",
            IR_MAX_NODES);
    SDF_PUSH(p->arena, p->nodes, node);
    return p->nodes.count - 1;
}

ir *sdf__ir_new(sdf_arena *arena, bool plain) {
    ir *p = SDF_NEW(arena, ir, 1);
    *p = (ir){.arena = arena, .plain = plain};
    append(p, (ir_node){.op = IR_END, .uniform = true});
    return p;
}

static ir_value *bucket_of(const ir *p, const ir_node *n) {
    uint64_t key =
        ((uint64_t)n->extra << 16 | (uint64_t)n->op << 8 | n->type) * 0x9e3779b97f4a7c15u;
    for (int i = 0; i < 3; i++)
        key = (key ^ (key >> 29) ^ (uint32_t)n->in[i]) * 0x9e3779b97f4a7c15u;
    for (uint32_t i = (uint32_t)(key >> 32);; i++) {
        ir_value *bucket = &p->buckets[i & (uint32_t)(p->bucket_count - 1)];
        const ir_node *other = ir_at(p, *bucket);
        if (!*bucket || (other->op == n->op && other->type == n->type && other->extra == n->extra &&
                         memcmp(other->in, n->in, sizeof n->in) == 0))
            return bucket;
    }
}

static void make_room(ir *p) {
    if (2 * p->nodes.count < p->bucket_count) return;
    const ir_value *old = p->buckets;
    int old_count = p->bucket_count;
    for (p->bucket_count = 256; p->bucket_count <= 4 * p->nodes.count;) p->bucket_count *= 2;
    p->buckets = SDF_NEW(p->arena, ir_value, p->bucket_count);
    for (int i = 0; i < old_count; i++)
        if (old[i]) *bucket_of(p, ir_at(p, old[i])) = old[i];
}

/* The operands' loops are all open, so the latest is the innermost. A derivative stays where it was
 * written, since it reads other lanes. */
ir_value sdf__ir_node(ir *p, ir_op op, ir_type type, ir_value a, ir_value b, ir_value c,
                      uint32_t extra) {
    ir_node node = {(uint8_t)op, (uint8_t)type, op != IR_INPUT, {a, b, c}, extra, 0};
    for (int i = 0; i < 3; i++) {
        const ir_node *operand = ir_at(p, node.in[i]);
        node.uniform &= operand->uniform;
        if (operand->scope > node.scope) node.scope = operand->scope;
    }
    if (op == IR_RESULT) node.scope = ir_at(p, a)->scope;
    if (op == IR_DDX || op == IR_DDY) {
        node.uniform = false;
        node.extra = (uint32_t)(node.scope = p->open);
    }
    make_room(p);
    ir_value *bucket = bucket_of(p, &node);
    if (!*bucket) *bucket = append(p, node);
    return *bucket;
}

ir_value sdf__ir_load(ir *p, ir_memory memory, ir_type type, ir_value index, ir_value last) {
    if (memory != IR_TABLES || !ir_is_constant(p, index))
        return sdf__ir_node(p, IR_LOAD, type, index, last, 0, memory);
    return ir_leaf(p, IR_CONSTANT, type,
                   p->tables.at[ir_compute_UMIN(ir_at(p, index)->extra, ir_at(p, last)->extra)]);
}

/* Each table follows its length. */
uint32_t sdf__ir_table(ir *p, const uint32_t *words, int count) {
    for (int at = 0; at < p->tables.count; at += 1 + (int)p->tables.at[at])
        if (p->tables.at[at] == (uint32_t)count &&
            memcmp(&p->tables.at[at + 1], words, (size_t)count * sizeof *words) == 0)
            return (uint32_t)at + 1;
    SDF_PUSH(p->arena, p->tables, (uint32_t)count);
    for (int i = 0; i < count; i++) SDF_PUSH(p->arena, p->tables, words[i]);
    return (uint32_t)(p->tables.count - count);
}

ir_value sdf__ir_begin_loop(ir *p, ir_value entry, uint32_t source) {
    return p->open = append(
               p, (ir_node){.op = IR_LOOP, .in = {entry}, .extra = source, .scope = p->open});
}

ir_value sdf__ir_phi(ir *p, ir_value first) {
    return append(p, (ir_node){.op = IR_PHI,
                               .type = ir_at(p, first)->type,
                               .in = {first, p->nodes.count},
                               .scope = p->open});
}

ir_value sdf__ir_end_loop(ir *p, ir_value again) {
    ir_value loop = p->open;
    p->open = ir_at(p, loop)->scope;
    return append(p, (ir_node){.op = IR_END, .in = {loop, again}, .scope = p->open});
}

ir_value sdf__ir_result(ir *p, ir_value end, ir_value value) {
    if (ir_at(p, value)->scope != ir_at(p, end)->in[0]) return value;
    return sdf__ir_node(p, IR_RESULT, (ir_type)ir_at(p, value)->type, end, value, 0, 0);
}

ir_outline sdf__ir_outline(const ir *p) {
    int count = p->nodes.count, waiting = 0;
    ir_outline o = {SDF_NEW(p->arena, int, count), SDF_NEW(p->arena, ir_values, count)};
    ir_value *unvisited = SDF_NEW(p->arena, ir_value, count);
    for (int i = 0; i < p->outputs.count; i++)
        if (!o.uses[p->outputs.at[i]]++) unvisited[waiting++] = p->outputs.at[i];
    while (waiting) {
        const ir_node *n = ir_at(p, unvisited[--waiting]);
        for (int i = 0; i < 3 && n->in[i]; i++)
            if (!o.uses[n->in[i]]++) unvisited[waiting++] = n->in[i];
    }
    for (ir_value v = 1; v < count; v++)
        if (o.uses[v] && ir_at(p, v)->op != IR_LOOP)
            SDF_PUSH(p->arena, o.scopes[ir_at(p, v)->scope], v);
    return o;
}

void sdf__ir_spread(const ir *p, bool *marks) {
    for (bool changed = true; changed;) {
        changed = false;
        for (ir_value v = 1; v < p->nodes.count; v++) {
            const ir_node *n = ir_at(p, v);
            if (marks[v] || n->op == IR_LOOP ||
                !(marks[n->in[0]] || marks[n->in[1]] || marks[n->in[2]]))
                continue;
            changed = marks[v] = true;
        }
    }
}

int sdf__ir_conjuncts(const ir *p, ir_value truth, ir_value *terms, int most) {
    int count = 1;
    terms[0] = truth;
    for (int i = 0; i < count && count < most;) {
        const ir_node *n = ir_at(p, terms[i]);
        if (n->op != IR_LOGICAL_AND) {
            i++;
            continue;
        }
        terms[i] = n->in[0];
        terms[count++] = n->in[1];
    }
    return count;
}
