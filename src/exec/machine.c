#include "exec/machine.h"

#include "base/system.h"
#include "exec/native.h"

#include <string.h>

enum { WAYS = 4 };

static void keep_tape(machine *m, const tape *t, const ir *p, sdf_arena *keep) {
    m->has_derivatives = t->has_derivatives;
    m->uniforms = SDF_COPY(keep, t->uniforms.at, m->uniform_count = t->uniforms.count);
    m->pool = SDF_COPY(keep, t->pool.at, m->pool_count = t->pool.count);
    m->loops = SDF_COPY(keep, t->loops.at, m->loop_count = t->loops.count);
    m->tables = SDF_COPY(keep, p->tables.at, p->tables.count);
}

static bool build_native(machine *m, ir *p, const machine_options *options, sdf_arena *keep) {
    const native_backend *backend = sdf__native_backend(options->isa);
    if (!backend || options->interpret || p->plain || p->nodes.count > IR_MAX_NODES / 8)
        return false;
    p = backend->lower(sdf__ir_expand(p, options->library));
    ir_schedule schedule = sdf__ir_schedule(p, options->worth_testing);
    int ways = min_int(WAYS, options->lanes / backend->vector_lanes);
    tape *t = sdf__widen_tape(sdf__make_tape(&schedule, backend->fusion), ways, p->arena);
    sdf__assign_slots(t, p->arena);
    native_code code = backend->generate(t, ways, p->arena);
    m->code = sdf__map_code(code.bytes, m->code_size = code.size);
    if (!m->code) return false;
    m->executor = backend->name;
    m->lanes = ways * backend->vector_lanes;
    m->frame_size =
        (size_t)(t->slots + t->slots % 2) * (size_t)backend->vector_lanes * sizeof(float);
    m->pool_width = backend->pool_width;
    keep_tape(m, t, p, keep);
    return true;
}

void sdf__build_machine(machine *m, ir *p, const machine_options *options, sdf_arena *keep) {
    *m = (machine){.isa = options->isa,
                   .max_iterations = options->max_iterations,
                   .outputs = p->outputs.count};
    if (build_native(m, p, options, keep)) return;
    ir_schedule schedule = sdf__ir_schedule(p, INTERPRETER_TEST);
    tape *t = sdf__make_tape(&schedule, TAPE_FUSE_PAIRS);
    sdf__assign_slots(t, p->arena);
    m->pool_width = INTERPRETER_LANES;
    m->executor = "interpreter";
    m->lanes = INTERPRETER_LANES;
    m->interpreter = sdf__make_interpreter(t, keep);
    m->frame_size = (size_t)t->slots * INTERPRETER_LANES * sizeof(float);
    keep_tape(m, t, p, keep);
}

void sdf__free_machine(machine *m) { sdf__unmap_code(m->code, m->code_size); }

/* A thread's memory holds the frame, the pool, the fuel at each loop's entry, and the uniforms. */
static uint32_t *pool_in(const machine *m, char *memory) {
    return (uint32_t *)(void *)(memory + m->frame_size);
}

static int pool_words(const machine *m) { return m->pool_count * m->pool_width; }

size_t sdf__machine_memory(const machine *m) {
    size_t size = m->frame_size +
                  sizeof(uint32_t) * (size_t)(pool_words(m) + m->loop_count + m->uniform_count);
    return (size + EXEC_LINE - 1) & -(size_t)EXEC_LINE;
}

void sdf__prepare_machine(const machine *m, char *memory, const uint32_t *uniforms,
                          const uint32_t *textures) {
    uint32_t *pool = pool_in(m, memory), *words = pool + pool_words(m) + m->loop_count;
    for (int i = 0; i < m->uniform_count; i++) {
        const tape_uniform *u = &m->uniforms[i];
        words[i] = sdf__ir_word((ir_op)u->op, u->extra, u->in, words,
                                (ir_words_in){uniforms, m->tables, textures});
    }
    for (int i = 0; i < m->pool_count; i++)
        for (int k = 0; k < m->pool_width; k++) *pool++ = words[m->pool[i]];
}

/* Returns whether all lanes ran. */
static bool execute(const machine *m, exec_call *call) {
    if (m->interpreter) {
        sdf__run_kernel(&sdf__interpret, m->isa, &call, m->interpreter);
    } else {
        native_function *function;
        memcpy(&function, &m->code, sizeof function);
        function(call);
    }
    return call->stopped_in < 0;
}

/* The innermost of the running loops that has burnt half the fuel, or else the outermost. */
static uint32_t culprit(const machine *m, const exec_call *call) {
    int loop = call->stopped_in;
    while (m->loops[loop].parent >= 0 && call->fuel_at_entry[loop] < m->max_iterations / 2)
        loop = m->loops[loop].parent;
    return m->loops[loop].source;
}

/* A group takes as many turns as its slowest lane in each loop, which may be more than any one lane
 * takes in all. So that the outcome never depends on who shares a group, a group that runs dry is
 * run again lane by lane, each in a group of its own copies. */
static bool replay(const machine *m, exec_call *call) {
    float inputs[EXEC_INPUTS][EXEC_MAX_LANES], outputs[EXEC_OUTPUTS][EXEC_MAX_LANES];
    int together = m->has_derivatives ? EXEC_QUADS : 1,
        end = min_int(call->done + m->lanes, call->count);
    exec_call alone = *call;
    alone.count = m->lanes;
    for (int k = 0; k < EXEC_INPUTS; k++) alone.inputs[k] = inputs[k];
    for (int k = 0; k < m->outputs; k++) alone.outputs[k] = outputs[k];
    for (; call->done < end; call->done += together) {
        for (int k = 0; k < EXEC_INPUTS && call->inputs[k]; k++)
            for (int i = 0; i < m->lanes; i++)
                inputs[k][i] = call->inputs[k][call->done + i % together];
        alone.done = 0;
        bool ran = execute(m, &alone);
        call->stopped_in = alone.stopped_in;
        if (!ran) return false;
        for (int k = 0; k < m->outputs; k++)
            memcpy(call->outputs[k] + call->done, outputs[k], (size_t)together * sizeof(float));
    }
    return true;
}

machine_outcome sdf__run_machine(const machine *m, char *memory, exec_call *call,
                                 uint32_t *source) {
    call->frame = memory;
    call->pool = pool_in(m, memory);
    call->fuel_at_entry = (int32_t *)pool_in(m, memory) + pool_words(m);
    call->memory[IR_TABLES] = m->tables;
    call->fuel = m->max_iterations;
    for (call->done = 0; call->done < call->count && !execute(m, call);) {
        if (!atomic_load(call->cancelled) && replay(m, call)) continue;
        if (atomic_load(call->cancelled)) return MACHINE_CANCELLED;
        *source = culprit(m, call);
        return MACHINE_ENDLESS;
    }
    return MACHINE_DONE;
}
