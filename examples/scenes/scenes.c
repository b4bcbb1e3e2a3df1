#include "scenes.h"

#include <string.h>

const builtin *const builtins[] = {&cube_scene,    &melon_scene,  &twins_scene, &pair_scene,
                                   &die_scene,     &csg_scene,    &orb_scene,   &lattice_scene,
                                   &ladders_scene, &studio_scene, NULL};

const builtin *find_builtin(const char *name) {
    const builtin *const *scene = builtins;
    while (*scene && strcmp((*scene)->name, name) != 0) scene++;
    return *scene;
}

sdf_scene pose_builtin(const builtin *scene, const void *settings, float time) {
    sdf_float_mode mode = sdf_enter_float_mode();
    sdf_scene posed = scene->pose(settings, time);
    sdf_leave_float_mode(mode);
    return posed;
}

sdf_scene article_scene(const sdf_field *field, const void *settings, float time,
                        sdf_vec3 half_size) {
    half_size = sdf_max3(half_size, sdf_splat3(0.01f));
    sdf_scene scene = sdf_scene_within(field, (sdf_bounds){sdf_neg3(half_size), half_size});
    scene.field.data = scene.data = settings;
    scene.time = time;
    scene.samples = 1;
    scene.march = (sdf_march){.max_distance = SDF_INFINITY};
    return scene;
}

/* The shaders that these scenes follow let a missed ray run on until its position overflows, where
 * libsdf ends it as a miss. That is the same picture: their fields are built from lengths, which
 * are infinite as soon as one coordinate is, and no ray comes back from there. */
void state_box(sdf_scene *scene, sdf_vec3 half_size) {
    scene->field.facts.bounded = true;
    scene->field.facts.bounds = (sdf_bounds){sdf_neg3(half_size), half_size};
}

void set_background(sdf_scene *scene, sdf_vec3 color) {
    scene->lighting.sky = (sdf_sky){color, color, color};
}

/* As in HLSL, v runs down the picture. */
SDF_INLINE sdf_ray orbit_ray(sdf_vec2 pixel, sdf_view view, const void *data) {
    (void)data;
    sdf_vec2 size = view.resolution;
    float u = pixel.x / size.x * 2.0f - 1.0f;
    float v = ((size.y - pixel.y) / size.y * 2.0f - 1.0f) * (size.y / size.x);
    sdf_mat3 basis = sdf_m3(view.camera.right, sdf_neg3(view.camera.up), view.camera.forward);
    return sdf_make_ray(view.camera.eye, sdf_normalize3(sdf_transform3(basis, sdf_v3(u, v, 1.0f))));
}
SDF_RAYS(orbit_rays, orbit_ray)

void set_orbit(sdf_scene *scene, sdf_vec3 position, sdf_vec3 target, float speed) {
    float turn = scene->time * speed;
    sdf_camera *camera = &scene->camera;
    camera->eye = sdf_v3(position.x * sdf_sin(turn), position.y, position.z * sdf_cos(turn));
    camera->forward = sdf_normalize3(sdf_sub3(target, camera->eye));
    camera->right = sdf_normalize3(sdf_cross3(sdf_v3(0.0f, 1.0f, 0.0f), camera->forward));
    camera->up = sdf_neg3(sdf_normalize3(sdf_cross3(camera->right, camera->forward)));
    scene->rays = &orbit_rays;
}
