/* A cube under an orbiting camera. */
#include "scenes.h"

typedef struct cube {
    float camera_speed;
    sdf_vec3 camera_position, camera_target;
    float box_size;
    sdf_vec3 background;
} cube;

static const cube DEFAULTS = {
    0.2f, {2.0f, 2.0f, -2.0f}, {0.0f, 0.0f, 0.0f}, 1.0f, {0.2f, 0.2f, 0.2f}};

static const parameter PARAMETERS[] = {
    NUMBER(cube, camera_speed, -LARGEST, LARGEST, "radians a second"),
    NUMBER(cube, camera_position, -LARGEST, LARGEST, "the orbit's x radius, height and z radius"),
    NUMBER(cube, camera_target, -LARGEST, LARGEST, "where the camera looks"),
    NUMBER(cube, box_size, 0, LARGEST, "half the cube's side"),
    NUMBER(cube, background, 0, LARGEST, "colour"),
    {0},
};

SDF_INLINE float map(sdf_vec3 p, float time, const cube *c) {
    (void)time;
    return sdf_box(p, sdf_splat3(c->box_size));
}
SDF_DATA_FIELD(field, map)

SDF_INLINE sdf_vec3 shade(sdf_hit hit, sdf_view view, const void *data) {
    (void)view, (void)data;
    return sdf_splat3(sdf_saturate(sdf_lambert(hit.normal, sdf_v3(0.0f, 1.0f, 0.0f)) + 0.5f));
}
SDF_SURFACE(surface, shade)

static sdf_scene pose(const void *settings, float time) {
    const cube *c = settings;
    sdf_scene scene = article_scene(&field, c, time, sdf_splat3(c->box_size));
    state_box(&scene, sdf_splat3(c->box_size)); /* the field is that box's distance */
    set_orbit(&scene, c->camera_position, c->camera_target, c->camera_speed);
    set_background(&scene, c->background);
    scene.march.advance = SDF_ADVANCE_POSITION;
    scene.march.max_steps = 256;
    scene.march.hit_distance = 0.0001f;
    scene.normals =
        (sdf_normals){.rule = SDF_NORMAL_TETRAHEDRAL, .step = 0.0005f, .weight = 0.5773f};
    scene.surface = &surface;
    return scene;
}

const builtin cube_scene = {
    "cube", "a cube under an orbiting camera", &DEFAULTS, sizeof DEFAULTS, PARAMETERS, pose};
