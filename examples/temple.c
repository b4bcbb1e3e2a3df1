/* temple.jpg: polar repetition, stepped seams, a point light, metal and fog. */
#include "example.h"

SDF_INLINE float column(sdf_vec3 p) {
    float flutes =
        sdf_endless_cylinder(sdf_move(sdf_repeat_polar(p, 12).p, sdf_v3(0.185f, 0, 0)), 0.03f);
    float shaft = sdf_smooth_subtract(sdf_cylinder(p, 0.17f, 1.1f), flutes, 0.01f);
    float capitals =
        sdf_rounded_box(sdf_v3(p.x, sdf_abs(p.y) - 1.05f, p.z), sdf_v3(0.25f, 0.06f, 0.25f), 0.01f);
    return sdf_stepped_union(shaft, capitals, 0.08f, 1);
}

SDF_INLINE sdf_sample temple(sdf_vec3 p, float time, const void *data) {
    (void)data;
    float columns = column(sdf_move(sdf_repeat_polar(p, 10).p, sdf_v3(2.0f, 1.5f, 0)));
    float stairs =
        sdf_stepped_union(sdf_cylinder(p, 2.45f, 0.4f), sdf_cylinder(p, 3.3f, 0.02f), 0.38f, 2);
    float beam = sdf_rounded_rectangle(sdf_sub2(sdf_revolve(p, 2.0f), sdf_v2(0, 2.78f)),
                                       sdf_v2(0.3f, 0.17f), 0.02f);
    beam = sdf_groove(beam, p.y - 2.78f, 0.03f, 0.04f);
    float stone = sdf_intersect(sdf_union(sdf_union(columns, stairs), beam), -p.y);

    sdf_vec3 q = sdf_rotate_y(sdf_move(p, sdf_v3(0, 1.45f, 0)), time);
    float cage = sdf_smooth_intersect(sdf_gyroid(q, 0.7f, 0.02f),
                                      sdf_shell(sdf_sphere(q, 0.78f), 0.08f), 0.02f);
    float plinth = sdf_capped_cone(sdf_move(p, sdf_v3(0, 0.52f, 0)), 0.55f, 0.3f, 0.12f);

    const sdf_stop marble[] = {
        {0.0f, {0.45f, 0.4f, 0.36f}}, {0.25f, {0.74f, 0.68f, 0.58f}}, {0.8f, {0.82f, 0.78f, 0.7f}}};
    sdf_vec3 veined = sdf_ramp(sdf_turbulence(sdf_scale3(p, 1.7f), 4), marble, 3);
    return sdf_nearer(sdf_paint(stone, sdf_plastic(veined, 0.55f)),
                      sdf_paint(sdf_union(cage, plinth), sdf_metal(sdf_rgb(0xffc95e), 0.22f)));
}
SDF_SAMPLE_FIELD(temple_field, temple)

int main(void) {
    sdf_scene scene = sdf_default_scene(&temple_field);
    scene.camera =
        sdf_look_at(sdf_v3(0.1f, 1.3f, 8.2f), sdf_v3(0, 1.45f, 0), sdf_v3(0, 1, 0), 0.56f);
    scene.samples = 16;
    sdf_lighting *lighting = &scene.lighting;
    lighting->sky = (sdf_sky){{0.08f, 0.16f, 0.42f}, {0.72f, 0.46f, 0.34f}, {0.16f, 0.12f, 0.11f}};
    lighting->lights[0] = sdf_sun(sdf_v3(-1.0f, 0.38f, 0.35f), sdf_v3(1.5f, 0.95f, 0.55f));
    lighting->lights[0].softness = 0.04f;
    lighting->lights[1] = sdf_point_light(sdf_v3(0, 1.45f, 0), sdf_v3(1.6f, 0.9f, 0.35f));
    lighting->lights[1].softness = 0.03f;
    lighting->light_count = 2;
    lighting->ground_material = sdf_plastic(sdf_rgb(0xa08a74), 0.9f);
    lighting->fog = 0.008f;
    sdf_error error;
    return outcome(sdf_render_file(&scene, 960, 600, "temple.jpg", &error), &error);
}
