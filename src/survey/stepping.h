/* From a survey to the way that a frame steps through its field. There are three:
 *
 *     plain      The field is a distance bound, and much the same far away. Rays are sphere traced,
 *                wherever they go.
 *     clipped    Far away it is gentler or steeper. They are sphere traced within the solid's box,
 *                and if it is steeper, with no step longer than its slope is known to hold.
 *     searched   The field jumps, its slope varies too much, or it is steeper and has no box. */
#ifndef SDF_SURVEY_STEPPING_H
#define SDF_SURVEY_STEPPING_H

#include "field/workspace.h"

#include <sdf/scene.h>

/* In radii of the scene: how far from the surface a survey's slope is known to hold. */
#define SDF_NEAR_SURFACE (1 / 6.0f)

bool sdf__is_plain(const sdf_survey *survey);

/* One that serves both moments. */
sdf_survey sdf__join_surveys(const sdf_survey *a, const sdf_survey *b);

/* Makes the scene's survey fit its field at the workspace's time. An earlier one stands for as long
 * as it is still safe, so that a film does not flicker and an export keeps the bits. */
void sdf__update_survey(sdf_workspace *workspace, sdf_scene *scene);

/* The scene must have a survey. */
sdf_stepping sdf__stepping_of(const sdf_scene *scene);

float sdf__shortest_normal_step(const sdf_scene *scene);

/* The march and the normals of a new scene, which are where a scene's own start from. While it has
 * them, the library marches and finds normals in its own way. */
sdf_automatic sdf__usual_march(sdf_vec3 center, float radius);
bool sdf__marches_automatically(const sdf_scene *scene);
bool sdf__finds_normals_automatically(const sdf_scene *scene);

#endif
