/* Windows Terminal. Its shaders filter the screen, which here is empty unless a texture is given.
 */
#include "hosts/hosts.h"

#define CAMPBELL_GREY (12.0f / 255.0f) /* the background of its default colour scheme */

/* clang-format off */
static const host_uniform TERMINAL_UNIFORMS[] = {
    {"Time",       .role = ROLE_TIME},
    {"Resolution", .role = ROLE_RESOLUTION},
    {"Scale",      ROLE_DEFAULT, HOST_VALUE(1), .is_common_word = true},
    {"Background", ROLE_DEFAULT, HOST_VALUE(CAMPBELL_GREY, CAMPBELL_GREY, CAMPBELL_GREY, 1),
                   .is_common_word = true},
    {0}};
/* clang-format on */

static const stock_texture TERMINAL_STOCK[] = {
    {"shaderTexture", {PATTERN_PLAIN, 1, 1, .tint = {12, 12, 12}}, .is_always_there = true}, {0}};

static bool is_for_terminal(const scanned_file *source) {
    return source->language->dialect == HLSL &&
           (sdf__first_mention(source, "PixelShaderSettings shaderTexture") ||
            (sdf__first_mention(source, "Time") && sdf__first_mention(source, "Resolution") &&
             sdf__first_mention(source, "Background")));
}

const shader_host sdf__windows_terminal = {TERMINAL_UNIFORMS, .stock = TERMINAL_STOCK,
                                           .has_no_mipmaps = true, .recognises = is_for_terminal};
