/* Work in pieces of one wave each, which a renderer's threads share. */
#ifndef SDF_RENDER_WORK_H
#define SDF_RENDER_WORK_H

#include "render/job.h"
#include "trace/wave.h"

typedef struct sdf_work {
    const sdf_scene *scene;
    sdf_vec2 resolution;
    size_t pieces;
    void (*run)(sdf_wave wave, const void *data, size_t piece);
    const void *data;
    bool traces;      /* rays, which facts can save */
    bool uses_camera; /* so the field's hooks run first */
    bool uses_survey; /* as rays and normals do */
} sdf_work;

/* Takes the renderer's turn, and reports progress up to the job's end. */
bool sdf__run_work(const sdf_job *job, const sdf_work *work, sdf_error *error);

#endif
