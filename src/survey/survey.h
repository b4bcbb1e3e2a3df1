/* Measures how a field behaves near its surface, for the automatic march and the default lighting.
 *
 * Walkers find a few hundred points of the surface. From each, the field is sampled at known
 * distances: outwards, inwards and aside. Only ratios of values decide anything, so a field and any
 * multiple of it get the same march and the same light.
 *
 *     probe.h      samples a field at loose points
 *     walk.h       finds points on its surface
 *     strays.h     finds small parts that walkers would miss
 *     extent.h     finds the box around the surface, at any size and place
 *     surveyor.h   the points that are measured from, with slopes.c and fineness.c
 *     stepping.h   what the march makes of a survey */
#ifndef SDF_SURVEY_SURVEY_H
#define SDF_SURVEY_SURVEY_H

#include "survey/extent.h"

/* Around the scene's sphere, at the workspace's time. It does not look for the solid's end. */
sdf_survey sdf__take_survey(sdf_workspace *workspace, const sdf_scene *scene);

/* Each adds that to a survey. `solid` is NULL if there is none. The second looks for it, unless the
 * march has no need of it. */
void sdf__note_end(sdf_survey *survey, const sdf_bounds *solid);
void sdf__seek_end(sdf_workspace *workspace, const sdf_scene *scene, sdf_survey *survey);

/* Whether the field still has the values that it had at a few points of the survey. */
bool sdf__survey_is_current(sdf_workspace *workspace, const sdf_scene *scene);

#endif
