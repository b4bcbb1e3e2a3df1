/* Bonzomatic, with OpenGL or Direct3D 11. Both load a picture from its top row, as sRGB, and both
 * have v = 0 at the bottom of the screen. After each frame it copies the screen to a texture. */
#include "hosts/hosts.h"

#include "base/memory.h"

/* clang-format off */
static const host_uniform BONZOMATIC_UNIFORMS[] = {
    {"fGlobalTime",  .role = ROLE_TIME},
    {"v2Resolution", .role = ROLE_RESOLUTION},
    {"fFrameTime",   .role = ROLE_TIME_STEP},
    {0}};

static const stock_texture BONZOMATIC_STOCK[] = {
    {"texChecker", .stand_in = {PATTERN_CHECKER, .width = 256, .height = 256}},
    {"texNoise",   .stand_in = {PATTERN_CLOUDS, 512, 512, .tint = {128, 128, 128}}},
    {"texTex1",    .stand_in = {PATTERN_STONES, 1024, 1024, .tint = {150, 135, 115}}},
    {"texTex2",    .stand_in = {PATTERN_CLOUDS, 1024, 1024, .tint = {135, 100, 75}}},
    {"texTex3",    .stand_in = {PATTERN_WOOD, 1024, 1024, .tint = {150, 105, 65}}},
    {"texTex4",    .stand_in = {PATTERN_CLOUDS, 1024, 1024, .tint = {105, 120, 90}}},
    {0}};
/* clang-format on */

static bool is_for_bonzomatic(const scanned_file *source) {
    return sdf__first_mention(source, "fGlobalTime v2Resolution texFFT texFFTSmoothed "
                                      "texFFTIntegrated texPreviousFrame");
}

static void describe_bonzomatic(effect *e, const scanned_file *source) {
    static const char *const SPECTRA[] = {"texFFT", "texFFTSmoothed", "texFFTIntegrated"};
    enum { FFT_BINS = 1024 };
    sdf_texture linear = {SDF_TEXTURE_2D, .filter = SDF_FILTER_LINEAR};
    for (size_t i = 0; i < SDF_COUNT(SPECTRA); i++)
        sdf__add_named_input(
            source->arena, e->passes.at,
            (effect_input){.sampler = SPECTRA[i],
                           .source = INPUT_IDLE,
                           .name = "silence",
                           .sampling = linear,
                           .stand_in = {PATTERN_PLAIN, .width = FFT_BINS, .height = 1}});
    sdf__add_named_input(
        source->arena, e->passes.at,
        (effect_input){.sampler = "texPreviousFrame", .source = INPUT_BUFFER, .sampling = linear});
    bool is_direct3d = source->language->dialect == HLSL;
    sdf__add_back_buffer(source->arena, e,
                         (pass_target){.format = is_direct3d ? TEXEL_RGBA8 : TEXEL_RGB8,
                                       .is_top_first = is_direct3d});
}

const shader_host sdf__bonzomatic = {BONZOMATIC_UNIFORMS,
                                     .stock = BONZOMATIC_STOCK,
                                     .loads_top_first = true,
                                     .has_no_mipmaps = true,
                                     .decodes_srgb = true,
                                     .v_runs_up = true,
                                     .recognises = is_for_bonzomatic,
                                     .describe = describe_bonzomatic};
