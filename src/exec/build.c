/* From optimised IR to a machine: schedule, tape, and then native code or the interpreter's. */
#include "base/system.h"
#include "exec/machine.h"
#include "exec/native.h"
#include "opt/passes.h"

/* Vectors run side by side. Two are a fifth slower on public shaders, which wait on latency. */
enum { WAYS = 4 };

/* A tape this short has little to overlap, and its copies still fit the processor's caches. */
enum { SMALL_TAPE = 256, SMALL_TAPES_WAYS = 8 };

static void keep_tape(machine *m, const tape *t, const ir *p, sdf_arena *keep) {
    m->has_derivatives = t->has_derivatives;
    m->uniform_count = t->uniforms.count;
    m->pool_count = t->pool.count;
    m->loop_count = t->loops.count;
    m->uniforms = SDF_COPY(keep, t->uniforms.at, t->uniforms.count);
    m->pool = SDF_COPY(keep, t->pool.at, t->pool.count);
    m->loops = SDF_COPY(keep, t->loops.at, t->loops.count);
    m->tables = SDF_COPY(keep, p->tables.at, p->tables.count);
}

static bool build_native(machine *m, ir *p, const machine_options *options, sdf_arena *keep) {
    const native_backend *backend = sdf__native_backend(options->isa);
    if (!backend || options->interpret || p->unoptimised || p->nodes.count > IR_MAX_NATIVE_NODES)
        return false;
    p = backend->lower(sdf__ir_expand(p, options->library));
    ir_schedule schedule = sdf__ir_schedule(p, options->worth_testing);
    const tape *one_way = sdf__make_tape(&schedule, backend->fusion, backend->vector_lanes);
    int wanted = one_way->code.count <= SMALL_TAPE ? SMALL_TAPES_WAYS : WAYS;
    int ways = min_int(wanted, options->lanes / backend->vector_lanes);
    tape *t = sdf__widen_tape(one_way, ways, backend->vector_lanes, p->arena);
    sdf__assign_slots(t, p->arena);
    native_code code = backend->generate(t, ways, p->arena);
    if (!code.bytes) return false;
    m->code = sdf__map_code(code.bytes, code.size);
    if (!m->code) return false;
    m->code_size = code.size;
    m->executor = backend->name;
    m->lanes = ways * backend->vector_lanes;
    m->frame_size =
        sdf__whole_lines((size_t)t->slots * (size_t)backend->vector_lanes * sizeof(float));
    m->pool_width = backend->pool_width;
    keep_tape(m, t, p, keep);
    return true;
}

static void build_interpreted(machine *m, ir *p, sdf_arena *keep) {
    ir_schedule schedule = sdf__ir_schedule(p, INTERPRETER_TEST);
    tape *t = sdf__make_tape(&schedule, TAPE_FUSE_PAIRS, INTERPRETER_LANES);
    sdf__assign_slots(t, p->arena);
    m->executor = "interpreter";
    m->lanes = m->pool_width = INTERPRETER_LANES;
    m->interpreter = sdf__make_interpreter(t, keep);
    m->frame_size = (size_t)t->slots * INTERPRETER_LANES * sizeof(float);
    keep_tape(m, t, p, keep);
}

/* It is interpreted too, so it has groups of the same size, and nothing to free. */
static void build_optimised_twin(machine *m, const ir *p, machine_options options,
                                 sdf_arena *keep) {
    ir *twin = sdf__ir_clone(p, p->arena);
    twin->unoptimised = false;
    options.interpret = true;
    m->optimised = SDF_NEW(keep, machine, 1);
    sdf__build_machine(m->optimised, ir_optimise(twin), &options, keep);
}

void sdf__build_machine(machine *m, ir *p, const machine_options *options, sdf_arena *keep) {
    SDF_ASSERT(p->outputs.count <= EXEC_OUTPUTS);
    *m = (machine){.isa = options->isa,
                   .max_iterations = options->max_iterations,
                   .outputs = p->outputs.count};
    if (!build_native(m, p, options, keep)) build_interpreted(m, p, keep);
    if (p->unoptimised && m->loop_count) build_optimised_twin(m, p, *options, keep);
}

void sdf__free_machine(machine *m) { sdf__unmap_code(m->code, m->code_size); }
