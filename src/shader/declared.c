/* From a file's declarations to its table of uniforms, with what its host gives each. */
#include "shader/uniforms.h"

static const uniform_type *keep_type(const unit *u, const type *t, sdf_arena *keep) {
    sdf__check_stack(u->sources.arena);
    uniform_type *kept = SDF_NEW(keep, uniform_type, 1);
    *kept = (uniform_type){
        sdf__format(keep, "%s", sdf__type_name(u->sources.arena, t, u->options.dialect)),
        t->size,
        is_vector(t) ? t->width : t->count,
        is_vector(t),
        NULL,
        NULL};
    if (t->kind == ARRAY) kept->element = keep_type(u, t->element, keep);
    if (t->kind == NUMERIC && !is_scalar(t))
        kept->element =
            keep_type(u, sdf__vector_type(t->scalar, is_matrix(t) ? t->width : 1), keep);
    if (t->kind != STRUCT || realm_of(t->at) == OURS) return kept;
    uniform_member *members = SDF_NEW(keep, uniform_member, t->count);
    for (int i = 0; i < t->count; i++)
        members[i] = (uniform_member){sdf__format(keep, "%s", t->members[i].at->name->text),
                                      t->members[i].offset, keep_type(u, t->members[i].type, keep)};
    kept->members = members;
    return kept;
}

static bool has_own_members(const type *t) { return t->kind == STRUCT && realm_of(t->at) == USERS; }

/* A uniform or a member goes by its own name and semantic. */
static const host_uniform *host_row(const supplier *s, const token *at, const token *semantic,
                                    const type *t) {
    static const host_uniform TIME = {.role = ROLE_TIME};
    const type *numbers = t->kind == ARRAY ? t->element : t;
    if (numbers->kind != NUMERIC) return NULL;
    if (s->time_uniform && is(at, s->time_uniform)) return &TIME;
    const host_uniform *row =
        sdf__host_uniform(s->host, at->name->text, semantic ? semantic->name->text : NULL, t->size);
    return row && row->role == ROLE_IDENTITY && !is_matrix(t) ? NULL : row;
}

static bool has_supplied_part(const supplier *s, const token *at, const token *semantic,
                              const type *t) {
    sdf__check_stack(s->scratch);
    for (int i = 0; has_own_members(t) && i < t->count; i++)
        if (has_supplied_part(s, t->members[i].at, t->members[i].semantic, t->members[i].type))
            return true;
    return is_sampler(t) || host_row(s, at, semantic, t);
}

static bool is_supplied(const lang_uniform *u, const void *s) {
    return has_supplied_part(s, u->at, u->semantic, u->type);
}

static int channel_named(const char *called, const void *data) {
    const effect_pass *p = ((const supplier *)data)->pass;
    for (const effect_input *in = p->inputs.at; in != SDF_LIST_END(p->inputs); in++)
        if (in->sampler && strcmp(in->sampler, called) == 0) return in->channel;
    return sdf__numbered_channel(called);
}

void sdf__set_supplier(unit *u, const supplier *s) {
    u->options.is_supplied = is_supplied;
    u->options.channel_named = channel_named;
    u->options.supplier = s;
    u->options.v_runs_up = s->host && s->host->v_runs_up;
}

/* Of the sampler that a uniform such as u_tex0Resolution is named for, or ANY_CHANNEL. */
static int sized_channel(const unit *u, const char *called) {
    const char *sampler =
        sdf__format(u->sources.arena, "%.*s", (int)(strlen(called) - strlen("Resolution")), called);
    for (int i = 0; i < u->samplers.count; i++)
        if (strcmp(u->samplers.at[i].name, sampler) == 0) return u->samplers.at[i].channel;
    return sdf__numbered_channel(sampler);
}

static void give_role(const unit *u, uniform_table *table, uniform *made, const member *declared) {
    const type *t = declared->type;
    const host_uniform *row = host_row(u->options.supplier, declared->at, declared->semantic, t);
    const char *time_uniform = ((const supplier *)u->options.supplier)->time_uniform;
    if (time_uniform && t->kind == NUMERIC && strcmp(made->name, time_uniform) == 0) {
        made->role = ROLE_TIME;
        return;
    }
    if (!row || (made->has_value && (row->role == ROLE_DEFAULT || row->role == ROLE_IDENTITY)))
        return;
    if (row->role == ROLE_TEXTURE_SIZE) made->channel = sized_channel(u, declared->at->name->text);
    if (made->channel == ANY_CHANNEL) return;
    made->role = row->role;
    for (int i = 0; i < t->size && (row->count || row->role == ROLE_IDENTITY); i++)
        table->words.at[made->word + i] =
            sdf__uniform_word((scalar)table->scalars[made->word + i],
                              row->count ? (double)row->value[i] : i / t->width == i % t->width);
}

/* `made` has its name and word, and what it takes from the uniform that it is a part of. */
static void list_with_members(const unit *u, uniform_table *table, uniform made,
                              const member *declared) {
    const type *t = declared->type, *innermost = t;
    while (innermost->kind == ARRAY) innermost = innermost->element;
    if (is_sampler(innermost)) return;
    sdf__check_stack(u->sources.arena);
    made.size = t->size;
    made.is_vector = is_vector(t);
    made.at = made.is_implicit ? NULL : declared->at;
    give_role(u, table, &made, declared);
    SDF_PUSH(u->sources.arena, table->uniforms, made);
    for (int i = 0; has_own_members(t) && i < t->count; i++) {
        uniform part = made;
        part.name = sdf__format(u->sources.arena, "%s.%s", made.name, made.type->members[i].name);
        part.word += t->members[i].offset;
        part.type = made.type->members[i].type;
        list_with_members(u, table, part, &t->members[i]);
    }
}

static bool is_implicit(const token *at) {
    return realm_of(at) == OURS || strcmp(at->file->path, host_text(NULL).path) == 0;
}

uniform_table sdf__list_uniforms(const unit *u, sdf_arena *keep) {
    sdf_arena *arena = u->sources.arena;
    uniform_table table = {.words = u->words, .scalars = SDF_NEW(arena, uint8_t, u->words.count)};
    for (int i = 0; i < u->uniforms.count; i++) {
        const lang_uniform *declared = &u->uniforms.at[i];
        for (int k = 0; k < declared->type->size; k++)
            table.scalars[declared->word + k] = (uint8_t)sdf__scalar_at(declared->type, k);
        list_with_members(
            u, &table,
            (uniform){.name = declared->at->name->text,
                      .word = declared->word,
                      .type = keep_type(u, declared->type, keep),
                      .is_indexed = declared->is_indexed,
                      .has_value = declared->has_value,
                      .is_implicit = is_implicit(declared->at) && !declared->has_value},
            &(member){declared->at, declared->semantic, declared->type, 0});
    }
    for (const lang_sampler *s = u->samplers.at; s != SDF_LIST_END(u->samplers); s++)
        SDF_PUSH(arena, table.uniforms,
                 (uniform){s->name, s->word, s->type->size, ROLE_SAMPLER, s->channel,
                           keep_type(u, s->type, keep), realm_of(s->at) == OURS ? NULL : s->at,
                           .is_implicit = is_implicit(s->at), .is_read = s->is_read});
    return table;
}
