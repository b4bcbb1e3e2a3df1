#include "command.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Reading */

static bool read_vector(const char *text, sdf_vec3 *v) {
    float numbers[3];
    if (!read_floats(text, 3, numbers)) return false;
    *v = sdf_v3(numbers[0], numbers[1], numbers[2]);
    return true;
}

static bool is_zero(sdf_vec3 v) { return v.x == 0 && v.y == 0 && v.z == 0; }

bool parse_eye(request *r, const char *text) {
    return r->look.has_eye = read_vector(text, &r->look.eye);
}
bool parse_target(request *r, const char *text) {
    return r->look.has_target = read_vector(text, &r->look.target);
}
bool parse_up(request *r, const char *text) {
    return r->look.has_up = read_vector(text, &r->look.up) && !is_zero(r->look.up);
}

bool parse_orbit(request *r, const char *text) {
    float angles[2];
    if (!read_floats(text, 2, angles)) return false;
    r->look.orbit = sdf_v2(angles[0], angles[1]);
    return r->look.has_orbit = sdf_abs(angles[1]) <= 90;
}

bool parse_fov(request *r, const char *text) {
    return read_floats(text, 1, &r->look.fov) && r->look.fov > 0 && r->look.fov < 180;
}

/* Text that starts with a number and has no ending is a colour that has been mistyped. */
bool parse_sky(request *r, const char *text) {
    r->look.has_sky = read_vector(text, &r->look.sky);
    r->look.sky_file = r->look.has_sky ? NULL : text;
    return r->look.has_sky ? sdf_sort3(r->look.sky).z >= 0
                           : text[strspn(text, "0123456789.,+- ")] != '\0';
}

bool parse_sun(request *r, const char *text) {
    r->look.no_sun = strcmp(text, "none") == 0;
    return r->look.has_sun =
               r->look.no_sun || (read_vector(text, &r->look.sun) && !is_zero(r->look.sun));
}

bool parse_floor(request *r, const char *text) {
    r->look.no_floor = strcmp(text, "none") == 0;
    return r->look.has_floor = r->look.no_floor || read_floats(text, 1, &r->look.floor);
}

bool parse_fog(request *r, const char *text) {
    return r->look.has_fog = read_floats(text, 1, &r->look.fog) && r->look.fog >= 0;
}

bool parse_exposure(request *r, const char *text) {
    return r->look.has_exposure = read_floats(text, 1, &r->look.exposure) && r->look.exposure >= 0;
}

bool parse_bounces(request *r, const char *text) {
    return r->look.has_bounces = read_integers(text, "", 1, &r->look.bounces) &&
                                 r->look.bounces >= 0 && r->look.bounces <= SDF_MAX_BOUNCES;
}

/* Four numbers are a figure's. */
bool parse_bounds(request *r, const char *text) {
    float v[6];
    if (read_floats(text, 6, v))
        r->look.bounds = (sdf_bounds){{v[0], v[1], v[2]}, {v[3], v[4], v[5]}};
    else if (read_floats(text, 4, v))
        r->look.bounds = (sdf_bounds){{v[0], v[1], 0}, {v[2], v[3], 0}};
    else
        return false;
    sdf_vec3 sides = sdf_sort3(sdf_sub3(r->look.bounds.high, r->look.bounds.low));
    return r->look.has_bounds = sides.x > 0 && sides.z >= 0;
}

bool parse_span(request *r, const char *text) {
    char *end;
    r->look.span[0] = strtof(text, &end);
    return r->look.has_span = end != text && *end == ':' && isfinite(r->look.span[0]) &&
                              read_floats(end + 1, 1, &r->look.span[1]) &&
                              r->look.span[0] <= r->look.span[1];
}

/* Applying */

/* A sun from the command is the only light. It keeps the colour and width of the scene's own. */
static void apply_sun(const look *l, sdf_scene *scene) {
    sdf_light *first = scene->lighting.lights;
    scene->lighting.light_count = l->no_sun ? 0 : 1;
    if (l->no_sun) return;
    if (first->point || is_zero(first->color))
        *first = sdf_scene_within(NULL, (sdf_bounds){0}).lighting.lights[0];
    first->from = l->sun;
}

void apply_lighting(const look *l, sdf_scene *scene) {
    sdf_lighting *lighting = &scene->lighting;
    if (l->has_sky) lighting->sky = (sdf_sky){l->sky, l->sky, l->sky};
    if (l->has_sun) apply_sun(l, scene);
    if (l->has_floor) lighting->ground = !l->no_floor;
    if (l->has_floor && !l->no_floor) lighting->ground_height = l->floor;
    if (l->has_fog) lighting->fog = l->fog;
    if (l->has_exposure) lighting->exposure = l->exposure;
    if (l->has_bounces) lighting->bounces = l->bounces;
    scene->figure.contours = l->contours;
}

/* A camera looks at the point ahead of it that is nearest to the scene's centre. */
static float distance_to_target(const sdf_scene *scene) {
    return sdf_max(sdf_depth_of(scene->camera, scene->center), 0.1f * scene->radius);
}

/* Half of the shorter side of the view, at a depth of 1 or at the target. */
static float half_slope(const sdf_scene *scene) {
    float half = sdf_min(sdf_abs(scene->camera.half_view.x), sdf_abs(scene->camera.half_view.y));
    return scene->camera.orthographic ? half / distance_to_target(scene) : half;
}

static sdf_camera moved_camera(const look *l, const sdf_scene *scene) {
    sdf_vec3 target = l->has_target ? l->target : scene->center;
    sdf_vec3 eye = l->has_eye ? l->eye : scene->camera.eye, up = sdf_v3(0, 1, 0);
    if (l->has_orbit) {
        sdf_camera around =
            sdf_look_around(sdf_splat3(0), 1, sdf_radians(l->orbit.x), sdf_radians(l->orbit.y), 1);
        eye = sdf_along(target, around.forward, -sdf_distance3(scene->camera.eye, scene->center));
        up = around.up;
    }
    return sdf_look_at(eye, target, l->has_up ? l->up : up, 1);
}

bool apply_camera(const look *l, sdf_scene *scene, sdf_error *error) {
    sdf_camera *camera = &scene->camera;
    float slope = l->fov > 0 ? sdf_tan(0.5f * sdf_radians(l->fov)) : half_slope(scene);
    float distance = distance_to_target(scene);
    bool is_orthographic = l->orthographic || (camera->orthographic && l->fov == 0);
    if (l->has_eye || l->has_target || l->has_orbit || l->has_up) {
        *camera = moved_camera(l, scene);
        distance = sdf_distance3(camera->eye, l->has_target ? l->target : scene->center);
    }
    camera->half_view = sdf_splat2(is_orthographic ? slope * distance : slope);
    camera->orthographic = is_orthographic;
    camera->stretch = false;
    if (distance > 0) return true;
    *error = (sdf_error){SDF_INVALID,
                         "the eye is at the target; give --eye and --target different points"};
    return false;
}

void describe_camera(const sdf_scene *scene, char text[LONGEST_CAMERA]) {
    const sdf_camera *c = &scene->camera;
    sdf_vec3 e = c->eye, t = sdf_along(e, c->forward, distance_to_target(scene));
    int digits = sdf_length3(e) < 30 * scene->radius ? 5 : 9;
    int length = snprintf(
        text, LONGEST_CAMERA, "--eye %.*g,%.*g,%.*g --target %.*g,%.*g,%.*g --fov %.5g%s", digits,
        (double)e.x, digits, (double)e.y, digits, (double)e.z, digits, (double)t.x, digits,
        (double)t.y, digits, (double)t.z, (double)sdf_degrees(2 * sdf_atan(half_slope(scene))),
        c->orthographic ? " --ortho" : "");
    bool is_upright = sdf_abs(c->right.y) < 1e-4f && c->up.y > 1e-3f;
    if (!is_upright)
        snprintf(text + length, (size_t)(LONGEST_CAMERA - length), " --up %.5g,%.5g,%.5g",
                 (double)c->up.x, (double)c->up.y, (double)c->up.z);
}
