/* From a front end's IR to a pass that can run. */
#include "ir/arrays.h"
#include "ir/verify.h"
#include "opt/passes.h"
#include "shader/shader.h"

static bool reads_time(const ir *program_ir, const uniform_table *table) {
    for (ir_value v = 1; v < program_ir->nodes.count; v++) {
        if (ir_op_of(program_ir, v) != IR_UNIFORM) continue;
        int word = (int)ir_at(program_ir, v)->extra;
        for (int i = 0; i < table->supplied.count; i++) {
            const uniform *u = table->supplied.at[i];
            if (is_clock_role(u->role) && word >= u->word && word < u->word + u->size) return true;
        }
    }
    return false;
}

/* Hooks give more numbers than a machine has outputs. So each lane gives one: that which its input
 * names. */
static const ir *one_output_a_lane(const ir *hooks) {
    ir *p = sdf__ir_clone(hooks, hooks->arena);
    ir_value number = ir_leaf(p, IR_INPUT, IR_F32, 0), chosen = ir_float(p, 0);
    for (int i = 0; i < p->outputs.count; i++)
        chosen = ir_select(p, ir_binary(p, IR_EQ, number, ir_float(p, (float)i)), p->outputs.at[i],
                           chosen);
    p->outputs.at[0] = chosen;
    p->outputs.count = 1;
    return p;
}

static void keep_annotations(program *made, const lang_annotated *from, sdf_arena *keep) {
    made->annotated = sdf__keep_debug_program(&from->program, keep);
    made->places = sdf__keep_places(from->places.at, from->places.count, keep);
    made->place_count = from->places.count;
}

/* Hooks run once a frame, so native code would never repay its making. */
static void compile_program(pass *p, program_kind kind, const pass_source *source,
                            const ir *written) {
    sdf_shader *shader = p->shader;
    program *made = &p->programs[kind];
    bool is_of_pixel = kind == PIXEL_PROGRAM || kind == WORK_PROGRAM;
    if (source->annotated[kind]) keep_annotations(made, source->annotated[kind], &shader->arena);
    machine_options options = {.isa = shader->isa,
                               .interpret = shader->options.interpret || kind == HOOKS_PROGRAM,
                               .lanes = is_of_pixel ? EXEC_MAX_LANES : SDF_LANES,
                               .max_iterations = shader->options.max_iterations,
                               .library = &source->library,
                               .worth_testing = NATIVE_TEST};
    const ir *early =
        sdf__ir_run_early_passes(kind == HOOKS_PROGRAM ? one_output_a_lane(written) : written);
    made->reads_time = reads_time(written, &p->uniforms);
    const ir *compact = source->compact[kind];
    made->written = sdf__ir_clone(compact ? ir_clean(compact) : written, &shader->arena);
    sdf__build_machine(&made->machine, sdf__ir_run_late_passes(early), &options, &shader->arena);
    bool is_of_point =
        kind == DISTANCE_PROGRAM || (kind == MATERIAL_PROGRAM && !p->hooks.material_sees_normal);
    if (!is_of_point) return;

    /* Analysis knows nothing of arrays, but unrolling may have done away with them. */
    if (sdf__ir_has_arrays(written)) written = early = ir_clean(early);
    if (!sdf__ir_has_arrays(written))
        sdf__analyse_program(&made->analysis, written, early, options, !shader->options.unpruned,
                             &shader->arena);
}

void sdf__compile_pass(sdf_shader *shader, pass *p, const pass_source *source) {
    sdf_arena *keep = &shader->arena;
    p->shader = shader;
    p->path = sdf__format(keep, "%s", source->path);
    p->hooks = source->hooks;
    uniform_table declared = source->uniforms;
    const ir *cleaned[PROGRAM_KINDS] = {0};
    for (program_kind kind = 0; kind < PROGRAM_KINDS; kind++) {
        if (!source->programs[kind]) continue;
        ir_verify(source->programs[kind]);
        cleaned[kind] = ir_clean(source->programs[kind]);
        if (kind != WORK_PROGRAM) sdf__mark_read_uniforms(&declared, cleaned[kind]);
    }
    p->uniforms = sdf__keep_uniforms(&declared, keep);
    p->loops = source->loops ? sdf__keep_places(source->loops, source->loop_count, keep) : NULL;
    for (program_kind kind = 0; kind < PROGRAM_KINDS; kind++)
        if (cleaned[kind]) compile_program(p, kind, source, cleaned[kind]);
    sdf__lay_out_instance(p);
    if (has_program(p, PIXEL_PROGRAM))
        p->stage = sdf__pixel_stage_of(p);
    else
        p->field = sdf__field_of(p);
}

void sdf__free_programs(pass *p) {
    for (program *each = p->programs; each < p->programs + PROGRAM_KINDS; each++) {
        sdf__free_machine(&each->machine);
        if (each->analysis) sdf__free_prune_program(each->analysis);
    }
}
