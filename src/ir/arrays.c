/* Loads and stores, simplified as they are made; and the arrays' places in memory. */
#include "ir/arrays.h"

/* How many stores back a load looks for its word. That is enough for what an unrolled loop fills,
 * which then needs no memory at all. */
enum { MAX_STORES_PASSED = 256 };

/* Store-to-load forwarding: the word, if it is known, or else 0. */
static ir_value known_word(ir *p, ir_type type, ir_value version, ir_value index) {
    for (int passed = 0; passed < MAX_STORES_PASSED; passed++) {
        const ir_node *n = ir_at(p, version);
        if (n->op == IR_ARRAY) return ir_leaf(p, IR_CONSTANT, type, 0);
        if (n->op != IR_ARRAY_STORE) return 0;
        if (n->in[1] == index) return ir_type_of(p, n->in[2]) == type ? n->in[2] : 0;
        if (!ir_is_constant(p, n->in[1]) || !ir_is_constant(p, index)) return 0;
        version = n->in[0];
    }
    return 0;
}

ir_value sdf__ir_array_load(ir *p, ir_type type, ir_value version, ir_value index) {
    ir_value known = p->unoptimised ? 0 : known_word(p, type, version, index);
    return known ? known : sdf__ir_node(p, IR_ARRAY_LOAD, type, version, index, 0, 0);
}

ir_value sdf__ir_store_if(ir *p, ir_value condition, ir_value version, ir_value index,
                          ir_value word) {
    if (!ir_is_true(p, condition))
        word = ir_select(p, condition, word,
                         sdf__ir_array_load(p, ir_type_of(p, word), version, index));
    if (ir_under(p, IR_ARRAY_LOAD, word) == version && ir_operand(p, word, 1) == index)
        return version;
    return sdf__ir_node(p, IR_ARRAY_STORE, IR_VERSION, version, index, word, 0);
}

bool sdf__ir_has_arrays(const ir *p) {
    for (ir_value v = 1; v < p->nodes.count; v++)
        if (ir_op_of(p, v) == IR_ARRAY) return true;
    return false;
}

/* The ARRAY of each version, and of each load. */
static ir_value *find_arrays(const ir *p) {
    ir_value *array_of = SDF_NEW(p->arena, ir_value, p->nodes.count);
    for (ir_value v = 1; v < p->nodes.count; v++) {
        ir_op op = ir_op_of(p, v);
        if (op == IR_ARRAY)
            array_of[v] = v;
        else if (op == IR_ARRAY_LOAD || ir_is_version(p, v))
            array_of[v] = array_of[op == IR_RESULT ? ir_result_value(p, v) : ir_operand(p, v, 0)];
    }
    return array_of;
}

/* The last step that uses each ARRAY. One that a loop uses must last through the loop. */
static int *find_last_uses(const ir_schedule *s, const ir_value *array_of) {
    const ir *p = s->program;
    int *last_use = SDF_NEW(p->arena, int, p->nodes.count);
    int *repeat_of = SDF_NEW(p->arena, int, p->nodes.count); /* each LOOP */
    for (int i = s->steps.count - 1; i >= 0; i--) {
        ir_step step = s->steps.at[i];
        if (step.kind == IR_STEP_REPEAT) repeat_of[ir_loop_head(p, step.value)] = i;
        if (step.kind != IR_STEP_NODE || !ir_has(p, step.value, IR_USES_ARRAY)) continue;
        ir_value array = array_of[step.value];
        int last = i;
        for (ir_value loop = ir_scope_of(p, step.value); loop != ir_scope_of(p, array);
             loop = ir_scope_of(p, loop))
            last = repeat_of[loop];
        if (last > last_use[array]) last_use[array] = last;
    }
    return last_use;
}

/* Arrays come and go much as a shader's scopes do, so they are placed on a stack. */
ir_array_layout sdf__ir_lay_out_arrays(const ir_schedule *s, uint32_t padding) {
    const ir *p = s->program;
    if (!sdf__ir_has_arrays(p)) return (ir_array_layout){0};
    const ir_value *array_of = find_arrays(p);
    const int *last_use = find_last_uses(s, array_of);
    ir_array_layout layout = {SDF_NEW(p->arena, ir_extent, p->nodes.count), 0};
    ir_values stack = {0};
    uint32_t top = 0;
    for (int i = 0; i < s->steps.count; i++) {
        ir_value v = s->steps.at[i].value;
        if (s->steps.at[i].kind != IR_STEP_NODE || ir_op_of(p, v) != IR_ARRAY) continue;
        while (stack.count && last_use[stack.at[stack.count - 1]] < i)
            top = layout.of[stack.at[--stack.count]].first;
        SDF_PUSH(p->arena, stack, v);
        layout.of[v] = (ir_extent){top, ir_at(p, v)->extra};
        top += layout.of[v].words + padding;
        if (top > layout.words) layout.words = top;
        if (top > IR_MAX_ARRAY_WORDS)
            sdf__give_up(
                p->arena, SDF_BAD_SOURCE,
                "the arrays that are indexed at one time hold more than the limit of %d numbers; use fewer or smaller ones",
                IR_MAX_ARRAY_WORDS);
    }
    for (ir_value v = 1; v < p->nodes.count; v++) layout.of[v] = layout.of[array_of[v]];
    return layout;
}
