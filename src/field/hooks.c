#include "field/hooks.h"

/* By bits, so that a NaN equals itself. */
static bool same(float a, float b) { return sdf_float_bits(a) == sdf_float_bits(b); }
static bool same2(sdf_vec2 a, sdf_vec2 b) { return same(a.x, b.x) && same(a.y, b.y); }
static bool same3(sdf_vec3 a, sdf_vec3 b) {
    return same(a.x, b.x) && same(a.y, b.y) && same(a.z, b.z);
}

bool sdf__camera_follows_hook(const sdf_scene *scene) {
    const sdf_camera *a = &scene->camera, *b = &scene->hooked.camera;
    return scene->hooked.has_camera && same3(a->eye, b->eye) && same3(a->right, b->right) &&
           same3(a->up, b->up) && same3(a->forward, b->forward) &&
           same2(a->half_view, b->half_view) && same2(a->shift, b->shift) &&
           a->orthographic == b->orthographic && a->stretch == b->stretch;
}

bool sdf__light_follows_hook(const sdf_scene *scene) {
    const sdf_light *a = &scene->lighting.lights[0], *b = &scene->hooked.light;
    if (!scene->hooked.has_light || !same3(a->from, b->from)) return false;
    return !scene->hooked.has_whole_light ||
           (same3(a->color, b->color) && a->point == b->point && a->shadows == b->shadows &&
            same(a->softness, b->softness));
}
