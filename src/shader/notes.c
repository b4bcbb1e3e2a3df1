#include "shader/shader.h"

enum { MOST_NOTES = 256 };

static bool is_noted(const note_list *notes, const char *called) {
    for (const note *n = notes->all.at; n != SDF_LIST_END(notes->all); n++)
        if (n->unset && strcmp(n->unset->name, called) == 0) return true;
    return false;
}

void sdf__note_pass(note_list *notes, sdf_arena *keep, const pass *p, const pass_source *source) {
    if (source->notes && *source->notes)
        SDF_PUSH(keep, notes->all, (note){.lines = sdf__format(keep, "%s", source->notes)});
    const uniform_table *declared = &source->uniforms;
    for (int i = 0; i < declared->uniforms.count && notes->all.count < MOST_NOTES; i++) {
        const uniform *u = &declared->uniforms.at[i];
        if (!u->is_read || u->role != ROLE_NONE || u->has_value || !u->at || u->type->members ||
            is_noted(notes, u->name))
            continue;
        if (strcmp(u->name, "sdf_zero") == 0) continue; /* an export's, which must stay 0 */
        const char *message = sdf__format(
            keep,
            "the uniform '%.100s' is read but never set, so it is 0; give it a value with sdf_set_uniform",
            u->name);
        SDF_PUSH(keep, notes->all,
                 (note){sdf__format(keep, "%s\n", sdf__diagnostic(keep, u->at, "note", message)),
                        &p->uniforms, sdf__find_uniform(&p->uniforms, u->name, strlen(u->name))});
    }
}

static void add_plain_note(sdf_shader *shader, const char *message) {
    char *line = sdf__format(&shader->arena, "%s: note: %s\n", last_pass(shader)->path, message);
    sdf__make_printable(line, strlen(line) - 1);
    SDF_PUSH(&shader->arena, shader->notes.all, (note){.lines = line});
}

void sdf__note_options(sdf_shader *shader, const bool *uses_define) {
    const sdf_shader_options *o = &shader->options;
    note_list *notes = &shader->notes;
    sdf_arena *keep = &shader->arena;
    for (int i = 0; i < o->define_count && notes->all.count < MOST_NOTES; i++) {
        size_t length = strcspn(o->defines[i], "=(");
        bool is_used = uses_define[i];
        for (int k = i + 1; k < o->define_count && !is_used; k++) /* a later one replaces it */
            is_used = strcspn(o->defines[k], "=(") == length &&
                      strncmp(o->defines[k], o->defines[i], length) == 0;
        if (is_used) continue;
        bool is_uniform = sdf__find_uniform(&last_pass(shader)->uniforms, o->defines[i], length);
        add_plain_note(
            shader,
            sdf__format(
                keep, "nothing uses the macro '%.*s' %s", min_int((int)length, 100), o->defines[i],
                is_uniform
                    ? "of options.defines, but a uniform has that name; give it a value with sdf_set_uniform"
                    : "of options.defines"));
    }
    if (o->accumulate && !shader->buffers.has_feedback)
        add_plain_note(shader, "no buffer reads its past, so there is nothing to accumulate");
    if (o->keeps_alpha && !has_program(last_pass(shader), PIXEL_PROGRAM))
        add_plain_note(shader, "this is a shape, which has no alpha of its own to keep");
    size_t size = 1;
    for (int i = 0; i < notes->all.count; i++) size += strlen(notes->all.at[i].lines);
    notes->text = SDF_NEW(keep, char, size);
    sdf__update_notes(notes);
}

void sdf__update_notes(note_list *notes) {
    if (!notes->text) return;
    char *end = notes->text;
    for (const note *n = notes->all.at; n != SDF_LIST_END(notes->all); n++) {
        if (n->unset && is_set_at_all(n->table, n->unset)) continue;
        end = (char *)memcpy(end, n->lines, strlen(n->lines)) + strlen(n->lines);
    }
    *end = '\0';
}

const char *sdf_shader_notes(const sdf_shader *shader) {
    return shader && shader->notes.text ? shader->notes.text : "";
}

void sdf__note_nan_pixels(note_list *notes, const sdf_nan_pixels *found) {
    if (!atomic_exchange(&notes->has_nans, true)) notes->nans = *found;
}

sdf_nan_pixels sdf_take_nan_pixels(sdf_shader *shader) {
    if (!shader || !atomic_exchange(&shader->notes.has_nans, false)) return (sdf_nan_pixels){0};
    return shader->notes.nans;
}
