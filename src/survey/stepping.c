#include "survey/stepping.h"

#include "survey/survey.h"

/* Lengths here are in radii of the scene. A hit is about a tenth of a pixel of the default picture
 * deep. A search goes on to a finer one, since its field's gradient may all but vanish. */
#define TOLERANCE 3e-4f
#define SEARCH_TOLERANCE 6e-5f

enum { TRACED_STEPS = 256 };

/* Normals by sign need a wider path, around a hit that is within a hundredth of it. */
#define SIGN_NORMAL_STEP 2e-3f
#define SIGN_TOLERANCE 2e-5f

/* What a search takes the solid's thin parts to be, at least and at most. With this many strides in
 * one, under 1% of rays clip a corner unseen. */
#define THINNEST (1 / 192.0f)
#define THICKEST (1 / 24.0f)
#define STRIDES_IN_THIN_PART 2.5f

/* Around the measured box, for parts that the measuring missed, and for motion. */
#define BOX_MARGIN 0.1f

/* Sphere tracing slows by the ratio of the greatest slope to the least. Past this, a search is as
 * quick. */
#define MAX_SLOPE_RATIO 6.0f

/* Where rays go far, a search's stride grows to this share of the way: some four pixels. Within a
 * box it need only keep clear of the spacing of floats. */
#define FAR_WIDENING (1 / 256.0f)
#define NEAR_WIDENING 0x1p-19f

/* A field that grows as a distance does is gentle only in places. A fractal's dust, and any sheet
 * with no inside, can only be found by sphere tracing. */
static bool suits_tracing(const sdf_survey *s) {
    bool is_even = MAX_SLOPE_RATIO * s->min_slope >= s->max_slope;
    return !s->jumps && (is_even || s->is_fractal || s->grows_evenly || s->thickness == 0);
}

bool sdf__is_plain(const sdf_survey *survey) {
    return survey->holds_far && suits_tracing(survey) && 2 * survey->far_slope > survey->max_slope;
}

static float float_spacing_in(const sdf_scene *scene) {
    return sdf__float_spacing(sdf__largest(scene->center) + scene->radius);
}

/* A whole number of floats, so that far from the origin each tap lies where it should. */
float sdf__shortest_normal_step(const sdf_scene *scene) {
    float spacing = float_spacing_in(scene);
    return spacing * sdf_ceil(0.5f * TOLERANCE * scene->radius / spacing);
}

static float tolerance_of(const sdf_survey *survey) {
    return survey->jumps ? SIGN_TOLERANCE : suits_tracing(survey) ? TOLERANCE : SEARCH_TOLERANCE;
}

sdf_stepping sdf__stepping_of(const sdf_scene *scene) {
    const sdf_survey *survey = &scene->automatic.survey;
    float radius = scene->radius, spacing = float_spacing_in(scene);
    bool clips = !sdf__is_plain(survey) && survey->has_end;
    bool is_traced = (survey->holds_far || clips) && suits_tracing(survey);
    sdf_bounds box = sdf__grown(survey->solid, BOX_MARGIN * radius);
    float thin = sdf_clamp(survey->thickness, THINNEST * radius, THICKEST * radius);
    sdf_stepping s = {.clips = clips,
                      .low = box.low,
                      .high = box.high,
                      .per_value = 1 / survey->max_slope,
                      .per_inner_value = 1 / survey->max_inner_slope,
                      .max_step = survey->has_gaps ? thin : SDF_NEAR_SURFACE * radius,
                      .tolerance = sdf_max(tolerance_of(survey) * radius, survey->grain) + spacing,
                      .traced_steps = is_traced ? TRACED_STEPS : 0,
                      .stride = thin / STRIDES_IN_THIN_PART,
                      .shadow_stride = thin,
                      .widening = clips ? NEAR_WIDENING : FAR_WIDENING,
                      .normal_step = sdf_max(survey->normal_step, 0.5f * survey->grain),
                      .normals_by_sign = survey->jumps};
    if (is_traced && survey->holds_far) s.max_step = SDF_INFINITY;
    if (survey->jumps) s.normal_step = SIGN_NORMAL_STEP * radius + 64 * spacing;
    if (suits_tracing(survey) && (is_traced || survey->thickness == 0))
        s.hit_value = s.tolerance * sdf_max(survey->min_slope, survey->max_slope / MAX_SLOPE_RATIO);
    return s;
}

sdf_survey sdf__join_surveys(const sdf_survey *a, const sdf_survey *b) {
    sdf_survey both = *a;
    both.min_slope = sdf_min(a->min_slope, b->min_slope);
    both.max_slope = sdf_max(a->max_slope, b->max_slope);
    both.max_inner_slope = sdf_max(a->max_inner_slope, b->max_inner_slope);
    both.far_slope = sdf_min(a->far_slope, b->far_slope);
    both.holds_far &= b->holds_far;
    both.grows_evenly &= b->grows_evenly;
    both.is_fractal &= b->is_fractal;
    both.has_gaps |= b->has_gaps;
    for (int i = 0; i < SDF_OCCLUSION_TAPS; i++) both.rise[i] = sdf_min(a->rise[i], b->rise[i]);
    both.thickness = sdf_min(a->thickness, b->thickness);
    both.grain = sdf_max(a->grain, b->grain);
    both.normal_step = sdf_max(a->normal_step, b->normal_step);
    both.jumps |= b->jumps;
    both.glows |= b->glows;
    both.has_end &= b->has_end;
    both.solid = sdf__join_bounds(a->solid, b->solid);
    return both;
}

/* A survey's slope has a margin, and its box has one, which a later survey may use up. */
static bool still_serves(const sdf_survey *old, const sdf_survey *now) {
    bool is_in_box =
        now->has_end &&
        sdf__holds(sdf__grown(old->solid, 0.7f * BOX_MARGIN * old->radius), now->solid);
    bool has_same_scale =
        now->max_slope <= 1.1f * old->max_slope && 2 * now->min_slope >= old->min_slope &&
        now->min_slope <= 2 * old->max_slope && 4 * now->max_slope >= old->max_slope;
    bool has_same_kind = old->jumps == now->jumps && old->glows >= now->glows &&
                         old->has_gaps >= now->has_gaps &&
                         (old->thickness == 0 || now->thickness > 0 || suits_tracing(old));
    bool has_same_reach =
        old->holds_far <= now->holds_far && (sdf__is_plain(old) || !old->has_end || is_in_box);
    return old->is_taken && old->radius == now->radius && has_same_scale && has_same_kind &&
           has_same_reach;
}

void sdf__update_survey(sdf_workspace *workspace, sdf_scene *scene) {
    if (sdf__survey_is_current(workspace, scene)) return;
    sdf_survey now = sdf__take_survey(workspace, scene), *kept = &scene->automatic.survey;
    sdf__seek_end(workspace, scene, &now);
    if (still_serves(kept, &now))
        kept->fingerprint = now.fingerprint;
    else
        *kept = now;
}

/* A hit is no finer than four ulps of its coordinates. Fixed steps reach from the default camera to
 * the far side of the sphere. */
sdf_automatic sdf__usual_march(sdf_vec3 center, float radius) {
    float coarseness = 0x1p-21f * sdf_length3(center); /* of the coordinates out there */
    return (sdf_automatic){.march = {.max_steps = TRACED_STEPS,
                                     .stride = radius / 48,
                                     .hit_distance = TOLERANCE * radius + coarseness,
                                     .max_distance = 100 * radius},
                           .normals = {.step = 5e-4f * radius + 8 * coarseness, .weight = 1}};
}

/* A scene that was copied member by member may have lost the record. */
static sdf_automatic given_to(const sdf_scene *scene) {
    return scene->automatic.march.max_steps ? scene->automatic
                                            : sdf__usual_march(scene->center, scene->radius);
}

bool sdf__marches_automatically(const sdf_scene *scene) {
    sdf_march a = scene->march, b = given_to(scene).march;
    return a.advance == b.advance && a.rule == b.rule && a.max_steps == b.max_steps &&
           a.hit_distance == b.hit_distance && a.land == b.land && a.sum_glow == b.sum_glow;
}

bool sdf__finds_normals_automatically(const sdf_scene *scene) {
    sdf_normals a = scene->normals, b = given_to(scene).normals;
    return sdf__marches_automatically(scene) && a.rule == b.rule && a.step == b.step &&
           a.weight == b.weight && a.sum_glow == b.sum_glow;
}
