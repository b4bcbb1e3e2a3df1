#include "prune/prune.h"

#include "opt/passes.h"
#include "prune/region_cache.h"

void sdf__analyse_program(prune_program **made, const ir *written, const ir *early,
                          machine_options options, bool may_prune, sdf_arena *keep) {
    const ir *flat = sdf__ir_flatten(written);
    const ir_folds *folds =
        sdf__ir_find_folds(flat ? sdf__ir_run_early_passes(ir_clean(flat)) : early, keep);
    if (!folds) return;
    analysis *a = SDF_NEW(keep, analysis, 1);
    *a = (analysis){folds, sdf__ir_choose_rules(folds),
                    .most_rows = min_int(IR_MAX_ROWS, options.max_iterations),
                    .allocator = keep->allocator, .lock = PTHREAD_MUTEX_INITIALIZER};
    a->over_lists.isa = options.isa;
    *made = a;
    if (!folds->can_prune || !may_prune) return;
    ir_folds in_scratch = *folds;
    in_scratch.program = sdf__ir_clone(folds->program, early->arena);
    options.worth_testing = LISTS_TEST;
    sdf__build_machine(&a->over_lists, sdf__ir_drop_hints(sdf__ir_over_lists(&in_scratch)),
                       &options, keep);
}

bool sdf__can_prune(const prune_program *program) { return program->over_lists.executor != NULL; }

size_t sdf__prune_thread_size(const prune_program *a) {
    return sdf__whole_lines(sizeof(surveyor)) + sdf__machine_memory(&a->over_lists) +
           sdf__whole_lines(sdf__pruner_size(a->folds));
}

prune_thread *sdf__begin_pruning(prune_program *a, char *memory, ir_memories memories, int version,
                                 sdf_workspace *workspace) {
    surveyor *s = (surveyor *)(void *)memory;
    *s = (surveyor){.analysis = a, .workspace = workspace};
    memory += sdf__whole_lines(sizeof *s);
    s->over_lists = sdf__prepare_machine(&a->over_lists, memory, memories, workspace->cancel);
    sdf__place_pruner(&s->pruner, a->folds, a->rules, a->over_lists.isa,
                      memory + sdf__machine_memory(&a->over_lists));
    sdf__set_pruner_uniforms(&s->pruner, memories);
    sdf__take_atlas(s, version);
    return s->atlas ? s : NULL;
}

void sdf__bound_boxes(prune_thread *s, const sdf_bounds *boxes, int count, sdf_vec2 *ranges) {
    for (int first = 0; first < count && s->atlas->everything.words; first += IR_BOXES) {
        ir_intervals sides[3];
        for (int i = 0; i < IR_BOXES; i++) {
            sdf_bounds box = boxes[min_int(first + i, count - 1)];
            sides[0].low[i] = box.low.x, sides[0].high[i] = box.high.x;
            sides[1].low[i] = box.low.y, sides[1].high[i] = box.high.y;
            sides[2].low[i] = box.low.z, sides[2].high[i] = box.high.z;
        }
        const ir_intervals *found = sdf__bound_program(&s->pruner, sides, &s->atlas->everything);
        for (int i = 0; i < min_int(IR_BOXES, count - first); i++)
            ranges[first + i] = sdf_v2(found->low[i], found->high[i]);
    }
}
