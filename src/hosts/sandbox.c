/* GLSL Sandbox. It draws into two 8-bit textures in turn, and a shader may read the other one. */
#include "hosts/hosts.h"

/* clang-format off */
static const host_uniform SANDBOX_UNIFORMS[] = {
    {"time",        .role = ROLE_TIME},
    {"resolution",  .role = ROLE_RESOLUTION},
    {"mouse",       ROLE_DEFAULT, HOST_VALUE(0.5f, 0.5f)},
    {"surfaceSize", ROLE_ASPECT,  HOST_VALUE(1, 1)},
    {0}};
/* clang-format on */

/* The site names only the first. But it binds that to unit 0, which every sampler starts with, and
 * these are the other names that its users choose. */
static const char BACK_BUFFER_NAMES[] = "backbuffer backBuffer BackBuffer bb";

static const token *back_buffer_sampler(const scanned_file *source) {
    for (const token *t = source->all.at + 1; t < source->all.at + source->all.count; t++)
        if (is(t - 1, "sampler2D") && sdf__is_among(t, BACK_BUFFER_NAMES) && is(t + 1, ";"))
            return t;
    return NULL;
}

static bool is_for_sandbox(const scanned_file *source) {
    return source->language->dialect == GLSL && back_buffer_sampler(source);
}

static void describe_sandbox(effect *e, const scanned_file *source) {
    sdf__add_named_input(source->arena, e->passes.at,
                         (effect_input){.sampler = back_buffer_sampler(source)->name->text,
                                        .source = INPUT_BUFFER,
                                        .sampling = {SDF_TEXTURE_2D, .filter = SDF_FILTER_NEAREST,
                                                     .wrap = SDF_WRAP_CLAMP}});
    sdf__add_back_buffer(source->arena, e, (pass_target){.format = TEXEL_RGBA8});
}

const shader_host sdf__glsl_sandbox = {SANDBOX_UNIFORMS, .recognises = is_for_sandbox,
                                       .describe = describe_sandbox};
