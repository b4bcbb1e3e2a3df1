/* One pixel's writes to named variables, and where its NaNs came from. */
#include "base/nearest.h"
#include "shader/inspection.h"

#include <sdf/debug.h>

typedef struct prober {
    const sdf_probe *probe;
    SDF_LIST(double) numbers; /* of the write at hand */
} prober;

static bool is_wanted(const sdf_probe *probe, const char *called) {
    for (int k = 0; k < probe->variable_count; k++)
        if (strcmp(probe->variables[k], called) == 0) return true;
    return false;
}

static double number_of(const replay *r, ir_value v, bool is_unsigned) {
    uint32_t word = sdf__replayed_word(r, v);
    ir_type t = ir_type_of(r->program->p, v);
    if (t == IR_F32) return (double)sdf_bits_float(word);
    if (t == IR_BOOL) return ir_truth_of(word);
    return is_unsigned ? (double)word : (double)(int32_t)word;
}

/* A shape's material program runs the distance function too, so that one tells of both. */
static void tell_write(inspection *i, const debug_event *event) {
    prober *p = i->listener;
    const debug_write *w = event->write;
    if (!w || !p->probe->note_write || !is_wanted(p->probe, w->name) ||
        (i->kind == DISTANCE_PROGRAM && has_program(i->pass, MATERIAL_PROGRAM)))
        return;
    p->numbers.count = 0;
    for (int k = 0; k < w->count; k++)
        SDF_PUSH(&i->arena, p->numbers, number_of(&i->replay, w->scalars[k], w->is_unsigned[k]));
    const token *at = inspected_place(i, event->place);
    int element = w->element ? (int)sdf__replayed_word(&i->replay, w->element) : -1;
    p->probe->note_write(p->probe->host, &(sdf_write){at->file->path, at->line, w->name, element,
                                                      w->count, p->numbers.at});
}

static const char *number_text(sdf_arena *arena, float x) {
    if (x != x) return "nan";
    return sdf_abs(x) > FLT_MAX ? x < 0 ? "-inf" : "inf" : sdf__decimal(arena, x);
}

static const char *cause_of(sdf_arena *arena, const ir *p, nan_origin origin) {
    const char *a = number_text(arena, origin.a), *b = number_text(arena, origin.b);
    switch (ir_op_of(p, origin.node)) {
    case IR_ADD: return sdf__format(arena, "made here, as %s + %s", a, b);
    case IR_SUB: return sdf__format(arena, "made here, as %s - %s", a, b);
    case IR_MUL: return sdf__format(arena, "made here, as %s * %s", a, b);
    case IR_DIV: return sdf__format(arena, "made here, as %s / %s", a, b);
    case IR_SQRT: return sdf__format(arena, "made here, as the square root of %s", a);
    case IR_LOG2: return sdf__format(arena, "made here, as the logarithm of %s", a);
    case IR_CONSTANT: return "made here, from constants";
    case IR_FLOAT:
        return ir_op_of(p, ir_operand(p, origin.node, 0)) == IR_LOAD ? "read here, from a texture"
                                                                     : "made here, from its bits";
    default: return sdf__format(arena, "made here, from %s", a);
    }
}

static const char *output_name(program_kind kind, int output) {
    static const char *const NAMES[][EXEC_OUTPUTS] = {
        [PIXEL_PROGRAM] = {"red", "green", "blue", "alpha"},
        [DISTANCE_PROGRAM] = {"distance", "glow"},
        [MATERIAL_PROGRAM] = {"red", "green", "blue", "roughness", "metal", "emission", "id"}};
    return NAMES[kind][output];
}

/* Outputs whose NaNs have one origin share a note. */
static void tell_nans(inspection *i, const sdf_probe *probe) {
    const ir_values outputs = i->replay.program->p->outputs;
    for (int k = 0; k < outputs.count; k++) {
        nan_origin origin = sdf__replayed_origin(&i->replay, outputs.at[k]);
        sdf_text names = {.arena = &i->arena};
        int first = -1;
        for (int other = 0; origin.node && other < outputs.count; other++) {
            if (sdf__replayed_origin(&i->replay, outputs.at[other]).node != origin.node) continue;
            sdf__write(&names, "%s%s", first < 0 ? "" : ", ", output_name(i->kind, other));
            if (first < 0) first = other;
        }
        if (first != k) continue;
        const char *message = sdf__format(&i->arena, "the NaN in %s was %s", names.at,
                                          cause_of(&i->arena, i->replay.program->p, origin));
        const token *at = inspected_place(i, sdf__place_of_node(i->replay.program, origin.node));
        probe->note(probe->host, sdf__diagnostic(&i->arena, at, "note", message));
    }
}

static void tell_buffer(inspection *i, const sdf_probe *probe) {
    enum { IS_KEPT = 4 };
    const ir_value *outputs = i->replay.program->p->outputs.at;
    bool is_kept = sdf__replayed_word(&i->replay, outputs[IS_KEPT]) != 0;
    sdf_text line = {.arena = &i->arena};
    sdf__write(&line, "%s: note: this buffer %s", i->pass->path,
               is_kept ? "gets" : "discards the pixel");
    for (int k = 0; is_kept && k < IS_KEPT; k++)
        sdf__write(
            &line, " %s",
            number_text(&i->arena, sdf_bits_float(sdf__replayed_word(&i->replay, outputs[k]))));
    sdf__make_printable(line.at, (size_t)line.count);
    probe->note(probe->host, line.at);
}

static void tell_results(inspection *i) {
    const sdf_probe *probe = ((const prober *)i->listener)->probe;
    if (!probe->note) return;
    if (i->pass != last_pass(i->shader)) tell_buffer(i, probe);
    tell_nans(i, probe);
}

static bool has_variable(const sdf_shader *shader, sdf_nearest *search) {
    for (const pass *p = shader->passes; p <= shader->passes + shader->buffers.count; p++) {
        for (program_kind kind = 0; kind < PROGRAM_KINDS; kind++) {
            const debug_program *d = &p->programs[kind].annotated;
            for (int k = 0; k < d->events.count; k++) {
                const debug_write *w = d->events.at[k].write;
                if (w && strcmp(w->name, search->wanted) == 0) return true;
                if (w) sdf__consider(search, w->name);
            }
        }
    }
    return false;
}

static bool check_probe(const sdf_shader *shader, const sdf_probe *probe, sdf_error *error) {
    if (!probe) return sdf__fail(error, SDF_INVALID, "the probe is NULL");
    for (int k = 0; k < probe->variable_count; k++) {
        if (!probe->variables || !probe->variables[k])
            return sdf__fail(error, SDF_INVALID, "variables[%d] is NULL", k);
        sdf_nearest search = {probe->variables[k], NULL, 0};
        if (has_variable(shader, &search)) continue;
        return sdf__fail(error, SDF_INVALID, "no code that runs writes a variable '%.100s'%s%s%s",
                         search.wanted, search.best ? "; did you mean '" : "",
                         search.best ? search.best : "", search.best ? "'?" : "");
    }
    return true;
}

bool sdf_probe_pixel(sdf_renderer *renderer, sdf_shader *shader, const sdf_scene *scene,
                     const sdf_probe *probe, sdf_error *error) {
    if (!sdf__can_inspect(shader, error) || !check_probe(shader, probe, error)) return false;
    inspection i = {.shader = shader,
                    .width = probe->width,
                    .height = probe->height,
                    .pixels = &(sdf_region){probe->x, probe->y, 1, 1},
                    .pixel_count = 1,
                    .note_event = tell_write,
                    .note_end = tell_results,
                    .listener = &(prober){.probe = probe}};
    bool done = sdf__inspect_frame(&i, renderer, scene, error);
    sdf__clear_arena(&i.arena);
    return done;
}
