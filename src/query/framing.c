/* A span of time is sampled at a few moments, in three rounds: for the box that holds the subject
 * at all of them, for the sphere and the view, and for a survey of the field at that scale. */
#include "query/framing.h"

#include "base/error.h"
#include "base/memory.h"
#include "query/endless.h"
#include "survey/stepping.h"
#include "survey/survey.h"

/* The span's two ends, and between them multiples of the golden ratio, which no rhythm keeps step
 * with. */
enum { MOMENTS = 16 };

/* Of each moment's subject, its points that lie furthest along some directions. That is enough for
 * its sphere, and its outline in the view. */
enum { HULL_POINTS = 32 };

/* A lower and wider view shows a landscape's horizon, and a wider one still a room's walls. */
#define LANDSCAPE_ZOOM 0.7f
#define LANDSCAPE_PITCH 0.28f
#define LANDSCAPE_FIELD_OF_VIEW 0.8f
#define INSIDE_FIELD_OF_VIEW 1.15f

/* Things are shown with some of the ground around them. */
#define GROUND_ZOOM 1.2f

/* For each radius. Without it the depths of a lattice would be a confusion. */
#define LATTICE_FOG 0.08f

/* A long subject that points at the camera is brought nearer, until it fills this share of the
 * view.
 */
#define MIN_SHARE_OF_VIEW 0.75f

typedef struct moment {
    float time;
    sdf_extent_kind kind;
    sdf_bounds bounds; /* of the subject */
    sdf_vec3 hull[HULL_POINTS];
} moment;

typedef struct framer {
    const sdf_field *field;
    const sdf_framing *how;
    sdf_scene *scene;
    int count;
    moment moments[MOMENTS];
    sdf_setting setting; /* of the first moment, if that has no end */
} framer;

static bool at_moment(framer *f, int number, void (*work)(framer *, moment *, sdf_prober *),
                      sdf_error *error) {
    sdf_lone_frame frame;
    moment *m = &f->moments[number];
    sdf__begin_lone_frame(&frame, m->time, f->how->allocator, f->how->cancel);
    work(f, m, &(sdf_prober){f->field, &frame.workspace, .is_flat = f->how->is_figure});
    return sdf__end_lone_frame(&frame, error);
}

/* The subject */

static sdf_vec3 corner(sdf_bounds box, int number) {
    return sdf_v3(number & 1 ? box.high.x : box.low.x, number & 2 ? box.high.y : box.low.y,
                  number & 4 ? box.high.z : box.low.z);
}

static void keep_hull(moment *m, sdf_prober *prober, const sdf_extent *extent) {
    enum { CORNERS = 8, FACES = 6 };
    sdf_vec3 middle = sdf__middle(m->bounds);
    for (int i = 0; i < HULL_POINTS; i++) {
        sdf_vec3 towards =
            i < CORNERS ? sdf_sub3(corner(m->bounds, i), middle) : sdf__random_direction(prober);
        if (i >= CORNERS && i < CORNERS + FACES)
            towards = sdf_scale3(sdf__axis(i % 3), i % 2 ? 1.0f : -1.0f);
        m->hull[i] = extent->count ? extent->points[0] : corner(m->bounds, i % CORNERS);
        for (int k = 0; k < extent->count; k++) {
            sdf_vec3 p = extent->points[k];
            bool is_further = i == HULL_POINTS - 1
                                  ? sdf_distance3(p, middle) > sdf_distance3(m->hull[i], middle)
                                  : sdf_dot3(sdf_sub3(p, m->hull[i]), towards) > 0;
            if (is_further) m->hull[i] = p;
        }
    }
}

static void check_bounds(sdf_bounds b, sdf_workspace *workspace) {
    float size = sdf__diagonal(b);
    if (sdf__has_stopped(workspace) ||
        (size > 0 && sdf__is_finite(size) && sdf_sort3(sdf_sub3(b.high, b.low)).z >= 0))
        return;
    sdf__describe(
        &workspace->failure, SDF_INVALID,
        "the bounds are (%g, %g, %g) to (%g, %g, %g), but must have their low corner first, and be less than 1e19 across",
        (double)b.low.x, (double)b.low.y, (double)b.low.z, (double)b.high.x, (double)b.high.y,
        (double)b.high.z);
}

/* A landscape or a lattice looks much the same at any time, so its first moment stands for all. */
static void find_subject(framer *f, moment *m, sdf_prober *prober) {
    sdf_extent extent;
    extent.count = 0;
    if (f->how->given_bounds) {
        m->kind = SDF_BOUNDED;
        extent.bounds = f->how->given_bounds(prober->workspace, f->how->data);
        check_bounds(extent.bounds, prober->workspace);
    } else {
        sdf__find_extent(prober, NULL, &extent);
        m->kind = extent.kind;
    }
    if (m->kind == SDF_NO_SURFACE) extent.bounds = (sdf_bounds){sdf_splat3(-1), sdf_splat3(1)};
    if (m->kind == SDF_ENDLESS) {
        bool is_first = m == f->moments || f->moments[0].kind != SDF_ENDLESS;
        bool is_wanted = is_first || f->setting == SDF_ON_GROUND;
        sdf_setting setting = is_wanted ? sdf__find_features(prober, &extent) : f->setting;
        if (is_first) f->setting = setting;
        if (!is_first && setting != SDF_ON_GROUND) {
            m->kind = SDF_NO_SURFACE;
            return;
        }
    }
    m->bounds = extent.bounds;
    keep_hull(m, prober, &extent);
}

/* The first moment that has a surface; or else the first. */
static const moment *leading_moment(const framer *f) {
    for (const moment *m = f->moments; m < f->moments + f->count; m++)
        if (m->kind != SDF_NO_SURFACE) return m;
    return f->moments;
}

static bool counts(const framer *f, const moment *m) {
    return m->kind != SDF_NO_SURFACE || m == leading_moment(f);
}

/* Measuring errs by about a ten-thousandth of the size. Rounding that away gives round shapes round
 * numbers, and one solid the same framing whatever its function. */
static float rounded(float x, float size) {
    float grid = sdf__float_spacing(size) * 0x1p12f;
    return grid > 0 ? grid * sdf_round(x / grid) + 0.0f : x;
}

static sdf_vec3 rounded3(sdf_vec3 v, float size) {
    return sdf_v3(rounded(v.x, size), rounded(v.y, size), rounded(v.z, size));
}

static sdf_bounds whole_bounds(const framer *f) {
    sdf_bounds whole = sdf__no_bounds();
    for (const moment *m = f->moments; m < f->moments + f->count; m++)
        if (counts(f, m)) whole = sdf__join_bounds(whole, m->bounds);
    if (f->how->given_bounds) return whole;
    float size = sdf__diagonal(whole);
    return (sdf_bounds){rounded3(whole.low, size), rounded3(whole.high, size)};
}

/* How far the subject reaches from the centre: in any direction, and across a camera's view. */
static sdf_vec2 reaches(const framer *f, sdf_vec3 center, const sdf_camera *camera) {
    sdf_vec2 furthest = {0, 0};
    for (const moment *m = f->moments; m < f->moments + f->count; m++) {
        for (int i = 0; counts(f, m) && i < HULL_POINTS; i++) {
            sdf_vec3 offset = sdf_sub3(m->hull[i], center);
            float across = sdf_max(sdf_abs(sdf_dot3(offset, camera->right)),
                                   sdf_abs(sdf_dot3(offset, camera->up)));
            furthest = sdf_max2(furthest, sdf_v2(sdf_length3(offset), across));
        }
    }
    return furthest;
}

/* The view */

/* With a subject, it looks at that from a corner. Otherwise it looks down the longest way. */
static void look_from_inside(sdf_scene *scene, sdf_prober *prober, sdf_bounds box,
                             bool has_subject) {
    sdf_vec3 side = has_subject ? sdf_v3(sdf_sin(SDF_YAW), 0.2f, sdf_cos(SDF_YAW)) : sdf_splat3(0);
    sdf_vec3 eye = sdf__find_standing_room(prober, box, side);
    sdf_vec3 forward = sdf_sub3(scene->center, eye);
    if (!has_subject || sdf_length3(forward) < 0.1f * scene->radius)
        forward = sdf__find_long_view(prober, eye, 2 * scene->radius);
    scene->camera = sdf_look_along(eye, forward, sdf_v3(0, 1, 0), INSIDE_FIELD_OF_VIEW);

    /* Little sun gets in, so the lights that cast no shadows do its work. */
    const float fill = 3;
    for (sdf_light *l = scene->lighting.lights + 1;
         l < scene->lighting.lights + scene->lighting.light_count; l++)
        l->color = sdf_scale3(l->color, fill);
}

/* The horizon's colour is the paper's. */
static void look_at_figure(sdf_scene *scene, sdf_bounds bounds) {
    const float margin = 1.25f;
    sdf_vec3 center = sdf_v3(scene->center.x, scene->center.y, 0);
    sdf_camera facing = sdf_look_along(center, sdf_v3(0, 0, -1), sdf_v3(0, 1, 0), 1);
    scene->camera =
        sdf_orthographic(facing, margin * sdf__largest(sdf_sub3(bounds.high, scene->center)));
    scene->lighting.ground = scene->lighting.haze = false;
    scene->lighting.sky.horizon = sdf_splat3(0.93f);
    scene->lighting.tone_map = false;
    scene->march = (sdf_march){.max_steps = 1, .max_distance = SDF_INFINITY}; /* for the passes */
    scene->figure.is_figure = true;
}

/* Tries each side in turn, for one from which nothing hides the subject. */
static bool look_from_outside(sdf_scene *scene, sdf_prober *prober, float radius, float pitch,
                              float field_of_view) {
    static const float TURNS[] = {0, -0.25f, 0.25f, 0.5f};
    for (size_t i = 0; i < SDF_COUNT(TURNS); i++) {
        float yaw = SDF_YAW + SDF_TAU * TURNS[i];
        scene->camera = sdf_look_around(scene->center, radius, yaw, pitch, field_of_view);
        if (sdf__has_clear_view(prober, scene->camera.eye, scene->center)) return true;
    }
    return false;
}

static void look_at_endless(const framer *f, sdf_prober *prober, sdf_bounds bounds, float in_view) {
    sdf_scene *scene = f->scene;
    bool is_outside = false;
    if (f->setting == SDF_LATTICE) scene->lighting.fog = LATTICE_FOG / scene->radius;
    if (f->setting == SDF_LANDSCAPE)
        is_outside = look_from_outside(scene, prober, LANDSCAPE_ZOOM * in_view, LANDSCAPE_PITCH,
                                       LANDSCAPE_FIELD_OF_VIEW);
    else if (f->setting != SDF_LATTICE)
        is_outside =
            look_from_outside(scene, prober, GROUND_ZOOM * in_view, SDF_PITCH, SDF_FIELD_OF_VIEW);
    if (!is_outside)
        look_from_inside(scene, prober, bounds,
                         f->setting == SDF_ON_GROUND || f->setting == SDF_CENTRED);
}

static void choose_view(framer *f, moment *m, sdf_prober *prober) {
    sdf_scene *scene = f->scene;
    sdf_bounds bounds = whole_bounds(f);
    sdf_camera usual = sdf_look_around(sdf_splat3(0), 1, SDF_YAW, SDF_PITCH, SDF_FIELD_OF_VIEW);
    sdf_vec2 reach = reaches(f, sdf__middle(bounds), &usual);
    reach.x = rounded(reach.x, 4 * sdf__diagonal(bounds));
    reach.y = rounded(reach.y, 32 * sdf__diagonal(bounds));
    float in_view = sdf_clamp(reach.y / MIN_SHARE_OF_VIEW, 0.4f * reach.x, reach.x);
    *scene = sdf__scene_around(f->field, bounds, f->how->given_bounds ? 0 : reach.x);
    scene->time = f->how->from;
    scene->lighting.ground = m->kind == SDF_BOUNDED;
    scene->lighting.haze = m->kind == SDF_ENDLESS;
    if (f->how->is_figure) {
        look_at_figure(scene, bounds);
    } else if (m->kind == SDF_ROOM) {
        look_from_inside(scene, prober, bounds, true);
    } else if (m->kind == SDF_ENDLESS) {
        look_at_endless(f, prober, bounds, in_view);
    } else if (m->kind == SDF_BOUNDED && !f->how->given_bounds) {
        scene->camera =
            sdf_look_around(scene->center, in_view, SDF_YAW, SDF_PITCH, SDF_FIELD_OF_VIEW);
        scene->automatic.camera = scene->camera;
        scene->automatic.ground_height = scene->lighting.ground_height;
    }
}

static void add_survey(framer *f, moment *m, sdf_prober *prober) {
    sdf_survey *kept = &f->scene->automatic.survey;
    const sdf_bounds *solid = m->kind == SDF_BOUNDED ? &m->bounds : NULL;
    sdf_survey now = sdf__take_survey(prober->workspace, f->scene);
    if (f->how->given_bounds)
        sdf__seek_end(prober->workspace, f->scene, &now);
    else
        sdf__note_end(&now, solid);

    /* Distances can be asked for with no survey, so a loop that does not end is left for a picture
     * to meet. */
    if (prober->workspace->failure.status == SDF_BAD_SOURCE) {
        prober->workspace->failure.status = SDF_OK;
        return;
    }
    *kept = kept->is_taken ? sdf__join_surveys(kept, &now) : now;
}

static void choose_moments(framer *f) {
    const sdf_framing *how = f->how;
    sdf_float_mode mode = sdf_enter_float_mode();
    f->count = how->from == how->to ? 1 : MOMENTS;
    for (int i = 0; i < f->count; i++) {
        float share = i < MOMENTS - 1 ? sdf_fract((float)i * 0.618033989f) : 1;
        f->moments[i].time = sdf_mix(how->from, how->to, share);
    }
    sdf_leave_float_mode(mode);
}

bool sdf__frame_field(const sdf_field *field, const sdf_framing *how, sdf_scene *scene,
                      sdf_bounds *solid, sdf_error *error) {
    framer f = {field, how, .scene = scene};
    *scene = sdf_scene_within(field, (sdf_bounds){sdf_splat3(-1), sdf_splat3(1)});
    *solid = sdf__no_bounds();
    choose_moments(&f);
    for (int i = 0; i < f.count; i++)
        if (!at_moment(&f, i, find_subject, error)) return false;
    const moment *leading = leading_moment(&f);
    if (!at_moment(&f, (int)(leading - f.moments), choose_view, error)) return false;
    for (int i = 0; i < f.count; i++)
        if (counts(&f, &f.moments[i]) && !at_moment(&f, i, add_survey, error)) return false;
    if (leading->kind == SDF_BOUNDED) *solid = whole_bounds(&f);
    return true;
}

static bool can_evaluate(const sdf_field *field) {
    return field && field->distance.on[SDF_ISA_BASELINE];
}

static sdf_scene framed(const sdf_field *field, sdf_framing how) {
    sdf_scene scene;
    sdf_bounds solid = {sdf_splat3(-1), sdf_splat3(1)};
    if (!can_evaluate(field)) return sdf_scene_within(field, solid);
    sdf__frame_field(field, &how, &scene, &solid, NULL);
    return scene;
}

sdf_scene sdf_scene_during(const sdf_field *field, float from, float to) {
    return framed(field, (sdf_framing){.from = from, .to = to});
}

sdf_scene sdf_figure_scene(const sdf_field *field, float time) {
    return framed(field, (sdf_framing){time, time, .is_figure = true});
}

sdf_scene sdf_default_scene(const sdf_field *field) { return sdf_scene_during(field, 0, 0); }

bool sdf_measure(const sdf_field *field, float time, sdf_bounds *bounds) {
    if (!can_evaluate(field) || !bounds) return false;
    sdf_lone_frame frame;
    sdf_extent extent;
    sdf__begin_lone_frame(&frame, time, NULL, (sdf_cancel_token){0});
    sdf__find_extent(&(sdf_prober){field, .workspace = &frame.workspace}, NULL, &extent);
    if (!sdf__end_lone_frame(&frame, NULL) || extent.kind != SDF_BOUNDED) return false;
    *bounds = extent.bounds;
    return true;
}
