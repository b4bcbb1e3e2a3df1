#include "survey/survey.h"

#include "survey/stepping.h"
#include "survey/surveyor.h"

#include <sdf/math/noise.h>

enum { FINGERPRINT_POINTS = 32 };

/* A hash of the field's values at a few points. It is 0 if most of them are one value: a solid
 * could then move without changing any. */
static uint32_t fingerprint_of(sdf_workspace *workspace, const sdf_scene *scene) {
    sdf_prober prober = {&scene->field, .workspace = workspace};
    sdf_vec3 points[FINGERPRINT_POINTS];
    float values[FINGERPRINT_POINTS];
    for (int i = 0; i < FINGERPRINT_POINTS; i++)
        points[i] = sdf_along(scene->center, sdf__random_offset(&prober), 0.7f * scene->radius);
    sdf__probe(&prober, points, FINGERPRINT_POINTS, values);
    uint32_t hash = sdf_float_bits(scene->radius), previous = 0;
    int repeats = 0;
    for (int i = 0; i < FINGERPRINT_POINTS; i++) {
        /* Whatever the sign of a zero or a NaN. */
        uint32_t bits = sdf_float_bits(values[i] == values[i] ? values[i] + 0.0f : 0.0f);
        hash = sdf_hash(hash + bits);
        repeats += bits == previous;
        previous = bits;
    }
    return 4 * repeats > FINGERPRINT_POINTS ? 0 : hash;
}

/* Only a survey that keeps rays to a box can be made wrong by a mere move. */
bool sdf__survey_is_current(sdf_workspace *workspace, const sdf_scene *scene) {
    const sdf_survey *survey = &scene->automatic.survey;
    if (!survey->is_taken || (!survey->fingerprint && !sdf__is_plain(survey))) return false;
    return survey->fingerprint == fingerprint_of(workspace, scene);
}

sdf_survey sdf__take_survey(sdf_workspace *workspace, const sdf_scene *scene) {
    surveyor s = {.prober = {&scene->field, .workspace = workspace}, .radius = scene->radius};
    sdf_survey survey = {.is_taken = true, .radius = scene->radius};
    sdf__find_survey_points(&s, scene->center, &survey);
    survey.solid = s.crossed;
    sdf__survey_slopes(&s, &survey);
    sdf__survey_inside(&s, &survey);
    for (int i = 0; i < SDF_OCCLUSION_TAPS; i++)
        survey.rise[i] = sdf__rise_at(&s, &survey, sdf_occlusion_tap(i).x * scene->radius);
    bool has_inside = s.crossings >= s.count / 8;
    if (!has_inside) survey.grain = sdf_max(survey.grain, sdf__grain_of_dust(&s));
    if (survey.jumps) survey.thickness = sdf__chord_thickness(&s);
    survey.normal_step = sdf__clean_normal_step(&s, sdf__shortest_normal_step(scene));
    survey.glows = s.prober.saw_glow;
    survey.fingerprint = fingerprint_of(workspace, scene);
    return survey;
}

/* A solid far larger than the scene's sphere is marched as if it had no end. */
#define WIDEST_SOLID 16.0f

/* The survey's own points may lie on a part that the measuring missed. */
void sdf__note_end(sdf_survey *survey, const sdf_bounds *solid) {
    survey->has_end = solid && sdf__diagonal(*solid) < WIDEST_SOLID * survey->radius;
    survey->solid = survey->has_end ? sdf__join_bounds(*solid, survey->solid) : (sdf_bounds){0};
}

void sdf__seek_end(sdf_workspace *workspace, const sdf_scene *scene, sdf_survey *survey) {
    if (sdf__is_plain(survey) || scene->figure.is_figure) {
        sdf__note_end(survey, NULL);
        return;
    }
    sdf_extent extent;
    sdf__find_extent(&(sdf_prober){&scene->field, .workspace = workspace}, NULL, &extent);
    sdf__note_end(survey, extent.kind == SDF_BOUNDED ? &extent.bounds : NULL);
}
