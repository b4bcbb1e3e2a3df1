/* What a shader is exported as: its program, with all but the host's uniforms made constant. An
 * export reads the shader, and keeps nothing. */
#include "export/export.h"
#include "base/sink.h"
#include "base/system.h"
#include "render/check.h"
#include "shader/shader.h"
#include "shader/studio.h"
#include "survey/stepping.h"

#include <strings.h>

typedef struct export_job {
    sdf_shader *shader;
    const sdf_scene *scene;
    const sdf_export *how;
    sdf_export_format format;
    uint32_t *words; /* the uniforms' present values */
    sdf_arena keep;
    const char *text; /* in `keep` */
} export_job;

/* Component i of a uniform in that role, or 0 if the host does not supply it. */
static ir_value from_host(ir *p, uniform_role role, uint32_t i) {
    static const struct {
        uint32_t first, count;
    } WORDS[ROLE_COUNT] = {[ROLE_TIME] = {HOST_TIME, 1},
                           [ROLE_RESOLUTION] = {HOST_RESOLUTION, 3},
                           [ROLE_FRAME] = {HOST_FRAME, 1},
                           [ROLE_TIME_STEP] = {HOST_TIME_STEP, 1},
                           [ROLE_FRAME_RATE] = {HOST_FRAME_RATE, 1},
                           [ROLE_MOUSE] = {HOST_MOUSE, 4},
                           [ROLE_DATE] = {HOST_DATE, 4}};
    if (i >= WORDS[role].count) return 0;
    return ir_leaf(p, IR_UNIFORM, role == ROLE_FRAME ? IR_I32 : IR_F32, WORDS[role].first + i);
}

/* The same for a uniform, which may also be worked out from the host's. */
static ir_value live_word(const pass *from, ir *p, const uniform *u, int i) {
    if (u->role == ROLE_CHANNEL_TIMES)
        return i < MAX_CHANNELS && from->channels[i].plays ? from_host(p, ROLE_TIME, 0) : 0;
    if (u->role != ROLE_ASPECT || i > 0) return from_host(p, u->role, (uint32_t)i);
    ir_value width = from_host(p, ROLE_RESOLUTION, 0);
    ir_value aspect = ir_binary(p, IR_DIV, width, from_host(p, ROLE_RESOLUTION, 1));
    return ir_binary(p, IR_MUL, aspect,
                     ir_float(p, sdf_bits_float(from->uniforms.words.at[u->word])));
}

static ir_value fix_word(const export_job *j, ir *p, ir_type wanted, int word) {
    const pass *from = last_pass(j->shader);
    const uniform_table *table = &from->uniforms;
    for (int i = 0; i < table->supplied.count && wanted != IR_BOOL && !table->is_set[word]; i++) {
        const uniform *u = table->supplied.at[i];
        bool holds_word = word >= u->word && word < u->word + u->size;
        ir_value given = holds_word ? live_word(from, p, u, word - u->word) : 0;
        if (!given) continue;
        if (ir_type_of(p, given) == wanted) return given;
        return ir_unary(p, wanted == IR_F32 ? IR_FROM_INT : IR_TO_INT, given);
    }
    return ir_leaf(p, IR_CONSTANT, wanted, j->words[word]);
}

static bool is_uniform_load(const ir_node *n) {
    return n->op == IR_LOAD && n->extra == IR_UNIFORMS;
}

/* How many of the first uniform words a load may read. */
static int count_indexed_words(const ir *p) {
    int count = 0;
    for (ir_value v = 1; v < p->nodes.count; v++)
        if (is_uniform_load(ir_at(p, v)))
            count = max_int(count, (int)ir_constant_bits(p, ir_operand(p, v, 1)) + 1);
    return count;
}

typedef struct fixing {
    const export_job *job;
    uint32_t table; /* a copy of those words */
} fixing;

static ir_value fix_load(uint32_t table, ir_rewrite *r, ir_value v) {
    ir *p = r->to;
    uint32_t last = ir_constant_bits(r->from, ir_operand(r->from, v, 1));
    ir_value index = ir_binary(p, IR_IADD, ir_copied_operand(r, v, 0), ir_int(p, table));
    return sdf__ir_load(p, IR_TABLES, ir_type_of(r->from, v), index, ir_int(p, table + last));
}

static ir_value fix_uniform(ir_rewrite *r, ir_value v) {
    const ir_node *n = ir_at(r->from, v);
    const fixing *f = r->pass.data;
    if (n->op == IR_UNIFORM) return fix_word(f->job, r->to, (ir_type)n->type, (int)n->extra);
    return is_uniform_load(n) ? fix_load(f->table, r, v) : 0;
}

static ir *fixed_program(const export_job *j, program_kind kind, sdf_arena *scratch) {
    const ir *written = last_pass(j->shader)->programs[kind].written;
    ir *p = sdf__ir_drop_hints(sdf__ir_clone(written, scratch));
    int indexed = count_indexed_words(p);
    fixing f = {j, indexed ? sdf__ir_table(p, j->words, indexed) : 0};
    return ir_clean(sdf__ir_rewrite(p, (ir_pass){.node = fix_uniform, .data = &f}));
}

static ir *exported_program(const export_job *j, unit *library) {
    const pass *p = last_pass(j->shader);
    sdf_arena *scratch = library->sources.arena;
    if (has_program(p, PIXEL_PROGRAM)) return fixed_program(j, PIXEL_PROGRAM, scratch);
    ir *programs[PROGRAM_KINDS] = {[DISTANCE_PROGRAM] =
                                       fixed_program(j, DISTANCE_PROGRAM, scratch)};
    if (j->how->map_only) {
        programs[DISTANCE_PROGRAM]->outputs.count = 1; /* no glow */
        return ir_clean(programs[DISTANCE_PROGRAM]);
    }
    if (has_program(p, MATERIAL_PROGRAM))
        programs[MATERIAL_PROGRAM] = fixed_program(j, MATERIAL_PROGRAM, scratch);
    if (has_program(p, HOOKS_PROGRAM))
        programs[HOOKS_PROGRAM] = fixed_program(j, HOOKS_PROGRAM, scratch);
    return sdf__lower_studio(library, programs, j->scene);
}

static const char *shader_text(export_job *j, sdf_arena *scratch) {
    const sdf_shader *shader = j->shader;
    const pass *p = last_pass(j->shader);
    j->words = SDF_NEW(scratch, uint32_t, p->uniforms.words.count);
    sdf__fill_uniforms(p, &(sdf_view){.resolution = {1, 1}}, j->words);
    unit *library =
        sdf__parse(scratch, (lang_text){p->path, "", 0},
                   &(lang_options){.unoptimised = shader->options.reference, .has_studio = true});
    ir_library functions = sdf__lower_library(library);
    export_options options = {.hlsl = j->format == SDF_EXPORT_HLSL,
                              .plain = j->how->plain,
                              .is_map = j->how->map_only,
                              .origin = p->path + sdf__folder_length(p->path),
                              .library = &functions,
                              .textures = {shader->textures.words, (int)shader->textures.count, 0}};
    return sdf__export_text(sdf__ir_optimise_for_gpu(exported_program(j, library)), &options);
}

static const char *ir_text(const export_job *j, sdf_arena *scratch) {
    const pass *p = last_pass(j->shader);
    program_kind first = has_program(p, PIXEL_PROGRAM) ? PIXEL_PROGRAM : DISTANCE_PROGRAM;
    ir *optimised = ir_optimise(sdf__ir_clone(p->programs[first].written, scratch));
    ir_schedule schedule = sdf__ir_schedule(optimised, NATIVE_TEST);
    return sdf__ir_print(&schedule);
}

static void make_text(void *argument, sdf_arena *scratch) {
    export_job *j = argument;
    const char *text = j->format == SDF_EXPORT_IR ? ir_text(j, scratch) : shader_text(j, scratch);
    j->text = SDF_COPY(&j->keep, text, strlen(text) + 1);
}

static bool is_default_renderer(const sdf_scene *s) {
    return !s->rays && !s->surface && !s->miss && !s->march.advance && !s->march.rule &&
           !s->march.land && !s->march.sum_glow && !s->normals.rule && !s->normals.sum_glow;
}

/* An export must draw what the scene does, or be refused. */
static bool can_export(const export_job *j, sdf_error *error) {
    const pass *p = last_pass(j->shader);
    bool is_shape = !has_program(p, PIXEL_PROGRAM);
    if (j->format == SDF_EXPORT_IR || (is_shape && j->how->map_only)) return true;
    if (j->shader->buffers.needed)
        return sdf__fail(error, SDF_UNSUPPORTED,
                         "a shader with buffers is several passes, and cannot be exported as one");
    if (j->how->map_only)
        return sdf__fail(error, SDF_INVALID,
                         "this is a whole pixel shader; name its distance function in options.map");
    if (is_shape ? j->scene->pixels || j->scene->field.data != p : j->scene->pixels != &p->stage)
        return sdf__fail(
            error, SDF_INVALID,
            "the scene draws something other than this shader; take it from sdf_shader_scene");
    if (j->scene->linear)
        return sdf__fail(error, SDF_UNSUPPORTED,
                         "an export gives colours for a screen; clear scene.linear");
    if (!is_shape && j->scene->samples > 1)
        return sdf__fail(error, SDF_INVALID,
                         "a whole pixel shader is exported with one sample for each pixel");
    if (is_shape && (!is_default_renderer(j->scene) || j->scene->transparent))
        return sdf__fail(
            error, SDF_UNSUPPORTED,
            "a shape is exported with the default march, normals and shading, and with a background");
    if (is_shape && j->scene->lighting.panorama.pixels)
        return sdf__fail(error, SDF_UNSUPPORTED,
                         "a shape is exported with a sky of colours, and not with a panorama");
    return true;
}

/* As a picture at the scene's time would have it. */
static bool update_survey(const export_job *j, sdf_scene *scene, sdf_error *error) {
    if (scene->pixels || j->how->map_only || j->format == SDF_EXPORT_IR) return true;
    sdf_lone_frame frame;
    sdf__begin_lone_frame(&frame, scene->time, &j->keep.allocator, j->keep.cancel);
    sdf__update_survey(&frame.workspace, scene);
    return sdf__end_lone_frame(&frame, error);
}

static sdf_export_format format_of(const sdf_export *how) {
    static const char *const ENDINGS[] = {
        [SDF_EXPORT_GLSL] = ".glsl", [SDF_EXPORT_HLSL] = ".hlsl", [SDF_EXPORT_IR] = ".ir"};
    const char *dot = how->path ? strrchr(how->path, '.') : NULL;
    for (sdf_export_format f = SDF_EXPORT_GLSL; f <= SDF_EXPORT_IR; f++)
        if (how->format ? how->format == f : dot && strcasecmp(dot, ENDINGS[f]) == 0) return f;
    return SDF_EXPORT_BY_NAME;
}

static bool write_text(const export_job *j, sdf_error *error) {
    sdf_file target = {.path = j->how->path, .stream = j->how->stream};
    sdf_sink *sink = sdf__open_sink(&target, &j->keep.allocator, j->keep.cancel, error);
    if (!sink) return false;
    sdf__put(sink, j->text, strlen(j->text));
    return sdf__close_sink(sink, SDF_KEEP_UNLESS_CANCELLED, error);
}

bool sdf_export_shader(sdf_shader *shader, const sdf_scene *scene, const sdf_export *how,
                       sdf_error *error) {
    if (!shader || !how || (!how->path && !how->stream))
        return sdf__fail(error, SDF_INVALID,
                         "the shader is NULL, or the export has no path and no stream");
    if (!sdf__check_scene(scene, error)) return false;
    sdf_scene surveyed = *scene;
    export_job j = {
        shader, &surveyed, how, format_of(how),
        .keep = {shader->arena.allocator, .cancel = sdf__cancel_token(shader->options.renderer)}};
    if (!j.format)
        return sdf__fail(
            error, SDF_INVALID,
            "cannot tell the language of '%.900s'; end its name in .glsl, .hlsl or .ir",
            how->path ? how->path : "");
    bool done = can_export(&j, error) && update_survey(&j, &surveyed, error) &&
                sdf__run_compiler(&j.keep, make_text, &j, error) && write_text(&j, error);
    sdf__clear_arena(&j.keep);
    return done;
}
