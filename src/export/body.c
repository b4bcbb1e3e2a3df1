/* A schedule as statements. One lane is running, so a guarded block is an ordinary `if`. */
#include "export/export.h"

#include "ir/arrays.h"

#include <string.h>

/* What a block must cost to get an `if`, and the characters of the longest subexpression. */
enum { WORTH_AN_IF = 24, LONGEST_TERM = 48 };

typedef struct writer {
    exporter *e;
    const ir *p;
    ir_schedule schedule;
    const char *const *inputs;
    const char **text; /* of each value */
    int *block;        /* in which each is made */
    ir_value *user;    /* one of each value's */
    bool *escapes;     /* it is read after its block has ended, so it is declared first */
    SDF_LIST(bool) is_open;
    SDF_LIST(int) open;
    ir_values *results; /* of each END */
    ir_array_layout arrays;
    sdf_text out;
} writer;

#define PRINT(w, ...) sdf__format((w)->e->arena, __VA_ARGS__)
#define LINE(w, format, ...)                                                                       \
    sdf__write(&(w)->out, "%*s" format "\n", 4 * (w)->open.count, "", __VA_ARGS__)

static void open_block(writer *w) {
    SDF_PUSH(w->e->arena, w->open, w->is_open.count);
    SDF_PUSH(w->e->arena, w->is_open, true);
}

static int innermost(const writer *w) { return w->open.at[w->open.count - 1]; }
static void close_block(writer *w) { w->is_open.at[w->open.at[--w->open.count]] = false; }

static void note_use(writer *w, ir_value v, ir_value user) {
    w->escapes[v] |= !w->is_open.at[w->block[v]];
    w->user[v] = user;
}

static ir_values phis_of(const writer *w, ir_value end) {
    return sdf__ir_scalar_phis(w->p, &w->schedule.outline, end);
}

static void survey_step(writer *w, ir_step step) {
    const ir_node *n = ir_at(w->p, ir_tested(step.value));
    if (step.kind == IR_STEP_NODE && n->op != IR_RESULT) {
        w->block[step.value] = innermost(w);
        for (int i = 0; i < IR_MAX_OPERANDS; i++) note_use(w, n->in[i], step.value);
    } else if (step.kind == IR_STEP_IF) {
        note_use(w, ir_tested(step.value), 0);
        open_block(w);
    } else if (step.kind == IR_STEP_LOOP) {
        note_use(w, ir_loop_entry(w->p, step.value), 0);
        ir_values phis = phis_of(w, step.value);
        for (int i = 0; i < phis.count; i++) note_use(w, ir_phi_first(w->p, phis.at[i]), 0);
        open_block(w);
    } else if (step.kind == IR_STEP_REPEAT) {
        note_use(w, n->in[1], 0);
        ir_values phis = phis_of(w, step.value);
        for (int i = 0; i < phis.count; i++) note_use(w, ir_phi_next(w->p, phis.at[i]), 0);
        for (int i = 0; i < w->results[step.value].count; i++)
            note_use(w, ir_result_value(w->p, w->results[step.value].at[i]), 0);
    }
    if (step.kind == IR_STEP_ENDIF || step.kind == IR_STEP_REPEAT) close_block(w);
}

static void survey(writer *w) {
    for (ir_value v = 1; v < w->p->nodes.count; v++)
        w->escapes[v] = w->schedule.outline.uses[v] && ir_op_of(w->p, v) == IR_RESULT;
    open_block(w);
    for (int i = 0; i < w->schedule.uniforms.count; i++)
        survey_step(w, (ir_step){IR_STEP_NODE, w->schedule.uniforms.at[i]});
    for (int i = 0; i < w->schedule.steps.count; i++) survey_step(w, w->schedule.steps.at[i]);
    for (int i = 0; i < w->p->outputs.count; i++) note_use(w, w->p->outputs.at[i], 0);
}

static const char *type_of(const writer *w, ir_value v) {
    ir_type t = ir_type_of(w->p, v);
    bool plain = w->e->options->plain;
    return t == IR_I32    ? "uint"
           : t == IR_BOOL ? plain ? "bool" : "precise bool"
           : plain        ? "float"
                          : "precise float";
}

static const char *constant(writer *w, const ir_node *n) {
    bool plain = w->e->options->plain;
    if (n->type == IR_BOOL) return n->extra ? "true" : "false";
    if (n->type == IR_I32) return PRINT(w, n->extra < 65536 ? "%uu" : "0x%xu", n->extra);
    if (!(sdf_abs(sdf_bits_float(n->extra)) <= FLT_MAX) || n->extra == sdf_float_bits(-0.0f))
        return PRINT(w, "sdf_float(0x%xu%s)", n->extra, plain ? "" : " ^ sdf_zero");
    if (!n->extra && !plain) return "sdf_float(sdf_zero)";
    return PRINT(w, n->extra >> 31 ? "(%s)" : "%s",
                 sdf__decimal(w->e->arena, sdf_bits_float(n->extra)));
}

static const char *leaf(writer *w, const ir_node *n) {
    static const char *const HOST[HOST_WORDS] = {
        "iTime",      "iResolution.x", "iResolution.y", "iResolution.z", "uint(iFrame)",
        "iTimeDelta", "iFrameRate",    "iMouse.x",      "iMouse.y",      "iMouse.z",
        "iMouse.w",   "iDate.x",       "iDate.y",       "iDate.z",       "iDate.w"};
    return n->op == IR_CONSTANT ? constant(w, n)
           : n->op == IR_INPUT  ? w->inputs[n->extra]
                                : HOST[n->extra];
}

/* The word that a load or a store reaches. All arrays lie in one. */
static const char *element(writer *w, const ir_node *n) {
    ir_extent array = w->arrays.of[n->in[0]];
    return PRINT(w, "sdf_arrays[%uu + min($b, %uu)]", array.first, array.words - 1);
}

static const char *spelling_of(writer *w, const ir_node *n) {
    const ir_node *test = ir_at(w->p, n->in[0]);
    if (n->op == IR_LOAD) {
        w->e->reads[n->extra] = true;
        return PRINT(w, n->type == IR_F32 ? "sdf_float(%s[min($a, $b)])" : "%s[min($a, $b)]",
                     n->extra == IR_TABLES ? "sdf_tables" : "sdf_textures");
    }
    if (n->op == IR_ARRAY_LOAD)
        return PRINT(w, n->type == IR_F32 ? "sdf_float(%s)" : "%s", element(w, n));
    if (n->op == IR_ARRAY_STORE)
        return PRINT(w, ir_type_of(w->p, n->in[2]) == IR_F32 ? "%s = sdf_bits($c)" : "%s = $c",
                     element(w, n));
    bool like_minimum = n->op == IR_SELECT && n->type == IR_F32 &&
                        (test->in[0] == n->in[1] || test->in[1] == n->in[1]);
    return like_minimum && !w->e->options->plain ? "$a ? sdf_hide($b) : $c"
                                                 : sdf__export_spelling(w->e, (ir_op)n->op);
}

static const char *expression(writer *w, const ir_node *n) {
    sdf_text out = {.arena = w->e->arena};
    for (const char *c = spelling_of(w, n); *c; c++) {
        const char *part = *c == '$' ? w->text[n->in[*++c - 'a']] : NULL;
        sdf__append(&out, part ? part : c, part ? strlen(part) : 1);
    }
    return out.at;
}

static bool is_float_arithmetic(ir_op op) {
    return op == IR_ADD || op == IR_SUB || op == IR_MUL || op == IR_NEG || op == IR_ABS ||
           op == IR_FLOOR;
}

/* A short term with one use is written within it. In a strict shader a float may only go within
 * arithmetic that `precise` covers. */
static bool is_term(const writer *w, ir_value v, const char *text) {
    const ir_node *n = ir_at(w->p, v), *user = ir_at(w->p, w->user[v]);
    if (!w->user[v] || w->schedule.outline.uses[v] != 1 || w->block[v] != w->block[w->user[v]] ||
        strlen(text) > LONGEST_TERM)
        return false;
    if (ir_has(w->p, v, IR_READS_OTHER_LANES | IR_USES_ARRAY) || user->op == IR_UDIV) return false;
    return w->e->options->plain || n->type == IR_I32 ||
           (n->type == IR_F32 && is_float_arithmetic((ir_op)user->op));
}

/* Then it needs no brackets. */
static bool is_call(const char *spelling) {
    return *spelling >= 'a' && spelling[strlen(spelling) - 1] == ')' && !strchr(spelling, '<');
}

static const char *name_of(writer *w, ir_value v) { return w->text[v] = PRINT(w, "v%d", v); }

static void write_version(writer *w, ir_value v) {
    ir_extent array = w->arrays.of[v];
    if (ir_op_of(w->p, v) == IR_ARRAY)
        LINE(w, "for (uint i = %uu; i < %uu; i++) sdf_arrays[i] = %s;", array.first,
             array.first + array.words, w->e->options->plain ? "0u" : "sdf_zero");
    else
        LINE(w, "%s;", expression(w, ir_at(w->p, v)));
}

static void write_node(writer *w, ir_value v) {
    const ir_node *n = ir_at(w->p, v);
    if (n->op == IR_RESULT) return;
    if (n->type == IR_VERSION) {
        write_version(w, v);
        return;
    }
    const char *text = n->in[0] ? expression(w, n) : leaf(w, n);
    if (!n->in[0])
        w->text[v] = text;
    else if (is_term(w, v, text))
        w->text[v] = is_call(spelling_of(w, n)) ? text : PRINT(w, "(%s)", text);
    else if (w->escapes[v])
        LINE(w, "%s = %s;", name_of(w, v), text);
    else
        LINE(w, "%s %s = %s;", type_of(w, v), name_of(w, v), text);
}

static void begin_loop(writer *w, ir_value end) {
    ir_values phis = phis_of(w, end);
    for (int i = 0; i < phis.count; i++) {
        ir_value phi = phis.at[i];
        LINE(w, "%s %s = %s;", type_of(w, phi), name_of(w, phi), w->text[ir_phi_first(w->p, phi)]);
    }
    LINE(w, "for (bool again%d = %s; again%d;) {", end, w->text[ir_loop_entry(w->p, end)], end);
    open_block(w);
}

/* One loop variable may take another's old value. */
static void end_loop(writer *w, ir_value end) {
    for (int i = 0; i < w->results[end].count; i++)
        LINE(w, "v%d = %s;", w->results[end].at[i],
             w->text[ir_result_value(w->p, w->results[end].at[i])]);
    LINE(w, "again%d = %s;", end, w->text[ir_loop_again(w->p, end)]);
    ir_values phis = phis_of(w, end);
    for (int stage = 0; stage < 2; stage++) {
        for (int i = 0; i < phis.count; i++) {
            ir_value phi = phis.at[i], next = ir_phi_next(w->p, phi);
            bool swaps = ir_op_of(w->p, next) == IR_PHI;
            if (!stage && swaps) LINE(w, "%s next%d = %s;", type_of(w, phi), phi, w->text[next]);
            if (stage) LINE(w, "v%d = %s;", phi, swaps ? PRINT(w, "next%d", phi) : w->text[next]);
        }
    }
}

void sdf__export_body(exporter *e, sdf_text *out, ir *p, const char *const *inputs,
                      const char **outputs) {
    ir_schedule schedule = sdf__ir_schedule(p, WORTH_AN_IF);
    int count = p->nodes.count;
    writer w = {e,
                p,
                schedule,
                inputs,
                SDF_NEW(e->arena, const char *, count),
                SDF_NEW(e->arena, int, count),
                SDF_NEW(e->arena, ir_value, count),
                SDF_NEW(e->arena, bool, count),
                .results = sdf__ir_scalar_results(p, &schedule.outline),
                .arrays = sdf__ir_lay_out_arrays(&schedule, 0),
                .out = *out};
    survey(&w);
    if (w.arrays.words) LINE(&w, "uint sdf_arrays[%u];", w.arrays.words);
    for (ir_value v = 1; v < count; v++)
        if (w.escapes[v] && ir_operand(p, v, 0) && !ir_is_version(p, v))
            LINE(&w, "%s %s = %s;", type_of(&w, v), name_of(&w, v),
                 (const char *[]){"0.0", "0u", "false"}[ir_type_of(p, v)]);
    for (int i = 0; i < w.schedule.uniforms.count; i++) write_node(&w, w.schedule.uniforms.at[i]);
    for (int i = 0; i < w.schedule.steps.count; i++) {
        ir_step step = w.schedule.steps.at[i];
        if (step.kind == IR_STEP_NODE) write_node(&w, step.value);
        if (step.kind == IR_STEP_LOOP) begin_loop(&w, step.value);
        if (step.kind == IR_STEP_REPEAT) end_loop(&w, step.value);
        if (step.kind == IR_STEP_IF) {
            LINE(&w, "if (%s%s) {", step.value < 0 ? "!" : "", w.text[ir_tested(step.value)]);
            open_block(&w);
        } else if (step.kind == IR_STEP_ENDIF || step.kind == IR_STEP_REPEAT) {
            close_block(&w);
            LINE(&w, "%s", "}");
        }
    }
    for (int i = 0; i < p->outputs.count; i++) outputs[i] = w.text[p->outputs.at[i]];
    *out = w.out;
}
