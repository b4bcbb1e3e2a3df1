#include "output/take.h"

#include "base/error.h"
#include "base/image.h"
#include "base/memory.h"
#include "render/check.h"

bool sdf__plan_take(sdf_take_plan *take, sdf_renderer *renderer, const sdf_scene *scene,
                    const sdf_shot *shot, const sdf_file *file, sdf_error *error) {
    if (!renderer) return sdf__fail(error, SDF_INVALID, "the renderer is NULL");
    if (!sdf__check_scene(scene, error) || !sdf__check_shot(shot, error)) return false;
    if (shot->composite)
        return sdf__fail(
            error, SDF_INVALID,
            "a file has nothing to composite over; use sdf_render_shot and sdf_write_image");
    const sdf_format *format =
        sdf__choose_format(file, shot->region.width, shot->region.height, error);
    if (!format) return false;
    if (scene->transparent && !sdf__has_alpha(format->transparent))
        return sdf__fail(error, SDF_INVALID, "%s has no transparency; write PNG or OpenEXR",
                         format->name);
    *take = (sdf_take_plan){
        .renderer = renderer,
        .options = sdf_renderer_options(renderer),
        .shot = shot,
        .format = format,
        .layout = sdf_make_image(shot->region.width, shot->region.height,
                                 scene->transparent ? format->transparent : format->opaque, NULL),
        .all_passes = format->linear && shot->pass == SDF_PASS_COLOR && !scene->pixels,
    };
    return true;
}

static size_t buffer_bytes(const sdf_take_plan *take, sdf_pass pass) {
    bool wanted = pass == SDF_PASS_COLOR || take->all_passes;
    return wanted ? (size_t)sdf__stride(&take->layout, pass) * (size_t)take->layout.height : 0;
}

size_t sdf__take_bytes(const sdf_take_plan *take) {
    size_t bytes = 0;
    for (sdf_pass pass = SDF_PASS_COLOR; pass < SDF_PASS_SLICE; pass++)
        bytes += buffer_bytes(take, pass);
    return bytes;
}

bool sdf__allocate_image(const sdf_take_plan *take, sdf_image *image, sdf_error *error) {
    *image = take->layout;
    char *block = sdf__allocate(&take->options.allocator, 1, sdf__take_bytes(take), error);
    if (!block) return false;
    for (sdf_pass pass = SDF_PASS_COLOR; pass < SDF_PASS_SLICE; pass++) {
        if (buffer_bytes(take, pass)) image->buffers[pass].pixels = block;
        block += buffer_bytes(take, pass);
    }
    return true;
}

void sdf__release_image(const sdf_take_plan *take, const sdf_image *image) {
    sdf__release(&take->options.allocator, image->buffers[SDF_PASS_COLOR].pixels);
}

bool sdf__render_take(const sdf_take_plan *take, sdf_scene scene, const sdf_image *image,
                      sdf_error *error) {
    if (take->format->linear) scene.lighting.tone_map = scene.lighting.srgb = false;
    return sdf_render_shot(take->renderer, &scene, take->shot, image, error);
}
