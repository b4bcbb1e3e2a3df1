/* The values of uniforms: those that hosts supply by name, and those that the caller sets. */
#include "shader/shader.h"

#include <math.h>
#include <stdlib.h>

/* The names of Shadertoy, GLSL Sandbox, glslViewer, Bonzomatic and Windows Terminal. */
static const struct {
    role role;
    const char *names;
} ROLES[] = {
    {TIME, "iTime iGlobalTime time u_time uTime fGlobalTime Time"},
    {RESOLUTION,
     "sdf_resolution iResolution resolution u_resolution uResolution v2Resolution Resolution"},
    {FRAME, "iFrame u_frame"},
    {TIME_STEP, "iTimeDelta u_delta fFrameTime"},
    {FRAME_RATE, "iFrameRate"},
    {MOUSE, "iMouse u_mouse"},
    {DATE, "iDate u_date"},
    {ASPECT, "surfaceSize"},
    {CHANNEL_SIZES, "iChannelResolution u_tex0Resolution"},
};

static uint32_t word_of(scalar s, double number) {
    if (s == FLOAT)
        return fabs(number) < (double)FLT_MIN ? __builtin_signbit(number) ? 0x80000000u : 0
                                              : sdf_float_bits((float)number);
    return s == BOOL ? -(uint32_t)(number != 0)
                     : (uint32_t)(int64_t)fmax(fmin(number, UINT32_MAX), INT32_MIN);
}

static void put(const lang_uniform *u, uint32_t *words, const double *numbers, int count) {
    for (int i = 0; i < count && i < u->type->size; i++)
        words[u->word + i] = word_of(sdf__scalar_at(u->type, i), numbers[i]);
}

void sdf__assign_roles(pass *p, const char *time_uniform) {
    unit *u = p->unit;
    p->roles = SDF_NEW(&p->shader->arena, role, u->uniforms.count);
    for (int i = 0; i < u->uniforms.count; i++) {
        const lang_uniform *uniform = &u->uniforms.at[i];
        for (size_t k = 0; k < SDF_COUNT(ROLES); k++)
            if (sdf__is_among(uniform->at, ROLES[k].names)) p->roles[i] = ROLES[k].role;
        if (time_uniform && is(uniform->at, time_uniform)) p->roles[i] = TIME;
        if (is_sampler(uniform->type)) p->roles[i] = SAMPLER;
        if (is(uniform->at, "iSampleRate")) put(uniform, u->words.at, (const double[]){44100}, 1);
    }
}

bool sdf__has_role(const sdf_shader *shader, const char *called, role r) {
    for (const pass *p = shader->passes; p <= shader->passes + shader->buffer_count; p++)
        for (int i = 0; i < p->unit->uniforms.count; i++)
            if (p->roles[i] == r && is(p->unit->uniforms.at[i].at, called)) return true;
    return false;
}

static placed_texture texture_in(const pass *p, int number) {
    const placed_texture black = {0, 1, 1, 1, 1, SDF_TEXTURE_BLACK};
    if (number < 0) return black;
    if (p->channels[number].buffer == NO_BUFFER) return p->channels[number].texture;
    const buffer *b = &p->shader->buffers[p->channels[number].buffer];
    return b->pictures[b->latest].width ? b->pictures[b->latest] : black;
}

static int numbers_for(const pass *p, const lang_uniform *u, role r, const sdf_view *view,
                       double *out) {
    double width = (double)view->resolution.x, height = (double)view->resolution.y;
    switch (r) {
    case TIME: return out[0] = (double)view->time, 1;
    case RESOLUTION: return out[0] = width, out[1] = height, out[2] = 1, 3;
    case FRAME: return out[0] = view->frame, 1;
    case TIME_STEP: return out[0] = view->fps > 0 ? 1 / view->fps : 0, 1;
    case FRAME_RATE: return out[0] = view->fps, 1;
    case ASPECT: return out[0] = width / height, out[1] = 1, 2;
    case SAMPLER: {
        placed_texture t = texture_in(p, u->channel);
        return out[SAMPLER_BASE] = t.base, out[SAMPLER_WIDTH] = t.width,
               out[SAMPLER_HEIGHT] = t.height, out[SAMPLER_DEPTH] = t.depth,
               out[SAMPLER_LEVELS] = t.levels, SAMPLER_FILTER;
    }
    case CHANNEL_SIZES:
        for (int i = 0; i < 4; i++, out += 3) {
            placed_texture t = texture_in(p, i);
            bool is_there = t.kind > SDF_TEXTURE_BLACK;
            out[0] = is_there * t.width, out[1] = is_there * t.height,
            out[2] = t.kind == SDF_TEXTURE_CUBE ? 1 : is_there * t.depth;
        }
        return 12;
    default: return 0;
    }
}

void sdf__fill_uniforms(const pass *p, const sdf_view *view, uint32_t *words) {
    const unit *u = p->unit;
    memcpy(words, u->words.at, (size_t)u->words.count * sizeof *words);
    words[LAST_TEXEL_WORD] = (uint32_t)p->shader->word_count - 1;
    for (int i = 0; i < u->uniforms.count; i++) {
        double numbers[12];
        put(&u->uniforms.at[i], words, numbers,
            numbers_for(p, &u->uniforms.at[i], p->roles[i], view, numbers));
    }
}

static bool can_take(const lang_uniform *u, const char *called, const double *numbers, int count,
                     sdf_error *error) {
    if (is_sampler(u->type))
        return sdf__fail(error, SDF_INVALID, "'%s' is a sampler; give it a texture by its channel",
                         called);
    if (count < 1 || count > u->type->size ||
        (count < u->type->size && (!is_vector(u->type) || count == 1)))
        return sdf__fail(error, SDF_INVALID, "the uniform '%s' takes %d number%s, not %d", called,
                         u->type->size, u->type->size > 1 ? "s" : "", count);
    for (int i = 0; i < count; i++) {
        scalar s = sdf__scalar_at(u->type, i);
        double low = s == FLOAT ? -(double)FLT_MAX
                     : s == INT ? INT32_MIN
                                : 0,
               high = s == FLOAT  ? (double)FLT_MAX
                      : s == INT  ? INT32_MAX
                      : s == UINT ? UINT32_MAX
                                  : 1;
        if (!(numbers[i] >= low && numbers[i] <= high) ||
            (s != FLOAT && numbers[i] != floor(numbers[i])))
            return sdf__fail(error, SDF_INVALID,
                             "the uniform '%s' takes %s from %.10g to %.10g, not %.10g", called,
                             s == FLOAT ? "numbers" : "whole numbers", low, high, numbers[i]);
    }
    return true;
}

/* The user's own declaration hides the library's. */
static int find_uniform(const unit *u, const char *called) {
    int i = u->uniforms.count - 1;
    while (i >= 0 && !is(u->uniforms.at[i].at, called)) i--;
    return i;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const parameter_use *)a)->name, ((const parameter_use *)b)->name);
}

void sdf__keep_parameters(sdf_shader *shader, const parameter_use *uses, int count) {
    parameter_use *kept = SDF_NEW(&shader->arena, parameter_use, count);
    for (int i = 0; i < count; i++)
        kept[i] = (parameter_use){sdf__format(&shader->arena, "%s", uses[i].name), uses[i].at,
                                  uses[i].count};
    qsort(kept, (size_t)count, sizeof *kept, by_name);
    shader->parameters = kept;
    shader->parameter_count = count;
}

/* A parameter leaves the framing as it is. */
static bool set_parameter(sdf_shader *shader, const parameter_use *use, const double *numbers,
                          int count, sdf_error *error) {
    const parameter_use *end = shader->parameters + shader->parameter_count, wanted = *use;
    lang_uniform u = {.type = sdf__vector_type(FLOAT, use->count)};
    if (!can_take(&u, use->name, numbers, count, error)) return false;
    while (use > shader->parameters && by_name(use - 1, &wanted) == 0) use--;
    sdf_float_mode mode = sdf_enter_float_mode();
    for (; use < end && by_name(use, &wanted) == 0; use++)
        if (use->at >= 0)
            put(&u,
                (uint32_t *)sdf__texels(shader, last_pass(shader)->channels[0].texture, 0) +
                    use->at,
                numbers, count);
    sdf_leave_float_mode(mode);
    shader->version++;
    return true;
}

bool sdf_set_uniform(sdf_shader *shader, const char *called, const double *numbers, int count,
                     sdf_error *error) {
    if (!shader || !called || !numbers)
        return sdf__fail(error, SDF_INVALID, "the shader, the name or the numbers are NULL");
    const parameter_use *use = shader->parameters
                                   ? bsearch(&(parameter_use){.name = called}, shader->parameters,
                                             (size_t)shader->parameter_count, sizeof *use, by_name)
                                   : NULL;
    if (use) return set_parameter(shader, use, numbers, count, error);
    bool found = false;
    for (int writing = 0; writing < 2; writing++) {
        for (pass *p = shader->passes; p <= last_pass(shader); p++) {
            int i = find_uniform(p->unit, called);
            if (i < 0) continue;
            found = true;
            if (!can_take(&p->unit->uniforms.at[i], called, numbers, count, error)) return false;
            if (!writing) continue;
            sdf_float_mode mode = sdf_enter_float_mode();
            put(&p->unit->uniforms.at[i], p->unit->words.at, numbers, count);
            sdf_leave_float_mode(mode);
            p->roles[i] = FIXED;
        }
    }
    shader->is_framed = shader->drawn.valid = false;
    return found ||
           sdf__fail(error, SDF_INVALID,
                     "the shader has no uniform '%.100s'; a macro takes -D instead", called);
}
