/* What stills and films share: a scene and a shot, made ready for one file format. */
#ifndef SDF_OUTPUT_TAKE_H
#define SDF_OUTPUT_TAKE_H

#include "image/formats.h"

typedef struct sdf_take_plan {
    sdf_renderer *renderer;
    sdf_options options;
    const sdf_shot *shot;
    const sdf_format *format;
    sdf_image layout; /* with no buffers yet */
    bool all_passes;
} sdf_take_plan;

bool sdf__plan_take(sdf_take_plan *take, sdf_renderer *renderer, const sdf_scene *scene,
                    const sdf_shot *shot, const sdf_file *file, sdf_error *error);

size_t sdf__take_bytes(const sdf_take_plan *take);

/* All of the image lies in one block, which starts at its colour buffer. */
bool sdf__allocate_image(const sdf_take_plan *take, sdf_image *image, sdf_error *error);
void sdf__release_image(const sdf_take_plan *take, const sdf_image *image);

bool sdf__render_take(const sdf_take_plan *take, sdf_scene scene, const sdf_image *image,
                      sdf_error *error);

#endif
