/* The scene that a field gets with no further work: where to look from, and a studio's light. */
#ifndef SDF_QUERY_FRAMING_H
#define SDF_QUERY_FRAMING_H

#include "base/cancel.h"

#include <sdf/scene.h>

typedef struct sdf_framing {
    float from, to; /* the span of time that it must suit */
    bool is_figure;

    /* Optional: the bounds at the time of that frame, in place of measured ones. */
    sdf_bounds (*given_bounds)(struct sdf_workspace *workspace, const void *data);
    const void *data;

    const sdf_allocator *allocator; /* or NULL */
    sdf_cancel_token cancel;
} sdf_framing;

/* The scene is at the time `from`. Sets `solid` to a box that may hold all of the solid, or that is
 * empty if there is no such box. Even a failure leaves some scene. */
bool sdf__frame_field(const sdf_field *field, const sdf_framing *how, sdf_scene *scene,
                      sdf_bounds *solid, sdf_error *error);

/* default_scene.c, in the library's floating-point mode: on a floor at the bounds' lowest point. */
sdf_scene sdf__scene_around(const sdf_field *field, sdf_bounds bounds, float radius);

/* The default camera, in radians: a three-quarter view from above, through a mild telephoto lens.
 */
#define SDF_YAW 0.55f
#define SDF_PITCH 0.42f
#define SDF_FIELD_OF_VIEW 0.55f

#endif
