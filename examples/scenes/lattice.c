/* An endless lattice of spheres, from a camera that moves like a rigid body. */
#include "scenes.h"

typedef struct lattice {
    float radius, spacing, steps;
    sdf_vec3 camera_position, camera_direction, camera_up, velocity, angular_velocity;
} lattice;

static const lattice DEFAULTS = {
    .radius = 0.5f,
    .spacing = 2.0f,
    .steps = 32.0f,
    .camera_position = {0.0f, 0.0f, 4.0f},
    .camera_direction = {0.0f, 0.0f, -1.0f},
    .camera_up = {0.0f, 1.0f, 0.0f},
    .velocity = {0.0f, 0.0f, 1.0f},
};

static const parameter PARAMETERS[] = {
    NUMBER(lattice, radius, 0, LARGEST, "of each sphere"),
    NUMBER(lattice, spacing, 0.001f, LARGEST, "between their centres"),
    WHOLE(lattice, steps, 1, SDF_MAX_STEPS, "that every ray takes"),
    NUMBER(lattice, camera_position, -LARGEST, LARGEST, "at time 0"),
    NUMBER(lattice, camera_direction, -LARGEST, LARGEST, "at time 0"),
    NUMBER(lattice, camera_up, -LARGEST, LARGEST, "at time 0"),
    NUMBER(lattice, velocity, -LARGEST, LARGEST, "of the camera, in units a second"),
    NUMBER(lattice, angular_velocity, -LARGEST, LARGEST, "its axis, times radians a second"),
    {0},
};

SDF_INLINE float in_cell(sdf_vec3 cells, const lattice *l) {
    return sdf_sphere(
        sdf_sub3(sdf_scale3(sdf_fract3(cells), l->spacing), sdf_splat3(l->spacing / 2.0f)),
        l->radius);
}

SDF_INLINE float map(sdf_vec3 p, float time, const lattice *l) {
    (void)time;
    return in_cell(sdf_div3(p, sdf_splat3(l->spacing)), l);
}
SDF_DATA_FIELD(field, map)

/* Dividing by a power of two is multiplying by its inverse, to the bit, and much slower. */
SDF_INLINE float binary_map(sdf_vec3 p, float time, const lattice *l) {
    (void)time;
    return in_cell(sdf_scale3(p, 1.0f / l->spacing), l);
}
SDF_DATA_FIELD(binary_field, binary_map)

static bool is_power_of_two(float x) { return (sdf_float_bits(x) & 0x007fffffu) == 0; }

SDF_INLINE sdf_ray ray(sdf_vec2 pixel, sdf_view view, const void *data) {
    (void)data;
    sdf_vec2 uv = sdf_sub2(sdf_div2(pixel, view.resolution), sdf_splat2(0.5f));
    sdf_mat3 basis = sdf_m3(view.camera.right, view.camera.up, view.camera.forward);
    return sdf_make_ray(view.camera.eye,
                        sdf_normalize3(sdf_transform3(basis, sdf_v3(uv.x, uv.y, 1.0f))));
}
SDF_RAYS(rays, ray)

SDF_INLINE sdf_vec3 shade(sdf_hit hit, sdf_view view, const void *data) {
    (void)view, (void)data;
    float light = sdf_dot3(sdf_saturate3(hit.normal), sdf_v3(0.5f, 0.7f, 0.5f));
    sdf_vec3 near = sdf_v3(1.0f, 0.6f, 0.2f), far = sdf_v3(0.1f, 0.2f, 0.8f);
    return sdf_scale3(sdf_mix3(near, far, sdf_min(hit.distance / 20.0f, 1.0f)), light);
}
SDF_SURFACE(surface, shade)

/* Left-handed, and `up` is taken as given, even where it leans. */
static void fly(sdf_camera *camera, const lattice *l, float time) {
    camera->eye = sdf_along(l->camera_position, l->velocity, time);
    camera->forward = sdf_normalize3(l->camera_direction);
    camera->up = sdf_normalize3(l->camera_up);
    float rate = sdf_length3(l->angular_velocity);
    if (rate > 0) {
        sdf_mat3 turn = sdf_rotation3(sdf_normalize3(l->angular_velocity), rate * time);
        camera->forward = sdf_transform3(turn, camera->forward);
        camera->up = sdf_transform3(turn, camera->up);
    }
    camera->right = sdf_normalize3(sdf_cross3(camera->up, camera->forward));
}

static sdf_scene pose(const void *settings, float time) {
    const lattice *l = settings;
    sdf_scene scene = article_scene(is_power_of_two(l->spacing) ? &binary_field : &field, l, time,
                                    sdf_splat3(4.0f * l->spacing));
    fly(&scene.camera, l, time);
    set_background(&scene, sdf_splat3(0.0f));
    scene.center = sdf_splat3(l->spacing / 2.0f);
    scene.march.rule = SDF_HIT_LAST;
    scene.march.max_steps = (int)l->steps;
    scene.march.hit_distance = 0.01f;
    scene.normals = (sdf_normals){.rule = SDF_NORMAL_CENTRAL, .step = 0.0001f};
    scene.rays = &rays;
    scene.surface = &surface;
    return scene;
}

const builtin lattice_scene = {
    "lattice", "an endless lattice of spheres", &DEFAULTS, sizeof DEFAULTS, PARAMETERS, pose};
