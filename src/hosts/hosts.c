#include "hosts/hosts.h"

#include "base/memory.h"

#include <stdlib.h>
#include <strings.h>

/* clang-format off */
/* What our own prelude reads, and the spellings that WebGL pages commonly use. */
static const host_uniform OTHER_UNIFORMS[] = {
    {"sdf_resolution",      .role = ROLE_RESOLUTION},
    {"uTime",               .role = ROLE_TIME},
    {"uResolution",         .role = ROLE_RESOLUTION},
    {0}};

/* Direct3D's effect files mark their uniforms, as in `float t : TIME`. There is no mesh to move. */
static const host_uniform SEMANTICS[] = {
    {"TIME",                .role = ROLE_TIME},
    {"TIME0_X",             .role = ROLE_TIME},
    {"ELAPSEDTIME",         .role = ROLE_TIME_STEP},
    {"FRAMENUMBER",         .role = ROLE_FRAME},
    {"VIEWPORTPIXELSIZE",   .role = ROLE_RESOLUTION},
    {"VIEWPORTDIMENSIONS",  .role = ROLE_RESOLUTION},
    {"RESOLUTION",          .role = ROLE_RESOLUTION},
    {"MOUSEPOSITION",       .role = ROLE_DEFAULT},
    {"WORLD",               .role = ROLE_IDENTITY},
    {"VIEW",                .role = ROLE_IDENTITY},
    {"PROJECTION",          .role = ROLE_IDENTITY},
    {"WORLDVIEW",           .role = ROLE_IDENTITY},
    {"VIEWPROJECTION",      .role = ROLE_IDENTITY},
    {"WORLDVIEWPROJECTION", .role = ROLE_IDENTITY},
    {0}};
/* clang-format on */

static const shader_host OTHER_HOSTS = {.uniforms = OTHER_UNIFORMS};

/* The first that recognises a file has it. */
static const shader_host *const HOSTS[] = {
    &sdf__vs_code,      &sdf__bonzomatic, &sdf__glsl_viewer, &sdf__windows_terminal,
    &sdf__glsl_sandbox, &sdf__shadertoy,  &OTHER_HOSTS};

static bool fits_pattern(const char *called, const char *pattern) {
    size_t before = strcspn(pattern, "*"), length = strlen(called);
    if (!pattern[before]) return strcmp(called, pattern) == 0;
    size_t after = strlen(pattern + before + 1);
    return length > before + after && strncmp(called, pattern, before) == 0 &&
           strcmp(called + length - after, pattern + before + 1) == 0;
}

const host_uniform *sdf__host_uniform(const shader_host *known, const char *called,
                                      const char *semantic, int size) {
    for (const host_uniform *u = SEMANTICS; semantic && u->name; u++)
        if (strcasecmp(u->name, semantic) == 0) return u;
    for (size_t i = 0; i < SDF_COUNT(HOSTS); i++)
        for (const host_uniform *u = HOSTS[i]->uniforms; u->name; u++)
            if (*u->name == *called && fits_pattern(called, u->name) &&
                (!u->count || u->count == size) && (!u->is_common_word || HOSTS[i] == known))
                return u;
    return NULL;
}

int sdf__number_after(const char *called, const char *prefix) {
    enum { MOST_DIGITS = 4 };
    if (strncmp(called, prefix, strlen(prefix)) != 0) return -1;
    const char *digits = called + strlen(prefix);
    size_t count = strspn(digits, "0123456789");
    return count && count <= MOST_DIGITS && !digits[count] ? (int)strtol(digits, NULL, 10) : -1;
}

int sdf__numbered_channel(const char *sampler) {
    for (size_t i = 0; i < SDF_COUNT(HOSTS); i++) {
        const char *prefix = HOSTS[i]->numbered_sampler;
        int number = prefix ? sdf__number_after(sampler, prefix) : -1;
        if (number >= 0 && number < CALLERS_CHANNELS) return number;
    }
    return ANY_CHANNEL;
}

effect sdf__describe_file(const scanned_file *source) {
    effect e = {0};
    SDF_PUSH(source->arena, e.passes,
             (effect_pass){.code = source->text, .folder = source->folder});
    for (size_t i = 0; i < SDF_COUNT(HOSTS) && !e.host; i++)
        if (HOSTS[i]->recognises && HOSTS[i]->recognises(source)) e.host = HOSTS[i];
    if (e.host && e.host->describe) e.host->describe(&e, source);
    return e;
}

void sdf__add_named_input(sdf_arena *arena, effect_pass *p, effect_input input) {
    input.channel = CALLERS_CHANNELS;
    for (int i = 0; i < p->inputs.count; i++)
        input.channel += p->inputs.at[i].channel >= CALLERS_CHANNELS;
    SDF_ASSERT(input.channel < MAX_CHANNELS);
    SDF_PUSH(arena, p->inputs, input);
}

void sdf__add_back_buffer(sdf_arena *arena, effect *e, pass_target target) {
    int number = e->passes.count - 1;
    effect_pass picture = e->passes.at[number], *copy = &e->passes.at[number];
    copy->name = "the previous frame";
    copy->target = target;
    copy->is_back_buffer = true;
    SDF_COPY_LIST(arena, picture.inputs, copy->inputs);
    for (effect_input *in = picture.inputs.at; in != SDF_LIST_END(picture.inputs); in++)
        in->is_previous = in->source == INPUT_BUFFER && in->buffer == number;
    SDF_PUSH(arena, e->passes, picture);
}
