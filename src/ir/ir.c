/* Making nodes, loops and tables. Equal nodes merge through a hash table: value numbering. */
#include "ir/ir.h"

#include "ir/arrays.h"

#include <string.h>

static ir_value append(ir *p, ir_node node) {
    if (p->nodes.count == IR_MAX_NODES)
        sdf__give_up(
            p->arena, SDF_BAD_SOURCE,
            "with every call inlined, the scene has more than the limit of %d operations; put repeated calls in a loop",
            IR_MAX_NODES);
    SDF_PUSH(p->arena, p->nodes, node);
    return p->nodes.count - 1;
}

/* Node 0 is uniform and in no loop, so that a missing operand changes neither. */
ir *sdf__ir_new(sdf_arena *arena, bool unoptimised) {
    ir *p = SDF_NEW(arena, ir, 1);
    *p = (ir){.arena = arena, .unoptimised = unoptimised};
    append(p, (ir_node){.op = IR_END, .uniform = true});
    return p;
}

ir *sdf__ir_clone(const ir *from, sdf_arena *arena) {
    ir *p = SDF_NEW(arena, ir, 1);
    *p = (ir){.arena = arena, .unoptimised = from->unoptimised};
    SDF_COPY_LIST(arena, p->nodes, from->nodes);
    SDF_COPY_LIST(arena, p->outputs, from->outputs);
    SDF_COPY_LIST(arena, p->tables, from->tables);
    return p;
}

static bool are_equal(const ir_node *a, const ir_node *b) {
    return a->op == b->op && a->type == b->type && a->extra == b->extra &&
           memcmp(a->in, b->in, sizeof a->in) == 0;
}

/* Fibonacci hashing: the factor is 2^64 over the golden ratio, and the high bits are the best. */
static uint32_t hash_words(uint64_t key, const uint32_t *words, int count) {
    const uint64_t factor = 0x9e3779b97f4a7c15u;
    key *= factor;
    for (int i = 0; i < count; i++) key = (key ^ key >> 29 ^ words[i]) * factor;
    return (uint32_t)(key >> 32);
}

static uint32_t hash_of(const ir_node *n) {
    return hash_words((uint64_t)n->extra << 24 | (uint64_t)n->op << 8 | n->type,
                      (const uint32_t *)n->in, IR_MAX_OPERANDS);
}

/* The bucket that holds the node's equal, or else the empty one where it belongs. */
static ir_value *bucket_of(const ir *p, const ir_node *n) {
    for (uint32_t i = hash_of(n);; i++) {
        ir_value *bucket = &p->buckets[i & (uint32_t)(p->bucket_count - 1)];
        if (!*bucket || are_equal(ir_at(p, *bucket), n)) return bucket;
    }
}

static bool can_merge(ir_op op) {
    return op == IR_RESULT || (op != IR_ARRAY && !ir_op_has(op, IR_IS_LOOP_PART));
}

/* Keeps the table under half full. */
static void make_room(ir *p) {
    if (2 * p->nodes.count < p->bucket_count) return;
    for (p->bucket_count = 256; p->bucket_count <= 4 * p->nodes.count;) p->bucket_count *= 2;
    p->buckets = SDF_NEW(p->arena, ir_value, p->bucket_count);
    for (ir_value v = 1; v < p->nodes.count; v++)
        if (can_merge(ir_op_of(p, v))) *bucket_of(p, ir_at(p, v)) = v;
}

/* The operands' loops are all open, so the latest is the innermost. */
ir_value sdf__ir_node(ir *p, ir_op op, ir_type type, ir_value a, ir_value b, ir_value c,
                      uint32_t extra) {
    SDF_ASSERT(can_merge(op));
    ir_node node = {.op = (uint16_t)op,
                    .type = (uint8_t)type,
                    .uniform = !ir_op_has(op, IR_DIFFERS_BY_LANE),
                    .in = {a, b, c},
                    .extra = extra};
    for (int i = 0; i < IR_MAX_OPERANDS; i++) {
        const ir_node *operand = ir_at(p, node.in[i]);
        node.uniform &= operand->uniform;
        if (operand->scope > node.scope) node.scope = operand->scope;
    }
    if (op == IR_RESULT) node.scope = ir_scope_of(p, a);
    if (ir_op_has(op, IR_READS_OTHER_LANES)) {
        node.scope = p->open;
        node.extra = (uint32_t)p->open; /* so that it merges only within that loop */
    }
    make_room(p);
    ir_value *bucket = bucket_of(p, &node);
    if (!*bucket) *bucket = append(p, node);
    return *bucket;
}

ir_value sdf__ir_load(ir *p, ir_memory memory, ir_type type, ir_value index, ir_value last) {
    if (ir_is_constant(p, index) && ir_is_constant(p, last)) {
        uint32_t at = ir_compute_UMIN(ir_constant_bits(p, index), ir_constant_bits(p, last));
        if (memory == IR_TABLES) return ir_leaf(p, IR_CONSTANT, type, p->tables.at[at]);
        if (memory == IR_UNIFORMS) return ir_leaf(p, IR_UNIFORM, type, at);
    }
    return sdf__ir_node(p, IR_LOAD, type, index, last, 0, memory);
}

/* Each table follows its length, so none lies at 0. */
static int table_length(const ir *p, uint32_t table) { return (int)p->tables.at[table - 1]; }

/* The bucket that holds an equal table, or else the empty one where it belongs. */
static uint32_t *table_bucket_of(const ir *p, const uint32_t *words, int count) {
    const ir_table_index *index = &p->table_index;
    for (uint32_t i = hash_words((uint64_t)count, words, count);; i++) {
        uint32_t *bucket = &index->buckets[i & (uint32_t)(index->bucket_count - 1)];
        if (!*bucket || (table_length(p, *bucket) == count &&
                         memcmp(&p->tables.at[*bucket], words, (size_t)count * sizeof *words) == 0))
            return bucket;
    }
}

/* Whenever the index is half full, it starts again with more buckets. */
static void index_tables(ir *p) {
    ir_table_index *index = &p->table_index;
    for (;;) {
        if (2 * index->tables >= index->bucket_count) {
            int count = index->bucket_count ? 4 * index->bucket_count : 16;
            *index = (ir_table_index){SDF_NEW(p->arena, uint32_t, count), count, 0, 0};
        }
        if (index->words == p->tables.count) return;
        uint32_t table = (uint32_t)index->words + 1;
        *table_bucket_of(p, &p->tables.at[table], table_length(p, table)) = table;
        index->words += 1 + table_length(p, table);
        index->tables++;
    }
}

uint32_t sdf__ir_table(ir *p, const uint32_t *words, int count) {
    index_tables(p);
    uint32_t equal = *table_bucket_of(p, words, count);
    if (equal) return equal;
    SDF_PUSH(p->arena, p->tables, (uint32_t)count);
    for (int i = 0; i < count; i++) SDF_PUSH(p->arena, p->tables, words[i]);
    return (uint32_t)(p->tables.count - count);
}

ir_value sdf__ir_array(ir *p, uint32_t words, ir_value scope) {
    return append(p, (ir_node){.op = IR_ARRAY, .type = IR_VERSION, .extra = words, .scope = scope});
}

ir_value sdf__ir_begin_loop(ir *p, ir_value entry, uint32_t source) {
    p->open = append(p, (ir_node){.op = IR_LOOP, .in = {entry}, .extra = source, .scope = p->open});
    return p->open;
}

/* Until it is given a `next`, it carries itself. */
ir_value sdf__ir_phi(ir *p, ir_value first) {
    SDF_ASSERT(p->open);
    ir_value itself = p->nodes.count;
    return append(p, (ir_node){.op = IR_PHI,
                               .type = ir_at(p, first)->type,
                               .in = {first, itself},
                               .scope = p->open});
}

ir_value sdf__ir_end_loop(ir *p, ir_value again) {
    ir_value head = p->open;
    p->open = ir_scope_of(p, head);
    return append(p, (ir_node){.op = IR_END, .in = {head, again}, .scope = p->open});
}

ir_value sdf__ir_result(ir *p, ir_value end, ir_value value) {
    if (ir_scope_of(p, value) != ir_loop_head(p, end)) return value;
    return sdf__ir_node(p, IR_RESULT, ir_type_of(p, value), end, value, 0, 0);
}

int sdf__ir_conjuncts(const ir *p, ir_value truth, ir_value *terms, int room) {
    int count = 1;
    terms[0] = truth;
    for (int i = 0; i < count && count < room;) {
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
