/* What a field that was compiled at run time has, besides its kernels. */
#ifndef SDF_FIELD_COMPILED_FIELD_H
#define SDF_FIELD_COMPILED_FIELD_H

#include "field/workspace.h"

#include <sdf/scene.h>

struct sdf_compiled_field {
    size_t workspace; /* bytes for each thread */

    /* The facts for the workspace's frame. Each thread may ask. */
    sdf_facts (*prove)(const sdf_scene *scene, sdf_workspace *workspace);
};

static inline size_t sdf__workspace_size(const sdf_field *field) {
    return field->compiled ? field->compiled->workspace : 0;
}

#endif
