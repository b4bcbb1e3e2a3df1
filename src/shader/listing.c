/* Telling the caller of a shader's uniforms and samplers. */
#include "shader/shader.h"

static const uniform *namesake_in(const pass *p, const uniform *u) {
    return sdf__find_uniform(&p->uniforms, u->name, strlen(u->name));
}

static bool is_worth_listing(const pass *p, const uniform *u) {
    return u && u == namesake_in(p, u) && (u->is_read || !u->is_implicit) &&
           !(u->type && u->type->members) && strncmp(u->name, "sdf_", 4) != 0;
}

/* A uniform has one value in all passes, so the last that has it speaks for them. A sampler is
 * listed for each pass, but for a back buffer's, which are the picture's again. */
static bool is_listed_later(const sdf_shader *shader, const pass *p, const uniform *u) {
    for (const pass *later = p + 1; later <= shader->passes + shader->buffers.count; later++)
        if (is_worth_listing(later, namesake_in(later, u)) &&
            (u->role != ROLE_SAMPLER || strcmp(later->path, p->path) == 0))
            return true;
    return false;
}

void sdf__list_shader(sdf_shader *shader) {
    for (const pass *p = shader->passes; p <= last_pass(shader); p++) {
        for (int i = 0; i < p->uniforms.uniforms.count; i++) {
            const uniform *u = &p->uniforms.uniforms.at[i];
            if (is_worth_listing(p, u) && !is_listed_later(shader, p, u))
                SDF_PUSH(&shader->arena, shader->listed[u->role == ROLE_SAMPLER],
                         (listed_uniform){p, u});
        }
    }
}

/* In any pass that has it from the same source, or for a uniform, from any. */
static bool is_read_anywhere(const sdf_shader *shader, listed_uniform listed) {
    for (const pass *p = shader->passes; p <= listed.pass; p++) {
        const uniform *u = namesake_in(p, listed.uniform);
        if (u && u->is_read && (u->role != ROLE_SAMPLER || strcmp(p->path, listed.pass->path) == 0))
            return true;
    }
    return false;
}

static double number_in_word(scalar s, uint32_t word) {
    if (s == FLOAT) return (double)sdf_bits_float(word);
    return s == BOOL ? word != 0 : s == INT ? (double)(int32_t)word : (double)word;
}

bool sdf_shader_uniform(const sdf_shader *shader, int index, sdf_uniform_info *info) {
    static const char *const FLOATS[] = {"float[]", "float", "vec2", "vec3", "vec4"};
    if (!shader || !info || index < 0 || index >= shader->listed[false].count) return false;
    listed_uniform listed = shader->listed[false].at[index];
    const uniform_table *table = &listed.pass->uniforms;
    const uniform *u = listed.uniform;
    bool is_set = is_set_at_all(table, u);
    *info = (sdf_uniform_info){u->name,
                               u->type ? u->type->name : FLOATS[u->size <= 4 ? u->size : 0],
                               u->size,
                               .is_supplied = u->role != ROLE_NONE && !is_set,
                               .is_read = is_read_anywhere(shader, listed),
                               .has_value = is_set || u->has_value || (!u->type && !u->role)};
    uint32_t words[SDF_COUNT(info->numbers)];
    int count = min_int(u->size, (int)SDF_COUNT(words));
    sdf_float_mode mode = sdf_enter_float_mode();
    memcpy(words, table->words.at + u->word, (size_t)count * sizeof *words);
    sdf__supply_uniform(listed.pass, u, &(sdf_view){.resolution = {1, 1}}, words, count);
    sdf_leave_float_mode(mode);
    for (int i = 0; i < count; i++)
        info->numbers[i] = number_in_word((scalar)table->scalars[u->word + i], words[i]);
    return true;
}

bool sdf_shader_sampler(const sdf_shader *shader, int index, sdf_sampler_info *info) {
    static const channel SILENT = {.feed = "zeros", .kind = SDF_TEXTURE_BLACK};
    if (!shader || !info || index < 0 || index >= shader->listed[true].count) return false;
    listed_uniform listed = shader->listed[true].at[index];
    const uniform *u = listed.uniform;
    const channel *c = u->channel < 0 ? &SILENT : &listed.pass->channels[u->channel];
    *info = (sdf_sampler_info){u->name,
                               u->type->name,
                               listed.pass->path,
                               c->feed,
                               u->channel >= 0 && u->channel < CALLERS_CHANNELS ? u->channel : -1,
                               c->kind,
                               c->size.width,
                               c->size.height,
                               c->size.depth,
                               is_read_anywhere(shader, listed),
                               c->state == CHANNEL_MISSING};
    return true;
}
