/* How a pixel's samples and their alphas make its colour. */
#include "render/pixel_stage.h"

#include "fixtures.h"

/* Two RGBA samples: for the left half of each pixel, and for the rest. */
static void draw_halves(const void *batch, const void *data) {
    const sdf_pixel_batch *b = batch;
    const float *sample = (const float *)data + (b->within.x < 0.5f ? 0 : 4);
    for (int c = 0; c < 4; c++)
        for (int lane = 0; lane < b->height * SDF_TILE; lane++) b->planes[c][lane] = sample[c];
}

static void draw_pixel(float halves[8], int samples, sdf_pixel_format format, void *pixel) {
    struct sdf_pixel_stage stage = {.draw = draw_halves, .data = halves};
    sdf_scene scene = ball_scene();
    scene.pixels = &stage;
    scene.samples = samples;
    scene.transparent = true;
    sdf_image image = sdf_make_image(1, 1, format, pixel);
    OK(sdf_render(any_renderer(), &scene, &image, &error));
}

TEST(samples_count_by_their_alpha_and_the_colour_stays_straight) {
    float halves[] = {1, 0, 8, 0.125f, 0, 1, 0, 0.375f}, floats[4];
    uint8_t levels[4];
    draw_pixel(halves, 2, SDF_RGBA_FLOAT, floats);
    CHECK(same_bytes(floats, (float[]){0.25f, 0.75f, 2, 0.25f}, sizeof floats));
    draw_pixel(halves, 2, SDF_RGBA8, levels);
    CHECK(same_bytes(levels, (uint8_t[]){64, 191, 64, 64}, sizeof levels));
}

TEST(a_single_sample_keeps_its_colour_and_has_its_alpha_clamped) {
    const float alphas[][2] = {{0.3f, 0.3f}, {0, 0}, {-1, 0}, {7, 1}, {NAN, 0}};
    for (int i = 0; i < COUNT(alphas); i++) {
        float halves[] = {0, 0, 0, 0, 0.1f, 0.7f, 3.3f, alphas[i][0]}, got[4];
        draw_pixel(halves, 1, SDF_RGBA_FLOAT, got);
        CHECK(same_bytes(got, (float[]){0.1f, 0.7f, 3.3f, alphas[i][1]}, sizeof got));
    }
}
