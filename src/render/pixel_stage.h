/* A stage that colours pixels by itself, with no field and no tracer. */
#ifndef SDF_RENDER_PIXEL_STAGE_H
#define SDF_RENDER_PIXEL_STAGE_H

#include "render/job.h"
#include "trace/wave.h"

/* A tile, to go into planes with rows of SDF_TILE lanes from the top. */
typedef struct sdf_pixel_batch {
    sdf_workspace *workspace;
    int left, top; /* the first lane's pixel, from the picture's bottom left */
    int width, height;
    sdf_vec2 within;
    float *planes[4]; /* the colour; then 1 if the pixel is there, or 0 if it was discarded */
} sdf_pixel_batch;

struct sdf_pixel_stage {
    sdf_kernel *draw;
    void *data;
    size_t instance_size; /* of the instance whose owner is `data` */
    bool is_data;         /* all four planes are stored as they are */

    /* Optional: does what a frame needs first. It may change that frame's scene, and leaves in
     * `job` the part that remains. */
    bool (*prepare)(void *data, sdf_job *job, sdf_scene *scene, const sdf_shot *shot,
                    sdf_error *error);
};

#endif
