/* The lives of a prune_program and a prune_thread. */
#include "prune/prune.h"

#include "analysis/flatten.h"
#include "opt/passes.h"
#include "prune/cull.h"
#include "prune/iterations.h"
#include "prune/over_lists.h"
#include "prune/region_cache.h"

#include <time.h>

/* The first output is bounded for queries and facts, and each accumulator for culling. */
static const ir_rule *choose_rules(const ir_reductions *found, sdf_arena *keep) {
    const ir *p = found->program;
    ir_values wanted = {0};
    SDF_PUSH(p->arena, wanted, p->outputs.at[0]);
    for (const ir_reduction *r = found->at; r < found->at + found->count; r++) {
        for (int i = 0; i < r->accumulators.count; i++) {
            SDF_PUSH(p->arena, wanted, ir_phi_first(p, r->accumulators.at[i]));
            SDF_PUSH(p->arena, wanted, ir_phi_next(p, r->accumulators.at[i]));
        }
    }
    const ir_rule *rules = sdf__ir_choose_rules(p, found->varies, wanted);
    return SDF_COPY(keep, rules, p->nodes.count);
}

/* The lists are used only once no point can pass the limit, so their machine needs none. */
static void build_machines(prune_program *program, const ir_reductions *found, const ir *early,
                           machine_options options, sdf_arena *keep) {
    if (!sdf__build_worst_case(&program->worst_case, early, options, keep)) return;
    options.worth_testing = LISTS_TEST;
    options.max_iterations = INT32_MAX;
    sdf__build_machine(&program->over_lists, sdf__ir_drop_hints(sdf__ir_over_lists(found)),
                       &options, keep);
}

/* A nest is flattened before its inner loop can be unrolled. */
void sdf__analyse_program(prune_program **made, const ir *written, const ir *early,
                          machine_options options, bool may_prune, sdf_arena *keep) {
    const ir *flat = sdf__ir_flatten(written);
    const ir *analysed = flat ? sdf__ir_run_early_passes(ir_clean(flat)) : early;
    if (!ir_can_analyse(analysed)) return;
    const ir_reductions *found = sdf__ir_find_reductions(analysed);
    prune_program *program = SDF_NEW(keep, prune_program, 1);
    *program = (prune_program){.reductions = sdf__ir_keep_reductions(found, keep),
                               .rules = choose_rules(found, keep),
                               .isa = options.isa,
                               .max_rows = min_int(PRUNE_MAX_ROWS, options.max_iterations),
                               .allocator = keep->allocator,
                               .lock = PTHREAD_MUTEX_INITIALIZER};
    *made = program;
    if (found->can_prune && may_prune) build_machines(program, found, early, options, keep);
}

void sdf__free_prune_program(prune_program *program) {
    sdf__release_cache(program, program->latest);
    sdf__free_machine(&program->over_lists);
    sdf__free_machine(&program->worst_case);
    pthread_mutex_destroy(&program->lock);
}

bool sdf__can_prune(const prune_program *program) { return program->over_lists.executor != NULL; }

bool sdf__lock_program(const prune_thread *thread) {
    enum { NANOSECONDS = 1000000000, WAITS_IN_A_SECOND = 20 };
    while (!sdf__has_stopped(thread->workspace)) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_nsec += NANOSECONDS / WAITS_IN_A_SECOND;
        until.tv_sec += until.tv_nsec / NANOSECONDS;
        until.tv_nsec %= NANOSECONDS;
        if (pthread_mutex_timedlock(&thread->program->lock, &until) == 0) return true;
    }
    return false;
}

/* Where each part of a thread's memory starts. The prune_thread itself comes first. */
typedef struct thread_layout {
    size_t context, over_lists, worst_case, lookup, end;
} thread_layout;

static thread_layout lay_out_thread(const prune_program *program) {
    thread_layout at;
    at.context = sdf__whole_lines(sizeof(prune_thread));
    at.over_lists = at.context + sdf__prune_context_size(program->reductions);
    at.worst_case = at.over_lists + sdf__machine_memory(&program->over_lists);
    at.lookup = at.worst_case + sdf__machine_memory(&program->worst_case);
    at.end = at.lookup + (sdf__can_prune(program) ? sdf__point_lookup_size() : 0);
    return at;
}

size_t sdf__prune_thread_size(const prune_program *program) { return lay_out_thread(program).end; }

prune_thread *sdf__begin_pruning(prune_program *program, char *memory, ir_memories memories,
                                 int version, sdf_workspace *workspace) {
    thread_layout at = lay_out_thread(program);
    prune_thread *thread = (prune_thread *)(void *)memory;
    *thread = (prune_thread){.program = program,
                             .workspace = workspace,
                             .context = {.reductions = program->reductions,
                                         .rules = program->rules,
                                         .memories = memories,
                                         .workspace = workspace}};
    sdf__prepare_prune_context(&thread->context, program->isa, memory + at.context);
    if (sdf__can_prune(program)) {
        thread->over_lists = sdf__prepare_machine(&program->over_lists, memory + at.over_lists,
                                                  memories, workspace->cancel);
        thread->worst_case = sdf__prepare_machine(&program->worst_case, memory + at.worst_case,
                                                  memories, workspace->cancel);
        thread->lookup = (struct point_lookup *)(void *)(memory + at.lookup);
    }
    thread->cache = sdf__acquire_cache(thread, version);
    return thread->cache ? thread : NULL;
}

void sdf__end_pruning(prune_thread *thread) {
    sdf__release(&thread->program->allocator, thread->cull_scratch);
    sdf__release_cache(thread->program, thread->cache);
}

static void set_box(ir_boxes *boxes, int i, sdf_bounds box) {
    const float low[] = {box.low.x, box.low.y, box.low.z};
    const float high[] = {box.high.x, box.high.y, box.high.z};
    for (int axis = 0; axis < IR_AXES; axis++) {
        boxes->side[axis].low[i] = low[axis];
        boxes->side[axis].high[i] = high[axis];
    }
}

void sdf__bound_boxes(prune_thread *thread, const sdf_bounds *boxes, int count, sdf_vec2 *ranges) {
    if (!region_cache_has_rows(thread->cache)) return;
    for (int first = 0; first < count; first += IR_BOXES) {
        int in_batch = min_int(IR_BOXES, count - first);
        ir_boxes batch;
        for (int i = 0; i < IR_BOXES; i++)
            set_box(&batch, i, boxes[first + min_int(i, in_batch - 1)]);
        const ir_intervals *found =
            sdf__bound_program(&thread->context, &batch, &thread->cache->all_rows);
        if (!found) return;
        for (int i = 0; i < in_batch; i++)
            ranges[first + i] = sdf_v2(found->low[i], found->high[i]);
    }
}
