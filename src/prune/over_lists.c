/* The pass's data is the program's ir_reductions. */
#include "prune/over_lists.h"

#include "ir/rewrite.h"

typedef struct list_span {
    ir_value first, end;
} list_span;

static list_span span_of(ir_rewrite *r, const ir_reduction *reduction) {
    const ir_reductions *all = r->pass.data;
    uint32_t input = PRUNE_FIRST_EDGE_INPUT + (uint32_t)(reduction - all->at);
    ir_value first = ir_leaf(r->to, IR_INPUT, IR_I32, input);
    return (list_span){first, ir_leaf(r->to, IR_INPUT, IR_I32, input + 1)};
}

static ir_value has_items(ir *p, list_span span) {
    return ir_binary(p, IR_ILT, span.first, span.end);
}

/* A truth lies in its word's top bit. */
static ir_value read_column(ir *p, ir_type type, ir_value item, int column) {
    ir_type stored = type == IR_BOOL ? IR_I32 : type;
    ir_value word = sdf__ir_node(p, IR_COLUMN, stored, item, 0, 0, (uint32_t)column);
    return type == IR_BOOL ? ir_binary(p, IR_ILT, word, ir_int(p, 0)) : word;
}

static bool comes_next(ir_values list, int position, ir_value v) {
    return position < list.count && list.at[position] == v;
}

/* The counters, and whatever only leads from them to the columns, are left behind. */
static void copy_body(ir_rewrite *r, const ir_reduction *reduction, ir_value item) {
    const ir_reductions *all = r->pass.data;
    int column = 0, test = 0;
    for (int i = 0; i < reduction->body.count; i++) {
        ir_value v = reduction->body.at[i];
        if (comes_next(reduction->columns, column, v)) {
            r->copy[v] = read_column(r->to, ir_type_of(r->from, v), item, column++);
        } else if (comes_next(reduction->row_tests, test, v)) {
            sdf__ir_copy(r, v);
            test++;
        } else if (all->varies[v] || ir_op_of(r->from, v) == IR_END) {
            sdf__ir_copy(r, v);
        }
    }
}

static bool run_over_list(ir_rewrite *r, ir_value end) {
    const ir_reduction *reduction = ir_reduction_ending(r->pass.data, end);
    if (!reduction) return false;
    ir *p = r->to;
    ir_values accumulators = reduction->accumulators;
    list_span span = span_of(r, reduction);
    sdf__ir_begin_loop(p, ir_and(p, ir_copied_entry(r, end), has_items(p, span)),
                       ir_loop_source(r->from, end));
    for (int i = 0; i < accumulators.count; i++)
        r->copy[accumulators.at[i]] = sdf__ir_phi(p, ir_copied_first(r, accumulators.at[i]));
    ir_value item = sdf__ir_phi(p, span.first);
    copy_body(r, reduction, item);
    for (int i = 0; i < accumulators.count; i++)
        ir_set_next(p, r->copy[accumulators.at[i]], ir_copied_next(r, accumulators.at[i]));
    ir_value next = ir_binary(p, IR_IADD, item, ir_int(p, 1));
    ir_set_next(p, item, ir_binary(p, IR_IMIN, next, span.end)); /* a finished lane stays there */
    r->copy[end] = sdf__ir_end_loop(p, ir_binary(p, IR_ILT, next, span.end));
    return true;
}

/* An empty list leaves each accumulator as it began. */
static ir_value copy_result(ir_rewrite *r, ir_value v) {
    const ir_reduction *reduction =
        ir_reduction_ending(r->pass.data, ir_under(r->from, IR_RESULT, v));
    if (!reduction) return 0;
    int number = 0;
    while (reduction->results.at[number] != v) number++;
    SDF_ASSERT(number < reduction->results.count);
    ir_value last = sdf__ir_copy_unchanged(r, v);
    return ir_select(r->to, has_items(r->to, span_of(r, reduction)), last,
                     ir_copied_first(r, reduction->accumulators.at[number]));
}

ir *sdf__ir_over_lists(const ir_reductions *reductions) {
    return sdf__ir_rewrite(reductions->program,
                           (ir_pass){.node = copy_result, .loop = run_over_list, reductions});
}
