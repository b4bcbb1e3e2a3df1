/* The scene that a field gets with no further work: a studio with a floor and three lights. */
#include "query/measure.h"

#include <sdf/math/color.h>

/* The camera, in radians: a three-quarter view from above, through a mild telephoto lens. */
#define YAW 0.55f
#define PITCH 0.42f
#define FIELD_OF_VIEW 0.55f

/* What a field without end is framed as. */
#define ENDLESS_RADIUS 2.5f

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
        .ground_material = sdf_plastic(sdf_splat3(0.44f), 1),
        .exposure = 1,
        .tone_map = true,
        .srgb = true,
    };
    lighting.lights[1].shadows = lighting.lights[2].shadows = false;
    return lighting;
}

/* A radius of 0 stands for the sphere through the corners. A hit is about a tenth of a pixel of the
 * default picture deep, and no finer than four ulps of its coordinates. */
IN_FLOAT_MODE void frame(sdf_scene *scene, const sdf_field *field, sdf_bounds bounds,
                         float radius) {
    if (radius == 0) radius = 0.5f * sdf_distance3(bounds.low, bounds.high);
    sdf_vec3 center = sdf_mix3(bounds.low, bounds.high, 0.5f);
    float coarseness = 0x1p-21f * sdf_length3(center); /* of the coordinates out there */
    *scene = (sdf_scene){
        .material = sdf_default_material(),
        .center = center,
        .radius = radius,
        .march = {.max_steps = 256,
                  .stride = radius / 64,
                  .hit_distance = 3e-4f * radius + coarseness,
                  .max_distance = 100 * radius},
        .normals = {.step = 5e-4f * radius + 8 * coarseness, .weight = 1},
        .samples = 4,
        .lighting = studio(bounds.low.y),
    };
    if (field) scene->field = *field;
    orbit(&scene->camera, scene, YAW, PITCH, FIELD_OF_VIEW);
}

sdf_scene sdf_scene_within(const sdf_field *field, sdf_bounds bounds) {
    sdf_scene scene;
    sdf_float_mode mode = sdf_enter_float_mode();
    frame(&scene, field, bounds, 0);
    sdf_leave_float_mode(mode);
    return scene;
}

bool sdf__frame_field(const sdf_field *field, sdf_workspace *workspace, sdf_scene *scene,
                      sdf_bounds *bounds) {
    *bounds = (sdf_bounds){sdf_splat3(-1), sdf_splat3(1)};
    float radius = ENDLESS_RADIUS;
    bool ends = sdf__measure_solid(field, workspace, bounds, &radius);
    frame(scene, field, *bounds, radius);
    scene->lighting.ground = ends;
    return ends;
}

sdf_scene sdf_default_scene(const sdf_field *field) {
    sdf_lone_frame lone;
    sdf_scene scene;
    sdf_bounds bounds;
    sdf__begin_lone_frame(&lone, 0, NULL, (sdf_cancel_token){0});
    sdf__frame_field(field, &lone.workspace, &scene, &bounds);
    sdf__end_lone_frame(&lone, NULL);
    return scene;
}
