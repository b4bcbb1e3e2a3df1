/* mandelbulb.jpg: a fractal, coloured by a ramp. */
#include "example.h"

SDF_INLINE sdf_sample bulb(sdf_vec3 p, float time, const void *data) {
    (void)time, (void)data;
    const sdf_stop depths[] = {{0.6f, {0.02f, 0.05f, 0.25f}},
                               {0.8f, {0.03f, 0.4f, 0.45f}},
                               {0.95f, {0.9f, 0.6f, 0.2f}},
                               {1.1f, {0.85f, 0.15f, 0.05f}}};
    return sdf_paint(sdf_mandelbulb(p, 7), sdf_plastic(sdf_ramp(sdf_length3(p), depths, 4), 0.5f));
}
SDF_SAMPLE_FIELD(bulb_field, bulb)

int main(void) {
    sdf_scene scene =
        sdf_scene_within(&bulb_field, (sdf_bounds){{-0.7f, -0.7f, -0.7f}, {0.7f, 0.7f, 0.7f}});
    scene.camera =
        sdf_look_at(sdf_v3(2.0f, 2.0f, 3.0f), sdf_v3(0, 0.05f, 0), sdf_v3(0, 1, 0), 0.56f);
    scene.samples = 9;
    scene.lighting.ground = false;
    scene.lighting.sky =
        (sdf_sky){{0.5f, 0.55f, 0.7f}, {0.1f, 0.11f, 0.15f}, {0.01f, 0.012f, 0.02f}};
    scene.lighting.lights[0].softness = 0.05f;
    scene.lighting.exposure = 1.7f;
    sdf_error error;
    return outcome(sdf_render_file(&scene, 960, 600, "mandelbulb.jpg", &error), &error);
}
