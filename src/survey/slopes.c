/* How steeply a field rises from its surface, and falls within it.
 *
 * No sample is further from the surface than from the point that it was taken from. So its value
 * over that distance, which is called a slope here, shows by how much the field can overstate a
 * distance. The factors that tell one kind of field from another have much room either way, and
 * were set on the solids of tests/solids.c and on public fractals. */
#include "base/memory.h"
#include "survey/stepping.h"
#include "survey/surveyor.h"

/* In radii of the scene. The last near height is as far as a step may go, unless the slope holds
 * further. */
static const float NEAR_HEIGHTS[] = {SURVEY_FIRST_HEIGHT, 0x1p-6f, 0x1p-4f, SDF_NEAR_SURFACE};
static const float FAR_HEIGHTS[] = {0.5f, 1.5f, 4, 12};
static const float DEPTHS[] = {1 / 400.0f, 1 / 160.0f,       1 / 64.0f,
                               1 / 24.0f,  SDF_NEAR_SURFACE, 0.5f};

/* Two taps at each height, along the normal and aside. */
enum { MAX_SLOPES = 2 * SURVEY_POINTS * (int)SDF_COUNT(NEAR_HEIGHTS) };

/* The largest slope that was sampled falls a little short of the largest that there is. */
#define MARGIN 1.1f

/* Figures that differ by less than this factor differ by the survey's own errors. */
#define CLOSE 1.01f

typedef struct slopes {
    float max, high, median; /* `high` has a twentieth above it */
    bool has_gaps;           /* some values were infinite or NaN */
} slopes;

/* Where a field has a seam, a few taps show any slope at all, which no gradient bears out. Those
 * are left out. */
static slopes measure_slopes(surveyor *s, const float *heights, int height_count) {
    float found[MAX_SLOPES];
    int count = 0;
    bool has_gaps = false;
    for (int tap = 0; tap < 2 * height_count; tap++) {
        float height = heights[tap / 2] * s->radius;
        (tap % 2 ? sdf__probe_aside : sdf__probe_along_normals)(s, height);
        for (int i = 0; i < s->count; i++) {
            has_gaps |= !(s->values[i] < SDF_INFINITY);
            if (s->values[i] > 0 && s->values[i] < SDF_INFINITY)
                found[count++] = sdf_min(s->values[i] / (height + s->slack), FLT_MAX / 16);
        }
    }
    float credible =
        2 * sdf_max(sdf__percentile(found, count, 0.995f), sdf__gradient_percentile(s, 1));
    float max = sdf_min(sdf__percentile(found, count, 1), credible);
    return (slopes){max, sdf__percentile(found, count, 0.95f), sdf__percentile(found, count, 0.5f),
                    has_gaps};
}

/* To seven bits, so that the survey's own errors seldom change it. */
static float rounded_up(float slope) {
    const uint32_t dropped = (1u << 17) - 1;
    return sdf_bits_float((sdf_float_bits(slope / 1.002f) + dropped) & ~dropped);
}

/* A field that is as steep everywhere as it is anywhere is a multiple of a distance, and needs no
 * margin. One that is nearly as steep as a distance, and no steeper, was written to be one. */
static float safe_slope(float sampled, float usual_gradient) {
    if (sampled > 0.8f && sampled < CLOSE) return 1;
    bool is_even = sampled < CLOSE * usual_gradient && CLOSE * sampled > 0.9f * usual_gradient;
    return rounded_up(is_even ? usual_gradient : MARGIN * sampled);
}

/* Whether the gradient on the surface mostly points elsewhere than it does just outside. */
static bool is_rough(const surveyor *s) {
    int astray = 0;
    for (int i = 0; i < s->count; i++) {
        sdf_vec3 g = sdf_div3(s->on_surface[i], sdf_splat3(sdf__largest(s->on_surface[i])));
        astray += !(sdf_abs(sdf_dot3(sdf_normalize3(g), s->normal[i])) > 0.8f);
    }
    return 2 * astray > s->count;
}

/* A slope that is the same at the last two heights is that of whatever cuts the solid off. Infinite
 * if there is none. */
static float slope_of_cut(surveyor *s) {
    const float *last = FAR_HEIGHTS + SDF_COUNT(FAR_HEIGHTS) - 1;
    float before = measure_slopes(s, last - 1, 1).median, slope = measure_slopes(s, last, 1).median;
    return slope > 0 && before < 1.5f * slope ? slope : SDF_INFINITY;
}

/* Close to a fractal, its estimator has spikes and hollows of any size. Its author steps by the
 * usual slope, and so does the march. */
void sdf__survey_slopes(surveyor *s, sdf_survey *survey) {
    slopes near = measure_slopes(s, NEAR_HEIGHTS, SDF_COUNT(NEAR_HEIGHTS));
    slopes far = measure_slopes(s, FAR_HEIGHTS, SDF_COUNT(FAR_HEIGHTS));
    float usual = sdf__gradient_percentile(s, 0.5f);
    survey->is_fractal = !survey->jumps && is_rough(s) && far.median < 8 * near.high;
    if (survey->is_fractal) near.max = sdf_min(near.max, sdf_max(1.5f * near.high, far.high));
    survey->has_gaps = near.has_gaps;
    survey->far_slope = far.median;
    survey->holds_far = !near.has_gaps && !far.has_gaps && far.max < 1.3f * near.max;
    survey->grows_evenly = !far.has_gaps && far.max < 4 * near.max && 8 * far.median > near.max;
    float sampled = survey->holds_far ? sdf_max(near.max, far.max) : near.max;
    survey->max_slope = sampled > 0 ? safe_slope(sampled, usual) : 1;

    float min = survey->is_fractal ? usual : sdf__gradient_percentile(s, 0.1f),
          cut = slope_of_cut(s);
    if (!survey->is_fractal && 1.5f * cut < min) min = cut;
    survey->min_slope = CLOSE * CLOSE * min > survey->max_slope ? survey->max_slope : min;
}

/* Where a lattice is cut off, the cut can be far gentler than the field a little way out. So the
 * gradient is taken on the surface too. At an edge that falls short of the slope, by less than
 * half.
 */
static void survey_gentle_faces(surveyor *s, sdf_survey *survey, const float *thickness) {
    float lengths[SURVEY_POINTS];
    int count = 0;
    for (int i = 0; i < s->count; i++) {
        float length = sdf_length3(sdf_scale3(s->on_surface[i], 1 / survey->max_slope));
        if (thickness[i] > 0 && s->gradient[i] > 0 && length > 0)
            lengths[count++] = length * survey->max_slope;
    }
    if (count)
        survey->min_slope = sdf_min(survey->min_slope, 2 * sdf__percentile(lengths, count, 0.05f));
}

/* A point's thickness is the last of the depths down to which it is solid all the way. */
void sdf__survey_inside(surveyor *s, sdf_survey *survey) {
    float thickness[SURVEY_POINTS] = {0}, max_slope = 0, above = 0;
    for (size_t tap = 0; tap < SDF_COUNT(DEPTHS); tap++) {
        float depth = DEPTHS[tap] * s->radius;
        sdf__probe_along_normals(s, -depth);
        for (int i = 0; i < s->count; i++) {
            if (s->values[i] < 0 && thickness[i] == above) thickness[i] = depth;
            max_slope = sdf_max(-s->values[i] / (depth + s->slack), max_slope);
        }
        above = depth;
    }
    if (!survey->jumps && !survey->is_fractal) survey_gentle_faces(s, survey, thickness);
    int solid = 0;
    for (int i = 0; i < s->count; i++)
        if (thickness[i] > 0) thickness[solid++] = thickness[i];
    survey->thickness = 4 * solid > s->count ? sdf__percentile(thickness, solid, 0.1f) : 0;
    bool is_steeper = max_slope > CLOSE * survey->max_slope;
    survey->max_inner_slope =
        is_steeper ? rounded_up(sdf_min(MARGIN * max_slope, FLT_MAX / 4)) : survey->max_slope;
}

/* The points that stand most in the open show how the field grows. It is taken to start as gently
 * as it does almost anywhere, so that the survey errs towards too little occlusion. */
float sdf__rise_at(surveyor *s, const sdf_survey *survey, float height) {
    float values[SURVEY_POINTS], growths[SURVEY_POINTS];
    int count = 0;
    sdf__probe_along_normals(s, height);
    for (int i = 0; i < s->count; i++) {
        if (!(s->gradient[i] > 0 && sdf__is_finite(s->values[i]))) continue;
        values[count] = s->values[i];
        growths[count++] = s->values[i] / (s->gradient[i] * height);
    }
    float rise = sdf_min(sdf__percentile(growths, count, 0.9f) * survey->min_slope * height,
                         sdf__percentile(values, count, 0.9f));
    float even = survey->min_slope * height;
    rise = sdf_min(rise, 4 * survey->max_slope * height);

    /* Where the slope is too uneven, a tap would turn dark only within the solid, with a hard edge.
     */
    float steepest = sdf_max(survey->max_slope * height, sdf__percentile(values, count, 0.9f));
    bool is_uneven = 7 * rise < steepest;
    if (survey->jumps || survey->has_gaps || is_uneven || !(rise > 0)) return -SDF_INFINITY;
    return rise > 0.95f * even && rise < 1.05f * even ? even : rise;
}
