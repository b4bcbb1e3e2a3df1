/* What stills and films share: a shot, made ready for one file format, and the job that draws it.
 */
#ifndef SDF_OUTPUT_PLAN_H
#define SDF_OUTPUT_PLAN_H

#include "image/formats.h"
#include "render/job.h"

typedef struct sdf_output_plan {
    sdf_options options; /* the renderer's */
    const sdf_shot *shot;
    const sdf_format *format;
    sdf_image layout;    /* with no buffers yet */
    bool all_passes;     /* and not only the colour */
    double render_share; /* of one picture's progress; encoding has the rest */
} sdf_output_plan;

/* Checks all that can be checked before rendering. */
bool sdf__plan_output(sdf_output_plan *plan, const sdf_job *job, const sdf_scene *scene,
                      const sdf_shot *shot, const sdf_file *file, sdf_error *error);

size_t sdf__planned_bytes(const sdf_output_plan *plan);

/* All of the image lies in one block, which starts at its colour buffer. */
bool sdf__allocate_image(const sdf_output_plan *plan, sdf_image *image, sdf_error *error);
void sdf__release_image(const sdf_output_plan *plan, const sdf_image *image);

bool sdf__render_planned(const sdf_output_plan *plan, const sdf_job *job, sdf_scene scene,
                         const sdf_image *image, sdf_error *error);

/* Progress reaches 1 only when the files are in place. So all of the work runs in this part of the
 * job, and sdf__end_output then reports the rest. */
sdf_job sdf__output_work(const sdf_job *job);
void sdf__end_output(const sdf_job *job);

/* For encoding on the job's own thread, as all of that job. */
sdf_encoding_listener sdf__job_listener(sdf_job *job);
sdf_encoding_threads sdf__job_threads(sdf_job *job);

#endif
