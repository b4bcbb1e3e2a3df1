/* Samplers, and which channel each of them reads.
 *
 * A sampler is a struct of the library's (prelude/textures.glsl). Where its texture lies and how
 * large that is are uniforms. How it filters and wraps are constants, so only that code remains.
 *
 * Its channel is the one that its host names for it; or else that of its `binding` or `register`;
 * or else the first that no other sampler has, in the order of the declarations. */
#include "lang/lower.h"

/* The sampler that can read the same textures, without regard to what it makes of the texels. */
static const char *shape_of(const char *sampler) {
    static const char *const SHAPES[] = {"sampler2DArray", "sampler3D", "samplerCube"};
    for (size_t i = 0; i < SDF_COUNT(SHAPES); i++)
        if (strstr(sampler, SHAPES[i])) return SHAPES[i];
    return "sampler2D";
}

static bool has_shape(const char *sampler) { return strcmp(sampler, "sampler") != 0; }

/* Direct3D 9's `sampler` is a texture. Since Direct3D 10 it is only a state, like SamplerState. */
static bool is_only_state(const unit *u, const type *t) {
    return is(t->at, "samplerState") ||
           (is(t->at, "sampler") && u->options.dialect == HLSL && !u->has_d3d9_sampling);
}

static bool holds_samplers(const type *t) {
    if (t->kind == ARRAY) return holds_samplers(t->element);
    for (int i = 0; t->kind == STRUCT && !is_sampler(t) && i < t->count; i++)
        if (holds_samplers(t->members[i].type)) return true;
    return is_sampler(t);
}

static void add_sampler(lowerer *l, lang_sampler s, int binding) {
    unit *u = l->u;
    if (u->samplers.count == MAX_CHANNELS)
        REJECT(l, s.at, "there are more than the limit of %d textures", CALLERS_CHANNELS);
    s.channel = u->options.channel_named ? u->options.channel_named(s.name, u->options.supplier)
                                         : ANY_CHANNEL;
    if (s.channel == ANY_CHANNEL && realm_of(s.at) == OURS) s.channel = u->samplers.count;
    if (s.channel == ANY_CHANNEL && binding >= CALLERS_CHANNELS)
        REJECT(l, s.at, "'%s' would be channel %d, but the last is %d", s.name, binding,
               CALLERS_CHANNELS - 1);
    if (s.channel == ANY_CHANNEL && binding != NO_BINDING) s.channel = binding;
    SDF_PUSH(l->s->arena, u->samplers, s);
}

/* Lists the samplers in a part of a uniform. Each takes the binding after that of the last. */
static void list_samplers(lowerer *l, lang_sampler part, int *binding) {
    sdf_arena *arena = l->s->arena;
    const type *t = part.type;
    if (is_sampler(t) && !is_only_state(l->u, t)) {
        add_sampler(l, part, *binding);
        if (*binding != NO_BINDING) ++*binding;
    }
    if (is_sampler(t) || !holds_samplers(t)) return;
    for (int i = 0; i < t->count; i++) {
        lang_sampler inner = part;
        bool is_element = t->kind == ARRAY;
        inner.type = is_element ? t->element : t->members[i].type;
        inner.word += is_element ? i * t->element->size : t->members[i].offset;
        inner.name = is_element
                         ? sdf__format(arena, "%s[%d]", part.name, i)
                         : sdf__format(arena, "%s.%s", part.name, t->members[i].at->name->text);
        list_samplers(l, inner, binding);
    }
}

void sdf__list_samplers(lowerer *l, const lang_uniform *declared, int binding) {
    lang_sampler whole = {declared->at->name->text, declared->at, declared->type, declared->word,
                          .channel = ANY_CHANNEL};
    list_samplers(l, whole, &binding);
}

/* The library's iChannel0 to 3 are in every file, so they keep no channel from the user's. */
static bool is_taken(const unit *u, int channel) {
    for (const lang_sampler *s = u->samplers.at; s != SDF_LIST_END(u->samplers); s++)
        if (s->channel == channel && realm_of(s->at) == USERS) return true;
    return false;
}

static void check_shape(lowerer *l, const lang_sampler *s) {
    const char *own = s->type->at->name->text,
               *given = s->channel < 0 ? NULL : l->u->options.channels[s->channel].sampler;
    if (given && has_shape(given) && has_shape(own) && strcmp(shape_of(own), given) != 0)
        REJECT(l, s->at, "this is a %s, but channel %d has a texture for a %s", NAME_OF(l, s->type),
               s->channel, given);
}

bool sdf__assign_channels(lowerer *l) {
    unit *u = l->u;
    bool has_assigned = false;
    int channel = 0;
    for (lang_sampler *s = u->samplers.at; s != SDF_LIST_END(u->samplers); s++) {
        while (s->channel == ANY_CHANNEL && is_taken(u, channel)) channel++;
        if (s->channel == ANY_CHANNEL && channel >= CALLERS_CHANNELS)
            REJECT(l, s->at, "there are more than the limit of %d textures", CALLERS_CHANNELS);
        has_assigned |= s->channel == ANY_CHANNEL;
        if (s->channel == ANY_CHANNEL) s->channel = channel;
        check_shape(l, s);
    }
    return has_assigned;
}

void sdf__fill_in_sampling(lowerer *l, value uniform, int first_word) {
    const unit *u = l->u;
    for (const lang_sampler *s = u->samplers.at; s != SDF_LIST_END(u->samplers); s++) {
        if (s->word < first_word || s->word >= first_word + uniform.type->size) continue;
        lang_channel channel = s->channel < 0 ? (lang_channel){0} : u->options.channels[s->channel];
        ir_value *words = uniform.at + (s->word - first_word);
        words[SAMPLER_FILTER] = ir_int(l->p, channel.filter);
        words[SAMPLER_WRAP] = ir_int(l->p, channel.wrap);
        words[SAMPLER_COMPARES] = ir_bool(l->p, false);
    }
}

/* Goes back from a sampler's first word to the uniforms that it may have come from. */
static void note_origins(lowerer *l, const token *at, ir_value base) {
    const ir_node n = *ir_at(l->p, base);
    sdf__check_stack(l->s->arena);
    sdf__spend(l, at, 1);
    if (n.op == IR_PHI) note_origins(l, at, n.in[0]);
    if (n.op == IR_SELECT || n.op == IR_RESULT) note_origins(l, at, n.in[1]);
    if (n.op == IR_SELECT) note_origins(l, at, n.in[2]);
    for (int i = 0; i < l->u->samplers.count; i++) {
        lang_sampler *s = &l->u->samplers.at[i];
        if (n.op != IR_UNIFORM || (int)n.extra != s->word || s->is_read) continue;
        s->is_read = true;
        s->at = at;
    }
}

void sdf__note_sampling(lowerer *l, const token *at, value sampler) {
    if (is_reachable(l) && realm_of(at) == USERS) note_origins(l, at, sampler.at[SAMPLER_BASE]);
}
