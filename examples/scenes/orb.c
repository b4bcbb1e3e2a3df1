/* A sphere in a host's scene, seen through the host's Direct3D matrices. A chequered floor stands
 * in for the host: rays end at its depth, and a miss shows it. examples/composite.c does the same
 * with real colour and depth buffers. */
#include "scenes.h"

typedef struct orb {
    float radius, shininess;
    sdf_vec3 color, sun_direction, sun_color, camera_position;
    float camera_speed, field_of_view, floor_height;
} orb;

static const orb DEFAULTS = {
    .radius = 30.0f,
    .shininess = 30.0f,
    .color = {0.0f, 0.43f, 0.33f},
    .sun_direction = {-0.5f, -1.0f, 0.5f},
    .sun_color = {4.0f, 4.0f, 4.0f},
    .camera_position = {0.0f, 40.0f, -150.0f},
    .camera_speed = 0.2f,
    .field_of_view = 30.0f,
    .floor_height = -18.0f,
};

static const parameter PARAMETERS[] = {
    NUMBER(orb, radius, 0, LARGEST, "of the sphere"),
    NUMBER(orb, shininess, 1, LARGEST, "Phong's exponent"),
    NUMBER(orb, color, 0, LARGEST, "of the sphere"),
    NUMBER(orb, sun_direction, -LARGEST, LARGEST, "the way that the light travels"),
    NUMBER(orb, sun_color, 0, LARGEST, "colour"),
    NUMBER(orb, camera_position, -LARGEST, LARGEST, "at time 0"),
    NUMBER(orb, camera_speed, -LARGEST, LARGEST, "radians a second around the y axis"),
    NUMBER(orb, field_of_view, 1, 179, "degrees"),
    NUMBER(orb, floor_height, -LARGEST, LARGEST, "of the host's floor"),
    {0},
};

SDF_INLINE float map(sdf_vec3 p, float time, const orb *o) {
    (void)time;
    return sdf_sphere(p, o->radius);
}
SDF_DATA_FIELD(field, map)

SDF_INLINE float distance_to_floor(sdf_ray ray, float height) {
    float t = (height - ray.origin.y) / ray.direction.y;
    return t > 0.0f ? t : SDF_INFINITY;
}

SDF_INLINE sdf_ray host_ray(sdf_vec2 pixel, sdf_view view, const orb *o) {
    sdf_ray ray = sdf_camera_ray(view.camera, pixel, view.resolution);
    ray.limit = distance_to_floor(ray, o->floor_height);
    return ray;
}
SDF_RAYS(host_rays, host_ray)

SDF_INLINE sdf_vec3 host_color(sdf_ray ray, sdf_view view, const orb *o) {
    (void)view;
    float t = distance_to_floor(ray, o->floor_height), contrast = sdf_saturate(1.5f - t / 400.0f);
    sdf_vec3 tile = sdf_floor3(sdf_scale3(sdf_along(ray.origin, ray.direction, t), 1.0f / 20.0f));
    float grey = sdf_fract((tile.x + tile.z) * 0.5f) > 0.0f ? 0.75f : 0.55f;
    return sdf_mix3(sdf_v3(0.66f, 0.72f, 0.8f), sdf_splat3(grey), contrast);
}
SDF_SKY(host_picture, host_color)

SDF_INLINE sdf_vec3 shade(sdf_hit hit, sdf_view view, const orb *o) {
    sdf_vec3 to_sun = sdf_neg3(sdf_normalize3(o->sun_direction));
    sdf_vec3 to_eye = sdf_normalize3(sdf_sub3(view.camera.eye, hit.position));
    sdf_vec3 body = sdf_scale3(o->color, 0.1f + sdf_lambert(hit.normal, to_sun) / SDF_PI);
    return sdf_mul3(sdf_add3(body, sdf_splat3(sdf_phong(hit.normal, to_sun, to_eye, o->shininess))),
                    o->sun_color);
}
SDF_SURFACE(surface, shade)

/* What a left-handed host would hand over, for a square picture. */
static sdf_camera host_camera(const orb *o, float time) {
    const float near = 1.0f, far = 10000.0f;
    sdf_vec3 eye = sdf_rotate_y(o->camera_position, -o->camera_speed * time);
    sdf_camera pose = sdf_look_at(eye, sdf_splat3(0.0f), sdf_v3(0.0f, 1.0f, 0.0f), 1.0f);
    sdf_mat3 turn = sdf_transpose3(sdf_m3(sdf_neg3(pose.right), pose.up, pose.forward));
    sdf_mat4 view =
        sdf_m4(sdf_extend(turn.x, 0.0f), sdf_extend(turn.y, 0.0f), sdf_extend(turn.z, 0.0f),
               sdf_extend(sdf_neg3(sdf_transform3(turn, eye)), 1.0f));
    float zoom = 1.0f / sdf_tan(0.5f * sdf_radians(o->field_of_view)), depth = far / (far - near);
    sdf_mat4 projection = {
        {zoom, 0, 0, 0}, {0, zoom, 0, 0}, {0, 0, depth, 1}, {0, 0, -near * depth, 0}};
    sdf_camera camera = sdf_camera_from_matrices(view, projection);
    camera.stretch = false;
    return camera;
}

static sdf_scene pose(const void *settings, float time) {
    const orb *o = settings;
    sdf_scene scene = article_scene(&field, o, time, sdf_splat3(o->radius));
    state_box(&scene, sdf_splat3(o->radius)); /* a sphere is never nearer than the box around it */
    scene.camera = host_camera(o, time);
    scene.march.max_steps = 100;
    scene.march.hit_distance = 0.01f;
    scene.march.land = true;
    scene.normals = (sdf_normals){.rule = SDF_NORMAL_BACKWARD, .step = 0.01f};
    scene.rays = &host_rays;
    scene.surface = &surface;
    scene.miss = &host_picture;
    return scene;
}

const builtin orb_scene = {"orb",      "a Phong sphere, sunk into a host's floor",
                           &DEFAULTS,  sizeof DEFAULTS,
                           PARAMETERS, pose};
