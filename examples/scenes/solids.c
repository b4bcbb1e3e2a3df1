/* Spheres and boxes combined in four ways, before a pinhole camera. */
#include "scenes.h"

typedef struct solids {
    float size, radius, offset, camera_z;
    sdf_vec3 light, light_color, background;
} solids;

#define VIEW                                                                                       \
    2.0f, {0.4f, 1.0f, 0.8f}, {0.9f, 0.9f, 0.9f}, { 0.03f, 0.03f, 0.03f }
static const solids APART = {0.3f, 0.3f, 0.5f, VIEW}, DIE = {0.3f, 0.4f, 0.0f, VIEW},
                    CSG = {0.3f, 0.41f, 0.0f, VIEW};

/* The twins have no box, so their list starts at the second. */
static const parameter PARAMETERS[] = {
    NUMBER(solids, size, 0, LARGEST, "half the box's side"),
    NUMBER(solids, radius, 0, LARGEST, "of a sphere"),
    NUMBER(solids, offset, 0, LARGEST, "of the two solids, to the left and the right"),
    NUMBER(solids, camera_z, 0.001f, LARGEST, "the camera's distance"),
    NUMBER(solids, light, -LARGEST, LARGEST, "towards the light"),
    NUMBER(solids, light_color, 0, LARGEST, "colour"),
    NUMBER(solids, background, 0, LARGEST, "colour"),
    {0},
};

SDF_INLINE sdf_vec3 shifted(sdf_vec3 p, float x) { return sdf_v3(p.x + x, p.y, p.z); }
SDF_INLINE float box(sdf_vec3 p, const solids *s) {
    return sdf_box(shifted(p, s->offset), sdf_splat3(s->size));
}
SDF_INLINE float sphere(sdf_vec3 p, const solids *s) {
    return sdf_sphere(shifted(p, -s->offset), s->radius);
}

SDF_INLINE float twins(sdf_vec3 p, float time, const solids *s) {
    (void)time;
    return sdf_union(sdf_sphere(shifted(p, s->offset), s->radius), sphere(p, s));
}

SDF_INLINE float pair(sdf_vec3 p, float time, const solids *s) {
    (void)time;
    return sdf_union(box(p, s), sphere(p, s));
}

SDF_INLINE float die(sdf_vec3 p, float time, const solids *s) {
    (void)time;
    return sdf_intersect(sphere(p, s), box(p, s));
}

SDF_INLINE float csg(sdf_vec3 p, float time, const solids *s) {
    (void)time;
    return sdf_intersect(-sphere(p, s), box(p, s));
}

SDF_DATA_FIELD(twins_field, twins)
SDF_DATA_FIELD(pair_field, pair)
SDF_DATA_FIELD(die_field, die)
SDF_DATA_FIELD(csg_field, csg)

/* Through the pixel's place on the plane z = 0. */
SDF_INLINE sdf_ray pinhole_ray(sdf_vec2 pixel, sdf_view view, const void *data) {
    (void)data;
    sdf_vec2 side = sdf_splat2(sdf_min(view.resolution.x, view.resolution.y));
    sdf_vec2 uv = sdf_div2(sdf_sub2(sdf_scale2(pixel, 2.0f), view.resolution), side);
    return sdf_make_ray(view.camera.eye,
                        sdf_normalize3(sdf_sub3(sdf_v3(uv.x, uv.y, 0.0f), view.camera.eye)));
}
SDF_RAYS(pinhole_rays, pinhole_ray)

/* Lambert's law without its clamp: the far side goes below zero. */
SDF_INLINE sdf_vec3 shade(sdf_hit hit, sdf_view view, const solids *s) {
    (void)view;
    return sdf_scale3(s->light_color, sdf_dot3(hit.normal, sdf_normalize3(s->light)));
}
SDF_SURFACE(surface, shade)

/* `half` is a box around one solid, or around either. A union is the exact distance to one of its
 * solids, and an intersection is at least the distance to its box; a solid within a larger box is
 * never nearer than that box. */
static sdf_scene pose(const sdf_field *field, const solids *s, float time, float half) {
    sdf_vec3 bounds = sdf_v3(s->offset + half, half, half);
    sdf_scene scene = article_scene(field, s, time, bounds);
    state_box(&scene, bounds);
    set_background(&scene, s->background);
    scene.camera = sdf_look_along(sdf_v3(0.0f, 0.0f, s->camera_z), sdf_v3(0.0f, 0.0f, -1.0f),
                                  sdf_v3(0.0f, 1.0f, 0.0f), 2.0f * sdf_atan2(1.0f, s->camera_z));
    scene.march.advance = SDF_ADVANCE_POSITION;
    scene.march.max_steps = 128;
    scene.march.hit_distance = 0.001f;
    scene.normals = (sdf_normals){.rule = SDF_NORMAL_BACKWARD, .step = 0.0001f};
    scene.rays = &pinhole_rays;
    scene.surface = &surface;
    return scene;
}

static sdf_scene pose_twins(const void *settings, float time) {
    const solids *s = settings;
    return pose(&twins_field, s, time, s->radius);
}

static sdf_scene pose_pair(const void *settings, float time) {
    const solids *s = settings;
    return pose(&pair_field, s, time, sdf_max(s->size, s->radius));
}

static sdf_scene pose_die(const void *settings, float time) {
    const solids *s = settings;
    return pose(&die_field, s, time, s->size);
}

static sdf_scene pose_csg(const void *settings, float time) {
    const solids *s = settings;
    return pose(&csg_field, s, time, s->size);
}

const builtin twins_scene = {"twins",      "two spheres",  &APART,
                             sizeof APART, PARAMETERS + 1, pose_twins};
const builtin pair_scene = {"pair",   "a box beside a sphere", &APART, sizeof APART, PARAMETERS,
                            pose_pair};
const builtin die_scene = {
    "die", "the intersection of a box and a sphere", &DIE, sizeof DIE, PARAMETERS, pose_die};
const builtin csg_scene = {"csg",   "a box with a sphere taken out", &CSG, sizeof CSG, PARAMETERS,
                           pose_csg};
