/* A dozen shapes under the default lighting. */
#include "scenes.h"

typedef struct studio {
    float yaw, pitch, camera_speed, field_of_view, zoom;
    float softness, occlusion, bounces, fog, ground, exposure;
} studio;

static const studio DEFAULTS = {20.0f, 32.0f, 0.2f, 30.0f, 1.1f, 0.15f,
                                1.0f,  1.0f,  0.0f, 1.0f,  1.0f};

static const parameter PARAMETERS[] = {
    NUMBER(studio, yaw, -360, 360, "the camera's bearing at time 0, in degrees"),
    NUMBER(studio, pitch, -90, 90, "its degrees above the horizon"),
    NUMBER(studio, camera_speed, -LARGEST, LARGEST, "radians a second"),
    NUMBER(studio, field_of_view, 0, 179, "degrees; 0 is orthographic"),
    NUMBER(studio, zoom, 0.01f, 100, "magnification"),
    NUMBER(studio, softness, 0, 1, "of the shadows, in radians"),
    NUMBER(studio, occlusion, 0, 1, "how dark crevices are"),
    WHOLE(studio, bounces, 0, SDF_MAX_BOUNCES, "of reflections"),
    NUMBER(studio, fog, 0, LARGEST, "its density"),
    WHOLE(studio, ground, 0, 1, "whether there is a floor"),
    NUMBER(studio, exposure, 0, LARGEST, "multiplies the light"),
    {0},
};

SDF_INLINE sdf_vec3 at(sdf_vec3 p, float x, float y, float z) {
    return sdf_move(p, sdf_v3(x, y, z));
}

SDF_INLINE sdf_sample add(sdf_sample others, float distance, sdf_material material, float id) {
    return sdf_nearer(others, sdf_paint(distance, sdf_with_id(material, id)));
}

SDF_INLINE sdf_sample map(sdf_vec3 p, float time, const void *data) {
    (void)time, (void)data;
    sdf_material coral = sdf_plastic(sdf_v3(0.8f, 0.16f, 0.08f), 0.5f),
                 teal = sdf_plastic(sdf_v3(0.03f, 0.4f, 0.42f), 0.5f);
    sdf_material cream = sdf_plastic(sdf_v3(0.8f, 0.72f, 0.55f), 0.7f),
                 navy = sdf_plastic(sdf_v3(0.04f, 0.09f, 0.3f), 0.2f);
    sdf_material gold = sdf_metal(sdf_v3(1.0f, 0.7f, 0.28f), 0.2f),
                 steel = sdf_metal(sdf_splat3(0.8f), 0.05f);

    sdf_sample s = sdf_paint(sdf_sphere(at(p, 0.0f, 0.6f, 0.0f), 0.6f), steel);
    s = add(s, sdf_rounded_box(at(p, -1.35f, 0.38f, 0.1f), sdf_splat3(0.38f), 0.07f), coral, 1);
    s = add(s, sdf_torus(at(p, 0.1f, 0.14f, 1.35f), 0.38f, 0.14f), gold, 2);
    s = add(s, sdf_cone(at(p, 1.35f, 0.55f, -0.1f), 0.42f, 0.55f), teal, 3);
    s = add(s, sdf_rounded_cylinder(at(p, -0.1f, 0.7f, -1.4f), 0.36f, 0.7f, 0.05f), cream, 4);
    s = add(s, sdf_octahedron(at(p, 1.2f, 0.42f, 1.1f), 0.42f), coral, 5);
    s = add(s, sdf_capsule(p, sdf_v3(-1.4f, 0.18f, 1.0f), sdf_v3(-0.85f, 0.18f, 1.45f), 0.18f),
            navy, 6);
    s = add(s, sdf_box_frame(at(p, -1.2f, 0.42f, -1.15f), sdf_splat3(0.42f), 0.04f), teal, 7);
    s = add(s, sdf_hexagonal_prism(at(p, 1.1f, 0.3f, -1.25f), 0.4f, 0.3f), navy, 8);
    s = add(s, sdf_link(at(p, 1.1f, 0.97f, -1.25f), 0.12f, 0.19f, 0.06f), gold, 9);
    s = add(s, sdf_rounded_cone(at(p, -1.35f, 1.1f, 0.1f), 0.2f, 0.11f, 0.14f), cream, 10);
    return add(s, sdf_bowl(at(p, 0.72f, 0.22f, 1.95f), 0.2f, 0.02f, 1.6f), cream, 11);
}
SDF_SAMPLE_FIELD(field, map)

static sdf_scene pose(const void *settings, float time) {
    const studio *s = settings;
    /* Every shape is exact outside, and lies in this box, so the nearest is no nearer than it. */
    const sdf_bounds bounds = {{-1.8f, 0.0f, -1.8f}, {1.8f, 1.4f, 2.2f}};
    sdf_scene scene = sdf_scene_within(&field, bounds);
    scene.field.facts = (sdf_facts){.bounded = true, .bounds = bounds, .slope = 1};
    scene.time = time;
    scene.camera = sdf_look_around(sdf_v3(0.0f, 0.4f, 0.1f), 2.2f,
                                   sdf_radians(s->yaw) + s->camera_speed * time,
                                   sdf_radians(s->pitch), sdf_radians(s->field_of_view));
    scene.camera.half_view = sdf_scale2(scene.camera.half_view, 1.0f / s->zoom);
    scene.lighting.lights[0].softness = s->softness;
    scene.lighting.occlusion = s->occlusion;
    scene.lighting.bounces = (int)s->bounces;
    scene.lighting.fog = s->fog;
    scene.lighting.ground = s->ground != 0;
    scene.lighting.exposure = s->exposure;
    return scene;
}

const builtin studio_scene = {"studio",   "a dozen shapes under the default lighting",
                              &DEFAULTS,  sizeof DEFAULTS,
                              PARAMETERS, pose};
