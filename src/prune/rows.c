#include "prune/rows.h"

static void start_counters(const prune_context *c, ir_values counters) {
    for (int i = 0; i < counters.count; i++)
        c->words[counters.at[i]] = c->words[ir_phi_first(prune_ir(c), counters.at[i])];
}

/* All at once, since one counter's `next` may be another counter. */
static void step_counters(const prune_context *c, ir_values counters) {
    for (int i = 0; i < counters.count; i++)
        c->next_counters[i] = c->words[ir_phi_next(prune_ir(c), counters.at[i])];
    for (int i = 0; i < counters.count; i++) c->words[counters.at[i]] = c->next_counters[i];
}

static void compute_iteration(const prune_context *c, ir_values body) {
    for (int i = 0; i < body.count; i++) {
        ir_value v = body.at[i];
        if (!c->reductions->varies[v] && !ir_has(prune_ir(c), v, IR_IS_LOOP_PART))
            prune_compute_word(c, v);
    }
}

int sdf__make_rows(const prune_context *c, const ir_reduction *r, int max, uint32_t *rows) {
    ir_value again = ir_loop_again(prune_ir(c), r->end);
    start_counters(c, r->counters);
    for (int count = 1;; count++) {
        compute_iteration(c, r->body);
        for (int i = 0; rows && i < r->columns.count; i++) *rows++ = c->words[r->columns.at[i]];
        if (count > max || !ir_truth_of(c->words[again]) || sdf__has_stopped(c->workspace))
            return count;
        step_counters(c, r->counters);
    }
}

void sdf__load_row(const prune_context *c, const ir_reduction *r, const uint32_t *row) {
    for (int i = 0; i < r->columns.count; i++) c->words[r->columns.at[i]] = row[i];
    for (int i = 0; i < r->row_tests.count; i++) prune_compute_word(c, r->row_tests.at[i]);
}
