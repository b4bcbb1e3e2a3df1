/* Running a machine, and holding each lane to the limit on iterations. */
#include "exec/machine.h"

#include "exec/native.h"

#include <string.h>

/* A runner's memory holds these in turn, and then that of any optimised twin. */
typedef struct layout {
    char *frame;
    uint32_t *pool;
    int32_t *fuel_at_entry;
    uint32_t *uniform_words;
} layout;

static layout layout_of(const machine *m, char *memory) {
    uint32_t *pool = (uint32_t *)(void *)(memory + m->frame_size);
    uint32_t *fuel = pool + (ptrdiff_t)m->pool_count * m->pool_width;
    return (layout){memory, pool, (int32_t *)fuel, fuel + m->loop_count};
}

static size_t own_memory(const machine *m) {
    int words = m->pool_count * m->pool_width + m->loop_count + m->uniform_count;
    return sdf__whole_lines(m->frame_size + (size_t)words * sizeof(uint32_t));
}

size_t sdf__machine_memory(const machine *m) {
    return own_memory(m) + (m->optimised ? own_memory(m->optimised) : 0);
}

machine_runner sdf__prepare_machine(const machine *m, char *memory, ir_memories memories,
                                    sdf_cancel_token cancel) {
    static const atomic_uint no_requests;
    layout in = layout_of(m, memory);
    memories.words[IR_TABLES] = m->tables;
    for (int i = 0; i < m->uniform_count; i++) {
        const tape_uniform *u = &m->uniforms[i];
        in.uniform_words[i] =
            sdf__ir_word((ir_op)u->op, u->extra, u->in, in.uniform_words, &memories);
    }
    for (int i = 0; i < m->pool_count; i++)
        for (int k = 0; k < m->pool_width; k++) *in.pool++ = in.uniform_words[m->pool[i]];
    if (!cancel.requests) cancel.requests = &no_requests;
    return (machine_runner){m, memory, memories, cancel, 0};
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
static uint32_t loop_to_blame(const machine *m, const exec_call *call) {
    int loop = call->stopped_in;
    while (m->loops[loop].parent >= 0 && call->fuel_at_entry[loop] < m->max_iterations / 2)
        loop = m->loops[loop].parent;
    return m->loops[loop].source;
}

/* A group takes as many iterations as its slowest lane in each loop, which may be more than any one
 * lane takes in all. So that the outcome never depends on who shares a group, a group that runs dry
 * is run again lane by lane, each in a group of its own copies. Out of line, for its big frame. */
__attribute__((noinline)) static bool run_lane_by_lane(const machine *m, exec_call *call) {
    float inputs[EXEC_INPUTS][EXEC_MAX_LANES], outputs[EXEC_OUTPUTS][EXEC_MAX_LANES];
    int together = m->has_derivatives ? EXEC_QUADS : 1;
    int end = min_int(call->done + m->lanes, call->count);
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

static machine_outcome run_from(machine_runner *runner, exec_call *call);

static machine_outcome hand_group_to_twin(machine_runner *runner, exec_call *call) {
    const machine *m = runner->machine;
    machine_runner twin = sdf__prepare_machine(m->optimised, runner->memory + own_memory(m),
                                               runner->memories, runner->cancel);
    exec_call group = *call;
    group.count = call->done = min_int(call->done + m->lanes, call->count);
    machine_outcome outcome = run_from(&twin, &group);
    runner->endless_loop = twin.endless_loop;
    return outcome;
}

static machine_outcome finish_stopped_group(machine_runner *runner, exec_call *call) {
    if (sdf__is_cancelled(runner->cancel)) return MACHINE_CANCELLED;
    if (runner->machine->optimised) return hand_group_to_twin(runner, call);
    if (run_lane_by_lane(runner->machine, call)) return MACHINE_DONE;
    if (sdf__is_cancelled(runner->cancel)) return MACHINE_CANCELLED;
    runner->endless_loop = loop_to_blame(runner->machine, call);
    return MACHINE_ENDLESS;
}

/* Runs the lanes from call->done on. */
static machine_outcome run_from(machine_runner *runner, exec_call *call) {
    static const uint32_t LANE_NUMBERS[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const machine *m = runner->machine;
    layout in = layout_of(m, runner->memory);
    call->lane_numbers = LANE_NUMBERS;
    call->frame = in.frame;
    call->pool = in.pool;
    call->fuel_at_entry = in.fuel_at_entry;
    call->memories = runner->memories;
    call->cancel = runner->cancel;
    call->fuel = m->max_iterations;
    machine_outcome outcome = MACHINE_DONE;
    while (outcome == MACHINE_DONE && call->done < call->count && !execute(m, call))
        outcome = finish_stopped_group(runner, call);
    return outcome;
}

machine_outcome sdf__run_machine(machine_runner *runner, exec_call *call) {
    call->done = 0;
    return sdf__is_cancelled(runner->cancel) ? MACHINE_CANCELLED : run_from(runner, call);
}
