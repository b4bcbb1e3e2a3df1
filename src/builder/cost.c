#include "builder/cost.h"

#include "base/cpu.h"
#include "ir/outline.h"

enum {
    /* The joins that matter near a point, for each level of nesting. This is fitted to where chains
     * and balanced trees of spheres become faster as loops. */
    KEPT_FOR_EACH_REGISTER = 12,
    /* How many times slower a program is that is too large for native code. */
    INTERPRETER_COST = 4
};

/* Pruning leaves out joins, with the shapes that they take, and works out beforehand what does not
 * depend on the point. Every other row always runs, as a turtle's steps do. */
static bool always_runs(const graph_cut *cut, const graph_row *row) {
    const graph_facts *f = &cut->facts[row->node];
    return f->varies && row->read_count && !f->is_join && !f->picks;
}

int sdf__estimate_rows_kept(const graph_cut *cut, const graph_schedule *schedule) {
    int kept = 0;
    for (int r = 0; r < schedule->registers.count; r++)
        kept += schedule->registers.at[r].varies ? KEPT_FOR_EACH_REGISTER : 0;
    for (int i = 0; i < schedule->rows.count; i++) kept += always_runs(cut, &schedule->rows.at[i]);
    return min_int(kept, schedule->rows.count);
}

/* A material is computed once for each hit, so only the first output counts. */
int64_t sdf__estimate_cost(const graph_program *program) {
    ir distance = *program->p;
    distance.outputs.count = 1;
    const ir_outline outline = sdf__ir_outline(&distance);
    int64_t cost = outline.scopes[0].count, size = cost;
    for (int i = 0; i < program->loops.count; i++) {
        int body = ir_body(&distance, &outline, program->loops.at[i].end).count;
        cost += (int64_t)body * program->loops.at[i].rows_kept;
        size += body;
    }
    return size > IR_MAX_NATIVE_NODES ? INTERPRETER_COST * cost : cost;
}
