/* What a shader is given: uniforms, samplers, and the inputs that vary over the picture. */
#include "lang/lower.h"

#include <strings.h>

/* Shadertoy's iChannelN and glslViewer's u_texN are channel N. Bonzomatic's spectra are silent.
 * Other samplers take the channels in the order of their declarations. */
static int channel_of(lowerer *l, const token *at) {
    const char *text = at->name->text, *last = text + strlen(text) - 1;
    const lang_options *o = &l->u->options;
    int named = o->channel_named ? o->channel_named(text, o->supplier) : ANY_CHANNEL;
    if (named != ANY_CHANNEL) return named;
    if (strncmp(text, "texFFT", 6) == 0) return -1;
    bool numbered = (strncmp(text, "iChannel", 8) == 0 && last == text + 8) ||
                    (strncmp(text, "u_tex", 5) == 0 && last == text + 5);
    if (numbered && *last >= '0' && *last <= '9') return *last - '0';
    int count = l->u->samplers.count - (o->dialect == GLSL ? 4 : 0);
    if (count == CALLERS_CHANNELS)
        REJECT(l, at, "there are more than the limit of %d textures", CALLERS_CHANNELS);
    return count;
}

/* The memo of a uniform's declaration is its record. */
static const lang_uniform *record(lowerer *l, node *variable, value first) {
    unit *u = l->u;
    if (variable->memo) return variable->memo;
    lang_uniform made = {variable->at,   variable->semantic,  first.type,
                         u->words.count, variable->a != NULL, false};
    if (is_sampler(first.type)) {
        int channel = channel_of(l, variable->at);
        SDF_PUSH(l->s->arena, u->samplers,
                 (lang_sampler){made.at->name->text, made.at, made.type, made.word, channel, true});
    }
    if (u->words.count + first.type->size > MAX_VARIABLE_SIZE)
        REJECT(l, variable->at, "the uniforms hold more than the limit of %d numbers",
               MAX_VARIABLE_SIZE);
    for (int i = 0; i < first.type->size; i++)
        SDF_PUSH(l->s->arena, u->words, ir_at(l->p, first.at[i])->extra);
    SDF_PUSH(l->s->arena, u->uniforms, made);
    return variable->memo = SDF_COPY(l->s->arena, &made, 1);
}

/* The uniforms are in the order of their words. */
bool sdf__index_uniform(unit *u, int first_word, int count) {
    int low = 0;
    for (int high = u->uniforms.count; high - low > 1;) {
        int middle = (low + high) / 2;
        if (u->uniforms.at[middle].word <= first_word)
            low = middle;
        else
            high = middle;
    }
    lang_uniform *found = &u->uniforms.at[low];
    if (first_word < found->word || first_word + count > found->word + found->type->size)
        return false;
    if (u->options.is_supplied && u->options.is_supplied(found, u->options.supplier)) return false;
    found->is_indexed = true;
    return true;
}

void sdf__declare_uniform(lowerer *l, const node *variable, value first) {
    if (first.type->kind == ARRAY && is_sampler(first.type->element))
        REJECT(l, variable->at,
               "an array of samplers cannot be given textures; declare each by itself");
    for (int i = 0; i < first.type->size; i++) {
        if (ir_is_constant(l->p, first.at[i])) continue;
        if (!is_lax(variable->at))
            REJECT(l, variable->a->at, "a uniform's first value must be a constant");
        sdf__bind(l, variable, first); /* HLSL works it out for each draw */
        return;
    }
    const lang_uniform *u = record(l, (node *)variable, first);
    value v = sdf__new_value(l, first.type);
    for (int i = 0; i < v.type->size; i++)
        v.at[i] = ir_leaf(l->p, IR_UNIFORM, scalar_ir_type(sdf__scalar_at(v.type, i)),
                          (uint32_t)(u->word + i));
    symbol *bound = sdf__bind(l, variable, v);
    if (!is_sampler(v.type)) return;

    const lang_sampler *s = l->u->samplers.at;
    while (s->word != u->word) s++;
    lang_channel channel =
        s->channel < 0 ? (lang_channel){.sampler = "sampler"} : l->u->options.channels[s->channel];
    bound->at[SAMPLER_FILTER] = ir_int(l->p, channel.filter);
    bound->at[SAMPLER_WRAP] = ir_int(l->p, channel.wrap);
    bound->unbound = channel.sampler ? 0 : s->channel + 1;
    if (channel.sampler && strcmp(channel.sampler, "sampler") != 0 &&
        !is(v.type->at, channel.sampler) && !is(v.type->at, "sampler") &&
        !is(v.type->at, "sampler1D"))
        REJECT(l, variable->at, "this is a %s, but channel %d has a texture for a %s",
               NAME_OF(l, v.type), s->channel, channel.sampler);
}

/* With no mesh, an input is a coordinate on a quad that covers the picture, or else white. `at` is
 * a GLSL variable's name, or an HLSL semantic. */
value sdf__varying(lowerer *l, const token *at, const type *t) {
    const char *text = at->name->text, *source = "sdf_texture_coordinate";
    if (is(at, "surfacePosition")) source = "sdf_surface_position";
    if (at->file->dialect == HLSL &&
        (!strncasecmp(text, "SV_Position", 11) || !strncasecmp(text, "VPOS", 4) ||
         !strncasecmp(text, "POSITION", 8)))
        source = "sdf_pixel_position";
    else if (!strncasecmp(text, "COLOR", 5) || sdf__is_among(at, "v_color vColor"))
        source = "sdf_vertex_color";
    if (!is_vector(t))
        REJECT(l, at, "an input must be a scalar or a vector, not %s", NAME_OF(l, t));
    return sdf__reshape(l, sdf__call_library(l, at, source, NULL), t);
}
