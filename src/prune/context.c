#include "prune/context.h"

#include <string.h>

/* A fold has no more accumulators, nor its plan more rules, than it has members. */
static size_t longest_body(const ir_folds *f) {
    int most = 0;
    for (int i = 0; i < f->count; i++) most = max_int(most, f->at[i].body.count);
    return (size_t)most;
}

static size_t count_intervals(const ir_folds *f) {
    int most = 0;
    for (int i = 0; i < f->count; i++) most = max_int(most, f->at[i].accumulators.count);
    return 2 * (size_t)f->program->nodes.count + (size_t)most;
}

size_t sdf__pruner_size(const ir_folds *f) {
    return count_intervals(f) * sizeof(ir_intervals) +
           (size_t)f->program->nodes.count * (sizeof(uint32_t) + sizeof(ir_value)) +
           IR_PLANS * longest_body(f) * (sizeof(ir_rule) + sizeof(ir_value));
}

void sdf__place_pruner(ir_pruner *p, const ir_folds *f, const ir_rule *rules, sdf_isa isa,
                       char *memory) {
    *p = (ir_pruner){f, rules, isa, .intervals = (ir_intervals *)(void *)memory};
    p->model = p->intervals + f->program->nodes.count;
    p->after = p->model + f->program->nodes.count;
    p->words = (uint32_t *)(p->intervals + count_intervals(f));
    p->spare = (ir_value *)(p->words + f->program->nodes.count);
    ir_value *free = p->spare + f->program->nodes.count;
    for (ir_plan *plan = p->plans; plan < p->plans + IR_PLANS; plan++) {
        plan->rules = (ir_rule *)free;
        plan->next = (ir_value *)(plan->rules + longest_body(f));
        free = plan->next + longest_body(f);
    }
    for (int i = 0; i < IR_BOXES; i++) {
        p->intervals->low[i] = -SDF_INFINITY;
        p->intervals->high[i] = SDF_INFINITY;
        p->intervals->tag[i] = IS_INDEPENDENT;
    }
    *p->model = *p->intervals;
}

static void compute_word(const ir_pruner *p, ir_value v) {
    const ir_node *n = ir_at(p->folds->program, v);
    p->words[v] = sdf__ir_word((ir_op)n->op, n->extra, n->in, p->words, &p->memories);
}

void sdf__set_pruner_uniforms(ir_pruner *p, ir_memories memories) {
    const ir *program = p->folds->program;
    p->memories = memories;
    p->memories.words[IR_TABLES] = program->tables.at;
    memset(p->words, 0, (size_t)program->nodes.count * sizeof *p->words);
    for (ir_value v = 1; v < program->nodes.count; v++)
        if (ir_is_uniform(program, v) && p->folds->outline.uses[v]) compute_word(p, v);
}

int sdf__make_rows(const ir_pruner *p, int number, int most, uint32_t *rows) {
    const ir *program = p->folds->program;
    const ir_fold *fold = &p->folds->at[number];
    uint32_t *carried = (uint32_t *)p->spare;
    for (int turn = 0;; turn++) {
        for (int i = 0; i < fold->counters.count; i++)
            carried[i] = p->words[ir_at(program, fold->counters.at[i])->in[turn > 0]];
        for (int i = 0; i < fold->counters.count; i++) p->words[fold->counters.at[i]] = carried[i];
        for (const ir_value *v = fold->body.at; v < fold->body.at + fold->body.count; v++)
            if (!p->folds->varies[*v] && ir_op_of(program, *v) < IR_LOOP) compute_word(p, *v);
        for (int i = 0; rows && i < fold->columns.count; i++)
            *rows++ = p->words[fold->columns.at[i]];
        if (turn == most || !p->words[ir_at(program, fold->end)->in[1]]) return turn + 1;
    }
}

/* Adds what v needs to the plan, and returns the node that has v's value. `spare` notes that. */
static ir_value plan_node(const ir_pruner *p, ir_plan *plan, ir_value v) {
    const ir_folds *f = p->folds;
    const ir_node *n = ir_at(f->program, v);
    if (!n->scope || (n->op == IR_PHI && f->varies[v])) return v;
    if (p->spare[v]) return p->spare[v];
    ir_rule r = p->rules[v];
    if (r.kind == IR_SELECT && !f->varies[r.in[0]])
        return p->spare[v] = plan_node(p, plan, r.in[p->words[r.in[0]] >> 31 ? 1 : 2]);
    for (int k = 0; k < 3; k++) r.in[k] = plan_node(p, plan, r.in[k]);
    ir_rule *at = plan->rules + (f->accumulated[v] ? plan->count : plan->shape_count++);
    memmove(at + 1, at, (size_t)(plan->rules + plan->count++ - at) * sizeof *at);
    *at = r;
    return p->spare[v] = v;
}

/* A rule that ignores some operands may read any accumulator. */
static void note_uses(const ir_pruner *p, ir_plan *plan) {
    const ir_value *accumulators = plan->fold->accumulators.at;
    int count = plan->fold->accumulators.count;
    bool reads_all = false;
    for (const ir_rule *r = plan->rules + plan->shape_count; r < plan->rules + plan->count; r++) {
        reads_all |= r->kind == RULE_RANGE || r->kind == IR_KNOWN || r->kind == RULE_SIGNED;
        for (int k = 0; k < 3; k++) p->spare[r->in[k]] = r->in[k];
    }
    for (int k = 0; k < count; k++)
        if (plan->next[k] != accumulators[k]) p->spare[plan->next[k]] = plan->next[k];
    for (int k = 0; k < count; k++)
        plan->uses[k] = (uint8_t)((reads_all || p->spare[accumulators[k]] ? IS_READ : 0) |
                                  (plan->next[k] != accumulators[k] ? IS_WRITTEN : 0));
}

static ir_plan *plan_row(ir_pruner *p, const ir_fold *fold) {
    uint64_t decisions = 0;
    for (int i = 0; i < fold->deciders.count; i++)
        decisions = decisions << 1 | p->words[fold->deciders.at[i]] >> 31;
    ir_plan *plan = &p->plans[(decisions * 0x9e3779b97f4a7c15u >> 32) % IR_PLANS];
    if (plan->fold == fold && plan->decisions == decisions && fold->deciders.count <= 64)
        return plan;
    *plan = (ir_plan){fold, decisions, plan->rules, .next = plan->next};
    memset(p->spare, 0, (size_t)fold->end * sizeof *p->spare);
    for (int k = 0; k < fold->accumulators.count; k++)
        plan->next[k] =
            plan_node(p, plan, ir_at(p->folds->program, fold->accumulators.at[k])->in[1]);
    note_uses(p, plan);
    return plan;
}

const ir_plan *sdf__load_row(ir_pruner *p, const ir_fold *fold, const uint32_t *row) {
    for (int i = 0; i < fold->columns.count; i++) p->words[fold->columns.at[i]] = row[i];
    for (int i = 0; i < fold->tests.count; i++) compute_word(p, fold->tests.at[i]);
    ir_plan *plan = plan_row(p, fold);
    sdf__find_law(plan, (ir_bounding){p->folds, p->words, p->model, NULL, 0}, p->isa, p->spare);
    return plan;
}
