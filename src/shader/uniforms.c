#include "shader/shader.h"

#include <math.h>
#include <stdlib.h>

/* Words rise in the order of the declarations. */
static int by_name_and_word(const void *first, const void *second) {
    const uniform *a = first, *b = second;
    int order = strcmp(a->name, b->name);
    return order ? order : a->word - b->word;
}

uniform_table sdf__keep_uniforms(const uniform_table *table, sdf_arena *keep) {
    uniform_table kept = {.scalars = SDF_COPY(keep, table->scalars, table->words.count)};
    SDF_COPY_LIST(keep, kept.words, table->words);
    SDF_COPY_LIST(keep, kept.uniforms, table->uniforms);
    qsort(kept.uniforms.at, (size_t)kept.uniforms.count, sizeof(uniform), by_name_and_word);
    for (uniform *u = kept.uniforms.at; u < kept.uniforms.at + kept.uniforms.count; u++) {
        u->name = sdf__format(keep, "%s", u->name);
        if (u->role != ROLE_NONE) SDF_PUSH(keep, kept.supplied, u);
    }
    return kept;
}

/* The last with that name, or NULL. */
static uniform *find_uniform(const uniform_table *table, const char *called) {
    int low = 0, high = table->uniforms.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (strcmp(table->uniforms.at[middle].name, called) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    uniform *last = low ? &table->uniforms.at[low - 1] : NULL;
    return last && strcmp(last->name, called) == 0 ? last : NULL;
}

bool sdf__has_uniform(const sdf_shader *shader, const char *called, uniform_role role) {
    for (int i = 0; i <= shader->buffers.count; i++) {
        const uniform *u = find_uniform(&shader->passes[i].uniforms, called);
        if (u && u->role == role) return true;
    }
    return false;
}

static uint32_t word_of(scalar s, double number) {
    if (s == BOOL) return number != 0 ? UINT32_MAX : 0;
    if (s != FLOAT) return (uint32_t)(int64_t)fmax(fmin(number, UINT32_MAX), INT32_MIN);
    bool is_denormal = fabs(number) < (double)FLT_MIN;
    return sdf_float_bits((float)(is_denormal ? copysign(0, number) : number));
}

/* Returns whether any word changed. */
static bool put(const uniform_table *table, const uniform *u, const double *numbers, int count,
                uint32_t *words) {
    bool has_changed = false;
    for (int i = 0; i < count && i < u->size; i++) {
        uint32_t word = word_of((scalar)table->scalars[u->word + i], numbers[i]);
        has_changed |= words[u->word + i] != word;
        words[u->word + i] = word;
    }
    return has_changed;
}

/* What hosts supply */

static placed_texture texture_in(const pass *p, int number) {
    if (number < 0) return black_texture(SDF_TEXTURE_BLACK);
    const channel *c = &p->channels[number];
    return c->buffer == NO_BUFFER ? c->texture
                                  : sdf__latest_picture(&p->shader->buffers, c->buffer);
}

enum { SIZED_CHANNELS = 4 };

typedef struct numbers {
    int count;
    double at[3 * SIZED_CHANNELS];
} numbers;

static numbers sampler_numbers(placed_texture t) {
    return (numbers){SAMPLER_LEVELS + 1,
                     {[SAMPLER_BASE] = t.base,
                      [SAMPLER_WIDTH] = t.width,
                      [SAMPLER_HEIGHT] = t.height,
                      [SAMPLER_DEPTH] = t.depth,
                      [SAMPLER_LEVELS] = t.levels}};
}

static numbers channel_sizes(const pass *p) {
    numbers sizes = {0};
    for (int i = 0; i < SIZED_CHANNELS; i++, sizes.count += 3) {
        placed_texture t = texture_in(p, i);
        if (t.kind == SDF_TEXTURE_NONE || t.kind == SDF_TEXTURE_BLACK) continue;
        sizes.at[sizes.count] = t.width;
        sizes.at[sizes.count + 1] = t.height;
        sizes.at[sizes.count + 2] = t.kind == SDF_TEXTURE_CUBE ? 1 : t.depth;
    }
    return sizes;
}

static numbers supplied_numbers(const pass *p, const uniform *u, const sdf_view *view) {
    double width = (double)view->resolution.x, height = (double)view->resolution.y;
    switch (u->role) {
    case ROLE_TIME: return (numbers){1, {(double)view->time}};
    case ROLE_RESOLUTION: return (numbers){3, {width, height, 1}};
    case ROLE_FRAME: return (numbers){1, {view->frame}};
    case ROLE_TIME_STEP: return (numbers){1, {view->fps > 0 ? 1 / view->fps : 0}};
    case ROLE_FRAME_RATE: return (numbers){1, {view->fps}};
    case ROLE_ASPECT: return (numbers){2, {width / height, 1}};
    case ROLE_SAMPLE_RATE: return (numbers){1, {44100}};
    case ROLE_SAMPLER: return sampler_numbers(texture_in(p, u->channel));
    case ROLE_CHANNEL_SIZES: return channel_sizes(p);
    default: return (numbers){0};
    }
}

void sdf__fill_uniforms(const pass *p, const sdf_view *view, uint32_t *words) {
    const uniform_table *table = &p->uniforms;
    memcpy(words, table->words.at, (size_t)table->words.count * sizeof *words);
    words[LAST_TEXEL_WORD] = (uint32_t)p->shader->textures.count - 1;
    for (int i = 0; i < table->supplied.count; i++) {
        numbers supplied = supplied_numbers(p, table->supplied.at[i], view);
        put(table, table->supplied.at[i], supplied.at, supplied.count, words);
    }
}

/* What the caller sets */

static bool can_hold(const uniform *u, scalar s, double number, sdf_error *error) {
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
                     u->name, s == FLOAT ? "numbers" : "whole numbers", RANGES[s].low,
                     RANGES[s].high, number);
}

static bool can_take(const uniform_table *table, const uniform *u, const double *given, int count,
                     sdf_error *error) {
    if (u->role == ROLE_SAMPLER)
        return sdf__fail(error, SDF_INVALID, "'%s' is a sampler; give it a texture by its channel",
                         u->name);
    bool is_first_few = u->is_vector && count > 1 && count < u->size;
    if (count != u->size && !is_first_few)
        return sdf__fail(error, SDF_INVALID, "the uniform '%s' takes %d number%s, not %d", u->name,
                         u->size, u->size > 1 ? "s" : "", count);
    for (int i = 0; i < count; i++)
        if (!can_hold(u, (scalar)table->scalars[u->word + i], given[i], error)) return false;
    return true;
}

/* Out of line, so that its rounding stays between the calls that set the mode. */
__attribute__((noinline)) static void set(pass *p, uniform *u, const double *given, int count) {
    sdf_shader *shader = p->shader;
    bool has_changed = put(&p->uniforms, u, given, count, p->uniforms.words.at);
    if (!has_changed && u->role == ROLE_NONE) return;
    u->role = ROLE_NONE;
    shader->version += u->is_indexed;
    shader->framing.is_valid &= u->keeps_framing;
    shader->buffers.is_stale = true;
}

/* Every pass that has the name is checked before any is set. */
bool sdf_set_uniform(sdf_shader *shader, const char *called, const double *given, int count,
                     sdf_error *error) {
    if (!shader || !called || !given)
        return sdf__fail(error, SDF_INVALID, "the shader, the name or the numbers are NULL");
    uniform *found[MAX_BUFFERS + 1] = {0};
    bool is_found = false;
    for (int i = 0; i <= shader->buffers.count; i++) {
        const uniform_table *table = &shader->passes[i].uniforms;
        found[i] = find_uniform(table, called);
        if (found[i] && !can_take(table, found[i], given, count, error)) return false;
        is_found |= found[i] != NULL;
    }
    if (!is_found)
        return sdf__fail(error, SDF_INVALID,
                         "the shader has no uniform '%.100s'; set a macro with options.defines",
                         called);
    sdf_float_mode mode = sdf_enter_float_mode();
    for (int i = 0; i <= shader->buffers.count; i++)
        if (found[i]) set(&shader->passes[i], found[i], given, count);
    sdf_leave_float_mode(mode);
    return true;
}
