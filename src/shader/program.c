/* Running a pass's programs, on one thread in one frame. */
#include "shader/shader.h"

/* What an instance's memory starts with. Each program's own memory follows. A program is set up at
 * its first run, since many frames run only some of them. */
typedef struct pass_state {
    ir_memories memories;
    machine_runner runners[PROGRAM_KINDS];
    prune_thread *prune_threads[PROGRAM_KINDS];
    uint32_t uniforms[];
} pass_state;

static pass_state *state_of(const sdf_instance *instance) {
    return (pass_state *)(void *)instance->memory;
}

static size_t reserve(pass *p, size_t size) {
    size_t at = p->instance_size;
    p->instance_size += sdf__whole_lines(size);
    return at;
}

void sdf__lay_out_instance(pass *p) {
    reserve(p, sizeof(pass_state) + (size_t)p->uniforms.words.count * sizeof(uint32_t));
    for (program *each = p->programs; each < p->programs + PROGRAM_KINDS; each++) {
        each->machine_at = reserve(p, sdf__machine_memory(&each->machine));
        if (each->analysis)
            each->prune_thread_at = reserve(p, sdf__prune_thread_size(each->analysis));
    }
}

static void finish(sdf_instance *instance) {
    prune_thread **threads = state_of(instance)->prune_threads;
    for (program_kind kind = 0; kind < PROGRAM_KINDS; kind++)
        if (threads[kind]) sdf__end_pruning(threads[kind]);
}

void sdf__prepare_pass(sdf_instance *instance) {
    const pass *p = instance->owner;
    pass_state *state = state_of(instance);
    state->memories =
        (ir_memories){{[IR_UNIFORMS] = state->uniforms, [IR_TEXTURES] = p->shader->textures.words}};
    for (program_kind kind = 0; kind < PROGRAM_KINDS; kind++) {
        state->runners[kind].machine = NULL;
        state->prune_threads[kind] = NULL;
    }
    sdf__fill_uniforms(p, &instance->view, state->uniforms);
    instance->finish = finish;
}

static machine_runner *runner_of(sdf_instance *instance, program_kind kind) {
    const program *wanted = &((const pass *)instance->owner)->programs[kind];
    pass_state *state = state_of(instance);
    if (!state->runners[kind].machine)
        state->runners[kind] =
            sdf__prepare_machine(&wanted->machine, instance->memory + wanted->machine_at,
                                 state->memories, instance->workspace->cancel);
    return &state->runners[kind];
}

prune_thread *sdf__prune_thread_of(sdf_instance *instance, program_kind kind) {
    const pass *p = instance->owner;
    const program *wanted = &p->programs[kind];
    pass_state *state = state_of(instance);
    if (wanted->analysis && !state->prune_threads[kind] && !sdf__has_stopped(instance->workspace))
        state->prune_threads[kind] =
            sdf__begin_pruning(wanted->analysis, instance->memory + wanted->prune_thread_at,
                               state->memories, p->shader->version, instance->workspace);
    return state->prune_threads[kind];
}

typedef struct endless_loop {
    sdf_arena *arena;
    const token *at; /* or NULL */
    int limit;
} endless_loop;

static void describe_endless_loop(void *argument) {
    const endless_loop *loop = argument;
    if (!loop->at)
        sdf__give_up(
            loop->arena, SDF_INVALID,
            "one point of the scene takes more than the limit of %d iterations; raise options.max_iterations",
            loop->limit);
    sdf__reject(
        &(sources){.arena = loop->arena}, loop->at,
        "this loop does not end: one pixel or point passed the limit of %d iterations. If it does end, raise options.max_iterations",
        loop->limit);
}

static void blame_loop(const pass *p, uint32_t source, sdf_error *error) {
    sdf_arena arena = {.allocator = p->shader->arena.allocator};
    endless_loop loop = {&arena, p->loops ? &p->loops[source] : NULL,
                         p->shader->options.max_iterations};
    sdf__try(&arena, describe_endless_loop, &loop, error);
    sdf__clear_arena(&arena);
}

bool sdf__run_program(sdf_instance *instance, program_kind kind, exec_call *call) {
    const pass *p = instance->owner;
    const prune_program *analysis = p->programs[kind].analysis;
    prune_thread *pruner =
        analysis && sdf__can_prune(analysis) ? sdf__prune_thread_of(instance, kind) : NULL;
    if (sdf__has_stopped(instance->workspace)) return false;
    machine_runner *runner = runner_of(instance, kind);
    machine_outcome outcome =
        pruner ? sdf__run_pruned(pruner, runner, call) : sdf__run_machine(runner, call);
    if (outcome == MACHINE_ENDLESS)
        blame_loop(p, runner->endless_loop, &instance->workspace->failure);
    return outcome == MACHINE_DONE;
}
