#ifndef SDF_RENDER_RENDERER_H
#define SDF_RENDER_RENDERER_H

#include "trace/wave.h"

#include <sdf/render.h>

/* Work in pieces of one wave each, which the threads share. */
typedef struct sdf_work {
    const sdf_scene *scene;
    sdf_vec2 resolution;
    size_t pieces;
    void (*run)(sdf_wave wave, const void *job, size_t piece);
    const void *job;
    bool traces; /* rays, which facts can save */
} sdf_work;

bool sdf__run_work(sdf_renderer *renderer, const sdf_work *work, sdf_error *error);

/* Settles SDF_BACKEND_WIDEST, and finds the instruction set. */
bool sdf__choose_backend(sdf_backend *backend, sdf_isa *isa, sdf_error *error);

#endif
