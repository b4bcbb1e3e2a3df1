/* A studio with a floor and three lights, around a given box. */
#include "query/framing.h"
#include "survey/stepping.h"

#include <sdf/math/color.h>

/* Kept out of line so that its arithmetic stays between the calls that set the mode. */
#define IN_FLOAT_MODE __attribute__((noinline)) static

IN_FLOAT_MODE void orbit(sdf_camera *camera, const sdf_scene *scene, float yaw, float pitch,
                         float field_of_view) {
    *camera = sdf_look_around(scene->center, scene->radius, yaw, pitch, field_of_view);
}

sdf_camera sdf_orbit(const sdf_scene *scene, float yaw, float pitch, float field_of_view) {
    sdf_camera camera = {0};
    if (!scene) return camera;
    sdf_float_mode mode = sdf_enter_float_mode();
    orbit(&camera, scene, yaw, pitch, field_of_view);
    sdf_leave_float_mode(mode);
    return camera;
}

/* Three-point lighting, chosen by eye: a warm key that casts the shadows, a cool fill and a rim. */
static sdf_lighting studio(float ground_height) {
    sdf_lighting lighting = {
        .lights = {sdf_sun(sdf_v3(-0.45f, 0.8f, 0.55f), sdf_v3(0.95f, 0.85f, 0.72f)),
                   sdf_sun(sdf_v3(0.9f, 0.25f, 0.2f), sdf_v3(0.14f, 0.17f, 0.22f)),
                   sdf_sun(sdf_v3(0.3f, 0.35f, -0.9f), sdf_v3(0.18f, 0.17f, 0.16f))},
        .light_count = 3,
        .sky = {{0.36f, 0.43f, 0.56f}, {0.62f, 0.64f, 0.68f}, {0.44f, 0.44f, 0.45f}},
        .occlusion = 1,
        .bounces = 1,
        .glow_color = {1, 1, 1},
        .ground = true,
        .ground_height = ground_height,
        .ground_material = sdf_floor_material(),
        .exposure = 1,
        .tone_map = true,
        .srgb = true,
    };
    lighting.lights[1].shadows = lighting.lights[2].shadows = false;
    return lighting;
}

/* A radius of 0 stands for the sphere through the corners. */
sdf_scene sdf__scene_around(const sdf_field *field, sdf_bounds bounds, float radius) {
    if (radius == 0) radius = 0.5f * sdf_distance3(bounds.low, bounds.high);
    sdf_vec3 center = sdf_mix3(bounds.low, bounds.high, 0.5f);
    sdf_automatic usual = sdf__usual_march(center, radius);
    sdf_scene scene = {
        .material = sdf_default_material(),
        .center = center,
        .radius = radius,
        .camera = sdf_look_around(center, radius, SDF_YAW, SDF_PITCH, SDF_FIELD_OF_VIEW),
        .march = usual.march,
        .normals = usual.normals,
        .samples = 4,
        .lighting = studio(bounds.low.y),
        .automatic = usual,
    };
    if (field) scene.field = *field;
    return scene;
}

IN_FLOAT_MODE void frame(sdf_scene *scene, const sdf_field *field, sdf_bounds bounds) {
    *scene = sdf__scene_around(field, bounds, 0);
}

sdf_scene sdf_scene_within(const sdf_field *field, sdf_bounds bounds) {
    sdf_scene scene;
    sdf_float_mode mode = sdf_enter_float_mode();
    frame(&scene, field, bounds);
    sdf_leave_float_mode(mode);
    return scene;
}
