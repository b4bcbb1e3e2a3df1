/* The points of the surface from which a survey measures, and the ways of sampling beside them. */
#ifndef SDF_SURVEY_SURVEYOR_H
#define SDF_SURVEY_SURVEYOR_H

#include "survey/walk.h"

enum { SURVEY_POINTS = 256 };

/* The lowest height at which the field is sampled, in radii of the scene. */
#define SURVEY_FIRST_HEIGHT 0x1p-8f

typedef struct surveyor {
    sdf_prober prober;
    float radius;
    float slack; /* how far a point may be off the surface */
    int count;
    int crossings;      /* of the points, those at which the field was seen to change sign */
    sdf_bounds crossed; /* around those */

    /* For each point: */
    sdf_vec3 at[SURVEY_POINTS];
    sdf_vec3 outside[SURVEY_POINTS]; /* a place just outside */
    sdf_vec3 normal[SURVEY_POINTS];
    float gradient[SURVEY_POINTS];      /* its length there; 0 if that could not be measured */
    sdf_vec3 on_surface[SURVEY_POINTS]; /* the gradient at the point itself */
    sdf_vec3 taps[SURVEY_POINTS];       /* the latest sample */
    float values[SURVEY_POINTS];        /* and the field there */
} surveyor;

/* surveyor.c. The first needs only the prober and the radius. It notes whether the field jumps, and
 * any grain that it took to find the points. */
void sdf__find_survey_points(surveyor *s, sdf_vec3 center, sdf_survey *survey);

/* Each sets the taps and the values. The second goes outwards, in a random direction. */
void sdf__probe_along_normals(surveyor *s, float height);
void sdf__probe_aside(surveyor *s, float height);

void sdf__find_gradients(surveyor *s, const sdf_vec3 *from, float step, sdf_vec3 *gradients);
float sdf__gradient_percentile(const surveyor *s, float share);

/* slopes.c: each fills in more of the survey, in this order. */
void sdf__survey_slopes(surveyor *s, sdf_survey *survey);
void sdf__survey_inside(surveyor *s, sdf_survey *survey);
float sdf__rise_at(surveyor *s, const sdf_survey *survey, float height);

/* fineness.c. The last two spoil the normals and the count. */
float sdf__grain_of_dust(surveyor *s);
float sdf__chord_thickness(surveyor *s);
float sdf__clean_normal_step(surveyor *s, float shortest);

#endif
