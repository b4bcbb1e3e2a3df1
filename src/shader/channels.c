#include "base/image.h"
#include "shader/footprints.h"
#include "shader/shader.h"

static texture_size size_of_texture(placed_texture t) {
    if (t.kind == SDF_TEXTURE_NONE || t.kind == SDF_TEXTURE_BLACK) return (texture_size){0};
    return (texture_size){t.width, t.height, t.kind == SDF_TEXTURE_CUBE ? 1 : t.depth};
}

placed_texture sdf__channel_texture(const pass *p, int number) {
    if (number < 0) return black_texture(SDF_TEXTURE_BLACK);
    const pass_step *step = &p->shader->buffers.step;
    int own = number - CALLERS_CHANNELS;
    if (own >= 0 && own < (int)SDF_COUNT(step->inputs) && step->inputs[own].kind)
        return step->inputs[own];
    const channel *c = &p->channels[number];
    return c->buffer == NO_BUFFER
               ? c->texture
               : sdf__buffer_picture(&p->shader->buffers, c->buffer, c->is_previous);
}

texture_size sdf__channel_size(const pass *p, int number, const sdf_view *view) {
    if (number < 0) return (texture_size){0};
    const channel *c = &p->channels[number];
    return c->buffer == NO_BUFFER ? c->size
                                  : sdf__buffer_size(&p->shader->buffers, c->buffer, view);
}

/* Copying */

static bool is_same_copy(const copied_texture *a, const copied_texture *b) {
    const sdf_texture *s = &a->source, *t = &b->source;
    const stand_in *x = &a->stand_in, *y = &b->stand_in;
    bool is_same_origin =
        a->file || b->file
            ? a->file && b->file && strcmp(a->file, b->file) == 0
            : s->pixels == t->pixels && s->width == t->width && s->height == t->height &&
                  s->depth == t->depth && s->format == t->format && x->pattern == y->pattern &&
                  x->width == y->width && x->height == y->height && x->depth == y->depth &&
                  memcmp(x->tint, y->tint, sizeof x->tint) == 0;
    return is_same_origin && s->kind == t->kind && s->filter == t->filter && s->wrap == t->wrap &&
           s->srgb == t->srgb && a->how.is_bottom_first == b->how.is_bottom_first &&
           a->how.has_only_red == b->how.has_only_red && a->how.swaps_poles == b->how.swaps_poles;
}

/* Asks the caller for a file. It leaves the pixels NULL if there is none. */
static void find_texture(const binder *b, const effect_input *input, sdf_texture *texture) {
    const sdf_shader_options *o = &b->shader->options;
    bool (*find)(void *, const char *, sdf_texture *, sdf_error *) =
        input->source == INPUT_MEDIA ? o->find_media : o->find_picture;
    if (find && !find(o->host, input->name, texture, b->scratch->error)) sdf__escape(b->scratch);
}

/* Gives the channel the texels of `wanted`: its file's, its stand-in's or its own. `input` may be
 * NULL. Returns false if there is no such file. */
static bool fill_channel(binder *b, channel *c, copied_texture wanted, const effect_input *input) {
    const shader_host *h = b->effect->host;
    bool is_upright =
        wanted.source.kind == SDF_TEXTURE_2D && b->dialect == GLSL && !(h && h->loads_top_first);
    wanted.how = (texture_loading){is_upright != wanted.source.flip, input && input->has_only_red,
                                   input && input->swaps_poles};
    int i = 0;
    while (i < b->copies.count && !is_same_copy(&b->copies.at[i], &wanted)) i++;
    if (i == b->copies.count) {
        sdf_texture texture = wanted.source;
        if (wanted.stand_in.width) sdf__draw_stand_in(b->scratch, wanted.stand_in, &texture);
        if (wanted.file && input) find_texture(b, input, &texture);
        if (wanted.file && !texture.pixels && texture.kind != SDF_TEXTURE_BLACK) return false;
        wanted.placed = sdf__copy_texture(&b->shader->textures, &texture, wanted.how);
        if (texture.filter != SDF_FILTER_NEAREST)
            sdf__add_footprints(&b->shader->textures, &wanted.placed, texture.wrap);
        SDF_PUSH(b->scratch, b->copies, wanted);
    }
    c->state = CHANNEL_BOUND;
    c->texture = b->copies.at[i].placed;
    c->kind = c->texture.kind;
    c->size = size_of_texture(c->texture);
    return true;
}

/* Binding */

static lang_channel lowered_as(const sdf_texture *t) {
    return (lang_channel){
        .sampler = sampler_type_of(t->kind), .filter = t->filter, .wrap = t->wrap};
}

static sdf_texture as_host_loads(const binder *b, sdf_texture t) {
    const shader_host *h = b->effect->host;
    if (t.filter != SDF_FILTER_HOST) return t;
    t.filter = h && h->has_no_mipmaps ? SDF_FILTER_LINEAR : SDF_FILTER_MIPMAP;
    t.srgb |= h && h->decodes_srgb && !sdf__is_float(t.format);
    return t;
}

static lang_channel bind_callers(binder *b, channel *c, const sdf_texture *given) {
    sdf_texture texture = as_host_loads(b, *given);
    fill_channel(b, c, (copied_texture){.source = texture}, NULL);
    c->feed = given->kind == SDF_TEXTURE_BLACK ? "zeros" : "the texture that was given";
    return lowered_as(&texture);
}

static lang_channel bind_buffer(binder *b, channel *c, const effect_input *input) {
    c->state = CHANNEL_BOUND;
    c->kind = input->sampling.kind;
    c->feed = "a buffer that nothing draws";
    if (input->buffer == NO_BUFFER) return lowered_as(&input->sampling);
    const effect_pass *drawer = &b->effect->passes.at[input->buffer];
    c->buffer = input->buffer;
    c->is_previous = input->is_previous;
    c->has_mipmaps = input->sampling.filter == SDF_FILTER_MIPMAP;
    c->size = (texture_size){drawer->target.width, drawer->target.height, drawer->target.width > 0};
    c->feed = sdf__format(&b->shader->arena, "%s", drawer->name);
    return lowered_as(&input->sampling);
}

static lang_channel bind_input(binder *b, channel *c, const effect_input *input) {
    const sdf_shader_options *o = &b->shader->options;
    sdf_arena *keep = &b->shader->arena;
    sdf_texture_kind other = o->other_channels.kind;
    const char *called = input->source == INPUT_CAMERA ? "a camera" : input->name;
    c->feed = sdf__format(keep, "%s", called);
    c->kind = input->sampling.kind;
    c->size = (texture_size){input->stand_in.width, input->stand_in.height,
                             max_int(input->stand_in.depth, 1)};
    if ((input->source == INPUT_MEDIA || input->source == INPUT_FILE) &&
        fill_channel(b, c, (copied_texture){input->name, .source = input->sampling}, input))
        return lowered_as(&input->sampling);
    bool is_idle = input->source == INPUT_IDLE;
    if (!is_idle && !o->stand_ins &&
        (other == SDF_TEXTURE_BLACK || other == input->sampling.kind)) {
        lang_channel bound = bind_callers(b, c, &o->other_channels);
        bound.sampler = sampler_type_of(input->sampling.kind);
        return bound;
    }
    if (!is_idle && o->stand_ins) c->feed = sdf__format(keep, "a stand-in for %s", called);
    if (is_idle || o->stand_ins || input->source == INPUT_CAMERA)
        c->state = CHANNEL_TO_MAKE_UP;
    else if (input->source != INPUT_MEDIA)
        c->size = (texture_size){0};
    return lowered_as(&input->sampling);
}

/* The last that the pass lists for it, or NULL. */
static const effect_input *input_on(const effect_pass *from, int number) {
    for (int i = from->inputs.count - 1; i >= 0; i--)
        if (from->inputs.at[i].channel == number) return &from->inputs.at[i];
    return NULL;
}

static sdf_texture usual_sampling(const binder *b) {
    return as_host_loads(b, (sdf_texture){.format = SDF_RGBA8, .filter = SDF_FILTER_HOST});
}

static lang_channel bind_channel(binder *b, channel *c, int number, const effect_input *input) {
    const sdf_shader_options *o = &b->shader->options;
    bool is_callers = number < CALLERS_CHANNELS;
    *c = (channel){CHANNEL_MISSING, black_texture(SDF_TEXTURE_BLACK), NO_BUFFER,
                   .plays = input && input->plays, .feed = "nothing"};
    if (input && input->source == INPUT_BUFFER) return bind_buffer(b, c, input);
    if (is_callers && o->channels[number].kind) return bind_callers(b, c, &o->channels[number]);
    if (input) return bind_input(b, c, input);
    if (b->effect->lists_all_inputs) {
        c->state = CHANNEL_TO_MAKE_UP;
        return lowered_as(&(sdf_texture){0});
    }
    if (is_callers && o->other_channels.kind) return bind_callers(b, c, &o->other_channels);
    sdf_texture sampling = usual_sampling(b);
    return lowered_as(&sampling);
}

void sdf__bind_channels(binder *b, pass *p, const effect_pass *from,
                        lang_channel for_lowering[MAX_CHANNELS]) {
    p->channels = SDF_NEW(&b->shader->arena, channel, MAX_CHANNELS);
    for (int i = 0; i < MAX_CHANNELS; i++)
        for_lowering[i] = bind_channel(b, &p->channels[i], i, input_on(from, i));
}

/* After lowering */

/* A channel that its host leaves empty reads as OpenGL's unbound unit does: black and opaque. */
static void make_up_input(binder *b, channel *c, const effect_input *input) {
    copied_texture wanted = {.stand_in = {PATTERN_PLAIN, .width = 1, .height = 1},
                             .source = {.kind = SDF_TEXTURE_2D}};
    texture_size told = c->size;
    if (input) wanted = (copied_texture){.stand_in = input->stand_in, .source = input->sampling};
    if (input && input->source == INPUT_CAMERA && !b->shader->options.stand_ins)
        wanted.stand_in = (stand_in){PATTERN_PLAIN, .width = told.width, .height = told.height};
    fill_channel(b, c, wanted, input);
    c->size = told;
}

/* For a sampler that names no file: the host's stock texture of that name, or one for its type.
 * Shadertoy's channels, which have no type of their own, mostly want its RGBA noise. */
static void make_up_by_sampler(binder *b, channel *c, const uniform *sampler) {
    const shader_host *h = b->effect->host;
    const stock_texture *stock = h ? h->stock : NULL;
    while (stock && stock->sampler && strcmp(stock->sampler, sampler->name) != 0) stock++;
    bool is_stock = stock && stock->sampler;
    if (!b->shader->options.stand_ins && !(is_stock && stock->is_always_there)) return;
    const char *declared = sampler->type->name;
    copied_texture wanted = {.source = usual_sampling(b)};
    wanted.source.kind = strstr(declared, "Cube")    ? SDF_TEXTURE_CUBE
                         : strstr(declared, "3D")    ? SDF_TEXTURE_3D
                         : strstr(declared, "Array") ? SDF_TEXTURE_ARRAY
                                                     : SDF_TEXTURE_2D;
    wanted.stand_in = sdf__usual_stand_in(wanted.source.kind);
    if (is_stock && wanted.source.kind == SDF_TEXTURE_2D) wanted.stand_in = stock->stand_in;
    if (!is_stock && strcmp(declared, "sampler") == 0) {
        wanted.stand_in = (stand_in){PATTERN_NOISE, .width = 256, .height = 256};
        wanted.source.flip = true;
    }
    fill_channel(b, c, wanted, NULL);
    c->feed = "a stand-in";
}

void sdf__fill_read_channels(binder *b, pass *p, const effect_pass *from,
                             const uniform_table *declared) {
    for (int i = 0; i < declared->uniforms.count; i++) {
        const uniform *u = &declared->uniforms.at[i];
        if (u->role != ROLE_SAMPLER || !u->is_read || u->channel < 0) continue;
        channel *c = &p->channels[u->channel];
        const effect_input *input = input_on(from, u->channel);
        c->is_read = true;
        if (c->state == CHANNEL_TO_MAKE_UP) make_up_input(b, c, input);
        if (c->state == CHANNEL_MISSING && !input) make_up_by_sampler(b, c, u);
        if (c->state == CHANNEL_MISSING)
            SDF_PUSH(b->scratch, b->missing, (missing_texture){u, input});
    }
}
