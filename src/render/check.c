#include "render/check.h"

#include "base/error.h"
#include "base/image.h"
#include "field/hooks.h"

#include <math.h>

typedef struct checker {
    sdf_error *error;
    bool ok;
} checker;

/* Only the first fault is told. */
static void expect(checker *c, bool holds, const char *name, double value, const char *rule) {
    if (c->ok && !holds)
        c->ok = sdf__fail(c->error, SDF_INVALID, "%s is %g, but must be %s", name, value, rule);
}

static void expect_between(checker *c, const char *name, int value, int low, int high) {
    if (c->ok && (value < low || value > high))
        c->ok = sdf__fail(c->error, SDF_INVALID, "%s is %d, but must be from %d to %d", name, value,
                          low, high);
}

static void expect_finite3(checker *c, const char *name, sdf_vec3 v) {
    if (c->ok && !(isfinite(v.x) && isfinite(v.y) && isfinite(v.z)))
        c->ok = sdf__fail(c->error, SDF_INVALID, "%s is (%g, %g, %g), but must be finite", name,
                          (double)v.x, (double)v.y, (double)v.z);
}

static bool is_zero(sdf_vec3 v) { return v.x == 0 && v.y == 0 && v.z == 0; }

#define FINITE(x) expect(c, isfinite(x), #x, (double)(x), "finite")
#define POSITIVE(x) expect(c, isfinite(x) && (x) > 0, #x, (double)(x), "finite and above 0")
#define NOT_NEGATIVE(x)                                                                            \
    expect(c, __builtin_isfinite(x) && (x) >= 0, #x, (double)(x), "finite and at least 0")
#define BETWEEN(x, low, high) expect_between(c, #x, (int)(x), low, high)
#define FINITE3(v) expect_finite3(c, #v, v)
#define DIRECTION(v) (FINITE3(v), expect(c, !is_zero(v), #v, 0, "a direction"))

static void check_march(checker *c, const sdf_scene *scene) {
    BETWEEN(scene->march.advance, SDF_ADVANCE_LENGTH, SDF_ADVANCE_FIXED);
    BETWEEN(scene->march.rule, SDF_HIT_FIRST, SDF_HIT_LAST);
    BETWEEN(scene->march.max_steps, 1, SDF_MAX_STEPS);
    NOT_NEGATIVE(scene->march.start);
    NOT_NEGATIVE(scene->march.hit_distance);
    expect(c, scene->march.max_distance > 0, "scene->march.max_distance",
           (double)scene->march.max_distance, "above 0");
    if (scene->march.advance == SDF_ADVANCE_FIXED) POSITIVE(scene->march.stride);
    BETWEEN(scene->normals.rule, SDF_NORMAL_TETRAHEDRAL, SDF_NORMAL_CENTRAL);
    POSITIVE(scene->normals.step);
    if (scene->normals.rule == SDF_NORMAL_TETRAHEDRAL) POSITIVE(scene->normals.weight);
}

static void check_facts(checker *c, const sdf_facts *facts) {
    NOT_NEGATIVE(facts->slope);
    NOT_NEGATIVE(facts->slack);
    NOT_NEGATIVE(facts->range);
    expect(c, facts->shortfall >= 0 && facts->shortfall < 1, "facts->shortfall",
           (double)facts->shortfall, "at least 0 and below 1");
    if (!facts->bounded) return;
    FINITE3(facts->bounds.low);
    FINITE3(facts->bounds.high);
    NOT_NEGATIVE(facts->bounds.high.x - facts->bounds.low.x);
    NOT_NEGATIVE(facts->bounds.high.y - facts->bounds.low.y);
    NOT_NEGATIVE(facts->bounds.high.z - facts->bounds.low.z);
}

static void check_camera(checker *c, const sdf_camera *camera) {
    FINITE3(camera->eye);
    DIRECTION(camera->forward);
    FINITE3(camera->right);
    FINITE3(camera->up);
    FINITE(camera->half_view.x);
    FINITE(camera->half_view.y);
    FINITE(camera->shift.x);
    FINITE(camera->shift.y);
}

static void check_counts(checker *c, const sdf_lighting *lighting) {
    BETWEEN(lighting->light_count, 0, SDF_MAX_LIGHTS);
    BETWEEN(lighting->bounces, 0, SDF_MAX_BOUNCES);
    if (!lighting->panorama.pixels) return;
    BETWEEN(lighting->panorama.width, 1, SDF_MAX_SIDE);
    BETWEEN(lighting->panorama.height, 1, SDF_MAX_SIDE);
}

static void check_lighting(checker *c, const sdf_lighting *lighting) {
    NOT_NEGATIVE(lighting->occlusion);
    NOT_NEGATIVE(lighting->fog);
    NOT_NEGATIVE(lighting->exposure);
    FINITE(lighting->ground_height);
    for (int i = 0; c->ok && i < lighting->light_count; i++) {
        const sdf_light *light = &lighting->lights[i];
        if (light->point)
            FINITE3(light->from);
        else
            DIRECTION(light->from);
        FINITE3(light->color);
        NOT_NEGATIVE(light->softness);
    }
}

bool sdf__check_scene(const sdf_scene *scene, sdf_error *error) {
    if (!scene) return sdf__fail(error, SDF_INVALID, "the scene is NULL");
    if (!scene->field.distance.on[SDF_ISA_BASELINE] && !scene->pixels)
        return sdf__fail(error, SDF_INVALID,
                         "the scene has no field; start from sdf_default_scene(&field)");
    checker state = {error, true}, *c = &state;
    FINITE(scene->time);
    NOT_NEGATIVE(scene->fps);
    FINITE3(scene->center);
    POSITIVE(scene->radius);
    BETWEEN(scene->samples, 1, SDF_MAX_SAMPLES);
    check_march(c, scene);
    check_facts(c, &scene->field.facts);
    check_counts(c, &scene->lighting);
    uint32_t hooked = sdf__following_parts(scene); /* those are checked once their hooks have run */
    if (!(hooked >> LOOK_CAMERA & 1)) check_camera(c, &scene->camera);
    if (!(hooked & ~(1u << LOOK_CAMERA))) check_lighting(c, &scene->lighting);
    return c->ok;
}

bool sdf__check_hooked(const sdf_scene *scene, sdf_error *error) {
    checker state = {error, true};
    check_camera(&state, &scene->camera);
    check_lighting(&state, &scene->lighting);
    return state.ok;
}

bool sdf__check_field(const sdf_scene *scene, const char *wanted, sdf_error *error) {
    return !scene->pixels ||
           sdf__fail(error, SDF_INVALID,
                     "a whole pixel shader has no %s; name its distance function in options.map",
                     wanted);
}

bool sdf__check_linear(const sdf_scene *scene, const sdf_shot *shot, sdf_pixel_format format,
                       sdf_error *error) {
    if (!scene->linear) return true;
    if (shot->pass != SDF_PASS_COLOR)
        return sdf__fail(error, SDF_INVALID, "linear light is for colour, and no other pass");
    return sdf__is_float(format) ||
           sdf__fail(error, SDF_INVALID,
                     "linear light needs floats, as in .exr or .pfm; 8 bits are shown as sRGB");
}

bool sdf__check_shot(const sdf_shot *shot, sdf_error *error) {
    if (!shot) return sdf__fail(error, SDF_INVALID, "the shot is NULL");
    if (!sdf__check_size(shot->width, shot->height, error)) return false;
    sdf_region r = shot->region;
    if (r.x < 0 || r.y < 0 || r.width < 1 || r.height < 1 || r.width > shot->width - r.x ||
        r.height > shot->height - r.y)
        return sdf__fail(error, SDF_INVALID,
                         "the region %d,%d,%d,%d does not lie within the %dx%d picture", r.x, r.y,
                         r.width, r.height, shot->width, shot->height);
    checker state = {error, true}, *c = &state;
    BETWEEN(shot->pass, SDF_PASS_COLOR, SDF_PASS_COST);
    if (shot->pass == SDF_PASS_SLICE) {
        DIRECTION(shot->slice_normal);
        FINITE(shot->slice_offset);
    }
    return c->ok;
}
