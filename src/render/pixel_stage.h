/* A stage that colours pixels by itself, with no field and no tracer. */
#ifndef SDF_RENDER_PIXEL_STAGE_H
#define SDF_RENDER_PIXEL_STAGE_H

#include "render/job.h"
#include "trace/wave.h"

#include <sdf/shader.h>

/* The colour; then the alpha, which unless the stage has its own is 1 if the pixel is there and 0
 * if it was discarded. A buffer may want the latter as well, in a fifth plane. */
enum { PIXEL_PLANES = 5 };

/* A tile, to go into planes with rows of SDF_TILE lanes from the top. */
typedef struct sdf_pixel_batch {
    sdf_workspace *workspace;
    int left, top; /* the first lane's pixel, from the picture's bottom left */
    int width, height;
    sdf_vec2 within;
    float *planes[PIXEL_PLANES]; /* those after the first may be NULL */
} sdf_pixel_batch;

struct sdf_pixel_stage {
    sdf_kernel *draw;
    void *data;
    size_t instance_size; /* of the instance whose owner is `data` */

    /* Optional: does what a frame needs first. It may change that frame's scene, and leaves in
     * `job` the part that remains. */
    bool (*prepare)(void *data, sdf_job *job, sdf_scene *scene, const sdf_shot *shot,
                    sdf_error *error);

    /* Optional: hears of each picture that has NaN pixels. */
    void (*note_nans)(void *data, const sdf_nan_pixels *found);

    sdf_kernel *draw_cost; /* optional: as `draw`, into one plane */
};

#endif
