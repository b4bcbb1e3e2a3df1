/* What the caller sets: a uniform, or a part of one such as `lights[2].color`. */
#include "base/nearest.h"
#include "shader/shader.h"

#include <math.h>
#include <stdlib.h>

/* The words that a path names in one pass. */
typedef struct uniform_part {
    const uniform *whole; /* NULL if the pass has none of that name */
    const uniform_type *type;
    int word, size;
    bool is_vector;
} uniform_part;

static void narrow_part(uniform_part *part, const uniform_type *to, int offset) {
    *part = (uniform_part){part->whole, to, part->word + offset, to->size, to->is_vector};
}

/* Each takes one step of the path, and returns the rest; or else fails, and returns NULL. */
static const char *step_to_element(uniform_part *part, const char *path, const char *step,
                                   sdf_error *error) {
    const uniform_type *t = part->type;
    size_t digits = strspn(step + 1, "0123456789");
    long index = strtol(step + 1, NULL, 10);
    if (!t || !t->element)
        sdf__describe(error, SDF_INVALID, "the uniform '%.*s' has no elements", (int)(step - path),
                      path);
    else if (!digits || step[1 + digits] != ']' || index >= t->count)
        sdf__describe(error, SDF_INVALID,
                      "the uniform '%.*s' has elements [0] to [%d], not '%.100s'",
                      (int)(step - path), path, t->count - 1, step);
    else {
        narrow_part(part, t->element, (int)index * t->element->size);
        return step + digits + 2;
    }
    return NULL;
}

static const char *step_to_member(uniform_part *part, const char *path, const char *step,
                                  sdf_error *error) {
    static const char COMPONENTS[] = "xyzwrgba";
    const uniform_type *t = part->type;
    char called[256];
    size_t length = strcspn(step + 1, ".[");
    snprintf(called, sizeof called, "%.*s", (int)length, step + 1);
    const char *letter = length == 1 ? strchr(COMPONENTS, *called) : NULL;
    if (t && t->is_vector && t->element && letter && (letter - COMPONENTS) % 4 < t->count) {
        narrow_part(part, t->element, (int)(letter - COMPONENTS) % 4);
        return step + 1 + length;
    }
    sdf_nearest search = {.wanted = called};
    for (int i = 0; t && t->members && i < t->count; i++) {
        sdf__consider(&search, t->members[i].name);
        if (strcmp(t->members[i].name, called) != 0) continue;
        narrow_part(part, t->members[i].type, t->members[i].offset);
        return step + 1 + length;
    }
    sdf__describe(error, SDF_INVALID, "the uniform '%.*s' has no member '%s'%s%s%s",
                  (int)(step - path), path, called, search.best ? "; did you mean '" : "",
                  search.best ? search.best : "", search.best ? "'?" : "");
    return NULL;
}

/* path: name {"." name | "[" digits "]"} */
static bool find_part(const uniform_table *table, const char *path, uniform_part *part,
                      sdf_error *error) {
    size_t length = strlen(path);
    const uniform *u = sdf__find_uniform(table, path, length);
    if (!u) u = sdf__find_uniform(table, path, length = strcspn(path, ".["));
    *part = (uniform_part){0};
    if (!u) return true;
    if (u->role == ROLE_SAMPLER)
        return sdf__fail(error, SDF_INVALID, "'%s' is a sampler; give it a texture by its channel",
                         u->name);
    *part = (uniform_part){u, u->type, u->word, u->size, u->is_vector};
    const char *rest = path + length;
    while (rest && (*rest == '[' || *rest == '.'))
        rest = (*rest == '[' ? step_to_element : step_to_member)(part, path, rest, error);
    if (rest && *rest) part->whole = NULL;
    return rest != NULL;
}

static bool can_hold(const char *called, scalar s, double number, sdf_error *error) {
    static const struct {
        double low, high;
    } RANGES[] = {[BOOL] = {0, 1},
                  [INT] = {INT32_MIN, INT32_MAX},
                  [UINT] = {0, UINT32_MAX},
                  [FLOAT] = {-(double)FLT_MAX, (double)FLT_MAX}};
    if (number >= RANGES[s].low && number <= RANGES[s].high &&
        (s == FLOAT || number == floor(number)))
        return true;
    return sdf__fail(error, SDF_INVALID, "the uniform '%s' takes %s from %.10g to %.10g, not %.10g",
                     called, s == FLOAT ? "numbers" : "whole numbers", RANGES[s].low,
                     RANGES[s].high, number);
}

static bool can_take(const uniform_table *table, const uniform_part *part, const char *called,
                     const double *given, int count, sdf_error *error) {
    bool is_first_few = part->is_vector && count > 1 && count < part->size;
    if (count != part->size && !is_first_few)
        return sdf__fail(error, SDF_INVALID, "the uniform '%s' takes %d number%s, not %d", called,
                         part->size, part->size > 1 ? "s" : "", count);
    for (int i = 0; i < count; i++)
        if (!can_hold(called, (scalar)table->scalars[part->word + i], given[i], error))
            return false;
    return true;
}

/* A member is also known by its own name alone. */
static bool refuse_name(const sdf_shader *shader, const char *called, sdf_error *error) {
    char first_name[256];
    snprintf(first_name, sizeof first_name, "%.*s", (int)strcspn(called, ".["), called);
    sdf_nearest search = {.wanted = first_name};
    const char *best = NULL;
    for (const pass *p = shader->passes; p <= shader->passes + shader->buffers.count; p++) {
        for (int i = 0; i < p->uniforms.uniforms.count; i++) {
            const char *known = p->uniforms.uniforms.at[i].name, *dot = strrchr(known, '.');
            if (!dot && strncmp(known, "sdf_", 4) != 0) sdf__consider(&search, known);
            if (dot && strcmp(dot + 1, called) == 0) best = known;
        }
    }
    if (!best) best = search.best;
    if (best)
        return sdf__fail(error, SDF_INVALID,
                         "the shader has no uniform '%.100s'; did you mean '%s'?", called, best);
    return sdf__fail(error, SDF_INVALID,
                     "the shader has no uniform '%.100s'; set a macro with options.defines",
                     called);
}

/* Returns whether it had never been set. Out of line, so that its rounding stays between the calls
 * that set the mode. */
__attribute__((noinline)) static bool set_part(pass *p, const uniform_part *part,
                                               const double *given, int count) {
    sdf_shader *shader = p->shader;
    uniform_table *table = &p->uniforms;
    bool is_new = memchr(table->is_set + part->word, false, (size_t)part->size) != NULL;
    bool has_changed =
        is_new && (part->whole->role != ROLE_NONE || part->type != part->whole->type ||
                   (part->type && part->type->members));
    memset(table->is_set + part->word, true, (size_t)part->size);
    for (int i = 0; i < count; i++) {
        uint32_t word = sdf__uniform_word((scalar)table->scalars[part->word + i], given[i]);
        has_changed |= table->words.at[part->word + i] != word;
        table->words.at[part->word + i] = word;
    }
    if (!has_changed) return is_new;
    shader->version += part->whole->is_indexed;
    shader->framing.is_valid &= part->whole->keeps_framing;
    shader->buffers.is_stale = true;
    return is_new;
}

/* Every pass that has the name is checked before any is set. */
bool sdf_set_uniform(sdf_shader *shader, const char *called, const double *given, int count,
                     sdf_error *error) {
    if (!shader || !called || !given)
        return sdf__fail(error, SDF_INVALID, "the shader, the name or the numbers are NULL");
    uniform_part found[MAX_BUFFERS + 1] = {0};
    bool is_found = false, is_new = false;
    for (int i = 0; i <= shader->buffers.count; i++) {
        const uniform_table *table = &shader->passes[i].uniforms;
        if (!find_part(table, called, &found[i], error) ||
            (found[i].whole && !can_take(table, &found[i], called, given, count, error)))
            return false;
        is_found |= found[i].whole != NULL;
    }
    if (!is_found) return refuse_name(shader, called, error);
    sdf_float_mode mode = sdf_enter_float_mode();
    for (int i = 0; i <= shader->buffers.count; i++)
        if (found[i].whole) is_new |= set_part(&shader->passes[i], &found[i], given, count);
    sdf_leave_float_mode(mode);
    if (is_new) sdf__update_notes(&shader->notes);
    return true;
}
