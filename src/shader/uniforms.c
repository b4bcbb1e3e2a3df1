#include "shader/shader.h"

#include <math.h>
#include <stdlib.h>

/* Words rise in the order of the declarations. */
static int by_name_and_word(const void *first, const void *second) {
    const uniform *a = first, *b = second;
    int order = strcmp(a->name, b->name);
    return order ? order : a->word - b->word;
}

void sdf__mark_read_uniforms(uniform_table *table, const ir *p) {
    bool *is_read = SDF_NEW(p->arena, bool, table->words.count), has_loads = false;
    for (ir_value v = 1; v < p->nodes.count; v++) {
        const ir_node *n = ir_at(p, v);
        if (n->op == IR_UNIFORM) is_read[n->extra] = true;
        has_loads |= n->op == IR_LOAD && n->extra == IR_UNIFORMS;
    }
    for (uniform *u = table->uniforms.at; u != SDF_LIST_END(table->uniforms); u++)
        if (u->role != ROLE_SAMPLER)
            u->is_read |=
                (has_loads && u->is_indexed) || memchr(is_read + u->word, true, (size_t)u->size);
}

uniform_table sdf__keep_uniforms(const uniform_table *table, sdf_arena *keep) {
    uniform_table kept = {.scalars = SDF_COPY(keep, table->scalars, table->words.count),
                          .is_set = SDF_NEW(keep, bool, table->words.count)};
    SDF_COPY_LIST(keep, kept.words, table->words);
    SDF_COPY_LIST(keep, kept.uniforms, table->uniforms);
    qsort(kept.uniforms.at, (size_t)kept.uniforms.count, sizeof(uniform), by_name_and_word);
    for (uniform *u = kept.uniforms.at; u != SDF_LIST_END(kept.uniforms); u++) {
        u->name = sdf__format(keep, "%s", u->name);
        u->at = NULL;
        if (u->role != ROLE_NONE) SDF_PUSH(keep, kept.supplied, u);
    }
    return kept;
}

uniform *sdf__find_uniform(const uniform_table *table, const char *called, size_t length) {
    int low = 0, high = table->uniforms.count;
    while (low < high) {
        int middle = (low + high) / 2;
        const char *other = table->uniforms.at[middle].name;
        int order = strncmp(other, called, length);
        if (order < 0 || (order == 0 && !other[length]))
            low = middle + 1;
        else
            high = middle;
    }
    uniform *last = low ? &table->uniforms.at[low - 1] : NULL;
    return last && strncmp(last->name, called, length) == 0 ? last : NULL;
}

uint32_t sdf__uniform_word(scalar s, double number) {
    if (s == BOOL) return number != 0 ? UINT32_MAX : 0;
    if (s != FLOAT) return (uint32_t)(int64_t)fmax(fmin(number, UINT32_MAX), INT32_MIN);
    bool is_denormal = fabs(number) < (double)FLT_MIN;
    return sdf_float_bits((float)(is_denormal ? copysign(0, number) : number));
}

/* What hosts supply */

double sdf__frame_of_still(float time) { return floor((double)time * STILL_FPS + 0.5); }

enum { SIZED_CHANNELS = 10 };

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
                      [SAMPLER_FOOTPRINTS] = t.footprints,
                      [SAMPLER_LEVELS] = t.levels}};
}

/* Three numbers for each, as far as the uniform has room. */
static numbers channel_sizes(const pass *p, const uniform *u, const sdf_view *view, int first,
                             int count) {
    numbers sizes = {0};
    for (int i = first; i < first + count && sizes.count < u->size; i++) {
        texture_size size = sdf__channel_size(p, i, view);
        sizes.at[sizes.count++] = size.width;
        sizes.at[sizes.count++] = size.height;
        sizes.at[sizes.count++] = size.depth;
    }
    return sizes;
}

static numbers channel_times(const pass *p, float time) {
    numbers times = {.count = SIZED_CHANNELS};
    for (int i = 0; i < times.count; i++) times.at[i] = p->channels[i].plays ? (double)time : 0;
    return times;
}

static numbers face_directions(int face) {
    numbers directions = {0};
    for (const sdf_vec3 *d = sdf__cube_faces[face]; directions.count < 9; d++) {
        directions.at[directions.count++] = (double)d->x;
        directions.at[directions.count++] = (double)d->y;
        directions.at[directions.count++] = (double)d->z;
    }
    return directions;
}

/* A still's frame is that of its time, unless the caller has given it one. */
static numbers supplied_numbers(const pass *p, const uniform *u, const sdf_view *view) {
    double fps = view->fps > 0 ? view->fps : STILL_FPS;
    const pass_step *step = &p->shader->buffers.step;
    sdf_vec2 size = view->resolution;
    switch (u->role) {
    case ROLE_TIME: return (numbers){1, {(double)view->time}};
    case ROLE_RESOLUTION: return (numbers){3, {(double)size.x, (double)size.y, 1}};
    case ROLE_FRAME:
        if (view->fps > 0 || view->frame) return (numbers){1, {view->frame}};
        return (numbers){1, {fmin(sdf__frame_of_still(view->time), INT32_MAX)}};
    case ROLE_TIME_STEP: return (numbers){1, {1 / fps}};
    case ROLE_FRAME_RATE: return (numbers){1, {fps}};
    case ROLE_DATE: return (numbers){4, {2000, 0, 1, (double)view->time}};
    case ROLE_ASPECT:
        return (numbers){
            1, {(double)(size.x / size.y * sdf_bits_float(p->uniforms.words.at[u->word]))}};
    case ROLE_SAMPLER: return sampler_numbers(sdf__channel_texture(p, u->channel));
    case ROLE_CHANNEL_SIZES: return channel_sizes(p, u, view, 0, SIZED_CHANNELS);
    case ROLE_TEXTURE_SIZE: return channel_sizes(p, u, view, u->channel, 1);
    case ROLE_CHANNEL_TIMES: return channel_times(p, view->time);
    case ROLE_CUBE_FACE: return face_directions(step->face);
    case ROLE_PYRAMID_LEVEL: return (numbers){1, {step->level}};
    case ROLE_PYRAMID_LEVELS: return (numbers){1, {step->levels}};
    case ROLE_PYRAMID_RISES: return (numbers){1, {step->rises}};
    default: return (numbers){0};
    }
}

void sdf__supply_uniform(const pass *p, const uniform *u, const sdf_view *view, uint32_t *words,
                         int count) {
    const uniform_table *table = &p->uniforms;
    numbers supplied = supplied_numbers(p, u, view);
    for (int i = 0; i < supplied.count && i < count; i++)
        if (!table->is_set[u->word + i] || u->role == ROLE_SAMPLER)
            words[i] = sdf__uniform_word((scalar)table->scalars[u->word + i], supplied.at[i]);
}

void sdf__fill_uniforms(const pass *p, const sdf_view *view, uint32_t *words) {
    const uniform_table *table = &p->uniforms;
    memcpy(words, table->words.at, (size_t)table->words.count * sizeof *words);
    words[LAST_TEXEL_WORD] = (uint32_t)p->shader->textures.count - 1;
    for (int i = 0; i < table->supplied.count; i++) {
        const uniform *u = table->supplied.at[i];
        sdf__supply_uniform(p, u, view, words + u->word, u->size);
    }
}
